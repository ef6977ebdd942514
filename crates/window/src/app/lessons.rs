//! How the window starts and ends a lesson, and shares a teacher's exercise.

use lifescope_workbench::{Action, Lesson, Stage};

use super::App;
use crate::dialogs::Dialog;
use crate::lesson::LessonView;

impl App {
    /// Pauses the open work, and shows a lesson in its place.
    pub(super) fn start_lesson(&mut self, lesson: Lesson) {
        self.workbench.act_or_notify(Action::Pause);
        self.dialog = None;
        self.lesson = Some(LessonView::new(lesson, &self.workbench));
    }

    /// Brings back the open work, under the list of lessons if the lesson came from that.
    pub(super) fn end_lesson(&mut self) {
        let Some(LessonView { attempt, .. }) = self.lesson.take() else { return };
        if let (Some(id), Stage::Finished) = (&attempt.lesson().id, attempt.stage()) {
            self.workbench.finish_lesson(id);
        }
        self.dialog = attempt.lesson().id.is_some().then_some(Dialog::Learn);
        self.context.request_repaint();
    }

    /// Starts the exercise of predicting the board that is shown, or says why there is none.
    pub(super) fn try_exercise(&mut self) {
        match Lesson::predicting(self.workbench.tab().world()) {
            Ok(lesson) => self.start_lesson(lesson),
            Err(problem) => self.workbench.notify(problem.into()),
        }
    }

    /// Starts a shared exercise that has just been opened.
    pub(super) fn start_opened_exercise(&mut self) {
        let tab = self.workbench.tab();
        let is_untouched = !tab.is_edited() && !tab.timeline().has_run();
        if Lesson::is_asked_for_by(tab.world())
            && is_untouched
            && self.opened_exercise.as_ref() != Some(tab.world())
        {
            self.opened_exercise = Some(tab.world().clone());
            self.try_exercise();
        }
    }

    /// Makes a link to the exercise of predicting the board that is shown.
    pub(super) fn share_exercise(&mut self) {
        self.dialog = None;
        match Lesson::shared_text(self.workbench.tab().world()) {
            #[cfg(target_arch = "wasm32")]
            Ok(text) => self.platform.share(Some(text)),
            #[cfg(not(target_arch = "wasm32"))]
            Ok(text) => self.dialog = Some(Dialog::Share { text, address: String::new() }),
            Err(problem) => self.workbench.notify(problem.into()),
        }
    }
}
