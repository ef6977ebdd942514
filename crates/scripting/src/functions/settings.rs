//! The functions for options, colours and the cursor.

use lifescope_core::picture::Color;
use lifescope_workbench::Tool;

use super::Function;
use crate::state::{Algorithm, Session, check_state, gradient};
use crate::value::{Arguments, Failure, Reply, Value};

/// Golly's cursors, with the tools that stand for them.
const CURSORS: [(&str, Option<Tool>); 6] = [
    ("Draw", Some(Tool::Draw)),
    ("Pick", None),
    ("Select", Some(Tool::Select)),
    ("Move", Some(Tool::Pan)),
    ("Zoom In", None),
    ("Zoom Out", None),
];

/// The functions, by name.
pub(super) const FUNCTIONS: &[Function] = &[
    ("getcolor", get_color),
    ("getcolors", get_state_colors),
    ("getcursor", |session, _| Ok(cursor(session).into())),
    ("getoption", get_option),
    ("os", get_system),
    ("setcolor", set_color),
    ("setcolors", set_state_colors),
    ("setcursor", set_cursor),
    ("setoption", set_option),
];

/// Names the operating system.
fn get_system(_: &mut Session, _: Arguments) -> Reply {
    let name = match std::env::consts::OS {
        "windows" => "Windows",
        "macos" => "Mac",
        _ => "Linux",
    };
    Ok(name.into())
}

/// Returns the value of an option.
fn get_option(session: &mut Session, arguments: Arguments) -> Reply {
    let value = match arguments.text(0)?.as_str() {
        "autofit" => session.layers.current().is_following.into(),
        "drawingstate" => {
            session.cells().highest_state().min(session.layers.current().drawn_state).into()
        }
        "hashing" => (session.universe().stepping.algorithm == Algorithm::HashLife).into(),
        name => session.options.get(name).ok_or_else(|| format!("unknown option {name:?}"))?,
    };
    Ok(Value::Integer(value))
}

/// Sets an option, and returns the value that it had.
fn set_option(session: &mut Session, arguments: Arguments) -> Reply {
    let before = get_option(session, arguments)?;
    let value = match arguments.0.get(1) {
        Some(&Value::Bool(is_on)) => is_on.into(),
        _ => arguments.integer(1)?,
    };
    match arguments.text(0)?.as_str() {
        "autofit" => session.layers.current().is_following = value != 0,
        "drawingstate" => {
            let highest = session.cells().highest_state();
            session.layers.current().drawn_state = value.clamp(0, highest.into()) as u8;
        }
        "hashing" if value == 0 => session.universe().set_algorithm(Algorithm::QuickLife),
        "hashing" => session.universe().set_algorithm(Algorithm::HashLife),
        name => session.options.set(name, value),
    }
    Ok(before)
}

/// Returns the name of the cursor.
fn cursor(session: &mut Session) -> &'static str {
    let layer = session.layers.current();
    layer.cursor.unwrap_or(match layer.tool {
        Tool::Draw | Tool::Line | Tool::Flood => "Draw",
        Tool::Pick | Tool::Select => "Select",
        Tool::Pan => "Move",
    })
}

/// Sets the cursor, and returns the one that there was.
fn set_cursor(session: &mut Session, arguments: Arguments) -> Reply {
    let wanted = arguments.text(0)?;
    let found = CURSORS.into_iter().find(|(name, _)| *name == wanted);
    let (name, tool) = found.ok_or_else(|| format!("unknown cursor {wanted:?}"))?;
    let before = cursor(session);
    let layer = session.layers.current();
    layer.cursor = Some(name);
    layer.tool = tool.unwrap_or(layer.tool);
    Ok(before.into())
}

/// Returns the state whose colour has a name in older scripts, which may end in a layer's index.
fn state_named(name: &str) -> Option<i64> {
    let kind = name.trim_end_matches(|it: char| it.is_ascii_digit());
    (0..).zip(["deadcells", "livecells"]).find(|it| it.1 == kind).map(|it| it.0)
}

/// Returns the red, green and blue of a named colour.
fn get_color(session: &mut Session, arguments: Arguments) -> Reply {
    let name = arguments.text(0)?;
    let color = match state_named(&name) {
        Some(state) => Some(session.universe().state_colors()[state as usize]),
        None => session.options.colors.get(name.as_str()).copied(),
    };
    Ok(Value::several(color.ok_or_else(|| format!("unknown color {name:?}"))?.map(i64::from)))
}

/// Sets a named colour, and returns the one that there was.
fn set_color(session: &mut Session, arguments: Arguments) -> Reply {
    let before = get_color(session, arguments)?;
    let name = arguments.text(0)?;
    let [red, green, blue] = [arguments.integer(1)?, arguments.integer(2)?, arguments.integer(3)?];
    if let Some(state) = state_named(&name) {
        set_state_colors(session, Arguments(&[vec![state, red, green, blue].into()]))?;
    } else if let Some(color) = session.options.colors.get_mut(name.as_str()) {
        *color = to_color([red, green, blue])?;
    }
    Ok(before)
}

/// Returns the colour with some red, green and blue.
fn to_color(parts: [i64; 3]) -> Result<Color, Failure> {
    match parts.map(u8::try_from) {
        [Ok(red), Ok(green), Ok(blue)] => Ok([red, green, blue]),
        _ => Err("red, green and blue must be from 0 to 255".into()),
    }
}

/// Lists a state with its red, green and blue, or with -1 every state.
fn get_state_colors(session: &mut Session, arguments: Arguments) -> Reply {
    let wanted = arguments.integer_or(0, -1)?;
    if wanted != -1 {
        check_state(session.cells().rule(), wanted)?;
    }
    let colors = (0..).zip(session.universe().state_colors());
    let listed = colors.filter(|&(state, _)| wanted == -1 || wanted == state);
    let numbers = listed.flat_map(|(state, color)| [state].into_iter().chain(color.map(i64::from)));
    Ok(Value::List(numbers.collect()))
}

/// Sets the colours of states. The list is empty for the defaults, has two colours for a gradient,
/// or has a state and a colour in every four numbers. The state -1 stands for all live ones.
fn set_state_colors(session: &mut Session, arguments: Arguments) -> Reply {
    let list = arguments.list(0)?;
    let universe = session.universe();
    let rule = universe.cells.rule();
    let mut colors = universe.state_colors();
    if let ([from, to], []) = list.as_chunks() {
        colors.splice(1.., gradient(to_color(*from)?, to_color(*to)?, rule.states()));
    } else if let (entries, []) = list.as_chunks() {
        for &[state, red, green, blue] in entries {
            let color = to_color([red, green, blue])?;
            match state {
                -1 => colors[1..].fill(color),
                _ => colors[usize::from(check_state(rule, state)?)] = color,
            }
        }
    } else {
        return Err("the list's length is not 6, or a multiple of 4".into());
    }
    universe.colors = (!list.is_empty()).then_some(colors);
    Ok(Value::Nil)
}
