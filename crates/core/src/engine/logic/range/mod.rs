//! Steps a rectangle of cells under a range rule, at a cost that hardly grows with the range.
//!
//! For a square neighbourhood, each column's count is updated from the row above, and adjacent
//! columns are then added in groups of 2, 4, 8 and so on, or by a sliding window if they are very
//! many. Any other shape is a list of `terms`. On triangles, every cell is counted both ways up,
//! and keeps the count that suits it.

mod sums;
mod terms;

use num_traits::AsPrimitive;

use crate::engine::costs;
use crate::engine::simd::{InstructionSet, Kernel, Vector};
use crate::model::rule::families::range::RangeRule;
use crate::model::rule::{Lattice, Parity, Rule, Tiling};
pub(crate) use sums::CHUNK;
use sums::{ARRAYS, BLOCK, Count};
use terms::{Sums, Terms};

/// The range from which a square's columns are added by a sliding window. It is an estimate of
/// where that becomes the faster way, and changes no cell.
const SLIDING_RANGE: usize = 64;

/// Consecutive totals that give life to cells in one state.
struct LiveTotals {
    state: u8,
    least: i32,
    count: i32,
}

/// A range rule, prepared for stepping.
pub(crate) struct RangeLogic {
    instructions: InstructionSet,
    pub(crate) range: usize,
    /// How far outside a rectangle a cell can be born, if all the live cells are inside it.
    pub(crate) birth_range: usize,
    tiling: Tiling,
    last_state: u8,
    /// The difference between the highest total that a cell can have and the lowest.
    span: i32,
    /// For even and for odd generations.
    live_totals: [Vec<LiveTotals>; 2],
    state_weights: Option<[u8; 256]>,
    /// The shape's terms, and on triangles those for a cell that points up. A square has none.
    terms: Vec<Terms>,
    /// The arrays that the terms are read from.
    used: Vec<Sums>,
}

/// The arrays for stepping one rectangle, which can be used again for another.
#[derive(Default)]
pub(crate) struct Workspace {
    /// The distance from one row to the next, in `input` and in `output`.
    pub(crate) stride: usize,
    height: usize,
    /// The cells, with a margin as wide as the range on every side.
    pub(crate) input: Vec<u8>,
    /// The next states, with no margin. Each row ends in junk.
    pub(crate) output: Vec<u8>,
    sums: Vec<u32>,
    places: Vec<usize>,
}

impl RangeLogic {
    /// Prepares a rule, whose family is `counts`.
    pub(crate) fn new(rule: &Rule, counts: &RangeRule, instructions: InstructionSet) -> Self {
        let RangeRule { shape, state_weights, transitions } = counts;
        // A total counts the cell itself where that fills a hole in the shape, as it then has fewer
        // terms.
        let own = i32::from(!rule.is_weighted());
        let live_totals = transitions.each_ref().map(|it| {
            live_totals(0, &it.birth, 0).chain(live_totals(1, &it.survival, own)).collect()
        });
        let range = shape.range() as i32;
        let terms = |points_up: bool| {
            Terms::new(2 * range as usize + 1, |column, row| {
                let (dx, dy) = (column as i32 - range, row as i32 - range);
                shape.weight(dx, dy, points_up) + if (dx, dy) == (0, 0) { own } else { 0 }
            })
        };
        let terms = match shape.lattice {
            Lattice::Triangular => vec![terms(false), terms(true)],
            _ if counts.is_square() => Vec::new(),
            _ => vec![terms(false)],
        };
        let arrays = [Sums::Cells, Sums::Along, Sums::Down(-1), Sums::Down(0), Sums::Down(1)];
        let heaviest = state_weights.iter().flatten().copied().max().unwrap_or(1);
        let [lowest, highest] = shape.sums().map(|sum| sum * i32::from(heaviest));
        // Each step away from a rectangle takes a whole row or column of it out of range.
        let fewest =
            transitions.iter().filter_map(|it| it.birth.iter().position(|&born| born)).min();
        let lines_needed = match fewest {
            Some(count) if !rule.is_weighted() => count.div_ceil(2 * range as usize + 1).max(1),
            _ => 1,
        };
        Self {
            instructions,
            range: range as usize,
            birth_range: (range as usize + 1).saturating_sub(lines_needed),
            tiling: rule.tiling(),
            last_state: (rule.states() - 1) as u8,
            span: highest + own - lowest,
            live_totals,
            state_weights: state_weights
                .as_ref()
                .map(|all| std::array::from_fn(|it| all.get(it).copied().unwrap_or(0))),
            used: arrays.into_iter().filter(|&sums| terms.iter().any(|it| it.uses(sums))).collect(),
            terms,
        }
    }

    /// Estimates the CPU cycles that it takes for one cell.
    pub(crate) fn cost(&self) -> f64 {
        costs::range_cell(self.terms.iter().map(Terms::count).sum())
    }

