//! `lifescope identify`: says what a pattern is, or what it becomes.

mod arguments;
mod inputs;
mod row;
mod several;
mod table;

use std::io::{self, Write};
use std::time::Duration;

use lifescope_core::analysis::{self, Identity, Kind};
use lifescope_core::format::ReadOptions;
use lifescope_core::{Board, World};
use lifescope_text::options;
use lifescope_text::process::messages;

use super::files;
use crate::process::progress::Bar;
use crate::process::signals;
pub use arguments::Arguments;
use inputs::Inputs;
use row::Row;
use table::Table;

/// Follows each pattern, and prints what was found.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let options = arguments.reading.read_options(Board::INFINITE)?;
    let table = Table::new(arguments.csv.as_deref())?;
    let mut inputs = Inputs::new(&arguments.patterns, &options)?;
    files::check_is_not_input(arguments.csv.as_deref(), inputs.files())?;
    match inputs.take_only() {
        Some(only) => identify_one(&only, &options, arguments, table),
        None => several::identify(inputs, &options, arguments, table),
    }
}

/// Identifies the only pattern, and prints all that is known of it.
fn identify_one(
    only: &lifescope_core::listing::Listed,
    options: &ReadOptions,
    arguments: &Arguments,
    mut table: Table,
) -> anyhow::Result<()> {
    let loaded = only.load(options)?;
    options::show_notices(&loaded);
    options::suggest_classic_board(&loaded);
    let world = &loaded.world;
    let identity = follow(world, arguments)?;
    let text = match (arguments.json, arguments.infobox) {
        (true, _) => identity.to_json(),
        (_, true) => identity.infobox(world),
        _ => identity.to_string(),
    };
    table.add(&Row::of_identity(&only.label(), world, &identity, arguments));
    table.write()?;
    if !table.is_printed() {
        writeln!(io::stdout(), "{text}")?;
    }
    advice(&identity).filter(|_| !arguments.json).into_iter().for_each(messages::note);
    Ok(())
}

/// Identifies a world, and shows the progress.
fn follow(world: &World, arguments: &Arguments) -> anyhow::Result<Identity> {
    let bar = Bar::start();
    let most = arguments.max_generations;
    let time_limit = arguments.time_limit.unwrap_or(Duration::MAX);
    signals::defer();
    let limits = bar.limits(arguments.engine.settings(), most);
    let identity = analysis::identify_in_time(world, most, time_limit, &limits)?;
    signals::stop_deferring();
    Ok(identity)
}

/// Says how an unknown fate might be found.
fn advice(identity: &Identity) -> Option<&'static str> {
    if identity.timed_out_at.is_some() {
        Some("a longer --time-limit follows it further")
    } else if identity.needs_more_generations {
        Some("--max-generations follows it further")
    } else {
        (identity.kind == Kind::Unknown && identity.growth.is_none()).then_some(
            "it was given up early because of its size; `lifescope run` takes it further",
        )
    }
}
