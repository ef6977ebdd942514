//! Plays one pattern with the speed, the stops, the pastes and the camera of its script.

use std::time::Duration;

use lifescope_core::analysis::{self, Kind};
use lifescope_core::{BigUint, Limits, Notes, Rect, Settings, World};
use lifescope_workbench::script::{
    Origins, Pace, Part, PointOfInterest, Schedule, Script, Viewpoint,
};
use lifescope_workbench::{Problem, Source, Speed, format_count, rule_name};

use crate::aim::Aim;
use crate::opening::{add_commands, differences, move_by_offset, replace_with_soup};
use crate::pastes::PasteMaker;
use crate::run::Run;
use crate::soup::Generator;
use crate::tour::Tour;

/// The memory budget of one viewer.
const MEMORY: usize = 256 << 20;
/// The most memory in a pattern that is analysed.
const LARGEST_DESCRIBED: usize = 1 << 18;
/// The generations for which a pattern is analysed.
const DESCRIBED_GENERATIONS: u64 = 10_000;

/// How a pattern is opened.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Commands to add to its script.
    pub commands: &'a str,
    /// Whether it plays at LifeViewer's speed, and shows all of any bounded board.
    pub has_lifeviewer_defaults: bool,
    /// Decides any random cells that the script gives no seed for.
    pub seed: u32,
    /// How long working out its pastes may take.
    pub patience: Duration,
    /// Gives the time since any fixed moment.
    pub clock: fn() -> Duration,
}

/// A pattern that is being shown.
pub struct Player {
    pub(crate) script: Script,
    pub(crate) origins: Origins,
    pub(crate) run: Run,
    pub(crate) tour: Tour,
    pub(crate) aim: Aim,
    /// The index of the point of interest that was last gone to.
    pub(crate) point_index: Option<usize>,
    /// Its viewpoint, while its settings hold.
    pub(crate) point_viewpoint: Option<Viewpoint>,
    /// Whether the page is dark.
    pub(crate) is_dark: bool,
    pub(crate) shows_why: bool,
    /// Whether the script or the options have made its first generation differ from its source.
    pub(crate) differs_from_source: bool,
    /// Whether it has a script of its own, or is in LifeViewer's markup.
    pub(crate) is_for_lifeviewer: bool,
    pub(crate) shows_board: bool,
    /// What the reader should be told about how the pattern was read.
    notices: Vec<String>,
    /// Why it could not go on.
    pub(crate) problem: Option<Problem>,
    clock: fn() -> Duration,
    is_playing: bool,
    /// The time of the last frame that was played.
    last_frame: Option<f64>,
    /// The age that it is on its way to.
    goal: u64,
    stop: Option<u64>,
    loop_at: Option<u64>,
    /// How many tries in a row have ended before even one generation was done.
    stalls: u32,
    /// The cells that the pattern moves in a generation, if it is a spaceship that is followed.
    pub(crate) ship_track: Option<[f64; 2]>,
    /// All that has been kept in view since the start.
    pub(crate) fitted_area: Option<Rect>,
}

