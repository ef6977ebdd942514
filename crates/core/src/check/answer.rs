//! Splits someone's printed generations into boards, and numbers them.

use crate::format::ReadError;
use crate::format::typed::{Content, Sheet};
use crate::model::board::Board;
use crate::model::limits::CHECKED_GENERATION;
use crate::model::message::Remedy;
use crate::model::pattern::Pattern;

/// The words that a heading puts beside a generation's number.
const HEADING_WORDS: [&str; 11] = [
    "generation",
    "gen",
    "step",
    "iteration",
    "tick",
    "round",
    "turn",
    "day",
    "time",
    "cycle",
    "t",
];

/// A row of cells, and the number of its line. A blank line has no cells.
type Row<'a> = (usize, &'a [bool]);

/// One board of an answer.
pub(super) struct Printed {
    /// The number in its heading, if it has one.
    pub(super) number: Option<u64>,
    /// The line of its first row.
    pub(super) line: usize,
    /// Its cells, in the board's coordinates.
    pub(super) cells: Pattern,
}

/// Reads the boards of an answer, of which there is at least one.
pub(super) fn read(text: &str, board: Board) -> Result<Vec<Printed>, ReadError> {
    let sheet = Sheet::read(text, board)?;
    let is_words = |content: &Content| matches!(content, Content::Words(_));
    let (mut boards, mut number) = (Vec::new(), None);
    for section in sheet.lines.chunk_by(|a, b| !is_words(&a.1) && !is_words(&b.1)) {
        if let (line, Content::Words(words)) = &section[0] {
            if let Some(found) = heading_number(words) {
                // On the infinite plane, a generation with no cells is a heading alone.
                let is_bare = board.area().is_none();
                boards.extend(number.filter(|_| is_bare).map(|number| empty(number, *line)));
                number = Some(within_limit(found, *line)?);
            }
            continue;
        }
        let rows: Vec<Row> = section
            .iter()
            .map(|(line, content)| (*line, content.cells().unwrap_or_default()))
            .collect();
        for rows in split(&rows, board, sheet.is_spaced) {
            let cells = place(&rows, board, sheet.is_spaced)?;
            boards.push(Printed { number: number.take(), line: rows[0].0, cells });
        }
    }
    let last_line = sheet.lines.last().map_or(1, |line| line.0);
    let is_bare = !boards.is_empty() && board.area().is_none();
    boards.extend(number.filter(|_| is_bare).map(|number| empty(number, last_line)));
    if boards.is_empty() {
        return Err(ReadError::new(
            "there is no grid here",
            "print each generation as rows of X and dots",
        ));
    }
    Ok(boards)
}

/// Makes a numbered board with no cells.
fn empty(number: u64, line: usize) -> Printed {
    Printed { number: Some(number), line, cells: Pattern::new() }
}

/// Refuses a generation that is past the limit.
fn within_limit(number: u64, line: usize) -> Result<u64, ReadError> {
    let cause =
        format!("generation {number} is past the limit of {CHECKED_GENERATION} for a check");
    let error = ReadError::new(cause, "compare so long a run with `lifescope run`").on_line(line);
    (number <= CHECKED_GENERATION).then_some(number).ok_or(error)
}

/// Reads the number from a heading such as `Generation 3`, `After 3 steps` or `3:`.
fn heading_number(text: &str) -> Option<u64> {
    let text = text.to_lowercase();
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    let runs = text.as_bytes().chunk_by(|a, b| kind(a) == kind(b));
    let runs = runs
        .filter(|run| run[0].is_ascii_alphanumeric())
        .filter_map(|run| str::from_utf8(run).ok());
    let words: Vec<&str> =
        runs.filter(|word| !["st", "nd", "rd", "th", "number", "no"].contains(word)).collect();
    let is_key = |word: &str| HEADING_WORDS.contains(&word);
    let after = words.windows(2).find_map(|pair| pair[1].parse().ok().filter(|_| is_key(pair[0])));
    let before = || {
        words
            .windows(2)
            .find_map(|pair| pair[0].parse().ok().filter(|_| is_key(pair[1].trim_end_matches('s'))))
    };
    after.or_else(before).or_else(|| words.first()?.parse().ok().filter(|_| words.len() == 1))
}

/// Splits the lines between two headings into boards.
fn split<'a>(lines: &[Row<'a>], board: Board, is_spaced: bool) -> Vec<Vec<Row<'a>>> {
    let height = board.height().unwrap_or(0) as usize;
    let filled: Vec<Row> = lines.iter().copied().filter(|row| !row.1.is_empty()).collect();
    let is_padded = filled.iter().any(|row| !row.1.contains(&true));
    if height > 0 && is_spaced && !is_padded {
        // Dead rows are blank lines, so only the height tells where a board ends.
        let count = (lines.len() + 1).div_ceil(height + 1).min(lines.len().div_ceil(height));
        let stride = if lines.len() == count * height { height } else { height + 1 };
        let is_board =
            |rows: &&[Row]| rows.len() >= height || rows.iter().any(|row| !row.1.is_empty());
        return lines.chunks(stride).filter(is_board).map(<[Row]>::to_vec).collect();
    }
    if height > 0 && filled.len().is_multiple_of(height) {
        return filled.chunks(height).map(<[Row]>::to_vec).collect();
    }
    lines
        .split(|row| row.1.is_empty())
        .filter(|rows| !rows.is_empty())
        .map(<[Row]>::to_vec)
        .collect()
}

/// Puts rows on the board. They may leave out its outermost ring, or add one around it.
fn place(rows: &[Row], board: Board, is_spaced: bool) -> Result<Pattern, ReadError> {
    let (width, height) =
        (rows.iter().map(|row| row.1.len()).max().unwrap_or(0) as i64, rows.len() as i64);
    let excess = [(width, board.width()), (height, board.height())];
    let margin = match excess.map(|(length, side)| side.map_or(0, |side| length - i64::from(side)))
    {
        [-2, -2] if board.is_bordered() && !is_spaced => 1,
        [2, 2] => -1,
        [..=0, 0] => 0,
        _ if is_spaced => 0,
        _ => {
            let cause = format!("this grid is {width}x{height}, but the board is {board}");
            let remedy = Remedy::PrintWholeBoard(format!("{width}x{height}"));
            return Err(ReadError::new(cause, remedy).on_line(rows[0].0));
        }
    };
    let (left, top) = (board.left() + margin, board.top() + margin);
    let row_cells = |(y, row): (i64, &Row)| {
        (left..).zip(row.1).filter(|cell| *cell.1).map(|(x, _)| (x, y)).collect::<Vec<_>>()
    };
    Ok((top..).zip(rows).flat_map(row_cells).collect())
}
