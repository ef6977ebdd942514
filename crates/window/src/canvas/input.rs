//! Turns the mouse and the fingers over the cells into actions.

use std::time::Duration;

use eframe::egui::{CursorIcon, Event, MouseWheelUnit, PointerButton, Pos2, Response, Vec2};
use lifescope_workbench::{Action, DoubleClickFilter, Pixel, Tab, Tool, Workbench};

use super::touch::{Fingers, Touch};
use super::viewport::Viewport;

/// The points of smooth scrolling that make one step of zoom.
const SCROLL_STEP: f32 = 50.0;
/// How much two fingers spread for one step of zoom.
const PINCH_STEP: f32 = 1.35;
/// How far, in points, a finger or the mouse may slip and still count as staying in place.
const SLIP: i32 = 6;

/// The state of the mouse and the fingers.
#[derive(Default)]
pub(super) struct CanvasInput {
    /// Where the right or middle button has dragged to.
    panned_to: Option<Pixel>,
    /// The fraction of a step of zoom that has been asked for and not yet taken.
    zoom_remainder: f32,
    fingers: Fingers,
    /// Where a finger has come down. Its press is held back until it moves or lifts, because a
    /// second finger may yet make it a pinch.
    held_press: Option<Pos2>,
    double_click: DoubleClickFilter,
}

impl CanvasInput {
    /// Handles a frame's events one by one, which keeps every click and every turn of a stroke.
    pub(super) fn handle(
        &mut self,
        workbench: &mut Workbench,
        canvas: &Response,
        viewport: Viewport,
        is_covered: bool,
    ) {
        let (events, time) = canvas.ctx.input(|input| (input.events.clone(), input.time));
        let touch = self.fingers.update(&events);
        let now = Duration::from_secs_f64(time);
        let is_over = |point: Pos2| {
            let layer = canvas.ctx.layer_id_at(point).unwrap_or(canvas.layer_id);
            !is_covered && canvas.rect.contains(point) && layer == canvas.layer_id
        };
        for event in events {
            match event {
                Event::PointerMoved(_) | Event::PointerButton { .. } if touch == Touch::Pinch => {}
                Event::PointerMoved(point) => {
                    self.move_to(point, is_over(point), workbench, viewport)
                }
                // A finger that has asked why a cell changes goes on pointing at it.
                Event::PointerGone if touch == Touch::OneFinger && workbench.is_explaining() => {}
                Event::PointerGone => workbench.point_at(None),
                Event::PointerButton {
                    pos, button: PointerButton::Primary, pressed: true, ..
                } => {
                    if !self.is_press_on_cells(pos, is_over(pos), workbench.tab(), now) {
                        workbench.act_or_notify(Action::Release);
                    } else if touch == Touch::OneFinger {
                        self.held_press = Some(pos);
                    } else {
                        workbench.press_at(viewport.pixel(pos));
                    }
                }
                Event::PointerButton { button: PointerButton::Primary, .. } => {
                    self.send_held_press(workbench, viewport);
                    workbench.act_or_notify(Action::Release);
                }
                Event::PointerButton { pos, pressed, .. } => {
                    self.panned_to = (pressed && is_over(pos)).then(|| viewport.pixel(pos));
                }
                Event::MouseWheel { unit, delta, .. } if canvas.contains_pointer() => {
                    self.zoom(wheel_steps(unit, delta), workbench);
                }
                Event::Zoom(factor) if canvas.contains_pointer() => {
                    self.zoom(factor.log(PINCH_STEP), workbench);
                }
                _ => {}
            }
        }
        if touch == Touch::Pinch {
            self.pinch(workbench, canvas, viewport);
        }
        if canvas.contains_pointer() {
            canvas.ctx.set_cursor_icon(self.cursor(workbench.tab()));
        }
    }

    /// Says whether a press is meant for the cells. It is not if it is on something else, or if it
    /// is the second of a double click that placed a paste or closed what covered the cells.
    fn is_press_on_cells(&mut self, point: Pos2, is_over: bool, tab: &Tab, now: Duration) -> bool {
        let position = [point.x as i32, point.y as i32];
        let is_repeat = self.double_click.is_repeat(position, SLIP, now);
        if !is_over || tab.pointer().has_paste() {
            self.double_click.ignore_repeat_of(position, now);
        }
        is_over && !is_repeat
    }

    /// Follows the pointer to a point.
    fn move_to(
        &mut self,
        point: Pos2,
        is_over: bool,
        workbench: &mut Workbench,
        viewport: Viewport,
    ) {
        if self.held_press.is_some_and(|start| start.distance(point) > SLIP as f32) {
            self.send_held_press(workbench, viewport);
        }
        let pixel = viewport.pixel(point);
        if let Some(from) = self.panned_to.as_mut().map(|to| std::mem::replace(to, pixel)) {
            workbench.act_or_notify(Action::Pan([pixel[0] - from[0], pixel[1] - from[1]]));
        }
        let is_dragging = workbench.tab().pointer().is_dragging();
        workbench.point_at((is_over || is_dragging).then_some(pixel));
    }

    /// Passes on a finger's press, if one is being held back.
    fn send_held_press(&mut self, workbench: &mut Workbench, viewport: Viewport) {
        if let Some(point) = self.held_press.take() {
            workbench.touch_at(viewport.pixel(point));
        }
    }

    /// Takes back what the first finger began, and zooms and pans with two.
    fn pinch(&mut self, workbench: &mut Workbench, canvas: &Response, viewport: Viewport) {
        self.held_press = None;
        workbench.act_or_notify(Action::AbortDrag);
        let pinch = canvas.ctx.input(|input| input.multi_touch());
        if let Some(pinch) = pinch.filter(|_| canvas.contains_pointer()) {
            let Vec2 { x, y } = (pinch.translation_delta * viewport.scale).round();
            workbench.point_at(Some(viewport.pixel(pinch.center_pos)));
            workbench.act_or_notify(Action::Pan([x as i32, y as i32]));
            self.zoom(pinch.zoom_delta.log(PINCH_STEP), workbench);
        }
    }

    /// Adds a fraction of a step of zoom, and takes any whole steps that have built up.
    fn zoom(&mut self, steps: f32, workbench: &mut Workbench) {
        self.zoom_remainder += if steps.is_finite() { steps } else { 0.0 };
        if self.zoom_remainder.abs() >= 1.0 {
            workbench.act_or_notify(Action::Zoom(self.zoom_remainder as i32));
            self.zoom_remainder = self.zoom_remainder.fract();
        }
    }

    /// Returns the pointer's shape, which shows what a press would do.
    fn cursor(&self, tab: &Tab) -> CursorIcon {
        match tab.pointer().tool() {
            _ if self.panned_to.is_some() => CursorIcon::Grabbing,
            Tool::Pan => CursorIcon::Grab,
            _ if tab.is_running() => CursorIcon::Default,
            Tool::Select | Tool::Line | Tool::Flood => CursorIcon::Crosshair,
            Tool::Pick => CursorIcon::PointingHand,
            Tool::Draw => CursorIcon::Default,
        }
    }
}

/// Returns how many steps of zoom a turn of the wheel asks for.
pub(crate) fn wheel_steps(unit: MouseWheelUnit, delta: Vec2) -> f32 {
    delta.y / if unit == MouseWheelUnit::Point { SCROLL_STEP } else { 1.0 }
}
