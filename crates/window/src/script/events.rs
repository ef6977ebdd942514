//! Puts keys and clicks into Golly's words, such as `key a shift` and `click 3 -4 left none`.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2};
use lifescope_workbench::Camera;

use crate::canvas::{Viewport, wheel_steps};

/// Describes an event, if it is of a key.
///
/// A letter is read from the key. A symbol is read from the text typed, wherever the keyboard's
/// layout has it, unless a modifier keeps it from typing.
pub(super) fn of_key(event: &Event) -> Option<String> {
    let command = if cfg!(target_os = "macos") { "cmd" } else { "ctrl" };
    Some(match event {
        Event::Copy => format!("key c {command}"),
        Event::Cut => format!("key x {command}"),
        Event::Paste(_) => format!("key v {command}"),
        Event::Text(text) => {
            let is_symbol = |it: &char| it.is_ascii_graphic() && !it.is_ascii_alphabetic();
            format!("key {} none", text.chars().next().filter(is_symbol)?)
        }
        Event::Key { key, pressed: false, .. } => format!("kup {}", key_name(*key)?),
        Event::Key { key, modifiers, .. } => {
            let name = key_name(*key)?;
            let is_symbol = !name.starts_with(|it: char| it.is_ascii_alphabetic());
            if is_symbol && !modifiers.command && !modifiers.ctrl {
                return None;
            }
            format!("key {name} {}", modifier_names(*modifiers))
        }
        _ => return None,
    })
}

/// The mouse's buttons and wheel.
#[derive(Default)]
pub(super) struct Mouse {
    /// The fraction of a step that the wheel has turned, and that has not been reported.
    turned: f32,
}

impl Mouse {
    /// Describes an event, if it is of the mouse, which is at some point.
    pub(super) fn describe(
        &mut self,
        event: &Event,
        point: Option<Pos2>,
        viewport: Viewport,
        camera: &Camera,
    ) -> Option<String> {
        let pixel_at = |point: Pos2| viewport.area.contains(point).then(|| viewport.pixel(point));
        Some(match *event {
            Event::PointerButton { button, pressed: false, .. } => {
                format!("mup {}", button_name(button)?)
            }
            Event::PointerButton { pos, button, modifiers, .. } => {
                let [x, y] = camera.square_at(pixel_at(pos)?);
                format!("click {x} {y} {} {}", button_name(button)?, modifier_names(modifiers))
            }
            Event::MouseWheel { unit, delta, .. } => {
                let [x, y] = pixel_at(point?)?;
                self.turned += wheel_steps(unit, delta);
                if self.turned.abs() < 1.0 {
                    return None;
                }
                let is_inward = std::mem::take(&mut self.turned) > 0.0;
                format!("{} {x} {y}", if is_inward { "zoomin" } else { "zoomout" })
            }
            _ => return None,
        })
    }
}

/// Leaves the events that may move the view. The main button never draws: it drags the view as the
/// middle one does, unless the script listens to it.
pub(super) fn keep_for_view(events: &mut Vec<Event>, is_listening: bool) {
    events.retain_mut(|event| match event {
        Event::PointerButton { button: button @ PointerButton::Primary, pressed, .. } => {
            *button = PointerButton::Middle;
            !(is_listening && *pressed)
        }
        Event::MouseWheel { .. } => !is_listening,
        _ => true,
    });
}

/// Returns Golly's name for a key, if it has one.
fn key_name(key: Key) -> Option<String> {
    let name = match key {
        Key::Enter => "return",
        Key::Backspace => "delete",
        Key::Minus => "-",
        Key::Quote => "'",
        Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => key.name(),
        Key::Space | Key::Tab | Key::Insert | Key::Delete => key.name(),
        Key::Home | Key::End | Key::PageUp | Key::PageDown => key.name(),
        _ if (Key::F1..=Key::F24).contains(&key) => key.name(),
        _ => Some(key.symbol_or_name()).filter(|symbol| symbol.len() == 1)?,
    };
    Some(name.to_lowercase())
}

/// Returns Golly's name for a button of the mouse, if it has one.
fn button_name(button: PointerButton) -> Option<&'static str> {
    match button {
        PointerButton::Primary => Some("left"),
        PointerButton::Middle => Some("middle"),
        PointerButton::Secondary => Some("right"),
        PointerButton::Extra1 | PointerButton::Extra2 => None,
    }
}

/// Joins the names of the modifiers that are held, or says that there are none.
fn modifier_names(Modifiers { alt, ctrl, shift, mac_cmd, .. }: Modifiers) -> String {
    let all = [(alt, "alt"), (mac_cmd, "cmd"), (ctrl, "ctrl"), (shift, "shift")];
    let held: String = all.into_iter().filter(|it| it.0).map(|it| it.1).collect();
    if held.is_empty() { "none".into() } else { held }
}
