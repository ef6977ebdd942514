//! What a file is chosen for.

use lifescope_workbench::Workbench;

/// What a file is chosen for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Open,
    Save,
    /// Exporting, with this extension.
    Export(&'static str),
    /// Browsing a folder of patterns.
    Browse,
}

impl Purpose {
    /// Returns the name to suggest for the file, which is empty if it is one to be read.
    pub(crate) fn file_name(self, bench: &Workbench) -> String {
        match self {
            Self::Save => bench.suggested_name() + ".rle",
            Self::Export(extension) => bench.suggested_name() + "." + extension,
            Self::Open | Self::Browse => String::new(),
        }
    }
}
