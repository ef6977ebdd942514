//! Starts the user's Python 3, and sees that it ends.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, BufWriter};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use crate::ending::ScriptError;
use crate::stop::Stop;

/// The variable that names the Python to use.
const VARIABLE: &str = "LIFESCOPE_PYTHON";
/// Runs the bridge, whose path is the first argument. An older Python leaves without a word.
/// The working folder is first taken off the path, so that no file there stands in for a module.
const LAUNCHER: &str = "import sys; sys.version_info < (3, 7) and sys.exit(1); \
                        sys.path[:] = filter(None, sys.path); \
                        import runpy; runpy.run_path(sys.argv[1], run_name='bridge')";
/// The line that the bridge starts with. Anything before it is from Python's own start-up.
const GREETING: &[u8] = b"lifescope bridge";
/// How often the process is looked at.
const WATCH_INTERVAL: Duration = Duration::from_millis(5);

/// A Python that is running the bridge.
pub(super) struct Python {
    pub(super) child: Child,
    pub(super) input: BufReader<ChildStdout>,
    pub(super) output: BufWriter<ChildStdin>,
}

/// Starts the first Python 3 that there is on a bridge.
pub(super) fn start(bridge: &Path, has_window: bool) -> Result<Python, ScriptError> {
    let named = std::env::var_os(VARIABLE).filter(|it| !it.is_empty());
    let usual =
        if cfg!(windows) { &["python", "py", "python3"][..] } else { &["python3", "python"] };
    let programs = match &named {
        Some(program) => vec![program.clone()],
        None => usual.iter().map(OsString::from).collect(),
    };
    let started = programs.iter().find_map(|it| try_start(it.as_ref(), bridge, has_window));
    started.ok_or_else(|| {
        ScriptError::new(match named {
            Some(program) => format!("{VARIABLE} is {program:?}, which is not Python 3.7 or later"),
            None => format!(
                "this script needs Python 3, and none was found. Install it from \
                 https://www.python.org, or set {VARIABLE} to its path"
            ),
        })
    })
}

/// Starts a program on the bridge, and returns it if it answers as Python 3 does.
fn try_start(program: &Path, bridge: &Path, has_window: bool) -> Option<Python> {
    let mut command = Command::new(program);
    command.args(["-c", LAUNCHER]).arg(bridge);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    if has_window {
        hide_console(&mut command);
    }
    let mut child = command.spawn().ok()?;
    let mut input = BufReader::with_capacity(1 << 16, child.stdout.take()?);
    let output = BufWriter::with_capacity(1 << 16, child.stdin.take()?);
    let mut lines = (&mut input).split(b'\n').map_while(Result::ok);
    if lines.any(|line| line.ends_with(GREETING)) {
        return Some(Python { child, input, output });
    }
    _ = child.wait();
    None
}

/// Keeps Windows from opening a console for a command.
#[cfg(windows)]
fn hide_console(command: &mut Command) {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
    command.stderr(Stdio::null());
}

/// Does nothing, as only Windows opens a console for a command.
#[cfg(not(windows))]
fn hide_console(_: &mut Command) {}

/// Waits for a process to end, and says how it did. When it is to stop, this makes the file that
/// the bridge watches for, and later kills it.
pub(super) fn watch(mut child: Child, stop: &Stop, stop_file: &Path) -> String {
    loop {
        match child.try_wait() {
            Ok(Some(status)) => return status.to_string(),
            Err(error) => return error.to_string(),
            Ok(None) if stop.is_overdue() => _ = child.kill(),
            Ok(None) if stop.is_requested() => _ = std::fs::write(stop_file, ""),
            Ok(None) => {}
        }
        std::thread::sleep(WATCH_INTERVAL);
    }
}
