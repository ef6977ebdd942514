//! Runs the jobs that may be slow in a worker that shares no memory, such as a browser's Web
//! Worker.
//!
//! Both ends are the same build, so the messages have no version, and are never stored.

use std::path::PathBuf;
use std::time::Duration;

use lifescope_core::picture::{Kind, Style, Theme};
use lifescope_core::search::{Findings, Plan};
use lifescope_core::{BigInt, FindProgress, Rect};
use lifescope_find::{Goal, Query};
use serde::{Deserialize, Serialize};

use super::find::{Found, Search};
use super::identify::Identification;
use super::job::{Advanced, Job, Output};
use super::wire::{WireIdentity, WirePattern, WireRule, WireSettings, WireTab, WireWorld};
use super::worker::{JobContext, Worker};
use crate::problem::Problem;
use crate::storage::autosave::record::Record;
use crate::storage::browser::Download;
use crate::storage::save::{Contents, SaveTarget, Written};
use crate::storage::source::{RulePlaces, Source};

/// A job, with the fields of the same name in [`Job`].
#[derive(Serialize, Deserialize)]
enum Request {
    Advance(WireWorld, String, WireSettings),
    FreeSimulation,
    Identify(WireWorld, WireSettings),
    PredictFate(WireWorld, u64, WireSettings),
    Forecast(WireWorld, u64, WireSettings),
    FindPeriod(WireWorld, WireSettings),
    FindObject {
        world: WireWorld,
        from: String,
        apgcode: String,
        skipped: usize,
        settings: WireSettings,
    },
    AdvancePart(WireWorld, i64, WireSettings),
    SearchSoups {
        rule: WireRule,
        soups: u64,
        seed: u64,
        findings: String,
        time_limit: Duration,
        settings: WireSettings,
    },
    FindPeriodic {
        period: u32,
        shift: (i32, i32),
        size: (u32, u32),
        rule: WireRule,
        is_mirrored: bool,
        fixed: Vec<((u32, u32), bool)>,
        settings: WireSettings,
    },
    FindParent(WireWorld, u32, WireSettings),
    OpenUpload(String, Vec<u8>, Vec<(String, String)>),
    EncodeTab(WireTab),
    Picture {
        world: WireWorld,
        path: PathBuf,
        theme: usize,
        grid: bool,
        crop: bool,
        rate: u32,
        settings: WireSettings,
    },
}

/// What a job has made, with the fields of the same name in [`Output`].
#[derive(Serialize, Deserialize)]
enum Response {
    Progress(String),
    Status(String),
    Advanced { world: WireWorld, stepping: Duration, error: Option<String> },
    Identified(WireIdentity, Option<Box<WireIdentity>>),
    Fate(WireIdentity),
    Forecast(WireIdentity),
    Period(u64),
    Found(WireWorld, [String; 4], usize),
    Part(WirePattern),
    Soups(String),
    FindProgress(u64, Option<WirePattern>),
    Answer(String, Option<WirePattern>),
    Opened { world: WireWorld, notices: Vec<String>, name: Option<String>, script: Vec<String> },
    Written { message: String, download: Option<(String, Vec<u8>)> },
    Encoded(String),
    Done,
    Failed(String),
}

/// The far end: it does the jobs that [`crate::Task::to_message`] describes.
#[derive(Default)]
pub struct RemoteWorker(Worker);

impl RemoteWorker {
    /// Does a job, and gives `send` each message for [`crate::Task::deliver`]. Nothing cancels it
    /// but ending the worker.
    pub fn serve(&self, message: &[u8], clock: fn() -> Duration, send: &dyn Fn(&[u8])) {
        let reply = |result: Result<Output, Problem>| {
            let response =
                result.map_or_else(|problem| Response::Failed(problem.to_string()), Response::new);
            send(&postcard::to_allocvec(&response).unwrap_or_default());
        };
        let (start, report) = (clock(), |progress| reply(Ok(progress)));
        let context = JobContext {
            is_cancelled: &|| false,
            elapsed: &|| clock().saturating_sub(start),
            report_progress: Some(&report),
        };
        let job = postcard::from_bytes(message).ok().and_then(Request::open);
        reply(job.ok_or_else(garbled).and_then(|job| self.0.perform(job, &context)));
    }
}

/// Returns a job as a message, unless it is always quick or needs files.
pub(super) fn request_message(job: &Job) -> Option<Vec<u8>> {
    postcard::to_allocvec(&Request::new(job)?).ok()
}

/// Reads a worker's message.
pub(super) fn reply_from(message: &[u8]) -> Result<Output, Problem> {
    match postcard::from_bytes(message) {
        Ok(Response::Failed(problem)) => Err(Problem::new(problem)),
        response => response.ok().and_then(Response::open).ok_or_else(garbled),
    }
}

/// Says that a message could not be read, as when its worker ran out of memory.
fn garbled() -> Problem {
    Problem::new("That job was ended, perhaps for lack of memory. Your cells are unchanged.")
}

