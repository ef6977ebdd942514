//! The workbench: the tabs, and what they share, such as the preferences and the files.

use std::path::{Path, PathBuf};
use std::time::Duration;

use lifescope_core::picture::Color;
use lifescope_core::{Board, Rule, Settings, World};

use crate::action::{Action, TabAction, Tool};
use crate::background::{Job, JobKind, Output, Queue, Reply, Runner, TabId};
use crate::export;
use crate::notice::{Notice, Offer};
use crate::problem::Problem;
use crate::soups::SoupSearch;
use crate::storage::browser::{self, BrowserStorage};
use crate::storage::save::{self, Contents, SaveTarget};
use crate::storage::source::Source;
use crate::storage::unsaved::UnsavedWork;
use crate::storage::{UserData, share};
use crate::tab::{self, Shared, Tab};
use crate::tabs::Tabs;
use crate::view::appearance::Appearance;
use crate::view::preview::Preview;
use crate::view::scene::Scene;

/// All the state of an interactive front end, apart from its widgets.
pub struct Workbench {
    tabs: Tabs,
    shared: Shared,
    user_data: UserData,
    settings: Settings,
    /// The smallest cell size at which the front end's neighbour counts can be read.
    legible_cell_size: u32,
    /// On a touch screen, the smallest cell size that a finger can draw on.
    finger_size: Option<u32>,
    /// The pattern whose preview was last asked for, and the preview once it has come.
    preview: Option<(Source, Option<Preview>)>,
    soups: Option<SoupSearch>,
    change_count: u64,
    /// The change count when an autosave was last scheduled.
    autosave_change_count: u64,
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

    /// Starts on a world that is only played. It opens, saves and analyses nothing, so a program
    /// that uses it alone is much smaller.
    pub fn for_playing(world: World, settings: Settings, runner: Runner) -> Self {
        Self::with_queue(world, None, settings, Queue::for_stepping_only(runner))
    }

    /// Starts on a world, paused, with a queue for its background work.
    fn with_queue(world: World, file: Option<&Path>, settings: Settings, queue: Queue) -> Self {
        Self {
            tabs: Tabs::new(Tab::new(TabId(0), world, file, settings), settings),
            shared: Shared { queue, rule_folders: Vec::new() },
            user_data: UserData::default(),
            settings,
            legible_cell_size: 16,
            finger_size: None,
            preview: None,
            soups: None,
            change_count: 0,
            autosave_change_count: 0,
        }
    }

    /// Stores the preferences and unsaved work in a folder, and offers the work last left there,
    /// unless the user has asked for a pattern.
    pub fn use_folder(&mut self, folder: &Path) {
        self.user_data.use_folder(folder).unwrap_or_else(|problem| self.notify(problem.into()));
        if self.tab().is_blank() {
            self.offer_unsaved_work();
        }
    }

    /// Uses a browser's storage and downloads in place of files. The page has read the text of the
    /// preferences.
    pub fn use_browser(&mut self, preferences: &str) {
        self.user_data.use_browser(preferences);
    }

    /// Offers to restore the latest unsaved work, unless the user has already answered for it.
    pub fn offer_unsaved_work(&mut self) {
        if let Some(latest) = self.user_data.work_to_offer() {
            self.change_count += 1;
            self.send(Job::CheckUnsaved(latest));
        }
    }

    /// Takes the speed and the camera from the words of the pattern's LifeViewer script, if it sets
    /// them.
    pub fn obey_script(&mut self, words: &[String]) {
        self.tabs.shown_mut().obey_script(words);
    }

    /// Sets the folders to find rule files in, after the opened pattern's own.
    pub fn set_rule_folders(&mut self, folders: Vec<PathBuf>) {
        self.shared.rule_folders = folders;
    }

    /// Sets the cell size, up to 128, that the "Why?" view zooms in to. It starts as 16.
    pub fn set_legible_cell_size(&mut self, pixels: u32) {
        self.legible_cell_size = pixels.min(128);
    }

    /// Makes hints speak of touch, and shows an empty board with cells at least this many pixels
    /// wide.
    pub fn use_touch(&mut self, pixels: u32) {
        self.finger_size = Some(pixels.min(128));
        self.enlarge_for_fingers();
    }

    /// Says whether it is on a touch screen.
    pub fn is_touch(&self) -> bool {
        self.finger_size.is_some()
    }

