//! The window: it turns clicks and keys into workbench actions, and draws what the workbench holds.

mod app;
mod bars;
mod canvas;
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
mod style;

pub use app::App;
#[cfg(not(target_arch = "wasm32"))]
pub use native::open;
