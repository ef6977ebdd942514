//! Every number that the choice of engine depends on, and where it came from.
//!
//! Costs are in estimated CPU cycles. They change only how fast a run is, and never its cells. Each
//! number is of one of three kinds:
//!
//! - **Measured** by `cargo bench --bench circuit`, on the machine named in `docs/performance.md`.
//! - **Estimated** from the instructions or memory accesses in the code that it prices.
//! - **Tuned** until the automatic choice was close to the better forced engine on the workloads of
//!   `benches/run`. After changing one, check that benchmark's "Choice" column.

use super::simd::InstructionSet;

// What a rule costs: one generation of 512 cells, with AVX-512.

/// Conway's rule. Measured: the bare circuit takes about 1.6 ns.
pub(super) const LIFE: f64 = 6.0;
/// Any other totalistic rule. Estimated: it takes between two and three times Life's instructions.
pub(super) const TOTALISTIC: f64 = 16.0;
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
/// The fixed cost of each generation on bit planes. Estimated.
pub(super) const GENERATION_OVERHEAD: f64 = 250.0;
/// Copying one cell across a twisted or shifted edge, both ways. Estimated.
pub(super) const TWISTED_EDGE_CELL: f64 = 8.0;
/// The share of a core that each extra thread adds. Estimated: the rest is spent waiting.
pub(super) const THREAD_EFFICIENCY: f64 = 0.9;

/// The fixed cost of each generation of tiles. Estimated.
pub(super) const TILES_OVERHEAD: f64 = 20.0;
/// The tiles of 48×48 that hold or touch the cells of one of a pattern's tiles of 64×64. Estimated.
pub(super) const TILES_PER_PATTERN_TILE: f64 = 2.2;
/// Moving one tile into the engine and out again. Estimated: a dozen hash lookups, and a round.
pub(super) const LOAD_TILE: f64 = 2000.0;
/// The most tiles that are loaded. Tuned: a larger pattern is nearly always a regular one, which is
/// better left to HashLife.
pub(super) const MOST_TILES: f64 = 1e6;

/// Returns the cost of one generation of an active tile, for a rule of some cost. Estimated: with
/// its border it is 4,096 cells, and they need shifts that whole planes do not.
pub(super) fn tile(rule: f64, instructions: InstructionSet) -> f64 {
    (7.5 * rule + 20.0) * slowdown(instructions) + 15.0
}

/// The fixed cost of each generation of a list of changes. Estimated.
pub(super) const CHANGE_LIST_OVERHEAD: f64 = 40.0;
/// Each cell that a list of changes looks at. Estimated: a cache lookup, and marking it as a
/// candidate.
pub(super) const CANDIDATE: f64 = 16.0;
/// The cells looked at for each live cell that changes. Estimated: changes come in groups, and
/// share their neighbours.
pub(super) const CANDIDATES_PER_CHANGE: f64 = 4.0;
/// Moving one live cell into a list of changes and out again. Estimated: a few candidates.
pub(super) const LOAD_CHANGE_LIST: f64 = 100.0;
/// Making the chunks of a list of changes for one of a pattern's tiles. Estimated: four new pages.
pub(super) const LOAD_CHUNKS: f64 = 10_000.0;
/// The most live cells that are loaded into a list of changes. Tuned: a larger pattern is nearly
/// always a regular one, which is better left to HashLife.
pub(super) const MOST_FOR_CHANGE_LIST: f64 = 1e7;

/// Returns the cost of one cell of a range rule whose shape has some `terms`. Estimated: a square
/// has none, and costs the same at any range.
pub(super) fn range_cell(terms: usize) -> f64 {
    if terms == 0 { 1.0 } else { 2.0 + 0.1 * terms as f64 }
}

// What HashLife costs.

