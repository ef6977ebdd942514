//! The name of one soup of a search, such as `soup:C1:42:7` or `catagolue:C1:k_test613`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::catagolue::{self, Root};
use super::cells;
use super::symmetry::{Symmetry, SymmetryError};
use crate::model::board::Board;
use crate::model::limits;
use crate::model::message::{Explain, Message};
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::text::strip_word;

/// Names a soup as `soup:SYMMETRY:SEED:INDEX`, with `:DENSITY` after it unless that is a half.
/// Then come its size, as `:32x32`, and its torus, as `:T64,64`, if it has those.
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
    /// Its width and height, unless it has the usual size.
    size: Option<[u32; 2]>,
    /// The width and the height of its torus, unless it is on the plane.
    torus: Option<[u32; 2]>,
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
        let density = density.to_bits();
        Self {
            symmetry,
            root: None,
            is_mirrored: false,
            seed,
            density,
            size: None,
            torus: None,
            index,
        }
    }

    /// Names the soup of some size, on some torus. With no size, it fills the torus.
    pub(crate) fn sized(self, size: Option<[u32; 2]>, torus: Option<[u32; 2]>) -> Self {
        let usual = cells::soup_size(self.symmetry());
        let is_implied =
            |size: &[u32; 2]| torus.map_or(size.map(i64::from) == usual, |it| it == *size);
        Self { size: size.filter(|size| !is_implied(size)), torus, ..self }
    }

    /// Says whether it has the usual size, and is on the plane.
    pub(crate) fn is_usual(self) -> bool {
        self.size.is_none() && self.torus.is_none()
    }

    /// Returns the board that it is run on.
    pub fn board(self) -> Board {
        self.torus.map_or(Board::INFINITE, Board::torus)
    }

    /// Returns the number of squares in its torus, or on the plane in itself.
    pub(crate) fn area(self) -> u64 {
        let [width, height] = match (self.torus, self.size) {
            (Some(torus), _) => torus.map(i64::from),
            (None, Some([width, height])) => self.symmetry().fitted(width.into(), height.into()),
            (None, None) => cells::soup_size(self.symmetry()),
        };
        (width * height) as u64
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

    /// Returns its cells under Life, from (0, 0). The usual soup is 256 squares, repeated as its
    /// symmetry asks.
    pub fn pattern(self) -> Pattern {
        let density = f64::from_bits(self.density);
        match (self.id(), self.size.or(self.torus)) {
            (Some(id), _) => catagolue::soup(self.symmetry(), &id),
            (None, None) => cells::soup(self.symmetry(), self.seed, self.index, density),
            (None, Some([width, height])) => {
                let seed = cells::seed_of_soup(self.seed, self.index);
                cells::fill(width, height, density, self.symmetry(), seed)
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
        let (rest, torus) = split_off_size(rest, |part| strip_word(part, "T")?.split_once(','));
        let (rest, size) = split_off_size(rest, |part| part.split_once(['x', 'X']));
        let density = match rest {
            [] => Some(density),
            [share] => share.parse().ok().filter(|share| (0.0..=1.0).contains(share)),
            _ => None,
        };
        match (seed.parse(), index.parse(), density) {
            (Ok(seed), Ok(index), Some(density)) if word.eq_ignore_ascii_case("soup") => {
                Ok(Self::new(symmetry.parse()?, seed, index, density).sized(size, torus))
            }
            _ => Err(SoupNameError::Malformed),
        }
    }
}

/// Takes a width and a height off the end of a name's parts, if `sides` finds them there.
fn split_off_size<'a>(
    parts: &'a [&'a str],
    sides: impl Fn(&'a str) -> Option<(&'a str, &'a str)>,
) -> (&'a [&'a str], Option<[u32; 2]>) {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=limits::SOUP_SIDE).contains(side));
    let split = || {
        let (last, others) = parts.split_last()?;
        let (width, height) = sides(last)?;
        Some((others, Some([side(width)?, side(height)?])))
    };
    split().unwrap_or((parts, None))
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
            0.5 => {}
            density => write!(f, ":{density}")?,
        }
        self.size.iter().try_for_each(|[width, height]| write!(f, ":{width}x{height}"))?;
        self.torus.iter().try_for_each(|[width, height]| write!(f, ":T{width},{height}"))
    }
}
