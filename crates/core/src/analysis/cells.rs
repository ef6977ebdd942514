//! Lists of cells in reading order, and their clusters.

use crate::model::pattern::node::{self, Tree};
use crate::model::pattern::tile::{self, TILE_LEVEL};
use crate::model::pattern::{Cell, Pattern};

/// The most cells that are ever listed.
pub(super) const MOST_CELLS: u64 = 2_000_000;

/// Counts a pattern's cells, up to the largest 64-bit number.
pub(super) fn population(pattern: &Pattern) -> u64 {
    pattern.root.as_ref().map_or(0, |root| root.population)
}

/// Lists a pattern's cells, unless they are too many or too far out for exact floating point.
pub(super) fn list(pattern: &Pattern) -> Option<Vec<Cell>> {
    let count = Some(population(pattern)).filter(|&count| count <= MOST_CELLS)?;
    let corner = [&pattern.left, &pattern.top]
        .map(|at| i32::try_from(at).ok().filter(|at| at.unsigned_abs() < 1 << 28));
    if let ([Some(left), Some(top)], ..28) = (corner, pattern.level) {
        let mut cells = Vec::with_capacity(count as usize);
        gather(&pattern.root, [left.into(), top.into()], pattern.level, &mut cells);
        return Some(sorted(cells));
    }
    let cells: Vec<Cell> = pattern.cells()?.collect();
    cells.iter().all(|cell| cell.x.abs().max(cell.y.abs()) < 1 << 30).then_some(cells)
}

/// Adds the cells of a square that starts at (`left`, `top`), tile by tile.
fn gather(tree: &Tree, [left, top]: [i64; 2], level: u32, cells: &mut Vec<Cell>) {
    let planes = node::planes(tree);
    if level == TILE_LEVEL {
        for (y, &row) in tile::occupied_rows(planes).iter().enumerate().filter(|row| *row.1 != 0) {
            let cell = |x| Cell {
                x: left + x as i64,
                y: top + y as i64,
                state: tile::state_at(planes, x, y),
            };
            cells.extend(tile::set_bits(row).map(cell));
        }
    }
    for (index, quarter) in (0..).zip(node::quarters(tree)).filter(|quarter| quarter.1.is_some()) {
        gather(
            quarter,
            [left + ((index % 2) << (level - 1)), top + ((index / 2) << (level - 1))],
            level - 1,
            cells,
        );
    }
}

/// Puts cells in reading order.
pub(super) fn sorted(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.into_iter().collect();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}

/// Returns a cell moved by an offset.
pub(super) fn moved(cell: Cell, [dx, dy]: [i64; 2]) -> Cell {
    Cell { x: cell.x + dx, y: cell.y + dy, ..cell }
}

/// Groups cells that lie within `reach` of each other, directly or through others. With a `scale`
/// over 1, whole squares of that side count as one place, so that wider gaps are bridged.
pub(super) fn clusters(cells: &[Cell], scale: i64, reach: i64) -> Vec<Vec<Cell>> {
    let place = |cell: &Cell| match scale {
        1 => (cell.y, cell.x),
        _ => (cell.y.div_euclid(scale), cell.x.div_euclid(scale)),
    };
    let mut places: Vec<_> = cells.iter().map(place).zip(0..).collect();
    places.sort_unstable();
    let mut groups = Groups::new(cells.len());
    places.dedup_by(|a, b| a.0 == b.0 && (groups.join(a.1, b.1), true).1);
    let reach = (reach + scale - 1) / scale;
    for up in 0..=reach {
        let mut first = 0;
        for (index, &((y, x), cell)) in places.iter().enumerate() {
            while places[first].0 < (y - up, x - reach) {
                first += 1;
            }
            for near in places[first..index].iter().take_while(|near| near.0 <= (y - up, x + reach))
            {
                groups.join(cell, near.1);
            }
        }
    }
    groups.deal(cells.iter().copied())
}

/// A partition of the numbers from 0, in which groups can be joined.
pub(super) struct Groups {
    /// For each number, a lower one of its group, or itself if it is the lowest.
    parents: Vec<usize>,
}

impl Groups {
    /// Puts each of `count` numbers in a group of its own.
    pub(super) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// Returns the lowest number of a group.
    pub(super) fn leader(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    /// Joins two groups, and says whether they were apart.
    pub(super) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        self.parents[a.max(b)] = a.min(b);
        a != b
    }

    /// Deals out items, which stand for the numbers from 0, into their groups.
    pub(super) fn deal<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let (mut dealt, mut places) =
            (Vec::<Vec<T>>::new(), Vec::with_capacity(self.parents.len()));
        for (index, item) in items.into_iter().enumerate() {
            let place = places.get(self.leader(index)).copied().unwrap_or(dealt.len());
            if place == dealt.len() {
                dealt.push(Vec::with_capacity(8));
            }
            places.push(place);
            dealt[place].push(item);
        }
        dealt
    }
}
