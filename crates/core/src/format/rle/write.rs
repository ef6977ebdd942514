//! Writes RLE, with the position and generation that Golly reads.

use std::io::{self, Write};

use num_bigint::BigUint;

use crate::format::comments::notes::{self, OWN_PREFIX};
use crate::format::comments::{border, rule_file};
use crate::format::error::WriteError;
use crate::format::kind::Format;
use crate::model::board::Board;
use crate::model::limits;
use crate::model::pattern::tile::{self, Plane, TILE_SIDE};
use crate::model::pattern::{Pattern, Rect};
use crate::model::world::World;

/// The longest line of data.
const LINE_LENGTH: usize = 70;

/// Writes a world as RLE, followed by its rule file if it has one.
pub(in crate::format) fn write(world: &World, out: &mut dyn Write) -> Result<(), WriteError> {
    let (pattern, border_comments) = border::split(world);
    let mut bounds = pattern.bounds().unwrap_or_default();
    if world.board() == Board::INFINITE {
        // Some programs ignore the position, so the box starts where the cells keep their parity.
        let [x, y] = world.rule().tiling().snapped([bounds.x.clone(), bounds.y.clone()]);
        bounds = Rect::new(x, y, 0, 0).union(&bounds);
    }
    check_size(&pattern, &bounds)?;
    write!(out, "#CXRLE Pos={},{}", bounds.x, bounds.y)?;
    if *world.generation() != BigUint::ZERO {
        write!(out, " Gen={}", world.generation())?;
    }
    writeln!(out)?;
    notes::write(world.notes(), notes::HASH_TAGS, out)?;
    border_comments.iter().try_for_each(|line| writeln!(out, "#C {line}"))?;
    let rule = world.rule();
    if rule.rule_file().is_some() {
        writeln!(out, "#C {OWN_PREFIX}{}", rule_file::FOLLOWS)?;
    }
    write_cells(&pattern, &bounds, world, out)?;
    if let Some(text) = rule.rule_file() {
        writeln!(out, "{text}{}", rule_file::END_LINE)?;
    }
    Ok(())
}

/// Returns RLE of only a header and the cells in an area. The header gives the area's size, and any
/// dead margin is kept, so that the cells paste back into the same place.
pub fn area_to_rle(world: &World, area: &Rect) -> Result<String, WriteError> {
    let pattern = world.pattern().cropped(area);
    check_size(&pattern, area)?;
    let mut bytes = Vec::new();
    write_cells(&pattern, area, world, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Refuses cells that are too many for RLE, or whose box is too large.
fn check_size(pattern: &Pattern, bounds: &Rect) -> Result<(), WriteError> {
    if pattern.population() > limits::RLE_CELLS.into() {
        let cause = format!("RLE is limited to {} cells", limits::RLE_CELLS);
        return Err(WriteError::unsuitable(
            format!("{cause}, and there are {}", pattern.population()),
            Format::Macrocell,
        ));
    }
    if *(&bounds.width).max(&bounds.height) > limits::COORDINATE.into() {
        return Err(WriteError::unsuitable(
            "RLE is limited to 2^60 cells each way",
            Format::Macrocell,
        ));
    }
    Ok(())
}

/// Writes the header and the runs of some cells that are all in a box, under a world's rule and board.
fn write_cells(
    pattern: &Pattern,
    bounds: &Rect,
    world: &World,
    out: &mut dyn Write,
) -> io::Result<()> {
    let rule = world.rule();
    let suffix = world.board().suffix();
    writeln!(out, "x = {}, y = {}, rule = {rule}{suffix}", bounds.width, bounds.height)?;
    let mut runs = Runs::new(out, rule.states() > 2);
    if !pattern.is_empty() {
        let tree = pattern.covering(bounds);
        let [left, top] = [&tree.left - &bounds.x, &tree.top - &bounds.y]
            .map(|start| i64::try_from(start).unwrap_or(0));
        for band in tree.bands() {
            for row in 0..TILE_SIDE {
                let y = top + band.y + row as i64;
                band.tiles().try_for_each(|(x, planes)| runs.add_word(left + x, y, planes, row))?;
            }
        }
    }
    runs.finish()
}

/// Joins cells into runs, and runs into lines.
struct Runs<'a> {
    out: &'a mut dyn Write,
    has_many_states: bool,
    line: Vec<u8>,
    /// The square after the pending run.
    x: i64,
    y: i64,
    /// The state and the length of the run that is not yet written.
    pending: (u8, i64),
}

impl<'a> Runs<'a> {
    /// Starts at the top-left corner.
    fn new(out: &'a mut dyn Write, has_many_states: bool) -> Self {
        Self { out, has_many_states, line: Vec::new(), x: 0, y: 0, pending: (0, 0) }
    }

    /// Adds one row of a tile, whose first cell is at (`left`, `y`).
    fn add_word(&mut self, left: i64, y: i64, planes: &[Plane], row: usize) -> io::Result<()> {
        let changes = planes.iter().fold(0, |bits, plane| bits | plane[row] ^ plane[row] << 1);
        for start in tile::set_bits(changes & tile::occupied(planes, row)) {
            let length = ((changes >> start >> 1).trailing_zeros() + 1).min(64 - start as u32);
            self.add(left + start as i64, y, tile::state_at(planes, start, row), length.into())?;
        }
        Ok(())
    }

    /// Adds live cells that start at (x, y), which must come after all earlier ones.
    fn add(&mut self, x: i64, y: i64, state: u8, length: i64) -> io::Result<()> {
        if (x, y, state) != (self.x, self.y, self.pending.0) {
            self.write_run(self.pending.0, self.pending.1)?;
            self.write_item(y - self.y, b"$")?;
            self.write_run(0, if y == self.y { x - self.x } else { x })?;
            self.pending = (state, 0);
        }
        self.pending.1 += length;
        (self.x, self.y) = (x + length, y);
        Ok(())
    }

    /// Writes a run of one state.
    fn write_run(&mut self, state: u8, length: i64) -> io::Result<()> {
        match state {
            0 | 1 if !self.has_many_states => self.write_item(length, &[b"bo"[usize::from(state)]]),
            0 => self.write_item(length, b"."),
            1..=24 => self.write_item(length, &[b'A' + state - 1]),
            _ => self.write_item(length, &[b'o' + (state - 1) / 24, b'A' + (state - 1) % 24]),
        }
    }

    /// Writes a count and a symbol, on a new line if they don't fit. A count of 0 writes nothing.
    fn write_item(&mut self, count: i64, symbol: &[u8]) -> io::Result<()> {
        let start = self.line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.extend(symbol.iter().copied());
        if self.line.len() > LINE_LENGTH {
            self.line.insert(start, b'\n');
            self.out.write_all(&self.line[..=start])?;
            self.line.drain(..=start);
        }
        Ok(())
    }

    /// Writes the last run and the `!`.
    fn finish(mut self) -> io::Result<()> {
        self.write_run(self.pending.0, self.pending.1)?;
        self.write_item(1, b"!")?;
        self.line.push(b'\n');
        self.out.write_all(&self.line)
    }
}
