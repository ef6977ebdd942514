//! Reads lines as rows of cells, in one style.

use super::views::View;
use crate::format::typed::marks::is_alive;

/// Stands for the live mark of a style that was learnt from a board with no live cells.
pub(super) const UNSEEN: char = '\0';
/// The most marks like a board's own that may stand beside even a narrow row.
const MOST_IN_MARGIN: usize = 4;
/// The most cells in a row that counts as narrow.
const WIDEST_NARROW_ROW: usize = 4;

/// How the rows of a board are printed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::check) struct RowStyle {
    pub(super) live: char,
    pub(super) dead: char,
    /// The column of the first cell.
    pub(super) left: usize,
    /// The columns from one cell to the next.
    pub(super) step: usize,
    /// The cells in a row, unless the board has no sides.
    pub(super) width: Option<usize>,
    /// The columns from one board to the next, if boards stand side by side.
    pub(super) pitch: Option<usize>,
    /// Whether other usual marks and digits are cells too, and a row may end at its last live cell.
    pub(super) is_loose: bool,
    /// What every row has around its cells.
    pub(super) margins: Margins,
}

/// What stands around a row's cells, leaving out what may differ between rows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Margins {
    /// What comes before the cells, other than spaces, digits and brackets.
    before: String,
    /// How many live marks come after them, as in a frame drawn with that mark.
    after: usize,
}

/// A line that was read as a row.
pub(super) struct Row {
    /// The line's index in the view.
    pub(super) line: usize,
    /// The columns of the live cells, in each of the boards that stand side by side.
    pub(super) live: Vec<Vec<usize>>,
    /// Whether it follows text on its line. When a program's input is piped in, nobody presses
    /// Enter, so a first row comes straight after a prompt.
    pub(super) follows_text: bool,
    /// Whether it may be something between two boards: a heading, a blank line, a divider or a
    /// frame.
    pub(super) may_be_spare: bool,
}

impl RowStyle {
    /// Says whether dead cells are spaces, so that nothing shows where a board begins or ends.
    pub(super) fn is_blank(&self) -> bool {
        self.dead == ' '
    }

