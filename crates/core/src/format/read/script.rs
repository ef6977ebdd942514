//! Notices a LifeViewer script that adds cells. Lifescope does not run scripts.
//!
//! A script is words between `[[ ` and ` ]]`, usually in comments. It may span several lines.

use crate::model::message::Message;

/// The commands that change a pattern's cells.
const COMMANDS: [&str; 3] = ["PASTE", "PASTET", "RANDOMIZE"];

/// Returns a notice if the text has a script that changes the cells.
pub(in crate::format) fn notice(text: &str) -> Option<Message> {
    let start = memchr::memmem::find(text.as_bytes(), b"[[")?;
    let scripts = text[start..].split("[[").filter(|rest| rest.starts_with(char::is_whitespace));
    let command = scripts.filter_map(|rest| command_in(rest.split("]]").next()?)).next()?;
    let text = format!(
        "its LifeViewer script adds cells with {command}, and Lifescope does not run scripts: \
         the cells shown are not all of the pattern"
    );
    Some(text.into())
}

/// Returns the first command of a script that changes cells. Quoted labels are skipped.
fn command_in(script: &str) -> Option<&'static str> {
    let mut words = script.split('"').step_by(2).flat_map(str::split_whitespace);
    words.find_map(|word| COMMANDS.into_iter().find(|command| command.eq_ignore_ascii_case(word)))
}
