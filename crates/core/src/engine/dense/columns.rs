//! Turns 64 rows of cells between a pattern's tiles and a sheet's columns.
//!
//! A tile's word holds 64 cells that are side by side, and a sheet's holds 64 that are a strip
//! apart. Transposing gives a word for each x, which can be dealt out, and transposing again gives
//! the other layout.

use crate::engine::kernel::{Job, Vector};
use crate::model::pattern::tile::{self, EMPTY_PLANE, Plane, TILE_SIDE};

/// The job of regrouping one plane of 64 rows, given as one block of words for each tile or column.
pub(super) struct Regroup<'a> {
    pub(super) blocks: &'a mut Vec<Plane>,
    /// Whether the blocks are tiles and become columns, or the reverse.
    pub(super) to_columns: bool,
}

impl Job for Regroup<'_> {
    type Output = ();

    /// Regroups the blocks in place.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { blocks, to_columns } = self;
        let count = blocks.len();
        if count == 1 {
            return;
        }
        transpose_all(blocks);
        let mut dealt = vec![EMPTY_PLANE; count];
        let (from, to) = (blocks.as_flattened(), dealt.as_flattened_mut());
        for bit in 0..TILE_SIDE {
            for column in 0..count {
                let (by_tile, by_column) = (bit * count + column, column * TILE_SIDE + bit);
                if to_columns {
                    to[by_column] = from[by_tile];
                } else {
                    to[by_tile] = from[by_column];
                }
            }
        }
        transpose_all(&mut dealt);
        *blocks = dealt;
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
