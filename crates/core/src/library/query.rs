//! A search by words and facts, such as `oscillator period:7 cells<40`, and how well it matches.

use std::ops::RangeInclusive;

use crate::model::message::{Explain, Message};
use crate::model::rule::Rule;

/// The facts that are numbers.
const NUMBERS: [(&str, Measure); 5] = [
    ("period", |facts| facts.period),
    ("cells", |facts| facts.cells),
    ("population", |facts| facts.cells),
    ("year", |facts| facts.year),
    ("lifespan", |facts| facts.lifespan),
];
/// The characters between a fact and its value.
const SIGNS: [char; 4] = [':', '=', '<', '>'];
/// The words that only running a pattern can show to be true of it.
const KINDS: &str = "still life oscillator spaceship gun puffer rake wickstretcher methuselah";

// What a word costs, by where it is found. The match that costs least is the best.
const IN_NAME: u32 = 10;
const AS_KIND: u32 = 11;
const AS_FACT: u32 = 20;
const WITHIN_NAME: u32 = 30;
const IN_TEXT: u32 = 40;

/// Returns one of a pattern's numbers, if it has it.
type Measure = fn(&Facts) -> Option<u64>;

/// What a search can ask about a pattern.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    pub(crate) names: Vec<String>,
    pub(crate) apgcode: String,
    /// What it is, such as `still life` and `eater`.
    pub(crate) kinds: Vec<&'static str>,
    pub(crate) author: String,
    pub(crate) rule: String,
    /// Its description or its comments.
    pub(crate) text: String,
    pub(crate) period: Option<u64>,
    pub(crate) displacement: Option<(i64, i64)>,
    pub(crate) cells: Option<u64>,
    pub(crate) year: Option<u64>,
    pub(crate) lifespan: Option<u64>,
}

/// One thing that a pattern must have.
#[derive(Clone, Debug)]
enum Term {
    /// A word, in lower case and with no punctuation.
    Word(String),
    Number(Measure, RangeInclusive<u64>),
    /// So many cells in so many generations, along the faster axis.
    Speed(u64, u64),
    Kind(String),
    Author(String),
    Rule(String),
}

/// Some words and facts to search for. A pattern must match them all.
///
/// The facts are `period`, `cells`, `year` and `lifespan`, as in `period:7`, `cells<40` or
/// `year:1970..1972`, and `speed:c/4`, `kind:gun`, `by:Gosper` and `rule:B36/S23`.
#[derive(Clone, Debug)]
pub struct Query {
    /// The letters of the whole, which may be a name.
    name: String,
    terms: Vec<Term>,
}

/// Why a search cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct QueryError(Message);

impl Explain for QueryError {
    /// Says what is wrong, and what to do.
    fn explain(&self) -> Message {
        self.0.clone()
    }
}

impl Query {
    /// Reads what a user typed.
    pub fn parse(text: &str) -> Result<Self, QueryError> {
        let mut terms = Vec::new();
        for token in tokens(&text.to_lowercase()) {
            match token.find(SIGNS) {
                Some(at) => terms.push(parse_fact(&token[..at], &token[at..])?),
                None if let Some(speed) = parse_speed(&token) => terms.push(speed),
                None => terms.push(Term::Word(letters(&token).collect())),
            }
        }
        terms.retain(|term| !matches!(term, Term::Word(word) if word.is_empty()));
        let name = if text.contains(SIGNS) { String::new() } else { letters(text).collect() };
        Ok(Self { name, terms })
    }

    /// Says whether it asks for nothing, so that every pattern matches.
    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// Returns how far a pattern is from being the best match, or `None` if it does not match.
    pub(crate) fn rank(&self, facts: &Facts) -> Option<u32> {
        let is_named = |name: &String| letters(name).eq(self.name.chars());
        if !self.name.is_empty() && facts.names.iter().any(is_named) {
            return Some(0);
        }
        self.terms.iter().map(|term| term.cost(facts)).sum()
    }

    /// Says whether a pattern might match once it has been run, given what is written about it.
    pub(crate) fn depends_on_running(&self, facts: &Facts) -> bool {
        let (computed, written): (Vec<_>, Vec<_>) =
            self.terms.iter().partition(|it| it.is_computed());
        !computed.is_empty() && written.iter().all(|term| term.cost(facts).is_some())
    }
}

impl Term {
    /// Returns the cost of matching a pattern, or `None` if it does not match.
    fn cost(&self, facts: &Facts) -> Option<u32> {
        let is_true = match self {
            Self::Word(word) => return cost_of_word(word, facts),
            Self::Number(measure, range) => measure(facts).is_some_and(|it| range.contains(&it)),
            Self::Speed(cells, generations) => {
                let (dx, dy) = facts.displacement?;
                let moved = u128::from(dx.unsigned_abs().max(dy.unsigned_abs()));
                moved * u128::from(*generations) == u128::from(*cells) * u128::from(facts.period?)
            }
            Self::Kind(kind) => {
                facts.kinds.iter().any(|it| has_word(it, kind) || is_word(it, kind))
            }
            Self::Author(author) => has_letters(&facts.author, author),
            Self::Rule(rule) => letters(&facts.rule).eq(rule.chars()),
        };
        is_true.then_some(0)
    }

    /// Says whether it can depend on a pattern's cells.
    fn is_computed(&self) -> bool {
        match self {
            Self::Word(word) => has_word(KINDS, word) || period_in(word).is_some(),
            Self::Author(_) => false,
            _ => true,
        }
    }
}

