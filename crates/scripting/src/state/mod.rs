//! What a running script can read and change.

mod algorithm;
mod cells;
mod layers;
mod options;
mod rule_names;
mod rules;
mod session;
mod universe;
mod view;

pub(crate) use algorithm::{Algorithm, gradient};
pub(crate) use cells::{Cells, check_area, check_square, check_state};
pub(crate) use rule_names::{is_built_into_golly, original_name};
pub(crate) use rules::read_rule_file;
pub(crate) use session::Session;
pub use session::Setup;
pub(crate) use universe::Start;
