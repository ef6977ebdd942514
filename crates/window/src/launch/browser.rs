//! Opens the window in a web page, and gives the page's script a handle on it.

use std::time::Duration;

use eframe::web_sys::HtmlCanvasElement;
use eframe::{WebOptions, WebRunner};
use lifescope_core::{Settings, random};
use lifescope_workbench::{Action, Notice, Source, UnsavedWork, Workbench};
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
    /// The unsaved work of an earlier visit, as the page's script found it.
    pub type Visit;
    /// Returns the key that it is stored under.
    #[wasm_bindgen(method, getter)]
    fn key(this: &Visit) -> String;
    /// Returns what [`Lifescope::autosave_text`] gave.
    #[wasm_bindgen(method, getter)]
    fn work(this: &Visit) -> String;
    /// Returns the seconds since it was stored.
    #[wasm_bindgen(method, getter)]
    fn age(this: &Visit) -> u32;
    /// Says whether the user has restored it or dismissed the offer.
    #[wasm_bindgen(method, getter)]
    fn seen(this: &Visit) -> bool;
}

/// The window, as the page's script sees it. Its methods must not be called from within [`Page`]'s.
#[wasm_bindgen]
pub struct Lifescope(WebRunner);

/// Opens the window on a canvas, with the stored preferences. `random_skip` is a random number.
#[wasm_bindgen]
pub async fn start(
    canvas: HtmlCanvasElement,
    page: Page,
    workers: Workers,
    preferences: String,
    random_skip: u16,
) -> Result<Lifescope, JsValue> {
    // WebAssembly has no randomness of its own, so every visit would get the same seeds.
    (0..random_skip).for_each(|_| _ = random::fresh_seed());
    let mut settings = Settings::default();
    (settings.memory, settings.threads) = (Some(MEMORY), Some(1));
    let mut workbench = Workbench::new(settings, runner(workers));
    workbench.use_browser(&preferences);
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

    /// Opens a file that was chosen or dropped.
    pub fn open_file(&self, name: String, bytes: Vec<u8>) {
        self.act(Action::Open(Source::Upload(name, bytes.into())));
    }

    /// Opens the text that a link carried.
    pub fn open_link(&self, text: String) {
        self.act(Action::Open(Source::Link(text)));
    }

    /// Pastes the clipboard's text.
    pub fn paste(&self, text: String) {
        self.act(Action::Paste(Source::Text(text)));
    }

    /// Sets the earlier visits whose work can be restored, the latest first.
    pub fn set_earlier_visits(&self, visits: Vec<Visit>) {
        let work = visits.iter().map(|visit| {
            let age = Duration::from_secs(visit.age().into());
            UnsavedWork::in_browser(visit.key(), &visit.work(), age, visit.seen())
        });
        self.with_workbench(|workbench| {
            workbench.browser_storage().map(|storage| storage.earlier_work = work.collect())
        });
    }

    /// Offers to restore the latest of those visits.
    pub fn offer_unsaved_work(&self) {
        self.with_workbench(Workbench::offer_unsaved_work);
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

    /// Returns the unsaved work, if there is any, to be stored.
    pub fn autosave_text(&self) -> Result<Option<String>, JsError> {
        let text = self.with_workbench(|workbench| workbench.autosave_text());
        let text = text.ok_or_else(|| JsError::new("Lifescope has stopped"))?;
        text.map_err(|problem| JsError::new(&problem.to_string()))
    }

    /// Says whether a fault has stopped the window.
    pub fn has_stopped(&self) -> bool {
        self.0.has_panicked()
    }

    /// Passes an action to the workbench.
    fn act(&self, action: Action) {
        self.with_workbench(|workbench| workbench.act(action));
    }

    /// Uses the workbench, unless the window has stopped.
    fn with_workbench<T>(&self, change: impl FnOnce(&mut Workbench) -> T) -> Option<T> {
        Some(self.0.app_mut::<App>()?.with_workbench(change))
    }
}
