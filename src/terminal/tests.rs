//! The terminal view, driven through ratatui's test backend.

use std::time::Duration;

use lifescope_core::{Board, Settings, World};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::*;

/// A view, and the screen that it draws on.
struct Trial {
    view: View,
    terminal: Terminal<TestBackend>,
    now: Duration,
}

impl Trial {
    /// Starts on an empty board, in an 80×24 terminal.
    fn on(board: &str, has_color: bool) -> Self {
        let world = World::default().with_board(board.parse().unwrap()).unwrap();
        let bench = Workbench::with_world(world, Settings::default(), Runner::Inline);
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        let mut trial = Self { view: View::new(bench, has_color), terminal, now: Duration::ZERO };
        trial.screen();
        trial
    }

    /// Lets some hundredths of a second pass.
    fn wait(&mut self, hundredths: u32) {
        for _ in 0..hundredths {
            self.now += Duration::from_millis(10);
            self.view.bench.tick(self.now);
        }
    }

    /// Types some text, in which a line break is Enter, a tab is Tab and `\x1b` is Esc.
    fn press(&mut self, text: &str) {
        for character in text.chars() {
            let code = match character {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                _ => KeyCode::Char(character),
            };
            input::answer(&mut self.view, Event::Key(code.into()));
            self.wait(2);
            self.screen();
        }
    }

    /// Clicks a character.
    fn click(&mut self, column: u16, row: u16) {
        for kind in [MouseEventKind::Down(MouseButton::Left), MouseEventKind::Up(MouseButton::Left)]
        {
            let modifiers = KeyModifiers::NONE;
            input::answer(
                &mut self.view,
                Event::Mouse(MouseEvent { kind, column, row, modifiers }),
            );
        }
    }

    /// Draws, and returns the screen's text.
    fn screen(&mut self) -> String {
        let frame = self.terminal.draw(|frame| screen::draw(&mut self.view, frame)).unwrap();
        let rows = frame.buffer.content.chunks(frame.area.width.max(1).into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n").collect()
    }

    /// Checks that the screen has some text.
    #[track_caller]
    fn shows(&mut self, text: &str) {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }
}

/// It starts paused; the cursor draws; G runs, during which nothing can be drawn; R clears; Q
/// leaves.
#[test]
fn draws_goes_resets_and_leaves() {
    let mut trial = Trial::on("classic", false);
    trial.shows("Paused   Generation 0  Population 0");
    trial.press("dldld");
    trial.shows(" ▀▀▀ ");
    trial.press("G");
    trial.wait(100);
    trial.press("jjjd");
    trial.shows("Running 10/s   Generation 11  Population 3");
    trial.shows("Cells can't be changed while it runs");
    trial.press("r");
    trial.shows("Paused   Generation 0  Population 0");
    trial.press("q");
    assert!(trial.view.is_done);
}

/// A click toggles the cell drawn in that character.
#[test]
fn the_mouse_toggles_cells() {
    let mut trial = Trial::on("classic", true);
    trial.click(35, 8);
    assert_eq!(trial.screen().lines().nth(8).unwrap().chars().nth(35), Some('▀'));
    trial.click(35, 8);
    trial.shows("Population 0");
}

/// The grid is too tall for the terminal, so it starts close enough to draw on, and F shows it all.
#[test]
fn starts_close_enough_to_draw() {
    let mut trial = Trial::on("100x100", false);
    trial.click(40, 10);
    trial.shows(" ██ ");
    trial.press("rf");
    assert!(trial.view.bench.camera().shows(&Board::GRID.area().unwrap()));
}

/// Zooming out goes from half blocks to braille, with every cell still shown, and back.
#[test]
fn zooms_between_half_blocks_and_braille() {
    let mut trial = Trial::on("classic", true);
    trial.press("dldld[");
    assert_eq!(trial.view.dots, Dots::Braille);
    let braille =
        trial.screen().chars().filter_map(|c| u32::from(c).checked_sub(0x2800)).collect::<Vec<_>>();
    assert_eq!(braille.iter().map(|bits| bits.count_ones()).sum::<u32>(), 3);
    trial.press("]");
    trial.shows("▀▀▀");
}

/// The library is searched and opened, and a run draws a sparkline.
#[test]
fn opens_from_the_library() {
    let mut trial = Trial::on("infinite", true);
    trial.press("/gosper glider");
    trial.shows("Gosper glider gun");
    trial.press("\n");
    trial.shows("Population 36");
    trial.press("g");
    trial.wait(200);
    let screen = trial.screen();
    assert!(
        ['▁', '█'].iter().all(|&bar| screen.lines().nth(22).unwrap().contains(bar)),
        "{screen}"
    );
}

/// Questions set the board and the generation, and a bad answer is explained.
#[test]
fn asks_questions() {
    let mut trial = Trial::on("classic", true);
    trial.press("pinfinite\nn1e2\n");
    trial.wait(30);
    trial.shows("Generation 100");
    assert_eq!(trial.view.bench.world().board(), Board::INFINITE);
    trial.press("iqq\n");
    trial.shows("Esc: dismiss");
    assert!(!trial.view.is_done);
}

/// A file is replaced only after a yes.
#[test]
fn asks_before_replacing_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rle");
    std::fs::write(&path, "old").unwrap();
    let mut trial = Trial::on("classic", true);
    for (answer, is_kept) in [("n", true), ("y", false)] {
        trial.press(&format!("s{}\n{answer}\n", path.display()));
        assert_eq!(std::fs::read_to_string(&path).unwrap() == "old", is_kept);
    }
}

/// Pasted text is placed as a pattern, and cannot send the terminal an escape sequence.
#[test]
fn pastes_text() {
    let mut trial = Trial::on("classic", true);
    input::answer(&mut trial.view, Event::Paste("x = 1, y = 1, rule = \x1b[2J\ro!".into()));
    trial.wait(2);
    assert!(trial.view.bench.notice().is_some() && !trial.screen().contains('\x1b'));
    input::answer(&mut trial.view, Event::Paste("x = 3, y = 3\rbo$2bo$3o!".into()));
    trial.wait(2);
    trial.press("d");
    trial.shows("Population 5");
}

/// Every overlay can be drawn at any size, down to none.
#[test]
fn survives_any_size() {
    for keys in ["dw", "?", "/g", "n12", "ibad\n"] {
        let mut trial = Trial::on("100x100", true);
        trial.press(keys);
        for (width, height) in [(0, 0), (1, 1), (3, 40), (200, 2), (7, 5), (300, 90), (80, 24)] {
            trial.terminal.backend_mut().resize(width, height);
            trial.screen();
        }
        trial.shows("Generation 0");
    }
}

/// A full stop identifies, the cursor names what it is on, and a run says when it has settled.
#[test]
fn identifies_names_and_settles() {
    let mut trial = Trial::on("classic", false);
    trial.press("dldld.");
    trial.shows("Blinker is an oscillator with period 2.");
    trial.shows("Pointing at: blinker");
    trial.press("hjdg");
    trial.wait(100);
    trial.shows("Settled at generation 9: 4 blinkers.");
}
