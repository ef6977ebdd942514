//! The terminal view's state, and the code that runs each command and follows the mouse.

use std::time::Duration;

use lifescope_workbench::{
    Action, Command, CommandId, DoubleClickFilter, Fill, FrontEnd, Key, Pixel, Source, Workbench,
};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::choices::{Choices, find_commands};
use super::colors::Colors;
use super::help;
use super::overlay::{Overlay, Question, is_yes};
use super::viewport::Viewport;

/// The terminal view's state.
pub(super) struct App {
    pub(super) workbench: Workbench,
    pub(super) viewport: Viewport,
    pub(super) overlay: Option<Overlay>,
    pub(super) colors: Colors,
    pub(super) is_done: bool,
    /// The text last copied.
    clipboard: Option<String>,
    /// Whether that text has yet to be sent to the terminal's own clipboard.
    is_clipboard_new: bool,
    /// Where the right or middle button has dragged to.
    panned_to: Option<Pixel>,
    double_click: DoubleClickFilter,
}

impl App {
    /// Makes the view of a workbench.
    pub(super) fn new(mut workbench: Workbench, colors: Colors) -> Self {
        workbench.set_legible_cell_size(4);
        Self {
            workbench,
            viewport: Viewport::default(),
            overlay: None,
            colors,
            is_done: false,
            clipboard: None,
            is_clipboard_new: false,
            panned_to: None,
            double_click: DoubleClickFilter::default(),
        }
    }

    /// Returns the text that has been copied since the last call, if any has.
    pub(super) fn take_copied(&mut self) -> Option<&str> {
        self.clipboard.as_deref().filter(|_| std::mem::take(&mut self.is_clipboard_new))
    }

    /// Handles one event.
    pub(super) fn handle(&mut self, event: Event, now: Duration) {
        match event {
            Event::Key(key) if key.is_release() => {}
            // This one works while a question is being answered, too.
            Event::Key(key) if key_of(key) == Some(Key::Ctrl('c')) => self.quit(),
            Event::Key(key)
                if key.code == KeyCode::Enter
                    && matches!(&self.overlay, Some(Overlay::Prompt(Question::Quit, text)) if is_yes(text)) =>
            {
                self.quit();
            }
            Event::Key(key)
                if key.code == KeyCode::Enter
                    && let Some(Overlay::List { choices: Choices::Commands, words, chosen }) =
                        &self.overlay =>
            {
                let command = find_commands(words).get(*chosen).copied();
                self.overlay = None;
                command.into_iter().for_each(|command| self.run(command, key.code));
            }
            event if let Some(overlay) = self.overlay.take() => {
                self.overlay = overlay.handle(&event, &mut self.workbench);
            }
            Event::Key(key) => {
                let command = key_of(key).and_then(|key| Command::for_key(key, FrontEnd::Terminal));
                command.into_iter().for_each(|command| self.run(command, key.code));
            }
            Event::Mouse(mouse) => self.handle_mouse(mouse, now),
            Event::Paste(text) => self.paste(text.replace("\r\n", "\n").replace('\r', "\n")),
            _ => {}
        }
    }

    /// Runs the command that a key gave.
    fn run(&mut self, command: &Command, key: KeyCode) {
        let nudges = self.workbench.tab().can_move();
        match command.id {
            CommandId::Quit => self.quit(),
            CommandId::RestoreUnsaved => {
                self.workbench.act_or_notify(Action::ListUnsavedWork);
                self.list(Choices::UnsavedWork);
            }
            CommandId::AllKeys if !help::fits(self.viewport.area) => self.list(Choices::Commands),
            CommandId::AllKeys => self.overlay = Some(Overlay::Help),
            CommandId::SearchLibrary => self.list(Choices::Patterns),
            CommandId::AllCommands => self.list(Choices::Commands),
            _ if let Some(question) = command.question => self.ask(Question::OfCommand(question)),
            CommandId::Open => self.ask(Question::Open),
            CommandId::Save if let Some(path) = self.workbench.file_to_save() => {
                self.workbench.act_or_notify(Action::Save(path))
            }
            CommandId::Save | CommandId::SaveAs => self.ask(Question::Save),
            CommandId::Export => self.ask(Question::Export),
            CommandId::SetRule => self.ask(Question::Rule),
            CommandId::SetBoard => self.ask(Question::Board),
            CommandId::Copy => {
                if let Some(text) = self.workbench.copy() {
                    self.clipboard = Some(text);
                    self.is_clipboard_new = true;
                }
            }
            CommandId::Paste => {
                self.clipboard.clone().into_iter().for_each(|text| self.paste(text))
            }
            CommandId::Fill => self.workbench.act_or_notify(Action::Fill(Fill::default())),
            CommandId::SetDrawnState => {
                let digit = key.as_char().and_then(|digit| digit.to_digit(10));
                self.workbench.act_or_notify(Action::SetDrawnState(digit.unwrap_or(1) as u8));
            }
            CommandId::ZoomIn => self.viewport.zoom(true, &mut self.workbench),
            CommandId::ZoomOut => self.viewport.zoom(false, &mut self.workbench),
            CommandId::PanLeft | CommandId::FarLeft if !nudges => self.pan([1, 0]),
            CommandId::PanRight | CommandId::FarRight if !nudges => self.pan([-1, 0]),
            CommandId::PanUp | CommandId::FarUp if !nudges => self.pan([0, 1]),
            CommandId::PanDown | CommandId::FarDown if !nudges => self.pan([0, -1]),
            CommandId::CursorLeft => self.move_cursor([-1, 0]),
            CommandId::CursorRight => self.move_cursor([1, 0]),
            CommandId::CursorUp => self.move_cursor([0, -1]),
            CommandId::CursorDown => self.move_cursor([0, 1]),
            CommandId::ClickAtCursor => {
                self.workbench.press_at(self.cursor());
                self.workbench.act_or_notify(Action::Release);
            }
            CommandId::DragAtCursor if self.workbench.tab().pointer().is_dragging() => {
                self.workbench.act_or_notify(Action::Release);
            }
            CommandId::DragAtCursor => self.workbench.press_at(self.cursor()),
            _ if let Some(action) = command.action(&self.workbench) => {
                self.workbench.act_or_notify(action)
            }
            _ => {}
        }
    }

