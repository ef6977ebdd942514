//! Does the slow parts of autosaving, in the order asked.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::background::job::{Job, JobContext, Role};
use crate::problem::Problem;
use crate::storage::autosave::folder::Folder;
use crate::storage::autosave::record::Record;
use crate::storage::autosave::store::{StoreReply, StoreRequest};

/// Turns a record into text.
#[derive(Serialize, Deserialize)]
pub(crate) struct Encode(pub(crate) Record);

impl Job for Encode {
    type Output = String;
    const ROLE: Role = Role::Autosaving;

    /// Says whether the record has many cells.
    fn is_worth_sending(&self) -> bool {
        matches!(&self.0, Record::Tab(tab) if !tab.work.is_small())
    }

    /// Returns the text.
    fn run(self, _: &JobContext<'_>) -> Result<String, Problem> {
        self.0.encode()
    }
}

/// Does a request to the folder of autosaves.
pub(crate) struct Store(pub(crate) Arc<Folder>, pub(crate) StoreRequest);

impl Job for Store {
    type Output = Option<StoreReply>;
    const ROLE: Role = Role::Autosaving;

    /// Names the work for the status line.
    fn label(&self) -> Option<String> {
        matches!(self.1, StoreRequest::Read(_)).then(|| "Restoring".into())
    }

    /// Returns the folder's reply, if it has one.
    fn run(self, _: &JobContext<'_>) -> Result<Option<StoreReply>, Problem> {
        Ok(self.0.serve(self.1))
    }
}
