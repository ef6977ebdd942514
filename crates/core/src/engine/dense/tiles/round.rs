//! Runs the active tiles for a round, on one thread or several.

use super::group::{Group, MOST_TILES};
use super::map::{self, OWN, Place, ROUND, SIDE, TileMap, TileRows};
use super::set::TileSet;
use crate::engine::simd::{InstructionSet, Kernel, Vector};
use crate::engine::threads::Workers;
use crate::model::pattern::tile::set_bits;

/// What one thread needs for its share of a round. It has cache lines of its own.
#[derive(Clone)]
#[repr(align(128))]
pub(super) struct Share {
    pub(super) group: Group,
    /// The tiles that its changes affect.
    affected: TileSet,
    /// Those that are not made yet, each as a side of a tile that is.
    missing: Vec<(u32, usize)>,
}

impl Share {
    /// Takes the room for a group.
    pub(super) fn new(group: Group) -> Self {
        Self { group, affected: TileSet::default(), missing: Vec::new() }
    }
}

/// Runs a round in some shares, and activates the tiles that it affects.
pub(super) fn run(
    map: &mut TileMap,
    shares: &mut [Share],
    instructions: InstructionSet,
    workers: Workers,
) {
    let per_share = map.active.len().div_ceil(shares.len()).next_multiple_of(MOST_TILES);
    let mut rest = &mut map.next_rows[..];
    let kernels = map.active.chunks(per_share.max(1)).zip(&mut *shares).map(|(tiles, share)| {
        let first = map.rows.len() - rest.len();
        let end = tiles[tiles.len() - 1] as usize + 1;
        let next_rows = rest.split_off_mut(..end - first).expect("tiles in order");
        StepTiles { places: &map.places, rows: &map.rows, tiles, next_rows, first, share }
    });
    workers.map(kernels, |kernel| instructions.run(kernel));
    std::mem::swap(&mut map.rows, &mut map.next_rows);
    for Share { affected, missing, .. } in shares {
        map.activated.add_all(affected);
        affected.clear();
        missing.drain(..).for_each(|(index, side)| map.activate(index, side));
    }
    map.list_active();
}

/// A kernel that runs some tiles for a round.
struct StepTiles<'a> {
    places: &'a [Place],
    rows: &'a [TileRows],
    tiles: &'a [u32],
    /// Where their new rows go, from the tile `first`.
    next_rows: &'a mut [TileRows],
    first: usize,
    share: &'a mut Share,
}

impl Kernel for StepTiles<'_> {
    type Output = ();

    /// Steps each group, stores its rows, and notes the tiles that its changes affect.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { places, rows, tiles, next_rows, first, share } = self;
        let Share { group, affected, missing } = share;
        affected.reserve(places.len());
        for tiles in tiles.chunks(V::HALVES) {
            group.run((places, rows), tiles, ROUND);
            let reached = sides_reached::<V>(group);
            for (&index, new) in tiles.iter().zip(group.tiles_at::<V>(ROUND)) {
                next_rows[index as usize - first] = *new;
            }
            // The length of this loop is hard to predict, so it takes four tiles at once.
            for (tiles, sides) in tiles.chunks(4).zip(reached.as_chunks::<4>().0) {
                let all = sides.iter().rev().fold(0, |all, &sides| all << 16 | u64::from(sides));
                for bit in set_bits(all & u64::MAX >> (64 - 16 * tiles.len())) {
                    let (index, side) = (tiles[bit / 16], bit % 16);
                    match places[index as usize].neighbours[side] {
                        0 => missing.push((index, side)),
                        other => affected.add(other),
                    }
                }
            }
        }
    }
}

/// Returns, for each tile of a group that has run a round, the sides that its changes reach.
#[inline(always)]
fn sides_reached<V: Vector>(group: &Group) -> [u32; MOST_TILES] {
    let (before, after) = (group.rows_at::<V>(0), group.rows_at::<V>(ROUND));
    let mut changes = [V::zeroed(); SIDE / ROUND];
    for y in 0..SIDE {
        changes[y / ROUND] = changes[y / ROUND].or(before[y].xor(after[y]));
    }
    let [first, a, b, c, d, last] = changes;
    let all = first.or(a).or(b).or(c).or(d).or(last);
    let mut sides = [0; MOST_TILES];
    for (tile, sides) in sides[..V::HALVES].iter_mut().enumerate() {
        let own = |columns: &V| columns.halves()[tile] & OWN;
        *sides = map::sides_reached([own(&first), own(&all), own(&last)]);
    }
    sides
}
