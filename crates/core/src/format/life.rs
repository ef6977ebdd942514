//! Life 1.05, which has blocks of `.` and `*`, and Life 1.06, which has an `x y` pair for each
//! cell.

use std::io::Write;

use super::comments::notes;
use super::error::{ReadError, WriteError};
use super::kind::{Format, fullest};
use super::read::parsed::ParsedFile;
use super::read::row_builder::RowBuilder;
use crate::model::limits;
use crate::model::world::World;
use crate::text::{Line, quoted};

/// Reads the `x y` of a line `#P x y`.
pub(super) fn block_position(line: &str) -> Option<(i64, i64)> {
    let numbers = line.trim_start().strip_prefix('#')?.strip_prefix(['P', 'p'])?;
    pair(numbers)
}

/// Reads two whole numbers.
fn pair(text: &str) -> Option<(i64, i64)> {
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
    let mut numbers = words.filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    let pair = (numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some(pair)
}

/// Reads the lines after the header, in either version. `length` is the text's size in bytes.
pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    length: usize,
) -> Result<ParsedFile, ReadError> {
    let mut file = ParsedFile::new("Life 1.05 or 1.06");
    let mut builder = RowBuilder::new(length);
    let mut next_row = (0, 0);
    for line in lines {
        let text = line.text.trim();
        let outcome = if let Some(position) = block_position(text) {
            next_row = position;
            Ok(())
        } else if let Some(tagged) = text.strip_prefix('#') {
            read_tagged(tagged, line.number, &mut file)
        } else if let Some((x, y)) = pair(text) {
            builder.move_to(x, y).map(|()| builder.push_bits(1, 1))
        } else if text.is_empty() {
            Ok(())
        } else {
            read_row(text, &mut next_row, &mut builder)
        };
        outcome.map_err(|error| error.on_line(line.number))?;
    }
    Ok(ParsedFile { pattern: builder.finish(), ..file })
}

/// Reads a `#` line other than a position, given without its `#`.
fn read_tagged(line: &str, number: usize, file: &mut ParsedFile) -> Result<(), ReadError> {
    let (tag, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match tag {
        "R" | "r" => file.set_rule(rest, number),
        "D" | "d" | "C" | "c" => file.read_labelled(&format!(" {rest}")),
        "P" | "p" if !rest.is_empty() => {
            let cause = format!("{} is not a position", quoted(rest));
            return Err(ReadError::new(cause, "write two whole numbers, such as #P -1 3"));
        }
        "P" | "p" => {}
        _ if file.read_rule_line(&format!("#{line}"), number) => {}
        _ => file.read_tagged(line),
    }
    Ok(())
}

/// Reads one row of a block, and moves `start` down to the next.
fn read_row(text: &str, start: &mut (i64, i64), builder: &mut RowBuilder) -> Result<(), ReadError> {
    if !text.bytes().all(|mark| b".*OoXx@".contains(&mark)) {
        let cause = format!("{} is neither a cell's position nor a row of cells", quoted(text));
        return Err(ReadError::new(
            cause,
            "write two whole numbers up to 2^60, or a row of . and *",
        ));
    }
    builder.move_to(start.0, start.1)?;
    text.bytes().for_each(|mark| builder.push_bits((mark != b'.').into(), 1));
    start.1 += 1;
    Ok(())
}

/// Writes Life 1.06.
pub(super) fn write(world: &World, out: &mut dyn Write) -> Result<(), WriteError> {
    let refuse = |limit: &str| {
        WriteError::unsuitable(format!("{} is limited to {limit}", Format::Life106), fullest(world))
    };
    if world.pattern().population() > limits::LISTED_CELLS.into() {
        return Err(refuse(&format!("{} cells", limits::LISTED_CELLS)));
    }
    let bounds = world.pattern().bounds().unwrap_or_default();
    let edges = [bounds.right(), bounds.bottom(), -bounds.x, -bounds.y];
    let is_near = edges.iter().all(|edge| *edge < limits::COORDINATE.into());
    let cells = world.pattern().cells().filter(|_| is_near);
    let mut cells = cells.ok_or_else(|| refuse("coordinates up to 2^60"))?;
    writeln!(out, "#Life 1.06")?;
    notes::write(world.notes(), ["#D Name: ", "#D Author: ", "#D "], out)?;
    Ok(cells.try_for_each(|cell| writeln!(out, "{} {}", cell.x, cell.y))?)
}
