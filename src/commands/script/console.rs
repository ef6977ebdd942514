//! A script's user on the command line: the options' answers and events, and then the terminal.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Context;
use lifescope_core::{printable, save};
use lifescope_scripting::{FileKind, Host, Question};
use lifescope_text::process::messages;
use lifescope_workbench::Square;

use crate::process::signals;

/// How long a script looks for keys and clicks in vain before a note says so.
const LONG_WAIT: Duration = Duration::from_secs(3);
/// How often a wait looks for Ctrl-C.
pub(super) const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// The longest text on the clipboard that is shown at the end.
const LONGEST_SHOWN: usize = 2000;

/// Talks to a script's user through standard error and standard input.
pub(super) struct Console {
    answers: VecDeque<String>,
    events: VecDeque<String>,
    /// Whether the last look for an event found one.
    has_just_sent_event: bool,
    /// The square of the last click or move.
    mouse: Option<Square>,
    /// When the script first found that no events were left.
    waiting_since: Option<Instant>,
    has_noted_wait: bool,
    clipboard: String,
    has_copied: bool,
    status: String,
}

impl Console {
    /// Starts with some answers and events, and any text on the clipboard.
    pub(super) fn new(answers: &[String], events: &[String], clipboard: Option<String>) -> Self {
        Self {
            answers: answers.iter().cloned().collect(),
            events: events.iter().cloned().collect(),
            has_just_sent_event: false,
            mouse: None,
            waiting_since: None,
            has_noted_wait: false,
            clipboard: clipboard.unwrap_or_default(),
            has_copied: false,
            status: String::new(),
        }
    }

    /// Writes the clipboard to a file, or else shows what was copied. Notes any unused answers.
    pub(super) fn finish(&self, clipboard_file: Option<&Path>) -> anyhow::Result<()> {
        if let Some(answer) = self.answers.front() {
            messages::note(format!("the script asked no question for the answer {answer:?}"));
        }
        if let Some(path) = clipboard_file {
            save::replace_file(path, |file| file.write_all(self.clipboard.as_bytes()))
                .with_context(|| messages::cannot_write(path))?;
        } else if self.has_copied && self.clipboard.len() > LONGEST_SHOWN {
            messages::note("the script copied a long text, which --save-clipboard FILE would keep");
        } else if self.has_copied && !self.clipboard.is_empty() {
            messages::note("the script copied this:");
            say(&self.clipboard);
        }
        Ok(())
    }

    /// Returns the next answer, or else asks on the terminal, or else takes the default. Returns
    /// `None` if the user ends the terminal's input.
    fn answer(&mut self, prompt: &str, default: &str) -> Option<String> {
        if let Some(answer) = self.answers.pop_front() {
            return Some(answer);
        }
        say(prompt);
        if !io::stdin().is_terminal() {
            messages::note(format!("there is no --answer for that, so it is {default:?}"));
            return Some(default.into());
        }
        let _ = write!(io::stderr(), "[{}] ", printable(default));
        read_line().map(|line| if line.is_empty() { default.into() } else { line })
    }

    /// Asks for one of some labels, in any letter case.
    fn choose(&mut self, prompt: &str, labels: &[String]) -> Result<Option<String>, String> {
        let choices = labels.join(", ");
        let default = labels.first().map_or("", String::as_str);
        let Some(answer) = self.answer(&format!("{prompt} ({choices})"), default) else {
            return Ok(None);
        };
        let label = labels.iter().find(|it| it.to_lowercase() == answer.trim().to_lowercase());
        label.cloned().map(Some).ok_or(format!("the answer {answer:?} is not one of {choices}"))
    }

    /// Asks for a path, which starts from the working folder. An empty one cancels.
    fn choose_file(&mut self, prompt: &str, default: Option<&Path>) -> Option<String> {
        let answer = self.answer(prompt, &default.unwrap_or("".as_ref()).to_string_lossy())?;
        Some(std::path::absolute(answer).ok()?.to_string_lossy().into())
    }
}

impl Host for Console {
    /// Writes a message, unless it is blank or repeats the last.
    fn show(&mut self, message: &str) {
        if std::mem::replace(&mut self.status, message.into()) != message {
            say(message);
        }
    }

    /// Answers a question. A message needs no answer.
    fn ask(&mut self, question: Question) -> Result<Option<String>, String> {
        Ok(match question {
            Question::Text { prompt, initial, .. } => self.answer(&prompt, &initial),
            Question::Line(prompt) => self.answers.pop_front().or_else(|| {
                let _ = write!(io::stderr(), "{}", printable(&prompt));
                read_line()
            }),
            Question::Message { text, is_warning, .. } => {
                say(&format!("{}{text}", if is_warning { "warning: " } else { "" }));
                Some(String::new())
            }
            Question::Choice { title, text, labels, .. } => {
                self.choose(format!("{title}\n{text}").trim(), &labels)?
            }
            Question::File { kind, title, folder, name } => {
                let suggested = Some(folder.join(&name)).filter(|path| match kind {
                    FileKind::Open => path.is_file(),
                    // Nobody has agreed to replace a file.
                    FileKind::Save => !path.exists(),
                    FileKind::Folder => false,
                });
                self.choose_file(&title, suggested.as_deref())
            }
        })
    }

    /// Returns the next event. Each is followed by none, since a person is never that quick.
    fn next_event(&mut self) -> Option<String> {
        if std::mem::take(&mut self.has_just_sent_event) {
            return None;
        }
        let Some(event) = self.events.pop_front() else {
            let waited = self.waiting_since.get_or_insert_with(Instant::now).elapsed();
            if waited > LONG_WAIT && !std::mem::replace(&mut self.has_noted_wait, true) {
                messages::note("the script listens for keys and clicks, which --event gives it");
            }
            return None;
        };
        self.has_just_sent_event = true;
        self.mouse = square_of(&event).or(self.mouse.take());
        Some(event).filter(|it| !it.starts_with("move "))
    }

    /// Returns the square of the next click or move, as if the mouse were there already, or else of
    /// the last.
    fn pointed_square(&mut self) -> Option<Square> {
        self.events.front().and_then(|event| square_of(event)).or_else(|| self.mouse.clone())
    }

    /// Returns the script's own clipboard.
    fn clipboard(&mut self) -> String {
        self.clipboard.clone()
    }

    /// Sets the script's own clipboard.
    fn set_clipboard(&mut self, text: String) {
        self.clipboard = text;
        self.has_copied = true;
    }
}

/// Returns the square of an event, if it is a click or a move of the mouse.
fn square_of(event: &str) -> Option<Square> {
    let mut words = event.strip_prefix("click ").or(event.strip_prefix("move "))?.split(' ');
    Some([words.next()?.parse().ok()?, words.next()?.parse().ok()?])
}

/// Writes a script's text on standard error, unless it is blank.
fn say(text: &str) {
    for line in text.trim_end().lines() {
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}

/// Reads a line of standard input. Returns `None` at its end, or after Ctrl-C.
fn read_line() -> Option<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(io::stdin().lines().next()));
    loop {
        match receiver.recv_timeout(SIGNAL_INTERVAL) {
            Err(RecvTimeoutError::Timeout) if !signals::was_received() => {}
            outcome => return outcome.ok()??.ok(),
        }
    }
}
