//! The workbench, driven by actions with no screen.

mod analysis;
mod background;
mod browser;
mod building;
mod circuits;
mod commands;
mod credit;
mod drafts;
mod editing;
mod files;
mod finding;
mod keeping;
mod labels;
mod lessons;
mod outcomes;
mod pasting;
mod remote;
mod saving;
mod storage;
mod stores;
mod tabs;
mod timeline;
mod undo;
mod view;

use std::ops::Deref;
use std::time::Duration;

use lifescope_core::{Board, Pattern, Settings, World};
use lifescope_workbench::{Action, Pixel, Runner, Severity, Source, Square, Tab, Workbench};

/// A cell's x and y.
type Position = (i64, i64);

/// A glider that flies down and to the right.
const GLIDER: [Position; 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
/// Three cells in a row.
const BLINKER: [Position; 3] = [(-1, 0), (0, 0), (1, 0)];
/// The R-pentomino, which changes for over a thousand generations.
const PENTOMINO: [Position; 5] = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];

/// Drives a workbench as a user would, with a clock of its own.
struct User {
    workbench: Workbench,
    now: Duration,
}

impl Deref for User {
    type Target = Tab;

    /// Returns the tab.
    fn deref(&self) -> &Tab {
        self.workbench.tab()
    }
}

/// Returns a world of Life.
fn world_of(cells: &[Position], board: Board) -> World {
    World::new(cells.iter().copied().collect(), Default::default(), board).unwrap()
}

/// Returns a position as the workbench takes it.
fn square((x, y): Position) -> Square {
    [x.into(), y.into()]
}

/// Returns some cells moved.
fn moved(cells: &[Position], dx: i64, dy: i64) -> Vec<Position> {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

/// Lists a pattern's cells, row by row.
fn cells_of(pattern: &Pattern) -> Vec<Position> {
    pattern.cells().unwrap().map(|cell| (cell.x, cell.y)).collect()
}

impl User {
    /// Starts on a workbench.
    fn with(workbench: Workbench) -> Self {
        Self { workbench, now: Duration::ZERO }
    }

    /// Starts on some cells, as if they had been opened.
    fn on(board: Board, cells: &[Position]) -> Self {
        Self::with(Workbench::with_world(
            world_of(cells, board),
            None,
            Settings::default(),
            Runner::Inline,
        ))
    }

    /// Starts on the 100×100 grid, and draws some cells.
    fn drawing(cells: &[Position]) -> Self {
        let mut user = Self::with(Workbench::new(Default::default(), Runner::Inline));
        cells.iter().for_each(|&cell| user.drag(cell, cell));
        user
    }

    /// Does an action, or starts to.
    fn act(&mut self, action: Action) {
        self.workbench.act_or_notify(action);
    }

    /// Does an action, and lets any job that it starts end.
    fn perform(&mut self, action: Action) {
        self.act(action);
        self.settle();
    }

    /// Lets every job end.
    fn settle(&mut self) {
        while self.playback().destination().is_some() || self.workbench.progress().is_some() {
            self.workbench.tick(self.now);
        }
    }

    /// Lets some seconds pass, a hundredth at a time.
    fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds * 100.0) as u32 {
            self.now += Duration::from_millis(10);
            self.workbench.tick(self.now);
        }
    }

    /// Goes to a generation.
    fn go_to(&mut self, generation: u64) {
        self.perform(Action::GoTo(generation.into()));
    }

    /// Returns the pixel in the middle of a cell.
    fn pixel(&self, (x, y): Position) -> Pixel {
        let half = self.camera().cell_size() as i32 / 2;
        self.camera().pixel_of(&[x.into(), y.into()]).map(|at| at + half)
    }

    /// Drags the mouse from one cell to another, in a single jump.
    fn drag(&mut self, from: Position, to: Position) {
        self.workbench.press_at(self.pixel(from));
        self.settle();
        self.workbench.point_at(Some(self.pixel(to)));
        self.perform(Action::Release);
    }

    /// Pastes some text.
    fn paste(&mut self, text: &str) {
        self.perform(Action::Paste(Source::Text(text.into())));
    }

    /// Lists the live cells, row by row.
    fn cells(&self) -> Vec<Position> {
        cells_of(self.world().pattern())
    }

    /// Returns the generation shown.
    fn generation(&self) -> u64 {
        self.world().generation().try_into().unwrap()
    }

    /// Returns the line of hint.
    fn hint(&self) -> (String, Severity) {
        lifescope_workbench::hint(&self.workbench)
    }

    /// Accepts the notice's offer that has a label.
    #[track_caller]
    fn accept(&mut self, label: &str) {
        let labels = self.notice().expect("a notice").offer_labels();
        let index = labels.iter().position(|offer| offer == label);
        self.perform(Action::Accept(index.unwrap_or_else(|| panic!("no {label} in {labels:?}"))));
    }

    /// Checks that the notice has some text.
    #[track_caller]
    fn says(&self, text: &str) {
        let notice = &self.notice().expect("a notice").text;
        assert!(notice.contains(text), "{notice}");
    }
}
