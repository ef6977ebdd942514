//! Tests the families of rules through the public interface.

mod analysis;
mod files;
mod spellings;

use lifescope_core::format::{self, Format, ReadOptions};
use lifescope_core::{Pattern, World};

/// Reads a pattern's text.
fn world(text: &str) -> World {
    format::read(text.as_bytes(), &ReadOptions::default()).expect("a pattern").world
}

/// Reads run-length data under a rule.
fn cells(rule: &str, data: &str) -> World {
    world(&format!("x = 0, y = 0, rule = {rule}\n{data}"))
}

/// Each soup becomes what it became in Golly or LifeViewer, also if it is saved and opened halfway.
#[test]
fn soups_end_as_they_do_in_other_programs() {
    let rows = include_str!("peers.tsv").lines().filter(|line| !line.starts_with('#'));
    for row in rows.map(|line| line.split('\t').collect::<Vec<_>>()) {
        let [_, generations, start, end] = row[..] else { panic!("{row:?} has not four columns") };
        let start = world(&start.replace("\\n", "\n"));
        let count = generations.parse::<u64>().unwrap();
        let expected: Pattern = cells("/2/256", end).pattern().clone();
        for format in [Format::Rle, Format::Macrocell] {
            let saved = format::to_text(&start.advance(3).unwrap(), format).unwrap();
            let end = world(&saved).advance(count - 3).unwrap();
            assert_eq!(end.pattern().placed_at(0, 0), expected, "{} as {format}", start.rule());
        }
    }
}
