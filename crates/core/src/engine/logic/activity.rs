//! Estimates how much of a pattern is changing, from a sample of its cells.

use rustc_hash::FxHashMap;

use crate::model::pattern::Pattern;
use crate::model::pattern::node::{self, Tree};
use crate::model::pattern::tile::{self, Plane, TILE_SIDE};
use crate::model::rule::Rule;

/// The most tiles that are sampled.
const TILES: usize = 16;
/// The most cells that are sampled in a tile.
const CELLS_PER_TILE: usize = 16;

/// Returns how many tiles of a pattern have cells, and the planes of each distinct one.
pub(crate) fn tiles_of(pattern: &Pattern) -> (f64, Vec<&[Plane]>) {
    let mut distinct = Vec::new();
    (count_tiles(&pattern.root, &mut FxHashMap::default(), &mut distinct), distinct)
}

/// Counts a tree's tiles, and lists those that it has not seen before.
fn count_tiles<'a>(
    tree: &'a Tree,
    seen: &mut FxHashMap<usize, f64>,
    distinct: &mut Vec<&'a [Plane]>,
) -> f64 {
    if let Some(&count) = seen.get(&node::address(tree)) {
        return count;
    }
    let planes = Some(node::planes(tree)).filter(|planes| !planes.is_empty());
    distinct.extend(planes);
    let quarters = node::quarters(tree).iter().filter(|quarter| quarter.is_some());
    let count = quarters.map(|quarter| count_tiles(quarter, seen, distinct)).sum::<f64>()
        + f64::from(u8::from(planes.is_some()));
    seen.insert(node::address(tree), count);
    count
}

/// Returns roughly the share of some tiles' nonzero cells that change in the next generation, under
/// a rule of nearest neighbours.
pub(crate) fn changing_share(tiles: &[&[Plane]], rule: &Rule, odd: bool) -> f64 {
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