    /// Autosaves and leaves. If some work could not be autosaved, it asks first, once.
    fn quit(&mut self) {
        let has_asked = matches!(self.overlay, Some(Overlay::Prompt(Question::Quit, _)));
        self.workbench.autosave_now();
        self.is_done = has_asked || self.workbench.autosave_failure().is_none();
        if !self.is_done {
            self.ask(Question::Quit);
        }
    }

    /// Opens a list to search and choose from.
    fn list(&mut self, choices: Choices) {
        self.overlay = Some(Overlay::List { choices, words: String::new(), chosen: 0 });
    }

    /// Asks a question on the bottom line.
    fn ask(&mut self, question: Question) {
        self.overlay = Some(Overlay::Prompt(question, String::new()));
    }

    /// Pastes the pattern in some text.
    fn paste(&mut self, text: String) {
        self.workbench.act_or_notify(Action::Paste(Source::Text(text)));
    }

    /// Moves the cells in a direction, by about an eighth of the view and an even number of pixels.
    fn pan(&mut self, direction: [i32; 2]) {
        let size = self.workbench.tab().camera().size();
        let by = [0, 1].map(|axis| direction[axis] * ((size[axis] / 8).max(2) & !1));
        self.workbench.act_or_notify(Action::Pan(by));
    }

    /// Returns where the cursor is: at the pointer, or else in the middle of the view.
    fn cursor(&self) -> Pixel {
        let tab = self.workbench.tab();
        tab.mouse().unwrap_or(tab.camera().middle())
    }

    /// Moves the cursor by a cell, or the view if the cursor is at its edge.
    fn move_cursor(&mut self, direction: [i32; 2]) {
        let camera = self.workbench.tab().camera();
        let from = self.cursor();
        let step = [0, 1].map(|axis| direction[axis] * camera.pitch()[axis]);
        let mut to = [from[0] + step[0], from[1] + step[1]];
        if (0..2).any(|axis| !(0..camera.size()[axis]).contains(&to[axis])) {
            self.workbench.act_or_notify(Action::Pan(step.map(|pixels| -pixels)));
            to = from;
        }
        self.workbench.point_at(Some(to));
    }

    /// Handles the mouse. It cannot point within a character, so Alt or Ctrl means the lower half.
    fn handle_mouse(&mut self, mouse: MouseEvent, now: Duration) {
        let position = Position::new(mouse.column, mouse.row);
        let viewport = &mut self.viewport;
        let [x, y] = viewport.pixel_at(position);
        let is_over = viewport.area.contains(position);
        let is_lower = mouse.modifiers.intersects(KeyModifiers::ALT | KeyModifiers::CONTROL);
        let pixel = [x, y + i32::from(is_lower) * viewport.dots.size()[1] / 2];
        let workbench = &mut self.workbench;
        let is_dragging = workbench.tab().pointer().is_dragging();
        workbench.point_at((is_over || is_dragging).then_some(pixel));
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left)
                if is_over && !self.double_click.is_repeat(pixel, 0, now) =>
            {
                if workbench.tab().pointer().has_paste() {
                    self.double_click.ignore_repeat_of(pixel, now);
                }
                workbench.press_at(pixel);
            }
            MouseEventKind::Up(MouseButton::Left) => workbench.act_or_notify(Action::Release),
            MouseEventKind::Down(MouseButton::Right | MouseButton::Middle) => {
                self.panned_to = Some(pixel);
            }
            MouseEventKind::Drag(MouseButton::Right | MouseButton::Middle) => {
                let from = self.panned_to.replace(pixel).unwrap_or(pixel);
                workbench.act_or_notify(Action::Pan([pixel[0] - from[0], pixel[1] - from[1]]));
            }
            MouseEventKind::ScrollUp => viewport.zoom(true, workbench),
            MouseEventKind::ScrollDown => viewport.zoom(false, workbench),
            _ => {}
        }
    }
}

/// Returns the key of the command table that a key press stands for.
fn key_of(key: KeyEvent) -> Option<Key> {
    let arrow = if key.modifiers.contains(KeyModifiers::SHIFT) { Key::Shift } else { Key::Named };
    Some(match key.code {
        KeyCode::Char(letter) if key.modifiers.contains(KeyModifiers::CONTROL) => Key::Ctrl(letter),
        KeyCode::Char(' ') => Key::Named("Space"),
        KeyCode::Char('1'..='9') => Key::Digit,
        KeyCode::Char(character) => Key::Char(character.to_ascii_lowercase()),
        KeyCode::F(number) => Key::F(number),
        KeyCode::Enter => Key::Named("Enter"),
        KeyCode::Tab => Key::Named("Tab"),
        KeyCode::Backspace => Key::Named("Backspace"),
        KeyCode::Delete => Key::Named("Delete"),
        KeyCode::Esc => Key::Named("Escape"),
        KeyCode::PageUp => Key::Named("PageUp"),
        KeyCode::PageDown => Key::Named("PageDown"),
        KeyCode::Left => arrow("Left"),
        KeyCode::Right => arrow("Right"),
        KeyCode::Up => arrow("Up"),
        KeyCode::Down => arrow("Down"),
        _ => return None,
    })
}
