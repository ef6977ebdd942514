//! Files, the clipboard and links in a browser. The page's script does the work.

use eframe::egui::Context;
use lifescope_workbench::{Download, FrontEnd, Workbench};
use wasm_bindgen::prelude::*;

use crate::message::{FileDialogMode, Message};

/// Which of the table's commands and keys the window has.
pub(crate) const FRONT_END: FrontEnd = FrontEnd::Browser;

#[wasm_bindgen]
extern "C" {
    /// What the page's script does for the window.
    pub type Page;
    /// Asks the user for a file, and later opens it.
    #[wasm_bindgen(method)]
    fn upload(this: &Page);
    /// Gives the user a file.
    #[wasm_bindgen(method)]
    fn download(this: &Page, name: &str, bytes: &[u8]);
    /// Asks for the clipboard's text, and later pastes it.
    #[wasm_bindgen(method)]
    fn paste(this: &Page);
    /// Gives the user a link that carries some text.
    #[wasm_bindgen(method)]
    fn share(this: &Page, text: &str);
    /// Sets the page's title.
    #[wasm_bindgen(method, js_name = setTitle)]
    fn set_title(this: &Page, title: &str);

    /// Records that the unsaved work under a key need not be offered again.
    #[wasm_bindgen(method, js_name = markSeen)]
    fn mark_seen(this: &Page, key: &str);
}

/// The page around the window.
pub(crate) struct Platform(pub(crate) Page);

impl Platform {
    /// Asks for a file to upload, or returns the message that makes one to download.
    pub(crate) fn choose_file(
        &mut self,
        mode: FileDialogMode,
        workbench: &Workbench,
        _: &Context,
    ) -> Option<Message> {
        if matches!(mode, FileDialogMode::Open | FileDialogMode::Browse) {
            self.0.upload();
            return None;
        }
        Some(Message::FileChosen(mode, mode.file_name(&workbench.suggested_name()).into()))
    }

    /// Gives the page the files that have been made, and the offers that have been answered.
    pub(crate) fn poll(&mut self, _: &Context, workbench: &mut Workbench) -> Vec<Message> {
        if let Some(storage) = workbench.browser_storage() {
            for Download { name, bytes } in storage.downloads.drain(..) {
                self.0.download(&name, &bytes);
            }
            storage.seen_keys.drain(..).for_each(|key| self.0.mark_seen(&key));
        }
        Vec::new()
    }

    /// Sets the page's title.
    pub(crate) fn set_title(&self, _: &Context, title: &str) {
        self.0.set_title(title);
    }

    /// Asks for the clipboard's text.
    pub(crate) fn request_paste(&self, _: &Context) {
        self.0.paste();
    }

    /// Gives the user a link that carries some text, if there is any.
    pub(crate) fn share(&self, text: Option<String>) {
        text.iter().for_each(|text| self.0.share(text));
    }
}
