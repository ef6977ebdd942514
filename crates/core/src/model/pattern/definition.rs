//! [`Pattern`] and its methods. The work on the quadtree is done in the files beside this one.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};
use rustc_hash::FxHashSet;

use super::cell::Cell;
use super::combine::{self, Combination};
use super::node::{self, Tree};
use super::rect::Rect;
use super::tile::{self, TILE_LEVEL, TILE_SIDE};
use super::transform::Transform;
use super::walk::{self, Band};
use super::{align, bounds, memo};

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

    /// Makes a pattern from a square of side 2^`level` whose top-left cell is (`left`, `top`).
    pub(crate) fn from_tree(root: Tree, level: u32, left: BigInt, top: BigInt) -> Self {
        Self { root, level, left, top }
    }

    /// Says whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.root.is_none()
    }

    /// Counts the cells that are not in state 0.
    pub fn population(&self) -> BigUint {
        memo::population(&self.root, &mut Default::default())
    }

    /// Counts the same cells at once, up to the largest 64-bit number.
    pub(crate) fn count(&self) -> u64 {
        self.root.as_ref().map_or(0, |root| root.population)
    }

    /// Returns the highest state of any cell.
    pub fn highest_state(&self) -> u8 {
        let tiles = node::distinct(&self.root).map(node::planes);
        tiles.map(tile::highest_state).max().unwrap_or(0)
    }

    /// Estimates the bytes that the cells take, including any shared with other patterns.
    pub fn memory(&self) -> usize {
        self.memory_not_shared_with(&Self::new())
    }

    /// Estimates the bytes that keeping this pattern adds to keeping `other`.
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
        let mut planes = Vec::new();
        tile::set_state(&mut planes, 0, 0, state.max(1));
        let cell = Self::from_tree(node::tile(planes), TILE_LEVEL, x.into(), y.into());
        if state == 0 { self.without(&cell) } else { self.overlaid(&cell) }
    }

    /// Returns the pattern with each nonzero state `s` replaced by `new_state(s)`.
    #[must_use]
    pub fn map_states(&self, new_state: impl Fn(u8) -> u8) -> Self {
        let root = memo::with_states(&self.root, new_state);
        Self { root, ..self.clone() }
    }

    /// Returns the smallest rectangle that holds every cell, or `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        self.root.as_ref()?;
        let [left, top, right, bottom] = bounds::margins(&self.root, self.level);
        let side = BigInt::from(1) << self.level;
        let (width, height) = (&side - &left - right, &side - &top - bottom);
        Some(Rect::new(&self.left + left, &self.top + top, width, height))
    }

    /// Lists the bands that hold cells, from the top. The tree's level must be below 63.
    pub(crate) fn bands(&self) -> impl Iterator<Item = Band> + use<> {
        walk::bands(self.root.clone(), self.level)
    }

    /// Lists the cells that are not in state 0, row by row.
    ///
    /// Returns `None` if the bounds are past ±2^61: crop the pattern, or move it to the origin,
    /// first. The time depends on the population, which may be enormous even for a small file.
    pub fn cells(&self) -> Option<impl Iterator<Item = Cell> + use<>> {
        let bounds = self.bounds().unwrap_or_default();
        bounds.to_i64()?;
        let tree = if self.is_empty() { Self::new() } else { self.covering(&bounds) };
        let (left, top) = (i64::try_from(&tree.left).ok()?, i64::try_from(&tree.top).ok()?);
        let cells = tree
            .bands()
            .flat_map(|band| (0..TILE_SIDE).flat_map(move |row| band.row(row).collect::<Vec<_>>()));
        Some(cells.map(move |cell| Cell { x: cell.x + left, y: cell.y + top, ..cell }))
    }

    /// Returns the pattern moved `dx` to the right and `dy` down.
    #[must_use]
    pub fn translated(&self, dx: impl Into<BigInt>, dy: impl Into<BigInt>) -> Self {
        Self::from_tree(
            self.root.clone(),
            self.level,
            &self.left + dx.into(),
            &self.top + dy.into(),
        )
    }

    /// Returns the pattern moved so that its bounding box starts at (x, y).
    #[must_use]
    pub fn placed_at(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> Self {
        let bounds = self.bounds().unwrap_or_default();
        self.translated(x.into() - bounds.x, y.into() - bounds.y)
    }

    /// Returns the pattern turned or mirrored about the cell (0, 0).
    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        let (swap, flip_x, flip_y) = transform.parts();
        let (left, top) = if swap { (&self.top, &self.left) } else { (&self.left, &self.top) };
        let side = BigInt::from(1) << self.level;
        let start = |old: &BigInt, flip: bool| if flip { 1 - old - &side } else { old.clone() };
        let root = transform.on_tree(&self.root);
        Self::from_tree(root, self.level, start(left, flip_x), start(top, flip_y))
    }

    /// Returns this pattern with the cells of `other` laid on top.
    #[must_use]
    pub fn overlaid(&self, other: &Self) -> Self {
        self.combined(other, Combination::Over)
    }

    /// Returns this pattern, cleared wherever `other` has a cell.
    #[must_use]
    pub fn without(&self, other: &Self) -> Self {
        self.combined(other, Combination::Without)
    }

    /// Returns the cells that lie inside `area`.
    #[must_use]
    pub fn cropped(&self, area: &Rect) -> Self {
        let side = BigInt::from(1) << self.level;
        let cuts = [
            (&area.x - &self.left, true, false),
            (area.right() - &self.left, true, true),
            (&area.y - &self.top, false, false),
            (area.bottom() - &self.top, false, true),
        ];
        let root =
            cuts.into_iter().fold(self.root.clone(), |root, (at, is_vertical, keep_before)| {
                if at <= BigInt::ZERO || at >= side {
                    return root.filter(|_| keep_before == (at >= side));
                }
                combine::cut(&root, self.level, at.magnitude(), is_vertical, keep_before)
            });
        Self { root, ..self.clone() }
    }

    /// Returns the cells that lie outside `area`.
    #[must_use]
    pub fn erased(&self, area: &Rect) -> Self {
        self.without(&self.cropped(area))
    }

    /// Combines two patterns cell by cell, keeping this one's tile boundaries.
    fn combined(&self, other: &Self, combination: Combination) -> Self {
        let Some(area) = other.bounds() else { return self.clone() };
        if self.is_empty() && combination != Combination::Without {
            return other.clone();
        }
        let base = self.grown_over(&area);
        let second = other.square(&base.left, &base.top, base.level);
        let root = combination.apply(&base.root, &second, base.level, &mut Default::default());
        Self { root, ..base }
    }

    /// Returns the square of side 2^`level` whose top-left cell is (`left`, `top`).
    pub(crate) fn square(&self, left: &BigInt, top: &BigInt, level: u32) -> Tree {
        let (x, y) = (left - &self.left, top - &self.top);
        let (column, row) = (&x >> level, &y >> level);
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(dx, dy)| self.aligned_square(&(&column + dx), &(&row + dy), level));
        let (x, y) = (x - (column << level), y - (row << level));
        align::shifted(block.each_ref(), level, x.magnitude(), y.magnitude())
    }

    /// Returns the same cells in a tree that starts at the top-left of `area` and covers it.
    pub(crate) fn regridded(&self, area: &Rect) -> Self {
        let longest = (&area.width).max(&area.height) - 1_u8;
        let level = TILE_LEVEL.max(longest.bits() as u32);
        let root = self.square(&area.x, &area.y, level);
        Self::from_tree(root, level, area.x.clone(), area.y.clone())
    }

    /// Returns the same cells in the smallest tree that covers `area` and keeps the same tile
    /// boundaries, so that no tile is rebuilt.
    pub(crate) fn covering(&self, area: &Rect) -> Self {
        let x = &self.left + ((&area.x - &self.left) >> TILE_LEVEL << TILE_LEVEL);
        let y = &self.top + ((&area.y - &self.top) >> TILE_LEVEL << TILE_LEVEL);
        let (width, height) = (area.right() - &x, area.bottom() - &y);
        self.regridded(&Rect::new(x, y, width, height))
    }

    /// Returns the same cells in a tree grown until it covers `area`, sharing the whole old tree.
    pub(crate) fn grown_over(&self, area: &Rect) -> Self {
        let mut grown = self.clone();
        while !grown.extent().contains(area) {
            let side = BigInt::from(1) << grown.level;
            let west = area.x < grown.left;
            let north = area.y < grown.top;
            let mut quarters = [const { None }; 4];
            quarters[usize::from(west) + 2 * usize::from(north)] = grown.root.take();
            grown.root = node::branch(quarters);
            grown.level += 1;
            grown.left -= &side * u8::from(west);
            grown.top -= &side * u8::from(north);
        }
        grown
    }

    /// Returns the square that the tree covers.
    pub(crate) fn extent(&self) -> Rect {
        let side = BigInt::from(1) << self.level;
        Rect::new(self.left.clone(), self.top.clone(), side.clone(), side)
    }

    /// Returns the node at `level` in this column and row of nodes, counted from the tree's
    /// top-left.
    pub(crate) fn aligned_square(&self, column: &BigInt, row: &BigInt, level: u32) -> Tree {
        let depth = u64::from(self.level.saturating_sub(level));
        if [column, row].iter().any(|index| index.sign() == Sign::Minus || index.bits() > depth) {
            return None;
        }
        let found = (0..depth).rev().fold(&self.root, |tree, bit| {
            &node::quarters(tree)[usize::from(column.bit(bit)) + 2 * usize::from(row.bit(bit))]
        });
        (self.level..level).fold(found.clone(), |tree, _| node::branch([tree, None, None, None]))
    }
}

impl PartialEq for Pattern {
    /// Says whether both have the same cells in the same places.
    fn eq(&self, other: &Self) -> bool {
        self.count() == other.count() && self.combined(other, Combination::Difference).is_empty()
    }
}

impl Eq for Pattern {}

impl Default for Pattern {
    /// Makes a pattern with no cells.
    fn default() -> Self {
        Self::new()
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
