//! The viewer that other pages embed: a workbench that plays one pattern as its script says.
//!
//! `web/viewer` has the element that shows it. That passes on input, and draws what it is given.

#[cfg(target_arch = "wasm32")]
mod browser;
mod paint;
mod player;

pub use paint::Painter;
pub use player::{Player, Position};
