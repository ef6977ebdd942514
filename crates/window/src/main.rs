//! The window as a program of its own, for a double-click on Windows or macOS. It has no console, so
//! it takes only the files to open, and shows every problem on the screen.

#![windows_subsystem = "windows"]

use std::process::ExitCode;

use lifescope_core::Settings;
use lifescope_workbench::{Action, Runner, Source, Workbench, user_data_folder};
use rfd::{MessageDialog, MessageLevel};

/// Shows the window until it is closed, or says why there can be none.
fn main() -> ExitCode {
    let Err(error) = lifescope_window::open(start, None) else { return ExitCode::SUCCESS };
    let text = format!(
        "Lifescope could not open its window ({error}).\n\nIt needs OpenGL 2, which comes with the \
         computer's graphics driver. Without that, use Lifescope in a browser, or type \
         `lifescope play` in a terminal."
    );
    let dialog = MessageDialog::new().set_level(MessageLevel::Error).set_title("Lifescope");
    dialog.set_description(text).show();
    ExitCode::FAILURE
}

/// Makes the workbench, and starts opening the files that the arguments name.
fn start(runner: Runner) -> Workbench {
    let mut workbench = Workbench::new(Settings::default(), runner);
    if let Some(folder) = user_data_folder() {
        workbench.use_folder(&folder);
    }
    let files: Vec<_> = std::env::args_os().skip(1).map(|it| Source::File(it.into())).collect();
    if !files.is_empty() {
        workbench.act_or_notify(Action::OpenAll(files));
    }
    workbench
}
