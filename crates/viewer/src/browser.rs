//! The viewer, as the element's script sees it.

use std::time::Duration;

use lifescope_workbench::{Action, Command, FrontEnd, Source, Viewpoint};
use serde_json::{Map, Value, json};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::paint::Painter;
use crate::player::{Player, Position};

#[wasm_bindgen]
extern "C" {
    /// Returns the milliseconds since the page was opened.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// One viewer.
#[wasm_bindgen]
pub struct Viewer {
    player: Player,
    painter: Painter,
}

#[wasm_bindgen]
impl Viewer {
    /// Opens a pattern's bytes, or with `is_name` a name or an apgcode. `commands` are added to
    /// its script.
    #[wasm_bindgen(constructor)]
    pub fn open(bytes: Vec<u8>, is_name: bool, commands: &str) -> Result<Self, JsError> {
        let source = match is_name {
            true => Source::Name(String::from_utf8_lossy(&bytes).into()),
            false => Source::Upload("the pattern".into(), bytes.into()),
        };
        let player = Player::open(&source, commands, || Duration::from_secs_f64(now() / 1000.0));
        Ok(Self {
            player: player.map_err(|problem| JsError::new(&problem.to_string()))?,
            painter: Painter::default(),
        })
    }

    /// Returns the pattern's title, what its script asks of the element, and the keys, as JSON.
    pub fn details(&self) -> String {
        let script = self.player.script();
        let colors: Vec<&String> = script.colors.iter().map(|(_, color)| color).collect();
        json!({
            "title": self.player.title(),
            "autostart": script.autostart,
            "size": script.size,
            "thumbnail": script.thumbnail,
            "ignored": script.ignored,
            "notices": self.player.notices(),
            "colors": colors,
            "keys": keys(),
        })
        .to_string()
    }

    /// Says in a line what the pattern does, if that can be found in so many milliseconds.
    pub fn describe(&mut self, milliseconds: u32) -> Option<String> {
        self.player.describe(Duration::from_millis(milliseconds.into()))
    }

    /// Takes the page's scheme, and the script's colours as 0xRRGGBB, or -1 for one that is none.
    pub fn set_scheme(&mut self, is_dark: bool, colors: &[i32]) {
        let levels = |&color: &i32| (color >= 0).then(|| [16, 8, 0].map(|by| (color >> by) as u8));
        self.painter = Painter::new(&mut self.player, is_dark, colors.iter().map(levels));
    }

    /// Returns where it has got to, for `resume`.
    pub fn position(&self) -> Vec<f64> {
        let Position { goal, is_playing, viewpoint } = self.player.position();
        let camera = viewpoint.into_iter().flat_map(|it| [it.middle[0], it.middle[1], it.zoom]);
        [goal as f64, f64::from(is_playing)].into_iter().chain(camera).collect()
    }

    /// Goes on from the position of another viewer of the same pattern.
    pub fn resume(&mut self, position: &[f64]) {
        let [goal, is_playing, camera @ ..] = position else { return };
        let viewpoint = <[f64; 3]>::try_from(camera)
            .ok()
            .map(|[x, y, zoom]| Viewpoint { middle: [x, y], zoom });
        self.player.resume(Position {
            goal: *goal as u64,
            is_playing: *is_playing > 0.0,
            viewpoint,
        });
    }

    /// Sets the view's size in the screen's pixels.
    pub fn resize(&mut self, width: i32, height: i32, density: f64) {
        self.player.resize([width, height], density);
    }

    /// Starts or stops playing.
    pub fn set_playing(&mut self, is_playing: bool) {
        self.player.set_playing(is_playing);
    }

    /// Says whether it is playing.
    pub fn is_playing(&self) -> bool {
        self.player.is_playing()
    }

    /// Goes forward or back by some generations, and waits for that for up to `milliseconds`.
    pub fn step(&mut self, count: f64, milliseconds: u32) {
        self.player.step(count as i64, Duration::from_millis(milliseconds.into()));
    }

    /// Starts playing if it is paused, and otherwise pauses.
    pub fn toggle_playing(&mut self) {
        self.player.set_playing(!self.player.is_playing());
    }

    /// Sets out for the generation some of the script's steps on, or back.
    pub fn take_steps(&mut self, count: i32) {
        self.player.step(self.player.step_size() as i64 * i64::from(count), Duration::ZERO);
    }

    /// Says whether it has still to reach a generation that was asked for.
    pub fn is_busy(&self) -> bool {
        self.player.is_busy()
    }

    /// Does what is due, and returns a number that changes whenever the picture may have.
    pub fn tick(&mut self) -> f64 {
        self.player.tick();
        self.player.workbench.change_count() as f64
    }

    /// Moves the cells by some pixels.
    pub fn pan(&mut self, right: i32, down: i32) {
        self.player.act(Action::Pan([right, down]));
    }

    /// Zooms in by some steps, or out, at the pointer.
    pub fn zoom(&mut self, steps: i32) {
        self.player.act(Action::Zoom(steps));
    }

    /// Shows the whole pattern.
    pub fn fit(&mut self) {
        self.player.fit();
    }

    /// Moves the pointer to a pixel, or takes it away.
    pub fn point(&mut self, x: Option<i32>, y: Option<i32>) {
        self.player.workbench.point_at(x.zip(y).map(Into::into));
    }

    /// Turns "Why?" on or off.
    pub fn set_why(&mut self, why: bool) {
        self.player.set_why(why);
    }

    /// Returns the generation, in decimal.
    pub fn generation(&self) -> String {
        self.player.world().generation().to_string()
    }

    /// Returns the population, in decimal.
    pub fn population(&self) -> String {
        self.player.world().pattern().population().to_string()
    }

    /// Returns the view's pixels.
    pub fn pixels(&self) -> Clamped<Vec<u8>> {
        Clamped(self.painter.pixels(&self.player))
    }

    /// Returns all else that there is to show, as JSON.
    pub fn overlay(&self) -> String {
        self.painter.overlay(&self.player)
    }
}

/// Lists the viewer's keys, each with the id of its command.
fn keys() -> Map<String, Value> {
    let of_command = |command: &'static Command| {
        let entry = |key| (format!("{key}"), format!("{:?}", command.id).into());
        command.keys(FrontEnd::Viewer).iter().map(entry)
    };
    Command::all().flat_map(of_command).collect()
}
