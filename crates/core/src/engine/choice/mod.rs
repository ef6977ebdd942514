//! Chooses the engine, and changes its mind as a run goes on. No engine ever starts another.
//!
//! The dense engine's cost can be estimated: it follows from the area, or from how much of the
//! pattern is changing. HashLife's cost depends on how much the pattern repeats itself, which can
//! only be found by running it. So it runs as a *trial* against the dense engine, and StreamLife
//! runs as a trial against HashLife.
//!
//! | Module | Job |
//! |---|---|
//! | `trial` | Lets an engine run while it keeps up with a rival |
//! | `auto` | Makes the first choice, and switches between the dense engine and HashLife |
//! | `soup` | Runs a small pattern on the soup engine, in place of the dense one |
//! | `hashlife` | Runs HashLife's trial, and chooses the length of its steps |
//! | `streams` | Switches between HashLife and StreamLife |
//!
//! Costs are estimated CPU cycles, and not clock time, so a run on one thread always makes the same
//! choices. A constant that is *tuned* was set on the workloads of `benches/run`. After changing
//! one, check that benchmark's "Choice" column.

mod auto;
mod hashlife;
mod soup;
mod streams;
mod trial;

use super::dense::Dense;
use super::hashlife::HashLife;
use super::interface::{Engine, StepError};
use super::reference::Reference;
use super::settings::EngineChoice;
use super::setup::Setup;
use super::soup::SoupEngine;
use crate::model::pattern::Pattern;
use auto::Auto;

/// Starts the engine that the settings ask for, or the dense one where HashLife cannot run.
pub(super) fn start(setup: Setup, pattern: &Pattern) -> Result<Box<dyn Engine>, StepError> {
    let can_hash = HashLife::supports(&setup.rule);
    Ok(match setup.settings.engine {
        EngineChoice::Reference => Box::new(Reference { setup, pattern: pattern.clone() }),
        EngineChoice::Auto if can_hash => Box::new(Auto::new(&setup, pattern.clone())),
        EngineChoice::HashLife | EngineChoice::StreamLife if can_hash => {
            Box::new(HashLife::new(&setup, pattern)?)
        }
        choice => {
            if choice != EngineChoice::Dense {
                log::info!("dense engine: HashLife cannot run {}", setup.rule);
            }
            Box::new(Dense::new(&setup, pattern.clone()))
        }
    })
}

/// Starts the soup engine, unless the settings ask for another or it cannot run the cells.
pub(super) fn start_soup_engine(setup: &Setup, pattern: &Pattern) -> Option<Box<dyn Engine>> {
    (setup.settings.engine == EngineChoice::Auto).then_some(())?;
    Some(Box::new(SoupEngine::new(setup, pattern)?))
}

/// Starts an engine that keeps its caches from one small soup to the next: the soup engine, or else
/// HashLife. Returns `None` if the settings ask for another, or neither can run the cells.
pub(super) fn start_for_many_soups(setup: &Setup, pattern: &Pattern) -> Option<Box<dyn Engine>> {
    start_soup_engine(setup, pattern).or_else(|| {
        let can_hash = HashLife::supports(&setup.rule);
        (can_hash && setup.settings.engine == EngineChoice::Auto).then_some(())?;
        Some(Box::new(HashLife::new(setup, pattern).ok()?))
    })
}