impl Request {
    /// Packs a job, if it is one that is sent away.
    fn new(job: &Job) -> Option<Self> {
        let (wire, limits) = (WireWorld::new, WireSettings::new);
        Some(match job {
            Job::Advance { start, goal, settings, .. } => {
                Self::Advance(wire(start), goal.to_string(), limits(settings))
            }
            Job::FreeSimulation => Self::FreeSimulation,
            Job::Identify { world, settings } => Self::Identify(wire(world), limits(settings)),
            Job::PredictFate { world, generations, settings } => {
                Self::PredictFate(wire(world), *generations, limits(settings))
            }
            Job::Forecast { world, generations, settings } => {
                Self::Forecast(wire(world), *generations, limits(settings))
            }
            Job::FindPeriod { world, settings } => Self::FindPeriod(wire(world), limits(settings)),
            Job::FindObject(Search { world, from, apgcode, skipped, settings }) => {
                Self::FindObject {
                    world: wire(world),
                    from: from.to_string(),
                    apgcode: apgcode.clone(),
                    skipped: *skipped,
                    settings: limits(settings),
                }
            }
            Job::AdvancePart { world, count, settings } => {
                Self::AdvancePart(wire(world), *count, limits(settings))
            }
            Job::SearchSoups { plan, findings, time_limit, settings } => Self::SearchSoups {
                rule: WireRule::new(&plan.rule),
                soups: plan.soups,
                seed: plan.seed,
                findings: findings.to_json(),
                time_limit: *time_limit,
                settings: limits(settings),
            },
            Job::Find { query, settings } => match query.goal {
                Goal::Periodic { period, shift, size, .. } => Self::FindPeriodic {
                    period,
                    shift,
                    size,
                    rule: WireRule::new(&query.rule),
                    is_mirrored: query.is_mirrored,
                    fixed: query.fixed.clone(),
                    settings: limits(settings),
                },
                Goal::Parent { ref child, margin, .. } => {
                    Self::FindParent(wire(child), margin, limits(settings))
                }
                _ => return None,
            },
            Job::Open { source: Source::Upload(name, bytes), rules } => {
                Self::OpenUpload(name.clone(), bytes.to_vec(), rules.files.clone())
            }
            Job::Encode(Record::Tab(tab)) if !tab.work.is_small() => {
                Self::EncodeTab(WireTab::new(tab))
            }
            Job::Write { contents: Contents::Picture(world, _, style, settings), target }
                if target.is_download =>
            {
                Self::Picture {
                    world: wire(world),
                    path: target.path.clone(),
                    theme: Theme::ALL.iter().position(|&theme| theme == style.theme)?,
                    grid: style.grid,
                    crop: style.crop,
                    rate: style.rate,
                    settings: limits(settings),
                }
            }
            _ => return None,
        })
    }

    /// Unpacks it.
    fn open(self) -> Option<Job> {
        Some(match self {
            Self::Advance(start, goal, settings) => Job::Advance {
                start: start.open()?,
                goal: goal.parse().ok()?,
                time_limit: Duration::MAX,
                settings: settings.open(),
            },
            Self::FreeSimulation => Job::FreeSimulation,
            Self::Identify(world, settings) => {
                Job::Identify { world: world.open()?, settings: settings.open() }
            }
            Self::PredictFate(world, generations, settings) => {
                Job::PredictFate { world: world.open()?, generations, settings: settings.open() }
            }
            Self::Forecast(world, generations, settings) => {
                Job::Forecast { world: world.open()?, generations, settings: settings.open() }
            }
            Self::FindPeriod(world, settings) => {
                Job::FindPeriod { world: world.open()?, settings: settings.open() }
            }
            Self::FindObject { world, from, apgcode, skipped, settings } => {
                Job::FindObject(Search {
                    world: world.open()?,
                    from: from.parse().ok()?,
                    apgcode,
                    skipped,
                    settings: settings.open(),
                })
            }
            Self::AdvancePart(world, count, settings) => {
                Job::AdvancePart { world: world.open()?, count, settings: settings.open() }
            }
            Self::SearchSoups { rule, soups, seed, findings, time_limit, settings } => {
                let (mut plan, findings) =
                    (Plan::new(soups, seed), Findings::from_json(findings.as_bytes()).ok()?.into());
                plan.rule = rule.open()?;
                Job::SearchSoups { plan, findings, time_limit, settings: settings.open() }
            }
            Self::FindPeriodic { period, shift, size, rule, is_mirrored, fixed, settings } => {
                let mut query = Query::new(Goal::spaceship(period, shift, size));
                (query.rule, query.is_mirrored, query.fixed) = (rule.open()?, is_mirrored, fixed);
                Job::Find { query: query.into(), settings: settings.open() }
            }
            Self::FindParent(child, margin, settings) => Job::Find {
                query: Query::new(Goal::parent(&child.open()?, margin)).into(),
                settings: settings.open(),
            },
            Self::OpenUpload(name, bytes, files) => Job::Open {
                source: Source::Upload(name, bytes.into()),
                rules: RulePlaces { files, folders: Vec::new() },
            },
            Self::EncodeTab(tab) => Job::Encode(Record::Tab(tab.open()?.into())),
            Self::Picture { world, path, theme, grid, crop, rate, settings } => {
                let mut style = Style::default();
                (style.theme, style.grid, style.crop, style.rate) =
                    (*Theme::ALL.get(theme)?, grid, crop, rate);
                let contents = Contents::Picture(
                    world.open()?,
                    Kind::of_path(&path)?,
                    style.into(),
                    settings.open(),
                );
                Job::Write { contents, target: SaveTarget { path, is_download: true } }
            }
        })
    }
}

