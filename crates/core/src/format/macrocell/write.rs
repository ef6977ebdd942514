//! Writes Macrocell, with each distinct square once.

use std::collections::TryReserveError;
use std::collections::hash_map::Entry;
use std::io::{self, Write};

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use super::read::LEAF_LEVEL;
use crate::format::comments::{border, notes, rule_file};
use crate::format::error::WriteError;
use crate::format::kind::Format;
use crate::model::limits::MACROCELL_DEPTH;
use crate::model::pattern::node::{self, Tree};
use crate::model::pattern::tile::{self, Plane, TILE_LEVEL};
use crate::model::rule::families::Family;
use crate::model::world::World;

/// Writes a world as Macrocell.
pub(in crate::format) fn write(world: &World, out: &mut dyn Write) -> Result<(), WriteError> {
    let (pattern, border_comments) = border::split(world);
    let bounds = pattern.bounds().unwrap_or_default();
    let distances: [BigInt; 4] = [-&bounds.x, bounds.right(), 1 - &bounds.y, bounds.bottom() - 1];
    let furthest = distances.into_iter().max().unwrap_or_default();
    let level = ((furthest - 1_u8).bits() + 1).max(TILE_LEVEL.into());
    if level > MACROCELL_DEPTH.into() {
        let cause =
            format!("the cells are too far out for Macrocell's limit of {MACROCELL_DEPTH} levels");
        return Err(WriteError::unsuitable(cause, Format::Rle));
    }
    let rule = world.rule();
    writeln!(out, "[M2] (Lifescope)\n#R {rule}{}", world.board().suffix())?;
    if *world.generation() != BigUint::ZERO {
        writeln!(out, "#G {}", world.generation())?;
    }
    notes::write(world.notes(), notes::HASH_TAGS, out)?;
    border_comments.iter().try_for_each(|line| writeln!(out, "#C {line}"))?;
    rule_file::write_comments(rule, out)?;
    // Golly reads 8×8 leaves only under the two-state rules that need no rule file.
    let has_leaves = rule.states() == 2 && matches!(rule.family(), Family::Blocks(_));
    let left: BigInt = -(BigInt::from(1) << (level - 1));
    let root = pattern.square(&left, &(&left + 1), level as u32);
    let mut writer =
        Writer { out, has_leaves, by_address: Default::default(), by_line: Default::default() };
    writer.tree(&root, level as u32)?;
    Ok(())
}

/// Returns the error for a table of squares that the system has no room for.
fn out_of_memory(_: TryReserveError) -> io::Error {
    let text = "there is too little memory to write it as Macrocell, which needs more than RLE";
    io::Error::new(io::ErrorKind::OutOfMemory, text)
}

/// What one line says.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Square {
    /// Eight rows of eight cells.
    Leaf([u8; 8]),
    /// A level, and four earlier lines or states.
    Branch(u32, [u32; 4]),
}

/// Writes squares, children first, and remembers their numbers.
struct Writer<'a> {
    out: &'a mut dyn Write,
    has_leaves: bool,
    by_address: FxHashMap<usize, u32>,
    by_line: FxHashMap<Square, u32>,
}

impl Writer<'_> {
    /// Writes a tile or a larger square, and returns its number.
    fn tree(&mut self, tree: &Tree, level: u32) -> io::Result<u32> {
        let known = self.by_address.get(&node::address(tree)).copied();
        if let Some(number) = known.or(tree.is_none().then_some(0)) {
            return Ok(number);
        }
        let number = if level == TILE_LEVEL {
            self.part(node::planes(tree), 0, 0, level)?
        } else {
            let mut numbers = [0; 4];
            for (number, quarter) in numbers.iter_mut().zip(node::quarters(tree)) {
                *number = self.tree(quarter, level - 1)?;
            }
            self.line(Square::Branch(level, numbers))?
        };
        self.by_address.try_reserve(1).map_err(out_of_memory)?;
        self.by_address.insert(node::address(tree), number);
        Ok(number)
    }

    /// Writes the part of a tile that starts at (x, y), and returns its number; at level 0, its
    /// state.
    fn part(&mut self, planes: &[Plane], x: usize, y: usize, level: u32) -> io::Result<u32> {
        if level == 0 {
            return Ok(tile::state_at(planes, x, y).into());
        }
        if level == LEAF_LEVEL {
            let rows = std::array::from_fn(|row| (tile::occupied(planes, y + row) >> x) as u8);
            match rows {
                [0, 0, 0, 0, 0, 0, 0, 0] => return Ok(0),
                _ if self.has_leaves => return self.line(Square::Leaf(rows)),
                _ => {}
            }
        }
        let half = 1 << (level - 1);
        let mut numbers = [0; 4];
        for (index, number) in numbers.iter_mut().enumerate() {
            *number = self.part(planes, x + index % 2 * half, y + index / 2 * half, level - 1)?;
        }
        if numbers == [0; 4] { Ok(0) } else { self.line(Square::Branch(level, numbers)) }
    }

    /// Writes a square's line unless an earlier one says the same, and returns its number.
    fn line(&mut self, square: Square) -> io::Result<u32> {
        let number = self.by_line.len() as u32 + 1;
        self.by_line.try_reserve(1).map_err(out_of_memory)?;
        match self.by_line.entry(square) {
            Entry::Occupied(known) => return Ok(*known.get()),
            Entry::Vacant(place) => place.insert(number),
        };
        match square {
            Square::Branch(level, [a, b, c, d]) => writeln!(self.out, "{level} {a} {b} {c} {d}")?,
            Square::Leaf(rows) => {
                let mut text = Vec::with_capacity(73);
                for row in &rows[..=rows.iter().rposition(|&row| row != 0).unwrap_or(0)] {
                    text.extend(
                        (0..8 - row.leading_zeros()).map(|x| b".*"[usize::from(row >> x & 1)]),
                    );
                    text.push(b'$');
                }
                text.push(b'\n');
                self.out.write_all(&text)?;
            }
        }
        Ok(number)
    }
}
