//! Explains a pattern as bodies that each repeat alone, and asks whether any two will meet.

use num_integer::Integer;

use super::cells::{self, Groups};
use super::lab::{Lab, Outcome};
use super::orbit::{Body, Track};
use crate::model::pattern::Cell;

/// The most pairs of bodies whose courses are compared at one go.
pub(super) const MOST_PAIRS: u64 = 200_000_000;

/// Bodies of which those that keep pace with each other are out of each other's reach.
#[derive(Default)]
pub(crate) struct Ash {
    pub(super) bodies: Vec<Body>,
}

/// A time during which two bodies are within reach.
pub(super) struct Meeting {
    pub(super) pair: [usize; 2],
    pub(super) first: f64,
    pub(super) last: f64,
}

impl Ash {
    /// Lists its cells at a time, in reading order, as if no two bodies ever met.
    pub(super) fn cells(&self, time: i64) -> Vec<Cell> {
        cells::sorted(self.bodies.iter().flat_map(|body| body.cells(time)))
    }

    /// Returns the time after which every body is in its first phase again, unless it is enormous.
    pub(super) fn period(&self) -> Option<u64> {
        let mut periods = self.bodies.iter().map(|body| body.orbit.cycle.period);
        periods.try_fold(1_u64, |all, period| all.checked_mul(period / all.gcd(&period)))
    }

    /// Lists the meetings, past and future, between bodies that move differently, unless there are
    /// too many pairs to compare.
    pub(super) fn meetings(&self, reach: i64) -> Option<Vec<Meeting>> {
        let mut tracks: Vec<(Track, usize)> =
            self.bodies.iter().map(Body::track).zip(0..).collect();
        tracks.sort_unstable_by_key(|(track, _)| track.velocity.map(f64::to_bits));
        let (mut meetings, mut earlier, mut pairs) = (Vec::new(), 0, 0);
        for fleet in tracks.chunk_by(|a, b| a.0.velocity == b.0.velocity) {
            pairs += earlier as u64 * fleet.len() as u64;
            if pairs > MOST_PAIRS {
                return None;
            }
            for (track, a) in fleet {
                for (other, b) in &tracks[..earlier] {
                    let contact = track.contact(other, reach);
                    meetings.extend(contact.map(|[first, last]| Meeting {
                        pair: [*a, *b],
                        first,
                        last,
                    }));
                }
            }
            earlier += fleet.len();
        }
        Some(meetings)
    }

    /// Groups the bodies that keep pace and may touch, if there are any.
    fn neighbours(&self, reach: i64) -> Option<Groups> {
        let mut tracks: Vec<(Track, usize)> =
            self.bodies.iter().map(Body::track).zip(0..).collect();
        tracks.sort_unstable_by(|a, b| a.0.low[0].total_cmp(&b.0.low[0]));
        let never_changes = |index: usize| self.bodies[index].orbit.cycle.period == 1;
        let (mut groups, mut has_joined) = (Groups::new(tracks.len()), false);
        for (place, (track, a)) in tracks.iter().enumerate() {
            let last = track.high[0] + reach as f64 + 1.0;
            for (other, b) in tracks[place + 1..].iter().take_while(|other| other.0.low[0] <= last)
            {
                // Two clusters that never change are known to be apart, whatever their boxes say.
                if track.velocity == other.velocity
                    && track.contact(other, reach).is_some()
                    && !(never_changes(*a) && never_changes(*b))
                {
                    has_joined |= groups.join(*a, *b);
                }
            }
        }
        has_joined.then_some(groups)
    }
}

impl Lab<'_> {
    /// Explains cells as ash, if each cluster at `scale` repeats alone within `limit` generations.
    pub(super) fn ash(
        &mut self,
        cells: &[Cell],
        odd: bool,
        scale: i64,
        limit: u64,
    ) -> Outcome<Option<Ash>> {
        let mut clusters = cells::clusters(cells, scale, self.reach());
        // The largest is the likeliest to fail.
        clusters.sort_by_key(|cluster| std::cmp::Reverse(cluster.len()));
        let mut ash = Ash { bodies: Vec::with_capacity(clusters.len()) };
        for cluster in clusters {
            let Some(body) = self.body(cluster, odd, limit)? else { return Ok(None) };
            ash.bodies.push(body);
        }
        while let Some(mut groups) = ash.neighbours(self.reach()) {
            for bodies in groups.deal(std::mem::take(&mut ash.bodies)) {
                let mut group = Ash { bodies };
                if group.bodies.len() > 1 {
                    let limit = group.period().unwrap_or(u64::MAX).min(limit * limit);
                    let Some(body) = self.body(group.cells(0), odd, limit)? else {
                        return Ok(None);
                    };
                    group.bodies = vec![body];
                }
                ash.bodies.append(&mut group.bodies);
            }
        }
        Ok(Some(ash))
    }
}
