//! Plaintext (`.cells`): comments that start with `!`, and then rows of `.` and `O`.

use std::io::Write;

use super::comments::notes;
use super::error::{ReadError, WriteError};
use super::read::parsed::ParsedFile;
use super::read::placement::Placement;
use super::read::row_builder::RowBuilder;
use super::rows;
use crate::model::world::World;
use crate::text::lines;

/// Says whether the text opens with a `!` line, and has nothing else but rows that line up.
pub(super) fn recognises(text: &str) -> bool {
    let rows = lines(text).map(|line| line.text.trim_end());
    let mut rows = rows.filter(|row| !row.is_empty() && !row.trim_start().starts_with('!'));
    let mut first_indent = None;
    text.trim_start().starts_with('!')
        && rows.all(|row| {
            let indent = row.len() - row.trim_start().len();
            indent == *first_indent.get_or_insert(indent)
                && row[indent..].bytes().all(|mark| b".Oo*Xx".contains(&mark))
        })
}

/// Reads a text that [`recognises`] accepts.
pub(super) fn read(text: &str) -> Result<ParsedFile, ReadError> {
    let mut file = ParsedFile::new("plaintext");
    let mut builder = RowBuilder::new(text.len());
    for line in lines(text.trim()) {
        if let Some(comment) = line.text.trim_start().strip_prefix('!') {
            file.read_labelled(comment);
            continue;
        }
        line.text.trim().bytes().for_each(|mark| builder.push_bits((mark != b'.').into(), 1));
        builder.next_row(1)?;
    }
    file.placement = Placement::Centred(builder.size());
    Ok(ParsedFile { pattern: builder.finish(), ..file })
}

/// Writes the notes and the bounding box.
pub(super) fn write(world: &World, out: &mut dyn Write) -> Result<(), WriteError> {
    let area = rows::within_limit(world.pattern().bounds().unwrap_or_default(), world)?;
    if world.notes().name.is_none() {
        writeln!(out, "!Name:")?;
    }
    notes::write(world.notes(), ["!Name: ", "!Author: ", "! "], out)?;
    Ok(rows::write(world.pattern(), &area, b'O', out)?)
}
