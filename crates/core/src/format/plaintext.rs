//! Plaintext (`.cells`): comments that start with `!`, and then rows of `.` and `O`.

use std::io::Write;

use super::canvas::Canvas;
use super::{Draft, ReadError, WriteError, notes, rows};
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
pub(super) fn read(text: &str) -> Result<Draft, ReadError> {
    let mut draft = Draft::default();
    let mut canvas = Canvas::new(text.len());
    for line in lines(text.trim()) {
        if let Some(comment) = line.text.trim_start().strip_prefix('!') {
            draft.read_labelled(comment);
            continue;
        }
        line.text.trim().bytes().for_each(|mark| canvas.push_bits((mark != b'.').into(), 1));
        canvas.next_row(1)?;
    }
    let size = canvas.size();
    Ok(Draft { notes: draft.notes, ..Draft::centred("plaintext", canvas.finish(), size) })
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
