//! Data Blocks (6.2.9): the bytes behind a buffer, which its views share.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Completion;
use crate::ground::heap::bytes::Charge;
use crate::model::builtins::atomics::waiting::Waiter;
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
///
/// <https://tc39.es/ecma262/#sec-isnotearconfiguration>
#[derive(Clone, Default)]
pub(crate) struct SharedDataBlock(Arc<Mutex<SharedMemory>>);

#[derive(Default)]
pub(crate) struct SharedMemory {
    pub(crate) bytes: Vec<u8>,
    /// By byte index. Each list is oldest first.
    ///
    /// <https://tc39.es/ecma262/#sec-waiterlist-records>
    pub(crate) waiter_lists: BTreeMap<usize, VecDeque<Waiter>>,
}

impl SharedDataBlock {
    /// Dropping the guard leaves the critical section, which all the block's waiter lists share.
    ///
    /// <https://tc39.es/ecma262/#sec-entercriticalsection>
    /// <https://tc39.es/ecma262/#sec-leavecriticalsection>
    #[doc(alias = "EnterCriticalSection", alias = "LeaveCriticalSection")]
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

impl DataBlock {
    pub(crate) fn from_bytes(bytes: Vec<u8>, max_byte_length: Option<usize>) -> DataBlock {
        let charge = Charge::new(bytes.capacity());
        DataBlock { own_bytes: RefCell::new(bytes), max_byte_length, charge, ..DataBlock::default() }
    }

    pub(crate) fn from_shared(shared: SharedDataBlock, max_byte_length: Option<usize>) -> DataBlock {
        let charge = Charge::new(size_of::<Mutex<SharedMemory>>() + shared.lock().bytes.capacity());
        DataBlock { shared: Some(shared), max_byte_length, charge, ..DataBlock::default() }
    }

    /// <https://tc39.es/ecma262/#sec-createbytedatablock>
    #[doc(alias = "CreateByteDataBlock")]
    pub(crate) fn create(agent: &Agent, size: u64, max_byte_length: Option<usize>) -> Completion<DataBlock> {
        let size = require_byte_length(agent, size)?;
        agent.reserve(size)?;
        burn_bytes(agent, size)?;
        Ok(DataBlock::from_bytes(vec![0; size], max_byte_length))
    }

    /// <https://tc39.es/ecma262/#sec-createsharedbytedatablock>
    #[doc(alias = "CreateSharedByteDataBlock")]
    pub(crate) fn into_shared(self) -> DataBlock {
        let shared = SharedDataBlock::default();
        shared.lock().bytes = self.own_bytes.take();
        DataBlock::from_shared(shared, self.max_byte_length)
    }

    /// Lends the bytes to `work`, which must run no JavaScript and touch no shared block.
    #[inline]
    pub(crate) fn with_bytes<T>(&self, work: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        match &self.shared {
            None => work(&mut self.own_bytes.borrow_mut()),
            Some(shared) => work(&mut shared.lock().bytes),
        }
    }

    /// <https://tc39.es/ecma262/#sec-arraybufferbytelength>
    #[doc(alias = "ArrayBufferByteLength")]
    #[inline]
    pub(crate) fn byte_length(&self) -> usize {
        self.with_bytes(|bytes| bytes.len())
    }

    /// <https://tc39.es/ecma262/#sec-isdetachedbuffer>
    #[doc(alias = "IsDetachedBuffer")]
    #[inline]
    pub(crate) fn is_detached(&self) -> bool {
        self.is_detached.get()
    }

    /// Detaches `source`, whose bytes become those of this block. Neither may be shared.
    pub(crate) fn take_bytes_of(&self, source: &DataBlock) {
        let bytes = source.detach();
        self.charge.set(bytes.capacity());
        self.own_bytes.replace(bytes);
    }

    /// <https://tc39.es/ecma262/#sec-issharedarraybuffer>
    #[doc(alias = "IsSharedArrayBuffer")]
    pub(crate) fn is_shared(&self) -> bool {
        self.shared.is_some()
    }

    /// <https://tc39.es/ecma262/#sec-isfixedlengtharraybuffer>
    /// <https://tc39.es/ecma262/#sec-isgrowablesharedarraybuffer>
    #[doc(alias = "IsFixedLengthArrayBuffer")]
    pub(crate) fn is_fixed_length(&self) -> bool {
        self.max_byte_length.is_none()
    }

    /// Takes the bytes away. No buffer here has a detach key.
    ///
    /// <https://tc39.es/ecma262/#sec-detacharraybuffer>
    #[doc(alias = "DetachArrayBuffer")]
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
    ///
    /// <https://tc39.es/ecma262/#sec-copydatablockbytes>
    #[doc(alias = "CopyDataBlockBytes")]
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
