//! Translates between egui's key events and the keys of the command table.

use eframe::egui::{self, Context, Event, FocusDirection, KeyboardShortcut, Modifiers, TextEdit};
use lifescope_workbench::{Action, Command, CommandId, Key, Source};

use crate::message::Message;
use crate::platform::FRONT_END;

/// The keys that work a widget once Shift+Tab has given it the focus.
const WIDGET_KEYS: [&str; 7] = ["Tab", "Space", "Enter", "Left", "Right", "Up", "Down"];

/// The keys that Shift gives another meaning.
const ARROWS: [&str; 4] = ["Left", "Right", "Up", "Down"];

/// Returns a message for each key pressed in this frame. While a text field has the focus, only the
/// keys that save count.
pub(crate) fn read(context: &Context) -> Vec<Message> {
    let focus = context.memory(|memory| memory.focused());
    let mut events = context.input(|input| input.events.clone());
    if focus.is_some_and(|id| TextEdit::load_state(context, id).is_some()) {
        events.retain(is_saving);
    }
    let mut messages = Vec::new();
    for event in events {
        if let Event::Paste(text) = event {
            messages.push(Message::Act(Action::Paste(Source::Text(text))));
            continue;
        }
        let Some(key) = key_of(&event) else { continue };
        if matches!(key, Key::Named(name) | Key::Shift(name) if WIDGET_KEYS.contains(&name)) {
            if focus.is_some() {
                continue;
            }
            context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        if let Some(command) = Command::for_key(key, FRONT_END) {
            messages.push(Message::Run(command.id));
            // A field that the command opens must not be given the same key.
            context.input_mut(|input| input.events.retain(|other| *other != event));
        }
    }
    messages
}

/// Says whether an event is the key of Save or of Save as.
fn is_saving(event: &Event) -> bool {
    let command = key_of(event).and_then(|key| Command::for_key(key, FRONT_END));
    command.is_some_and(|command| matches!(command.id, CommandId::Save | CommandId::SaveAs))
}

/// Lists a command's keys as they are written on this system, where Ctrl may be Cmd.
pub(crate) fn names(command: &Command, context: &Context) -> Vec<String> {
    let chord = |modifiers, letter: char| {
        let key = egui::Key::from_name(&letter.to_string())?;
        Some(context.format_shortcut(&KeyboardShortcut::new(modifiers, key)))
    };
    let name = |&key| match key {
        Key::Ctrl(letter) => chord(Modifiers::COMMAND, letter),
        Key::ShiftCtrl(letter) => chord(Modifiers::COMMAND | Modifiers::SHIFT, letter),
        _ => Some(key.to_string()),
    };
    command.keys(FRONT_END).iter().filter_map(name).collect()
}

/// Returns the key that an event stands for.
///
/// A letter is read from the key, so that it works with Caps Lock and in any alphabet. A symbol is
/// read from the text typed, so that it works wherever the keyboard's layout has it.
fn key_of(event: &Event) -> Option<Key> {
    let (name, modifiers) = match event {
        Event::Copy => return Some(Key::Ctrl('c')),
        Event::Cut => return Some(Key::Ctrl('x')),
        Event::Text(text) => {
            return text.chars().next().filter(|c| !c.is_alphabetic()).map(Key::Char);
        }
        Event::Key { key, pressed: true, modifiers, .. } if !modifiers.alt => {
            (key.name(), modifiers)
        }
        _ => return None,
    };
    let letter =
        name.parse().ok().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase());
    let number = name.strip_prefix('F').and_then(|number| number.parse().ok());
    match (modifiers.command, modifiers.shift) {
        (true, true) => letter.map(Key::ShiftCtrl),
        (true, false) => letter.map(Key::Ctrl),
        (false, true) if name == "Tab" => None,
        (false, true) if ARROWS.contains(&name) => Some(Key::Shift(name)),
        (false, _) => letter.map(Key::Char).or(number.map(Key::F)).or(Some(Key::Named(name))),
    }
}
