//! A search for a ship as JSON, for a checkpoint.

use lifescope_core::Pattern;
use serde::{Deserialize, Serialize};

use super::branch::{Branch, Choice};
use super::frontier::Frontier;
use super::search::ShipSearch;
use super::strip::{Row, Strip};
use crate::query::{FindError, Goal, Query};

/// The version that is written.
const VERSION: u32 = 1;

/// The part of a checkpoint that every version has.
#[derive(Deserialize)]
struct Heading {
    ship_search: u32,
}

/// A whole checkpoint.
#[derive(Serialize, Deserialize)]
struct Stored {
    /// The version.
    ship_search: u32,
    wanted: Wanted,
    finished: Vec<Strip>,
    found: Vec<Cells>,
    longest: (usize, Cells),
    steps: u64,
    frontier: Option<StoredFrontier>,
}

/// The x and y of each live cell.
type Cells = Vec<(i32, i32)>;

/// The query that a checkpoint belongs to.
#[derive(PartialEq, Serialize, Deserialize)]
struct Wanted {
    rule: String,
    period: u32,
    shift: (i32, i32),
    width: Option<u32>,
    height: Option<u32>,
    is_mirrored: bool,
    max_cells: Option<u32>,
    all: bool,
}

/// What is left of a strip's search.
#[derive(Serialize, Deserialize)]
struct StoredFrontier {
    strip: Strip,
    limit: u32,
    branches: Vec<StoredBranch>,
}

/// A branch: how many of its first rows are those of the branch before, its other rows, its root
/// and its choices.
#[derive(Serialize, Deserialize)]
struct StoredBranch(usize, Vec<Row>, u32, Vec<Choice>);

impl Wanted {
    /// Describes a query for a ship.
    fn new(query: &Query) -> Self {
        let (period, shift, width, height) = match query.goal {
            Goal::LongSpaceship { period, shift, width } => (period, shift, width, None),
            Goal::Periodic { period, shift, size } => (period, shift, Some(size.0), Some(size.1)),
            _ => Default::default(),
        };
        let Query { is_mirrored, max_cells, all, .. } = *query;
        let rule = query.rule.to_string();
        Self { rule, period, shift, width, height, is_mirrored, max_cells, all }
    }
}

impl StoredFrontier {
    /// Describes a frontier. Its branches are sorted, so that neighbours share many rows.
    fn new(frontier: &Frontier) -> Self {
        let mut branches: Vec<&Branch> = frontier.branches().collect();
        branches.sort_by_key(|branch| &branch.rows);
        let mut before: &[Row] = &[];
        let mut stored = Vec::new();
        for Branch { rows, root, choices } in branches {
            let shared = rows.iter().zip(before).take_while(|(own, other)| own == other).count();
            stored.push(StoredBranch(shared, rows[shared..].into(), *root, choices.clone().into()));
            before = rows;
        }
        Self { strip: frontier.strip, limit: frontier.limit, branches: stored }
    }

    /// Makes the frontier again, unless no search could have had it.
    fn restore(self, search: &ShipSearch) -> Option<Frontier> {
        let is_planned = search.plan.strips().any(|strip| strip == self.strip);
        if !is_planned || self.branches.is_empty() || self.limit > u32::MAX / 2 {
            return None;
        }
        let mut frontier = Frontier::new(&search.plan, self.strip, self.limit);
        let fits = |row: Row| row >> self.strip.bits() == 0;
        let mut rows: Vec<Row> = Vec::new();
        for StoredBranch(shared, others, root, choices) in self.branches {
            rows = [rows.get(..shared)?, &others].concat();
            let is_sound = rows.iter().all(|&row| fits(row))
                && choices.iter().all(|choice| fits(choice.1))
                && choices.is_sorted_by_key(|choice| choice.0)
                && root <= choices.first()?.0
                && choices.last()?.0 as usize <= rows.len();
            if !is_sound {
                return None;
            }
            frontier.put(Branch { rows: rows.clone(), root, choices: choices.into() });
        }
        Some(frontier)
    }
}

/// Lists a pattern's cells.
fn listed(pattern: &Pattern) -> Cells {
    pattern.cells().into_iter().flatten().map(|cell| (cell.x as i32, cell.y as i32)).collect()
}

/// Makes a pattern of some cells.
fn pattern_of(cells: Cells) -> Pattern {
    cells.into_iter().map(|(x, y)| (i64::from(x), i64::from(y))).collect()
}

impl ShipSearch {
    /// Returns all that is needed to go on with it.
    pub fn to_json(&self) -> String {
        let stored = Stored {
            ship_search: VERSION,
            wanted: Wanted::new(&self.query),
            finished: self.finished.clone(),
            found: self.results.patterns().iter().map(|ship| listed(ship.pattern())).collect(),
            longest: (self.longest.0, listed(&self.longest.1)),
            steps: self.steps,
            frontier: self.frontier.as_ref().map(StoredFrontier::new),
        };
        serde_json::to_string(&stored).expect("numbers and text are valid JSON")
    }

    /// Takes up a search that [`Self::to_json`] stored. It refuses one for another query.
    pub fn from_json(query: &Query, text: &str) -> Result<Self, FindError> {
        let mut search = Self::new(query)?;
        let damaged = || {
            let cause = "it is not the checkpoint of a search for a ship, or it is damaged";
            FindError::new(cause, "name another file")
        };
        let heading: Heading = serde_json::from_str(text).map_err(|_| damaged())?;
        if heading.ship_search > VERSION {
            return Err(FindError::new("a later Lifescope wrote it", "go on with that version"));
        }
        let stored: Stored = serde_json::from_str(text).map_err(|_| damaged())?;
        if stored.wanted != Wanted::new(query) {
            let cause = "it is the checkpoint of another search";
            return Err(FindError::new(cause, "repeat its options, or name another file"));
        }
        if let Some(frontier) = stored.frontier {
            search.frontier = Some(frontier.restore(&search).ok_or_else(damaged)?);
        }
        stored.found.into_iter().for_each(|cells| search.results.offer(pattern_of(cells)));
        search.finished = stored.finished;
        search.longest = (stored.longest.0, pattern_of(stored.longest.1));
        search.steps = stored.steps.min(u64::MAX / 2);
        Ok(search)
    }
}
