//! The contents of an autosave file.

use std::path::Path;

use lifescope_core::format::{self, Format, ReadOptions};
use lifescope_core::{BigUint, Board, Rule, World};
use serde::{Deserialize, Serialize};

use super::{Unread, VERSION};
use crate::Workbench;
use crate::notice::Offer;

/// The most live cells kept as RLE. Macrocell takes more.
const MOST_IN_RLE: u32 = 100_000;
/// The most bytes of cells that are kept as text, which takes the drawing thread's time.
const LARGEST_AS_TEXT: usize = 1 << 20;

/// What is worth restoring.
#[derive(Clone, Debug, PartialEq)]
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
        Ok(super::write(path, &self.stored()?)?)
    }

    /// Returns what its file holds.
    fn stored(&self) -> Result<Stored, Box<dyn std::error::Error>> {
        let is_later = self.shown.generation() > self.edited.generation();
        let worlds = [&self.edited].into_iter().chain(is_later.then_some(&self.shown));
        let generations = worlds.map(cells_of).collect::<Result<_, _>>()?;
        let (rule, board) = (self.shown.rule(), self.shown.board().to_string());
        let rule_file = rule.rule_file().map(String::from);
        Ok(Stored { version: VERSION, rule: rule.to_string(), rule_file, board, generations })
    }

    /// Reads it from a file.
    pub(super) fn read(path: &Path) -> Result<Self, Unread> {
        super::read::<Stored>(path)?.work().ok_or(Unread::Damaged)
    }
}

impl Workbench {
    /// Returns any unsaved work as text, for a front end that has no folder to keep it in.
    pub fn unsaved_text(&self) -> Result<Option<String>, Box<dyn std::error::Error>> {
        let Some(mut work) = self.work() else { return Ok(None) };
        let is_large = |world: &World| world.pattern().memory() > LARGEST_AS_TEXT;
        if is_large(&work.edited) {
            return Err("it is too large".into());
        }
        if is_large(&work.shown) {
            work.shown = work.edited.clone();
        }
        Ok(Some(serde_json::to_string(&work.stored()?)?))
    }

    /// Offers to restore what [`Self::unsaved_text`] gave in an earlier session.
    pub fn offer_unsaved_text(&mut self, text: &str) {
        match super::parse::<Stored>(text.as_bytes()).ok().and_then(|stored| stored.work()) {
            Some(work) => {
                let offer = Offer::Resume(Box::new(work));
                self.tell("There is unsaved work from your last visit.", Some(offer));
            }
            None => self.complain("The unsaved work from your last visit could not be read."),
        }
    }

    /// Brings back work, as one step of undo.
    pub(crate) fn resume(&mut self, Work { edited, shown }: Work) {
        self.load(edited);
        if shown != *self.world() {
            self.amend(shown);
            self.camera.show(&self.document.world);
        }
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
