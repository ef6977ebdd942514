//! Tests of reading and writing, through the public functions.

mod ambiguous;
mod damaged;
mod files;
mod foreign;
mod round_trips;
mod typed;

use proptest::test_runner::{Config, RngSeed};

use super::{Loaded, ReadError, ReadOptions, read};
use crate::model::board::Board;
use crate::model::pattern::Pattern;
use crate::model::world::World;

/// Returns the settings for a seeded property test.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}

/// Reads a text with the default options.
fn open(text: impl AsRef<[u8]>) -> Result<Loaded, ReadError> {
    read(text.as_ref(), &ReadOptions::default())
}

impl Loaded {
    /// Returns its messages as lines, with their remedies.
    fn notices(&self) -> Vec<String> {
        self.messages.iter().map(|message| message.as_line(ToString::to_string)).collect()
    }
}

/// Reads a text onto a board.
fn open_on(text: &str, board: Board) -> Result<Loaded, ReadError> {
    read(text.as_bytes(), &ReadOptions { default_board: board, ..ReadOptions::default() })
}

/// Reads a text that must be valid.
fn world(text: &str) -> World {
    open(text).unwrap_or_else(|error| panic!("{error}\nin {text:?}")).world
}

/// Returns the message for a text that must be refused.
fn refusal(text: impl AsRef<[u8]>) -> String {
    open(text).expect_err("it should be refused").to_string()
}

/// Returns a glider whose box starts at (x, y).
fn glider(x: i64, y: i64) -> Pattern {
    Pattern::from_iter([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).translated(x, y)
}
