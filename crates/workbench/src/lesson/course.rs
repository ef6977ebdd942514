//! The lessons and their exercises, as `lessons.json` gives them.

use std::sync::LazyLock;

use lifescope_core::{Board, Pattern, Rect, Rule, World};
use serde::Deserialize;

use super::challenge::Challenge;

/// A few exercises on one subject.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// The name under which it is remembered as finished. A teacher's exercise has none.
    pub id: Option<String>,
    /// Its title.
    pub title: String,
    pub(super) exercises: Vec<Exercise>,
}

/// One thing for a pupil to do.
#[derive(Clone, Deserialize)]
#[serde(from = "WrittenExercise")]
pub(super) struct Exercise {
    /// What the pupil is asked.
    pub(super) task: String,
    /// What the pupil is told on passing.
    pub(super) lesson_learnt: String,
    pub(super) goal: Goal,
    pub(super) start: World,
    /// The cells that are shown.
    pub(super) view: Rect,
    /// Cells that meet a challenge when they are added to the start.
    pub(super) solution: Pattern,
}

/// What passes an exercise.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Goal {
    /// Marking the cells that are alive in the next generation.
    Predict,
    /// Watching so many generations, at so many a second.
    Watch { generations: u64, rate: f64 },
    /// Adding cells, so that the whole pattern does something.
    Make(Challenge),
}

/// An exercise as the file has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenExercise {
    task: String,
    lesson_learnt: String,
    goal: Goal,
    /// A board of the picture's size. Without one, the picture lies on the infinite plane.
    board: Option<String>,
    /// The rows that are shown, with `X` for a cell of the start and `+` for one of the solution.
    picture: Vec<String>,
    /// The empty squares that are shown on each side of the picture.
    #[serde(default)]
    margin: u32,
}

impl Lesson {
    /// Lists the lessons, in the order in which they are meant to be taken.
    pub fn all() -> &'static [Self] {
        static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
            serde_json::from_str(include_str!("lessons.json")).expect("a test reads the lessons")
        });
        &LESSONS
    }
}

impl From<WrittenExercise> for Exercise {
    /// Turns the picture into cells.
    fn from(written: WrittenExercise) -> Self {
        let board = written.board.map(|name| name.parse().expect("a test reads the boards"));
        let board = board.unwrap_or(Board::INFINITE);
        let cells = |mark| cells_drawn_as(mark, &written.picture);
        let start = cells('X').translated(board.left(), board.top());
        let width = written.picture[0].len();
        let area = Rect::new(board.left(), board.top(), width, written.picture.len());
        Self {
            task: written.task,
            lesson_learnt: written.lesson_learnt,
            goal: written.goal,
            start: World::new(start, Rule::life(), board).expect("a picture fits its board"),
            view: area.expanded(written.margin),
            solution: cells('+').translated(board.left(), board.top()),
        }
    }
}

/// Returns the squares of a picture that have some mark.
fn cells_drawn_as(mark: char, picture: &[String]) -> Pattern {
    let mut squares = Vec::new();
    for (y, row) in (0_i64..).zip(picture) {
        let columns = (0_i64..).zip(row.chars()).filter(|square| square.1 == mark);
        squares.extend(columns.map(|(x, _)| (x, y)));
    }
    Pattern::from_iter(squares)
}
