//! What a long command needs from its process: signals, and a progress bar.

pub mod progress;
pub mod signals;
pub mod spinner;
