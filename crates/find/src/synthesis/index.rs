//! The index of what three gliders make: one collision for each result. It is built once, and cached.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::{fs, io};

use lifescope_core::{Limits, Progress, save};
use rustc_hash::FxHashMap;

use super::collisions::{LONGEST_DELAY, Triple, for_each_triple, pairs};
use super::glider::Glider;
use super::grid::{Grid, Key, Patience, mixed};
use super::sharing::share;
use crate::lock::locked;

/// The cache's name. Its number must change whenever the keys, the gliders or the collisions do.
const FILE_NAME: &str = "three-gliders-1.bin";
/// The variable that names another folder for the cache.
const FOLDER_VARIABLE: &str = "LIFESCOPE_CACHE";
/// The most cells of a result that is indexed although it does not last, as a Herschel does not.
pub(super) const MOST_PASSING_CELLS: u32 = 12;

/// For each result, a collision that makes it.
#[derive(Debug, PartialEq)]
pub(super) struct Index(pub(super) FxHashMap<Key, [Glider; 3]>);

/// Runs each collision of three gliders within a delay, until `visit` returns false. That is given
/// the grid as the third arrives. Says whether all were run.
pub(super) fn for_each_collision(
    delay: i32,
    limits: &Limits,
    visit: impl Sync + Fn(Triple, Grid) -> bool,
) -> bool {
    let pairs = pairs();
    let progress = |begun| Progress::ThreeGliders((100 * begun / (pairs.len() + 1)) as u8);
    share(pairs.len(), limits, progress, |index, should_stop| {
        let goes_on = std::cell::Cell::new(true);
        let should_stop = || !goes_on.get() || should_stop();
        for_each_triple(pairs[index], delay, &should_stop, |triple, grid| {
            goes_on.set(goes_on.get() && visit(triple, grid));
        });
        goes_on.get()
    })
}

impl Index {
    /// Returns the index, from memory or the cache if it can. Returns `None` if `limits` stop it
    /// from being built.
    pub(super) fn get(limits: &Limits) -> Option<&'static Self> {
        static INDEX: OnceLock<Index> = OnceLock::new();
        if let Some(index) = INDEX.get() {
            return Some(index);
        }
        let path = cache_folder().map(|folder| folder.join(FILE_NAME));
        if let Some(index) = path.as_deref().and_then(Self::read) {
            return Some(INDEX.get_or_init(|| index));
        }
        let index = Self::build(LONGEST_DELAY, limits)?;
        // A cache that cannot be written costs only time.
        _ = path.map(|path| index.write(&path));
        Some(INDEX.get_or_init(|| index))
    }

    /// Runs every collision within a delay, and keeps the soonest for each result.
    pub(super) fn build(delay: i32, limits: &Limits) -> Option<Self> {
        let best = Mutex::new(FxHashMap::<Key, Triple>::default());
        let is_whole = for_each_collision(delay, limits, |triple, grid| {
            let order = |it: &Triple| (it.delay, it.gliders.map(Glider::to_number));
            let keys = keys_of_results(grid);
            let mut best = locked(&best);
            for key in keys {
                let known = best.entry(key).or_insert(triple);
                *known = std::cmp::min_by_key(*known, triple, order);
            }
            true
        });
        is_whole.then(|| Self(locked(&best).iter().map(|(&key, it)| (key, it.gliders)).collect()))
    }

    /// Replaces a file with it: a key and three gliders for each result, and then a checksum, as
    /// 64-bit little-endian numbers.
    pub(super) fn write(&self, path: &Path) -> io::Result<()> {
        let entry = |(&key, gliders): (&Key, &[Glider; 3])| {
            [key].into_iter().chain(gliders.map(Glider::to_number))
        };
        let mut numbers: Vec<u64> = self.0.iter().flat_map(entry).collect();
        numbers.push(checksum(&numbers));
        let bytes: Vec<u8> = numbers.into_iter().flat_map(u64::to_le_bytes).collect();
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        save::replace_file(path, |file| file.write_all(&bytes))
    }

    /// Reads such a file, unless it is missing or damaged.
    pub(super) fn read(path: &Path) -> Option<Self> {
        let bytes = fs::read(path).ok()?;
        let numbers: Vec<u64> =
            bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
        let (_, entries) = numbers.split_last().filter(|(sum, rest)| **sum == checksum(rest))?;
        let entry = |&[key, a, b, c]: &[u64; 4]| (key, [a, b, c].map(Glider::from_number));
        Some(Self(entries.as_chunks().0.iter().map(entry).collect()))
    }
}

/// Runs a collision, and lists the keys of its small generations and of what it leaves.
fn keys_of_results(grid: Grid) -> Vec<Key> {
    let mut keys = Vec::new();
    let end = grid.run_until(Patience::FULL, |now| {
        keys.extend(now.has_at_most(MOST_PASSING_CELLS).then(|| now.key()));
        false
    });
    keys.extend(end.map(|end| end.key()));
    keys
}

/// Returns a hash of some numbers.
fn checksum(numbers: &[u64]) -> u64 {
    numbers.iter().fold(1, |sum, number| mixed(sum ^ number))
}

/// Returns the user's folder for Lifescope's caches, if the system has one.
fn cache_folder() -> Option<PathBuf> {
    let usual = || Some(directories::ProjectDirs::from("", "", "Lifescope")?.cache_dir().into());
    std::env::var_os(FOLDER_VARIABLE).filter(|it| !it.is_empty()).map(PathBuf::from).or_else(usual)
}
