//! The requests for background work, and their replies.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use lifescope_core::analysis::Identity;
use lifescope_core::picture::Theme;
use lifescope_core::search::{Findings, Plan};
use lifescope_core::{BigUint, FindProgress, Pattern, Rect, Settings, World};
use lifescope_find::Query;

use super::find::{Found, Search};
use super::identify::Identification;
use crate::area::Square;
use crate::fill::Fill;
use crate::names::file_name;
use crate::problem::Problem;
use crate::storage::autosave::folder::Folder;
use crate::storage::autosave::record::Record;
use crate::storage::autosave::store::{StoreReply, StoreRequest};
use crate::storage::save::{Contents, SaveTarget, Written};
use crate::storage::source::{RulePlaces, Source};
use crate::view::preview::Preview;

/// Tells one tab from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TabId(pub(crate) u32);

impl TabId {
    /// Stands for work that belongs to no tab.
    pub(crate) const NONE: Self = Self(u32::MAX);
}

/// Says what a request is for. Its reply carries the same header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) tab: TabId,
    /// The tab's revision when the request was made. Each edit starts a new revision. For an
    /// autosave, it is the serial number of the record's version.
    pub(crate) revision: u64,
    pub(crate) kind: JobKind,
}

/// A request for background work.
pub(crate) struct Request {
    pub(crate) header: Header,
    pub(crate) job: Job,
}

/// The answer to a request, or a report of its progress.
pub(crate) struct Reply {
    pub(crate) header: Header,
    pub(crate) result: Result<Output, Problem>,
}

/// A piece of background work, with all the data that it needs.
pub(crate) enum Job {
    /// Advance `start` to generation `goal`, but stop soon after `time_limit`.
    Advance { start: World, goal: BigUint, time_limit: Duration, settings: Settings },
    /// Free the memory of the last `Advance`, whose cells have since been edited.
    FreeSimulation,
    /// Say what a world is or becomes, because the user asked.
    Identify { world: World, settings: Settings },
    /// Find how a run ends, if it does within so many generations.
    PredictFate { world: World, generations: u64, settings: Settings },
    /// Find what the cells would become if the paste or the selection stayed where it is.
    Forecast { world: World, generations: u64, settings: Settings },
    /// Find the period of a world, for the step size.
    FindPeriod { world: World, settings: Settings },
    /// Find a periodic pattern or a parent.
    Find { query: Box<Query>, settings: Settings },
    /// Add soups to a search's findings, for about `time_limit`.
    SearchSoups { plan: Plan, findings: Box<Findings>, time_limit: Duration, settings: Settings },
    /// Find an object of a census.
    FindObject(Search),
    /// Advance some cells by themselves, or with a negative count step them back.
    AdvancePart { world: World, count: i64, settings: Settings },
    /// Name the object at a square.
    NameObject { world: World, square: Square },
    /// Make random cells for a rectangle.
    Fill { area: Rect, fill: Fill },
    /// Read a pattern to open.
    Open { source: Source, rules: RulePlaces },
    /// Read a pattern to paste.
    Paste { source: Source, rules: RulePlaces },
    /// Draw a small picture of a pattern.
    Preview { source: Source, rule_folders: Vec<PathBuf>, side: u16, theme: Theme },
    /// Save a pattern, or export a picture or the populations.
    Write { contents: Contents, target: SaveTarget },
    /// Turn a record of an autosave into text.
    Encode(Record),
    /// Do a request to the folder of autosaves.
    Store(Arc<Folder>, StoreRequest),
}

/// What a job has made. A report of progress is not its last output.
pub(crate) enum Output {
    /// The generation that an `Advance` has reached.
    Progress(BigUint),
    /// How far a job has come, in words to add to its label.
    Status(String),
    Advanced(Advanced),
    Identified(Box<Identification>),
    Fate(Box<Identity>),
    Forecast(Box<Identity>),
    Period(u64),
    /// How far a `Find` has come.
    FindProgress(FindProgress),
    /// What a `Find` says, and the first pattern that it found.
    Answer(String, Option<Pattern>),
    Soups(Box<Findings>),
    Found(Found),
    Part(Pattern),
    ObjectName(Option<String>),
    Filled {
        area: Rect,
        cells: Pattern,
    },
    Opened {
        world: World,
        notices: Vec<String>,
        file: Option<PathBuf>,
        /// The name of the file, even if it has no path.
        name: Option<String>,
        /// The words of its LifeViewer script.
        script: Vec<String>,
    },
    Pasted {
        world: World,
        notices: Vec<String>,
    },
    Preview(Preview),
    Written(Written),
    /// The text of an autosave's record.
    Encoded(String),
    FromStore(StoreReply),
    /// The job has nothing to return.
    Done,
}

