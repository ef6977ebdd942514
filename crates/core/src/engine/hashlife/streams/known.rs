//! What one thread of StreamLife keeps besides the store: summaries of how squares move, and unions.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::motion::AXES;
use crate::engine::counters::Counters;
use crate::engine::hashlife::store::Id;

/// For each axis, the greatest difference between the lanes of two cells that are eight squares
/// apart.
pub(super) const REACH: [i64; AXES] = [16, 8, 16, 8];
/// The most runs of lanes in a summary. A square with more is left to its parts.
const MOST_RUNS: usize = 256;

/// What one thread of StreamLife knows besides the store. All of it can be worked out again.
pub(crate) struct Streams {
    pub(super) summaries: Summaries,
    /// The unions of halves that have been worked out.
    pub(super) unions: FxHashMap<[Id; 2], Id>,
    /// The most memory for those two.
    pub(crate) budget: usize,
    pub(super) counters: Arc<Counters>,
}

impl Streams {
    /// Starts with nothing known, and no memory.
    pub(crate) fn new(counters: Arc<Counters>) -> Self {
        Self { summaries: Summaries::new(), unions: FxHashMap::default(), budget: 0, counters }
    }

    /// Forgets everything, as it must when ids change.
    pub(crate) fn clear(&mut self) {
        self.summaries = Summaries::new();
        self.unions = FxHashMap::default();
    }

    /// Forgets everything if that takes too much memory.
    pub(super) fn keep_within_budget(&mut self) {
        if self.summaries.bytes() + 16 * self.unions.capacity() > self.budget {
            self.clear();
        }
    }
}

/// How a square moves.
#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct Summary {
    /// A bit for each direction in which it moves.
    pub(super) directions: u8,
    /// The lanes of its cells along those directions' axes, in order.
    runs: Vec<Run>,
}

/// Some lanes that lie too close for a stream to pass between them.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Run {
    pub(super) axis: usize,
    pub(super) first: i64,
    pub(super) last: i64,
}

/// The place of a summary in the list of distinct ones.
pub(super) type Number = u32;
/// The number for a node that has not been summarised.
pub(super) const UNKNOWN: Number = 0;
/// The summary of a square that moves in no direction.
pub(super) const NO_DIRECTION: Number = 1;
/// The summary of an empty square, which moves in all.
const EMPTY: Number = 2;

/// The summaries of the nodes that have needed one.
pub(super) struct Summaries {
    /// Each node's number, by its id.
    pub(super) of_nodes: Vec<Number>,
    pub(super) distinct: Vec<Arc<Summary>>,
    numbers: FxHashMap<Arc<Summary>, Number>,
    /// The memory that the distinct summaries take.
    distinct_bytes: usize,
}

impl Summaries {
    /// Starts with the empty square alone.
    fn new() -> Self {
        let distinct =
            [0, 0, u8::MAX].map(|directions| Arc::new(Summary { directions, runs: Vec::new() }));
        Self {
            of_nodes: vec![EMPTY],
            distinct: distinct.into(),
            numbers: FxHashMap::default(),
            distinct_bytes: 0,
        }
    }

    /// Returns about the memory that it takes.
    fn bytes(&self) -> usize {
        size_of_val(&self.of_nodes[..]) + self.distinct_bytes
    }

    /// Returns the number of a node's summary, if it has one.
    pub(super) fn known(&self, id: Id) -> Number {
        self.of_nodes.get(id as usize).copied().unwrap_or(UNKNOWN)
    }

    /// Returns the number of a summary, which it adds if it is new.
    pub(super) fn intern(&mut self, summary: Summary) -> Number {
        if summary.directions == 0 || summary.runs.len() > MOST_RUNS {
            return NO_DIRECTION;
        }
        self.numbers.get(&summary).copied().unwrap_or_else(|| {
            let number = self.distinct.len() as Number;
            let summary = Arc::new(summary);
            self.distinct_bytes += 128 + summary.runs.capacity() * size_of::<Run>();
            self.distinct.push(summary.clone());
            self.numbers.insert(summary, number);
            number
        })
    }
}

impl Summary {
    /// Makes one from runs in any order, and joins those that are close.
    pub(super) fn new(directions: u8, mut runs: Vec<Run>) -> Self {
        runs.sort_unstable();
        runs.dedup_by(|next, run| {
            let is_close = next.axis == run.axis && next.first - run.last <= 2 * REACH[run.axis];
            if is_close {
                run.last = run.last.max(next.last);
            }
            is_close
        });
        Self { directions, runs }
    }

    /// Lists its runs along one axis.
    pub(super) fn runs_along(&self, axis: usize) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(move |run| run.axis == axis)
    }
}
