//! Everything that touches the disk: opening patterns, saving them, and checkpoints of long runs.

pub mod checkpoint;
pub mod open;
pub mod save;