    /// Does what the user asks, or starts to.
    pub fn act(&mut self, action: Action) {
        let is_hover = matches!(action, Action::Point(_)) && !self.tab().pointer().is_busy();
        self.change_count += u64::from(!is_hover);
        match action {
            Action::SetAppearance(appearance) => self.set_appearance(appearance),
            Action::Save(path) => self.save(path).unwrap_or_else(|why| self.notify(why.into())),
            Action::Export(path) => self.export(path).unwrap_or_else(|why| self.notify(why.into())),
            Action::Accept(index) => self.accept(index),
            Action::Dismiss => self.dismiss(),
            Action::Stop => self.stop(),
            Action::Cancel => self.cancel(),
            Action::SearchSoups(seed) => {
                let rule = self.tab().world().live_cells().rule().clone();
                let earlier = self.soups.take().filter(|soups| *soups.rule() == rule);
                self.soups
                    .insert(earlier.unwrap_or_else(|| SoupSearch::new(rule, seed)))
                    .is_running = true;
                self.shared.queue.cancel(|pending| pending.header.kind == JobKind::SearchSoups);
            }
            Action::PauseSoups => self.soups.iter_mut().for_each(|soups| soups.is_running = false),
            Action::Tabs(action) => {
                self.tabs.act(action, &mut self.shared);
                self.enlarge_for_fingers();
            }
            Action::Touch(pixel) if self.is_explaining() => self.act(Action::Point(Some(pixel))),
            Action::Reset => {
                tab::act(self.tabs.shown_mut(), Action::Reset, &mut self.shared);
                self.enlarge_for_fingers();
            }
            other => tab::act(self.tabs.shown_mut(), other, &mut self.shared),
        }
    }

    /// Takes the replies that have come, and starts the work that is due. `now` counts from any
    /// fixed moment.
    ///
    /// Returns how soon to call again, or `None` if not before the next action.
    pub fn tick(&mut self, now: Duration) -> Option<Duration> {
        self.shared.queue.poll();
        self.receive_replies(now);
        let appearance = self.appearance();
        let next_for_tab = self.tabs.shown_mut().tick(now, appearance, &mut self.shared);
        self.user_data.write_preferences().unwrap_or_else(|problem| self.notify(problem.into()));
        let queue = &mut self.shared.queue.for_tab(TabId::NONE, 0);
        if let Some(soups) = self
            .soups
            .as_ref()
            .filter(|it| it.is_running && !queue.is_pending(JobKind::SearchSoups))
        {
            soups.go_on(queue, self.settings);
        }
        let next_autosave = self.tick_autosave(now);
        [next_for_tab, next_autosave, self.shared.queue.next_poll()].into_iter().flatten().min()
    }

