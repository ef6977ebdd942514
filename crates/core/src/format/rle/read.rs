//! Reads an RLE file: the lines before the header, the data, and whatever follows the `!`.

use num_bigint::BigInt;

use super::data::{self, Dialect, Extent};
use super::header::{Header, is_data_symbol, unquoted};
use crate::format::comments::rule_file;
use crate::format::error::ReadError;
use crate::format::kind::Format;
use crate::format::read::number::big_number;
use crate::format::read::options::{ReadOptions, split_suffix};
use crate::format::read::parsed::ParsedFile;
use crate::format::read::placement::Placement;
use crate::format::read::row_builder::RowBuilder;
use crate::format::read::rule_line;
use crate::model::pattern::{Pattern, Rect};
use crate::model::rule::declared_name;
use crate::text::{Line, line_of, lines, quoted, strip_word};

/// The position of the top-left cell, from a `#CXRLE` line.
type Position = Option<(BigInt, BigInt)>;

/// Finds the first line of run-length data that has no header.
///
/// To count as data, it must have a `$` and a letter or digit, or else end in `!` and have no prose
/// before it.
pub(in crate::format) fn find_bare_data(text: &str) -> Option<Line<'_>> {
    memchr::memchr2(b'$', b'!', text.as_bytes())?;
    let is_skipped =
        |text: &str| text.trim_start().starts_with('#') || rule_line::rule_in(text).is_some();
    let mut start = None;
    let mut has_prose = false;
    let mut has_row_end = false;
    for line in lines(text).filter(|line| !is_skipped(line.text)) {
        let (data, end) = line.text.split_at(line.text.find('!').unwrap_or(line.text.len()));
        if !data.chars().all(is_data_symbol) {
            start = None;
            has_prose = true;
        } else if !data.trim().is_empty() {
            let start = *start.get_or_insert(line);
            let is_one_row = || !has_prose && end.trim() == "!" && !data.trim().contains(' ');
            has_row_end = has_row_end && start.number < line.number || data.contains('$');
            if has_row_end && data.contains(char::is_alphanumeric) || is_one_row() {
                return Some(start);
            }
        }
        if !end.is_empty() {
            start = None;
            has_prose = true;
        }
    }
    None
}

/// Reads two-state or many-state run-length data that has no header or comments.
pub(crate) fn read_cells(runs: &str) -> Result<Pattern, ReadError> {
    let mut builder = RowBuilder::new(runs.len());
    data::read(runs, Dialect::Rle, &mut builder).map_err(|(_, error)| error)?;
    Ok(builder.finish())
}

/// Reads RLE. `first` is the line of its header, or of its first data if it has no header.
pub(in crate::format) fn read(
    text: &str,
    first: Line,
    options: &ReadOptions,
) -> Result<ParsedFile, ReadError> {
    let mut file = ParsedFile::new("RLE");
    let header = Header::parse(first.text);
    let has_header = header.is_some();
    let start = header.as_ref().map_or(0, |header| first.text.len() - header.data.len());
    let header = header.unwrap_or_default();
    let mut body = &first.onward[start..];
    if !header.rule.is_empty() {
        file.set_rule(header.rule, first.number);
    }
    if !header.ignored.is_empty() {
        file.notices.push(format!("{} in the header was ignored", quoted(header.ignored)).into());
    }
    let mut position = None;
    let mut is_in_prose = false;
    for line in lines(text).take(first.number - 1) {
        let is_known = read_line_around_header(line.text, line.number, &mut file, &mut position)?;
        is_in_prose |= !is_known;
        if !is_known && !has_header {
            file.read_prose(line.text, line.number);
        }
    }
    for line in lines(body) {
        let number = first.number + line.number - 1;
        if !read_line_around_header(line.text, number, &mut file, &mut position)? {
            break;
        }
        body = &line.onward[line.text.len()..];
    }

    let lowered = is_in_capitals(body, options.rule.as_ref().or(file.rule.as_ref()))
        .then(|| body.to_ascii_lowercase());
    let mut builder = RowBuilder::new(text.len());
    let Extent { end, first_comment } =
        data::read(lowered.as_deref().unwrap_or(body), Dialect::Rle, &mut builder)
            .map_err(|(at, error)| error.on_line(line_of(text, &body[at..])))?;
    let start = text.len() - body.len();
    file.plain_data = start..start + first_comment.or(end).unwrap_or(0);
    if let Some(first) = first_comment {
        read_rule_among_data(text, &body[first..], end.unwrap_or(body.len()) - first, &mut file);
    }
    match (end, builder.size()[1], header.size[1]) {
        (Some(end), ..) => read_trailer(text, &body[end..], is_in_prose, &mut file)?,
        (None, rows, height) if rows < height => {
            let count = format!("only {rows} of its {height} rows");
            let notice = format!("the data has no final '!', and {count}: it may be cut short");
            file.notices.push(notice.into());
        }
        _ => file.notices.push("the data has no final '!': it may be cut short".into()),
    }
    if file.expects_rule_file && file.rule_files.is_empty() {
        file.notices.push("the rule file that was saved with this pattern is missing".into());
    }
    let (left, top) = position.clone().unwrap_or_default();
    file.frame = Rect::new(left, top, header.size[0], header.size[1]);
    file.data_size = Some(builder.size());
    file.has_position = position.is_some();
    file.plain_format = (!is_in_prose && first_comment.is_none()).then_some(Format::Rle);
    (file.pattern, file.placement) = match position {
        Some((x, y)) => (builder.finish().translated(x, y), Placement::Absolute),
        None => (builder.finish(), Placement::RleHeader(header.size)),
    };
    Ok(file)
}

