//! All the state of one run.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use lifescope_core::{Board, Limits, Settings, random};

use super::cells::Cells;
use super::layers::Layers;
use super::options::Options;
use super::universe::Universe;
use super::view::View;
use crate::ending::ScriptError;
use crate::folders::Folders;
use crate::host::{Frame, Host, Question};
use crate::stop::Stop;
use crate::value::Failure;

/// The least time between the drafts that a script leaves for the autosave as it goes.
const DRAFT_INTERVAL: Duration = Duration::from_secs(1);
/// A script runs for at least this many times as long as its last draft took, before the next.
const RUNNING_PER_DRAFT: u32 = 20;

/// What a run is given, apart from its script and its layers.
#[derive(Clone, Default)]
pub struct Setup {
    /// The engine, the memory and the threads.
    pub settings: Settings,
    /// Further folders to find rule files in.
    pub rule_folders: Vec<PathBuf>,
    /// The user's folder for Lifescope. Without one, nothing is kept from run to run.
    pub data_folder: Option<PathBuf>,
    /// A copy of Golly to use before any other.
    pub golly: Option<PathBuf>,
    /// The seed for `randfill`; by default a fresh one.
    pub seed: Option<u64>,
    /// A board that the user did not choose. A new pattern leaves it for the infinite plane.
    pub default_board: Option<Board>,
    /// Says when to stop.
    pub stop: Stop,
}

/// How far a script is in stopping.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stopping {
    /// It has not been told to stop.
    No,
    /// It has been told, and each call fails until it says that it has understood.
    Told,
    /// It may tidy up, until the stop is overdue.
    Tidying,
}

/// Runs a script's file within a session.
type RunFile = fn(&mut Session, &Path) -> Result<(), ScriptError>;

/// All the state of one run.
pub(crate) struct Session<'a> {
    pub(crate) host: &'a mut dyn Host,
    pub(crate) layers: Layers,
    pub(crate) options: Options,
    pub(crate) folders: Folders,
    pub(crate) random: fastrand::Rng,
    pub(crate) started: Instant,
    /// When the next draft is due.
    draft_due: Instant,
    pub(crate) default_board: Option<Board>,
    /// Whether each change is drawn at once.
    pub(crate) is_autoupdating: bool,
    /// Whether the script has asked for keys and clicks.
    pub(crate) is_listening: bool,
    pub(crate) stop: Stop,
    stopping: Stopping,
    /// Whether the script lets itself be told to stop just now.
    pub(crate) is_checking: bool,
    /// Whether the user has cancelled a question.
    pub(crate) was_cancelled: bool,
    /// An error that the script has caught, to be reported when it ends.
    pub(crate) deferred_error: Option<ScriptError>,
    /// Runs a script that this one opens.
    pub(crate) run_file: RunFile,
    /// How many scripts are waiting for one that they have opened.
    pub(crate) depth: usize,
    /// The names and the texts of the rule files that patterns have brought with them.
    pub(super) known_rules: Vec<(String, String)>,
}

impl<'a> Session<'a> {
    /// Starts on the layers of a frame.
    pub(crate) fn new(
        start: &Frame,
        setup: &Setup,
        host: &'a mut dyn Host,
        run_file: RunFile,
    ) -> io::Result<Self> {
        let Setup { data_folder, golly, rule_folders, .. } = setup;
        let mut session = Self {
            host,
            layers: Layers::new(&start.tabs, start.shown, setup.settings),
            options: Options::new(start.appearance),
            folders: Folders::new(data_folder.as_deref(), golly.as_deref(), rule_folders)?,
            random: fastrand::Rng::with_seed(setup.seed.unwrap_or_else(random::fresh_seed)),
            started: Instant::now(),
            draft_due: Instant::now() + DRAFT_INTERVAL,
            default_board: setup.default_board,
            is_autoupdating: false,
            is_listening: false,
            stop: setup.stop.clone(),
            stopping: Stopping::No,
            is_checking: true,
            was_cancelled: false,
            deferred_error: None,
            run_file,
            depth: 0,
            known_rules: Vec::new(),
        };
        start.tabs.iter().for_each(|tab| session.remember_rule(tab.world.rule()));
        Ok(session)
    }

