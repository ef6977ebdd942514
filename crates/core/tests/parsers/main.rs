//! Runs each fuzz target on its sample files, and on seeded mutations of them.

mod entry_points;

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Numbers at the edges of what a parser can hold.
const NUMBERS: [&str; 6] = ["0", "-1", "256", "4294967296", "9223372036854775807", "1e99"];

/// Runs `check` on each sample in a folder, and then with parts of others spliced in. A sample must
/// be accepted, unless its name starts with `refused-`.
fn try_samples(folder: &str, check: fn(&[u8]) -> bool) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/parsers/samples").join(folder);
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    let samples: Vec<Vec<u8>> = paths.iter().map(|path| fs::read(path).unwrap()).collect();
    for (path, sample) in paths.iter().zip(&samples) {
        let is_faulty = path.file_name().unwrap().to_string_lossy().starts_with("refused-");
        assert_eq!(check(sample), !is_faulty, "{path:?}");
    }
    let mut fragments: Vec<Vec<u8>> = NUMBERS.map(Vec::from).into();
    for length in [1, 5] {
        fragments.extend(samples.iter().flat_map(|sample| sample.chunks(length).map(Vec::from)));
    }
    fragments.sort();
    fragments.dedup();
    let splices = prop::collection::vec((any::<Index>(), 0..4_usize, select(fragments)), 1..3);
    let rng_seed = RngSeed::Fixed(1970);
    let config = Config { cases: 1000, rng_seed, failure_persistence: None, ..Config::default() };
    let outcome =
        TestRunner::new(config).run(&(select(samples), splices), |(mut bytes, splices)| {
            for (place, length, fragment) in splices {
                let start = place.index(bytes.len() + 1);
                bytes.splice(start..bytes.len().min(start + length), fragment);
            }
            check(&bytes);
            Ok(())
        });
    outcome.unwrap();
}

/// RLE, Macrocell, plaintext, Life 1.05 and 1.06, MCell, apgcodes, gzip and zip.
#[test]
fn pattern_files() {
    try_samples("pattern_file", entry_points::pattern_file);
}

/// Typed grids and number pairs.
#[test]
fn typed_grids() {
    try_samples("typed_grid", entry_points::typed_grid);
}

/// Rule strings, boards, counts and soups' names.
#[test]
fn option_values() {
    try_samples("option_value", entry_points::option_value);
}

/// Rule tables and trees.
#[test]
fn rule_files() {
    try_samples("rule_file", entry_points::rule_file);
}

/// Answers to `check`.
#[test]
fn answers() {
    try_samples("answer", entry_points::answer);
}

/// Searches' results and checkpoints.
#[test]
fn stored_files() {
    try_samples("stored", entry_points::stored);
}
