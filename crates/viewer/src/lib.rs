//! The viewer that other pages embed: it plays one pattern as its script says.
//!
//! A [`Player`] has a `run`, which computes the cells and makes the `pastes`; a `tour`, which says
//! what generation and waypoint the time has come to; and an `aim`, which moves the camera to
//! where `framing` says. `paint` and `overlay` say what to draw, with the workbench's geometry.
//!
//! `web/viewer` has the element that shows it. That passes on input, and draws what it is given.

mod aim;
#[cfg(target_arch = "wasm32")]
mod browser;
mod export;
mod framing;
mod opening;
mod overlay;
mod paint;
mod pastes;
mod player;
mod run;
mod soup;
mod tour;

pub use player::{Options, Player};
