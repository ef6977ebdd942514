//! Remembers which clusters of cells are periodic, since the same few turn up again and again.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::periodic::{PeriodicObject, PlacedObject};
use crate::engine::{Island, Square};
use crate::model::board::Board;
use crate::model::pattern::Cell;
use crate::repetition::cells;
use crate::repetition::period::{STRIDE, find_cycle};
use crate::repetition::simulator::{RunResult, Simulator, Snapshot};

/// Cells in reading order with the first as near the origin as its parity allows, and
/// `Snapshot::odd`.
type Key = (Vec<Cell>, bool);

/// What is known about a cluster of cells.
#[derive(Clone)]
enum Entry {
    Periodic(Rc<PeriodicObject>),
    /// It does not repeat within this many generations.
    NoPeriodUpTo(u64),
}

/// The clusters that have been run alone, under one rule.
pub(crate) struct ObjectCache {
    entries: FxHashMap<Key, Entry>,
    /// The object that the cells of an island are, if they do the same when they are alone.
    islands: FxHashMap<(Square, Option<Square>), Option<PlacedObject>>,
    /// Roughly how many cells the entries hold.
    size: usize,
    /// The size past which the cache is emptied.
    capacity: usize,
}

impl ObjectCache {
    /// Makes an empty cache that keeps within a simulator's share of memory.
    pub(crate) fn new(simulator: &Simulator) -> Self {
        let capacity = (simulator.memory_share / 64).min(1 << 21);
        Self { entries: FxHashMap::default(), islands: FxHashMap::default(), size: 0, capacity }
    }

    /// Returns `cells` as a periodic object, if they repeat within `limit` generations when they
    /// are alone on the plane. They must be in reading order.
    pub(in crate::analysis) fn object(
        &mut self,
        simulator: &mut Simulator,
        mut cells: Vec<Cell>,
        odd: bool,
        limit: u64,
    ) -> RunResult<Option<PlacedObject>> {
        let Some(&Cell { x, y, .. }) = cells.first() else { return Ok(None) };
        let [x, y] = simulator.rule.tiling().snapped([x, y]);
        cells.iter_mut().for_each(|cell| *cell = cells::moved(*cell, [-x, -y]));
        let key = (cells, odd);
        let object = match self.entries.get(&key) {
            Some(Entry::Periodic(object)) => Some(object.clone()),
            Some(&Entry::NoPeriodUpTo(tried)) if tried >= limit => None,
            _ => {
                let start = Snapshot { pattern: key.0.iter().copied().collect(), odd };
                let object = match find_cycle(simulator, Board::INFINITE, &start, limit)? {
                    Some(cycle) => {
                        PeriodicObject::record(simulator, Board::INFINITE, &start, cycle)?
                    }
                    None => None,
                };
                let object = object.map(Rc::new);
                self.insert(
                    key,
                    object.clone().map_or(Entry::NoPeriodUpTo(limit), Entry::Periodic),
                );
                object
            }
        };
        let object = object.filter(|object| object.cycle.period <= limit);
        Ok(object.map(|object| PlacedObject { object, at: [x, y] }))
    }

    /// Returns an island as a periodic object, if it does alone just what it does among the others.
    pub(super) fn island(
        &mut self,
        simulator: &mut Simulator,
        island: &Island,
    ) -> RunResult<Option<PlacedObject>> {
        let &Island { corner: [left, top], now, next } = island;
        let placed = match self.islands.get(&(now, next)) {
            Some(known) => known.clone(),
            None => {
                let does_the_same = |placed: &PlacedObject| {
                    next.is_none_or(|next| {
                        placed.cells(1).eq(next.cells()) && placed.cells(2).eq(now.cells())
                    })
                };
                let placed = self
                    .object(simulator, now.cells().collect(), false, STRIDE)?
                    .filter(does_the_same);
                self.islands.insert((now, next), placed.clone());
                placed
            }
        };
        Ok(placed.map(|PlacedObject { object, at: [x, y] }| PlacedObject {
            object,
            at: [left + x, top + y],
        }))
    }

    /// Remembers an object that is known to repeat when it is alone on the plane.
    pub(in crate::analysis) fn add(&mut self, simulator: &Simulator, object: PeriodicObject) {
        let PeriodicObject { mut phases, cycle, odd, .. } = object;
        let Some(&Cell { x, y, .. }) = phases[0].first() else { return };
        let [x, y] = simulator.rule.tiling().snapped([x, y]);
        phases.iter_mut().flatten().for_each(|cell| *cell = cells::moved(*cell, [-x, -y]));
        let key = (phases[0].clone(), odd);
        self.insert(key, Entry::Periodic(Rc::new(PeriodicObject::new(phases, cycle, odd))));
    }

    /// Adds an entry, first emptying the cache if it is full.
    fn insert(&mut self, key: Key, entry: Entry) {
        let in_phases = match &entry {
            Entry::Periodic(object) => object.phases.iter().map(Vec::len).sum(),
            Entry::NoPeriodUpTo(_) => 0,
        };
        let size = 8 + key.0.len() + in_phases;
        self.size += size;
        if self.size > self.capacity {
            self.entries.clear();
            self.islands.clear();
            self.size = size;
        }
        self.entries.insert(key, entry);
    }
}
