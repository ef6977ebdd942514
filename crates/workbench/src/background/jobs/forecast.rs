//! Says in words what will happen if a paste or a selection stays where it is.

use std::borrow::Borrow;

use lifescope_core::analysis::{Census, Identity, Kind, Tally};
use lifescope_core::{Board, EngineError, Limits, Pattern, World, library};
use lifescope_find::circuit::{self, Effect, Survival};
use serde::{Deserialize, Serialize};

use super::identify::identify;
use crate::background::job::{Job, JobContext, Role};
use crate::names::{capitalised, format_count};
use crate::problem::Problem;

/// How many generations ahead it looks.
const GENERATIONS: u64 = 20_000;
/// The most kinds of object that are named.
const MOST_KINDS: usize = 5;

/// Says what a world becomes, and what becomes of the cells that are being moved in it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Forecast {
    pub(crate) world: World,
    pub(crate) moved: Pattern,
}

impl Job for Forecast {
    type Output = String;
    const ROLE: Role = Role::Independent;

    /// Follows the world. An edge hides where a part sends its output, so that is found on the plane.
    fn run(self, context: &JobContext<'_>) -> Result<String, Problem> {
        let Self { world, moved } = self;
        let (fate, effect) = follow(&world, &moved, context.limits)?;
        let has_dead_edges = world.board() != Board::INFINITE && !world.board().wraps();
        if has_dead_edges
            && effect.as_ref().is_some_and(|effect| effect.survival == Survival::Survives)
            && let Ok(on_plane) = world.with_board(Board::INFINITE)
            && let (fate, Some(effect)) = follow(&on_plane, &moved, context.limits)?
            && (fate.kind == Kind::Grows || effect.ships.as_ref().is_some_and(|it| !it.is_empty()))
        {
            let sentences = with_effect(&effect, &fate, &world);
            return Ok(format!("{sentences} Then the board's edge is in the way."));
        }
        Ok(effect.map_or_else(|| worded(&fate, &world), |it| with_effect(&it, &fate, &world)))
    }
}

/// Returns the fate of a world, and what some of its cells do if they are a part of a circuit.
fn follow(
    world: &World,
    moved: &Pattern,
    limits: &Limits,
) -> Result<(Identity, Option<Effect>), EngineError> {
    let fate = identify(world, GENERATIONS, limits)?;
    let effect = circuit::effect(world, moved, &fate, limits)?;
    Ok((fate, effect))
}

/// Says what becomes of a part, and then what comes out or what the world becomes.
fn with_effect(effect: &Effect, fate: &Identity, world: &World) -> String {
    let part = library::with_definite_article(effect.name.unwrap_or("part"));
    let whole = worded(fate, world);
    let is_still = matches!(fate.kind, Kind::StillLife | Kind::Oscillator);
    capitalised(&match (effect.survival, effect.active_output, &effect.ships) {
        (_, None, _) if is_still && effect.survival == Survival::Untouched => whole,
        (Survival::Untouched, ..) => format!("Nothing touches {part}. {whole}"),
        (Survival::Destroyed, ..) => format!("{part} is destroyed. {whole}"),
        (_, Some((name, delay)), _) => {
            let signal =
                with_article(if name.is_empty() { "signal of the same shape" } else { name });
            let at = format_count(&(world.generation() + delay));
            format!(
                "{part} survives, if its output is taken. {} comes out at generation {at}.",
                capitalised(&signal)
            )
        }
        (_, _, Some(ships)) if fate.kind != Kind::Grows => {
            format!("{part} survives. {}", leaving(ships))
        }
        _ => format!("{part} survives. {whole}"),
    })
}

/// Says which spaceships leave, and which ways.
fn leaving(ships: &[Identity]) -> String {
    let Some(first) = ships.first() else { return "Nothing comes out.".into() };
    let name = first.name.filter(|_| ships.iter().all(|ship| ship.name == first.name));
    let name = name.unwrap_or("spaceship");
    let mut directions: Vec<_> = ships.iter().filter_map(Identity::direction).collect();
    directions.sort_unstable();
    directions.dedup();
    match ships.len() {
        1 => capitalised(&format!("{} leaves {}.", with_article(name), joined(&directions))),
        count => format!("{count} {name}s leave {}.", joined(&directions)),
    }
}

/// Says what a world becomes.
fn worded(fate: &Identity, world: &World) -> String {
    let period = fate.period.unwrap_or(0);
    let objects = fate.census.as_ref().filter(|census| census.total() > 0).map(listed);
    let change = fate.lifespan.as_ref().filter(|&at| at > world.generation()).map(format_count);
    let is_gun = fate.engine() == Some("gun") && !fate.output_directions.is_empty();
    match (fate.kind, objects, change) {
        (Kind::Dies, _, Some(at)) => format!("Nothing is left, at generation {at}."),
        (Kind::Grows, ..) if let Some(ships) = fate.emits.as_ref().filter(|_| is_gun) => {
            let verb = if ships.total() == 1 { "leaves" } else { "leave" };
            let directions = joined(&fate.output_directions);
            capitalised(&format!(
                "{} {verb} {directions} every {period} generations.",
                listed(ships)
            ))
        }
        (Kind::Grows, ..) => {
            let output = fate.emits.as_ref().map_or("cells".into(), listed);
            format!("Grows without end, by {output} every {period} generations.")
        }
        (Kind::Unknown, ..) => {
            let (reached, _) = fate.last_seen.clone().unwrap_or_default();
            format!("Still changing at generation {}.", format_count(&reached))
        }
        (_, Some(objects), Some(at)) => format!("Becomes {objects}, at generation {at}."),
        (_, Some(objects), None) => format!("Stays {objects}."),
        _ => format!("It {}.", fate.summary()),
    }
}

/// Lists the objects of a census, as in `2 blocks and a glider`.
fn listed(census: &Census) -> String {
    let tallies = census.tallies();
    let mut parts: Vec<String> = tallies.iter().take(MOST_KINDS).map(counted).collect();
    if tallies.len() > MOST_KINDS {
        let others: u64 = tallies[MOST_KINDS..].iter().map(|tally| tally.count).sum();
        parts.push(format!("{others} more"));
    }
    joined(&parts)
}

/// Joins some words, as in `a, b and c`.
fn joined(parts: &[impl Borrow<str>]) -> String {
    match parts.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {}", rest.join(", "), last.borrow()),
        _ => parts.concat(),
    }
}

/// Puts `a` or `an` before a noun.
fn with_article(noun: &str) -> String {
    let has_vowel_sound = noun.starts_with(['a', 'e', 'i', 'o', 'u']) || noun.starts_with("R-");
    format!("{} {noun}", if has_vowel_sound { "an" } else { "a" })
}

/// Words one kind of object with its count. One that has no name is described.
fn counted(tally: &Tally) -> String {
    let prefix = tally.apgcode.trim_start_matches("ov_").trim_start_matches('x');
    let (kind, number) =
        prefix.split('_').next().and_then(|it| it.split_at_checked(1)).unwrap_or_default();
    let noun = match (tally.name, kind) {
        (Some(_), _) if tally.count > 1 => return tally.to_string(),
        (Some(name), _) => name.into(),
        (None, "s") => format!("still life with {number} cells"),
        (None, "p") => format!("oscillator with period {number}"),
        (None, _) => format!("spaceship with period {number}"),
    };
    match tally.count {
        1 => with_article(&noun),
        count => format!("{count} {}", noun.replacen(" with", "s with", 1)),
    }
}
