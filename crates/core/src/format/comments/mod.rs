//! What Lifescope keeps in a file's comments: the notes, a bordered board, and a rule file.

pub(super) mod border;
pub(crate) mod notes;
pub(super) mod rule_file;
