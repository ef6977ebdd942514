//! The area that shows the cells: its size, and what the pointer does over it.

use eframe::egui::{
    CursorIcon, Event, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Role, Sense,
    StrokeKind, TextStyle, Ui, Vec2, WidgetInfo, vec2,
};
use lifescope_workbench::{Action, Pixel, Tool, Workbench};

use crate::painting::Painting;

/// The points of smooth scrolling that make one step of zoom.
const SCROLL_STEP: f32 = 50.0;
/// How much two fingers spread for one step of zoom.
const PINCH_STEP: f32 = 1.35;

/// How the workbench's pixels lie on egui's points.
#[derive(Clone, Copy)]
pub(crate) struct Screen {
    /// The view, which starts on a whole pixel.
    pub(crate) area: Rect,
    /// The pixels in a point.
    pub(crate) scale: f32,
}

impl Screen {
    /// Returns the top-left corner of a pixel.
    pub(crate) fn point(&self, [x, y]: Pixel) -> Pos2 {
        self.area.min + vec2(x as f32, y as f32) / self.scale
    }

    /// Returns the pixel that a point is in.
    fn pixel(&self, point: Pos2) -> Pixel {
        let offset = (point - self.area.min) * self.scale;
        [offset.x, offset.y].map(|at| (at + 0.01).floor() as i32)
    }
}

/// The area that shows the cells.
pub(crate) struct Canvas {
    pub(crate) screen: Screen,
    painting: Painting,
    /// Where the right or middle button has dragged to.
    panned_to: Option<Pixel>,
    /// The part of a step of zoom that has been asked for and not yet taken.
    zoom: f32,
}

impl Default for Canvas {
    /// Makes a canvas that has not been laid out.
    fn default() -> Self {
        let screen = Screen { area: Rect::ZERO, scale: 1.0 };
        Self { screen, painting: Painting::default(), panned_to: None, zoom: 0.0 }
    }
}

impl Canvas {
    /// Fills the space left with the cells. A click does nothing if a menu or dialog `is_covered`
    /// it.
    pub(crate) fn show(&mut self, bench: &mut Workbench, ui: &mut Ui, is_covered: bool) {
        let response = ui.allocate_response(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Cells"));
        let scale = ui.pixels_per_point();
        let [min, max] = [(response.rect.min * scale).ceil(), (response.rect.max * scale).floor()];
        self.screen = Screen { area: Rect::from_min_max(min / scale, max / scale), scale };
        let size = [max.x - min.x, max.y - min.y].map(|side| (side as i32).max(1));
        if size != bench.camera().size() {
            bench.act(Action::Resize(size));
        }
        for event in ui.input(|input| input.events.clone()) {
            self.answer(bench, &event, &response, is_covered);
        }
        if response.contains_pointer() {
            self.answer_pinch(bench, ui);
            ui.ctx().set_cursor_icon(self.cursor(bench));
        }
        self.painting.paint(bench, &ui.painter_at(response.rect), self.screen);
        if let Some((name, pixel)) = bench.pointed_name().zip(bench.pointer()) {
            label(ui, self.screen.point(pixel), name);
        }
    }

    /// Answers one event. Taking them one by one keeps every click and every turn of a fast stroke.
    fn answer(
        &mut self,
        bench: &mut Workbench,
        event: &Event,
        canvas: &Response,
        is_covered: bool,
    ) {
        let is_over = |point: Pos2| {
            let layer = canvas.ctx.layer_id_at(point).unwrap_or(canvas.layer_id);
            !is_covered && canvas.rect.contains(point) && layer == canvas.layer_id
        };
        match *event {
            Event::PointerMoved(point) => {
                let pixel = self.screen.pixel(point);
                if let Some(from) = self.panned_to.as_mut().map(|to| std::mem::replace(to, pixel)) {
                    bench.act(Action::Pan([pixel[0] - from[0], pixel[1] - from[1]]));
                }
                bench.act(Action::Point((is_over(point) || bench.is_dragging()).then_some(pixel)));
            }
            Event::PointerGone => bench.act(Action::Point(None)),
            // A browser presses again when a second finger comes down.
            Event::PointerButton { .. }
                if canvas.ctx.input(|input| input.multi_touch()).is_some() => {}
            Event::PointerButton { pos, button, pressed, .. } => {
                let pixel = (pressed && is_over(pos)).then(|| self.screen.pixel(pos));
                match (button, pixel) {
                    (PointerButton::Primary, Some(pixel)) => bench.act(Action::Press(pixel)),
                    (PointerButton::Primary, None) => bench.act(Action::Release),
                    _ => self.panned_to = pixel,
                }
            }
            Event::MouseWheel { unit, delta, .. } if canvas.contains_pointer() => {
                self.zoom_by(
                    bench,
                    delta.y / if unit == MouseWheelUnit::Point { SCROLL_STEP } else { 1.0 },
                );
            }
            Event::Zoom(factor) if canvas.contains_pointer() => {
                self.zoom_by(bench, factor.log(PINCH_STEP))
            }
            _ => {}
        }
    }

    /// Zooms and pans with two fingers on a touch screen.
    fn answer_pinch(&mut self, bench: &mut Workbench, ui: &Ui) {
        if let Some(touch) = ui.input(|input| input.multi_touch()) {
            let Vec2 { x, y } = (touch.translation_delta * self.screen.scale).round();
            // The first finger down began a stroke that was not meant.
            let has_drawn = bench.is_dragging() && bench.tool() == Tool::Draw;
            bench.act(if has_drawn { Action::Undo } else { Action::Release });
            bench.act(Action::Point(Some(self.screen.pixel(touch.center_pos))));
            bench.act(Action::Pan([x as i32, y as i32]));
            self.zoom_by(bench, touch.zoom_delta.log(PINCH_STEP));
        }
    }

    /// Zooms by the whole steps that have built up.
    fn zoom_by(&mut self, bench: &mut Workbench, steps: f32) {
        self.zoom += if steps.is_finite() { steps } else { 0.0 };
        if self.zoom.abs() >= 1.0 {
            bench.act(Action::Zoom(self.zoom as i32));
            self.zoom = self.zoom.fract();
        }
    }

    /// Returns the pointer's shape, which shows what a press would do.
    fn cursor(&self, bench: &Workbench) -> CursorIcon {
        match bench.tool() {
            _ if self.panned_to.is_some() => CursorIcon::Grabbing,
            Tool::Pan => CursorIcon::Grab,
            _ if bench.is_running() => CursorIcon::Default,
            Tool::Select => CursorIcon::Crosshair,
            Tool::Pick => CursorIcon::PointingHand,
            Tool::Draw => CursorIcon::Default,
        }
    }
}

/// Writes a name beside the pointer, within the canvas.
fn label(ui: &Ui, pointer: Pos2, name: &str) {
    let (visuals, padding) = (ui.visuals(), vec2(7.0, 3.0));
    let font = TextStyle::Body.resolve(ui.style());
    let text = ui.painter().layout(name.into(), font, visuals.strong_text_color(), 320.0);
    let size = text.size() + 2.0 * padding;
    let corner = (pointer + vec2(18.0, 20.0)).min(ui.max_rect().max - size).round();
    let (plate, edge) = (Rect::from_min_size(corner, size), visuals.window_stroke);
    ui.painter().rect(plate, 5, visuals.window_fill, edge, StrokeKind::Inside);
    ui.painter().galley(corner + padding, text, visuals.text_color());
}
