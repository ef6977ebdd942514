//! Carries a rule file in a Macrocell file's comments, so that the pattern opens anywhere.
//!
//! Golly reads lines only up to a certain length, so the text
//! goes in pieces: `lifescope/1 rule "A JSON STRING"`.

use std::io::{self, Write};

use super::{Draft, MARK};
use crate::model::rule::{Rule, declared_name};

/// The most characters in a piece.
const PIECE: usize = 1000;

/// Writes a rule's file, if it has one, as comments.
pub(super) fn write_comments(rule: &Rule, out: &mut dyn Write) -> io::Result<()> {
    for line in rule.rule_file().unwrap_or_default().lines() {
        let characters: Vec<char> = line.chars().chain(['\n']).collect();
        for piece in characters.chunks(PIECE).map(String::from_iter) {
            writeln!(out, "#C {MARK}rule {}", serde_json::Value::from(piece))?;
        }
    }
    Ok(())
}

impl Draft {
    /// Takes in a comment, and says whether it was a piece of a rule file.
    pub(super) fn read_rule_piece(&mut self, comment: &str) -> bool {
        let piece = comment.strip_prefix(MARK).and_then(|rest| rest.strip_prefix("rule "));
        let Some(Ok(piece)) = piece.map(serde_json::from_str::<String>) else { return false };
        match self.rule_files.last_mut() {
            Some((_, text)) => *text += &piece,
            None => self.rule_files.push((declared_name(&piece).unwrap_or_default().into(), piece)),
        }
        true
    }
}
