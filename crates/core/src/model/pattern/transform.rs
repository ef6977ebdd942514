//! Moves, turns and mirrors patterns.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::Pattern;
use super::node::{self, Tree};
use super::tile::{self, Plane, TILE_LEVEL};

/// One of the eight symmetries of the square grid. Each leaves the cell (0, 0) in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transform {
    /// No change.
    Identity,
    /// A quarter turn clockwise.
    RotateRight,
    /// A half turn.
    RotateHalf,
    /// A quarter turn anticlockwise.
    RotateLeft,
    /// Swaps left and right.
    FlipX,
    /// Swaps top and bottom.
    FlipY,
    /// Swaps x and y.
    Transpose,
    /// Mirrors in the other diagonal.
    AntiTranspose,
}

impl Transform {
    /// All eight, starting with the identity.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::RotateRight,
        Self::RotateHalf,
        Self::RotateLeft,
        Self::FlipX,
        Self::FlipY,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Returns where the cell (x, y) goes.
    pub fn apply(self, x: i64, y: i64) -> (i64, i64) {
        let (swap, flip_x, flip_y) = self.parts();
        let (x, y) = if swap { (y, x) } else { (x, y) };
        (if flip_x { -x } else { x }, if flip_y { -y } else { y })
    }

    /// Says whether to swap the axes, and then whether to negate x and whether to negate y.
    fn parts(self) -> (bool, bool, bool) {
        match self {
            Self::Identity => (false, false, false),
            Self::RotateRight => (true, true, false),
            Self::RotateHalf => (false, true, true),
            Self::RotateLeft => (true, false, true),
            Self::FlipX => (false, true, false),
            Self::FlipY => (false, false, true),
            Self::Transpose => (true, false, false),
            Self::AntiTranspose => (true, true, true),
        }
    }

    /// Transforms a square about its own middle.
    fn on_tree(self, tree: &Tree, level: u32, seen: &mut FxHashMap<usize, Tree>) -> Tree {
        tree.as_ref()?;
        if let Some(known) = seen.get(&node::address(tree)) {
            return known.clone();
        }
        let turned = if level == TILE_LEVEL {
            node::tile(node::planes(tree).iter().map(|&plane| self.on_plane(plane)).collect())
        } else {
            let mut quarters = [const { None }; 4];
            for (quarter, (x, y)) in
                node::quarters(tree).iter().zip([(-1, -1), (1, -1), (-1, 1), (1, 1)])
            {
                let (x, y) = self.apply(x, y);
                quarters[usize::from(x > 0) + 2 * usize::from(y > 0)] =
                    self.on_tree(quarter, level - 1, seen);
            }
            node::branch(quarters)
        };
        seen.insert(node::address(tree), turned.clone());
        turned
    }

    /// Transforms a plane about its own middle.
    fn on_plane(self, mut plane: Plane) -> Plane {
        let (swap, flip_x, flip_y) = self.parts();
        if swap {
            tile::transpose(&mut plane);
        }
        if flip_y {
            plane.reverse();
        }
        if flip_x { plane.map(u64::reverse_bits) } else { plane }
    }
}

impl Pattern {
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
        let root = transform.on_tree(&self.root, self.level, &mut FxHashMap::default());
        Self::from_tree(root, self.level, start(left, flip_x), start(top, flip_y))
    }
}
