//! The functions that run a pattern, and set its generation, its step and its rule.

use lifescope_core::{BigInt, BigUint, Board, Lattice, Rect, Rule, World};

use super::Function;
use crate::state::{Algorithm, Session, Start, is_built_into_golly};
use crate::value::{Arguments, Failure, Reply, Value};

/// The functions, by name.
pub(super) const FUNCTIONS: &[Function] = &[
    ("getalgo", get_algorithm),
    ("getbase", |session, _| Ok(session.universe().stepping.base.into())),
    ("getgen", |session, arguments| grouped(session.cells().generation(), arguments)),
    ("getgridtype", get_grid_type),
    ("getheight", |session, _| Ok(session.cells().board().height().map_or(0, i64::from).into())),
    ("getpop", |session, arguments| grouped(&session.cells().population(), arguments)),
    ("getrule", |session, _| Ok(session.cells().rule_text().into())),
    ("getstep", |session, _| Ok(session.universe().stepping.exponent.into())),
    ("getwidth", |session, _| Ok(session.cells().board().width().map_or(0, i64::from).into())),
    ("numalgos", |_, _| Ok(Algorithm::ALL.len().into())),
    ("numstates", |session, _| Ok(i64::from(session.cells().rule().states()).into())),
    ("reset", reset),
    ("run", run),
    ("setalgo", set_algorithm),
    ("setbase", set_base),
    ("setgen", set_generation),
    ("setrule", set_rule),
    ("setstep", set_step),
    ("step", step),
];

/// Returns a number as a string. Any first argument is a character to put between its thousands.
pub(super) fn grouped(number: &impl ToString, arguments: Arguments) -> Reply {
    let mut text = number.to_string();
    if let Some(separator) = arguments.text_or(0, "")?.chars().next().filter(|&it| it != '\0') {
        let first_digit = usize::from(text.starts_with('-'));
        for place in (first_digit + 1..text.len().saturating_sub(2)).rev().step_by(3) {
            text.insert(place, separator);
        }
    }
    Ok(text.into())
}

/// Reads a number of any size. Punctuation is skipped, apart from a minus sign in front.
pub(super) fn parse_grouped(text: &str) -> Result<BigInt, Failure> {
    if text.contains(char::is_alphabetic) {
        return Err(format!("{text:?} has a letter in it, and is not a number").into());
    }
    let digits: String = text.matches(|it: char| it.is_ascii_digit()).collect();
    let size: BigInt = digits.parse().unwrap_or_default();
    Ok(if text.trim_start().starts_with('-') { -size } else { size })
}

/// Runs some generations.
fn run(session: &mut Session, arguments: Arguments) -> Reply {
    advance(session, &arguments.integer(0)?.max(0).unsigned_abs().into())
}

/// Runs one step.
fn step(session: &mut Session, _: Arguments) -> Reply {
    let size = session.universe().stepping.size();
    advance(session, &size)
}

/// Runs some generations, unless there are no cells.
fn advance(session: &mut Session, count: &BigUint) -> Reply {
    if *count == BigUint::ZERO || session.cells().is_empty() {
        return Ok(Value::Nil);
    }
    if session.universe().is_at_start() {
        remember_start(session);
    }
    session.draft_if_edited();
    let limits = session.limits();
    session.cells().advance(count, &limits)?;
    if session.layers.current().is_following {
        let bounds = session.cells().bounds();
        if bounds.as_ref().is_some_and(|bounds| !session.view().camera.shows(bounds)) {
            session.view().fit(bounds);
        }
    }
    Ok(Value::Nil)
}

/// Makes the layer, as it is now, what `reset` goes back to.
fn remember_start(session: &mut Session) {
    let view = session.view().clone();
    let name = session.layers.current().name.clone();
    let universe = session.universe();
    universe.start = Start {
        world: universe.cells.world().clone(),
        selection: universe.selection.clone(),
        stepping: universe.stepping,
        view,
        name,
    };
}

/// Goes back to the starting generation, with the selection, the step and the view that it had.
fn reset(session: &mut Session, _: Arguments) -> Reply {
    let universe = session.universe();
    if universe.is_at_start() {
        return Ok(Value::Nil);
    }
    let Start { world, selection, stepping, view, name } = universe.start.clone();
    if world.rule() != universe.cells.rule() {
        universe.colors = None;
    }
    universe.cells.set_world(world);
    universe.selection = selection;
    universe.stepping = stepping;
    session.view().set_middle(view.middle().clone());
    session.view().set_magnification(view.magnification());
    session.layers.current().name = name;
    Ok(Value::Nil)
}

/// Sets the generation number, or with a sign in front changes it. It does not go below 0.
fn set_generation(session: &mut Session, arguments: Arguments) -> Reply {
    let text = arguments.text(0)?;
    let universe = session.universe();
    let mut generation = parse_grouped(&text)?;
    if text.trim_start().starts_with(['+', '-']) {
        generation += BigInt::from(universe.cells.generation().clone());
    }
    let generation = generation.to_biguint().unwrap_or_default();
    let is_new_start = universe.is_at_start() || generation <= *universe.start.world.generation();
    let world = universe.cells.world().clone().with_generation(generation);
    universe.cells.set_world(world);
    if is_new_start {
        remember_start(session);
    }
    Ok(Value::Nil)
}

