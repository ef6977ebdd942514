//! `lifescope check`: gives a verdict on each answer, or marks a whole class.

mod arguments;
mod class;
mod feedback;
mod folders;
mod report;

use anyhow::bail;
use serde_json::{Value, json};

pub use arguments::Arguments;
use arguments::checker;
use report::{Checked, Outcome, finish};

/// Checks every answer, and fails unless all are right.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { start, answers, csv, feedback, .. } = arguments;
    let has_folder = answers.iter().any(|answer| answer.is_dir());
    match &answers[..] {
        [class] if start.is_dir() && has_folder => class::run(arguments, class),
        _ if has_folder || csv.is_some() || feedback.is_some() => bail!(
            "a class is marked from two folders\nhelp: name a folder of starting boards, and then \
             a folder that has a folder for each pupil"
        ),
        _ => check_files(arguments),
    }
}

/// Checks files of answers to one starting board.
fn check_files(arguments: &Arguments) -> anyhow::Result<()> {
    let mut checker = checker(&arguments.start, arguments)?;
    let answers: Vec<Checked> =
        arguments.answers.iter().map(|path| Checked::new(path, &mut checker)).collect();
    if let ([Checked { file, outcome: Outcome::Unreadable(error) }], false) =
        (&answers[..], arguments.json)
    {
        return Err(error.clone().within(file).into());
    }
    let right = answers.iter().filter(|answer| answer.is_right()).count();
    let is_untested = answers.iter().filter_map(Checked::verdict).any(|it| it.border_is_untested);
    finish(right == answers.len(), is_untested, |out| match &answers[..] {
        _ if arguments.json => {
            let list: Value = answers.iter().map(Checked::to_json).collect();
            writeln!(out, "{}", json!({ "right": right, "total": answers.len(), "answers": list }))
        }
        [only] => only.write_in_full(out),
        _ => {
            let row =
                |answer: &Checked| vec![answer.file.clone(), answer.grade(), answer.details()];
            report::write_table(&["Answer", "Verdict", "Details"], answers.iter().map(row), out)?;
            writeln!(out, "\n{right} of {} right", answers.len())
        }
    })
}
