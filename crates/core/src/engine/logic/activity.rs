//! Estimates how much of a pattern is changing, from a sample of its cells.

use crate::model::pattern::tile::{self, TILE_SIDE};
use crate::model::pattern::{Pattern, node};
use crate::model::rule::Rule;

/// The most tiles that are sampled.
const TILES: usize = 16;
/// The most cells that are sampled in a tile.
const CELLS_PER_TILE: usize = 16;

/// Returns roughly the share of a pattern's nonzero cells that change in the next generation, under a
/// rule of nearest neighbours.
pub(crate) fn changing_share(pattern: &Pattern, rule: &Rule, odd: bool) -> f64 {
    let tiles: Vec<_> =
        node::distinct(&pattern.root).map(node::planes).filter(|it| !it.is_empty()).collect();
    let (mut sampled, mut changing) = (0, 0);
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
            (sampled, changing) =
                (sampled + 1, changing + u32::from(rule.next_state(odd, cell_at) != cell_at(0, 0)));
        }
    }
    if sampled == 0 { 1.0 } else { f64::from(changing) / f64::from(sampled) }
}
