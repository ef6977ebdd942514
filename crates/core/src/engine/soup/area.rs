//! Rectangles on the soup engine's bitmap.

/// A rectangle; `right` and `bottom` are just outside it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Area {
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) right: i32,
    pub(super) bottom: i32,
}

impl Area {
    /// Returns the box around some columns and rows, counted from (`left`, `top`). Each word must
    /// have a bit set.
    #[inline(always)]
    pub(super) fn around([left, top]: [i32; 2], columns: u64, rows: u64) -> Self {
        Self {
            left: left + columns.trailing_zeros() as i32,
            top: top + rows.trailing_zeros() as i32,
            right: left + 64 - columns.leading_zeros() as i32,
            bottom: top + 64 - rows.leading_zeros() as i32,
        }
    }

    /// Returns the number of columns.
    #[inline(always)]
    pub(super) fn width(self) -> i32 {
        self.right - self.left
    }

    /// Returns the number of rows.
    #[inline(always)]
    pub(super) fn height(self) -> i32 {
        self.bottom - self.top
    }

    /// Returns it with a margin on every side.
    #[inline(always)]
    pub(super) fn grown(self, margin: i32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self {
            left: left - margin,
            top: top - margin,
            right: right + margin,
            bottom: bottom + margin,
        }
    }

    /// Returns it moved.
    #[inline(always)]
    pub(super) fn moved(self, [dx, dy]: [i32; 2]) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + dx, top: top + dy, right: right + dx, bottom: bottom + dy }
    }

    /// Returns the smallest area that holds both.
    #[inline(always)]
    pub(super) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Says whether all of `other` lies inside.
    #[inline(always)]
    pub(super) fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// Returns the columns or the rows between two areas, whichever are more. It is negative if
    /// they overlap.
    #[inline(always)]
    pub(super) fn gap(self, other: Self) -> i32 {
        let across = (self.left - other.right).max(other.left - self.right);
        across.max((self.top - other.bottom).max(other.top - self.bottom))
    }
}
