//! Turns keys, the mouse and pasted text into actions.

use lifescope_core::Transform;
use lifescope_core::picture::Theme;
use lifescope_workbench::{Action, Fill, Look, Source, Tool};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::View;
use super::overlay::{Overlay, Question};

/// Each key, and what it does, for the help.
pub(super) const KEYS: &[(&str, &str)] = &[
    ("G", "go"),
    ("Enter", "run or pause"),
    ("R", "reset: stop and clear"),
    ("Space Tab", "a step, a big step"),
    ("B 0", "a step back, rewind"),
    ("N", "go to generation N"),
    ("+ -", "faster, slower"),
    ("] [", "zoom in, out"),
    ("F T", "fit, follow"),
    ("Arrows", "move the view"),
    ("F6 .", "identify"),
    ("W M", "why? view, theme"),
    ("/", "search the library"),
    ("O S E", "open, save, export"),
    ("I P", "set the rule, the board"),
    ("Q", "leave"),
    ("H J K L", "move the cursor"),
    ("D", "toggle or place at it"),
    (",", "start or end a drag"),
    ("F2 F3", "draw, pick an object"),
    ("F4 F5", "select, pan"),
    ("1 to 9", "the state drawn"),
    ("A Delete", "select all, clear"),
    ("C V", "copy, paste"),
    ("< >", "rotate"),
    ("X Y", "flip"),
    ("*", "fill at random"),
    ("Z U", "undo, redo"),
    ("!", "accept an offer"),
    ("Esc", "cancel or deselect"),
];

/// Answers one event.
pub(super) fn answer(view: &mut View, event: Event) {
    match event {
        Event::Key(key) if key.is_release() => {}
        Event::Key(KeyEvent {
            code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL, ..
        }) => view.is_done = true,
        event if let Some(overlay) = view.overlay.take() => {
            view.overlay = overlay.answer(view, event)
        }
        Event::Key(key) => answer_key(view, key),
        Event::Mouse(mouse) => answer_mouse(view, mouse),
        Event::Paste(text) => view
            .bench
            .act(Action::Place(Source::Text(text.replace("\r\n", "\n").replace('\r', "\n")))),
        _ => {}
    }
}

/// Answers a key. A letter means the same in either case, and with Ctrl what it does in the window.
fn answer_key(view: &mut View, key: KeyEvent) {
    let [across, down] = view.bench.camera().size().map(|side| (side / 8).max(2) & !1);
    let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
    let action = match key.code {
        KeyCode::Char('r') if has_control => Action::Rewind,
        KeyCode::Char('y') if has_control => Action::Redo,
        KeyCode::Char('g') if has_control => return answer_character(view, 'n'),
        KeyCode::Char(letter) if has_control && !"azvosq".contains(letter) => return,
        KeyCode::Char(character) => return answer_character(view, character.to_ascii_lowercase()),
        KeyCode::Enter => Action::GoOrPause,
        KeyCode::Tab => Action::BigStep,
        KeyCode::Backspace => Action::StepBack,
        KeyCode::Delete => Action::Delete,
        KeyCode::Esc => Action::Cancel,
        KeyCode::Left => Action::Pan([across, 0]),
        KeyCode::Right => Action::Pan([-across, 0]),
        KeyCode::Up => Action::Pan([0, down]),
        KeyCode::Down => Action::Pan([0, -down]),
        KeyCode::F(1) => return answer_character(view, '?'),
        KeyCode::F(6) => Action::Identify,
        KeyCode::F(number @ 2..=5) => Action::SetTool(
            [Tool::Draw, Tool::Pick, Tool::Select, Tool::Pan][usize::from(number - 2)],
        ),
        _ => return,
    };
    view.bench.act(action);
}

