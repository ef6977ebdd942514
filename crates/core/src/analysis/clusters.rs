//! Groups cells that are close together.

use super::simulator::{RunResult, Simulator};
use crate::model::pattern::Cell;

/// Finds the cells that are near enough to interact, directly or through other cells. With
/// a `scale` over 1, cells are first rounded to squares of that side, so that wider gaps are
/// bridged.
pub(super) fn clusters(
    cells: &[Cell],
    scale: i64,
    simulator: &Simulator,
) -> RunResult<Vec<Vec<Cell>>> {
    let place = |cell: &Cell| match scale {
        1 => (cell.y, cell.x),
        _ => (cell.y.div_euclid(scale), cell.x.div_euclid(scale)),
    };
    let mut places: Vec<_> = cells.iter().map(place).zip(0..).collect();
    places.sort_unstable();
    let mut sets = DisjointSets::new(cells.len());
    places.dedup_by(|a, b| a.0 == b.0 && (sets.join(a.1, b.1), true).1);
    let distance = (simulator.interaction_distance() + scale - 1) / scale;
    for up in 0..=distance {
        simulator.limits.check()?;
        // The places from `first` to `joined` are known to be in one set.
        let (mut first, mut joined) = (0, 0);
        for (index, &((y, x), cell)) in places.iter().enumerate() {
            while places[first].0 < (y - up, x - distance) {
                first += 1;
            }
            joined = joined.max(first);
            let is_near = |place: &&(_, _)| place.0 <= (y - up, x + distance);
            for (at, near) in (joined..).zip(places[joined..index].iter().take_while(is_near)) {
                sets.join(cell, near.1);
                joined = at;
            }
        }
    }
    Ok(sets.partition(cells.iter().copied()))
}

/// A union-find structure over the numbers from 0.
pub(super) struct DisjointSets {
    /// For each number, a lower one in its set, or itself if it is the lowest.
    parents: Vec<usize>,
}

impl DisjointSets {
    /// Puts each of `count` numbers in a set of its own.
    pub(super) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// Returns the lowest number in the same set as `member`.
    pub(super) fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    /// Joins the sets of two numbers, and says whether they were apart.
    pub(super) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b);
        a != b
    }

    /// Returns, for each number, the lowest one in its set.
    pub(super) fn labels(&mut self) -> Vec<usize> {
        (0..self.parents.len()).map(|member| self.find(member)).collect()
    }

    /// Sorts items into their sets. The first item stands for the number 0, and so on.
    pub(super) fn partition<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let (mut parts, mut places) =
            (Vec::<Vec<T>>::new(), Vec::with_capacity(self.parents.len()));
        for (index, item) in items.into_iter().enumerate() {
            let place = places.get(self.find(index)).copied().unwrap_or(parts.len());
            if place == parts.len() {
                parts.push(Vec::with_capacity(6));
            }
            places.push(place);
            parts[place].push(item);
        }
        parts
    }
}
