//! Words and prints verdicts: in a line, in full, or as JSON.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use lifescope_core::check::{Checker, Difference, Grade, Verdict};
use lifescope_core::format::ReadError;
use lifescope_core::{Explain, printable, source};
use serde_json::{Value, json};

use crate::process::exit::Quietly;
use crate::process::{messages, remedies};

/// One answer's file, and what came of checking it.
pub(super) struct Checked {
    pub(super) file: String,
    pub(super) outcome: Outcome,
}

/// What came of checking an answer.
pub(super) enum Outcome {
    Judged(Box<Verdict>),
    Unreadable(ReadError),
    /// A pupil handed in no such file.
    Missing,
}

impl Checked {
    /// Checks a file, or standard input.
    pub(super) fn new(path: &Path, checker: &mut Checker) -> Self {
        let bytes = if path == "-" {
            source::read_stream(io::stdin().lock())
        } else {
            source::read_file(path)
        };
        let outcome = match bytes.and_then(|bytes| checker.check(&bytes)) {
            Ok(verdict) => Outcome::Judged(verdict.into()),
            Err(error) => Outcome::Unreadable(error),
        };
        Self { file: printable(&path.to_string_lossy()), outcome }
    }

    /// Returns the verdict, if the answer could be read.
    pub(super) fn verdict(&self) -> Option<&Verdict> {
        if let Outcome::Judged(verdict) = &self.outcome { Some(verdict) } else { None }
    }

    /// Says whether the answer is right and whole.
    pub(super) fn is_right(&self) -> bool {
        self.verdict().is_some_and(|verdict| verdict.grade() == Grade::Right)
    }

    /// Returns the verdict in a word.
    pub(super) fn grade(&self) -> String {
        match &self.outcome {
            Outcome::Judged(verdict) => verdict.grade().to_string(),
            Outcome::Unreadable(_) => "unreadable".into(),
            Outcome::Missing => "missing".into(),
        }
    }

    /// Says in one line what was found.
    pub(super) fn details(&self) -> String {
        let verdict = match &self.outcome {
            Outcome::Judged(verdict) => verdict,
            Outcome::Unreadable(error) => return remedies::line(&error.explain()),
            Outcome::Missing => return "no file of this name was handed in".into(),
        };
        let mut text = match (&verdict.difference, &verdict.generations[..]) {
            (Some(Difference { generation, row, column, .. }), _) => {
                let mistakes =
                    name_mistakes(verdict).map(|it| format!(": {it}")).unwrap_or_default();
                format!("from generation {generation}, row {row}, column {column}{mistakes}")
            }
            (None, all @ [first, .., last]) => {
                format!("all {} boards agree, generations {first} to {last}", all.len())
            }
            (None, only) => format!("its one board agrees, generation {}", only[0]),
        };
        let unfinished = verdict.unfinished.iter().filter(|_| verdict.difference.is_none());
        text.extend(unfinished.map(|reason| format!(", but {reason}")));
        text.extend(verdict.hint.iter().map(|hint| format!(" ({})", remedies::line(hint))));
        text
    }

    /// Writes the verdict. For a wrong answer, it shows the first wrong square and the mistake.
    pub(super) fn write_in_full(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_finding(out)?;
        self.verdict().map_or(Ok(()), |verdict| write_mistakes(verdict, "the whole answer", out))
    }

    /// Writes the verdict. For a wrong answer, it shows the first wrong square, its neighbours and
    /// the rule.
    pub(super) fn write_finding(&self, out: &mut dyn Write) -> io::Result<()> {
        let file = &self.file;
        let Some(verdict @ Verdict { difference: Some(wrong), .. }) = self.verdict() else {
            return writeln!(out, "{file} is {}: {}.", self.grade(), self.details());
        };
        let Difference { generation, line, wrong_squares, row, column, .. } = wrong;
        let squares = if *wrong_squares == 1 { "square" } else { "squares" };
        let [right, printed] = states(wrong);
        let place = match verdict.first_number {
            0 => format!("line {line}"),
            first => format!("which it calls {}, on line {line}", generation.saturating_add(first)),
        };
        writeln!(
            out,
            "{file} is wrong from generation {generation} ({place}), in {wrong_squares} {squares}."
        )?;
        writeln!(
            out,
            "Row {row}, column {column} (counted from 0) should be {right}, not {printed}."
        )?;
        if let Some(before) = generation.checked_sub(1) {
            writeln!(out, "\nIn generation {before}, with that square in the middle:\n")?;
            wrong.neighbourhood.iter().try_for_each(|row| writeln!(out, "    {row}"))?;
            writeln!(out)?;
        }
        writeln!(out, "{}", wrong.reason)?;
        let mut remarks = verdict.hint.iter().map(remedies::line).chain(verdict.unfinished.clone());
        remarks.try_for_each(|remark| writeln!(out, "Note that {remark}."))
    }

