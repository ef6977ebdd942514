//! Marks every pupil of a class on every starting board.

use crate::process::messages;
use std::io::{self, Write};
use std::path::Path;
use std::thread;

use anyhow::Context;
use lifescope_core::check::{self, Checker, Grade};
use lifescope_core::{quoted_path, save};
use serde_json::{Value, json};

use super::arguments::{Arguments, checker};
use super::feedback::Marks;
use super::folders::{self, Named};
use super::report::{self, Checked, Outcome, finish};

/// Marks the class in a folder, writes the files that were asked for, and prints the marks.
pub(super) fn run(arguments: &Arguments, class: &Path) -> anyhow::Result<()> {
    let starts = folders::starts(&arguments.start)?;
    let own = [Some(&arguments.start), arguments.csv.as_ref(), arguments.feedback.as_ref()];
    let own: Vec<&Path> = own.into_iter().flatten().map(|path| &**path).collect();
    let pupils = folders::pupils(class, &own)?;
    let checkers = starts.iter().map(|start| checker(&start.path, arguments));
    let mut checkers = checkers.collect::<anyhow::Result<Vec<_>>>()?;
    let marks = mark(pupils, &starts, &mut checkers)?;

    if let Some(path) = &arguments.csv {
        save::replace_file(path, |out| write_csv(&marks, &starts, out))
            .with_context(|| messages::cannot_write(path))?;
    }
    if let Some(folder) = &arguments.feedback {
        write_feedback(&marks, folder)
            .with_context(|| format!("cannot write in {}", quoted_path(folder)))?;
    }
    let is_perfect = |marks: &&Marks| marks.right() == starts.len();
    let right = marks.iter().filter(is_perfect).count();
    let is_untested =
        |it: &Marks| it.answers.iter().filter_map(Checked::verdict).all(|it| it.border_is_untested);
    finish(right == marks.len(), marks.iter().filter(is_perfect).any(is_untested), |out| {
        if arguments.json {
            let list: Value = marks.iter().map(|marks| marks.to_json(&starts)).collect();
            return writeln!(
                out,
                "{}",
                json!({ "right": right, "total": marks.len(), "pupils": list })
            );
        }
        write_table(&marks, &starts, out)?;
        writeln!(out, "\n{right} of {} pupils got every board right", marks.len())
    })
}

/// Checks every answer, with a thread for each starting board.
fn mark(
    pupils: Vec<Named>,
    starts: &[Named],
    checkers: &mut [Checker],
) -> anyhow::Result<Vec<Marks>> {
    let files = pupils.iter().map(|pupil| folders::answers(&pupil.path, starts));
    let files = &files.collect::<anyhow::Result<Vec<_>>>()?;
    let mut by_board: Vec<Vec<Checked>> = starts.iter().map(|_| Vec::new()).collect();
    thread::scope(|scope| {
        for (index, (checker, answers)) in checkers.iter_mut().zip(&mut by_board).enumerate() {
            let check =
                move |files: &Vec<Vec<Named>>| check_board(&starts[index], &files[index], checker);
            scope.spawn(move || answers.extend(files.iter().map(check)));
        }
    });
    let mut by_board: Vec<_> = by_board.into_iter().map(Vec::into_iter).collect();
    let marks = |pupil| {
        diagnosed(pupil, by_board.iter_mut().filter_map(Iterator::next).collect(), checkers)
    };
    Ok(pupils.into_iter().map(marks).collect())
}

/// Returns a pupil's marks, with the mistake named that explains all the answers.
fn diagnosed(pupil: Named, mut answers: Vec<Checked>, checkers: &mut [Checker]) -> Marks {
    let mut judged = Vec::new();
    for (answer, checker) in answers.iter_mut().zip(checkers) {
        if let Outcome::Judged(verdict) = &mut answer.outcome {
            judged.push((checker, &mut **verdict));
        }
    }
    check::diagnose_together(&mut judged);
    Marks { pupil, answers }
}

/// Checks a pupil's files for one board. Of several, the worst answer counts, but a copy of the
/// starting board or a file that cannot be read, such as the program, counts only if it is alone.
fn check_board(start: &Named, files: &[Named], checker: &mut Checker) -> Checked {
    let precedence = |answer: &Checked| match answer.verdict() {
        None => 0,
        Some(verdict) if verdict.generations.len() == 1 && verdict.grade() == Grade::Incomplete => {
            1
        }
        Some(verdict) if verdict.grade() == Grade::Right => 2,
        Some(verdict) if verdict.grade() == Grade::Incomplete => 3,
        Some(_) => 4,
    };
    let answers = files
        .iter()
        .map(|file| Checked { file: file.name.clone(), ..Checked::new(&file.path, checker) });
    let missing = || Checked { file: format!("{}.txt", start.name), outcome: Outcome::Missing };
    answers.max_by_key(precedence).unwrap_or_else(missing)
}

/// Writes a line for each pupil, with the likely mistake.
fn write_table(marks: &[Marks], starts: &[Named], out: &mut dyn Write) -> io::Result<()> {
    let names = starts.iter().map(|start| &*start.name);
    let headings: Vec<&str> =
        ["Pupil", "Right"].into_iter().chain(names).chain(["Likely mistake"]).collect();
    let row = |marks: &Marks| {
        let mut row = vec![marks.pupil.name.clone(), format!("{}/{}", marks.right(), starts.len())];
        row.extend(marks.answers.iter().map(Checked::grade));
        row.push(marks.mistakes().unwrap_or_default());
        row
    };
    report::write_table(&headings, marks.iter().map(row), out)
}

/// Writes a row of CSV for each pupil.
fn write_csv(marks: &[Marks], starts: &[Named], out: &mut dyn Write) -> io::Result<()> {
    let names: Vec<String> = starts.iter().map(|start| crate::csv::field(&start.name)).collect();
    writeln!(out, "pupil,right,total,{}", names.join(","))?;
    for marks in marks {
        let grades: Vec<String> = marks.answers.iter().map(Checked::grade).collect();
        let name = crate::csv::field(&marks.pupil.name);
        writeln!(out, "{name},{},{},{}", marks.right(), starts.len(), grades.join(","))?;
    }
    Ok(())
}

/// Writes a file for each pupil in a folder, named after the pupil's own.
fn write_feedback(marks: &[Marks], folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    marks.iter().try_for_each(|marks| {
        let mut name = marks.pupil.path.file_name().unwrap_or_default().to_os_string();
        name.push(".txt");
        save::replace_file(&folder.join(name), |out| marks.write_feedback(out))
    })
}
