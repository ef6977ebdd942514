//! The functions that tell or ask the user something, and those that end a script.

use super::Function;
use super::files::folder_text;
use crate::ending::ScriptError;
use crate::host::{FileKind, Question};
use crate::state::Session;
use crate::value::{Arguments, Failure, Reply, Value};

/// The error that ends a Lua script when nothing has gone wrong. Scripts look for these words.
pub(crate) const ABORT: &str = "GOLLY: ABORT SCRIPT";

/// The functions, by name.
pub(super) const FUNCTIONS: &[Function] = &[
    ("continue", go_on),
    ("error", show),
    ("exit", exit),
    ("getstring", get_string),
    ("note", |session, arguments| tell(session, arguments, false)),
    ("opendialog", choose_to_open),
    ("query", query),
    ("savechanges", ask_to_save),
    ("savedialog", |session, arguments| choose_file(session, arguments, FileKind::Save)),
    ("settitle", set_title),
    ("show", show),
    ("warn", |session, arguments| tell(session, arguments, true)),
];

/// Shows a line of status.
fn show(session: &mut Session, arguments: Arguments) -> Reply {
    session.host.show(&arguments.text(0)?);
    Ok(Value::Nil)
}

/// Sets the window's title.
fn set_title(session: &mut Session, arguments: Arguments) -> Reply {
    session.host.set_title(&arguments.text(0)?);
    Ok(Value::Nil)
}

/// Ends the script, and shows any message.
fn exit(session: &mut Session, arguments: Arguments) -> Reply {
    let message = arguments.text_or(0, "")?;
    if !message.is_empty() {
        session.host.show(&message);
    }
    Err(Failure::Abort)
}

/// Lets a script tidy up after it has caught an error or a stop. An error is reported at its end.
fn go_on(session: &mut Session, arguments: Arguments) -> Reply {
    let message = arguments.text_or(0, "")?;
    session.let_tidy_up();
    if !message.is_empty() && !message.contains(ABORT) {
        session.deferred_error = Some(ScriptError::new(message.trim()));
    }
    Ok(Value::Nil)
}

/// Shows a message, and waits until it has been read.
fn tell(session: &mut Session, arguments: Arguments, is_warning: bool) -> Reply {
    let can_cancel = arguments.flag_or(1, true);
    session.require(Question::Message { text: arguments.text(0)?, is_warning, can_cancel })?;
    Ok(Value::Nil)
}

/// Asks for a string.
fn get_string(session: &mut Session, arguments: Arguments) -> Reply {
    let prompt = arguments.text(0)?;
    let initial = arguments.text_or(1, "")?;
    let title = arguments.text_or(2, "")?;
    Ok(session.require(Question::Text { title, prompt, initial })?.into())
}

/// Asks for one of three labels, of which the last may be empty, and returns it.
fn choose(
    session: &mut Session,
    arguments: Arguments,
    all: [String; 3],
) -> Result<String, Failure> {
    let cancel = all[2].clone();
    let question = Question::Choice {
        title: arguments.text(0)?,
        text: arguments.text_or(1, "")?,
        labels: all.into_iter().filter(|label| !label.is_empty()).collect(),
        can_cancel: !cancel.is_empty(),
    };
    match cancel.is_empty() {
        true => session.require(question),
        false => Ok(session.ask(question)?.unwrap_or(cancel)),
    }
}

/// Asks a question with two or three answers.
fn query(session: &mut Session, arguments: Arguments) -> Reply {
    let yes = arguments.text_or(2, "Yes")?;
    let no = arguments.text_or(3, "No")?;
    Ok(choose(session, arguments, [yes, no, arguments.text_or(4, "Cancel")?])?.into())
}

/// Asks whether to save, and returns "yes", "no" or "cancel".
fn ask_to_save(session: &mut Session, arguments: Arguments) -> Reply {
    let labels = ["Yes", "No", "Cancel"].map(String::from);
    Ok(choose(session, arguments, labels)?.to_lowercase().into())
}

/// Asks for a file to read, or for a folder.
fn choose_to_open(session: &mut Session, arguments: Arguments) -> Reply {
    let kind = match arguments.text_or(1, "")?.as_str() {
        "dir" => FileKind::Folder,
        _ if arguments.flag_or(4, true) => FileKind::Open,
        _ => FileKind::Save,
    };
    choose_file(session, arguments, kind)
}

/// Asks for a path, and returns it. It is empty if the user cancels.
fn choose_file(session: &mut Session, arguments: Arguments, kind: FileKind) -> Reply {
    let title = arguments.text_or(0, "Choose a file")?;
    let folder = session.folders.script.join(arguments.text_or(2, "")?);
    let name = arguments.text_or(3, "")?;
    Ok(match session.ask(Question::File { kind, title, folder, name })? {
        Some(path) if kind == FileKind::Folder => folder_text(path.as_ref()).into(),
        path => path.unwrap_or_default().into(),
    })
}
