//! Rectangles of cells, of any size and anywhere.

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

/// A rectangle of cells. x grows to the right and y downward.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The leftmost column.
    pub x: BigInt,
    /// The top row.
    pub y: BigInt,
    /// The number of columns.
    pub width: BigInt,
    /// The number of rows.
    pub height: BigInt,
}

impl Rect {
    /// Makes a rectangle from its top-left cell and its size.
    pub fn new(
        x: impl Into<BigInt>,
        y: impl Into<BigInt>,
        width: impl Into<BigInt>,
        height: impl Into<BigInt>,
    ) -> Self {
        Self { x: x.into(), y: y.into(), width: width.into(), height: height.into() }
    }

    /// Returns the first column past the right edge.
    pub fn right(&self) -> BigInt {
        &self.x + &self.width
    }

    /// Returns the first row past the bottom edge.
    pub fn bottom(&self) -> BigInt {
        &self.y + &self.height
    }

    /// Says whether all of `other` lies inside.
    pub fn contains(&self, other: &Self) -> bool {
        self.x <= other.x
            && self.y <= other.y
            && other.right() <= self.right()
            && other.bottom() <= self.bottom()
    }

    /// Returns the smallest rectangle that holds both.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        let (x, y) = ((&self.x).min(&other.x), (&self.y).min(&other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::new(x.clone(), y.clone(), right - x, bottom - y)
    }

    /// Returns it with `margin` more cells on each side.
    #[must_use]
    pub fn expanded(&self, margin: impl Into<BigInt>) -> Self {
        let margin = margin.into();
        let both = &margin * 2_u8;
        Self::new(&self.x - &margin, &self.y - &margin, &self.width + &both, &self.height + &both)
    }

    /// Returns x, y, width and height as machine integers, if each is within ±2^61.
    pub fn to_i64(&self) -> Option<[i64; 4]> {
        let small = |value: &BigInt| i64::try_from(value).ok().filter(|_| value.bits() <= 61);
        Some([small(&self.x)?, small(&self.y)?, small(&self.width)?, small(&self.height)?])
    }
}
