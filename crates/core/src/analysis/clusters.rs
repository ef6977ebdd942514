//! Groups cells that are close together.

use crate::model::pattern::Cell;
use crate::repetition::simulator::{RunResult, Simulator};

/// Finds the cells that are near enough to interact, directly or through other cells. With
/// a `scale` over 1, cells are first rounded to squares of that side, so that wider gaps are
/// bridged.
pub(super) fn clusters(
    cells: &[Cell],
    scale: i64,
    simulator: &Simulator,
) -> RunResult<Vec<Vec<Cell>>> {
    let rounded = |at: i64| if scale == 1 { at } else { at.div_euclid(scale) };
    let place = |(number, cell): (usize, &Cell)| Place {
        row_and_column: (rounded(cell.y), rounded(cell.x)),
        number,
    };
    let mut places: Vec<Place> = cells.iter().enumerate().map(place).collect();
    places.sort_unstable();
    let mut sets = DisjointSets::new(cells.len());
    places.dedup_by(|later, earlier| {
        let is_same = later.row_and_column == earlier.row_and_column;
        if is_same {
            sets.join(later.number, earlier.number);
        }
        is_same
    });
    let distance = (simulator.interaction_distance() + scale - 1) / scale;
    for up in 0..=distance {
        simulator.limits.check()?;
        join_to_row_above(&places, up, distance, &mut sets);
    }
    Ok(sets.partition(cells.iter().copied()))
}

/// A numbered cell's square, after rounding. Places sort in reading order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    row_and_column: (i64, i64),
    number: usize,
}

/// Joins each of some sorted places to the earlier ones that are `up` rows above it, and at most
/// `distance` columns to either side.
fn join_to_row_above(places: &[Place], up: i64, distance: i64, sets: &mut DisjointSets) {
    // Of the places that were near the previous one, only the last need be joined again.
    let mut first = 0;
    for (index, place) in places.iter().enumerate() {
        let (y, x) = place.row_and_column;
        while places[first].row_and_column < (y - up, x - distance) {
            first += 1;
        }
        let is_near = |other: &&Place| other.row_and_column <= (y - up, x + distance);
        for (at, near) in (first..).zip(places[first..index].iter().take_while(is_near)) {
            sets.join(place.number, near.number);
            first = at;
        }
    }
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
        let mut parts = Vec::<Vec<T>>::new();
        let mut places = Vec::with_capacity(self.parents.len());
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
