//! `lifescope check`: gives a verdict on each answer.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use lifescope_core::check::{self, Difference, Grade, Verdict};
use lifescope_core::format::ReadError;
use lifescope_core::{Board, Explain, World, parse_count, printable, source};
use serde_json::{Value, json};

use crate::options::{EngineOptions, PatternOptions};
use crate::process::exit::Quietly;
use crate::process::{messages, remedies};

/// The arguments of `check`.
#[derive(Args)]
pub struct Arguments {
    /// The starting board: a file, a built-in name or any other PATTERN
    start: PathBuf,
    /// Files of printed generations, in any style of grid; - for standard input
    #[arg(value_name = "ANSWER", required = true)]
    answers: Vec<PathBuf>,
    /// The generation that each answer must reach; it may show only that one
    #[arg(short, long, value_name = "N", value_parser = parse_generation)]
    generations: Option<u64>,
    /// The number that the answers give the starting board [default: 0]
    #[arg(long, value_name = "N", value_parser = parse_generation)]
    first_generation: Option<u64>,
    /// Print the verdicts as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: PatternOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

/// One answer's file, and its verdict or why it has none.
struct Checked {
    file: String,
    outcome: Result<Verdict, ReadError>,
}

/// Checks every answer, and fails unless all are right.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let start = load_start(arguments)?;
    let mut options = check::Options::default();
    options.generations = arguments.generations;
    options.first_generation = arguments.first_generation;
    options.alive = arguments.reading.alive.clone();
    options.settings = arguments.engine.settings();
    let check = |path: &PathBuf| Checked {
        file: printable(&path.to_string_lossy()),
        outcome: read(path).and_then(|bytes| check::check_with(&start, &bytes, &options)),
    };
    let answers: Vec<Checked> = arguments.answers.iter().map(check).collect();
    let verdicts = || answers.iter().filter_map(|answer| answer.outcome.as_ref().ok());
    let right = verdicts().filter(|verdict| verdict.grade() == Grade::Right).count();

    let mut out = BufWriter::new(io::stdout().lock());
    let written = match &answers[..] {
        _ if arguments.json => {
            let list: Value = answers.iter().map(Checked::to_json).collect();
            writeln!(out, "{}", json!({ "right": right, "total": answers.len(), "answers": list }))
        }
        [Checked { file, outcome: Err(error) }] => return Err(error.clone().within(file).into()),
        [only] => only.write_in_full(&mut out),
        _ => write_table(&answers, right, &mut out),
    };
    let written = written.and_then(|()| out.flush());
    if verdicts().any(|verdict| verdict.border_is_untested) {
        messages::note(
            "this starting board could not have shown a fertile border in these generations; to \
             test for one, start with a row of three live cells next to the border",
        );
    }
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ if right < answers.len() => Err(Quietly(1).into()),
        _ => Ok(()),
    }
}

/// Reads a generation such as `10` or `1e3`.
fn parse_generation(text: &str) -> anyhow::Result<u64> {
    u64::try_from(parse_count(text)?).map_err(|_| anyhow::anyhow!("it must be less than 2^64"))
}

/// Opens the starting board. If it has no square with the mark given by `--alive`, that mark is
/// meant only for the answers.
fn load_start(Arguments { start, reading, .. }: &Arguments) -> anyhow::Result<World> {
    let mut reading = reading.clone();
    if reading.alive.is_some() && start.is_file() {
        let loaded = source::load(start, &reading.read_options(Board::CLASSIC)?);
        reading.alive.take_if(|_| loaded.is_ok_and(|loaded| loaded.world.pattern().is_empty()));
    }
    reading.load(start, Board::CLASSIC)
}

/// Reads an answer's file, or standard input.
fn read(path: &Path) -> Result<Vec<u8>, ReadError> {
    if path == "-" { source::read_stream(io::stdin().lock()) } else { source::read_file(path) }
}

/// Writes a line for each answer, and the total.
fn write_table(answers: &[Checked], right: usize, out: &mut impl Write) -> io::Result<()> {
    let width = answers.iter().map(|answer| answer.file.chars().count()).fold(6, usize::max);
    writeln!(out, "{:width$}  {:10}  Details", "Answer", "Verdict")?;
    for answer in answers {
        writeln!(out, "{:width$}  {:10}  {}", answer.file, answer.grade(), answer.details())?;
    }
    writeln!(out, "\n{right} of {} right", answers.len())
}

/// Names the state that a square should be in, and then the other.
fn states(wrong: &Difference) -> [&'static str; 2] {
    if wrong.should_live { ["alive", "dead"] } else { ["dead", "alive"] }
}

/// Names the mistake or the two mistakes that explain an answer, if any do.
fn name_mistakes(verdict: &Verdict) -> Option<String> {
    let mut text = verdict.mistake?.to_string();
    text.extend(verdict.mistake_detail.iter().map(|detail| format!(", {detail}")));
    text.extend(verdict.edge_mistake.map(|mistake| format!(", and {mistake}")));
    Some(text)
}

impl Checked {
    /// Returns the verdict in a word.
    fn grade(&self) -> String {
        self.outcome.as_ref().map_or("unreadable".into(), |verdict| verdict.grade().to_string())
    }

    /// Says in one line what was found.
    fn details(&self) -> String {
        let verdict = match &self.outcome {
            Ok(verdict) => verdict,
            Err(error) => return remedies::line(&error.explain()),
        };
        if let Some(Difference { generation, row, column, .. }) = verdict.difference {
            let mut text = format!("from generation {generation}, row {row}, column {column}");
            text.extend(name_mistakes(verdict).map(|mistakes| format!(": {mistakes}")));
            text.extend(verdict.hint.iter().map(|hint| format!(" ({})", remedies::line(hint))));
            return text;
        }
        let mut text = match verdict.generations[..] {
            [first, .., last] => {
                let count = verdict.generations.len();
                format!("all {count} boards agree, generations {first} to {last}")
            }
            _ => format!("its one board agrees, generation {}", verdict.generations[0]),
        };
        text.extend(verdict.unfinished.iter().map(|reason| format!(", but {reason}")));
        text
    }

    /// Writes the verdict. For a wrong answer, it shows the first wrong square and the mistake.
    fn write_in_full(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { file, outcome } = self;
        let Ok(verdict @ Verdict { difference: Some(wrong), .. }) = outcome else {
            return writeln!(out, "{file} is {}: {}.", self.grade(), self.details());
        };
        let Difference { generation, line, wrong_squares, row, column, .. } = wrong;
        let squares = if *wrong_squares == 1 { "square" } else { "squares" };
        let [right, printed] = states(wrong);
        let place = format!("generation {generation} (line {line})");
        writeln!(out, "{file} is wrong from {place}, in {wrong_squares} {squares}.")?;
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
        if let Some(mistakes) = name_mistakes(verdict) {
            let subject = if verdict.edge_mistake.is_some() {
                "Two mistakes explain"
            } else {
                "One mistake explains"
            };
            writeln!(out, "\n{subject} the whole answer: {mistakes}.")?;
            let mut both = verdict.mistake.iter().chain(&verdict.edge_mistake);
            both.try_for_each(|mistake| writeln!(out, "{}", mistake.advice()))?;
        }
        let mut remarks = verdict.hint.iter().map(remedies::line).chain(verdict.unfinished.clone());
        remarks.try_for_each(|remark| writeln!(out, "\nNote that {remark}."))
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
            "edge_mistake": verdict.and_then(|it| it.edge_mistake).map(|mistake| mistake.id()),
            "border_is_untested": verdict.is_some_and(|verdict| verdict.border_is_untested),
        })
    }
}
