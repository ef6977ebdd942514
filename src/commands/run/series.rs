//! The population and bounds of a run over time, as CSV.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use lifescope_core::{BigUint, EngineError, Rect, Simulation, World, save};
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
        write!(out, "{HEADING}{}", row(&simulation.world()))?;
        while outcome.is_ok() && simulation.generation() < goal {
            let step = (goal - simulation.generation()).min(every.clone());
            outcome = progress.advance(simulation, &step, [&first, goal]);
            if outcome.is_ok() {
                out.write_all(row(&simulation.world()).as_bytes())?;
            }
        }
        io::Result::Ok(())
    };
    let written = save::replace_file(path, write_rows);
    outcome?;
    written.with_context(|| format!("cannot write {path:?}"))
}

/// Returns one row. An empty pattern has a size of 0 and no position.
pub fn row(world: &World) -> String {
    let bounds = match world.pattern().bounds() {
        Some(Rect { x, y, width, height }) => format!("{x},{y},{width},{height}"),
        None => ",,0,0".into(),
    };
    format!("{},{},{bounds}\n", world.generation(), world.pattern().population())
}
