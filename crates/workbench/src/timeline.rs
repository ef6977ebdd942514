//! The generations passed through, kept as snapshots to recompute from.
//!
//! An edit cannot be recomputed, so its snapshot is pinned. The others are thinned to fit a budget,
//! and left closest together near the latest one recorded.

use std::sync::Arc;

use lifescope_core::{BigUint, World};
use num_traits::ToPrimitive;

/// The most snapshots kept, apart from pinned ones.
const MOST_SNAPSHOTS: usize = 200;
/// The most points in the population graph.
const MOST_POINTS: usize = 4000;

/// A generation kept whole.
#[derive(Clone)]
struct Snapshot {
    world: World,
    /// The bytes that dropping it would free, or `None` if it is pinned.
    bytes: Option<usize>,
}

/// The past of the world shown, and as much of its future as has been seen.
#[derive(Clone)]
pub struct Timeline {
    /// In order of generation. The first is pinned.
    snapshots: Vec<Snapshot>,
    last: BigUint,
    populations: Arc<Vec<[BigUint; 2]>>,
}

impl Timeline {
    /// Starts a timeline at a world.
    pub(crate) fn new(world: &World) -> Self {
        let last = world.generation().clone();
        let populations = Arc::new(vec![[last.clone(), world.pattern().population()]]);
        Self { snapshots: vec![Snapshot { world: world.clone(), bytes: None }], last, populations }
    }

    /// Returns the earliest generation.
    pub fn first(&self) -> &BigUint {
        self.snapshots[0].world.generation()
    }

    /// Returns the latest generation reached.
    pub fn last(&self) -> &BigUint {
        &self.last
    }

    /// Returns the generation at a share, from 0 to 1, of the way from the first to the last.
    pub fn generation_at(&self, share: f32) -> BigUint {
        let parts = (share.clamp(0.0, 1.0) * 65536.0) as u32;
        self.first() + (((&self.last - self.first()) * parts + 32768_u32) >> 16)
    }

    /// Returns how far a generation is from the first to the last, from 0 to 1.
    pub fn share_of(&self, generation: &BigUint) -> f32 {
        let length = (&self.last - self.first()).max(1_u8.into());
        let done = generation.clamp(self.first(), &self.last) - self.first();
        ((done << 16_u8) / length).to_f32().unwrap_or(0.0) / 65536.0
    }

    /// Lists generations that were shown, in order, each with its population.
    pub fn populations(&self) -> &[[BigUint; 2]] {
        &self.populations
    }

    /// Returns the populations as CSV.
    pub fn csv(&self) -> String {
        let rows = self.populations.iter().map(|[at, population]| format!("{at},{population}\n"));
        "generation,population\n".to_owned() + &rows.collect::<String>()
    }

    /// Returns the bytes of the snapshots that could be recomputed.
    pub fn memory(&self) -> usize {
        self.snapshots.iter().filter_map(|snapshot| snapshot.bytes).sum()
    }

    /// Returns the latest snapshot that is not after `generation`, or else the first.
    pub(crate) fn nearest(&self, generation: &BigUint) -> &World {
        &self.snapshots[self.count_up_to(generation).saturating_sub(1)].world
    }

    /// Returns the latest world that was edited or opened, up to `generation`.
    pub(crate) fn last_edit(&self, generation: &BigUint) -> &World {
        let past = &self.snapshots[..self.count_up_to(generation)];
        &past.iter().rfind(|snapshot| snapshot.bytes.is_none()).unwrap_or(&self.snapshots[0]).world
    }

    /// Returns the timeline with only what cannot be recomputed.
    pub(crate) fn essentials(&self) -> Self {
        let mut essentials = self.clone();
        essentials.snapshots.retain(|snapshot| snapshot.bytes.is_none());
        essentials
    }

    /// Records an edit, which replaces its generation and all that came after.
    pub(crate) fn pin(&mut self, world: &World) {
        self.forget_from(world.generation());
        self.snapshots.push(Snapshot { world: world.clone(), bytes: None });
        self.last = world.generation().clone();
        self.plot(world);
    }

    /// Forgets the future from its first edit on, as a run from `generation` will not make it.
    pub(crate) fn branch_at(&mut self, generation: &BigUint) {
        let future = &self.snapshots[self.count_up_to(generation)..];
        if let Some(edit) = future.iter().find(|snapshot| snapshot.bytes.is_none()) {
            let edited = edit.world.generation().clone();
            self.forget_from(&edited);
            self.last = edited - 1_u8;
        }
    }

    /// Records a computed generation that takes `bytes`, keeping all such within `budget`.
    pub(crate) fn record(&mut self, world: &World, bytes: usize, budget: usize) {
        let generation = world.generation();
        self.last = generation.max(&self.last).clone();
        self.plot(world);
        if self.nearest(generation).generation() != generation {
            let snapshot = Snapshot { world: world.clone(), bytes: Some(bytes) };
            self.snapshots.insert(self.count_up_to(generation), snapshot);
        }
        let loose = |all: &[Snapshot]| all.iter().filter(|one| one.bytes.is_some()).count();
        while self.memory() > budget || loose(&self.snapshots) > MOST_SNAPSHOTS {
            let Some(index) = self.least_missed(generation) else { break };
            self.snapshots.remove(index);
        }
    }

    /// Finds the snapshot that would leave the smallest gap, for its distance from `present`.
    fn least_missed(&self, present: &BigUint) -> Option<usize> {
        let float = |generation: &BigUint| generation.to_f64().unwrap_or(f64::MAX);
        let at = |index: usize| self.snapshots.get(index).map(|one| float(one.world.generation()));
        let loss = |index: usize| {
            let gap = at(index + 1)? - at(index - 1)?;
            Some(gap / ((at(index)? - float(present)).abs() + 1.0).sqrt())
        };
        let loose = (1..self.snapshots.len()).filter(|&i| self.snapshots[i].bytes.is_some());
        let losses = loose.map(|index| (loss(index).unwrap_or(f64::INFINITY), index));
        losses.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
    }

    /// Adds a point to the graph, halving the older points when there are too many.
    fn plot(&mut self, world: &World) {
        let points = Arc::make_mut(&mut self.populations);
        if let Err(index) = points.binary_search_by(|[at, _]| at.cmp(world.generation())) {
            points.insert(index, [world.generation().clone(), world.pattern().population()]);
        }
        if points.len() > MOST_POINTS {
            let mut index = 0;
            points.retain(|_| {
                index += 1;
                index % 2 == 1 || index > MOST_POINTS * 3 / 4
            });
        }
    }

    /// Drops all that is known of `generation` and later ones.
    fn forget_from(&mut self, generation: &BigUint) {
        self.snapshots.retain(|snapshot| snapshot.world.generation() < generation);
        Arc::make_mut(&mut self.populations).retain(|[at, _]| at < generation);
    }

    /// Counts the snapshots that are not after `generation`.
    fn count_up_to(&self, generation: &BigUint) -> usize {
        self.snapshots.partition_point(|snapshot| snapshot.world.generation() <= generation)
    }
}
