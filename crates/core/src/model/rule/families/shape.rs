//! The neighbourhood of a range rule: a weight for each cell within its range.

use crate::model::rule::lattice::{Lattice, Symmetry};

/// A weight for each offset from a cell, which is 0 for those that are not counted.
///
/// On triangles it is given for a cell that points down, and is upside down for the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) lattice: Lattice,
    range: i32,
    /// The weights, row by row.
    weights: Vec<i16>,
}

impl Shape {
    /// Makes a shape from the weight at each offset, which is asked for in reading order.
    pub(crate) fn new(
        lattice: Lattice,
        range: i32,
        mut weight: impl FnMut(i32, i32) -> i16,
    ) -> Self {
        let weights = offsets_within(range).map(|(dx, dy)| weight(dx, dy)).collect();
        Self { lattice, range, weights }
    }

    /// Makes a shape that counts once each cell that `contains` accepts, other than the middle one.
    pub(crate) fn unweighted(
        lattice: Lattice,
        range: i32,
        contains: impl Fn(i32, i32) -> bool,
    ) -> Self {
        Self::new(lattice, range, |dx, dy| ((dx, dy) != (0, 0) && contains(dx, dy)).into())
    }

    /// Returns how far it reaches.
    pub(crate) fn range(&self) -> u32 {
        self.range as u32
    }

    /// Returns the weight at any offset from a cell.
    pub(crate) fn weight(&self, dx: i32, dy: i32, points_up: bool) -> i32 {
        let range = self.range;
        let dy = if points_up { -dy } else { dy };
        if dx.abs().max(dy.abs()) > range {
            return 0;
        }
        self.weights[((dy + range) * (2 * range + 1) + dx + range) as usize].into()
    }

    /// Lists the offsets that have a weight, each with that weight.
    pub(crate) fn cells(&self, points_up: bool) -> impl Iterator<Item = (i32, i32, i32)> {
        let cells = offsets_within(self.range).zip(&self.weights).filter(|cell| *cell.1 != 0);
        cells.map(move |((dx, dy), &weight)| (dx, if points_up { -dy } else { dy }, weight.into()))
    }

    /// Returns the sum of its negative weights, and that of its positive ones.
    pub(crate) fn sums(&self) -> [i32; 2] {
        [i32::min, i32::max].map(|clamp| self.weights.iter().map(|&it| clamp(it.into(), 0)).sum())
    }

    /// Says whether some cell counts other than once, or the middle one counts at all.
    pub(crate) fn is_weighted(&self) -> bool {
        self.weight(0, 0, false) != 0 || self.weights.iter().any(|weight| !(0..=1).contains(weight))
    }

    /// Says whether it counts each of the other cells of a full square once.
    pub(crate) fn is_square(&self) -> bool {
        !self.is_weighted() && self.sums()[1] as usize == self.weights.len() - 1
    }

    /// Lists the rotations and reflections of its lattice that leave it unchanged.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        let points_up = |x: i64, y: i64| self.lattice == Lattice::Triangular && (x + y) % 2 != 0;
        let is_kept_around = |column: i64, symmetry: Symmetry| {
            let (x, y) = symmetry.apply(column, 0);
            self.cells(points_up(column, 0)).all(|(dx, dy, weight)| {
                let (new_x, new_y) = symmetry.apply(column + i64::from(dx), dy.into());
                self.weight((new_x - x) as i32, (new_y - y) as i32, points_up(x, y)) == weight
            })
        };
        let kinds_of_cell = if self.lattice.is_uniform() { 1 } else { 2 };
        let mut symmetries = self.lattice.symmetries();
        if !(self.lattice == Lattice::Square && self.is_square()) {
            symmetries.retain(|&it| (0..kinds_of_cell).all(|column| is_kept_around(column, it)));
        }
        symmetries
    }
}

/// Lists the offsets within a range, in reading order.
pub(crate) fn offsets_within(range: i32) -> impl Iterator<Item = (i32, i32)> {
    (-range..=range).flat_map(move |dy| (-range..=range).map(move |dx| (dx, dy)))
}
