//! The lists that can be searched: the built-in patterns, every command, and unsaved work.

use lifescope_workbench::{Command, FrontEnd, UnsavedWork, Workbench, find_patterns};

/// A list to choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choices {
    Patterns,
    Commands,
    UnsavedWork,
}

impl Choices {
    /// Returns its title, and the keys that work in it.
    pub(super) fn captions(self) -> [&'static str; 2] {
        match self {
            Self::Patterns => [" Patterns ", " Enter: open · Tab: place · Esc: close "],
            Self::Commands => [" Commands ", " Enter: do it · Esc: close "],
            Self::UnsavedWork => [" Unsaved work ", " Enter: restore · Del: delete · Esc: close "],
        }
    }

    /// Returns the characters that a name may take.
    pub(super) fn name_width(self) -> usize {
        if self == Self::UnsavedWork { 22 } else { 39 }
    }

    /// Says that the choices are guesses at a spelling, or why some words cannot be searched for.
    pub(super) fn remark(self, words: &str) -> Option<String> {
        (self == Self::Patterns).then(|| find_patterns(words).remark)?
    }

    /// Lists the choices that match some words. Each has a name, a word beside that and a
    /// description.
    pub(super) fn matching(self, words: &str, workbench: &Workbench) -> Vec<[String; 3]> {
        let key =
            |command: &Command| command.keys(FrontEnd::Terminal).first().map(ToString::to_string);
        match self {
            Self::Patterns => find_patterns(words)
                .entries
                .iter()
                .map(|it| [it.name, it.category, it.description].map(String::from))
                .collect(),
            Self::Commands => find_commands(words)
                .iter()
                .map(|it| [it.label.into(), key(it).unwrap_or_default(), String::new()])
                .collect(),
            Self::UnsavedWork => find_unsaved_work(words, workbench)
                .iter()
                .map(|it| [it.name.clone(), it.about(), format!("{} · {}", it.name, it.about())])
                .collect(),
        }
    }
}

/// Lists the terminal view's commands whose labels have all of some words, with those that start so
/// first.
pub(super) fn find_commands(words: &str) -> Vec<&'static Command> {
    let words = words.trim().to_lowercase();
    let label = |command: &Command| command.label.to_lowercase();
    let mut found: Vec<_> = Command::all().filter(|it| it.is_in(FrontEnd::Terminal)).collect();
    found.retain(|command| words.split_whitespace().all(|word| label(command).contains(word)));
    found.sort_by_key(|command| !label(command).starts_with(&words));
    found
}

/// Lists the unsaved work whose names have some words, the latest first.
pub(super) fn find_unsaved_work(words: &str, workbench: &Workbench) -> Vec<UnsavedWork> {
    let mut found = workbench.unsaved_work().unwrap_or_default();
    found.retain(|work| work.name.to_lowercase().contains(&words.trim().to_lowercase()));
    found
}
