//! A pattern together with all that is needed to run it.

use num_bigint::{BigInt, BigUint};
use serde::{Deserialize, Serialize};

use crate::model::board::{Board, Edges};
use crate::model::message::{Explain, Message, Remedy};
use crate::model::pattern::{Pattern, Rect};
use crate::model::rule::{Lattice, Marks, Rule, Tiling};

/// A pattern under a rule, on a board, at a generation. Cloning one copies no cells.
///
/// Its cells are always on its board, and in states that its rule has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct World {
    pub(crate) pattern: Pattern,
    pub(crate) rule: Rule,
    pub(crate) board: Board,
    pub(crate) generation: BigUint,
    pub(crate) notes: Notes,
}

/// What a file says about its pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Notes {
    /// The pattern's name.
    pub name: Option<String>,
    /// Who found or made it.
    pub author: Option<String>,
    /// Lines of comment.
    pub comments: Vec<String>,
}

/// Why a pattern, a rule and a board do not go together.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.explain())]
pub enum WorldError {
    /// Some cells are off the board.
    #[non_exhaustive]
    DoesNotFit {
        /// The pattern's bounding box.
        bounds: Box<Rect>,
        /// The board.
        board: Board,
    },
    /// A cell is in a state that the rule lacks.
    #[non_exhaustive]
    UnknownState {
        /// The highest state in the pattern.
        state: u8,
        /// The rule.
        rule: Rule,
    },
    /// The rule looks further across an edge than the board defines.
    #[non_exhaustive]
    RangeTooLong {
        /// The rule.
        rule: Rule,
        /// The board.
        board: Board,
    },
    /// The rule's triangles or blocks do not line up across the board's joined edges.
    #[non_exhaustive]
    BrokenLattice {
        /// The rule.
        rule: Rule,
        /// The board.
        board: Board,
    },
    /// The rule fills empty space, and the board has no end.
    #[non_exhaustive]
    NeedsBounds {
        /// The rule.
        rule: Rule,
    },
}

impl Explain for WorldError {
    /// Says what does not go together, and what would.
    fn explain(&self) -> Message {
        match self {
            Self::DoesNotFit { bounds, board } => explain_does_not_fit(bounds, board),
            Self::UnknownState { state, rule } => Message::new(
                format!(
                    "the pattern has a cell in state {state}, but {rule} has only states 0 to {}",
                    rule.states() - 1
                ),
                "name the rule that the pattern was made for",
            ),
            Self::RangeTooLong { rule, board } => Message::new(
                format!("{rule} looks more than one cell away, which is not defined on {board}"),
                "use a plane or a torus",
            ),
            Self::BrokenLattice { rule, board } => Message::new(
                format!("the cells of {rule} do not line up across the edges of {board}"),
                "use a plane, or a torus whose sides are even",
            ),
            Self::NeedsBounds { rule } => Message::new(
                format!("{rule} brings empty space to life, so it needs a board with a size"),
                Remedy::UseBoundedBoard,
            ),
        }
    }
}

/// Gives the sizes of a pattern and of a board that it does not fit, and suggests a larger board.
fn explain_does_not_fit(bounds: &Rect, board: &Board) -> Message {
    let Rect { x, y, width, height } = bounds;
    let span = board.span(bounds);
    let place = if *width > span.width || *height > span.height {
        String::new()
    } else {
        format!(" at x = {x}, y = {y} (the board starts at x = {}, y = {})", span.x, span.y)
    };
    let side = |first: &BigInt, end: BigInt| (1_u8 - first * 2_u8).max(end * 2_u8 - 1_u8) + 2_u8;
    let (wide, tall): (BigInt, BigInt) = (side(x, bounds.right()), side(y, bounds.bottom()));
    let larger = match (u16::try_from(wide.max(span.width)), u16::try_from(tall.max(span.height))) {
        (Ok(wide), Ok(tall)) => Some(format!("{wide}x{tall}")),
        _ => None,
    };
    let text = format!("the pattern, {width}x{height}{place}, does not fit on the board, {board}");
    Message::new(text, Remedy::UseLargerBoard(larger))
}

impl World {
    /// Puts a pattern on a board under a rule, at generation 0.
    pub fn new(pattern: Pattern, rule: Rule, board: Board) -> Result<Self, WorldError> {
        if rule.range() > 1 && matches!(board.edges, Edges::Cross | Edges::Sphere) {
            return Err(WorldError::RangeTooLong { rule, board });
        }
        let rule = rule.on_board(board).ok_or(WorldError::BrokenLattice { rule, board })?;
        if rule.fills_empty_space() && board.area().is_none() {
            return Err(WorldError::NeedsBounds { rule });
        }
        if !board.holds(&pattern) {
            let bounds = Box::new(pattern.bounds().unwrap_or_default());
            return Err(WorldError::DoesNotFit { bounds, board });
        }
        let state = pattern.highest_state();
        if u16::from(state) >= rule.states() {
            return Err(WorldError::UnknownState { state, rule });
        }
        Ok(Self { pattern, rule, board, generation: BigUint::ZERO, notes: Notes::default() })
    }

    /// Returns the cells.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// Returns the rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Returns the board.
    pub fn board(&self) -> Board {
        self.board
    }

    /// Returns the generation number.
    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// Returns the name, author and comments.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// Returns this world with other cells.
    pub fn with_pattern(&self, pattern: Pattern) -> Result<Self, WorldError> {
        self.rebuilt(pattern, self.rule.clone(), self.board)
    }

