//! The functions that read and write cells, and those that work on cell lists.

use lifescope_core::{Cell, Pattern, Rect};

use super::cell_list::{self, Affine};
use super::{Function, rle};
use crate::state::{Cells, Session, check_area, check_square, check_state};
use crate::value::{Arguments, Failure, Reply, Value};

/// The furthest from the origin that Golly gives a script a rectangle.
const FURTHEST: i64 = 1_000_000_000;
/// How many cells are hashed between looks at whether to stop.
const CELLS_PER_CHECK: usize = 1 << 16;

/// The functions, by name.
pub(super) const FUNCTIONS: &[Function] = &[
    ("empty", |session, _| Ok(session.cells().is_empty().into())),
    ("evolve", evolve),
    ("getcell", get_cell),
    ("getcells", get_cells),
    ("getrect", |session, _| rectangle(session.cells().bounds())),
    ("hash", hash),
    ("join", join),
    ("parse", parse),
    ("putcells", put_cells),
    ("setcell", set_cell),
    ("transform", transform),
];

/// Returns a rectangle as a list, which is empty for none.
pub(super) fn rectangle(area: Option<Rect>) -> Reply {
    let Some(area) = area else { return Ok(Value::List(Vec::new())) };
    let editable = Rect::new(0, 0, 1, 1).expanded(FURTHEST);
    let numbers = area.to_i64().filter(|_| editable.contains(&area));
    Ok(Vec::from(numbers.ok_or("it is too big: past 1,000,000,000 cells from the origin")?).into())
}

/// Returns the pattern that a list holds, if the board and the rule of some cells allow it.
pub(super) fn to_pattern(list: &[i64], cells: &Cells) -> Result<Pattern, Failure> {
    let checked = cell_list::entries(list).map(|[x, y, state]| {
        check_square(cells.board(), x, y)?;
        Ok(Cell { x, y, state: check_state(cells.rule(), state)? })
    });
    checked.collect()
}

/// Returns the state that `xor` gives a cell. If the rule lacks that, the cell keeps its own.
pub(super) fn exclusive_or(old: u8, new: u8, highest: u8) -> u8 {
    Some(old ^ new).filter(|&state| state <= highest).unwrap_or(old)
}

/// Returns the state of the cell at x, y.
fn get_cell(session: &mut Session, arguments: Arguments) -> Reply {
    let [x, y] = [arguments.integer(0)?, arguments.integer(1)?];
    let cells = session.cells();
    check_square(cells.board(), x, y)?;
    Ok(i64::from(cells.get(x, y)).into())
}

/// Sets the cell at x, y to a state.
fn set_cell(session: &mut Session, arguments: Arguments) -> Reply {
    session.cells().set(arguments.integer(0)?, arguments.integer(1)?, arguments.integer(2)?)?;
    Ok(Value::Nil)
}

/// Lists the cells in a rectangle.
fn get_cells(session: &mut Session, arguments: Arguments) -> Reply {
    let Some(area) = arguments.rectangle(0)? else { return Ok(Value::List(Vec::new())) };
    let cells = session.cells();
    check_area(cells.board(), &area)?;
    Ok(cell_list::from_pattern(&cells.pattern().cropped(&area), cells.is_multistate())?.into())
}

/// Puts a transformed list on the layer, cell by cell, in a mode.
fn put_cells(session: &mut Session, arguments: Arguments) -> Reply {
    let list = arguments.list(0)?;
    let affine = Affine::read(arguments)?;
    let mode = arguments.text_or(7, "or")?.to_ascii_lowercase();
    if !["and", "copy", "not", "or", "xor"].contains(&mode.as_str()) {
        return Err(format!("unknown mode {mode:?}").into());
    }
    let cells = session.cells();
    let highest = cells.highest_state();
    for [x, y, state] in cell_list::entries(list).map(|entry| affine.apply(entry)) {
        let state = check_state(cells.rule(), state)?;
        let new_state = match mode.as_str() {
            "or" if state == 0 => continue,
            "and" if cells.get(x, y) != state => 0,
            "xor" => exclusive_or(cells.get(x, y), state, highest),
            "not" if cell_list::is_multistate(list) => highest - state,
            "not" => 0,
            _ => state,
        };
        cells.set(x, y, new_state.into())?;
    }
    Ok(Value::Nil)
}

/// Returns Golly's hash of the cells in a rectangle, counted from its corner. Scripts store these.
fn hash(session: &mut Session, arguments: Arguments) -> Reply {
    let area = arguments.rectangle(0)?.ok_or("the rectangle must have four numbers")?;
    let limits = session.limits();
    let cells = session.cells();
    check_area(cells.board(), &area)?;
    let within = cells.pattern().cropped(&area).translated(-&area.x, -&area.y);
    let is_multistate = cells.is_multistate();
    let mix = |hash: i32, number: i64| hash.wrapping_mul(1_000_003) ^ number as i32;
    let mut hash = 31_415_962;
    for (index, Cell { x, y, state }) in within.cells().into_iter().flatten().enumerate() {
        if index % CELLS_PER_CHECK == 0 && limits.should_stop() {
            return Err(Failure::Abort);
        }
        hash = mix(mix(hash, y), x);
        if is_multistate {
            hash = mix(hash, state.into());
        }
    }
    Ok(i64::from(hash).into())
}

/// Returns a list as it is some generations later, under the layer's rule.
fn evolve(session: &mut Session, arguments: Arguments) -> Reply {
    let list = arguments.list(0)?;
    let count = u64::try_from(arguments.integer(1)?)
        .map_err(|_| "the number of generations is negative")?;
    let limits = session.limits();
    let cells = session.cells();
    let evolved = cells.evolve(to_pattern(list, cells)?, count, &limits)?;
    Ok(cell_list::from_pattern(&evolved, cells.is_multistate())?.into())
}

/// Returns one list followed by another. It is multi-state if either is.
fn join(_: &mut Session, arguments: Arguments) -> Reply {
    let lists = [arguments.list(0)?, arguments.list(1)?];
    let is_multistate = lists.into_iter().any(cell_list::is_multistate);
    let entries = lists.into_iter().flat_map(cell_list::entries);
    Ok(cell_list::from_entries(entries, is_multistate).into())
}

/// Returns a list, transformed.
fn transform(_: &mut Session, arguments: Arguments) -> Reply {
    let list = arguments.list(0)?;
    // Unlike elsewhere, the shift may not be left out.
    arguments.integer(1).and(arguments.integer(2))?;
    let affine = Affine::read(arguments)?;
    let entries = cell_list::entries(list).map(|entry| affine.apply(entry));
    Ok(cell_list::from_entries(entries, cell_list::is_multistate(list)).into())
}

/// Returns the cells of a string, transformed.
fn parse(_: &mut Session, arguments: Arguments) -> Reply {
    let (entries, is_multistate) = rle::parse(&arguments.text(0)?)?;
    let affine = Affine::read(arguments)?;
    let entries = entries.into_iter().map(|entry| affine.apply(entry));
    Ok(cell_list::from_entries(entries, is_multistate).into())
}
