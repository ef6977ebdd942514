//! apgcodes, such as `xq4_153`: a kind and a period, and then cells in extended Wechsler format.

use super::error::ReadError;
use super::read::parsed::ParsedFile;
use super::read::row_builder::RowBuilder;
use crate::model::pattern::Pattern;
use crate::model::rule::Tiling;
use crate::text::{quoted, strip_word};

/// The characters for 0 to 35.
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// The pattern is cut into bands this many rows high. Each character is one column of a band.
const BAND: i64 = 5;
/// The prefixes of the codes that name a kind of object, and hold no cells.
const WITHOUT_CELLS: [&str; 6] = ["yl", "ov_", "zz_", "PATHOLOGICAL", "methuselah_", "messless_"];

/// Returns the part after the underscore, if the code starts with `xs`, `xp` or `xq` and a number.
fn body(code: &str) -> Option<&str> {
    let (prefix, body) = code.split_once('_')?;
    let number = ["xs", "xp", "xq"].iter().find_map(|kind| strip_word(prefix, kind))?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())).then_some(body)
}

/// Says whether a word has the form of an apgcode.
pub(crate) fn recognises(word: &str) -> bool {
    let has_no_cells = || {
        WITHOUT_CELLS.iter().any(|prefix| word.starts_with(prefix))
            && (word.contains('_') || word == "PATHOLOGICAL")
    };
    word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && (body(word).is_some() || has_no_cells())
}

/// Reads a code as a pattern file.
pub(super) fn read(code: &str) -> Result<ParsedFile, ReadError> {
    Ok(ParsedFile::from_cells("apgcode", decode(code)?))
}

/// Returns the cells of a whole code, such as `xs4_33`, from (0, 0).
pub(crate) fn decode(code: &str) -> Result<Pattern, ReadError> {
    let refuse = |cause: &str| {
        let remedy = "use a whole code that starts xs, xp or xq, such as xq4_153";
        ReadError::new(format!("the apgcode {} {cause}", quoted(code)), remedy)
    };
    let body =
        body(code).filter(|body| !body.is_empty()).ok_or_else(|| refuse("holds no cells"))?;
    let mut builder = RowBuilder::new(code.len());
    let (mut x, mut y) = (0, 0);
    let mut values =
        body.chars().map(|c| c.to_digit(36).ok_or_else(|| refuse("has a stray character")));
    while let Some(value) = values.next() {
        match value? {
            32 => x += 2,
            33 => x += 3,
            34 => x += 4 + i64::from(values.next().ok_or_else(|| refuse("is cut short"))??),
            35 => (x, y) = (0, y + BAND),
            column => {
                for row in (0..BAND).filter(|row| column >> row & 1 == 1) {
                    builder.move_to(x, y + row)?;
                    builder.push_bits(1, 1);
                }
                x += 1;
            }
        }
    }
    let pattern = builder.finish();
    let claimed =
        strip_word(code, "xs").and_then(|rest| rest.split('_').next()?.parse::<u64>().ok());
    if claimed.is_some_and(|claimed| pattern.population() != claimed.into()) {
        return Err(refuse(&format!(
            "has {} cells, which is not what it says",
            pattern.population()
        )));
    }
    Ok(pattern)
}

/// Encodes live cells, given in any order and anywhere, as the part of a code after the underscore:
/// `153`, or `0` if there are none. The text grows with the bounding box, which the caller limits.
/// It starts with an empty column or row where that keeps the cells' parity.
pub(crate) fn encode_cells(cells: impl IntoIterator<Item = (i64, i64)>, tiling: Tiling) -> String {
    let mut cells: Vec<(i64, i64)> = cells.into_iter().collect();
    let Some((left, top)) = cells.iter().copied().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))
    else {
        return "0".into();
    };
    let [left, top] = tiling.snapped([left, top]);
    let place = |&(x, y): &(i64, i64)| ((y - top) / BAND, x - left);
    cells.sort_unstable_by_key(place);
    let mut text = String::new();
    let (mut band, mut next) = (0, 0);
    for column in cells.chunk_by(|a, b| place(a) == place(b)) {
        let (its_band, x) = place(&column[0]);
        if its_band > band {
            text.extend((band..its_band).map(|_| 'z'));
            (band, next) = (its_band, 0);
        }
        push_gap(&mut text, (x - next) as usize);
        let value = column.iter().fold(0, |value, (_, y)| value | 1 << ((y - top) % BAND));
        text.push(DIGITS[value].into());
        next = x + 1;
    }
    text
}

/// Appends a run of empty columns.
fn push_gap(text: &mut String, columns: usize) {
    text.extend((0..columns / 39).map(|_| "yz"));
    match columns % 39 {
        short @ 0..=3 => text.push_str(["", "0", "w", "x"][short]),
        long => text.extend(['y', DIGITS[long - 4].into()]),
    }
}
