//! The terminal view, driven through ratatui's test backend.

use std::collections::VecDeque;
use std::time::Duration;

use lifescope_core::{Board, Settings, World};
use lifescope_workbench::{Command, FrontEnd, Runner, Workbench};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::app::App;
use super::colors::Colors;
use super::events::gather_paste;
use super::screen;
use super::viewport::Dots;

/// A view, and the screen that it draws on.
struct TestTerminal {
    app: App,
    terminal: Terminal<TestBackend>,
    now: Duration,
}

impl TestTerminal {
    /// Starts on an empty board, in an 80×24 terminal.
    fn on(board: &str, has_color: bool) -> Self {
        let world = World::default().with_board(board.parse().unwrap()).unwrap();
        let colors = if has_color { Colors::Indexed } else { Colors::Off };
        let workbench = Workbench::with_world(world, None, Settings::default(), Runner::Inline);
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        let mut view = Self { app: App::new(workbench, colors), terminal, now: Duration::ZERO };
        view.screen();
        view
    }

    /// Gives the view an event.
    fn send(&mut self, event: Event) {
        self.app.handle(event, self.now);
    }

    /// Lets some hundredths of a second pass.
    fn wait(&mut self, hundredths: u32) {
        for _ in 0..hundredths {
            self.now += Duration::from_millis(10);
            self.app.workbench.tick(self.now);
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
            self.send(Event::Key(code.into()));
            self.wait(2);
            self.screen();
        }
    }

    /// Clicks a character.
    fn click(&mut self, column: u16, row: u16) {
        for kind in [MouseEventKind::Down(MouseButton::Left), MouseEventKind::Up(MouseButton::Left)]
        {
            let modifiers = KeyModifiers::NONE;
            self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers }));
        }
    }

    /// Draws, and returns the screen's text.
    fn screen(&mut self) -> String {
        let frame = self.terminal.draw(|frame| screen::draw(&mut self.app, frame)).unwrap();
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
    let mut view = TestTerminal::on("classic", false);
    view.shows("Paused   Generation 0  Population 0");
    view.press("dldld");
    view.shows(" ▀▀▀ ");
    view.press("G");
    view.wait(100);
    view.press("jjjd");
    view.shows("Running 10/s   Generation 11  Population 3");
    view.shows("Cells can't be changed while it runs");
    view.press("r");
    view.shows("Paused   Generation 0  Population 0");
    view.press("q");
    assert!(view.app.is_done);
}

/// A click toggles the cell drawn in that character.
#[test]
fn the_mouse_toggles_cells() {
    let mut view = TestTerminal::on("classic", true);
    view.click(35, 8);
    assert_eq!(view.screen().lines().nth(8).unwrap().chars().nth(35), Some('▀'));
    view.click(35, 8);
    view.shows("Population 0");
}

/// The grid is too tall for the terminal, so it starts close enough to draw on, and F shows it all.
#[test]
fn starts_close_enough_to_draw() {
    let mut view = TestTerminal::on("100x100", false);
    view.click(40, 10);
    view.shows(" ██ ");
    view.press("rf");
    assert!(view.app.workbench.tab().camera().shows(&Board::GRID.area().unwrap()));
}

/// Zooming out goes from half blocks to braille, with every cell still shown, and back.
#[test]
fn zooms_between_half_blocks_and_braille() {
    let mut view = TestTerminal::on("classic", true);
    view.press("dldld[");
    assert_eq!(view.app.viewport.dots, Dots::Braille);
    let braille =
        view.screen().chars().filter_map(|c| u32::from(c).checked_sub(0x2800)).collect::<Vec<_>>();
    assert_eq!(braille.iter().map(|bits| bits.count_ones()).sum::<u32>(), 3);
    view.press("]");
    view.shows("▀▀▀");
}

/// The library is searched and opened, and a run draws a sparkline.
#[test]
fn opens_from_the_library() {
    let mut view = TestTerminal::on("infinite", true);
    view.press("/gosper glider");
    view.shows("Gosper glider gun");
    view.press("\n");
    view.shows("Population 36");
    view.press("g");
    view.wait(200);
    let screen = view.screen();
    assert!(
        ['▁', '█'].iter().all(|&bar| screen.lines().nth(22).unwrap().contains(bar)),
        "{screen}"
    );
}

