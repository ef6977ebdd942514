//! The loops that add up the cells around each cell of a rectangle.
//!
//! The rows lie end to end in one array, so that most passes are a single loop over the whole
//! rectangle, which the compiler vectorises. What they compute past the end of a row is junk. All
//! sums wrap around, which does no harm as long as the totals themselves fit.

use bytemuck::Pod;
use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::terms::{Sums, Terms};

/// Rows are padded to a multiple of this many cells, so that loops along one need no remainder.
pub(crate) const CHUNK: usize = 16;

/// How many totals are added up at once, in registers.
pub(super) const BLOCK: usize = 64;

/// How many arrays [`Sums`] names.
pub(super) const ARRAYS: usize = 5;

/// A type of number that holds a count.
pub(super) trait Count:
    PrimInt + Pod + WrappingAdd + WrappingSub + WrappingMul + From<bool> + From<u8>
{
}

impl Count for u8 {}
impl Count for u16 {}
impl Count for u32 {}

/// Counts, for each cell, the live ones among it and the `span - 1` below it.
#[inline(always)]
pub(super) fn count_columns<C: Count>(cells: &[u8], stride: usize, span: usize, counts: &mut [C]) {
    let cells = cells.as_chunks::<CHUNK>().0;
    let counts = counts.as_chunks_mut::<CHUNK>().0;
    let stride = stride / CHUNK;
    let alive = |chunk: usize| cells[chunk].map(|state| <C as From<bool>>::from(state == 1));
    counts[..stride].fill([C::zero(); CHUNK]);
    for row in 0..span {
        for (column, count) in counts[..stride].iter_mut().enumerate() {
            let entering = alive(row * stride + column);
            *count = std::array::from_fn(|x| count[x].wrapping_add(&entering[x]));
        }
    }
    for chunk in stride..counts.len() {
        let above = counts[chunk - stride];
        let leaving = alive(chunk - stride);
        let entering = alive(chunk + (span - 1) * stride);
        counts[chunk] =
            std::array::from_fn(|x| above[x].wrapping_add(&entering[x]).wrapping_sub(&leaving[x]));
    }
}

/// Makes each total the sum of `span` adjacent columns. `scratch` has room for twice the columns.
#[inline(always)]
pub(super) fn add_columns<C: Count>(
    columns: &[C],
    scratch: &mut [C],
    span: usize,
    totals: &mut [C],
) {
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

/// Does what `add_columns` does by sliding a window along, in one pass that is not vectorised. It
/// is the faster way for a very wide span.
#[inline(always)]
pub(super) fn slide_along_columns<C: Count>(columns: &[C], span: usize, totals: &mut [C]) {
    let mut sum = columns[..span - 1].iter().fold(C::zero(), |sum, it| sum.wrapping_add(it));
    let mut left = C::zero();
    for ((total, entering), &first) in totals.iter_mut().zip(&columns[span - 1..]).zip(columns) {
        sum = sum.wrapping_add(&entering.wrapping_sub(&left));
        *total = sum;
        left = first;
    }
}

/// Returns where an array starts, when all of them have one `length` and lie end to end.
fn start_of(sums: Sums, length: usize) -> usize {
    length
        * match sums {
            Sums::Cells => 0,
            Sums::Along => 1,
            Sums::Down(slope) => (3 + slope) as usize,
        }
}

/// Fills in those of the arrays that are `used`. With no `state_weights`, only state 1 counts.
#[inline(always)]
pub(super) fn fill_arrays<C: Count>(
    (cells, stride): (&[u8], usize),
    state_weights: Option<&[u8; 256]>,
    used: &[Sums],
    arrays: &mut [C],
) {
    let length = arrays.len() / ARRAYS;
    let (weights, arrays) = arrays.split_at_mut(length);
    let pairs = weights.iter_mut().zip(cells);
    match state_weights {
        Some(all) => pairs.for_each(|(weight, &state)| *weight = all[usize::from(state)].into()),
        None => pairs.for_each(|(weight, &state)| *weight = (state == 1).into()),
    }
    if used.iter().all(|&sums| sums == Sums::Cells) {
        return;
    }
    let (along, others) = arrays.split_at_mut(length);
    let mut sum = C::zero();
    for (weight, place) in weights.iter().zip(&mut *along) {
        *place = sum;
        sum = sum.wrapping_add(weight);
    }
    for (slope, down) in (-1_isize..).zip(others.chunks_exact_mut(length)) {
        if used.contains(&Sums::Down(slope)) {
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

/// Makes each total the sum of the terms, moved along by its own index. `places` is scratch.
#[inline(always)]
pub(super) fn add_terms<C: Count>(
    (arrays, stride): (&[C], usize),
    terms: &Terms,
    places: &mut Vec<usize>,
    totals: &mut [C],
) where
    i32: AsPrimitive<C>,
{
    let length = arrays.len() / ARRAYS;
    totals.fill(C::zero());
    for (&weight, terms) in &terms.0 {
        places.clear();
        places.extend(terms.iter().map(|&(sums, column, row)| {
            (start_of(sums, length) + row * stride).wrapping_add_signed(column)
        }));
        let weight: C = weight.as_();
        for (start, totals) in (0..).step_by(BLOCK).zip(totals.as_chunks_mut::<BLOCK>().0) {
            let mut block = [C::zero(); BLOCK];
            for place in places.iter() {
                let term = &arrays[start + place..][..BLOCK];
                for x in 0..BLOCK {
                    block[x] = block[x].wrapping_add(&term[x]);
                }
            }
            for x in 0..BLOCK {
                totals[x] = totals[x].wrapping_add(&block[x].wrapping_mul(&weight));
            }
        }
    }
}
