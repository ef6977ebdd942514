//! What the cells are: identified on request, when a run settles, and under the pointer.

use std::ops::ControlFlow;
use std::time::Duration;

use lifescope_core::analysis::{self, Census, DEFAULT_MAX_GENERATIONS, Identity, Kind};
use lifescope_core::{BigUint, Board, EngineError, Notes, Rect, Settings, World};

use crate::task::Task;
use crate::{Runner, Square, Workbench, readable};

/// The most bytes in a pattern whose fate is worked out unasked.
const LARGEST_FORESEEN: usize = 256 << 10;
/// How long a run goes unedited before its fate is looked for.
const DELAY: Duration = Duration::from_millis(500);
/// How many times further than the run has got its fate is looked for.
const FORESIGHT: u64 = 8;
/// The fewest and the most generations that its fate is looked for in.
const HORIZONS: [u64; 2] = [256, DEFAULT_MAX_GENERATIONS];
/// The longest that looking for it may hold up a run that has no thread of its own.
const LONGEST_HOLD: Duration = Duration::from_millis(150);

/// What is known of the cells. An edit forgets all of it, and stops the searches for more.
#[derive(Default)]
pub(crate) struct Insight {
    /// The answer to [`crate::Action::Identify`].
    pub(crate) identity: Option<Identity>,
    outlook: Option<Outlook>,
    naming: Option<Naming>,
}

/// The search for how a run ends.
struct Outlook {
    /// The generation of the edit that the run starts from.
    from: BigUint,
    /// How many generations past that have been searched, or `u64::MAX` if there is no more to do.
    horizon: u64,
    /// When the first search is due.
    due: Duration,
    search: Option<Task<Option<Identity>>>,
    fate: Option<Identity>,
}

/// The search for the name of the object at a square.
struct Naming {
    square: Square,
    generation: BigUint,
    search: Option<Task<Option<String>>>,
    name: Option<String>,
}

impl Workbench {
    /// Returns what was last identified, until the cells are edited.
    pub fn identity(&self) -> Option<&Identity> {
        self.insight.identity.as_ref()
    }

    /// Returns the name of the object under the pointer, or else its apgcode.
    pub fn pointed_name(&self) -> Option<&str> {
        let naming = self.insight.naming.as_ref()?;
        naming.name.as_deref().filter(|_| self.named_square().as_ref() == Some(&naming.square))
    }

    /// Says what the run has settled into, once the generation shown is that far on.
    pub fn outcome(&self) -> Option<String> {
        let Outlook { from, fate, .. } = self.insight.outlook.as_ref()?;
        let (fate, present) = (fate.as_ref()?, self.world().generation());
        let at = fate.lifespan.as_ref().unwrap_or(from);
        if present < at || present <= from {
            return None;
        }
        // A period says more than a list of codes alone.
        let has_names = |all: &&Census| all.tallies().iter().any(|tally| tally.name.is_some());
        let (at, census) = (readable(at), fate.census.as_ref().filter(has_names));
        Some(match (fate.kind, census, fate.period) {
            (Kind::Dies, ..) => format!("Died out at generation {at}."),
            (Kind::Settles, Some(census), _) => format!("Settled at generation {at}: {census}."),
            (Kind::Settles, None, Some(period @ 2..)) => {
                format!("Settled at generation {at}, with period {period}.")
            }
            (Kind::Settles, ..) => format!("Settled at generation {at}."),
            (Kind::StillLife | Kind::Oscillator | Kind::Spaceship, ..) => {
                fate.to_string().lines().next()?.into()
            }
            _ => return None,
        })
    }

    /// Starts identifying the selection, or else everything. A selection is freed of the grid's
    /// edges.
    pub(crate) fn identify(&mut self) {
        let (mut world, settings) = (self.subject(), self.analysis_settings());
        if self.selection().is_some() && world.board() == Board::GRID {
            world = world.with_board(Board::INFINITE).unwrap_or(world);
        }
        let work = move |is_cancelled: &dyn Fn() -> bool| {
            identity_of(&world, DEFAULT_MAX_GENERATIONS, settings, is_cancelled)
                .map_err(|error| error.to_string())
        };
        self.forget_identity();
        self.start_job("Identifying", work, |bench, found| bench.insight.identity = Some(found))
            .is_identifying = true;
    }

    /// Forgets what was identified, and stops identifying.
    pub(crate) fn forget_identity(&mut self) {
        self.jobs.retain(|job| !job.is_identifying);
        self.insight.identity = None;
    }

