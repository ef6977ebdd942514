//! What the engines' work costs, in estimated CPU cycles. `choice` compares engines by these.
//!
//! They change only how fast a run is, and never its cells. Each number is of one of three kinds:
//!
//! - **Measured** by `cargo bench --bench circuit`, on the machine named in `docs/performance.md`.
//! - **Estimated** from the instructions or memory accesses in the code that it prices.
//! - **Tuned** on the workloads of `benches/run`.

use super::simd::InstructionSet;
use crate::model::pattern::{Pattern, tile};
use crate::model::rule::Rule;

// What a rule costs: one generation of 512 cells, with AVX-512.

/// Conway's rule. Measured: the bare circuit takes about 1.6 ns.
pub(super) const LIFE: f64 = 6.0;
/// Any other totalistic rule. Estimated: it takes between two and three times Life's instructions.
pub(super) const TOTALISTIC: f64 = 16.0;
/// A two-state rule that is looked up in a table. Estimated: seven times Life's instructions.
pub(super) const BLOCK_TABLE: f64 = 40.0;
/// Each gate of a circuit. Estimated: two loads and a store.
pub(super) const PER_GATE: f64 = 3.0;
/// Each input column of a circuit. Estimated: copying ten lines for every eight that are stepped.
pub(super) const PER_INPUT: f64 = 4.0;
/// Each bit plane of a circuit's output. Estimated: it is copied twice.
pub(super) const PER_OUTPUT: f64 = 6.0;
/// One cell, not 512, of a rule that is looked up in its decision tree. Estimated: nine loads.
pub(super) const TREE_LOOKUP: f64 = 10.0;

/// Returns how many times slower than AVX-512 an instruction set is. AVX2 is measured, and the
/// others are estimated from the width of their vectors.
pub(super) fn slowdown(instructions: InstructionSet) -> f64 {
    match instructions.name() {
        "avx512" => 1.0,
        "avx2" => 2.2,
        "neon" | "simd128" => 4.0,
        _ => 8.0,
    }
}

// What the dense engine costs.

/// Moving 512 cells of one bit plane into the engine and out again. Estimated: four transposes.
pub(super) const LOAD_BITS: f64 = 250.0;
/// The same for one cell, where each takes a byte. Estimated.
pub(super) const LOAD_BYTE: f64 = 8.0;
/// Allocating the arrays for a region. Estimated.
pub(super) const LOAD_OVERHEAD: f64 = 10_000.0;
/// Reading the cells out of the engine, as a share of moving them in and out. Estimated.
pub(super) const READ_SHARE: f64 = 0.5;
/// The fixed cost of each generation on bit planes. Estimated.
pub(super) const GENERATION_OVERHEAD: f64 = 250.0;
/// Copying one cell across a twisted or shifted edge, both ways. Estimated.
pub(super) const TWISTED_EDGE_CELL: f64 = 8.0;

/// The fixed cost of each generation of tiles. Estimated.
pub(super) const TILES_OVERHEAD: f64 = 20.0;
/// The tiles that hold or touch the cells of a quarter of one of a pattern's tiles. Estimated.
pub(super) const TILES_PER_QUARTER: f64 = 2.0;
/// Moving one tile into the engine and out again. Estimated: a dozen hash lookups, and a round.
pub(super) const LOAD_TILE: f64 = 800.0;

/// Returns the cost of one generation of an active tile, for a rule of some cost. Estimated: 27
/// rows of 32 cells are stepped, and each round copies and transposes them.
pub(super) fn tile(rule: f64, instructions: InstructionSet) -> f64 {
    (1.7 * rule + 4.0) * slowdown(instructions) + 12.0
}

/// Returns the cost of some rounds of the soup engine, which step so many rows in all, for a rule of
/// some cost. Estimated: each row is stepped four times, and is copied in and out.
pub(super) fn soup_rounds(
    rounds: u64,
    rows: usize,
    rule: f64,
    instructions: InstructionSet,
) -> f64 {
    150.0 * rounds as f64 + rows as f64 * (0.5 * rule + 1.0) * slowdown(instructions)
}

