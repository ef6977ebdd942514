//! The viewer, as the element's script sees it.

use std::time::Duration;

use lifescope_workbench::{Command, FrontEnd, Problem, Source};
use serde_json::{Map, Value, json};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::player::{Options, Player};

#[wasm_bindgen]
extern "C" {
    /// Returns the milliseconds since the page was opened.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// One viewer.
#[wasm_bindgen]
pub struct Viewer(Player);

#[wasm_bindgen]
impl Viewer {
    /// Opens a pattern's bytes, or with `is_name` a name or an apgcode. The rest are its options.
    #[wasm_bindgen(constructor)]
    pub fn open(
        bytes: Vec<u8>,
        is_name: bool,
        commands: &str,
        has_lifeviewer_defaults: bool,
        seed: u32,
        milliseconds: u32,
    ) -> Result<Self, JsError> {
        let source = match is_name {
            true => Source::Name(String::from_utf8_lossy(&bytes).into()),
            false => Source::Upload("the pattern".into(), bytes.into()),
        };
        let patience = Duration::from_millis(milliseconds.into());
        let clock = || Duration::from_secs_f64(now() / 1000.0);
        let options = Options { commands, has_lifeviewer_defaults, seed, patience, clock };
        Player::open(&source, options).map(Self).map_err(to_error)
    }

    /// Returns the pattern's title, what its script asks of the element, and the keys, as JSON.
    pub fn details(&self) -> String {
        let script = self.0.script();
        json!({
            "title": self.0.title(),
            "isDescribable": self.0.is_describable(),
            "autostart": script.autostart,
            "isViewOnly": script.is_view_only,
            "hidesSource": script.hides_source,
            "size": script.size,
            "popupSize": script.popup_size,
            "popupTitle": script.title,
            "thumbnail": script.thumbnail,
            "pointCount": script.points.len(),
            "ignored": script.ignored,
            "ignoredChanges": script.ignored_changes,
            "notices": self.0.notices(),
            "keys": keys(),
        })
        .to_string()
    }

    /// Returns as JSON how far it has got, with its generation and population in decimal.
    pub fn state(&self) -> String {
        json!({
            "generation": self.0.world().generation().to_string(),
            "population": self.0.population().to_string(),
            "isPlaying": self.0.is_playing(),
            "isBusy": self.0.is_busy(),
            "isAsOpened": self.0.is_as_opened(),
            "position": self.0.position(),
        })
        .to_string()
    }

    /// Goes on from the position of another viewer of the same pattern.
    pub fn resume(&mut self, position: &[f64]) {
        if let Ok(position) = position.try_into() {
            self.0.resume(position);
        }
    }

    /// Returns as JSON a line that says what the pattern does and any spaceship's track, or null
    /// if that cannot be found in so many milliseconds.
    pub fn describe(&self, milliseconds: u32) -> String {
        json!(self.0.describe(Duration::from_millis(milliseconds.into()))).to_string()
    }

    /// Follows a spaceship that moves so many cells in a generation.
    pub fn follow_ship(&mut self, right: f64, down: f64) {
        self.0.follow_ship([right, down]);
    }

    /// Says whether the page is dark.
    pub fn set_dark(&mut self, is_dark: bool) {
        self.0.set_dark(is_dark);
    }

    /// Sets the view's size in the screen's pixels.
    pub fn resize(&mut self, width: i32, height: i32, density: f64) {
        self.0.resize([width, height], density);
    }

    /// Starts or stops playing.
    pub fn set_playing(&mut self, is_playing: bool) {
        self.0.set_playing(is_playing);
    }

    /// Starts playing if it is paused, and otherwise pauses.
    pub fn toggle_playing(&mut self) {
        self.0.set_playing(!self.0.is_playing());
    }

    /// Sets out for the generation some generations on, or back.
    pub fn step(&mut self, count: f64) {
        self.0.step(count as i64);
    }

    /// Sets out for the generation some of the script's steps on, or back.
    pub fn take_steps(&mut self, count: i32) {
        self.step(self.0.step_size() as f64 * f64::from(count));
    }

    /// Goes to the next point of interest, or else to the one before.
    pub fn visit_next(&mut self, is_forward: bool) {
        self.0.visit_next(is_forward);
    }

    /// Goes towards the generation that was asked for, for up to so many milliseconds.
    pub fn work(&mut self, milliseconds: u32) {
        self.0.work(Duration::from_millis(milliseconds.into()));
    }

    /// Does what is due in the frame at a time, for up to so many milliseconds. It returns the
    /// numbers that the picture depends on, so that an equal one need not be drawn.
    pub fn tick(&mut self, time: f64, milliseconds: u32) -> Vec<f64> {
        self.0.tick(time / 1000.0, Duration::from_millis(milliseconds.into()));
        let viewpoint = self.0.viewpoint();
        let [x, y] = viewpoint.middle;
        let has_problem = self.0.problem.is_some();
        vec![
            self.0.age() as f64,
            self.0.tour.index as f64,
            x,
            y,
            viewpoint.zoom,
            has_problem.into(),
        ]
    }

    /// Frees the engine's memory, until it is next needed.
    pub fn rest(&mut self) {
        self.0.rest();
    }

    /// Moves the cells by some pixels.
    pub fn pan(&mut self, right: i32, down: i32) {
        self.0.pan([right, down]);
    }

    /// Zooms in by some steps, or out, at the pointer.
    pub fn zoom(&mut self, steps: i32) {
        self.0.zoom(steps);
    }

    /// Shows the script's view, or else the whole pattern.
    pub fn fit(&mut self) {
        self.0.fit();
    }

    /// Moves the pointer to a pixel, or takes it away.
    pub fn point(&mut self, x: Option<i32>, y: Option<i32>) {
        self.0.point_at(x.zip(y).map(Into::into));
    }

    /// Turns "Why?" on or off.
    pub fn set_why(&mut self, why: bool) {
        self.0.set_why(why);
    }

    /// Returns the generation shown, as a pattern file.
    pub fn text(&self) -> Result<String, JsError> {
        self.0.text().map_err(to_error)
    }

    /// Returns the view's pixels.
    pub fn pixels(&self) -> Clamped<Vec<u8>> {
        Clamped(self.0.pixels())
    }

    /// Returns all else that there is to show, as JSON.
    pub fn overlay(&self) -> String {
        self.0.overlay().to_string()
    }
}

/// Converts a problem into an error that is thrown.
fn to_error(problem: Problem) -> JsError {
    JsError::new(&problem.to_string())
}

/// Lists the viewer's keys, each with the id of its command.
fn keys() -> Map<String, Value> {
    let of_command = |command: &'static Command| {
        let entry = |key| (format!("{key}"), format!("{:?}", command.id).into());
        command.keys(FrontEnd::Viewer).iter().map(entry)
    };
    Command::all().flat_map(of_command).collect()
}
