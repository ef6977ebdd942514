//! The functions that move the view, and draw it.

use lifescope_workbench::is_on_board;

use super::control::{grouped, parse_grouped};
use super::{Function, selection};
use crate::state::Session;
use crate::value::{Arguments, Reply, Value};

/// The functions, by name.
pub(super) const FUNCTIONS: &[Function] = &[
    ("autoupdate", set_autoupdate),
    ("fit", fit),
    ("fitsel", fit_selection),
    ("getmag", |session, _| Ok(session.view().magnification().into())),
    ("getpos", get_position),
    ("getview", get_size),
    ("setmag", set_magnification),
    ("setpos", set_position),
    ("setview", set_size),
    ("update", update),
    ("visrect", is_visible),
];

/// Sets whether each change is drawn at once.
fn set_autoupdate(session: &mut Session, arguments: Arguments) -> Reply {
    session.is_autoupdating = arguments.flag_or(0, false);
    Ok(Value::Nil)
}

/// Draws the layers.
fn update(session: &mut Session, _: Arguments) -> Reply {
    session.draw();
    Ok(Value::Nil)
}

/// Fits the pattern in the view.
pub(super) fn fit(session: &mut Session, _: Arguments) -> Reply {
    let bounds = session.cells().bounds();
    session.view().fit(bounds);
    Ok(Value::Nil)
}

/// Fits the selection in the view.
fn fit_selection(session: &mut Session, _: Arguments) -> Reply {
    let area = selection::selection(session)?;
    session.view().fit(Some(area));
    Ok(Value::Nil)
}

/// Sets the magnification.
fn set_magnification(session: &mut Session, arguments: Arguments) -> Reply {
    session.view().set_magnification(arguments.integer(0)?);
    Ok(Value::Nil)
}

/// Returns the middle cell, as two strings.
fn get_position(session: &mut Session, arguments: Arguments) -> Reply {
    let [x, y] = session.view().middle();
    Ok(Value::several([grouped(x, arguments)?, grouped(y, arguments)?]))
}

/// Puts the cell that two strings give in the middle.
fn set_position(session: &mut Session, arguments: Arguments) -> Reply {
    let middle = [parse_grouped(&arguments.text(0)?)?, parse_grouped(&arguments.text(1)?)?];
    if !is_on_board(session.cells().board(), &middle) {
        return Err("the position is outside the grid boundary".into());
    }
    session.view().set_middle(middle);
    Ok(Value::Nil)
}

/// Returns the view's width and height in pixels, which are the same for every layer.
fn get_size(session: &mut Session, arguments: Arguments) -> Reply {
    let index = arguments.integer_or(0, -1)?;
    if index != -1 {
        session.layers.check_index(index)?;
    }
    Ok(Value::several(session.view().camera.size().map(i64::from)))
}

/// Sets the view's width and height, unless they are those of a window.
fn set_size(session: &mut Session, arguments: Arguments) -> Reply {
    let size = [arguments.integer(0)?, arguments.integer(1)?];
    if !session.host.has_window() {
        session.layers.resize(size.map(|side| side.clamp(1, i32::MAX.into()) as i32));
    }
    Ok(Value::Nil)
}

/// Says whether all of a rectangle is in view.
fn is_visible(session: &mut Session, arguments: Arguments) -> Reply {
    let area = arguments.rectangle(0)?.ok_or("the rectangle must have four numbers")?;
    Ok(session.view().camera.shows(&area).into())
}
