//! Steps tiles: all the active ones for a round, or any one for part of a round.

use std::sync::Arc;

use super::map::{self, OWN, ROUND, SIDE, Tile, TileMap, TileRows};
use crate::engine::logic::square::{self, Rows, Scratch, StepSquare};
use crate::engine::logic::{CompiledRule, Logic};
use crate::engine::simd::{InstructionSet, Kernel, Vector};

/// A rule, ready to step squares with.
pub(super) struct SquareRule {
    pub(super) compiled: Arc<CompiledRule>,
    pub(super) instructions: InstructionSet,
    /// Whether rounds start at odd generations.
    pub(super) odd: bool,
}

impl SquareRule {
    /// Steps a square that is `done` generations into a round, for `generations` more.
    pub(super) fn step(
        &self,
        rows: &mut Rows,
        [done, generations]: [usize; 2],
        scratch: &mut Scratch,
    ) {
        self.instructions.run(StepSquare {
            compiled: &self.compiled,
            planes: std::slice::from_mut(rows),
            generations: generations as u32,
            odd: self.odd ^ (done % 2 == 1),
            scratch,
        });
    }
}

/// A kernel that runs a round.
pub(super) struct Round<'a> {
    pub(super) map: &'a mut TileMap,
    pub(super) rule: &'a SquareRule,
    /// Room for the tiles that are stepped, each with its new rows.
    pub(super) stepped: &'a mut Vec<(u32, TileRows)>,
    pub(super) scratch: &'a mut Scratch,
}

impl Kernel for Round<'_> {
    type Output = ();

    /// Steps every active tile, then stores the new rows and activates the tiles that they affect.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { map, rule, stepped, scratch } = self;
        let is_life = [false, true].iter().all(|&odd| matches!(rule.compiled.at(odd), Logic::Life));
        stepped.clear();
        for &index in &map.active {
            map.tiles[index as usize].is_active = false;
            let Some(mut rows) = with_border::<V>(&map.tiles, &map.tiles[index as usize]) else {
                continue;
            };
            if is_life {
                square::eight_generations_of_life::<V>(&mut rows, 64);
            } else {
                // A copy lets the other branch keep its rows in registers.
                let mut copy = rows;
                rule.step(&mut copy, [0, ROUND], scratch);
                rows = copy;
            }
            let [a, b, c, d, e, f, ..] = rows;
            stepped.push((index, [a, b, c, d, e, f]));
        }
        map.active.clear();
        for (index, rows) in stepped {
            let sides = replace_rows::<V>(&mut map.tiles[*index as usize], rows);
            map.activate(*index, sides);
        }
    }
}

/// Returns the square that holds a tile and its border, unless it is empty.
#[inline(always)]
pub(super) fn with_border<V: Vector>(tiles: &[Tile], tile: &Tile) -> Option<Rows> {
    let mut square = Rows::default();
    let mut any = V::zeroed();
    for (line, target) in square.iter_mut().enumerate() {
        let (side, from) = match line {
            0 => (0, 5),
            7 => (6, 0),
            _ => (3, line - 1),
        };
        let line_of = |side: usize| &tiles[tile.neighbours[side] as usize].rows[from];
        for part in 0..V::PARTS {
            let west = V::load(line_of(side), part).shift_down(SIDE as u32);
            let east = V::load(line_of(side + 2), part).shift_up(SIDE as u32);
            let whole = west.or(east).or(V::load(line_of(side + 1), part));
            whole.store(target, part);
            any = any.or(whole);
        }
    }
    (any.nonzero_lanes() != 0).then_some(square)
}

/// Replaces a tile's rows, and returns the sides that the change reaches.
#[inline(always)]
fn replace_rows<V: Vector>(tile: &mut Tile, rows: &TileRows) -> u32 {
    let mut changes = [V::zeroed(); 6];
    let mut any = V::zeroed();
    for ((change, own), other) in changes.iter_mut().zip(&mut tile.rows).zip(rows) {
        for part in 0..V::PARTS {
            let (old, new) = (V::load(own, part), V::load(other, part).and(V::splat(OWN)));
            *change = change.or(old.xor(new));
            any = any.or(new);
            new.store(own, part);
        }
    }
    tile.has_cells = any.nonzero_lanes() != 0;
    let [a, b, c, d, e, f] = changes;
    let all = a.or(b).or(c).or(d).or(e).or(f);
    map::sides_reached([a.any_lane(), all.any_lane(), f.any_lane()])
}
