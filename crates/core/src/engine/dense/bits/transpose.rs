//! Converts 64 rows of cells between a pattern's tiles and a `BitGrid`'s columns.
//!
//! A tile's word holds 64 adjacent cells, but a grid's word holds one cell from each strip. To
//! convert, each 64×64 block is transposed, which gives one word for each x. Those words are
//! reordered, and transposed back.

use crate::engine::simd::{Kernel, Vector};
use crate::model::pattern::tile::{self, EMPTY_PLANE, Plane, TILE_SIDE};

/// A kernel that converts one plane of 64 rows, given as a block of words for each tile or column.
pub(super) struct Transpose<'a> {
    pub(super) blocks: &'a mut Vec<Plane>,
    /// Whether the blocks are tiles and become columns, or the reverse.
    pub(super) to_columns: bool,
}

impl Kernel for Transpose<'_> {
    type Output = ();

    /// Converts the blocks in place.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { blocks, to_columns } = self;
        let count = blocks.len();
        if count == 1 {
            return;
        }
        transpose_all(blocks);
        let mut reordered = vec![EMPTY_PLANE; count];
        let (from, to) = (blocks.as_flattened(), reordered.as_flattened_mut());
        for bit in 0..TILE_SIDE {
            for column in 0..count {
                let by_tile = bit * count + column;
                let by_column = column * TILE_SIDE + bit;
                if to_columns {
                    to[by_column] = from[by_tile];
                } else {
                    to[by_tile] = from[by_column];
                }
            }
        }
        transpose_all(&mut reordered);
        *blocks = reordered;
    }
}

/// Transposes each block that has a bit set.
#[inline(always)]
fn transpose_all(blocks: &mut [Plane]) {
    for block in blocks {
        if !tile::is_empty(block) {
            tile::transpose(block);
        }
    }
}
