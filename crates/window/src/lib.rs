//! The window: it turns clicks and keys into workbench actions, and draws what the workbench holds.
//!
//! Menus, bars, panels and dialogs only read the workbench. They send messages, and `app` is the
//! one place that carries those out.

mod app;
mod canvas;
mod controls;
mod dialogs;
mod icon;
mod keys;
mod launch;
mod lesson;
mod message;
mod panels;
mod platform;
mod screen;
#[cfg(not(target_arch = "wasm32"))]
mod script;
mod style;
mod widgets;

pub use app::App;
#[cfg(not(target_arch = "wasm32"))]
pub use launch::desktop::open;
