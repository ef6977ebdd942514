//! Opens the window in a web page, and gives the page's script a handle on it.

use std::time::Duration;

use eframe::web_sys::HtmlCanvasElement;
use eframe::{WebOptions, WebRunner};
use lifescope_core::{Settings, random};
use lifescope_workbench::{Action, ListedRecord, Notice, Source, StoreReply, Workbench};
use wasm_bindgen::prelude::*;

use super::workers::{Workers, runner};
use crate::app::App;
use crate::platform::{Page, Platform};

/// The memory budget, which suits a tablet.
const MEMORY: usize = 512 << 20;
/// The side of a cell, in points, that an empty board starts with on a touch screen.
const FINGER_CELL: f32 = 30.0;

#[wasm_bindgen]
extern "C" {
    /// A file that the page's script has read.
    pub type Upload;
    /// Returns its name.
    #[wasm_bindgen(method, getter)]
    fn name(this: &Upload) -> String;
    /// Returns its contents.
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Upload) -> Vec<u8>;

    /// A record of unsaved work, as the page's script found it.
    pub type Record;
    /// Returns the key that it is stored under.
    #[wasm_bindgen(method, getter)]
    fn key(this: &Record) -> String;
    /// Returns the start of its text, in a listing.
    #[wasm_bindgen(method, getter)]
    fn head(this: &Record) -> String;
    /// Returns all its text, if that was asked for and is still there.
    #[wasm_bindgen(method, getter)]
    fn text(this: &Record) -> Option<String>;
    /// Returns the seconds since it was stored.
    #[wasm_bindgen(method, getter)]
    fn age(this: &Record) -> f64;
    /// Says whether the user has answered its offer.
    #[wasm_bindgen(method, getter)]
    fn seen(this: &Record) -> bool;
}

/// The window, as the page's script sees it. Its methods must not be called from within [`Page`]'s.
#[wasm_bindgen]
pub struct Lifescope(WebRunner);

/// Opens the window on a canvas, with the stored preferences. `page_name` starts the keys of the
/// page's records, and `random_skip` is a random number.
#[wasm_bindgen]
pub async fn start(
    canvas: HtmlCanvasElement,
    page: Page,
    workers: Workers,
    preferences: String,
    page_name: String,
    random_skip: u16,
) -> Result<Lifescope, JsValue> {
    // WebAssembly has no randomness of its own, so every visit would get the same seeds.
    (0..random_skip).for_each(|_| _ = random::fresh_seed());
    let mut settings = Settings::default();
    settings.memory = Some(MEMORY);
    settings.threads = Some(1);
    let mut workbench = Workbench::new(settings, runner(workers));
    workbench.use_browser(&preferences, page_name);
    let create = move |creation: &eframe::CreationContext<'_>| {
        let app = App::on_platform(workbench, Platform(page), creation.egui_ctx.clone());
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    let window = WebRunner::new();
    let options = WebOptions { dithering: false, ..Default::default() };
    window.start(canvas, options, Box::new(create)).await?;
    Ok(Lifescope(window))
}

#[wasm_bindgen]
impl Lifescope {
    /// Suits the window to fingers, on a screen with `density` pixels to a point.
    pub fn use_touch(&self, density: f32) {
        self.with_workbench(|workbench| workbench.use_touch((FINGER_CELL * density) as u32));
    }

    /// Opens the files that were chosen or dropped together.
    pub fn open_files(&self, files: Vec<Upload>) {
        let sources = files.iter().map(|file| Source::Upload(file.name(), file.bytes().into()));
        self.act(Action::OpenAll(sources.collect()));
    }

    /// Opens the text that a link carried.
    pub fn open_link(&self, text: String) {
        self.act(Action::Open(Source::Link(text)));
    }

    /// Pastes the clipboard's text.
    pub fn paste(&self, text: String) {
        self.act(Action::Paste(Source::Text(text)));
    }

    /// Says that a write to the store has ended, and why it failed if it did.
    pub fn written(&self, serial: u32, failure: Option<String>) {
        self.reply(StoreReply::written(serial, failure));
    }

    /// Gives the records that the store has.
    pub fn listed(&self, records: Vec<Record>) {
        let describe = |record: &Record| {
            let age = Duration::try_from_secs_f64(record.age()).unwrap_or_default();
            ListedRecord::new(record.key(), &record.head(), age, record.seen())
        };
        self.reply(StoreReply::listed(records.iter().filter_map(describe).collect()));
    }

    /// Gives the records that were asked for.
    pub fn was_read(&self, records: Vec<Record>) {
        self.reply(StoreReply::read(records.iter().map(|record| (record.key(), record.text()))));
    }

    /// Draws a frame soon, as a worker has replied.
    pub fn wake(&self) {
        self.0.app_mut::<App>().iter().for_each(|app| app.wake());
    }

    /// Shows a message.
    pub fn inform(&self, text: &str) {
        self.with_workbench(|workbench| workbench.notify(Notice::info(text)));
    }

    /// Returns the `stored` preferences with the user's changes, if there are any new ones.
    pub fn updated_preferences(&self, stored: &str) -> Option<String> {
        self.with_workbench(|workbench| workbench.updated_preferences_text(stored))?
    }

    /// Gives the store every change at once, as the user may be leaving.
    pub fn autosave_now(&self) {
        self.with_workbench(Workbench::autosave_now);
    }

    /// Says whether some work could not be autosaved.
    pub fn has_unstored_work(&self) -> bool {
        self.with_workbench(|workbench| workbench.autosave_failure()).flatten().is_some()
    }

    /// Says whether a fault has stopped the window.
    pub fn has_stopped(&self) -> bool {
        self.0.has_panicked()
    }

    /// Passes a reply from the store to the workbench, and asks for a frame in which it goes on.
    fn reply(&self, reply: StoreReply) {
        self.with_workbench(|workbench| workbench.receive_from_store(reply));
        self.wake();
    }

    /// Passes an action to the workbench.
    fn act(&self, action: Action) {
        self.with_workbench(|workbench| workbench.act_or_notify(action));
    }

    /// Uses the workbench, unless the window has stopped.
    fn with_workbench<T>(&self, change: impl FnOnce(&mut Workbench) -> T) -> Option<T> {
        Some(self.0.app_mut::<App>()?.with_workbench(change))
    }
}
