//! The population and bounds of a run over time, as CSV.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::Context;
use lifescope_core::{BigUint, EngineError, Rect, Simulation, save};
use lifescope_text::process::messages;

use crate::process::progress::{Progress, brief};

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

/// Advances to `goal` and writes the series, which keeps its rows if the run stops.
pub fn advance(
    simulation: &mut Simulation,
    goal: &BigUint,
    every: &BigUint,
    path: &Path,
) -> anyhow::Result<()> {
    let (progress, first) = (Progress::start(), simulation.generation().clone());
    let mut outcome: Result<(), EngineError> = Ok(());
    let write_rows = |out: &mut dyn Write| {
        out.write_all(HEADING.as_bytes())?;
        write_row(simulation, out)?;
        while outcome.is_ok() && simulation.generation() < goal {
            let step = (goal - simulation.generation()).min(every.clone());
            outcome = progress.advance(simulation, &step, [&first, goal]);
            if outcome.is_ok() {
                write_row(simulation, out)?;
            }
        }
        io::Result::Ok(())
    };
    let written = save::replace_file(path, write_rows);
    outcome?;
    written.with_context(|| format!("cannot write {path:?}"))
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

/// The rows of a run with checkpoints. They wait in a file with no name, so that they take no
/// memory.
pub struct Rows(BufWriter<File>);

impl Rows {
    /// Starts with none, on the same disk as a checkpoint.
    pub fn beside(checkpoint: &Path) -> io::Result<Self> {
        let target = save::link_target(checkpoint)?;
        Ok(Self(BufWriter::new(tempfile::tempfile_in(target.parent().unwrap_or(&target))?)))
    }

    /// Returns a writer that adds to their end.
    pub fn writer(&mut self) -> &mut dyn Write {
        &mut self.0
    }

    /// Passes all their text to `read`.
    pub fn read<T>(&mut self, read: impl FnOnce(&mut dyn BufRead) -> T) -> io::Result<T> {
        self.0.rewind()?;
        let outcome = read(&mut BufReader::new(self.0.get_ref()));
        self.0.seek(SeekFrom::End(0))?;
        Ok(outcome)
    }
}
