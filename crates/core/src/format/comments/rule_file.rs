//! Saves a rule file with its pattern, so that the pattern opens anywhere.
//!
//! Macrocell has it in comments of the form `lifescope/1 rule "A JSON STRING"`, cut into parts
//! because Golly cannot read very long lines.
//!
//! RLE has it after the `!`, as Golly does. A table with its last lines missing is still a valid
//! rule, so a comment at the top announces the rule file, and a last line marks its end.

use std::io::{self, Write};

use super::notes::OWN_PREFIX;
use crate::model::rule::{Rule, declared_name};

/// The comment, after [`OWN_PREFIX`], that announces a rule file at the end of an RLE file.
pub(in crate::format) const FOLLOWS: &str = "rule-file follows";
/// The line after an announced rule file. In a rule file it is a comment.
pub(in crate::format) const END_LINE: &str = "# lifescope/1 end of rule file";
/// The most characters of a rule file in one comment.
const PART_LENGTH: usize = 1000;

/// Writes a rule's file, if it has one, as comments.
pub(in crate::format) fn write_comments(rule: &Rule, out: &mut dyn Write) -> io::Result<()> {
    for line in rule.rule_file().unwrap_or_default().lines() {
        let characters: Vec<char> = line.chars().chain(['\n']).collect();
        for part in characters.chunks(PART_LENGTH).map(String::from_iter) {
            writeln!(out, "#C {OWN_PREFIX}rule {}", serde_json::Value::from(part))?;
        }
    }
    Ok(())
}

/// Adds the part of a rule file in one of Lifescope's comments, given without its prefix, to
/// `files`. Returns false if the comment is of another kind.
pub(in crate::format) fn read_comment(comment: &str, files: &mut Vec<(String, String)>) -> bool {
    let part = comment.strip_prefix("rule ").map(serde_json::from_str::<String>);
    let Some(Ok(part)) = part else { return false };
    match files.last_mut() {
        Some((_, text)) => *text += &part,
        None => files.push((declared_name(&part).unwrap_or_default().into(), part)),
    }
    true
}
