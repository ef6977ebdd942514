//! Rules that count cells over a range: Larger than Life, HROT, and triangular rules.
//!
//! A cell's *count* is the sum of the weights of the live cells in a shape around it. If states
//! have weights too, every cell adds its place's weight times its state's. A count below 0 gives no
//! life.

use super::shape::Shape;
use crate::model::rule::traits::Background;

/// A rule that counts the cells within a shape around each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RangeRule {
    pub(crate) shape: Shape,
    /// The weight of each state. With none, state 1 counts once and the others do not count.
    pub(crate) state_weights: Option<Vec<u8>>,
    /// The transitions from even and from odd generations.
    pub(crate) transitions: [Transitions; 2],
}

/// The counts that give birth and survival.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Transitions {
    /// For each count, whether a dead cell is born.
    pub(crate) birth: Vec<bool>,
    /// For each count, whether a live cell survives.
    pub(crate) survival: Vec<bool>,
}

impl Transitions {
    /// Returns the transitions from even and from odd generations of a two-state rule. B0 is
    /// handled as in `BlockTable::for_even_and_odd`.
    pub(crate) fn for_even_and_odd(self) -> [Self; 2] {
        match self.background() {
            Background::Dead => [self.clone(), self],
            Background::Lit => [(); 2].map(|()| self.with_inverted_input().with_inverted_output()),
            Background::Flashing => [self.with_inverted_output(), self.with_inverted_input()],
        }
    }

    /// Returns what empty space does under these transitions.
    pub(in crate::model::rule) fn background(&self) -> Background {
        Background::new(self.birth[0], self.survival.last() == Some(&true))
    }

    /// Returns the transitions that read each live cell as dead, and each dead cell as live.
    fn with_inverted_input(&self) -> Self {
        let reversed = |counts: &[bool]| counts.iter().rev().copied().collect();
        Self { birth: reversed(&self.survival), survival: reversed(&self.birth) }
    }

    /// Returns the transitions that give the opposite next state.
    fn with_inverted_output(&self) -> Self {
        let negated = |counts: &[bool]| counts.iter().map(|lives| !lives).collect();
        Self { birth: negated(&self.birth), survival: negated(&self.survival) }
    }
}

impl RangeRule {
    /// Returns how much a cell in some state counts.
    pub(crate) fn state_weight(&self, state: u8) -> u8 {
        self.state_weights.as_ref().map_or((state == 1).into(), |all| all[usize::from(state)])
    }

    /// Says whether it counts each live cell of a full square once, and nothing else.
    pub(crate) fn is_square(&self) -> bool {
        self.state_weights.is_none() && self.shape.is_square()
    }

    /// Returns a cell's count.
    pub(crate) fn count(&self, points_up: bool, cell_at: impl Fn(i32, i32) -> u8) -> i32 {
        let term = |(dx, dy, weight)| weight * i32::from(self.state_weight(cell_at(dx, dy)));
        self.shape.cells(points_up).map(term).sum()
    }

    /// Says whether a cell in state `own` with some count is born or survives.
    pub(crate) fn lives(&self, odd: bool, own: u8, count: i32) -> bool {
        let Transitions { birth, survival } = &self.transitions[usize::from(odd)];
        usize::try_from(count)
            .is_ok_and(|count| if own == 0 { birth[count] } else { survival[count] })
    }
}
