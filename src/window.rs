//! `lifescope [PATTERN]`: opens the window, or the terminal view where there can be none.

use std::io::{self, IsTerminal};

use lifescope_text::process::messages;
use lifescope_workbench::{Runner, Workbench};

use crate::session::Session;
use crate::terminal;

/// Opens the window, or falls back to the terminal view.
pub fn open(session: &Session) -> anyhow::Result<()> {
    let Err(reason) = try_window(|runner| session.start(runner)) else { return Ok(()) };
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
    lifescope_window::open(start).map_err(|error| {
        // The windowing library puts the place in its own source before the cause.
        let cause = error.to_string();
        format!(
            "the window could not be opened ({})",
            cause.rsplit(": ").next().unwrap_or_default()
        )
    })
}

/// Says why there can be no window.
#[cfg(not(feature = "window"))]
fn try_window(_: impl FnOnce(Runner) -> Workbench) -> Result<(), String> {
    Err("this build has no window".into())
}
