//! Data Blocks (6.2.9): the bytes behind a buffer, which its views share.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Completion;
use crate::ground::heap::bytes::Charge;
use crate::model::builtins::atomics::waiter_list::{AgentSignifier, Waiter};
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;

/// The longest buffer: 4 GiB, where the address space allows.
const MAX_BYTE_LENGTH: u64 = if usize::BITS > 32 { 1 << 32 } else { i32::MAX as u64 };
const BYTES_PER_FUEL: usize = 256;

/// One agent's hold on a Data Block or a Shared Data Block.
///
/// <https://tc39.es/ecma262/#sec-data-blocks>
#[derive(Default)]
pub(crate) struct DataBlock {
    /// Empty if the block is shared or detached, so that a fast path needs only its bounds check.
    pub(crate) own_bytes: RefCell<Vec<u8>>,
    pub(crate) shared: Option<SharedDataBlock>,
    /// `None` if the length is fixed.
    pub(crate) max_byte_length: Option<usize>,
    is_detached: Cell<bool>,
    charge: Charge,
}

/// Every access holds one lock, so all are sequentially consistent and none tears.
#[derive(Clone, Default)]
pub(crate) struct SharedDataBlock(Arc<Mutex<SharedMemory>>);

#[derive(Default)]
pub(crate) struct SharedMemory {
    pub(crate) bytes: Vec<u8>,
    /// By byte index. Each list is oldest first.
    ///
    /// <https://tc39.es/ecma262/#sec-waiterlist-records>
    pub(crate) waiter_lists: BTreeMap<usize, VecDeque<Waiter>>,
    /// The agent that is in the critical section, which all the block's waiter lists share.
    pub(crate) in_critical_section: Option<AgentSignifier>,
}

impl SharedDataBlock {
    /// No operation may be announced while the guard lives, since an observer may look at the block.
    pub(crate) fn lock(&self) -> MutexGuard<'_, SharedMemory> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Pays for copying or clearing `count` bytes.
pub(crate) fn burn_bytes(agent: &Agent, count: usize) -> Completion<()> {
    agent.burn((count / BYTES_PER_FUEL) as u64)
}

/// A length that a buffer may have, or a RangeError.
pub(crate) fn require_byte_length(agent: &Agent, length: u64) -> Completion<usize> {
    if length > MAX_BYTE_LENGTH {
        return Err(
            agent.range_error(format_args!("Cannot make a buffer of {length} bytes: the limit is {MAX_BYTE_LENGTH}"))
        );
    }
    Ok(length as usize)
}

fn zeros(agent: &Agent, size: u64) -> Completion<Vec<u8>> {
    let size = require_byte_length(agent, size)?;
    agent.reserve(size)?;
    burn_bytes(agent, size)?;
    Ok(vec![0; size])
}

#[spec(operation, "CreateByteDataBlock", "sec-createbytedatablock", gives = |_| text("a Data Block"))]
pub(crate) fn create_byte_data_block(agent: &Agent, size: u64) -> Completion<Vec<u8>> {
    zeros(agent, size)
}

#[spec(operation, "CreateSharedByteDataBlock", "sec-createsharedbytedatablock", gives = |_| text("a Shared Data Block"))]
pub(crate) fn create_shared_byte_data_block(agent: &Agent, size: u64) -> Completion<Vec<u8>> {
    zeros(agent, size)
}

#[spec(operation, "CopyDataBlockBytes", "sec-copydatablockbytes")]
pub(crate) fn copy_data_block_bytes(
    agent: &Agent,
    to_block: &DataBlock,
    to_index: usize,
    from_block: &DataBlock,
    from_index: usize,
    count: usize,
) -> Completion<()> {
    to_block.copy_from(agent, to_index, from_block, from_index..from_index + count)
}

shown_as! {
    DataBlock => |block| text(if block.is_shared() { "a Shared Data Block" } else { "a Data Block" });
}

impl DataBlock {
    pub(crate) fn from_bytes(bytes: Vec<u8>, max_byte_length: Option<usize>) -> DataBlock {
        let charge = Charge::new(bytes.capacity());
        DataBlock { own_bytes: RefCell::new(bytes), max_byte_length, charge, ..DataBlock::default() }
    }

    pub(crate) fn from_shared(shared: SharedDataBlock, max_byte_length: Option<usize>) -> DataBlock {
        let charge = Charge::new(size_of::<Mutex<SharedMemory>>() + shared.lock().bytes.capacity());
        DataBlock { shared: Some(shared), max_byte_length, charge, ..DataBlock::default() }
    }

