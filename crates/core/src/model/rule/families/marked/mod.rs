//! Two-state rules with extra states that record, mark or steer them: History, Super and
//! Investigator.

mod history;
mod investigator;
mod state_set;
mod super_states;

use super::block::{self, BlockTable, Neighbourhood};
use crate::model::rule::look::Look;
use state_set::StateSet;

/// A set of extra states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    /// Those of LifeHistory.
    History,
    /// Those of LifeSuper.
    Super,
    /// Those of LifeInvestigator.
    Investigator,
    /// Only a History rule's wall, as state 2. Analysis uses this, since a trail never repeats.
    Walls,
}

impl Marks {
    /// Returns the word that ends a rule's name.
    pub(in crate::model::rule) fn suffix(self) -> &'static str {
        match self {
            Self::History | Self::Walls => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    /// Returns the names and colours of its states.
    pub(in crate::model::rule) fn look(self) -> Look {
        let states: &[(&str, u32)] = match self {
            Self::History => &history::STATES,
            Self::Super => &super_states::STATES,
            Self::Investigator => &investigator::STATES,
            Self::Walls => &[0, 1, history::WALL].map(|state| history::STATES[usize::from(state)]),
        };
        Look::of_states(states.iter().copied())
    }

    /// Says whether a state is that of a live cell of the two-state rule.
    pub fn is_alive(self, state: u8) -> bool {
        if self == Self::Investigator { state == 1 } else { state % 2 == 1 }
    }

    /// Says whether a state is a fixture: one that stays in place, and changes which cells live.
    pub fn is_fixture(self, state: u8) -> bool {
        state == self.wall() || (self == Self::Investigator && state > 1)
    }

    /// Says whether a state only shows where live cells have been.
    pub fn is_trail(self, state: u8) -> bool {
        matches!((self, state), (Self::History, 2) | (Self::Super, 2 | 10 | 12))
    }

    /// Says whether a state is that of a marked cell, alive or dead.
    pub fn is_marked(self, state: u8) -> bool {
        matches!((self, state), (Self::History | Self::Super, 3..=5))
    }

    /// Returns the state of a live cell that is marked, if there is one.
    pub fn marked_state(self) -> Option<u8> {
        matches!(self, Self::History | Self::Super).then_some(3)
    }

    /// Returns the state of a square once it has a live cell, with any mark or colour that it had.
    pub(crate) fn when_alive(self, state: u8) -> u8 {
        match (self, state) {
            (Self::History | Self::Super, 4 | 8) => state - 1,
            _ if state == 0 || self.is_alive(state) || self.is_fixture(state) => state,
            _ => 1,
        }
    }

    /// Returns the state of a square once it has no live cell, with any mark that it had.
    pub(crate) fn when_dead(self, state: u8) -> u8 {
        match (self, state) {
            (Self::History | Self::Super, 3 | 5) => 4,
            (Self::Super, 7) => 8,
            _ if self.is_alive(state) => 0,
            _ => state,
        }
    }

    /// Returns what stands for a state under a rule with `other` marks, or with none.
    pub(crate) fn converted(self, state: u8, other: Option<Self>) -> u8 {
        match (self, other) {
            (_, Some(other)) if other == self => state,
            (Self::History, Some(Self::Super)) => state,
            (Self::Super, Some(Self::History)) => super_states::to_history(state),
            (_, Some(other)) if state == self.wall() => other.wall(),
            _ => self.is_alive(state).into(),
        }
    }

    /// Says whether a neighbour in `state` counts as alive to a cell in state `own`.
    pub(in crate::model::rule) fn counts_as_alive(self, state: u8, own: u8) -> bool {
        match self {
            Self::Investigator => investigator::counts_as_alive(state, own),
            _ => self.is_alive(state),
        }
    }

    /// Returns a cell's next state, where `table` is the two-state rule.
    pub(in crate::model::rule) fn next_state(
        self,
        table: &BlockTable,
        neighbourhood: Neighbourhood,
        cell_at: impl Fn(i32, i32) -> u8,
    ) -> u8 {
        let own = cell_at(0, 0);
        let lives = table.lives(block::number(|dx, dy| self.counts_as_alive(cell_at(dx, dy), own)));
        let around: StateSet = neighbourhood.offsets().map(|(dx, dy)| cell_at(dx, dy)).collect();
        let is_by_wall = around.has(self.wall());
        match self {
            Self::History => history::next_state(own, lives, is_by_wall),
            Self::Super => super_states::next_state(own, lives, around),
            Self::Investigator => investigator::next_state(own, lives, around),
            Self::Walls if own == self.wall() => own,
            Self::Walls => (lives && !(own == 1 && is_by_wall)).into(),
        }
    }

    /// Returns the state of a wall.
    pub(in crate::model::rule) fn wall(self) -> u8 {
        match self {
            Self::History | Self::Super => history::WALL,
            Self::Investigator => investigator::WALL,
            Self::Walls => 2,
        }
    }
}
