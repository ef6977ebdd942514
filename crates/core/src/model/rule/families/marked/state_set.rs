//! A set of states, for rules that ask only which states are among a cell's neighbours.

/// A set of states below 32.
#[derive(Clone, Copy)]
pub(super) struct StateSet(u32);

impl StateSet {
    /// Makes the set of some states.
    pub(super) const fn of(states: &[u8]) -> Self {
        match states {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first | Self::of(rest).0),
        }
    }

    /// Says whether it has a state.
    pub(super) fn has(self, state: u8) -> bool {
        self.0 >> state & 1 == 1
    }

    /// Says whether it shares a state with another.
    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Lists its states, the lowest first.
    pub(super) fn iter(self) -> impl Iterator<Item = u8> {
        (0..32).filter(move |&state| self.has(state))
    }
}

impl FromIterator<u8> for StateSet {
    /// Collects states.
    fn from_iter<I: IntoIterator<Item = u8>>(states: I) -> Self {
        Self(states.into_iter().fold(0, |set, state| set | 1 << state))
    }
}