impl Player {
    /// Opens a pattern, paused.
    pub fn open(source: &Source, options: Options) -> Result<Self, Problem> {
        let mut loaded = source.load(&[])?;
        loaded.remove_script_notice();
        let is_for_lifeviewer = options.has_lifeviewer_defaults || !loaded.script.is_empty();
        add_commands(&mut loaded, options.commands);
        let mut script = Script::read(&loaded.script, loaded.world.rule());
        let mut generator =
            Generator::new(&script.soup.seed.clone().unwrap_or(options.seed.to_string()));
        if script.soup.replaces_pattern {
            replace_with_soup(&mut loaded, &script, &mut generator)?;
        }
        move_by_offset(&mut loaded, script.offset)?;
        let origins = Origins::new(&loaded, script.offset);
        let mut notices: Vec<_> =
            loaded.messages.iter().map(|it| it.as_line(ToString::to_string)).collect();
        notices.extend(differences(&loaded, &script).filter(|_| is_for_lifeviewer));
        let mut world = loaded.world;

        let deadline = (options.clock)().saturating_add(options.patience);
        let limits = Limits::new(settings()).stop_when(|| (options.clock)() > deadline);
        let origin = origins.pastes;
        let pastes =
            PasteMaker { script: &script, world: &world, origin, generator, limits: &limits }
                .make_all();
        if pastes.iter().any(Option::is_none) && !script.ignored_changes.contains(&"PASTE".into()) {
            script.ignored_changes.push("PASTE".into());
        }
        let changes_cells = !pastes.is_empty() || script.soup.replaces_pattern;
        if changes_cells && matches!(source, Source::Name(_)) {
            let mut notes = Notes::default();
            notes.comments.extend(world.notes().comments.last().cloned());
            world = world.with_notes(notes);
        }

        let has_trail = script.colors.iter().any(|(part, _)| *part == Part::Trail);
        let is_full_speed = options.has_lifeviewer_defaults || script.waypoints.len() > 1;
        let slow = Pace { rate: Speed::default().rate().unwrap_or(1).into(), step: 1 };
        let board = world.board();
        let run = Run::new(world, pastes.into_iter().flatten().collect(), has_trail, settings());
        let mut player = Self {
            tour: Tour::new(&script, if is_full_speed { Pace::FULL } else { slow }),
            aim: Aim::new(&run.first.world),
            run,
            origins,
            point_index: script.first_point,
            point_viewpoint: None,
            is_dark: false,
            shows_why: false,
            differs_from_source: changes_cells || !options.commands.is_empty(),
            is_for_lifeviewer,
            shows_board: board.wraps() || options.has_lifeviewer_defaults,
            notices,
            problem: None,
            clock: options.clock,
            is_playing: false,
            last_frame: None,
            goal: 0,
            stop: script.waypoints[0].stop.flatten(),
            loop_at: script.waypoints[0].loop_at.flatten(),
            stalls: 0,
            ship_track: None,
            fitted_area: None,
            script,
        };
        player.go_to(player.script.start_from);
        player.resize(player.aim.camera.size(), 1.0);
        Ok(player)
    }

    /// Returns the world shown.
    pub fn world(&self) -> &World {
        &self.run.shown.world
    }

    /// Counts its cells. Under a rule with marks, such as LifeHistory, only the live ones count.
    pub fn population(&self) -> BigUint {
        self.world().live_cells().pattern().population()
    }

    /// Returns the generations since the start.
    pub fn age(&self) -> u64 {
        self.run.shown.age
    }

    /// Lists what the reader should be told about how the pattern was read.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// Returns the script.
    pub fn script(&self) -> &Script {
        &self.script
    }

    /// Returns where the camera looks, with its zoom in the page's pixels.
    pub fn viewpoint(&self) -> Viewpoint {
        self.aim.viewpoint()
    }

    /// Says whether it is playing.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Says whether it has still to reach a generation that was asked for.
    pub fn is_busy(&self) -> bool {
        self.age() != self.goal
    }

    /// Returns the point of interest whose settings hold.
    pub(crate) fn point(&self) -> Option<&PointOfInterest> {
        self.point_viewpoint.and(self.script.points.get(self.point_index?))
    }

    /// Gives the pattern's name, its size and its rule, in a line.
    pub fn title(&self) -> String {
        let first = &self.run.first.world;
        let name = first.notes().name.as_deref().unwrap_or("A pattern");
        let cells = format_count(&first.live_cells().pattern().population());
        let ending = if cells == "1" { "" } else { "s" };
        format!("{name}: {cells} cell{ending} in {}.", rule_name(first.rule()))
    }

