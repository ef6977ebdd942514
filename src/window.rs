//! `lifescope [PATTERN]`: opens the window, or the terminal view where there can be none.

use std::io::{self, IsTerminal};

use lifescope_text::process::exit::Quietly;
use lifescope_text::process::messages;
use lifescope_workbench::{Runner, Workbench};

use crate::process::signals;
use crate::session::Session;
use crate::terminal;

/// Opens the window, or falls back to the terminal view.
pub fn open(session: &Session) -> anyhow::Result<()> {
    let start = |runner| {
        // A signal then closes the window, which autosaves first.
        signals::listen();
        signals::defer();
        session.start(runner)
    };
    let reason = match try_window(start) {
        Ok(()) if signals::was_received() => return Err(Quietly(signals::exit_code()).into()),
        Ok(()) => return Ok(()),
        Err(reason) => reason,
    };
    if !io::stdout().is_terminal() {
        anyhow::bail!(
            "{reason}, and there is no terminal either\nhelp: try `lifescope print glider`"
        );
    }
    let notice = format!("{reason}, so this is the terminal view");
    messages::note(&notice);
    terminal::play(session, Some(&notice))
}

/// Shows the window until it is closed, or says why there can be none.
#[cfg(feature = "window")]
fn try_window(start: impl FnOnce(Runner) -> Workbench) -> Result<(), String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_display = cfg!(all(unix, not(target_os = "macos")));
    if needs_display && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        return Err("there is no display".into());
    }
    lifescope_window::open(start, Some(wait_for_signal)).map_err(|error| {
        // The windowing library puts the place in its own source before the cause.
        let cause = error.to_string();
        format!(
            "the window could not be opened ({})",
            cause.rsplit(": ").next().unwrap_or_default()
        )
    })
}

/// Returns once a signal has come. If the window has not closed ten seconds later, as a hidden one
/// may not, the program ends anyway.
#[cfg(feature = "window")]
fn wait_for_signal() {
    use std::thread::{sleep, spawn};
    use std::time::Duration;

    signals::wait();
    spawn(|| {
        sleep(Duration::from_secs(10));
        std::process::exit(signals::exit_code().into())
    });
}

/// Says why there can be no window.
#[cfg(not(feature = "window"))]
fn try_window(_: impl FnOnce(Runner) -> Workbench) -> Result<(), String> {
    Err("this build has no window".into())
}