/// Says whether the data is two-state RLE typed in capitals, with `B` and `O` for `b` and `o`.
fn is_in_capitals(body: &str, rule: Option<&String>) -> bool {
    let data = || body.bytes().take_while(|&byte| byte != b'!');
    let has_two_states = |rule| rule_line::built_in(rule).is_some_and(|rule| rule.states() == 2);
    data().all(|byte| !byte.is_ascii_alphabetic() || matches!(byte, b'B' | b'O'))
        && data().any(|byte| byte == b'O')
        && split_suffix(rule.map(String::as_str)).0.is_none_or(has_two_states)
}

/// Reads a blank line, a `#` line or a rule's line, from before the data. Returns false for any
/// other line.
fn read_line_around_header(
    line: &str,
    number: usize,
    file: &mut ParsedFile,
    position: &mut Position,
) -> Result<bool, ReadError> {
    let text = unquoted(line);
    if file.read_rule_line(text, number) {
        return Ok(true);
    }
    let Some(tagged) = text.strip_prefix('#') else { return Ok(line.trim().is_empty()) };
    if let Some(fields) = strip_word(tagged, "CXRLE") {
        read_extended_fields(fields, number, file, position)
            .map_err(|error| error.on_line(number))?;
    } else if !tagged.strip_prefix(['P', 'R']).is_some_and(rule_line::is_position) {
        // Older programs give a position as `#P x y` or `#R x y`. Golly ignores it, and so do we.
        file.read_tagged(tagged);
    }
    Ok(true)
}

/// Reads the `Pos=` and `Gen=` fields of a `#CXRLE` line, and any `Rule=`.
fn read_extended_fields(
    fields: &str,
    number: usize,
    file: &mut ParsedFile,
    position: &mut Position,
) -> Result<(), ReadError> {
    let fields = fields.split_whitespace().collect::<Vec<_>>().join(" ");
    let fields = fields.replace(" =", "=").replace("= ", "=").replace(", ", ",");
    for field in fields.split(' ') {
        if let Some(pair) = strip_word(field, "Pos=") {
            let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
            *position = Some((big_number(x, "position")?, big_number(y, "position")?));
        } else if let Some(generation) = strip_word(field, "Gen=") {
            file.generation = big_number(&generation.replace(',', ""), "generation")?;
        } else {
            file.read_rule_line(field, number);
        }
    }
    Ok(())
}

/// Reads the first `#r` line among the data, which is the first `length` bytes of `body`, a suffix
/// of `text`.
fn read_rule_among_data(text: &str, body: &str, length: usize, file: &mut ParsedFile) {
    let mut comments = lines(body).take_while(|it| it.onward.len() > body.len() - length);
    if let Some(line) = comments.find(|line| rule_line::rule_in(line.text).is_some()) {
        file.read_rule_line(line.text, line_of(text, line.onward));
    }
}

/// Reads what follows the `!`, which is a suffix of `text`: comments, and perhaps a rule file. If
/// the pattern is part of a forum post, the rest of the post is not kept.
fn read_trailer(
    text: &str,
    trailer: &str,
    is_in_prose: bool,
    file: &mut ParsedFile,
) -> Result<(), ReadError> {
    let line_number = |line: Line| line_of(text, line.onward);
    for line in lines(trailer).filter(|line| !line.text.trim().is_empty()) {
        if file.expects_rule_file && line.text.trim_start().starts_with('@') {
            return read_announced_rule_file(line, file);
        }
        if let Some(name) = declared_name(line.text) {
            if text.starts_with("#CXRLE") && !text.ends_with(['\n', '\r']) {
                let notice = "the rule file stops in the middle of a line: it may be cut short";
                file.notices.push(notice.into());
            }
            file.rule_files.push((name.into(), line.onward.into()));
            break;
        }
        if Header::parse(line.text).is_some() {
            file.notices.push("there is more than one pattern here; this is the first".into());
            break;
        }
        let is_rule = file.rule.is_none()
            && rule_line::rule_in(line.text).is_some_and(rule_line::is_built_in);
        match line.text.trim_start().strip_prefix('#') {
            _ if is_rule && file.read_rule_line(line.text, line_number(line)) => {}
            _ if is_in_prose => {}
            Some(tagged) => file.read_tagged(tagged),
            None => file.add_comment(line.text),
        }
    }
    Ok(())
}

/// Reads a rule file that Lifescope wrote, from its first line. It is refused if its end is gone.
fn read_announced_rule_file(first: Line, file: &mut ParsedFile) -> Result<(), ReadError> {
    let Some((text, _)) = first.onward.rsplit_once(rule_file::END_LINE) else {
        let remedy = format!("copy the whole file, up to the line {:?}", rule_file::END_LINE);
        return Err(ReadError::new("it is cut short inside its rule file", remedy));
    };
    file.rule_files.push((declared_name(first.text).unwrap_or_default().into(), text.into()));
    Ok(())
}
