//! The places that a pattern can be opened or pasted from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lifescope_core::format::{self, Loaded, ReadOptions};
use lifescope_core::library::{self, Entry, Query};
use lifescope_core::random::SoupName;
use lifescope_core::{Board, Rule, source};
use serde::{Deserialize, Deserializer, Serialize};

use crate::names::{capitalised, file_name};
use crate::problem::Problem;

/// The extensions of the files that make up a rule.
const RULE_EXTENSIONS: [&str; 4] = ["rule", "table", "tree", "colors"];

/// Where rule files are looked for.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct RulePlaces {
    /// The names and the texts of those that were given to a browser.
    pub(crate) files: Vec<(String, String)>,
    pub(crate) folders: Vec<PathBuf>,
}

impl RulePlaces {
    /// Adds a rule file, in front of any other with its name.
    pub(crate) fn add(&mut self, file: &Source) {
        match file {
            Source::Upload(name, bytes) => {
                let text = format::decode(bytes).into();
                self.files.retain(|(other, _)| other != name);
                self.files.push((name.clone(), text));
            }
            Source::File(path) => _ = self.folders.splice(..0, path.parent().map(PathBuf::from)),
            _ => {}
        }
    }

    /// Reads a typed rule, which may name a rule file, and any board in its suffix.
    pub(crate) fn find_rule(self, text: &str) -> Result<(Rule, Option<Board>), Problem> {
        Ok(source::find_rule_with(text, &self.into_options())?)
    }

    /// Returns the options for reading with these places.
    fn into_options(self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.rule_files = self.files;
        options.rule_folders = self.folders;
        options
    }
}

/// Where a pattern comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Source {
    /// A file in any format.
    File(PathBuf),
    /// The name and the bytes of a file that has no path, as a browser gives them.
    Upload(
        String,
        #[serde(serialize_with = "<[u8]>::serialize", deserialize_with = "shared_bytes")] Arc<[u8]>,
    ),
    /// Pasted text in any format.
    Text(String),
    /// The text that a link to the web page carries: a pattern, or a name.
    Link(String),
    /// Whatever the command line takes as a pattern, such as a built-in name or an apgcode.
    Name(String),
    /// The apgcode of an object in a census, and the rule that it was found in.
    Object(String, Rule),
    /// A soup of a search, and its rule.
    Soup(SoupName, Rule),
    /// A built-in pattern. It cannot be serialised, and so must be the last variant.
    #[serde(skip)]
    Entry(&'static Entry),
}

/// Deserialises bytes that are to be shared.
fn shared_bytes<'de, D: Deserializer<'de>>(input: D) -> Result<Arc<[u8]>, D::Error> {
    Vec::deserialize(input).map(Arc::from)
}

/// The built-in patterns to show for a search.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PatternSearch {
    /// Those that match, the best first, or else those with similar names.
    pub entries: Vec<&'static Entry>,
    /// That these are guesses at the spelling, or why the search cannot be read.
    pub remark: Option<String>,
}

/// Searches the built-in patterns by words and facts.
pub fn find_patterns(words: &str) -> PatternSearch {
    let (entries, remark) = match Query::parse(words).map(|query| query.entries()) {
        Err(error) => (Vec::new(), Some(capitalised(&Problem::from(error).to_string()))),
        Ok(found) if found.is_empty() => {
            let guesses = library::suggestions(words);
            let remark = "Nothing matches. These are guesses at the spelling.";
            let remark = (!guesses.is_empty()).then(|| remark.into());
            (guesses, remark)
        }
        Ok(found) => (found, None),
    };
    PatternSearch { entries, remark }
}

impl Source {
    /// Returns the name of its file, if it is one.
    pub(crate) fn file_name(&self) -> Option<String> {
        match self {
            Self::File(path) => Some(file_name(path)),
            Self::Upload(name, _) => Some(file_name(name.as_ref())),
            _ => None,
        }
    }

    /// Returns the name of the rule that it is a file of, if it is that and not a pattern.
    pub(crate) fn rule_name(&self) -> Option<String> {
        let name = self.file_name()?;
        let extension = Path::new(&name).extension()?.to_str()?;
        let is_rule = RULE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
        is_rule.then(|| name[..name.len() - extension.len() - 1].into())
    }

    /// Reads the pattern. It is on the infinite plane unless it names a board, or is a typed
    /// 25×25 grid, which is on the classic board.
    pub fn load(&self, rule_folders: &[PathBuf]) -> Result<Loaded, Problem> {
        self.load_with(RulePlaces { files: Vec::new(), folders: rule_folders.into() })
    }

    /// Does the same, with any places for rule files.
    pub(crate) fn load_with(&self, rules: RulePlaces) -> Result<Loaded, Problem> {
        let mut options = rules.into_options();
        if let Self::Object(_, rule) | Self::Soup(_, rule) = self {
            options.known_rule = Some(rule.clone());
        }
        let read = |bytes: &[u8], origin: &str| {
            format::read(bytes, &options).map_err(|error| error.within(origin))
        };
        let mut loaded = match self {
            Self::File(path) => source::load_file(path, &options),
            Self::Entry(entry) => entry.load(&options),
            Self::Upload(name, bytes) => read(bytes, name),
            Self::Text(text) => read(text.as_bytes(), "the pasted text"),
            Self::Link(text) if text.contains(['$', '!', '\n']) => {
                read(text.as_bytes(), "the link")
            }
            Self::Link(name) | Self::Name(name) => source::load(name, &options),
            Self::Object(apgcode, _) => read(apgcode.as_bytes(), "the object"),
            Self::Soup(name, _) => source::load(name.to_string(), &options),
        }?;
        if let Some(classic) = loaded.on_classic_board.take() {
            loaded.world = classic;
        }
        Ok(loaded)
    }
}
