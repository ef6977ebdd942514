//! Combines two quadtrees cell by cell, and cuts one along a straight line.

use num_bigint::BigUint;

use super::memo::Memo;
use super::node::{self, Tree};
use super::tile::{self, TILE_LEVEL};

/// How a cell of the result follows from the cells of two patterns.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Combination {
    /// The second pattern's state, unless that is 0.
    Over,
    /// The first pattern's state, where the second is in state 0.
    Without,
    /// Not 0 exactly where the two differ.
    Difference,
}

impl Combination {
    /// Combines two squares of one level.
    pub(super) fn apply(
        self,
        a: &Tree,
        b: &Tree,
        level: u32,
        memo: &mut Memo<[usize; 2], Tree>,
    ) -> Tree {
        let key = [a, b].map(node::address);
        match key {
            [_, 0] => return a.clone(),
            [0, _] => return b.clone().filter(|_| self != Self::Without),
            [x, y] if x == y => return a.clone().filter(|_| self == Self::Over),
            _ => {}
        }
        memo.get_or(key, |memo| {
            if level == TILE_LEVEL {
                return self.on_tiles(a, b);
            }
            let [a, b] = [a, b].map(node::quarters);
            node::branch(std::array::from_fn(|i| self.apply(&a[i], &b[i], level - 1, memo)))
        })
    }

    /// Combines two tiles.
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

/// Returns the cells on one side of a line that crosses a square after `at` columns or rows.
pub(super) fn cut(
    tree: &Tree,
    level: u32,
    at: &BigUint,
    is_vertical: bool,
    keep_before: bool,
) -> Tree {
    Cut { at, is_vertical, keep_before }.apply(tree, level, &mut Memo::default())
}

/// A straight line, and the side of it to keep.
struct Cut<'a> {
    /// How many columns or rows lie before the line.
    at: &'a BigUint,
    is_vertical: bool,
    keep_before: bool,
}

impl Cut<'_> {
    /// Cuts a square that the line crosses.
    fn apply(&self, tree: &Tree, level: u32, memo: &mut Memo<usize, Tree>) -> Tree {
        tree.as_ref()?;
        memo.get_or(node::address(tree), |memo| {
            if level == TILE_LEVEL {
                return self.on_tile(tree);
            }
            let crosses_second = self.at.bit((level - 1).into());
            node::branch(std::array::from_fn(|index| {
                let quarter = &node::quarters(tree)[index];
                let is_second = if self.is_vertical { index % 2 == 1 } else { index >= 2 };
                if is_second == crosses_second {
                    self.apply(quarter, level - 1, memo)
                } else {
                    quarter.clone().filter(|_| is_second != self.keep_before)
                }
            }))
        })
    }

    /// Cuts a tile.
    fn on_tile(&self, tree: &Tree) -> Tree {
        let at = self.at.iter_u32_digits().next().unwrap_or(0) as usize % 64;
        let mask = |y: usize| {
            let after =
                if self.is_vertical { u64::MAX << at } else { u64::MAX * u64::from(y >= at) };
            if self.keep_before { !after } else { after }
        };
        let planes = node::planes(tree).iter();
        node::tile(planes.map(|plane| std::array::from_fn(|y| plane[y] & mask(y))).collect())
    }
}
