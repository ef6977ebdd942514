//! Patterns as lists of cells in reading order.

use crate::model::pattern::node::{self, Tree};
use crate::model::pattern::tile::{self, TILE_LEVEL};
use crate::model::pattern::{Cell, Pattern};

/// The most cells that are ever listed.
pub(crate) const MOST_CELLS: u64 = 2_000_000;

/// Lists a pattern's cells, unless they are too many or too far out for exact floating point.
pub(crate) fn list(pattern: &Pattern) -> Option<Vec<Cell>> {
    let count = Some(pattern.count()).filter(|&count| count <= MOST_CELLS)?;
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
pub(crate) fn sorted(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.into_iter().collect();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}

/// Returns a cell moved by an offset.
pub(crate) fn moved(cell: Cell, [dx, dy]: [i64; 2]) -> Cell {
    Cell { x: cell.x + dx, y: cell.y + dy, ..cell }
}
