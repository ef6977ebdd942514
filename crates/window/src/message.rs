//! What a widget can ask the app to do.

// A browser has no paths to choose.
#![cfg_attr(target_arch = "wasm32", allow(dead_code))]

use std::path::{Path, PathBuf};

use lifescope_core::collection::is_pattern_file;
#[cfg(not(target_arch = "wasm32"))]
use lifescope_scripting::{FileKind, is_script};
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
    /// Run a script.
    #[cfg(not(target_arch = "wasm32"))]
    RunScript(PathBuf),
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
    #[cfg(not(target_arch = "wasm32"))]
    Script(ScriptFile),
}

/// What a file or a folder is chosen for, when that has to do with scripts.
#[cfg(not(target_arch = "wasm32"))]
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScriptFile {
    /// It is the script to run.
    ToRun,
    /// It is the user's copy of Golly.
    Golly,
    /// The running script has asked for it.
    Asked(FileKind),
}

/// What a file dialog starts with.
#[derive(Clone)]
pub(crate) struct FileRequest {
    pub(crate) mode: FileDialogMode,
    pub(crate) title: String,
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
            #[cfg(not(target_arch = "wasm32"))]
            Self::Script(ScriptFile::Golly) => "Choose Golly's folder",
            #[cfg(not(target_arch = "wasm32"))]
            Self::Script(_) => "Run a Lua or Python script",
        }
    }

    /// Returns the label of the button that confirms the choice.
    pub(crate) fn verb(self) -> &'static str {
        match self {
            Self::Export(_) => "Export",
            #[cfg(not(target_arch = "wasm32"))]
            Self::Script(ScriptFile::ToRun) => "Run",
            _ if self.is_for_folder() => "Choose",
            _ if self.is_for_writing() => "Save",
            _ => "Open",
        }
    }

    /// Returns what says whether a file is listed.
    pub(crate) fn filter(self) -> fn(&Path) -> bool {
        match self {
            #[cfg(not(target_arch = "wasm32"))]
            Self::Script(ScriptFile::ToRun) => |path| {
                is_script(path) || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
            },
            #[cfg(not(target_arch = "wasm32"))]
            Self::Script(_) => |_| true,
            _ => is_pattern_file,
        }
    }

    /// Says whether a folder is chosen, and not a file.
    pub(crate) fn is_for_folder(self) -> bool {
        match self {
            #[cfg(not(target_arch = "wasm32"))]
            Self::Script(ScriptFile::Golly | ScriptFile::Asked(FileKind::Folder)) => true,
            other => other == Self::Browse,
        }
    }

    /// Says whether the file is to be written.
    pub(crate) fn is_for_writing(self) -> bool {
        match self {
            #[cfg(not(target_arch = "wasm32"))]
            Self::Script(ScriptFile::Asked(FileKind::Save)) => true,
            other => matches!(other, Self::Save | Self::Export(_)),
        }
    }

    /// Returns the name to suggest for a file to be written, and an empty one otherwise.
    pub(crate) fn file_name(self, stem: &str) -> String {
        match self {
            Self::Save => format!("{stem}.rle"),
            Self::Export(extension) => format!("{stem}.{extension}"),
            _ => String::new(),
        }
    }
}
