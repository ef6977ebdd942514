//! Opens the window in a web page. The page's own script deals with the browser.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use eframe::web_sys::HtmlCanvasElement;
use eframe::{WebOptions, WebRunner};
use lifescope_core::{Board, Settings, World, random};
use lifescope_workbench::{Action, Runner, Source, Workbench};
use wasm_bindgen::prelude::*;

use crate::App;
use crate::purpose::Purpose;

/// The memory budget, which suits a tablet.
const MEMORY: usize = 512 << 20;
/// The narrowest that the bars can be laid out, in points. On a narrower screen all is drawn
/// smaller.
const NARROWEST: f32 = 560.0;

#[wasm_bindgen]
extern "C" {
    /// What the page's script does for the window.
    pub type Page;
    /// Asks the user for a file, to be given to [`Lifescope::open_file`].
    #[wasm_bindgen(method)]
    fn upload(this: &Page);
    /// Gives the user a file.
    #[wasm_bindgen(method)]
    fn download(this: &Page, name: &str, bytes: &[u8]);
    /// Asks for the clipboard's text, to be given to [`Lifescope::paste`].
    #[wasm_bindgen(method)]
    fn paste(this: &Page);
    /// Gives the user a link that carries some text.
    #[wasm_bindgen(method)]
    fn share(this: &Page, text: &str);

    /// Returns the milliseconds since the page was opened.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// The page, and the files that are waiting to be given to it.
pub(crate) struct Surroundings {
    page: Page,
    downloads: Receiver<(String, Vec<u8>)>,
}

impl App {
    /// Asks for a file to open, or makes one to download.
    pub(crate) fn choose(&mut self, purpose: Purpose) {
        let name = purpose.file_name(&self.bench).into();
        match purpose {
            Purpose::Save => self.act(Action::Save(name)),
            Purpose::Export(_) => self.act(Action::Export(name)),
            Purpose::Open | Purpose::Browse => self.ask_page(Page::upload),
        }
    }

    /// Gives the page the files that have been made.
    pub(crate) fn tend_files(&mut self) {
        if let Some(Surroundings { page, downloads }) = &self.page {
            downloads.try_iter().for_each(|(name, bytes)| page.download(&name, &bytes));
        }
    }

    /// Asks for the clipboard's text.
    pub(crate) fn request_paste(&mut self) {
        self.ask_page(Page::paste);
    }

    /// Gives the user a link to the world shown.
    pub(crate) fn share(&mut self) {
        if let Some(text) = self.bench.link_text() {
            self.ask_page(|page| page.share(&text));
        }
    }

    /// Asks something of the page.
    fn ask_page(&self, request: impl FnOnce(&Page)) {
        if let Some(surroundings) = &self.page {
            request(&surroundings.page);
        }
    }
}

/// The window, as the page's script sees it. Its methods must not be called from within [`Page`]'s.
#[wasm_bindgen]
pub struct Lifescope(WebRunner);

/// Opens the window on a canvas, with stored preferences. `chance` is a random number.
#[wasm_bindgen]
pub async fn start(
    canvas: HtmlCanvasElement,
    page: Page,
    preferences: String,
    chance: u16,
) -> Result<Lifescope, JsValue> {
    // WebAssembly has no randomness of its own, so its fresh seeds are always one sequence.
    (0..chance).for_each(|_| _ = random::fresh_seed());
    let mut settings = Settings::default();
    (settings.memory, settings.threads) = (Some(MEMORY), Some(1));
    let grid = World::default().with_board(Board::GRID).expect("no cells fit any board");
    let clock = || Duration::from_secs_f64(now() / 1000.0);
    let mut app = App::new(Workbench::with_world(grid, settings, Runner::Timed(clock)));
    app.bench.set_preferences_text(&preferences);
    app.page = Some(Surroundings { page, downloads: app.bench.divert_files() });
    let zoom = (canvas.client_width() as f32 / NARROWEST).clamp(0.5, 1.0);
    let create = move |creation: &eframe::CreationContext<'_>| {
        creation.egui_ctx.set_zoom_factor(zoom);
        app.context = creation.egui_ctx.clone();
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    let (runner, options) =
        (WebRunner::new(), WebOptions { dithering: false, ..Default::default() });
    runner.start(canvas, options, Box::new(create)).await?;
    Ok(Lifescope(runner))
}

#[wasm_bindgen]
impl Lifescope {
    /// Opens a file that was chosen or dropped.
    pub fn open_file(&self, name: String, bytes: Vec<u8>) {
        self.change(|bench| bench.act(Action::Open(Source::Upload(name, bytes.into()))));
    }

    /// Opens the text that a link carried.
    pub fn open_link(&self, text: &str) {
        self.change(|bench| bench.open_link(text));
    }

    /// Takes up the clipboard's text, to be placed.
    pub fn paste(&self, text: String) {
        self.change(|bench| bench.act(Action::Place(Source::Text(text))));
    }

    /// Offers to restore what [`Self::unsaved`] gave on an earlier visit.
    pub fn offer(&self, text: &str) {
        self.change(|bench| bench.offer_unsaved_text(text));
    }

    /// Shows a message.
    pub fn inform(&self, text: &str) {
        self.change(|bench| bench.inform(text));
    }

    /// Returns the preferences, to be stored.
    pub fn preferences(&self) -> Option<String> {
        Some(self.0.app_mut::<App>()?.bench.preferences_text())
    }

    /// Returns the unsaved work, if there is any, to be stored.
    pub fn unsaved(&self) -> Result<Option<String>, JsError> {
        let app = self.0.app_mut::<App>().ok_or_else(|| JsError::new("Lifescope has stopped"))?;
        app.bench.unsaved_text().map_err(|error| JsError::new(&error.to_string()))
    }

    /// Says whether a fault has stopped the window.
    pub fn has_stopped(&self) -> bool {
        self.0.has_panicked()
    }

    /// Changes the workbench, and draws it again.
    fn change(&self, change: impl FnOnce(&mut Workbench)) {
        if let Some(mut app) = self.0.app_mut::<App>() {
            change(&mut app.bench);
            app.context.request_repaint();
        }
    }
}
