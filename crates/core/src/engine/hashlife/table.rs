//! The hash table that finds a node or a leaf from its contents.
//!
//! It uses open addressing, and stores each hash beside its id. So a probe seldom reads an item
//! that does not match, and growing reads no items at all. The hash's high bits pick the first
//! slot.

use crate::engine::allocation;

/// The number of a node, or that of a leaf with `LEAF` added.
pub(super) type Id = u32;

/// A hash in the high half and an id in the low half, or 0 if free.
type Slot = u64;

/// The table. It is never full.
pub(super) struct Table {
    /// The slots, with some padding that aligns them.
    memory: Vec<Slot>,
    /// Where the slots start in `memory`.
    start: usize,
    /// One less than the number of slots, which is a power of two.
    mask: usize,
    /// How far a hash is shifted to give its first place.
    shift: u32,
}

impl Table {
    /// Makes a small, empty table.
    pub(super) fn new() -> Self {
        Self { memory: vec![0; 256], start: 0, mask: 255, shift: 24 }
    }

    /// Returns the number of slots.
    pub(super) fn capacity(&self) -> usize {
        self.mask + 1
    }

    /// Returns the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        self.capacity() * size_of::<Slot>()
    }

    /// Returns the slot at a place.
    #[inline(always)]
    fn slot(&self, place: usize) -> &Slot {
        &self.memory[self.start + place]
    }

    /// Starts fetching the first slot for a hash.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u32) {
        allocation::prefetch(self.slot((hash >> self.shift) as usize));
    }

    /// Returns the id with this hash in one of its first two slots, or else 0, without branching.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u32) -> Id {
        let place = (hash >> self.shift) as usize;
        let id = |slot: Slot| {
            std::hint::select_unpredictable((slot >> 32) as u32 == hash, slot as Id, 0)
        };
        id(*self.slot(place)).max(id(*self.slot((place + 1) & self.mask)))
    }

    /// Returns the id with this hash that `is_match` accepts, or else the place to insert one.
    #[inline(always)]
    pub(super) fn find(&self, hash: u32, is_match: impl Fn(Id) -> bool) -> Result<Id, usize> {
        let mut place = (hash >> self.shift) as usize;
        loop {
            match *self.slot(place) {
                0 => return Err(place),
                slot if (slot >> 32) as u32 == hash && is_match(slot as Id) => {
                    return Ok(slot as Id);
                }
                _ => place = (place + 1) & self.mask,
            }
        }
    }

    /// Fills the place that `find` has just given.
    #[inline(always)]
    pub(super) fn fill(&mut self, place: usize, hash: u32, id: Id) {
        self.memory[self.start + place] = Slot::from(hash) << 32 | Slot::from(id);
    }

    /// Adds an id that is not there yet.
    #[inline(always)]
    pub(super) fn insert(&mut self, hash: u32, id: Id) {
        if let Err(place) = self.find(hash, |_| false) {
            self.fill(place, hash, id);
        }
    }

    /// Multiplies the number of slots by 2 to the power `bits`, unless the system refuses.
    pub(super) fn grow(&mut self, bits: u32) -> Option<()> {
        let shift = self.shift.checked_sub(bits)?;
        let capacity = self.capacity().checked_mul(1 << bits)?;
        let (memory, start) = allocation::zeroed_in_huge_pages(capacity)?;
        let old = std::mem::replace(self, Self { memory, start, mask: capacity - 1, shift });
        for &slot in old.memory[old.start..][..=old.mask].iter().filter(|&&slot| slot != 0) {
            self.insert((slot >> 32) as u32, slot as Id);
        }
        Some(())
    }

    /// Frees every slot.
    pub(super) fn clear(&mut self) {
        self.memory[self.start..][..=self.mask].fill(0);
    }
}
