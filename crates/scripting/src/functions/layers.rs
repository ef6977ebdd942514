//! The functions that make, choose and name layers, and start a new pattern in one.

use lifescope_core::{Board, Pattern, World};

use super::Function;
use crate::state::Session;
use crate::value::{Arguments, Failure, Reply, Value};

/// The magnification that a new pattern is shown at.
const NEW_MAGNIFICATION: i64 = 4;

/// The functions, by name.
pub(super) const FUNCTIONS: &[Function] = &[
    ("addlayer", add),
    ("clone", add_clone),
    ("dellayer", |session, _| session.layers.remove().map(|()| Value::Nil)),
    ("duplicate", duplicate),
    ("getlayer", |session, _| Ok(session.layers.index().into())),
    ("getname", get_name),
    ("maxlayers", |session, _| Ok(session.layers.most().into())),
    ("movelayer", shift),
    ("new", new),
    ("numlayers", |session, _| Ok(session.layers.count().into())),
    ("setlayer", select),
    ("setname", set_name),
];

/// Clears the layer, and starts again at generation 0 under the same rule.
fn clear(session: &mut Session) -> Result<(), Failure> {
    let board = Some(session.cells().board()).filter(|&it| Some(it) != session.default_board);
    let rule = session.cells().rule().clone();
    let on = |board| World::new(Pattern::new(), rule.clone(), board);
    let empty = on(board.unwrap_or(Board::INFINITE)).or_else(|_| on(session.cells().board()))?;
    session.universe().open(empty, None);
    Ok(())
}

/// Starts a new pattern in the layer, with a name unless that is empty.
fn new(session: &mut Session, arguments: Arguments) -> Reply {
    let name = arguments.text(0)?;
    clear(session)?;
    session.view().set_middle(Default::default());
    session.view().set_magnification(NEW_MAGNIFICATION);
    if !name.is_empty() {
        session.layers.current().name = Some(name);
    }
    Ok(Value::Nil)
}

/// Adds a copy of the layer, and returns its index.
fn duplicate(session: &mut Session, _: Arguments) -> Reply {
    let contents = session.layers.contents(session.layers.index());
    let universe = session.universe();
    let stepping = universe.stepping;
    let colors = universe.colors.clone();
    let start = universe.start.clone();
    session.layers.add(contents)?;
    let universe = session.universe();
    universe.stepping = stepping;
    universe.colors = colors;
    universe.start = start;
    Ok(session.layers.index().into())
}

/// Adds an empty layer with the same rule and view, and returns its index.
fn add(session: &mut Session, arguments: Arguments) -> Reply {
    let index = duplicate(session, arguments)?;
    clear(session)?;
    session.layers.current().name = None;
    Ok(index)
}

/// Adds a layer that shares this one's cells, and returns its index.
fn add_clone(session: &mut Session, _: Arguments) -> Reply {
    session.layers.add_clone()?;
    Ok(session.layers.index().into())
}

/// Makes the layer with an index current.
fn select(session: &mut Session, arguments: Arguments) -> Reply {
    let index = session.layers.check_index(arguments.integer(0)?)?;
    session.layers.select(index);
    Ok(Value::Nil)
}

/// Moves a layer from one index to another.
fn shift(session: &mut Session, arguments: Arguments) -> Reply {
    let from = session.layers.check_index(arguments.integer(0)?)?;
    let to = session.layers.check_index(arguments.integer(1)?)?;
    session.layers.shift(from, to);
    Ok(Value::Nil)
}

/// Returns the index of the layer that an argument gives, or else of the current one.
fn index_in(session: &Session, arguments: Arguments, place: usize) -> Result<usize, Failure> {
    session.layers.check_index(arguments.integer_or(place, session.layers.index() as i64)?)
}

/// Returns a layer's name.
fn get_name(session: &mut Session, arguments: Arguments) -> Reply {
    let index = index_in(session, arguments, 0)?;
    Ok(session.layers.at(index).name.as_deref().unwrap_or("untitled").into())
}

/// Sets a layer's name, unless that is empty.
fn set_name(session: &mut Session, arguments: Arguments) -> Reply {
    let name = arguments.text(0)?;
    let index = index_in(session, arguments, 1)?;
    if !name.is_empty() {
        session.layers.at(index).name = Some(name);
    }
    Ok(Value::Nil)
}
