//! Rule strings with a range: `R5,C0,M1,S34..58,B34..45,NM`, `5,34,45,34,58`, `R2,C2,S6-9,B7-8`.

use std::ops::RangeInclusive;

use super::shape;
use crate::model::rule::definition::Definition;
use crate::model::rule::families::Family;
use crate::model::rule::families::block::Neighbourhood;
use crate::model::rule::families::range::{RangeRule, Transitions};
use crate::model::rule::traits::Background;
use crate::model::rule::validate::parse_states;

/// The longest range, as in Golly.
const LONGEST_RANGE: u32 = 500;

/// The fields of a rule string.
#[derive(Default)]
struct Fields {
    range: u32,
    states: u16,
    /// Whether survival counts include the cell itself; `None` in HROT notation.
    middle: Option<bool>,
    survival: Vec<RangeInclusive<u32>>,
    birth: Vec<RangeInclusive<u32>>,
    /// The text after the `N`.
    shape: String,
}

/// Says whether lower-case `text` is meant as this kind of rule.
pub(super) fn recognises(text: &str) -> bool {
    let rest = text.strip_prefix('r').unwrap_or(text);
    rest.contains(',') && rest.starts_with(|c: char| c.is_ascii_digit())
}

/// Reads a lower-case rule string.
pub(super) fn parse(text: &str) -> Result<Definition, String> {
    let fields = match text.split(',').collect::<Vec<_>>()[..] {
        [range, b1, b2, s1, s2] if !text.starts_with('r') => {
            read_fields(&format!("r{range},m1,s{s1}..{s2},b{b1}..{b2}"))?
        }
        _ => read_fields(text)?,
    };
    if !(1..=LONGEST_RANGE).contains(&fields.range) {
        return Err(format!("the range must be from 1 to {LONGEST_RANGE}"));
    }
    let (shape, state_weights) = shape::parse(&fields.shape, fields.range as i32, fields.states)?;
    let heaviest = state_weights.iter().flatten().copied().max().unwrap_or(1);
    let cells = shape.sums()[1] as u32 * u32::from(heaviest) + 1;
    // A list of weights has its own for the middle cell.
    let middle = u32::from(fields.middle == Some(true) && !fields.shape.starts_with('w'));
    let most = cells - 1 + middle;
    if let Some(span) = fields.birth.iter().chain(&fields.survival).find(|span| *span.end() > most)
    {
        return Err(format!("a count is at most {most}, not {}", span.end()));
    }
    let tabulate = |spans: &[RangeInclusive<u32>], extra: u32| {
        let mut table = vec![false; cells as usize + 1];
        for span in spans {
            table[*span.start() as usize..=*span.end() as usize].fill(true);
        }
        table[extra as usize..][..cells as usize].to_vec()
    };
    let (birth, survival) = (tabulate(&fields.birth, 0), tabulate(&fields.survival, middle));
    let given = Transitions { birth, survival };
    let name = rule_string(&fields, &given);
    // Cells that decay have no steady background to differ from, so they are stored as they are.
    let (background, transitions) = match fields.states {
        2 => (given.background(), given.for_even_and_odd()),
        _ => (Background::Dead, [given.clone(), given]),
    };
    let family = Family::Range(RangeRule { shape, state_weights, transitions });
    let mut definition = Definition::new(name, fields.states, family, Neighbourhood::Moore);
    definition.starts_at_corner = true;
    Ok(definition.with_background(background))
}

/// Reads the comma-separated fields; an item with no letter continues the last list.
fn read_fields(text: &str) -> Result<Fields, String> {
    // A list of weights comes last, and may have a comma of its own.
    let weights = text.find(",nw").map(|at| (&text[..at], &text[at + 2..]));
    let (text, shape) = weights.unwrap_or((text, "m"));
    let mut fields = Fields { states: 2, shape: shape.into(), ..Fields::default() };
    let mut label = ' ';
    for item in text.split(',').filter(|item| !item.is_empty()) {
        let first = item.chars().next().filter(char::is_ascii_alphabetic);
        let value = &item[usize::from(first.is_some())..];
        label = first.unwrap_or(if matches!(label, 's' | 'b') { label } else { ' ' });
        match (label, value) {
            ('r', _) => fields.range = number(value)?,
            ('c', "0" | "1") => fields.states = 2,
            ('c', _) => fields.states = parse_states(value)?,
            ('m', "0" | "1") => fields.middle = Some(value == "1"),
            ('s' | 'b', "") => {}
            ('s', _) => fields.survival.push(span(value)?),
            ('b', _) => fields.birth.push(span(value)?),
            ('n', _) => fields.shape = value.into(),
            _ => return Err(format!("{item:?} is not one of its fields")),
        }
    }
    Ok(fields)
}

/// Reads `5`, `5-9` or `5..9`.
fn span(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (low, high) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let span = number(low)?..=number(high)?;
    if span.is_empty() { Err(format!("{text} runs backwards")) } else { Ok(span) }
}

/// Reads a whole number.
fn number(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("{text:?} is not a count"))
}

/// Writes a rule in Larger than Life notation if it was given so, and otherwise as HROT.
fn rule_string(fields: &Fields, rule: &Transitions) -> String {
    let Fields { range, states, .. } = *fields;
    let shape = shape::to_text(&fields.shape);
    if let (Some(middle), [s], [b]) = (fields.middle, &fields.survival[..], &fields.birth[..]) {
        let states = if states == 2 { 0 } else { states };
        let middle = u8::from(middle);
        let s1 = s.start();
        let s2 = s.end();
        let b1 = b.start();
        let b2 = b.end();
        return format!("R{range},C{states},M{middle},S{s1}..{s2},B{b1}..{b2},N{shape}");
    }
    let shape = if shape == "M" { String::new() } else { format!(",N{shape}") };
    format!("R{range},C{states},S{},B{}{shape}", spans(&rule.survival), spans(&rule.birth))
}

/// Writes the counts that are set in `table`, as in `6-9,12`.
fn spans(table: &[bool]) -> String {
    let mut spans = Vec::new();
    let mut first = 0;
    for run in table.chunk_by(|a, b| a == b) {
        match run {
            [true] => spans.push(first.to_string()),
            [true, ..] => spans.push(format!("{first}-{}", first + run.len() - 1)),
            _ => {}
        }
        first += run.len();
    }
    spans.join(",")
}
