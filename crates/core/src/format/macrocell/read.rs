//! Reads Macrocell straight into a pattern's quadtree.

use num_bigint::BigInt;

use super::timeline::Timeline;
use crate::format::error::ReadError;
use crate::format::kind::Format;
use crate::format::read::memory;
use crate::format::read::number::big_number;
use crate::format::read::parsed::ParsedFile;
use crate::model::limits::MACROCELL_DEPTH;
use crate::model::pattern::Pattern;
use crate::model::pattern::node::{self, Tree};
use crate::model::pattern::tile::{EMPTY_PLANE, Plane, TILE_LEVEL};
use crate::text::{Line, quoted};

/// The level of a two-state leaf, which is 8×8.
pub(super) const LEAF_LEVEL: u32 = 3;
/// The memory is checked once in so many lines.
const LINES_PER_CHECK: usize = 1 << 14;

/// A square that a line defined.
enum Square {
    /// Up to 8×8 cells: a word for each bit of the state, with a byte for each row.
    Small([u64; 8]),
    /// Between 8×8 and a tile: the numbers of its four quarters.
    Middle([usize; 4]),
    /// A tile, or larger.
    Large(Tree),
}

/// The squares so far, each with its level. Number 0 is empty, at any level.
struct Squares(Vec<(u32, Square)>);

/// Reads the lines that follow `[M2]`.
pub(in crate::format) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>>,
) -> Result<ParsedFile, ReadError> {
    let mut file = ParsedFile::new("Macrocell");
    file.plain_format = Some(Format::Macrocell);
    let mut squares = Squares(vec![(0, Square::Large(None))]);
    let mut timeline = Timeline::default();
    for line in lines {
        let text = line.text.trim();
        if line.number % LINES_PER_CHECK == 0 {
            squares.require_memory()?;
        }
        let outcome = match text.as_bytes().first() {
            None => Ok(()),
            _ if text.starts_with("#FRAME") => timeline.read(text, squares.last()),
            Some(b'#') => read_tagged(&text[1..], line.number, &mut file),
            Some(b'.' | b'*' | b'$') => squares.add_leaf(text),
            Some(_) => squares.add_branch(text),
        };
        outcome.map_err(|error| error.on_line(line.number))?;
    }
    if squares.last() == 0 && !file.rule_files.is_empty() {
        file.notices.push("no cells follow its rule file: it may be cut short".into());
    }
    let root = timeline.choose(squares.last(), &mut file);
    // A whole file ends with its root, which is larger than every other square.
    if let [earlier @ .., (last, _)] = &squares.0[..]
        && root.is_none()
        && earlier.iter().any(|(level, _)| level >= last)
    {
        return Err(damaged("it is cut short, since its last square is not its largest"));
    }
    Ok(ParsedFile { pattern: squares.pattern(root.unwrap_or(squares.last())), ..file })
}

