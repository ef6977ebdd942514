//! The terminal view: it turns keys and the mouse into workbench actions, and draws with
//! characters.

mod app;
mod cells;
mod choices;
mod colors;
mod events;
mod help;
mod overlay;
mod screen;
#[cfg(test)]
mod tests;
mod viewport;

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use lifescope_workbench::{Notice, Runner};
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::execute;

use crate::process::signals;
use crate::session::Session;
use app::App;
use colors::Colors;
use events::HAS_BRACKETED_PASTE;

/// The longest wait for input before looking for a signal.
const LONGEST_WAIT: Duration = Duration::from_millis(200);
/// The wait for input while a job is under way, which also limits the frames in a second.
const BUSY_WAIT: Duration = Duration::from_millis(15);

/// Restores the terminal's settings when it is dropped, however the view ends.
struct TerminalGuard;

impl Drop for TerminalGuard {
    /// Restores the terminal.
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), DisableMouseCapture, Show, DisableBracketedPaste);
        let _ = ratatui::try_restore();
    }
}

/// Shows the workbench in the terminal, perhaps with a first notice, until the user leaves.
pub fn play(session: &Session, notice: Option<&str>) -> anyhow::Result<()> {
    if !io::stdout().is_terminal() {
        bail!("`play` needs a terminal\nhelp: `lifescope print` writes generations as text");
    }
    let has_color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let colors = if has_color { Colors::Indexed } else { Colors::Off };
    let mut app = App::new(session.start(Runner::threads(|| {})), colors);
    if let Some(notice) = notice {
        app.workbench.notify(Notice::info(notice));
    }
    signals::listen();
    signals::defer();
    let outcome = show(&mut app);
    app.workbench.close();
    if let Some(failure) = app.workbench.autosave_failure() {
        lifescope_text::process::messages::note(&failure);
    }
    if signals::was_received() {
        return Err(lifescope_text::process::exit::Quietly(signals::exit_code()).into());
    }
    outcome.context("the terminal failed")
}

/// Draws and handles input until the user leaves or a signal comes.
fn show(app: &mut App) -> io::Result<()> {
    let _guard = TerminalGuard;
    // Dropping the terminal would panic after a hang-up, so the guard restores it instead.
    let mut terminal = ManuallyDrop::new(ratatui::try_init()?);
    execute!(io::stdout(), EnableMouseCapture)?;
    if HAS_BRACKETED_PASTE {
        execute!(io::stdout(), EnableBracketedPaste)?;
    }
    let events = events::start_reading();
    let started = Instant::now();
    let mut drawn = None;
    while !app.is_done && !signals::was_received() {
        let wait = app.workbench.tick(started.elapsed());
        let state = Some((app.workbench.change_count(), app.workbench.progress()));
        if drawn != state {
            terminal.draw(|frame| screen::draw(app, frame))?;
            drawn = state;
        }
        let is_busy = app.workbench.tab().is_running()
            || app.workbench.tab().playback().destination().is_some()
            || app.workbench.tab().forecast().is_some()
            || app.workbench.progress().is_some();
        let longest = if is_busy { BUSY_WAIT } else { LONGEST_WAIT };
        let mut wait = wait.unwrap_or(longest).min(longest);
        while !app.is_done
            && let Ok(event) = events.recv_timeout(std::mem::take(&mut wait))
        {
            app.handle(event?, started.elapsed());
            drawn = None;
        }
        if let Some(text) = app.take_copied() {
            execute!(io::stdout(), crossterm::clipboard::CopyToClipboard::to_clipboard_from(text))?;
        }
    }
    Ok(())
}
