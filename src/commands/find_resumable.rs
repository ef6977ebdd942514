//! A search for a ship that keeps a checkpoint.

use std::cell::OnceCell;
use std::fs;
use std::path::Path;

use anyhow::Context;
use lifescope_core::Limits;
use lifescope_find::{Answer, Query, ShipSearch, Verdict};
use lifescope_text::process::messages;

use super::checkpoint::CheckpointFile;
use super::files;

/// Searches on from the checkpoint at `path`, if it is there, and keeps it up to date. It stops if
/// a checkpoint cannot be written.
pub fn find(query: &Query, path: &Path, limits: Limits) -> anyhow::Result<Answer> {
    let mut search = ShipSearch::new(query)?;
    files::check_output(path)?;
    let mut file = CheckpointFile::open(path)?;
    let name = format!("'{}'", path.display());
    if file.exists() {
        let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
        search = ShipSearch::from_json(query, &String::from_utf8_lossy(&bytes))
            .with_context(|| format!("cannot go on from {name}"))?;
        messages::note(format!("going on from {name}"));
    }
    write(&mut file, &search)?;
    let failure = OnceCell::new();
    let answer = search.run(&limits.part().stop_when(|| failure.get().is_some()), |so_far| {
        if file.is_due() {
            write(&mut file, so_far).unwrap_or_else(|error| _ = failure.set(error));
        }
    });
    drop(limits);
    match failure.into_inner().map_or_else(|| write(&mut file, &search), Err) {
        Ok(()) if answer.verdict == Verdict::Stopped => {
            messages::note(format!("the same command goes on from {name}"));
        }
        Ok(()) => {}
        Err(error) if answer.verdict == Verdict::Stopped => return Err(error),
        // The answer is worth more than the checkpoint.
        Err(error) => messages::note(format!("{error:#}")),
    }
    Ok(answer)
}

/// Writes the checkpoint.
fn write(file: &mut CheckpointFile, search: &ShipSearch) -> anyhow::Result<()> {
    file.write(|out| writeln!(out, "{}", search.to_json()))
}
