//! The help, the lists and the questions. While one is open, it gets every key.

use std::path::PathBuf;

use lifescope_core::Notes;
use lifescope_workbench::{
    Action, Problem, Source, UnsavedWork, Workbench, find_patterns, typed_path,
};
use ratatui::crossterm::event::{Event, KeyCode};

use super::choices::{Choices, find_unsaved_work};

/// Something asked for on the bottom line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Question {
    /// One that the command table gives.
    OfCommand(lifescope_workbench::Question),
    Open,
    Save,
    Export,
    Rule,
    Board,
    /// Whether to replace the file that was given in answer to another question.
    Replace(Box<Question>, PathBuf),
    /// Whether to delete some unsaved work.
    Delete(UnsavedWork),
    /// Whether to leave, although some work could not be autosaved.
    Quit,
}

/// What is open over the cells, with what has been typed into it.
#[derive(Debug)]
pub(super) enum Overlay {
    Help,
    List { choices: Choices, words: String, chosen: usize },
    Prompt(Question, String),
}

impl Question {
    /// Returns its words.
    pub(super) fn text(&self) -> String {
        let text = match self {
            Self::OfCommand(question) => {
                let [title, example, _] = question.words();
                return format!("{title} ({example})");
            }
            Self::Open => "Open the file",
            Self::Save => "Save as (.rle, .mc, .cells)",
            Self::Export => "Export as (.png, .svg, .gif, .csv)",
            Self::Rule => "Rule (B36/S23, Seeds)",
            Self::Board => "Board (infinite, classic, torus:80x40)",
            Self::Replace(..) => "That file is already there. Replace it? (y/n)",
            Self::Delete(work) => return format!("Delete {} for good? (y/n)", work.name),
            Self::Quit => "Some work could not be autosaved. Leave and lose it? (y/n)",
        };
        text.into()
    }

    /// Returns the action that an answer asks for, if it asks for any.
    fn action(&self, answer: &str, notes: &Notes) -> Result<Option<Action>, Problem> {
        Ok(Some(match self {
            Self::OfCommand(question) => question.action(answer, notes)?,
            Self::Open => Action::Open(Source::File(typed_path(answer))),
            Self::Save => Action::Save(typed_path(answer)),
            Self::Export => Action::Export(typed_path(answer)),
            Self::Rule => Action::SetTypedRule(answer.into()),
            Self::Board => Action::SetBoard(answer.parse()?),
            Self::Replace(question, path) if is_yes(answer) => {
                return question.action(&path.to_string_lossy(), notes);
            }
            Self::Delete(work) if is_yes(answer) => Action::DeleteUnsavedWork(work.clone()),
            Self::Replace(..) | Self::Delete(_) | Self::Quit => return Ok(None),
        }))
    }
}

impl Overlay {
    /// Handles an event, and returns the overlay that is then open.
    pub(super) fn handle(mut self, event: &Event, workbench: &mut Workbench) -> Option<Self> {
        let code = event.as_key_event().map(|key| key.code);
        match (&mut self, code) {
            (Self::Help, Some(_)) | (_, Some(KeyCode::Esc)) => return None,
            (Self::Help, None) => {}
            (
                Self::List { choices: Choices::Patterns, words, chosen },
                Some(key @ (KeyCode::Enter | KeyCode::Tab)),
            ) => {
                let source = Source::Entry(find_patterns(words).entries.get(*chosen)?);
                workbench.act_or_notify(if key == KeyCode::Tab {
                    Action::Paste(source)
                } else {
                    Action::Open(source)
                });
                return None;
            }
            (
                Self::List { choices: Choices::UnsavedWork, words, chosen },
                Some(key @ (KeyCode::Enter | KeyCode::Delete)),
            ) => {
                let work = find_unsaved_work(words, workbench).into_iter().nth(*chosen)?;
                if key == KeyCode::Delete {
                    return Some(Self::Prompt(Question::Delete(work), String::new()));
                }
                workbench.act_or_notify(Action::Restore(work));
                return None;
            }
            (Self::List { chosen, .. }, Some(KeyCode::Up)) => *chosen = chosen.saturating_sub(1),
            (Self::List { choices, words, chosen }, Some(KeyCode::Down)) => {
                *chosen =
                    (*chosen + 1).min(choices.matching(words, workbench).len().saturating_sub(1))
            }
            (Self::List { words, chosen, .. }, _) => {
                if edit(words, event) {
                    *chosen = 0;
                }
            }
            (Self::Prompt(question, text), Some(KeyCode::Enter)) => {
                return submit(workbench, question, text.trim());
            }
            (Self::Prompt(_, text), _) => _ = edit(text, event),
        }
        Some(self)
    }
}

/// Says whether the answer to a question of yes or no is yes.
pub(super) fn is_yes(answer: &str) -> bool {
    answer.trim().starts_with(['y', 'Y'])
}

/// Types into a line of text, and says whether the event was typing.
fn edit(text: &mut String, event: &Event) -> bool {
    match event {
        Event::Paste(pasted) => text.extend(pasted.chars().filter(|c| !c.is_control())),
        Event::Key(key) if key.code == KeyCode::Backspace => _ = text.pop(),
        Event::Key(key) if let Some(character) = key.code.as_char() => text.push(character),
        _ => return false,
    }
    true
}

/// Acts on an answer, unless there is first another question to ask.
fn submit(workbench: &mut Workbench, question: &Question, answer: &str) -> Option<Overlay> {
    if matches!(question, Question::Save | Question::Export) && typed_path(answer).exists() {
        let again = Question::Replace(Box::new(question.clone()), typed_path(answer));
        return Some(Overlay::Prompt(again, String::new()));
    }
    match (!answer.is_empty()).then(|| question.action(answer, workbench.tab().world().notes()))? {
        Ok(action) => workbench.act_or_notify(action?),
        Err(problem) => workbench.notify(problem.into()),
    }
    None
}
