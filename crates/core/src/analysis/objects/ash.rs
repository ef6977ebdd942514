//! Ash: a pattern that is made only of periodic objects.

use num_integer::Integer;

use super::cache::ObjectCache;
use super::moving_box::MovingBox;
use super::periodic::PlacedObject;
use crate::analysis::cells;
use crate::analysis::clusters::{DisjointSets, clusters};
use crate::analysis::period::Cycle;
use crate::analysis::simulator::{RunResult, Simulator};
use crate::model::pattern::Cell;

/// The most pairs of objects that one check for collisions compares.
pub(in crate::analysis) const MOST_PAIRS: u64 = 200_000_000;

/// Periodic objects. Two with the same velocity never interact; others may still collide.
#[derive(Default)]
pub(crate) struct Ash {
    pub(in crate::analysis) objects: Vec<PlacedObject>,
}

/// A time during which two objects are close enough to interact.
pub(in crate::analysis) struct Encounter {
    /// Their indices in the ash.
    pub(in crate::analysis) pair: [usize; 2],
    pub(in crate::analysis) first: f64,
    pub(in crate::analysis) last: f64,
}

impl Ash {
    /// Splits `cells` into clusters, and returns them as ash if each repeats alone within `limit`
    /// generations. A larger `scale` makes wider clusters; see [`clusters`].
    pub(in crate::analysis) fn from_cells(
        simulator: &mut Simulator,
        cache: &mut ObjectCache,
        (cells, odd): (&[Cell], bool),
        scale: i64,
        limit: u64,
    ) -> RunResult<Option<Self>> {
        let distance = simulator.interaction_distance();
        let mut clusters = clusters(cells, scale, distance);
        // The largest is the likeliest to fail.
        clusters.sort_by_key(|cluster| std::cmp::Reverse(cluster.len()));
        let mut ash = Self { objects: Vec::with_capacity(clusters.len()) };
        for cluster in clusters {
            let Some(object) = cache.object(simulator, cluster, odd, limit)? else {
                return Ok(None);
            };
            ash.objects.push(object);
        }
        // Objects that could touch in a later phase are run together, as one.
        while let Some(mut sets) = ash.close_neighbours(distance) {
            for objects in sets.partition(std::mem::take(&mut ash.objects)) {
                let mut group = Self { objects };
                if group.objects.len() > 1 {
                    let limit = group.period().unwrap_or(u64::MAX).min(limit * limit);
                    let Some(object) = cache.object(simulator, group.cells(0), odd, limit)? else {
                        return Ok(None);
                    };
                    group.objects = vec![object];
                }
                ash.objects.append(&mut group.objects);
            }
        }
        Ok(Some(ash))
    }

    /// Lists its cells at a time, in reading order, as if no two objects ever collided.
    pub(in crate::analysis) fn cells(&self, time: i64) -> Vec<Cell> {
        cells::sorted(self.objects.iter().flat_map(|object| object.cells(time)))
    }

    /// Returns the least common multiple of the objects' periods, if it fits in 64 bits.
    fn period(&self) -> Option<u64> {
        let mut periods = self.objects.iter().map(|placed| placed.object.cycle.period);
        periods.try_fold(1_u64, |all, period| all.checked_mul(period / all.gcd(&period)))
    }

    /// Returns how it repeats as a whole, if it has objects and they all have one velocity.
    pub(in crate::analysis) fn cycle(&self) -> Option<Cycle> {
        let first = self.objects.first()?.object.cycle;
        let period = self.period().filter(|&period| period < 1 << 40)?;
        let shift = first.shift.map(|by| by * (period / first.period) as i64);
        let mut velocities = self.objects.iter().map(|placed| placed.object.cycle.velocity());
        velocities.all(|velocity| velocity == first.velocity()).then_some(Cycle { period, shift })
    }

    /// Lists the encounters, past and future, between objects with different velocities. Returns
    /// `None` if there are too many pairs to compare.
    pub(in crate::analysis) fn encounters(&self, distance: i64) -> Option<Vec<Encounter>> {
        let mut boxes = self.numbered_boxes();
        boxes.sort_unstable_by_key(|(bounds, _)| bounds.velocity.map(f64::to_bits));
        let (mut encounters, mut earlier, mut pairs) = (Vec::new(), 0, 0);
        for same_velocity in boxes.chunk_by(|a, b| a.0.velocity == b.0.velocity) {
            pairs += earlier as u64 * same_velocity.len() as u64;
            if pairs > MOST_PAIRS {
                return None;
            }
            for (bounds, a) in same_velocity {
                for (other, b) in &boxes[..earlier] {
                    if let Some([first, last]) = bounds.contact(other, distance) {
                        encounters.push(Encounter { pair: [*a, *b], first, last });
                    }
                }
            }
            earlier += same_velocity.len();
        }
        Some(encounters)
    }

    /// Groups the objects that have one velocity and may interact, if there are any.
    fn close_neighbours(&self, distance: i64) -> Option<DisjointSets> {
        let mut boxes = self.numbered_boxes();
        boxes.sort_unstable_by(|a, b| a.0.low[0].total_cmp(&b.0.low[0]));
        let never_changes = |index: usize| self.objects[index].object.cycle.period == 1;
        let (mut sets, mut has_joined) = (DisjointSets::new(boxes.len()), false);
        for (place, (bounds, a)) in boxes.iter().enumerate() {
            let last = bounds.high[0] + distance as f64 + 1.0;
            for (other, b) in boxes[place + 1..].iter().take_while(|other| other.0.low[0] <= last) {
                // Two clusters that never change are known to be apart, whatever their boxes say.
                if bounds.velocity == other.velocity
                    && bounds.contact(other, distance).is_some()
                    && !(never_changes(*a) && never_changes(*b))
                {
                    has_joined |= sets.join(*a, *b);
                }
            }
        }
        has_joined.then_some(sets)
    }

    /// Lists each object's box with its index.
    fn numbered_boxes(&self) -> Vec<(MovingBox, usize)> {
        self.objects.iter().map(PlacedObject::bounds).zip(0..).collect()
    }
}
