//! What a two-state rule does to each 3×3 block of cells.
//!
//! A block is numbered by reading its cells row by row as a binary number: north-west is the
//! highest bit, the cell itself is bit 4, and south-east is the lowest.

use crate::model::rule::lattice::{Lattice, Symmetry};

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
    /// Three of a hexagon's six neighbours, evenly spaced.
    Tripod,
}

impl Neighbourhood {
    /// Returns the neighbours' bits in a block's number.
    pub(crate) fn mask(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
            Self::Tripod => 0b010_100_001,
        }
    }

    /// Returns the lattice that it belongs to.
    pub(crate) fn lattice(self) -> Lattice {
        match self {
            Self::Moore | Self::VonNeumann => Lattice::Square,
            Self::Hexagonal | Self::Tripod => Lattice::Hexagonal,
        }
    }

    /// Returns the letters that end a rule string.
    pub(crate) fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::VonNeumann => "V",
            Self::Hexagonal => "H",
            Self::Tripod => "HT",
        }
    }

    /// Lists the neighbours' offsets in reading order.
    pub(crate) fn offsets(self) -> impl Iterator<Item = (i32, i32)> {
        (0..9).rev().filter(move |bit| self.mask() >> bit & 1 == 1).map(offset)
    }
}

/// Returns the offset of the cell that one bit of a block's number stands for.
pub(crate) fn offset(bit: i32) -> (i32, i32) {
    (1 - bit % 3, 1 - bit / 3)
}

/// Numbers the block whose live cells are at the offsets that `is_alive` accepts.
pub(crate) fn number(is_alive: impl Fn(i32, i32) -> bool) -> usize {
    (0..9).rev().map(offset).fold(0, |block, (dx, dy)| block << 1 | usize::from(is_alive(dx, dy)))
}

/// Returns a function that gives the state at an offset from a block's middle, and 0 outside it.
pub(crate) fn cells(block: usize) -> impl Fn(i32, i32) -> u8 {
    move |dx, dy| match (dx, dy) {
        (-1..=1, -1..=1) => (block >> ((1 - dx) + 3 * (1 - dy)) & 1) as u8,
        _ => 0,
    }
}

/// Returns a block rotated or reflected.
pub(crate) fn turned(block: usize, symmetry: Symmetry) -> usize {
    number(|dx, dy| {
        let (x, y) = symmetry.apply(dx.into(), dy.into());
        cells(block)(x as i32, y as i32) == 1
    })
}

/// For each block, whether its middle cell is alive in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BlockTable([u64; 8]);

impl BlockTable {
    /// Tabulates `lives` over all 512 blocks.
    pub(crate) fn from_fn(lives: impl Fn(usize) -> bool) -> Self {
        let word = |first: usize| (0..64).map(|bit| u64::from(lives(first + bit)) << bit).sum();
        Self(std::array::from_fn(|index| word(index * 64)))
    }

    /// Says whether the middle cell of `block` is alive in the next generation.
    pub(crate) fn lives(&self, block: usize) -> bool {
        self.0[block / 64] >> (block % 64) & 1 == 1
    }

    /// Lists the symmetries of a lattice that leave the table unchanged.
    pub(crate) fn symmetries(&self, lattice: Lattice) -> Vec<Symmetry> {
        let mut symmetries = lattice.symmetries();
        if lattice != Lattice::Square || self.counts().is_none() {
            symmetries.retain(|&it| *self == Self::from_fn(|block| self.lives(turned(block, it))));
        }
        symmetries
    }

    /// If the rule is totalistic, returns its birth and survival counts, with one bit for each
    /// count.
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
    /// Under B0 the empty background comes alive, so a pattern stores the cells that differ from
    /// the background. If a cell with all its neighbours survives, the background is taken to be
    /// always alive. Otherwise it is alive in odd generations, which are stored inverted.
    pub(crate) fn for_even_and_odd(self) -> [Self; 2] {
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