    /// Says whether it is worth finding out what the pattern does.
    pub fn is_describable(&self) -> bool {
        let has_later_pastes = self.run.pastes.iter().any(|it| it.schedule.next_time(1).is_some());
        let is_as_written = self.script.ignored_changes.is_empty() && !self.script.is_view_only;
        !has_later_pastes
            && is_as_written
            && self.run.first.world.pattern().memory() <= LARGEST_DESCRIBED
    }

    /// Says in a line what the pattern does, if that can be found within `patience`. For a
    /// spaceship it also returns the cells that it moves in a generation.
    pub fn describe(&self, patience: Duration) -> Option<(String, Option<[f64; 2]>)> {
        let deadline = (self.clock)() + patience;
        let limits = Limits::new(settings()).stop_when(|| (self.clock)() >= deadline);
        let identity =
            analysis::identify_briefly(&self.run.first.world, DESCRIBED_GENERATIONS, &limits);
        let identity = identity.ok().filter(|it| it.kind != Kind::Unknown)?;
        let motion = identity.displacement.zip(identity.period);
        let track = motion.filter(|_| identity.kind == Kind::Spaceship);
        let track = track.map(|((dx, dy), period)| [dx, dy].map(|by| by as f64 / period as f64));
        Some((identity.to_string().lines().next()?.replace("cells:", "cells."), track))
    }

    /// Returns where it has got to, as numbers for `resume`.
    pub fn position(&self) -> [f64; 13] {
        let Aim { target, is_changed, is_panned, .. } = self.aim;
        let Viewpoint { middle: [x, y], zoom } = self.viewpoint();
        [
            self.goal as f64,
            self.is_playing.into(),
            self.tour.index as f64,
            self.tour.seconds,
            self.point_index.filter(|_| self.point().is_some()).map_or(-1.0, |index| index as f64),
            is_changed.into(),
            is_panned.into(),
            x,
            y,
            zoom,
            target.middle[0],
            target.middle[1],
            target.zoom,
        ]
    }

    /// Goes on from the position of another player of the same pattern.
    pub fn resume(&mut self, position: [f64; 13]) {
        let [goal, is_playing, leg, seconds, point, is_changed, is_panned, cameras @ ..] = position;
        let [x, y, zoom, target_x, target_y, target_zoom] = cameras;
        if point >= 0.0 {
            self.visit(point as usize);
        }
        self.go_to(goal as u64);
        if leg as usize >= self.tour.index && (leg as usize) < self.script.waypoints.len() {
            self.tour.index = leg as usize;
            self.tour.seconds = seconds;
        }
        self.is_playing = is_playing > 0.0;
        if is_changed > 0.0 {
            self.aim.is_changed = true;
            self.aim.is_panned = is_panned > 0.0;
            self.aim.look(Viewpoint { middle: [x, y], zoom });
            self.aim.target = Viewpoint { middle: [target_x, target_y], zoom: target_zoom };
        }
    }

    /// Starts or stops playing. Stopping also gives up a step that is under way.
    pub fn set_playing(&mut self, is_playing: bool) {
        self.is_playing = is_playing && !self.script.is_view_only;
        self.last_frame = None;
        self.problem = None;
        if self.is_busy() && !is_playing {
            self.go_to(self.age());
        }
    }

    /// Pauses, and sets out for the generation that is `count` further on, or back.
    pub fn step(&mut self, count: i64) {
        self.is_playing = false;
        self.problem = None;
        self.go_to(self.goal.saturating_add_signed(count));
    }

    /// Returns the generations in one step.
    pub fn step_size(&self) -> u64 {
        self.tour.leg().pace.step
    }

    /// Sets out for an age, and takes the waypoints there too.
    fn go_to(&mut self, age: u64) {
        self.goal = age;
        self.tour.seek(age);
    }

