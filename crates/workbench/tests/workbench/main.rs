//! The workbench, driven by actions with no screen.

mod editing;
mod files;
mod keeping;
mod paging;
mod time;
mod understanding;
mod undoing;
mod watching;

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use lifescope_core::{Board, Pattern, Settings, World};
use lifescope_workbench::{Action, Pixel, Runner, Source, Workbench};

/// A cell's x and y.
type At = (i64, i64);

/// A glider that flies down and to the right.
const GLIDER: [At; 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
/// Three cells in a row.
const BLINKER: [At; 3] = [(-1, 0), (0, 0), (1, 0)];
/// The R-pentomino, which changes for over a thousand generations.
const PENTOMINO: [At; 5] = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];

/// A workbench with a clock of its own.
struct Session {
    bench: Workbench,
    now: Duration,
}

impl Deref for Session {
    type Target = Workbench;

    /// Returns the workbench.
    fn deref(&self) -> &Workbench {
        &self.bench
    }
}

impl DerefMut for Session {
    /// Returns the workbench.
    fn deref_mut(&mut self) -> &mut Workbench {
        &mut self.bench
    }
}

/// Returns a world of Life.
fn world_of(cells: &[At], board: Board) -> World {
    World::new(cells.iter().copied().collect(), Default::default(), board).unwrap()
}

/// Returns some cells moved.
fn moved(cells: &[At], dx: i64, dy: i64) -> Vec<At> {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

/// Lists a pattern's cells, row by row.
fn cells_of(pattern: &Pattern) -> Vec<At> {
    pattern.cells().unwrap().map(|cell| (cell.x, cell.y)).collect()
}

impl Session {
    /// Starts on a workbench.
    fn with(bench: Workbench) -> Self {
        Self { bench, now: Duration::ZERO }
    }

    /// Starts on some cells, as if they had been opened.
    fn on(board: Board, cells: &[At]) -> Self {
        Self::with(Workbench::with_world(
            world_of(cells, board),
            Settings::default(),
            Runner::Inline,
        ))
    }

    /// Starts on the 100×100 grid, and draws some cells.
    fn drawing(cells: &[At]) -> Self {
        let mut session = Self::with(Workbench::new(Runner::Inline));
        cells.iter().for_each(|&cell| session.drag(cell, cell));
        session
    }

    /// Does an action, or starts to.
    fn act(&mut self, action: Action) {
        self.bench.act(action);
    }

    /// Does an action, and lets any job that it starts end.
    fn perform(&mut self, action: Action) {
        self.act(action);
        self.settle();
    }

    /// Lets every job end.
    fn settle(&mut self) {
        while self.destination().is_some() || self.progress().is_some() {
            self.bench.tick(self.now);
        }
    }

    /// Lets some seconds pass, a hundredth at a time.
    fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds * 100.0) as u32 {
            self.now += Duration::from_millis(10);
            self.bench.tick(self.now);
        }
    }

    /// Goes to a generation.
    fn go_to(&mut self, generation: u64) {
        self.perform(Action::GoTo(generation.into()));
    }

    /// Returns the pixel in the middle of a cell.
    fn pixel(&self, (x, y): At) -> Pixel {
        let half = self.camera().cell_size() as i32 / 2;
        self.camera().pixel_of(&[x.into(), y.into()]).map(|at| at + half)
    }

    /// Drags from one cell to another, in a single jump.
    fn drag(&mut self, from: At, to: At) {
        for action in
            [Action::Press(self.pixel(from)), Action::Point(Some(self.pixel(to))), Action::Release]
        {
            self.perform(action);
        }
    }

    /// Pastes some text.
    fn paste(&mut self, text: &str) {
        self.perform(Action::Place(Source::Text(text.into())));
    }

    /// Lists the live cells, row by row.
    fn cells(&self) -> Vec<At> {
        cells_of(self.world().pattern())
    }

    /// Returns the generation shown.
    fn generation(&self) -> u64 {
        self.world().generation().try_into().unwrap()
    }

    /// Checks that the notice has some text.
    #[track_caller]
    fn says(&self, text: &str) {
        let notice = &self.notice().expect("a notice").text;
        assert!(notice.contains(text), "{notice}");
    }
}
