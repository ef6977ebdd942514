//! What to look for, and the requests that are refused.

use std::time::Duration;

use lifescope_core::{EngineError, Explain, Lattice, Message, Rule, World};
use serde::{Deserialize, Serialize};

/// The most squares in all the generations of a box.
const MOST_SQUARES: u64 = 100_000;
/// The longest side of a box, or of a pattern whose parent is wanted.
pub(crate) const LONGEST_SIDE: u32 = 128;
/// The longest period of a ship of any length.
const LONGEST_PERIOD: u32 = 200;
/// The most cells in a still life.
const MOST_STILL_CELLS: u32 = 40;
/// The longest side of a pattern whose synthesis is wanted, and its most cells.
const LONGEST_TARGET: u32 = 1000;
/// The most gliders that are tried for a synthesis.
pub const MOST_GLIDERS: u32 = 4;
/// The widest margin around a pattern whose parent is wanted.
const WIDEST_MARGIN: u32 = 16;

/// A kind of pattern to find.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Goal {
    /// An oscillator or a spaceship.
    #[non_exhaustive]
    Periodic {
        /// Its exact period.
        period: u32,
        /// How far it moves to the right and down in that time.
        shift: (i32, i32),
        /// The width and height of a box that holds every generation of one period.
        size: (u32, u32),
    },
    /// A strict still life of so many cells.
    StillLife(u32),
    /// What becomes a world's cells in one generation, under its rule and on its board.
    #[non_exhaustive]
    Parent {
        /// That world.
        child: Box<World>,
        /// How far outside its bounding box the parent may reach.
        margin: u32,
    },
    /// The fewest gliders whose collision leaves exactly a world's cells, on the plane.
    #[non_exhaustive]
    Synthesis {
        /// That world.
        target: Box<World>,
        /// The most gliders to try.
        gliders: u32,
    },
    /// An orthogonal spaceship of any length.
    #[non_exhaustive]
    LongSpaceship {
        /// Its exact period.
        period: u32,
        /// How far it moves to the right and down in that time. One of the two is 0.
        shift: (i32, i32),
        /// How many cells all its phases may span, across its path. With none, the search widens
        /// until it finds a ship.
        width: Option<u32>,
    },
}

impl Goal {
    /// Asks for a spaceship.
    pub fn spaceship(period: u32, shift: (i32, i32), size: (u32, u32)) -> Self {
        Self::Periodic { period, shift, size }
    }

    /// Asks for an orthogonal spaceship of any length, and of any width if none is given.
    pub fn long_spaceship(period: u32, shift: (i32, i32), width: Option<u32>) -> Self {
        Self::LongSpaceship { period, shift, width }
    }

    /// Asks for an oscillator. One of period 1 is any still life in the box.
    pub fn oscillator(period: u32, size: (u32, u32)) -> Self {
        Self::Periodic { period, shift: (0, 0), size }
    }

    /// Asks for a parent. Under a rule such as LifeHistory, it is a parent of the live cells.
    /// The search is refused if there are walls or other fixtures.
    pub fn parent(child: &World, margin: u32) -> Self {
        let child = if child.fixtures().is_empty() { child.live_cells() } else { child.clone() };
        Self::Parent { child: child.into(), margin }
    }

    /// Asks for a synthesis with at most so many gliders. Under LifeHistory, it is one of the live
    /// cells.
    pub fn synthesis(target: &World, gliders: u32) -> Self {
        Self::Synthesis { target: target.live_cells().into(), gliders }
    }
}

/// A search to make.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Query {
    /// What to find.
    pub goal: Goal,
    /// The rule, unless the goal has a world with its own.
    pub rule: Rule,
    /// Whether to list every answer, and not just one.
    pub all: bool,
    /// The most cells that an answer may have in its smallest phase.
    pub max_cells: Option<u32>,
    /// Whether an answer must have a mirror line down the middle of its box.
    pub is_mirrored: bool,
    /// Squares of a periodic pattern's first generation, counted from the box's top-left, that must
    /// be alive (`true`) or dead.
    pub fixed: Vec<((u32, u32), bool)>,
}

