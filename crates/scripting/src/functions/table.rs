//! Lists every function, and does what goes with each call.

use super::{Function, cells, clipboard, control, dialogs, events, files};
use super::{layers, selection, settings, view};
use crate::state::Session;
use crate::value::{Arguments, Failure, Reply, Value};

/// The functions that Golly has and Lifescope lacks.
const NOT_OFFERED: &[Function] = &[
    ("geturl", |_, _| Err("Lifescope does not offer it, and downloads nothing".into())),
    ("overlay", |_, _| Err("Lifescope does not offer it, as it has no overlay".into())),
    ("ovtable", |_, _| Err("Lifescope does not offer it, as it has no overlay".into())),
    ("sound", |_, _| Err("Lifescope does not offer it, as it plays no sound".into())),
];

/// Lists every function.
pub(crate) fn all() -> impl Iterator<Item = &'static Function> {
    let groups = [
        cells::FUNCTIONS,
        clipboard::FUNCTIONS,
        control::FUNCTIONS,
        dialogs::FUNCTIONS,
        events::FUNCTIONS,
        files::FUNCTIONS,
        layers::FUNCTIONS,
        selection::FUNCTIONS,
        settings::FUNCTIONS,
        view::FUNCTIONS,
        NOT_OFFERED,
    ];
    groups.into_iter().flatten()
}

/// Calls a function, unless the script is to stop. An error names the function.
pub(crate) fn call(session: &mut Session, function: &Function, arguments: &[Value]) -> Reply {
    let (name, function) = function;
    if *name != "continue" {
        session.check_stop()?;
    }
    session.draft_if_due();
    let reply = function(session, Arguments(arguments));
    if session.is_autoupdating && !name.starts_with("get") {
        session.draw();
    }
    reply.map_err(|failure| match failure {
        Failure::BadArgument(cause) => Failure::BadArgument(format!("{name}: {cause}")),
        Failure::Error(cause) => Failure::Error(format!("{name}: {cause}")),
        Failure::Abort => Failure::Abort,
    })
}
