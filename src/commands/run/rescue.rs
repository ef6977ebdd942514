//! Saves a run's work under another name when it cannot go where it was asked to.

use std::path::{Path, PathBuf};

use lifescope_core::format::{self, Format};
use lifescope_core::{BigUint, World, quoted_path};

use crate::commands::files;
use crate::process::progress::brief;

/// Saves a run that stopped short of `goal`, and returns a note. That says how to go on, if there
/// are `options` that finish the job.
pub fn save_unfinished(
    world: &World,
    output: &Path,
    goal: &BigUint,
    options: Option<String>,
) -> anyhow::Result<String> {
    let reached = world.generation();
    let saved = save_beside(world, output, &format!("unfinished-{}", brief(reached)))?;
    let left = goal - reached;
    let help = options.map(|options| {
        format!(
            "\nhelp: go on with: lifescope run {} -g {left} -o {}{options}",
            quoted_path(&saved),
            quoted_path(output)
        )
    });
    Ok(format!(
        "generation {reached} is saved as {}{}",
        quoted_path(&saved),
        help.unwrap_or_default()
    ))
}

/// Saves a finished run that could not be written as asked, and returns a note that says where.
pub fn save_finished(world: &World, output: &Path) -> anyhow::Result<String> {
    let saved = save_beside(world, output, &format!("generation-{}", brief(world.generation())))?;
    Ok(format!("the result is saved as {} instead", quoted_path(&saved)))
}

/// Saves a world in a format that keeps everything, and returns the file's name. For the output
/// `d0.3.rle` that is `d0.3.LABEL.rle`, or `d0.3.LABEL.2.rle` if the first is taken, and so on.
pub fn save_beside(world: &World, output: &Path, label: &str) -> anyhow::Result<PathBuf> {
    let format = format::fullest_in_little_memory(world);
    let path = without_format_extension(output).with_added_extension(format.extension());
    files::write_beside(&path, label, |out| format::write(world, format, out))
}

/// Removes a final `.gz`, and then an extension that names a pattern format.
fn without_format_extension(path: &Path) -> PathBuf {
    let is_gzipped = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
    let path = if is_gzipped { path.with_extension("") } else { path.into() };
    if Format::from_path(&path).is_some() { path.with_extension("") } else { path }
}
