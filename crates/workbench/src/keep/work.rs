//! The contents of an autosave file.

use std::path::Path;

use lifescope_core::format::{self, Format, ReadOptions};
use lifescope_core::{BigUint, Board, Rule, World};
use serde::{Deserialize, Serialize};

use super::{Unread, VERSION};

/// The most live cells kept as RLE. Macrocell takes more.
const MOST_IN_RLE: u32 = 100_000;

/// What is worth restoring.
#[derive(Clone, PartialEq)]
pub(crate) struct Work {
    /// The world as it was last edited.
    pub(crate) edited: World,
    /// The world shown, which it has run on to.
    pub(crate) shown: World,
}

/// The contents of the file.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    rule: String,
    /// The text of the rule's file, which may be gone by the time that it is needed.
    rule_file: Option<String>,
    board: String,
    /// The edited world and then any later one, as pattern files whose own rule is ignored.
    generations: Vec<String>,
}

impl Work {
    /// Writes it to a file.
    pub(super) fn write(&self, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
        let is_later = self.shown.generation() > self.edited.generation();
        let worlds = [&self.edited].into_iter().chain(is_later.then_some(&self.shown));
        let generations = worlds.map(cells_of).collect::<Result<_, _>>()?;
        let (rule, board) = (self.shown.rule(), self.shown.board().to_string());
        let rule_file = rule.rule_file().map(String::from);
        Ok(super::write(
            path,
            &Stored { version: VERSION, rule: rule.to_string(), rule_file, board, generations },
        )?)
    }

    /// Reads it from a file.
    pub(super) fn read(path: &Path) -> Result<Self, Unread> {
        super::read::<Stored>(path)?.work().ok_or(Unread::Damaged)
    }
}

impl Stored {
    /// Returns the work that it holds, unless it is damaged.
    fn work(&self) -> Option<Work> {
        let rule = Rule::resolve(&self.rule, &|_| self.rule_file.clone()).ok()?;
        let board: Board = self.board.parse().ok()?;
        let world = |text: &String| {
            let cells = format::read(text.as_bytes(), &ReadOptions::default()).ok()?.world;
            cells.with_board(board).ok()?.with_rule(rule.clone()).ok()
        };
        let work = Work {
            edited: world(self.generations.first()?)?,
            shown: world(self.generations.last()?)?,
        };
        (work.edited.generation() <= work.shown.generation()).then_some(work)
    }
}

/// Returns a world's cells, generation and notes as a pattern file that needs no other.
fn cells_of(world: &World) -> Result<String, Box<dyn std::error::Error>> {
    let any_rule = if world.rule().states() == 2 { Rule::life() } else { "/2/256".parse()? };
    let plain = world.with_rule(any_rule)?.with_board(Board::INFINITE)?;
    let is_near =
        plain.pattern().bounds().is_none_or(|bounds| bounds.width.max(bounds.height).bits() < 32);
    let is_small = is_near && plain.pattern().population() <= BigUint::from(MOST_IN_RLE);
    Ok(format::to_text(&plain, if is_small { Format::Rle } else { Format::Macrocell })?)
}
