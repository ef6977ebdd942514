//! Cells and their states, as a value that is cheap to keep.
//!
//! A pattern is an immutable quadtree with bit-packed tiles, and a position of any size. Copies
//! and edits share what they leave unchanged, and no operation expands a square that is repeated.

mod align;
mod bounds;
mod builder;
mod combine;
pub(crate) mod node;
mod rect;
mod states;
pub(crate) mod tile;
mod transform;
mod walk;

use std::fmt;

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashSet;

pub(crate) use builder::Builder;
use node::Tree;
pub use rect::Rect;
use tile::TILE_LEVEL;
pub use transform::Transform;

/// One cell of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column, growing to the right.
    pub x: i64,
    /// The row, growing downward.
    pub y: i64,
    /// 0 for dead, 1 for alive, and higher under rules with more states.
    pub state: u8,
}

/// Cells on an unbounded grid, all but finitely many in state 0. Cloning one copies no cells.
#[derive(Clone)]
pub struct Pattern {
    /// The cells.
    pub(crate) root: Tree,
    /// The root's side is 2 to this power, which is at least `TILE_LEVEL`.
    pub(crate) level: u32,
    /// The root's first column.
    pub(crate) left: BigInt,
    /// The root's first row.
    pub(crate) top: BigInt,
}

impl Pattern {
    /// Makes a pattern with no cells.
    pub fn new() -> Self {
        Self::from_tree(None, TILE_LEVEL, BigInt::ZERO, BigInt::ZERO)
    }

    /// Wraps a square of side 2^`level` whose top-left cell is (`left`, `top`).
    pub(crate) fn from_tree(root: Tree, level: u32, left: BigInt, top: BigInt) -> Self {
        Self { root, level, left, top }
    }

    /// Says whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.root.is_none()
    }

    /// Counts the cells that are not in state 0.
    pub fn population(&self) -> BigUint {
        node::population(&self.root, &mut Default::default())
    }

    /// Returns the highest state of any cell.
    pub fn highest_state(&self) -> u8 {
        let tiles = node::distinct(&self.root).map(node::planes);
        tiles.map(tile::highest_state).max().unwrap_or(0)
    }

    /// Estimates the bytes that the cells take, including any shared with other patterns.
    #[doc(hidden)]
    pub fn memory(&self) -> usize {
        self.memory_not_shared_with(&Self::new())
    }

    /// Estimates the bytes that keeping this pattern adds to keeping `other`.
    #[doc(hidden)]
    pub fn memory_not_shared_with(&self, other: &Self) -> usize {
        let shared: FxHashSet<usize> = node::distinct(&other.root).map(node::address).collect();
        let counts = 2 * size_of::<usize>();
        let size = |tree| counts + size_of::<node::Node>() + size_of_val(node::planes(tree));
        let is_own = |tree: &&Tree| !shared.contains(&node::address(tree));
        node::distinct(&self.root).filter(is_own).map(size).sum()
    }

    /// Returns the state of the cell (x, y).
    pub fn get(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> u8 {
        let (x, y) = (x.into() - &self.left, y.into() - &self.top);
        let tile = self.aligned_square(&(&x >> TILE_LEVEL), &(&y >> TILE_LEVEL), TILE_LEVEL);
        let within = |offset: BigInt| usize::try_from(offset & BigInt::from(63)).unwrap_or(0);
        tile::state_at(node::planes(&tile), within(x), within(y))
    }

    /// Returns the pattern with the cell (x, y) in `state`.
    #[must_use]
    pub fn with_cell(&self, x: impl Into<BigInt>, y: impl Into<BigInt>, state: u8) -> Self {
        let cell = Self::from_iter([Cell { x: 0, y: 0, state: state.max(1) }]).translated(x, y);
        if state == 0 { self.without(&cell) } else { self.overlaid(&cell) }
    }

    /// Returns the pattern with each nonzero state `s` replaced by `new_state(s)`.
    pub(crate) fn map_states(&self, new_state: impl Fn(u8) -> u8) -> Self {
        let root = states::mapped(&self.root, &new_state, &mut Default::default());
        Self { root, ..self.clone() }
    }
}

impl Default for Pattern {
    /// Makes a pattern with no cells.
    fn default() -> Self {
        Self::new()
    }
}

impl FromIterator<Cell> for Pattern {
    /// Collects cells; of two in one place, the later wins.
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut builder = Builder::default();
        for cell in cells {
            builder.set(cell.x, cell.y, cell.state);
        }
        builder.finish()
    }
}

impl FromIterator<(i64, i64)> for Pattern {
    /// Collects the positions of live cells.
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(cells: I) -> Self {
        cells.into_iter().map(|(x, y)| Cell { x, y, state: 1 }).collect()
    }
}

impl fmt::Debug for Pattern {
    /// Shows the population, the bounds and the first few cells.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.cells().into_iter().flatten().take(40);
        f.debug_struct("Pattern")
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .field("first_cells", &cells.map(|c| (c.x, c.y, c.state)).collect::<Vec<_>>())
            .finish()
    }
}
