//! What a reader finds in a file, before the user's options are applied.

use std::ops::Range;

use num_bigint::BigUint;

use super::placement::{Placement, size_from_origin};
use super::rule_line;
use crate::format::comments::border::Border;
use crate::format::comments::notes::OWN_PREFIX;
use crate::format::comments::rule_file;
use crate::format::kind::Format;
use crate::model::message::Message;
use crate::model::pattern::{Pattern, Rect};
use crate::model::world::Notes;
use crate::text::{printable, strip_word};

/// The cells of a file, and all that it says about them.
#[derive(Default)]
pub(crate) struct ParsedFile {
    /// The format's name, for the log.
    pub(in crate::format) format: &'static str,
    pub(crate) pattern: Pattern,
    /// The layers of an apgcode that has several. The rule decides their states.
    pub(in crate::format) layers: Vec<Pattern>,
    pub(in crate::format) placement: Placement,
    /// The box in an RLE header, in the coordinates of `pattern`.
    pub(in crate::format) frame: Rect,
    /// RLE or Macrocell, if the file is in that format and has no text that the reader passes over.
    pub(in crate::format) plain_format: Option<Format>,
    /// The width and height, if the file is a typed grid.
    pub(crate) grid_size: Option<[i64; 2]>,
    /// The rule as written, with any board suffix.
    pub(crate) rule: Option<String>,
    /// The line that gives the rule.
    pub(in crate::format) rule_line: Option<usize>,
    /// The first line that may be meant as a rule, with its number. It counts only for a notice.
    pub(in crate::format) possible_rule: Option<(usize, String)>,
    /// The names, with their extensions, and the texts of the rule files in the pattern's zip.
    pub(in crate::format) beside: Vec<(String, String)>,
    /// The rules' names and the texts of rule files inside the pattern's own file.
    pub(in crate::format) rule_files: Vec<(String, String)>,
    /// Whether a comment says that a rule file follows the cells.
    pub(in crate::format) expects_rule_file: bool,
    /// Bytes of the text that hold nothing but cells, and so need not be searched for a script.
    pub(in crate::format) plain_data: Range<usize>,
    /// The words of its LifeViewer script.
    pub(in crate::format) script: Vec<String>,
    /// The width and the height of its run-length data, with any dead cells.
    pub(in crate::format) data_size: Option<[i64; 2]>,
    /// Whether a `#CXRLE` line gives its position.
    pub(in crate::format) has_position: bool,
    pub(in crate::format) generation: BigUint,
    pub(in crate::format) border: Border,
    pub(crate) notes: Notes,
    /// What the user should be told about how it was read.
    pub(crate) notices: Vec<Message>,
}

impl ParsedFile {
    /// Starts a file with no cells, in the named format.
    pub(in crate::format) fn new(format: &'static str) -> Self {
        Self { format, ..Self::default() }
    }

    /// Makes a file whose cells are in a box of `size`, which goes in the middle of the board.
    pub(crate) fn centred(format: &'static str, pattern: Pattern, size: [i64; 2]) -> Self {
        Self { pattern, placement: Placement::Centred(size), ..Self::new(format) }
    }

    /// As [`Self::centred`], for the box from (0, 0) to the cells' right and bottom edges.
    pub(crate) fn from_cells(format: &'static str, pattern: Pattern) -> Self {
        let size = size_from_origin(&pattern);
        Self::centred(format, pattern, size)
    }

    /// Records the rule, and the line that gives it.
    pub(in crate::format) fn set_rule(&mut self, rule: &str, line: usize) {
        self.rule = Some(rule.trim().into());
        self.rule_line = Some(line);
    }

    /// Records the rule if `text` is a line that gives one, and says whether it is. If the file
    /// has given another rule already, that one stays and a notice says so.
    pub(in crate::format) fn read_rule_line(&mut self, text: &str, line: usize) -> bool {
        let Some(rule) = rule_line::rule_in(text) else {
            if self.possible_rule.is_none() {
                self.possible_rule =
                    rule_line::possible_rule_in(text).map(|it| (line, printable(it)));
            }
            return false;
        };
        match &self.rule {
            None => self.set_rule(rule, line),
            Some(kept) if rule_line::differ(kept, rule) => {
                let notice =
                    format!("line {line} gives the rule {rule}, but the file's {kept} wins");
                self.notices.push(printable(&notice).into());
            }
            Some(_) => {}
        }
        true
    }

    /// Reads a line of the text above data that has no header. It may give the rule, or mention
    /// one that is then offered in a notice.
    pub(in crate::format) fn read_prose(&mut self, text: &str, line: usize) {
        if self.rule.is_some() || self.read_rule_line(text, line) {
            return;
        }
        if let Some(rule) = rule_line::labelled_in(text) {
            self.set_rule(rule, line);
        } else if let Some(rule) = rule_line::mentioned_in(text).last() {
            self.possible_rule = Some((line, rule.to_string()));
        }
    }

    /// Reads a line such as `#N name`, given without its `#`.
    pub(in crate::format) fn read_tagged(&mut self, line: &str) {
        let (tag, text) = line.split_at_checked(1).unwrap_or(("", line));
        let is_tag = text.is_empty() || text.starts_with(char::is_whitespace);
        match tag {
            "N" | "n" if is_tag && self.notes.name.is_none() => self.notes.name = tidied(text),
            "O" | "o" if is_tag && self.notes.author.is_none() => self.notes.author = tidied(text),
            _ if is_tag && tag.starts_with(char::is_alphabetic) => self.add_comment(text),
            _ => self.add_comment(line),
        }
    }

    /// Reads a comment, which may be `Name: ...`, `Author: ...` or `Rule: ...`.
    pub(in crate::format) fn read_labelled(&mut self, text: &str) {
        let after = |word| strip_word(text.trim_start(), word);
        // `!Rule: ...` is a field, like `!Name: ...`. After a space it may be an ordinary comment.
        let is_field = strip_word(text, "rule").is_some();
        let rule = rule_line::rule_in(text).filter(|rule| is_field || rule_line::is_built_in(rule));
        match (after("name:"), after("author:"), rule) {
            (Some(name), ..) if self.notes.name.is_none() => self.notes.name = tidied(name),
            (_, Some(name), _) if self.notes.author.is_none() => self.notes.author = tidied(name),
            (.., Some(rule)) if self.rule.is_none() => self.rule = Some(rule.into()),
            _ => self.add_comment(text),
        }
    }

    /// Keeps a line of comment, without the space after its tag. Lifescope's own comments are
    /// acted on, and not kept.
    pub(in crate::format) fn add_comment(&mut self, text: &str) {
        let text = text.strip_prefix(' ').unwrap_or(text);
        if !text.strip_prefix(OWN_PREFIX).is_some_and(|own| self.read_own_comment(own)) {
            self.notes.comments.push(printable(text).trim_end().into());
        }
    }

    /// Acts on a comment that Lifescope wrote, given without its prefix. Returns false if the
    /// comment is of no known kind.
    fn read_own_comment(&mut self, text: &str) -> bool {
        let announces_rule_file = text.trim_end() == rule_file::FOLLOWS;
        self.expects_rule_file |= announces_rule_file;
        announces_rule_file
            || text.starts_with("checksum ")
            || self.border.read(text)
            || rule_file::read_comment(text, &mut self.rule_files)
    }
}

/// Returns a name without control characters or surrounding spaces, or `None` if it is blank.
fn tidied(text: &str) -> Option<String> {
    Some(printable(text).trim().to_string()).filter(|text| !text.is_empty())
}
