//! The name of one soup of a search, such as `soup:C1:42:7` or `catagolue:C1:k_test613`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::catagolue::{self, Root};
use super::cells;
use super::symmetry::{Symmetry, SymmetryError};
use crate::model::message::{Explain, Message};
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::text::strip_word;

/// Names a soup as `soup:SYMMETRY:SEED:INDEX`, with `:DENSITY` after it unless that is a half.
/// One of Catagolue's is `catagolue:SYMMETRY:ID`, where the id is a root and then an index.
/// `mirrored:SYMMETRY:ID` is its mirror image, which is a different soup under a hexagonal rule.
///
/// Names are ordered so that the soups of one search are together, by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct SoupName {
    /// The symmetry's index in `Symmetry::with_shapes`.
    symmetry: usize,
    /// The root, if it is one of Catagolue's soups. Its seed is then 0.
    root: Option<Root>,
    /// Whether it is the mirror image of that soup under every rule.
    is_mirrored: bool,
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
            Self::Malformed => Message::new(
                "that is not a soup's name",
                "write one such as soup:C1:42:7 or catagolue:C1:k_test613",
            ),
            Self::Symmetry(error) => error.explain(),
        }
    }
}

impl SoupName {
    /// Names soup number `index` of the search with `seed`.
    pub fn new(symmetry: Symmetry, seed: u64, index: u64, density: f64) -> Self {
        let symmetry = Symmetry::with_shapes().position(|known| known == symmetry).unwrap_or(0);
        Self { symmetry, root: None, is_mirrored: false, seed, density: density.to_bits(), index }
    }

    /// Names one of Catagolue's soups.
    pub(crate) fn of_catagolue(symmetry: Symmetry, root: Root, index: u64) -> Self {
        Self { root: Some(root), ..Self::new(symmetry, 0, index, 0.5) }
    }

    /// Names the mirror image, if it is one of Catagolue's soups.
    pub(crate) fn mirrored(self) -> Self {
        Self { is_mirrored: self.root.is_some(), ..self }
    }

    /// Says whether it names the mirror image of one of Catagolue's soups.
    pub(crate) fn is_mirrored(self) -> bool {
        self.is_mirrored
    }

    /// Returns the one name that stands for all those which may give the same cells.
    pub(crate) fn plain(self) -> Self {
        let symmetry = Self::new(self.symmetry().plain(), 0, 0, 0.0).symmetry;
        Self { symmetry, is_mirrored: false, ..self }
    }

    /// Returns its symmetry.
    pub(crate) fn symmetry(self) -> Symmetry {
        Symmetry::with_shapes().nth(self.symmetry).unwrap_or_default()
    }

    /// Returns its root, if it is one of Catagolue's.
    pub(crate) fn root(self) -> Option<Root> {
        self.root
    }

    /// Returns its id, if it is one of Catagolue's.
    fn id(self) -> Option<String> {
        Some(format!("{}{}", self.root?.as_str(), self.index))
    }

    /// Names the same soup of Catagolue's by another root, if its id starts with that. A root may
    /// end in digits, so an id alone does not say where its index starts.
    pub(crate) fn with_root(self, root: Root) -> Option<Self> {
        let id = self.id()?;
        let other =
            Self { root: Some(root), index: id.strip_prefix(root.as_str())?.parse().ok()?, ..self };
        (other.id()? == id).then_some(other)
    }

    /// Returns its search's seed, or 0 for one of Catagolue's.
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

    /// Returns its cells under Life: 256 squares at (0, 0), repeated as its symmetry asks.
    pub fn pattern(self) -> Pattern {
        match self.id() {
            Some(id) => catagolue::soup(self.symmetry(), &id),
            None => {
                cells::soup(self.symmetry(), self.seed, self.index, f64::from_bits(self.density))
            }
        }
    }

    /// Returns its cells under a rule. One of Catagolue's is laid out as apgsearch does it, if the
    /// rule tells that from its mirror image.
    pub fn pattern_under(self, rule: &Rule) -> Pattern {
        match self.id().filter(|_| !self.is_mirrored && catagolue::needs_exact_orientation(rule)) {
            Some(id) => catagolue::exact_soup(self.symmetry(), &id),
            None => self.pattern(),
        }
    }

    /// Reads the symmetry and the id of one of Catagolue's soups, taking the longest index that
    /// fits.
    fn parse_id(symmetry: &str, id: &str) -> Result<Self, SoupNameError> {
        let split = |at: usize| {
            let (root, digits) = id.split_at_checked(at)?;
            Some((
                Root::new(root)?,
                digits.parse().ok().filter(|index: &u64| index.to_string() == digits)?,
            ))
        };
        let (root, index) = (0..id.len()).find_map(split).ok_or(SoupNameError::Malformed)?;
        Ok(Self::of_catagolue(symmetry.parse()?, root, index))
    }

    /// Reads a name, using `density` if the name has none.
    pub(crate) fn parse(text: &str, density: f64) -> Result<Self, SoupNameError> {
        let symmetry_and_id = |word| strip_word(text, word)?.split_once(':');
        if let Some((symmetry, id)) = symmetry_and_id("catagolue:") {
            return Self::parse_id(symmetry, id);
        }
        if let Some((symmetry, id)) = symmetry_and_id("mirrored:") {
            return Self::parse_id(symmetry, id).map(Self::mirrored);
        }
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
        if let Some(id) = self.id() {
            let word = if self.is_mirrored { "mirrored" } else { "catagolue" };
            return write!(f, "{word}:{}:{id}", self.symmetry());
        }
        write!(f, "soup:{}:{}:{}", self.symmetry(), self.seed, self.index)?;
        match f64::from_bits(self.density) {
            0.5 => Ok(()),
            density => write!(f, ":{density}"),
        }
    }
}
