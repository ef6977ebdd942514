//! Dialogs, which take all input until they are closed.

mod file;
pub(crate) mod form;
mod help;
mod learn;
mod question;
mod quit;
mod restore;
#[cfg(not(target_arch = "wasm32"))]
mod scripts;
mod share;

use eframe::egui::{Context, Frame, Id, Modal, ModalResponse};
use lifescope_workbench::Question;

use self::file::FileDialog;
use self::restore::RestoreDialog;
use crate::controls::Controls;
use crate::message::FileRequest;

/// A dialog, with what has been typed into it.
pub(crate) enum Dialog {
    File(FileDialog),
    Question(Question, String),
    Restore(RestoreDialog),
    /// Asks whether to quit, although autosaving has failed for this reason.
    Quit(String),
    Learn,
    /// Asks where a link to an exercise should lead.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    Share {
        text: String,
        address: String,
    },
    /// Offers to run the scripts that came with something that was opened.
    #[cfg(not(target_arch = "wasm32"))]
    Scripts(Vec<std::path::PathBuf>),
    /// Says why a script failed.
    #[cfg(not(target_arch = "wasm32"))]
    ScriptError(lifescope_scripting::ScriptError),
    HowToPlay,
    Keys,
}

impl Dialog {
    /// Returns Lifescope's own file dialog.
    pub(crate) fn file(request: FileRequest) -> Self {
        Self::File(FileDialog::new(request))
    }

    /// Shows the dialog. The response says whether it should now close.
    pub(crate) fn show(
        &mut self,
        controls: &mut Controls<'_>,
        context: &Context,
    ) -> ModalResponse<()> {
        let id = Id::unique(("dialog", std::mem::discriminant(self)));
        modal(id, context).show(context, |ui| match self {
            Self::File(dialog) => dialog.show(controls, ui),
            Self::Question(asked, text) => question::show(controls, ui, *asked, text),
            Self::Restore(dialog) => dialog.show(controls, ui),
            Self::Quit(failure) => quit::show(controls, ui, failure),
            Self::Learn => learn::show(controls, ui),
            Self::Share { text, address } => share::show(controls, ui, text, address),
            #[cfg(not(target_arch = "wasm32"))]
            Self::Scripts(paths) => scripts::show_offer(controls, ui, paths),
            #[cfg(not(target_arch = "wasm32"))]
            Self::ScriptError(error) => scripts::show_error(controls, ui, error),
            Self::HowToPlay => help::show_how_to_play(ui, controls.workbench.is_touch()),
            Self::Keys => help::show_keys(ui),
        })
    }
}

/// Returns an empty dialog, in the frame that they all have.
pub(crate) fn modal(id: Id, context: &Context) -> Modal {
    Modal::new(id).frame(Frame::popup(&context.global_style()).inner_margin(18))
}
