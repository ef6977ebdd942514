//! The places that a pattern can be opened or pasted from.

use std::path::PathBuf;
use std::sync::Arc;

use lifescope_core::format::{self, Loaded, ReadOptions};
use lifescope_core::library::{self, Entry};
use lifescope_core::random::SoupName;
use lifescope_core::{Rule, source};

use crate::problem::Problem;

/// Where a pattern comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// A file in any format.
    File(PathBuf),
    /// A built-in pattern.
    Entry(&'static Entry),
    /// The name and the bytes of a file that has no path, as a browser gives them.
    Upload(String, Arc<[u8]>),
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
}

/// Lists the built-in patterns that match some words, with matches by name first. If none
/// matches, it lists those with similar names.
pub fn find_patterns(words: &str) -> Vec<&'static Entry> {
    let (mut found, named) = (library::search(words), library::find(words));
    let words = words.trim().to_lowercase();
    found.sort_by_key(|&entry| (Some(entry) != named, !entry.name.to_lowercase().contains(&words)));
    if found.is_empty() { library::suggestions(&words) } else { found }
}

impl Source {
    /// Reads the pattern. It is on the infinite plane unless it names a board, or is a typed
    /// 25×25 grid, which is on the classic board.
    pub fn load(&self, rule_folders: &[PathBuf]) -> Result<Loaded, Problem> {
        let mut options = ReadOptions::default();
        options.rule_folders = rule_folders.into();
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