/// Why a search is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FindError(Message);

impl FindError {
    /// Says what is wrong, and what to do.
    pub(crate) fn new(cause: impl Into<String>, remedy: &str) -> Self {
        Self(Message::new(cause.into(), remedy))
    }
}

impl From<EngineError> for FindError {
    /// Keeps what a run said when it stopped.
    fn from(error: EngineError) -> Self {
        Self(error.explain())
    }
}

impl Explain for FindError {
    /// Says what is wrong, and what to do.
    fn explain(&self) -> Message {
        self.0.clone()
    }
}

impl Query {
    /// Asks for one answer, in Conway's Life.
    pub fn new(goal: Goal) -> Self {
        Self {
            goal,
            rule: Rule::life(),
            all: false,
            max_cells: None,
            is_mirrored: false,
            fixed: Vec::new(),
        }
    }

    /// Returns how long the search should go on, unless the user says otherwise. Only one for a
    /// synthesis needs a limit, as it can seldom show that there is none.
    pub fn usual_time_limit(&self) -> Duration {
        if matches!(self.goal, Goal::Synthesis { .. }) {
            Duration::from_secs(120)
        } else {
            Duration::MAX
        }
    }

    /// Returns the rule that the search is in.
    pub(crate) fn actual_rule(&self) -> &Rule {
        if let Goal::Parent { child, .. } = &self.goal { child.rule() } else { &self.rule }
    }

    /// Refuses what is impossible, or past a limit.
    pub(crate) fn check(&self) -> Result<(), FindError> {
        if let Goal::Synthesis { target, gliders } = &self.goal {
            return self.check_synthesis(target, *gliders);
        }
        self.check_rule()?;
        let refuse = |cause: String, remedy| Err(FindError::new(cause, remedy));
        match self.goal {
            Goal::Periodic { period, shift, size } => self.check_periodic(period, shift, size),
            _ if !self.fixed.is_empty() => refuse(
                "cells can be fixed only in a box".into(),
                "ask for an oscillator, of period 1 if need be",
            ),
            Goal::LongSpaceship { period, shift, width } => {
                self.check_long_spaceship(period, shift, width)
            }
            Goal::StillLife(1..=MOST_STILL_CELLS) => Ok(()),
            Goal::StillLife(cells) => refuse(
                format!("a still life to find has 1 to {MOST_STILL_CELLS} cells, not {cells}"),
                "ask for another number",
            ),
            Goal::Parent { margin, .. } if margin > WIDEST_MARGIN => refuse(
                format!("a margin is at most {WIDEST_MARGIN} cells"),
                "ask for a narrower one",
            ),
            Goal::Parent { ref child, .. } if child.pattern().is_empty() => {
                refuse("the pattern has no live cells".into(), "give one that has some")
            }
            Goal::Parent { .. } | Goal::Synthesis { .. } => Ok(()),
        }
    }

    /// Refuses a synthesis that is not of Conway's Life, or is past a limit.
    fn check_synthesis(&self, target: &World, gliders: u32) -> Result<(), FindError> {
        let area = target.pattern().bounds().unwrap_or_default();
        let (cause, remedy): (String, _) = if *target.rule() != Rule::life() {
            (
                format!("syntheses cannot be found in the rule {}", target.rule()),
                "use Conway's Life, B3/S23",
            )
        } else if !(1..=MOST_GLIDERS).contains(&gliders) {
            (
                format!("a search tries 1 to {MOST_GLIDERS} gliders, not {gliders}"),
                "ask for another number",
            )
        } else if area.width.max(area.height) > LONGEST_TARGET.into()
            || target.pattern().population() > LONGEST_TARGET.into()
        {
            (
                format!(
                    "a pattern to make has at most {LONGEST_TARGET} cells, and as many squares a side"
                ),
                "ask for one part of it at a time",
            )
        } else if self.all && gliders != 2 {
            ("only the syntheses with two gliders can all be listed".into(), "ask for two gliders")
        } else if self.max_cells.is_some() || self.is_mirrored || !self.fixed.is_empty() {
            (
                "a synthesis takes no symmetry, fixed cells or limit on cells".into(),
                "leave those out",
            )
        } else {
            return Ok(());
        };
        Err(FindError::new(cause, remedy))
    }

