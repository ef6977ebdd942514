//! Alternating rules, such as `B3/S23|B36/S125`: the first rule steps from even generations, and
//! the second from odd ones. Two rules in range notation go the other way round, as they do in
//! LifeViewer.

use crate::model::rule::definition::Definition;
use crate::model::rule::families::Family;
use crate::model::rule::families::range::RangeRule;
use crate::model::rule::traits::Background;

/// Joins two rules into one that alternates.
pub(super) fn join(even: Definition, odd: Definition) -> Result<Definition, String> {
    if [even.background, odd.background] != [Background::Dead; 2] {
        return Err("a rule that brings empty space to life cannot alternate".into());
    }
    if even.states != odd.states {
        return Err("the two rules have different numbers of states".into());
    }
    let is_wolfram = [&even, &odd].iter().any(|rule| rule.name.starts_with('W'));
    let family = match (even.family, odd.family) {
        (Family::Blocks([first, _]), Family::Blocks([second, _]))
            if even.neighbourhood == odd.neighbourhood && !is_wolfram =>
        {
            Family::Blocks([first, second])
        }
        (Family::Margolus([first, _]), Family::Margolus([second, _])) => {
            Family::Margolus([first, second])
        }
        (Family::Range(first), Family::Range(second))
            if (&first.shape, &first.state_weights) == (&second.shape, &second.state_weights) =>
        {
            let ([a, _], [b, _]) = (first.transitions, second.transitions);
            let transitions = if even.name.starts_with('R') { [b, a] } else { [a, b] };
            Family::Range(RangeRule { transitions, ..first })
        }
        _ => {
            let kinds = "two Life-like, two range or two Margolus rules";
            return Err(format!("only {kinds} with the same neighbourhood can alternate"));
        }
    };
    let name = format!("{}|{}", even.name, odd.name);
    let mut rule = Definition::new(name, even.states, family, even.neighbourhood);
    rule.starts_at_corner = even.starts_at_corner;
    Ok(rule)
}
