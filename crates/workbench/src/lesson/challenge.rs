//! Judges a pattern that a pupil has made, by the analysis that Identify uses.

use lifescope_core::analysis::{Identity, Kind, identify};
use lifescope_core::{BigUint, Limits, Pattern, World};
use serde::Deserialize;

use crate::names::format_count;

/// How many generations a pupil's pattern is followed for.
const MOST_GENERATIONS: u64 = 20_000;

/// What a pupil must make.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Challenge {
    /// The least and the most cells that may be added.
    cells: [u32; 2],
    /// What the whole pattern must be, or do.
    must: Behaviour,
}

/// What a pattern may be asked to be, or to do.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Behaviour {
    BeStillLife,
    BeOscillator,
    BeSpaceship,
    /// Settles or dies, with no spaceship left.
    StopMoving,
    /// Settles or dies, whatever is left.
    StopGrowing,
    /// Goes on changing for so many generations, before it settles or dies.
    Last(u64),
}

impl Challenge {
    /// Says why too few or too many cells have been `added`, if that is so.
    pub(super) fn miscount(&self, added: &Pattern) -> Option<String> {
        let count = added.population();
        let wanted = match self.cells {
            [least, most] if (least.into()..=most.into()).contains(&count) => return None,
            [1, 1] => "one cell".into(),
            [least, most] if least == most => format!("{most} cells"),
            [least, most] => format!("{least} to {most} cells"),
        };
        Some(format!("Add {wanted}. You have added {count}."))
    }

    /// Says what a world does: as `Ok` if that meets the challenge, and otherwise as `Err`.
    pub(super) fn judge(&self, world: &World) -> Result<String, String> {
        let identity = identify(world, MOST_GENERATIONS, &Limits::default());
        let identity = identity.map_err(|error| error.to_string())?;
        let has_stopped = !matches!(identity.kind, Kind::Grows | Kind::Unknown);
        let is_met = match self.must {
            Behaviour::BeStillLife => identity.kind == Kind::StillLife,
            Behaviour::BeOscillator => identity.kind == Kind::Oscillator,
            Behaviour::BeSpaceship => identity.kind == Kind::Spaceship,
            Behaviour::StopMoving => has_stopped && !leaves_spaceship(&identity),
            Behaviour::StopGrowing => has_stopped,
            Behaviour::Last(generations) => identity.lifespan >= Some(generations.into()),
        };
        if is_met { Ok(describe(&identity)) } else { Err(describe(&identity)) }
    }
}

/// Says whether a pattern is a spaceship, or sends one out before it settles.
fn leaves_spaceship(identity: &Identity) -> bool {
    let tallies = identity.census.iter().flat_map(|census| census.tallies());
    let mut codes = tallies.map(|tally| tally.apgcode);
    identity.kind == Kind::Spaceship || codes.any(|code| code.starts_with("xq"))
}

/// Says what a pattern does, in a pupil's words.
fn describe(identity: &Identity) -> String {
    let time = match identity.lifespan.clone().unwrap_or_default() {
        one if one == BigUint::from(1_u8) => "1 generation".into(),
        several => format!("{} generations", format_count(&several)),
    };
    let name = identity.name.map(|name| format!(" It is called the {name}.")).unwrap_or_default();
    match identity.kind {
        Kind::StillLife => format!("It never changes.{name}"),
        Kind::Oscillator => {
            format!("It repeats every {} generations.{name}", identity.period.unwrap_or(0))
        }
        Kind::Spaceship => format!("It flies away.{name}"),
        Kind::Empty | Kind::Dies => format!("It dies out after {time}."),
        Kind::Settles if leaves_spaceship(identity) => {
            format!("It settles after {time}, and something flies away.")
        }
        Kind::Settles => format!("It changes for {time}, and then settles."),
        _ => "It keeps on growing.".into(),
    }
}
