//! Builds a pattern row by row, packing the cells into tiles 64 at a time.
//!
//! A few bytes of text can fill a tile of 512 bytes. So the tiles of a large pattern are collected
//! in batches, and the equal tiles of each batch are stored once.

use super::memory;
use crate::format::error::ReadError;
use crate::model::limits;
use crate::model::pattern::tile::{Plane, planes_for, set_bits};
use crate::model::pattern::{Builder, Pattern};

/// The fewest bit planes of tiles in a full batch.
const SMALLEST_BATCH: usize = 1 << 17;
/// The most bytes that a plane takes while it is collected and joined to the others.
const BYTES_PER_PLANE: usize = 800;

/// A pattern being built, and the position (`x`, `y`) of the next cell.
pub(in crate::format) struct RowBuilder {
    /// The batch that is being collected.
    builder: Builder,
    /// The number of planes at which that batch is full.
    batch: usize,
    /// The cells of the earlier batches.
    earlier: Pattern,
    /// The number of tiles in the earlier batches, equal or not.
    earlier_tiles: usize,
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
        Self {
            builder: Builder::default(),
            batch: SMALLEST_BATCH,
            earlier: Pattern::new(),
            earlier_tiles: 0,
            most_tiles: limits::tiles(length),
            planes: 1,
            x: 0,
            y: 0,
            word: 0,
            widest: 0,
        }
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
        match self.earlier_tiles {
            0 => self.builder.finish(),
            _ => self.earlier.overlaid(&self.builder.finish_sharing()),
        }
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

    /// Starts another batch if this one is full. Refuses a pattern that has far more tiles than a
    /// file of its size should.
    fn check_size(&mut self) -> Result<(), ReadError> {
        let tiles = self.builder.tile_count();
        if (self.earlier_tiles + tiles) * self.planes <= self.most_tiles {
            return if tiles * self.planes < self.batch { Ok(()) } else { self.next_batch() };
        }
        let cause = format!(
            "the cells are past the limit for a file of this size, {} tiles of 64x64",
            self.most_tiles / self.planes
        );
        Err(ReadError::new(cause, "check the counts; a huge, regular pattern belongs in Macrocell"))
    }

    /// Adds this batch to the earlier cells. The next may take as much memory as all of those.
    #[cold]
    fn next_batch(&mut self) -> Result<(), ReadError> {
        self.earlier_tiles += self.builder.tile_count();
        let batch = std::mem::take(&mut self.builder).finish_sharing();
        self.earlier = self.earlier.overlaid(&batch);
        self.batch = SMALLEST_BATCH.max(self.earlier.memory() / size_of::<Plane>());
        memory::require(self.batch, BYTES_PER_PLANE)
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
