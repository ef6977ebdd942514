//! Runs a script from start to end.

use std::path::Path;

use lifescope_core::quoted_path;

use crate::archive::{self, Language};
use crate::ending::{Ending, ScriptError};
use crate::host::{Frame, Host};
use crate::state::{Session, Setup};
use crate::{lua, python};

/// Runs a script on the layers of a frame. Returns them as it left them, however it ended.
pub fn run(script: &Path, start: Frame, setup: &Setup, host: &mut dyn Host) -> (Frame, Ending) {
    let mut session = match Session::new(&start, setup, host, run_file) {
        Ok(session) => session,
        Err(error) => {
            let message = format!("cannot make a temporary folder: {error}");
            return (start, Ending::Failed(ScriptError::new(message)));
        }
    };
    let outcome = run_file(&mut session, script);
    let ending = match outcome.err().or(session.deferred_error.take()) {
        _ if setup.stop.is_requested() => Ending::Stopped,
        Some(error) => Ending::Failed(error),
        None if session.was_cancelled => Ending::Stopped,
        None => Ending::Finished,
    };
    (session.frame(), ending)
}

/// Runs a script's file, which may be in a zip, in the language that its name gives.
fn run_file(session: &mut Session, script: &Path) -> Result<(), ScriptError> {
    let refuse = |cause: &dyn std::fmt::Display| {
        ScriptError::new(format!("cannot run {}: {cause}", quoted_path(script)))
    };
    let language =
        Language::of(script).ok_or_else(|| refuse(&"a script's name ends in .lua or .py"))?;
    let unpacked = archive::unpack_around(script).map_err(|error| refuse(&error))?;
    let path = unpacked.as_ref().map_or(script, |(_, path)| path);
    let path = std::path::absolute(path).map_err(|error| refuse(&error))?;
    std::fs::File::open(&path).map_err(|error| refuse(&error))?;
    let folder = path.parent().unwrap_or(&path).to_owned();
    let outer_folder = std::mem::replace(&mut session.folders.script, folder);
    let outcome = match language {
        Language::Lua => lua::run(session, &path),
        Language::Python => python::run(session, &path),
    };
    session.folders.script = outer_folder;
    outcome
}
