//! The hash table that finds a node or a leaf from its contents. Threads share it without a lock.
//!
//! It uses open addressing, and stores each hash beside its id. So a probe seldom reads an item
//! that does not match, and growing reads no items at all. The hash's high bits pick the first
//! slot. While threads share it, a slot changes only once: from free to filled.

use std::sync::atomic::{AtomicU64, Ordering};

use super::node::Id;
use crate::engine::allocation::{SharedWords, prefetch};

/// A hash in the high half and an id in the low half, or 0 if free. It is a trait so that the tests
/// can put a model of the processor in its place.
trait Slot {
    /// Reads it.
    fn get(&self, order: Ordering) -> u64;
    /// Writes it, when no other thread is running.
    fn set(&self, entry: u64);
    /// Fills it if it is free, or else returns what it holds.
    fn fill(&self, entry: u64, orders: [Ordering; 2]) -> Result<u64, u64>;
}

/// Implements `Slot` for an atomic word.
macro_rules! implement_slot {
    ($word:ty) => {
        impl Slot for $word {
            /// Loads the word.
            #[inline(always)]
            fn get(&self, order: Ordering) -> u64 {
                self.load(order)
            }

            /// Stores the word.
            #[inline(always)]
            fn set(&self, entry: u64) {
                self.store(entry, Ordering::Relaxed);
            }

            /// Compares the word with 0, and swaps it.
            #[inline(always)]
            fn fill(&self, entry: u64, [success, failure]: [Ordering; 2]) -> Result<u64, u64> {
                self.compare_exchange(0, entry, success, failure)
            }
        }
    };
}

implement_slot!(AtomicU64);

/// The table. It is never full.
pub(super) struct Table {
    /// The slots, whose number is a power of two.
    slots: SharedWords,
    /// How far a hash is shifted to give its first place.
    shift: u32,
}

impl Table {
    /// Makes an empty table with 2 to the power `bits` slots, unless the system refuses.
    pub(super) fn new(bits: u32) -> Option<Self> {
        let slots = SharedWords::zeroed(1_usize.checked_shl(bits)?)?;
        slots.touch();
        Some(Self { slots, shift: 32_u32.checked_sub(bits)? })
    }

    /// Returns the number of slots.
    pub(super) fn capacity(&self) -> usize {
        self.slots.all().len()
    }

    /// Returns the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.slots.all())
    }

    /// Returns its slots, to be read ahead of a lookup.
    #[inline(always)]
    pub(super) fn ahead(&self) -> Ahead<'_> {
        Ahead { slots: self.slots.all(), shift: self.shift }
    }

    /// Returns the id with this hash that `is_match` accepts. If there is none, `write` stores the
    /// item and gives its id, which is added unless another thread adds the same item first.
    #[inline(always)]
    pub(super) fn find_or_add(
        &self,
        (hash, is_shared): (u32, bool),
        is_match: impl Fn(Id) -> bool,
        write: impl FnMut() -> Id,
    ) -> Found {
        probe(self.slots.all(), (hash >> self.shift) as usize, (hash, is_shared), is_match, write)
    }

    /// Adds an id that is not there yet.
    #[inline(always)]
    pub(super) fn insert(&mut self, hash: u32, id: Id) {
        self.find_or_add((hash, false), |_| false, || id);
    }

    /// Multiplies the number of slots by 2 to the power `bits`, unless the system refuses.
    pub(super) fn grow(&mut self, bits: u32) -> Option<()> {
        let mut old = std::mem::replace(self, Self::new(32 - self.shift + bits)?);
        for &entry in old.slots.all_mut().iter().filter(|&&entry| entry != 0) {
            self.insert((entry >> 32) as u32, entry as Id);
        }
        Some(())
    }

    /// Frees every slot.
    pub(super) fn clear(&mut self) {
        self.slots.all_mut().fill(0);
    }
}

/// A table's slots, for reading ahead of a lookup. A loop keeps it in registers.
#[derive(Clone, Copy)]
pub(super) struct Ahead<'a> {
    slots: &'a [AtomicU64],
    shift: u32,
}

impl Ahead<'_> {
    /// Starts fetching the first slot for a hash.
    #[inline(always)]
    pub(super) fn prefetch(self, hash: u32) {
        prefetch(self.slots, (hash >> self.shift) as usize);
    }

    /// Returns the id with this hash in one of its first two slots, or else 0, without branching.
    #[inline(always)]
    pub(super) fn guess(self, hash: u32) -> Id {
        let place = (hash >> self.shift) as usize;
        let id_at = |place: usize, otherwise: Id| {
            let entry = self.slots[place].get(Ordering::Acquire);
            std::hint::select_unpredictable((entry >> 32) as u32 == hash, entry as Id, otherwise)
        };
        id_at(place, id_at((place + 1) & (self.slots.len() - 1), 0))
    }
}

/// An item's id, and whether it has just been added.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) id: Id,
    pub(super) is_new: bool,
}

/// Does the work of `find_or_add`, starting at `place`. An item is written before its slot is
/// filled, so a thread that sees the slot also sees the item.
#[inline(always)]
fn probe(
    slots: &[impl Slot],
    mut place: usize,
    (hash, is_shared): (u32, bool),
    is_match: impl Fn(Id) -> bool,
    mut write: impl FnMut() -> Id,
) -> Found {
    loop {
        let mut entry = slots[place].get(Ordering::Acquire);
        if entry == 0 {
            let id = write();
            let new = u64::from(hash) << 32 | u64::from(id);
            if !is_shared {
                slots[place].set(new);
                return Found { id, is_new: true };
            }
            match slots[place].fill(new, [Ordering::Release, Ordering::Acquire]) {
                Ok(_) => return Found { id, is_new: true },
                Err(other) => entry = other,
            }
        }
        if (entry >> 32) as u32 == hash && is_match(entry as Id) {
            return Found { id: entry as Id, is_new: false };
        }
        place = (place + 1) & (slots.len() - 1);
    }
}

#[cfg(test)]
mod tests {
    use loom::cell::UnsafeCell;
    use loom::sync::Arc;

    use super::*;

    implement_slot!(loom::sync::atomic::AtomicU64);

    /// In every order that a processor may run them, threads that add items with one hash agree on
    /// their ids, and never read an item that is still being written.
    #[test]
    #[allow(unsafe_code)]
    fn threads_agree_on_ids_in_every_order() {
        loom::model(|| {
            let slots = [(); 4].map(|()| loom::sync::atomic::AtomicU64::new(0));
            let shared = Arc::new((slots, [(); 4].map(|()| UnsafeCell::new(' '))));
            let threads = [(1, 'a'), (2, 'b'), (3, 'a')].map(|(own, item): (Id, char)| {
                let shared = shared.clone();
                loom::thread::spawn(move || {
                    let (slots, items) = &*shared;
                    // SAFETY: loom fails the test before any access that would be a race.
                    let is_match = |id: Id| items[id as usize].with(|it| unsafe { *it }) == item;
                    let write = || {
                        // SAFETY: as above.
                        items[own as usize].with_mut(|it| unsafe { *it = item });
                        own
                    };
                    probe(slots, 3, (7, true), is_match, write)
                })
            });
            let [first, other, second] = threads.map(|thread| thread.join().expect("no race"));
            assert!(first.id == second.id && first.is_new != second.is_new);
            assert!(other.id == 2 && other.is_new);
        });
    }
}
