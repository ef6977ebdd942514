//! Which soups a search runs.

use std::ops::Range;

use super::error::SearchError;
use crate::analysis::DEFAULT_MAX_GENERATIONS;
use crate::model::rule::Rule;
use crate::random::Symmetry;

/// The soups that a thread takes at a time.
pub(super) const BATCH: u64 = 256;

/// Which soups to run, and how far.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The number of soups in all shards together.
    pub soups: u64,
    /// The seed.
    pub seed: u64,
    /// A rule with two states.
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
        let (rule, symmetry) = (Rule::life(), Symmetry::C1);
        Self {
            soups,
            seed,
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

    /// Refuses what cannot be searched.
    pub(super) fn check(&self) -> Result<(), SearchError> {
        let Self { rule, shard: (shard, count), .. } = self;
        let fault = if rule.states() > 2 || rule.fills_empty_space() {
            format!(
                "a census needs a rule with two states on the infinite plane, which {rule} is not\nhelp: use one such as B36/S23"
            )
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
