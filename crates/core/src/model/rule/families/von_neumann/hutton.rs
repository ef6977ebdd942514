//! Hutton32: Tim Hutton's variant, in which a single wire can build a cell and then draw back.
//!
//! - A new arrow's direction is relative to the wire that builds it.
//! - While a wire builds, its tip stays excited to show where it is: as an ordinary arrow for a
//!   pulse, and as a special one for a gap.
//! - A pulse that reaches the tip as the new cell is finished removes the tip.
//! - A special arrow builds only an ordinary arrow straight ahead, and does so at once.

use super::inputs::Inputs;
use super::states::{Arrow, State};

/// Returns a cell's next state.
pub(super) fn next_state(inputs: &Inputs) -> State {
    match inputs.own {
        State::Ground if inputs.has_pulse(false) => State::Sensitized(1),
        State::Ground => {
            builder(inputs).map_or(State::Ground, |tip| State::quiet_arrow(false, tip.direction))
        }
        State::Sensitized(pulses) => built(pulses, inputs),
        State::Arrow(own) if own.is_special => next_of_special(own, inputs),
        _ if inputs.has_pulse(true) => State::Ground,
        State::Arrow(own) => next_of_ordinary(own, inputs),
        State::Crossing { .. } => inputs.crossing(),
        State::QUIET_CONFLUENT
            if [true, false].iter().all(|&it| inputs.arrows(it).count() == 2) =>
        {
            inputs.crossing()
        }
        State::Confluent { next, .. } => {
            State::Confluent { now: next, next: inputs.all_send_pulses() }
        }
    }
}

/// Returns the excited arrow that points at the cell. Of several, the first of west, south, east
/// and north counts.
fn builder(inputs: &Inputs) -> Option<Arrow> {
    inputs.arrows(true).map(|it| it.1).filter(|it| it.is_excited).min_by_key(|it| it.direction)
}

/// Returns the next state of a cell under construction, which has had some `pulses`.
fn built(pulses: u8, inputs: &Inputs) -> State {
    let sequence = 2 * pulses + u8::from(inputs.has_pulse(false));
    let (is_special, left_turns) = match sequence {
        ..=0b1000 => return State::Sensitized(sequence),
        0b1111 => return State::QUIET_CONFLUENT,
        0b10000 => (false, 0),
        0b10001 => (false, 1),
        0b1001 => (false, 2),
        0b1010 => (false, 3),
        special => (true, special - 0b1011),
    };
    // No working machine loses its tip, or has two. These cases give the states that Golly's do.
    match (builder(inputs), sequence) {
        (Some(tip), 0b1011) if tip.is_special => State::from_number(25 + tip.direction),
        (Some(tip), _) => State::quiet_arrow(is_special, tip.direction + left_turns),
        (None, 0b1010) => State::from_number(7),
        (None, 0b1100) => State::from_number(17),
        (None, 0b1110) => State::from_number(15),
        (None, _) => State::from_number(8),
    }
}

/// Returns the next state of an ordinary arrow that no special pulse destroys.
fn next_of_ordinary(own: Arrow, inputs: &Inputs) -> State {
    let ahead = inputs.around[usize::from(own.direction)];
    let is_excited = inputs.excites(own);
    let sequence = match ahead {
        State::Ground => Some(u8::from(own.is_excited)),
        State::Sensitized(pulses) => Some(2 * pulses + u8::from(own.is_excited)),
        _ => None,
    };
    let is_at_special = matches!(ahead, State::Arrow(it) if it.is_special && !it.is_excited);
    match (sequence, is_excited) {
        (Some(0b1001 | 0b1010 | 0b10000..), true) => State::Ground,
        (None, true) if is_at_special => State::Ground,
        (Some(0b1111), true) => State::Sensitized(1),
        (Some(0b1111), false) => State::Ground,
        (Some(1..=7), false) if own.is_excited => State::Arrow(Arrow { is_special: true, ..own }),
        _ => State::Arrow(Arrow { is_excited, ..own }),
    }
}

/// Returns the next state of a special arrow.
fn next_of_special(own: Arrow, inputs: &Inputs) -> State {
    let is_on_ordinary_wire = inputs.arrows(true).any(|(_, it)| !it.is_special);
    let has_pulse = inputs.has_pulse(false);
    match inputs.around[usize::from(own.direction)] {
        State::Sensitized(pulses) if own.is_excited && is_on_ordinary_wire => {
            match (pulses, has_pulse) {
                (..=4, _) => State::Arrow(Arrow { is_special: !has_pulse, ..own }),
                (_, true) => State::Ground,
                (_, false) => State::quiet_arrow(false, own.direction),
            }
        }
        State::Ground if own.is_excited => {
            State::Arrow(Arrow { is_excited: inputs.has_pulse(true), ..own })
        }
        _ if has_pulse => State::Ground,
        _ => State::Arrow(Arrow { is_excited: inputs.excites(own), ..own }),
    }
}
