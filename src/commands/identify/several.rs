//! Identifies several patterns on all cores, and prints the answers in order.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Context;
use lifescope_core::format::ReadOptions;
use lifescope_core::{EngineError, Limits, Settings, Threads, analysis, printable};
use lifescope_text::process::exit::Quietly;
use lifescope_text::process::{messages, remedies};

use super::arguments::Arguments;
use super::inputs::{Input, Inputs};
use super::row::Row;
use super::table::Table;
use crate::process::progress::Bar;
use crate::process::signals;

/// The time for a pattern that was not named by itself, unless the user says otherwise.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(10);

/// Takes the rows as they are finished, and prints them in order.
struct Output {
    table: Table,
    bar: Bar,
    /// The rows that wait for earlier ones, by their numbers.
    waiting: BTreeMap<usize, Row>,
    printed_count: usize,
    failed_count: usize,
    timed_out_count: usize,
    /// Why nothing more can be printed.
    print_error: Option<io::Error>,
}

/// Identifies each pattern. One that is slow, or cannot be read, does not stop the others.
pub(super) fn identify(
    inputs: Inputs,
    options: &ReadOptions,
    arguments: &Arguments,
    table: Table,
) -> anyhow::Result<()> {
    let mut settings = arguments.engine.settings();
    let threads = Threads::new(settings);
    settings.memory = Some(settings.memory_budget() / threads.available());
    settings.threads = Some(1);
    let inputs = Mutex::new(inputs.enumerate());
    let output = Mutex::new(Output::new(table));
    let is_unwanted = AtomicBool::new(false);
    let should_stop = || signals::was_received() || is_unwanted.load(Relaxed);
    let next = || inputs.lock().ok()?.next().filter(|_| !should_stop());
    let work = || {
        while let Some((number, input)) = next()
            && let Some(row) = row(&input, options, arguments, settings, &should_stop)
            && let Ok(mut output) = output.lock()
        {
            output.add(number, row, input.share);
            is_unwanted.store(output.is_unwanted(), Relaxed);
        }
    };
    signals::defer();
    threads.beside(vec![(); threads.available() - 1], |()| work(), work);
    output.into_inner().unwrap_or_else(PoisonError::into_inner).finish()
}

/// Reads and identifies one pattern, unless it is stopped.
fn row(
    input: &Input,
    options: &ReadOptions,
    arguments: &Arguments,
    settings: Settings,
    should_stop: &dyn Fn() -> bool,
) -> Option<Row> {
    let label = input.listed.label();
    let loaded = match input.listed.load(options) {
        Ok(loaded) => loaded,
        Err(error) => return Some(Row::of_error(&label, &error.into(), arguments)),
    };
    let usual = if input.is_named { Duration::MAX } else { USUAL_TIME_LIMIT };
    let time_limit = arguments.time_limit.unwrap_or(usual);
    let limits = Limits::new(settings).stop_when(should_stop);
    let most = arguments.max_generations;
    let outcome = analysis::identify_in_time(&loaded.world, most, time_limit, &limits);
    if matches!(outcome, Err(EngineError::Stopped { .. })) {
        return None;
    }
    let row = match outcome.with_context(|| printable(&label)) {
        Ok(identity) => Row::of_identity(&label, &loaded.world, &identity, arguments),
        Err(error) => Row::of_error(&label, &error, arguments),
    };
    let notice = |message| format!("{}: {}", printable(&label), remedies::line(message));
    Some(Row { notices: loaded.messages.iter().map(notice).collect(), ..row })
}

impl Output {
    /// Starts with no rows.
    fn new(table: Table) -> Self {
        Self {
            table,
            bar: Bar::start(),
            waiting: BTreeMap::new(),
            printed_count: 0,
            failed_count: 0,
            timed_out_count: 0,
            print_error: None,
        }
    }

    /// Takes a finished row, and prints all those whose turn has come. `share` is the work done.
    fn add(&mut self, number: usize, row: Row, share: f64) {
        self.waiting.insert(number, row);
        while let Some(row) = self.waiting.remove(&self.printed_count) {
            self.print(&row);
        }
        self.bar.show(|| (share, format!("{} patterns", self.printed_count + self.waiting.len())));
    }

    /// Prints a row, and adds it to the table.
    fn print(&mut self, row: &Row) {
        let can_print = self.print_error.is_none() && !self.table.is_printed();
        let outcome = self.bar.above(|| {
            row.notices.iter().for_each(messages::note);
            row.error.iter().for_each(|message| _ = writeln!(io::stderr(), "error: {message}"));
            let text = row.text.iter().filter(|_| can_print);
            text.into_iter().try_for_each(|text| writeln!(io::stdout(), "{text}"))
        });
        self.print_error = self.print_error.take().or(outcome.err());
        self.table.add(row);
        self.printed_count += 1;
        self.failed_count += usize::from(row.error.is_some());
        self.timed_out_count += usize::from(row.fields.contains_key("timed_out"));
    }

    /// Says whether further rows would reach nobody.
    fn is_unwanted(&self) -> bool {
        self.print_error.is_some() && !self.table.has_file()
    }

    /// Writes the table, and sums up what went wrong. After a signal, it first prints the rows that
    /// were still waiting.
    fn finish(mut self) -> anyhow::Result<()> {
        std::mem::take(&mut self.waiting).values().for_each(|row| self.print(row));
        let Self { table, printed_count, failed_count, timed_out_count, .. } = self;
        drop(self.bar);
        if signals::was_received() {
            messages::note(format!("stopped after {printed_count} patterns"));
            table.write_unfinished()?;
            return Err(Quietly(signals::exit_code()).into());
        }
        table.write()?;
        self.print_error.map_or(Ok(()), Err)?;
        if timed_out_count > 0 {
            messages::note(format!(
                "time ran out for {timed_out_count} of {printed_count} patterns; --time-limit gives each longer"
            ));
        }
        if failed_count > 0 {
            messages::note(format!("{failed_count} of {printed_count} patterns had an error"));
            return Err(Quietly(1).into());
        }
        Ok(())
    }
}
