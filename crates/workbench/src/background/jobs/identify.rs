//! Says what some cells are, or what they become.

use std::fmt;

use lifescope_core::analysis::{self, DEFAULT_MAX_GENERATIONS, Identity, Kind};
use lifescope_core::{Board, EngineError, Limits, Notes, World};
use lifescope_find::circuit::{self, Lane};
use serde::{Deserialize, Serialize};

use crate::area::Square;
use crate::background::job::{Job, JobContext};
use crate::problem::Problem;

/// The most generations in which a pattern on a bounded board is tested for being a spaceship.
const SPACESHIP_GENERATIONS: u64 = 1024;

/// Says what a world is or becomes, because the user asked.
#[derive(Serialize, Deserialize)]
pub(crate) struct Identify(pub(crate) World);

impl Job for Identify {
    type Output = Identification;
    const SHOWS_PROGRESS: bool = true;

    /// Names the work for the status line.
    fn label(&self) -> Option<String> {
        Some("Identifying".into())
    }

    /// Identifies the world.
    fn run(self, context: &JobContext<'_>) -> Result<Identification, Problem> {
        Ok(Identification::of(&self.0, context.limits)?)
    }
}

/// Finds the period of a world, for the step size.
#[derive(Serialize, Deserialize)]
pub(crate) struct FindPeriod(pub(crate) World);

impl Job for FindPeriod {
    type Output = u64;
    const SHOWS_PROGRESS: bool = true;

    /// Names the work for the status line.
    fn label(&self) -> Option<String> {
        Some("Finding the period".into())
    }

    /// Returns the period, or says what the world does instead.
    fn run(self, context: &JobContext<'_>) -> Result<u64, Problem> {
        let identity = Identification::of(&self.0, context.limits)?.identity;
        let problem = || Problem::new(format!("There is no period: this {}.", identity.summary()));
        identity.period.ok_or_else(problem)
    }
}

/// Finds how a run ends, if it does within so many generations.
#[derive(Serialize, Deserialize)]
pub(crate) struct PredictFate(pub(crate) World, pub(crate) u64);

impl Job for PredictFate {
    type Output = Identity;

    /// Follows the world.
    fn run(self, context: &JobContext<'_>) -> Result<Identity, Problem> {
        Ok(identify(&self.0, self.1, context.limits)?)
    }
}

/// Names the object at a square, and finds its lane if it is a spaceship.
pub(crate) struct NameObject(pub(crate) World, pub(crate) Square);

/// What is under the pointer.
#[derive(Default)]
pub(crate) struct Pointed {
    /// Its name, or else its apgcode, and the built-in pattern that it is a part of.
    pub(crate) name: Option<String>,
    /// The corner of its box, and its lanes from there.
    pub(crate) lanes: (Square, Vec<Lane>),
}

impl Job for NameObject {
    type Output = Pointed;

    /// Looks at the cells around the square.
    fn run(self, context: &JobContext<'_>) -> Result<Pointed, Problem> {
        let Self(world, [x, y]) = self;
        let Some(object) = analysis::object_at(&world, x.clone(), y.clone()) else {
            return Ok(Pointed::default());
        };
        let name = match (
            object.name,
            analysis::pattern_at(&world, x, y, context.limits).map(|entry| entry.name),
        ) {
            (Some(name), Some(whole)) if name != whole => Some(format!("{name}, part of {whole}")),
            (name, whole) => name.or(whole).map(String::from).or(object.apgcode),
        };
        let area = object.cells.bounds().unwrap_or_default();
        Ok(Pointed { name, lanes: ([area.x, area.y], circuit::lanes(&object.cells, world.rule())) })
    }
}

/// What Identify found. It displays as a sentence, with the details on further lines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Identification {
    /// What the cells are, or what they become.
    pub identity: Identity,
    /// For a spaceship on a board with dead edges, what becomes of it there.
    pub at_edge: Option<Identity>,
}

impl Identification {
    /// Identifies a world. A spaceship is reported as one, even if the board's edge will end it.
    fn of(world: &World, limits: &Limits) -> Result<Self, EngineError> {
        let identify =
            |world: &World, generations| analysis::identify(&unnamed(world), generations, limits);
        let on_board = identify(world, DEFAULT_MAX_GENERATIONS)?;
        let has_dead_edges = world.board() != Board::INFINITE && !world.board().wraps();
        if has_dead_edges
            && matches!(on_board.kind, Kind::Settles | Kind::Dies | Kind::Unknown)
            && let Ok(on_plane) = world.with_board(Board::INFINITE)
            && let Ok(identity) = identify(&on_plane, SPACESHIP_GENERATIONS)
            && identity.kind == Kind::Spaceship
        {
            return Ok(Self { identity, at_edge: Some(on_board) });
        }
        Ok(Self { identity: on_board, at_edge: None })
    }

    /// Says in a sentence what the board's edge does to a spaceship, if that applies.
    pub fn edge_sentence(&self) -> Option<String> {
        let fate = self.at_edge.as_ref()?;
        let census = fate.census.as_ref().filter(|census| census.total() > 0);
        let objects = census.map(|census| format!(": {census}")).unwrap_or_default();
        Some(format!("On this board it hits the edge, and {}{objects}.", fate.summary()))
    }
}

impl fmt::Display for Identification {
    /// Writes the identity, and then what the edge does.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.identity)?;
        self.edge_sentence().iter().try_for_each(|sentence| write!(f, "\n{sentence}"))
    }
}

/// Says what a world is or becomes within `generations`, without its figures.
pub(super) fn identify(
    world: &World,
    generations: u64,
    limits: &Limits,
) -> Result<Identity, EngineError> {
    analysis::identify_briefly(&unnamed(world), generations, limits)
}

/// Returns a world without its notes, as the name that a file gave may no longer fit the cells.
fn unnamed(world: &World) -> World {
    world.clone().with_notes(Notes::default())
}
