//! Makes one pattern of two, and cuts rectangles out of one.

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use super::node::{self, Tree};
use super::tile::{self, TILE_LEVEL};
use super::{Pattern, Rect};

/// How a cell of the result follows from the cells of two patterns.
#[derive(Clone, Copy, PartialEq)]
enum Blend {
    /// The second pattern's state, unless that is 0.
    Over,
    /// The first pattern's state, where the second is in state 0.
    Without,
    /// Not 0 exactly where the two differ.
    Difference,
}

impl Pattern {
    /// Returns this pattern with the cells of `other` laid on top.
    #[must_use]
    pub fn overlaid(&self, other: &Self) -> Self {
        self.blended(other, Blend::Over)
    }

    /// Returns this pattern, cleared wherever `other` has a cell.
    #[must_use]
    pub fn without(&self, other: &Self) -> Self {
        self.blended(other, Blend::Without)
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
        let root = cuts.into_iter().fold(self.root.clone(), |root, (at, upright, keep_before)| {
            if at <= BigInt::ZERO || at >= side {
                return root.filter(|_| keep_before == (at >= side));
            }
            let seen = FxHashMap::default();
            Cut { at: at.magnitude(), upright, keep_before, seen }.apply(&root, self.level)
        });
        Self { root, ..self.clone() }
    }

    /// Returns the cells that lie outside `area`.
    #[must_use]
    pub fn erased(&self, area: &Rect) -> Self {
        self.without(&self.cropped(area))
    }

    /// Blends two patterns on the grid of this one.
    fn blended(&self, other: &Self, blend: Blend) -> Self {
        let Some(area) = other.bounds() else { return self.clone() };
        if self.is_empty() && blend != Blend::Without {
            return other.clone();
        }
        let base = self.grown_over(&area);
        let second = other.square(&base.left, &base.top, base.level);
        let root = blend.apply(&base.root, &second, base.level, &mut FxHashMap::default());
        Self { root, ..base }
    }
}

impl PartialEq for Pattern {
    /// Says whether both have the same cells in the same places.
    fn eq(&self, other: &Self) -> bool {
        let count = |pattern: &Self| pattern.root.as_ref().map(|node| node.population);
        count(self) == count(other) && self.blended(other, Blend::Difference).is_empty()
    }
}

impl Eq for Pattern {}

impl Blend {
    /// Blends two squares of one level.
    fn apply(self, a: &Tree, b: &Tree, level: u32, seen: &mut FxHashMap<[usize; 2], Tree>) -> Tree {
        let key = [a, b].map(node::address);
        match key {
            [_, 0] => return a.clone(),
            [0, _] => return b.clone().filter(|_| self != Self::Without),
            [x, y] if x == y => return a.clone().filter(|_| self == Self::Over),
            _ => {}
        }
        if let Some(known) = seen.get(&key) {
            return known.clone();
        }
        let blended = if level == TILE_LEVEL {
            self.on_tiles(a, b)
        } else {
            let (a, b) = (node::quarters(a), node::quarters(b));
            node::branch(std::array::from_fn(|i| self.apply(&a[i], &b[i], level - 1, seen)))
        };
        seen.insert(key, blended.clone());
        blended
    }

    /// Blends two tiles.
    fn on_tiles(self, a: &Tree, b: &Tree) -> Tree {
        let (a, b) = (node::planes(a), node::planes(b));
        let row = |plane: usize, y: usize| {
            let (first, second) = (tile::word(a, plane, y), tile::word(b, plane, y));
            match self {
                Self::Over => first & !tile::occupied(b, y) | second,
                Self::Without => first & !tile::occupied(b, y),
                Self::Difference => first ^ second,
            }
        };
        let depth = a.len().max(b.len());
        node::tile((0..depth).map(|plane| std::array::from_fn(|y| row(plane, y))).collect())
    }
}

/// Drops the cells on one side of a straight line.
struct Cut<'a> {
    /// How many columns or rows lie before the line.
    at: &'a BigUint,
    upright: bool,
    keep_before: bool,
    seen: FxHashMap<usize, Tree>,
}

impl Cut<'_> {
    /// Cuts a square that the line crosses.
    fn apply(&mut self, tree: &Tree, level: u32) -> Tree {
        tree.as_ref()?;
        if let Some(known) = self.seen.get(&node::address(tree)) {
            return known.clone();
        }
        let kept = if level == TILE_LEVEL {
            self.on_tile(tree)
        } else {
            let crosses_second = self.at.bit((level - 1).into());
            node::branch(std::array::from_fn(|index| {
                let quarter = &node::quarters(tree)[index];
                let is_second = if self.upright { index % 2 == 1 } else { index >= 2 };
                if is_second == crosses_second {
                    self.apply(quarter, level - 1)
                } else {
                    quarter.clone().filter(|_| is_second != self.keep_before)
                }
            }))
        };
        self.seen.insert(node::address(tree), kept.clone());
        kept
    }

    /// Cuts a tile.
    fn on_tile(&self, tree: &Tree) -> Tree {
        let at = self.at.iter_u32_digits().next().unwrap_or(0) as usize % 64;
        let mask = |y: usize| {
            let after = if self.upright { u64::MAX << at } else { u64::MAX * u64::from(y >= at) };
            if self.keep_before { !after } else { after }
        };
        let planes = node::planes(tree).iter();
        node::tile(planes.map(|plane| std::array::from_fn(|y| plane[y] & mask(y))).collect())
    }
}
