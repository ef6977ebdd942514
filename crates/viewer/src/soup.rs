//! Random cells. A seed gives the same ones as in LifeViewer.

use lifescope_core::{Cell, Pattern};

/// The RC4 stream of bytes, which LifeViewer takes its random numbers from.
pub(crate) struct Generator {
    permutation: [u8; 256],
    i: u8,
    j: u8,
}

impl Generator {
    /// Starts the stream whose key is the low byte of each of a word's UTF-16 units.
    pub(crate) fn new(seed: &str) -> Self {
        let mut permutation = std::array::from_fn(|index| index as u8);
        let mut j = 0_u8;
        for (i, unit) in (0..256).zip(seed.encode_utf16().cycle()) {
            j = j.wrapping_add(permutation[i]).wrapping_add(unit as u8);
            permutation.swap(i, j.into());
        }
        Self { permutation, i: 0, j: 0 }
    }

    /// Returns the next byte.
    fn byte(&mut self) -> u8 {
        self.i = self.i.wrapping_add(1);
        self.j = self.j.wrapping_add(self.permutation[usize::from(self.i)]);
        let [i, j] = [self.i, self.j].map(usize::from);
        self.permutation.swap(i, j);
        self.permutation[usize::from(self.permutation[i].wrapping_add(self.permutation[j]))]
    }

    /// Returns a number from 0 to 1, made of the next eight bytes.
    fn share(&mut self) -> f64 {
        u64::from_le_bytes([(); 8].map(|()| self.byte())) as f64 / u64::MAX as f64
    }

    /// Fills a box from (0, 0), row by row, with cells in states from 1 to `highest`.
    pub(crate) fn fill(&mut self, [width, height]: [u32; 2], density: f64, highest: u8) -> Pattern {
        let squares = (0..height.into()).flat_map(|y| (0..width.into()).map(move |x| (x, y)));
        let cell = |(x, y)| {
            let is_occupied = self.share() <= density;
            let choice = is_occupied.then(|| (self.share() * f64::from(highest)) as u8)?;
            Some(Cell { x, y, state: choice.min(highest - 1) + 1 })
        };
        squares.filter_map(cell).collect()
    }
}
