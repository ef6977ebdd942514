//! What differs between the desktop and a browser: files, the clipboard and links.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;

#[cfg(target_arch = "wasm32")]
pub(crate) use browser::{FRONT_END, Page, Platform};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desktop::{FRONT_END, Platform};
