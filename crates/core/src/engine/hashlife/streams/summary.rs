//! Says whether two halves can be advanced apart, from a summary of how each one moves.
//!
//! A square's own cells determine its future only away from its edges. It *moves* in a direction if
//! that part, four generations later, is its old contents shifted by one move of a ship. Then it
//! keeps moving so for as long as any part is determined. This holds for a node exactly when it
//! holds for its nine overlapping squares.
//!
//! Between moves, such cells stay within a distance of three from where they were, and cells act on
//! each other only within two. So halves that move along one axis never meet if their lanes are
//! over eight apart.

use super::known::{NO_DIRECTION, Number, REACH, Run, Summaries, Summary, UNKNOWN};
use super::motion::{self, AXES};
use crate::engine::hashlife::stepper::{Pause, Stepper};
use crate::engine::hashlife::store::Id;
use crate::model::pattern::tile::set_bits;

/// The highest level that is summarised, which keeps lanes within 64 bits.
const HIGHEST_LEVEL: u32 = 60;

impl Summaries {
    /// Says whether the forward half moves forward and the other the opposite way, without their
    /// meeting.
    pub(super) fn are_apart(
        &mut self,
        stepper: &mut Stepper,
        [forward, rest]: [Id; 2],
        level: u32,
    ) -> Result<bool, Pause> {
        if level > HIGHEST_LEVEL {
            return Ok(false);
        }
        let rest = self.number(stepper, rest, level)?;
        let mut axes = self.distinct[rest as usize].directions >> AXES;
        if axes == 0 {
            return Ok(false);
        }
        let forward = self.number(stepper, forward, level)?;
        let [forward, rest] = [forward, rest].map(|number| &self.distinct[number as usize]);
        axes &= forward.directions;
        Ok(set_bits(axes.into()).any(|axis| {
            let is_near = |a: &Run, b: &Run| {
                a.first - b.last <= REACH[axis] && b.first - a.last <= REACH[axis]
            };
            !forward.runs_along(axis).any(|a| rest.runs_along(axis).any(|b| is_near(a, b)))
        }))
    }

    /// Returns the number of a node's summary, and makes that if it has to.
    fn number(&mut self, stepper: &mut Stepper, id: Id, level: u32) -> Result<Number, Pause> {
        if self.known(id) != UNKNOWN {
            return Ok(self.known(id));
        }
        let summary = if level == stepper.base {
            of_leaves(stepper, id)
        } else {
            self.of_node(stepper, id, level)?
        };
        let number = self.intern(summary);
        self.of_nodes.resize(self.of_nodes.len().max(id as usize + 1), UNKNOWN);
        self.of_nodes[id as usize] = number;
        Ok(number)
    }

    /// Summarises a node whose quarters are nodes.
    fn of_node(&mut self, stepper: &mut Stepper, id: Id, level: u32) -> Result<Summary, Pause> {
        let quarters = stepper.store.quarters(id);
        // Any quarter that is known not to move settles it, with no other to summarise.
        if quarters.iter().any(|&quarter| self.known(quarter) == NO_DIRECTION) {
            return Ok(Summary::default());
        }
        let mut directions = self.common_directions(stepper, &quarters, level - 1)?;
        if directions != 0 {
            stepper.count_lookups(5, (id, level))?;
            let inner = stepper.inner_squares(quarters);
            directions &= self.common_directions(stepper, &inner, level - 1)?;
        }
        let mut runs = Vec::new();
        for axis in axes_of(directions) {
            for (corner, quarter) in (0..).zip(quarters) {
                let offset = motion::lane(axis, corner % 2, corner / 2) << (level - 1);
                let own = self.distinct[self.known(quarter) as usize].runs_along(axis);
                runs.extend(own.map(|run| Run {
                    axis,
                    first: run.first + offset,
                    last: run.last + offset,
                }));
            }
        }
        Ok(Summary::new(directions, runs))
    }

    /// Returns the directions in which all of some nodes move.
    fn common_directions(
        &mut self,
        stepper: &mut Stepper,
        ids: &[Id],
        level: u32,
    ) -> Result<u8, Pause> {
        let mut directions = u8::MAX;
        for &id in ids {
            if directions != 0 {
                let number = self.number(stepper, id, level)?;
                directions &= self.distinct[number as usize].directions;
            }
        }
        Ok(directions)
    }
}

/// Summarises a node made of leaves.
fn of_leaves(stepper: &mut Stepper, id: Id) -> Summary {
    stepper.leaf_steps += 1;
    let square = motion::joined(stepper.store.four_leaves(stepper.store.quarters(id)));
    let directions = motion::directions(&square, stepper.leaves);
    let mut runs = Vec::new();
    for axis in axes_of(directions) {
        for (y, &row) in (0..).zip(&square) {
            let lanes = set_bits(row).map(|x| motion::lane(axis, x as i64, y));
            runs.extend(lanes.map(|lane| Run { axis, first: lane, last: lane }));
        }
    }
    Summary::new(directions, runs)
}

/// Lists the axes of some directions.
fn axes_of(directions: u8) -> impl Iterator<Item = usize> {
    set_bits(((directions | directions >> AXES) & 15).into())
}
