//! Transition tables, in which each transition allows a set of states at each input.
//!
//! For each input and state, a row of bits marks the transitions that allow that state there. A
//! cell's neighbourhood picks one row for each input, and the lowest bit that all of those rows
//! share is the first transition that matches.

use super::block::Neighbourhood;

/// A set of states, one bit each.
pub(crate) type States = [u64; 4];

/// A rule given by transitions, of which the first that matches applies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Table {
    pub(crate) states: u16,
    /// The cells that a transition looks at: the cell itself, then its neighbours clockwise.
    pub(crate) inputs: &'static [(i32, i32)],
    pub(crate) neighbourhood: Neighbourhood,
    /// For each input, then each state, the transitions that allow it.
    allowing: Vec<Vec<u64>>,
    /// The new state that each transition gives.
    pub(crate) outputs: Vec<u8>,
}

impl Table {
    /// Makes a table with no transitions.
    pub(crate) fn new(
        states: u16,
        inputs: &'static [(i32, i32)],
        neighbourhood: Neighbourhood,
    ) -> Self {
        let allowing = vec![Vec::new(); inputs.len() * usize::from(states)];
        Self { states, inputs, neighbourhood, allowing, outputs: Vec::new() }
    }

    /// Returns the transitions that allow `state` at one input.
    pub(crate) fn allowing(&self, input: usize, state: u8) -> &[u64] {
        &self.allowing[input * usize::from(self.states) + usize::from(state)]
    }

    /// Returns a cell's next state, which is its present one if no transition matches.
    pub(crate) fn next_state(&self, cell_at: impl Fn(i32, i32) -> u8) -> u8 {
        let mut rows = [&[][..]; 9];
        for (input, &(dx, dy)) in self.inputs.iter().enumerate() {
            rows[input] = self.allowing(input, cell_at(dx, dy));
        }
        let rows = &rows[..self.inputs.len()];
        let first = (0..rows[0].len()).find_map(|word| {
            let matches = rows.iter().fold(u64::MAX, |all, row| all & row[word]);
            (matches != 0).then(|| word * 64 + matches.trailing_zeros() as usize)
        });
        first.map_or(cell_at(0, 0), |transition| self.outputs[transition])
    }

    /// Adds one plain transition.
    pub(crate) fn push(&mut self, cell: &States, neighbours: &[States], output: u8) {
        let word = self.outputs.len() / 64;
        let bit = self.outputs.len() % 64;
        if bit == 0 {
            self.allowing.iter_mut().for_each(|row| row.push(0));
        }
        let inputs = self.allowing.chunks_mut(self.states.into());
        for (rows, set) in inputs.zip([cell].into_iter().chain(neighbours)) {
            for (state, row) in rows.iter_mut().enumerate() {
                row[word] |= (set[state / 64] >> (state % 64) & 1) << bit;
            }
        }
        self.outputs.push(output);
    }
}
