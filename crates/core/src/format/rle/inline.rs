//! Run-length data inside a line of other text: a sentence, or a line of the 5S database of
//! spaceships, which is `population, rule, dx, dy, period, data`.

use super::data::{self, Dialect};
use super::header::{Header, is_data_symbol};
use crate::format::error::ReadError;
use crate::format::read::parsed::ParsedFile;
use crate::format::read::row_builder::RowBuilder;
use crate::format::read::rule_line;
use crate::text::{Line, lines, quoted};

/// Data that was found in a text.
pub(in crate::format) struct Found<'a> {
    /// The line that it starts on.
    pub(in crate::format) line: Line<'a>,
    /// The number of the line that it ends on.
    pub(in crate::format) last_line: usize,
    /// The text before it on its first line.
    before: &'a str,
    /// The data, with its `!`. It may run over several lines.
    pub(in crate::format) runs: &'a str,
    /// All the text after it.
    pub(in crate::format) after: &'a str,
}

impl Found<'_> {
    /// Says whether it is on a line of the 5S database.
    pub(in crate::format) fn is_in_database(&self) -> bool {
        database_rule(self.before).is_some()
    }

    /// Returns the rule that its line gives, or else the only one that its line mentions.
    pub(in crate::format) fn rule(&self) -> Option<String> {
        self.given_rule().map(String::from).or_else(|| {
            let rest_of_line = lines(self.after).next().map_or("", |line| line.text);
            let mut named =
                [self.before, rest_of_line].into_iter().flat_map(rule_line::mentioned_in);
            let first = named.next()?;
            named.all(|other| other == first).then(|| first.to_string())
        })
    }

    /// Returns the rule that its line gives in so many words.
    fn given_rule(&self) -> Option<&str> {
        database_rule(self.before).or(rule_line::labelled_in(self.before))
    }

    /// Says whether it starts above a line, and goes on in it.
    pub(in crate::format) fn runs_into(&self, line: Line) -> bool {
        (self.line.number + 1..=self.last_line).contains(&line.number)
    }
}

/// Finds the first word that is run-length data, outside any comment.
pub(in crate::format) fn find(text: &str) -> Option<Found<'_>> {
    let is_symbol = |c: char| is_data_symbol(c) && !c.is_whitespace();
    let is_in_word = |c: char| is_symbol(c) || c.is_alphanumeric();
    // The line and the offset in it of data that reached the end of the last line.
    let mut open: Option<(Line, usize)> = None;
    for line in lines(text).filter(|line| !line.text.starts_with(['#', '!'])) {
        let mut offset = 0;
        for part in line.text.trim_end().split_inclusive('!') {
            let words = part.trim_end_matches('!');
            let word_start = offset + words.trim_end_matches(is_in_word).len();
            let continued = open.take().filter(|_| line.text[..word_start].trim().is_empty());
            let (first, start) = continued.unwrap_or((line, word_start));
            offset += part.len();
            if !part.ends_with('!') {
                let word = &line.text[word_start..offset];
                let is_data = word.chars().all(is_symbol) && !word.is_empty();
                let may_go_on = is_data && (continued.is_some() || word.contains('$'));
                open = may_go_on.then_some((first, start));
                continue;
            }
            let after = &line.onward[offset..];
            let runs = &first.onward[start..first.onward.len() - after.len()];
            let before = &first.text[..start];
            let is_listed = runs.len() > 1 && database_rule(before).is_some();
            if is_listed || is_unlike_words(runs) {
                return Some(Found { line: first, last_line: line.number, before, runs, after });
            }
        }
    }
    None
}

/// Says whether a word that ends in `!` is surely data, as `3o!` is but `boo!` and `US$5!` are not.
fn is_unlike_words(runs: &str) -> bool {
    let runs = runs.trim_end_matches('!');
    let has_only = |marks: fn(char) -> bool| {
        runs.chars().all(|c| marks(c) || c.is_ascii_digit() || c == '$' || c.is_whitespace())
    };
    let has_count = runs.contains(|c: char| c.is_ascii_digit());
    let has_two_states = has_only(|c| matches!(c, 'b' | 'o'))
        && runs.contains('o')
        && (has_count || runs.contains('$'));
    let has_more_states = has_only(|c| matches!(c, '.' | 'A'..='X' | 'p'..='y'))
        && runs.contains('$')
        && runs.contains(|c: char| c.is_ascii_uppercase())
        && (has_count || runs.contains('.'));
    (has_two_states || has_more_states) && !runs.ends_with(|c: char| c.is_ascii_digit())
}

/// Returns the rule, if this is what comes before the data on a line of the 5S database.
fn database_rule(before: &str) -> Option<&str> {
    let is_number = |field: &str| field.trim().parse::<i64>().is_ok();
    // No rule is this long, so a long line is not searched again at each `!`.
    let before = Some(before).filter(|before| before.len() < 20_000)?;
    let (population, rest) = before.trim_end().strip_suffix(',')?.split_once(',')?;
    let [period, dy, dx, rule] = rest.rsplitn(4, ',').collect::<Vec<_>>()[..] else { return None };
    [population, dx, dy, period].into_iter().all(is_number).then(|| rule.trim())
}

/// Reads data that was found in `text`, under the rule that its line gives.
pub(in crate::format) fn read(text: &str, found: &Found) -> Result<ParsedFile, ReadError> {
    let number = found.line.number;
    let mut builder = RowBuilder::new(text.len());
    data::read(found.runs, Dialect::Rle, &mut builder)
        .map_err(|(_, error)| error.on_line(number))?;
    let mut file = ParsedFile::from_cells("RLE in a line of text", builder.finish());
    let mut notice = format!("{} on line {number} was read as RLE", quoted(found.runs));
    if let Some(rule) = found.rule() {
        if found.given_rule().is_none() {
            notice += &format!(", under the rule beside it, {rule}");
        }
        file.set_rule(&rule, number);
    }
    file.notices.push(notice.into());
    for line in lines(text).take(found.last_line) {
        file.read_prose(line.text, line.number);
    }
    if find(found.after).is_some() {
        file.notices.push("there is more than one pattern here; this is the first".into());
    }
    Ok(file)
}

/// Says whether a name that was typed in place of a file's is RLE itself.
pub(crate) fn is_typed_rle(name: &str) -> bool {
    let runs = name.trim().trim_end_matches('!');
    let is_bare = name.contains(['$', '!'])
        && runs.chars().all(is_data_symbol)
        && runs.contains(|c: char| matches!(c, 'o' | 'b' | 'A'..='X'));
    is_bare || lines(name).any(|line| Header::parse(line.text).is_some())
}
