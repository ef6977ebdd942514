//! Decides whether a typed text is JSON, number pairs or a grid, and reads it.

use super::json::{self, Cells};
use super::lines::GridText;
use super::{grid, live_mark, pairs, segments};
use crate::format::error::ReadError;
use crate::format::read::options::ReadOptions;
use crate::format::read::parsed::ParsedFile;
use crate::model::message::{Message, Remedy};
use crate::text::{printable, quoted};

/// Reads a typed grid, a list of pairs, or JSON that holds either.
pub(in crate::format) fn read(text: &str, options: &ReadOptions) -> Result<ParsedFile, ReadError> {
    let Some(document) = json::parse(text).transpose()? else {
        return read_plain(text, false, options);
    };
    let file = match document.cells {
        Cells::Points(points) => pairs::read_points(&points, options, text.len()),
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

/// Reads a list of pairs or a grid. `has_only_cells` says whether it is known to hold no size.
fn read_plain(
    text: &str,
    has_only_cells: bool,
    options: &ReadOptions,
) -> Result<ParsedFile, ReadError> {
    let (alive, board) = (options.live_mark(), options.expected_board());
    let segments = segments::split(text, alive);
    // Brackets are taken off rows, so all that is left of such a grid is any size above it.
    let is_brackets = live_mark::is_drawn_with_brackets(text);
    if !is_brackets && pairs::recognises(&segments, options) {
        return pairs::read(&segments, has_only_cells, options, text.len());
    }
    let lines = GridText::new(segments, board, alive);
    let outcome = lines.and_then(|lines| grid::read(&lines, board, text.len()));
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
