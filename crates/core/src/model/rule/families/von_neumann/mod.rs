//! John von Neumann's rule for self-reproducing machines, and two variants of it.
//!
//! Arrows carry pulses, and a pulse of one kind destroys an arrow of the other. A confluent cell
//! sends a pulse out, two generations later, when all the ordinary arrows into it have one. A pulse
//! into empty ground starts a cell, and the next three or four pulses and gaps say what it becomes.
//!
//! Renato Nobili's variant lets wires cross at a confluent cell, and one with no output keep its
//! pulse.

mod hutton;
mod inputs;
mod states;

use crate::model::rule::look::Look;
use inputs::Inputs;
use states::{Arrow, State};

/// One of the three rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Machine {
    JvN29,
    Nobili32,
    Hutton32,
}

impl Machine {
    /// Returns the names, colours and icons of its states.
    pub(in crate::model::rule) fn look(self) -> Look {
        states::look(if self == Self::JvN29 { 29 } else { 32 })
    }

    /// Returns a cell's next state.
    pub(in crate::model::rule) fn next_state(self, cell_at: impl Fn(i32, i32) -> u8) -> u8 {
        let inputs = Inputs::new(cell_at);
        let has_pulse = || u8::from(inputs.has_pulse(false) || inputs.has_pulse(true));
        let next = match inputs.own {
            _ if self == Self::Hutton32 => hutton::next_state(&inputs),
            State::Ground => built(has_pulse()),
            State::Sensitized(pulses) => built(2 * pulses + has_pulse()),
            State::Arrow(own) if inputs.has_pulse(!own.is_special) => State::Ground,
            State::Arrow(own) => State::Arrow(Arrow { is_excited: inputs.excites(own), ..own }),
            _ if inputs.has_pulse(true) => State::Ground,
            _ if self == Self::Nobili32 && is_crossing(&inputs) => inputs.crossing(),
            State::Confluent { now, next } => self.next_of_confluent([now, next], &inputs),
            State::Crossing { .. } => self.next_of_confluent([false; 2], &inputs),
        };
        next.number()
    }

    /// Returns the next state of a confluent cell that is no crossing, given the pulses that it
    /// holds.
    fn next_of_confluent(self, [now, next]: [bool; 2], inputs: &Inputs) -> State {
        let is_set = inputs.all_send_pulses();
        let has_output = inputs.arrows(false).next().is_some();
        if self == Self::Nobili32 && !is_set && !has_output {
            return State::Confluent { now, next };
        }
        State::Confluent { now: next, next: is_set }
    }
}

/// Returns what a sequence of pulses and gaps, read as a binary number, makes of empty ground.
fn built(sequence: u8) -> State {
    match sequence {
        0 => State::Ground,
        1..=0b1000 => State::Sensitized(sequence),
        0b1001..=0b1010 => State::quiet_arrow(false, sequence - 7),
        0b1011..=0b1110 => State::quiet_arrow(true, sequence - 0b1011),
        0b1111 => State::QUIET_CONFLUENT,
        _ => State::quiet_arrow(false, sequence),
    }
}

/// Says whether an ordinary arrow comes in, and some arrow leads out, along both axes.
fn is_crossing(inputs: &Inputs) -> bool {
    (0..2).all(|axis| {
        inputs.arrows(true).any(|(side, it)| side % 2 == axis && !it.is_special)
            && inputs.arrows(false).any(|(side, _)| side % 2 == axis)
    })
}
