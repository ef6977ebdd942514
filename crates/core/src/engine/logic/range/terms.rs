//! Turns a shape into a short list of terms whose sum is a cell's total.
//!
//! A small shape has a term for each of its cells. In a large one, each run of equal weights along
//! a row is a difference of two running sums, so only the places where the weight changes are
//! terms. Where those lie in a line, vertical or diagonal, running sums along that line make two
//! terms of them all.

use std::collections::BTreeMap;

/// The most cells of a shape that are added one by one. It costs about as much as the running sums
/// do.
const MOST_ADDED_DIRECTLY: usize = 64;

/// The fewest places in a line that are worth adding as one.
const SHORTEST_LINE: usize = 3;

/// An array that terms are read from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sums {
    /// The weight of each cell's state.
    Cells,
    /// The sum of those before each place.
    Along,
    /// The sum of `Along` above each place, on a line that goes this far right for each row down.
    Down(isize),
}

/// A place in an array, as a column and row from the top-left of a cell's neighbourhood.
pub(super) type Term = (Sums, isize, usize);

/// The terms of a shape, by their weights.
#[derive(Default)]
pub(super) struct Terms(pub(super) BTreeMap<i32, Vec<Term>>);

impl Terms {
    /// Lists the terms for a square of some `side`, given the weight at each column and row of it.
    pub(super) fn new(side: usize, weight: impl Fn(usize, usize) -> i32) -> Self {
        let places = || (0..side).flat_map(|row| (0..=side).map(move |column| (column, row)));
        let weight = |column: usize, row| if column < side { weight(column, row) } else { 0 };
        let mut terms = Self::default();
        if places().filter(|&(x, y)| weight(x, y) != 0).nth(MOST_ADDED_DIRECTLY).is_none() {
            places().for_each(|(x, y)| terms.add(weight(x, y), (Sums::Cells, x as isize, y)));
            return terms;
        }
        let change =
            |(x, y): (usize, usize)| ((y, x as isize), weight(x.wrapping_sub(1), y) - weight(x, y));
        let mut changes: BTreeMap<_, _> = places().map(change).filter(|it| it.1 != 0).collect();
        while let Some((&(row, column), &weight)) = changes.first_key_value() {
            let place = |slope: isize, rows: usize| (row + rows, column + slope * rows as isize);
            let length = |slope| {
                (0..).take_while(|&it| changes.get(&place(slope, it)) == Some(&weight)).count()
            };
            let (rows, slope) =
                [-1, 1, 0].map(|slope| (length(slope), slope)).into_iter().max().unwrap_or((1, 0));
            if rows < SHORTEST_LINE {
                changes.pop_first();
                terms.add(weight, (Sums::Along, column, row));
                continue;
            }
            (0..rows).for_each(|it| _ = changes.remove(&place(slope, it)));
            terms.add(-weight, (Sums::Down(slope), column, row));
            terms.add(weight, (Sums::Down(slope), place(slope, rows).1, row + rows));
        }
        terms
    }

    /// Counts the terms.
    pub(super) fn count(&self) -> usize {
        self.0.values().map(Vec::len).sum()
    }

    /// Says whether some term is read from an array.
    pub(super) fn uses(&self, sums: Sums) -> bool {
        self.0.values().flatten().any(|term| term.0 == sums)
    }

    /// Adds a term, unless its weight is 0.
    fn add(&mut self, weight: i32, term: Term) {
        if weight != 0 {
            self.0.entry(weight).or_default().push(term);
        }
    }
}
