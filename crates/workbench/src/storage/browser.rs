//! What a web page has in place of files. The page's script does the storing and the downloading.

use serde::{Deserialize, Serialize};

use super::autosave::store::StoreRequest;

/// A saved or exported file, for the page to hand to the user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Download {
    /// The file's name.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// What the workbench leaves for the page's script to take.
#[derive(Default)]
pub struct BrowserStorage {
    /// The requests to the store of autosaves, in order.
    pub requests: Vec<StoreRequest>,
    /// The files that have been made.
    pub downloads: Vec<Download>,
}
