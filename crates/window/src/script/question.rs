//! The dialog in which a script asks or tells the user something.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Align, Button, Context, Id, Key, Layout, ScrollArea, Ui};
use lifescope_scripting::{BackgroundRun, Question};

use crate::dialogs::form::focus_if_free;
use crate::dialogs::modal;
use crate::screen::Screen;
use crate::style::text_field;

/// A question, with what has been typed.
#[derive(Default)]
pub(super) struct QuestionDialog {
    title: String,
    text: String,
    /// What is in its field, if it has one.
    typed: Option<String>,
    /// The labels of the buttons that answer. Enter stands for the first.
    answers: Vec<String>,
    /// The label of the button that declines, if it has one. Esc stands for that.
    cancel: Option<String>,
    /// Whether the script goes on when it is declined, and so needs a button to stop it.
    outlasts_cancel: bool,
    has_been_shown: bool,
    has_had_focus: bool,
}

impl QuestionDialog {
    /// Lays out a question from the script with a name.
    pub(super) fn new(question: Question, script: &str) -> Self {
        let plain = Self {
            title: script.into(),
            answers: vec!["OK".into()],
            cancel: Some("Cancel".into()),
            ..Self::default()
        };
        match question {
            Question::Text { title, prompt, initial } => {
                let title = if title.is_empty() { script.into() } else { title };
                Self { title, text: prompt, typed: Some(initial), ..plain }
            }
            Question::Line(text) => {
                Self { text, typed: Some(String::new()), outlasts_cancel: true, ..plain }
            }
            Question::Message { text, is_warning, can_cancel } => {
                let title = if is_warning { format!("Warning from {script}") } else { plain.title };
                Self { title, text, cancel: plain.cancel.filter(|_| can_cancel), ..plain }
            }
            Question::Choice { title, text, mut labels, can_cancel } => {
                let cancel = labels.pop_if(|_| can_cancel);
                Self { title, text, answers: labels, cancel, outlasts_cancel: true, ..plain }
            }
            Question::File { title, name, .. } => Self { title, typed: Some(name), ..plain },
        }
    }

    /// Shows it, and says whether it has now answered the script or stopped it.
    pub(super) fn show(&mut self, context: &Context, run: &BackgroundRun) -> bool {
        let dialog = modal(Id::unique("script's question"), context).show(context, |ui| {
            ui.set_width(Screen::of(context).dialog_width(440.0));
            ui.heading(&self.title);
            let room = (context.content_rect().height() - 220.0).max(60.0);
            ScrollArea::vertical().max_height(room).show(ui, |ui| ui.label(self.text.trim_end()));
            self.show_field(ui);
            ui.add_space(6.0);
            ui.horizontal(|ui| self.show_buttons(ui, run)).inner
        });
        self.has_been_shown = true;
        dialog.inner
    }

    /// Shows the field, if there is one. At first all that is in it is selected.
    fn show_field(&mut self, ui: &mut Ui) {
        let Some(typed) = &mut self.typed else { return };
        let whole = CCursorRange::two(CCursor::new(0), CCursor::new(typed.chars().count()));
        let id = Id::unique("script's answer");
        let had_focus = self.has_had_focus || ui.memory(|memory| memory.has_focus(id));
        let mut field = text_field(typed).id(id).desired_width(f32::INFINITY).margin(4).show(ui);
        focus_if_free(&field.response.response.clone().accessible_name("Answer"));
        // A field forgets its selection until it is shown with the focus.
        self.has_had_focus = had_focus;
        if !had_focus {
            field.state.cursor.set_char_range(Some(whole));
            field.state.store(ui.ctx(), id);
        }
    }

    /// Shows the buttons, and says whether one was chosen, by a click or by its key.
    fn show_buttons(&self, ui: &mut Ui, run: &BackgroundRun) -> bool {
        // The key that closed the dialog before this one may have come in this very frame.
        let is_pressed = |ui: &Ui, key| self.has_been_shown && ui.input(|it| it.key_pressed(key));
        for (index, label) in self.answers.iter().enumerate() {
            let is_clicked = ui.add(Button::new(label).selected(index == 0)).clicked();
            if is_clicked || (index == 0 && is_pressed(ui, Key::Enter)) {
                run.answer(Some(self.typed.as_ref().unwrap_or(label).clone()));
                return true;
            }
        }
        let is_escaped = is_pressed(ui, Key::Escape);
        if self.cancel.as_ref().is_some_and(|label| ui.button(label).clicked() || is_escaped) {
            run.answer(None);
            return true;
        }
        let show_stop = |ui: &mut Ui| ui.button("Stop the script").clicked();
        let is_stopped = (self.outlasts_cancel || self.cancel.is_none())
            && (ui.with_layout(Layout::right_to_left(Align::Center), show_stop).inner
                || is_escaped);
        if is_stopped {
            run.stop();
        }
        is_stopped
    }
}
