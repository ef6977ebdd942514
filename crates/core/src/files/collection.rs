//! Searches a folder of pattern files by words and facts, as the built-in patterns are searched.

use std::collections::{HashMap, VecDeque};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::source;
use crate::analysis::{self, Kind};
use crate::engine::Limits;
use crate::format::{self, Format, ReadOptions};
use crate::library::Query;
use crate::library::query::Facts;
use crate::text::printable;

/// The most names looked at in one search.
const MOST_NAMES: usize = 20_000;
/// The extensions of patterns that are read but not written.
const ALSO_READ: [&str; 8] = ["zip", "gz", "mcl", "l", "sss", "png", "pbm", "pgm"];
/// The bytes at the start of a file that are searched for words.
const HEADER_BYTES: u64 = 4096;
/// The largest file that is opened for its facts.
const LARGEST_FILE: u64 = 1 << 20;
/// The most cells of a pattern that is run.
const MOST_CELLS: u64 = 5000;
/// The most generations that it is run for.
const GENERATIONS: u64 = 8192;
/// The longest that it is run for.
const LONGEST_RUN: Duration = Duration::from_secs(1);
/// The fewest generations that a methuselah lasts, and the most cells that it starts with.
const METHUSELAH: (u64, u64) = (100, 30);

/// What has been learnt about some files, so that a second search is quick.
#[derive(Default)]
pub struct Collection {
    files: HashMap<PathBuf, Known>,
}

/// What is known about one file.
struct Known {
    /// When it was last changed, and its length.
    version: (Option<SystemTime>, u64),
    facts: Facts,
    /// What it does, once it has been run. It is empty if that was not found.
    summary: Option<String>,
}

/// The files that match a search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Matches {
    /// Each file, the best match first, with a line about it that may be empty.
    pub files: Vec<(PathBuf, String)>,
    /// How many files are still to be run, and so may be missing.
    pub waiting: usize,
    /// How many may be missing because they are too large or too slow to run.
    pub unknown: usize,
}

impl Matches {
    /// Says how many patterns may be missing because they were not run to the end, if any.
    pub fn remark(&self) -> Option<String> {
        match self.unknown {
            0 => None,
            1 => Some("1 other pattern is too large or too slow to run.".into()),
            count => Some(format!("{count} other patterns are too large or too slow to run.")),
        }
    }
}

impl Collection {
    /// Searches a folder and those below it. A pattern is run only if the query asks what it does,
    /// and at most `most_runs` are: search again for the rest.
    pub fn search(
        &mut self,
        folder: &Path,
        query: &Query,
        most_runs: usize,
        limits: &Limits,
    ) -> io::Result<Matches> {
        let mut ranked = Vec::new();
        let mut runs = 0;
        let mut unknown = 0;
        for path in pattern_files(folder)?.into_iter().take_while(|_| !limits.should_stop()) {
            let Some(known) = self.known(&path, folder) else { continue };
            if known.summary.is_none() && query.depends_on_running(&known.facts) {
                runs += 1;
                if runs <= most_runs {
                    known.run(&path, limits);
                }
            }
            if let Some(rank) = query.rank(&known.facts) {
                ranked.push((rank, path, known.summary.clone().unwrap_or_default()));
            } else if known.summary.as_deref() == Some("") && query.depends_on_running(&known.facts)
            {
                unknown += 1;
            }
        }
        ranked.sort_by_cached_key(|(rank, path, _)| (*rank, name_of(path).to_lowercase()));
        let files = ranked.into_iter().map(|(_, path, summary)| (path, summary)).collect();
        Ok(Matches { files, waiting: runs.saturating_sub(most_runs), unknown })
    }

    /// Returns what is known about a file in a folder, whose comments it reads if it has changed.
    fn known(&mut self, path: &Path, folder: &Path) -> Option<&mut Known> {
        let metadata = path.metadata().ok()?;
        let version = (metadata.modified().ok(), metadata.len());
        if self.files.get(path).is_none_or(|known| known.version != version) {
            let facts = written_facts(path, folder).ok()?;
            self.files.insert(path.into(), Known { version, facts, summary: None });
        }
        self.files.get_mut(path)
    }
}

