//! The list of lessons, and the teacher's way to make an exercise of any board.

use eframe::egui::style::ScrollStyle;
use eframe::egui::{Atom, Button, RichText, ScrollArea, Ui, vec2};
use lifescope_workbench::Lesson;

use crate::controls::Controls;
use crate::icon;
use crate::message::Message;
use crate::screen::Screen;
use crate::style::{color, section_title};

/// Shows the lessons, with a tick on each that is finished. The first that is not stands out.
pub(super) fn show(controls: &mut Controls<'_>, ui: &mut Ui) {
    let room = ui.ctx().content_rect().height() - 110.0 - ui.spacing().interact_size.y;
    ui.set_width(Screen::of(ui.ctx()).dialog_width(460.0));
    ui.heading("Learn the Game of Life");
    ui.add_space(4.0);
    ui.spacing_mut().scroll = ScrollStyle::solid();
    ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        show_lessons(controls, ui);
        show_teachers_part(controls, ui);
    });
    ui.add_space(6.0);
    if ui.button("Close").clicked() {
        ui.close();
    }
}

/// Shows a button for each lesson, two to a row.
fn show_lessons(controls: &mut Controls<'_>, ui: &mut Ui) {
    let workbench = controls.workbench;
    let has_finished =
        |lesson: &Lesson| lesson.id.iter().any(|id| workbench.has_finished_lesson(id));
    let next = Lesson::all().iter().position(|lesson| !has_finished(lesson));
    let size = vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 44.0);
    let lessons: Vec<_> = Lesson::all().iter().enumerate().collect();
    for row in lessons.chunks(2) {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            for &(index, lesson) in row {
                let is_finished = has_finished(lesson);
                let number = match is_finished {
                    true => RichText::new(icon::TICK).color(color(controls.palette().alive)),
                    false => RichText::new((index + 1).to_string()).weak(),
                };
                let button = Button::new((number, lesson.title.as_str(), Atom::grow()));
                let button = ui.add(button.gap(6.0).min_size(size).selected(next == Some(index)));
                let name = lesson.title.clone() + if is_finished { ", finished" } else { "" };
                if button.accessible_name(name).clicked() {
                    controls.send(Message::StartLesson(lesson.clone()));
                }
            }
        });
    }
}

/// Offers to make an exercise of the board that is shown, if it has cells.
fn show_teachers_part(controls: &mut Controls<'_>, ui: &mut Ui) {
    let world = controls.tab().world();
    if world.pattern().is_empty() {
        return;
    }
    section_title(ui, "For teachers");
    ui.label("Make this board an exercise, in which pupils predict the next generation.");
    ui.horizontal(|ui| {
        if ui.button("Try it").clicked() {
            controls.send(Message::TryExercise);
            ui.close();
        }
        if ui.button("Copy a link to it").clicked() {
            controls.send(Message::ShareExercise);
        }
    });
}