    /// Returns the universe of the current layer.
    pub(crate) fn universe(&mut self) -> &mut Universe {
        self.layers.universe()
    }

    /// Returns the cells of the current layer.
    pub(crate) fn cells(&mut self) -> &mut Cells {
        &mut self.universe().cells
    }

    /// Returns the view of the current layer, wherever the user has moved it.
    pub(crate) fn view(&mut self) -> &mut View {
        if let Some(camera) = self.host.take_moved_camera() {
            self.layers.follow_user(camera);
        }
        let tiling = self.cells().rule().tiling();
        let view = &mut self.layers.current().view;
        view.camera.set_tiling(tiling);
        view
    }

    /// Returns the layers as they are now.
    pub(crate) fn frame(&mut self) -> Frame {
        self.view();
        Frame {
            tabs: (0..self.layers.count()).map(|index| self.layers.contents(index)).collect(),
            shown: self.layers.index(),
            appearance: self.options.appearance(),
            colors: self.universe().colors.clone(),
        }
    }

    /// Shows the layers, if there is a window.
    pub(crate) fn draw(&mut self) {
        if self.host.has_window() {
            let frame = self.frame();
            self.layers.note_drawn();
            self.host.draw(frame);
        }
    }

    /// Leaves the layers for the window to autosave, if it is time to.
    pub(crate) fn draft_if_due(&mut self) {
        if self.host.has_window() && Instant::now() >= self.draft_due {
            let started = Instant::now();
            self.draft();
            self.draft_due = started + DRAFT_INTERVAL.max(started.elapsed() * RUNNING_PER_DRAFT);
        }
    }

    /// Leaves the layers for the window to autosave, if any has been edited since the last call. This
    /// goes before a call that may take long, and can leave none meanwhile.
    pub(crate) fn draft_if_edited(&mut self) {
        if self.host.has_window() && self.layers.take_is_edited() {
            self.draft();
        }
    }

    /// Leaves the layers for the window to autosave.
    fn draft(&mut self) {
        let frame = self.frame();
        self.host.keep_draft(frame);
    }

    /// Shows the layers, asks a question, and returns any answer.
    pub(crate) fn ask(&mut self, question: Question) -> Result<Option<String>, Failure> {
        self.draw();
        let answer = self.host.ask(question)?;
        self.check_stop()?;
        Ok(answer)
    }

    /// Does the same, and ends the script if the user cancels.
    pub(crate) fn require(&mut self, question: Question) -> Result<String, Failure> {
        let answer = self.ask(question)?;
        self.was_cancelled = answer.is_none();
        answer.ok_or(Failure::Abort)
    }

    /// Fails if the script is to stop now.
    pub(crate) fn check_stop(&mut self) -> Result<(), Failure> {
        if self.stopping == Stopping::No && self.is_checking && self.stop.is_requested() {
            self.stopping = Stopping::Told;
        }
        match self.stopping == Stopping::Told || self.stop.is_overdue() {
            true => Err(Failure::Abort),
            false => Ok(()),
        }
    }

    /// Lets a script that has been asked to stop make calls again, to tidy up.
    pub(crate) fn let_tidy_up(&mut self) {
        if self.stop.is_requested() {
            self.stopping = Stopping::Tidying;
        }
    }

    /// Returns the limits that end a long call when the script is to stop.
    pub(crate) fn limits(&self) -> Limits<'static> {
        let stop = self.stop.clone();
        let may_go_on = self.stopping == Stopping::Tidying || !self.is_checking;
        Limits::default()
            .stop_when(move || if may_go_on { stop.is_overdue() } else { stop.is_requested() })
    }
}
