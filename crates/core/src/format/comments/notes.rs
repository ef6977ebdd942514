//! Writes a pattern's name, author and comments.

use std::io::{self, Write};

use crate::model::world::Notes;
use crate::text::{lines, printable};

/// Starts each comment that Lifescope writes for its own use. The 1 is their version.
pub(crate) const OWN_PREFIX: &str = "lifescope/1 ";

/// What starts the line for the name, for the author, and for a comment.
type Tags = [&'static str; 3];

/// The tags of RLE and Macrocell.
pub(in crate::format) const HASH_TAGS: Tags = ["#N ", "#O ", "#C "];

/// Writes the notes, with a tag at the start of each line, so that none can be taken for data.
pub(in crate::format) fn write(notes: &Notes, tags: Tags, out: &mut dyn Write) -> io::Result<()> {
    let mut write_line = |tag: &str, text: &str| {
        let text = printable(text);
        // An extra space keeps a user's comment from being read as one of Lifescope's own.
        let guard = if text.starts_with(OWN_PREFIX) { " " } else { "" };
        writeln!(out, "{}", format!("{tag}{guard}{text}").trim_end())
    };
    notes.name.iter().try_for_each(|name| write_line(tags[0], name))?;
    notes.author.iter().try_for_each(|author| write_line(tags[1], author))?;
    for comment in &notes.comments {
        lines(&format!("{comment}\n")).try_for_each(|line| write_line(tags[2], line.text))?;
    }
    Ok(())
}
