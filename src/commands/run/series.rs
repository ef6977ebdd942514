//! The population and bounds of a run over time, as CSV.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use lifescope_core::{BigUint, EngineError, Limits, Rect, Simulation, quoted_path, save};
use lifescope_text::process::messages;

use super::arguments::Arguments;
use crate::commands::files;
use crate::process::progress::{Bar, brief};

/// The first line of a series.
pub const HEADING: &str = "generation,population,x,y,width,height\n";
/// The most rows in a series, unless the user sets their spacing.
const ROWS: u32 = 100_000;

/// Returns the generations between rows, for a run of `count`.
pub fn spacing(count: &BigUint, every: Option<&BigUint>) -> BigUint {
    let fitting = (count + ROWS - 1_u8) / ROWS;
    if every.is_none() && fitting > 1_u8.into() {
        let fitting = brief(&fitting);
        messages::note(format!(
            "the series has a row every {fitting} generations; --every sets that"
        ));
    }
    every.cloned().unwrap_or(fitting).max(1_u8.into())
}

/// The series of a run with no checkpoint.
pub struct Series<'a> {
    path: &'a Path,
    /// The generations between its rows.
    every: BigUint,
    /// The file with the rows up to the run's present generation, if there is one.
    earlier_rows: Option<PathBuf>,
    /// The generation of the last row so far, if there is one.
    last_row: Option<BigUint>,
}

impl<'a> Series<'a> {
    /// Returns the series that some arguments ask for, of a run that starts at a generation.
    pub fn new(arguments: &'a Arguments, start: &BigUint) -> anyhow::Result<Option<Self>> {
        let Some(path) = arguments.series.as_deref() else { return Ok(None) };
        let every = spacing(&arguments.generations, arguments.every.as_ref());
        let earlier_rows = arguments.earlier_rows.clone();
        let last_row = earlier_rows.as_deref().map(last_generation).transpose()?;
        if let Some((last, file)) = last_row.as_ref().zip(earlier_rows.as_ref())
            && !(last..&(last + &every)).contains(&start)
        {
            bail!(
                "{} ends at generation {last}, but the pattern is at generation {start}\n\
                 help: use the two files that one stopped run left",
                quoted_path(file)
            );
        }
        Ok(Some(Self { path, every, earlier_rows, last_row }))
    }

    /// Advances to `goal` and writes the series. If the run stops short, the rows so far go to a new
    /// file, so that they replace no finished series.
    pub fn advance(&mut self, simulation: &mut Simulation, goal: &BigUint) -> anyhow::Result<()> {
        let path = self.path;
        let failure = || messages::cannot_write(path);
        if save::is_stream(path) {
            let mut outcome = Ok(());
            let write =
                |out: &mut dyn Write| self.write_rows(simulation, goal, out).map(|it| outcome = it);
            save::replace_file(path, write).with_context(failure)?;
            return Ok(outcome?);
        }
        let mut rows = Rows::beside(path).with_context(failure)?;
        let outcome = self.write_rows(simulation, goal, rows.writer()).with_context(failure)?;
        if outcome.is_ok() {
            return save::replace_file(path, |out| rows.copy_to(out)).with_context(failure);
        }
        let label = format!("unfinished-{}", brief(simulation.generation()));
        let saved = files::write_beside(path, &label, |out| rows.copy_to(out))?;
        messages::note(format!("the series so far is in {}", quoted_path(&saved)));
        self.earlier_rows = Some(saved);
        Ok(outcome?)
    }

    /// Returns the options with which another run finishes this series.
    pub fn options_to_go_on(&self) -> String {
        let earlier =
            self.earlier_rows.as_ref().map(|file| format!(" --earlier-rows {}", quoted_path(file)));
        format!(
            " --series {} --every {}{}",
            quoted_path(self.path),
            self.every,
            earlier.unwrap_or_default()
        )
    }

    /// Advances to `goal`, and writes the heading and every row. The inner result is that of the run.
    fn write_rows(
        &mut self,
        simulation: &mut Simulation,
        goal: &BigUint,
        out: &mut dyn Write,
    ) -> io::Result<Result<(), EngineError>> {
        let bar = Bar::start();
        let first = simulation.generation().clone();
        let limits = bar.limits_for_run(simulation, [&first, goal]);
        if let Some(file) = self.earlier_rows.take() {
            io::copy(&mut File::open(file)?, out)?;
        } else {
            out.write_all(HEADING.as_bytes())?;
            write_row(simulation, out)?;
        }
        let last_row = self.last_row.as_ref().unwrap_or(&first);
        advance_by_rows(simulation, goal, (last_row, &self.every), &limits, out)
    }
}

/// Advances to `goal`, and writes a row there, and on the way at each multiple of `every`
/// generations after `first`. The inner result is that of the run.
pub fn advance_by_rows(
    simulation: &mut Simulation,
    goal: &BigUint,
    (first, every): (&BigUint, &BigUint),
    limits: &Limits,
    out: &mut dyn Write,
) -> io::Result<Result<(), EngineError>> {
    while simulation.generation() < goal {
        let to_next_row = every - (simulation.generation() - first) % every;
        let count = to_next_row.min(goal - simulation.generation());
        if let Err(error) = simulation.advance_within(&count, limits) {
            return Ok(Err(error));
        }
        write_row(simulation, out)?;
    }
    Ok(Ok(()))
}

/// Returns the generation of the last row in a file that holds a series.
fn last_generation(path: &Path) -> anyhow::Result<BigUint> {
    let read = || BufReader::new(File::open(path)?).lines().try_fold(String::new(), |_, line| line);
    let row = read().with_context(|| messages::cannot_read(path))?;
    let generation = row.split_once(',').and_then(|(generation, _)| generation.parse().ok());
    generation.with_context(|| {
        format!(
            "{} does not end in a row of a series\nhelp: use the file that a stopped run left",
            quoted_path(path)
        )
    })
}

/// Writes the present generation's row. An empty pattern has a size of 0 and no position.
pub fn write_row(simulation: &mut Simulation, out: &mut dyn Write) -> io::Result<()> {
    let (population, bounds) = simulation.figures();
    write!(out, "{},{population},", simulation.generation())?;
    match bounds {
        Some(Rect { x, y, width, height }) => writeln!(out, "{x},{y},{width},{height}"),
        None => writeln!(out, ",,0,0"),
    }
}

/// The rows of a run that is not finished. They wait in a file with no name, so that they take no
/// memory.
pub struct Rows(BufWriter<File>);

impl Rows {
    /// Starts with none, on the same disk as a file.
    pub fn beside(path: &Path) -> io::Result<Self> {
        let target = save::link_target(path)?;
        Ok(Self(BufWriter::new(tempfile::tempfile_in(target.parent().unwrap_or(&target))?)))
    }

    /// Returns a writer that adds to their end.
    pub fn writer(&mut self) -> &mut dyn Write {
        &mut self.0
    }

    /// Writes all their text to `out`.
    pub fn copy_to(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.read(|rows| io::copy(rows, out))?.map(drop)
    }

    /// Passes all their text to `read`.
    pub fn read<T>(&mut self, read: impl FnOnce(&mut dyn BufRead) -> T) -> io::Result<T> {
        self.0.rewind()?;
        let outcome = read(&mut BufReader::new(self.0.get_ref()));
        self.0.seek(SeekFrom::End(0))?;
        Ok(outcome)
    }
}
