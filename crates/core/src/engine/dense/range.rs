//! Steps a rectangle of cells under a range rule, at a cost that hardly grows with the range.
//!
//! The rows lie end to end in one array, so that most passes are a single loop over the whole
//! rectangle, which the compiler vectorises. What they compute past the end of a row is junk.
//!
//! - For a square neighbourhood, each column's count is updated from the row above. Adjacent columns
//!   are then added in groups of 2, 4, 8 and so on.
//! - For another shape, each of its rows is a difference of two running sums. Where the shape's edge is
//!   straight, vertical or diagonal, running sums along that direction add many rows at once.

use bytemuck::Pod;
use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingSub};

use crate::engine::simd::{InstructionSet, Kernel, Vector};
use crate::model::rule::families::range::RangeRule;

/// Rows are padded to a multiple of this many cells, so that loops along one need no remainder.
pub(super) const CHUNK: usize = 16;
/// How many totals are added up at once, in registers.
const BLOCK: usize = 64;

/// A type of number that holds a count.
trait Count: PrimInt + Pod + WrappingAdd + WrappingSub + From<bool> {}
impl Count for u8 {}
impl Count for u16 {}
impl Count for u32 {}

/// Consecutive totals that give life to cells in one state. A total includes the cell itself.
struct LiveTotals {
    state: u8,
    least: usize,
    count: usize,
}

/// Consecutive rows of a shape, whose reach changes by `slope` from each to the next.
struct Edge {
    first_row: usize,
    rows: usize,
    first_reach: usize,
    slope: isize,
}

/// A range rule, prepared for stepping.
pub(super) struct RangeLogic {
    instructions: InstructionSet,
    pub(super) range: usize,
    last_state: u8,
    /// The highest total that a cell can have.
    highest_total: usize,
    /// For even and for odd generations.
    live_totals: [Vec<LiveTotals>; 2],
    /// The shape's edges, or none if it is a square.
    edges: Vec<Edge>,
}

/// The arrays for stepping one rectangle, which can be used again for another.
#[derive(Default)]
pub(super) struct Workspace {
    /// The distance from one row to the next, in `input` and in `output`.
    pub(super) stride: usize,
    height: usize,
    /// The cells, with a margin as wide as the range on every side.
    pub(super) input: Vec<u8>,
    /// The next states, with no margin. Each row ends in junk.
    pub(super) output: Vec<u8>,
    sums: Vec<u32>,
    /// Pairs of places in `sums`, the first to add and the second to subtract.
    terms: Vec<[usize; 2]>,
}

impl RangeLogic {
    /// Prepares a rule that has `states` states.
    pub(super) fn new(rule: &RangeRule, states: u16, instructions: InstructionSet) -> Self {
        let live_totals = rule.transitions.each_ref().map(|transitions| {
            let tables = [(0, &transitions.birth), (1, &transitions.survival)];
            tables.into_iter().flat_map(|(state, table)| live_totals(state, table)).collect()
        });
        Self {
            instructions,
            range: rule.range() as usize,
            last_state: (states - 1) as u8,
            highest_total: rule.transitions[0].birth.len(),
            live_totals,
            edges: if rule.is_square() { Vec::new() } else { edges(&rule.reaches) },
        }
    }

    /// Clears a workspace's input, and sizes it for a rectangle and its margin.
    pub(super) fn prepare(&self, workspace: &mut Workspace, width: usize, height: usize) {
        let margins = 2 * self.range;
        (workspace.stride, workspace.height) = ((width + margins).next_multiple_of(CHUNK), height);
        workspace.input.clear();
        workspace.input.resize((height + margins) * workspace.stride + margins + BLOCK, 0);
    }

    /// Returns the most bytes that a workspace takes for a rectangle.
    pub(super) fn bytes(&self, width: usize, height: usize) -> usize {
        let margins = 2 * self.range;
        (width + margins + CHUNK)
            * (height + margins + 2)
            * if self.highest_total > 0xffff { 22 } else { 12 }
    }

    /// Fills in a workspace's output from its input; `odd` says whether the present generation is odd.
    pub(super) fn step(&self, workspace: &mut Workspace, odd: bool) {
        self.instructions.run(StepRectangle { logic: self, workspace, odd });
    }
}

