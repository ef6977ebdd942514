//! `lifescope patterns`: lists or searches the built-in patterns, or a folder.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::Args;
use lifescope_core::collection::Collection;
use lifescope_core::library::{self, Entry, Query};
use lifescope_core::{Limits, printable};
use serde_json::json;

use crate::process::messages;

/// The most columns that the names of a table take. A longer name pushes its own line along.
const WIDEST_NAME: usize = 32;

/// The arguments of `patterns`.
#[derive(Args)]
pub struct Arguments {
    /// Words of a name, a category, a discoverer or a description, and facts such as period:7,
    /// "cells<40", year:1970..1972, speed:c/4 or by:Gosper
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Search the pattern files in this folder and those below it
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

/// Lists the patterns that match, the best first, or else all of them by category.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let words = arguments.words.join(" ");
    let query = Query::parse(&words)?;
    if let Some(folder) = &arguments.folder {
        return search_folder(folder, &query, arguments.json);
    }
    let mut found = query.entries();
    if query.is_empty() {
        let first_of = |category| library::entries().iter().position(|it| it.category == category);
        found.sort_by_cached_key(|entry| first_of(entry.category));
    }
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
    } else if query.is_empty() {
        write_categories(&found, &mut out)?;
    } else {
        write_table(&found, &mut out)?;
    }
    Ok(out.flush()?)
}

/// Lists the files in a folder that match, the best first.
fn search_folder(folder: &Path, query: &Query, is_json: bool) -> anyhow::Result<()> {
    let name = printable(&folder.to_string_lossy());
    let found = Collection::default().search(folder, query, usize::MAX, &Limits::default());
    let found = found.with_context(|| format!("cannot read the folder {name}"))?;
    found.remark().into_iter().for_each(messages::note);
    let files = found.files;
    if files.is_empty() {
        bail!("no pattern in {name} matches\nhelp: try fewer words or facts");
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let files = files.iter().map(|(path, about)| (path.to_string_lossy(), about));
    if is_json {
        let objects = files.map(|(path, about)| json!({ "path": path, "description": about }));
        writeln!(out, "{}", objects.collect::<serde_json::Value>())?;
    } else {
        for (path, about) in files {
            writeln!(out, "{}", format!("{}  {about}", printable(&path)).trim_end())?;
        }
    }
    Ok(out.flush()?)
}

/// Writes a heading and a table for each category.
fn write_categories(entries: &[&Entry], out: &mut impl Write) -> io::Result<()> {
    for (index, group) in entries.chunk_by(|a, b| a.category == b.category).enumerate() {
        let (initial, rest) = group[0].category.split_at(1);
        writeln!(out, "{}{}{rest}s", if index == 0 { "" } else { "\n" }, initial.to_uppercase())?;
        write_table(group, out)?;
    }
    Ok(())
}

/// Writes a line for each pattern.
fn write_table(entries: &[&Entry], out: &mut impl Write) -> io::Result<()> {
    let width = entries.iter().map(|entry| entry.id().len()).max().unwrap_or(0).min(WIDEST_NAME);
    for entry in entries {
        let year = entry.year.map(|year| year.to_string());
        let credit: Vec<&str> = entry.discoverer.into_iter().chain(year.as_deref()).collect();
        let credit =
            if credit.is_empty() { String::new() } else { format!(" ({})", credit.join(", ")) };
        writeln!(out, "  {:width$}  {}{credit}", entry.id(), entry.description)?;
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
        "cells": entry.population(),
        "apgcode": entry.claim.apgcode,
    })
}
