//! Decides whether a typed text is JSON, a spreadsheet, number pairs or a grid, and reads it.

use super::json::{self, Cells};
use super::lines::GridText;
use super::{boards, columns, grid, live_mark, pairs, segments};
use crate::format::error::ReadError;
use crate::format::read::memory;
use crate::format::read::options::ReadOptions;
use crate::format::read::parsed::ParsedFile;
use crate::model::message::{Message, Remedy};
use crate::text::{printable, quoted};

/// Reads a typed grid, a list of pairs, a spreadsheet of cells, or JSON.
pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<ParsedFile, ReadError> {
    require_memory(text)?;
    let Some(document) = json::parse(text).transpose()? else {
        return columns::read(text, options).unwrap_or_else(|| read_plain(text, false, options));
    };
    let file = match document.cells {
        Cells::Points(points) => {
            let points: Vec<_> = points.into_iter().map(|point| (1, point)).collect();
            pairs::read_points(&points, options, text.len())
        }
        Cells::List(list) => read_plain(&list, true, options),
    };
    // The list was written out anew, so a line number in it would mean nothing.
    let mut file = file.map_err(|error| error.on_line(None))?;
    file.rule = document.rule;
    file.read_rule_line(&document.heading, 1);
    file.notices.extend(document.ignored_flag.map(|name| {
        let text = format!("the field {} was ignored, so every cell is alive", quoted(&name));
        Message::new(text, "name it alive, if it says which cells are")
    }));
    file.notes.name = document.name.as_deref().map(printable);
    Ok(file)
}

/// Fails unless there is the memory to keep the text's lines, lists and fields apart.
fn require_memory(text: &str) -> Result<(), ReadError> {
    let count = |bytes: &[u8; 3]| {
        memchr::memchr3_iter(bytes[0], bytes[1], bytes[2], text.as_bytes()).count()
    };
    let rows = count(b"\n\r\"") + count(b"[({");
    let fields = count(b" ,\t") + count(b";|'");
    let bytes_per_field = if text.contains('{') { 160 } else { 24 };
    let bytes = [(rows, 256), (fields, bytes_per_field), (text.len(), 3)];
    let bytes = bytes.map(|(count, size)| count.saturating_mul(size));
    memory::require(bytes.into_iter().fold(0, usize::saturating_add), 1)
}

/// Reads a list of pairs or a grid. `has_only_cells` says whether it is known to hold no size.
fn read_plain(
    text: &str,
    has_only_cells: bool,
    options: &ReadOptions,
) -> Result<ParsedFile, ReadError> {
    let alive = options.live_mark();
    let board = options.expected_board();
    let segments = segments::split(text, alive);
    // Brackets are taken off rows, so all that is left of such a grid is any size above it.
    let is_brackets = live_mark::is_drawn_with_brackets(text);
    if !is_brackets && pairs::recognises(&segments, options) {
        return pairs::read(&segments, has_only_cells, options, text.len());
    }
    let segments = match &options.entry {
        Some(entry) => boards::choose(&segments, entry)?,
        None => segments,
    };
    let grids = boards::find(&segments);
    let outcome = GridText::new(segments, board, alive).and_then(|lines| {
        boards::refuse_several(&lines, &grids, board)?;
        grid::read(&lines, board, text.len())
    });
    let has_cells = outcome.as_ref().is_ok_and(|file| !file.pattern.is_empty());
    if has_cells && !is_brackets || alive.is_some() {
        return outcome;
    }
    let Some(mark) = live_mark::likeliest(text) else { return outcome };
    let cause = format!("this grid has no live cells, unless {mark:?} stands for one");
    Err(match outcome {
        Err(error) if error.line.is_some() => {
            ReadError::new(error.cause, Remedy::NameLiveMark(mark)).on_line(error.line)
        }
        _ => ReadError::new(cause, Remedy::NameLiveMark(mark)),
    })
}
