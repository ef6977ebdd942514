//! Ctrl-C, SIGTERM, SIGHUP and SIGQUIT. They end the program at once, unless a command has work to
//! save.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

use lifescope_core::{Limits, Settings};

/// The number of the signal that Ctrl-C sends.
const SIGINT: u8 = 2;
/// A Ctrl-C this soon after the first signal is the same request. `timeout` sends each one twice.
const SAME_REQUEST: Duration = Duration::from_millis(100);

/// Whether a signal only asks the command to stop.
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
/// The first signal that came, and when.
static FIRST_SIGNAL: OnceLock<(u8, Instant)> = OnceLock::new();

/// Starts handling the signals.
pub fn listen() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        if let Err(error) = install_handler() {
            log::debug!("signals keep their usual effect: {error}");
        }
    });
}

/// From now on a signal only sets [`was_received`]. A further Ctrl-C still ends the program.
pub fn defer() {
    IS_DEFERRED.store(true, SeqCst);
}

/// From now on a signal ends the program at once again.
pub fn stop_deferring() {
    IS_DEFERRED.store(false, SeqCst);
}

/// Says whether a signal has asked the program to stop.
pub fn was_received() -> bool {
    FIRST_SIGNAL.get().is_some()
}

/// Returns limits with some settings, which stop a job at a signal.
pub fn limits<'a>(settings: Settings) -> Limits<'a> {
    Limits::new(settings).stop_when(was_received)
}

/// Blocks until a signal has asked the program to stop.
#[cfg(feature = "window")]
pub fn wait() {
    FIRST_SIGNAL.wait();
}

/// Returns the exit code for a stop by a signal: 128 plus its number, which is 130 for Ctrl-C.
pub fn exit_code() -> u8 {
    128 + FIRST_SIGNAL.get().map_or(SIGINT, |first| first.0)
}

/// Notes a signal, and ends the program unless signals are deferred.
fn handle(signal: u8) {
    let (_, first_came) = FIRST_SIGNAL.get_or_init(|| (signal, Instant::now()));
    if !IS_DEFERRED.load(SeqCst) || (signal == SIGINT && first_came.elapsed() > SAME_REQUEST) {
        std::process::exit(exit_code().into());
    }
}

/// Starts a thread that handles each signal.
#[cfg(unix)]
fn install_handler() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let hang_up = (!is_under_nohup()).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up))?;
    let handle_all = move || signals.forever().for_each(|signal| handle(signal as u8));
    std::thread::Builder::new().spawn(handle_all).map(drop)
}

/// Handles Ctrl-C, the only one of these signals that Windows has.
#[cfg(not(unix))]
fn install_handler() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| handle(SIGINT))
}

/// Says whether SIGHUP is being ignored, as `nohup` arranges. Handling it would undo that.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::IsTerminal;
    #[cfg(target_os = "linux")]
    if let Ok(status) = procfs::process::Process::myself().and_then(|it| it.status()) {
        return status.sigign >> (signal_hook::consts::SIGHUP - 1) & 1 == 1;
    }
    // Only Linux lists them. Elsewhere, `nohup` shows by moving standard error off the terminal.
    !std::io::stderr().is_terminal()
}