impl Known {
    /// Opens the file and runs it, and adds what that shows to the facts.
    fn run(&mut self, path: &Path, limits: &Limits) {
        let open = || source::load_file(path, &ReadOptions::default()).ok();
        let Some(loaded) = (self.version.1 <= LARGEST_FILE).then(open).flatten() else {
            self.summary = Some(String::new());
            return;
        };
        let world = loaded.world.live_cells();
        let facts = &mut self.facts;
        let cells = world.pattern.count();
        facts.rule = world.rule.to_string();
        facts.cells = Some(cells);
        let brief = limits.part().with_time_limit(LONGEST_RUN);
        let identify = || analysis::identify(&world, GENERATIONS, &brief).ok();
        let Some(identity) = (cells <= MOST_CELLS).then(identify).flatten() else {
            self.summary = (!limits.should_stop()).then(String::new);
            return;
        };
        facts.names.extend(identity.name.map(String::from));
        facts.apgcode = identity.apgcode.clone().unwrap_or_default();
        facts.lifespan = identity.lifespan.as_ref().and_then(|it| it.try_into().ok());
        let is_methuselah = facts.lifespan >= Some(METHUSELAH.0) && cells <= METHUSELAH.1;
        facts.kinds = vec![identity.kind.name()];
        facts.kinds.extend(identity.engine().or(is_methuselah.then_some("methuselah")));
        if identity.kind != Kind::Settles {
            facts.period = identity.period;
            facts.displacement = identity.displacement;
            facts.cells = identity.population_range.map(|range| range.0).or(facts.cells);
        }
        self.summary = Some(format!("It {}.", identity.summary()));
    }
}

/// Returns the facts that a file's name and its first comments give.
fn written_facts(path: &Path, folder: &Path) -> io::Result<Facts> {
    let mut header = Vec::new();
    File::open(path)?.take(HEADER_BYTES).read_to_end(&mut header)?;
    let mut facts = Facts { names: vec![name_of(path)], ..Facts::default() };
    let subfolders = path.parent().and_then(|parent| parent.strip_prefix(folder).ok());
    facts.text = subfolders.map(|it| it.to_string_lossy().into()).unwrap_or_default();
    for line in format::decode(&header).lines().map(str::trim) {
        let after = |marks: [&str; 2]| marks.into_iter().find_map(|mark| line.strip_prefix(mark));
        if let Some(name) = after(["#N", "!Name:"]) {
            facts.names.push(name.trim().into());
        } else if let Some(author) = after(["#O", "!Author:"]) {
            let mut numbers = author.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
            facts.year = numbers.find(|year| (1969..2200).contains(year));
            facts.author = author.trim().into();
        } else if let Some(comment) = after(["#", "!"]) {
            facts.text.extend([" ", comment]);
        }
    }
    Ok(facts)
}

/// Returns a file's name without its extensions.
fn name_of(path: &Path) -> String {
    let stem = Path::new(path.file_stem().unwrap_or_default());
    let has_two = Format::from_path(stem).is_some();
    printable(&if has_two { stem.with_extension("") } else { stem.into() }.to_string_lossy())
}

/// Lists the pattern files in a folder and those below it, apart from hidden ones.
fn pattern_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    folder.read_dir()?;
    let mut files = Vec::new();
    let mut seen = 0;
    let mut pending = VecDeque::from([folder.to_path_buf()]);
    while let Some(folder) = pending.pop_front() {
        for entry in folder.read_dir().into_iter().flatten().flatten().take(MOST_NAMES - seen) {
            seen += 1;
            if entry.file_name().to_string_lossy().starts_with('.') {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.push_back(entry.path());
            } else if is_pattern_file(&entry.path()) {
                files.push(entry.path());
            }
        }
    }
    Ok(files)
}

/// Says whether a path is a plain file with a pattern's extension.
pub fn is_pattern_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_also_read = ALSO_READ.iter().any(|known| extension.eq_ignore_ascii_case(known));
    (is_also_read || Format::from_path(path).is_some()) && path.is_file()
}
