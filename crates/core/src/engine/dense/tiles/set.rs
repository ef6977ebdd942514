//! A set of tiles, with a bit for each.

use crate::model::pattern::tile::set_bits;

/// The numbers of some tiles.
#[derive(Clone, Default)]
pub(super) struct TileSet(Vec<u64>);

impl TileSet {
    /// Makes room for every number below `limit`.
    pub(super) fn reserve(&mut self, limit: usize) {
        self.0.resize(self.0.len().max(limit.div_ceil(64)), 0);
    }

    /// Adds a number that it has room for.
    #[inline(always)]
    pub(super) fn add(&mut self, index: u32) {
        self.0[index as usize / 64] |= 1 << (index % 64);
    }

    /// Adds all of another set.
    pub(super) fn add_all(&mut self, other: &Self) {
        self.reserve(64 * other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(own, word)| *own |= word);
    }

    /// Removes every number.
    pub(super) fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Makes `list` hold its numbers, in order, and empties it.
    pub(super) fn drain_into(&mut self, list: &mut Vec<u32>) {
        list.clear();
        for (first, &word) in (0..).step_by(64).zip(&self.0).filter(|it| *it.1 != 0) {
            set_bits(word).for_each(|bit| list.push(first + bit as u32));
        }
        self.clear();
    }
}
