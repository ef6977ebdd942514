//! RLE as scripts use it, which differs from the core's.
//!
//! `parse` takes bare data and refuses nothing, since scripts rely on what it skips. A copied
//! selection keeps its dead margin, so that it pastes back into the same place.

use lifescope_core::{Cell, Pattern, Rect, limits};

use super::cell_list::{self, Entry};
use crate::value::Failure;

/// The longest line of data.
const LINE_LENGTH: usize = 70;
/// How many states the letters A to X stand for. Each prefix from p on adds as many.
const LETTERS: u8 = 24;

/// Lists the cells of bare RLE or of a picture in `*` and `.`, and says whether they make a
/// multi-state list.
pub(super) fn parse(text: &str) -> Result<(Vec<Entry>, bool), Failure> {
    if text.contains('*') {
        return Ok((parse_picture(text), false));
    }
    let data = text.split('!').next().unwrap_or_default();
    let is_multistate = data.contains(|c| matches!(c, '.' | 'A'..='X' | 'p'..='y'));
    let mut entries = Vec::new();
    let [mut x, mut y, mut digits] = [0_i64; 3];
    let mut bytes = data.bytes().peekable();
    while let Some(byte) = bytes.next() {
        if byte.is_ascii_digit() {
            digits = digits.saturating_mul(10).saturating_add((byte - b'0').into());
            continue;
        }
        let count = std::mem::take(&mut digits).max(1);
        let state = match byte {
            b'$' => {
                [x, y] = [0, y.saturating_add(count)];
                continue;
            }
            b'b' | b'.' => 0,
            b'o' => 1,
            b'A'..=b'X' => i64::from(byte - b'A' + 1),
            b'p'..=b'y' => bytes.next_if(|it| matches!(it, b'A'..=b'X')).map_or(1, |letter| {
                i64::from(LETTERS) * i64::from(byte - b'p' + 1) + i64::from(letter - b'A' + 1)
            }),
            _ => continue,
        };
        let end = x.saturating_add(count);
        if state != 0 {
            if entries.len() as u64 + count as u64 > limits::LISTED_CELLS {
                return Err("there are too many cells to list".into());
            }
            entries.extend((x..end).map(|x| [x, y, state]));
        }
        x = end;
    }
    Ok((entries, is_multistate))
}

/// Lists the cells of a picture in `*` and `.`. Other characters and empty lines take no room.
fn parse_picture(text: &str) -> Vec<Entry> {
    let rows = text.split('\n').filter(|row| row.contains(['*', '.']));
    let mut entries = Vec::new();
    for (y, row) in (0..).zip(rows) {
        let squares = (0..).zip(row.matches(['*', '.']));
        entries.extend(squares.filter(|(_, mark)| *mark == "*").map(|(x, _)| [x, y, 1]));
    }
    entries
}

/// Writes the cells of a pattern that are in an area, with a header that gives the area's size.
pub(super) fn write(
    pattern: &Pattern,
    area: &Rect,
    rule: &str,
    is_multistate: bool,
) -> Result<String, Failure> {
    let header = format!("x = {}, y = {}, rule = {rule}\n", area.width, area.height);
    let mut runs = Runs { line_start: header.len(), text: header };
    let within = pattern.cropped(area).translated(-&area.x, -&area.y);
    let mut cells = cell_list::cells_of(&within)?.peekable();
    let [mut column, mut row] = [0, 0];
    while let Some(Cell { x, y, state }) = cells.next() {
        if y > row {
            runs.push(y - row, "$");
            [column, row] = [0, y];
        }
        runs.push(x - column, &symbol(0, is_multistate));
        column = x + 1;
        while cells.next_if_eq(&Cell { x: column, y, state }).is_some() {
            column += 1;
        }
        runs.push(column - x, &symbol(state, is_multistate));
    }
    runs.push(1, "!");
    Ok(runs.text + "\n")
}

/// Returns what stands for a state.
fn symbol(state: u8, is_multistate: bool) -> String {
    match (state, is_multistate) {
        (0, false) => "b".into(),
        (_, false) => "o".into(),
        (0, true) => ".".into(),
        (_, true) => {
            let prefix = ((state - 1) / LETTERS).checked_sub(1).map(|index| b'p' + index);
            prefix.into_iter().chain([b'A' + (state - 1) % LETTERS]).map(char::from).collect()
        }
    }
}

/// The text that has been written, and where its last line starts.
struct Runs {
    text: String,
    line_start: usize,
}

impl Runs {
    /// Writes a run, unless it is empty, on a new line if it does not fit.
    fn push(&mut self, count: i64, symbol: &str) {
        let run = match count {
            0 => return,
            1 => symbol.into(),
            _ => format!("{count}{symbol}"),
        };
        if self.text.len() - self.line_start + run.len() > LINE_LENGTH {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
        self.text.push_str(&run);
    }
}