impl Response {
    /// Packs the output of a job that was sent away.
    fn new(output: Output) -> Self {
        match output {
            Output::Progress(generation) => Self::Progress(generation.to_string()),
            Output::Advanced(Advanced { world, stepping, error, .. }) => Self::Advanced {
                world: WireWorld::new(&world),
                stepping,
                error: error.map(|it| it.to_string()),
            },
            Output::Identified(found) => Self::Identified(
                WireIdentity::new(&found.identity),
                found.at_edge.map(|it| WireIdentity::new(&it).into()),
            ),
            Output::Fate(identity) => Self::Fate(WireIdentity::new(&identity)),
            Output::Forecast(identity) => Self::Forecast(WireIdentity::new(&identity)),
            Output::Period(period) => Self::Period(period),
            Output::Found(Found { world, area: Rect { x, y, width, height }, index }) => {
                Self::Found(
                    WireWorld::new(&world),
                    [x, y, width, height].map(|it| it.to_string()),
                    index,
                )
            }
            Output::Part(cells) => Self::Part(WirePattern::new(&cells)),
            Output::Soups(findings) => Self::Soups(findings.to_json()),
            Output::FindProgress(progress) => Self::FindProgress(
                progress.guesses,
                progress.partial.as_ref().map(WirePattern::new),
            ),
            Output::Answer(sentence, found) => {
                Self::Answer(sentence, found.as_ref().map(WirePattern::new))
            }
            Output::Opened { world, notices, name, script, .. } => {
                Self::Opened { world: WireWorld::new(&world), notices, name, script }
            }
            Output::Written(Written { message, download, .. }) => {
                Self::Written { message, download: download.map(|it| (it.name, it.bytes)) }
            }
            Output::Status(text) => Self::Status(text),
            Output::Encoded(text) => Self::Encoded(text),
            _ => Self::Done,
        }
    }

    /// Unpacks it.
    fn open(self) -> Option<Output> {
        Some(match self {
            Self::Progress(generation) => Output::Progress(generation.parse().ok()?),
            Self::Advanced { world, stepping, error } => {
                let world = world.open()?;
                Output::Advanced(Advanced {
                    bytes: world.pattern().memory(),
                    world,
                    stepping,
                    error: error.map(Problem::new),
                    was_stopped: false,
                })
            }
            Self::Identified(identity, at_edge) => Output::Identified(
                Identification {
                    identity: *identity.open()?,
                    at_edge: at_edge.and_then(|it| Some(*it.open()?)),
                }
                .into(),
            ),
            Self::Fate(identity) => Output::Fate(identity.open()?),
            Self::Forecast(identity) => Output::Forecast(identity.open()?),
            Self::Period(period) => Output::Period(period),
            Self::Found(world, sides, index) => {
                let [x, y, width, height] = sides.map(|side| side.parse::<BigInt>().ok());
                Output::Found(Found {
                    world: world.open()?,
                    area: Rect::new(x?, y?, width?, height?),
                    index,
                })
            }
            Self::Part(cells) => Output::Part(cells.open()?),
            Self::Soups(findings) => {
                Output::Soups(Findings::from_json(findings.as_bytes()).ok()?.into())
            }
            Self::FindProgress(guesses, partial) => {
                let partial = partial.and_then(WirePattern::open);
                Output::FindProgress(FindProgress { guesses, partial, found: 0 })
            }
            Self::Answer(sentence, found) => {
                Output::Answer(sentence, found.and_then(WirePattern::open))
            }
            Self::Opened { world, notices, name, script } => {
                Output::Opened { world: world.open()?, notices, file: None, name, script }
            }
            Self::Written { message, download } => {
                let download = download.map(|(name, bytes)| Download { name, bytes });
                Output::Written(Written {
                    message,
                    whole_world: None,
                    pattern_file: None,
                    download,
                })
            }
            Self::Status(text) => Output::Status(text),
            Self::Encoded(text) => Output::Encoded(text),
            Self::Done | Self::Failed(_) => Output::Done,
        })
    }
}
