//! What an analysis reports, as data, as JSON and in words.

pub(super) mod census;
pub(super) mod identity;
mod infobox;
pub(super) mod measures;
mod sentence;
