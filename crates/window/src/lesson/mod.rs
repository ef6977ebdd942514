//! A lesson, which takes the whole window in place of the menus, the bars and the open work.

mod card;
mod marks;

use std::time::Duration;

use eframe::egui::{CentralPanel, CursorIcon, Key, Modifiers, Ui};
use lifescope_workbench::{Action, Attempt, Lesson, Stage, Tool, Workbench};

use crate::canvas::Canvas;

/// The side of a cell, in points, under which a drag moves the view of an exercise.
const SMALL_CELL: f32 = 8.0;

/// A lesson that is being taken.
pub(crate) struct LessonView {
    pub(crate) attempt: Attempt,
    pub(crate) canvas: Canvas,
}

impl LessonView {
    /// Starts a lesson, in the theme of the user's workbench.
    pub(crate) fn new(lesson: Lesson, workbench: &Workbench) -> Self {
        Self { attempt: Attempt::new(lesson, workbench.appearance()), canvas: Canvas::default() }
    }

    /// Handles one frame's input, and draws the frame. Returns whether the lesson is over, because
    /// it is finished or the pupil has left it.
    pub(crate) fn show(&mut self, ui: &mut Ui) -> bool {
        let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let has_escaped = is_pressed(Key::Escape);
        let has_no_focus = ui.memory(|memory| memory.focused().is_none());
        let says_go = self.attempt.button() == Some("Go");
        if has_no_focus && is_pressed(Key::Enter) || says_go && is_pressed(Key::G) {
            self.attempt.press_button();
        }
        let wait = self.attempt.tick(Duration::from_secs_f64(ui.input(|input| input.time)));
        let ticked = self.attempt.workbench().change_count();
        let has_left = card::show_title_bar(&self.attempt, ui);
        card::show(&mut self.attempt, ui);
        CentralPanel::no_frame().show(ui, |ui| self.show_cells(ui));
        if self.attempt.workbench().change_count() != ticked {
            ui.ctx().request_repaint();
        } else if let Some(wait) = wait {
            ui.ctx().request_repaint_after(wait);
        }
        has_left || has_escaped || self.attempt.stage() == Stage::Finished
    }

    /// Shows the cells and the pupil's marks, and passes on a click.
    fn show_cells(&mut self, ui: &mut Ui) {
        let workbench = self.attempt.workbench_mut();
        let camera = workbench.tab().camera();
        // A view that shows the whole exercise must not slip when a finger does.
        let is_small = camera.cell_size() as f32 / ui.pixels_per_point() < SMALL_CELL;
        let can_pan = is_small || !camera.is_fitted();
        if workbench.tab().pointer().tool() != Tool::Pan {
            workbench.act_or_notify(Action::SetTool(Tool::Pan));
        }
        let response = self.canvas.show(workbench, ui, !can_pan);
        let viewport = self.canvas.viewport();
        let camera = workbench.tab().camera().clone();
        let square_at = |point| camera.square_at(viewport.pixel(point));
        if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            self.attempt.click(square_at(point));
            ui.ctx().request_repaint();
        }
        let pointed = response.hover_pos().filter(|_| self.attempt.takes_clicks());
        if response.contains_pointer() && !response.dragged() {
            ui.ctx().set_cursor_icon(CursorIcon::Default);
        }
        marks::paint(
            &self.attempt,
            pointed.map(square_at),
            &ui.painter_at(response.rect),
            viewport,
        );
    }
}
