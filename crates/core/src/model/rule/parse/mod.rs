//! Works out which rule some text means: a rule string, a rule file's name, or a known name.

mod alternating;
mod birth_survival;
mod catagolue;
mod hensel;
mod map;
mod margolus;
mod marks;
mod range;
mod shape;
mod span;
mod strings;
mod triangular;
mod wolfram;

use std::str::FromStr;

use super::definition::{Definition, Rule};
use super::error::RuleError;
use super::traits::Background;
use super::validate::file_name;
use super::{file, names};
use strings::{built_in, is_rule_string};

/// A function that returns the text of `NAME.rule`, if there is one.
type FindFile<'a> = &'a dyn Fn(&str) -> Option<String>;

impl Rule {
    /// Reads a rule string, or the name of a rule file or a known rule.
    ///
    /// `find_file` is given a name with no folder in it, and returns the text of `NAME.rule` if
    /// there is one. A file wins over a known name, unless they are the same rule. A file for a
    /// built-in rule, such as `B3_S23.rule`, gives it colours, names and icons.
    pub fn resolve(
        text: &str,
        find_file: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, RuleError> {
        let text = text.trim();
        let contents = file_name(text).and_then(|name| find_file(&name));
        let rule = match (built_in(text), &contents) {
            (Ok(rule), Some(contents))
                if !file::has_transitions(contents) || is_rule_string(text) =>
            {
                rule
            }
            (known, Some(contents)) => {
                let from_file = file::parse(contents, text, is_rule_string)?;
                match known {
                    Ok(known) if computes_the_same(&known, &from_file) => known,
                    _ => from_file,
                }
            }
            (known, None) => known?,
        };
        Ok(with_look_from_files(rule, contents, find_file).into_rule())
    }

    /// Reads the text of a `.rule` file.
    pub fn from_rule_file(text: &str) -> Result<Self, RuleError> {
        file::parse(text, "", is_rule_string).map(Definition::into_rule)
    }

    /// Says whether a name is a rule string that no rule file with transitions may have.
    #[doc(hidden)]
    pub fn is_reserved_name(name: &str) -> bool {
        is_rule_string(name)
    }

    /// Says whether the text of a rule file gives transitions, and not just colours or the like.
    #[doc(hidden)]
    pub fn file_has_transitions(text: &str) -> bool {
        file::has_transitions(text)
    }

    /// Lists the names of the preset rules, which parse like any rule string.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        names::PRESETS.iter().map(|preset| preset.0)
    }

    /// Returns a note for the user if this rule was found by a preset's name, and LifeViewer means
    /// another rule by that name.
    pub(crate) fn note_on_name(&self, text: &str) -> Option<String> {
        let (name, other) =
            names::community().find(|known| known.0.eq_ignore_ascii_case(text.trim()))?;
        let is_preset = names::preset(name).is_some() && self.rule_file().is_none();
        (is_preset && built_in(other).ok()?.family != *self.family())
            .then(|| format!("{name} is {self} here, but in LifeViewer it is {other}"))
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads a rule string or a known name.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::resolve(text, &|_| None)
    }
}

/// Says whether a built-in rule and a rule file are known to give the same next states.
fn computes_the_same(known: &Definition, from_file: &Definition) -> bool {
    let reduced = |definition: &Definition| {
        let Definition { name, states, family, neighbourhood, .. } = definition;
        let rule =
            Definition::new(name.clone(), *states, family.clone(), *neighbourhood).into_rule();
        rule.decision_tree(false).filter(|_| !rule.alternates())?.reduced()
    };
    known.states == from_file.states
        && known.background == Background::Dead
        && reduced(known).is_some_and(|tree| Some(tree) == reduced(from_file))
}

/// Gives a rule the colours, names and icons of its file, whose `contents` may have been found
/// already. A rule named `Family-Member` gets any that it still lacks from `Family-shared.rule`.
fn with_look_from_files(
    mut rule: Definition,
    contents: Option<String>,
    find_file: FindFile,
) -> Definition {
    let find = |name: &str| find_file(&file_name(name)?);
    let shared = || find(&format!("{}-shared", rule.name.rsplit_once('-')?.0));
    let files = [contents.or_else(|| find(&rule.name)), rule.file.as_ref().and_then(|_| shared())];
    for text in files.into_iter().flatten().rev() {
        let mut look = file::read_look(&text, rule.states);
        look.fill_in_from(rule.look);
        rule.look = look;
    }
    rule
}