/// Finding one square in the hash table. Estimated: about half of a cache miss, since they overlap.
pub(super) const HASH_LOOKUP: f64 = 45.0;
/// Stepping four leaves of bit planes, as a multiple of the rule's cost. Estimated: 16 generations
/// of up to 4,096 cells, and copying them in and out.
pub(super) const PLANE_LEAF_STEP: f64 = 140.0;
/// Stepping four leaves of 8×8 bits. Estimated: 126 table lookups.
pub(super) const BIT_LEAF_STEP: f64 = 400.0;
/// Stepping four leaves of 4×4 bytes. Estimated: 13 cache lookups, some of which miss.
pub(super) const BYTE_LEAF_STEP: f64 = 300.0;
/// The most that a two-state circuit may cost, on the instructions in use, to have large leaves.
/// Tuned. A totalistic rule always has them, as they usually repay it even on plain words.
pub(super) const MOST_FOR_PLANES_OF_BITS: f64 = 36.0;
/// The same for a rule with more states. Tuned.
pub(super) const MOST_FOR_PLANES_OF_BYTES: f64 = 200.0;
/// Each byte of a pattern that is brought into HashLife. Estimated.
pub(super) const IMPORT_BYTE: f64 = 8.0;
/// Each byte of a pattern, for a generation at a board's edge, which exports and imports it.
/// Estimated.
pub(super) const EDGE_BYTE: f64 = 20.0;
/// The fixed cost of a generation at a board's edge. Estimated.
pub(super) const EDGE_OVERHEAD: f64 = 50_000.0;

// How HashLife runs a stride.

/// What a stride spends before it can first be cancelled, so that a run that is often cancelled
/// still advances. Estimated: the cost of coming back to where the last attempt was.
pub(super) const UNWATCHED_STRIDE: f64 = 30_000.0;
/// What a stride costs before it is shared among threads. Estimated: many times what starting them
/// costs.
pub(super) const SHARED_STRIDE: f64 = 1e7;
/// StreamLife's summaries may take the memory budget divided by this. Estimated: a reference to a
/// summary is a tenth of the size of its node.
pub(super) const SUMMARIES_MEMORY_DIVISOR: usize = 6;

// The first choice.

/// The share of live cells from which a pattern is taken for a soup. Tuned.
pub(super) const SOUP_DENSITY: f64 = 0.1;
/// A pattern that takes fewer bytes than this for each square is repetitive, and so is no soup.
/// Estimated: with no sharing it would take four times as many.
pub(super) const SOUP_BYTES_PER_SQUARE: f64 = 1.0 / 32.0;
/// The share of its cells that must change in a generation for a pattern to be a soup. Tuned.
pub(super) const SOUP_CHANGING_SHARE: f64 = 0.2;
/// HashLife is tried only if the rest of the run would cost the dense engine this many times what a
/// failed trial costs. So the first trial also gets at most this fraction of a run. Tuned.
pub(super) const RUN_PER_TRIAL: f64 = 4.0;

// The budget of a HashLife trial.

/// The smallest budget. Estimated: about what it costs to set up an empty HashLife.
pub(super) const LEAST_BUDGET: f64 = 1e5;
/// The most that a sparse pattern's first trial gets, in generations of the dense engine. Tuned.
pub(super) const SPARSE_BUDGET_GENERATIONS: f64 = 20_000.0;
/// The least that a soup's first trial gets, in generations of the dense engine. Tuned.
pub(super) const SOUP_BUDGET_GENERATIONS: f64 = 100.0;
/// The least that a soup's first trial gets for each square. Tuned, so that a short run of a small
/// soup makes no trial.
pub(super) const SOUP_BUDGET_PER_SQUARE: f64 = 16.0;
/// The most that a soup's first trial gets on account of its area. Tuned.
pub(super) const MOST_BUDGET_FOR_AREA: f64 = 10.0 * LEAST_BUDGET;
/// A failed trial multiplies the next one's budget by this. Estimated: doubling keeps all earlier
/// failures together cheaper than the last.
pub(super) const BUDGET_GROWTH: f64 = 2.0;
/// The least budget, as a multiple of the cost of moving the cells between the engines. Tuned.
pub(super) const BUDGET_PER_LOAD: f64 = 3.0;
/// Before a new trial, the dense engine spends this many times that trial's budget. It follows from
/// the aim that failed trials take about a tenth of a run.
pub(super) const DENSE_PER_TRIAL: f64 = 10.0;

// During a HashLife trial.

