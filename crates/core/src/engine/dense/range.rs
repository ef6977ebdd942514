//! Steps rows of bytes under a rule that counts over a long range, by running sums.
//!
//! Each row is summed from its left end, so the live cells of any stretch of it are one difference.
//! A square's count then follows from that of the square above it, whatever the range; other
//! shapes take one difference for each of their rows.

use crate::engine::kernel::{Job, Vector};
use crate::rule::Rule;
use crate::rule::range::RangeRule;

/// The job of stepping some rows.
pub(super) struct CountRows<'a> {
    pub(super) rule: &'a Rule,
    pub(super) counts: &'a RangeRule,
    /// The present rows, from as far above the first as the rule looks.
    pub(super) cells: &'a [u8],
    /// The length of a row, with a margin as wide as the range at each end.
    pub(super) stride: usize,
    /// The rows to fill in.
    pub(super) next: &'a mut [u8],
}

impl Job for CountRows<'_> {
    type Output = ();

    /// Steps the rows, in loops plain enough for the compiler to vectorise.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { rule, counts: RangeRule { reaches, birth, survival }, cells, stride, next } =
            self;
        let (span, range) = (reaches.len(), reaches.len() / 2);
        let width = stride - 2 * range;
        let is_square = reaches.iter().all(|&reach| reach as usize == range);
        // Bit 0 says whether a dead cell with this total is born, and bit 1 whether a live one stays.
        let at = |table: &[bool], count: usize| u8::from(table.get(count) == Some(&true));
        let fate = |total: usize| at(birth, total) | at(survival, total.wrapping_sub(1)) << 1;
        let fates: Vec<u8> = (0..=birth.len()).map(fate).collect();
        let mut sums = vec![vec![0_u32; stride + 1]; span + 1];
        let mut totals = vec![0_u32; width];
        for y in 0..next.len() / stride + span - 1 {
            sums.rotate_left(1);
            sum_row(&cells[y * stride..][..stride], &mut sums[span][1..]);
            if is_square {
                add_stretches(&mut totals, &sums[span][span..], &sums[span]);
                add_stretches(&mut totals, &sums[0], &sums[0][span..]);
            }
            let Some(row) = (y + 1).checked_sub(span) else { continue };
            if !is_square {
                totals.fill(0);
                for (sums, reach) in sums[1..].iter().zip(reaches.iter().map(|&n| n as usize)) {
                    add_stretches(&mut totals, &sums[range + reach + 1..], &sums[range - reach..]);
                }
            }
            let own = &cells[(row + range) * stride + range..][..width];
            let next = &mut next[row * stride + range..][..width];
            for (next, &total) in next.iter_mut().zip(&totals) {
                *next = fates[total as usize];
            }
            let last = (rule.states() - 1) as u8;
            for (next, &own) in next.iter_mut().zip(own) {
                let lives = (own == 0) & (*next & 1 != 0) | (own == 1) & (*next & 2 != 0);
                let decayed = if (own == 0) | (own == last) { 0 } else { own.wrapping_add(1) };
                *next = if lives { 1 } else { decayed };
            }
        }
    }
}

/// Counts the live cells up to and including each place in a row.
#[inline(always)]
fn sum_row(cells: &[u8], sums: &mut [u32]) {
    let mut sum = 0;
    for (&state, place) in cells.iter().zip(sums) {
        sum += u32::from(state == 1);
        *place = sum;
    }
}

/// Adds to each total the difference between two running sums.
#[inline(always)]
fn add_stretches(totals: &mut [u32], ends: &[u32], starts: &[u32]) {
    for ((total, end), start) in totals.iter_mut().zip(ends).zip(starts) {
        *total = total.wrapping_add(end.wrapping_sub(*start));
    }
}
