//! Renders part of a pattern as a grid of samples. The time depends on the grid's size, not on the
//! population.
//!
//! Three things keep it fast. Squares that are empty or out of view are skipped. A square the size
//! of one sample is shaded by the population stored in its node. A square that occurs twice is
//! copied from where it was first drawn.

use std::ops::Range;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use crate::model::board::Board;
use crate::model::pattern::Pattern;
use crate::model::pattern::node::{self, Tree};
use crate::model::pattern::tile::{self, Plane, TILE_LEVEL, TILE_SIDE};

/// For each byte, a word whose byte `n` is bit `n` of it.
const SPREAD: [u64; 256] = {
    let mut words = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        words[byte] = words[byte / 2] << 8 | byte as u64 & 1;
        byte += 1;
    }
    words
};

/// A grid of samples, each of which covers a square of 2^`shrink` cells a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// The first column of cells, divided by 2^`shrink`.
    pub left: BigInt,
    /// The first row of cells, divided by 2^`shrink`.
    pub top: BigInt,
    /// The number of samples in a row.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// 0 for a sample per cell, and 1 more for each halving.
    pub shrink: u32,
}

impl View {
    /// Returns the samples, row by row.
    ///
    /// With no shrinking a sample is a cell's state. Otherwise it is 0 for an empty square and
    /// rises to 255 with the square's density, and cells may be drawn up to one sample off.
    pub fn sample(&self, pattern: &Pattern) -> Vec<u8> {
        let mut sampler = Sampler::new(self);
        let longest = self.width.max(self.height).max(TILE_SIDE);
        let span = longest.next_power_of_two().ilog2();
        let x = &self.left - (&pattern.left >> self.shrink);
        let y = &self.top - (&pattern.top >> self.shrink);
        let (column, row) = (&x >> span, &y >> span);
        let within = |offset: BigInt| i64::try_from(offset).unwrap_or(0);
        let (x, y) = (within(x - (&column << span)), within(y - (&row << span)));
        let level = span + self.shrink;
        // All four are kept until the end, because the sampler identifies squares by address.
        let squares = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy): (i64, i64)| {
            let square = pattern.aligned_square(&(&column + dx), &(&row + dy), level);
            (square, (dx << span) - x, (dy << span) - y)
        });
        for (square, x, y) in &squares {
            sampler.draw(square, level, *x, *y);
        }
        sampler.samples
    }

    /// Returns the columns and the rows of samples that overlap a board, leaving out its outermost
    /// `inset` rings.
    pub fn within(&self, board: Board, inset: u32) -> [Range<usize>; 2] {
        let span = |start: &BigInt, count: usize, first: i64, side: Option<u32>| {
            let Some(side) = side else { return 0..count };
            let sample = |cell: i64| (BigInt::from(cell) >> self.shrink) - start;
            let index =
                |at: BigInt| usize::try_from(at.max(BigInt::ZERO)).unwrap_or(count).min(count);
            let last = first + i64::from(side) - 1 - i64::from(inset);
            index(sample(first + i64::from(inset)))..index(sample(last) + 1)
        };
        let columns = span(&self.left, self.width, board.left(), board.width());
        [columns, span(&self.top, self.height, board.top(), board.height())]
    }

    /// Lists the runs of samples that are off a board, or in its outermost `inset` rings.
    pub fn outside(&self, board: Board, inset: u32) -> impl Iterator<Item = Range<usize>> {
        let [columns, rows] = self.within(board, inset);
        let width = self.width;
        (0..self.height).flat_map(move |row| {
            let start = row * width;
            let kept = if rows.contains(&row) { columns.clone() } else { 0..0 };
            [start..start + kept.start, start + kept.end..start + width]
        })
    }
}

/// Returns the sample for a square of side 2^`shrink` that holds `population` cells.
fn shade(population: u64, shrink: u32) -> u8 {
    let density = population as f64 * 0.25_f64.powi(shrink as i32);
    (density.sqrt() * 255.0).ceil().max(population.min(1) as f64) as u8
}

