//! Finds the styles in which some line of an answer is a row of a board that it should show.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::rows::{RowStyle, UNSEEN};
use super::views::View;
use crate::check::cells::Cells;
use crate::format::typed::live_mark::counted;
use crate::format::typed::marks::{has_word, is_alive};

/// The most columns from one cell to the next.
const LONGEST_STEP: usize = 16;
/// The most times that a dead cell repeats its mark.
const WIDEST_MARK: usize = 3;
/// The most columns between two boards that stand side by side.
const WIDEST_GUTTER: usize = 16;
/// How many occurrences of a mark in a line may be its first live cell. Those before are a frame.
const MOST_IN_FRAME: usize = 3;
/// The most distinct characters in a row.
const MOST_KINDS: usize = 32;
/// How many distinct lines are searched at each end of an answer.
const SEARCHED_LINES: usize = 400;
/// How many of the commonest characters are tried as a mark that an anchor does not show.
const COMMON_MARKS: usize = 5;
/// How many characters are counted to find those.
const COUNTED_MARKS: usize = 2000;

/// The lines of a view in which styles are looked for.
pub(in crate::check) struct Sample<'a> {
    lines: Vec<&'a [char]>,
    /// The first few occurrences of each character in each of those lines.
    occurrences: Vec<Occurrence<'a>>,
    /// A space, and the commonest other characters.
    common: Vec<char>,
    /// The lines that have no words.
    wordless: Vec<&'a [char]>,
    /// The user's mark for a live cell.
    alive: Option<char>,
}

/// A character that may be a row's first live cell.
struct Occurrence<'a> {
    line: &'a [char],
    column: usize,
    /// How often the character is in the line.
    count: usize,
}

impl<'a> Sample<'a> {
    /// Takes the distinct lines at the start and the end of a view. `alive` is the user's mark for
    /// a live cell.
    pub(in crate::check) fn new(view: &'a View, alive: Option<&str>) -> Self {
        let mut seen = FxHashSet::default();
        let mut is_new = |index: &usize| seen.insert(&view.marks[*index]);
        let all = 0..view.marks.len();
        let mut indices: Vec<usize> =
            all.clone().filter(&mut is_new).take(SEARCHED_LINES).collect();
        indices.extend(all.rev().filter(is_new).take(SEARCHED_LINES));
        let lines: Vec<&[char]> = indices.iter().map(|&index| &view.marks[index][..]).collect();
        let wordless = indices.iter().filter(|&&index| !has_word(&view.texts[index].1));
        let wordless: Vec<&[char]> = wordless.map(|&index| &view.marks[index][..]).collect();
        let occurrences: Vec<_> = lines.iter().flat_map(|line| occurrences(line)).collect();
        let marks = wordless.iter().flat_map(|line| line.iter().copied()).filter(|&c| c != ' ');
        let mut counts = Vec::from_iter(counted(marks.take(COUNTED_MARKS)));
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let common = counts.iter().map(|pair| pair.0).take(COMMON_MARKS).chain([' ']).collect();
        let alive = alive.and_then(|mark| mark.trim().chars().next());
        Self { lines, occurrences, common, wordless, alive }
    }

