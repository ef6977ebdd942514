//! The square that holds the whole pattern. It grows and shrinks around a fixed centre.

use num_bigint::BigInt;

use super::store::{Id, Store, Writer};
use crate::model::pattern::Rect;
use crate::model::pattern::tile::TILE_LEVEL;

/// The lowest level of a root, which keeps its centre on the corner of a pattern's tile.
pub(super) const LOWEST_LEVEL: u32 = TILE_LEVEL + 1;

/// A square and its place.
#[derive(Clone)]
pub(super) struct Root {
    /// Two squares, whose union it is. The first is empty, except under StreamLife.
    pub(super) halves: [Id; 2],
    pub(super) level: u32,
    /// The first column and row of its south-east quarter.
    pub(super) centre: [BigInt; 2],
}

impl Root {
    /// Returns its first column and row.
    pub(super) fn corner(&self) -> [BigInt; 2] {
        self.centre.each_ref().map(|middle| middle - (BigInt::from(1) << (self.level - 1)))
    }

    /// Returns the area that it covers.
    pub(super) fn square(&self) -> Rect {
        let [x, y] = self.corner();
        let side = BigInt::from(1) << self.level;
        Rect::new(x, y, side.clone(), side)
    }

    /// Says whether it has no cell.
    pub(super) fn is_empty(&self) -> bool {
        self.halves == [0; 2]
    }

    /// Doubles its side. The store must have room for ten nodes.
    pub(super) fn widen(&mut self, writer: &mut Writer) {
        for half in self.halves.iter_mut().filter(|half| **half != 0) {
            let [nw, ne, sw, se] = writer.store.quarters(*half);
            let around = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]];
            let quarters = around.map(|quarters| writer.join(quarters));
            *half = writer.join(quarters);
        }
        self.level += 1;
    }

    /// Halves its side for as long as that loses no cell. The store must have room for two nodes.
    pub(super) fn trim(&mut self, writer: &mut Writer) {
        let store = writer.store;
        let middle = |quarters: [Id; 4]| {
            let parts = quarters.map(|quarter| store.quarters(quarter));
            let is_whole = (0..16).all(|n| n / 4 + n % 4 == 3 || parts[n / 4][n % 4] == 0);
            is_whole.then(|| [0, 1, 2, 3].map(|n| parts[n][3 - n]))
        };
        let mut halves = self.halves.map(|half| store.quarters(half));
        while self.level > LOWEST_LEVEL
            && let [Some(first), Some(second)] = halves.map(middle)
        {
            halves = [first, second];
            self.level -= 1;
        }
        self.halves = halves.map(|quarters| writer.join(quarters));
    }

    /// Returns a rectangle that holds its cells, exact to squares of the level `precision`.
    pub(super) fn bounds(&self, store: &Store, precision: u32) -> Rect {
        if self.is_empty() {
            return Rect::default();
        }
        let sides = [[0, 2, 1, 3], [0, 1, 2, 3], [1, 3, 0, 2], [2, 3, 0, 1]];
        let [left, top, right, bottom] = sides.map(|order| self.margin(store, precision, order));
        let Rect { x, y, width, height } = self.square();
        Rect::new(x + &left, y + &top, width - left - right, height - top - bottom)
    }

    /// Measures the empty space along one side. `order` lists the two quarters nearest that side,
    /// and then the other two.
    fn margin(&self, store: &Store, precision: u32, order: [usize; 4]) -> BigInt {
        let mut margin = BigInt::ZERO;
        let mut edge = self.halves.to_vec();
        let mut next = Vec::new();
        for half in (precision..self.level).rev() {
            for (is_far, chosen) in [(false, &order[..2]), (true, &order[2..])] {
                if next.is_empty() {
                    margin.set_bit(half.into(), is_far);
                    let parts = edge
                        .iter()
                        .flat_map(|&id| chosen.iter().map(move |&n| store.quarters(id)[n]));
                    next.extend(parts.filter(|&id| id != 0));
                }
            }
            next.sort_unstable();
            next.dedup();
            edge.clear();
            std::mem::swap(&mut edge, &mut next);
        }
        margin
    }
}
