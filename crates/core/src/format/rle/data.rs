//! Reads run-length data: counts, states and ends of rows.

use super::short_runs::ShortRuns;
use crate::format::error::ReadError;
use crate::format::read::row_builder::RowBuilder;

/// The offset of a byte in the data, and the error there.
pub(in crate::format) type ErrorAt = (usize, ReadError);

/// Which letters stand for which states.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::format) enum Dialect {
    /// `b` and `o`, and the prefixes `p` to `y`.
    Rle,
    /// The prefixes `a` to `j`.
    MCell,
}

impl Dialect {
    /// Reads the state that `bytes` starts with, and returns it with the number of bytes it took.
    fn state(self, bytes: &[u8]) -> Option<(u8, usize)> {
        let first_prefix = if self == Self::Rle { b'p' } else { b'a' };
        let prefix = bytes[0].wrapping_sub(first_prefix);
        match *bytes {
            [_, letter @ b'A'..=b'X', ..] if prefix < 10 => {
                Some(((24 * (prefix + 1)).checked_add(letter - b'A' + 1)?, 2))
            }
            [b'.', ..] => Some((0, 1)),
            [letter @ b'A'..=b'X', ..] => Some((letter - b'A' + 1, 1)),
            [b'b', ..] if self == Self::Rle => Some((0, 1)),
            [b'o'..=b'y', ..] if self == Self::Rle => Some((1, 1)),
            _ => None,
        }
    }
}

/// Where the data ended, and what was skipped in it.
#[derive(Default)]
pub(in crate::format) struct Extent {
    /// The offset just past the `!`, if there is one.
    pub(super) end: Option<usize>,
    /// The offset of the first comment line among the data, if there is one.
    pub(super) first_comment: Option<usize>,
}

/// Adds the cells to `builder`.
pub(in crate::format) fn read(
    text: &str,
    dialect: Dialect,
    builder: &mut RowBuilder,
) -> Result<Extent, ErrorAt> {
    let mut extent = Extent::default();
    let data = text.as_bytes();
    let mut short_runs = ShortRuns::new(data);
    let mut count: Option<i64> = None;
    let mut at = 0;
    while let Some(&byte) = data.get(at) {
        let mut length = 1;
        match byte {
            b'0'..=b'9' => {
                let tens = count.unwrap_or(0).saturating_mul(10);
                count = Some(tens.saturating_add((byte - b'0').into()));
            }
            b'\n' | b'\r' | b' ' | b'\t' => {}
            b'!' => return Ok(Extent { end: Some(at + 1), ..extent }),
            b'$' => builder.next_row(take(&mut count)).map_err(|error| (at, error))?,
            _ => match dialect.state(&data[at..]) {
                Some((state, bytes)) => {
                    builder.push_run(state, take(&mut count)).map_err(|error| (at, error))?;
                    length = bytes;
                }
                None => match skippable_length(text, at).map_err(|error| (at, error))? {
                    Some(bytes) => {
                        extent.first_comment =
                            extent.first_comment.or((byte == b'#').then_some(at));
                        length = bytes;
                    }
                    None => return Ok(extent),
                },
            },
        }
        at += length;
        let may_be_short = matches!(byte, b'b' | b'o' | b'$');
        if may_be_short && dialect == Dialect::Rle {
            at = short_runs.read(at, builder);
        }
    }
    match count {
        Some(_) => Err((
            at,
            ReadError::new("the data stops after a count", "copy the whole pattern, up to its '!'"),
        )),
        None => Ok(extent),
    }
}

/// Uses up the pending count, which is 1 if there is none.
fn take(count: &mut Option<i64>) -> i64 {
    count.take().unwrap_or(1).max(1)
}

/// Returns how many bytes to skip at `at` for a comment line, the `>` of a quoted email, or an
/// unusual space. Returns `None` at the end of a forum's code block, which also ends the data.
#[cold]
fn skippable_length(text: &str, at: usize) -> Result<Option<usize>, ReadError> {
    let (before, rest) = text.split_at(at);
    let found = rest.chars().next().unwrap_or_default();
    let starts_line = || {
        let before = before.trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with(['\n', '\r', '>'])
    };
    match found {
        '#' if starts_line() => Ok(Some(rest.find(['\n', '\r']).unwrap_or(rest.len()))),
        '>' if starts_line() => Ok(Some(1)),
        '\u{1a}' | '\u{200b}' => Ok(Some(found.len_utf8())),
        _ if found.is_whitespace() => Ok(Some(found.len_utf8())),
        _ if rest.starts_with("```") || rest.starts_with("[/code]") => Ok(None),
        'y' => Err(ReadError::new("a state is past 255", "the highest state is written yO")),
        _ => Err(ReadError::new(
            format!("unexpected {found:?} in run-length data"),
            "write 'o' for a live cell, 'b' for a dead one, '$' to end a row and '!' at the end",
        )),
    }
}
