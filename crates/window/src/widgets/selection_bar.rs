//! The buttons that float beside a selection, or over the cells while there is a paste.

use eframe::egui::containers::menu::MenuButton;
use eframe::egui::{
    Area, Atom, Button, Context, Frame, Id, Popup, Pos2, Rect, Ui, Vec2, pos2, vec2,
};
use lifescope_workbench::{Command, CommandId, Section};

use super::menu_bar;
use crate::controls::Controls;
use crate::icon;

/// The room between the bar and the selection, or the edge of the cells, in points.
const GAP: f32 = 8.0;
/// The buttons that turn the cells.
const TURNS: [(CommandId, char); 4] = [
    (CommandId::RotateLeft, icon::ROTATE_LEFT),
    (CommandId::RotateRight, icon::ROTATE_RIGHT),
    (CommandId::FlipX, icon::FLIP_X),
    (CommandId::FlipY, icon::FLIP_Y),
];
/// The buttons that move them in time.
const STEPS: [(CommandId, char); 2] = [
    (CommandId::DelaySelection, icon::STEP_BACK),
    (CommandId::AdvanceSelection, icon::STEP_FORWARD),
];
/// The buttons that stand in for the arrow keys on a touch screen.
const NUDGES: [(CommandId, char); 4] = [
    (CommandId::PanLeft, icon::LEFT),
    (CommandId::PanRight, icon::RIGHT),
    (CommandId::PanUp, icon::UP),
    (CommandId::PanDown, icon::DOWN),
];

/// Where the bar is.
#[derive(Default)]
pub(crate) struct SelectionBar {
    /// Where it was last shown, unless it is hidden.
    place: Option<Rect>,
    /// Whether the pointer was last seen on it. It then stays, even if the selection moves.
    is_in_use: bool,
}

impl SelectionBar {
    /// Shows the bar within the `area` of the cells. The `selection` is where that is on the screen.
    pub(crate) fn show(
        &mut self,
        controls: &mut Controls<'_>,
        context: &Context,
        area: Rect,
        selection: Option<Rect>,
    ) {
        let tab = controls.tab();
        if !tab.can_move() || tab.pointer().is_dragging() {
            *self = Self::default();
            return;
        }
        if let Some(pointer) = context.pointer_latest_pos() {
            let is_on_bar = self.place.is_some_and(|place| place.contains(pointer));
            self.is_in_use = is_on_bar || self.is_in_use && Popup::is_any_open(context);
        }
        let id = Id::unique(("selection bar", tab.pointer().has_paste()));
        let size = context.memory(|memory| memory.area_rect(id)).map_or(Vec2::ZERO, |it| it.size());
        let corner = match self.place.filter(|_| self.is_in_use) {
            Some(place) => place.min,
            None => corner_beside(selection, size, area),
        };
        let bar = Area::new(id).fixed_pos(corner).constrain_to(area).show(context, |ui| {
            Frame::popup(ui.style()).inner_margin(3).show(ui, |ui| show_buttons(controls, ui));
        });
        self.place = Some(bar.response.rect);
    }

    /// Returns the part of an area that a notice may take, which is under the bar if that is at its top.
    pub(crate) fn room_left_in(&self, area: Rect) -> Rect {
        let at_top = self.place.filter(|place| place.top() < area.top() + 4.0 * GAP);
        area.with_min_y(at_top.map_or(area.top(), |place| place.bottom()))
    }
}

/// Returns the top-left corner for a bar of some size: over the selection if it fits there, or else
/// under it. A paste follows the pointer, so its bar stays at the top of the `area`.
fn corner_beside(selection: Option<Rect>, size: Vec2, area: Rect) -> Pos2 {
    let room = area.shrink(GAP);
    let Some(selection) = selection else {
        return pos2(area.center().x - size.x / 2.0, room.top());
    };
    let above = selection.top() - GAP - size.y;
    let below = selection.bottom() + GAP;
    let fits = |top: &f32| *top >= room.top() && top + size.y <= room.bottom();
    let top = [above, below].into_iter().find(fits).unwrap_or(room.top());
    pos2(selection.intersect(area).center().x - size.x / 2.0, top)
}

/// Shows the buttons. On a touch screen a second row does what keys do elsewhere.
fn show_buttons(controls: &mut Controls<'_>, ui: &mut Ui) {
    let has_paste = controls.tab().pointer().has_paste();
    let is_touch = controls.workbench.is_touch();
    let steps = if is_touch { &[][..] } else { &STEPS };
    let (endings, more): (&[_], _) = match has_paste {
        true => (&[(CommandId::Place, icon::TICK)], CommandId::PasteOr),
        false => {
            (&[(CommandId::Copy, icon::COPY), (CommandId::Clear, icon::DELETE)], CommandId::MoveBy)
        }
    };
    icon::use_close_spacing(ui);
    ui.visuals_mut().widgets.inactive.weak_bg_fill = ui.visuals().window_fill;
    ui.horizontal(|ui| {
        show_icons(controls, ui, &[&TURNS, steps].concat());
        if !is_touch {
            show_fit(controls, ui);
        }
        show_icons(controls, ui, endings);
        show_more(controls, ui, Command::with_id(more).section());
        controls.icon_button(ui, CommandId::Cancel, icon::CROSS);
    });
    if is_touch {
        ui.horizontal(|ui| {
            show_icons(controls, ui, &[&NUDGES[..], &STEPS].concat());
            show_fit(controls, ui);
        });
    }
}

/// Shows the button that fits a part to a signal.
fn show_fit(controls: &mut Controls<'_>, ui: &mut Ui) {
    let side = ui.spacing().interact_size.y.max(icon::SMALLEST_BUTTON);
    let button = Button::new((Atom::grow(), "Fit", Atom::grow()))
        .gap(0.0)
        .min_size(vec2(side.max(36.0), side));
    let button = controls.button(ui, CommandId::FitPart, |_| button);
    button.accessible_name(Command::with_id(CommandId::FitPart).label);
}

/// Shows some commands as icons.
fn show_icons(controls: &mut Controls<'_>, ui: &mut Ui, commands: &[(CommandId, char)]) {
    for &(id, icon) in commands {
        controls.icon_button(ui, id, icon);
    }
}

/// Shows a button that opens a menu of less common commands.
fn show_more(controls: &mut Controls<'_>, ui: &mut Ui, section: &Section) {
    let button = MenuButton::from_button(icon::button(ui, icon::MORE));
    let (button, _) = button.config(menu_bar::menu_config()).ui(ui, |ui| {
        menu_bar::scrolling(ui, |ui| menu_bar::show_section(controls, ui, section));
    });
    button.accessible_name("More").on_hover_text("More");
}
