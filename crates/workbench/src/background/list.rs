//! The list of every kind of job, and the enums that are made from it.

use lifescope_core::Progress;
use serde::{Deserialize, Serialize};

use super::job::{Job, JobContext, Role};
use super::jobs;
use crate::problem::Problem;

/// Defines three enums, each with a variant named after each type of job.
macro_rules! list_jobs {
    ($($(#[$attribute:meta])* $name:ident,)*) => {
        /// The kind of a job.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum JobKind { $($name,)* }

        /// A job of any kind.
        #[derive(Serialize, Deserialize)]
        pub(crate) enum AnyJob { $($(#[$attribute])* $name(Box<jobs::$name>),)* }

        /// What a job has made.
        #[derive(Serialize, Deserialize)]
        #[allow(clippy::large_enum_variant)]
        pub(crate) enum Output {
            /// How far it has come. More will follow.
            Progress(Progress),
            /// Nothing, as its worker only steps.
            Skipped,
            $($(#[$attribute])* $name(<jobs::$name as Job>::Output),)*
        }

        $(impl From<jobs::$name> for AnyJob {
            /// Wraps a job.
            fn from(job: jobs::$name) -> Self {
                Self::$name(job.into())
            }
        })*

        impl JobKind {
            /// Returns what such a job is for.
            pub(crate) fn role(self) -> Role {
                match self { $(Self::$name => jobs::$name::ROLE,)* }
            }

            /// Says whether the user is shown how far such a job has come.
            pub(super) fn shows_progress(self) -> bool {
                match self { $(Self::$name => jobs::$name::SHOWS_PROGRESS,)* }
            }
        }

        impl AnyJob {
            /// Returns its kind.
            pub(super) fn kind(&self) -> JobKind {
                match self { $(Self::$name(_) => JobKind::$name,)* }
            }

            /// Returns what the status line says while the user waits for it.
            pub(super) fn label(&self) -> Option<String> {
                match self { $(Self::$name(job) => job.label(),)* }
            }

            /// Says whether it is worth sending to a worker that shares no memory.
            pub(super) fn is_worth_sending(&self) -> bool {
                match self { $(Self::$name(job) => job.is_worth_sending(),)* }
            }

            /// Does the work.
            pub(super) fn run(self, context: &JobContext<'_>) -> Result<Output, Problem> {
                match self { $(Self::$name(job) => job.run(context).map(Output::$name),)* }
            }
        }
    };
}

list_jobs! {
    Advance,
    FreeSimulation,
    AdvancePart,
    FitPart,
    Identify,
    PredictFate,
    Forecast,
    FindPeriod,
    FindObject,
    Find,
    SearchSoups,
    Open,
    Export,
    Encode,
    // These are quick or need files, and are never sent away. They must come last, because serde
    // leaves them out when it numbers the variants that it reads.
    #[serde(skip)] NameObject,
    #[serde(skip)] FindLanes,
    #[serde(skip)] FillArea,
    #[serde(skip)] Paste,
    #[serde(skip)] DrawPreview,
    #[serde(skip)] SearchFolder,
    #[serde(skip)] Save,
    #[serde(skip)] Store,
}
