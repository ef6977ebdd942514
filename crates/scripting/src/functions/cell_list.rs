//! Cell lists, and the transformations that go with them.
//!
//! A list of even length holds x, y pairs. One of odd length is multi-state: it holds x, y, state
//! triples, and ends with a 0 if it would otherwise be even.

use lifescope_core::{Cell, Pattern, limits};

use crate::value::{Arguments, Failure};

/// One cell of a list, with a state that has yet to be checked.
pub(super) type Entry = [i64; 3];

/// Says whether a list is multi-state.
pub(super) fn is_multistate(list: &[i64]) -> bool {
    list.len() % 2 == 1
}

/// Lists the cells of a list.
pub(super) fn entries(list: &[i64]) -> impl Iterator<Item = Entry> {
    let stride = if is_multistate(list) { 3 } else { 2 };
    list.chunks_exact(stride).map(|cell| [cell[0], cell[1], cell.get(2).copied().unwrap_or(1)])
}

/// Makes a list of some cells. With no cells it is empty, even if it is multi-state.
pub(super) fn from_entries(entries: impl Iterator<Item = Entry>, is_multistate: bool) -> Vec<i64> {
    let stride = if is_multistate { 3 } else { 2 };
    let mut list = Vec::new();
    entries.for_each(|entry| list.extend_from_slice(&entry[..stride]));
    if is_multistate && !list.is_empty() && list.len() % 2 == 0 {
        list.push(0);
    }
    list
}

/// Refuses a pattern that has too many cells to list.
pub(super) fn check_population(pattern: &Pattern) -> Result<(), Failure> {
    let population = pattern.population();
    if population > limits::LISTED_CELLS.into() {
        let most = limits::LISTED_CELLS;
        return Err(format!("{population} cells are too many to list; the most is {most}").into());
    }
    Ok(())
}

/// Lists a pattern's cells row by row, unless there are too many.
pub(super) fn cells_of(pattern: &Pattern) -> Result<impl Iterator<Item = Cell> + use<>, Failure> {
    check_population(pattern)?;
    pattern.cells().ok_or_else(|| "the pattern is too big".into())
}

/// Makes a list of a pattern's cells, row by row.
pub(super) fn from_pattern(pattern: &Pattern, is_multistate: bool) -> Result<Vec<i64>, Failure> {
    let entries = cells_of(pattern)?.map(|Cell { x, y, state }| [x, y, state.into()]);
    Ok(from_entries(entries, is_multistate))
}

/// An affine transformation, as x0, y0, axx, axy, ayx and ayy.
pub(super) struct Affine([i64; 6]);

impl Affine {
    /// Reads the arguments that follow a list or a string. Those left out change nothing.
    pub(super) fn read(arguments: Arguments) -> Result<Self, Failure> {
        let mut numbers = [0, 0, 1, 0, 0, 1];
        for (index, number) in numbers.iter_mut().enumerate() {
            *number = arguments.integer_or(index + 1, *number)?;
        }
        Ok(Self(numbers))
    }

    /// Returns where a cell goes.
    pub(super) fn apply(&self, [x, y, state]: Entry) -> Entry {
        let [x0, y0, xx, xy, yx, yy] = self.0;
        let sum = |start: i64, by_x: i64, by_y: i64| {
            start.saturating_add(x.saturating_mul(by_x)).saturating_add(y.saturating_mul(by_y))
        };
        [sum(x0, xx, xy), sum(y0, yx, yy), state]
    }
}
