//! Builds a pattern row by row, packing the cells into tiles 64 at a time.

use crate::format::error::ReadError;
use crate::model::limits;
use crate::model::pattern::tile::{planes_for, set_bits};
use crate::model::pattern::{Builder, Pattern};

/// A pattern being built, and the position (`x`, `y`) of the next cell.
pub(in crate::format) struct RowBuilder {
    builder: Builder,
    most_tiles: usize,
    /// The number of bit planes needed for the highest state so far.
    planes: usize,
    x: i64,
    y: i64,
    /// Live cells that are not yet stored, for the 64 columns that include `x`.
    word: u64,
    /// The length of the longest row so far, dead cells included.
    widest: i64,
}

impl RowBuilder {
    /// Starts at (0, 0). `length`, the size of the text in bytes, limits the memory it may use.
    pub(in crate::format) fn new(length: usize) -> Self {
        let most_tiles = limits::tiles(length);
        Self { builder: Builder::default(), most_tiles, planes: 1, x: 0, y: 0, word: 0, widest: 0 }
    }

    /// Adds `count` cells, fewer than 64, each alive if its bit of `bits` is set.
    #[inline(always)]
    pub(in crate::format) fn push_bits(&mut self, bits: u64, count: u32) {
        let shift = (self.x & 63) as u32;
        self.word |= bits << shift;
        if shift + count >= 64 {
            self.flush();
            self.word = bits >> (64 - shift);
        }
        self.x += i64::from(count);
    }

    /// Adds a run of cells in one state.
    pub(in crate::format) fn push_run(&mut self, state: u8, count: i64) -> Result<(), ReadError> {
        let end = within_limit(self.x.saturating_add(count))?;
        while state != 0 && self.x < end {
            let count = (end - self.x).min(64 - (self.x & 63));
            let bits = u64::MAX >> (64 - count) << (self.x & 63);
            if state == 1 {
                self.word |= bits;
            } else {
                self.planes = self.planes.max(planes_for(state));
                set_bits(state.into()).for_each(|plane| self.store(plane, bits));
            }
            self.skip_to(self.x + count);
            self.check_size()?;
        }
        self.skip_to(end);
        Ok(())
    }

    /// Goes to the start of the row that is `count` further down.
    pub(in crate::format) fn next_row(&mut self, count: i64) -> Result<(), ReadError> {
        self.move_to(0, self.y.saturating_add(count))
    }

    /// Goes to any square.
    pub(in crate::format) fn move_to(&mut self, x: i64, y: i64) -> Result<(), ReadError> {
        self.flush();
        self.widest = self.widest.max(self.x);
        (self.x, self.y) = (within_limit(x)?, within_limit(y)?);
        self.check_size()
    }

    /// Returns the width and height of the rows so far, dead cells included.
    pub(in crate::format) fn size(&self) -> [i64; 2] {
        [self.widest.max(self.x), self.y + i64::from(self.x > 0)]
    }

    /// Returns the cells.
    pub(in crate::format) fn finish(mut self) -> Pattern {
        self.flush();
        self.builder.finish()
    }

    /// Moves to column `x` of the same row.
    fn skip_to(&mut self, x: i64) {
        if x >> 6 != self.x >> 6 {
            self.flush();
        }
        self.x = x;
    }

    /// Puts the pending word in its tile.
    fn flush(&mut self) {
        let word = std::mem::take(&mut self.word);
        if word != 0 {
            self.store(0, word);
        }
    }

    /// Sets bits in one plane, for the 64 columns that include `x`.
    fn store(&mut self, plane: usize, bits: u64) {
        self.builder.plane(self.x >> 6, self.y >> 6, plane)[(self.y & 63) as usize] |= bits;
    }

    /// Refuses a pattern that needs far more memory than a file of its size should.
    fn check_size(&self) -> Result<(), ReadError> {
        if self.builder.tile_count() * self.planes <= self.most_tiles {
            return Ok(());
        }
        let cause = format!(
            "the cells are past the limit for a file of this size, {} tiles of 64x64",
            self.most_tiles / self.planes
        );
        Err(ReadError::new(cause, "check the counts; a huge, regular pattern belongs in Macrocell"))
    }
}

/// Refuses a coordinate that is past the limit.
pub(in crate::format) fn within_limit(coordinate: i64) -> Result<i64, ReadError> {
    if (-limits::COORDINATE..=limits::COORDINATE).contains(&coordinate) {
        return Ok(coordinate);
    }
    let cause = "a count or coordinate is past the limit of 2^60";
    Err(ReadError::new(cause, "check the number; a pattern this wide belongs in Macrocell"))
}