/// The fixed cost of each generation of a list of changes. Tuned.
pub(super) const CHANGE_LIST_OVERHEAD: f64 = 120.0;
/// Each cell that a list of changes looks at. Estimated: a cache lookup, and marking it as a
/// candidate.
pub(super) const CANDIDATE: f64 = 16.0;
/// The cells looked at for each live cell that changes. Estimated: changes come in groups, and
/// share their neighbours.
pub(super) const CANDIDATES_PER_CHANGE: f64 = 4.0;
/// Moving one live cell into a list of changes and out again. Estimated: a few candidates.
pub(super) const LOAD_CHANGE_LIST: f64 = 100.0;
/// Making the chunks of a list of changes for one of a pattern's tiles. Tuned: most of it is the
/// system's time to supply new pages, for them and for the tile that is read back.
pub(super) const LOAD_CHUNKS: f64 = 40_000.0;

/// Returns the cost of one cell of a range rule whose shape has some `terms`. Estimated: a square
/// has none, and costs the same at any range.
pub(super) fn range_cell(terms: usize) -> f64 {
    if terms == 0 { 1.0 } else { 2.0 + 0.1 * terms as f64 }
}

// What HashLife costs.

/// Finding one square in the hash table. Tuned: its cache misses overlap with others.
pub(super) const HASH_LOOKUP: f64 = 60.0;
/// Each batch of squares, however small. Tuned: each of its stages waits for memory once.
pub(super) const HASH_BATCH: f64 = 600.0;
/// Stepping four leaves of bit planes, as a multiple of the rule's cost. Estimated: 16 generations
/// of up to 4,096 cells, and copying them in and out.
pub(super) const PLANE_LEAF_STEP: f64 = 80.0;
/// Stepping four leaves of 8×8 bits. Estimated: 126 table lookups.
pub(super) const BIT_LEAF_STEP: f64 = 400.0;
/// Stepping four leaves of 4×4 bytes. Estimated: 13 cache lookups.
pub(super) const BYTE_LEAF_STEP: f64 = 200.0;
/// Each of those lookups that misses. Estimated: four lookups in the rule's own cache.
pub(super) const BYTE_LEAF_MISS: f64 = 200.0;
/// The most that a two-state circuit may cost, on the instructions in use, to have large leaves.
/// Tuned. A totalistic rule always has them, as they usually repay it even on plain words.
pub(super) const MOST_FOR_PLANES_OF_BITS: f64 = 36.0;
/// The same for a rule with more states. Tuned.
pub(super) const MOST_FOR_PLANES_OF_BYTES: f64 = 200.0;
/// Each byte of a pattern that is read out of HashLife. Estimated.
pub(super) const READ_BYTE: f64 = 4.0;
/// Each byte of a pattern, for a generation at a board's edge, which exports and imports it.
/// Estimated.
pub(super) const EDGE_BYTE: f64 = 20.0;
/// The fixed cost of a generation at a board's edge. Estimated.
pub(super) const EDGE_OVERHEAD: f64 = 50_000.0;

/// Setting up an empty HashLife. Estimated. No trial of it has a smaller budget.
pub(super) const EMPTY_HASHLIFE: f64 = 1e5;
/// Sorting one node's ships by direction for StreamLife, added up over strides of every length.
/// Measured with AVX-512 on the Demonoid, Gemini and the linear propagator.
pub(super) const SORT_NODE: f64 = 40_000.0;

/// Returns the cost of starting HashLife on a pattern. Estimated: eight cycles for each byte of one
/// bit plane.
pub(super) fn start_hashlife(pattern: &Pattern, rule: &Rule) -> f64 {
    let planes = tile::planes_for((rule.states() - 1) as u8);
    EMPTY_HASHLIFE + 8.0 * (pattern.memory() / planes) as f64
}
