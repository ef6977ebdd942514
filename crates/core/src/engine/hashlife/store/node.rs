//! A square made of four smaller ones, with its future. It is three words that threads share.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::engine::allocation;

/// The number of a node, or that of a leaf with `LEAF` added.
pub(crate) type Id = u32;
/// The bit that marks a leaf's id.
pub(crate) const LEAF: Id = 1 << 31;

/// Says which kind of step a future is for. It is 0 for none, and less than `CLAIMED`.
pub(crate) type Tag = u16;
/// Added to a tag while a thread is working the future out.
const CLAIMED: Tag = 1 << 15;
/// The bit of the third word that says that the future has been looked up since the last
/// collection.
const USED: u64 = 1 << 48;

/// The words that a node takes.
pub(super) const NODE_WORDS: usize = 3;

/// A node in the store: two words of quarters, and one with its future, that future's tag and
/// `USED`.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a>(pub(super) &'a [AtomicU64; NODE_WORDS]);

/// Packs a future and its tag into a word.
#[inline(always)]
fn pack(future: Id, tag: Tag) -> u64 {
    u64::from(tag) << 32 | u64::from(future)
}

/// Starts fetching a node from the words of all the nodes. It may lie across two cache lines.
#[inline(always)]
pub(super) fn prefetch(words: &[AtomicU64], id: Id) {
    let first = id as usize * NODE_WORDS;
    allocation::prefetch(words, first);
    allocation::prefetch(words, first + NODE_WORDS - 1);
}

impl<'a> Node<'a> {
    /// Finds a node in the words of all the nodes.
    #[inline(always)]
    pub(super) fn at(words: &'a [AtomicU64], id: Id) -> Self {
        let first = id as usize * NODE_WORDS;
        Self(words[first..first + NODE_WORDS].first_chunk().expect("the id of a node"))
    }

    /// Returns its quarters: north-west, north-east, south-west and south-east.
    #[inline(always)]
    pub(crate) fn quarters(self) -> [Id; 4] {
        bytemuck::must_cast([self.0[0].load(Relaxed), self.0[1].load(Relaxed)])
    }

    /// Sets the quarters of a node that no other thread can reach yet.
    #[inline(always)]
    pub(super) fn set_quarters(self, quarters: [Id; 4]) {
        let [north, south] = bytemuck::must_cast(quarters);
        self.0[0].store(north, Relaxed);
        self.0[1].store(south, Relaxed);
    }

    /// Returns whatever future it holds, and that future's tag.
    #[inline(always)]
    pub(crate) fn future(self) -> (Id, Tag) {
        let word = self.0[2].load(Acquire);
        (word as Id, (word >> 32) as Tag)
    }

    /// Returns whatever future it holds, and whether that is for `tag`. If so, it counts as used.
    #[inline(always)]
    pub(crate) fn look_up(self, tag: Tag, is_shared: bool) -> (Id, bool) {
        let word = self.0[2].load(Acquire);
        let is_known = (word >> 32) as Tag == tag;
        let marked = word | (u64::from(is_known) * USED);
        // One thread is faster without the branch. Several must not write to a line that all read.
        if !is_shared || marked != word {
            self.0[2].store(marked, Release);
        }
        (word as Id, is_known)
    }

    /// Says whether it has these quarters, without branching.
    #[inline(always)]
    pub(super) fn has_quarters(self, quarters: [Id; 4]) -> bool {
        let [north, south]: [u64; 2] = bytemuck::must_cast(quarters);
        (self.0[0].load(Relaxed) ^ north) | (self.0[1].load(Relaxed) ^ south) == 0
    }

    /// Does what `look_up` does, but does not count as a use.
    #[inline(always)]
    pub(crate) fn peek(self, tag: Tag) -> (Id, bool) {
        let (future, own_tag) = self.future();
        (future, own_tag == tag)
    }

    /// Says whether its future has been looked up since it was stored.
    pub(super) fn was_used(self) -> bool {
        self.0[2].load(Relaxed) & USED != 0
    }

    /// Stores its future.
    #[inline(always)]
    pub(crate) fn remember(self, future: Id, tag: Tag) {
        self.0[2].store(pack(future, tag), Release);
    }

    /// Announces that this thread will work out the future for `tag`. Returns false if that has been
    /// announced already, or done.
    #[inline(always)]
    pub(crate) fn claim(self, tag: Tag, is_shared: bool) -> bool {
        let word = self.0[2].load(Relaxed);
        let claimed = pack(0, tag | CLAIMED);
        if (word >> 32) as Tag & !CLAIMED == tag {
            return false;
        }
        if is_shared {
            return self.0[2].compare_exchange(word, claimed, Relaxed, Relaxed).is_ok();
        }
        self.0[2].store(claimed, Relaxed);
        true
    }
}
