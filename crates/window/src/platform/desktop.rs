//! Files and the clipboard on a desktop.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use eframe::egui::{Context, ViewportCommand};
use lifescope_workbench::{Action, FrontEnd, Source, Workbench};

use crate::message::{FileDialogMode, FileRequest, Message};

/// Which of the table's commands and keys the window has.
pub(crate) const FRONT_END: FrontEnd = FrontEnd::Desktop;

/// Whether the system is sure to have a file dialog.
const HAS_DIALOG: bool = cfg!(any(windows, target_os = "macos"));
/// Where the system has no file dialog, asking for one looks like an instant cancel. No person
/// cancels as quickly as this.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

/// The system's file dialog. By default it is not used, and Lifescope shows its own.
#[derive(Default)]
pub(crate) struct Platform {
    uses_system_dialog: bool,
    /// Receives the outcome of the system's dialog, while that is open on a thread of its own.
    open_dialog: Option<Receiver<Option<Message>>>,
}

impl Platform {
    /// Returns a platform that tries the system's file dialog first.
    pub(crate) fn with_system_dialog() -> Self {
        Self { uses_system_dialog: true, open_dialog: None }
    }

    /// Asks the user for a file. Returns a message if the app has to show the dialog itself.
    pub(crate) fn choose_file(
        &mut self,
        mode: FileDialogMode,
        workbench: &Workbench,
        context: &Context,
    ) -> Option<Message> {
        let recent = workbench.recent_files().first().and_then(|path| path.parent());
        let folder = recent.filter(|folder| folder.is_dir()).map(PathBuf::from);
        // macOS starts an app in the root folder, where nothing can be saved.
        let current = std::env::current_dir().ok().filter(|folder| folder.parent().is_some());
        let folder = folder.or(current).or_else(std::env::home_dir).unwrap_or_default();
        let name = mode.file_name(&workbench.suggested_name());
        self.ask(FileRequest { mode, title: mode.title().into(), folder, name }, context)
    }

    /// Does the same, starting where a request says.
    pub(crate) fn ask(&mut self, request: FileRequest, context: &Context) -> Option<Message> {
        if !self.uses_system_dialog {
            return Some(Message::ShowFileDialog(request));
        }
        self.open_dialog.get_or_insert_with(|| {
            let (sender, outcome) = mpsc::channel();
            let context = context.clone();
            std::thread::spawn(move || {
                let _ = sender.send(show_system_dialog(request));
                context.request_repaint();
            });
            outcome
        });
        None
    }

    /// Says whether the system's dialog is open.
    pub(crate) fn is_asking(&self) -> bool {
        self.open_dialog.is_some()
    }

    /// Returns the messages for a file that has been chosen, and for any dropped on the window.
    pub(crate) fn poll(&mut self, context: &Context, _: &mut Workbench) -> Vec<Message> {
        let outcome = self.open_dialog.as_ref().and_then(|outcome| outcome.try_recv().ok());
        self.open_dialog.take_if(|_| outcome.is_some());
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        let paths = dropped.iter().map(|file| file.path().to_owned());
        let (folders, files): (Vec<_>, Vec<_>) = paths.partition(|path| path.is_dir());
        let browse = folders.into_iter().map(|it| Message::FileChosen(FileDialogMode::Browse, it));
        let files = Some(files.into_iter().map(Source::File).collect::<Vec<_>>());
        let open = files.filter(|it| !it.is_empty()).map(|it| Message::Act(Action::OpenAll(it)));
        outcome.flatten().into_iter().chain(browse).chain(open).collect()
    }

    /// Sets the window's title.
    pub(crate) fn set_title(&self, context: &Context, title: &str) {
        context.send_viewport_cmd(ViewportCommand::Title(title.into()));
    }

    /// Asks for the clipboard's text, which comes as an event.
    pub(crate) fn request_paste(&self, context: &Context) {
        context.send_viewport_cmd(ViewportCommand::RequestPaste);
    }
}

/// Shows the system's file dialog, and waits. Returns what to do next, unless the user cancelled.
fn show_system_dialog(request: FileRequest) -> Option<Message> {
    let started = Instant::now();
    let mode = request.mode;
    let dialog = rfd::FileDialog::new().set_title(&request.title).set_directory(&request.folder);
    let path = if mode.is_for_folder() {
        dialog.pick_folder()
    } else if mode.is_for_writing() {
        dialog.set_file_name(&request.name).save_file()
    } else {
        dialog.pick_file()
    };
    match path {
        Some(path) => Some(Message::FileChosen(mode, path)),
        None if HAS_DIALOG => None,
        None => (started.elapsed() < QUICKEST_CANCEL).then_some(Message::ShowFileDialog(request)),
    }
}
