//! Lists of number pairs, one for each live cell.

use std::collections::BTreeSet;

use super::marks::{
    SEPARATORS, comment, fields, has_any, has_gap, has_word, is_gap, is_size, size_numbers,
};
use super::segments::Segment;
use super::titles;
use crate::format::error::ReadError;
use crate::format::read::options::{Coordinates, ReadOptions};
use crate::format::read::parsed::ParsedFile;
use crate::format::read::placement::Placement;
use crate::format::read::row_builder::{RowBuilder, within_limit};
use crate::format::read::rule_line::rule_in;
use crate::model::board::Board;
use crate::model::message::{Message, Remedy};
use crate::model::pattern::Pattern;
use crate::text::quoted;

/// Two numbers, in the order that they were written.
type Pair = [i64; 2];

/// The pair that may end a list.
const END: Pair = [-1, -1];

/// The pairs of a text, and what comes before them.
#[derive(Default)]
struct List {
    /// Each pair, with the number of its line.
    pairs: Vec<(usize, Pair)>,
    /// The order that a heading such as `x,y` gives.
    heading: Option<Coordinates>,
    /// Whether a table's heading, a size or a count of the pairs shows that the first pair is a
    /// cell.
    starts_with_cell: bool,
    /// A single number that follows the first pair, as its line, its value and the line's text. If
    /// the first pair is a size, this is usually the count of the others.
    number_after_first: Option<(usize, i64, String)>,
}

/// Says whether the segments are pairs. A grid with a size on top is not, and nor is a grid of 0
/// and 1 that is two squares wide: one that repeats a row, fills the board, or has its mark named.
pub(super) fn recognises(segments: &[Segment], options: &ReadOptions) -> bool {
    let mut pairs = Vec::new();
    let mut others = 0;
    for Segment { text, .. } in segments {
        match pairs_in(text) {
            Some(found) => pairs.extend(found),
            None if has_word(text) || text.trim().is_empty() || is_size(text) => {}
            None => others += usize::from(heading_order(text).is_none() && rule_in(text).is_none()),
        }
    }
    let is_binary = pairs.iter().flatten().all(|number| matches!(number, 0 | 1));
    let repeats = || pairs.iter().collect::<BTreeSet<_>>().len() < pairs.len();
    let board = options.expected_board();
    let fills_board = board.width() == Some(2) && board.height() == Some(pairs.len() as u32);
    let has_heading = || segments.iter().any(|it| heading_order(&it.text).is_some());
    let is_meant_as_grid = || (fills_board || options.live_mark().is_some()) && !has_heading();
    let is_narrow_grid =
        is_binary && options.coordinates.is_none() && (repeats() || is_meant_as_grid());
    // A single pair may be the size above a grid whose rows were not counted as such.
    let may_be_row = |Segment { text, .. }: &Segment| {
        let has_live_mark = options.live_mark().is_some_and(|mark| text.contains(mark));
        text.trim() == "1" || text.len() > 60 || has_live_mark && !is_size(text)
    };
    // Rows such as `0 0` on spaces are not pairs, if the user named that mark.
    let is_all_live_marks = options
        .live_mark()
        .is_some_and(|mark| pairs.iter().flatten().all(|number| mark.parse() == Ok(*number)));
    pairs.len() > others
        && !is_narrow_grid
        && !is_all_live_marks
        && (pairs.len() > 1 || !segments.iter().any(may_be_row))
}

/// Reads a list of pairs. `length` is the text's size in bytes, and `has_only_cells` says whether
/// the first pair is known not to be a size.
pub(super) fn read(
    segments: &[Segment],
    has_only_cells: bool,
    options: &ReadOptions,
    length: usize,
) -> Result<ParsedFile, ReadError> {
    let mut file = ParsedFile::new("number pairs");
    let mut list = parse_list(segments, &mut file)?;
    list.starts_with_cell |= has_only_cells;
    let order = options.coordinates.or(list.heading).unwrap_or_default();
    let board = options.expected_board();
    let mut text = format!("the pairs were read as {order}");
    if let [rest @ .., (_, END)] = &list.pairs[..] {
        let is_negative = |(_, pair): &(usize, Pair)| pair.iter().any(|&number| number < 0);
        if board.area().is_none() && rest.iter().any(is_negative) {
            text += ", and the last, -1 -1, as a cell";
        } else {
            list.pairs.pop();
        }
    }
    let remedy = options.coordinates.is_none().then_some(Remedy::ChooseCoordinates);
    file.notices.push(Message { text, remedy });

    let size = take_size(&mut list, order, board, &mut file.notices)?;
    let size = size.map(|[first, second]| match order {
        Coordinates::Xy | Coordinates::XyFromOne => [first, second],
        _ => [second, first],
    });
    let pattern = to_pattern(&list.pairs, order, size, options, length)?;
    Ok(ParsedFile { pattern, placement: Placement::TopLeft, ..file })
}

