//! Golly's scripting functions. Each file has one group of them, and a table of their names.

mod cell_list;
mod cells;
mod clipboard;
mod control;
mod dialogs;
mod events;
mod files;
mod layers;
mod rle;
mod selection;
mod settings;
mod table;
mod view;

use crate::state::Session;
use crate::value::{Arguments, Reply};
pub(crate) use dialogs::ABORT;
pub use events::view_action;
pub(crate) use table::{all, call};

/// One of Golly's functions, with its name.
pub(crate) type Function = (&'static str, fn(&mut Session, Arguments) -> Reply);
