//! Cuts a text that holds several patterns into a text for each.
//!
//! The text may be RLE files one after another, a search program's log, the 5S database of
//! spaceships, or a list of apgcodes. RLE that has a header counts first, then RLE that has none,
//! and then apgcodes. So a remark about one pattern is not taken for another.

use super::apgcode;
use super::comments::rule_file::END_LINE;
use super::read::rule_line;
use super::rle::header::Header;
use super::rle::inline;
use crate::model::rule::declared_name;
use crate::text::{Line, lines, strip_word};

/// The first lines of formats that hold one pattern, whatever their comments say.
const OTHER_FORMATS: [&str; 4] = ["[M2]", "#Life 1.05", "#Life 1.06", "#MCell"];

/// One of the patterns in a text.
pub(crate) struct Piece {
    /// The line of its header, or else of its cells.
    pub(crate) line: usize,
    /// The line of the whole text that its own text starts on, if it is an exact part of it.
    pub(crate) first_line: Option<usize>,
    pub(crate) text: String,
}

/// Returns the patterns in a text, if there are several.
pub(crate) fn pieces(text: &str) -> Option<Vec<Piece>> {
    let starts = header_starts(text)?;
    let pieces = match starts.len() {
        0 => Some(bare_rle(text)).filter(|all| !all.is_empty()).unwrap_or_else(|| apgcodes(text)),
        1 => return None,
        _ => {
            let ends = starts[1..].iter().map(|start| start.0.onward.len()).chain([0]);
            let piece = |(&(first, line), rest): (&(Line, usize), usize)| Piece {
                line,
                first_line: Some(first.number),
                text: first.onward[..first.onward.len() - rest].into(),
            };
            starts.iter().zip(ends).map(piece).collect()
        }
    };
    Some(pieces).filter(|all| all.len() > 1)
}

/// Lists where each RLE with a header starts, with its comments, and the line of that header.
/// Returns `None` if the text is in another format.
fn header_starts(text: &str) -> Option<Vec<(Line<'_>, usize)>> {
    let mut starts = Vec::new();
    // The first of the comments just above, and whether they directly follow a pattern's end.
    let mut comments: Option<(Line, bool)> = None;
    let mut follows_end = false;
    let mut is_in_rule_file = false;
    for line in lines(text).flat_map(cut_where_files_join) {
        let words = line.text.trim();
        if is_in_rule_file || (words.starts_with('@') && declared_name(words).is_some()) {
            is_in_rule_file = words != END_LINE;
        } else if starts.is_empty()
            && OTHER_FORMATS.iter().any(|it| strip_word(words, it).is_some())
        {
            return None;
        } else if words.is_empty() {
            comments.take_if(|&mut (_, is_trailer)| is_trailer);
        } else if words.starts_with('#') {
            comments.get_or_insert((line, follows_end && !words.starts_with("#N")));
        } else if Header::parse(words).is_some() {
            starts.push((comments.take().map_or(line, |first| first.0), line.number));
        } else {
            comments = None;
        }
        follows_end = words.ends_with('!');
    }
    Some(starts)
}

/// Cuts a line in two where one file ends with no line break, and the next begins. It also drops the
/// byte-order mark that a file may begin with.
fn cut_where_files_join(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let from = move |rest: &str| {
        let start = line.text.len() - rest.trim_start_matches('\u{feff}').len();
        Line { text: &line.text[start..], onward: &line.onward[start..], ..line }
    };
    let whole = from(line.text);
    let cut = whole.text.split_once('!').filter(|_| !whole.text.starts_with('#'));
    let second = cut.map(|(_, rest)| from(rest));
    let second = second.filter(|it| it.text.starts_with('#') || Header::parse(it.text).is_some());
    let end = whole.text.len() - second.map_or(0, |it| it.text.len());
    [Line { text: &whole.text[..end], ..whole }].into_iter().chain(second)
}

/// Lists the run-length data that has no header, each under the rule beside it or above it. In the
/// 5S database, a line with a fault is listed too.
fn bare_rle(text: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut rule = None;
    let mut rest = text;
    let mut first_line = 1;
    let mut is_database = false;
    while let Some(found) = inline::find(rest) {
        is_database |= found.is_in_database();
        for line in lines(rest).take(found.line.number - 1) {
            rule = stated_rule(line.text).or(rule);
        }
        let own = found.rule().or(rule.clone()).map(|rule| format!(", rule = {rule}"));
        let text = format!("x = 0, y = 0{}\n{}", own.unwrap_or_default(), found.runs);
        pieces.push(Piece { line: first_line + found.line.number - 1, first_line: None, text });
        first_line += found.last_line - 1;
        rest = found.after;
    }
    if is_database {
        let is_entry =
            |line: &Line| line.text.trim_start().starts_with(|c: char| c.is_ascii_digit());
        let is_listed =
            |line: &Line| pieces.binary_search_by_key(&line.number, |it| it.line).is_ok();
        let faulty: Vec<Line> = lines(text).filter(is_entry).filter(|it| !is_listed(it)).collect();
        pieces.extend(faulty.into_iter().map(|line| Piece {
            line: line.number,
            first_line: None,
            text: format!("x = 0, y = 0\n{}", line.text),
        }));
        pieces.sort_by_cached_key(|piece| piece.line);
    }
    pieces
}

/// Lists the apgcodes outside comments, each under the rule beside it or above it.
fn apgcodes(text: &str) -> Vec<Piece> {
    let is_separator = |c: char| c.is_whitespace() || ",;\"'()[]{}<>|`*\x1b".contains(c);
    let mut pieces = Vec::new();
    let mut rule = None;
    for line in lines(text) {
        let is_comment = line.text.trim_start().starts_with(['#', '!']);
        let words = line
            .text
            .split(is_separator)
            .map(|word| without_colour(word).trim_end_matches([':', '.']));
        let is_code = |word: &&str| apgcode::find(word).is_some() || apgcode::starts_like_one(word);
        let codes: Vec<&str> = words.filter(|_| !is_comment).filter(is_code).collect();
        if codes.is_empty() {
            rule = stated_rule(line.text).or(rule);
        }
        for code in codes {
            let own = stated_rule(line.text).or(rule.clone()).filter(|_| !code.contains('/'));
            let rule_line = own.map(|rule| format!("#r {rule}\n")).unwrap_or_default();
            pieces.push(Piece { line: line.number, first_line: None, text: rule_line + code });
        }
    }
    pieces
}

/// Takes the end of a terminal's colour code, such as `31m`, off the start of a word in a log.
fn without_colour(word: &str) -> &str {
    word.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('m').unwrap_or(word)
}

/// Returns the rule that a line gives, or the only one that it mentions.
fn stated_rule(line: &str) -> Option<String> {
    let given = rule_line::rule_in(line).or_else(|| declared_name(line));
    given.map(String::from).or_else(|| {
        let mut mentioned = line.contains('/').then(|| rule_line::mentioned_in(line))?;
        let first = mentioned.next()?;
        mentioned.all(|other| other == first).then(|| first.to_string())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Codes are found in a coloured log, and a rule file's examples are no patterns.
    #[test]
    fn only_patterns_are_pieces() {
        let log = "Rare oscillator: \x1b[1;31mxp2_7\x1b[0m\n**xs4_33**\n# xq4_153\n";
        let texts: Vec<String> = pieces(log).unwrap().into_iter().map(|it| it.text).collect();
        assert_eq!(texts, ["xp2_7", "xs4_33"]);
        assert!(pieces("x = 1, y = 1, rule = A\no!\n@RULE A\nx = 1, y = 1\no!\n").is_none());
    }
}
