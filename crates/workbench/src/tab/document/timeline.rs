//! The generations that have been reached, stored as snapshots to recompute the others from.
//!
//! An edit cannot be recomputed, so its snapshot is always kept. Computed snapshots are dropped to
//! fit a memory budget, in such a way that more of them remain near the generation shown.

use std::sync::Arc;

use lifescope_core::{BigUint, Board, Notes, World};
use num_traits::ToPrimitive;

use crate::storage::autosave::work::Work;

/// The most computed snapshots that are kept.
const MOST_SNAPSHOTS: usize = 200;
/// The most points in the population graph.
const MOST_POINTS: usize = 4000;

/// The whole world at one generation.
#[derive(Clone)]
struct Snapshot {
    world: World,
    /// The bytes that dropping it would free, or `None` if it is an edit.
    bytes: Option<usize>,
}

/// The generations reached so far, which may go on past the one shown.
#[derive(Clone)]
pub struct Timeline {
    /// In order of generation. The first is always an edit.
    snapshots: Vec<Snapshot>,
    last: BigUint,
    populations: Arc<Vec<[BigUint; 2]>>,
    has_run: bool,
}

impl Timeline {
    /// Starts a timeline at a world.
    pub(crate) fn new(world: &World) -> Self {
        let last = world.generation().clone();
        let populations = Arc::new(vec![[last.clone(), world.pattern().population()]]);
        let snapshots = vec![Snapshot { world: world.clone(), bytes: None }];
        Self { snapshots, last, populations, has_run: false }
    }

    /// Rebuilds the timeline of some stored work.
    pub(crate) fn of_work(work: &Work) -> Self {
        let mut timeline = Self::new(&work.edits[0]);
        work.edits[1..].iter().for_each(|edit| timeline.record_edit(edit));
        timeline.plot(&work.shown);
        timeline.last = work.last.clone();
        timeline.has_run = timeline.first() != timeline.last();
        timeline
    }

    /// Says whether it has ever had more than one generation, even if an edit has since cut it.
    pub fn has_run(&self) -> bool {
        self.has_run
    }

