//! A command: its label, its keys and its effect, and the buttons that give it.

use eframe::egui::{
    Atom, AtomExt, Button, Context, Key, KeyboardShortcut, Modifiers, Response, Role, Ui,
    WidgetInfo, vec2,
};

use crate::App;

/// What is pressed to give a command.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Binding {
    /// A key, with or without Shift.
    Plain(Key),
    /// A key with Ctrl, or Cmd on macOS.
    Ctrl(Key),
    /// A key with Shift and Ctrl.
    ShiftCtrl(Key),
    /// A character, wherever the keyboard's layout has it.
    Typed(char),
}
use Binding::{Ctrl, Plain, ShiftCtrl, Typed};

impl Binding {
    /// Returns how it is written on this system.
    pub(crate) fn text(self, context: &Context) -> String {
        let chord =
            |modifiers, key| context.format_shortcut(&KeyboardShortcut::new(modifiers, key));
        match self {
            Plain(key) => key.name().into(),
            Ctrl(key) => chord(Modifiers::COMMAND, key),
            ShiftCtrl(key) => chord(Modifiers::COMMAND | Modifiers::SHIFT, key),
            Typed(character) => character.into(),
        }
    }
}

/// One thing that can be asked for.
#[derive(Clone, Copy)]
pub(crate) struct Command {
    pub(crate) label: &'static str,
    pub(crate) keys: &'static [Binding],
    pub(crate) run: fn(&mut App),
    is_enabled: fn(&App) -> bool,
    /// For a switch, whether it is on.
    is_on: Option<fn(&App) -> bool>,
}

/// Describes a command that is always available.
pub(crate) const fn command(
    label: &'static str,
    keys: &'static [Binding],
    run: fn(&mut App),
) -> Command {
    Command { label, keys, run, is_enabled: |_| true, is_on: None }
}

impl Command {
    /// Returns the command, greyed out unless `is_enabled`.
    pub(crate) const fn when(self, is_enabled: fn(&App) -> bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// Returns the command as a switch.
    pub(crate) const fn on_if(self, is_on: fn(&App) -> bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    /// Shows it as a line of a menu.
    pub(crate) fn item(&self, app: &mut App, ui: &mut Ui) {
        let key = self.keys.first().map(|key| key.text(ui.ctx())).unwrap_or_default();
        let is_on = self.is_on.is_some_and(|is_on| is_on(app));
        let line = self.add(app, ui, Button::new((indent(), self.label)).shortcut_text(key));
        if self.is_on.is_some() {
            line.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_on, self.label));
        }
        if is_on {
            let tick = [(8.0, 0.0), (11.5, 3.5), (18.0, -4.0)]
                .map(|(x, y)| line.rect.left_center() + vec2(x, y));
            ui.painter().line(tick.into(), (1.8, ui.visuals().text_color()));
        }
    }

    /// Shows it as a given button, with its name and key as the tooltip.
    pub(crate) fn shown_as(&self, app: &mut App, ui: &mut Ui, button: Button<'_>) -> Response {
        let button = match self.is_on {
            Some(is_on) => button.selected(is_on(app)),
            None => button,
        };
        let response = self.add(app, ui, button).accessible_name(self.label);
        match self.keys.first() {
            Some(key) => response.on_hover_text(format!("{} ({})", self.label, key.text(ui.ctx()))),
            None => response,
        }
    }

    /// Adds a button that gives the command.
    fn add(&self, app: &mut App, ui: &mut Ui, button: Button<'_>) -> Response {
        let response = ui.add_enabled((self.is_enabled)(app), button);
        if response.clicked() {
            (self.run)(app);
        }
        response
    }
}

/// Returns the room for a tick at the start of a menu's line.
pub(crate) fn indent() -> Atom<'static> {
    Atom::default().atom_size(vec2(12.0, 0.0))
}
