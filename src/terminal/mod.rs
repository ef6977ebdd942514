//! The terminal view: it turns keys and the mouse into workbench actions, and draws with
//! characters.

mod cells;
mod input;
mod overlay;
mod screen;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use lifescope_workbench::{Runner, Workbench};
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::execute;
use ratatui::layout::Rect;

use crate::interrupt;
use crate::session::Session;
use cells::Dots;
use overlay::Overlay;

/// The longest wait for input before looking for a signal.
const LONGEST_WAIT: Duration = Duration::from_millis(200);
/// The wait for input while a job is under way, which also limits the frames in a second.
const BUSY_WAIT: Duration = Duration::from_millis(15);

/// The terminal view's state.
struct View {
    bench: Workbench,
    /// The characters that show the cells.
    area: Rect,
    dots: Dots,
    overlay: Option<Overlay>,
    /// The text last copied.
    clipboard: Option<String>,
    /// Whether that is waiting to be sent to the terminal's own clipboard.
    is_clipboard_new: bool,
    /// Where the right or middle button has dragged to.
    panned_to: Option<lifescope_workbench::Pixel>,
    has_color: bool,
    is_done: bool,
}

impl View {
    /// Makes the view of a workbench, in colour or not.
    fn new(mut bench: Workbench, has_color: bool) -> Self {
        bench.set_numbered_size(4);
        Self {
            bench,
            area: Rect::ZERO,
            dots: Dots::HalfBlocks,
            overlay: None,
            clipboard: None,
            is_clipboard_new: false,
            panned_to: None,
            has_color,
            is_done: false,
        }
    }
}

/// Gives the terminal back as it was, however the view ends.
struct Restorer;

impl Drop for Restorer {
    /// Restores the terminal.
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), DisableMouseCapture, DisableBracketedPaste, Show);
        let _ = ratatui::try_restore();
    }
}

/// Shows a session in the terminal, perhaps with a first notice, until the user leaves.
pub fn play(session: &Session, notice: Option<&str>) -> anyhow::Result<()> {
    if !io::stdout().is_terminal() {
        bail!("`play` needs a terminal\nhelp: `lifescope print` writes generations as text");
    }
    let has_color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut view = View::new(session.start(Runner::Threads(Arc::new(|| {}))), has_color);
    if let Some(notice) = notice {
        view.bench.inform(notice);
    }
    let is_signalled = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&is_signalled))?;
    }
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&is_signalled))?;
    interrupt::defer();
    let outcome = show(&mut view, &is_signalled);
    view.bench.close();
    outcome.context("the terminal failed")?;
    if is_signalled.load(Ordering::Relaxed) {
        return Err(crate::exit::Quietly(interrupt::exit_code()).into());
    }
    Ok(())
}

/// Draws and answers input until the user leaves or a signal comes.
fn show(view: &mut View, is_signalled: &AtomicBool) -> io::Result<()> {
    let _restorer = Restorer;
    // Dropping it would panic after a hang-up. `Restorer` does its work.
    let mut terminal = ManuallyDrop::new(ratatui::try_init()?);
    execute!(io::stdout(), EnableMouseCapture, EnableBracketedPaste)?;
    let (events, started, mut drawn) = (read_events(), Instant::now(), None);
    while !view.is_done && !is_signalled.load(Ordering::Relaxed) {
        let wait = view.bench.tick(started.elapsed());
        let state = Some((view.bench.revision(), view.bench.progress()));
        if drawn != state {
            terminal.draw(|frame| screen::draw(view, frame))?;
            drawn = state;
        }
        let is_busy = view.bench.is_running()
            || view.bench.destination().is_some()
            || view.bench.progress().is_some();
        let longest = if is_busy { BUSY_WAIT } else { LONGEST_WAIT };
        let mut wait = wait.unwrap_or(longest).min(longest);
        while !view.is_done
            && let Ok(event) = events.recv_timeout(std::mem::take(&mut wait))
        {
            input::answer(view, event?);
            drawn = None;
        }
        if let Some(text) = view.clipboard.as_ref().filter(|_| view.is_clipboard_new) {
            execute!(io::stdout(), crossterm::clipboard::CopyToClipboard::to_clipboard_from(text))?;
            view.is_clipboard_new = false;
        }
    }
    Ok(())
}

/// Reads input on a thread of its own, as a read from a terminal that has hung up never returns.
fn read_events() -> Receiver<io::Result<event::Event>> {
    let (sender, events) = mpsc::sync_channel(256);
    std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
    events
}