/// Fills in a view's samples by walking the quadtree.
struct Sampler {
    samples: Vec<u8>,
    width: i64,
    height: i64,
    shrink: u32,
    /// The sample for each population of a square smaller than a tile.
    shades: Vec<u8>,
    /// Where each square that is wholly in view was first drawn, by its address.
    drawn: FxHashMap<usize, usize>,
}

impl Sampler {
    /// Starts with every sample of a view at 0.
    fn new(view: &View) -> Self {
        let &View { width, height, shrink, .. } = view;
        let most = 1 << (2 * shrink.min(TILE_LEVEL - 1));
        Self {
            samples: vec![0; width * height],
            width: width as i64,
            height: height as i64,
            shrink,
            shades: (0..=most).map(|population| shade(population, shrink)).collect(),
            drawn: FxHashMap::default(),
        }
    }

    /// Draws a square whose top-left sample is (x, y).
    fn draw(&mut self, tree: &Tree, level: u32, x: i64, y: i64) {
        let Some(square) = tree else { return };
        let side = 1_i64 << (level - self.shrink);
        if x >= self.width || y >= self.height || x + side <= 0 || y + side <= 0 {
            return;
        }
        if side == 1 {
            self.samples[(y * self.width + x) as usize] = shade(square.population, self.shrink);
        } else if self.copy_if_drawn(tree, x, y, side) {
        } else if level == TILE_LEVEL {
            self.draw_tile(node::planes(tree), x, y);
        } else {
            for (quarter, index) in node::quarters(tree).iter().zip(0..) {
                self.draw(quarter, level - 1, x + index % 2 * side / 2, y + index / 2 * side / 2);
            }
        }
    }

    /// Copies a square that has been drawn before, and says whether it had.
    fn copy_if_drawn(&mut self, tree: &Tree, x: i64, y: i64, side: i64) -> bool {
        if x < 0 || y < 0 || x + side > self.width || y + side > self.height {
            return false;
        }
        let here = (y * self.width + x) as usize;
        let first = *self.drawn.entry(node::address(tree)).or_insert(here);
        if first != here {
            for row in (0..side).map(|row| (row * self.width) as usize) {
                self.samples.copy_within(first + row..first + row + side as usize, here + row);
            }
        }
        first != here
    }

    /// Draws a tile, using a loop that is compiled for this scale.
    fn draw_tile(&mut self, planes: &[Plane], x: i64, y: i64) {
        match self.shrink {
            0 => self.draw_states(planes, x, y),
            1 => self.draw_blocks::<2>(planes, x, y),
            2 => self.draw_blocks::<4>(planes, x, y),
            3 => self.draw_blocks::<8>(planes, x, y),
            4 => self.draw_blocks::<16>(planes, x, y),
            _ => self.draw_blocks::<32>(planes, x, y),
        }
    }

    /// Draws a tile at a sample per cell.
    fn draw_states(&mut self, planes: &[Plane], x: i64, y: i64) {
        let side = TILE_SIDE as i64;
        let first = (-x).max(0);
        let end = side.min(self.width - x);
        for row in (-y).max(0)..side.min(self.height - y) {
            let mut line = [[0; 8]; TILE_SIDE / 8];
            for (bit, plane) in planes.iter().enumerate() {
                for (eight, cells) in line.iter_mut().zip(plane[row as usize].to_le_bytes()) {
                    *eight = (u64::from_le_bytes(*eight) | SPREAD[usize::from(cells)] << bit)
                        .to_le_bytes();
                }
            }
            let start = ((y + row) * self.width + x + first) as usize;
            let shown = &line.as_flattened()[first as usize..end as usize];
            self.samples[start..start + shown.len()].copy_from_slice(shown);
        }
    }

