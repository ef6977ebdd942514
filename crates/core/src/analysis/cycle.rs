//! Finds the period of a whole pattern, and how far it moves.
//!
//! The first few generations are looked at one by one. After that it is enough to look at every
//! `STRIDE`th, since one of those must then repeat one of the first few.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cells::population;
use super::lab::{Lab, Outcome, State};
use crate::model::board::Board;
use crate::model::pattern::Pattern;
use crate::model::pattern::node::{self, Tree};

/// The generations between looks at a long run.
pub(super) const STRIDE: u64 = 32;
/// A pattern is given up once it takes this many bytes, and twice what it started with.
const LARGE: usize = 4 << 20;

/// How a pattern repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycle {
    pub(super) period: u64,
    /// How far it moves to the right and down in one period.
    pub(super) shift: [i64; 2],
}

/// Says whether a pattern that started with `first` bytes has grown too large to follow.
pub(super) fn has_outgrown(pattern: &Pattern, first: usize) -> bool {
    population(pattern) > 20_000 && pattern.memory() > LARGE.max(2 * first)
}

impl Lab<'_> {
    /// Finds when `start` itself comes again, if it does within about `limit` generations.
    pub(super) fn find_cycle(
        &mut self,
        board: Board,
        start: &State,
        limit: u64,
    ) -> Outcome<Option<Cycle>> {
        let cycle = |period, later: &State| {
            let shift =
                (later.odd == start.odd).then(|| board.shift(&start.pattern, &later.pattern));
            Some(Cycle { period, shift: shift?? })
        };
        let (mut run, mut state, mut early) = (self.start(board, start), start.clone(), Vec::new());
        for period in 1..=limit.min(STRIDE) {
            if limit > STRIDE {
                early.push((
                    population(&state.pattern),
                    state.odd,
                    fingerprint(board, &state.pattern),
                ));
            }
            self.advance(&mut run, 1)?;
            state = self.state(&run);
            match cycle(period, &state) {
                None if !state.pattern.is_empty() => {}
                found => return Ok(found),
            }
        }
        let first_size = start.pattern.memory();
        for strides in 2..=limit.div_ceil(STRIDE) {
            self.advance(&mut run, STRIDE)?;
            let count = run.population();
            if count == 0 || (strides.is_power_of_two() && has_outgrown(&run.pattern(), first_size))
            {
                break;
            }
            if early.iter().any(|seen| seen.0 == count) {
                let present = (count, start.odd, fingerprint(board, &run.pattern()));
                if let Some(index) = early.iter().position(|seen| *seen == present) {
                    drop(run);
                    let period = strides * STRIDE - index as u64;
                    return Ok(cycle(period, &self.later(board, start, period)?));
                }
            }
        }
        Ok(None)
    }
}

/// Returns a number that is the same for a pattern wherever it has moved to.
fn fingerprint(board: Board, pattern: &Pattern) -> u64 {
    let area = board.span(&pattern.bounds().unwrap_or_default());
    hash_tree(&pattern.regridded(&area).root, &mut FxHashMap::default())
}

/// Hashes a tree's cells, each distinct node once.
fn hash_tree(tree: &Tree, seen: &mut FxHashMap<usize, u64>) -> u64 {
    if tree.is_none() {
        return 0;
    }
    if let Some(&known) = seen.get(&node::address(tree)) {
        return known;
    }
    let quarters = node::quarters(tree).each_ref().map(|quarter| hash_tree(quarter, seen));
    let hash = FxBuildHasher.hash_one((quarters, node::planes(tree)));
    seen.insert(node::address(tree), hash);
    hash
}
