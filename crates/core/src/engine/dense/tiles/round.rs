//! Runs the active tiles for a round, on one thread or several.

use super::changes::{Changes, HEIGHT_UNIT, Strip};
use super::group::{Group, MOST_TILES};
use super::map::{Place, TileMap};
use super::set::TileSet;
use super::size::{ROUND, SIDE, TileRows};
use crate::engine::simd::{InstructionSet, Kernel, Vector};
use crate::engine::threads::Workers;
use crate::model::pattern::tile::set_bits;

/// What one thread needs for its share of a round. It has cache lines of its own.
#[derive(Clone)]
#[repr(align(128))]
pub(super) struct Share {
    pub(super) group: Group,
    /// Whether it steps strips, and not whole tiles.
    cuts_strips: bool,
    /// Its strips of each height, from the lowest.
    strips: [Vec<Strip>; SIDE / HEIGHT_UNIT],
    /// All of them, from the tallest.
    listed: Vec<Strip>,
    /// What the round changed in each of its tiles.
    changes: Vec<(u32, Changes)>,
    /// The tiles that its changes affect.
    affected: TileSet,
    /// Those that are not made yet, each as a side of a tile that is.
    missing: Vec<(u32, usize)>,
}

impl Share {
    /// Takes the room for a group, and whether to step only strips of the tiles.
    pub(super) fn new(group: Group, cuts_strips: bool) -> Self {
        Self {
            group,
            cuts_strips,
            strips: Default::default(),
            listed: Vec::new(),
            changes: Vec::new(),
            affected: TileSet::default(),
            missing: Vec::new(),
        }
    }
}

/// Runs a round in some shares, and activates the tiles that it affects. Returns its work, as a
/// number of whole tiles.
pub(super) fn run(
    map: &mut TileMap,
    shares: &mut [Share],
    instructions: InstructionSet,
    workers: Workers,
) -> f64 {
    let per_share = map.active.len().div_ceil(shares.len()).next_multiple_of(MOST_TILES);
    let mut rest = &mut map.next_rows[..];
    let kernels = map.active.chunks(per_share.max(1)).zip(&mut *shares).map(|(tiles, share)| {
        let first = map.rows.len() - rest.len();
        let end = tiles[tiles.len() - 1] as usize + 1;
        let next_rows = rest.split_off_mut(..end - first).expect("tiles in order");
        StepTiles {
            places: &map.places,
            rows: &map.rows,
            changes: &map.changes,
            tiles,
            next_rows,
            first,
            share,
        }
    });
    workers.map(kernels, |kernel| instructions.run(kernel));
    std::mem::swap(&mut map.rows, &mut map.next_rows);
    let mut work = map.active.len() as f64;
    for Share { strips, changes, affected, missing, .. } in shares {
        for (index, strips) in strips.iter_mut().enumerate() {
            let skipped = SIDE - (index + 1) * HEIGHT_UNIT;
            work -= (strips.len() * skipped) as f64 / (SIDE + 2 * ROUND) as f64;
            strips.clear();
        }
        changes.drain(..).for_each(|(index, changes)| map.changes[index as usize] = changes);
        map.activated.add_all(affected);
        affected.clear();
        missing.drain(..).for_each(|(index, side)| map.activate(index, side));
    }
    map.list_active();
    work
}

/// A kernel that runs some tiles for a round.
struct StepTiles<'a> {
    places: &'a [Place],
    rows: &'a [TileRows],
    changes: &'a [Changes],
    tiles: &'a [u32],
    /// Where their new rows go, from the tile `first`.
    next_rows: &'a mut [TileRows],
    first: usize,
    share: &'a mut Share,
}

impl Kernel for StepTiles<'_> {
    type Output = ();

    /// Steps the tiles, or their strips, in groups.
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        self.share.affected.reserve(self.places.len());
        let mut strips = std::mem::take(&mut self.share.listed);
        self.list_strips(&mut strips);
        for group in strips.chunks_mut(V::HALVES) {
            // The first is the tallest.
            let height = group[0].height;
            group.iter_mut().for_each(|strip| strip.stretch(height));
            self.step_group::<V>(group);
        }
        self.share.listed = strips;
    }
}

impl StepTiles<'_> {
    /// Lists the strips that are to be stepped, from the tallest.
    #[inline(always)]
    fn list_strips(&mut self, listed: &mut Vec<Strip>) {
        listed.clear();
        if !self.share.cuts_strips {
            return listed.extend(self.tiles.iter().map(|&tile| Strip::whole(tile)));
        }
        for &tile in self.tiles {
            let around = &self.places[tile as usize].neighbours;
            let strip = Strip::affected(tile, |side| self.changes[around[side] as usize]);
            self.share.strips[usize::from(strip.height) / HEIGHT_UNIT - 1].push(strip);
        }
        self.share.strips.iter().rev().for_each(|strips| listed.extend(strips));
    }

    /// Steps some strips of one height, stores their rows, and notes their changes.
    #[inline(always)]
    fn step_group<V: Vector>(&mut self, strips: &[Strip]) {
        let Share { group, cuts_strips, changes, affected, missing, .. } = self.share;
        group.run((self.places, self.rows), strips, ROUND);
        let marks = Changes::mark::<V>(group.rows_at(0), group.rows_at(ROUND));
        let mut reached = [0; MOST_TILES];
        for (index, (strip, new)) in strips.iter().zip(group.strips_at::<V>(ROUND)).enumerate() {
            let rows = &mut self.next_rows[strip.tile as usize - self.first][strip.top.into()..];
            match new.first_chunk::<SIDE>() {
                Some(whole) => rows[..SIDE].copy_from_slice(whole),
                None => rows[..new.len()].copy_from_slice(new),
            }
            let own = Changes::from_marks(marks.halves()[index], strip.top);
            if *cuts_strips {
                changes.push((strip.tile, own));
            }
            reached[index] = own.sides_reached();
        }
        // The length of this loop is hard to predict, so it takes four strips at once.
        for (strips, sides) in strips.chunks(4).zip(reached.as_chunks::<4>().0) {
            let all = sides.iter().rev().fold(0, |all, &sides| all << 16 | u64::from(sides));
            for bit in set_bits(all) {
                let (tile, side) = (strips[bit / 16].tile, bit % 16);
                match self.places[tile as usize].neighbours[side] {
                    0 => missing.push((tile, side)),
                    other => affected.add(other),
                }
            }
        }
    }
}