/// Where an `Advance` ended.
pub(crate) struct Advanced {
    pub(crate) world: World,
    /// The bytes that the world's cells take.
    pub(crate) bytes: usize,
    /// The time spent on stepping, without that of reading the cells afterwards.
    pub(crate) stepping: Duration,
    /// Why it ended before its goal, if it did.
    pub(crate) error: Option<Problem>,
    /// Whether that was only its time limit, or a cancellation.
    pub(crate) was_stopped: bool,
}

/// The kind of a job, which decides its place in the queue and what cancels it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JobKind {
    Advance,
    FreeSimulation,
    Identify,
    PredictFate,
    Forecast,
    FindPeriod,
    SearchSoups,
    Find,
    FindObject,
    AdvancePart,
    NameObject,
    Fill,
    Open,
    Paste,
    Preview,
    Save,
    Export,
    /// Any work on autosaves, which is done in the order asked.
    Autosave,
}

impl Job {
    /// Returns its kind.
    pub(super) fn kind(&self) -> JobKind {
        match self {
            Self::Advance { .. } => JobKind::Advance,
            Self::FreeSimulation => JobKind::FreeSimulation,
            Self::Identify { .. } => JobKind::Identify,
            Self::PredictFate { .. } => JobKind::PredictFate,
            Self::Forecast { .. } => JobKind::Forecast,
            Self::FindPeriod { .. } => JobKind::FindPeriod,
            Self::SearchSoups { .. } => JobKind::SearchSoups,
            Self::Find { .. } => JobKind::Find,
            Self::FindObject(_) => JobKind::FindObject,
            Self::AdvancePart { .. } => JobKind::AdvancePart,
            Self::NameObject { .. } => JobKind::NameObject,
            Self::Fill { .. } => JobKind::Fill,
            Self::Open { .. } => JobKind::Open,
            Self::Paste { .. } => JobKind::Paste,
            Self::Preview { .. } => JobKind::Preview,
            Self::Write { contents: Contents::Pattern(..), .. } => JobKind::Save,
            Self::Write { .. } => JobKind::Export,
            Self::Encode(_) | Self::Store(..) => JobKind::Autosave,
        }
    }

    /// Returns what the status line says while the user waits for it, if the user does wait.
    pub(super) fn label(&self) -> Option<String> {
        Some(match self {
            Self::Identify { .. } => "Identifying".into(),
            Self::FindPeriod { .. } => "Finding the period".into(),
            Self::Find { .. } => "Searching".into(),
            Self::FindObject(_) => "Finding the object".into(),
            Self::AdvancePart { .. } => "Stepping".into(),
            Self::Fill { .. } => "Filling".into(),
            Self::Open { .. } => "Opening".into(),
            Self::Paste { .. } => "Reading".into(),
            Self::Write { contents: Contents::Pattern(..), target } => {
                format!("Saving {}", file_name(&target.path))
            }
            Self::Write { target, .. } => format!("Exporting {}", file_name(&target.path)),
            Self::Store(_, StoreRequest::Read(_)) => "Restoring".into(),
            _ => return None,
        })
    }
}

impl JobKind {
    /// Says whether it writes a file. Such a job is not cancelled by a later one of its kind.
    pub(super) fn writes_file(self) -> bool {
        matches!(self, Self::Save | Self::Export | Self::Autosave)
    }

    /// Says whether it puts the user's work on disk, and so must end before the program does.
    pub(crate) fn stores_work(self) -> bool {
        matches!(self, Self::Save | Self::Autosave)
    }

    /// Says whether its result is only right for the revision that it was asked for.
    pub(crate) fn depends_on_revision(self) -> bool {
        use JobKind::{
            Advance, AdvancePart, Fill, FindObject, FindPeriod, Identify, NameObject, PredictFate,
        };
        matches!(
            self,
            Advance
                | AdvancePart
                | Identify
                | PredictFate
                | FindPeriod
                | FindObject
                | NameObject
                | Fill
        )
    }

    /// Says whether it must not start until an `earlier` job has ended.
    pub(super) fn waits_for(self, earlier: Self) -> bool {
        match self {
            // The file to read may be the one being saved.
            Self::Open => earlier == Self::Save,
            // A paste is meant for the pattern being opened, too.
            Self::Paste => matches!(earlier, Self::Save | Self::Open),
            // A preview cannot be interrupted, so scrolling would start any number of them.
            Self::Preview => earlier == Self::Preview,
            // An older file must not replace a newer one.
            _ => self.writes_file() && earlier == self,
        }
    }
}

impl Reply {
    /// Says whether it is the last reply to its request.
    pub(super) fn is_final(&self) -> bool {
        !matches!(
            self.result,
            Ok(Output::Progress(_) | Output::Status(_) | Output::FindProgress(_))
        )
    }
}
