//! The name of one soup of a search, such as `soup:C1:42:7`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::cells;
use super::symmetry::{Symmetry, SymmetryError};
use crate::model::message::{Explain, Message};
use crate::model::pattern::Pattern;

/// Names a soup as `soup:SYMMETRY:SEED:INDEX`, with `:DENSITY` after it unless that is a half.
///
/// Names are ordered so that the soups of one search are together, by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct SoupName {
    /// The symmetry's index in `Symmetry::ALL`.
    symmetry: usize,
    seed: u64,
    /// The density, from `f64::to_bits`, so that names can be ordered and hashed.
    density: u64,
    index: u64,
}

/// Why some text is not a soup's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SoupNameError {
    /// It has too few or too many parts, or one that is not a number.
    #[error("{}", self.explain())]
    Malformed,
    /// Its symmetry is unknown.
    #[error(transparent)]
    Symmetry(#[from] SymmetryError),
}

impl Explain for SoupNameError {
    /// Says which part of the name is wrong.
    fn explain(&self) -> Message {
        match self {
            Self::Malformed => {
                Message::new("that is not a soup's name", "write one such as soup:C1:42:7")
            }
            Self::Symmetry(error) => error.explain(),
        }
    }
}

impl SoupName {
    /// Names soup number `index` of the search with `seed`.
    pub fn new(symmetry: Symmetry, seed: u64, index: u64, density: f64) -> Self {
        let symmetry = Symmetry::ALL.iter().position(|known| *known == symmetry).unwrap_or(0);
        Self { symmetry, seed, density: density.to_bits(), index }
    }

    /// Returns its search's seed.
    pub fn seed(self) -> u64 {
        self.seed
    }

    /// Returns its number within its search.
    pub fn index(self) -> u64 {
        self.index
    }

    /// Names another soup of the same search.
    pub(crate) fn with_index(self, index: u64) -> Self {
        Self { index, ..self }
    }

    /// Returns its cells: a 16×16 square at (0, 0), repeated to the right and below as its symmetry
    /// asks.
    pub fn pattern(self) -> Pattern {
        cells::soup(
            Symmetry::ALL[self.symmetry],
            self.seed,
            self.index,
            f64::from_bits(self.density),
        )
    }

    /// Reads a name, using `density` if the name has none.
    pub(crate) fn parse(text: &str, density: f64) -> Result<Self, SoupNameError> {
        let parts: Vec<&str> = text.split(':').collect();
        let [word, symmetry, seed, index, ref rest @ ..] = parts[..] else {
            return Err(SoupNameError::Malformed);
        };
        let density = match rest {
            [] => Some(density),
            [share] => share.parse().ok().filter(|share| (0.0..=1.0).contains(share)),
            _ => None,
        };
        match (seed.parse(), index.parse(), density) {
            (Ok(seed), Ok(index), Some(density)) if word.eq_ignore_ascii_case("soup") => {
                Ok(Self::new(symmetry.parse()?, seed, index, density))
            }
            _ => Err(SoupNameError::Malformed),
        }
    }
}

impl FromStr for SoupName {
    type Err = SoupNameError;

    /// Reads a name, in either case.
    fn from_str(text: &str) -> Result<Self, SoupNameError> {
        Self::parse(text, 0.5)
    }
}

impl TryFrom<String> for SoupName {
    type Error = SoupNameError;

    /// Reads a name.
    fn try_from(text: String) -> Result<Self, SoupNameError> {
        text.parse()
    }
}

impl From<SoupName> for String {
    /// Writes a name.
    fn from(name: SoupName) -> Self {
        name.to_string()
    }
}

impl fmt::Display for SoupName {
    /// Writes the name, which can be opened as a pattern.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "soup:{}:{}:{}", Symmetry::ALL[self.symmetry], self.seed, self.index)?;
        match f64::from_bits(self.density) {
            0.5 => Ok(()),
            density => write!(f, ":{density}"),
        }
    }
}
