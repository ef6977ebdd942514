//! What a widget can ask the app to do.

// A browser has no paths to choose.
#![cfg_attr(target_arch = "wasm32", allow(dead_code))]

use std::path::PathBuf;

use lifescope_workbench::{Action, CommandId, Lesson};

/// A request from a widget, which the app carries out once the widget has been drawn.
pub(crate) enum Message {
    /// Run a command from the table.
    Run(CommandId),
    /// Pass an action to the workbench.
    Act(Action),
    /// Open the Identify panel, or close it.
    ToggleIdentifyPanel,
    /// Close the panel beside the cells.
    CloseSidePanel,
    /// Ask the user for a file.
    ChooseFile(FileDialogMode),
    /// Show Lifescope's own file dialog, as the system has none.
    ShowFileDialog(FileRequest),
    /// Use a file that the user has chosen.
    FileChosen(FileDialogMode, PathBuf),
    /// Start a lesson.
    StartLesson(Lesson),
    /// Start the exercise of predicting the board that is shown.
    TryExercise,
    /// Make a link to that exercise.
    ShareExercise,
    /// Put a link on the clipboard.
    CopyLink(String),
    /// Close the window, although some work could not be autosaved.
    QuitAnyway,
}

/// What a file is chosen for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileDialogMode {
    Open,
    Save,
    /// Exporting, with this extension.
    Export(&'static str),
    /// Browsing a folder of patterns.
    Browse,
}

/// What a file dialog starts with.
#[derive(Clone)]
pub(crate) struct FileRequest {
    pub(crate) mode: FileDialogMode,
    pub(crate) folder: PathBuf,
    pub(crate) name: String,
}

impl FileDialogMode {
    /// Returns the dialog's title.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a pattern",
            Self::Save => "Save the pattern",
            Self::Export(_) => "Export to a file",
            Self::Browse => "Choose a folder of patterns",
        }
    }

    /// Returns the name to suggest for a file to be written, and an empty one otherwise.
    pub(crate) fn file_name(self, stem: &str) -> String {
        match self {
            Self::Save => format!("{stem}.rle"),
            Self::Export(extension) => format!("{stem}.{extension}"),
            Self::Open | Self::Browse => String::new(),
        }
    }
}
