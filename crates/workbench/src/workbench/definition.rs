//! The state of the workbench, and what front ends can read and set in it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use lifescope_core::collection::Collection;
use lifescope_core::format::Loaded;
use lifescope_core::picture::Color;
use lifescope_core::{Board, Rule, Settings, World};

use crate::action::Tool;
use crate::background::{Output, Queue, Runner, TabId};
use crate::notice::Notice;
use crate::problem::Problem;
use crate::script::Origins;
use crate::script::labels::with_labels_placed;
use crate::soups::SoupSearch;
use crate::storage::UserData;
use crate::storage::autosave::listing::LeftWindow;
use crate::storage::folder::FolderSearch;
use crate::storage::own_file::OwnFile;
use crate::storage::source::Source;
use crate::tab::{Shared, Tab};
use crate::tabs::Tabs;
use crate::view::appearance::Appearance;
use crate::view::preview::Preview;
use crate::view::scene::Scene;

/// Something that concerns the autosave.
pub(super) enum AutosaveEvent {
    /// An action or a reply has been dealt with.
    Change,
    /// It is this time.
    Tick(Duration),
    /// The user wants the list of unsaved work.
    List,
    /// The user wants the records with some keys back.
    Restore(Vec<String>),
    /// The user has deleted the record with a key.
    Delete(String),
    /// The user has accepted or dismissed the offer of a window.
    Answer(LeftWindow),
    /// A job has ended, on the record with this serial number.
    Reply(u32, Box<Result<Output, Problem>>),
}

/// All the state of an interactive front end, apart from its widgets.
pub struct Workbench {
    pub(super) tabs: Tabs,
    pub(super) shared: Shared,
    pub(super) user_data: UserData,
    pub(super) settings: Settings,
    /// The smallest cell size at which the front end's neighbour counts can be read.
    pub(super) legible_cell_size: u32,
    /// The pattern whose preview was last asked for, and the preview once it has come.
    pub(super) preview: Option<(Source, Option<Preview>)>,
    /// What searches of folders have learnt about their files, and what the latest has found.
    pub(super) collection: Arc<Mutex<Collection>>,
    pub(super) folder_search: FolderSearch,
    pub(super) soups: Option<SoupSearch>,
    pub(super) change_count: u64,
    /// The change count when an autosave was last scheduled, or `None` if one is wanted anyway.
    pub(super) autosave_change_count: Option<u64>,
    /// Takes the autosave's events. It is a field so that a program which never autosaves links
    /// none of that code.
    pub(super) tell_autosave: fn(&mut Self, AutosaveEvent),
    /// When the tabs are next compared with their autosaves.
    pub(super) autosave_due: Option<Duration>,
    /// Whether the tabs of the last window have yet to be offered.
    pub(super) owes_offer: bool,
}

impl Workbench {
    /// Starts on the empty 100×100 grid, paused.
    pub fn new(settings: Settings, runner: Runner) -> Self {
        let grid = World::default().with_board(Board::GRID).expect("no cells fit any board");
        Self::with_world(grid, None, settings, runner)
    }

    /// Starts on a world, paused. If it came from a file, rule files are looked for beside that.
    ///
    /// The settings' memory covers the timeline and undo too.
    pub fn with_world(
        world: World,
        file: Option<&Path>,
        settings: Settings,
        runner: Runner,
    ) -> Self {
        Self::with_queue(world, file, settings, Queue::new(runner))
    }

    /// Starts on a pattern that has been read, with its labels and the speed and the camera of its
    /// script. If it came from a file, Save writes to that where it safely can.
    pub fn with_loaded(
        loaded: &Loaded,
        file: Option<&Path>,
        settings: Settings,
        runner: Runner,
    ) -> Self {
        let mut workbench = Self::with_world(with_labels_placed(loaded), file, settings, runner);
        let tab = workbench.tabs.shown_mut();
        tab.set_own_file(file.and_then(|path| OwnFile::opened(path, loaded)));
        tab.obey_script(&loaded.script, &Origins::new(loaded, [0; 2]));
        workbench
    }

    /// Starts on a world that is only played. It opens, saves and analyses nothing, so a program
    /// that uses it alone is much smaller.
    pub fn for_playing(world: World, settings: Settings, runner: Runner) -> Self {
        Self::with_queue(world, None, settings, Queue::for_stepping_only(runner))
    }

