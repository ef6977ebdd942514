//! The order in which the rows of all a ship's phases are chosen.
//!
//! A ship of period p moves up by k rows. Row y of its phase t comes at place p·y + k·t. If p and k
//! have a common factor g, then g rows would share a place, so ⌊g·t/p⌋ is added.

use super::strip::Row;

/// How many earlier phases a new row is checked against, at most.
pub(super) const MOST_PARENTS: usize = 4;

/// Where the rows that bind a new row are. Each is given as so many places before the new row.
#[derive(Clone, Copy)]
pub(super) struct Links {
    /// What the new row and the two above it evolve into. At the speed of light it is not used.
    pub(super) result: usize,
    /// The row at the same height one generation earlier, then that row's own parent, and so on.
    pub(super) parents: [usize; MOST_PARENTS],
}

/// The sequence for one period and speed.
#[derive(Clone)]
pub(super) struct Sequence {
    /// The period, which is also the number of places from a row to the one below it.
    pub(super) period: usize,
    /// The rows moved in a period.
    pub(super) shift: usize,
    /// The greatest common factor of those two.
    factor: usize,
    /// The links of each place in the first period. Later ones repeat them.
    links: Vec<Links>,
}

impl Sequence {
    /// Lays out the sequence. The shift is from 1 to the period.
    pub(super) fn new(period: usize, shift: usize) -> Self {
        let divides_both = |it: &usize| period.is_multiple_of(*it) && shift.is_multiple_of(*it);
        let factor = (1..=shift).rfind(divides_both).unwrap_or(1);
        let place = |phase: usize| shift * phase + factor * (phase % period) / period;
        // The number of places from a row to the same row in the next generation.
        let step = |phase: usize| place(phase % period + 1) - place(phase % period);
        let links_of = |phase: usize| Links {
            result: period.saturating_sub(step(phase)),
            parents: std::array::from_fn(|index| {
                (1..=index + 1).map(|back| step(phase + MOST_PARENTS * period - back)).sum()
            }),
        };
        let mut phases: Vec<usize> = (0..period).collect();
        phases.sort_by_key(|&phase| place(phase) % period);
        Self { period, shift, factor, links: phases.into_iter().map(links_of).collect() }
    }

    /// Says whether the ship moves one row in every generation.
    pub(super) fn is_light_speed(&self) -> bool {
        self.shift == self.period
    }

    /// Returns the links of the row at a place.
    pub(super) fn links(&self, place: usize) -> &Links {
        &self.links[(place as u32 % self.period as u32) as usize]
    }

    /// Returns the number of rows in a state: those that decide what may follow.
    pub(super) fn state_length(&self) -> usize {
        2 * self.period + usize::from(self.is_light_speed())
    }

    /// Returns how many empty rows must stand before the first, for every link to reach a row.
    pub(super) fn margin(&self) -> usize {
        MOST_PARENTS * (self.period + 1)
    }

    /// Returns a number that is the same for any two places that have the same future.
    pub(super) fn kind_of_place(&self, place: usize) -> u32 {
        (place % self.factor) as u32
    }

    /// Returns a bit for each shorter period that some rows have, as far as they go.
    pub(super) fn shorter_periods(&self, rows: &[Row]) -> u32 {
        let repeats_after = |gap: usize| {
            let mut places = (0..rows.len()).filter(|place| place % self.factor >= gap);
            places.all(|place| rows[place] == rows[place - gap])
        };
        let gaps = (1..self.factor).filter(|&gap| self.factor.is_multiple_of(gap));
        gaps.fold(0, |bits, gap| bits << 1 | u32::from(repeats_after(gap)))
    }

    /// Returns how many places the live rows of a ship can span, if a box of some height holds a
    /// whole period of it.
    pub(super) fn places_in(&self, height: usize) -> usize {
        self.period * (height - 1) + self.shift * (self.period - 1) + self.factor
    }
}

/// Returns the row that is so many places before the one that comes after `rows`.
#[inline(always)]
pub(super) fn back(rows: &[Row], places: usize) -> Row {
    rows[rows.len() - places]
}
