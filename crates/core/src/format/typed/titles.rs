//! Keeps the lines of text around a grid or a list of pairs.

use super::marks::{comment, has_word, is_gap};
use crate::format::read::parsed::ParsedFile;

/// Keeps a line of text as the rule, the name or a comment. The first plain line is the name.
pub(super) fn read(text: &str, line: usize, file: &mut ParsedFile) {
    let title = text.trim_matches(is_gap);
    if file.read_rule_line(title, line) {
        return;
    }
    match comment(text) {
        Some(comment) => file.read_labelled(comment),
        None if !has_word(title) || title.starts_with("Generation ") => {}
        None if file.notes.name.is_none() && !title.contains(':') => {
            file.read_labelled(&format!("name:{title}"));
        }
        None => file.read_labelled(title),
    }
}