    /// Starts on a world, paused, with a queue for its background work.
    fn with_queue(world: World, file: Option<&Path>, settings: Settings, queue: Queue) -> Self {
        Self {
            tabs: Tabs::new(Tab::new(TabId(0), world, file, settings), settings),
            shared: Shared {
                queue,
                rules: Default::default(),
                put_away: Vec::new(),
                finger_size: None,
            },
            user_data: UserData::default(),
            settings,
            legible_cell_size: 16,
            preview: None,
            collection: Arc::default(),
            folder_search: FolderSearch::default(),
            soups: None,
            change_count: 0,
            autosave_change_count: Some(0),
            tell_autosave: |workbench, _| workbench.shared.put_away.clear(),
            autosave_due: None,
            owes_offer: false,
        }
    }

    /// Sets the folders to find rule files in, after the opened pattern's own.
    pub fn set_rule_folders(&mut self, folders: Vec<PathBuf>) {
        self.shared.rules.folders = folders;
    }

    /// Lists the folders to find rule files in.
    pub fn rule_folders(&self) -> &[PathBuf] {
        &self.shared.rules.folders
    }

    /// Returns the engine, the memory and the threads that it was given.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Sets the cell size, up to 128, that the "Why?" view zooms in to. It starts as 16.
    pub fn set_legible_cell_size(&mut self, pixels: u32) {
        self.legible_cell_size = pixels.min(128);
    }

    /// Makes hints speak of touch, follows a pattern that is about to leave the view, and shows an
    /// empty board with cells at least this many pixels wide.
    pub fn use_touch(&mut self, pixels: u32) {
        self.shared.finger_size = Some(pixels.min(128));
        self.enlarge_for_fingers();
    }

    /// Says whether it is on a touch screen.
    pub fn is_touch(&self) -> bool {
        self.shared.finger_size.is_some()
    }

    /// Shows a notice, in place of any other.
    pub fn notify(&mut self, notice: Notice) {
        self.change_count += 1;
        self.tabs.shown_mut().notify(notice);
    }

    /// Returns the tab shown.
    pub fn tab(&self) -> &Tab {
        self.tabs.shown()
    }

    /// Returns the latest soup search.
    pub fn soup_search(&self) -> Option<&SoupSearch> {
        self.soups.as_ref()
    }

    /// Lists the open tabs.
    pub fn tabs(&self) -> &[Tab] {
        self.tabs.all()
    }

    /// Returns the title of the window. It names the tab shown, unless that is empty.
    pub fn title(&self) -> String {
        match self.tab().is_blank() {
            true => "Lifescope".into(),
            false => format!("{} – Lifescope", self.tab().title()),
        }
    }

    /// Returns the index of the tab shown.
    pub fn tab_index(&self) -> usize {
        self.tabs.index()
    }

    /// Says whether there is a closed tab to reopen.
    pub(crate) fn can_reopen(&self) -> bool {
        self.tabs.can_reopen()
    }

    /// Says whether a touch explains a cell, and does not change it.
    pub fn is_explaining(&self) -> bool {
        let pointer = self.tab().pointer();
        self.appearance().why && pointer.tool() == Tool::Draw && !pointer.has_paste()
    }

    /// Returns a number that grows whenever what is shown may have changed.
    pub fn change_count(&self) -> u64 {
        self.change_count
    }

    /// Returns the colours and overlays.
    pub fn appearance(&self) -> Appearance {
        self.user_data.preferences.appearance
    }

    /// Colours the cells in view. `convert` turns a colour into the front end's own type, and is
    /// called once for each colour.
    pub fn scene<C: Copy>(&self, convert: impl Fn(Color) -> C) -> Scene<C> {
        self.tab().scene(self.appearance(), convert)
    }

    /// Says whether the cells are large enough for their neighbour counts to be read.
    pub(crate) fn are_counts_legible(&self) -> bool {
        self.tab().camera().cell_size() >= self.legible_cell_size.min(16)
    }

    /// Says what the user is waiting for, if anything. [`crate::Action::Stop`] stops it.
    pub fn progress(&self) -> Option<String> {
        self.tab()
            .playback()
            .progress()
            .or_else(|| Some(format!("{}…", self.shared.queue.awaited(self.tab().id())?.1)))
    }

    /// Reads a typed rule, which may be the name of a `.rule` file, and any board in its suffix.
    pub fn find_rule(&self, text: &str) -> Result<(Rule, Option<Board>), Problem> {
        self.tab().find_rule(text, &self.shared)
    }

    /// Passes an event to the autosave, if there is one.
    pub(super) fn autosave(&mut self, event: AutosaveEvent) {
        (self.tell_autosave)(self, event);
    }

    /// On a touch screen, zooms in on an empty board until a finger can draw on it.
    pub(super) fn enlarge_for_fingers(&mut self) {
        if let Some(size) = self.shared.finger_size.filter(|_| self.tab().is_blank()) {
            self.change_count += 1;
            self.tabs.shown_mut().enlarge_cells_to(size);
        }
    }
}
