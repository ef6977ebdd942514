//! A world that is quick both to edit one cell at a time, and to run one generation at a time.
//!
//! Single cells are collected, and put in the pattern together when that is next needed. After a
//! run the cells stay in the engine until they are needed.

use lifescope_core::{
    BigUint, Board, Cell, EngineError, Limits, Pattern, Rect, Rule, Settings, Simulation, World,
    limits,
};
use lifescope_workbench::is_on_board;
use rustc_hash::FxHashMap;

use super::rule_names::original_name;
use crate::value::Failure;

/// The most single cells that wait to be put in the pattern.
const MOST_WAITING: usize = 1 << 18;

/// What the simulation holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Simulated {
    /// Cells that have since been edited. Its rule, board and generation are still right.
    Earlier,
    /// The world's cells.
    Same,
    /// Cells that have run on from the world's.
    Later,
}

/// A world, with its edits and its simulation.
pub(crate) struct Cells {
    world: World,
    /// The states that have been set, and are not yet in the world.
    waiting: FxHashMap<(i64, i64), u8>,
    simulation: Simulation,
    simulated: Simulated,
    /// A simulation at generation 0 that is never run. Those made from it compile the rule only once.
    template: Simulation,
    /// The world as it was last edited, if it has run since.
    last_edit: Option<World>,
    /// Whether it is new or has been edited, since this was last cleared.
    pub(super) is_edited: bool,
    settings: Settings,
}

impl Cells {
    /// Starts on a world that has run from an edit, which may be the world itself.
    pub(crate) fn new(world: World, last_edit: Option<World>, settings: Settings) -> Self {
        let template = Simulation::new(world.clone().with_generation(0_u8), settings);
        Self {
            simulation: simulation_of(&world, &template, settings),
            simulated: Simulated::Same,
            template,
            world,
            waiting: FxHashMap::default(),
            last_edit,
            is_edited: true,
            settings,
        }
    }

    /// Returns the rule.
    pub(crate) fn rule(&self) -> &Rule {
        self.world.rule()
    }

    /// Returns the board.
    pub(crate) fn board(&self) -> Board {
        self.world.board()
    }

    /// Returns the rule with the board's suffix, as Golly writes them.
    pub(crate) fn rule_text(&self) -> String {
        let name = original_name(self.rule()).unwrap_or_else(|| self.rule().to_string());
        format!("{name}{}", self.board().suffix())
    }

    /// Says whether the rule has more than two states.
    pub(crate) fn is_multistate(&self) -> bool {
        self.rule().states() > 2
    }

    /// Returns the rule's highest state.
    pub(crate) fn highest_state(&self) -> u8 {
        (self.rule().states() - 1) as u8
    }

    /// Returns the generation.
    pub(crate) fn generation(&self) -> &BigUint {
        self.simulation.generation()
    }

    /// Returns the world, brought up to date.
    pub(crate) fn world(&mut self) -> &World {
        self.take_simulated_cells();
        if !self.waiting.is_empty() {
            let waiting = std::mem::take(&mut self.waiting);
            let cleared: Pattern = waiting.iter().filter(|it| *it.1 == 0).map(|it| *it.0).collect();
            let set = waiting.into_iter().filter(|(_, state)| *state != 0);
            let set: Pattern = set.map(|((x, y), state)| Cell { x, y, state }).collect();
            let pattern = self.world.pattern().without(&cleared).overlaid(&set);
            self.world = self.world.with_pattern(pattern).expect("each cell was checked when set");
        }
        &self.world
    }

    /// Returns the cells, brought up to date.
    pub(crate) fn pattern(&mut self) -> Pattern {
        self.world().pattern().clone()
    }

    /// Returns the world as it was last edited.
    pub(crate) fn last_edit(&mut self) -> World {
        self.last_edit.clone().unwrap_or_else(|| self.world().clone())
    }

    /// Returns the population.
    pub(crate) fn population(&mut self) -> BigUint {
        match self.simulated {
            Simulated::Later => self.simulation.figures().0,
            _ => self.world().pattern().population(),
        }
    }

    /// Returns the bounding box.
    pub(crate) fn bounds(&mut self) -> Option<Rect> {
        match self.simulated {
            Simulated::Later => self.simulation.figures().1,
            _ => self.world().pattern().bounds(),
        }
    }

    /// Says whether there are no cells.
    pub(crate) fn is_empty(&mut self) -> bool {
        match self.simulated {
            Simulated::Later => self.bounds().is_none(),
            _ => self.world().pattern().is_empty(),
        }
    }

    /// Returns the state of a cell.
    pub(crate) fn get(&mut self, x: i64, y: i64) -> u8 {
        self.take_simulated_cells();
        self.waiting.get(&(x, y)).copied().unwrap_or_else(|| self.world.pattern().get(x, y))
    }

