//! Rule strings that end in `History`.

use crate::model::rule::definition::Definition;
use crate::model::rule::families::Family;
use crate::model::rule::families::history::COLORS;

/// Adds the history states to a two-state rule.
pub(super) fn extend(base: Definition) -> Result<Definition, String> {
    let Family::Blocks([table, _]) = base.family else {
        return Err("History goes only with a rule of nearest neighbours".into());
    };
    if base.states != 2 || base.has_b0 {
        return Err("History goes only with a two-state rule without B0".into());
    }
    let stem = if base.name == "B3/S23" { "Life" } else { &base.name };
    let mut rule =
        Definition::new(format!("{stem}History"), 7, Family::History(table), base.neighbourhood);
    rule.colors = COLORS.map(Some).into();
    rule.plain = Some(base.into_rule());
    Ok(rule)
}
