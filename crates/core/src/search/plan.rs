//! Which soups a search runs.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::error::SearchError;
use crate::analysis::DEFAULT_MAX_GENERATIONS;
use crate::model::rule::Rule;
use crate::random::{Root, SoupName, Symmetry};

/// The soups that a thread takes at a time.
pub(super) const BATCH: u64 = 256;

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
            None => SoupName::new(self.symmetry, self.seed, index, self.density),
        }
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
            return Ok(());
        };
        Err(SearchError::Plan(fault))
    }

    /// Cuts its soups into batches, leaving out the ranges in `done`, which are in order.
    pub(super) fn batches(
        &self,
        done: Vec<Range<u64>>,
    ) -> impl Iterator<Item = Range<u64>> + use<> {
        let Range { mut start, end } = self.indices();
        let mut done = done.into_iter().peekable();
        std::iter::from_fn(move || {
            while let Some(range) = done.next_if(|range| range.start <= start) {
                start = start.max(range.end);
            }
            let next_done = done.peek().map_or(end, |range| range.start);
            let batch = start..end.min(next_done).min(start.saturating_add(BATCH));
            start = start.max(batch.end);
            (!batch.is_empty()).then_some(batch)
        })
    }
}
