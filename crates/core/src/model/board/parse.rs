//! Parses a board, written in words (`torus:30x20`) or in Golly's notation (`T30,20`).

use std::str::FromStr;

use super::definition::{Board, Edges};
use crate::model::message::{Explain, Message};

/// The longest side of a bounded board, as in Golly.
const LONGEST_SIDE: u32 = 2_000_000_000;

/// Why some text is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain())]
pub struct BoardError {
    text: String,
    cause: &'static str,
}

impl Explain for BoardError {
    /// Says what is wrong with the text, and lists the ways to write a board.
    fn explain(&self) -> Message {
        Message::new(
            format!("{:?} is not a board: {}", self.text, self.cause),
            "write infinite, classic, 100x100, bordered:WxH, torus:WxH, klein:WxH, cross:WxH, \
             sphere:N, or Golly's notation such as T30+5,20",
        )
    }
}

/// One side in Golly's notation: a length, then perhaps a star (for a twist) and a shift.
#[derive(Clone, Copy)]
struct Side {
    length: u32,
    twisted: bool,
    shift: i32,
}

impl FromStr for Board {
    type Err = BoardError;

    /// Reads a board in either notation, whatever the case.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let plain: String = text.to_lowercase().split_whitespace().collect();
        parse(plain.trim_start_matches(':'))
            .map_err(|cause| BoardError { text: text.into(), cause })
    }
}

/// Reads a board from lower-case text with no spaces.
fn parse(text: &str) -> Result<Board, &'static str> {
    let (word, size) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let size = size.trim_start_matches(':');
    match word {
        "infinite" if size.is_empty() => return Ok(Board::INFINITE),
        "classic" if size.is_empty() => return Ok(Board::CLASSIC),
        _ if size.is_empty() => return Err("it has no size"),
        _ => {}
    }
    let (first, second) = match size.split_once([',', 'x', '×']) {
        // Golly reads `T,40` as a tube, and `T40,` as a square.
        Some(("", second)) if word.len() == 1 => (side("0")?, side(second)?),
        Some((first, "")) if word.len() == 1 => (side(first)?, side(first.trim_end_matches('*'))?),
        Some((first, second)) => (side(first)?, side(second)?),
        None => side(size).map(|only| (only, Side { twisted: false, shift: 0, ..only }))?,
    };
    let (width, height) = (first.length, second.length);
    let is_unlimited = width == 0 || height == 0;
    let edges = edges(word, first, second)?;
    match edges {
        Edges::Infertile if width < 3 || height < 3 => Err("a border needs at least 3x3 squares"),
        Edges::Sphere if width != height => Err("a sphere is as wide as it is tall"),
        _ if is_unlimited && word.len() != 1 => {
            Err("a side has no squares (Golly's T0,20 or P0,20 has no limit one way)")
        }
        Edges::Dead | Edges::Torus { shift_x: 0, shift_y: 0 } if width == 0 && height == 0 => {
            Ok(Board::INFINITE)
        }
        Edges::Dead | Edges::Torus { shift_x: 0, shift_y: 0 } => Ok(Board { width, height, edges }),
        _ if is_unlimited => Err("only a plane or an unshifted torus can have no limit one way"),
        _ => Ok(Board { width, height, edges }),
    }
}

/// Works out the edges from the board's word or letter, and the marks on its sides.
fn edges(word: &str, first: Side, second: Side) -> Result<Edges, &'static str> {
    let is_twisted = first.twisted || second.twisted;
    let is_shifted = first.shift != 0 || second.shift != 0;
    match word {
        "k" | "klein" => {
            let (twisted, straight) = if first.twisted { (first, second) } else { (second, first) };
            if straight.twisted || straight.shift != 0 {
                return Err("a Klein bottle has one twisted side, and only that can be shifted");
            }
            let shifted = twisted.shift != 0 && twisted.length.is_multiple_of(2);
            Ok(Edges::Klein { mirrors_x: first.twisted, shifted })
        }
        _ if is_twisted => Err("only a Klein bottle has a twisted side"),
        "t" | "torus" if first.shift != 0 && second.shift != 0 => {
            Err("only one side can be shifted")
        }
        "t" | "torus" => Ok(Edges::Torus { shift_x: first.shift, shift_y: second.shift }),
        _ if is_shifted => Err("only a torus or a Klein bottle can be shifted"),
        "" | "p" | "plane" => Ok(Edges::Dead),
        "bordered" => Ok(Edges::Infertile),
        "c" | "cross" => Ok(Edges::Cross),
        "s" | "sphere" => Ok(Edges::Sphere),
        _ => Err("there is no such kind"),
    }
}

/// Reads one side, such as `30`, `30+5` or `30*+1`.
fn side(text: &str) -> Result<Side, &'static str> {
    let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let digits = length.strip_suffix('*').unwrap_or(length);
    let twisted = digits != length;
    let length = digits.parse().ok().filter(|&length| length <= LONGEST_SIDE);
    let length = length.ok_or("a side must be a whole number, up to 2000000000")?;
    let shift = if shift.is_empty() { Ok(0) } else { shift.parse::<i32>() };
    let shift = shift.map_err(|_| "a shift must be a whole number")?;
    Ok(Side { length, twisted, shift: shift.checked_rem(length as i32).unwrap_or(shift) })
}
