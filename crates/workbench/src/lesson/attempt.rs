//! A pupil's way through a lesson, with one main button that always does the next thing.

use std::time::Duration;

use lifescope_core::{Board, Pattern, Rect, Settings};

use super::challenge::Challenge;
use super::course::{Exercise, Goal, Lesson};
use super::prediction::{self, Mark};
use crate::action::Action;
use crate::area::{Square, is_on_board, spanning};
use crate::background::Runner;
use crate::speed::Speed;
use crate::view::appearance::Appearance;
use crate::workbench::Workbench;

/// How far a pupil has come with an exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The pupil marks or adds cells, or watches.
    Working,
    /// The pupil's answer was wrong, and is being shown.
    Missed,
    /// The exercise is done.
    Passed,
    /// The whole lesson is done.
    Finished,
}

/// A lesson that is being taken.
pub struct Attempt {
    lesson: Lesson,
    /// The index of the present exercise.
    index: usize,
    workbench: Workbench,
    /// The cells that follow the start.
    next_generation: Pattern,
    stage: Stage,
    /// The squares that the pupil has marked, or the cells that they have added.
    chosen: Pattern,
    /// The square that the feedback is about.
    explained: Option<Square>,
    feedback: String,
    /// Whether the pupil has got the present exercise wrong at least once.
    has_missed: bool,
}

impl Attempt {
    /// Starts a lesson at its first exercise, in the theme of an appearance.
    pub fn new(lesson: Lesson, appearance: Appearance) -> Self {
        Self::at(lesson, 0, appearance)
    }

    /// Starts the exercise of a lesson that has an index.
    fn at(lesson: Lesson, index: usize, appearance: Appearance) -> Self {
        let exercise = &lesson.exercises[index];
        let workbench = workbench_for(exercise, appearance);
        let next = exercise.start.advance(1).map(|world| world.pattern().clone());
        Self {
            lesson,
            index,
            workbench,
            next_generation: next.unwrap_or_default(),
            stage: Stage::Working,
            chosen: Pattern::new(),
            explained: None,
            feedback: String::new(),
            has_missed: false,
        }
    }

    /// Returns the lesson.
    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    /// Returns the index of the present exercise, and how many there are.
    pub fn position(&self) -> (usize, usize) {
        (self.index, self.lesson.exercises.len())
    }

    /// Returns how far the pupil has come with the present exercise.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Returns what the pupil is asked to do.
    pub fn task(&self) -> &str {
        &self.exercise().task
    }

    /// Returns what the pupil is told of their answer, which is nothing at first.
    pub fn feedback(&self) -> &str {
        &self.feedback
    }

    /// Returns the square that the feedback is about.
    pub fn explained(&self) -> Option<&Square> {
        self.explained.as_ref()
    }

    /// Returns the workbench that holds the exercise's cells.
    pub fn workbench(&self) -> &Workbench {
        &self.workbench
    }

    /// Lends that workbench to what draws it, and moves its view.
    pub fn workbench_mut(&mut self) -> &mut Workbench {
        &mut self.workbench
    }

    /// Says whether a click on a square does anything now.
    pub fn takes_clicks(&self) -> bool {
        matches!(
            (self.exercise().goal, self.stage),
            (Goal::Predict, Stage::Working | Stage::Missed) | (Goal::Make(_), Stage::Working)
        )
    }

    /// Lists the squares of a prediction. Once it is checked, they include those that were missed.
    pub fn marks(&self) -> Vec<(Square, Mark)> {
        match (self.exercise().goal, self.stage) {
            (Goal::Predict, Stage::Working) => {
                prediction::squares(&self.chosen).map(|it| (it, Mark::Expected)).collect()
            }
            (Goal::Predict, _) => prediction::compare(&self.chosen, &self.next_generation),
            _ => Vec::new(),
        }
    }

