//! The text of an apgcode: a kind and a period, and then cells in extended Wechsler format.
//!
//! With more than two states, there is one such text for each layer of bits, as lifelib writes
//! them.

use std::collections::BTreeMap;

use crate::format::error::ReadError;
use crate::format::read::memory;
use crate::format::read::parsed::ParsedFile;
use crate::format::read::row_builder::RowBuilder;
use crate::model::pattern::{Cell, Pattern};
use crate::model::rule::Rule;
use crate::text::{quoted, strip_word};

/// The characters for 0 to 35.
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// The pattern is cut into bands this many rows high. Each character is one column of a band.
const BAND: i64 = 5;
/// The most layers that 256 states can need.
const MOST_LAYERS: usize = 10;
/// The prefixes of the codes that name a kind of object, and hold no cells.
const WITHOUT_CELLS: [&str; 6] = ["yl", "ov_", "zz_", "PATHOLOGICAL", "methuselah_", "messless_"];

/// Returns the part after the underscore, if the code starts with `xs`, `xp` or `xq` and a number.
fn body(code: &str) -> Option<&str> {
    let (prefix, body) = code.split_once('_')?;
    let number = ["xs", "xp", "xq"].iter().find_map(|kind| strip_word(prefix, kind))?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())).then_some(body)
}

/// Says whether a word has the form of an apgcode.
fn recognises(word: &str) -> bool {
    let has_no_cells = || {
        WITHOUT_CELLS.iter().any(|prefix| word.starts_with(prefix))
            && (word.contains('_') || word == "PATHOLOGICAL")
    };
    word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && (body(word).is_some() || has_no_cells())
}

/// Says whether a word starts as a code with cells does, whatever follows.
pub(crate) fn starts_like_one(word: &str) -> bool {
    body(word).is_some()
}

/// Returns the code in a word, and the rule too if the word is an object's address on Catagolue,
/// which ends as `/object/xq4_153/b3s23` does.
pub(crate) fn find(word: &str) -> Option<(&str, Option<&str>)> {
    let Some((_, path)) = word.split_once("/object/").filter(|_| !word.contains(' ')) else {
        return recognises(word).then_some((word, None));
    };
    let mut parts = path.split(['?', '#']).next()?.split('/').filter(|part| !part.is_empty());
    Some((parts.next().filter(|code| recognises(code))?, parts.next()))
}

/// Reads a code as a pattern file. If it has layers, their states wait for the rule to be known.
pub(crate) fn read(code: &str) -> Result<ParsedFile, ReadError> {
    let layers = layers(code)?;
    let file = ParsedFile::from_cells(
        "apgcode",
        layers.iter().fold(Pattern::new(), |all, it| all.overlaid(it)),
    );
    Ok(ParsedFile { layers: if layers.len() > 1 { layers } else { Vec::new() }, ..file })
}

/// Returns the bits that stand for a state, one for each layer of a code. They are the state's own,
/// except that a decaying cell has bit 1, and above that the generations that it has left.
fn bits_of_state(state: u8, rule: &Rule) -> u16 {
    if state > 1 && rule.has_decay() {
        4 * (rule.states() - u16::from(state)) - 2
    } else {
        state.into()
    }
}

/// Puts the layers of a code together as the states of a rule.
pub(crate) fn join_layers(layers: &[Pattern], rule: &Rule) -> Result<Pattern, ReadError> {
    let mut bits = BTreeMap::<(i64, i64), u16>::new();
    for (index, layer) in layers.iter().enumerate() {
        memory::require(layer.population().try_into().unwrap_or(usize::MAX), 64)?;
        for cell in layer.cells().into_iter().flatten() {
            *bits.entry((cell.x, cell.y)).or_default() |= 1 << index;
        }
    }
    let states: BTreeMap<u16, u8> =
        (0..rule.states()).map(|it| (bits_of_state(it as u8, rule), it as u8)).collect();
    let cells: Option<Pattern> =
        bits.iter().map(|(&(x, y), bits)| Some(Cell { x, y, state: *states.get(bits)? })).collect();
    cells.ok_or_else(|| {
        let cause = format!("the apgcode has states that {rule} lacks");
        ReadError::new(
            cause,
            "give the rule that it was found in, or its whole address on Catagolue",
        )
    })
}

/// Returns the cells of a whole code, such as `xs4_33`, from (0, 0).
pub(crate) fn decode(code: &str, rule: &Rule) -> Result<Pattern, ReadError> {
    join_layers(&layers(code)?, rule)
}

/// Returns the cells of each layer of a whole code.
fn layers(code: &str) -> Result<Vec<Pattern>, ReadError> {
    let refuse = |cause: &str| {
        let remedy = "use a whole code that starts xs, xp or xq, such as xq4_153";
        ReadError::new(format!("the apgcode {} {cause}", quoted(code)), remedy)
    };
    let texts: Vec<&str> = body(code).unwrap_or_default().split('_').collect();
    if texts.contains(&"") {
        return Err(refuse(if texts.len() == 1 { "holds no cells" } else { "is cut short" }));
    }
    if texts.len() > MOST_LAYERS {
        return Err(refuse("has more layers than any rule needs"));
    }
    let layers: Vec<Pattern> =
        texts.iter().map(|text| layer(text, &refuse)).collect::<Result<_, _>>()?;
    let population = layers.iter().fold(Pattern::new(), |all, it| all.overlaid(it)).population();
    let claimed =
        strip_word(code, "xs").and_then(|rest| rest.split('_').next()?.parse::<u64>().ok());
    if claimed.is_some_and(|claimed| population != claimed.into()) {
        return Err(refuse(&format!("has {population} cells, which is not what it says")));
    }
    Ok(layers)
}

/// Returns the cells of one layer. `refuse` makes the error for a cause.
fn layer(body: &str, refuse: &dyn Fn(&str) -> ReadError) -> Result<Pattern, ReadError> {
    let mut builder = RowBuilder::new(body.len());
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
    Ok(builder.finish())
}

/// Encodes cells, given in any order and anywhere, as the part of a code after the first
/// underscore: `153`, or `0` if there are none. The text grows with the bounding box, which the
/// caller limits. It starts with an empty column or row where that keeps the cells' parity.
pub(crate) fn encode_cells(cells: &[Cell], rule: &Rule) -> String {
    let corner =
        cells.iter().map(|cell| [cell.x, cell.y]).reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]);
    let corner = rule.tiling().snapped(corner.unwrap_or_default());
    let all_bits = cells.iter().fold(1, |all, cell| all | bits_of_state(cell.state, rule));
    let layers = (0..=all_bits.ilog2()).map(|index| {
        let own = cells.iter().filter(|cell| bits_of_state(cell.state, rule) >> index & 1 == 1);
        encode_layer(own.map(|cell| (cell.x, cell.y)).collect(), corner)
    });
    layers.collect::<Vec<_>>().join("_")
}

/// Encodes the cells of one layer, counting from a corner.
fn encode_layer(mut cells: Vec<(i64, i64)>, [left, top]: [i64; 2]) -> String {
    if cells.is_empty() {
        return "0".into();
    }
    let place = |&(x, y): &(i64, i64)| ((y - top) / BAND, x - left);
    cells.sort_by_cached_key(place);
    let mut text = String::new();
    let mut band = 0;
    let mut next = 0;
    for column in cells.chunk_by(|a, b| place(a) == place(b)) {
        let (its_band, x) = place(&column[0]);
        if its_band > band {
            text.extend((band..its_band).map(|_| 'z'));
            band = its_band;
            next = 0;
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
