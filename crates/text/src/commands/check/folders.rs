//! Finds the starting boards, the pupils and their answers in the folders of a class.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use lifescope_core::{printable, quoted_path};

use crate::process::messages;

/// What file managers leave in folders, besides names that start with a dot.
const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

/// A starting board's file, or a pupil's folder.
pub(super) struct Named {
    pub(super) name: String,
    pub(super) path: PathBuf,
}

/// Lists the starting boards in a folder, or in its `starts` if it is a whole assignment. Each is
/// named without its extension.
pub(super) fn starts(folder: &Path) -> anyhow::Result<Vec<Named>> {
    let inner = folder.join("starts");
    let mut starts = list(if inner.is_dir() { &inner } else { folder })?;
    starts.retain(|entry| entry.path.is_file());
    for start in &mut starts {
        let name = Path::new(start.name.trim_end_matches(".gz")).file_stem().unwrap_or_default();
        start.name = name.to_string_lossy().into();
    }
    let help = "help: `lifescope assignment DIR` writes some in DIR/starts";
    ensure!(!starts.is_empty(), "{} has no starting boards\n{help}", quoted_path(folder));
    for (index, start) in starts.iter().enumerate() {
        let is_first = !starts[..index].iter().any(|it| it.name.eq_ignore_ascii_case(&start.name));
        ensure!(
            is_first,
            "{} has two starting boards named {}\nhelp: rename one",
            quoted_path(folder),
            start.name
        );
    }
    Ok(starts)
}

/// Lists the pupils' folders in a class's, other than `skipped` ones. A note tells of loose files.
pub(super) fn pupils(class: &Path, skipped: &[&Path]) -> anyhow::Result<Vec<Named>> {
    let skipped: Vec<PathBuf> =
        skipped.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut entries = list(class)?;
    entries.retain(|entry| entry.path.canonicalize().is_ok_and(|path| !skipped.contains(&path)));
    let (pupils, loose): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|entry| entry.path.is_dir());
    ensure!(
        !pupils.is_empty(),
        "{} has no pupils\nhelp: give each pupil a folder in it, with a file for each starting board",
        quoted_path(class)
    );
    if let Some(first) = loose.first() {
        let others =
            if loose.len() > 1 { format!(" and {} more", loose.len() - 1) } else { String::new() };
        messages::note(format!("not marked, being in no pupil's folder: {}{others}", first.name));
    }
    Ok(pupils)
}

/// Lists the files in a pupil's folder that answer each starting board. Such a file has the board's
/// name, in any letter case, and any extension.
pub(super) fn answers(pupil: &Path, starts: &[Named]) -> anyhow::Result<Vec<Vec<Named>>> {
    let mut answers: Vec<Vec<Named>> = starts.iter().map(|_| Vec::new()).collect();
    for file in list(pupil)?.into_iter().filter(|entry| entry.path.is_file()) {
        let dotted = file.name.to_lowercase() + ".";
        let is_for =
            |&index: &usize| dotted.starts_with(&(starts[index].name.to_lowercase() + "."));
        if let Some(index) =
            (0..starts.len()).filter(is_for).max_by_key(|&it| starts[it].name.len())
        {
            answers[index].push(file);
        }
    }
    Ok(answers)
}

/// Lists what is in a folder by name, without hidden files.
fn list(folder: &Path) -> anyhow::Result<Vec<Named>> {
    let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.with_context(|| messages::cannot_read(folder))?;
    let named = |entry: std::fs::DirEntry| Named {
        name: printable(&entry.file_name().to_string_lossy()),
        path: entry.path(),
    };
    let mut entries: Vec<Named> = entries.into_iter().map(named).collect();
    entries.retain(|entry| !entry.name.starts_with('.') && !LITTER.contains(&&*entry.name));
    entries.sort_by_cached_key(|entry| (entry.name.to_lowercase(), entry.path.clone()));
    Ok(entries)
}
