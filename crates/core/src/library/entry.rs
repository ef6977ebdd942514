//! One built-in pattern: a paragraph of `key: value` lines in a data file.

use crate::format::read::load::load;
use crate::format::read::parsed::ParsedFile;
use crate::format::{Loaded, ReadError, ReadOptions, apgcode, rle};
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::world::World;

/// A built-in pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its name as written in the middle of a sentence, such as `block` or `Gosper glider gun`.
    pub name: &'static str,
    /// Other names that it can be opened by.
    pub aliases: Vec<&'static str>,
    /// Its category, such as `still life` or `gun`.
    pub category: &'static str,
    /// Who found it, if that is known.
    pub discoverer: Option<&'static str>,
    /// When it was found, if that is known.
    pub year: Option<u16>,
    /// One line about it.
    pub description: &'static str,
    /// Its rule, with any board suffix, unless that is Conway's on the infinite plane.
    pub rule: Option<&'static str>,
    /// What it does when it runs.
    pub claim: Claim,
    /// Whether its name can be made plural, by an `s` unless `plural` says otherwise.
    pub(super) has_plural: bool,
    pub(super) plural: Option<&'static str>,
    /// The fewest cells in any phase, where that is not the number in `cells`.
    pub(super) population: Option<u64>,
    /// For a part of a circuit, the corner and the run-length data of what it acts on.
    pub(super) input: Option<&'static str>,
    /// Run-length data, which ends the paragraph. Without it, the cells are those of the apgcode.
    pub(super) cells: &'static str,
}

/// Puts `the` before a pattern's name, unless it reads better without, as `eater 1` and
/// `Kok's galaxy` do.
pub fn with_definite_article(name: &str) -> String {
    let stands_alone = name.ends_with(|c: char| c.is_ascii_digit()) || name.contains("'s ");
    if stands_alone { name.into() } else { format!("the {name}") }
}

/// What an entry says its pattern does. The tests check each claim by running the pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// `still-life`, `oscillator`, `spaceship`, `dies`, `settles` or `grows`; or `unknown`, which
    /// claims nothing.
    pub kind: &'static str,
    /// The period of an oscillator, a spaceship, a gun or a puffer.
    pub period: Option<u64>,
    /// How far a spaceship or a puffer moves to the right and down in one period.
    pub displacement: Option<(i64, i64)>,
    /// The generation at which it dies or settles.
    pub lifespan: Option<u64>,
    /// Its population at that generation.
    pub final_population: Option<u64>,
    /// Its canonical apgcode.
    pub apgcode: Option<&'static str>,
}

impl Entry {
    /// Reads a paragraph of a data file.
    pub(super) fn parse(paragraph: &'static str, category: &'static str) -> Self {
        let (fields, cells) = paragraph.split_once("\ncells:").unwrap_or((paragraph, ""));
        let mut entry = Self { category, cells, ..Self::default() };
        for (key, value) in fields.lines().filter_map(|line| line.split_once(": ")) {
            let claim = &mut entry.claim;
            match key {
                "name" => entry.name = value,
                "plural" => entry.plural = Some(value),
                "also" => entry.aliases = value.split(", ").collect(),
                "by" => entry.discoverer = Some(value),
                "year" => entry.year = value.parse().ok(),
                "about" => entry.description = value,
                "rule" => entry.rule = Some(value),
                "population" => entry.population = value.parse().ok(),
                "input" => entry.input = Some(value),
                "kind" => claim.kind = value,
                "period" => claim.period = value.parse().ok(),
                "moves" => claim.displacement = parse_pair(value),
                "lifespan" => claim.lifespan = value.parse().ok(),
                "final population" => claim.final_population = value.parse().ok(),
                "apgcode" => claim.apgcode = Some(value),
                _ => debug_assert!(false, "unknown key {key}"),
            }
        }
        entry.has_plural = entry.name.trim_matches(|c: char| c.is_ascii_digit()) == entry.name;
        entry
    }

    /// Returns its name as typed on a command line, such as `gosper-glider-gun`.
    pub fn id(&self) -> String {
        let name = self.name.to_lowercase().replace('\'', "");
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("-")
    }

    /// Returns the plural of its name, such as `loaves`, unless it has none, as `eater 1` does not.
    pub(crate) fn plural(&self) -> Option<String> {
        self.has_plural.then(|| self.plural.map_or_else(|| format!("{}s", self.name), String::from))
    }

    /// Returns the fewest cells that it has in any phase. Those of a gun or a puffer are its
    /// engine's.
    pub fn population(&self) -> u64 {
        self.population.unwrap_or_else(|| self.written_population())
    }

    /// Counts the cells in its run-length data.
    pub(super) fn written_population(&self) -> u64 {
        let runs = self.cells.split_inclusive(|c: char| c.is_alphabetic() || "$.".contains(c));
        let live = runs.filter_map(|run| run.strip_suffix(|c: char| c == 'o' || c.is_uppercase()));
        live.map(|count| count.trim().parse().unwrap_or(1)).sum()
    }

    /// Says whether it is a part of a circuit, and so has an [input](Self::input).
    pub(crate) fn is_part(&self) -> bool {
        self.input.is_some()
    }

    /// For a part of a circuit, returns the glider or the other cells that it acts on, where they
    /// lie beside [`Self::world`].
    pub fn input(&self) -> Option<Pattern> {
        let (corner, cells) = self.input?.rsplit_once(' ')?;
        let (x, y) = parse_pair(corner)?;
        Some(rle::read::read_cells(cells).ok()?.placed_at(x, y))
    }

    /// Returns it under its own rule, with its top-left corner at (0, 0) on the infinite plane.
    pub fn world(&self) -> World {
        self.load(&ReadOptions::default()).expect("every entry is tested").world
    }

    /// Opens it with the user's options.
    pub fn load(&self, options: &ReadOptions) -> Result<Loaded, ReadError> {
        let cells = match (self.cells, self.claim.apgcode) {
            ("", Some(code)) => apgcode::decode(code, &Rule::life())?.placed_at(0, 0),
            _ => rle::read::read_cells(self.cells)?,
        };
        let mut file = ParsedFile::from_cells("a built-in pattern", cells);
        let year = self.year.map(|year| year.to_string());
        let credit: Vec<&str> = self.discoverer.into_iter().chain(year.as_deref()).collect();
        file.rule = self.rule.map(String::from);
        file.notes.name = Some(self.name.into());
        file.notes.author = self.discoverer.map(|_| credit.join(", "));
        file.notes.comments = vec![self.description.into()];
        load(file, options)
    }
}

/// Reads two numbers with a space between them.
fn parse_pair(text: &str) -> Option<(i64, i64)> {
    let (x, y) = text.split_once(' ')?;
    Some((x.parse().ok()?, y.parse().ok()?))
}
