//! What a cell of a von Neumann machine receives from its four neighbours.

use super::states::{Arrow, DIRECTIONS, State};

/// A cell's own state, and those of its neighbours in the order of [`DIRECTIONS`].
pub(super) struct Inputs {
    pub(super) own: State,
    pub(super) around: [State; 4],
}

impl Inputs {
    /// Reads the states at and around a cell.
    pub(super) fn new(cell_at: impl Fn(i32, i32) -> u8) -> Self {
        let state = |(dx, dy)| State::from_number(cell_at(dx, dy));
        Self { own: state((0, 0)), around: DIRECTIONS.map(state) }
    }

    /// Lists the neighbouring arrows that point at the cell, or else those that do not, with the
    /// side that each is on.
    pub(super) fn arrows(&self, point_here: bool) -> impl Iterator<Item = (u8, Arrow)> {
        (0..).zip(self.around).filter_map(move |(side, state)| match state {
            State::Arrow(it) if (it.direction == (side + 2) % 4) == point_here => Some((side, it)),
            _ => None,
        })
    }

    /// Lists the sides from which an arrow of one kind sends a pulse. Two arrows of the same kind
    /// that point at each other pass nothing.
    pub(super) fn pulses(&self, is_special: bool) -> impl Iterator<Item = u8> {
        let is_head_on = move |side| matches!(self.own, State::Arrow(own) if own.direction == side && own.is_special == is_special);
        let excited =
            self.arrows(true).filter(move |it| it.1.is_excited && it.1.is_special == is_special);
        excited.map(|it| it.0).filter(move |&side| !is_head_on(side))
    }

    /// Says whether an arrow of one kind sends a pulse.
    pub(super) fn has_pulse(&self, is_special: bool) -> bool {
        self.pulses(is_special).next().is_some()
    }

    /// Says whether an arrow is excited next: by one of its kind, or by a confluent cell that it
    /// does not point at.
    pub(super) fn excites(&self, arrow: Arrow) -> bool {
        let sends = |(side, state): (u8, State)| match state {
            _ if side == arrow.direction => false,
            State::Confluent { now, .. } => now,
            State::Crossing { across, down } => [across, down][usize::from(side % 2)],
            _ => false,
        };
        self.has_pulse(arrow.is_special) || (0..).zip(self.around).any(sends)
    }

    /// Says whether some ordinary arrows point at the cell, and all of them are excited.
    pub(super) fn all_send_pulses(&self) -> bool {
        self.has_pulse(false) && self.arrows(true).all(|(_, it)| it.is_excited || it.is_special)
    }

    /// Returns a crossing that passes on the ordinary pulses that come to it.
    pub(super) fn crossing(&self) -> State {
        let [across, down] = [0, 1].map(|axis| self.pulses(false).any(|side| side % 2 == axis));
        State::Crossing { across, down }
    }
}
