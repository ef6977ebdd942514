//! Everything that touches the disk: opening patterns, saving them, and checkpoints of long runs.

mod atomic;
pub mod checkpoint;
pub mod collection;
pub mod listing;
pub mod save;
pub mod source;