    /// Lists the styles in which some line is one of these rows of `width` cells, each of which is
    /// given as the columns of its live cells.
    pub(super) fn styles_of_rows<'b>(
        &self,
        rows: impl Iterator<Item = &'b Vec<usize>>,
        width: usize,
    ) -> Vec<RowStyle> {
        let rows: BTreeSet<_> = rows.collect();
        distinct(rows.into_iter().flat_map(|columns| self.styles(columns, width)).collect())
    }

    /// Lists the styles in which some line is a row of `width` cells, with live ones in `columns`.
    fn styles(&self, columns: &[usize], width: usize) -> Vec<RowStyle> {
        let Some(&first) = columns.first() else { return self.styles_of_dead_rows(width) };
        let span = columns[columns.len() - 1] - first;
        let gap = (0..width).find(|column| columns.binary_search(column).is_err());
        let mut found = Vec::new();
        for &Occurrence { line, column, .. } in
            self.occurrences.iter().filter(|it| it.count >= columns.len())
        {
            let live = line[column];
            // Any heading has something that could pass for one cell.
            if columns.len() == 1 && is_text(line, column) && self.alive != Some(live) {
                continue;
            }
            // A lone cell fits many steps. The longest leaves the least margin, so it is the
            // likeliest.
            let room_before = column.checked_div(first).unwrap_or(LONGEST_STEP);
            let room_after = (line.len() - 1 - column).checked_div(span).unwrap_or(LONGEST_STEP);
            for step in (1..=LONGEST_STEP.min(room_before).min(room_after)).rev() {
                let left = column - step * first;
                let at = |column: usize| line.get(left + step * column).copied().unwrap_or(' ');
                if !columns.iter().all(|&column| at(column) == live) {
                    continue;
                }
                let shown = gap.map(|gap| [at(gap)]);
                for &dead in shown.as_ref().map_or(&self.common[..], |it| it) {
                    let style = plain(live, dead, left, step, Some(width));
                    let loose = RowStyle { is_loose: !style.is_blank(), ..style.clone() };
                    // A row of nothing but dots is not a row of live cells.
                    let may_be_live =
                        gap.is_some() || is_alive(live) != Some(false) || self.alive == Some(live);
                    if may_be_live
                        && self.allows(live, dead)
                        && loose.cells(line, left).as_deref() == Some(columns)
                    {
                        found.extend(self.variants(style, line));
                    }
                }
            }
        }
        found
    }

    /// Lists likely styles for a board that has no width.
    pub(super) fn styles_of_any_width(&self) -> Vec<RowStyle> {
        let mut found = Vec::new();
        for &live in self.common.iter().filter(|&&live| live != ' ') {
            for &dead in self.common.iter().filter(|&&dead| self.allows(live, dead)) {
                for (step, left) in (1..=4).flat_map(|step| (0..4).map(move |left| (step, left))) {
                    let style = plain(live, dead, left, step, None);
                    let mut rows = self.lines.iter().filter_map(|line| style.read(line));
                    let margins = rows.find(|row| !row.0[0].is_empty()).map(|row| row.1);
                    found.extend(margins.map(|margins| RowStyle { margins, ..style }));
                }
            }
        }
        found
    }

    /// Lists the styles in which some line is a row of dead cells.
    fn styles_of_dead_rows(&self, width: usize) -> Vec<RowStyle> {
        let mut found = Vec::new();
        let mut add = |line: &[char], dead, left, step| {
            let style = RowStyle { is_loose: true, ..plain(UNSEEN, dead, left, step, Some(width)) };
            let row = style.read(line).filter(|row| row.0[0].is_empty());
            found.extend(row.map(|row| RowStyle { margins: row.1, ..style }));
        };
        for &Occurrence { line, column, count } in &self.occurrences {
            if count >= width && is_alive(line[column]) != Some(true) {
                // A long run of one mark is many cells, and not a few wide ones.
                let is_run =
                    line[column..].iter().take(WIDEST_MARK + 1).all(|&it| it == line[column]);
                let longest = if is_run { WIDEST_MARK } else { LONGEST_STEP };
                (1..=longest).for_each(|step| add(line, line[column], column, step));
            } else if count <= 2 && line.len() > column + width {
                add(line, ' ', column + 1, 1);
            }
        }
        add(&[], ' ', 0, 1);
        found
    }

    /// Says whether two marks may stand for live and dead cells. The usual ones may not change
    /// places unless the user says so, since a program that inverts its board is wrong.
    fn allows(&self, live: char, dead: char) -> bool {
        let are_swapped = is_alive(live) == Some(false) && is_alive(dead) == Some(true);
        let is_ambiguous = !live.is_ascii() || live == '0' && dead != '1';
        live != dead && (!are_swapped || is_ambiguous || self.alive == Some(live))
    }

    /// Lists the forms of a style in which `line` is a row: strict or loose, and with one board on
    /// a line or several.
    fn variants(&self, style: RowStyle, line: &[char]) -> Vec<RowStyle> {
        let width = style.width.unwrap_or(0);
        let beyond = style.left + (width + 2.max(width / 4)) * style.step - style.step;
        let shown = if style.is_blank() { style.live } else { style.dead };
        let least = if style.is_blank() { 1 } else { width / 2 };
        let goes_on = |line: &&[char]| {
            line.iter().skip(beyond).filter(|&&it| it == shown).count() >= least.max(1)
        };
        let mut pitches = vec![None];
        if (if style.is_blank() { &self.wordless } else { &self.lines }).iter().any(goes_on) {
            let shortest = (width - 1) * style.step + 1;
            pitches.extend((shortest..=width * style.step + WIDEST_GUTTER).map(Some));
        }
        let strict = pitches.into_iter().map(|pitch| RowStyle { pitch, ..style.clone() });
        let may_be_loose = style.is_blank() || is_alive(style.dead) == Some(false);
        let all = strict.chain(may_be_loose.then(|| RowStyle { is_loose: true, ..style.clone() }));
        all.filter_map(|style| Some(RowStyle { margins: style.read(line)?.1, ..style })).collect()
    }
}

