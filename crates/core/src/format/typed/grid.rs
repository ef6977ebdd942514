//! Makes the rows of a typed grid into one board.

use super::lines::{Content, GridText};
use super::marks::{comment, has_word, is_size, size_numbers};
use super::titles;
use crate::format::error::ReadError;
use crate::format::read::parsed::ParsedFile;
use crate::format::read::placement::Placement;
use crate::format::read::row_builder::RowBuilder;
use crate::format::read::rule_line::rule_in;
use crate::model::board::Board;
use crate::model::message::Message;
use crate::text::quoted;

/// A line's number and its content.
type NumberedLine<'a> = (usize, Content<'a>);

/// Reads a text that must hold exactly one grid. `length` is the text's size in bytes.
pub(super) fn read(text: &GridText, board: Board, length: usize) -> Result<ParsedFile, ReadError> {
    let lines = &text.lines[..];
    let [above, body, below] = split_around_rows(lines)?;
    let rows: Vec<&[bool]> = body.iter().filter_map(|line| line.1.cells()).collect();
    // One line of marks in a text, such as "..." or "XXX" in a letter, is not a grid.
    let prose_lines = prose(lines).count();
    if let [only] = rows[..]
        && (prose_lines > 1 || prose_lines == 1 && (only.len() < 3 || !only.contains(&true)))
    {
        return Err(no_pattern(lines));
    }

    let mut file = ParsedFile::new("a typed grid");
    file.notices = text.notices.clone();
    let mut builder = RowBuilder::new(length);
    if text.dead_is_space && !rows.iter().any(|row| row.len() > 2 && !row.contains(&true)) {
        let blanks = above.iter().rev().take_while(|line| line.1 == Content::Blank).count();
        builder.next_row(blanks as i64)?;
    }
    let blanks_are_rows = blanks_are_rows(body, &rows, text, board, &mut file.notices);
    for (_, content) in body {
        if content.cells().is_some() || blanks_are_rows && *content == Content::Blank {
            for cells in content.cells().unwrap_or_default().chunks(32) {
                let bits = cells.iter().rfold(0, |bits, &is_live| bits << 1 | u64::from(is_live));
                builder.push_bits(bits, cells.len() as u32);
            }
            builder.next_row(1)?;
        }
    }

    texts(lines).for_each(|(line, text)| titles::read(text, line, &mut file));
    let size @ [width, height] = builder.size();
    if let Some(declared) = declared_height(above, rows[0].len()).filter(|&it| it < height) {
        let notice =
            format!("the size above the grid gives {declared} rows, but all {height} were read");
        file.notices.push(notice.into());
    }
    if height == 1 && width >= 64 && width.isqrt().pow(2) == width {
        let text = format!("the grid was read as one row of {width} cells");
        let remedy = format!("if it is a square board, write {} cells on a line", width.isqrt());
        file.notices.push(Message::new(text, remedy));
    }
    if let Some((line, text)) = prose(below).next() {
        file.notices.push(format!("line {line}, {}, was read as a comment", quoted(text)).into());
    }
    file.placement =
        if text.dead_is_space { Placement::TopLeft } else { Placement::TypedGrid(size) };
    // Where dead cells are spaces, an editor may have trimmed each row, and the last rows are
    // blank.
    let blanks_below = below.iter().take_while(|line| line.1 == Content::Blank).count() as i64;
    let is_trimmed_classic = text.dead_is_space && width <= 25 && height + blanks_below == 25;
    file.grid_size = Some(if is_trimmed_classic { [25, 25] } else { size });
    Ok(ParsedFile { pattern: builder.finish(), ..file })
}

