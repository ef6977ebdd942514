//! What a script needs from the program that runs it.

use std::path::PathBuf;

use lifescope_core::picture::Color;
use lifescope_workbench::{Appearance, Camera, Square, TabContents};

/// A script's layers at one moment.
#[derive(Clone, Debug)]
pub struct Frame {
    /// What each layer holds. There is at least one.
    pub tabs: Vec<TabContents>,
    /// The index of the current layer.
    pub shown: usize,
    /// The user's appearance, with any grid lines and icons that the script has asked for.
    pub appearance: Appearance,
    /// The colour of each state in the current layer, if the script has set any.
    pub colors: Option<Vec<Color>>,
}

/// Something that a script asks its user, and waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// Asks for some text.
    Text {
        /// The dialog's title, which may be empty.
        title: String,
        /// The question.
        prompt: String,
        /// The default answer.
        initial: String,
    },
    /// Asks, with this prompt, for a line of Python's standard input. No answer means its end.
    Line(String),
    /// Tells the user something. Any answer lets the script go on.
    Message {
        /// The message.
        text: String,
        /// Whether it is a warning.
        is_warning: bool,
        /// Whether the user is offered to cancel the script.
        can_cancel: bool,
    },
    /// Asks for one of some labels.
    Choice {
        /// The question.
        title: String,
        /// More about it.
        text: String,
        /// The labels, the default first.
        labels: Vec<String>,
        /// Whether the last label stands for no answer.
        can_cancel: bool,
    },
    /// Asks for a path.
    File {
        /// What it is a path of.
        kind: FileKind,
        /// The question.
        title: String,
        /// The folder to start in.
        folder: PathBuf,
        /// The name to suggest, which may be empty.
        name: String,
    },
}

/// What a script asks for the path of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A file to read.
    Open,
    /// A file to write.
    Save,
    /// A folder.
    Folder,
}

/// The program that runs a script. The methods with a body matter only where there is a window.
pub trait Host: Send {
    /// Shows a line of status, in place of the last.
    fn show(&mut self, message: &str);

    /// Asks a question, and waits. Returns `None` if the user cancels it, and an error if the answer
    /// will not do.
    fn ask(&mut self, question: Question) -> Result<Option<String>, String>;

    /// Returns the user's next key or click, in Golly's words, if there is one.
    fn next_event(&mut self) -> Option<String>;

    /// Returns the square under the mouse.
    fn pointed_square(&mut self) -> Option<Square>;

    /// Returns the text on the clipboard.
    fn clipboard(&mut self) -> String;

    /// Puts text on the clipboard.
    fn set_clipboard(&mut self, text: String);

    /// Says whether it has a window to draw frames in.
    fn has_window(&self) -> bool {
        false
    }

    /// Shows the layers.
    fn draw(&mut self, _frame: Frame) {}

    /// Takes the layers to autosave, without showing them.
    fn keep_draft(&mut self, _frame: Frame) {}

    /// Returns the camera of the layer last drawn, if the user has moved it since the last call.
    fn take_moved_camera(&mut self) -> Option<Camera> {
        None
    }

    /// Starts or stops keeping keys and clicks for the script.
    fn listen(&mut self, _is_listening: bool) {}

    /// Sets the window's title.
    fn set_title(&mut self, _title: &str) {}
}
