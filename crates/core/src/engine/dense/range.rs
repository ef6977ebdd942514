//! Steps rows of bytes under a rule that counts over a long range, by running sums.
//!
//! For a square neighbourhood, each column's count is updated from the row above. Adjacent columns
//! are then added in groups of 2, 4, 8 and so on, so the cost hardly grows with the range. Other
//! shapes add one difference of running sums for each of their rows. The compiler vectorises nearly
//! every loop.

use std::ops::RangeInclusive;

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingSub};

use crate::engine::simd::{Kernel, Vector};
use crate::model::rule::families::range::RangeRule;

/// A type of number that holds a count.
trait Count: PrimInt + WrappingAdd + WrappingSub + From<bool> + 'static {}
impl Count for u16 {}
impl Count for u32 {}

/// A kernel that steps some rows.
pub(super) struct CountRows<'a> {
    pub(super) rule: &'a RangeRule,
    /// Whether the present generation is odd.
    pub(super) odd: bool,
    /// The rule's highest state.
    pub(super) last_state: u8,
    /// The present rows, from as far above the first as the rule looks.
    pub(super) cells: &'a [u8],
    /// The length of a row, with a margin as wide as the range at each end.
    pub(super) stride: usize,
    /// The rows to fill in.
    pub(super) next: &'a mut [u8],
}

impl Kernel for CountRows<'_> {
    type Output = ();

    /// Steps the rows, with the narrowest numbers that will do.
    #[inline(always)]
    fn run<V: Vector>(self) {
        if self.rule.transitions[0].birth.len() <= u16::MAX.into() {
            self.step::<u16>()
        } else {
            self.step::<u32>()
        }
    }
}

impl CountRows<'_> {
    /// Steps the rows.
    #[inline(always)]
    fn step<C: Count>(self)
    where
        usize: AsPrimitive<C>,
    {
        let Self { rule, odd, last_state, cells, stride, next } = self;
        let (span, range) = (rule.reaches.len(), rule.reaches.len() / 2);
        let width = stride - 2 * range;
        let is_square = rule.is_square();
        // A total includes the cell itself.
        let counts = &rule.transitions[usize::from(odd)];
        let spans = [(0, spans(&counts.birth, 0)), (1, spans(&counts.survival, 1))];
        let mut sums = vec![vec![C::zero(); stride + 1]; if is_square { 3 } else { span }];
        let mut totals = vec![C::zero(); width];
        let row = |y: usize| &cells[y * stride..][..stride];
        for y in 0..next.len() / stride + span - 1 {
            if is_square {
                let leaving = y.checked_sub(span).map_or(&[][..], row);
                sums[0]
                    .iter_mut()
                    .zip(row(y))
                    .for_each(|(sum, &state)| *sum = sum.wrapping_add(&(state == 1).into()));
                sums[0]
                    .iter_mut()
                    .zip(leaving)
                    .for_each(|(sum, &state)| *sum = sum.wrapping_sub(&(state == 1).into()));
            } else {
                sums.rotate_left(1);
                sum_along(row(y), &mut sums[span - 1][1..]);
            }
            let Some(top) = (y + 1).checked_sub(span) else { continue };
            if is_square {
                add_columns(&mut sums, span, &mut totals);
            } else {
                add_rows(&sums, &rule.reaches, &mut totals);
            }
            let own = &row(top + range)[range..][..width];
            let next = &mut next[top * stride + range..][..width];
            for (next, &own) in next.iter_mut().zip(own) {
                *next = if (own == 0) | (own == last_state) { 0 } else { own.wrapping_add(1) };
            }
            for (state, spans) in &spans {
                for span in spans {
                    let (least, more) = (span.start().as_(), (span.end() - span.start()).as_());
                    for ((next, own), total) in next.iter_mut().zip(own).zip(&totals) {
                        let lives = (own == state) & (total.wrapping_sub(&least) <= more);
                        *next = if lives { 1 } else { *next };
                    }
                }
            }
        }
    }
}

/// Lists the runs of counts that are set in a table, with `extra` added to each count.
fn spans(table: &[bool], extra: usize) -> Vec<RangeInclusive<usize>> {
    let mut end = extra;
    let groups = table.chunk_by(|a, b| a == b).filter_map(|run| {
        end += run.len();
        run[0].then(|| end - run.len()..=end - 1)
    });
    groups.collect()
}

/// Adds `span` neighbouring counts of `sums[0]` into each total. The other two are scratch.
#[inline(always)]
fn add_columns<C: Count>(sums: &mut [Vec<C>], span: usize, totals: &mut [C]) {
    let [columns, groups, doubled] = sums else { unreachable!("a square has three rows of sums") };
    // The span is odd, so it is one column, plus a group of columns for each of its other set bits.
    totals.copy_from_slice(&columns[..totals.len()]);
    let mut covered = 1;
    for bit in 1..=span.ilog2() {
        let halves = if bit == 1 { &*columns } else { &*groups };
        for ((sum, left), right) in doubled.iter_mut().zip(halves).zip(&halves[1 << (bit - 1)..]) {
            *sum = left.wrapping_add(right);
        }
        std::mem::swap(groups, doubled);
        if span >> bit & 1 == 1 {
            totals
                .iter_mut()
                .zip(&groups[covered..])
                .for_each(|(total, sum)| *total = total.wrapping_add(sum));
            covered += 1 << bit;
        }
    }
}

/// Counts the live cells up to and including each place in a row.
#[inline(always)]
fn sum_along<C: Count>(cells: &[u8], sums: &mut [C]) {
    let mut sum = C::zero();
    for (&state, place) in cells.iter().zip(sums) {
        sum = sum.wrapping_add(&(state == 1).into());
        *place = sum;
    }
}

/// Makes each total the sum of a part of each row, which is a difference of two running sums.
#[inline(always)]
fn add_rows<C: Count>(sums: &[Vec<C>], reaches: &[u32], totals: &mut [C]) {
    totals.fill(C::zero());
    for (sums, &reach) in sums.iter().zip(reaches) {
        let (middle, reach) = (reaches.len() / 2, reach as usize);
        let ends = sums[middle + reach + 1..].iter().zip(&sums[middle - reach..]);
        for (total, (end, start)) in totals.iter_mut().zip(ends) {
            *total = total.wrapping_add(&end.wrapping_sub(start));
        }
    }
}
