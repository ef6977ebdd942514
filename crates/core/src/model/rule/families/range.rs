//! Rules that count cells over a longer range: Larger than Life, and HROT.

/// A rule that counts the live cells within a shape around each cell, the cell itself left out.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct RangeRule {
    /// For each row of the shape from the top, how far it reaches to either side.
    pub(crate) reaches: Vec<u32>,
    /// The transitions from even and from odd generations. They differ only under B0.
    pub(crate) transitions: [Transitions; 2],
}

/// The counts of live neighbours that give birth and survival.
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
        match (self.birth[0], self.survival.last() == Some(&true)) {
            (false, _) => [self.clone(), self],
            (true, true) => [(); 2].map(|()| self.with_inverted_input().with_inverted_output()),
            (true, false) => [self.with_inverted_output(), self.with_inverted_input()],
        }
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
    /// Returns how far the shape reaches.
    pub(crate) fn range(&self) -> u32 {
        self.reaches.len() as u32 / 2
    }

    /// Says whether the shape is a full square.
    pub(crate) fn is_square(&self) -> bool {
        self.reaches.iter().all(|&reach| reach == self.range())
    }

    /// Lists the neighbours' offsets in reading order.
    pub(crate) fn offsets(&self) -> impl Iterator<Item = (i32, i32)> {
        let rows = self.reaches.iter().zip(-(self.range() as i32)..);
        rows.flat_map(|(&reach, dy)| (-(reach as i32)..=reach as i32).map(move |dx| (dx, dy)))
            .filter(|&offset| offset != (0, 0))
    }
}
