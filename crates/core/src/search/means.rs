//! The sums from which a search's means come.

use serde::{Deserialize, Serialize};

/// Sums over the settled soups whose lifespans were measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measured {
    /// The number of those soups.
    pub soups: u64,
    /// The sum of their lifespans.
    pub generations: u64,
    /// The sum of their populations at those generations.
    pub cells: u64,
    /// The sum of their areas: that of the torus, or on the plane that of the soup.
    pub squares: u64,
}

impl Measured {
    /// Adds the sums over other soups.
    pub(super) fn add(&mut self, other: Self) {
        self.soups = self.soups.saturating_add(other.soups);
        self.generations = self.generations.saturating_add(other.generations);
        self.cells = self.cells.saturating_add(other.cells);
        self.squares = self.squares.saturating_add(other.squares);
    }

    /// Says whether no soup was measured.
    pub(super) fn is_empty(&self) -> bool {
        self.soups == 0
    }

    /// Returns the mean of the generations at which the soups settled.
    pub fn mean_lifespan(&self) -> Option<f64> {
        ratio(self.generations, self.soups)
    }

    /// Returns the mean number of cells that they had then.
    pub fn mean_final_population(&self) -> Option<f64> {
        ratio(self.cells, self.soups)
    }

    /// Returns those cells as a share of the area.
    pub fn ash_density(&self) -> Option<f64> {
        ratio(self.cells, self.squares)
    }
}

/// Divides, unless by 0.
fn ratio(sum: u64, count: u64) -> Option<f64> {
    (count > 0).then(|| sum as f64 / count as f64)
}
