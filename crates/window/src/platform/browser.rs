//! Files, the clipboard and links in a browser. The page's script does the work.

use eframe::egui::Context;
use lifescope_workbench::{Download, FrontEnd, StoreRequest, Workbench};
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

    /// Stores a text under a key, and later says how that ended.
    #[wasm_bindgen(method)]
    fn write(this: &Page, key: &str, serial: u32, text: &str);
    /// Removes a stored record.
    #[wasm_bindgen(method)]
    fn remove(this: &Page, key: &str);
    /// Notes that the offer of a record has been answered.
    #[wasm_bindgen(method, js_name = markSeen)]
    fn mark_seen(this: &Page, key: &str);
    /// Lists the stored records, later.
    #[wasm_bindgen(method)]
    fn list(this: &Page);
    /// Gives the texts of some records, later.
    #[wasm_bindgen(method)]
    fn read(this: &Page, keys: Vec<String>);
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

    /// Gives the page the files that have been made, and the requests to its store.
    pub(crate) fn poll(&mut self, _: &Context, workbench: &mut Workbench) -> Vec<Message> {
        if let Some(storage) = workbench.browser_storage() {
            for Download { name, bytes } in storage.downloads.drain(..) {
                self.0.download(&name, &bytes);
            }
            for request in storage.requests.drain(..) {
                match request {
                    StoreRequest::Write { key, serial, text } => self.0.write(&key, serial, &text),
                    StoreRequest::Remove(key) => self.0.remove(&key),
                    StoreRequest::MarkSeen(key) => self.0.mark_seen(&key),
                    StoreRequest::List => self.0.list(),
                    StoreRequest::Read(keys) => self.0.read(keys),
                }
            }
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