/// Lists the runs of counts that are set in the table for cells in `state`.
fn live_totals(state: u8, table: &[bool]) -> impl Iterator<Item = LiveTotals> {
    let mut end = usize::from(state);
    table.chunk_by(|a, b| a == b).filter_map(move |run| {
        end += run.len();
        run[0].then(|| LiveTotals { state, least: end - run.len(), count: run.len() })
    })
}

/// Cuts a shape into straight edges of three rows or more, and single rows.
fn edges(reaches: &[u32]) -> Vec<Edge> {
    let (mut edges, mut first_row) = (Vec::new(), 0);
    while let Some(&first_reach) = reaches.get(first_row) {
        let rows_with = |slope: isize| {
            let expected = (0..).map(|row| first_reach as isize + slope * row);
            reaches[first_row..]
                .iter()
                .zip(expected)
                .take_while(|(a, b)| **a as isize == *b)
                .count()
        };
        let straight = [-1, 0, 1].into_iter().find(|&slope| rows_with(slope) >= 3);
        let (rows, slope) = straight.map_or((1, 0), |slope| (rows_with(slope), slope));
        edges.push(Edge { first_row, rows, first_reach: first_reach as usize, slope });
        first_row += rows;
    }
    edges
}

/// A kernel that steps a rectangle.
struct StepRectangle<'a> {
    logic: &'a RangeLogic,
    workspace: &'a mut Workspace,
    odd: bool,
}

impl Kernel for StepRectangle<'_> {
    type Output = ();

    /// Steps the rectangle, with the narrowest numbers that will do.
    #[inline(always)]
    fn run<V: Vector>(self) {
        match self.logic.highest_total {
            ..=0xff => self.step::<u8>(),
            0x100..=0xffff => self.step::<u16>(),
            _ => self.step::<u32>(),
        }
    }
}

impl StepRectangle<'_> {
    /// Counts every cell's neighbourhood, and applies the rule.
    #[inline(always)]
    fn step<C: Count>(self)
    where
        usize: AsPrimitive<C>,
    {
        let Self { logic, workspace, odd } = self;
        let Workspace { stride, height, input, output, sums, terms } = workspace;
        let (stride, range) = (*stride, logic.range);
        let (size, length) = (*height * stride, input.len() + stride + 2 + BLOCK);
        let needed = (5 * length * size_of::<C>()).div_ceil(size_of::<u32>());
        sums.resize(sums.len().max(needed), 0);
        let (totals, sums) = bytemuck::cast_slice_mut::<u32, C>(sums).split_at_mut(length);
        if logic.edges.is_empty() {
            let (columns, groups) = sums.split_at_mut(length);
            count_columns(input, stride, 2 * range + 1, &mut columns[..size]);
            add_columns(&columns[..size + 2 * range], groups, 2 * range + 1, &mut totals[..size]);
        } else {
            list_terms(logic, stride, length, terms);
            running_sums(input, stride, &logic.edges, &mut sums[..4 * length]);
            add_terms(sums, terms, &mut totals[..size.next_multiple_of(BLOCK)]);
        }
        output.resize(output.len().max(size), 0);
        let (next, own) = (&mut output[..size], &input[range * stride + range..][..size]);
        let last_state = logic.last_state;
        for (next, &own) in next.iter_mut().zip(own) {
            *next = if (own == 0) | (own == last_state) { 0 } else { own.wrapping_add(1) };
        }
        for &LiveTotals { state, least, count } in &logic.live_totals[usize::from(odd)] {
            let (least, more): (C, C) = (least.as_(), (count - 1).as_());
            for ((next, &own), total) in next.iter_mut().zip(own).zip(&totals[..size]) {
                let lives = (own == state) & (total.wrapping_sub(&least) <= more);
                *next = if lives { 1 } else { *next };
            }
        }
    }
}

/// Counts, for each cell, the live ones among it and the `span - 1` below it.
#[inline(always)]
fn count_columns<C: Count>(cells: &[u8], stride: usize, span: usize, counts: &mut [C]) {
    let (cells, counts) = (cells.as_chunks::<CHUNK>().0, counts.as_chunks_mut::<CHUNK>().0);
    let stride = stride / CHUNK;
    let alive = |chunk: usize| cells[chunk].map(|state| <C as From<bool>>::from(state == 1));
    for (column, count) in counts[..stride].iter_mut().enumerate() {
        *count = (0..span).fold([C::zero(); CHUNK], |count, row| {
            let entering = alive(row * stride + column);
            std::array::from_fn(|x| count[x].wrapping_add(&entering[x]))
        });
    }
    for chunk in stride..counts.len() {
        let (above, leaving) = (counts[chunk - stride], alive(chunk - stride));
        let entering = alive(chunk + (span - 1) * stride);
        counts[chunk] =
            std::array::from_fn(|x| above[x].wrapping_add(&entering[x]).wrapping_sub(&leaving[x]));
    }
}

