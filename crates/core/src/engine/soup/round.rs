//! Runs the active tiles for one round.

use super::tiles::{self, OWN, Rows, SIDE, Tile, TileMap};
use crate::engine::logic::Logic;
use crate::engine::logic::counting::Life;
use crate::engine::logic::square;
use crate::engine::simd::{Bits512, Kernel, Vector};

/// A kernel that runs a round.
pub(super) struct Round<'a> {
    pub(super) map: &'a mut TileMap,
    /// The logic of a totalistic rule.
    pub(super) logic: &'a Logic,
}

impl Kernel for Round<'_> {
    type Output = ();

    /// Steps every active tile, then stores the new rows and activates the tiles that they affect.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { map, logic } = self;
        let mut stepped = std::mem::take(&mut map.stepped);
        stepped.clear();
        map.isolated.clear();
        for &index in &map.active {
            let mut square = square::Rows::default();
            let is_isolated = gather::<V>(&map.tiles, index, &mut square);
            if is_isolated && map.tiles[index as usize].columns != 0 {
                map.isolated.push(stepped.len());
            }
            if !is_isolated || map.tiles[index as usize].columns != 0 {
                match logic {
                    Logic::Counts(counts) => square::eight_generations::<V>(*counts, &mut square),
                    _ => square::eight_generations::<V>(Life, &mut square),
                }
                let [a, b, c, d, e, f, ..] = square;
                stepped.push((index, [a, b, c, d, e, f]));
            }
            map.tiles[index as usize].is_active = false;
        }
        map.active.clear();
        for (index, rows) in &mut stepped {
            let sides = swap_rows::<V>(&mut map.tiles[*index as usize], rows);
            map.activate(*index, sides);
        }
        map.stepped = stepped;
    }
}

/// Fills a square with a tile and its border, and says whether the border is empty.
#[inline(always)]
fn gather<V: Vector>(tiles: &[Tile], index: u32, square: &mut square::Rows) -> bool {
    let neighbours = &tiles[index as usize].neighbours;
    let mut border = V::zeroed();
    for (line, target) in square.iter_mut().enumerate() {
        let (side, from) = match line {
            0 => (0, 5),
            7 => (6, 0),
            _ => (3, line - 1),
        };
        for part in 0..V::PARTS {
            let west =
                V::load(&tiles[neighbours[side] as usize].rows[from], part).shift_down(SIDE as u32);
            let middle = V::load(&tiles[neighbours[side + 1] as usize].rows[from], part);
            let east = V::load(&tiles[neighbours[side + 2] as usize].rows[from], part)
                .shift_up(SIDE as u32);
            let whole = west.or(east).or(middle);
            whole.store(target, part);
            border = border.or(if side == 3 { west.or(east) } else { whole });
        }
    }
    any_lane(border) == 0
}

/// Swaps a tile's rows with new ones, and returns the sides that the change reaches.
#[inline(always)]
fn swap_rows<V: Vector>(tile: &mut Tile, rows: &mut Rows) -> u32 {
    let (mut changes, mut columns) = ([V::zeroed(); 6], V::zeroed());
    for ((change, own), other) in changes.iter_mut().zip(&mut tile.rows).zip(rows) {
        for part in 0..V::PARTS {
            let (old, new) = (V::load(own, part), V::load(other, part).and(V::splat(OWN)));
            (*change, columns) = (change.or(old.xor(new)), columns.or(new));
            new.store(own, part);
            old.store(other, part);
        }
    }
    let [a, b, c, d, e, f] = changes;
    let all = any_lane(a.or(b).or(c).or(d).or(e).or(f));
    tile.columns = any_lane(columns);
    tile.population = tile.population.filter(|_| all == 0);
    tiles::sides_reached([any_lane(a), all, any_lane(f)])
}

/// Returns the bits that are set in any lane.
#[inline(always)]
fn any_lane<V: Vector>(vector: V) -> u64 {
    let mut line = Bits512::default();
    vector.store(&mut line, 0);
    line.0[..V::LANES].iter().fold(0, |any, word| any | word)
}

/// A kernel that counts the cells of the tiles that have changed.
pub(super) struct Count<'a>(pub(super) &'a mut TileMap);

impl Kernel for Count<'_> {
    type Output = ();

    /// Counts, in a loop that the compiler vectorises.
    #[inline(always)]
    fn run<V: Vector>(self) {
        for tile in self.0.tiles.iter_mut().filter(|tile| tile.population.is_none()) {
            let words: &[u64; SIDE as usize] = bytemuck::must_cast_ref(&tile.rows);
            let mut count = 0;
            for word in words {
                count += u64::from(word.count_ones());
            }
            tile.population = Some(count as u32);
        }
    }
}
