//! Plays one pattern on a workbench, with the speed, the stops, the pastes and the camera of its
//! script.

use std::time::Duration;

use lifescope_core::analysis::{self, Kind};
use lifescope_core::{Board, Limits, Pattern, Settings, World};
use lifescope_workbench::{
    Action, FrameClock, Pixel, Problem, Runner, Script, Severity, Source, Viewpoint, Workbench,
    format_count, rule_name,
};
use num_traits::ToPrimitive;

/// The memory budget of one viewer.
const MEMORY: usize = 256 << 20;
/// The most memory in a pattern that is analysed.
const LARGEST_DESCRIBED: usize = 1 << 18;
/// How long a frame may go on stepping.
const LONGEST_FRAME: Duration = Duration::from_millis(12);
/// The largest cells that a pattern starts with, in the page's pixels.
const LARGEST_FIRST_CELL: f64 = 24.0;

/// Where a player has got to.
pub struct Position {
    /// The generation that it is on its way to.
    pub goal: u64,
    /// Whether it is playing.
    pub is_playing: bool,
    /// Where the user has put the camera, if they have moved it.
    pub viewpoint: Option<Viewpoint>,
}

/// A pattern that is being shown. Generations count from the one that it was opened at.
pub struct Player {
    pub(crate) workbench: Workbench,
    pub(crate) script: Script,
    /// What the reader had to say about the pattern's text.
    notices: Vec<String>,
    clock: fn() -> Duration,
    /// The world as it was opened, before any paste.
    start: World,
    /// The same after the pastes of its first generation.
    first: World,
    /// The square that the script's positions count from.
    pub(crate) origin: [i64; 2],
    /// The screen's pixels for each of the page's.
    pub(crate) density: f64,
    /// While it plays, when the next step is due.
    frames: Option<FrameClock>,
    /// The generation that it is on its way to.
    goal: u64,
    /// The first generation whose pastes have not been made.
    unpasted: u64,
    /// The zoom that fits the pattern, while the camera is left to the script.
    fitted_zoom: Option<f64>,
    /// Where the script last put the camera.
    last_viewpoint: Option<Viewpoint>,
    is_spaceship: bool,
}

impl Player {
    /// Opens a pattern, paused. `commands` are added to its script, and `clock` gives the time
    /// since any fixed moment.
    pub fn open(source: &Source, commands: &str, clock: fn() -> Duration) -> Result<Self, Problem> {
        let mut loaded = source.load(&[])?;
        loaded.remove_script_notice();
        loaded.script.extend(commands.split_whitespace().map(String::from));
        let script = Script::read(&loaded.script, loaded.world.rule());
        let start = loaded.world;
        let corner = start
            .pattern()
            .bounds()
            .filter(|_| start.board() != Board::INFINITE)
            .and_then(|it| it.to_i64());
        let mut player = Self {
            workbench: Workbench::for_playing(start.clone(), settings(), Runner::Timed(clock)),
            origin: corner.map_or([0; 2], |[x, y, ..]| [x, y]),
            first: start.clone(),
            script,
            notices: loaded.messages.iter().map(|it| it.as_line(ToString::to_string)).collect(),
            clock,
            start,
            density: 1.0,
            frames: None,
            goal: 0,
            unpasted: 0,
            fitted_zoom: Some(1.0),
            last_viewpoint: None,
            is_spaceship: false,
        };
        player.paste();
        player.first = player.world().clone();
        if player.first.pattern() != player.start.pattern() && matches!(source, Source::Name(_)) {
            player.first = player.first.with_notes(Default::default());
        }
        Ok(player)
    }

    /// Returns the world shown.
    pub fn world(&self) -> &World {
        self.workbench.tab().world()
    }

    /// Lists what the user should be told about how the pattern was read.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// Returns the script.
    pub fn script(&self) -> &Script {
        &self.script
    }

    /// Returns the generations since the start.
    pub(crate) fn age(&self) -> u64 {
        (self.world().generation() - self.start.generation()).to_u64().unwrap_or(u64::MAX)
    }

    /// Says whether it is playing.
    pub fn is_playing(&self) -> bool {
        self.frames.is_some()
    }

    /// Says whether it has still to reach a generation that was asked for.
    pub fn is_busy(&self) -> bool {
        self.age() != self.goal
    }

    /// Returns why it could not go on, if it could not.
    pub fn problem(&self) -> Option<&str> {
        self.workbench
            .tab()
            .notice()
            .filter(|it| it.severity == Severity::Error)
            .map(|it| &*it.text)
    }

    /// Gives the pattern's name, its size and its rule, in a line.
    pub fn title(&self) -> String {
        let name = self.first.notes().name.as_deref().unwrap_or("A pattern");
        let cells = format_count(&self.first.pattern().population());
        format!("{name}: {cells} cells in {}.", rule_name(self.first.rule()))
    }

    /// Says in a line what the pattern does, if that can be found within `patience`.
    pub fn describe(&mut self, patience: Duration) -> Option<String> {
        let has_later_pastes = self.script.pastes.iter().any(|it| it.next_time(1).is_some());
        if has_later_pastes || self.first.pattern().memory() > LARGEST_DESCRIBED {
            return Some(self.title());
        }
        let deadline = (self.clock)() + patience;
        let limits = Limits::new(settings()).stop_when(|| (self.clock)() >= deadline);
        let identity = analysis::identify_briefly(&self.first, 10_000, &limits).ok()?;
        drop(limits);
        self.is_spaceship = identity.kind == Kind::Spaceship;
        Some(match identity.kind {
            Kind::Unknown => self.title(),
            _ => identity.to_string().lines().next()?.replace("cells:", "cells."),
        })
    }

