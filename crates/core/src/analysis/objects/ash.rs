//! Ash: a pattern that is made only of periodic objects.

use num_integer::Integer;

use super::cache::ObjectCache;
use super::moving_box::MovingBox;
use super::periodic::PlacedObject;
use crate::analysis::clusters::{DisjointSets, clusters};
use crate::engine::Island;
use crate::model::pattern::Cell;
use crate::repetition::cells;
use crate::repetition::period::Cycle;
use crate::repetition::simulator::{RunResult, Simulator};

/// The most pairs of objects that one check for collisions compares.
pub(in crate::analysis) const MOST_PAIRS: u64 = 200_000_000;
/// The height of a band of rows in which neighbours are looked for, in boxes of the mean height.
const BOXES_PER_BAND: f64 = 16.0;

/// Periodic objects. Two with the same velocity never interact; others may still collide.
#[derive(Default)]
pub(crate) struct Ash {
    pub(in crate::analysis) objects: Vec<PlacedObject>,
}

/// The times at which objects with different velocities are close enough to interact.
pub(in crate::analysis) struct Encounters {
    /// When the first encounter that is not yet over begins.
    pub(in crate::analysis) next: Option<f64>,
    /// When the last one ends, which may be in the past.
    pub(in crate::analysis) last: f64,
    /// For each object, whether it has an encounter that is not yet over.
    pub(in crate::analysis) will_meet: Vec<bool>,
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
        let mut clusters = clusters(cells, scale, simulator)?;
        // The largest is the likeliest to fail.
        clusters.sort_by_cached_key(|cluster| std::cmp::Reverse(cluster.len()));
        let mut ash = Self { objects: Vec::with_capacity(clusters.len()) };
        for (index, cluster) in clusters.into_iter().enumerate() {
            if index % 1024 == 1023 {
                simulator.limits.check()?;
            }
            let Some(object) = cache.object(simulator, cluster, odd, limit)? else {
                return Ok(None);
            };
            ash.objects.push(object);
        }
        // Objects that could touch in a later phase are run together, as one.
        while let Some(mut sets) = ash.close_neighbours(simulator)? {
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

    /// Returns the islands of a whole pattern as ash, if each is an object that needs no other.
    pub(in crate::analysis) fn from_islands(
        simulator: &mut Simulator,
        cache: &mut ObjectCache,
        islands: &[Island],
    ) -> RunResult<Option<Self>> {
        let mut objects = Vec::with_capacity(islands.len());
        for island in islands {
            let Some(object) = cache.island(simulator, island)? else { return Ok(None) };
            objects.push(object);
        }
        Ok(Some(Self { objects }))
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

    /// Says whether none of its objects moves.
    pub(in crate::analysis) fn stays_in_place(&self) -> bool {
        self.objects.iter().all(|placed| placed.object.cycle.shift == [0, 0])
    }

    /// Returns how it repeats as a whole, if it has objects and they all have one velocity.
    pub(in crate::analysis) fn cycle(&self) -> Option<Cycle> {
        let first = self.objects.first()?.object.cycle;
        let period = self.period().filter(|&period| period < 1 << 40 || self.stays_in_place())?;
        let shift = first.shift.map(|by| by * (period / first.period) as i64);
        let mut velocities = self.objects.iter().map(|placed| placed.object.cycle.velocity());
        velocities.all(|velocity| velocity == first.velocity()).then_some(Cycle { period, shift })
    }

    /// Works out the encounters, past and future. Returns `None` if there are too many pairs to
    /// compare.
    pub(in crate::analysis) fn encounters(
        &self,
        simulator: &Simulator,
    ) -> RunResult<Option<Encounters>> {
        let mut boxes = self.numbered_boxes();
        let distance = simulator.interaction_distance();
        let bits = |speed: f64| speed.to_bits().cast_signed();
        boxes.sort_by_cached_key(|(bounds, _)| <(i64, i64)>::from(bounds.velocity.map(bits)));
        let mut all =
            Encounters { next: None, last: f64::MIN, will_meet: vec![false; boxes.len()] };
        let mut earlier = 0;
        let mut pairs = 0;
        for same_velocity in boxes.chunk_by(|a, b| a.0.velocity == b.0.velocity) {
            pairs += earlier as u64 * same_velocity.len() as u64;
            if pairs > MOST_PAIRS {
                return Ok(None);
            }
            for (bounds, a) in same_velocity.iter().filter(|_| earlier > 0) {
                simulator.limits.check()?;
                for (other, b) in &boxes[..earlier] {
                    let Some([first, last]) = bounds.contact(other, distance) else { continue };
                    all.last = all.last.max(last);
                    if last >= 0.0 {
                        all.next = Some(all.next.map_or(first, |next| next.min(first)));
                        (all.will_meet[*a], all.will_meet[*b]) = (true, true);
                    }
                }
            }
            earlier += same_velocity.len();
        }
        Ok(Some(all))
    }

    /// Groups the objects that have one velocity and may interact, if there are any.
    fn close_neighbours(&self, simulator: &Simulator) -> RunResult<Option<DisjointSets>> {
        let distance = simulator.interaction_distance();
        let never_changes = |index: usize| self.objects[index].object.cycle.period == 1;
        let mut sets = DisjointSets::new(self.objects.len());
        let mut has_joined = false;
        let boxes = self.boxes_by_band(distance as f64 + 1.0);
        for band in boxes.chunk_by(|a, b| a.0 == b.0) {
            simulator.limits.check()?;
            for (place, (_, bounds, a)) in band.iter().enumerate() {
                let last = bounds.high[0] + distance as f64 + 1.0;
                for (_, other, b) in band[place + 1..].iter().take_while(|it| it.1.low[0] <= last) {
                    // Two clusters that never change are known to be apart, whatever their boxes say.
                    if bounds.velocity == other.velocity
                        && bounds.contact(other, distance).is_some()
                        && !(never_changes(*a) && never_changes(*b))
                    {
                        has_joined |= sets.join(*a, *b);
                    }
                }
            }
        }
        Ok(has_joined.then_some(sets))
    }

    /// Cuts the plane into bands of rows, and lists each band's number with the boxes in it and their
    /// indices, from left to right. A box is taken to reach `margin` further down.
    fn boxes_by_band(&self, margin: f64) -> Vec<(i64, MovingBox, usize)> {
        let boxes = self.numbered_boxes();
        let heights = boxes.iter().map(|(bounds, _)| bounds.high[1] - bounds.low[1] + margin);
        let height = BOXES_PER_BAND * heights.sum::<f64>() / boxes.len() as f64;
        let band_at = |y: f64| (y / height).floor() as i64;
        let mut listed = Vec::with_capacity(boxes.len() + boxes.len() / 8);
        for (bounds, index) in boxes {
            let bands = band_at(bounds.low[1])..=band_at(bounds.high[1] + margin);
            listed.extend(bands.map(|band| (band, bounds, index)));
        }
        listed.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.low[0].total_cmp(&b.1.low[0])));
        listed
    }

