//! Which soups a search runs.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::error::SearchError;
use crate::analysis::DEFAULT_MAX_GENERATIONS;
use crate::model::board::Board;
use crate::model::limits::SOUP_SIDE;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::world::World;
use crate::random::{Root, SoupName, Symmetry};

/// The soups that a thread takes at a time.
const BATCH: u64 = 256;
/// The same for soups that are not the usual ones, as they may each take long.
const SMALL_BATCH: u64 = 4;
/// Of the usual soups, those with a lower index than this count towards the means.
const FIRST_MEASURED: u64 = 1000;
/// After those, one in this many does.
const MEASURED_EVERY: u64 = 1000;

/// Which soups to run, and how far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// The number of soups in all shards together.
    pub soups: u64,
    /// The seed.
    pub seed: u64,
    /// If set, the soups are Catagolue's, whose ids are this text and then an index. The seed and
    /// the density are then not used.
    pub root: Option<String>,
    /// Whether the soups are the mirror images of Catagolue's, to finish a stored search of those.
    #[doc(hidden)]
    pub is_mirrored: bool,
    /// The rule.
    pub rule: Rule,
    /// The soups' symmetry.
    pub symmetry: Symmetry,
    /// The chance that a cell of a soup is alive.
    pub density: f64,
    /// The generations after which a soup counts as unsettled.
    pub max_generations: u64,
    /// Which share of the soups to run, counted from 1, and of how many.
    pub shard: (u64, u64),
    /// The soups' width and height. By default they fill their torus, or on the plane are 16×16
    /// squares that their symmetry repeats.
    pub size: Option<[u32; 2]>,
    /// The plane, or a torus.
    pub board: Board,
    /// Whether every soup's lifespan is measured for the means, however many usual soups there are.
    pub measures_all: bool,
    /// Whether the search ends as soon as the rule proves explosive.
    pub stops_if_explosive: bool,
}

impl Plan {
    /// Plans a whole search of Conway's Life, on half-full soups with no symmetry.
    pub fn new(soups: u64, seed: u64) -> Self {
        let rule = Rule::life();
        let symmetry = Symmetry::C1;
        Self {
            soups,
            seed,
            root: None,
            is_mirrored: false,
            rule,
            symmetry,
            density: 0.5,
            max_generations: DEFAULT_MAX_GENERATIONS,
            shard: (1, 1),
            size: None,
            board: Board::INFINITE,
            measures_all: false,
            stops_if_explosive: false,
        }
    }

    /// Returns the indices of its shard's soups.
    pub fn indices(&self) -> Range<u64> {
        let (shard, count) = self.shard;
        let start = |shard: u64| {
            u128::from(self.soups) * u128::from(shard.min(count)) / u128::from(count.max(1))
        };
        start(shard.saturating_sub(1)) as u64..start(shard) as u64
    }

    /// Names one of its soups.
    pub(super) fn soup(&self, index: u64) -> SoupName {
        match self.root.as_deref().and_then(Root::new) {
            Some(root) if self.is_mirrored => {
                SoupName::of_catagolue(self.symmetry, root, index).mirrored()
            }
            Some(root) => SoupName::of_catagolue(self.symmetry, root, index),
            None => SoupName::new(self.symmetry, self.seed, index, self.density)
                .sized(self.size, self.board.torus_size()),
        }
    }

    /// Says whether a soup counts towards the means. Its lifespan takes a second run, so of the usual
    /// soups only a sample do.
    pub(super) fn measures(&self, soup: SoupName) -> bool {
        let is_sampled =
            soup.index() < FIRST_MEASURED || soup.index().is_multiple_of(MEASURED_EVERY);
        is_sampled || self.measures_all || !soup.is_usual()
    }

    /// Refuses what cannot be searched.
    pub fn check(&self) -> Result<(), SearchError> {
        let Self { rule, shard: (shard, count), .. } = self;
        let fault = if let Some(plain) = rule.without_marks() {
            format!("{rule} leaves marks, which a census does not count\nhelp: search {plain}")
        } else if rule.fills_empty_space() {
            format!(
                "a census needs a rule that leaves empty space empty, which {rule} is not\nhelp: use one such as B36/S23"
            )
        } else if let Some(root) = self.root.as_ref().filter(|root| Root::new(root).is_none()) {
            format!("{root:?} cannot be a root\nhelp: use {}", Root::FORM)
        } else if !(1..=*count).contains(shard) {
            format!(
                "there is no shard {shard} of {count}\nhelp: count them from 1, as in 1/3, 2/3 and 3/3"
            )
        } else if !(0.0..=1.0).contains(&self.density) {
            format!("{} is not a density\nhelp: use a fraction from 0 to 1", self.density)
        } else {
            return self.check_size_and_board();
        };
        Err(SearchError::Plan(fault))
    }

    /// Refuses a size or a board that cannot be searched.
    fn check_size_and_board(&self) -> Result<(), SearchError> {
        let Self { board, size, symmetry, .. } = *self;
        let torus = board.torus_size();
        let mut sides = size.into_iter().chain(torus).flatten();
        let fault = if board != Board::INFINITE && torus.is_none() {
            format!(
                "soups cannot be run on {board}\nhelp: use the plane, or a torus such as torus:64x64"
            )
        } else if !sides.all(|side| (1..=SOUP_SIDE).contains(&side)) {
            format!(
                "a soup or its torus has 1 to {SOUP_SIDE} squares a side\nhelp: ask for another size"
            )
        } else if size
            .zip(torus)
            .is_some_and(|(size, torus)| size[0] > torus[0] || size[1] > torus[1])
        {
            format!(
                "the soup does not fit on {board}\nhelp: ask for a smaller soup, or a larger torus"
            )
        } else if self.root.is_some() && size.or(torus).is_some() {
            "Catagolue's soups have their own size, and are on the plane\nhelp: use a seed in place of the root".into()
        } else if symmetry.is_a_shape() && size.or(torus).is_some() {
            format!("{symmetry} is a size of its own\nhelp: leave the symmetry out")
        } else if self.stops_if_explosive && torus.is_some() {
            "no soup can spread without end on a torus\nhelp: test for an explosive rule on the plane".into()
        } else if let Err(error) = World::new(Pattern::new(), self.rule.clone(), board) {
            error.to_string()
        } else {
            return Ok(());
        };
        Err(SearchError::Plan(fault))
    }

    /// Returns how many soups a thread takes at a time.
    pub(super) fn batch_size(&self) -> u64 {
        if self.soup(0).is_usual() { BATCH } else { SMALL_BATCH }
    }

    /// Cuts its soups into batches, leaving out the ranges in `done`, which are in order.
    pub(super) fn batches(
        &self,
        done: Vec<Range<u64>>,
    ) -> impl Iterator<Item = Range<u64>> + use<> {
        let Range { mut start, end } = self.indices();
        let size = self.batch_size();
        let mut done = done.into_iter().peekable();
        std::iter::from_fn(move || {
            while let Some(range) = done.next_if(|range| range.start <= start) {
                start = start.max(range.end);
            }
            let next_done = done.peek().map_or(end, |range| range.start);
            let batch = start..end.min(next_done).min(start.saturating_add(size));
            start = start.max(batch.end);
            (!batch.is_empty()).then_some(batch)
        })
    }
}