    /// Returns where it has got to, so that another player of the same pattern can go on.
    pub fn position(&self) -> Position {
        let viewpoint = self.workbench.tab().camera().viewpoint();
        let viewpoint = self.fitted_zoom.is_none().then_some(viewpoint);
        Position { goal: self.goal, is_playing: self.is_playing(), viewpoint }
    }

    /// Goes on from another player's position.
    pub fn resume(&mut self, Position { goal, is_playing, viewpoint }: Position) {
        self.goal = goal;
        self.frames = is_playing.then(FrameClock::default);
        if let Some(viewpoint) = viewpoint {
            self.fitted_zoom = None;
            self.workbench.act_or_notify(Action::Look(viewpoint));
        }
    }

    /// Starts or stops playing.
    pub fn set_playing(&mut self, is_playing: bool) {
        let mut frames = FrameClock::default();
        frames.delay((self.clock)(), self.script.hold_at(self.age()));
        self.frames = is_playing.then_some(frames);
        self.workbench.act_or_notify(Action::Pause);
        self.goal = self.age();
    }

    /// Pauses, and goes forward or back by some generations. It returns after `patience` even if it
    /// is not there yet.
    pub fn step(&mut self, count: i64, patience: Duration) {
        self.frames = None;
        self.goal = self.goal.saturating_add_signed(count);
        self.approach_goal(patience);
    }

    /// Returns the generations in one step.
    pub fn step_size(&self) -> u64 {
        self.script.speed(self.age()).map_or(1, |(_, step)| step)
    }

    /// Does what is due.
    pub fn tick(&mut self) {
        let now = (self.clock)();
        let age = self.age();
        if let Some(frames) = &mut self.frames
            && frames.wait(now).is_zero()
            && age == self.goal
        {
            let (goal, interval) = self.script.next_frame(age);
            frames.start_frame(now, interval);
            frames.delay(now, self.script.hold_at(goal));
            self.frames.take_if(|_| self.script.stop == Some(goal));
            self.goal = goal;
        }
        self.approach_goal(LONGEST_FRAME);
    }

    /// Goes towards the goal for about `patience`, stopping on the way for each paste.
    fn approach_goal(&mut self, patience: Duration) {
        let deadline = (self.clock)() + patience;
        while self.is_busy() && (self.clock)() <= deadline {
            if self.workbench.tab().playback().destination().is_none() {
                let pastes =
                    self.script.pastes.iter().filter_map(|paste| paste.next_time(self.unpasted));
                self.workbench.act_or_notify(Action::GoTo(
                    self.start.generation() + pastes.fold(self.goal, u64::min),
                ));
            }
            self.workbench.tick((self.clock)());
            self.paste();
            if self.problem().is_some() {
                self.frames = None;
                self.goal = self.age();
            }
        }
        self.aim_camera();
    }

    /// Makes the pastes that are due at the generation shown. The timeline keeps them from then on.
    fn paste(&mut self) {
        let age = self.age();
        if age >= self.unpasted {
            self.unpasted = age.saturating_add(1);
            let add = |cells: Pattern, paste: &lifescope_workbench::Paste| {
                paste.applied(cells, self.start.rule(), age, self.origin)
            };
            if self.script.pastes.iter().any(|paste| paste.next_time(age) == Some(age)) {
                let cells = self.script.pastes.iter().fold(self.world().pattern().clone(), add);
                self.workbench.act_or_notify(Action::SetCells(self.world().board().clip(&cells)));
            }
        }
    }

    /// Sets the view's size in the screen's pixels, and how many of those make one of the page's.
    pub fn resize(&mut self, size: Pixel, density: f64) {
        self.density = density;
        self.workbench.act_or_notify(Action::Resize(size));
        if self.fitted_zoom.is_some() {
            self.fit();
        }
    }

    /// Shows the whole pattern with some room around it, and gives the camera back to the script.
    pub fn fit(&mut self) {
        let largest = LARGEST_FIRST_CELL * self.density;
        self.workbench.act_or_notify(Action::FitPattern(largest as u32));
        self.fitted_zoom = Some(self.workbench.tab().camera().zoom_level());
        self.last_viewpoint = None;
        self.aim_camera();
    }

    /// Puts the camera where the script has it now, unless the user has moved it.
    fn aim_camera(&mut self) {
        let Some(fitted) = self.fitted_zoom else { return };
        match self.script.viewpoint(&self.start, self.age(), fitted / self.density) {
            Some(viewpoint) if self.last_viewpoint.replace(viewpoint) != Some(viewpoint) => {
                self.workbench.act_or_notify(Action::Look(Viewpoint {
                    zoom: viewpoint.zoom * self.density,
                    ..viewpoint
                }));
            }
            None if (self.script.autofit || self.is_spaceship)
                && self.age() > 0
                && !self.workbench.tab().is_following() =>
            {
                self.workbench.act_or_notify(Action::Follow)
            }
            _ => {}
        }
    }

    /// Moves or zooms the view, or points at a cell, for the user.
    pub fn act(&mut self, action: Action) {
        if matches!(action, Action::Pan(_) | Action::Zoom(_)) {
            self.fitted_zoom = None;
        }
        self.workbench.act_or_notify(action);
    }

    /// Turns "Why?" on or off. Turning it on zooms in until the counts can be read.
    pub fn set_why(&mut self, why: bool) {
        let mut appearance = self.workbench.appearance();
        appearance.why = why;
        self.fitted_zoom = self.fitted_zoom.filter(|_| !why);
        self.workbench.set_legible_cell_size((22.0 * self.density) as u32);
        self.workbench.act_or_notify(Action::SetAppearance(appearance));
    }
}

/// Returns the limits that one viewer runs under.
fn settings() -> Settings {
    let mut settings = Settings::default();
    settings.memory = Some(MEMORY);
    settings.threads = Some(1);
    settings
}
