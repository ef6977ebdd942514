//! Ctrl-C, SIGTERM, SIGHUP and SIGQUIT, and their likes on Windows. They end the program at once,
//! unless a command has work to save.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

use lifescope_core::{Limits, Settings};

/// The number of the signal that a closed terminal sends.
const SIGHUP: u8 = 1;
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
    use signal_hook::consts::{SIGQUIT, SIGTERM};
    let hang_up = (!is_hang_up_ignored()).then_some(SIGHUP.into());
    let numbers = [SIGINT.into(), SIGQUIT, SIGTERM].into_iter().chain(hang_up);
    let mut signals = signal_hook::iterator::Signals::new(numbers)?;
    let handle_all = move || signals.forever().for_each(|signal| handle(signal as u8));
    std::thread::Builder::new().spawn(handle_all).map(drop)
}

/// Starts a thread that handles Ctrl-C and Ctrl-Break as SIGINT, and the closing of the console as
/// SIGHUP. Windows ends the program five seconds after that.
#[cfg(windows)]
fn install_handler() -> std::io::Result<()> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let _entered = runtime.enter();
    let mut interrupts = ctrl_c()?;
    let mut breaks = ctrl_break()?;
    let mut closings = ctrl_close()?;
    let handle_all = async move {
        loop {
            tokio::select! {
                _ = interrupts.recv() => handle(SIGINT),
                _ = breaks.recv() => handle(SIGINT),
                _ = closings.recv() => handle(SIGHUP),
            }
        }
    };
    std::thread::Builder::new().spawn(move || runtime.block_on(handle_all)).map(drop)
}

/// Says whether SIGHUP is being ignored, as `nohup` arranges. Handling it would undo that.
#[cfg(unix)]
fn is_hang_up_ignored() -> bool {
    #[cfg(target_os = "linux")]
    if let Ok(status) = procfs::process::Process::myself().and_then(|it| it.status()) {
        return status.sigign >> (SIGHUP - 1) & 1 == 1;
    }
    // Only Linux lists them. But a child ignores what its parent does, so it survives its own SIGHUP.
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    child.is_ok_and(|ending| ending.status.success())
}
