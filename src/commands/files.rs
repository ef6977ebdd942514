//! Checks on the files that a command will write, made before any time is spent on the work.

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use lifescope_core::{quoted_path, save};

/// Refuses a path that is known to be unwritable.
pub fn check_output(path: &Path) -> anyhow::Result<()> {
    let folder = path.parent().filter(|&folder| folder != "");
    if path.is_dir() {
        bail!("cannot write {}: it is a folder\nhelp: name a file inside it", quoted_path(path));
    }
    match folder.filter(|folder| !folder.is_dir()) {
        Some(folder) => {
            bail!(
                "cannot write {}: there is no folder {}\nhelp: make it first",
                quoted_path(path),
                quoted_path(folder)
            )
        }
        None => save::check_writable(path).map_err(|error| {
            anyhow!(
                "cannot write {}: {error}\nhelp: name a file that you can write to",
                quoted_path(path)
            )
        }),
    }
}

/// Refuses a list of outputs if one is unwritable, or if two are the same file.
pub fn check_outputs(paths: &[&Path]) -> anyhow::Result<()> {
    for (index, path) in paths.iter().enumerate() {
        check_output(path)?;
        if !save::is_stream(path) && paths[..index].iter().any(|other| are_one(path, other)) {
            bail!(
                "{} is named for two different things\nhelp: give each a file of its own",
                quoted_path(path)
            );
        }
    }
    Ok(())
}

/// Refuses an output that would replace one of a command's input files.
pub fn check_is_not_input<'a>(
    output: Option<&Path>,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> anyhow::Result<()> {
    let is_output = |input: &&Path| input.is_file() && output.is_some_and(|it| are_one(it, input));
    match inputs.into_iter().find(is_output) {
        Some(input) => {
            bail!("that would replace the input {}\nhelp: name another file", quoted_path(input))
        }
        None => Ok(()),
    }
}

/// Says whether two paths name one file, which need not exist yet.
pub fn are_one(first: &Path, second: &Path) -> bool {
    let full = |path| fs::canonicalize(path).or_else(|_| save::link_target(path)).ok();
    full(first) == full(second)
}

/// Writes a new file beside `path`, and returns its name. For `counts.csv` that is
/// `counts.LABEL.csv`, or `counts.LABEL.2.csv` if the first is taken, and so on.
pub fn write_beside<E: From<io::Error> + Error + Send + Sync + 'static>(
    path: &Path,
    label: &str,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> anyhow::Result<PathBuf> {
    let name = |copy: u32| {
        let label = if copy == 1 { label.into() } else { format!("{label}.{copy}") };
        path.with_extension(label).with_added_extension(path.extension().unwrap_or_default())
    };
    save::create_file((1..).map(name), write)
        .with_context(|| format!("cannot write beside {}", quoted_path(path)))
}
