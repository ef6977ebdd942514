//! What every front end does around an action: it turns the mouse's pixels into squares, and shows
//! a refusal as a notice.

use super::definition::Workbench;
use crate::action::{Action, Tool};
use crate::area::Pixel;
use crate::notice::Notice;

impl Workbench {
    /// Does an action for the user, or starts to, and shows why if it is refused.
    pub fn act_or_notify(&mut self, action: Action) {
        match self.act(action) {
            Err(notice) if !notice.is_in_hint() => self.notify(notice),
            _ => {}
        }
    }

    /// Moves the mouse to a pixel, or with `None` takes it out of the view.
    pub fn point_at(&mut self, pixel: Option<Pixel>) {
        let tab = self.tab();
        if let Some((from, to)) = tab.mouse().zip(pixel).filter(|_| tab.pointer().is_panning()) {
            self.act_or_notify(Action::Pan([to[0] - from[0], to[1] - from[1]]));
        }
        let square = self.tabs.shown_mut().place_mouse(pixel);
        self.act_or_notify(Action::Point(square));
    }

    /// Presses the mouse's button at a pixel. That draws nothing if the pixel covers several cells.
    pub fn press_at(&mut self, pixel: Pixel) {
        let tab = self.tab();
        let has_drawing_tool =
            matches!(tab.pointer().tool(), Tool::Draw | Tool::Line | Tool::Flood);
        let would_draw = has_drawing_tool && !tab.pointer().has_paste() && !tab.is_running();
        if would_draw && tab.camera().shrink() > 0 {
            self.act_or_notify(Action::Pause);
            self.notify(Notice::error("The cells are too small to draw on. Zoom in first."));
        } else if let Some(square) = self.tabs.shown_mut().place_mouse(Some(pixel)) {
            self.act_or_notify(Action::Press(square));
        }
    }

    /// Touches a pixel with a finger. That is a press, except in the "Why?" view, where it points.
    pub fn touch_at(&mut self, pixel: Pixel) {
        if self.is_explaining() { self.point_at(Some(pixel)) } else { self.press_at(pixel) }
    }
}
