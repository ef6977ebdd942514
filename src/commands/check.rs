//! `lifescope check`: gives a verdict on each answer.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use lifescope_core::check::{self, Difference, Verdict};
use lifescope_core::format::ReadError;
use lifescope_core::printable;
use lifescope_core::{Board, Explain, source};
use serde_json::{Value, json};

use crate::exit::Quietly;
use crate::options::{EngineOptions, PatternOptions};

/// The arguments of `check`.
#[derive(Args)]
pub struct Arguments {
    /// The starting board: a file, a built-in name or any other PATTERN
    start: PathBuf,
    /// Files of printed generations, in any style of grid; - for standard input
    #[arg(value_name = "ANSWER", required = true)]
    answers: Vec<PathBuf>,
    /// Fail an answer that stops before this generation
    #[arg(short, long, value_name = "N")]
    generations: Option<u64>,
    /// Print the verdicts as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: PatternOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

/// One answer, and what was found.
struct Marked {
    file: String,
    outcome: Result<Verdict, ReadError>,
    /// The generation that it had to reach.
    required: u64,
}

/// Checks every answer, and fails unless all are right.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let start = arguments.reading.load(&arguments.start, Board::CLASSIC)?;
    let mark = |path: &PathBuf| Marked {
        file: printable(&path.to_string_lossy()),
        outcome: read(path)
            .and_then(|bytes| check::check(&start, &bytes, arguments.engine.settings())),
        required: arguments.generations.unwrap_or(0),
    };
    let marked: Vec<Marked> = arguments.answers.iter().map(mark).collect();
    let right = marked.iter().filter(|answer| answer.grade() == "right").count();
    let mut out = BufWriter::new(io::stdout().lock());
    let written = match &marked[..] {
        _ if arguments.json => {
            let answers: Value = marked.iter().map(Marked::to_json).collect();
            writeln!(
                out,
                "{}",
                json!({ "right": right, "total": marked.len(), "answers": answers })
            )
        }
        [Marked { file, outcome: Err(error), .. }] => {
            return Err(error.clone().within(file).into());
        }
        [only] => only.write_in_full(&mut out),
        _ => write_table(&marked, right, &mut out),
    };
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ if right < marked.len() => Err(Quietly(1).into()),
        _ => Ok(()),
    }
}

/// Reads an answer's file, or standard input.
fn read(path: &Path) -> Result<Vec<u8>, ReadError> {
    if path == "-" { source::read_stream(io::stdin().lock()) } else { source::read_file(path) }
}

/// Writes a line for each answer, and the total.
fn write_table(marked: &[Marked], right: usize, out: &mut impl Write) -> io::Result<()> {
    let width = marked.iter().map(|answer| answer.file.chars().count()).fold(6, usize::max);
    writeln!(out, "{:width$}  {:10}  Details", "Answer", "Verdict")?;
    for answer in marked {
        writeln!(out, "{:width$}  {:10}  {}", answer.file, answer.grade(), answer.details())?;
    }
    writeln!(out, "\n{right} of {} right", marked.len())
}

/// Names the state that a square should be in, and then the other.
fn states(wrong: &Difference) -> [&'static str; 2] {
    if wrong.should_live { ["alive", "dead"] } else { ["dead", "alive"] }
}

impl Marked {
    /// Returns the verdict in a word.
    fn grade(&self) -> &'static str {
        match &self.outcome {
            Err(_) => "unreadable",
            Ok(verdict) if verdict.difference.is_some() => "wrong",
            Ok(verdict) if verdict.generations.iter().max() < Some(&self.required) => "incomplete",
            Ok(_) => "right",
        }
    }

    /// Says in one line what was found.
    fn details(&self) -> String {
        let verdict = match &self.outcome {
            Ok(verdict) => verdict,
            Err(error) => return crate::remedies::line(&error.explain()),
        };
        if let Some(Difference { generation, row, column, .. }) = verdict.difference {
            let mistake = verdict.mistake.map(|mistake| format!(": {mistake}")).unwrap_or_default();
            return format!("from generation {generation}, row {row}, column {column}{mistake}");
        }
        let agreement = match verdict.generations[..] {
            [first, .., last] => format!(
                "all {} boards agree, generations {first} to {last}",
                verdict.generations.len()
            ),
            _ => format!("its one board agrees, generation {}", verdict.generations[0]),
        };
        match self.grade() {
            "right" => agreement,
            _ => format!("{agreement}, but generation {} is missing", self.required),
        }
    }

    /// Writes the verdict, with the first wrong square's neighbourhood and rule.
    fn write_in_full(&self, out: &mut impl Write) -> io::Result<()> {
        let Ok(Verdict { difference: Some(wrong), mistake, .. }) = &self.outcome else {
            return writeln!(out, "{} is {}: {}.", self.file, self.grade(), self.details());
        };
        let Difference { generation, line, wrong_squares, row, column, .. } = wrong;
        let (plural, [right, printed]) =
            (if *wrong_squares == 1 { "" } else { "s" }, states(wrong));
        writeln!(
            out,
            "{} is wrong from generation {generation} (line {line}), in {wrong_squares} square{plural}.",
            self.file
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
        mistake.iter().try_for_each(|mistake| {
            writeln!(
                out,
                "\nOne mistake explains the whole answer: {mistake}.\n{}",
                mistake.advice()
            )
        })
    }

    /// Describes the verdict as a JSON object.
    fn to_json(&self) -> Value {
        let verdict = self.outcome.as_ref().ok();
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
        })
    }
}