    /// Returns this world under another rule.
    pub fn with_rule(&self, rule: Rule) -> Result<Self, WorldError> {
        self.rebuilt(self.pattern.clone(), rule, self.board)
    }

    /// Returns its lattice as it lies in this generation. Margolus blocks move in every one.
    pub fn tiling(&self) -> Tiling {
        let Tiling { lattice, origin } = self.rule.tiling();
        let is_moved = lattice == Lattice::Blocks && self.generation.bit(0);
        Tiling { lattice, origin: origin.map(|at| at ^ i64::from(is_moved)) }
    }

    /// Returns just the live cells of a world with marks, such as LifeHistory's, under the plain
    /// rule. Any other world is returned unchanged.
    #[must_use]
    pub fn live_cells(&self) -> Self {
        let Some(rule) = self.rule.without_marks().cloned() else { return self.clone() };
        Self { pattern: convert(&self.pattern, &self.rule, &rule).0, rule, ..self.clone() }
    }

    /// Returns its pattern with `live` in place of the live cells. Marks, trails and labels stay on
    /// their squares, and no new trail is left. With no marks, that is just `live`.
    pub fn pattern_with_live_cells(&self, live: &Pattern) -> Pattern {
        let Some(marks) = self.rule.marks() else { return live.clone() };
        let elsewhere = self.pattern.without(live);
        let beneath = self.pattern.without(&elsewhere);
        let dead = elsewhere.map_states(|state| marks.when_dead(state));
        dead.overlaid(live).overlaid(&beneath.map_states(|state| marks.when_alive(state)))
    }

    /// Returns its walls and other fixtures, in state 1. Only a world with marks can have any.
    pub fn fixtures(&self) -> Pattern {
        let of = |marks: Marks| self.pattern.map_states(|state| marks.is_fixture(state).into());
        self.rule.marks().map(of).unwrap_or_default()
    }

    /// As [`World::with_rule`], but a pattern with marks keeps only those that the new rule has.
    /// The note for the user says so, if anything was dropped.
    pub fn converted_to(&self, rule: Rule) -> Result<(Self, Option<String>), WorldError> {
        let (pattern, note) = convert(&self.pattern, &self.rule, &rule);
        Ok((self.rebuilt(pattern, rule, self.board)?, note))
    }

    /// Returns this world under another rule, without the cells whose states that rule lacks.
    pub fn without_extra_states(&self, rule: Rule) -> Result<Self, WorldError> {
        let keep = |state: u8| if u16::from(state) < rule.states() { state } else { 0 };
        self.rebuilt(self.pattern.map_states(keep), rule, self.board)
    }

    /// Returns this world on another board, with its cells where they are. Triangles and Margolus
    /// blocks may start one square further along on that board, and then the cells move with them.
    pub fn with_board(&self, board: Board) -> Result<Self, WorldError> {
        let from = self.rule.tiling().origin;
        let to = self.rule.on_board(board).map_or(from, |rule| rule.tiling().origin);
        let moved =
            |sign: i64| self.pattern.translated(sign * (to[0] - from[0]), sign * (to[1] - from[1]));
        let pattern = Some(moved(1)).filter(|it| board.holds(it)).unwrap_or_else(|| moved(-1));
        self.rebuilt(pattern, self.rule.clone(), board)
    }

    /// Returns this world with another generation number, and the same cells.
    #[must_use]
    pub fn with_generation(self, generation: impl Into<BigUint>) -> Self {
        Self { generation: generation.into(), ..self }
    }

    /// Returns this world with other notes.
    #[must_use]
    pub fn with_notes(self, notes: Notes) -> Self {
        Self { notes, ..self }
    }

    /// Makes a world with this one's generation and notes.
    fn rebuilt(&self, pattern: Pattern, rule: Rule, board: Board) -> Result<Self, WorldError> {
        let world = Self::new(pattern, rule, board)?;
        Ok(world.with_generation(self.generation.clone()).with_notes(self.notes.clone()))
    }
}

/// Returns the cells that a pattern made for the rule `from` has under the rule `to`, with a note
/// if they differ.
///
/// A pattern with marks keeps only those that the new rule has, since a trail would otherwise come
/// to life. It is left whole for a rule file that has enough states to read it.
pub(crate) fn convert(pattern: &Pattern, from: &Rule, to: &Rule) -> (Pattern, Option<String>) {
    let highest = pattern.highest_state();
    let is_left_whole =
        highest <= 1 || (to.rule_file().is_some() && u16::from(highest) < to.states());
    let Some(marks) = from.marks().filter(|_| !is_left_whole) else {
        return (pattern.clone(), None);
    };
    let new_state = |state| marks.converted(state, to.marks());
    if (0..=highest).all(|state| new_state(state) == state) {
        return (pattern.clone(), None);
    }
    let has_walls = || !pattern.map_states(|state| marks.is_fixture(state).into()).is_empty();
    let change = match (marks, to.marks()) {
        (Marks::Super, Some(Marks::History)) => "colours and labels",
        (Marks::Investigator, Some(_)) => "fixtures other than walls",
        (Marks::Investigator, None) => "fixtures",
        (_, None) if has_walls() => "trail, marks and walls",
        _ => "trail and marks",
    };
    let note = format!("converted from {from} to {to}: the live cells stay, and the {change} go");
    (pattern.map_states(new_state), Some(note))
}
