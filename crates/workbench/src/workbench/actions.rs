//! Takes each action. It does those that concern files or several tabs, and passes the rest to the
//! tab shown.

use super::definition::{AutosaveEvent, Workbench};
use super::outcome::{JobHandle, Outcome};
use crate::action::{Action, TabAction};
use crate::background::JobKind;
use crate::notice::{Notice, Offer};
use crate::soups::SoupSearch;
use crate::storage::source::Source;
use crate::tab::Tab;
use crate::view::appearance::Appearance;

impl Workbench {
    /// Does an action, or starts to. If it is refused, the notice that says why is returned and
    /// not shown.
    pub fn act(&mut self, action: Action) -> Result<Outcome, Notice> {
        let is_hover = matches!(action, Action::Point(_)) && !self.tab().pointer().is_busy();
        self.change_count += u64::from(!is_hover);
        let (mut job, waiter) = JobHandle::new();
        self.shared.queue.waiter = Some(waiter);
        let result = self.try_action(action);
        self.shared.queue.waiter = None;
        self.autosave(AutosaveEvent::Change);
        result?;
        Ok(if job.result() == Some(Ok(())) { Outcome::Done } else { Outcome::Started(job) })
    }

    /// Finishes saving, and autosaves what is unsaved. Call it before the program ends.
    pub fn close(&mut self) {
        self.act_or_notify(Action::Pause);
        self.shared.queue.cancel(|pending| !pending.header.kind.role().stores_work());
        self.autosave_now();
        self.user_data.write_preferences().unwrap_or_else(|problem| self.notify(problem.into()));
    }

    /// Does an action that concerns the whole workbench, or passes it to the tab shown.
    fn try_action(&mut self, action: Action) -> Result<(), Notice> {
        let may_empty_tab = matches!(action, Action::Reset | Action::Tabs(_));
        match action {
            Action::SetAppearance(appearance) => self.set_appearance(appearance),
            Action::Save(path) => self.save(path)?,
            Action::Export(path) => self.export(path)?,
            Action::Accept(index) => self.accept(index)?,
            Action::Dismiss => self.dismiss(),
            Action::OpenAll(files) => self.open_all(files)?,
            Action::SearchFolder(folder, words) => self.search_folder((folder, words)),
            Action::ListUnsavedWork => self.autosave(AutosaveEvent::List),
            Action::Restore(unsaved) => self.autosave(AutosaveEvent::Restore(vec![unsaved.key])),
            Action::DeleteUnsavedWork(unsaved) => self.autosave(AutosaveEvent::Delete(unsaved.key)),
            Action::Stop => self.stop()?,
            Action::Cancel => self.cancel()?,
            Action::SearchSoups(seed) => self.search_soups(seed),
            Action::PauseSoups => self.soups.iter_mut().for_each(|soups| soups.is_running = false),
            Action::Tabs(action) => self.tabs.act(action, &mut self.shared),
            other => self.tabs.shown_mut().act(other, &mut self.shared)?,
        }
        if may_empty_tab {
            self.enlarge_for_fingers();
        }
        Ok(())
    }

    /// Goes on with the last soup search if that was of the present rule, or else starts one.
    fn search_soups(&mut self, seed: u64) {
        let rule = self.tab().world().live_cells().rule().clone();
        let earlier = self.soups.take().filter(|soups| *soups.rule() == rule);
        let soups = self.soups.insert(earlier.unwrap_or_else(|| SoupSearch::new(rule, seed)));
        soups.is_running = true;
        self.shared.queue.cancel(|pending| pending.header.kind == JobKind::SearchSoups);
    }

    /// Sets the colours and overlays. Turning "Why?" on zooms in until its numbers can be read,
    /// and turning it off zooms back.
    fn set_appearance(&mut self, appearance: Appearance) {
        if appearance.why && !self.appearance().why {
            self.tabs.shown_mut().zoom_for_counts(self.legible_cell_size);
        } else if !appearance.why {
            self.tabs.all_mut().iter_mut().for_each(Tab::zoom_back);
        }
        self.user_data.preferences.appearance = appearance;
    }

    /// Opens the first pattern among some files in the tab shown, and each other in a new tab.
    fn open_all(&mut self, files: Vec<Source>) -> Result<(), Notice> {
        let (rules, patterns): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|it| it.rule_name().is_some());
        rules.iter().for_each(|file| self.shared.rules.add(file));
        if let Some(rule) = rules.into_iter().next().filter(|_| patterns.is_empty()) {
            self.try_action(Action::Open(rule))?;
        }
        for (index, pattern) in patterns.into_iter().enumerate() {
            if index > 0 {
                self.try_action(Action::Tabs(TabAction::New))?;
            }
            self.try_action(Action::Open(pattern))?;
        }
        Ok(())
    }

    /// Closes the notice and accepts one of its offers, if it has one with that index.
    fn accept(&mut self, index: usize) -> Result<(), Notice> {
        let offer = self.tab().notice().and_then(|notice| notice.offers.get(index));
        let Some(offer) = offer.cloned() else { return Ok(()) };
        self.tabs.shown_mut().take_notice();
        match offer {
            Offer::Restore(window) => {
                self.autosave(AutosaveEvent::Answer(window.clone()));
                self.autosave(AutosaveEvent::Restore(window.tabs));
                Ok(())
            }
            Offer::OpenGliders(gliders) => {
                self.try_action(Action::Tabs(TabAction::New))?;
                self.try_action(Action::Open(gliders))
            }
            Offer::Reopen => self.try_action(Action::Tabs(TabAction::Reopen)),
            _ => self.tabs.shown_mut().accept(offer, &mut self.shared),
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
    fn stop(&mut self) -> Result<(), Notice> {
        if self.tab().playback().destination().is_some() {
            return self.try_action(Action::Pause);
        }
        let Some((awaited, _)) = self.shared.queue.awaited(self.tab().id()) else { return Ok(()) };
        self.shared.queue.cancel(|pending| pending.header == awaited);
        match awaited.kind {
            JobKind::Identify => self.try_action(Action::StopIdentifying)?,
            JobKind::Find => self.notify(Notice::info("Stopped the search, with no answer yet.")),
            _ => {}
        }
        Ok(())
    }

    /// Cancels one thing, in the order that [`Action::Cancel`] gives.
    fn cancel(&mut self) -> Result<(), Notice> {
        let tab = self.tab();
        let is_busy = tab.pointer().is_busy();
        let has_notice = tab.notice().is_some();
        // A search may have taken hours, so a key that could mean something else does not stop it.
        let stops = |kind| kind != JobKind::Find || !(is_busy || has_notice);
        let awaited = self.shared.queue.awaited(tab.id());
        if tab.playback().destination().is_some() || awaited.is_some_and(|it| stops(it.0.kind)) {
            self.stop()
        } else if has_notice && !is_busy {
            self.dismiss();
            Ok(())
        } else {
            self.tabs.shown_mut().act(Action::Cancel, &mut self.shared)
        }
    }
}