    /// Lists the lines of a view that are rows.
    pub(super) fn rows(&self, view: &View) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        for (index, line) in view.marks.iter().enumerate().rev() {
            let is_above_row =
                rows.last().is_some_and(|row| row.line == index + 1 && !row.follows_text);
            if let Some((live, _)) = self.read(line).filter(|row| row.1 == self.margins) {
                let may_be_spare = self.may_be_spare(line, &live[0]);
                let may_be_spare =
                    may_be_spare && live.iter().all(|it| it.is_empty() == live[0].is_empty());
                rows.push(Row { line: index, live, follows_text: false, may_be_spare });
            } else if is_above_row && line.iter().any(|&it| it.is_alphanumeric() && it != self.live)
            {
                let live = self.read_after_text(line, view.marks[index + 1].len());
                let row = |live| Row { line: index, live, follows_text: true, may_be_spare: true };
                rows.extend(live.map(row));
            }
        }
        rows.reverse();
        rows
    }

    /// Says whether a line that is not a row has a word or a number, and so is more than a ruling.
    pub(super) fn has_text(&self, line: &str) -> bool {
        line.contains(|c: char| {
            c.is_alphanumeric() || self.live == UNSEEN && is_alive(c) == Some(true)
        })
    }

    /// Reads the live cells of each board on a line, and what stands around them.
    pub(super) fn read(&self, line: &[char]) -> Option<(Vec<Vec<usize>>, Margins)> {
        let mut live = vec![self.cells(line, self.left)?];
        let mut last = self.left;
        if let Some(pitch) = self.pitch {
            let trimmed = line.iter().rposition(|&mark| mark != ' ').map_or(0, |at| at + 1);
            while last + pitch < if self.is_blank() { line.len() } else { trimmed } {
                last += pitch;
                live.push(self.cells(line, last)?);
            }
        }
        let end = self.width.map_or(line.len(), |width| last + width * self.step);
        let before = &line[..self.left.min(line.len())];
        let after = line.get(end..).unwrap_or_default();
        // A board that is wider than it should be is not read in part.
        let next_to = [self.left.checked_sub(self.step).and_then(|at| line.get(at)), after.first()];
        let count = |side: &[char]| match self.is_blank() {
            true => side.iter().filter(|&&mark| mark != ' ' && !mark.is_alphanumeric()).count(),
            false => side.iter().filter(|&&mark| mark == self.dead || mark == self.live).count(),
        };
        let most = MOST_IN_MARGIN.max(self.width.unwrap_or(0) / 4);
        let is_cell =
            |mark: &&char| **mark == self.dead || **mark == self.live && mark.is_ascii_digit();
        let is_wider = next_to.iter().flatten().any(is_cell) && !self.is_blank();
        if is_wider || count(before) > most || count(after) > most || self.is_excerpt(line, end) {
            return None;
        }
        let is_kept = |c: &&char| !c.is_ascii_digit() && !" [({".contains(**c);
        let after = after.iter().take_while(|&&c| !c.is_alphanumeric() || self.state(c).is_some());
        let is_live = |c: &&char| !c.is_ascii_digit() && self.state(**c) == Some(true);
        let after = if self.pitch.is_some() { 0 } else { after.filter(is_live).count() };
        Some((live, Margins { before: before.iter().filter(is_kept).collect(), after }))
    }

    /// Says whether a narrow row, which stops at the column `end`, has marks or text outside its
    /// cells. A few characters of any heading, or of a wider board, could pass for such a row.
    fn is_excerpt(&self, line: &[char], end: usize) -> bool {
        let is_outside_cells = |column: usize| {
            let offset = column.checked_sub(self.left).filter(|_| column < end);
            let within = offset.map(|it| it % self.pitch.unwrap_or(usize::MAX) % self.step);
            within.is_none_or(|within| line[column - within] != line[column])
        };
        let is_mark =
            |mark: char| mark.is_alphanumeric() || self.state(mark).or(is_alive(mark)).is_some();
        let mut marks = (0..line.len()).filter(|&it| line[it] != ' ' && is_mark(line[it]));
        let lacks_gutter = || self.pitch.is_some() && !line.contains(&' ');
        let is_narrow = self.width.is_some_and(|width| width <= WIDEST_NARROW_ROW);
        is_narrow && (lacks_gutter() || marks.any(is_outside_cells))
    }

    /// Lists the live cells of one board's row, which starts in the column `left`.
    pub(super) fn cells(&self, line: &[char], left: usize) -> Option<Vec<usize>> {
        let squares = line.get(left..).unwrap_or_default().chunks(self.step);
        let (mut live, mut count) = (Vec::new(), 0);
        for square in squares.take(self.width.unwrap_or(usize::MAX)) {
            let is_last = Some(count + 1) == self.width;
            match self.state(square[0]) {
                Some(true) => live.push(count),
                Some(false)
                    if !is_last && square[1..].iter().any(|&it| self.is_out_of_place(it)) =>
                {
                    return None;
                }
                Some(false) => {}
                // With no width to go by, a row ends at a frame.
                None if self.width.is_none() && count > 0 => {
                    let rest = &line[left + count * self.step..];
                    let is_frame =
                        |&c: &char| !c.is_alphanumeric() && (c == ' ' || self.state(c).is_none());
                    return rest.iter().all(is_frame).then_some(live);
                }
                None => return None,
            }
            count += 1;
        }
        let ends_early =
            self.is_loose && count > 0 && (count == 1 || live.last() == Some(&(count - 1)));
        let is_whole = self.width.map_or(count > 0, |width| count == width);
        (is_whole || ends_early || self.is_blank()).then_some(live)
    }

    /// Counts the live marks in a line that are not part of one of the `live` cells of its row.
    pub(super) fn marks_outside(&self, line: &[char], live: &[usize]) -> usize {
        let is_in_cell = |column: usize| {
            column.checked_sub(self.left).is_some_and(|it| live.contains(&(it / self.step)))
        };
        let is_live =
            |mark: char| mark == self.live || self.live == UNSEEN && is_alive(mark) == Some(true);
        line.iter()
            .enumerate()
            .filter(|&(column, &mark)| is_live(mark) && !is_in_cell(column))
            .count()
    }

    /// Says whether a character is a live cell or a dead one, or `None` if it is neither.
    #[inline]
    fn state(&self, mark: char) -> Option<bool> {
        match mark {
            _ if mark == self.live => Some(true),
            _ if mark == self.dead => Some(false),
            '2'..='9' | '+' if self.is_loose && self.live != UNSEEN => Some(true),
            _ if self.is_loose => is_alive(mark),
            _ => None,
        }
    }

    /// Says whether a character between a dead cell and the next shows that the line is no row.
    fn is_out_of_place(&self, mark: char) -> bool {
        mark == self.live
            || self.live == UNSEEN && self.state(mark) == Some(true)
            || self.is_blank() && mark.is_alphanumeric()
    }

    /// Reads a row that comes after some text. The row below it is `length` columns long.
    fn read_after_text(&self, line: &[char], length: usize) -> Option<Vec<Vec<usize>>> {
        self.width?;
        let end = line.iter().rposition(|&c| c != ' ' && c != self.live).map_or(0, |at| at + 1);
        let shifts = [line.len().saturating_sub(length), end + 1, end, line.len()];
        let shifted =
            |shift: usize| self.read(line.get(shift..)?).filter(|row| row.1 == self.margins);
        // The text may also stand in the margin, with the row in its usual place.
        let in_place = self.read(line).filter(|_| self.left > 0);
        Some(in_place.or_else(|| shifts.into_iter().find_map(shifted))?.0)
    }

    /// Says whether a row with these live cells may be a blank line, a divider or part of a frame.
    fn may_be_spare(&self, line: &[char], live: &[usize]) -> bool {
        let width = self.width.unwrap_or(0);
        match *live {
            [] => matches!(self.dead, ' ' | '-' | '_' | '='),
            _ if !self.is_blank() => {
                live.len() == width || self.is_loose && live.last() == Some(&(live.len() - 1))
            }
            [first, .., last] => {
                let starts_in_margin = line.iter().take(self.left + 1).any(|&c| c == self.live);
                let is_framed = self.margins.before.contains(self.live);
                starts_in_margin && !is_framed
                    || 2 * live.len() >= width && last - first + 1 == live.len()
            }
            [_] => false,
        }
    }
}
