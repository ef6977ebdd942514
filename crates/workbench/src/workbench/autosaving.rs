//! Autosaves the tabs and whatever has left them, and restores what was stored.

use std::path::Path;
use std::time::Duration;

use super::definition::{AutosaveEvent, Workbench};
use crate::action::TabAction;
use crate::background::{JobKind, Output, TabId, jobs};
use crate::notice::{Notice, Offer};
use crate::problem::Problem;
use crate::storage::autosave::listing::{UnsavedWork, age_name};
use crate::storage::autosave::record::StoredTabs;
use crate::storage::autosave::store::{Outcome, StoreReply, StoreRequest};
use crate::tab::TabContents;

/// How the notice of a failed autosave starts.
const FAILURE: &str = "Some work could not be autosaved";

impl Workbench {
    /// The time between autosaves, while there are changes.
    pub const AUTOSAVE_INTERVAL: Duration = Duration::from_secs(3);

    /// Stores the preferences and unsaved work in a folder, and offers the work last left there,
    /// unless the user has asked for a pattern.
    pub fn use_folder(&mut self, folder: &Path) {
        self.user_data.use_folder(folder).unwrap_or_else(|problem| self.notify(problem.into()));
        self.tabs.shown_mut().recognise_own_names(&self.user_data.preferences.own_names);
        self.tell_autosave = Self::handle_autosave_event;
        self.owes_offer = self.tab().is_blank();
    }

    /// Uses a browser's storage and downloads in place of files, and offers the work last left
    /// there. The page has read the text of the preferences, and has a name that no other page has.
    pub fn use_browser(&mut self, preferences: &str, page_name: String) {
        self.user_data.use_browser(preferences, page_name);
        self.tell_autosave = Self::handle_autosave_event;
        self.owes_offer = true;
    }

    /// Lists the unsaved work that is in no tab, the latest first. Returns `None` until the store
    /// has been read. [`crate::Action::ListUnsavedWork`] reads it again.
    pub fn unsaved_work(&self) -> Option<Vec<UnsavedWork>> {
        self.user_data.autosave.as_ref().map_or(Some(Vec::new()), |it| it.unsaved_work())
    }

    /// Says why some work could not be autosaved, until all of it has been. While there is a reason,
    /// a front end must show that, and ask before it closes.
    pub fn autosave_failure(&self) -> Option<String> {
        let cause = self.user_data.autosave.as_ref()?.failure()?;
        Some(format!("{FAILURE}: {cause}."))
    }

    /// Autosaves every change at once, as when the user is about to leave. In a folder it waits for
    /// the writes, and a web page finds them in its requests.
    pub fn autosave_now(&mut self) {
        self.wait_for_folder();
        self.update_autosave(true);
        self.user_data.autosave.iter_mut().for_each(|autosave| autosave.encode_now());
        self.send_autosave_work();
        self.wait_for_folder();
    }

    /// Autosaves the contents that differ from what they were `before`, beside the tabs, which stay
    /// as they are. These drafts are kept until the tabs are stored after [`Self::set_contents`].
    pub fn autosave_drafts(&mut self, before: &[TabContents], now: &[TabContents], shown: usize) {
        let draft = |contents: &TabContents| {
            let tab = contents.is_changed_among(before).then(|| self.make_tab(contents))?;
            tab.to_stored(false).1
        };
        let drafts = now.iter().map(draft).collect();
        let Some(autosave) = &mut self.user_data.autosave else { return };
        autosave.set_drafts(drafts, shown);
        self.update_autosave(false);
        self.send_autosave_work();
    }

    /// Has the tabs stored in place of any drafts.
    pub(super) fn replace_drafts(&mut self) {
        let Some(autosave) = &mut self.user_data.autosave else { return };
        autosave.replace_drafts(self.tabs.to_stored(), self.tabs.shown().document_id());
        self.send_autosave_work();
    }

    /// Takes a reply from the store of autosaves.
    pub fn receive_from_store(&mut self, reply: StoreReply) {
        let had_failed = self.autosave_failure().is_some();
        let Some(autosave) = &mut self.user_data.autosave else { return };
        match reply.0 {
            Outcome::Written(serial, failure) => {
                autosave.finish_write(serial, failure);
                // It may have failed, or the tab may have changed meanwhile.
                self.autosave_change_count = None;
            }
            Outcome::Listed(records, damage) => {
                autosave.receive_listing(records);
                self.change_count += 1;
                damage.into_iter().for_each(|problem| self.notify(problem.into()));
            }
            Outcome::Read(records) => self.show_restored(records),
        }
        self.mark_unstored_tabs();
        match (had_failed, self.autosave_failure()) {
            (false, Some(text)) => self.notify(Notice::error(text + "\nSave it to a file.")),
            (true, None) => self.notify(Notice::aside("All your work is autosaved again.")),
            _ => {}
        }
        self.send_autosave_work();
    }

    /// Does what an event calls for. Documents that have left their tabs are stored at once.
    fn handle_autosave_event(&mut self, event: AutosaveEvent) {
        let is_listing = matches!(event, AutosaveEvent::List);
        if is_listing || !self.shared.put_away.is_empty() {
            self.update_autosave(false);
        }
        let Some(autosave) = &mut self.user_data.autosave else { return };
        match event {
            AutosaveEvent::Change => {}
            AutosaveEvent::Tick(now) => self.tick_autosave(now),
            AutosaveEvent::List => autosave.requests.push(StoreRequest::List),
            AutosaveEvent::Restore(keys) => self.restore(keys),
            AutosaveEvent::Delete(key) => autosave.remove(key),
            AutosaveEvent::Answer(window) => autosave.mark_seen(&window),
            AutosaveEvent::Reply(serial, result) => match *result {
                Ok(Output::Encode(text)) => autosave.receive_text(serial, text),
                Ok(Output::Store(Some(reply))) => self.receive_from_store(reply),
                Ok(_) => {}
                Err(why) => {
                    self.receive_from_store(StoreReply(Outcome::Written(serial, Some(why))))
                }
            },
        }
        self.send_autosave_work();
    }