    /// Finishes saving, and autosaves what is unsaved. Call it before the program ends.
    pub fn close(&mut self) {
        self.act(Action::Pause);
        self.finish_saving();
        self.user_data.write_preferences().unwrap_or_else(|problem| self.notify(problem.into()));
        self.autosave();
        self.finish_saving();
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

    /// Says what the user is waiting for, if anything. [`Action::Stop`] stops it.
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

    /// Returns the selection, or else everything, as RLE. If it cannot, a notice says why.
    pub fn copy(&mut self) -> Option<String> {
        let text = share::clipboard_text(self.tab().editor().selected_cells(), self.tab().world());
        text.map_err(|problem| self.notify(problem.into())).ok()
    }

    /// Returns the world as text that is short enough for a link. If it cannot, a notice says why.
    pub fn link_text(&mut self) -> Option<String> {
        share::link_text(self.tab().world()).map_err(|problem| self.notify(problem.into())).ok()
    }

    /// Returns a name to save or export under, without an extension.
    pub fn suggested_name(&self) -> String {
        save::suggested_name(self.tab().world())
    }

    /// Returns a picture of a pattern, `side` pixels square, or `None` until its file has been
    /// read.
    ///
    /// Files are read one at a time, so ask for one until it comes before asking for the next.
    pub fn preview(&mut self, source: &Source, side: u16) -> Option<Preview> {
        let (rule_folders, theme) = (self.shared.rule_folders.clone(), self.appearance().theme);
        if !matches!(source, Source::File(_)) {
            return Some(Preview::new(source, &rule_folders, side, theme));
        }
        if self.preview.as_ref().is_none_or(|(asked_for, _)| asked_for != source) {
            self.preview = Some((source.clone(), None));
            self.change_count += 1;
            self.send(Job::Preview { source: source.clone(), rule_folders, side, theme });
        }
        self.preview.take_if(|(_, preview)| preview.is_some())?.1
    }

    /// Lists the files last opened or saved, the latest first.
    pub fn recent_files(&self) -> &[PathBuf] {
        &self.user_data.preferences.recent_files
    }

    /// Returns the folder of patterns last browsed.
    pub fn pattern_folder(&self) -> Option<&Path> {
        self.user_data.preferences.pattern_folder.as_deref()
    }

    /// Sets the folder of patterns being browsed.
    pub fn set_pattern_folder(&mut self, folder: PathBuf) {
        self.user_data.preferences.pattern_folder = Some(folder);
    }

    /// Lists the work that earlier windows or visits left unsaved, the latest first.
    pub fn earlier_work(&self) -> Vec<UnsavedWork> {
        self.user_data.earlier_work()
    }

    /// Returns what is exchanged with a web page, after [`Self::use_browser`].
    pub fn browser_storage(&mut self) -> Option<&mut BrowserStorage> {
        self.user_data.browser.as_mut()
    }

    /// Returns any unsaved work as text, for a web page to store.
    pub fn autosave_text(&self) -> Result<Option<String>, Problem> {
        self.tabs.to_stored().map(browser::autosave_text).transpose()
    }

    /// Returns the preferences that a web page has `stored`, with the changes that the user has
    /// made here since the last call. Returns `None` if there are no changes.
    pub fn updated_preferences_text(&mut self, stored: &str) -> Option<String> {
        Some(self.user_data.merge_preferences(stored.as_bytes())?.to_string())
    }

    /// Requests background work for the tab shown.
    fn send(&mut self, job: Job) {
        self.tabs.shown().queue(&mut self.shared).send(job);
    }

    /// Takes the replies that the queue has received.
    fn receive_replies(&mut self, now: Duration) {
        while let Some(reply) = self.shared.queue.take_reply() {
            self.change_count += u64::from(reply.header.kind != JobKind::Autosave);
            self.receive(reply, now);
        }
    }

    /// Deals with the part of a reply that concerns files, and passes the rest to its tab.
    fn receive(&mut self, reply: Reply, now: Duration) {
        match (reply.header.kind, reply.result) {
            (JobKind::Autosave, result) => {
                let autosave = self.user_data.autosave.as_mut();
                if let Some(problem) = autosave.and_then(|autosave| autosave.finish(result.err())) {
                    self.notify(problem.into());
                }
            }
            (JobKind::Preview, result) => {
                let made =
                    if let Ok(Output::Preview(made)) = result { made } else { Preview::default() };
                self.preview = self.preview.take().map(|(source, _)| (source, Some(made)));
            }
            (_, Ok(Output::Soups(findings))) => {
                if let Some(soups) = &mut self.soups {
                    soups.receive(*findings);
                }
            }
            (_, Ok(Output::Answer(sentence, found))) => {
                self.tabs.receive_answer(reply.header.tab, &sentence, found, &mut self.shared);
            }
            (JobKind::SearchSoups, Err(problem)) => {
                self.soups = None;
                self.notify(problem.into());
            }
            (_, Ok(Output::Written(written))) => {
                let preferences = &mut self.user_data.preferences;
                written.pattern_file.iter().for_each(|path| preferences.add_recent_file(path));
                if let Some(((world, name), tab)) =
                    written.whole_world.zip(self.tabs.with_id(reply.header.tab))
                {
                    tab.record_save(world, name, reply.header.revision);
                }
                if let Some(browser) = self.browser_storage() {
                    browser.downloads.extend(written.download);
                }
                self.notify(Notice::info(written.message));
            }
            (_, Ok(Output::Checked(unsaved))) if self.tab().notice().is_none() => {
                let text = format!("There is unsaved work from {}.", unsaved.age());
                self.notify(Notice::aside(text).offering(Offer::Restore(unsaved)));
            }
            (_, Ok(Output::Restored(unsaved, tabs))) => {
                self.user_data.mark_seen(&unsaved);
                self.tabs.restore(tabs, &mut self.shared);
            }
            (_, result) => {
                if let Ok(Output::Opened { file: Some(path), .. }) = &result {
                    self.user_data.preferences.add_recent_file(path);
                }
                let (reply, appearance) =
                    (Reply { header: reply.header, result }, self.appearance());
                if let Some(tab) = self.tabs.with_id(reply.header.tab) {
                    tab::receive(tab, reply, appearance, now, &mut self.shared);
                }
            }
        }
    }

    /// Waits for the files that are being saved, and cancels all other background work.
    fn finish_saving(&mut self) {
        self.shared.queue.finish_saving();
        self.receive_replies(Duration::ZERO);
    }

    /// Schedules an autosave after a change, and starts one that is due. Returns the time until
    /// the next one is.
    fn tick_autosave(&mut self, now: Duration) -> Option<Duration> {
        let autosave = self.user_data.autosave.as_mut()?;
        if std::mem::replace(&mut self.autosave_change_count, self.change_count)
            != self.change_count
        {
            autosave.schedule(now);
        }
        let time_left = autosave.time_left(now)?;
        if time_left.is_zero()
            && !self.tabs.shown().queue(&mut self.shared).is_pending(JobKind::Autosave)
        {
            self.autosave();
        }
        Some(time_left).filter(|left| !left.is_zero())
    }

    /// Starts an autosave, if the work differs from what the file holds.
    fn autosave(&mut self) {
        let Some(autosave) = &mut self.user_data.autosave else { return };
        let (work, path) = (self.tabs.to_stored(), autosave.path().into());
        if autosave.begin(&work) {
            self.send(Job::Autosave { work, path });
        }
    }

    /// Sets the colours and overlays. Turning "Why?" on zooms in until its numbers can be read.
    fn set_appearance(&mut self, appearance: Appearance) {
        if appearance.why && !self.appearance().why {
            self.tabs.shown_mut().enlarge_cells_to(self.legible_cell_size);
        }
        self.user_data.preferences.appearance = appearance;
    }

    /// On a touch screen, zooms in on an empty board until a finger can draw on it.
    fn enlarge_for_fingers(&mut self) {
        if let Some(size) = self.finger_size.filter(|_| self.tab().is_blank()) {
            self.change_count += 1;
            self.tabs.shown_mut().enlarge_cells_to(size);
        }
    }

    /// Starts saving the world, in the format that the path's extension names.
    fn save(&mut self, mut path: PathBuf) -> Result<(), Problem> {
        let contents =
            Contents::Pattern(self.tab().world().clone(), save::choose_format(&mut path)?);
        self.write(contents, path);
        Ok(())
    }

    /// Starts exporting a picture of the selection or of everything, or the populations as CSV.
    fn export(&mut self, path: PathBuf) -> Result<(), Problem> {
        let contents = export::contents(self.tab(), &path, self.appearance(), self.settings)?;
        self.write(contents, path);
        Ok(())
    }

    /// Starts writing a file, which in a browser becomes a download.
    fn write(&mut self, contents: Contents, path: PathBuf) {
        let target = SaveTarget { path, is_download: self.user_data.browser.is_some() };
        self.send(Job::Write { contents, target });
    }

    /// Closes the notice and accepts one of its offers, if it has one with that index.
    fn accept(&mut self, index: usize) {
        if let Some(offer) =
            self.tab().notice().and_then(|notice| notice.offers.get(index)).cloned()
        {
            self.tabs.shown_mut().take_notice();
            match offer {
                Offer::Reopen => self.act(Action::Tabs(TabAction::Reopen)),
                _ => tab::accept(self.tabs.shown_mut(), offer, &mut self.shared),
            }
        }
    }

    /// Closes the notice. Unsaved work that it offered is not offered again.
    fn dismiss(&mut self) {
        for offer in
            self.tabs.shown_mut().take_notice().into_iter().flat_map(|notice| notice.offers)
        {
            if let Offer::Restore(unsaved) = offer {
                self.user_data.mark_seen(&unsaved);
            }
        }
    }

    /// Stops the job that the tab shown is waiting for, if there is one.
    fn stop(&mut self) {
        if self.tab().playback().destination().is_some() {
            return self.act(Action::Pause);
        }
        let Some((awaited, _)) = self.shared.queue.awaited(self.tab().id()) else { return };
        self.shared.queue.cancel(|pending| pending.header == awaited);
        match awaited.kind {
            JobKind::Identify => self.act(Action::StopIdentifying),
            JobKind::Find => self.notify(Notice::info("Stopped the search, with no answer yet.")),
            _ => {}
        }
    }

    /// Cancels one thing, in the order that [`Action::Cancel`] gives.
    fn cancel(&mut self) {
        let tab = self.tab();
        let (is_busy, has_notice) = (tab.pointer().is_busy(), tab.notice().is_some());
        // A search may have taken hours, so a key that could mean something else does not stop it.
        let stops = |kind| kind != JobKind::Find || !(is_busy || has_notice);
        let awaited = self.shared.queue.awaited(tab.id());
        if tab.playback().destination().is_some() || awaited.is_some_and(|it| stops(it.0.kind)) {
            self.stop();
        } else if has_notice && !is_busy {
            self.dismiss();
        } else {
            tab::act(self.tabs.shown_mut(), Action::Cancel, &mut self.shared);
        }
    }
}
