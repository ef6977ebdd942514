//! A document is all that Undo brings back: the world shown, its timeline, the selection and the
//! credit for the pattern.

mod definition;
pub(super) mod selection;
pub(super) mod timeline;
pub(super) mod undo;

pub(super) use definition::Document;
