//! The `N` field of a range rule, which gives its neighbourhood: `NM`, `N+`, `N@891891`,
//! `NW123401323`.
//!
//! `N@` has a bit for each cell but the middle one, and `NW` one or two digits for each cell, with
//! the top bit as its sign. After `NW`, a comma and a digit for each state give the states'
//! weights. Either may end in `H` for hexagons or `L` for triangles.

use crate::model::rule::families::shape::Shape;
use crate::model::rule::lattice::Lattice;

/// The longest range of a Gaussian neighbourhood, as in Golly.
const LONGEST_GAUSSIAN: i32 = 50;

/// The longest range on triangles, where a shape reaches twice as many columns.
const LONGEST_TRIANGULAR: i32 = 250;

/// Reads the lower-case text after the `N`. Returns the shape, and any weights for the states.
pub(super) fn parse(
    text: &str,
    range: i32,
    states: u16,
) -> Result<(Shape, Option<Vec<u8>>), String> {
    let Some(rest) = text.strip_prefix(['@', 'w']) else { return Ok((named(text, range)?, None)) };
    let (rest, lattice) = match (rest.strip_suffix('h'), rest.strip_suffix('l')) {
        (Some(rest), _) => (rest, Lattice::Hexagonal),
        (_, Some(rest)) => (rest, Lattice::Triangular),
        _ => (rest, Lattice::Square),
    };
    if text.starts_with('@') {
        return Ok((custom(&hexadecimal(rest)?, lattice, range)?, None));
    }
    let (of_cells, of_states) = rest.split_once(',').map_or((rest, None), |(a, b)| (a, Some(b)));
    let state_weights = of_states.map(hexadecimal).transpose()?;
    if state_weights.as_ref().is_some_and(|weights| weights.len() != usize::from(states)) {
        return Err(format!("it needs a weight for each of its {states} states"));
    }
    Ok((weighted(&hexadecimal(of_cells)?, lattice, range)?, state_weights))
}

/// Writes the text after the `N` with its letters in capitals, and its digits as they are.
pub(super) fn to_text(text: &str) -> String {
    let is_digit = |at: usize, c: char| at > 0 && c.is_ascii_hexdigit();
    text.char_indices()
        .map(|(at, c)| if is_digit(at, c) { c } else { c.to_ascii_uppercase() })
        .collect()
}

/// Returns the shape that one character names.
fn named(name: &str, range: i32) -> Result<Shape, String> {
    let contains: fn(i32, i32, i32) -> bool = match name {
        "m" => |_, _, _| true,
        "n" => |dx, dy, range| dx.abs() + dy.abs() <= range,
        "c" => |dx, dy, range| dx * dx + dy * dy <= range * range + range,
        "2" => |dx, dy, range| dx * dx + dy * dy <= range * range,
        "b" => |dx, dy, _| (dx + dy) % 2 != 0,
        "d" => |dx, dy, _| (dx + dy) % 2 == 0,
        "+" => |dx, dy, _| dx * dy == 0,
        "x" => |dx, dy, _| dx.abs() == dy.abs(),
        "*" => |dx, dy, _| dx * dy == 0 || dx.abs() == dy.abs(),
        "#" => |dx, dy, _| dx.abs() == 1 || dy.abs() == 1,
        "h" => |dx, dy, range| (dx - dy).abs() <= range,
        "a" => |dx, dy, _| dx * dy == 0 || dx == dy,
        "3" => |dx, dy, _| if dx > 0 || dy > 0 { dx == dy } else { dx * dy == 0 },
        "l" if range <= LONGEST_TRIANGULAR => {
            let reach = |dy: i32| 2 * range - if dy < 0 { -dy - 1 } else { dy };
            let contains = |dx: i32, dy: i32| dy.abs() <= range && dx.abs() <= reach(dy);
            return Ok(Shape::unweighted(Lattice::Triangular, 2 * range, contains));
        }
        "g" if range <= LONGEST_GAUSSIAN => {
            let weight =
                |dx: i32, dy: i32| ((range + 1 - dx.abs()) * (range + 1 - dy.abs())) as i16;
            return Ok(Shape::new(Lattice::Square, range, weight));
        }
        "l" => return Err(format!("the range of NL is at most {LONGEST_TRIANGULAR}")),
        "g" => return Err(format!("the range of NG is at most {LONGEST_GAUSSIAN}")),
        _ => return Err("N must be followed by one of M N C 2 B D + X * # H A 3 L G @ W".into()),
    };
    let lattice =
        if matches!(name, "h" | "a" | "3") { Lattice::Hexagonal } else { Lattice::Square };
    Ok(Shape::unweighted(lattice, range, |dx, dy| contains(dx, dy, range)))
}

/// Returns the shape that has a cell for each set bit of some digits.
fn custom(digits: &[u8], lattice: Lattice, range: i32) -> Result<Shape, String> {
    let needed = (range * (range + 1)) as usize;
    if digits.len() != needed {
        return Err(format!("N@ takes {needed} digits at this range, not {}", digits.len()));
    }
    let mut bits = digits.iter().flat_map(|digit| (0..4).rev().map(move |bit| digit >> bit & 1));
    let weight = |dx, dy| if (dx, dy) == (0, 0) { 0 } else { bits.next().unwrap_or(0).into() };
    Ok(Shape::new(lattice, range, weight))
}

/// Returns the shape whose weights have one digit each, or two.
fn weighted(digits: &[u8], lattice: Lattice, range: i32) -> Result<Shape, String> {
    let cells = (2 * range as usize + 1).pow(2);
    if digits.len() != cells && digits.len() != 2 * cells {
        return Err(format!(
            "NW takes {cells} or {} digits at this range, not {}",
            2 * cells,
            digits.len()
        ));
    }
    let mut weights = digits.chunks(digits.len() / cells).map(|digits| {
        let size = digits[1..].iter().fold(digits[0] & 7, |high, low| high << 4 | low);
        if digits[0] < 8 { i16::from(size) } else { -i16::from(size) }
    });
    Ok(Shape::new(lattice, range, |_, _| weights.next().unwrap_or(0)))
}

/// Reads hexadecimal digits.
fn hexadecimal(text: &str) -> Result<Vec<u8>, String> {
    let digit = |c: char| {
        c.to_digit(16).map(|it| it as u8).ok_or(format!("{c:?} is not a hexadecimal digit"))
    };
    text.chars().map(digit).collect()
}
