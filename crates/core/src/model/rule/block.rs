//! What a two-state rule does to each 3×3 block of cells.
//!
//! A block is numbered by reading its cells row by row as a binary number: north-west is the
//! highest bit, the cell itself is bit 4, and south-east is the lowest.

/// The bit of the middle cell in a block's number.
pub(crate) const CENTRE: usize = 1 << 4;
/// The number of the block with all nine cells alive.
pub(crate) const FULL: usize = 511;

/// Which of the eight surrounding cells count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbourhood {
    Moore,
    VonNeumann,
    Hexagonal,
}

impl Neighbourhood {
    /// Returns the neighbours' bits in a block's number.
    pub(super) fn mask(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
        }
    }

    /// Returns the letter that ends a rule string.
    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::VonNeumann => "V",
            Self::Hexagonal => "H",
        }
    }

    /// Lists the neighbours' offsets in reading order.
    pub(super) fn offsets(self) -> Vec<(i32, i32)> {
        (0..9).rev().filter(|bit| self.mask() >> bit & 1 == 1).map(offset).collect()
    }
}

/// Returns the offset of the cell that one bit of a block's number stands for.
pub(super) fn offset(bit: i32) -> (i32, i32) {
    (1 - bit % 3, 1 - bit / 3)
}

/// Numbers the block whose live cells are at the offsets that `is_alive` accepts.
pub(super) fn number(is_alive: impl Fn(i32, i32) -> bool) -> usize {
    (0..9).rev().map(offset).fold(0, |block, (dx, dy)| block << 1 | usize::from(is_alive(dx, dy)))
}

/// For each block, whether its middle cell is alive in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BlockTable([u64; 8]);

impl BlockTable {
    /// Tabulates `lives` over all 512 blocks.
    pub(super) fn from_fn(lives: impl Fn(usize) -> bool) -> Self {
        let word = |first: usize| (0..64).map(|bit| u64::from(lives(first + bit)) << bit).sum();
        Self(std::array::from_fn(|index| word(index * 64)))
    }

    /// Says whether the middle cell of `block` is alive in the next generation.
    pub(crate) fn lives(&self, block: usize) -> bool {
        self.0[block / 64] >> (block % 64) & 1 == 1
    }

    /// Returns the birth and survival counts as sets of bits, if only the count of eight matters.
    pub(crate) fn counts(&self) -> Option<(u16, u16)> {
        let mut sets = [0_u16; 2];
        let place =
            |block: usize| (usize::from(block & CENTRE != 0), (block & !CENTRE).count_ones());
        for (centre, count) in (0..=FULL).filter(|&block| self.lives(block)).map(place) {
            sets[centre] |= 1 << count;
        }
        let by_count = Self::from_fn(|block| sets[place(block).0] >> place(block).1 & 1 == 1);
        (by_count == *self).then_some((sets[0], sets[1]))
    }

    /// Returns the tables for stepping from even and from odd generations.
    ///
    /// Under B0 the empty background comes alive, so the cells stored are those that differ from
    /// the background. It then either stays alive for good, or is alive in odd generations.
    pub(super) fn phases(self) -> [Self; 2] {
        match (self.lives(0), self.lives(FULL)) {
            (false, _) => [self; 2],
            (true, true) => [Self::from_fn(|block| !self.lives(FULL - block)); 2],
            (true, false) => [
                Self::from_fn(|block| !self.lives(block)),
                Self::from_fn(|block| self.lives(FULL - block)),
            ],
        }
    }
}
