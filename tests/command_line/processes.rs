//! Stops a running program from outside.

use std::process::{Child, Command};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// The signals that can be sent on this system, each with the exit code that it gives.
pub const SIGNALS: &[(&str, Option<i32>)] = match cfg!(windows) {
    true => &[("KILL", None)],
    false => &[("KILL", None), ("INT", Some(130)), ("TERM", Some(143))],
};

/// Returns the command that sends a signal to a program. Windows can only kill it.
fn sender(signal: &str, child: &Child) -> Command {
    let id = child.id().to_string();
    let mut command = Command::new(if cfg!(windows) { "taskkill" } else { "sh" });
    match cfg!(windows) {
        true => command.args(["/F", "/PID", &id]),
        false => command.args(["-c", &format!("kill -{signal} {id}")]),
    };
    command
}

/// Sends a signal to a running program.
pub fn send(signal: &str, child: &Child) {
    assert!(sender(signal, child).output().unwrap().status.success());
}

/// Kills a program that is still running long after it should have ended, so that its test fails
/// and does not wait for ever. Dropping it calls that off.
pub struct Deadline {
    _is_wanted: mpsc::Sender<()>,
}

impl Deadline {
    /// Starts the clock for a program.
    pub fn for_child(child: &Child) -> Self {
        let mut kill = sender("KILL", child);
        let (is_wanted, receiver) = mpsc::channel();
        thread::spawn(move || {
            if receiver.recv_timeout(Duration::from_secs(300)) == Err(RecvTimeoutError::Timeout) {
                kill.status().unwrap();
            }
        });
        Self { _is_wanted: is_wanted }
    }
}