/// Reads a `#` line, given without its `#`.
fn read_tagged(line: &str, number: usize, file: &mut ParsedFile) -> Result<(), ReadError> {
    let (tag, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match tag {
        "R" | "r" => file.set_rule(value, number),
        "G" | "g" => file.generation = big_number(&value.replace(',', ""), "generation")?,
        _ => file.read_tagged(line),
    }
    Ok(())
}

/// Makes the error for a damaged file.
fn damaged(cause: impl AsRef<str>) -> ReadError {
    ReadError::new(cause, "the file is damaged; fetch or save it again")
}

/// Reads five numbers with spaces between them.
fn five_numbers(text: &str) -> Option<[usize; 5]> {
    let mut words = text.split_ascii_whitespace();
    let mut numbers = [0; 5];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    words.next().is_none().then_some(numbers)
}

impl Squares {
    /// Returns the number of the last square.
    fn last(&self) -> usize {
        self.0.len() - 1
    }

    /// Fails unless there is memory for the lines until the next check, if each is a tile of eight
    /// planes, and for this list to grow.
    fn require_memory(&self) -> Result<(), ReadError> {
        let tiles = LINES_PER_CHECK * 9 * size_of::<Plane>();
        let will_grow = self.0.len() + LINES_PER_CHECK > self.0.capacity();
        let list = if will_grow { 2 * size_of_val(&self.0[..]) } else { 0 };
        memory::require(tiles + list, 1)
    }

    /// Adds an 8×8 square written with `.`, `*` and `$`.
    fn add_leaf(&mut self, text: &str) -> Result<(), ReadError> {
        let mut x = 0_usize;
        let mut y = 0_usize;
        let mut cells = 0_u64;
        let mut is_valid = true;
        for mark in text.bytes() {
            let is_live = mark == b'*';
            let ends_row = mark == b'$';
            is_valid &= (is_live & (x | y < 8)) | ends_row | (mark == b'.');
            cells |= u64::from(is_live) << ((x + 8 * y) % 64);
            x = (x + 1) * usize::from(!ends_row);
            y += usize::from(ends_row);
        }
        if !is_valid {
            return Err(damaged(format!("{} is not an 8x8 square of cells", quoted(text))));
        }
        self.0.push((LEAF_LEVEL, Square::Small([cells, 0, 0, 0, 0, 0, 0, 0])));
        Ok(())
    }

    /// Adds a square written as its level and its four quarters, which at level 1 are states.
    fn add_branch(&mut self, text: &str) -> Result<(), ReadError> {
        let Some([level @ (1..), quarters @ ..]) = five_numbers(text) else {
            return Err(damaged(format!("{} is not a level and four quarters", quoted(text))));
        };
        if level > MACROCELL_DEPTH as usize {
            let cause = format!("level {level} is past the limit of {MACROCELL_DEPTH}");
            return Err(ReadError::new(cause, "move the pattern's parts nearer to the origin"));
        }
        let level = level as u32;
        let is_valid = |&number: &usize| match level {
            1 => number < 256,
            _ => number == 0 || self.0.get(number).is_some_and(|square| square.0 == level - 1),
        };
        if let Some(number) = quarters.iter().find(|number| !is_valid(number)) {
            let wanted = format!("an earlier square of level {}", level - 1);
            return Err(damaged(format!(
                "{number} is not {}",
                if level == 1 { "a state" } else { &wanted }
            )));
        }
        let square = match level {
            ..=LEAF_LEVEL => Square::Small(self.joined(level, quarters)),
            _ if level < TILE_LEVEL => Square::Middle(quarters),
            TILE_LEVEL => Square::Large(self.tile(level, &Square::Middle(quarters))),
            _ => Square::Large(node::branch(quarters.map(|number| self.tree(number)))),
        };
        self.0.push((level, square));
        Ok(())
    }

    /// Joins four states, or four squares of side 2 or 4.
    fn joined(&self, level: u32, quarters: [usize; 4]) -> [u64; 8] {
        let half = 1 << (level - 1);
        let bits = |number: usize, plane: usize| match self.0.get(number) {
            _ if level == 1 => (number >> plane & 1) as u64,
            Some((_, Square::Small(planes))) => planes[plane],
            _ => 0,
        };
        let placed = quarters.into_iter().zip([0, half, 8 * half, 9 * half]);
        std::array::from_fn(|plane| {
            placed.clone().fold(0, |word, (number, shift)| word | bits(number, plane) << shift)
        })
    }

    /// Returns a square that is a tile or larger.
    fn tree(&self, number: usize) -> Tree {
        match &self.0[number].1 {
            Square::Large(tree) => tree.clone(),
            _ => None,
        }
    }

    /// Makes a tile with a square in its top-left corner.
    fn tile(&self, level: u32, square: &Square) -> Tree {
        let mut planes = vec![EMPTY_PLANE];
        self.draw(level, square, [0, 0], &mut planes);
        node::tile(planes)
    }

    /// Draws a square into a tile.
    fn draw(&self, level: u32, square: &Square, [x, y]: [usize; 2], planes: &mut Vec<Plane>) {
        match square {
            Square::Small(words) => {
                for (plane, word) in words.iter().enumerate().filter(|(_, word)| **word != 0) {
                    planes.resize(planes.len().max(plane + 1), EMPTY_PLANE);
                    for (row, cells) in planes[plane][y..y + 8].iter_mut().zip(word.to_le_bytes()) {
                        *row |= u64::from(cells) << x;
                    }
                }
            }
            Square::Middle(quarters) => {
                let half = 1 << (level - 1);
                for (index, &number) in quarters.iter().enumerate().filter(|pair| *pair.1 != 0) {
                    let corner = [x + index % 2 * half, y + index / 2 * half];
                    self.draw(level - 1, &self.0[number].1, corner, planes);
                }
            }
            Square::Large(_) => {}
        }
    }

    /// Returns a square as a pattern.
    fn pattern(&self, number: usize) -> Pattern {
        let (level @ 1.., square) = &self.0[number] else { return Pattern::new() };
        let tree = match square {
            Square::Large(tree) => tree.clone(),
            _ => self.tile(*level, square),
        };
        let left: BigInt = -(BigInt::from(1) << (level - 1));
        Pattern::from_tree(tree, TILE_LEVEL.max(*level), left.clone(), left + 1)
    }
}
