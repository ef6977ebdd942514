//! `lifescope patterns`: lists or searches the built-in patterns.

use std::io::{self, BufWriter, Write};

use anyhow::bail;
use clap::Args;
use lifescope_core::library::{self, Entry};
use serde_json::json;

/// The arguments of `patterns`.
#[derive(Args)]
pub struct Arguments {
    /// Part of a name, or a category, a discoverer or a word of a description
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

/// Lists the patterns that match, by category.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let words = arguments.words.join(" ");
    let found = library::search(&words);
    if found.is_empty() {
        let close: Vec<String> =
            library::suggestions(&words).iter().map(|entry| entry.id()).collect();
        let remedy = match close.join(" or ") {
            names if names.is_empty() => "`lifescope patterns` lists them all".into(),
            names => format!("did you mean {names}?"),
        };
        bail!("no built-in pattern matches {words:?}\nhelp: {remedy}");
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if arguments.json {
        writeln!(out, "{}", found.into_iter().map(to_json).collect::<serde_json::Value>())?;
    } else {
        write_table(&found, &mut out)?;
    }
    Ok(out.flush()?)
}

/// Writes a heading for each category, and a line for each pattern.
fn write_table(entries: &[&Entry], out: &mut impl Write) -> io::Result<()> {
    for (index, group) in entries.chunk_by(|a, b| a.category == b.category).enumerate() {
        let (initial, rest) = group[0].category.split_at(1);
        writeln!(out, "{}{}{rest}s", if index == 0 { "" } else { "\n" }, initial.to_uppercase())?;
        let width = group.iter().map(|entry| entry.id().len()).max().unwrap_or(0);
        for entry in group {
            let year = entry.year.map(|year| year.to_string());
            let credit: Vec<&str> = entry.discoverer.into_iter().chain(year.as_deref()).collect();
            let credit =
                if credit.is_empty() { String::new() } else { format!(" ({})", credit.join(", ")) };
            writeln!(out, "  {:width$}  {}{credit}", entry.id(), entry.description)?;
        }
    }
    Ok(())
}

/// Describes one pattern as a JSON object.
fn to_json(entry: &Entry) -> serde_json::Value {
    json!({
        "id": entry.id(),
        "name": entry.name,
        "category": entry.category,
        "discoverer": entry.discoverer,
        "year": entry.year,
        "description": entry.description,
        "rule": entry.rule.unwrap_or("B3/S23"),
        "period": entry.claim.period,
        "apgcode": entry.claim.apgcode,
    })
}
