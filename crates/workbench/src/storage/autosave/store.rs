//! What is asked of the place that holds autosaves, and what it replies.
//!
//! A store does requests in the order that they are made. It keeps texts under keys. A key starts
//! with the name of the window that wrote it, which ends at the first `.`.

use std::time::Duration;

use super::record::{Heading, StoredTabs, Summary};
use crate::problem::Problem;
use crate::storage::json::LoadError;

/// A request to a store.
#[derive(Debug)]
pub enum StoreRequest {
    /// Put a text under a key, whole or not at all, and reply with [`StoreReply::written`].
    Write {
        /// The key.
        key: String,
        /// The number to reply with.
        serial: u32,
        /// The text.
        text: String,
    },
    /// Remove a record.
    Remove(String),
    /// Note that the offer of a record has been answered.
    MarkSeen(String),
    /// Reply with [`StoreReply::listed`]. The records of other windows that are open are left out.
    List,
    /// Reply with [`StoreReply::read`], for each of these keys.
    Read(Vec<String>),
}

/// A store's reply.
#[derive(Debug)]
pub struct StoreReply(pub(crate) Outcome);

/// What a store has done.
#[derive(Debug)]
pub(crate) enum Outcome {
    /// The serial number of a write, and why it failed if it did.
    Written(u32, Option<Problem>),
    /// The records, and what to say of any that were damaged.
    Listed(Vec<ListedRecord>, Option<Problem>),
    /// Each key, with its tabs.
    Read(Vec<(String, Result<StoredTabs, Problem>)>),
}

/// A record that a store has.
#[derive(Clone, Debug)]
pub struct ListedRecord {
    pub(super) key: String,
    pub(super) heading: Heading,
    /// The time since it was written.
    pub(super) age: Duration,
    /// Whether its offer has been answered.
    pub(super) is_seen: bool,
}

impl ListedRecord {
    /// Describes a record, unless a later release wrote it. `head` is its first line, or the whole
    /// of a record from before version 4.
    pub fn new(key: String, head: &str, age: Duration, is_seen: bool) -> Option<Self> {
        let heading = match Heading::parse(head) {
            Ok(heading) => heading,
            Err(LoadError::Unavailable) => return None,
            Err(LoadError::Damaged) => {
                let name = "Damaged work".into();
                let size = "unreadable".into();
                Heading::Tab(Summary { name, size, is_edited: true })
            }
        };
        Some(Self { key, heading, age, is_seen })
    }
}

impl StoreReply {
    /// Says that a write has ended, and why it failed if it did.
    pub fn written(serial: u32, failure: Option<String>) -> Self {
        Self(Outcome::Written(serial, failure.map(Problem::new)))
    }

    /// Lists the records.
    pub fn listed(records: Vec<ListedRecord>) -> Self {
        Self(Outcome::Listed(records, None))
    }

    /// Gives each key that was asked for, with its text if the store still has that.
    pub fn read(texts: impl IntoIterator<Item = (String, Option<String>)>) -> Self {
        let parse = |(key, text): (String, Option<String>)| {
            let tabs = text.ok_or(LoadError::Unavailable).and_then(|it| StoredTabs::parse(&it));
            (key, tabs.map_err(unreadable))
        };
        Self(Outcome::Read(texts.into_iter().map(parse).collect()))
    }
}

/// Says why a record was not read.
pub(super) fn unreadable(error: LoadError) -> Problem {
    Problem::new(match error {
        LoadError::Damaged => "That unsaved work is damaged.",
        LoadError::Unavailable => "That unsaved work is gone. Another window may have restored it.",
    })
}