    /// Goes to a point of interest, and takes its settings.
    pub fn visit(&mut self, index: usize) {
        let Some(point) = self.script.points.get(index).cloned() else { return };
        let settings = &point.settings;
        self.point_index = Some(index);
        self.ship_track = None;
        self.point_viewpoint = Some(self.viewpoint_of(&point));
        self.stop = settings.stop.unwrap_or(self.stop);
        self.loop_at = settings.loop_at.unwrap_or(self.loop_at);
        settings.pace.inspect(|&pace| self.tour.set_last_pace(pace, self.goal));
        point.generation.inspect(|&age| self.go_to(age));
        point.plays.inspect(|&plays| self.is_playing = plays);
        self.aim.give_back();
        self.aim_camera();
    }

    /// Goes to the next point of interest, or else to the one before.
    pub fn visit_next(&mut self, is_forward: bool) {
        let count = self.script.points.len().max(1);
        self.visit(match (self.point_index, is_forward) {
            (None, true) => 0,
            (Some(index), true) => (index + 1) % count,
            (index, false) => (index.unwrap_or(0) + count - 1) % count,
        });
    }

    /// Does what is due in the frame at `now` seconds, working for about `patience` at most.
    pub fn tick(&mut self, now: f64, patience: Duration) {
        let last_frame = self.last_frame.replace(now).unwrap_or(now);
        if self.is_playing && !self.is_busy() {
            self.play_for(now - last_frame);
        }
        self.work(patience);
    }

    /// Sets the goal for a frame of some seconds, and obeys a stop or a loop on the way to it.
    fn play_for(&mut self, seconds: f64) {
        let leg = self.tour.index;
        self.tour.advance(seconds.max(0.0));
        if self.tour.index != leg && self.script.waypoints.len() > 1 {
            self.point_viewpoint = None;
        }
        let age = self.age();
        self.goal = self.tour.age().max(age);
        let is_before_loop = |stop| self.loop_at.is_none_or(|end| stop < end);
        if let Some(stop) =
            self.stop.filter(|&it| age < it && it <= self.goal && is_before_loop(it))
        {
            self.is_playing = false;
            self.go_to(stop);
        } else if self.goal > age && self.loop_at.is_some_and(|end| self.goal >= end) {
            self.go_to(0);
        }
    }

    /// Goes towards the goal for about `patience`, or for longer if that has not been enough for
    /// one generation. It pauses when the last cell has died, or if it cannot go on.
    pub fn work(&mut self, patience: Duration) {
        if self.is_busy() {
            let before = self.run.shown.clone();
            let patience = patience.saturating_mul(1 << self.stalls.min(16));
            self.problem = self.run.approach(self.goal, patience, self.clock).err().map(Into::into);
            self.stalls = if self.age() == before.age { self.stalls + 1 } else { 0 };
            self.aim.camera.set_tiling(self.run.shown.world.tiling());
            if self.problem.is_some() || (self.is_playing && self.has_ended_since(&before.world)) {
                self.is_playing = false;
                self.go_to(self.age());
            }
        }
        self.aim_camera();
    }

    /// Says whether the last cell has died since an earlier world, and none will come back.
    fn has_ended_since(&self, before: &World) -> bool {
        let is_empty = |world: &World| match world.rule().has_dying_states() {
            true => world.pattern().map_states(|state| u8::from(state == 1)).is_empty(),
            false => world.live_cells().pattern().is_empty(),
        };
        let repeats =
            self.run.pastes.iter().any(|it| matches!(it.schedule, Schedule::Every { .. }));
        let goes_on = repeats || self.loop_at.is_some() || self.run.next_paste().is_some();
        !goes_on && is_empty(self.world()) && !is_empty(before)
    }

    /// Frees the engine's memory, until it is next needed.
    pub fn rest(&mut self) {
        self.run.rest();
    }
}

/// Returns the limits that one viewer runs under.
fn settings() -> Settings {
    let mut settings = Settings::default();
    settings.memory = Some(MEMORY);
    settings.threads = Some(1);
    settings
}
