//! `lifescope search`: runs random soups to the end, and counts what is left.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::Args;
use lifescope_core::analysis::DEFAULT_MAX_GENERATIONS;
use lifescope_core::random::{self, Symmetry};
use lifescope_core::search::{self, Findings, Plan};
use lifescope_core::{Board, quoted_path, save, source};
use lifescope_text::options::{EngineOptions, parse_density, parse_number, parse_pair, parse_size};
use lifescope_text::process::exit::Quietly;
use lifescope_text::process::messages;

use super::checkpoint::CheckpointFile;
use super::files;
use super::merge::{print, read_findings, write_haul};
use crate::process::progress::Bar;
use crate::process::signals;

/// The arguments of `search`.
#[derive(Args)]
pub struct Arguments {
    /// How many soups to run, in all shards together, such as 1000 or 1e6
    #[arg(long, value_name = "N", value_parser = parse_number)]
    soups: u64,
    /// The seed that the soups are made from [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,
    /// Run Catagolue's soups, whose ids are TEXT0, TEXT1 and so on
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["seed", "density"])]
    root: Option<String>,
    /// Also write the result as a haul, Catagolue's file; nothing is uploaded
    #[arg(long, value_name = "FILE", requires = "root")]
    haul: Option<PathBuf>,
    /// Run only one share of the soups, such as 2/3; `merge` adds the shares up
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = parse_shard)]
    shard: (u64, u64),
    /// The soups' symmetry, by Catagolue's name, such as C2_4, D2_+1, D8_1 or 8x32
    #[arg(long, default_value = "C1")]
    symmetry: Symmetry,
    /// The fraction of a soup's cells that are alive
    #[arg(long, default_value = "0.5", value_parser = parse_density)]
    density: f64,
    /// The soups' size, such as 32x32 or 32 [default: 16x16, or the whole torus]
    #[arg(long, value_name = "WxH", value_parser = parse_soup_size)]
    size: Option<[u32; 2]>,
    /// Run them on a torus, such as torus:64x64 [default: infinite]
    #[arg(long)]
    board: Option<String>,
    /// Take the means over every soup, and not a sample of a long search; this is slower
    #[arg(long)]
    measure_all: bool,
    /// Stop as soon as the rule proves explosive
    #[arg(long, conflicts_with = "haul")]
    stop_if_explosive: bool,
    /// The rule, such as B36/S23, HighLife or 345/2/4
    #[arg(long, default_value = "B3/S23")]
    rule: String,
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

/// Reads `WxH`, or the side of a square.
fn parse_soup_size(text: &str) -> Result<[u32; 2], &'static str> {
    text.parse().map(|side| [side; 2]).or_else(|_| parse_size(text).map(Into::into))
}

/// Reads `I/N`.
fn parse_shard(text: &str) -> Result<(u64, u64), &'static str> {
    parse_pair::<u64>(text, &['/'])
        .filter(|(shard, count)| (1..=*count).contains(shard))
        .ok_or("write which share of how many, counted from 1, such as 1/3")
}

/// Searches, and prints the result. After a signal, it prints the result so far.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let path = arguments.checkpoint.as_deref();
    files::check_outputs(&Vec::from_iter(path.into_iter().chain(arguments.haul.as_deref())))?;
    let mut checkpoint = path.map(CheckpointFile::open).transpose()?;
    let existing = checkpoint.as_ref().filter(|file| file.exists());
    let earlier = existing.map(|file| read_findings(&file.path)).transpose()?;
    let plan = plan(arguments, earlier.as_ref())?;
    plan.check()?;
    arguments.haul.iter().try_for_each(|_| plan.check_haul())?;
    let total = plan.indices().end - plan.indices().start;
    let mut findings = match earlier.zip(path) {
        Some((earlier, path)) if !earlier.is_part_of(&plan) => {
            bail!(
                "{} is the checkpoint of another search\nhelp: repeat its options, or name another file",
                quoted_path(path)
            )
        }
        Some((earlier, _)) => {
            messages::note(format!("going on after {} of {total} soups", earlier.soups()));
            earlier
        }
        None => Findings::new(&plan),
    };
    signals::defer();
    write_checkpoint(&mut checkpoint, &findings)?;
    let outcome = search_on(&mut findings, &plan, arguments, &mut checkpoint);
    let saved = write_checkpoint(&mut checkpoint, &findings);
    let haul = match &arguments.haul {
        Some(path) if findings.soups() == total => write_haul(Some(path), &findings),
        _ if findings.soups() == 0 => Ok(()),
        // A device or a pipe holds no earlier haul to keep.
        Some(path) if save::is_stream(path) => write_haul(Some(path), &findings),
        Some(path) => write_unfinished_haul(path, &findings),
        None => Ok(()),
    };
    let outcome = outcome.and(saved).and(haul);
    let has_result = outcome.is_ok() || findings.soups() > 0;
    let printed = if has_result { print(&findings, arguments.json) } else { Ok(()) };
    outcome?;
    if findings.soups() < total && plan.stops_if_explosive && findings.is_explosive() {
        let done = findings.soups();
        messages::note(format!("stopped after {done} of {total} soups, as the rule is explosive"));
    } else if findings.soups() < total {
        messages::note(format!("stopped after {} of {total} soups", findings.soups()));
        if let Some(path) = path {
            messages::note(format!("the same command goes on from {}", quoted_path(path)));
        }
        return Err(Quietly(signals::exit_code()).into());
    }
    Ok(printed?)
}

