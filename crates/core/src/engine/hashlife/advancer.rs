//! Takes one stride on the infinite plane, in as many attempts as that needs.
//!
//! An attempt runs the recursion on one thread or several, and changes nothing but to add squares
//! and futures. Between attempts no other thread is running, so the store can grow or be collected,
//! and the threads or the recursion can be changed. An attempt finds the futures that the last one
//! left.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::leaves::Leaves;
use super::root::Root;
use super::stepper::{MADE_PER_SQUARE, Pause, Plan, Stepper, Stride};
use super::store::{IDS_AT_ONCE, Id, Store};
use super::streams::{Streams, are_opposing_streams};
use crate::engine::counters::Event;
use crate::engine::interface::StepError;
use crate::engine::limits::Limits;
use crate::engine::setup::Setup;
use crate::engine::simd::LINE_WORDS;

/// The garbage collections in one stride that show that the memory is too small for the pattern.
const THRASHING_COLLECTIONS: u32 = 8;
/// The most lookups from one check to the next.
const LONGEST_INTERVAL: usize = 4096;
/// The lookups from one check to the next, for each square in a batch. So a small store, which is in
/// the cache anyway, needs little spare room.
const INTERVAL_PER_SQUARE: usize = 16;
/// The most squares in a batch. Tuned.
const LARGEST_BATCH: usize = 64;
/// The room for the squares that an attempt makes without counting them, such as its root.
const SPARE_SQUARES: usize = 64;
/// The most samples that are kept.
const MOST_SAMPLES: usize = 32;
/// The CPU cycles that a stride spends before it can first be cancelled, so that a run that is often
/// cancelled still advances. It is about the cost of coming back to where the last attempt was.
const UNWATCHED_STRIDE: f64 = 30_000.0;
/// What a stride costs before it is shared among threads: many times what starting them costs.
const SHARED_STRIDE: f64 = 1e7;
/// StreamLife's summaries may take the memory budget divided by this. A reference to a summary is a
/// tenth of the size of its node.
const SUMMARIES_MEMORY_DIVISOR: usize = 6;
/// The most threads for StreamLife. Each takes memory for summaries, and repeats some of the others'.
const MOST_STREAM_THREADS: usize = 6;

/// The squares, and all that steps them.
pub(super) struct Advancer {
    pub(super) setup: Setup,
    pub(super) store: Store,
    pub(super) leaves: Leaves,
    /// The same for each thread but the first.
    helpers: Vec<Leaves>,
    /// What each thread of StreamLife knows. There are none while HashLife is the recursion in use.
    streams: Vec<Streams>,
    /// The ids and levels of squares that HashLife was lately working on, taken at even intervals.
    samples: Vec<(Id, u32)>,
}

/// What an attempt did.
struct Attempt {
    /// The halves of the future.
    outcome: Result<[Id; 2], Pause>,
    /// What it cost the first thread.
    cost: f64,
    in_use: Vec<Id>,
}

impl Advancer {
    /// Starts with no square, unless the system refuses the memory.
    pub(super) fn new(setup: &Setup) -> Option<Self> {
        let leaves = Leaves::new(setup);
        let store = Store::new(leaves.words, setup.settings.memory_budget())?;
        Some(Self {
            setup: setup.clone(),
            store,
            leaves,
            helpers: Vec::new(),
            streams: Vec::new(),
            samples: Vec::new(),
        })
    }

    /// Starts or stops using StreamLife, whose summaries get a share of the memory.
    pub(super) fn use_streams(&mut self, is_on: bool) {
        let budget = self.setup.settings.memory_budget();
        let share = if is_on { budget / SUMMARIES_MEMORY_DIVISOR } else { 0 };
        self.samples.clear();
        self.store.set_budget(budget - share);
        self.streams = Vec::from_iter(is_on.then(|| Streams::new(self.setup.counters.clone())));
    }

    /// Says whether much of HashLife's latest work was on streams that pass each other.
    pub(super) fn meets_opposing_streams(&mut self) -> bool {
        are_opposing_streams(&self.samples, &self.store, &mut self.leaves)
    }

    /// Collects garbage, keeping `roots` and renumbering them. Returns `None` if too little is
    /// freed.
    pub(super) fn collect(&mut self, roots: &mut [Id]) -> Option<()> {
        self.samples.clear();
        self.streams.iter_mut().for_each(Streams::clear);
        self.store.collect(roots)?;
        self.setup.counters.record(Event::Collection);
        Some(())
    }

