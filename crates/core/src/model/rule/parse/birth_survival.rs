//! Rule strings that list births and survivals: `B3/S23`, `23/3`, `B2-a/S12`, `345/2/4`,
//! `g4b2s345`.

use super::hensel::Arrangements;
use crate::model::rule::definition::Definition;
use crate::model::rule::families::block::{BlockTable, CENTRE, Neighbourhood};
use crate::model::rule::validate::parse_states;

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
    let (text, neighbourhood) = take_neighbourhood(text);
    let parts = split(&text)?;
    let birth = Arrangements::parse(parts.birth.unwrap_or(""), neighbourhood)?;
    let survival = Arrangements::parse(parts.survival.unwrap_or(""), neighbourhood)?;
    let states = parts.states.map_or(Ok(2), parse_states)?;
    let table = BlockTable::from_fn(|block| {
        if block & CENTRE == 0 { birth.contains(block) } else { survival.contains(block) }
    });
    let (birth, survival, suffix) = (birth.to_text(), survival.to_text(), neighbourhood.suffix());
    let name = match states {
        2 => format!("B{birth}/S{survival}{suffix}"),
        _ => format!("{survival}/{birth}/{states}{suffix}"),
    };
    Definition::of_blocks(name, table, neighbourhood, states)
}

/// Removes a `v` or `h` that ends the string or one of its parts, and says what it meant.
fn take_neighbourhood(text: &str) -> (String, Neighbourhood) {
    let ends_part = |at: usize| text[at + 1..].is_empty() || text[at + 1..].starts_with('/');
    match text.rfind(['v', 'h']).filter(|&at| ends_part(at)) {
        None => (text.into(), Neighbourhood::Moore),
        Some(at) => {
            let mut rest = String::from(text);
            let is_hexagonal = rest.remove(at) == 'h';
            (rest, if is_hexagonal { Neighbourhood::Hexagonal } else { Neighbourhood::VonNeumann })
        }
    }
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
    let labels = piece.match_indices(['b', 's']).map(|(at, _)| at).filter(|&at| at > 0);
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
