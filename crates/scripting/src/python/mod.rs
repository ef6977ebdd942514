//! Runs a script in the user's own Python 3, as another process.
//!
//! `bridge.py` gives the script its `golly` module, and sends each call down a pipe. A round trip
//! for every cell would be slow, so it reads cells a block at a time, and writes them in batches.

mod channel;
mod process;

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::path::Path;

use lifescope_core::{Rect, limits};
use lifescope_workbench::file_name;

use self::process::Python;
use crate::ending::ScriptError;
use crate::functions::{self, Function};
use crate::host::Question;
use crate::state::Session;
use crate::value::{Arguments, Failure, Reply, Value};

/// The Python side.
const BRIDGE: &str = include_str!("bridge.py");

/// The functions that only the bridge calls.
const PRIVATE: &[Function] =
    &[("_block", get_block), ("_input", get_line), ("_limits", get_limits)];

/// Runs a script to its end.
pub(crate) fn run(session: &mut Session, script: &Path) -> Result<(), ScriptError> {
    let cannot_start = |error| ScriptError::new(format!("cannot start Python: {error}"));
    let folder = tempfile::tempdir().map_err(cannot_start)?;
    let bridge = folder.path().join("bridge.py");
    let stop_file = folder.path().join("stop");
    std::fs::write(&bridge, BRIDGE).map_err(cannot_start)?;
    let Python { child, input, output } = process::start(&bridge, session.host.has_window())?;
    let text = |path: &Path| path.to_string_lossy().into_owned();
    let libraries = session.folders.in_golly("Scripts/Python");
    let job = Value::Several(vec![
        text(script).into(),
        text(&stop_file).into(),
        Value::Texts(libraries.iter().map(|it| text(it)).collect()),
        Value::Texts(functions::all().map(|it| it.0.into()).collect()),
    ]);
    let stop = session.stop.clone();
    std::thread::scope(|scope| {
        let watcher = scope.spawn(|| process::watch(child, &stop, &stop_file));
        // The pipes are closed when this returns, so that Python cannot be left waiting.
        let served = serve(session, &job, input, output);
        let status = watcher.join().unwrap_or_default();
        served.unwrap_or_else(|_| {
            let name = file_name(script);
            Err(ScriptError::new(format!("{name}: Python ended before the script did ({status})")))
        })
    })
}

/// Sends the bridge its job, and answers its calls. Returns how the script ended.
fn serve(
    session: &mut Session,
    job: &Value,
    mut input: impl Read,
    mut output: impl Write,
) -> io::Result<Result<(), ScriptError>> {
    let functions: HashMap<&str, &Function> =
        functions::all().chain(PRIVATE).map(|function| (function.0, function)).collect();
    channel::write(&mut output, job)?;
    loop {
        output.flush()?;
        let message = channel::read(&mut input)?;
        let Value::Several(message) = message else {
            return Err(io::ErrorKind::InvalidData.into());
        };
        let [Value::Text(name), arguments @ ..] = &message[..] else {
            return Err(io::ErrorKind::InvalidData.into());
        };
        // These have no reply.
        match (name.as_str(), arguments) {
            ("_finished", []) => return Ok(Ok(())),
            ("_failed", [Value::Text(message)]) => return Ok(Err(ScriptError::new(message))),
            ("_lacks_glife", [Value::Text(place)]) => {
                return Ok(Err(ScriptError::missing_library(place, "glife")));
            }
            ("_interrupted", []) => {
                session.stop.request();
                session.let_tidy_up();
            }
            ("_draft", []) => session.draft_if_due(),
            ("_set_cells", [Value::List(cells)]) => {
                for &[x, y, state] in cells.as_chunks().0 {
                    session.cells().set(x, y, state).map_err(|_| io::ErrorKind::InvalidData)?;
                }
            }
            _ => {
                let function = functions.get(name.as_str()).ok_or(io::ErrorKind::InvalidData)?;
                let reply = functions::call(session, function, arguments);
                channel::write(&mut output, &to_message(reply, session))?;
            }
        }
    }
}

/// Returns a reply as the bridge takes it: how the call ended, and its result or its message.
fn to_message(reply: Reply, session: &Session) -> Value {
    let (kind, value) = match reply {
        Ok(Value::Several(values)) => ("ok", flattened(values)),
        Ok(value) => ("ok", value),
        Err(Failure::BadArgument(message)) => ("bad argument", message.into()),
        Err(Failure::Error(message)) => ("error", message.into()),
        Err(Failure::Abort) if session.stop.is_requested() => ("stop", Value::Nil),
        Err(Failure::Abort) => ("exit", Value::Nil),
    };
    Value::Several(vec![kind.into(), value])
}

/// Returns several results as one list. If the last is a list of cells, the others go in front.
fn flattened(mut values: Vec<Value>) -> Value {
    match values.pop_if(|last| matches!(last, Value::List(_))) {
        Some(Value::List(cells)) => {
            Value::List(values.iter().filter_map(Value::to_integer).chain(cells).collect())
        }
        _ => Value::Several(values),
    }
}

/// Returns which cells the bridge may read and write without asking: the first column and row,
/// those past the last, and how many states it may write, which is 0 while each write is drawn.
fn get_limits(session: &mut Session, _: Arguments) -> Reply {
    let is_batched = !(session.is_autoupdating && session.host.has_window());
    let cells = session.cells();
    let board = cells.board();
    let span = |first: i64, side: Option<u32>| match side {
        Some(side) => [first, first + i64::from(side)],
        None => [-limits::COORDINATE, limits::COORDINATE],
    };
    let [left, right] = span(board.left(), board.width());
    let [top, bottom] = span(board.top(), board.height());
    let states = if is_batched { cells.rule().states().into() } else { 0 };
    Ok(vec![left, top, right, bottom, states].into())
}

/// Lists the state of every cell, row by row, in the square with a corner and a side.
fn get_block(session: &mut Session, arguments: Arguments) -> Reply {
    let [left, top] = [arguments.integer(0)?, arguments.integer(1)?];
    let side = arguments.integer(2)?.clamp(1, 64);
    let mut states = vec![0; (side * side) as usize];
    let block = session.cells().pattern().cropped(&Rect::new(left, top, side, side));
    for cell in block.cells().into_iter().flatten() {
        states[((cell.y - top) * side + cell.x - left) as usize] = cell.state.into();
    }
    Ok(states.into())
}

/// Returns a line for Python's standard input, or nothing at its end.
fn get_line(session: &mut Session, arguments: Arguments) -> Reply {
    let line = session.ask(Question::Line(arguments.text(0)?))?;
    Ok(line.map_or(Value::Nil, Value::Text))
}