    /// Refuses a rule that the solvers do not take.
    fn check_rule(&self) -> Result<(), FindError> {
        let rule = self.actual_rule();
        let name = self.actual_rule().to_string();
        let is_plain = rule.states() == 2
            && rule.range() == 1
            && !rule.alternates()
            && rule.tiling().lattice.is_uniform();
        let is_isotropic = rule.tiling().lattice == Lattice::Square
            && rule.neighbours().len() == 8
            && rule.rule_file().is_none()
            && name.starts_with('B');
        let is_parent = matches!(self.goal, Goal::Parent { .. });
        if is_parent && rule.marks().is_some() {
            return Err(FindError::new(
                "a search cannot allow for walls or other fixtures",
                "take them out of the pattern first",
            ));
        }
        if is_plain
            && rule.next_state(false, |_, _| 0) == 0
            && !name.starts_with("B0")
            && (is_isotropic || is_parent)
        {
            return Ok(());
        }
        Err(FindError::new(
            format!("patterns cannot be found in the rule {name}"),
            "use a Life-like or isotropic rule with no B0, such as B36/S23 or B2-a/S12",
        ))
    }

    /// Refuses a ship of any length that is impossible, or past a limit.
    fn check_long_spaceship(
        &self,
        period: u32,
        (dx, dy): (i32, i32),
        width: Option<u32>,
    ) -> Result<(), FindError> {
        let (cause, remedy): (String, _) = if (dx == 0) == (dy == 0) {
            (
                "only a ship that moves straight along or down can be found without a box".into(),
                "give a box, or a shift such as 0,1",
            )
        } else if !(1..=LONGEST_PERIOD).contains(&period) {
            (format!("the period is from 1 to {LONGEST_PERIOD}"), "ask for another")
        } else if width.is_some_and(|width| !(1..=LONGEST_SIDE).contains(&width)) {
            (format!("the width is from 1 to {LONGEST_SIDE}"), "ask for another")
        } else if self.all && (width.is_none() || self.max_cells.is_none()) {
            (
                "ships of any length cannot all be listed, as there may be no end to them".into(),
                "give a box, or both a width and the most cells",
            )
        } else {
            return self.check_periodic(period, (dx, dy), (1, 1));
        };
        Err(FindError::new(cause, remedy))
    }

    /// Refuses an oscillator or a spaceship that is impossible, or past a limit.
    fn check_periodic(
        &self,
        period: u32,
        (dx, dy): (i32, i32),
        (width, height): (u32, u32),
    ) -> Result<(), FindError> {
        let squares = [width, height, period]
            .into_iter()
            .fold(1_u64, |all, it| all.saturating_mul(it.into()));
        let (cause, remedy): (String, _) = if squares == 0 {
            ("the period and the sides of the box are at least 1".into(), "ask for larger ones")
        } else if dx.unsigned_abs().max(dy.unsigned_abs()) > period {
            (
                format!(
                    "a shift of {dx},{dy} in period {period} is faster than light, which moves one cell a generation"
                ),
                "ask for a longer period, or a shorter shift",
            )
        } else if width.max(height) > LONGEST_SIDE || squares > MOST_SQUARES {
            (
                format!(
                    "the limit is {LONGEST_SIDE} squares a side, and {MOST_SQUARES} in all the generations of a period"
                ),
                "ask for a smaller box, or a shorter period",
            )
        } else if self.is_mirrored && dx != 0 {
            (
                "a ship with left-right symmetry cannot move sideways".into(),
                "ask for a shift such as 0,1",
            )
        } else if self.fixed.iter().any(|&((x, y), _)| x >= width || y >= height) {
            ("a fixed cell lies outside the box".into(), "count from 0 at the box's top-left")
        } else {
            return Ok(());
        };
        Err(FindError::new(cause, remedy))
    }
}
