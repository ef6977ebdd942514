//! Writes cells with one character for each square.

use std::io::{self, Write};

use super::error::WriteError;
use super::kind::fullest;
use crate::model::limits;
use crate::model::pattern::{Pattern, Rect};
use crate::model::rule::Tiling;
use crate::model::world::World;

/// Writes a generation as `lifescope print` shows it: a heading, the rows and an empty line.
///
/// A dead square is `.` and a live one `X`; states 2 to 9 are digits, and higher ones `+`. Where
/// the board has no edge the rows cover the bounding box, and the heading gives its position.
pub fn write_generation(world: &World, mut out: impl Write) -> Result<(), WriteError> {
    let bounds = world.pattern().bounds().unwrap_or_default();
    let area = within_limit(world.board().span(&bounds), world)?;
    write!(out, "Generation {}, population {}", world.generation(), world.pattern().population())?;
    if world.board().area().is_none() && !world.pattern().is_empty() {
        write!(out, ", top-left corner at x = {}, y = {}", area.x, area.y)?;
    }
    writeln!(out)?;
    write(world.pattern(), &area, b'X', &mut out)?;
    Ok(writeln!(out)?)
}

/// Writes the board as a typed grid.
pub(super) fn write_grid(world: &World, out: &mut dyn Write) -> Result<(), WriteError> {
    let mut area = within_limit(world.board().span(&box_keeping_parity(world)), world)?;
    (area.width, area.height) = (area.width.max(1.into()), area.height.max(1.into()));
    Ok(write(world.pattern(), &area, b'X', out)?)
}

/// Returns the bounding box. On triangles and Margolus blocks it starts at an even column and row
/// of the lattice, so that its cells keep their parity when it is read.
pub(super) fn box_keeping_parity(world: &World) -> Rect {
    let Rect { x, y, width, height } = world.pattern().bounds().unwrap_or_default();
    let Tiling { lattice, origin: [left, top] } = world.rule().tiling();
    let [dx, dy] = [&x - left, &y - top].map(|at| u8::from(!lattice.is_uniform() && at.bit(0)));
    Rect::new(x - dx, y - dy, width + dx, height + dy)
}

/// Refuses an area of `world` that has too many squares to write.
pub(super) fn within_limit(area: Rect, world: &World) -> Result<Rect, WriteError> {
    let squares = (&area.width).max(&1.into()) * (&area.height).max(&1.into());
    if squares <= limits::GRID_SQUARES.into() {
        return Ok(area);
    }
    let Rect { width, height, .. } = area;
    let limit = limits::GRID_SQUARES;
    let cause = format!("{width}x{height} is past the limit of {limit} squares for rows of text");
    Err(WriteError::unsuitable(cause, fullest(world)))
}

/// Writes the rows of an area that is within the limit and holds every cell.
pub(super) fn write(
    pattern: &Pattern,
    area: &Rect,
    live: u8,
    out: &mut dyn Write,
) -> io::Result<()> {
    let [width, height] = [&area.width, &area.height].map(|side| i64::try_from(side).unwrap_or(0));
    let moved = pattern.translated(-&area.x, -&area.y);
    let mut cells = moved.cells().into_iter().flatten().peekable();
    let mut row = vec![b'\n'; width as usize + 1];
    for y in 0..height {
        row[..width as usize].fill(b'.');
        while let Some(cell) = cells.next_if(|cell| cell.y == y) {
            row[cell.x as usize] = match cell.state {
                1 => live,
                state @ ..=9 => b'0' + state,
                _ => b'+',
            };
        }
        out.write_all(&row)?;
    }
    Ok(())
}