/// Reads cells whose x and y were given by name, each with the number of its line. `length` is the
/// text's size in bytes.
pub(super) fn read_points(
    points: &[(usize, Pair)],
    options: &ReadOptions,
    length: usize,
) -> Result<ParsedFile, ReadError> {
    let from_one = options.coordinates.is_some_and(counts_from_one);
    let order = if from_one { Coordinates::XyFromOne } else { Coordinates::Xy };
    let pattern = to_pattern(points, order, None, options, length)?;
    Ok(ParsedFile { pattern, placement: Placement::TopLeft, ..ParsedFile::new("a list of cells") })
}

/// Says whether the top-left square is (1, 1) in this convention.
fn counts_from_one(order: Coordinates) -> bool {
    order.square(1, 1) == (0, 0)
}

/// Collects the pairs, and gives `file` the titles and comments. Any other line is refused.
fn parse_list(segments: &[Segment], file: &mut ParsedFile) -> Result<List, ReadError> {
    let all = segments.iter().filter_map(|segment| pairs_in(&segment.text)).flatten();
    let count = all.filter(|&pair| pair != END).count() as i64;
    let mut list = List::default();
    for Segment { line, text, .. } in segments.iter().filter(|it| !it.text.chars().all(is_gap)) {
        if let Some(found) = pairs_in(text) {
            list.pairs.extend(found.into_iter().map(|pair| (*line, pair)));
            continue;
        }
        let numbers: Option<Vec<i64>> = fields(text).map(|field| field.parse().ok()).collect();
        let is_title = has_word(text) && fields(text).take_while(|it| !has_word(it)).count() < 2;
        let is_comment = comment(text).is_some();
        let is_before_pairs = list.pairs.is_empty();
        let is_after_first = list.pairs.len() == 1 && count > 1;
        let is_after_end = list.pairs.last().is_some_and(|last| last.1 == END);
        match (numbers.as_deref(), heading_order(text)) {
            _ if is_half_pair(text) => return Err(not_a_pair(text).on_line(*line)),
            (Some(&[number]), _) if is_before_pairs && number == count => {
                list.starts_with_cell = true;
            }
            (Some(&[first, second, number]), _) if is_before_pairs => {
                list.pairs.push((*line, [first, second]));
                list.number_after_first = Some((*line, number, text.to_string()));
            }
            (Some(&[number]), _) if is_after_first && list.number_after_first.is_none() => {
                list.number_after_first = Some((*line, number, text.to_string()));
            }
            _ if list.heading.is_some() && is_size(text) => {
                return Err(not_a_pair(text).on_line(*line));
            }
            (_, Some(order)) if is_before_pairs || is_after_first => {
                list.heading = Some(order);
                // "rows cols" is over a size, but "row col" is over the cells.
                let is_plural = text.to_lowercase().contains("rows");
                list.starts_with_cell |= is_before_pairs && !is_comment && !is_plural;
            }
            _ if is_comment || rule_in(text).is_some() => titles::read(text, *line, file),
            _ if is_before_pairs && (is_title || is_size(text)) => {
                list.starts_with_cell |= size_numbers(text).is_some_and(|it| it.len() == 2);
                titles::read(text, *line, file);
            }
            _ if is_after_end && is_title => {}
            _ => return Err(not_a_pair(text).on_line(*line)),
        }
    }
    Ok(list)
}

/// Removes and returns the first pair if it is a size, and not a cell. A notice tells of that, or
/// of a first pair that was kept as a cell although it could be a size.
fn take_size(
    list: &mut List,
    order: Coordinates,
    board: Board,
    notices: &mut Vec<Message>,
) -> Result<Option<Pair>, ReadError> {
    let [(line, size @ [first, second]), ref rest @ ..] = list.pairs[..] else { return Ok(None) };
    let others = || rest.iter().map(|(_, pair)| *pair);
    let encloses = |[a, b]: Pair| !rest.is_empty() && others().all(|it| it[0] <= a && it[1] <= b);
    let could_be_size = first > 0 && second > 0 && (encloses(size) || encloses([second, first]));
    let last_square = size.map(|side| side.saturating_sub((!counts_from_one(order)).into()));
    let touches = others().any(|it| it[0].abs_diff(first) <= 1 && it[1].abs_diff(second) <= 1);
    let is_beyond = encloses(last_square) && !touches && !list.starts_with_cell;
    let is_counted = list.number_after_first.as_ref().is_some_and(|it| it.1 == rest.len() as i64);
    let sides = [board.width(), board.height()].map(|side| side.map(i64::from));
    let is_boards_size = [size, [second, first]].iter().any(|size| size.map(Some) == sides);
    let is_size = could_be_size && (is_beyond || is_counted)
        || is_boards_size && !rest.is_empty() && !counts_from_one(order);

    let subject = format!("the first pair, {first} {second} on line {line},");
    if is_size {
        notices.push(format!("{subject} was read as a size, and not as a cell").into());
        list.pairs.remove(0);
    } else if could_be_size && (!touches || encloses(last_square)) {
        let text = format!("{subject} was read as a cell");
        notices.push(Message::new(text, "remove it if it is the board's size"));
    }
    match &list.number_after_first {
        Some((line, _, text)) if !is_size => {
            return Err(not_a_pair(text).on_line(*line));
        }
        Some((line, number, _)) if !is_counted => {
            let count = list.pairs.len();
            let notice = format!("{number} on line {line} was skipped: there are {count} pairs");
            notices.push(notice.into());
        }
        _ => {}
    }
    Ok(is_size.then_some(size))
}

