//! Lists of number pairs, one for each live cell.

use std::collections::BTreeSet;

use super::grid::comment;
use super::marks::{SEPARATORS, has_word, is_gap, is_size};
use super::pieces::Piece;
use crate::format::canvas::{Canvas, within_limit};
use crate::format::draft::Anchor;
use crate::format::{Coordinates, Draft, ReadError, ReadOptions};
use crate::model::board::Board;
use crate::model::message::{Message, Remedy};
use crate::text::quoted;

/// The pair that may close a list.
const END: [i64; 2] = [-1, -1];

/// Reads a piece that is one pair, or several such as `1,2 3,4` or `1 2; 3 4`.
fn pairs_in(text: &str) -> Option<Vec<[i64; 2]>> {
    let pair = |text: &str| {
        let words = text.split(is_gap).filter(|word| !word.is_empty());
        let mut numbers = words.map(|word| word.replace('−', "-").parse().ok());
        let pair = [numbers.next()??, numbers.next()??];
        numbers.next().is_none().then_some(pair)
    };
    let text = text
        .split(['#', '/'])
        .next()
        .filter(|_| has_word(text))
        .unwrap_or(text)
        .trim_matches(is_gap);
    let split =
        |between: &[char]| text.split(between).filter(|part| !part.is_empty()).map(pair).collect();
    let several = || [&[';'][..], &[' ', '\t'], &[',']].into_iter().find_map(split);
    pair(text).map(|pair| vec![pair]).or_else(several).filter(|pairs: &Vec<_>| !pairs.is_empty())
}

/// Says whether the pieces are pairs, and not a grid with a size on top or one two squares wide.
pub(super) fn recognises(pieces: &[Piece], options: &ReadOptions) -> bool {
    let (mut pairs, mut others) = (Vec::new(), 0);
    for Piece { text, .. } in pieces {
        match pairs_in(text) {
            Some(found) => pairs.extend(found),
            None if has_word(text) || text.trim().is_empty() || is_size(text) => {}
            None => others += usize::from(heading_order(text).is_none()),
        }
    }
    let is_binary = pairs.iter().flatten().all(|number| matches!(number, 0 | 1));
    let repeats = || pairs.iter().collect::<BTreeSet<_>>().len() < pairs.len();
    pairs.len() > others
        && !(is_binary && options.coordinates.is_none() && repeats())
        && (pairs.len() > 1
            || !pieces.iter().any(|piece| piece.text.trim() == "1" || piece.text.len() > 60))
}

/// Reads the order that a heading such as `x,y` or `row col` gives.
fn heading_order(text: &str) -> Option<Coordinates> {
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

/// Reads the pairs, which came from `length` bytes.
pub(super) fn read(
    pieces: &[Piece],
    options: &ReadOptions,
    length: usize,
) -> Result<Draft, ReadError> {
    let mut draft = Draft { format: "number pairs", anchor: Anchor::Corner, ..Draft::default() };
    let (mut pairs, mut heading) = (Vec::new(), None);
    for Piece { line, text } in pieces.iter().filter(|piece| !piece.text.chars().all(is_gap)) {
        let numbers = text.split(is_gap).take_while(|word| !has_word(word));
        let is_title = has_word(text) && numbers.filter(|word| !word.is_empty()).count() < 2;
        let is_heading = is_title || is_size(text) || heading_order(text).is_some();
        let is_count = || pairs.is_empty() && text.trim().parse() == Ok(count_pairs(pieces));
        if let Some(found) = pairs_in(text) {
            pairs.extend(found.into_iter().map(|pair| (*line, pair)));
        } else if is_half_pair(text) || heading.is_some() && is_size(text) && !is_count() {
            return Err(not_a_pair(text).on_line(*line));
        } else if comment(text).is_some() || pairs.is_empty() && is_heading {
            match heading_order(text).filter(|_| pairs.is_empty()) {
                Some(order) => heading = Some(order),
                None => draft.read_title(comment(text), text),
            }
        } else if !(is_title && pairs.last().is_some_and(|last| last.1 == END)) {
            return Err(not_a_pair(text).on_line(*line));
        }
    }
    let order = options.coordinates.or(heading).unwrap_or_default();
    let mut notice = format!("the pairs were read as {order}");
    let board = options.expected_board();
    let is_negative = |(_, pair): &(usize, [i64; 2])| pair.iter().any(|&number| number < 0);
    let is_open = board.area().is_none();
    if let [rest @ .., (_, END)] = &pairs[..] {
        if is_open && rest.iter().any(is_negative) {
            notice += ", and the last, -1 -1, as a cell";
        } else {
            pairs.pop();
        }
    }
    if pairs.len() > 1 && is_board_size(pairs[0].1, order, board) {
        pairs.remove(0);
        notice += ", and the first as the board's size";
    }
    let remedy = options.coordinates.is_none().then_some(Remedy::ChooseCoordinates);
    draft.notices.push(Message { text: notice, remedy });
    let mut canvas = Canvas::new(length);
    for (line, pair) in pairs {
        let drawn = square(pair, order, options).and_then(|(x, y)| canvas.move_to(x, y));
        drawn.map_err(|error| error.on_line(line))?;
        canvas.push_bits(1, 1);
    }
    Ok(Draft { pattern: canvas.finish(), ..draft })
}

/// Counts the pairs, other than one that closes the list.
fn count_pairs(pieces: &[Piece]) -> usize {
    pieces
        .iter()
        .filter_map(|piece| pairs_in(&piece.text))
        .flatten()
        .filter(|&pair| pair != END)
        .count()
}

/// Says whether the text is two fields of a table, only one of them a number.
fn is_half_pair(text: &str) -> bool {
    let fields: Vec<&str> = text.split(SEPARATORS).collect();
    fields.len() == 2 && fields.iter().any(|field| field.parse::<i64>().is_ok())
}

/// Describes a line that should have been a pair.
fn not_a_pair(text: &str) -> ReadError {
    let cause = format!("{} is not a pair of whole numbers", quoted(text));
    ReadError::new(cause, "give each live cell two numbers, such as 3 4")
}

/// Says whether a pair is the board's size, and so just off the board.
fn is_board_size([first, second]: [i64; 2], order: Coordinates, board: Board) -> bool {
    let sides = [board.width(), board.height()].map(|side| side.map(i64::from));
    order.square(0, 0) == (0, 0)
        && [[first, second], [second, first]].iter().any(|size| size.map(Some) == sides)
}

/// Returns the square that a pair names, counted from the board's top-left, if it is on the board.
fn square(
    [first, second]: [i64; 2],
    order: Coordinates,
    options: &ReadOptions,
) -> Result<(i64, i64), ReadError> {
    let (x, y) = order.square(within_limit(first)?, within_limit(second)?);
    let board = options.expected_board();
    let is_on = |at: i64, side: Option<u32>| side.is_none_or(|side| (0..side.into()).contains(&at));
    if options.at.is_some() || is_on(x, board.width()) && is_on(y, board.height()) {
        return Ok((x, y));
    }
    let side = |at: i64, side: Option<u32>| (at + 2).max(side.unwrap_or(0).into());
    let larger = format!("{}x{}", side(x, board.width()), side(y, board.height()));
    let cause = format!("the pair {first} {second}, read as {order}, is off the board, {board}");
    let remedy = if x < 0 || y < 0 { "infinite" } else { &larger };
    Err(ReadError::new(cause, Remedy::CheckCoordinates(remedy.into())))
}