/// Splits the lines into those above the first row, those from it to the last, and those below.
/// It refuses a text that has no rows, or has numbers below them.
fn split_around_rows<'a, 'b>(
    lines: &'a [NumberedLine<'b>],
) -> Result<[&'a [NumberedLine<'b>]; 3], ReadError> {
    let is_row = |line: &NumberedLine| line.1.cells().is_some();
    let ends = lines.iter().position(is_row).zip(lines.iter().rposition(is_row));
    let (first, last) = ends.ok_or_else(|| no_pattern(lines))?;
    let above = &lines[..first];
    let body = &lines[first..=last];
    let below = &lines[last + 1..];
    if let Some((line, text)) = texts(below).find(|(_, text)| is_size(text)) {
        let cause = format!("{} is not a row of the grid", quoted(text));
        let remedy = "give each live cell a mark, or two numbers";
        return Err(ReadError::new(cause, remedy).on_line(line));
    }
    Ok([above, body, below])
}

/// Lists the lines that are not rows or blank.
fn texts<'a>(lines: &'a [NumberedLine]) -> impl Iterator<Item = (usize, &'a str)> {
    lines.iter().filter_map(|(line, content)| match content {
        Content::Text(text) => Some((*line, &**text)),
        _ => None,
    })
}

/// Lists the lines of text that are not marked as comments, and give no rule.
fn prose<'a>(lines: &'a [NumberedLine]) -> impl Iterator<Item = (usize, &'a str)> {
    texts(lines).filter(|(_, text)| comment(text).is_none() && rule_in(text).is_none())
}

/// Returns the height that the lines above a grid give, such as `5 7`, `7x5` or `rows: 5`.
///
/// The two numbers of a size come in either order, so the height is the one that is not `width`.
fn declared_height(above: &[NumberedLine], width: usize) -> Option<i64> {
    let labelled = |text: &str| {
        let text = text.to_lowercase();
        let words: Vec<&str> =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let at = words.iter().position(|word| matches!(*word, "rows" | "height"))?;
        let number_is_first = words[0].parse::<i64>().is_ok();
        words.get(if number_is_first { at - 1 } else { at + 1 })?.parse().ok()
    };
    let numbers_in = |text: &str| {
        let after_label = text.rsplit([':', '=']).next().filter(|_| has_word(text));
        size_numbers(text).or_else(|| size_numbers(after_label?).filter(|it| it.len() == 2))
    };
    let numbers: Vec<i64> = texts(above).filter_map(|line| numbers_in(line.1)).flatten().collect();
    let width = width as i64;
    texts(above).find_map(|line| labelled(line.1)).or(match numbers[..] {
        [side] if side == width => Some(side),
        [first, second, ..] if first == width => Some(second),
        [first, second, ..] if second == width => Some(first),
        [first, second, ..] => Some(first.max(second)),
        _ => None,
    })
}

/// Says whether the blank lines among the rows are rows of dead cells, with a notice if in doubt.
fn blanks_are_rows(
    body: &[NumberedLine],
    rows: &[&[bool]],
    text: &GridText,
    board: Board,
    notices: &mut Vec<Message>,
) -> bool {
    let Some((line, _)) = body.iter().find(|line| line.1 == Content::Blank) else { return false };
    let is_ragged = rows.iter().any(|row| row.len() != rows[0].len());
    let has_dead_rows = rows.iter().any(|row| row.len() > 1 && !row.contains(&true));
    let is_double_spaced = rows.len() > 2
        && body.windows(2).all(|pair| pair.iter().any(|line| line.1 == Content::Blank));
    if text.dead_is_space && (is_ragged || !has_dead_rows) || is_ragged && !is_double_spaced {
        return true;
    }
    let fills_board = board.height() == Some(rows.len() as u32);
    let are_rows = !(fills_board || has_dead_rows || is_double_spaced || text.has_gaps);
    if !fills_board {
        let reading = if are_rows { "read as rows of dead cells" } else { "skipped" };
        notices
            .push(format!("blank lines in the grid, such as line {line}, were {reading}").into());
    }
    are_rows
}

/// Explains that a text holds no pattern.
fn no_pattern(lines: &[NumberedLine]) -> ReadError {
    let remedy =
        "type a grid of X and dots, or pairs of numbers, or use a pattern file such as RLE";
    match prose(lines).next() {
        Some((line, text)) => {
            ReadError::new(format!("{} is not a pattern", quoted(text)), remedy).on_line(line)
        }
        None => ReadError::new("there are no cells here, live or dead", remedy),
    }
}