    /// Returns the label of the main button, or `None` while the pupil only watches.
    pub fn button(&self) -> Option<&'static str> {
        Some(match (self.stage, self.exercise().goal) {
            (Stage::Working, Goal::Predict) => "Check",
            (Stage::Working, Goal::Watch { .. }) if self.workbench.tab().is_running() => {
                return None;
            }
            (Stage::Working, _) => "Go",
            (Stage::Missed, _) if self.next_miss().is_some() => "Next square",
            (Stage::Missed, _) => "Try again",
            _ if self.index + 1 < self.lesson.exercises.len() => "Next",
            _ => "Finish",
        })
    }

    /// Does what the main button says.
    pub fn press_button(&mut self) {
        match (self.stage, self.exercise().goal) {
            (Stage::Working, Goal::Predict) => self.check_prediction(),
            (Stage::Working, Goal::Watch { rate, .. }) => {
                self.workbench.act_or_notify(Action::SetSpeed(Speed::nearest(rate)));
                self.workbench.act_or_notify(Action::Go);
            }
            (Stage::Working, Goal::Make(challenge)) => self.try_pattern(challenge),
            (Stage::Missed, _) if let Some(square) = self.next_miss() => self.explain(square),
            (Stage::Missed, _) => self.go_back_to_work(),
            _ if self.index + 1 < self.lesson.exercises.len() => {
                *self = Self::at(self.lesson.clone(), self.index + 1, self.appearance());
            }
            _ => self.stage = Stage::Finished,
        }
    }

    /// Marks a square or adds a cell, or takes that back. After a wrong prediction, it explains the
    /// square instead.
    pub fn click(&mut self, square: Square) {
        let start = &self.exercise().start;
        if !self.takes_clicks() || !is_on_board(start.board(), &square) {
            return;
        }
        if self.stage == Stage::Missed {
            return self.explain(square);
        }
        let [x, y] = square;
        let is_given = start.pattern().get(x.clone(), y.clone()) > 0;
        if is_given && matches!(self.exercise().goal, Goal::Make(_)) {
            self.feedback = "That cell has to stay. Choose an empty square.".into();
            return;
        }
        let state = u8::from(self.chosen.get(x.clone(), y.clone()) == 0);
        self.chosen = self.chosen.with_cell(x, y, state);
        self.go_back_to_work();
    }

    /// Says whether the pupil may ask for an answer, which they may once they have tried.
    pub fn can_show_answer(&self) -> bool {
        self.has_missed && matches!(self.stage, Stage::Working | Stage::Missed)
    }

    /// Marks or adds the cells of a right answer, which the pupil then tries.
    pub fn show_answer(&mut self) {
        self.chosen = match self.exercise().goal {
            Goal::Predict => self.next_generation.clone(),
            _ => self.exercise().solution.clone(),
        };
        self.go_back_to_work();
    }

    /// Runs the cells on, and passes a pupil who has watched for long enough. Returns the time
    /// until it should be called again.
    pub fn tick(&mut self, now: Duration) -> Option<Duration> {
        let wait = self.workbench.tick(now);
        if let (Goal::Watch { generations, .. }, Stage::Working) =
            (self.exercise().goal, self.stage)
            && *self.workbench.tab().world().generation() >= generations.into()
        {
            self.pass("");
        }
        if self.stage != Stage::Working && self.is_leaving_view() {
            self.workbench.act_or_notify(Action::Pause);
        }
        wait
    }

    /// Says whether all the cells are flying out of view, as a spaceship on the plane does.
    fn is_leaving_view(&self) -> bool {
        let tab = self.workbench.tab();
        let cells = tab.world().pattern();
        let is_near_edge = cells.bounds().is_some_and(|it| !tab.camera().shows(&it.expanded(1)));
        let has_left_middle = cells.cropped(&self.exercise().view.expanded(-3)).is_empty();
        tab.is_running()
            && tab.world().board() == Board::INFINITE
            && is_near_edge
            && has_left_middle
    }

    /// Returns the present exercise.
    fn exercise(&self) -> &Exercise {
        &self.lesson.exercises[self.index]
    }

    /// Returns the colours and overlays.
    fn appearance(&self) -> Appearance {
        self.workbench.appearance()
    }

    /// Lists the squares that a checked prediction has wrong, or has missed.
    fn misses(&self) -> Vec<Square> {
        let marks = self.marks().into_iter();
        marks.filter(|it| matches!(it.1, Mark::Wrong | Mark::Missed)).map(|it| it.0).collect()
    }

    /// Returns the miss that comes after the one being explained, if there is one.
    fn next_miss(&self) -> Option<Square> {
        let mut later = self.misses().into_iter().skip_while(|it| Some(it) != self.explained());
        later.nth(1)
    }

    /// Steps the board if the prediction is right, and otherwise explains its first miss.
    fn check_prediction(&mut self) {
        self.stage = Stage::Missed;
        match self.misses().into_iter().next() {
            Some(square) => {
                self.has_missed = true;
                self.show_counts(true);
                self.explain(square);
            }
            None => {
                self.workbench.act_or_notify(Action::Step);
                self.pass("");
            }
        }
    }

    /// Says why a square does what it does, and brings it into view.
    fn explain(&mut self, square: Square) {
        self.feedback = prediction::explain(&self.exercise().start, &square, &self.misses());
        let area: Rect = spanning(&square, &square);
        if !self.workbench.tab().camera().shows(&area) {
            self.workbench.act_or_notify(Action::ShowSquare(square.clone()));
        }
        self.explained = Some(square);
    }

    /// Judges the pupil's pattern, and runs it for them to see.
    fn try_pattern(&mut self, challenge: Challenge) {
        if let Some(miscount) = challenge.miscount(&self.chosen) {
            self.feedback = miscount;
            return;
        }
        match challenge.judge(self.workbench.tab().world()) {
            Ok(behaviour) => self.pass(&behaviour),
            Err(behaviour) => {
                self.stage = Stage::Missed;
                self.has_missed = true;
                self.feedback = format!("Not yet. {behaviour}");
            }
        }
        self.workbench.act_or_notify(Action::Go);
    }

    /// Ends the exercise, and says what was `seen` and what it teaches.
    fn pass(&mut self, seen: &str) {
        self.stage = Stage::Passed;
        self.feedback = format!("{seen} {}", self.exercise().lesson_learnt).trim().into();
    }

    /// Shows the start again, with any cells that the pupil has added.
    fn go_back_to_work(&mut self) {
        self.stage = Stage::Working;
        self.explained = None;
        self.feedback.clear();
        self.show_counts(false);
        if let Goal::Make(_) = self.exercise().goal {
            let cells = self.exercise().start.pattern().overlaid(&self.chosen);
            for action in [Action::Pause, Action::SetCells(cells), Action::MakeGenerationZero] {
                self.workbench.act_or_notify(action);
            }
        }
    }

    /// Turns the "Why?" view on or off. A view of the whole exercise stays as it is.
    fn show_counts(&mut self, why: bool) {
        let shows_whole = self.workbench.tab().camera().is_fitted();
        let appearance = Appearance { why, ..self.appearance() };
        self.workbench.act_or_notify(Action::SetAppearance(appearance));
        if shows_whole {
            self.workbench.act_or_notify(Action::Show(self.exercise().view.clone()));
        }
    }
}

/// Makes a workbench that shows the start of an exercise, plainly, in the theme of an appearance.
fn workbench_for(exercise: &Exercise, appearance: Appearance) -> Workbench {
    let start = exercise.start.clone();
    // A step is too quick to need timing, and a browser has no system clock.
    let runner = Runner::Timed(|| Duration::ZERO);
    let mut workbench = Workbench::for_playing(start, Settings::default(), runner);
    // The "Why?" view must not zoom.
    workbench.set_legible_cell_size(1);
    let plain = Appearance { theme: appearance.theme, ..Appearance::default() };
    workbench.act_or_notify(Action::SetAppearance(plain));
    workbench.act_or_notify(Action::Show(exercise.view.clone()));
    workbench
}
