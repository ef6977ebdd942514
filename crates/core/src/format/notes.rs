//! Reads and writes a pattern's name, author and comments.

use std::io::{self, Write};

use super::{Draft, bordered};
use crate::model::world::Notes;
use crate::text::{lines, printable, strip_word};

/// What opens a line that gives the name, the author and a comment.
pub(super) type Tags = [&'static str; 3];

/// The tags of RLE and Macrocell.
pub(super) const HASH_TAGS: Tags = ["#N ", "#O ", "#C "];

impl Draft {
    /// Takes in a line such as `#N name`, given without its `#`.
    pub(super) fn read_tagged(&mut self, line: &str) {
        let (tag, text) = line.split_at_checked(1).unwrap_or(("", line));
        let is_tag = text.is_empty() || text.starts_with(char::is_whitespace);
        match tag {
            "N" | "n" if is_tag && self.notes.name.is_none() => self.notes.name = label(text),
            "O" | "o" if is_tag && self.notes.author.is_none() => self.notes.author = label(text),
            "C" | "c" | "D" | "d" if is_tag => self.add_comment(text),
            _ if is_tag && tag.starts_with(char::is_alphabetic) => self.add_comment(text),
            _ => self.add_comment(line),
        }
    }

    /// Takes in a comment, which may be `Name: ...` or `Author: ...`.
    pub(super) fn read_labelled(&mut self, text: &str) {
        let after = |word| strip_word(text.trim_start(), word);
        match (after("name:"), after("author:")) {
            (Some(name), _) if self.notes.name.is_none() => self.notes.name = label(name),
            (_, Some(author)) if self.notes.author.is_none() => self.notes.author = label(author),
            _ => self.add_comment(text),
        }
    }

    /// Keeps a line of comment, less the space that follows its tag.
    pub(super) fn add_comment(&mut self, text: &str) {
        let text = text.strip_prefix(' ').unwrap_or(text);
        let is_checksum =
            text.strip_prefix(bordered::MARK).is_some_and(|rest| rest.starts_with("checksum "));
        if !(is_checksum || self.border.read(text) || self.read_rule_piece(text)) {
            self.notes.comments.push(printable(text).trim_end().into());
        }
    }
}

/// Tidies a name, which may be blank.
pub(super) fn label(text: &str) -> Option<String> {
    Some(printable(text).trim().to_string()).filter(|text| !text.is_empty())
}

/// Writes the notes, each line behind a tag, so that none can be taken for data.
pub(super) fn write(notes: &Notes, tags: Tags, out: &mut dyn Write) -> io::Result<()> {
    let mut write_line = |tag: &str, text: &str| {
        let text = printable(text);
        let guard = if text.starts_with(bordered::MARK) { " " } else { "" };
        writeln!(out, "{}", format!("{tag}{guard}{text}").trim_end())
    };
    notes.name.iter().try_for_each(|name| write_line(tags[0], name))?;
    notes.author.iter().try_for_each(|author| write_line(tags[1], author))?;
    for comment in &notes.comments {
        lines(&format!("{comment}\n")).try_for_each(|line| write_line(tags[2], line.text))?;
    }
    Ok(())
}