    /// Draws a tile at a sample per block of `BLOCK` cells a side.
    fn draw_blocks<const BLOCK: usize>(&mut self, planes: &[Plane], x: i64, y: i64) {
        let side = (TILE_SIDE / BLOCK) as i64;
        for row in (-y).max(0)..side.min(self.height - y) {
            let words: [u64; BLOCK] =
                std::array::from_fn(|line| tile::occupied(planes, row as usize * BLOCK + line));
            if words == [0; BLOCK] {
                continue;
            }
            let sums = block_sums(words);
            let mut line = [0; TILE_SIDE];
            for (column, sample) in line[..TILE_SIDE / BLOCK].iter_mut().enumerate() {
                let sum =
                    sums[column % 2] >> (column / 2 * 2 * BLOCK) & u64::MAX >> (64 - 2 * BLOCK);
                *sample = self.shades[sum as usize];
            }
            let first = (-x).max(0);
            let end = side.min(self.width - x);
            let start = ((y + row) * self.width + x + first) as usize;
            let shown = &line[first as usize..end as usize];
            self.samples[start..start + shown.len()].copy_from_slice(shown);
        }
    }
}

/// Counts the live cells in every `BLOCK`×`BLOCK` block of some rows at once. The first word has
/// the counts of the even blocks and the second those of the odd ones, each in 2 × `BLOCK` bits.
fn block_sums<const BLOCK: usize>(rows: [u64; BLOCK]) -> [u64; 2] {
    let halves = |word: u64, width: u32| {
        let mask = u64::MAX / ((1 << width) + 1);
        [word & mask, word >> width & mask]
    };
    rows.into_iter().fold([0; 2], |sums, row| {
        let counts =
            (0..BLOCK.ilog2()).fold(row, |word, step| halves(word, 1 << step).iter().sum());
        let [even, odd] = halves(counts, BLOCK as u32);
        [sums[0] + even, sums[1] + odd]
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cell;

    /// Returns scattered cells in several states, as a tree whose squares repeat.
    fn scattered() -> Pattern {
        let cell = |n: i64| Cell { x: n * n % 251, y: n * 37 % 241, state: (n % 5) as u8 };
        let part: Pattern = (0..9000).map(cell).collect();
        let twice = [part.root.clone(), None, part.root.clone(), part.root.clone()];
        Pattern::from_tree(node::branch(twice), part.level + 1, (-512).into(), 0.into())
    }

    /// At every scale, each sample agrees with a count of the cells that it covers.
    #[test]
    fn samples_agree_with_the_cells() {
        let pattern = scattered();
        for shrink in 0..10 {
            let (left, top) = ((-500 >> shrink) - 3, (30 >> shrink) - 2);
            let view = View { left: left.into(), top: top.into(), width: 411, height: 397, shrink };
            let mut sums = vec![0; 411 * 397];
            for Cell { x, y, state } in pattern.cells().unwrap() {
                let (x, y) = ((x >> shrink) - left, (y >> shrink) - top);
                if (0..411).contains(&x) && (0..397).contains(&y) {
                    sums[(y * 411 + x) as usize] += if shrink == 0 { state.into() } else { 1 };
                }
            }
            let sample = |sum: u64| if shrink == 0 { sum as u8 } else { shade(sum, shrink) };
            let expected: Vec<u8> = sums.into_iter().map(sample).collect();
            assert!(expected.iter().any(|&sample| sample > 0));
            assert!(view.sample(&pattern) == expected, "shrink {shrink}");
        }
    }

    /// One cell shows, however far away it is and however small it is drawn.
    #[test]
    fn a_lone_distant_cell_shows() {
        let far: BigInt = BigInt::from(1) << 900;
        let pattern = Pattern::new().with_cell(far.clone(), 0, 1);
        for shrink in [0, 40, 800] {
            let left = (&far >> shrink) - 1;
            let view = View { left, top: 0.into(), width: 3, height: 1, shrink };
            assert_eq!(view.sample(&pattern), [0, 1, 0]);
        }
    }
}