    /// Writes any changed preferences, schedules an autosave after a change, and starts one that is
    /// due.
    fn tick_autosave(&mut self, now: Duration) {
        self.user_data.write_preferences().unwrap_or_else(|problem| self.notify(problem.into()));
        self.offer_last_window();
        if self.autosave_due.take_if(|due| *due <= now).is_some() {
            self.update_autosave(false);
        }
        if self.autosave_change_count.replace(self.change_count) != Some(self.change_count) {
            self.autosave_due.get_or_insert(now + Self::AUTOSAVE_INTERVAL);
        }
    }

    /// Brings back the records with some keys, or asks the store for them.
    fn restore(&mut self, keys: Vec<String>) {
        let Some(autosave) = &mut self.user_data.autosave else { return };
        let held = keys.iter().map(|key| Some((key.clone(), Ok(autosave.held_tabs(key)?))));
        match held.collect() {
            Some(records) => self.show_restored(records),
            None => autosave.requests.push(StoreRequest::Read(keys)),
        }
    }

    /// Opens a tab for each one in some records, and says if anything is missing from them.
    fn show_restored(&mut self, records: Vec<(String, Result<StoredTabs, Problem>)>) {
        let Some(autosave) = &mut self.user_data.autosave else { return };
        let mut to_show = None;
        let mut notice = None;
        for (key, stored) in records {
            if autosave.is_incomplete(&key) {
                let text = "The last changes to this work could not be stored, and are missing.";
                notice = Some(Notice::error(text));
            }
            let Ok(stored) = stored.map_err(|problem| notice = Some(problem.into())) else {
                continue;
            };
            let mut documents = Vec::new();
            for (index, tab) in stored.tabs.into_iter().enumerate() {
                self.tabs.restore(tab, &mut self.shared);
                documents.push(self.tabs.shown().document_id());
                if index == stored.shown && (to_show.is_none() || autosave.was_shown(&key)) {
                    to_show = Some(self.tabs.index());
                }
            }
            autosave.note_restored(key, &documents);
        }
        to_show
            .into_iter()
            .for_each(|index| self.tabs.act(TabAction::Show(index), &mut self.shared));
        self.change_count += 1;
        self.update_autosave(false);
        if let Some(notice) = notice {
            self.shared.queue.report_failure(&notice.text);
            self.notify(notice);
        }
    }

    /// Offers the tabs that the last window left, once nothing would cover or replace the offer.
    fn offer_last_window(&mut self) {
        let is_opening = self.tabs.shown().queue(&mut self.shared).is_pending(JobKind::Open);
        if !self.owes_offer || is_opening || self.tab().notice().is_some() {
            return;
        }
        let Some(offer) = self.user_data.autosave.as_ref().and_then(|it| it.offer()) else {
            return;
        };
        self.owes_offer = false;
        if let Some(window) = offer {
            let text = format!("There is unsaved work from {}.", age_name(window.age));
            self.notify(Notice::aside(text).offering(Offer::Restore(window)));
        }
    }

    /// Tells the autosave what has left the tabs, and what they hold now.
    fn update_autosave(&mut self, is_urgent: bool) {
        let put_away = std::mem::take(&mut self.shared.put_away);
        let Some(autosave) = &mut self.user_data.autosave else { return };
        put_away.into_iter().for_each(|document| autosave.put_away(document));
        autosave.update(self.tabs.to_stored(), self.tabs.shown().document_id(), is_urgent);
        self.mark_unstored_tabs();
    }

    /// Tells each tab whether its autosave has failed.
    fn mark_unstored_tabs(&mut self) {
        let Some(autosave) = &self.user_data.autosave else { return };
        for tab in self.tabs.all_mut() {
            let is_unstored = autosave.failure_of(tab.document_id()).is_some();
            self.change_count += u64::from(tab.is_unstored != is_unstored);
            tab.is_unstored = is_unstored;
            if tab.notice().is_some_and(|it| it.text.starts_with(FAILURE))
                && autosave.failure().is_none()
            {
                tab.take_notice();
                self.change_count += 1;
            }
        }
    }

    /// Sends the autosave's requests to its store, and starts encoding the records that wait.
    fn send_autosave_work(&mut self) {
        let Some(autosave) = &mut self.user_data.autosave else { return };
        let queue = &mut self.shared.queue;
        for request in std::mem::take(&mut autosave.requests) {
            if let Some(browser) = &mut self.user_data.browser {
                browser.requests.push(request);
            } else if let Some(folder) = self.user_data.folder.clone() {
                let serial =
                    if let StoreRequest::Write { serial, .. } = request { serial } else { 0 };
                queue.for_tab(TabId::NONE, serial.into()).send(jobs::Store(folder, request));
            }
        }
        for (serial, record) in autosave.take_waiting() {
            queue.for_tab(TabId::NONE, serial.into()).send(jobs::Encode(record));
        }
    }

    /// Waits until every save and autosave is on disk, unless this is a web page.
    fn wait_for_folder(&mut self) {
        while self.user_data.browser.is_none() && self.shared.queue.finish_saving() {
            self.receive_replies(Duration::ZERO);
        }
    }
}
