//! Everything that is read from or written to a file, the clipboard or a browser's storage.

pub(crate) mod autosave;
pub(crate) mod browser;
pub(crate) mod folder;
mod json;
pub(crate) mod own_file;
pub(crate) mod preferences;
pub(crate) mod save;
pub(crate) mod share;
pub(crate) mod source;
mod user_data;

pub(crate) use user_data::UserData;
pub use user_data::user_data_folder;
