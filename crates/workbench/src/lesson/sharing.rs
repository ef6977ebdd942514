//! A teacher's own exercise: any board, to be predicted, and the link that carries it.

use lifescope_core::{Notes, Pattern, World};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::course::{Exercise, Goal, Lesson};
use crate::problem::Problem;
use crate::storage::share;

/// The comment that makes a pattern open as an exercise.
const EXERCISE_COMMENT: &str = "Exercise: predict the next generation.";
/// The most squares along a side of the cells of an exercise.
const LONGEST_SIDE: u32 = 100;
/// The most live cells in an exercise.
const MOST_CELLS: u32 = 1000;
/// The most squares along a side of a board that is shown whole.
const LONGEST_WHOLE_SIDE: u32 = 12;

impl Lesson {
    /// Makes a lesson of one exercise, which is to predict the next generation of a world.
    pub fn predicting(world: &World) -> Result<Self, Problem> {
        let start = world.live_cells();
        let Some(bounds) = start.pattern().bounds() else {
            return Err(Problem::new("An exercise needs some cells. Draw them first."));
        };
        if start.rule().states() > 2 {
            return Err(Problem::new("An exercise needs a rule with two states, such as Life."));
        }
        let is_small = (&bounds.width).max(&bounds.height) <= &LONGEST_SIDE.into();
        let is_few = start.pattern().population() <= MOST_CELLS.into();
        if !is_small || !is_few || start.pattern().cells().is_none() {
            return Err(Problem::new(format!(
                "An exercise has at most {MOST_CELLS} cells, in {LONGEST_SIDE}×{LONGEST_SIDE} squares."
            )));
        }
        // Cells may be born across a joined edge, so the next generation counts too.
        let both = start.pattern().overlaid(start.advance(1)?.pattern());
        let near = both.bounds().unwrap_or(bounds).expanded(2);
        let board = start.board().area();
        let whole = board.filter(|it| (&it.width).max(&it.height) <= &LONGEST_WHOLE_SIDE.into());
        let exercise = Exercise {
            task: "Mark every square that will be alive in the next generation.".into(),
            lesson_learnt: "Every square is right.".into(),
            goal: Goal::Predict,
            view: whole.unwrap_or(near),
            start,
            solution: Pattern::new(),
        };
        Ok(Self { id: None, title: "Predict, then step".into(), exercises: vec![exercise] })
    }

    /// Returns the text of a pattern that opens as the exercise of predicting a world.
    pub fn shared_text(world: &World) -> Result<String, Problem> {
        let start = Self::predicting(world)?.exercises.remove(0).start;
        let mut notes = Notes::default();
        notes.comments.push(EXERCISE_COMMENT.into());
        share::link_text(&start, notes)
    }

    /// Says whether a world's notes ask for it to open as an exercise.
    pub fn is_asked_for_by(world: &World) -> bool {
        world.notes().comments.iter().any(|comment| comment == EXERCISE_COMMENT)
    }
}

/// Returns a link that opens a pattern's text in the web page at an address.
pub fn link_to(address: &str, text: &str) -> String {
    let page = address.trim().split(['#', '?']).next().unwrap_or_default();
    format!("{page}#pattern={}", utf8_percent_encode(text, NON_ALPHANUMERIC))
}
