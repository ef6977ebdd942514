//! Turns key presses into commands.

use eframe::egui::{Event, FocusDirection, Key, TextEdit};
use lifescope_workbench::{Action, Source};

use crate::App;
use crate::command::Binding;
use crate::menus::{MENUS, commands_in};

/// The keys that work a widget once Shift+Tab has given it the focus.
const WIDGET_KEYS: [Key; 7] = [
    Key::Tab,
    Key::Space,
    Key::Enter,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowUp,
    Key::ArrowDown,
];

/// Runs the command for each key pressed in this frame, unless a text field has the focus.
pub(crate) fn answer(app: &mut App) {
    let context = app.context.clone();
    let focus = context.memory(|memory| memory.focused());
    if focus.is_some_and(|id| TextEdit::load_state(&context, id).is_some()) {
        return;
    }
    for event in context.input(|input| input.events.clone()) {
        if let Event::Paste(text) = event {
            app.act(Action::Place(Source::Text(text)));
            continue;
        }
        let Some(binding) = binding_of(&event) else { continue };
        if matches!(binding, Binding::Plain(key) if WIDGET_KEYS.contains(&key)) {
            if focus.is_some() {
                continue;
            }
            context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        let mut commands = MENUS.iter().flat_map(|(_, groups)| commands_in(groups));
        if let Some(command) = commands.find(|command| command.keys.contains(&binding)) {
            (command.run)(app);
            // A field that the command opens must not be given the same key.
            context.input_mut(|input| input.events.retain(|other| *other != event));
        }
    }
}

/// Returns the binding that an event stands for.
fn binding_of(event: &Event) -> Option<Binding> {
    match *event {
        Event::Copy => Some(Binding::Ctrl(Key::C)),
        Event::Cut => Some(Binding::Ctrl(Key::X)),
        Event::Text(ref text) => text.chars().next().map(Binding::Typed),
        Event::Key { key, pressed: true, modifiers, .. } if !modifiers.alt => {
            match (modifiers.command, modifiers.shift) {
                (true, true) => Some(Binding::ShiftCtrl(key)),
                (true, false) => Some(Binding::Ctrl(key)),
                (false, true) if key == Key::Tab => None,
                (false, _) => Some(Binding::Plain(key)),
            }
        }
        _ => None,
    }
}
