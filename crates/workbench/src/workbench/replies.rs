//! Takes each reply from the background, and starts the work that is due.

use std::time::Duration;

use super::definition::{AutosaveEvent, Workbench};
use crate::background::jobs::{Opened, Written};
use crate::background::{Header, JobKind, Output, Reply, Role, TabId};
use crate::notice::Notice;

impl Workbench {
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

    /// Takes the replies that the queue has received.
    pub(super) fn receive_replies(&mut self, now: Duration) {
        while let Some(reply) = self.shared.queue.take_reply() {
            self.change_count += u64::from(reply.header.kind.role() != Role::Autosaving);
            self.receive(reply, now);
            self.shared.queue.waiter = None;
            self.autosave(AutosaveEvent::Change);
        }
    }

    /// Takes a reply that concerns files or several tabs, and passes any other to its tab.
    fn receive(&mut self, Reply { header, result }: Reply, now: Duration) {
        match result {
            _ if header.kind.role() == Role::Autosaving => {
                self.autosave(AutosaveEvent::Reply(header.revision as u32, result.into()));
            }
            _ if header.kind == JobKind::DrawPreview => {
                let made =
                    if let Ok(Output::DrawPreview(made)) = result { Some(made) } else { None };
                if let Some((_, preview)) = &mut self.preview {
                    *preview = Some(made.unwrap_or_default());
                }
            }
            Ok(Output::SearchFolder((found, goes_on))) => {
                if goes_on {
                    self.search_folder(found.subject.clone());
                }
                self.folder_search = found;
            }
            Ok(Output::SearchSoups(stretch)) => {
                if let Some(soups) = &mut self.soups {
                    soups.receive(stretch.findings);
                }
            }
            Err(problem) if header.kind == JobKind::SearchSoups => {
                self.soups = None;
                self.notify(problem.into());
            }
            Ok(Output::Find((sentence, found))) => {
                self.tabs.receive_answer(header.tab, &sentence, found, &mut self.shared);
            }
            Ok(Output::Save(written) | Output::Export(written)) => {
                self.note_written(written, header)
            }
            _ => self.pass_to_tab(Reply { header, result }, now),
        }
    }

    /// Records that a file has been written, and says so.
    fn note_written(&mut self, written: Written, header: Header) {
        if let Some(path) = &written.pattern_file {
            self.user_data.preferences.add_recent_file(path);
            self.tabs.forget_file(path);
        }
        if let Some((saved, tab)) = written.saved.zip(self.tabs.with_id(header.tab)) {
            tab.record_save(saved, header.revision);
        }
        if let Some(browser) = self.browser_storage() {
            browser.downloads.extend(written.download);
        }
        self.notify(Notice::info(written.message));
    }

    /// Gives a reply to its tab. A file that has been opened is remembered.
    fn pass_to_tab(&mut self, reply: Reply, now: Duration) {
        if let Ok(Output::Open(Opened { file: Some(path), .. })) = &reply.result {
            self.user_data.preferences.add_recent_file(path);
        }
        let appearance = self.appearance();
        let is_opening = reply.header.kind == JobKind::Open;
        let Some(tab) = self.tabs.with_id(reply.header.tab) else { return };
        tab.receive(reply, appearance, now, &mut self.shared);
        if is_opening {
            tab.recognise_own_names(&self.user_data.preferences.own_names);
        }
    }
}
