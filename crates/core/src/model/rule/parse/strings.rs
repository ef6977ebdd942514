//! Hands a rule string to the parser of its family, or else looks it up as a name.

use super::{alternating, birth_survival, catagolue, map, margolus, marks, range, wolfram};
use crate::model::rule::definition::Definition;
use crate::model::rule::error::RuleError;
use crate::model::rule::families::Family;
use crate::model::rule::families::block::Neighbourhood;
use crate::model::rule::families::von_neumann::Machine;
use crate::model::rule::lattice::Lattice;
use crate::model::rule::{file, names};

/// The most characters in a rule string or name.
const LONGEST_TEXT: usize = 10_000;

/// Each of von Neumann's machines, with its name and the name that early versions of Golly used.
const MACHINES: [(Machine, &str, &str); 3] = [
    (Machine::JvN29, "JvN29", "JvN-29"),
    (Machine::Nobili32, "Nobili32", "JvN-32"),
    (Machine::Hutton32, "Hutton32", "modJvN-32"),
];

/// Says whether a text is a rule string such as `B3_S23`, whose transitions no rule file may
/// replace. Those of other families may be replaced, since people have long shared them as rule
/// files.
pub(super) fn is_rule_string(text: &str) -> bool {
    by_syntax(text).and_then(Result::ok).is_some_and(|rule| {
        matches!(rule.family, Family::Blocks(_)) && rule.traits.lattice == Lattice::Square
    })
}

/// Reads a rule that needs no file.
pub(super) fn built_in(text: &str) -> Result<Definition, RuleError> {
    if text.len() > LONGEST_TEXT {
        return Err(malformed(
            text,
            format!("it is longer than {LONGEST_TEXT} characters"),
            "B3/S23",
        ));
    }
    match by_syntax(text) {
        Some(Ok(rule)) => Ok(rule),
        // A name may look like a faulty rule string, as `Vote 4/5` does.
        Some(Err(error)) => by_name(text).unwrap_or(Err(error)),
        None => by_name(text).unwrap_or_else(|| Err(RuleError::Unknown { name: text.into() })),
    }
}

/// Reads a text that is meant as a rule string. Returns `None` for any other, such as a name.
fn by_syntax(text: &str) -> Option<Result<Definition, RuleError>> {
    let compact: String = text.split_whitespace().collect();
    let lower = compact.to_ascii_lowercase();
    if let Some(name) = unsupported_family(&lower) {
        return Some(Err(RuleError::Unsupported { name }));
    }
    let (outcome, example) = if let Some((plain, marks)) = marks::split(&compact) {
        match built_in(&plain) {
            Ok(plain) => (marks::extend(plain, marks), "B36/S23History"),
            Err(RuleError::Unknown { .. }) => return None,
            Err(error) => return Some(Err(error)),
        }
    } else if let Some((even, odd)) = text.split_once('|') {
        let outcome = match (built_in(even.trim()), odd.contains('|')) {
            (Ok(even), false) => built_in(odd.trim()).map(|odd| alternating::join(even, odd)),
            (even, _) => even.map(|_| Err("only two rules can alternate".into())),
        };
        match outcome {
            Ok(outcome) => (outcome, "B3/S23|B36/S125"),
            Err(error) => return Some(Err(error)),
        }
    } else if lower.starts_with("map") && lower.len() >= 9 {
        (map::parse(&compact[3..]), "MAPAAD//w")
    } else if wolfram::recognises(&lower) {
        (wolfram::parse(&lower), "W110")
    } else if margolus::recognises(&lower) {
        (margolus::parse(&lower), "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15")
    } else if range::recognises(&lower) {
        (range::parse(&lower), "R5,C0,M1,S34..58,B34..45,NM or R2,C2,S6-9,B7-8,NN")
    } else if catagolue::recognises(&lower) {
        (catagolue::parse(&lower), "r5b34t45s34t58 or r2b0000c0s0001e0")
    } else if birth_survival::recognises(&lower) {
        (birth_survival::parse(&lower), "B3/S23, B2-a/S12 or 345/2/4")
    } else {
        return None;
    };
    Some(outcome.map_err(|cause| malformed(text, cause, example)))
}

/// Finds a rule by its name, if that is known.
fn by_name(name: &str) -> Option<Result<Definition, RuleError>> {
    let is_named = |known: &&(_, &str, &str)| {
        names::same_name(known.1, name) || names::same_name(known.2, name)
    };
    if let Some(&(machine, name, _)) = MACHINES.iter().find(is_named) {
        let family = Family::VonNeumann(machine);
        return Some(Ok(Definition::with_look(
            name.into(),
            family,
            Neighbourhood::VonNeumann,
            machine.look(),
        )));
    }
    Some(match names::find(name)? {
        text if text.starts_with('@') => file::parse(text, name, is_rule_string).map(|mut rule| {
            rule.file = None;
            rule
        }),
        text => built_in(text),
    })
}

/// Describes a rule string that breaks its family's grammar.
fn malformed(text: &str, cause: String, example: &'static str) -> RuleError {
    RuleError::Malformed { text: text.chars().take(200).collect(), cause, example }
}

/// Returns the family of a lower-case rule string, if it is one that Lifescope does not run.
fn unsupported_family(text: &str) -> Option<&'static str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_range = text.strip_prefix('r').is_some_and(|rest| rest.starts_with(is_digit));
    let shape: String = text.chars().filter(|&c| !is_digit(c)).collect();
    if (text.starts_with("3d") && text.contains('/')) || matches!(text, "busyboxes" | "busyboxesw")
    {
        Some("3D")
    } else if text.starts_with("2pca4,") {
        Some("partitioned (PCA)")
    } else if is_range && text.contains(",p") {
        Some("probabilistic")
    } else if is_range && text.contains(",nf") {
        Some("far-neighbourhood (NF)")
    } else if ["/nk", "/nb", "/nfc", "/nfe", "/nc2", "/nc3", "/nv2"]
        .iter()
        .any(|it| text.ends_with(it))
    {
        Some("long-range isotropic")
    } else if text.ends_with(".lua") || (shape == "ckr" && text.ends_with(is_digit)) {
        Some("Lua script's")
    } else {
        None
    }
}