/// Returns the columns of the live cells in the row of a board that says most about a style: the
/// fullest that has a dead cell. The board is `width` cells wide, from the column `left`.
pub(super) fn fullest_row(cells: &Cells, left: i64, width: usize) -> Option<Vec<usize>> {
    let rows = cells.chunk_by(|a, b| a[0] == b[0]);
    let row = rows.rev().max_by_key(|row| (row.len() < width, row.len())).unwrap_or_default();
    row.iter()
        .map(|square| usize::try_from(square[1] - left).ok().filter(|&it| it < width))
        .collect()
}

/// Says whether a column of a line holds a digit that is no usual mark, or a letter of a word.
fn is_text(line: &[char], column: usize) -> bool {
    let is_other_letter = |it: &char| it.is_lowercase() && is_alive(*it).is_none();
    let around = &line[column.saturating_sub(1)..line.len().min(column + 2)];
    let is_in_word = line[column].is_alphabetic() && around.iter().any(is_other_letter);
    matches!(line[column], '2'..='9') || is_in_word
}

/// Makes a strict style with one board on a line, and nothing around it.
fn plain(live: char, dead: char, left: usize, step: usize, width: Option<usize>) -> RowStyle {
    RowStyle {
        live,
        dead,
        left,
        step,
        width,
        pitch: None,
        is_loose: false,
        margins: Default::default(),
    }
}

/// Removes repeated styles, and puts the loose ones last.
fn distinct(mut styles: Vec<RowStyle>) -> Vec<RowStyle> {
    let mut seen = FxHashSet::default();
    styles.retain(|style| seen.insert(style.clone()));
    styles.sort_by_key(|style| style.is_loose);
    styles
}

/// Lists the first few occurrences in a line of each character but the space.
fn occurrences(line: &[char]) -> Vec<Occurrence<'_>> {
    let mut counts: Vec<(char, usize)> = Vec::new();
    let mut found = Vec::new();
    for (column, &mark) in line.iter().enumerate().filter(|pair| *pair.1 != ' ') {
        let index = counts.iter().position(|known| known.0 == mark).unwrap_or(counts.len());
        if index == MOST_KINDS {
            return Vec::new();
        } else if index == counts.len() {
            counts.push((mark, 0));
        }
        counts[index].1 += 1;
        if counts[index].1 <= MOST_IN_FRAME {
            found.push((column, index));
        }
    }
    found
        .into_iter()
        .map(|(column, index)| Occurrence { line, column, count: counts[index].1 })
        .collect()
}
