//! The smallest squares: how their cells are stored, and how four of them are stepped.
//!
//! A rule that compiles to logic has leaves of 32×32 cells, as bit planes. Any other has leaves of
//! 8×8 bytes: a cell costs far more there, so it pays to share smaller squares.

use crate::engine::costs;
use crate::engine::logic::lookup::Lookup;
use crate::engine::logic::square::{LeafPlane, StepSquare};
use crate::engine::setup::Setup;
use crate::engine::simd::Bits512;
use crate::model::pattern::tile::{self, EMPTY_PLANE, Plane};

/// The cells of a leaf of bytes.
type ByteLeaf = [[u8; 8]; 8];

/// The kind of leaf that a rule has.
pub(super) struct Leaves {
    setup: Setup,
    /// A leaf's side is 2 to this power.
    pub(super) level: u32,
    /// The lines that a leaf takes.
    pub(super) lines: usize,
    /// Roughly the CPU cycles for the longest step of four leaves.
    pub(super) cost: f64,
    scratch: Vec<Bits512>,
}

impl Leaves {
    /// Chooses the kind for a rule of nearest neighbours.
    pub(super) fn new(setup: &Setup) -> Self {
        let (level, lines, cost) = match &setup.compiled {
            Some(compiled) => (
                5,
                2 * compiled.planes,
                costs::BIT_LEAF_STEP * compiled.cost() * costs::slowdown(setup.instructions),
            ),
            None => (3, 1, costs::BYTE_LEAF_STEP),
        };
        Self { setup: setup.clone(), level, lines, cost, scratch: Vec::new() }
    }

    /// Returns the most generations for which four leaves determine their middle.
    pub(super) fn most_generations(&self) -> u32 {
        1 << (self.level - 1)
    }

    /// Computes the middle of four leaves after `generations`; `odd` says whether the present one
    /// is odd.
    #[inline]
    pub(super) fn step(
        &mut self,
        quarters: [&[Bits512]; 4],
        generations: u32,
        odd: bool,
        middle: &mut [Bits512],
    ) {
        let Some(compiled) = &self.setup.compiled else {
            return self.step_bytes(quarters, generations as usize, odd, &mut middle[0]);
        };
        let ([a, b, c, d], blocks) = (quarters, bytemuck::cast_slice::<Bits512, LeafPlane>);
        let quarters = [blocks(a), blocks(b), blocks(c), blocks(d)];
        let (scratch, middle) = (&mut self.scratch, bytemuck::cast_slice_mut(middle));
        self.setup.instructions.run(StepSquare {
            compiled,
            quarters,
            generations,
            odd,
            scratch,
            middle,
        });
    }

    /// Steps four leaves of bytes. Each generation is smaller, and moves up and left by one.
    fn step_bytes(
        &self,
        quarters: [&[Bits512]; 4],
        generations: usize,
        odd: bool,
        middle: &mut Bits512,
    ) {
        let mut cells = [[0; 16]; 16];
        for (y, row) in cells.iter_mut().enumerate() {
            for (side, half) in row.as_chunks_mut().0.iter_mut().enumerate() {
                *half =
                    bytemuck::must_cast_ref::<_, ByteLeaf>(&quarters[y / 8 * 2 + side][0])[y % 8];
            }
        }
        for done in 1..=generations {
            let lookup = Lookup::new(&self.setup.rule, odd ^ (done % 2 == 0), 16);
            let (side, before) = (16 - 2 * done, cells);
            for (y, row) in cells[..side].iter_mut().enumerate() {
                lookup.step_row(before[y..].as_flattened(), &mut row[..side]);
            }
        }
        let first = 4 - generations;
        let middle: &mut ByteLeaf = bytemuck::must_cast_mut(middle);
        for (row, cells) in middle.iter_mut().zip(&cells[first..]) {
            row.copy_from_slice(&cells[first..][..8]);
        }
    }

    /// Counts a leaf's cells, if it is a single bit plane.
    pub(super) fn population(&self, leaf: &[Bits512]) -> Option<u64> {
        let words: &[u64; 16] = bytemuck::must_cast_slice(leaf).try_into().ok()?;
        Some(words.iter().map(|word| u64::from(word.count_ones())).sum())
    }

    /// Copies into `leaf` the square of a tile that starts at (`x`, `y`).
    pub(super) fn cut(&self, planes: &[Plane], x: usize, y: usize, leaf: &mut [Bits512]) {
        if self.setup.compiled.is_some() {
            for (plane, block) in
                bytemuck::cast_slice_mut::<_, LeafPlane>(leaf).iter_mut().enumerate()
            {
                let rows = &planes.get(plane).unwrap_or(&EMPTY_PLANE)[y..][..32];
                *block = std::array::from_fn(|row| (rows[row] >> x) as u32);
            }
        } else {
            for (place, state) in bytemuck::cast_slice_mut::<_, u8>(leaf).iter_mut().enumerate() {
                *state = tile::state_at(planes, x + place % 8, y + place / 8);
            }
        }
    }

    /// Copies `leaf` into the empty square of a tile that starts at (`x`, `y`).
    pub(super) fn paste(&self, leaf: &[Bits512], x: usize, y: usize, planes: &mut Vec<Plane>) {
        if self.setup.compiled.is_some() {
            let blocks = bytemuck::cast_slice::<_, LeafPlane>(leaf);
            planes.resize(blocks.len(), EMPTY_PLANE);
            for (plane, block) in planes.iter_mut().zip(blocks) {
                plane[y..]
                    .iter_mut()
                    .zip(block)
                    .for_each(|(word, &row)| *word |= u64::from(row) << x);
            }
        } else {
            let states = bytemuck::cast_slice::<_, u8>(leaf).iter().enumerate();
            for (place, &state) in states.filter(|(_, state)| **state != 0) {
                tile::set_state(planes, x + place % 8, y + place / 8, state);
            }
        }
    }
}
