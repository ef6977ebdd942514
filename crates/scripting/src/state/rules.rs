//! Finds the rule that a script names, in Golly's order.
//!
//! Golly asks the layer's algorithm first, and then each of the others, with RuleLoader last. So a
//! rule file wins over one of Golly's built-in rules only while the algorithm is RuleLoader.

use std::path::{Path, PathBuf};

use lifescope_core::format::{self, Loaded, ReadError, ReadOptions};
use lifescope_core::{Board, Rule, RuleError, source};

use super::algorithm::Algorithm;
use super::rule_names::{is_built_into_golly, is_conways, renamed_file, with_file_suffix};
use super::session::Session;
use crate::value::Failure;

impl Session<'_> {
    /// Keeps a rule's file, so that the rule can later be set by its name.
    pub(crate) fn remember_rule(&mut self, rule: &Rule) {
        if let Some(text) = rule.rule_file() {
            self.remember_rule_file(&rule.to_string(), text);
        }
    }

    /// Keeps the text of `NAME.rule`.
    pub(crate) fn remember_rule_file(&mut self, name: &str, text: &str) {
        let name = rule_file_name(name);
        self.known_rules.retain(|(other, _)| *other != name);
        self.known_rules.push((name, text.into()));
    }

    /// Returns the rule that a text stands for under the layer's algorithm, and any board in its
    /// suffix.
    pub(crate) fn find_rule(&mut self, text: &str) -> Result<(Rule, Option<Board>), Failure> {
        let (usual, board) = self.with_rule_files(|it| source::find_rule_with(text, &it))?;
        let name = without_board(text);
        let rule = match (self.prefers_file(name), usual.rule_file()) {
            (true, None) => self.rule_from_reserved_file(name, None)?,
            (false, Some(_)) => name.parse().ok(),
            _ => None,
        };
        Ok((rule.unwrap_or(usual), board))
    }

    /// Reads a pattern file. A rule file stands in for a built-in rule where Golly prefers it, and
    /// where the pattern has states that the built-in rule lacks.
    pub(crate) fn load_pattern(&mut self, path: &Path) -> Result<Loaded, Failure> {
        let usual = self.with_rule_files(|options| source::load_file(path, &options));
        let stated = match &usual {
            Ok(loaded) if loaded.world.rule().rule_file().is_some() => None,
            Ok(loaded) => loaded.stated_rule.clone(),
            Err(_) => {
                source::load_file(path, &with_all_states()).ok().and_then(|it| it.stated_rule)
            }
        };
        if let Some(name) = stated.as_deref().map(without_board)
            && (usual.is_err() || self.prefers_file(name))
            && let Some(rule) = self.rule_from_reserved_file(name, path.parent())?
        {
            let mut options = ReadOptions::default();
            options.known_rule = Some(rule);
            return Ok(source::load_file(path, &options)?);
        }
        Ok(usual?)
    }

    /// Reads something that may name a rule file.
    ///
    /// A file in the user's folders comes before one that was remembered, since the script may have
    /// just written it. Golly's own come last, as it is slow to find that one is a built-in rule.
    pub(crate) fn with_rule_files<T>(
        &self,
        read: impl Fn(ReadOptions) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let mut options = ReadOptions::default();
        options.rule_folders = self.folders.for_own_rules();
        let is_in_folder = |name| options.rule_folders.iter().any(|it| it.join(name).is_file());
        let remembered = self.known_rules.iter().filter(|(name, _)| !is_in_folder(name));
        options.rule_files = remembered.cloned().collect();
        read(options.clone()).or_else(|_| {
            options.rule_folders.extend(self.folders.in_golly("Rules"));
            read(options)
        })
    }

    /// Reads a pattern only for its cells, and says whether they make a multi-state list. It need
    /// not fit its board, and its rule need not be known.
    pub(crate) fn read_cells(
        &self,
        read: impl Fn(&ReadOptions) -> Result<Loaded, ReadError>,
    ) -> Result<(Loaded, bool), Failure> {
        let on_plane = |mut options: ReadOptions| {
            options.board = Some(Board::INFINITE);
            read(&options)
        };
        if let Ok(loaded) = self.with_rule_files(on_plane) {
            let is_multistate = loaded.world.rule().states() > 2;
            return Ok((loaded, is_multistate));
        }
        let loaded = on_plane(with_all_states())?;
        let is_multistate = loaded.world.pattern().highest_state() > 1;
        Ok((loaded, is_multistate))
    }

    /// Says whether Golly would look for a rule file with a name, before any built-in rule.
    fn prefers_file(&mut self, name: &str) -> bool {
        match self.universe().stepping.algorithm {
            Algorithm::RuleLoader => !is_conways(name),
            _ => !is_built_into_golly(name),
        }
    }

    /// Reads the rule file, if there is one with transitions, for a name that the core always takes
    /// for a rule string. It looks in any `first` folder before the usual places.
    fn rule_from_reserved_file(
        &mut self,
        name: &str,
        first: Option<&Path>,
    ) -> Result<Option<Rule>, Failure> {
        let new_name = with_file_suffix(name);
        let file_names = [name, &new_name].map(rule_file_name);
        let folders = first.map(PathBuf::from).into_iter().chain(self.folders.for_own_rules());
        let path = folders.map(|folder| folder.join(&file_names[0])).find(|it| it.is_file());
        let remembered = self.known_rules.iter().rfind(|it| file_names.contains(&it.0));
        if (path.is_none() && remembered.is_none()) || !Rule::is_reserved_name(name) {
            return Ok(None);
        }
        let in_folder = path.as_deref().map(read_rule_file).transpose()?;
        let text = in_folder.or_else(|| remembered.map(|it| it.1.clone()));
        let Some(text) = text.filter(|it| Rule::file_has_transitions(it)) else { return Ok(None) };
        let renamed = renamed_file(&text, &new_name);
        let rule = Rule::from_rule_file(&renamed).map_err(|error| in_file_of(name, error))?;
        self.remember_rule(&rule);
        Ok(Some(rule))
    }
}

/// Reads the text of a rule file.
pub(crate) fn read_rule_file(path: &Path) -> Result<String, ReadError> {
    let bytes = source::read_file(path).map_err(|error| error.within(&path.to_string_lossy()))?;
    Ok(format::decode(&bytes).into_owned())
}

/// Makes an error name the file of a rule, where it has the name that the rule was given.
fn in_file_of(rule: &str, mut error: RuleError) -> RuleError {
    if let RuleError::File { name, .. } = &mut error {
        *name = rule.replace('/', "_");
    }
    error
}

/// Returns the name of a rule's file.
fn rule_file_name(rule: &str) -> String {
    format!("{}.rule", rule.replace('/', "_"))
}

/// Returns the part of a rule's text that comes before any board.
fn without_board(text: &str) -> &str {
    text.split(':').next().unwrap_or_default().trim()
}

/// Returns options under which a pattern is read whatever its rule and its states.
fn with_all_states() -> ReadOptions {
    let mut options = ReadOptions::default();
    options.known_rule = "/2/256".parse().ok();
    options
}