/// Questions set the board and the generation, and a bad answer is explained.
#[test]
fn asks_questions() {
    let mut view = TestTerminal::on("classic", true);
    view.press("pinfinite\nn1e2\n");
    view.wait(30);
    view.shows("Generation 100");
    assert_eq!(view.app.workbench.tab().world().board(), Board::INFINITE);
    view.press("iqq\n");
    view.shows("Esc: dismiss");
    assert!(!view.app.is_done);
}

/// A file is replaced only after a yes.
#[test]
fn asks_before_replacing_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rle");
    std::fs::write(&path, "old").unwrap();
    let mut view = TestTerminal::on("classic", true);
    for (answer, is_kept) in [("n", true), ("y", false)] {
        view.press(&format!("s{}\n{answer}\n", path.display()));
        assert_eq!(std::fs::read_to_string(&path).unwrap() == "old", is_kept);
    }
}

/// S asks for a file only the first time, and Save as asks again.
#[test]
fn saves_to_the_same_file_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rle");
    let mut view = TestTerminal::on("classic", true);
    view.press(&format!("s{}\nds", path.display()));
    assert!(std::fs::read_to_string(&path).unwrap().ends_with("\no!\n"));
    view.press(":save as\n");
    view.shows("Save as (.rle");
}

/// Pasted text is placed as a pattern, and cannot send the terminal an escape sequence.
#[test]
fn pastes_text() {
    let mut view = TestTerminal::on("classic", true);
    view.send(Event::Paste("x = 1, y = 1, rule = \x1b[2J\ro!".into()));
    view.wait(2);
    assert!(view.app.workbench.tab().notice().is_some() && !view.screen().contains('\x1b'));
    view.send(Event::Paste("x = 3, y = 3\rbo$2bo$3o!".into()));
    view.wait(2);
    view.press("d");
    view.shows("Population 5");
}

/// Every overlay can be drawn at any size, down to none.
#[test]
fn survives_any_size() {
    for keys in ["dw", "?", "/g", ":new tab\n:", "dax", "n12", "ibad\n"] {
        let mut view = TestTerminal::on("100x100", true);
        view.press(keys);
        for (width, height) in [(0, 0), (1, 1), (3, 40), (200, 2), (7, 5), (300, 90), (80, 24)] {
            view.terminal.backend_mut().resize(width, height);
            view.screen();
        }
        view.shows("Generation 0");
    }
}

/// A full stop identifies, the cursor names what it is on, and a run says when it has settled.
#[test]
fn identifies_names_and_settles() {
    let mut view = TestTerminal::on("classic", false);
    view.press("dldld.");
    view.shows("Blinker is an oscillator with period 2.");
    view.shows("Pointing at: blinker");
    view.press("hjdg");
    view.wait(100);
    view.shows("Settled at generation 9: 4 blinkers.");
}

/// The help fits in 80×24, and lists every command that has a key in the terminal.
#[test]
fn the_help_lists_every_key() {
    let mut view = TestTerminal::on("classic", true);
    view.press("?");
    for command in Command::all().filter(|command| command.is_in(FrontEnd::Terminal)) {
        let Some(key) = command.keys(FrontEnd::Terminal).first() else { continue };
        if !["Move ", "Nudge ", "Cursor "].iter().any(|start| command.label.starts_with(start)) {
            view.shows(&format!("{key} {}", command.label.trim_end_matches('…')));
        }
    }
    view.shows("←↑↓→ Move (Shift: 8)");
    view.shows("HJKL Move the cursor");
}

/// A double click places a paste, and does not go on to toggle the cell under it.
#[test]
fn a_double_click_only_places_a_paste() {
    let mut view = TestTerminal::on("classic", true);
    view.send(Event::Paste("3o!".into()));
    view.wait(2);
    for population in [3, 3, 2] {
        view.click(35, 8);
        view.shows(&format!("Population {population}"));
    }
}

/// Passes keys through the paste detector, as a Windows console sends them. Each character comes
/// with the milliseconds since the one before.
fn console_events(keys: impl IntoIterator<Item = (char, u64)>) -> Vec<Event> {
    let mut waiting = VecDeque::new();
    for (character, gap) in keys {
        let code = if character == '\r' { KeyCode::Enter } else { KeyCode::Char(character) };
        for (kind, gap) in [(KeyEventKind::Press, gap), (KeyEventKind::Release, 0)] {
            let key = KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind);
            waiting.push_back((Event::Key(key), Duration::from_millis(gap)));
        }
    }
    let mut events = Vec::new();
    while let Some((first, _)) = waiting.pop_front() {
        let read_within = |wait| Ok(waiting.pop_front_if(|next| next.1 <= wait).map(|next| next.0));
        events.extend(gather_paste(first, read_within).unwrap());
    }
    events
}

