//! The names that may stand for both a built-in rule and a rule file.
//!
//! A saved pattern whose rule is `W110` opens under the built-in rule, in Golly too. So the rule in a
//! script's `W110.rule` is named `W110-file`, and only the script sees it as `W110`.

use lifescope_core::Rule;

/// What is added to the name of a rule file that is also a rule string.
const FILE_SUFFIX: &str = "-file";
/// The lower-case endings of Golly's rules with extra states.
const SUPER_ENDINGS: [&str; 3] = ["history", "super", "investigator"];

/// Says whether one of Golly's algorithms other than RuleLoader takes a name, of those that a file
/// can have. Lifescope has more: presets, odd Wolfram rules, and other programs' notations.
pub(crate) fn is_built_into_golly(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    if let Some(number) = name.strip_prefix('w') {
        return number.parse::<u8>().is_ok_and(|it| it.is_multiple_of(2));
    }
    match SUPER_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)) {
        Some(plain) => plain == "life" || is_birth_and_survival(plain),
        None => ["jvn29", "nobili32", "hutton32"].contains(&&*name) || is_birth_and_survival(&name),
    }
}

/// Says whether a name is one that RuleLoader takes for Conway's Life, without looking for a file.
pub(super) fn is_conways(name: &str) -> bool {
    ["B3/S23", "B3S23", "23/3"].iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// Returns the name that Lifescope gives to a rule file whose own is a rule string.
pub(super) fn with_file_suffix(name: &str) -> String {
    name.replace('/', "_") + FILE_SUFFIX
}

/// Returns the name that a rule's file had, if Lifescope has given it another.
pub(crate) fn original_name(rule: &Rule) -> Option<String> {
    let name = rule.to_string();
    name.strip_suffix(FILE_SUFFIX).filter(|it| Rule::is_reserved_name(it)).map(String::from)
}

/// Returns the text of a rule file with another name in its `@RULE` line.
pub(super) fn renamed_file(text: &str, name: &str) -> String {
    let is_title = |line: &&str| {
        line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("@RULE"))
    };
    match text.split(['\n', '\r']).find(is_title) {
        Some(title) => text.replace(title, &format!("@RULE {name}")),
        None => format!("@RULE {name}\n{text}"),
    }
}

/// Says whether lower-case text is spelt as Golly's two-state and Generations rules are.
fn is_birth_and_survival(text: &str) -> bool {
    let is_allowed = |it: char| it.is_ascii_digit() || "bs/_-hvcekainyqjrtwz".contains(it);
    let starts_well = text.starts_with(|it: char| it.is_ascii_digit() || "bs/_".contains(it));
    let is_word = text.chars().all(char::is_alphabetic);
    text.starts_with("map") || (starts_well && !is_word && text.chars().all(is_allowed))
}