    /// Lists the worlds that were opened or edited, in order of generation.
    pub(crate) fn edits(&self) -> impl Iterator<Item = &World> {
        let edits = self.snapshots.iter().filter(|snapshot| snapshot.bytes.is_none());
        edits.map(|snapshot| &snapshot.world)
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

    /// Splits those points into runs of consecutive generations. Between two runs, nothing is known.
    pub fn measured_runs(&self) -> impl Iterator<Item = &[[BigUint; 2]]> {
        self.populations.chunk_by(|[earlier, _], [later, _]| earlier + 1_u8 == *later)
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

    /// Returns the generation of the last edit before `generation`, or else the first.
    pub(crate) fn edit_before(&self, generation: &BigUint) -> &BigUint {
        self.edits()
            .map(World::generation)
            .filter(|&at| at < generation)
            .last()
            .unwrap_or(self.first())
    }

    /// Returns the timeline without its computed snapshots.
    pub(crate) fn without_computed(&self) -> Self {
        let mut timeline = self.clone();
        timeline.snapshots.retain(|snapshot| snapshot.bytes.is_none());
        timeline
    }

    /// Records an edit, which replaces its generation and all that came after.
    pub(crate) fn record_edit(&mut self, world: &World) {
        self.forget_from(world.generation());
        self.snapshots.push(Snapshot { world: world.clone(), bytes: None });
        self.last = world.generation().clone();
        self.plot(world);
    }

    /// Moves every edit that is on the board `from` to the infinite plane, and records `shown`.
    ///
    /// If the old board's edges have shaped `shown`, it cannot be recomputed, and is kept as an edit.
    pub(crate) fn move_to_infinite_plane(&mut self, from: Board, shown: &World, is_shaped: bool) {
        let generation = shown.generation();
        let is_edit = is_shaped || self.last_edit(generation).generation() == generation;
        self.snapshots.retain(|one| one.bytes.is_none() && one.world.generation() != generation);
        for Snapshot { world, .. } in &mut self.snapshots {
            if let Ok(moved) = world.with_board(Board::INFINITE)
                && world.board() == from
            {
                *world = moved;
            }
        }
        let bytes = (!is_edit).then(|| shown.pattern().memory());
        let snapshot = Snapshot { world: shown.clone(), bytes };
        self.snapshots.insert(self.count_up_to(generation), snapshot);
        self.last = self.edits().last().unwrap_or(shown).generation().max(generation).clone();
        Arc::make_mut(&mut self.populations).retain(|[at, _]| at <= generation);
    }

    /// Drops the first edit after `generation` and all that follows it. Running on from
    /// `generation` computes new cells in their place.
    pub(crate) fn drop_edits_after(&mut self, generation: &BigUint) {
        let future = &self.snapshots[self.count_up_to(generation)..];
        if let Some(edit) = future.iter().find(|snapshot| snapshot.bytes.is_none()) {
            let edited = edit.world.generation().clone();
            self.forget_from(&edited);
            self.last = edited - 1_u8;
        }
    }

    /// Records a computed generation of `bytes` bytes, and keeps computed ones within `budget`.
    pub(crate) fn record(&mut self, world: &World, bytes: usize, budget: usize) {
        let generation = world.generation();
        self.last = generation.max(&self.last).clone();
        self.has_run = true;
        self.plot(world);
        if self.nearest(generation).generation() != generation {
            let snapshot = Snapshot { world: world.clone(), bytes: Some(bytes) };
            self.snapshots.insert(self.count_up_to(generation), snapshot);
        }
        self.trim(generation, budget);
    }

    /// Makes in every snapshot's notes the changes that lead from `before` to `after`.
    pub(crate) fn change_notes(&mut self, before: &Notes, after: &Notes) {
        for Snapshot { world, .. } in &mut self.snapshots {
            let mut notes = world.notes().clone();
            if before.name != after.name {
                notes.name.clone_from(&after.name);
            }
            if before.author != after.author {
                notes.author.clone_from(&after.author);
            }
            if before.comments != after.comments {
                notes.comments.clone_from(&after.comments);
            }
            *world = world.clone().with_notes(notes);
        }
    }

    /// Drops computed snapshots until they are within `budget`, keeping most near `generation`.
    pub(crate) fn trim(&mut self, generation: &BigUint, budget: usize) {
        let computed = |all: &[Snapshot]| all.iter().filter(|one| one.bytes.is_some()).count();
        while self.memory() > budget || computed(&self.snapshots) > MOST_SNAPSHOTS {
            let Some(index) = self.least_useful(generation) else { break };
            self.snapshots.remove(index);
        }
    }

    /// Finds the computed snapshot to drop: the one whose neighbours are closest together, with
    /// wider gaps allowed further from `present`.
    fn least_useful(&self, present: &BigUint) -> Option<usize> {
        let float = |generation: &BigUint| generation.to_f64().unwrap_or(f64::MAX);
        let at = |index: usize| self.snapshots.get(index).map(|one| float(one.world.generation()));
        let loss = |index: usize| {
            let gap = at(index + 1)? - at(index - 1)?;
            Some(gap / ((at(index)? - float(present)).abs() + 1.0).sqrt())
        };
        let computed = (1..self.snapshots.len()).filter(|&i| self.snapshots[i].bytes.is_some());
        let losses = computed.map(|index| (loss(index).unwrap_or(f64::INFINITY), index));
        losses.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
    }

    /// Adds a point to the graph. When there are too many, it drops every second old one.
    fn plot(&mut self, world: &World) {
        let points = Arc::make_mut(&mut self.populations);
        let point = [world.generation().clone(), world.pattern().population()];
        match points.binary_search_by(|[at, _]| at.cmp(world.generation())) {
            Ok(index) => points[index] = point,
            Err(index) => points.insert(index, point),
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