    /// A block of zeros, made with no event, for a host.
    pub(crate) fn create(agent: &Agent, size: u64, max_byte_length: Option<usize>) -> Completion<DataBlock> {
        Ok(DataBlock::from_bytes(zeros(agent, size)?, max_byte_length))
    }

    /// Makes these the block's bytes.
    pub(crate) fn set_bytes(&self, new: Vec<u8>) {
        self.charge.set(new.capacity() + if self.is_shared() { size_of::<Mutex<SharedMemory>>() } else { 0 });
        self.with_bytes(|bytes| *bytes = new);
    }

    /// Lends the bytes to `work`, which must run no JavaScript and touch no shared block.
    #[inline]
    pub(crate) fn with_bytes<T>(&self, work: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        match &self.shared {
            None => work(&mut self.own_bytes.borrow_mut()),
            Some(shared) => work(&mut shared.lock().bytes),
        }
    }

    #[inline]
    pub(crate) fn byte_length(&self) -> usize {
        self.with_bytes(|bytes| bytes.len())
    }

    #[inline]
    pub(crate) fn is_detached(&self) -> bool {
        self.is_detached.get()
    }

    /// Detaches `source`, whose bytes become those of this block. Neither may be shared.
    pub(crate) fn take_bytes_of(&self, source: &DataBlock) {
        self.set_bytes(source.detach());
    }

    pub(crate) fn is_shared(&self) -> bool {
        self.shared.is_some()
    }

    pub(crate) fn is_fixed_length(&self) -> bool {
        self.max_byte_length.is_none()
    }

    /// Takes the bytes away. No buffer here has a detach key.
    pub(crate) fn detach(&self) -> Vec<u8> {
        self.is_detached.set(true);
        self.charge.set(0);
        self.own_bytes.take()
    }

    /// Cuts the block or adds zeros. A shared block refuses to shrink, and the answer is then false.
    pub(crate) fn resize(&self, agent: &Agent, length: usize) -> Completion<bool> {
        let (old_length, capacity) = self.with_bytes(|bytes| (bytes.len(), bytes.capacity()));
        // Spare room keeps a run of small steps linear.
        let roomy = self.max_byte_length.map_or(length, |max| length.saturating_add(length / 4).min(max).max(length));
        let capacity_needed = if length > capacity || length < capacity / 2 { roomy } else { capacity };
        agent.reserve(capacity_needed.saturating_sub(capacity))?;
        burn_bytes(agent, length.saturating_sub(old_length))?;
        Ok(self.with_bytes(|bytes| {
            let is_allowed = !self.is_shared() || length >= bytes.len();
            if is_allowed {
                bytes.reserve_exact(capacity_needed.saturating_sub(bytes.len()));
                bytes.resize(length, 0);
                bytes.shrink_to(capacity_needed);
                self.charge.set(bytes.capacity());
            }
            is_allowed
        }))
    }

    pub(crate) fn is_same_memory(&self, other: &DataBlock) -> bool {
        let both_shared = self.shared.as_ref().zip(other.shared.as_ref());
        std::ptr::eq(self, other) || both_shared.is_some_and(|(one, other)| Arc::ptr_eq(&one.0, &other.0))
    }

    /// A copy of the bytes in `range`, which must lie inside the block.
    pub(crate) fn to_vec(&self, agent: &Agent, range: Range<usize>) -> Completion<Vec<u8>> {
        agent.reserve(range.len())?;
        burn_bytes(agent, range.len())?;
        Ok(self.with_bytes(|bytes| bytes[range].to_vec()))
    }

    /// Both ranges must lie inside their blocks. They may overlap.
    pub(crate) fn copy_from(&self, agent: &Agent, to: usize, source: &DataBlock, from: Range<usize>) -> Completion<()> {
        burn_bytes(agent, from.len())?;
        let write = |copied: &[u8]| self.with_bytes(|bytes| bytes[to..to + copied.len()].copy_from_slice(copied));
        if self.is_same_memory(source) {
            self.with_bytes(|bytes| bytes.copy_within(from, to));
        } else if source.is_shared() {
            // Holding two locks could deadlock with an agent that copies the other way.
            write(&source.to_vec(agent, from)?);
        } else {
            write(&source.own_bytes.borrow()[from]);
        }
        Ok(())
    }
}