    /// Lists each object's box with its index.
    fn numbered_boxes(&self) -> Vec<(MovingBox, usize)> {
        self.objects.iter().map(PlacedObject::bounds).zip(0..).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::objects::count::census;
    use crate::engine::{Limits, Simulation};
    use crate::library;

    /// Objects are put side by side at every close offset. Where that is ash, its islands have the
    /// census that its clusters have, or are refused because the objects need each other.
    #[test]
    fn islands_have_the_census_of_clusters() {
        let named = |name| library::find(name).expect("a built-in").world();
        let world = named("block");
        let limits = Limits::default();
        let simulator = &mut Simulator::new(&world, &limits);
        let cache = &mut ObjectCache::new(simulator);
        let mut run = Simulation::new(world, limits.settings);
        let [mut accepted, mut refused] = [0; 2];
        let pairs = [
            ["cap-and-table", "block"],
            ["blinker", "blinker"],
            ["beacon", "boat"],
            ["toad", "block"],
            ["clock", "tub"],
            ["mold", "block"],
            ["aircraft-carrier", "beehive"],
        ];
        for names in pairs {
            let [first, second] = names.map(|name| named(name).pattern().placed_at(0, 0));
            for (x, y) in (-7..8).flat_map(|x| (-7..8).map(move |y| (x, y))) {
                run.restart(first.overlaid(&second.translated(x, y)));
                run.advance(8).expect("enough memory");
                let Some(islands) = run.islands() else { continue };
                let Some(ash) =
                    Ash::from_islands(simulator, cache, &islands).expect("enough memory")
                else {
                    refused += 1;
                    continue;
                };
                let cells = cells::list(&run.pattern()).expect("few cells");
                let clusters = Ash::from_cells(simulator, cache, (&cells, false), 4, 32)
                    .expect("enough memory");
                let [found, expected] = [&ash, &clusters.expect("ash")]
                    .map(|it| census(simulator, cache, it).expect("enough memory"));
                assert_eq!(found, expected, "{names:?} at {x}, {y}");
                run.advance(5).expect("enough memory");
                assert_eq!(
                    cells::list(&run.pattern()),
                    Some(ash.cells(5)),
                    "{names:?} at {x}, {y}"
                );
                accepted += 1;
            }
        }
        assert!(accepted > 500 && refused > 50, "{accepted} and {refused}");
    }
}