/// A trial goes on while HashLife costs up to this many times the dense engine. Tuned: a pattern
/// usually grows, which costs the dense engine more than was estimated.
pub(super) const MARGIN: f64 = 1.3;
/// HashLife is taken as sure to win if loading the dense engine would cost this many times what
/// starting HashLife does. Tuned.
pub(super) const LOADING_TO_BE_SURE: f64 = 8.0;
/// The most generations in a trial's first step. It is twice one step of the largest leaves.
pub(super) const FIRST_STEP: u32 = 32;
/// The same, where HashLife is sure to win. Tuned.
pub(super) const LONG_FIRST_STEP: u32 = 1024;
/// Where HashLife is sure to win, what it may spend on steps of any length before it goes back to
/// doubling them. Tuned to take under a second, in which a run shows no progress.
pub(super) const UNLIMITED_STEPS_BUDGET: f64 = 5e8;
/// A step is cancelled when it has overrun the budget by this many times what the dense engine
/// would have spent on it. Tuned.
pub(super) const STEP_OVERRUN: f64 = 2.0;
/// Savings may raise the budget left to this many times the last step's cost, so that one slow step
/// does not end a trial that has been winning. Tuned.
pub(super) const STEPS_SAVED: f64 = 4.0;
/// The step doubles while HashLife is this many times cheaper than the dense engine. It follows
/// from the doubling: a step twice as long may cost twice as much for each generation.
pub(super) const LEAD_TO_DOUBLE: f64 = 2.0;
/// The step also doubles while the budget would pay for this many like it. Tuned.
pub(super) const STEPS_PER_BUDGET: f64 = 64.0;
/// The step also doubles after this many of one length, if the last kept up with the dense engine.
/// Tuned: short steps are what make HashLife slow on a sparse pattern.
pub(super) const STEPS_TO_DOUBLE: u32 = 4;
/// A trial gets its budget again if the dense engine's cost has grown by this factor. Tuned.
pub(super) const GROWTH_TO_RENEW: f64 = 1.5;
/// HashLife's cache is kept from one trial to the next if the memory is this many times its size.
/// Tuned, to leave the dense engine nearly all of the memory.
pub(super) const SAVED_HASHLIFE_MEMORY_DIVISOR: usize = 32;
/// Reading the cells out of the dense engine, as a share of moving them in and out. Estimated.
pub(super) const READ_SHARE: f64 = 0.5;

// A trial of StreamLife.

/// What HashLife spends before the first trial. Tuned to take a few hundredths of a second.
pub(super) const FIRST_STREAM_TRIAL: f64 = 4e7;
/// The cost of sorting one node's ships by direction, added up over strides of every length.
/// Measured on the Demonoid, Gemini and the linear propagator.
pub(super) const SORT_NODE: f64 = 30_000.0;
/// The least that a trial is expected to cost, as a failed one also loses the futures that HashLife
/// knew. Tuned.
pub(super) const LEAST_SORTING: f64 = 1e8;
/// StreamLife's counted cost is multiplied by this, as many of its lookups are of empty halves.
/// Measured on the same patterns.
pub(super) const STREAM_COST_SHARE: f64 = 0.75;
/// A trial starts only if the whole run would cost HashLife this many times the sorting, and it has
/// already spent the sorting divided by this. The first stride is HashLife's last, divided by this.
/// Tuned.
pub(super) const RUN_PER_STREAM_TRIAL: f64 = 3.0;
/// A trial's least credit, as a share of what the run has cost so far. Tuned.
pub(super) const LEAST_STREAM_CREDIT_SHARE: f64 = 1.0 / 8.0;
/// StreamLife goes on while it costs up to this many times what HashLife did. Tuned: HashLife's
/// cost usually rises as the streams lengthen.
pub(super) const STREAM_MARGIN: f64 = 1.5;
/// The share of HashLife's work that must be on opposing streams. Tuned.
pub(super) const OPPOSED_SHARE: f64 = 0.2;
/// How many times the cost so far grows before the next look for streams, after none were seen.
/// Tuned.
pub(super) const WAIT_AFTER_NO_STREAMS: f64 = 1.25;
/// The same after a failed trial. Tuned, so that failures cost a few percent of a run.
pub(super) const WAIT_AFTER_STREAM_TRIAL: f64 = 4.0;
/// The longest first step of a pattern with opposing streams, whose steps are costly. Tuned.
pub(super) const OPPOSED_FIRST_STEP: u32 = 256;
