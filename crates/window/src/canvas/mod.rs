//! The area that shows the cells.

mod icons;
mod input;
mod labels;
mod painter;
mod polygons;
mod touch;
mod viewport;

use eframe::egui::{
    Pos2, Rect, Response, Role, Sense, StrokeKind, TextStyle, Ui, WidgetInfo, vec2,
};
use lifescope_workbench::{Action, Workbench};

use self::input::CanvasInput;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::input::wheel_steps;
use self::labels::Labels;
use self::painter::CellPainter;
pub(crate) use self::viewport::Viewport;

/// The area that shows the cells.
#[derive(Default)]
pub(crate) struct Canvas {
    viewport: Viewport,
    input: CanvasInput,
    painter: CellPainter,
    labels: Labels,
}

impl Canvas {
    /// Returns where it was last drawn.
    pub(crate) fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// Has the cells drawn afresh, with each state in some other colour than the theme's, if given.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn repaint_in(&mut self, colors: Option<Vec<lifescope_core::picture::Color>>) {
        self.painter.repaint_in(colors);
    }

    /// Fills the space that is left with the cells. While a menu or a dialog is open, `is_covered`
    /// is true and clicks do nothing.
    pub(crate) fn show(
        &mut self,
        workbench: &mut Workbench,
        ui: &mut Ui,
        is_covered: bool,
    ) -> Response {
        let response = ui.allocate_response(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Cells"));
        self.viewport = Viewport::within(response.rect, ui.pixels_per_point());
        if self.viewport.size() != workbench.tab().camera().size() {
            workbench.act_or_notify(Action::Resize(self.viewport.size()));
        }
        self.input.handle(workbench, &response, self.viewport, is_covered);
        self.painter.paint(workbench, &ui.painter_at(response.rect), self.viewport);
        if !workbench.appearance().why {
            self.labels.paint(workbench, &ui.painter_at(response.rect), self.viewport);
        }
        let tab = workbench.tab();
        if let Some((name, pixel)) = tab.pointed_name().zip(tab.mouse()) {
            show_name(ui, self.viewport.point(pixel), name);
        }
        response
    }

    /// Returns where the selection was last drawn, if it is in view.
    pub(crate) fn selection_rect(&self, workbench: &Workbench) -> Option<Rect> {
        let corners = workbench.tab().camera().outline_of(workbench.tab().selection()?)?;
        Some(Rect::from_points(&corners.map(|pixel| self.viewport.point(pixel))))
    }
}

/// Writes a name beside the pointer, within the canvas.
fn show_name(ui: &Ui, pointer: Pos2, name: &str) {
    let visuals = ui.visuals();
    let padding = vec2(7.0, 3.0);
    let font = TextStyle::Body.resolve(ui.style());
    let text = ui.painter().layout(name.into(), font, visuals.strong_text_color(), 320.0);
    let size = text.size() + 2.0 * padding;
    let corner = (pointer + vec2(18.0, 20.0)).min(ui.max_rect().max - size).round();
    let background = Rect::from_min_size(corner, size);
    let edge = visuals.window_stroke;
    ui.painter().rect(background, 5, visuals.window_fill, edge, StrokeKind::Inside);
    ui.painter().galley(corner + padding, text, visuals.text_color());
}