/// Runs the soups that `findings` lack, and writes checkpoints on the way. It stops at a signal, or
/// when a checkpoint cannot be written.
fn search_on(
    findings: &mut Findings,
    plan: &Plan,
    arguments: &Arguments,
    checkpoint: &mut Option<CheckpointFile>,
) -> anyhow::Result<()> {
    let total = plan.indices().end - plan.indices().start;
    let bar = Bar::start();
    let failure = OnceCell::new();
    let mut has_warned = plan.stops_if_explosive;
    let limits = bar.limits(arguments.engine.settings(), total);
    search::search_into(
        findings,
        plan,
        &limits.part().stop_when(|| failure.get().is_some()),
        |so_far| {
            if !has_warned && so_far.soups() < total && so_far.is_explosive() {
                has_warned = true;
                messages::note(format!(
                    "{} is explosive: its soups spread without settling, and leave little to count; \
                     --stop-if-explosive would stop here",
                    plan.rule
                ));
            }
            if checkpoint.as_ref().is_some_and(CheckpointFile::is_due) {
                write_checkpoint(checkpoint, so_far).unwrap_or_else(|error| _ = failure.set(error));
            }
        },
    )?;
    failure.into_inner().map_or(Ok(()), Err)
}

/// Writes the haul of a search that stopped short, beside the file that was asked for.
fn write_unfinished_haul(path: &Path, findings: &Findings) -> anyhow::Result<()> {
    let text = findings.to_haul()?;
    let label = format!("unfinished-{}", findings.soups());
    let saved = files::write_beside(path, &label, |out| out.write_all(text.as_bytes()))?;
    messages::note(format!("the haul so far is in {}", quoted_path(&saved)));
    Ok(())
}

/// Makes the plan. With no seed given, it takes the checkpoint's, or else a fresh one.
fn plan(arguments: &Arguments, earlier: Option<&Findings>) -> anyhow::Result<Plan> {
    let (rule, board) = source::find_rule(&arguments.rule, &arguments.rules)?;
    let board = arguments.board.as_deref().map(str::parse).transpose()?.or(board);
    let seed =
        arguments.root.as_ref().map(|_| 0).or(arguments.seed).or(earlier.and_then(Findings::seed));
    if seed.is_none() && arguments.shard.1 > 1 {
        bail!("the shards of one search need one seed\nhelp: give each of them the same --seed");
    }
    let mut plan = Plan::new(arguments.soups, seed.unwrap_or_else(random::fresh_seed));
    if seed.is_none() {
        messages::note(format!("the seed is {0}; --seed {0} gives these soups again", plan.seed));
    }
    plan.rule = rule;
    plan.board = board.unwrap_or(Board::INFINITE);
    plan.size = arguments.size;
    plan.measures_all = arguments.measure_all;
    plan.stops_if_explosive = arguments.stop_if_explosive;
    plan.symmetry = arguments.symmetry;
    plan.density = arguments.density;
    plan.shard = arguments.shard;
    plan.max_generations = arguments.max_generations;
    plan.root.clone_from(&arguments.root);
    plan.is_mirrored = earlier.is_some_and(Findings::has_mirrored_soups);
    if plan.is_mirrored {
        messages::note(
            "the checkpoint's soups are mirror images of Catagolue's, so the rest are too",
        );
    }
    Ok(plan)
}

/// Writes the checkpoint, if there is one.
fn write_checkpoint(file: &mut Option<CheckpointFile>, findings: &Findings) -> anyhow::Result<()> {
    let Some(file) = file else { return Ok(()) };
    file.write(|out| writeln!(out, "{}", findings.to_json()))
}
