//! Async-from-Sync Iterator objects (27.1.5).

use crate::execution::Agent;
use crate::operations::IteratorRecord;
use crate::types::Completion;

pub(crate) fn create_async_from_sync_iterator(agent: &mut Agent, _sync: IteratorRecord) -> Completion<IteratorRecord> {
    Err(agent.type_error("'for await' over a synchronous iterator is not implemented yet"))
}
