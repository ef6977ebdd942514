//! Takes each action and each reply. It does those that concern files or several tabs, and passes
//! the rest to their tab.

use std::path::PathBuf;
use std::time::Duration;

use super::definition::{AutosaveEvent, Workbench};
use crate::action::{Action, TabAction};
use crate::background::{Job, JobKind, Output, Reply, TabId};
use crate::notice::{Notice, Offer};
use crate::problem::Problem;
use crate::soups::SoupSearch;
use crate::storage::save::{self, Contents, SaveTarget};
use crate::storage::source::Source;
use crate::view::appearance::Appearance;
use crate::view::preview::Preview;
use crate::{export, tab};

impl Workbench {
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
            Action::OpenAll(files) => self.open_all(files),
            Action::ListUnsavedWork => self.autosave(AutosaveEvent::List),
            Action::Restore(unsaved) => self.autosave(AutosaveEvent::Restore(vec![unsaved.key])),
            Action::DeleteUnsavedWork(unsaved) => self.autosave(AutosaveEvent::Delete(unsaved.key)),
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
        self.autosave(AutosaveEvent::Change);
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
        let queue = &mut self.shared.queue.for_tab(TabId::NONE, 0);
        if let Some(soups) = self
            .soups
            .as_ref()
            .filter(|it| it.is_running && !queue.is_pending(JobKind::SearchSoups))
        {
            soups.go_on(queue, self.settings);
        }
        self.autosave(AutosaveEvent::Tick(now));
        let next_autosave = self.autosave_due.map(|due| due.saturating_sub(now));
        [next_for_tab, next_autosave, self.shared.queue.next_poll()].into_iter().flatten().min()
    }

    /// Finishes saving, and autosaves what is unsaved. Call it before the program ends.
    pub fn close(&mut self) {
        self.act(Action::Pause);
        self.shared.queue.cancel(|pending| !pending.header.kind.stores_work());
        self.autosave_now();
        self.user_data.write_preferences().unwrap_or_else(|problem| self.notify(problem.into()));
    }

    /// Passes an event to the autosave, if there is one.
    fn autosave(&mut self, event: AutosaveEvent) {
        (self.tell_autosave)(self, event);
    }

    /// Takes the replies that the queue has received.
    pub(super) fn receive_replies(&mut self, now: Duration) {
        while let Some(reply) = self.shared.queue.take_reply() {
            self.change_count += u64::from(reply.header.kind != JobKind::Autosave);
            self.receive(reply, now);
            self.autosave(AutosaveEvent::Change);
        }
    }

    /// Deals with the part of a reply that concerns files, and passes the rest to its tab.
    fn receive(&mut self, reply: Reply, now: Duration) {
        match (reply.header.kind, reply.result) {
            (JobKind::Autosave, result) => {
                self.autosave(AutosaveEvent::Reply(reply.header.revision as u32, result.into()))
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
            (_, result) => {
                if let Ok(Output::Opened { file: Some(path), .. }) = &result {
                    self.user_data.preferences.add_recent_file(path);
                }
                let (reply, appearance) =
                    (Reply { header: reply.header, result }, self.appearance());
                if let Some(tab) = self.tabs.with_id(reply.header.tab) {
                    let is_opening = reply.header.kind == JobKind::Open;
                    tab::receive(tab, reply, appearance, now, &mut self.shared);
                    if is_opening {
                        tab.recognise_own_names(&self.user_data.preferences.own_names);
                    }
                }
            }
        }
    }

    /// Sets the colours and overlays. Turning "Why?" on zooms in until its numbers can be read.
    fn set_appearance(&mut self, appearance: Appearance) {
        if appearance.why && !self.appearance().why {
            self.tabs.shown_mut().enlarge_cells_to(self.legible_cell_size);
        }
        self.user_data.preferences.appearance = appearance;
    }

    /// Opens the first pattern among some files in the tab shown, and each other in a new tab.
    fn open_all(&mut self, files: Vec<Source>) {
        let (rules, patterns): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|it| it.rule_name().is_some());
        rules.iter().for_each(|file| self.shared.rules.add(file));
        if patterns.is_empty() {
            rules.into_iter().take(1).for_each(|file| self.act(Action::Open(file)));
        }
        for (index, pattern) in patterns.into_iter().enumerate() {
            if index > 0 {
                self.act(Action::Tabs(TabAction::New));
            }
            self.act(Action::Open(pattern));
        }
    }

    /// Starts saving the world, in the format that the path's extension names.
    fn save(&mut self, mut path: PathBuf) -> Result<(), Problem> {
        let contents =
            Contents::Pattern(self.tab().world().clone(), save::choose_format(&mut path)?);
        self.user_data.preferences.add_own_names(self.tabs.shown().own_names());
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
                Offer::Restore(window) => {
                    self.autosave(AutosaveEvent::Answer(window.clone()));
                    self.autosave(AutosaveEvent::Restore(window.tabs));
                }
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
            if let Offer::Restore(window) = offer {
                self.autosave(AutosaveEvent::Answer(window));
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
