//! Small checks that rule strings and rule files share.

/// Reads a number of states.
pub(super) fn parse_states(text: &str) -> Result<u16, String> {
    let states = text.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| format!("the number of states must be from 2 to 256, not {text:?}"))
}

/// Says whether `NAME.rule` would be a plain file name, which cannot lead to another folder.
pub(super) fn is_file_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_+.'&()".contains(c);
    (1..=200).contains(&name.len()) && !name.starts_with('.') && name.chars().all(is_allowed)
}
