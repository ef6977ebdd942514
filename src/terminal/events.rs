//! Reads the terminal's input, and recognises a paste where the terminal does not mark one.
//!
//! A Windows console delivers pasted text as key presses, which would run as commands: the R of
//! "rule" would clear the board. There, text that comes faster than anyone types is a paste.

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ratatui::crossterm::event::{self, Event, KeyCode, KeyModifiers};

/// Whether the terminal can be asked to mark the start and the end of a paste.
pub(super) const HAS_BRACKETED_PASTE: bool = cfg!(not(windows));

/// Keys that come closer together than this were not typed. A held key repeats more slowly.
const TYPING_GAP: Duration = Duration::from_millis(10);
/// A paste has ended when nothing comes for this long. A long one may come in several pieces.
const PASTE_GAP: Duration = Duration::from_millis(150);
/// The fewest characters in a paste. Two keys can be struck together by accident.
const SHORTEST_PASTE: usize = 3;

/// Reads input on a thread of its own, as a read from a terminal that has hung up never returns.
pub(super) fn start_reading() -> Receiver<io::Result<Event>> {
    let (sender, events) = mpsc::sync_channel(256);
    std::thread::spawn(move || {
        loop {
            let read = match event::read() {
                Ok(first) if !HAS_BRACKETED_PASTE => gather_paste(first, read_within),
                other => other.map(|event| vec![event]),
            };
            let is_heard = match read {
                Ok(events) => events.into_iter().all(|event| sender.send(Ok(event)).is_ok()),
                Err(error) => sender.send(Err(error)).is_ok(),
            };
            if !is_heard {
                return;
            }
        }
    });
    events
}

/// Returns the next event, if one comes within some time.
fn read_within(wait: Duration) -> io::Result<Option<Event>> {
    event::poll(wait)?.then(event::read).transpose()
}

/// Returns `first` and the events that follow it at once, with a run of text joined into a paste.
/// `read_within` gives the next event, if one comes within the time that it is given.
pub(super) fn gather_paste(
    first: Event,
    mut read_within: impl FnMut(Duration) -> io::Result<Option<Event>>,
) -> io::Result<Vec<Event>> {
    let mut keys = Vec::new();
    let mut text = String::new();
    let mut next = Some(first);
    while let Some(event) = next.take_if(|event| event.is_key_release() || text_of(event).is_some())
    {
        text.extend(text_of(&event));
        keys.extend(Some(event).filter(|event| !event.is_key_release()));
        next = read_within(if keys.len() < SHORTEST_PASTE { TYPING_GAP } else { PASTE_GAP })?;
    }
    let mut events = if keys.len() < SHORTEST_PASTE { keys } else { vec![Event::Paste(text)] };
    events.extend(next);
    Ok(events)
}

/// Returns the character that a key press would be in pasted text.
fn text_of(event: &Event) -> Option<char> {
    let key = event.as_key_press_event()?;
    // Ctrl with Alt is how a console reports AltGr, which some layouts need for symbols.
    let is_command = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
    match key.code {
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        code => code.as_char().filter(|_| !is_command),
    }
}
