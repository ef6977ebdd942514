//! Rule strings that list births and survivals: `B3/S23`, `23/3`, `B2-a/S12`, `345/2/4`,
//! `g4b2s345`.

use super::hensel::Arrangements;
use super::triangular;
use crate::model::rule::definition::Definition;
use crate::model::rule::families::block::{BlockTable, CENTRE, Neighbourhood};
use crate::model::rule::validate::parse_states;

/// The neighbourhoods of squares and hexagons that have a suffix.
const SUFFIXED: [Neighbourhood; 3] =
    [Neighbourhood::VonNeumann, Neighbourhood::Hexagonal, Neighbourhood::Tripod];

/// The parts of a rule string, each empty or absent where the string leaves it out.
#[derive(Default)]
struct Parts<'a> {
    birth: Option<&'a str>,
    survival: Option<&'a str>,
    states: Option<&'a str>,
}

/// Says whether lower-case `text` is meant as this kind of rule, rather than as a name.
pub(super) fn recognises(text: &str) -> bool {
    let is_list = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit() || c == '_');
    text.contains('/')
        || matches!(text, "b" | "s" | "bs")
        || text.strip_prefix("bs").or(text.strip_prefix(['b', 's', 'g'])).is_some_and(is_list)
        || (text.contains('_') && is_list(text))
}

/// Reads a lower-case rule string.
pub(super) fn parse(text: &str) -> Result<Definition, String> {
    let (text, suffix) = take_suffix(text);
    let parts = split(&text)?;
    let lists = [parts.birth, parts.survival].map(Option::unwrap_or_default);
    let states = parts.states.map_or(Ok(2), parse_states)?;
    let name = |lists| name(lists, states, suffix);
    if let Some(&(_, rows)) = triangular::SHAPES.iter().find(|shape| shape.0 == suffix) {
        return triangular::define(rows, lists, states, name);
    }
    let neighbourhood =
        SUFFIXED.into_iter().find(|it| it.suffix() == suffix).unwrap_or(Neighbourhood::Moore);
    let [birth, survival] = lists.map(|list| Arrangements::parse(list, neighbourhood));
    let (birth, survival) = (birth?, survival?);
    let table = BlockTable::from_fn(|block| {
        if block & CENTRE == 0 { birth.contains(block) } else { survival.contains(block) }
    });
    Definition::of_blocks(name([birth.to_text(), survival.to_text()]), table, neighbourhood, states)
}

/// Writes the canonical rule string for lists of births and survivals.
pub(super) fn name([birth, survival]: [String; 2], states: u16, suffix: &str) -> String {
    match states {
        2 => format!("B{birth}/S{survival}{suffix}"),
        _ => format!("{survival}/{birth}/{states}{suffix}"),
    }
}

/// Removes the letters for a neighbourhood that end the string or one of its parts, and returns
/// them in capitals. CAViewer writes them as a last part: `/NH` for hexagons, and `/NM` for
/// squares.
fn take_suffix(text: &str) -> (String, &'static str) {
    match text.rsplit_once("/n") {
        Some((before, "h")) => return (before.into(), Neighbourhood::Hexagonal.suffix()),
        Some((before, "m")) => return (before.into(), ""),
        _ => {}
    }
    let suffixes = triangular::SHAPES
        .map(|shape| shape.0)
        .into_iter()
        .chain(SUFFIXED.map(Neighbourhood::suffix));
    for suffix in suffixes {
        if let Some((before, after)) = text.rsplit_once(&suffix.to_lowercase())
            && (after.is_empty() || after.starts_with('/'))
        {
            return (format!("{before}{after}"), suffix);
        }
    }
    (text.into(), "")
}

/// Finds the parts by their letters; those with none are survival, birth and states, in that order.
fn split(text: &str) -> Result<Parts<'_>, String> {
    let mut parts = Parts::default();
    let mut unlabelled = Vec::new();
    for piece in text.split(['/', '_']).flat_map(split_before_labels) {
        let slot = match piece.chars().next() {
            Some('b') => &mut parts.birth,
            Some('s') => &mut parts.survival,
            Some('c' | 'g') => &mut parts.states,
            _ => {
                unlabelled.push(piece);
                continue;
            }
        };
        if slot.replace(&piece[1..]).is_some() {
            return Err(format!("{} appears twice", piece[..1].to_uppercase()));
        }
    }
    for piece in unlabelled {
        let slots = [&mut parts.survival, &mut parts.birth, &mut parts.states];
        *slots.into_iter().find(|slot| slot.is_none()).ok_or("it has too many parts")? =
            Some(piece);
    }
    parts.states = parts.states.filter(|states| !states.is_empty());
    if parts.states.is_none() && parts.survival.is_some_and(ends_in_state_count) {
        return Err("a number of states needs a slash before it, as in B2/S345/C4".into());
    }
    Ok(parts)
}

/// Cuts `b3s23` into `b3` and `s23`.
fn split_before_labels(piece: &str) -> Vec<&str> {
    let labels = piece.match_indices(['b', 's', 'g']).map(|(at, _)| at).filter(|&at| at > 0);
    let cuts: Vec<usize> = [0].into_iter().chain(labels).chain([piece.len()]).collect();
    cuts.windows(2).map(|cut| &piece[cut[0]..cut[1]]).collect()
}

/// Says whether a list such as `345c4` ends in a `c` and a count that is out of order there.
fn ends_in_state_count(list: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    list.rsplit_once('c').is_some_and(|(before, after)| {
        is_number(before) && is_number(after) && before.bytes().last() >= after.bytes().next()
    })
}