    /// Clears a workspace's input, and sizes it for a rectangle and its margin.
    pub(crate) fn prepare(&self, workspace: &mut Workspace, width: usize, height: usize) {
        let margins = 2 * self.range;
        workspace.stride = (width + margins).next_multiple_of(CHUNK);
        workspace.height = height;
        workspace.input.clear();
        workspace.input.resize((height + margins) * workspace.stride + margins + BLOCK, 0);
    }

    /// Returns the most bytes that a workspace takes for a rectangle.
    pub(crate) fn bytes(&self, width: usize, height: usize) -> usize {
        let margins = 2 * self.range;
        let count_bytes = if self.span > 0xffff { 4 } else { 2 };
        (width + margins + CHUNK) * (height + margins + 2) * (2 + self.arrays() * count_bytes)
    }

    /// Says whether it adds columns by a sliding window.
    fn slides(&self) -> bool {
        self.terms.is_empty() && self.range >= SLIDING_RANGE
    }

    /// Returns how many arrays of counts it needs.
    fn arrays(&self) -> usize {
        if self.slides() { 2 } else { ARRAYS + 2 }
    }

    /// Fills in a workspace's output from its input. `corner` is the parity of the output's first
    /// cell.
    pub(crate) fn step(&self, workspace: &mut Workspace, corner: Parity) {
        self.instructions.run(StepRectangle { logic: self, workspace, corner });
    }
}

/// Lists the runs of counts that are set in the table for cells in `state`, whose totals are
/// `extra` more than their counts.
fn live_totals(state: u8, table: &[bool], extra: i32) -> impl Iterator<Item = LiveTotals> {
    let mut end = extra;
    table.chunk_by(|a, b| a == b).filter_map(move |run| {
        let count = run.len() as i32;
        end += count;
        run[0].then(|| LiveTotals { state, least: end - count, count })
    })
}

/// A kernel that steps a rectangle.
struct StepRectangle<'a> {
    logic: &'a RangeLogic,
    workspace: &'a mut Workspace,
    corner: Parity,
}

impl Kernel for StepRectangle<'_> {
    type Output = ();

    /// Steps the rectangle, with the narrowest numbers that will do.
    #[inline(always)]
    fn run<V: Vector>(self) {
        match self.logic.span {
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
        i32: AsPrimitive<C>,
    {
        let Self { logic, workspace, corner } = self;
        let Workspace { stride, height, input, output, sums, places } = workspace;
        let stride = *stride;
        let range = logic.range;
        let size = *height * stride;
        let length = input.len() + stride + 2 + BLOCK;
        let needed = (logic.arrays() * length * size_of::<C>()).div_ceil(size_of::<u32>());
        sums.resize(sums.len().max(needed), 0);
        let (totals, rest) = bytemuck::cast_slice_mut::<u32, C>(sums).split_at_mut(length);
        let (others, arrays) = rest[..(logic.arrays() - 1) * length].split_at_mut(length);
        if logic.terms.is_empty() {
            let span = 2 * range + 1;
            sums::count_columns(input, stride, span, &mut others[..size]);
            let columns = &others[..size + 2 * range];
            let totals = &mut totals[..size];
            if logic.slides() {
                sums::slide_along_columns(columns, span, totals);
            } else {
                sums::add_columns(columns, arrays, span, totals);
            }
        } else {
            sums::fill_arrays((input, stride), logic.state_weights.as_ref(), &logic.used, arrays);
        }
        for (terms, totals) in logic.terms.iter().zip([&mut *totals, &mut *others]) {
            sums::add_terms(
                (arrays, stride),
                terms,
                places,
                &mut totals[..size.next_multiple_of(BLOCK)],
            );
        }
        if logic.terms.len() == 2 {
            let rows = totals[..size].chunks_mut(stride).zip(others.chunks(stride));
            for (y, (down, up)) in (0..).zip(rows) {
                let starts_up = logic.tiling.points_up(corner.moved(0, y));
                for (x, (total, &up)) in down.iter_mut().zip(up).enumerate() {
                    *total = if (x % 2 == 0) == starts_up { up } else { *total };
                }
            }
        }
        output.resize(output.len().max(size), 0);
        let next = &mut output[..size];
        let own = &input[range * stride + range..][..size];
        let last_state = logic.last_state;
        for (next, &own) in next.iter_mut().zip(own) {
            *next = if (own == 0) | (own == last_state) { 0 } else { own.wrapping_add(1) };
        }
        for &LiveTotals { state, least, count } in
            &logic.live_totals[usize::from(corner.generation)]
        {
            let (least, more): (C, C) = (least.as_(), (count - 1).as_());
            for ((next, &own), total) in next.iter_mut().zip(own).zip(&totals[..size]) {
                let lives = (own == state) & (total.wrapping_sub(&least) <= more);
                *next = if lives { 1 } else { *next };
            }
        }
    }
}
