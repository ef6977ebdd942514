//! Works out where each board begins among the rows.
//!
//! Rows that belong to no board, such as blank lines where dead cells are spaces, must come in the
//! same numbers each time. The *lead* is how many come between a heading and its board, and the
//! *stride* is how far it is from one board to the next where they have no headings. Only the first
//! board, and a last one under a heading of its own, may have another lead.

use std::collections::BTreeSet;
use std::ops::Range;

use super::rows::{Row, RowStyle};
use super::runs::{self, Run};
use crate::check::cells::{Cells, Square};

/// The most spare rows that are tried around a board, unless an anchor shows that there are more.
const MOST_SPARE: usize = 6;
/// The most places that are taken for each anchor.
const MOST_PLACES: usize = 4;
/// The most placings that are returned.
const MOST_PLACINGS: usize = 100;

/// Where the boards are.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Placing {
    /// The index of each board's first row.
    pub(super) tops: Vec<usize>,
    pub(super) ending: Ending,
}

/// What comes after the last board.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Ending {
    /// No more cells.
    #[default]
    Clean,
    /// The first rows of a board, from this one to the end of the answer.
    CutOff(usize),
    /// Rows that make no board, from this one.
    Damaged(usize),
}

/// An answer's rows, and the size of a board among them.
pub(super) struct Rows<'a> {
    pub(super) rows: &'a [Row],
    pub(super) runs: &'a [Run],
    pub(super) style: &'a RowStyle,
    /// The row and column of the board at which the printed part starts.
    pub(super) corner: Square,
    /// How many of the board's rows are printed.
    pub(super) height: usize,
    /// How many rows each of those takes, when cells are drawn tall.
    pub(super) step: usize,
}