    /// Describes the verdict as a JSON object.
    pub(super) fn to_json(&self) -> Value {
        let verdict = self.verdict();
        let difference = verdict.and_then(|verdict| verdict.difference.as_ref()).map(|wrong| {
            json!({
                "generation": wrong.generation,
                "line": wrong.line,
                "wrong_squares": wrong.wrong_squares,
                "row": wrong.row,
                "column": wrong.column,
                "expected": states(wrong)[0],
                "neighbourhood": wrong.neighbourhood,
                "reason": wrong.reason,
            })
        });
        json!({
            "file": self.file,
            "verdict": self.grade(),
            "details": self.details(),
            "generations": verdict.map(|verdict| &verdict.generations),
            "difference": difference,
            "mistake": verdict.and_then(|verdict| verdict.mistake).map(|mistake| mistake.id()),
            "edge_mistake": verdict.and_then(|it| it.edge_mistake).map(|mistake| mistake.id()),
            "first_number": verdict.map(|verdict| verdict.first_number),
            "border_is_untested": verdict.is_some_and(|verdict| verdict.border_is_untested),
        })
    }
}

/// Names the state that a square should be in, and then the other.
fn states(wrong: &Difference) -> [&'static str; 2] {
    if wrong.should_live { ["alive", "dead"] } else { ["dead", "alive"] }
}

/// Names the mistake or the two mistakes that explain an answer, if any do.
pub(super) fn name_mistakes(verdict: &Verdict) -> Option<String> {
    let mut text = verdict.mistake?.to_string();
    text.extend(verdict.mistake_detail.iter().map(|detail| format!(", {detail}")));
    text.extend(verdict.edge_mistake.map(|mistake| format!(", and {mistake}")));
    Some(text)
}

/// Names a verdict's mistakes, if it has any, and says how to fix them. `explained` says what they
/// explain.
pub(super) fn write_mistakes(
    verdict: &Verdict,
    explained: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(mistakes) = name_mistakes(verdict) else { return Ok(()) };
    let subject = if verdict.edge_mistake.is_some() {
        "Two mistakes explain"
    } else {
        "One mistake explains"
    };
    writeln!(out, "\n{subject} {explained}: {mistakes}.")?;
    let mut both = verdict.mistake.iter().chain(&verdict.edge_mistake);
    both.try_for_each(|mistake| writeln!(out, "{}", mistake.advice()))
}

/// Writes rows under their headings, with the columns lined up.
pub(super) fn write_table(
    headings: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let headings = headings.iter().map(|heading| heading.to_string()).collect();
    let rows: Vec<Vec<String>> = [headings].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
    for row in &rows {
        let fields = row.iter().zip(&widths).map(|(field, width)| format!("{field:width$}  "));
        writeln!(out, "{}", fields.collect::<String>().trim_end())?;
    }
    Ok(())
}

/// Writes the results, and a note if a fertile border would have gone unseen. Fails quietly unless
/// every answer is right, even if nobody reads the output.
pub(super) fn finish(
    is_all_right: bool,
    border_is_untested: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = write(&mut out).and_then(|()| out.flush());
    if border_is_untested {
        messages::note(
            "a program with a fertile border would have printed the same in these generations; \
             `lifescope assignment` writes starting boards that test for one",
        );
    }
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ if is_all_right => Ok(()),
        _ => Err(Quietly(1).into()),
    }
}
