//! The functions that make a selection, and change the cells in it.

use lifescope_core::random::{self, Symmetry};
use lifescope_core::{Cell, Pattern, Rect, Transform, limits};

use super::{Function, cell_list, cells};
use crate::state::{Session, check_area};
use crate::value::{Arguments, Failure, Reply, Value};

/// The functions, by name.
pub(super) const FUNCTIONS: &[Function] = &[
    ("advance", advance),
    ("clear", clear),
    ("flip", flip),
    ("getselrect", |session, _| cells::rectangle(session.universe().selection.clone())),
    ("randfill", fill_at_random),
    ("rotate", rotate),
    ("select", select),
    ("shrink", shrink),
];

/// Returns the selection, which there must be.
pub(super) fn selection(session: &mut Session) -> Result<Rect, Failure> {
    session.universe().selection.clone().ok_or_else(|| "no selection".into())
}

/// Puts some cells in place of all those in an area.
pub(super) fn replace(session: &mut Session, area: &Rect, new: &Pattern) -> Reply {
    let cells = session.cells();
    let pattern = cells.pattern().erased(area).overlaid(new);
    cells.set_pattern(pattern)?;
    Ok(Value::Nil)
}

/// Selects a rectangle, or with an empty list nothing.
fn select(session: &mut Session, arguments: Arguments) -> Reply {
    let area = arguments.rectangle(0)?;
    if let Some(area) = &area {
        check_area(session.cells().board(), area)?;
    }
    session.universe().selection = area;
    Ok(Value::Nil)
}

/// Clears the cells inside the selection (0), or outside it (1).
fn clear(session: &mut Session, arguments: Arguments) -> Reply {
    let is_inside = arguments.integer(0)? == 0;
    let area = selection(session)?;
    let pattern = session.cells().pattern();
    let kept = if is_inside { pattern.erased(&area) } else { pattern.cropped(&area) };
    session.cells().set_pattern(kept)?;
    Ok(Value::Nil)
}

/// Shrinks the selection to its cells. If it has none, the argument says whether to remove it.
fn shrink(session: &mut Session, arguments: Arguments) -> Reply {
    let area = selection(session)?;
    let bounds = session.cells().pattern().cropped(&area).bounds();
    session.universe().selection = bounds.or((!arguments.flag_or(0, false)).then_some(area));
    Ok(Value::Nil)
}

/// Fills a percentage of the selection with cells in random live states, and clears the rest.
fn fill_at_random(session: &mut Session, arguments: Arguments) -> Reply {
    let percentage @ 1..=100 = arguments.integer(0)? else {
        return Err("the percentage must be from 1 to 100".into());
    };
    let area = selection(session)?;
    // Cells are stored in tiles of 64×64.
    let stored = area.expanded(32);
    let is_small = stored.width * stored.height <= limits::RANDOM_SQUARES.into();
    let [x, y, width, height] =
        area.to_i64().filter(|_| is_small).ok_or("the selection is too big")?;
    let density = percentage as f64 / 100.0;
    let seed = session.random.u64(..);
    let mut filled = random::fill(width as u32, height as u32, density, Symmetry::C1, seed);
    let highest = session.cells().highest_state();
    if highest > 1 {
        let in_any_state = |cell| Cell { state: session.random.u8(1..=highest), ..cell };
        filled = cell_list::cells_of(&filled)?.map(in_any_state).collect();
    }
    replace(session, &area, &filled.translated(x, y))
}

/// Flips the selection left to right (0), or top to bottom (1).
fn flip(session: &mut Session, arguments: Arguments) -> Reply {
    let transform = if arguments.integer(0)? == 0 { Transform::FlipX } else { Transform::FlipY };
    let area = selection(session)?;
    let flipped = turned(&session.cells().pattern(), &area, transform, &area);
    replace(session, &area, &flipped)
}

/// Rotates the selection clockwise (0) or anticlockwise (1) about its middle cell, unless that
/// would take it off the board. It replaces the cells that it comes to cover.
fn rotate(session: &mut Session, arguments: Arguments) -> Reply {
    let is_clockwise = arguments.integer(0)? == 0;
    let transform = if is_clockwise { Transform::RotateRight } else { Transform::RotateLeft };
    let area = selection(session)?;
    let shift = (&area.width - 1) / 2 - (&area.height - 1) / 2;
    let new_area =
        Rect::new(&area.x + &shift, &area.y - &shift, area.height.clone(), area.width.clone());
    if check_area(session.cells().board(), &new_area).is_err() {
        session.host.show("The selection was not rotated, as it would be off the board.");
        return Ok(Value::Nil);
    }
    let rotated = turned(&session.cells().pattern(), &area, transform, &new_area);
    replace(session, &area, &Pattern::new())?;
    session.universe().selection = Some(new_area.clone());
    replace(session, &new_area, &rotated)
}

/// Returns the cells in an area, rotated or flipped so that the area becomes another.
fn turned(pattern: &Pattern, from: &Rect, transform: Transform, to: &Rect) -> Pattern {
    // This diagonal of the area, once it is turned, says which way each axis now runs.
    let (along_x, along_y) = transform.apply(1, 1);
    let x = if along_x < 0 { to.right() - 1 } else { to.x.clone() };
    let y = if along_y < 0 { to.bottom() - 1 } else { to.y.clone() };
    pattern.cropped(from).translated(-&from.x, -&from.y).transformed(transform).translated(x, y)
}

/// Advances the cells inside the selection (0) or outside it (1) by themselves. In each generation,
/// those that cross its edge are lost.
fn advance(session: &mut Session, arguments: Arguments) -> Reply {
    let is_inside = arguments.integer(0)? == 0;
    let count = arguments.integer(1)?;
    if count <= 0 {
        return Ok(Value::Nil);
    }
    let area = selection(session)?;
    let limits = session.limits();
    let cells = session.cells();
    let part = |it: &Pattern| if is_inside { it.cropped(&area) } else { it.erased(&area) };
    let mut moving = part(&cells.pattern());
    let still = cells.pattern().without(&moving);
    for _ in 0..count {
        moving = part(&match is_inside {
            true => cells.evolve(moving, 1, &limits)?,
            false => cells.step_other(moving, &limits)?,
        });
    }
    cells.set_pattern(still.overlaid(&moving))?;
    Ok(Value::Nil)
}
