//! The questions that some commands ask, and what their typed answers mean.

use lifescope_core::{BigInt, Notes, parse_count};

use crate::action::Action;
use crate::area::Square;
use crate::problem::Problem;

/// Something that the user types a line in answer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The generation to go to.
    Generation,
    /// The generations in a step.
    StepSize,
    /// How far to move the paste or the selection.
    Distance,
    /// The square to show.
    Coordinates,
    /// The pattern's name.
    Name,
    /// The pattern's author.
    Author,
    /// A comment to add.
    Comment,
    /// A label to write on the board.
    Label,
}

impl Question {
    /// Returns its title, an example of an answer, and the label of the button that gives the
    /// answer.
    pub fn words(self) -> [&'static str; 3] {
        match self {
            Self::Generation => ["Go to generation", "1000, 1e9 or 2^40", "Go there"],
            Self::StepSize => ["Generations in a step", "30 or 2^10", "Set"],
            Self::Distance => ["Move right and down by", "12, -3", "Move"],
            Self::Coordinates => ["Go to x and y", "100, -250", "Go there"],
            Self::Name => ["Name", "Gosper glider gun", "Set"],
            Self::Author => ["Author", "who found it", "Set"],
            Self::Comment => ["Add a comment", "one line", "Add"],
            Self::Label => ["Add a label", "the words to show", "Add"],
        }
    }

    /// Returns the action that an answer asks for, where the pattern has some `notes`.
    pub fn action(self, answer: &str, notes: &Notes) -> Result<Action, Problem> {
        let mut notes = notes.clone();
        match self {
            Self::Generation => return Ok(Action::GoTo(parse_count(answer)?)),
            Self::StepSize => return Ok(Action::SetStepSize(parse_count(answer)?)),
            Self::Distance => return Ok(Action::Move(parse_pair(answer)?)),
            Self::Coordinates => return Ok(Action::ShowSquare(parse_pair(answer)?)),
            Self::Label if answer.trim().is_empty() => {
                return Err(Problem::new("Type some words."));
            }
            Self::Label => return Ok(Action::AddLabel(answer.into())),
            Self::Name => notes.name = Some(answer.into()),
            Self::Author => notes.author = Some(answer.into()),
            Self::Comment => notes.comments.push(answer.into()),
        }
        Ok(Action::SetNotes(notes))
    }
}

/// Reads two whole numbers, such as `12, -3` or `(1e6 2^10)`.
fn parse_pair(text: &str) -> Result<Square, Problem> {
    let number = |word: &str| {
        let digits = word.strip_prefix(['-', '−']);
        let size = BigInt::from(parse_count(digits.unwrap_or(word.trim_start_matches('+'))).ok()?);
        Some(if digits.is_some() { -size } else { size })
    };
    let words = text.split([' ', ',', ';', '(', ')']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<BigInt>> = words.map(number).collect();
    numbers
        .and_then(|it| it.try_into().ok())
        .ok_or(Problem::new("Type two whole numbers, such as 12, -3."))
}