/// Sets the exponent of the step.
fn set_step(session: &mut Session, arguments: Arguments) -> Reply {
    session.universe().stepping.set_exponent(arguments.integer(0)?);
    Ok(Value::Nil)
}

/// Sets the base of the step.
fn set_base(session: &mut Session, arguments: Arguments) -> Reply {
    session.universe().stepping.set_base(arguments.integer(0)?);
    Ok(Value::Nil)
}

/// Sets the algorithm by its name. That decides between a built-in rule and a file of its name.
fn set_algorithm(session: &mut Session, arguments: Arguments) -> Reply {
    let name = arguments.text(0)?;
    let algorithm = Algorithm::named(&name).ok_or_else(|| format!("unknown algorithm {name:?}"))?;
    let before = session.universe().stepping.algorithm;
    session.universe().set_algorithm(algorithm);
    let text = session.cells().rule_text();
    let rule_name = text.split(':').next().unwrap_or_default();
    if (before == Algorithm::RuleLoader) != (algorithm == Algorithm::RuleLoader)
        && is_built_into_golly(rule_name)
    {
        let board = session.cells().board();
        let (rule, _) = session.find_rule(rule_name)?;
        change_rule(session, rule, board)?;
    }
    Ok(Value::Nil)
}

/// Returns the name of the algorithm with an index, or else of the present one.
fn get_algorithm(session: &mut Session, arguments: Arguments) -> Reply {
    if !arguments.has(0) {
        return Ok(session.universe().stepping.algorithm.name().into());
    }
    let index = arguments.integer(0)?;
    let algorithm = usize::try_from(index).ok().and_then(|it| Algorithm::ALL.get(it));
    Ok(algorithm.ok_or_else(|| format!("bad index ({index})"))?.name().into())
}

/// Sets the rule, and the board that its suffix gives, or else the infinite plane.
pub(super) fn set_rule(session: &mut Session, arguments: Arguments) -> Reply {
    let text = arguments.text(0)?;
    let (rule, suffix) = session.find_rule(&text)?;
    if suffix.is_some() {
        session.default_board = None;
    }
    let universe = session.universe();
    let before = universe.cells.board();
    // An infertile border has no suffix of its own, and must outlast `setrule(getrule())`.
    let is_same_board = |board: &Board| board.suffix() == before.suffix();
    let board = suffix.map_or(Board::INFINITE, |it| match is_same_board(&it) {
        true => before,
        false => it,
    });
    universe.set_algorithm(universe.stepping.algorithm.for_rule(&rule));
    change_rule(session, rule, board)?;
    Ok(Value::Nil)
}

/// Gives the layer a rule and a board. Cells off that board are cleared, and a state that the rule
/// lacks becomes its highest.
fn change_rule(session: &mut Session, rule: Rule, board: Board) -> Result<(), Failure> {
    let universe = session.universe();
    let before = universe.cells.world().clone();
    if rule == *before.rule() && board == before.board() {
        return Ok(());
    }
    let highest = (rule.states() - 1) as u8;
    let pattern = board.clip(before.pattern()).map_states(|state| state.min(highest));
    let world = World::new(pattern, rule, board)?.with_generation(before.generation().clone());
    universe.cells.set_world(world.with_notes(before.notes().clone()));
    universe.selection = universe.selection.take().and_then(|area| part_on(board, area));
    universe.colors = None;
    Ok(())
}

/// Returns the part of an area that is on a board, if any is.
fn part_on(board: Board, area: Rect) -> Option<Rect> {
    let clip = |start: BigInt, end: BigInt, first: i64, side: Option<u32>| match side {
        Some(side) => [start.max(first.into()), end.min((first + i64::from(side)).into())],
        None => [start, end],
    };
    let [x, right] = clip(area.x.clone(), area.right(), board.left(), board.width());
    let [y, bottom] = clip(area.y.clone(), area.bottom(), board.top(), board.height());
    (x < right && y < bottom).then(|| Rect::new(x.clone(), y.clone(), right - x, bottom - y))
}

/// Names the shape of the cells, or of a square cell's neighbourhood if that is von Neumann's.
fn get_grid_type(session: &mut Session, _: Arguments) -> Reply {
    let rule = session.cells().rule();
    let reach = rule.range() as i32;
    let is_diamond = || rule.neighbours().iter().all(|(x, y)| x.abs() + y.abs() <= reach);
    let name = match rule.lattice() {
        Lattice::Hexagonal => "Hexagonal",
        Lattice::Triangular => "Triangular",
        _ if is_diamond() => "von Neumann",
        _ => "Square",
    };
    Ok(name.into())
}
