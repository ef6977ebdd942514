//! What the readers of all formats share.
//!
//! A reader puts cells into a [`row_builder::RowBuilder`], and returns a [`parsed::ParsedFile`].
//! [`load::load`] then applies the user's options to make a world.

pub(crate) mod load;
pub(crate) mod memory;
pub(super) mod number;
pub(crate) mod options;
pub(crate) mod parsed;
pub(super) mod placement;
pub(super) mod row_builder;
pub(super) mod rule_line;
pub(crate) mod rule_lookup;
pub(super) mod script;
pub(crate) mod unpack;