/// Answers a character.
fn answer_character(view: &mut View, character: char) {
    let look = view.bench.look();
    let action = match character {
        'g' => Action::Go,
        'r' => Action::Reset,
        ' ' => Action::Step,
        'b' => Action::StepBack,
        '0' => Action::Rewind,
        '+' | '=' => Action::Faster,
        '-' => Action::Slower,
        'f' => Action::Fit,
        't' => Action::Follow,
        'a' => Action::SelectAll,
        '<' => Action::Turn(Transform::RotateLeft),
        '>' => Action::Turn(Transform::RotateRight),
        'x' => Action::Turn(Transform::FlipX),
        'y' => Action::Turn(Transform::FlipY),
        '*' => Action::Fill(Fill::default()),
        'z' => Action::Undo,
        'u' => Action::Redo,
        '.' => Action::Identify,
        '!' => Action::Accept,
        '1'..='9' => Action::SetPen(character as u8 - b'0'),
        'w' => Action::SetLook(Look { why: !look.why, ..look }),
        'm' => {
            let mut later = Theme::ALL.iter().cycle().skip_while(|&&theme| theme != look.theme);
            Action::SetLook(Look { theme: later.nth(1).copied().unwrap_or_default(), ..look })
        }
        'v' if let Some(text) = &view.clipboard => Action::Place(Source::Text(text.clone())),
        ',' if view.bench.is_dragging() => Action::Release,
        ',' => Action::Press(cursor(view)),
        _ => return answer_for_view(view, character),
    };
    view.bench.act(action);
}

/// Answers a character that is more than one action, or is for the view itself.
fn answer_for_view(view: &mut View, character: char) {
    let ask = |question| Some(Overlay::Prompt(question, String::new()));
    match character {
        'q' => view.is_done = true,
        '?' => view.overlay = Some(Overlay::Help),
        '/' => view.overlay = Some(Overlay::Library { words: String::new(), chosen: 0 }),
        'n' => view.overlay = ask(Question::Generation),
        'o' => view.overlay = ask(Question::Open),
        's' => view.overlay = ask(Question::Save),
        'e' => view.overlay = ask(Question::Export),
        'i' => view.overlay = ask(Question::Rule),
        'p' => view.overlay = ask(Question::Board),
        ']' | '[' => view.zoom(character == ']'),
        'h' => move_cursor(view, [-1, 0]),
        'j' => move_cursor(view, [0, 1]),
        'k' => move_cursor(view, [0, -1]),
        'l' => move_cursor(view, [1, 0]),
        'd' => [Action::Press(cursor(view)), Action::Release]
            .into_iter()
            .for_each(|action| view.bench.act(action)),
        'c' if let Some(text) = view.bench.copy() => {
            (view.clipboard, view.is_clipboard_new) = (Some(text), true)
        }
        _ => {}
    }
}

/// Returns where the cursor is: with the pointer, or else in the middle.
fn cursor(view: &View) -> lifescope_workbench::Pixel {
    view.bench.pointer().unwrap_or(view.bench.camera().size().map(|side| side / 2))
}

/// Moves the cursor by a cell, or the view if the cursor is at its edge.
fn move_cursor(view: &mut View, by: [i32; 2]) {
    let (camera, from) = (view.bench.camera(), cursor(view));
    let step = by.map(|cells| cells * camera.cell_size() as i32);
    let mut to = [from[0] + step[0], from[1] + step[1]];
    if (0..2).any(|axis| !(0..camera.size()[axis]).contains(&to[axis])) {
        view.bench.act(Action::Pan(step.map(|pixels| -pixels)));
        to = from;
    }
    view.bench.act(Action::Point(Some(to)));
}

/// Answers the mouse. It cannot point within a character, so Alt or Ctrl means the lower half.
fn answer_mouse(view: &mut View, mouse: MouseEvent) {
    let position = Position::new(mouse.column, mouse.row);
    let ([x, y], is_over) = (view.pixel_at(position), view.area.contains(position));
    let is_lower = mouse.modifiers.intersects(KeyModifiers::ALT | KeyModifiers::CONTROL);
    let pixel = [x, y + i32::from(is_lower) * view.dots.size()[1] / 2];
    view.bench.act(Action::Point((is_over || view.bench.is_dragging()).then_some(pixel)));
    match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) if is_over => view.bench.act(Action::Press(pixel)),
        MouseEventKind::Up(MouseButton::Left) => view.bench.act(Action::Release),
        MouseEventKind::Down(MouseButton::Right | MouseButton::Middle) => {
            view.panned_to = Some(pixel)
        }
        MouseEventKind::Drag(MouseButton::Right | MouseButton::Middle) => {
            let from = view.panned_to.replace(pixel).unwrap_or(pixel);
            view.bench.act(Action::Pan([pixel[0] - from[0], pixel[1] - from[1]]));
        }
        MouseEventKind::ScrollUp => view.zoom(true),
        MouseEventKind::ScrollDown => view.zoom(false),
        _ => {}
    }
}
