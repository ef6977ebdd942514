//! The functions that read keys, clicks and the clock.

use std::time::{Duration, Instant};

use lifescope_workbench::{Action, Command, CommandId, FrontEnd, Key, is_on_board};

use super::Function;
use crate::state::Session;
use crate::value::{Arguments, Reply, Value};

/// How long a script sleeps between looks at whether to stop.
const NAP: Duration = Duration::from_millis(20);
/// How many pixels an arrow key moves the view by.
const PAN_PIXELS: i32 = 64;

/// The functions, by name.
pub(super) const FUNCTIONS: &[Function] = &[
    ("check", set_checking),
    ("doevent", do_event),
    ("dokey", do_key),
    ("getevent", get_event),
    ("getkey", get_key),
    ("getxy", get_pointed_square),
    ("millisecs", |session, _| Ok(Value::Number(session.started.elapsed().as_secs_f64() * 1e3))),
    ("sleep", sleep),
];

/// Sets whether the script may be told to stop. It is made to in any case, a little later.
fn set_checking(session: &mut Session, arguments: Arguments) -> Reply {
    session.is_checking = arguments.flag_or(0, false);
    Ok(Value::Nil)
}

/// Waits for some milliseconds.
fn sleep(session: &mut Session, arguments: Arguments) -> Reply {
    let time = Duration::from_millis(arguments.integer(0)?.max(0).unsigned_abs());
    let started = Instant::now();
    while let Some(left) = time.checked_sub(started.elapsed()) {
        std::thread::sleep(left.min(NAP));
        session.check_stop()?;
        session.draft_if_due();
    }
    Ok(Value::Nil)
}

/// Starts or stops listening, and returns the next key or click. The first call returns none.
fn next_event(session: &mut Session, wants_events: bool) -> Option<String> {
    if std::mem::replace(&mut session.is_listening, wants_events) != wants_events {
        session.host.listen(wants_events);
        return None;
    }
    wants_events.then(|| session.host.next_event())?
}

/// Returns the next key or click, or an empty string. With false, it stops listening.
fn get_event(session: &mut Session, arguments: Arguments) -> Reply {
    Ok(next_event(session, arguments.flag_or(0, true)).unwrap_or_default().into())
}

/// Returns the character that was next typed, or an empty string. Older scripts use this.
fn get_key(session: &mut Session, _: Arguments) -> Reply {
    let event = next_event(session, true).unwrap_or_default();
    let typed = match event.split(' ').collect::<Vec<_>>()[..] {
        ["key", "space", _] => " ".into(),
        ["key", "return" | "enter", _] => "\r".into(),
        ["key", "tab", _] => "\t".into(),
        ["key", name, "shift"] if name.len() == 1 => name.to_uppercase(),
        ["key", name, _] if name.len() == 1 => name.into(),
        _ => String::new(),
    };
    Ok(typed.into())
}

/// Does what a character usually does, if that is to move the view. Older scripts use this.
fn do_key(session: &mut Session, arguments: Arguments) -> Reply {
    press(session, &arguments.text(0)?);
    Ok(Value::Nil)
}

/// Does what a key or the mouse's wheel usually does, if that is to move the view.
fn do_event(session: &mut Session, arguments: Arguments) -> Reply {
    let event = arguments.text(0)?;
    match event.split(' ').collect::<Vec<_>>()[..] {
        ["key", name, "none"] => press(session, name),
        [direction @ ("zoomin" | "zoomout"), x, y] => {
            let steps = if direction == "zoomin" { 1 } else { -1 };
            let pixel = [x.parse::<i16>()?.into(), y.parse::<i16>()?.into()];
            session.view().move_camera(|camera| camera.zoom(steps, Some(pixel)));
            session.draw();
        }
        [""] | ["key" | "kup" | "click" | "mup" | "file", ..] => {}
        ["oclick" | "ozoomin" | "ozoomout", ..] => {}
        _ => return Err(format!("unknown event {event:?}").into()),
    }
    Ok(Value::Nil)
}

/// Gives the window's command for the key that Golly has a name for, if it only moves the view.
fn press(session: &mut Session, name: &str) {
    let arrow =
        ["Left", "Right", "Up", "Down"].into_iter().find(|it| it.eq_ignore_ascii_case(name));
    let key = arrow.map(Key::Named).or(name.parse().ok().map(Key::Char));
    let command = key.and_then(|key| Command::for_key(key, FrontEnd::Desktop));
    let Some(action) = command.and_then(|command| view_action(command.id)) else { return };
    let bounds = session.cells().bounds();
    match action {
        Action::Zoom(steps) => session.view().move_camera(|camera| camera.zoom(steps, None)),
        Action::Pan(by) => session.view().move_camera(|camera| camera.pan(by)),
        _ => session.view().fit(bounds),
    }
    session.draw();
}

/// Returns what a command does while a script runs. Only those that move the view do anything.
pub fn view_action(command: CommandId) -> Option<Action> {
    Some(match command {
        CommandId::ZoomIn => Action::Zoom(1),
        CommandId::ZoomOut => Action::Zoom(-1),
        CommandId::PanLeft => Action::Pan([PAN_PIXELS, 0]),
        CommandId::PanRight => Action::Pan([-PAN_PIXELS, 0]),
        CommandId::PanUp => Action::Pan([0, PAN_PIXELS]),
        CommandId::PanDown => Action::Pan([0, -PAN_PIXELS]),
        CommandId::Fit => Action::Fit,
        _ => return None,
    })
}

/// Returns the column and the row under the mouse, or an empty string if that is off the board.
fn get_pointed_square(session: &mut Session, _: Arguments) -> Reply {
    let board = session.cells().board();
    let square = session.host.pointed_square().filter(|square| is_on_board(board, square));
    Ok(square.map(|[x, y]| format!("{x} {y}")).unwrap_or_default().into())
}
