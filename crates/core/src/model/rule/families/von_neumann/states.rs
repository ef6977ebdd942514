//! The states that von Neumann's rule and its two variants share, and how they are shown.

use crate::model::rule::look::{Icon, Look};

/// The offsets of the four neighbours, in the order that arrows are numbered: east, north, west,
/// south.
pub(super) const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, -1), (-1, 0), (0, 1)];

/// The colours that people know the states by.
const COLORS: [u32; 32] = [
    0x303030, 0xff0000, 0xff7d00, 0xff9619, 0xffaf32, 0xffc84b, 0xffe164, 0xfffa7d, 0xfbff00,
    0x5959ff, 0x6a6aff, 0x7a7aff, 0x8b8bff, 0x1bb01b, 0x24c824, 0x49ff49, 0x6aff6a, 0xeb2424,
    0xff3838, 0xff4949, 0xff5959, 0xb938ff, 0xbf49ff, 0xc559ff, 0xcb6aff, 0x00ff80, 0xff8040,
    0xffff80, 0x21d7d7, 0x1bb0b0, 0x189c9c, 0x158989,
];

/// A transmission state, which passes pulses one way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Arrow {
    /// Whether it is of the special kind, and not the ordinary one.
    pub(super) is_special: bool,
    pub(super) is_excited: bool,
    /// An index into [`DIRECTIONS`].
    pub(super) direction: u8,
}

/// What a state number stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Ground,
    /// A cell under construction. The number is the pulses that it has had, in binary, from 1 to 8.
    Sensitized(u8),
    Arrow(Arrow),
    /// A cell that joins and splits wires, and says whether it sends a pulse now and next.
    Confluent {
        now: bool,
        next: bool,
    },
    /// A confluent cell where two wires cross, and whether it sends a pulse along each.
    Crossing {
        across: bool,
        down: bool,
    },
}

impl State {
    /// A confluent cell that holds no pulse.
    pub(super) const QUIET_CONFLUENT: Self = Self::Confluent { now: false, next: false };

    /// Returns the state with a number.
    pub(super) fn from_number(number: u8) -> Self {
        let bit = |first: u8, bit: u8| (number - first) >> bit & 1 == 1;
        match number {
            0 => Self::Ground,
            1..=8 => Self::Sensitized(number),
            9..=24 => Self::Arrow(Arrow {
                is_special: bit(9, 3),
                is_excited: bit(9, 2),
                direction: (number - 9) % 4,
            }),
            25..=28 => Self::Confluent { now: bit(25, 1), next: bit(25, 0) },
            _ => Self::Crossing { across: bit(28, 0), down: bit(28, 1) },
        }
    }

    /// Returns its number.
    pub(super) fn number(self) -> u8 {
        match self {
            Self::Ground => 0,
            Self::Sensitized(number) => number,
            Self::Arrow(it) => {
                9 + 8 * u8::from(it.is_special) + 4 * u8::from(it.is_excited) + it.direction
            }
            Self::Confluent { now, next } => 25 + 2 * u8::from(now) + u8::from(next),
            Self::Crossing { across: false, down: false } => Self::QUIET_CONFLUENT.number(),
            Self::Crossing { across, down } => 28 + 2 * u8::from(down) + u8::from(across),
        }
    }

    /// Returns an arrow that holds no pulse. Its direction is taken modulo 4.
    pub(super) fn quiet_arrow(is_special: bool, direction: u8) -> Self {
        Self::Arrow(Arrow { is_special, is_excited: false, direction: direction % 4 })
    }

    /// Returns what it is called.
    fn name(self) -> String {
        match self {
            Self::Ground => "ground".into(),
            Self::Sensitized(pulses) => format!("sensitized, {pulses:b}"),
            Self::Arrow(Arrow { is_special, is_excited, direction }) => format!(
                "{} arrow {}{}",
                if is_special { "special" } else { "ordinary" },
                ["east", "north", "west", "south"][usize::from(direction)],
                if is_excited { ", excited" } else { "" },
            ),
            Self::Confluent { now, next } => {
                format!("confluent, {}{}", u8::from(now), u8::from(next))
            }
            Self::Crossing { down: false, .. } => "crossing, excited across".into(),
            Self::Crossing { across: false, .. } => "crossing, excited up and down".into(),
            Self::Crossing { .. } => "crossing, excited both ways".into(),
        }
    }

    /// Says whether its icon covers a point, whose x and y are from -1 to 1.
    fn covers(self, x: f32, y: f32) -> bool {
        match self {
            Self::Arrow(arrow) => {
                let (dx, dy) = DIRECTIONS[usize::from(arrow.direction)];
                let along = x * dx as f32 + y * dy as f32;
                let aside = (x * dy as f32 + y * dx as f32).abs();
                if along < 0.0 { aside < 0.28 && along > -0.9 } else { aside + along < 0.9 }
            }
            Self::Ground | Self::Sensitized(_) => x.hypot(y) < 0.75,
            Self::Confluent { .. } | Self::Crossing { .. } => x.abs() + y.abs() < 0.95,
        }
    }
}

/// Returns the names, colours and icons of the first `count` states.
pub(super) fn look(count: u8) -> Look {
    let states = || (0..count).map(State::from_number);
    let icons = states().skip(1).map(|state| Icon::of_shape(|x, y| state.covers(x, y))).collect();
    Look { icons, ..Look::of_states(states().map(State::name).zip(COLORS)) }
}
