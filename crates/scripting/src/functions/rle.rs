//! Reads the text that a script gives to `parse`.
//!
//! Unlike the core's reader, it takes bare data and refuses nothing, since scripts rely on what it
//! skips.

use lifescope_core::limits;

use super::cell_list::Entry;
use crate::value::Failure;

/// How many states the letters A to X stand for. Each prefix from p on adds as many.
const LETTERS: u8 = 24;

/// Lists the cells of bare RLE or of a picture in `*` and `.`, and says whether they make a
/// multi-state list.
pub(super) fn parse(text: &str) -> Result<(Vec<Entry>, bool), Failure> {
    if text.contains('*') {
        return Ok((parse_picture(text), false));
    }
    let data = text.split('!').next().unwrap_or_default();
    let is_multistate = data.contains(|c| matches!(c, '.' | 'A'..='X' | 'p'..='y'));
    let mut entries = Vec::new();
    let [mut x, mut y, mut digits] = [0_i64; 3];
    let mut bytes = data.bytes().peekable();
    while let Some(byte) = bytes.next() {
        if byte.is_ascii_digit() {
            digits = digits.saturating_mul(10).saturating_add((byte - b'0').into());
            continue;
        }
        let count = std::mem::take(&mut digits).max(1);
        let state = match byte {
            b'$' => {
                [x, y] = [0, y.saturating_add(count)];
                continue;
            }
            b'b' | b'.' => 0,
            b'o' => 1,
            b'A'..=b'X' => i64::from(byte - b'A' + 1),
            b'p'..=b'y' => bytes.next_if(|it| matches!(it, b'A'..=b'X')).map_or(1, |letter| {
                i64::from(LETTERS) * i64::from(byte - b'p' + 1) + i64::from(letter - b'A' + 1)
            }),
            _ => continue,
        };
        let end = x.saturating_add(count);
        if state != 0 {
            if entries.len() as u64 + count as u64 > limits::LISTED_CELLS {
                return Err("there are too many cells to list".into());
            }
            entries.extend((x..end).map(|x| [x, y, state]));
        }
        x = end;
    }
    Ok((entries, is_multistate))
}

/// Lists the cells of a picture in `*` and `.`. Other characters and empty lines take no room.
fn parse_picture(text: &str) -> Vec<Entry> {
    let rows = text.split('\n').filter(|row| row.contains(['*', '.']));
    let mut entries = Vec::new();
    for (y, row) in (0..).zip(rows) {
        let squares = (0..).zip(row.matches(['*', '.']));
        entries.extend(squares.filter(|(_, mark)| *mark == "*").map(|(x, _)| [x, y, 1]));
    }
    entries
}
