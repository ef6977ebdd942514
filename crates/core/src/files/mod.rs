//! Everything that touches the disk: opening patterns, saving them, and checkpoints of long runs.

mod atomic;
pub mod checkpoint;
pub mod open;
pub mod save;
pub(crate) mod write;
