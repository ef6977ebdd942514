//! Works out which rule some text means: a rule string, a rule file's name, or a preset.

mod birth_survival;
mod hensel;
mod history;
mod map;
mod presets;
mod range;

use std::str::FromStr;

use super::definition::{Definition, Rule};
use super::error::RuleError;
use super::file;
use super::validate::is_file_name;

/// The most characters in a rule string or name.
const LONGEST_TEXT: usize = 10_000;

impl Rule {
    /// Reads a rule string, or the name of a rule file or a preset.
    ///
    /// `find_file` is given a name with no folder in it, and returns the text of `NAME.rule` if
    /// there is one. A file wins over a preset of the same name, unless they are the same rule.
    pub fn resolve(
        text: &str,
        find_file: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, RuleError> {
        let text = text.trim();
        let is_name = is_file_name(text);
        let built_in = built_in(text).map(Definition::into_rule);
        let Some(contents) = (is_name && !is_rule_string(text)).then(|| find_file(text)).flatten()
        else {
            return built_in;
        };
        let from_file = file::parse(&contents, text, is_rule_string)?.into_rule();
        Ok(built_in.ok().filter(|rule| rule.computes_the_same_as(&from_file)).unwrap_or(from_file))
    }

    /// Reads the text of a `.rule` file.
    pub fn from_rule_file(text: &str) -> Result<Self, RuleError> {
        file::parse(text, "", is_rule_string).map(Definition::into_rule)
    }

    /// Lists the names of the preset rules, which parse like any rule string.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        presets::PRESETS.iter().map(|preset| preset.0)
    }

    /// Says whether two rules of nearest neighbours are known to give the same next states.
    fn computes_the_same_as(&self, other: &Self) -> bool {
        let reduced = |rule: &Self| rule.decision_tree(false).and_then(|tree| tree.reduced());
        self.states() == other.states()
            && !self.has_b0()
            && reduced(self).is_some_and(|tree| Some(tree) == reduced(other))
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads a rule string or a preset's name.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::resolve(text, &|_| None)
    }
}

/// Says whether a text is a rule string such as `B3/S23`, which no rule file may have as its name.
fn is_rule_string(text: &str) -> bool {
    presets::find(text).is_none() && !text.ends_with("History") && built_in(text).is_ok()
}

/// Reads a rule that needs no file.
fn built_in(text: &str) -> Result<Definition, RuleError> {
    let malformed = |example| {
        move |cause| RuleError::Malformed { text: text.chars().take(200).collect(), cause, example }
    };
    if text.len() > LONGEST_TEXT {
        return Err(malformed("B3/S23")(format!("it is longer than {LONGEST_TEXT} characters")));
    }
    let compact: String = text.split_whitespace().collect();
    let lower = compact.to_ascii_lowercase();
    if let Some(base) = lower.strip_suffix("history").filter(|base| !base.ends_with("history")) {
        return match built_in(&compact[..base.len()]) {
            Ok(base) => history::extend(base).map_err(malformed("B36/S23History")),
            Err(RuleError::Unknown { .. }) => Err(RuleError::Unknown { name: text.into() }),
            Err(error) => Err(error),
        };
    }
    if lower.starts_with("map") && lower.len() >= 9 {
        map::parse_map(&compact[3..]).map_err(malformed("MAPAAD//w"))
    } else if let Some(number) = lower.strip_prefix('w').filter(|rest| rest.parse::<u32>().is_ok())
    {
        map::parse_wolfram(number).map_err(malformed("W110"))
    } else if range::recognises(&lower) {
        range::parse(&lower).map_err(malformed("R5,C0,M1,S34..58,B34..45,NM or R2,C2,S6-9,B7-8,NN"))
    } else if birth_survival::recognises(&lower) {
        birth_survival::parse(&lower).map_err(malformed("B3/S23, B2-a/S12 or 345/2/4"))
    } else {
        named(text)
    }
}

/// Finds a preset by its name.
fn named(name: &str) -> Result<Definition, RuleError> {
    match (presets::find(name), presets::golly_only(name)) {
        (Some(text), _) if text.starts_with('@') => {
            let mut rule = file::parse(text, name, is_rule_string)?;
            rule.file = None;
            Ok(rule)
        }
        (Some(text), _) => built_in(text),
        (None, Some(name)) => Err(RuleError::Unsupported { name }),
        (None, None) => Err(RuleError::Unknown { name: name.into() }),
    }
}
