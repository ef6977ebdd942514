//! The window: it turns clicks and keys into workbench actions, and draws what the workbench holds.

mod app;
mod bars;
mod canvas;
#[cfg(not(target_arch = "wasm32"))]
mod chooser;
mod command;
mod commands;
mod dialogs;
mod keys;
mod menus;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod painting;
mod panels;
mod purpose;
mod style;
#[cfg(target_arch = "wasm32")]
mod web;

pub use app::App;
#[cfg(not(target_arch = "wasm32"))]
pub use native::open;
