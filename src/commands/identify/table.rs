//! The table that `identify --csv` writes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use lifescope_core::{printable, quoted_path, save};
use lifescope_text::csv;
use lifescope_text::process::messages;
use serde_json::Value;

use super::row::Row;
use crate::commands::files;

/// The fields of the JSON that are its columns.
#[rustfmt::skip]
const COLUMNS: [&str; 36] = [
    "pattern", "title", "rule", "population", "kind", "name", "period", "dx", "dy", "speed",
    "apgcode", "lifespan", "final_population", "min_population", "max_population", "width",
    "height", "symmetry", "period_symmetry", "mod", "heat", "temperature", "volatility",
    "strict_volatility", "min_rule", "max_rule", "growth", "growth_code", "engine",
    "output_directions", "emits", "census", "last_generation", "last_population", "timed_out",
    "error",
];

/// The table so far. With no file, it keeps nothing.
pub(super) struct Table {
    path: Option<PathBuf>,
    lines: Vec<String>,
}

impl Table {
    /// Starts a table, and refuses a file that cannot be written. `-` is standard output.
    pub(super) fn new(path: Option<&Path>) -> anyhow::Result<Self> {
        path.into_iter().filter(|&path| path != "-").try_for_each(files::check_output)?;
        Ok(Self { path: path.map(Into::into), lines: vec![COLUMNS.join(",")] })
    }

    /// Says whether it goes to standard output.
    pub(super) fn is_printed(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path == "-")
    }

    /// Says whether it goes to a file.
    pub(super) fn has_file(&self) -> bool {
        self.path.is_some() && !self.is_printed()
    }

    /// Adds a row.
    pub(super) fn add(&mut self, row: &Row) {
        if self.path.is_some() {
            let cells = COLUMNS.map(|column| row.fields.get(column).map(cell).unwrap_or_default());
            self.lines.push(cells.join(","));
        }
    }

    /// Writes it where it was asked for.
    pub(super) fn write(&self) -> anyhow::Result<()> {
        match &self.path {
            None => Ok(()),
            Some(_) if self.is_printed() => Ok(self.write_to(&mut io::stdout().lock())?),
            Some(path) => save::replace_file(path, |out| self.write_to(out))
                .with_context(|| messages::cannot_write(path)),
        }
    }

    /// Writes a table that was stopped short, without replacing a file.
    pub(super) fn write_unfinished(&self) -> anyhow::Result<()> {
        let is_kept = |path: &&Path| self.has_file() && !save::is_stream(path);
        let Some(path) = self.path.as_deref().filter(is_kept) else { return self.write() };
        let label = format!("unfinished-{}", self.lines.len() - 1);
        let saved = files::write_beside(path, &label, |out| self.write_to(out))?;
        messages::note(format!("the table so far is in {}", quoted_path(&saved)));
        Ok(())
    }

    /// Writes its lines.
    fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        self.lines.iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}

/// Writes a field as one cell. A census is written as `xs4_33:8 xq4_153:6`.
fn cell(value: &Value) -> String {
    let words: Vec<String> = match value {
        Value::String(text) => vec![printable(text)],
        Value::Array(items) => items.iter().flat_map(Value::as_str).map(String::from).collect(),
        Value::Object(counts) => counts.iter().map(|(code, n)| format!("{code}:{n}")).collect(),
        other => return other.to_string(),
    };
    csv::field(&words.join(" "))
}