/// Text that a console delivers as keys, even in two pieces, is pasted and runs no command. Keys
/// that are typed, or held down, still run theirs.
#[test]
fn a_paste_that_arrives_as_keys_is_a_paste() {
    let mut view = TestTerminal::on("classic", false);
    view.press("dlllll");
    let pasted = "x = 3, y = 3, rule = B3/S23\rbo$2bo$3o!".chars().enumerate();
    let pasted = pasted.map(|(index, character)| (character, if index == 9 { 60 } else { 0 }));
    let typed = [('d', 400), (' ', 120), (' ', 30), (' ', 30), (' ', 30)];
    for (keys, text) in [
        (pasted.collect::<Vec<_>>(), "Generation 0  Population 1"),
        (typed[..1].to_vec(), "Generation 0  Population 6"),
        (typed[1..].to_vec(), "Generation 4  Population 5"),
    ] {
        console_events(keys).into_iter().for_each(|event| view.send(event));
        view.wait(30);
        view.shows(text);
    }
}

/// The arrows nudge a paste, whose outcome is shown; and a command with no key is found by its
/// name.
#[test]
fn builds_with_a_forecast_and_tabs() {
    let mut view = TestTerminal::on("infinite", true);
    view.send(Event::Paste("3o$bo!".into()));
    view.wait(2);
    view.send(Event::Key(KeyCode::Right.into()));
    view.wait(2);
    view.shows("Becomes 4 blinkers, at generation 9.");
    view.shows("moved 1, 0");
    view.press("d:name\nT\n:new tab\n");
    view.shows(" T * │ Untitled ");
    view.send(Event::Key(KeyCode::PageDown.into()));
    view.shows("Population 4");
}

/// In a small terminal, the tab shown stays in sight, and the keys come as a list that scrolls.
#[test]
fn a_small_terminal_hides_nothing() {
    let mut view = TestTerminal::on("infinite", false);
    view.terminal = Terminal::new(TestBackend::new(40, 15)).unwrap();
    for _ in 0..9 {
        view.send(Event::Key(KeyEvent::new(KeyCode::Char('t'), KeyModifiers::CONTROL)));
    }
    view.screen();
    view.press("d?");
    let screen = view.terminal.backend().to_string();
    assert!(screen.contains("Untitled *") && screen.contains("Search:"), "{screen}");
}

/// On hexagons, the selection is highlighted although it is slanted.
#[test]
fn a_slanted_selection_is_highlighted() {
    let mut view = TestTerminal::on("infinite", false);
    view.app.workbench.act_or_notify(lifescope_workbench::Action::Open(
        lifescope_workbench::Source::Text(format!(
            "x = 2, y = 8, rule = B2/S34H\n{}!",
            "2o$".repeat(8)
        )),
    ));
    view.wait(2);
    view.press("a");
    let cells = &view.terminal.backend().buffer().content[..80 * 22];
    let mut lit = cells.iter().filter(|cell| cell.symbol() == "█").peekable();
    assert!(lit.peek().is_some());
    assert!(lit.all(|cell| cell.modifier.contains(ratatui::style::Modifier::REVERSED)));
}

/// What R has cleared is offered back, and can be restored from a list.
#[test]
fn restores_what_was_cleared() {
    let folder = tempfile::tempdir().unwrap();
    let mut view = TestTerminal::on("100x100", true);
    view.app.workbench.use_folder(folder.path());
    view.press("dldr");
    view.shows("!: Undo");
    view.press(":restore\n");
    view.shows("2 cells in 2 × 1");
    view.press("\n");
    view.shows("Population 2");
}

/// If work cannot be autosaved, leaving asks first.
#[test]
fn asks_before_losing_work() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let mut view = TestTerminal::on("100x100", true);
    view.app.workbench.use_folder(not_a_folder.path());
    view.press("dq");
    view.shows("Not autosaved");
    view.press("n\n");
    assert!(!view.app.is_done);
    view.press("qy\n");
    assert!(view.app.is_done);
}
