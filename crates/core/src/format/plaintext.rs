//! Plaintext (`.cells`): comments that start with `!`, and then rows of `.` and `O`.
//!
//! David Bell's dblife files are the same, except that a mark may have a count, as in `23.O15.3O`.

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
                && (row[indent..].bytes().all(|mark| b".Oo*Xx".contains(&mark))
                    || is_dblife(&row[indent..]))
        })
}

/// Says whether a row is dblife's: marks with counts, or a command such as `5k10h@`, which only
/// moves the cursor of that program.
fn is_dblife(row: &str) -> bool {
    let has_only = |marks: &str| row.chars().all(|c| c.is_ascii_digit() || marks.contains(c));
    (has_only(".O") && row.ends_with(['.', 'O'])) || (has_only("hjkl@!") && row.contains('@'))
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
        let mut count = 0_i64;
        for mark in if line.text.contains('@') { "" } else { line.text.trim() }.bytes() {
            match mark {
                b'0'..=b'9' => {
                    count = count.saturating_mul(10).saturating_add((mark - b'0').into())
                }
                _ if count == 0 => builder.push_bits((mark != b'.').into(), 1),
                _ => {
                    let run = builder.push_run((mark != b'.').into(), std::mem::take(&mut count));
                    run.map_err(|error| error.on_line(line.number))?;
                }
            }
        }
        builder.next_row(1)?;
    }
    file.placement = Placement::Centred(builder.size());
    Ok(ParsedFile { pattern: builder.finish(), ..file })
}

/// Writes the notes and the bounding box.
pub(super) fn write(world: &World, out: &mut dyn Write) -> Result<(), WriteError> {
    let area = rows::within_limit(rows::box_keeping_parity(world), world)?;
    if world.notes().name.is_none() {
        writeln!(out, "!Name:")?;
    }
    notes::write(world.notes(), ["!Name: ", "!Author: ", "! "], out)?;
    Ok(rows::write(world.pattern(), &area, b'O', out)?)
}
