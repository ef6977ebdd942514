//! Rotations and reflections.

use super::memo::{Folded, fold};
use super::node::{self, Tree};
use super::tile::{self, Plane};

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
    pub(super) fn parts(self) -> (bool, bool, bool) {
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
    pub(super) fn on_tree(self, tree: &Tree) -> Tree {
        fold(tree, |folded| match folded {
            Folded::Tile(planes) => {
                node::tile(planes.iter().map(|&plane| self.on_plane(plane)).collect())
            }
            Folded::Branch(quarters) => {
                let mut turned = [const { None }; 4];
                for (quarter, (x, y)) in
                    quarters.into_iter().zip([(-1, -1), (1, -1), (-1, 1), (1, 1)])
                {
                    let (x, y) = self.apply(x, y);
                    turned[usize::from(x > 0) + 2 * usize::from(y > 0)] = quarter;
                }
                node::branch(turned)
            }
        })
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
