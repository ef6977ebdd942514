//! What an autosave holds of one tab: every edit on the timeline, and the generation shown.

use std::collections::BTreeMap;

use lifescope_core::format::{self, Format, ReadOptions};
use lifescope_core::{BigUint, Board, Rule, World};
use serde::{Deserialize, Serialize};

use crate::credit::Credit;
use crate::problem::Problem;

/// The most live cells that are stored as RLE. A larger pattern is stored as Macrocell.
const MOST_IN_RLE: u32 = 100_000;
/// The most live cells in work that counts as small.
const MOST_IN_SMALL: u32 = 20_000;

/// All of a timeline that cannot be recomputed, and the user's place on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Work {
    /// The worlds that were opened or edited, in order of generation. There is at least one.
    pub(crate) edits: Vec<World>,
    /// The world shown, which is one of the edits or was computed from one.
    pub(crate) shown: World,
    /// The latest generation reached.
    pub(crate) last: BigUint,
    pub(crate) credit: Credit,
}

/// The work as JSON. This, with a version number, was the whole of version 2.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredWork {
    edits: Vec<StoredWorld>,
    shown: Shown,
    last_generation: String,
    /// The text of each rule file that is used, which may be gone by the time that it is needed.
    rule_files: Vec<String>,
    /// This is new in version 4.
    #[serde(default)]
    credit: Credit,
}

/// The world shown, as JSON.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Shown {
    /// The edit with this index.
    Edit(usize),
    /// A world that was computed from an edit.
    Computed(StoredWorld),
}

/// One world, as JSON.
#[derive(Serialize, Deserialize)]
struct StoredWorld {
    rule: String,
    /// The index of the rule's text in `rule_files`, if it has one.
    rule_file: Option<usize>,
    board: String,
    /// A pattern file with the cells, the generation and the notes. Its own rule is ignored.
    cells: String,
}

/// The JSON of version 1, which held only the last edit.
#[derive(Deserialize)]
pub(super) struct Version1 {
    rule: String,
    rule_file: Option<String>,
    board: String,
    /// The last edit, and then the world shown if that is later, as pattern files.
    generations: Vec<String>,
}

impl Work {
    /// Returns the JSON to store.
    pub(super) fn to_stored(&self) -> Result<StoredWork, Problem> {
        let mut rule_files = Vec::new();
        let mut store = |world| StoredWorld::new(world, &mut rule_files);
        let edits = self.edits.iter().map(&mut store).collect::<Result<_, _>>()?;
        let generation = self.shown.generation();
        let shown = match self.edits.iter().position(|edit| edit.generation() == generation) {
            Some(index) => Shown::Edit(index),
            None => Shown::Computed(store(&self.shown)?),
        };
        let last_generation = self.last.to_string();
        Ok(StoredWork { edits, shown, last_generation, rule_files, credit: self.credit.clone() })
    }

    /// Says whether it has so few cells that storing it takes no time that a user would notice.
    pub(crate) fn is_small(&self) -> bool {
        let worlds = self.edits.iter().chain([&self.shown]);
        worlds.map(|world| world.pattern().population()).sum::<BigUint>() < MOST_IN_SMALL.into()
    }

    /// Says whether a `later` state of the same tab has lost one of the edits. An edit in the
    /// generation that both show does not count, as changing that one is what editing does.
    pub(crate) fn has_edit_missing_from(&self, later: &Self) -> bool {
        let is_kept = |edit: &World| {
            let index = later.edits.binary_search_by_key(&edit.generation(), World::generation);
            index.is_ok_and(|index| later.edits[index].pattern() == edit.pattern())
        };
        let edited = Some(self.shown.generation()).filter(|&at| at == later.shown.generation());
        let mut others = self.edits.iter().filter(|edit| Some(edit.generation()) != edited);
        others.any(|edit| !edit.pattern().is_empty() && !is_kept(edit))
    }

    /// Says whether there is an edit, and the generations are in the order that a timeline needs.
    fn is_in_order(&self) -> bool {
        let shown = self.shown.generation();
        self.edits.is_sorted_by(|earlier, later| earlier.generation() < later.generation())
            && self.edits.first().is_some_and(|first| first.generation() <= shown)
    }
}

impl Version1 {
    /// Returns the same work in the present form, unless it has no world.
    pub(super) fn upgraded(self) -> Option<StoredWork> {
        let Self { rule, rule_file, board, generations } = self;
        let mut worlds = generations.into_iter().map(|cells| StoredWorld {
            rule: rule.clone(),
            rule_file: rule_file.as_ref().map(|_| 0),
            board: board.clone(),
            cells,
        });
        Some(StoredWork {
            edits: vec![worlds.next()?],
            shown: worlds.next_back().map_or(Shown::Edit(0), Shown::Computed),
            last_generation: "0".into(),
            rule_files: rule_file.into_iter().collect(),
            credit: Credit::default(),
        })
    }
}

impl StoredWork {
    /// Returns the work that it holds, unless it is damaged.
    pub(super) fn into_work(self) -> Option<Work> {
        // A large rule table is slow to read, and most edits share one.
        let mut rules = BTreeMap::new();
        let mut load = |stored: &StoredWorld| {
            let file = stored.rule_file.and_then(|index| self.rule_files.get(index));
            let rule = rules
                .entry((stored.rule.clone(), stored.rule_file))
                .or_insert_with(|| Rule::resolve(&stored.rule, &|_| file.cloned()).ok());
            stored.load(rule.clone()?)
        };
        let edits: Vec<World> = self.edits.iter().map(&mut load).collect::<Option<_>>()?;
        let shown = match &self.shown {
            Shown::Edit(index) => edits.get(*index)?.clone(),
            Shown::Computed(stored) => load(stored)?,
        };
        let last: BigUint = self.last_generation.parse().ok()?;
        let last = edits.last()?.generation().max(shown.generation()).max(&last).clone();
        Some(Work { edits, shown, last, credit: self.credit }).filter(Work::is_in_order)
    }
}

impl StoredWorld {
    /// Stores a world, adding its rule's text to `rule_files` if that is not there yet.
    fn new(world: &World, rule_files: &mut Vec<String>) -> Result<Self, Problem> {
        let rule_file = world.rule().rule_file().map(|text| {
            rule_files.iter().position(|known| known == text).unwrap_or_else(|| {
                rule_files.push(text.into());
                rule_files.len() - 1
            })
        });
        let rule = world.rule().to_string();
        let board = world.board().to_string();
        Ok(Self { rule, rule_file, board, cells: cells_as_text(world)? })
    }

    /// Returns the world under its rule, unless it is damaged.
    fn load(&self, rule: Rule) -> Option<World> {
        let cells = format::read(self.cells.as_bytes(), &ReadOptions::default()).ok()?.world;
        cells.with_board(self.board.parse().ok()?).ok()?.with_rule(rule).ok()
    }
}

/// Returns a world's cells, generation and notes as a pattern file that needs no rule file.
fn cells_as_text(world: &World) -> Result<String, Problem> {
    let any_rule = match world.rule().states() {
        2 => Rule::life(),
        _ => "/2/256".parse().expect("that is a Generations rule"),
    };
    let plain = world.with_rule(any_rule)?.with_board(Board::INFINITE)?;
    let is_compact =
        plain.pattern().bounds().is_none_or(|bounds| bounds.width.max(bounds.height).bits() < 32);
    let is_small = is_compact && plain.pattern().population() <= BigUint::from(MOST_IN_RLE);
    Ok(format::to_text(&plain, if is_small { Format::Rle } else { Format::Macrocell })?)
}