    /// Sets the state of a cell, if it is on the board and the rule has that state.
    pub(crate) fn set(&mut self, x: i64, y: i64, state: i64) -> Result<(), Failure> {
        check_square(self.board(), x, y)?;
        let state = check_state(self.rule(), state)?;
        self.take_simulated_cells();
        self.note_edit();
        self.waiting.insert((x, y), state);
        if self.waiting.len() >= MOST_WAITING {
            self.world();
        }
        Ok(())
    }

    /// Replaces all the cells.
    pub(crate) fn set_pattern(&mut self, pattern: Pattern) -> Result<(), Failure> {
        self.world = self.world().with_pattern(pattern)?;
        self.note_edit();
        Ok(())
    }

    /// Replaces the world, which may have another rule, board or generation.
    pub(crate) fn set_world(&mut self, world: World) {
        if world.rule() != self.rule() || world.board() != self.board() {
            *self = Self::new(world, None, self.settings);
            return;
        }
        self.simulation = simulation_of(&world, &self.template, self.settings);
        self.simulated = Simulated::Same;
        self.world = world;
        self.waiting.clear();
        self.last_edit = None;
        self.is_edited = true;
    }

    /// Runs some generations. If it is stopped, it stays at the generation reached.
    pub(crate) fn advance(&mut self, count: &BigUint, limits: &Limits) -> Result<(), Failure> {
        if self.last_edit.is_none() {
            self.last_edit = Some(self.world().clone());
        }
        if self.simulated == Simulated::Earlier {
            let pattern = self.pattern();
            self.simulation = self.simulation.with_pattern(pattern)?;
        }
        self.simulated = Simulated::Later;
        self.simulation.advance_within(count, limits).map_err(failure_of)
    }

    /// Returns other cells as they are some generations after generation 0, under this rule and on
    /// this board.
    pub(crate) fn evolve(
        &self,
        pattern: Pattern,
        count: u64,
        limits: &Limits,
    ) -> Result<Pattern, Failure> {
        evolved(self.template.with_pattern(pattern)?, count, limits)
    }

    /// Returns other cells as they are one generation after this one. Under a rule whose odd
    /// generations differ, that is not the same.
    pub(crate) fn step_other(&self, pattern: Pattern, limits: &Limits) -> Result<Pattern, Failure> {
        evolved(self.simulation.with_pattern(pattern)?, 1, limits)
    }

    /// Brings the world up to the generation that the simulation has reached.
    fn take_simulated_cells(&mut self) {
        if self.simulated == Simulated::Later {
            self.world = self.simulation.world().with_notes(self.world.notes().clone());
            self.simulated = Simulated::Same;
        }
    }

    /// Notes that the cells are no longer those of the simulation.
    fn note_edit(&mut self) {
        self.simulated = Simulated::Earlier;
        self.last_edit = None;
        self.is_edited = true;
    }
}

/// Starts a simulation of a world. At generation 0, it is made from a template with the same rule
/// and board.
fn simulation_of(world: &World, template: &Simulation, settings: Settings) -> Simulation {
    let is_first = world.generation() == template.generation();
    let made = is_first.then(|| template.with_pattern(world.pattern().clone()).ok()).flatten();
    made.unwrap_or_else(|| Simulation::new(world.clone(), settings))
}

/// Returns the cells of a simulation, some generations later.
fn evolved(mut simulation: Simulation, count: u64, limits: &Limits) -> Result<Pattern, Failure> {
    simulation.advance_within(&count.into(), limits).map_err(failure_of)?;
    Ok(simulation.world().pattern().clone())
}

/// Returns the failure for an engine's error. A stop is no error.
fn failure_of(error: EngineError) -> Failure {
    match error {
        EngineError::Stopped { .. } => Failure::Abort,
        other => other.into(),
    }
}

/// Refuses a square that is off a board.
pub(crate) fn check_square(board: Board, x: i64, y: i64) -> Result<(), Failure> {
    let is_within = |at: i64, first: i64, side: Option<u32>| match side {
        Some(side) => (first..first + i64::from(side)).contains(&at),
        None => at.saturating_abs() <= limits::COORDINATE,
    };
    match is_within(x, board.left(), board.width()) && is_within(y, board.top(), board.height()) {
        true => Ok(()),
        false => Err(format!("the cell {x}, {y} is outside the grid boundary").into()),
    }
}

/// Refuses a rectangle that is not all on a board.
pub(crate) fn check_area(board: Board, area: &Rect) -> Result<(), Failure> {
    let corners = [[area.x.clone(), area.y.clone()], [area.right() - 1, area.bottom() - 1]];
    match corners.iter().all(|corner| is_on_board(board, corner)) {
        true => Ok(()),
        false => Err("the rectangle is outside the grid boundary".into()),
    }
}

/// Refuses a state that a rule lacks.
pub(crate) fn check_state(rule: &Rule, state: i64) -> Result<u8, Failure> {
    let known = u8::try_from(state).ok().filter(|&it| u16::from(it) < rule.states());
    known.ok_or_else(|| format!("the state {state} is out of range for {rule}").into())
}