    /// Takes in the searches that have ended and starts those that are due. Returns when to call
    /// again.
    pub(crate) fn tick_insight(&mut self, now: Duration) -> Option<Duration> {
        let naming = self.name_pointed().then(|| self.runner.patience());
        self.foresee(now).into_iter().chain(naming).min()
    }

    /// Returns the settings for an analysis, which gets no more memory than the timeline does.
    fn analysis_settings(&self) -> Settings {
        let mut settings = self.settings;
        settings.memory = Some(self.keeping_budget());
        settings
    }

    /// Looks for the run's fate a little ahead of it, on one thread. Returns when to call again.
    fn foresee(&mut self, now: Duration) -> Option<Duration> {
        let mut settings = self.analysis_settings();
        settings.threads = Some(1);
        let present = self.document.world.generation();
        let start = self.document.timeline.last_edit(present);
        let from = start.generation();
        self.insight.outlook.take_if(|outlook| outlook.from != *from);
        if present <= from {
            return None;
        }
        let outlook = self.insight.outlook.get_or_insert_with(|| {
            let horizon = if start.pattern().memory() > LARGEST_FORESEEN { u64::MAX } else { 0 };
            Outlook { from: from.clone(), horizon, due: now + DELAY, search: None, fate: None }
        });
        if now < outlook.due {
            return Some(outlook.due - now);
        }
        if let Some(found) = outlook.search.as_ref().and_then(Task::poll) {
            (outlook.search, outlook.fate) = (None, found.ok().flatten());
            let last_seen = outlook.fate.as_ref().and_then(|fate| fate.last_seen.as_ref());
            let ran_to_horizon = last_seen.is_some_and(|seen| seen.0 == from + outlook.horizon);
            if !ran_to_horizon || outlook.horizon == HORIZONS[1] {
                outlook.horizon = u64::MAX;
            }
            self.revision += 1;
        }
        let age = u64::try_from(present - from).unwrap_or(u64::MAX);
        if outlook.search.is_none() && outlook.horizon < age {
            let horizon = age.saturating_mul(FORESIGHT).clamp(HORIZONS[0], HORIZONS[1]);
            let start = start.clone();
            outlook.horizon = horizon;
            outlook.search = Some(self.runner.start_within(LONGEST_HOLD, move |is_cancelled| {
                identity_of(&start, horizon, settings, is_cancelled).ok()
            }));
        }
        outlook.search.as_ref().map(|_| self.runner.patience())
    }

    /// Returns the square under the pointer, if a name for what is there would be of use.
    fn named_square(&self) -> Option<Square> {
        let is_free = self.gesture.is_none() && self.stamp.is_none() && !self.look.why;
        let would_hold_up = self.is_running() && matches!(self.runner, Runner::Timed(_));
        self.pointed_square().filter(|_| is_free && !would_hold_up && self.camera.shrink() == 0)
    }

    /// Looks for the name of the object under the pointer. Says whether it is looking.
    fn name_pointed(&mut self) -> bool {
        if let Some(naming) = &mut self.insight.naming
            && let Some(search) = &naming.search
        {
            let Some(found) = search.poll() else { return true };
            (naming.search, naming.name) = (None, found.ok().flatten());
            self.revision += 1;
        }
        let (world, last) = (self.world().clone(), self.insight.naming.take());
        let has_cells = |[x, y]: &Square| {
            !world.pattern().cropped(&Rect::new(x - 1_u8, y - 1_u8, 3, 3)).is_empty()
        };
        let Some(square) = self.named_square().filter(has_cells) else {
            self.revision += u64::from(last.is_some_and(|last| last.name.is_some()));
            return false;
        };
        let (generation, last) =
            (world.generation().clone(), last.filter(|last| last.square == square));
        if last.as_ref().is_some_and(|last| last.generation == generation) {
            self.insight.naming = last;
            return false;
        }
        let [x, y] = square.clone();
        let search = Some(self.runner.start(move |_| {
            let object = analysis::object_at(&world, x, y)?;
            object.name.map(String::from).or(object.apgcode)
        }));
        // The last name stays until the next comes, so that it does not flicker during a run.
        let name = last.and_then(|last| last.name);
        self.insight.naming = Some(Naming { square, generation, search, name });
        true
    }
}

/// Says what a world is or becomes within `limit` generations, unless that is cancelled.
fn identity_of(
    world: &World,
    limit: u64,
    settings: Settings,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Identity, EngineError> {
    // The name that a file gave may no longer fit the cells.
    let world = world.clone().with_notes(Notes::default());
    analysis::identify(&world, limit, settings, &mut |_| {
        if is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}
