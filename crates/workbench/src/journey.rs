//! One move to another generation: on a thread, or a slice at a time where there are none.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use lifescope_core::{BigUint, EngineError, Simulation, World};

use crate::task::{Runner, Task};

/// How many of the engine's reports, a few milliseconds apart, make a slice.
const SLICE: u64 = 2;

/// Where a journey ended.
pub(crate) struct Arrival {
    pub(crate) simulation: Simulation,
    pub(crate) world: World,
    /// The bytes that the world's cells take.
    pub(crate) bytes: usize,
    /// The time that its thread worked for. Without threads there may be no clock to read.
    pub(crate) worked: Option<Duration>,
    pub(crate) outcome: Result<(), EngineError>,
}

/// A move to another generation, under way. Dropping it stops it.
pub(crate) struct Journey {
    pub(crate) goal: BigUint,
    /// Whether it keeps to the timeline, with its edits, or else computes a future of its own.
    pub(crate) replays: bool,
    /// When a tick first saw it.
    pub(crate) started: Option<Duration>,
    task: Task<Arrival>,
    /// The generation at which this slice began.
    from: BigUint,
    slice: u64,
    reached: Arc<Mutex<BigUint>>,
}

impl Journey {
    /// Starts advancing a simulation to generation `goal`.
    pub(crate) fn new(
        runner: &Runner,
        simulation: Simulation,
        goal: BigUint,
        replays: bool,
    ) -> Self {
        let slice = if matches!(runner, Runner::Threads(_)) { u64::MAX } else { SLICE };
        let from = simulation.generation().clone();
        let reached = Arc::new(Mutex::new(from.clone()));
        let task = start_slice(runner, simulation, &goal, slice, Arc::clone(&reached));
        Self { goal, replays, started: None, task, from, slice, reached }
    }

    /// Returns the generation reached so far.
    pub(crate) fn reached(&self) -> BigUint {
        self.reached.lock().map_or_else(|_| self.from.clone(), |reached| reached.clone())
    }

    /// Returns where it ended, once it has, and otherwise starts the next slice if one is due.
    pub(crate) fn poll(&mut self, runner: &Runner) -> Option<Result<Arrival, &'static str>> {
        match self.task.poll()? {
            Ok(Arrival { simulation, outcome: Err(EngineError::Stopped { .. }), .. }) => {
                // An engine's step may be longer than a slice.
                let is_stuck = *simulation.generation() == self.from;
                self.slice = if is_stuck { self.slice.saturating_mul(2) } else { SLICE };
                self.from = simulation.generation().clone();
                let reached = Arc::clone(&self.reached);
                self.task = start_slice(runner, simulation, &self.goal, self.slice, reached);
                None
            }
            ended => Some(ended),
        }
    }
}

/// Starts advancing towards `goal`, for at most `reports` of the engine's reports.
fn start_slice(
    runner: &Runner,
    mut simulation: Simulation,
    goal: &BigUint,
    mut reports: u64,
    reached: Arc<Mutex<BigUint>>,
) -> Task<Arrival> {
    let count = goal - simulation.generation();
    let has_clock = matches!(runner, Runner::Threads(_));
    runner.start(move |is_cancelled| {
        let started = has_clock.then(Instant::now);
        let outcome = simulation.advance_watched(&count, &mut |generation| {
            if let Ok(mut reached) = reached.lock() {
                reached.clone_from(generation);
            }
            let should_stop = is_cancelled() || reports == 0;
            reports = reports.saturating_sub(1);
            if should_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let world = simulation.world();
        let bytes = world.pattern().memory();
        Arrival {
            bytes,
            worked: started.map(|started| started.elapsed()),
            world,
            simulation,
            outcome,
        }
    })
}
