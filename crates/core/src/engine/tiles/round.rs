//! Takes the tiles that are awake through one round.

use super::field::{self, Field, OWN, Rows, SIDE, Tile};
use crate::engine::kernel::{Job, Line, Vector};
use crate::engine::logic::Logic;
use crate::engine::logic::counting::Life;
use crate::engine::logic::square;

/// The job of running a round.
pub(super) struct Round<'a> {
    pub(super) field: &'a mut Field,
    /// Logic that counts, and is no circuit.
    pub(super) logic: &'a Logic,
}

impl Job for Round<'_> {
    type Output = ();

    /// Steps every tile from the old rows, then swaps the new ones in and wakes what they touch.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { field, logic } = self;
        let mut stepped = std::mem::take(&mut field.stepped);
        stepped.clear();
        field.lone.clear();
        for &index in &field.awake {
            let mut square = square::Rows::default();
            let is_lone = gather::<V>(&field.tiles, index, &mut square);
            if is_lone && field.tiles[index as usize].columns != 0 {
                field.lone.push(stepped.len());
            }
            if !is_lone || field.tiles[index as usize].columns != 0 {
                match logic {
                    Logic::Counts(counts) => square::eight_generations::<V>(*counts, &mut square),
                    _ => square::eight_generations::<V>(Life, &mut square),
                }
                let [a, b, c, d, e, f, ..] = square;
                stepped.push((index, [a, b, c, d, e, f]));
            }
            field.tiles[index as usize].is_awake = false;
        }
        field.awake.clear();
        for (index, rows) in &mut stepped {
            let sides = exchange::<V>(&mut field.tiles[*index as usize], rows);
            field.wake(*index, sides);
        }
        field.stepped = stepped;
    }
}

/// Fills a square with a tile and its ring, and says whether the ring is empty.
#[inline(always)]
fn gather<V: Vector>(tiles: &[Tile], index: u32, square: &mut square::Rows) -> bool {
    let near = &tiles[index as usize].near;
    let mut ring = V::zeroed();
    for (line, target) in square.iter_mut().enumerate() {
        let (side, from) = match line {
            0 => (0, 5),
            7 => (6, 0),
            _ => (3, line - 1),
        };
        for part in 0..V::PARTS {
            let west =
                V::load(&tiles[near[side] as usize].rows[from], part).shift_down(SIDE as u32);
            let middle = V::load(&tiles[near[side + 1] as usize].rows[from], part);
            let east =
                V::load(&tiles[near[side + 2] as usize].rows[from], part).shift_up(SIDE as u32);
            let whole = west.or(east).or(middle);
            whole.store(target, part);
            ring = ring.or(if side == 3 { west.or(east) } else { whole });
        }
    }
    any_lane(ring) == 0
}

/// Swaps a tile's rows with new ones, and returns the sides that the change reaches.
#[inline(always)]
fn exchange<V: Vector>(tile: &mut Tile, rows: &mut Rows) -> u32 {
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
    field::sides_reached([any_lane(a), all, any_lane(f)])
}

/// Returns the bits that are set in any lane.
#[inline(always)]
fn any_lane<V: Vector>(vector: V) -> u64 {
    let mut line = Line::default();
    vector.store(&mut line, 0);
    line.0[..V::LANES].iter().fold(0, |any, word| any | word)
}

/// The job of counting the cells of the tiles that have changed.
pub(super) struct Count<'a>(pub(super) &'a mut Field);

impl Job for Count<'_> {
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