/// Makes each total the sum of `span` adjacent columns. `scratch` has room for twice the columns.
#[inline(always)]
fn add_columns<C: Count>(columns: &[C], scratch: &mut [C], span: usize, totals: &mut [C]) {
    let (mut groups, mut doubled) = scratch[..2 * columns.len()].split_at_mut(columns.len());
    // The span is odd, so it is one column, plus a group of columns for each of its other set bits.
    totals.copy_from_slice(&columns[..totals.len()]);
    let mut covered = 1;
    for bit in 1..=span.ilog2() {
        let halves = if bit == 1 { columns } else { &*groups };
        for ((sum, left), right) in doubled.iter_mut().zip(halves).zip(&halves[1 << (bit - 1)..]) {
            *sum = left.wrapping_add(right);
        }
        std::mem::swap(&mut groups, &mut doubled);
        if span >> bit & 1 == 1 {
            for (total, sum) in totals.iter_mut().zip(&groups[covered..]) {
                *total = total.wrapping_add(sum);
            }
            covered += 1 << bit;
        }
    }
}

/// Fills in the four equal parts of `sums`. The first has the live cells before each place. The others
/// have the sums of those above each place, going down to the left, straight down, and to the right.
#[inline(always)]
fn running_sums<C: Count>(cells: &[u8], stride: usize, edges: &[Edge], sums: &mut [C]) {
    let length = sums.len() / 4;
    let (along, others) = sums.split_at_mut(length);
    let mut sum = C::zero();
    for (&state, place) in cells.iter().zip(&mut *along) {
        *place = sum;
        sum = sum.wrapping_add(&(state == 1).into());
    }
    along[cells.len()..].fill(sum);
    for (slope, down) in (-1_isize..).zip(others.chunks_exact_mut(length)) {
        if edges.iter().any(|edge| edge.rows > 1 && edge.slope.abs() == slope.abs()) {
            let step = stride.wrapping_add_signed(slope);
            for start in (step..length).step_by(step) {
                let (before, row) = down[start - step..].split_at_mut(step);
                for ((sum, above), new) in row.iter_mut().zip(before).zip(&along[start - step..]) {
                    *sum = above.wrapping_add(new);
                }
            }
        }
    }
}

/// Lists the differences of running sums that make up the first cell's total. Each of the four parts
/// that `running_sums` fills in has `length` sums.
fn list_terms(logic: &RangeLogic, stride: usize, length: usize, terms: &mut Vec<[usize; 2]>) {
    terms.clear();
    for &Edge { first_row, rows, first_reach, slope } in &logic.edges {
        let middle = first_row * stride + logic.range;
        let (left, right) = (middle - first_reach, middle + first_reach + 1);
        let ends = |first: usize, slope: isize| {
            let first = first + (slope + 2) as usize * length;
            (first, first + rows * stride.wrapping_add_signed(slope))
        };
        if rows == 1 {
            terms.push([right, left]);
        } else {
            let (left, right) = (ends(left, -slope), ends(right, slope));
            terms.extend([[right.1, right.0], [left.0, left.1]]);
        }
    }
}

/// Makes each total the sum of the terms, moved along by its own index.
#[inline(always)]
fn add_terms<C: Count>(sums: &[C], terms: &[[usize; 2]], totals: &mut [C]) {
    for (start, totals) in (0..).step_by(BLOCK).zip(totals.as_chunks_mut::<BLOCK>().0) {
        let mut block = [C::zero(); BLOCK];
        for &[plus, minus] in terms {
            let (plus, minus) = (&sums[start + plus..][..BLOCK], &sums[start + minus..][..BLOCK]);
            for x in 0..BLOCK {
                block[x] = block[x].wrapping_add(&plus[x].wrapping_sub(&minus[x]));
            }
        }
        *totals = block;
    }
}
