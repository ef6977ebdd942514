//! Where saved and exported files go.

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};

use lifescope_core::save;

use crate::{Workbench, file_name};

/// Where files go.
#[derive(Clone)]
pub(crate) enum Outlet {
    Disk,
    /// To the front end, as names and bytes.
    Downloads(Sender<(String, Vec<u8>)>),
}

impl Outlet {
    /// Makes a file of what `write` writes, unless that `is_cancelled` first.
    pub(crate) fn put<E: From<io::Error> + std::fmt::Display>(
        &self,
        path: &Path,
        is_cancelled: &dyn Fn() -> bool,
        write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<(), String> {
        let outcome = match self {
            Self::Disk => save::replace_file_unless(path, is_cancelled, write),
            Self::Downloads(sender) => {
                let mut bytes = Vec::new();
                write(&mut bytes).map(|()| drop(sender.send((file_name(path), bytes))))
            }
        };
        outcome.map_err(|cause| format!("Could not write {}: {cause}", file_name(path)))
    }
}

impl Workbench {
    /// From now on hands over each saved or exported file's name and bytes, and writes none.
    pub fn divert_files(&mut self) -> Receiver<(String, Vec<u8>)> {
        let (sender, downloads) = mpsc::channel();
        self.outlet = Outlet::Downloads(sender);
        downloads
    }
}
