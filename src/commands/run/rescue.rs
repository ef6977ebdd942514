//! Saves a run's work under another name when it cannot go where it was asked to.

use std::path::{Path, PathBuf};

use anyhow::Context;
use lifescope_core::format::{self, Format};
use lifescope_core::{BigUint, World, save};

use crate::process::progress::brief;

/// Saves a run that stopped short of `goal`, and returns a note that says how to go on.
pub fn save_unfinished(
    world: &World,
    output: &Path,
    to: Option<Format>,
    goal: &BigUint,
) -> anyhow::Result<String> {
    let reached = world.generation();
    let saved = save_beside(world, output, &format!("unfinished-{}", brief(reached)))?;
    let to = to.map(|format| format!(" --to {}", format.name())).unwrap_or_default();
    let left = goal - reached;
    Ok(format!(
        "generation {reached} is saved as {saved:?}\n\
         help: go on with: lifescope run {saved:?} -g {left} -o {output:?}{to}"
    ))
}

/// Saves a finished run that could not be written as asked, and returns a note that says where.
pub fn save_finished(world: &World, output: &Path) -> anyhow::Result<String> {
    let saved = save_beside(world, output, &format!("generation-{}", brief(world.generation())))?;
    Ok(format!("the result is saved as {saved:?} instead"))
}

/// Saves a world in a format that keeps everything, and returns the file's name. For the output
/// `d0.3.rle` that is `d0.3.LABEL.rle`, or `d0.3.LABEL.2.rle` if the first is taken, and so on.
fn save_beside(world: &World, output: &Path, label: &str) -> anyhow::Result<PathBuf> {
    let (stem, format) = (without_format_extension(output), format::fullest(world));
    let name = |copy: u32| {
        let copy = if copy == 1 { String::new() } else { format!(".{copy}") };
        stem.with_added_extension(format!("{label}{copy}.{}", format.extension()))
    };
    save::create_file((1..).map(name), |out| format::write(world, format, out))
        .with_context(|| format!("cannot write {:?}", name(1)))
}

/// Removes a final `.gz`, and then an extension that names a pattern format.
fn without_format_extension(path: &Path) -> PathBuf {
    let is_gzipped = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
    let path = if is_gzipped { path.with_extension("") } else { path.into() };
    if Format::from_path(&path).is_some() { path.with_extension("") } else { path }
}
