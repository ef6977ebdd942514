//! `lifescope search`: runs random soups to the end, and counts what is left.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::Args;
use lifescope_core::analysis::DEFAULT_MAX_GENERATIONS;
use lifescope_core::format::ReadOptions;
use lifescope_core::random::{self, Symmetry};
use lifescope_core::search::{self, Findings, Plan};
use lifescope_core::{Board, save};

use super::files;
use super::identify::parse_number;
use super::merge::read_findings;
use crate::exit::{INTERRUPTED, Quietly};
use crate::options::{EngineOptions, parse_density};
use crate::pace::Pace;
use crate::progress::Progress;
use crate::{interrupt, messages};

/// The arguments of `search`.
#[derive(Args)]
pub struct Arguments {
    /// How many soups to run, in all shards together, such as 1000 or 1e6
    #[arg(long, value_name = "N", value_parser = parse_number)]
    soups: u64,
    /// The seed that the soups are made from [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,
    /// Run only one share of the soups, such as 2/3; `merge` adds the shares up
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = parse_shard)]
    shard: (u64, u64),
    /// The soups' symmetry, by Catagolue's name, such as C2_4, D2_+1 or D8_1
    #[arg(long, default_value = "C1")]
    symmetry: Symmetry,
    /// The fraction of a soup's cells that are alive
    #[arg(long, default_value = "0.5", value_parser = parse_density)]
    density: f64,
    /// A rule with two states, such as B36/S23 or HighLife [default: B3/S23]
    #[arg(long)]
    rule: Option<String>,
    /// A folder to look in for NAME.rule
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
    /// The generations after which a soup counts as not settled
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_GENERATIONS, value_parser = parse_number)]
    max_generations: u64,
    /// Keep the result so far in this file, and go on from it if it is there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Print the whole result as JSON, which `merge` reads
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

/// Reads `I/N`.
fn parse_shard(text: &str) -> Result<(u64, u64), &'static str> {
    let (shard, count) = text.split_once('/').unwrap_or_default();
    let pair = shard.trim().parse().ok().zip(count.trim().parse().ok());
    pair.filter(|(shard, count)| (1..=*count).contains(shard))
        .ok_or("write which share of how many, counted from 1, such as 1/3")
}

/// Searches, and prints the result, or as much of it as there is after Ctrl-C.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let checkpoint = arguments.checkpoint.as_deref();
    checkpoint.into_iter().try_for_each(files::check_folder)?;
    let earlier =
        checkpoint.filter(|path| files::holds_something(path)).map(read_findings).transpose()?;
    let plan = plan(arguments, earlier.as_ref())?;
    let total = plan.indices().end - plan.indices().start;
    let mut findings = match earlier.zip(checkpoint) {
        Some((earlier, path)) if !earlier.is_part_of(&plan) => {
            bail!(
                "{path:?} is the checkpoint of another search\nhelp: repeat its options, or name another file"
            )
        }
        Some((earlier, _)) => {
            messages::note(format!("going on after {} of {total} soups", earlier.soups()));
            earlier
        }
        None => Findings::new(&plan),
    };
    interrupt::defer();
    let (progress, mut pace) = (Progress::start(), Pace::start());
    let mut kept = pace.keep(|| keep(&findings, checkpoint));
    let outcome =
        search::search_into(&mut findings, &plan, arguments.engine.settings(), &mut |so_far| {
            if kept.is_ok() && pace.is_due() {
                kept = pace.keep(|| keep(so_far, checkpoint));
            }
            progress.report(|| {
                (so_far.soups() as f64 / total as f64, format!("{} soups", so_far.soups()))
            })?;
            if kept.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    drop(progress);
    let kept = kept.and_then(|()| keep(&findings, checkpoint));
    let outcome = outcome.map_err(anyhow::Error::from).and(kept);
    if outcome.is_ok() || findings.soups() > 0 {
        print(&findings, arguments.json)?;
    }
    outcome?;
    if findings.soups() < total {
        messages::note(format!("stopped after {} of {total} soups", findings.soups()));
        if let Some(path) = checkpoint {
            messages::note(format!("the same command goes on from {path:?}"));
        }
        return Err(Quietly(INTERRUPTED).into());
    }
    Ok(())
}

/// Makes the plan. With no seed given, it takes the checkpoint's, or else a fresh one.
fn plan(arguments: &Arguments, earlier: Option<&Findings>) -> anyhow::Result<Plan> {
    let mut options = ReadOptions::default();
    (options.rule, options.rule_folders) = (arguments.rule.clone(), arguments.rules.clone());
    let blank = lifescope_core::format::read(b"x = 0, y = 0\n!", &options)?.world;
    if blank.board() != Board::INFINITE {
        bail!(
            "soups are run on the infinite plane, not on {}\nhelp: leave the board out of --rule",
            blank.board()
        );
    }
    let seed = arguments.seed.or(earlier.and_then(Findings::seed));
    if seed.is_none() && arguments.shard.1 > 1 {
        bail!("the shards of one search need one seed\nhelp: give each of them the same --seed");
    }
    let mut plan = Plan::new(arguments.soups, seed.unwrap_or_else(random::fresh_seed));
    if seed.is_none() {
        messages::note(format!("the seed is {0}; --seed {0} gives these soups again", plan.seed));
    }
    (plan.rule, plan.symmetry, plan.density) =
        (blank.rule().clone(), arguments.symmetry, arguments.density);
    (plan.shard, plan.max_generations) = (arguments.shard, arguments.max_generations);
    Ok(plan)
}

/// Writes the checkpoint, if there is one.
fn keep(findings: &Findings, checkpoint: Option<&Path>) -> anyhow::Result<()> {
    let Some(path) = checkpoint else { return Ok(()) };
    save::replace_file(path, |out| writeln!(out, "{}", findings.to_json()))
        .with_context(|| format!("cannot write {path:?}"))
}

/// Prints findings as a report or as JSON.
pub fn print(findings: &Findings, json: bool) -> io::Result<()> {
    let text = if json { findings.to_json() + "\n" } else { findings.to_string() };
    io::stdout().write_all(text.as_bytes())
}
