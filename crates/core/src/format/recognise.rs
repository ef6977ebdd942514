//! Works out a text's format from its content, and hands it to that format's reader.

use super::{
    Draft, ReadError, ReadOptions, apgcode, life, macrocell, mcell, plaintext, rle, typed,
};
use crate::model::message::Remedy;
use crate::text::{Line, lines, strip_word};

/// Reads a text in any format.
pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Draft, ReadError> {
    let mut marked = lines(text).filter_map(|line| read_marked(text, line, options));
    marked.next().unwrap_or_else(|| read_unmarked(text, options))
}

/// Reads the text if this line announces a format. A title or a forum post may come before it.
fn read_marked(text: &str, line: Line, options: &ReadOptions) -> Option<Result<Draft, ReadError>> {
    let start = line.text.trim_start();
    let opens = |mark| strip_word(start, mark).is_some();
    let rest = || lines(text).skip(line.number);
    if opens("[M2]") {
        Some(macrocell::read(rest()))
    } else if opens("#Life 1.05") || opens("#Life 1.06") {
        Some(life::read(rest(), text.len()))
    } else if opens("#MCell") {
        Some(mcell::read(text))
    } else if opens("@RULE") {
        let cause = "this is a rule file, which holds no cells";
        Some(Err(ReadError::new(cause, Remedy::OpenPatternWithRule)))
    } else {
        rle::Header::parse(line.text).map(|_| rle::read(text, line, options))
    }
}

/// Reads a text in which no line announces a format.
fn read_unmarked(text: &str, options: &ReadOptions) -> Result<Draft, ReadError> {
    if text.contains('\0') {
        let remedy = "save it as plain text in UTF-8; a spreadsheet can be saved as CSV";
        return Err(ReadError::new("this is not a text file", remedy));
    }
    let mut codes = lines(text).filter(|line| apgcode::recognises(line.text.trim()));
    if plaintext::recognises(text) {
        plaintext::read(text)
    } else if let Some(first) = rle::find_bare_data(text) {
        rle::read(text, first, options)
    } else if lines(text).any(|line| life::block_position(line.text).is_some()) {
        life::read(lines(text), text.len())
    } else if let Some(code) = codes.next().filter(|code| code.onward.trim() == code.text.trim()) {
        apgcode::read(code.text.trim()).map_err(|error| error.on_line(code.number))
    } else {
        typed::read(text, options)
    }
}
