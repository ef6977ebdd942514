//! Opens the window, on a desktop or in a web page.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod desktop;
#[cfg(target_arch = "wasm32")]
mod workers;
