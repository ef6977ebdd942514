//! Stores unsaved work as it is made, and keeps whatever leaves a tab.
//!
//! Each document has a record of its own, so one that cannot be written holds up no other. A record
//! is removed only for a reason: files hold all its work, it has been restored and stored again, or
//! the user deletes it. So a document that is no longer in a tab, for whatever cause, stays stored.
//!
//! - `work` and `record` define what is stored.
//! - `store` defines the requests to a store. `folder` is the store on disk, and a web page's script
//!   is the one in a browser.
//! - `writer` decides which records to write and to remove.
//! - `listing` makes the list of what can be restored.

pub(crate) mod folder;
pub(crate) mod listing;
pub(crate) mod record;
pub(crate) mod store;
pub(crate) mod work;
pub(crate) mod writer;
