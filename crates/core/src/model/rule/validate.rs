//! Small checks that rule strings and rule files share.

/// Reads a number of states.
pub(super) fn parse_states(text: &str) -> Result<u16, String> {
    let states = text.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| format!("the number of states must be from 2 to 256, not {text:?}"))
}

/// Returns the `NAME` of a rule's `NAME.rule`, in which `_` stands for a slash. There is none
/// unless that is a plain file name, which cannot lead to another folder.
pub(super) fn file_name(rule: &str) -> Option<String> {
    let name = rule.replace('/', "_");
    let is_allowed = |c: char| c.is_alphanumeric() || "-_+.'&()".contains(c);
    Some(name).filter(|it| {
        (1..=200).contains(&it.len()) && !it.starts_with('.') && it.chars().all(is_allowed)
    })
}