    /// Returns `start` one stride later, and what that cost. `kept` survives any garbage
    /// collection.
    pub(super) fn advanced(
        &mut self,
        (mut start, kept): (Root, &mut Root),
        (stride, odd): (Stride, bool),
        limits: &Limits,
    ) -> Result<(Root, f64), StepError> {
        // Two rings of space: one for the cells to grow into, and one that the future leaves out.
        let least = if let Stride::Long(power) = stride { power + 1 } else { 0 };
        let level = start.level.max(least) + 2;
        let mut cost = 0.0;
        let mut collections = 0;
        let mut in_use = Vec::new();
        loop {
            let plan = self.plan((stride, odd), cost);
            if self.store.make_room(10 * (level - start.level) as usize + plan.room).is_none() {
                in_use.splice(..0, [kept.halves, start.halves].concat());
                self.collect(&mut in_use).ok_or(StepError::OutOfMemory)?;
                [kept.halves, start.halves] = [0, 2].map(|at| [in_use[at], in_use[at + 1]]);
                collections += 1;
                self.setup
                    .counters
                    .record_if(collections == THRASHING_COLLECTIONS, Event::MemoryShortage);
                in_use.clear();
                continue;
            }
            (start.level..level).for_each(|_| start.widen(&mut self.store.writer()));
            let attempt = self.attempt(&start, plan, cost, limits);
            in_use = attempt.in_use;
            cost += attempt.cost;
            match attempt.outcome {
                Ok(halves) => {
                    let mut end = Root { halves, level: level - 1, ..start };
                    end.trim(&mut self.store.writer());
                    return Ok((end, cost));
                }
                Err(Pause::Cancelled) => return Err(StepError::Cancelled),
                Err(Pause::Retry) => {}
            }
        }
    }

    /// Chooses the plan for an attempt at a stride that has cost `spent` so far.
    fn plan(&self, (stride, odd): (Stride, bool), spent: f64) -> Plan {
        let uses_streams = !self.streams.is_empty();
        let mut threads = 1;
        if spent >= SHARED_STRIDE {
            let each =
                self.store.bytes_of(SPARE_SQUARES + IDS_AT_ONCE, SPARE_SQUARES + IDS_AT_ONCE);
            let affordable = self.setup.settings.memory_budget() / (16 * each);
            let most = if uses_streams { affordable.min(MOST_STREAM_THREADS) } else { affordable };
            threads = self.setup.threads.available().min(most).max(1);
        }
        let interval = (self.store.node_count() / 16 / threads).clamp(64, LONGEST_INTERVAL);
        // Even the smallest batch has a square of leaves for each lane of a vector.
        let batch = (interval / INTERVAL_PER_SQUARE).clamp(LINE_WORDS, LARGEST_BATCH);
        let unused_ids = if threads > 1 { IDS_AT_ONCE } else { 0 };
        let room = threads * (interval + MADE_PER_SQUARE * batch + SPARE_SQUARES + unused_ids);
        Plan { stride, odd, threads, batch, interval, room }
    }

    /// Makes what each of so many threads keeps from one attempt to the next.
    fn prepare_threads(&mut self, threads: usize) {
        let Self { setup, helpers, streams, .. } = self;
        helpers.resize_with(helpers.len().max(threads - 1), || Leaves::new(setup));
        if !streams.is_empty() {
            let count = streams.len().max(threads);
            streams.resize_with(count, || Streams::new(setup.counters.clone()));
            let each = setup.settings.memory_budget() / SUMMARIES_MEMORY_DIVISOR / count;
            streams.iter_mut().for_each(|streams| streams.budget = each);
        }
    }

    /// Makes one attempt at a stride that has cost `spent` so far. The other threads stop when the
    /// first one does.
    fn attempt(&mut self, start: &Root, plan: Plan, spent: f64, limits: &Limits) -> Attempt {
        let threads = plan.threads;
        self.prepare_threads(threads);
        let Self { setup, store, leaves, helpers, streams, samples } = self;
        setup.counters.record_if(threads > 1, Event::ThreadedStep);
        let is_over = &AtomicBool::new(false);
        let mut writers = store.writers(threads).into_iter().enumerate();
        let first = writers.next().expect("at least one thread");
        let mut streams = streams.iter_mut();
        let own_streams = streams.next();
        let others = writers.zip(helpers).map(|it| (it, streams.next())).collect();
        let help = |((writer, leaves), streams)| {
            let on_check =
                &mut |_, _| if is_over.load(Relaxed) { Err(Pause::Retry) } else { Ok(()) };
            let mut stepper = Stepper::new(plan, writer, (leaves, streams), on_check);
            stepper.future(start.halves, start.level).map_or(stepper.in_use, |_| Vec::new())
        };
        let lead = || {
            let is_sampled = own_streams.is_none();
            let on_check = &mut |cost: f64, square| {
                if is_sampled {
                    samples.truncate(MOST_SAMPLES - 1);
                    samples.insert(0, square);
                }
                if spent + cost > UNWATCHED_STRIDE && limits.should_stop_after(spent + cost) {
                    return Err(Pause::Cancelled);
                }
                let wants_threads = (spent..spent + cost).contains(&SHARED_STRIDE);
                if wants_threads { Err(Pause::Retry) } else { Ok(()) }
            };
            let mut stepper = Stepper::new(plan, first, (leaves, own_streams), on_check);
            let outcome = stepper.future(start.halves, start.level);
            is_over.store(true, Relaxed);
            Attempt { outcome, cost: stepper.cost(), in_use: stepper.in_use }
        };
        let (mut attempt, others) = setup.threads.beside(others, help, lead);
        attempt.in_use.extend(others.into_iter().flatten());
        attempt
    }
}