/// Makes a pattern of the pairs, counted from the board's top-left. `size` is the width and height
/// that the file gives, and `length` is the text's size in bytes.
fn to_pattern(
    pairs: &[(usize, Pair)],
    order: Coordinates,
    size: Option<[i64; 2]>,
    options: &ReadOptions,
    length: usize,
) -> Result<Pattern, ReadError> {
    let board = if options.at.is_some() { Board::INFINITE } else { options.expected_board() };
    let mut builder = RowBuilder::new(length);
    for &(line, pair) in pairs {
        let moved = square(pair, order, size, board).and_then(|(x, y)| builder.move_to(x, y));
        moved.map_err(|error| error.on_line(line))?;
        builder.push_bits(1, 1);
    }
    Ok(builder.finish())
}

/// Returns the column and row that a pair names. If that is off the board, the error suggests a
/// larger board: one of the file's own `size`, if it gives one.
fn square(
    [first, second]: Pair,
    order: Coordinates,
    size: Option<[i64; 2]>,
    board: Board,
) -> Result<(i64, i64), ReadError> {
    let (x, y) = order.square(within_limit(first)?, within_limit(second)?);
    let is_on = |at: i64, side: Option<u32>| side.is_none_or(|side| (0..side.into()).contains(&at));
    if is_on(x, board.width()) && is_on(y, board.height()) {
        return Ok((x, y));
    }
    let side = |at: i64, side: Option<u32>| (at + 2).max(side.unwrap_or(0).into());
    let size = size.filter(|size| x < size[0] && y < size[1]);
    let [width, height] = size.unwrap_or([side(x, board.width()), side(y, board.height())]);
    let larger = if x < 0 || y < 0 { "infinite".into() } else { format!("{width}x{height}") };
    let cause = format!("the pair {first} {second}, read as {order}, is off the board, {board}");
    Err(ReadError::new(cause, Remedy::CheckCoordinates(larger)))
}

/// Parses a segment that is one pair, or several such as `1,2 3,4` or `1 2; 3 4`. A comment may
/// follow them.
fn pairs_in(text: &str) -> Option<Vec<Pair>> {
    (has_any(text, b"0123456789") && has_gap(text)).then_some(())?;
    let pair = |text: &str| {
        let mut numbers = fields(text).map(|word| word.replace('−', "-").parse().ok());
        let pair = [numbers.next()??, numbers.next()??];
        numbers.next().is_none().then_some(pair)
    };
    let before_comment = text.split(['#', '/']).next().filter(|_| has_word(text));
    let text = before_comment.unwrap_or(text).trim_matches(is_gap);
    let split =
        |between: &[char]| text.split(between).filter(|part| !part.is_empty()).map(pair).collect();
    let several = || [&[';'][..], &[' ', '\t'], &[',']].into_iter().find_map(split);
    pair(text).map(|pair| vec![pair]).or_else(several).filter(|pairs: &Vec<_>| !pairs.is_empty())
}

/// Reads the order that a heading such as `x,y` or `row col` gives.
fn heading_order(text: &str) -> Option<Coordinates> {
    // Each heading has a y or the w of "row".
    has_any(text, b"yYwW").then_some(())?;
    let text = text.to_lowercase();
    let axis = |word: &str| match word {
        "x" | "col" | "cols" | "column" | "columns" => Some('x'),
        "y" | "row" | "rows" => Some('y'),
        _ => None,
    };
    match text.split(|c: char| !c.is_alphabetic()).filter_map(axis).collect::<String>().as_str() {
        "xy" => Some(Coordinates::Xy),
        "yx" => Some(Coordinates::RowColumn),
        _ => None,
    }
}

/// Says whether the text is two fields of a table, only one of them a number.
fn is_half_pair(text: &str) -> bool {
    let fields: Vec<&str> = text.split(SEPARATORS).collect();
    fields.len() == 2 && fields.iter().any(|field| field.parse::<i64>().is_ok())
}

/// Makes the error for a line that should have been a pair.
fn not_a_pair(text: &str) -> ReadError {
    let cause = format!("{} is not a pair of whole numbers", quoted(text));
    ReadError::new(cause, "give each live cell two numbers, such as 3 4")
}
