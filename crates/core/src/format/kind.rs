//! The formats that can be written, and their names.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::model::board::Board;
use crate::model::limits;
use crate::model::message::{Message, Remedy};
use crate::model::rule::Rule;
use crate::model::world::World;

/// A format that can be written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, which keeps everything.
    #[default]
    Rle,
    /// Plaintext: rows of `.` and `O`.
    Cells,
    /// Life 1.06: the coordinates of each cell.
    Life106,
    /// Macrocell: a quadtree, which keeps everything and suits huge patterns.
    Macrocell,
    /// The whole board as rows of `.` and `X`.
    Grid,
    /// The canonical code of a still life, an oscillator or a spaceship.
    Apgcode,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 6] =
        [Self::Rle, Self::Cells, Self::Life106, Self::Macrocell, Self::Grid, Self::Apgcode];

    /// Returns the title, the short name, and the extensions with the usual one first.
    fn names(self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Rle => ("RLE", "rle", &["rle"]),
            Self::Cells => ("plaintext", "cells", &["cells"]),
            Self::Life106 => ("Life 1.06", "life106", &["lif", "life", "life106"]),
            Self::Macrocell => ("Macrocell", "mc", &["mc"]),
            Self::Grid => ("a grid", "grid", &["txt", "grid"]),
            Self::Apgcode => ("an apgcode", "apgcode", &["apgcode", "apg"]),
        }
    }

    /// Returns the short name, such as `rle` or `life106`, which parses back to this format.
    pub fn name(self) -> &'static str {
        self.names().1
    }

    /// Returns the usual extension, without its dot.
    pub fn extension(self) -> &'static str {
        self.names().2[0]
    }

    /// Returns the format that a file's extension names, ignoring a final `.gz`.
    pub fn from_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let (_, extension) = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?;
        Self::ALL.into_iter().find(|format| format.names().2.contains(&extension))
    }

    /// Says whether this format keeps the states, position, rule, board and generation.
    pub fn keeps_everything(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
    }

    /// Returns a notice if this format leaves out a rule, a board or an odd generation that `world`
    /// needs.
    pub fn omission(self, world: &World) -> Option<Message> {
        let is_odd = world.rule().alternates() && world.generation().bit(0);
        if is_odd && !self.keeps_everything() && self != Self::Apgcode {
            let text = format!(
                "{self} holds no generation, and this rule treats odd ones differently, so the \
                 file will not run on as this pattern does"
            );
            return Some(Message::new(text, fullest(world).as_remedy()));
        }
        let shows_board = self == Self::Grid || world.board() == Board::INFINITE;
        let rule = (*world.rule() != Rule::life()).then(|| world.rule().to_string());
        let board = (!shows_board || world.board().wraps()).then(|| world.board().to_string());
        let loses_something = !self.keeps_everything() && (rule.is_some() || board.is_some());
        let text = format!("{self} holds no rule or board");
        loses_something.then(|| Message::new(text, Remedy::ReopenWith { rule, board }))
    }

    /// Returns the remedy of writing this format in place of another.
    pub(crate) fn as_remedy(self) -> Remedy {
        Remedy::UseFormat { title: self.names().0, name: self.name(), extension: self.extension() }
    }
}

impl FromStr for Format {
    type Err = String;

    /// Reads a format's name or extension.
    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::from_path(Path::new(&format!("pattern.{text}")));
        found.ok_or_else(|| format!("use one of {}", Self::ALL.map(Self::name).join(", ")))
    }
}

impl fmt::Display for Format {
    /// Writes the format's title, as it stands in a sentence.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names().0)
    }
}

/// Returns a format that loses nothing of `world`: RLE, or Macrocell if the pattern is very large.
pub fn fullest(world: &World) -> Format {
    rle_up_to(world, 10_000_000)
}

/// Does the same with little memory to spare. Writing Macrocell takes several times the memory of
/// the pattern, so that is kept for one so regular that it has more cells than bits.
pub fn fullest_in_little_memory(world: &World) -> Format {
    rle_up_to(world, (8 * world.pattern().memory() as u64).clamp(10_000_000, 2_000_000_000))
}

/// Returns RLE if a world has at most so many cells and RLE can place them, or else Macrocell.
fn rle_up_to(world: &World, most_cells: u64) -> Format {
    let size = world.pattern().bounds().map(|bounds| bounds.width.max(bounds.height));
    let is_small = world.pattern().population() <= most_cells.into();
    let fits = size.unwrap_or_default() <= limits::COORDINATE.into();
    if is_small && fits { Format::Rle } else { Format::Macrocell }
}