impl Rows<'_> {
    /// Lists the placings that put a board on one of the `anchors`.
    pub(super) fn placings(&self, anchors: &[&Cells]) -> Vec<Placing> {
        let panels = self.rows.iter().map(|row| row.live.len()).max().unwrap_or(0).min(MOST_PLACES);
        let found: BTreeSet<usize> = anchors
            .iter()
            .flat_map(|anchor| (0..panels).flat_map(|panel| self.find(anchor, panel)))
            .collect();
        let found = Vec::from_iter(found);
        let Some(&model) = found.first() else { return Vec::new() };
        let runs = runs::of_boards(self.runs, self.rows, self.style, self.span(), &found);
        let Some((first, later)) = runs.split_first() else { return Vec::new() };
        let has_own_lead =
            |last: &Run| later.len() > 1 && later[later.len() - 2].wording != last.wording;
        let own_last = later.last().filter(|last| has_own_lead(last));
        let middle = &later[..later.len() - usize::from(own_last.is_some())];
        let groups = [std::slice::from_ref(first), middle, &later[middle.len()..]];

        let mut placings = Vec::new();
        for stride in self.strides(&runs, &found) {
            let mut partial = vec![Placing::default()];
            for group in groups.into_iter().filter(|group| !group.is_empty()) {
                let choices = self.place_group(group, &runs, stride, &found, model);
                let joined =
                    partial.iter().flat_map(|start| choices.iter().map(|next| start.joined(next)));
                partial = joined.take(MOST_PLACINGS).collect();
            }
            for placing in partial {
                let has_anchor = placing.tops.iter().any(|top| found.contains(top));
                if has_anchor && placings.len() < MOST_PLACINGS && !placings.contains(&placing) {
                    placings.push(placing);
                }
            }
        }
        // Of two that fit equally well, the one with fewer different leads is likelier.
        let lead = |&top: &usize| top - self.run_of(top).rows.start;
        placings.sort_by_cached_key(|placing| {
            placing.tops.iter().map(lead).collect::<BTreeSet<_>>().len()
        });
        if placings.iter().any(|placing| placing.ending == Ending::Clean) {
            placings.retain(|placing| !matches!(placing.ending, Ending::Damaged(_)));
        }
        placings
    }

    /// Lists the rows of the board that begins at `top`, as far as its run goes.
    pub(super) fn board(&self, top: usize) -> impl Iterator<Item = &Row> + Clone {
        let end = self.run_of(top).rows.end.min(top + self.span());
        self.rows[top..end].iter().step_by(self.step)
    }

    /// Lists the live cells of a board. `panel` picks one of those that stand side by side.
    pub(super) fn squares(&self, top: usize, panel: usize) -> impl Iterator<Item = Square> {
        let [first_row, first_column] = self.corner;
        (first_row..).zip(self.board(top)).flat_map(move |(y, row)| {
            let columns = row.live.get(panel).into_iter().flatten();
            columns.map(move |&column| [y, first_column + column as i64])
        })
    }

    /// Returns the number of rows from a board's first to its last.
    fn span(&self) -> usize {
        (self.height - 1) * self.step + 1
    }

    /// Returns the run that a row is in.
    fn run_of(&self, row: usize) -> &Run {
        &self.runs[self.runs.partition_point(|run| run.rows.end <= row)]
    }

    /// Lists the first few rows at which a board with these cells begins. `panel` picks one of
    /// those that stand side by side.
    fn find(&self, anchor: &Cells, panel: usize) -> Vec<usize> {
        let above = anchor.first().map_or(0, |first| first[0] - self.corner[0]);
        let Ok(above) = usize::try_from(above) else { return Vec::new() };
        let first_column = anchor.first().map(|first| (first[1] - self.corner[1]) as usize);
        let starts = |index: &usize| {
            self.rows[*index]
                .live
                .get(panel)
                .is_some_and(|live| live.first().copied() == first_column)
        };
        let tops =
            (0..self.rows.len()).filter(starts).filter_map(|it| it.checked_sub(above * self.step));
        let fits = |top: usize| {
            let end = self.run_of(top).rows.end;
            top + self.span() <= end
                || self.style.is_blank() && !anchor.is_empty() && end == self.rows.len()
        };
        // The marks at the end of a heading are too little to learn a layout from.
        let has_own_cells = |top: usize| {
            anchor.is_empty()
                || self
                    .board(top)
                    .any(|row| !row.follows_text && row.live.iter().any(|it| !it.is_empty()))
        };
        let shows = |&top: &usize| {
            fits(top)
                && self.squares(top, panel).eq(anchor.iter().copied())
                && has_own_cells(top)
                && self.is_like(top, top)
        };
        tops.filter(shows).take(MOST_PLACES).collect()
    }

    /// Lists the strides that are worth trying. `None` stands for one board in each run.
    fn strides(&self, runs: &[Run], found: &[usize]) -> Vec<Option<usize>> {
        let has_two = |run: &Run| run.rows.len() > self.span() + 1;
        let near = self.span()..=self.height * self.step + MOST_SPARE;
        let seen = found.windows(2).filter(|pair| pair[1] < self.run_of(pair[0]).rows.end);
        let seen = seen.map(|pair| pair[1] - pair[0]).filter(|stride| stride > near.end());
        let mut strides: Vec<_> = near.clone().chain(seen).map(Some).collect();
        strides.truncate(if runs.iter().any(has_two) { usize::MAX } else { 1 });
        strides.extend((runs.len() > 1 && self.style.is_blank()).then_some(None));
        strides
    }

    /// Lists the ways to place the boards in some of the `runs`, with one lead for all of them. If
    /// every lead meets damage, only the one that gets furthest is returned.
    fn place_group(
        &self,
        group: &[Run],
        runs: &[Run],
        stride: Option<usize>,
        found: &[usize],
        model: usize,
    ) -> Vec<Placing> {
        let seen = found.iter().map(|&top| top - self.run_of(top).rows.start);
        let seen = seen.flat_map(|lead| [lead, lead % stride.unwrap_or(usize::MAX)]);
        let leads: BTreeSet<usize> = (0..=MOST_SPARE).chain(seen).collect();
        let with_lead = |lead| {
            let mut placing = Placing::default();
            for run in group {
                let is_first = run.rows == runs[0].rows;
                let is_last = run.rows == runs[runs.len() - 1].rows;
                placing.ending =
                    self.place(run, lead, stride, [is_first, is_last], model, &mut placing.tops);
                if placing.ending != Ending::Clean {
                    break;
                }
            }
            placing
        };
        let (damaged, whole): (Vec<_>, Vec<_>) = leads
            .into_iter()
            .map(with_lead)
            .partition(|it| matches!(it.ending, Ending::Damaged(_)));
        let furthest = damaged.into_iter().rev().max_by_key(|placing| placing.tops.len());
        if whole.is_empty() { Vec::from_iter(furthest) } else { whole }
    }

    /// Adds the boards of one run to `tops`, and says how the run ends. Each must be spaced like
    /// the board at `model`.
    fn place(
        &self,
        run: &Run,
        lead: usize,
        stride: Option<usize>,
        [is_first, is_last]: [bool; 2],
        model: usize,
        tops: &mut Vec<usize>,
    ) -> Ending {
        let end = run.rows.end;
        let mut top = run.rows.start + lead;
        // A picture may stand above the first board, if it is too short to be a board itself.
        let allows_picture = is_first && self.style.is_blank() && lead + 2 < self.span();
        let mut next = if allows_picture { top.min(end) } else { run.rows.start };
        let count = tops.len();
        while top.saturating_add(self.span()) <= end {
            if !self.are_spare(next.min(top)..top) || !self.is_like(top, model) {
                return Ending::Damaged(next.min(top));
            }
            tops.push(top);
            let last = top + self.span() - 1;
            let repeats = self.rows[last..end].iter().take(self.step);
            next = last + repeats.take_while(|row| row.live == self.rows[last].live).count();
            top = top.saturating_add(stride.unwrap_or(usize::MAX));
        }
        if tops.len() > count && self.are_spare(next..end) {
            Ending::Clean
        } else if !is_last {
            Ending::Damaged(next.min(end - 1))
        } else if !self.style.is_blank() {
            if top < end && self.are_spare(next.min(top)..top) {
                Ending::CutOff(top)
            } else {
                Ending::Damaged(next)
            }
        } else if top < end && self.are_spare(next.min(top)..top) {
            // The blank lines at the end of a text may have been trimmed.
            tops.push(top);
            Ending::Clean
        } else {
            Ending::Damaged(next.min(end - 1))
        }
    }

    /// Says whether some rows may be no part of any board.
    fn are_spare(&self, rows: Range<usize>) -> bool {
        let is_few = self.style.is_blank() || rows.len() <= MOST_SPARE.min(self.height);
        is_few && self.rows[rows].iter().all(|row| row.may_be_spare)
    }

    /// Says whether the board at `top` is spaced like the one at `model`, and has nothing in the
    /// extra rows of tall cells but blanks or copies.
    fn is_like(&self, top: usize, model: usize) -> bool {
        let offsets = |top: usize| self.board(top).map(move |row| row.line - self.rows[top].line);
        let end = self.run_of(top).rows.end.min(top + self.span());
        let is_one_row = |rows: &[Row]| {
            let is_blank = |row: &Row| row.live.iter().all(Vec::is_empty);
            let is_whole =
                |row: &Row| self.style.is_blank() || row.live.len() == self.rows[top].live.len();
            is_whole(&rows[0])
                && rows[1..].iter().all(|row| is_blank(row) || row.live == rows[0].live)
        };
        offsets(top).zip(offsets(model)).all(|(own, other)| own == other)
            && self.rows[top..end].chunks(self.step).all(is_one_row)
    }
}

impl Placing {
    /// Returns this placing followed by another, unless this one has come to an end.
    fn joined(&self, next: &Self) -> Self {
        match self.ending {
            Ending::Clean => {
                Self { tops: [&self.tops[..], &next.tops].concat(), ending: next.ending }
            }
            _ => self.clone(),
        }
    }
}
