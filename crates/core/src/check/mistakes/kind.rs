//! The common mistakes in a Life program, with their names and advice.

use std::fmt;

/// A mistake that many first programs make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// The boards are right, but their numbers are all one too high, or one too low.
    OffByOne,
    /// The boards are right, but mirrored in the diagonal.
    Swapped,
    /// Cells are born in the infertile ring.
    FertileBorder,
    /// Opposite edges are joined.
    Wrapping,
    /// Edges that should be joined are not.
    NotWrapping,
    /// Each cell is changed before its neighbours have been worked out.
    InPlace,
    /// A live cell is counted among its own neighbours.
    CountsItself,
    /// Cells are born or survive on the wrong numbers of neighbours.
    WrongRule,
    /// A loop over the rows, the columns or the neighbours misses its last value.
    ShortLoop,
    /// Only two edges wrap, as when Python takes an index of -1 for the last row or column.
    WrappingAtTwoEdges,
    /// The same board is printed again and again.
    NeverChanging,
    /// A cell that stays alive is never written to the new array.
    SurvivorsNotCopied,
    /// One neighbour is counted twice, perhaps in place of another.
    NeighbourCountedTwice,
    /// One neighbour is never counted.
    NeighbourMissed,
    /// The first step leaves the board as it was, and the later steps are right.
    IdleFirstStep,
}

impl Mistake {
    /// Returns a short name that never changes, such as `updating-in-place`.
    pub fn id(self) -> &'static str {
        self.texts()[0]
    }

    /// Says how to fix it.
    pub fn advice(self) -> &'static str {
        self.texts()[2]
    }

    /// Returns the short name, the name in words and the advice.
    fn texts(self) -> [&'static str; 3] {
        match self {
            Self::OffByOne => [
                "off-by-one",
                "numbering off by one",
                "Print the starting board before the first step, and count one for each step.",
            ],
            Self::Swapped => [
                "rows-and-columns-swapped",
                "rows and columns swapped",
                "Use the same order of indices when reading, stepping and printing.",
            ],
            Self::FertileBorder => {
                ["fertile-border", "a fertile border", "Keep the outermost ring of squares dead."]
            }
            Self::Wrapping => [
                "wrapping-at-the-edges",
                "wrapping at the edges",
                "Count a square beyond the edge as dead; an index of -1 may be wrapping round.",
            ],
            Self::NotWrapping => [
                "not-wrapping",
                "not wrapping at the edges",
                "On this board, a square beyond one edge is on another.",
            ],
            Self::InPlace => [
                "updating-in-place",
                "updating in place",
                "Write each generation into a second array, and count neighbours in the old one.",
            ],
            Self::CountsItself => [
                "counting-the-cell-itself",
                "counting the cell itself",
                "Leave the middle square out when counting neighbours.",
            ],
            Self::WrongRule => [
                "wrong-rule",
                "a wrong rule",
                "Check the tests on the neighbour count, for live cells and for dead ones.",
            ],
            Self::ShortLoop => [
                "loops-stop-one-short",
                "loops that stop one short",
                "Check where each loop and bounds test ends: range(a, b) and i < b stop before b.",
            ],
            Self::WrappingAtTwoEdges => [
                "wrapping-at-two-edges",
                "wrapping at two edges only",
                "Treat all four edges alike. In Python, grid[-1] is the last row, not an error.",
            ],
            Self::NeverChanging => [
                "never-changing",
                "a board that never changes",
                "After each step, make the new board the current one, and print that.",
            ],
            Self::SurvivorsNotCopied => [
                "survivors-not-copied",
                "survivors never copied to the new array",
                "Write every square of the new array, even one that does not change.",
            ],
            Self::NeighbourCountedTwice => [
                "neighbour-counted-twice",
                "one neighbour counted twice",
                "Check that each of the eight offsets appears exactly once.",
            ],
            Self::NeighbourMissed => [
                "neighbour-missed",
                "one neighbour never counted",
                "Check that all eight offsets appear, and that only the cell itself is skipped.",
            ],
            Self::IdleFirstStep => [
                "first-step-does-nothing",
                "a first step that does nothing",
                "Step and then print, so that each board after the start is a new generation.",
            ],
        }
    }
}

impl fmt::Display for Mistake {
    /// Names the mistake in words.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.texts()[1])
    }
}
