//! Takes small spaceships off the bitmap, moves them, and puts them back when anything is near.

use rustc_hash::FxHashMap;

use super::area::Area;
use super::bitmap::{Bitmap, INSIDE, Window};
use super::round::{PADDING, ROUND, run_column};
use crate::engine::logic::counting::CountRule;
use crate::engine::simd::Vector;

/// The side of a box that holds a ship, or a few that fly close together.
const SIZE: i32 = 16;
/// The side of a box that holds any common ship.
const COMMON_SIZE: i32 = 8;
/// Larger ships are looked for once in so many rounds, as most areas of their size are not ships.
const ROUNDS_PER_LARGE_LOOK: u64 = 16;
/// The gap across which nothing can interact within a round.
const GAP: i32 = 2 * ROUND;
/// The most shapes whose velocities are remembered.
const MOST_SHAPES: usize = 1 << 12;

/// The rows of a ship, from the top-left of its bounding box.
type Shape = [u16; SIZE as usize];

/// Cells that a round moves without changing them.
pub(super) struct Ship {
    /// Their bounding box.
    pub(super) area: Area,
    pub(super) shape: Shape,
    /// How far they move in a round.
    velocity: [i32; 2],
    /// The rounds that can run before anything could be near.
    safe_rounds: i32,
}

/// The ships that are off the bitmap.
#[derive(Default)]
pub(super) struct Ships {
    pub(super) list: Vec<Ship>,
    /// The velocity of each small shape that has been seen alone, if it is a ship.
    velocities: FxHashMap<Shape, Option<[i32; 2]>>,
}

impl Ships {
    /// Moves every ship through a round.
    #[inline(always)]
    pub(super) fn advance(&mut self) {
        for ship in &mut self.list {
            ship.area = ship.area.moved(ship.velocity);
            ship.safe_rounds -= 1;
        }
    }

    /// Takes a ship off the bitmap, if that is all there is around an area of changes. `round`
    /// is the number of the round that made those.
    #[inline(always)]
    pub(super) fn take<V: Vector>(
        &mut self,
        rule: impl CountRule,
        bitmap: &mut Bitmap,
        changes: Area,
        round: u64,
    ) -> Option<()> {
        let is_large_look = round.is_multiple_of(ROUNDS_PER_LARGE_LOOK);
        let size = if is_large_look { SIZE } else { COMMON_SIZE };
        (changes.width().max(changes.height()) <= size + ROUND / 2).then_some(())?;
        let mut known = changes.grown(1);
        let mut area = cells_near::<V>(bitmap, known, size)?;
        // A ship's companions may have areas of their own, so the box is let grow to hold them.
        while !known.contains(area) {
            is_large_look.then_some(())?;
            known = area;
            area = cells_near::<V>(bitmap, known, size)?;
        }
        self.take_alone(rule, bitmap, area)
    }

    /// Takes the cells of a small area off the bitmap, if they are a ship.
    #[inline(never)]
    fn take_alone(&mut self, rule: impl CountRule, bitmap: &mut Bitmap, area: Area) -> Option<()> {
        let window = Window::at(area);
        let mut shape = Shape::default();
        for (y, row) in shape[..area.height() as usize].iter_mut().enumerate() {
            let cells = bitmap.read::<u64>(window, y) & window.columns_of(area);
            *row = (cells >> (area.left - window.corner[0])) as u16;
        }
        if self.velocities.len() >= MOST_SHAPES {
            self.velocities.clear();
        }
        let known = self.velocities.entry(shape);
        let velocity = (*known.or_insert_with(|| velocity(rule, shape)))?;
        // Adding the same cells again toggles them off.
        bitmap.add(area, shape.map(u64::from))?;
        self.list.push(Ship { area, shape, velocity, safe_rounds: -1 });
        Some(())
    }

    /// Puts back the ships that are near something, and lists their areas as changed. Returns
    /// `None` if one of them is past the bitmap's edge.
    #[inline(always)]
    pub(super) fn put_back<V: Vector>(
        &mut self,
        bitmap: &mut Bitmap,
        changes: &mut Vec<Area>,
    ) -> Option<()> {
        let mut index = 0;
        while let Some(ship) = self.list.get(index) {
            if ship.safe_rounds < 0 {
                self.list[index].safe_rounds = self.safe_rounds::<V>(index, bitmap);
            }
            if self.list[index].safe_rounds >= 0 {
                index += 1;
                continue;
            }
            let Ship { area, shape, .. } = self.list[index];
            bitmap.add(area, shape.map(u64::from))?;
            changes.push(area);
            self.list.swap_remove(index);
            // The ship may be near one that was already checked.
            self.list.iter_mut().for_each(|ship| ship.safe_rounds = -1);
            index = 0;
        }
        Some(())
    }

    /// Returns how many more rounds after the next are sure to leave a ship alone, or a negative
    /// number if the next may not.
    #[inline(always)]
    fn safe_rounds<V: Vector>(&self, index: usize, bitmap: &Bitmap) -> i32 {
        let ship = &self.list[index];
        let mut gap = ship.area.gap(bitmap.used);
        if gap < GAP
            && INSIDE.contains(ship.area)
            && bitmap.bounds_within::<V>(ship.area.grown(GAP)).is_none()
        {
            gap = GAP;
        }
        for (other_index, other) in self.list.iter().enumerate() {
            let between = ship.area.gap(other.area);
            if other_index != index && (between < GAP || other.velocity != ship.velocity) {
                gap = gap.min(between);
            }
        }
        (gap - GAP).div_euclid(2 * ROUND)
    }
}

/// Returns the box around the cells that could interact with an area, if it has at most a side of
/// `size`.
#[inline(always)]
fn cells_near<V: Vector>(bitmap: &Bitmap, area: Area, size: i32) -> Option<Area> {
    let near = bitmap.bounds_within::<V>(area.grown(GAP))?;
    (near.width().max(near.height()) <= size).then_some(near)
}

/// Returns how far a shape moves in a round, if it does move and is otherwise unchanged.
fn velocity(rule: impl CountRule, shape: Shape) -> Option<[i32; 2]> {
    let margin = 2 * ROUND as usize;
    let mut rows = [0; PADDING + (SIZE + 4 * ROUND) as usize];
    rows[margin..].iter_mut().zip(shape).for_each(|(row, cells)| *row = u64::from(cells) << margin);
    run_column::<u64>(rule, &mut rows);
    let top = rows.iter().position(|&row| row != 0)?;
    let left = rows.iter().fold(0, |any, row| any | row).trailing_zeros();
    let expected = |y: usize| shape.get(y).map_or(0, |&cells| u64::from(cells) << left);
    let is_same = rows[top..].iter().enumerate().all(|(y, &row)| row == expected(y));
    let velocity = [left as i32 - 2 * ROUND, top as i32 - ROUND];
    (is_same && velocity != [0; 2]).then_some(velocity)
}
