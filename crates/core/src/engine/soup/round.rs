//! Runs the areas that are changing for one round, and finds the areas that change next.

use super::area::Area;
use super::bitmap::{Bitmap, Window};
use crate::engine::logic::counting::CountRule;
use crate::engine::simd::Vector;

/// The generations in a round, and so how far a change can spread in one.
pub(super) const ROUND: i32 = 4;
/// The widest area of changes. With what it affects, and what affects that, it fills a window.
const WIDEST: i32 = 63 - 4 * ROUND;
/// The tallest area of changes. With what it affects, it has a row for each bit of a word.
const TALLEST: i32 = 64 - 2 * ROUND;
/// Changes that are at least this far apart get areas of their own.
const APART: i32 = 12;

/// The vectors past the end of a column that are read with it.
pub(super) const PADDING: usize = 2;

/// Runs a column of rows for a round, apart from its `PADDING`. The cells move up by `ROUND` rows.
#[inline(always)]
pub(super) fn run_column<V: Vector>(rule: impl CountRule, column: &mut [V]) {
    let count = column.len() - PADDING;
    let words: &mut [u64] = bytemuck::cast_slice_mut(column);
    for _ in 0..ROUND {
        for index in 0..count {
            let rows = &mut words[index * V::LANES..][..V::LANES + 2];
            rule.next_rows(V::read(rows), V::read(&rows[1..]), V::read(&rows[2..])).write(rows);
        }
    }
}

/// Returns the window that holds all that an area's changes affect, and how many vectors that is.
#[inline(always)]
fn window_of<V: Vector>(changes: Area) -> (Window, usize) {
    let affected = changes.grown(ROUND);
    let window = Window::at(Area { left: affected.left - ROUND, ..affected });
    (window, (affected.height() as usize).div_ceil(V::LANES))
}

/// Copies all that some areas' changes depend on into one column, and runs it for a round.
#[inline(always)]
pub(super) fn step<V: Vector>(
    rule: impl CountRule,
    bitmap: &Bitmap,
    changes: &[Area],
    column: &mut [V],
) {
    let mut length = 0;
    for &area in changes {
        let window = Window::at(area.grown(2 * ROUND));
        let count = vectors_for::<V>(area);
        for (index, rows) in column[length..][..count].iter_mut().enumerate() {
            *rows = bitmap.read(window, index * V::LANES);
        }
        length += count;
    }
    run_column(rule, &mut column[..length + PADDING]);
}

/// Returns how many vectors of the column an area of changes takes. The last 8 rows come out wrong.
#[inline(always)]
pub(super) fn vectors_for<V: Vector>(changes: Area) -> usize {
    window_of::<V>(changes).1 + V::PARTS
}

/// Writes to the bitmap the rows that `step` computed for an area, and lists the areas where they
/// differ from it. Where two areas overlap, only the first to be written finds a difference.
#[inline(always)]
pub(super) fn store<V: Vector>(
    bitmap: &mut Bitmap,
    changes: Area,
    rows: &mut [V],
    found: &mut Vec<Area>,
) {
    let (window, count) = window_of::<V>(changes);
    let mask = V::splat(window.columns_of(changes.grown(ROUND)));
    let mut columns = V::zeroed();
    let mut changed_rows = 0;
    for (index, rows) in rows[..count].iter_mut().enumerate() {
        let y = index * V::LANES;
        *rows = rows.xor(bitmap.read(window, y)).and(mask);
        bitmap.toggle(window, y, *rows);
        columns = columns.or(*rows);
        changed_rows |= rows.nonzero_lanes() << y;
    }
    if changed_rows != 0 {
        let columns = columns.any_lane();
        let area = Area::around(window.corner, columns, changed_rows);
        bitmap.used = bitmap.used.union(area);
        if first_part(columns, WIDEST) == columns
            && first_part(changed_rows, TALLEST) == changed_rows
        {
            found.push(area);
        } else {
            split::<V>(window, &rows[..count], columns, changed_rows, found);
        }
    }
}

/// Returns the set bits before the first wide gap. If those span more than `most`, it returns the
/// lower half of them.
#[inline(always)]
fn first_part(bits: u64, most: i32) -> u64 {
    let first = bits.trailing_zeros();
    let mut near = bits >> first;
    for shift in [1, 2, 4, APART - 8] {
        near |= near >> shift;
    }
    let length = near.trailing_ones();
    let length = if length > most as u32 { length / 2 } else { length };
    bits & (u64::MAX >> (64 - length) << first)
}

/// Lists an area for each part of some changed cells, cutting them at wide gaps and where they are
/// too wide or too tall. They are in these columns and rows of a window.
#[inline(always)]
fn split<V: Vector>(
    window: Window,
    changed: &[V],
    mut columns: u64,
    rows: u64,
    found: &mut Vec<Area>,
) {
    let all_columns = columns;
    while columns != 0 {
        let part = first_part(columns, WIDEST);
        let mut part_rows = rows;
        columns ^= part;
        if part != all_columns {
            part_rows = 0;
            for (index, cells) in changed.iter().enumerate() {
                part_rows |= cells.and(V::splat(part)).nonzero_lanes() << (index * V::LANES);
            }
        }
        while part_rows != 0 {
            let some_rows = first_part(part_rows, TALLEST);
            part_rows ^= some_rows;
            found.push(Area::around(window.corner, part, some_rows));
        }
    }
}

/// Adds an area of changes to a list, joining it to one that it overlaps if the two fit in a
/// window.
#[inline(always)]
pub(super) fn add_area(areas: &mut Vec<Area>, new: Area) {
    for area in areas.iter_mut() {
        let union = area.union(new);
        if (union.width() <= WIDEST) & (union.height() <= TALLEST) & (area.gap(new) < 0) {
            *area = union;
            return;
        }
    }
    areas.push(new);
}
