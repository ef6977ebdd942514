//! What the user can say about how a pattern is read.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use crate::model::board::Board;
use crate::model::rule::{Rule, is_known_name};

/// How to read a pattern. The default takes everything from the pattern itself.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// A rule string or name to use in place of the file's. The file's board is kept, unless this
    /// has a suffix of its own.
    pub rule: Option<String>,
    /// A rule that has been read already, and overrides any other.
    pub known_rule: Option<Rule>,
    /// A board to use in place of any that a rule's suffix names.
    pub board: Option<Board>,
    /// The board to use when nothing names one.
    pub default_board: Board,
    /// What stands for a live cell in a typed grid, such as `0` or `[]`. Every other square is
    /// then dead. By default the usual marks are recognised.
    pub alive: Option<String>,
    /// How bare number pairs are read. By default they are row then column, counted from 0.
    pub coordinates: Option<Coordinates>,
    /// The square for the pattern's top-left corner, counted from a bounded board's top-left.
    pub at: Option<(i64, i64)>,
    /// Folders to look in for `NAME.rule`.
    pub rule_folders: Vec<PathBuf>,
    /// The names and the texts of rule files that are in no folder. These are looked at first.
    pub rule_files: Vec<(String, String)>,
    /// The name of the pattern to take from a zip that holds several, or the number, from 1, of the
    /// board to take from a text of several grids.
    pub entry: Option<String>,
    /// The seed for `random:WxH`; by default a fresh one, which a notice reports.
    pub seed: Option<u64>,
    /// The share of live cells in `random:WxH`; by default a half.
    pub density: Option<f64>,
}

impl ReadOptions {
    /// Returns the board that a pattern with no board of its own goes on.
    pub(crate) fn expected_board(&self) -> Board {
        let suffix = split_suffix(self.rule.as_deref()).1;
        self.board.or_else(|| suffix?.parse().ok()).unwrap_or(self.default_board)
    }

    /// Returns the user's mark for a live cell without surrounding spaces, unless it is blank.
    pub(crate) fn live_mark(&self) -> Option<&str> {
        self.alive.as_deref().map(str::trim).filter(|mark| !mark.is_empty())
    }
}

/// Splits text such as `B3/S23:T30,20` into the rule and the board suffix. Either may be missing.
pub(crate) fn split_suffix(text: Option<&str>) -> (Option<&str>, Option<&str>) {
    let text = text.unwrap_or_default();
    let (rule, suffix) =
        text.split_once(':').filter(|_| !is_known_name(text)).unwrap_or((text, ""));
    [rule, suffix].map(|part| Some(part.trim()).filter(|part| !part.is_empty())).into()
}

/// What the two numbers of a bare pair mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coordinates {
    /// Row and then column, counted from 0.
    #[default]
    RowColumn,
    /// Row and then column, counted from 1.
    RowColumnFromOne,
    /// Column and then row, counted from 0.
    Xy,
    /// Column and then row, counted from 1.
    XyFromOne,
}

impl Coordinates {
    /// All four conventions.
    pub const ALL: [Self; 4] = [Self::RowColumn, Self::RowColumnFromOne, Self::Xy, Self::XyFromOne];

    /// Returns the short name, such as `x-y-1`, which parses back to this convention.
    pub fn name(self) -> &'static str {
        match self {
            Self::RowColumn => "row-column",
            Self::RowColumnFromOne => "row-column-1",
            Self::Xy => "x-y",
            Self::XyFromOne => "x-y-1",
        }
    }

    /// Returns the column and row, counted from 0, that a pair stands for.
    pub fn square(self, first: i64, second: i64) -> (i64, i64) {
        match self {
            Self::RowColumn => (second, first),
            Self::RowColumnFromOne => (second - 1, first - 1),
            Self::Xy => (first, second),
            Self::XyFromOne => (first - 1, second - 1),
        }
    }
}

impl FromStr for Coordinates {
    type Err = String;

    /// Reads a convention's name.
    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|one| one.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| format!("use one of {}", Self::ALL.map(Self::name).join(", ")))
    }
}

impl fmt::Display for Coordinates {
    /// Describes the convention in words.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::RowColumn => "row then column, counted from 0",
            Self::RowColumnFromOne => "row then column, counted from 1",
            Self::Xy => "x then y, counted from 0",
            Self::XyFromOne => "x then y, counted from 1",
        })
    }
}
