//! Checks that a reading covers the whole answer. One that passed over a board or a live cell could
//! make a wrong answer look right.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::placing::Rows;
use super::rows::{Row, RowStyle, UNSEEN};
use super::views::View;
use crate::format::typed::frames::is_ruler;
use crate::format::typed::live_mark::counted;
use crate::format::typed::marks::{has_word, is_all_marks, is_column_numbers};

/// A view, and its rows in one style.
pub(super) struct Coverage<'a> {
    pub(super) view: &'a View,
    pub(super) style: &'a RowStyle,
    pub(super) rows: &'a [Row],
}

impl Coverage<'_> {
    /// Looks above each board that begins at one of `tops`, and below the last. Returns the first
    /// row there if so many belong to no board that they must be the remains of one.
    ///
    /// Blank lines that clear the screen are not that, if every board has as many.
    pub(super) fn dropped_rows(&self, rows: &Rows, tops: &[usize]) -> Vec<Option<usize>> {
        let size = rows.height * rows.step;
        let starts = [0].into_iter().chain(tops.iter().map(|top| top + size));
        let ends = tops.iter().copied().chain([self.rows.len()]);
        let gaps: Vec<Range<usize>> = starts.zip(ends).map(|(start, end)| start..end).collect();
        let most = if self.style.is_blank() { 6 } else { 2 }.max(size / 2);
        let usual = gaps[1..tops.len()].iter().map(Range::len).min().unwrap_or(0);
        let is_cleared = |gap: &Range<usize>| {
            let lines = self.rows[gap.start].line..self.rows[gap.end - 1].line + 1;
            let is_usual = gap.len() <= usual + most || gap.start == 0;
            let is_drawn = |row: &&Row| !self.view.texts[row.line].1.trim().is_empty();
            let is_empty = self.rows[gap.clone()].iter().filter(is_drawn).count() <= most;
            self.style.is_blank() && is_usual && is_empty && self.marks_without_words(lines) == 0
        };
        gaps.iter().map(|gap| (gap.len() > most && !is_cleared(gap)).then_some(gap.start)).collect()
    }

    /// Returns the line of a board near which there are live marks that the reading leaves out.
    ///
    /// Those beside a board must be a frame, and so be as many for every board. If the reading
    /// `is_sparse`, and so proves little, the same goes for those between the boards.
    pub(super) fn stray_mark(&self, rows: &Rows, tops: &[usize], is_sparse: bool) -> Option<usize> {
        let View { texts, marks } = self.view;
        let in_line = |line: usize| {
            let index = self.rows.binary_search_by_key(&line, |row| row.line);
            self.style.marks_outside(&marks[line], index.map_or(&[], |it| &self.rows[it].live[0]))
        };
        let first_line = |top: usize| self.rows[top].line;
        let last_line = |top: usize| rows.board(top).last().map_or(0, |row| row.line);
        let is_whole =
            |top: &usize| self.style.pitch.is_none() && rows.board(*top).count() == rows.height;
        // The first row is left out, since it may follow a prompt in some boards only.
        let beside =
            |top: usize| (first_line(top) + 1..=last_line(top)).map(in_line).sum::<usize>();
        let mut whole = tops.iter().copied().filter(is_whole);
        let frame = whole.next().map(beside);
        let mut odd = whole.find(|&top| Some(beside(top)) != frame);

        if is_sparse && !self.style.live.is_ascii_digit() {
            let ends = tops[1..].iter().map(|&top| first_line(top)).chain([texts.len()]);
            let below = |(&top, end)| self.marks_without_words(last_line(top) + 1..end);
            let gaps: Vec<usize> = tops.iter().zip(ends).map(below).collect();
            let usual = gaps[..gaps.len() - 1].iter().copied().min().unwrap_or(0);
            odd = odd.or(gaps.iter().position(|&count| count > usual).map(|index| tops[index]));
            let start = self.title(first_line(tops[0])).filter(|_| self.style.live != UNSEEN);
            let above = self.marks_without_words(start.unwrap_or(0)..first_line(tops[0]));
            odd = odd.or((above > usual).then_some(tops[0]));
        }
        odd.map(|top| texts[first_line(top)].0)
    }

    /// Returns a line that has a live mark, but no cell of the boards at `tops`, and too few lines
    /// like it to be part of a frame. The title, and any picture above that, do not count.
    pub(super) fn odd_line(&self, rows: &Rows, tops: &[usize]) -> Option<usize> {
        let View { texts, marks } = self.view;
        let mut counts: FxHashMap<&[char], usize> = FxHashMap::default();
        marks.iter().for_each(|line| *counts.entry(line).or_default() += 1);
        let boards = tops.iter().flat_map(|&top| rows.board(top));
        let live_rows = boards.filter(|row| row.live.iter().any(|cells| !cells.is_empty()));
        let explained: FxHashSet<&[char]> = live_rows.map(|row| &marks[row.line][..]).collect();
        // A short line with a digit is a count or a heading.
        let shortest = if self.style.live.is_ascii_digit() { self.style.width? } else { 0 };
        let is_odd = |&line: &usize| {
            let text = &marks[line][..];
            counts[text] < 2.max(tops.len() / 2)
                && text.len() > shortest
                && !explained.contains(text)
                && self.marks_without_words(line..line + 1) > 0
        };
        let title = self.title(self.rows[*tops.first()?].line);
        (title.unwrap_or(0)..marks.len()).find(is_odd).map(|line| texts[line].0)
    }

    /// Returns the line of a row that is unlike the same row of the last board. Boards that were all
    /// read as empty must be printed alike, or else some mark was not known for a live cell.
    pub(super) fn unlike_row(&self, rows: &Rows, tops: &[usize]) -> Option<usize> {
        let text = |row: &Row| self.view.texts[row.line].1.trim_end();
        let differs = |(own, last): &(&Row, &Row)| {
            !own.follows_text && !last.follows_text && text(own) != text(last)
        };
        let (&last, earlier) = tops.split_last().filter(|_| self.style.pitch.is_none())?;
        let mut pairs = earlier.iter().flat_map(|&top| rows.board(top).zip(rows.board(last)));
        pairs.find(differs).map(|(own, _)| self.view.texts[own.line].0)
    }

    /// Returns the last line that has a word, above the `first` line of the first board.
    fn title(&self, first: usize) -> Option<usize> {
        (0..first).rfind(|&line| has_word(&String::from_iter(&self.view.marks[line])))
    }

    /// Returns the first line with no word among some that follow a board which lacks its last rows,
    /// if there are several. The answer then goes on, so those rows were not just trimmed.
    pub(super) fn more_after_trimmed(&self, lines: Range<usize>) -> Option<usize> {
        let mut wordless = self.view.texts[lines].iter().filter(|line| !has_word(&line.1));
        wordless.next().filter(|_| wordless.nth(2).is_some()).map(|line| line.0)
    }

    /// Counts the live marks in those of some lines that have no word, and do not number columns.
    fn marks_without_words(&self, lines: Range<usize>) -> usize {
        let is_wordless = |&line: &usize| {
            let text = String::from_iter(&self.view.marks[line]);
            !has_word(&text) && !is_column_numbers(&text)
        };
        lines
            .filter(is_wordless)
            .map(|line| self.style.marks_outside(&self.view.marks[line], &[]))
            .sum()
    }

    /// Returns the line at which some lines outside the boards start to look like a board
    /// themselves.
    pub(super) fn unread_board(&self, lines: Range<usize>, height: usize) -> Option<usize> {
        let RowStyle { live, dead, width, .. } = *self.style;
        let is_small = height <= 6 || width < Some(12);
        let is_like_a_row = |&index: &usize| {
            let (marks, text) = (&self.view.marks[index], &self.view.texts[index].1);
            let count = match self.style.is_blank() {
                true => {
                    counted(marks.iter().filter(|&&it| it != ' ')).into_values().max().unwrap_or(0)
                }
                false if !marks.contains(&dead) => 0,
                false => marks.iter().filter(|&&it| it == dead || it == live).count(),
            };
            2 * count > width.unwrap_or(0) && !(is_small && (is_ruler(text) || has_word(text)))
        };
        let least = if self.style.is_blank() { 6.max(height / 2) } else { 3.max(height / 2) };
        let found: Vec<usize> =
            Some(lines).filter(|it| it.len() >= least)?.filter(is_like_a_row).collect();
        (found.len() >= least).then(|| self.view.texts[found[0]].0)
    }

    /// Returns the first of some lines outside the boards that has live cells among other marks.
    pub(super) fn unread_row(&self, lines: Range<usize>) -> Option<usize> {
        let live = self.style.live;
        let is_row = |text: &str| {
            is_all_marks(text) && text.contains(live) && text.trim().contains(|c| c != live)
        };
        self.view.texts[lines].iter().find(|line| is_row(&line.1)).map(|line| line.0)
    }
}
