//! Lists the narrow rows that may come next, and looks three rows ahead.
//!
//! A new row has a parent: the last row of the phase before. The parent needs a *next* row below it
//! that makes it evolve into the new row. That next row must itself come from the phase before,
//! which takes a next and a *second* row there. Those two come from three rows of the phase before
//! that. A new row is kept only if all of these can be chosen at once.

use std::sync::Arc;

use super::definition::Successors;
use super::row_set::RowSet;
use super::tables::Tables;
use crate::rows::sequence::{Links, MOST_PARENTS, Sequence, back};
use crate::rows::strip::{Row, RowRule};

/// One thread's lookahead.
#[derive(Clone)]
pub(super) struct Lookahead<const WORDS: usize> {
    tables: Arc<Tables<WORDS>>,
    sequence: Sequence,
    /// The phases from two generations before the new row's, the latest first.
    phases: Vec<Phase<WORDS>>,
}

/// What is known of the rows that an earlier phase has still to get. It has its own cache lines, as
/// its thread writes to it all the time.
#[derive(Clone)]
#[repr(align(128))]
struct Phase<const WORDS: usize> {
    /// Its row at the height of the new row.
    last: Row,
    /// The rows that may be next.
    nexts: RowSet<WORDS>,
    /// The next rows for which `seconds` has been worked out.
    solved: RowSet<WORDS>,
    /// For each next row, the rows that the earlier phases allow below it.
    seconds: Vec<RowSet<WORDS>>,
}

impl<const WORDS: usize> Lookahead<WORDS> {
    /// Makes the tables.
    pub(super) fn new(rule: &RowRule, sequence: &Sequence) -> Self {
        let Sequence { period, shift, .. } = *sequence;
        // A fourth phase repays its time only if it is the first whose next row is known.
        let parents = if 3 * shift < period && period <= 4 * shift { MOST_PARENTS } else { 3 };
        let empty = RowSet::EMPTY;
        let phase =
            Phase { last: 0, nexts: empty, solved: empty, seconds: vec![empty; 64 * WORDS] };
        let tables = Arc::new(Tables::new(rule));
        Self { tables, sequence: sequence.clone(), phases: vec![phase; parents - 1] }
    }

    /// Sets up the earlier phases for a new row.
    #[inline(always)]
    fn prepare(&mut self, rows: &[Row], links: &Links, new: Row) {
        let period = self.sequence.period;
        for (phase, pair) in self.phases.iter_mut().zip(links.parents.windows(2)) {
            let (child, own) = (pair[0], pair[1]);
            phase.last = back(rows, own);
            phase.solved = RowSet::EMPTY;
            phase.nexts = match own.checked_sub(period) {
                None => self.tables.thirds(back(rows, own + period), phase.last, back(rows, child)),
                Some(0) => RowSet::of(new),
                Some(places) => RowSet::of(back(rows, places)),
            };
        }
    }

    /// Says whether any of some rows can be next in the parent's phase.
    #[inline(always)]
    fn can_make_any(&mut self, wanted: RowSet<WORDS>) -> bool {
        let tables = &*self.tables;
        let Phase { last, nexts, .. } = self.phases[0];
        nexts.rows().any(|next| {
            let results = wanted & tables.results(last, next);
            if results.is_empty() {
                return false;
            }
            let seconds = seconds(tables, &mut self.phases, next);
            let is_made = |result| !(tables.thirds(last, next, result) & seconds).is_empty();
            !seconds.is_empty() && results.rows().any(is_made)
        })
    }
}

/// Returns the rows that can lie below a next row of the first of some phases, as far as the others
/// tell. There is at least one other.
fn seconds<const WORDS: usize>(
    tables: &Tables<WORDS>,
    phases: &mut [Phase<WORDS>],
    next: Row,
) -> RowSet<WORDS> {
    let (phase, earlier) = phases.split_first_mut().expect("there are two phases");
    if phase.solved.contains(next) {
        return phase.seconds[next as usize];
    }
    let Phase { last, nexts, .. } = earlier[0];
    let mut allowed = RowSet::EMPTY;
    for middle in nexts.rows() {
        let mut bottoms = tables.thirds(last, middle, next);
        if earlier.len() > 1 && !bottoms.is_empty() {
            bottoms = bottoms & seconds(tables, earlier, middle);
        }
        for bottom in bottoms.rows() {
            allowed |= tables.results(middle, bottom);
        }
    }
    phase.solved.insert(next);
    phase.seconds[next as usize] = allowed;
    allowed
}

impl<const WORDS: usize> Successors for Lookahead<WORDS> {
    /// Adds the rows that solve their equation, and pass the lookahead.
    fn list(&mut self, rows: &[Row], found: &mut Vec<Row>) -> u64 {
        let period = self.sequence.period;
        let links = *self.sequence.links(rows.len() - self.sequence.margin());
        let parent = back(rows, links.parents[0]);
        let above_parent = back(rows, links.parents[0] + period);
        let result = back(rows, links.result);
        let solutions = self.tables.thirds(back(rows, 2 * period), back(rows, period), result);
        // At some speeds, the new row is itself the next row of an earlier phase.
        let depends_on_row = links.parents[..=self.phases.len()].contains(&period);
        let mut is_prepared = false;
        for row in (solutions & self.tables.results(above_parent, parent)).rows() {
            if depends_on_row || !is_prepared {
                self.prepare(rows, &links, row);
                is_prepared = true;
            }
            if self.can_make_any(self.tables.thirds(above_parent, parent, row)) {
                found.push(row);
            }
        }
        1
    }

    /// Returns another, which shares the tables.
    fn duplicate(&self) -> Box<dyn Successors> {
        Box::new(self.clone())
    }
}
