//! Estimates how much of a pattern is changing, from a sample of its cells.

use crate::model::pattern::Pattern;
use crate::model::pattern::memo::{Folded, fold};
use crate::model::pattern::tile::{self, Plane, TILE_SIDE};
use crate::model::rule::Rule;

/// The most tiles that are sampled.
const TILES: usize = 16;
/// The most cells that are sampled in a tile.
const CELLS_PER_TILE: usize = 16;
/// So many changing cells in a sample are not counted, or one ant would stand for thousands.
const STRAY_CHANGES: u32 = 3;

/// Returns how many tiles of a pattern have cells, and the planes of each distinct one.
pub(crate) fn tiles_of(pattern: &Pattern) -> (f64, Vec<&[Plane]>) {
    let mut distinct = Vec::new();
    let count = fold(&pattern.root, |folded| match folded {
        Folded::Branch(counts) => counts.iter().sum(),
        Folded::Tile(planes) => {
            distinct.push(planes);
            1.0
        }
    });
    (count, distinct)
}

/// Returns roughly the share of some tiles' nonzero cells that change in the next generation, under
/// a rule of nearest neighbours.
pub(crate) fn changing_share(tiles: &[&[Plane]], rule: &Rule, odd: bool) -> f64 {
    let mut sampled = 0;
    let mut changing = 0_u32;
    for planes in tiles.iter().step_by(tiles.len().div_ceil(TILES).max(1)) {
        // The outermost cells are left out, as their neighbours are in other tiles.
        let inner = |y| {
            tile::set_bits(tile::occupied(planes, y) & (u64::MAX >> 2 << 1)).map(move |x| (x, y))
        };
        let cells: Vec<(usize, usize)> = (1..TILE_SIDE - 1).flat_map(inner).collect();
        for &(x, y) in cells.iter().step_by(cells.len().div_ceil(CELLS_PER_TILE).max(1)) {
            let cell_at = |dx: i32, dy: i32| {
                tile::state_at(planes, (x as i32 + dx) as usize, (y as i32 + dy) as usize)
            };
            sampled += 1;
            changing += u32::from(rule.next_state(odd, cell_at) != cell_at(0, 0));
        }
    }
    if sampled == 0 {
        1.0
    } else {
        f64::from(changing.saturating_sub(STRAY_CHANGES)) / f64::from(sampled)
    }
}