/// Returns the cost of the best place in which a pattern has a word.
fn cost_of_word(word: &str, facts: &Facts) -> Option<u32> {
    let other_words = |name: &String| name.split([' ', '-']).count().clamp(1, 4) as u32 - 1;
    let in_name = facts.names.iter().filter(|name| has_word(name, word)).map(other_words).min();
    let is_kind = facts.kinds.iter().any(|kind| has_word(kind, word) || is_word(kind, word));
    let is_fact = has_word(&facts.author, word)
        || is_word(&facts.rule, word)
        || letters(&facts.apgcode).eq(word.chars())
        || period_in(word).is_some_and(|period| facts.period == Some(period));
    let is_within_name = || facts.names.iter().any(|name| has_letters(name, word));
    let is_in_text = || {
        let mut words = facts.text.split_whitespace().chain(facts.author.split_whitespace());
        words.any(|it| letters(it).collect::<String>().starts_with(word))
            || has_word(&facts.text, word)
    };
    let best = in_name.map(|others| IN_NAME + others).into_iter().chain(is_kind.then_some(AS_KIND));
    best.min()
        .or(is_fact.then_some(AS_FACT))
        // `p7` must not find `p70`.
        .or_else(|| (period_in(word).is_none() && is_within_name()).then_some(WITHIN_NAME))
        .or_else(|| (period_in(word).is_none() && is_in_text()).then_some(IN_TEXT))
}

/// Says whether a text is a word or its singular, whatever the case and punctuation.
fn is_word(text: &str, word: &str) -> bool {
    letters(text).eq(word.chars()) || letters(text).chain(['s']).eq(word.chars())
}

/// Says whether a text has a word or its singular.
fn has_word(text: &str, word: &str) -> bool {
    let parts = text.split(|c: char| !c.is_alphanumeric());
    text.split_whitespace().chain(parts).any(|part| !part.is_empty() && is_word(part, word))
}

/// Says whether a text has some letters in a row, whatever the case and punctuation.
fn has_letters(text: &str, wanted: &str) -> bool {
    letters(text).collect::<String>().contains(wanted)
}

/// Returns the period that a word such as `p46` stands for.
fn period_in(word: &str) -> Option<u64> {
    word.strip_prefix("period").or(word.strip_prefix('p'))?.parse().ok()
}

/// Lists a name's letters and digits, in lower case.
pub(super) fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

/// Splits a text into words, and joins each fact to its value, as in `cells < 40` or `period 7`.
fn tokens(text: &str) -> Vec<String> {
    let mut tokens: Vec<String> = Vec::new();
    for word in text.split_whitespace().map(|word| word.trim_end_matches([',', ';'])) {
        match tokens.last_mut() {
            Some(last) if last.ends_with(SIGNS) || word.starts_with(SIGNS) => *last += word,
            Some(last) if last == "period" && word.parse::<u64>().is_ok() => {
                *last = format!("period:{word}");
            }
            _ => tokens.push(word.into()),
        }
    }
    tokens
}

/// Reads a fact, from its name and the rest, which starts with a sign.
fn parse_fact(name: &str, rest: &str) -> Result<Term, QueryError> {
    let refuse = |cause: String, remedy: &str| QueryError(Message::new(cause, remedy));
    let value = rest.trim_start_matches(SIGNS);
    let sign = &rest[..rest.len() - value.len()];
    if let Some(&(_, measure)) = NUMBERS.iter().find(|(known, _)| *known == name) {
        let remedy = format!("write {name}:7, {name}<40 or {name}:3..8");
        let range = parse_range(sign.trim_start_matches(':'), value);
        let term = range.map(|range| Term::Number(measure, range));
        return term.ok_or_else(|| refuse(format!("{name} needs a number"), &remedy));
    }
    match name {
        "speed" => parse_speed(value).filter(|_| !sign.contains(['<', '>'])).ok_or_else(|| {
            refuse("that is not a speed".into(), "write one such as speed:c/4 or speed:2c/5")
        }),
        "kind" => Ok(Term::Kind(letters(value).collect())),
        "by" => Ok(Term::Author(letters(value).collect())),
        "rule" => {
            let usual = value.parse::<Rule>().map_or(value.into(), |rule| rule.to_string());
            Ok(Term::Rule(letters(&usual).collect()))
        }
        _ => Err(refuse(
            format!("there is no fact called {name:?}"),
            "the facts are period, cells, year, lifespan, speed, kind, by and rule",
        )),
    }
}

/// Reads the numbers that a sign and a value allow.
fn parse_range(sign: &str, value: &str) -> Option<RangeInclusive<u64>> {
    let number = |text: &str| text.replace([',', '_'], "").parse::<u64>().ok();
    Some(match sign {
        "<" => 0..=number(value)?.saturating_sub(1),
        "<=" => 0..=number(value)?,
        ">" => number(value)?.saturating_add(1)..=u64::MAX,
        ">=" => number(value)?..=u64::MAX,
        "" | "=" | "==" => {
            let (least, most) =
                value.split_once("..").or(value.split_once('-')).unwrap_or((value, value));
            number(least)?..=number(most)?
        }
        _ => return None,
    })
}

/// Reads a speed such as `c/4` or `2c/5`.
fn parse_speed(text: &str) -> Option<Term> {
    let (cells, generations) = text.split_once("c/")?;
    let cells = if cells.is_empty() { 1 } else { cells.parse().ok()? };
    Some(Term::Speed(cells, generations.parse().ok()?))
}
