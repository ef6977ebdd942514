//! The tabs that are open, of which one is shown, and those that were lately closed.
//!
//! Only the tab shown runs, so there is one simulation at a time. The tabs share the memory for
//! timelines and undo equally.

use std::path::Path;

use lifescope_core::{Settings, World};

use crate::action::TabAction;
use crate::background::jobs::Finding;
use crate::background::{JobKind, TabId};
use crate::notice::{Notice, Offer};
use crate::storage::autosave::record::TabWork;
use crate::storage::autosave::writer::DocumentWork;
use crate::storage::source::Source;
use crate::tab::{self, Purpose, Shared, Tab};

/// The most closed tabs that can be reopened.
const MOST_CLOSED: usize = 10;

/// The tabs, in the order that they are listed. There is always one.
pub(crate) struct Tabs {
    open: Vec<Tab>,
    shown: usize,
    /// The latest last.
    closed: Vec<Tab>,
    /// How many have been made.
    count: u32,
    settings: Settings,
}

impl Tabs {
    /// Starts with one tab, whose id is 0.
    pub(crate) fn new(first: Tab, settings: Settings) -> Self {
        Self { open: vec![first], shown: 0, closed: Vec::new(), count: 1, settings }
    }

    /// Lists the open tabs.
    pub(crate) fn all(&self) -> &[Tab] {
        &self.open
    }

    /// Lists the open tabs, to change them.
    pub(crate) fn all_mut(&mut self) -> &mut [Tab] {
        &mut self.open
    }

    /// Returns the index of the tab shown.
    pub(crate) fn index(&self) -> usize {
        self.shown
    }

    /// Says whether there is a tab to reopen.
    pub(crate) fn can_reopen(&self) -> bool {
        !self.closed.is_empty()
    }

    /// Returns the tab shown.
    pub(crate) fn shown(&self) -> &Tab {
        &self.open[self.shown]
    }

    /// Returns the tab shown, to change it.
    pub(crate) fn shown_mut(&mut self) -> &mut Tab {
        &mut self.open[self.shown]
    }

    /// Returns the tab with an id, unless it is gone for good.
    pub(crate) fn with_id(&mut self, id: TabId) -> Option<&mut Tab> {
        self.open.iter_mut().chain(&mut self.closed).find(|tab| tab.id() == id)
    }

    /// Tells every tab that a file has been replaced, and no longer holds what it did.
    pub(crate) fn forget_file(&mut self, path: &Path) {
        self.open.iter_mut().chain(&mut self.closed).for_each(|tab| tab.forget_file(path));
    }

    /// Opens, shows or closes a tab.
    pub(crate) fn act(&mut self, action: TabAction, shared: &mut Shared) {
        match action {
            TabAction::New => self.add_empty(shared),
            TabAction::Show(index) if index < self.open.len() => self.show(index, shared),
            TabAction::Close(index) if index < self.open.len() && self.open.len() > 1 => {
                self.close(index, shared)
            }
            TabAction::Reopen => {
                self.closed.pop().into_iter().for_each(|tab| self.add(tab, shared))
            }
            TabAction::Show(_) | TabAction::Close(_) => {}
        }
    }

    /// Takes the answer to a tab's search. If that tab has moved on from the cells that were
    /// searched, what was found goes in a new one.
    pub(crate) fn receive_answer(
        &mut self,
        id: TabId,
        sentence: &str,
        found: Option<Finding>,
        shared: &mut Shared,
    ) {
        let Some(tab) = self.with_id(id) else { return };
        let Some(search) = tab.take_search() else { return };
        match found {
            None => tab.notify(Notice::info(sentence)),
            Some(Finding { text, .. }) if search.purpose == Purpose::Gliders => {
                let offers = [Offer::OpenGliders, Offer::PlaceGliders]
                    .map(|offer| offer(Source::Text(text.clone())));
                tab.notify(offers.into_iter().fold(Notice::info(sentence), Notice::offering));
            }
            Some(found) if search.fits(tab.world()) && !tab.is_running() => {
                tab.show_answer(&search, sentence, &found.cells, shared);
            }
            Some(found) => {
                tab.notify(Notice::info(format!("{sentence}\nIt is in a new tab.")));
                let mut new = self.make(search.world.clone());
                new.show_answer(&search, sentence, &found.cells, shared);
                self.open.push(new);
                self.share_memory();
            }
        }
        if id != self.shown().id() {
            self.shown_mut().notify(Notice::aside("The search in another tab has ended."));
        }
    }

    /// Returns what an autosave stores of each tab. If several have cells, all those are stored, so
    /// that they come back together.
    pub(crate) fn to_stored(&self) -> Vec<DocumentWork> {
        let has_several = self.open.iter().filter(|tab| !tab.is_blank()).count() > 1;
        self.open.iter().map(|tab| tab.to_stored(has_several)).collect()
    }

    /// Shows a tab that was stored. It takes the place of the tab shown, if that is empty.
    pub(crate) fn restore(&mut self, stored: TabWork, shared: &mut Shared) {
        if self.shown().to_stored(true).1.is_some() {
            self.add_empty(shared);
        }
        self.shown_mut().restore(stored, shared);
    }

    /// Opens the tabs with some ids, in that order, and shows one. They are taken from those that
    /// are open and those that are `spare`. The rest become spare, and their work is put away.
    pub(crate) fn arrange(
        &mut self,
        order: &[TabId],
        shown: TabId,
        spare: &mut Vec<Tab>,
        shared: &mut Shared,
    ) {
        self.shown_mut().leave(shared);
        for tab in self.open.iter().filter(|tab| !order.contains(&tab.id())) {
            tab.queue(shared).cancel(JobKind::Find);
            shared.put_away.push(tab.to_stored(false));
        }
        spare.append(&mut self.open);
        for &id in order {
            self.open.extend(spare.extract_if(.., |tab| tab.id() == id));
        }
        self.shown = self.open.iter().position(|tab| tab.id() == shown).unwrap_or(0);
        self.share_memory();
    }

    /// Adds an empty tab with the present rule and board, and shows it.
    fn add_empty(&mut self, shared: &mut Shared) {
        let present = self.shown().world();
        let empty = World::new(Default::default(), present.rule().clone(), present.board());
        let tab = self.make(empty.unwrap_or_default());
        self.add(tab, shared);
    }

    /// Makes a tab with a new id.
    pub(crate) fn make(&mut self, world: World) -> Tab {
        self.count += 1;
        Tab::new(TabId(self.count - 1), world, None, self.settings)
    }

    /// Adds a tab at the end, and shows it.
    fn add(&mut self, tab: Tab, shared: &mut Shared) {
        self.open.push(tab);
        self.show(self.open.len() - 1, shared);
        self.share_memory();
    }

    /// Shows the tab with an index.
    fn show(&mut self, index: usize, shared: &mut Shared) {
        if index != self.shown {
            self.shown_mut().leave(shared);
            self.shown = index;
        }
    }

    /// Closes a tab that is not the only one, and puts its work away. If it had been edited, a
    /// notice offers to reopen it.
    fn close(&mut self, index: usize, shared: &mut Shared) {
        let mut tab = self.open.remove(index);
        tab.leave(shared);
        self.shown = (self.shown - usize::from(index < self.shown)).min(self.open.len() - 1);
        let was_searching = tab.queue(shared).is_pending(JobKind::Find);
        tab.queue(shared).cancel(JobKind::Find);
        if tab.is_edited() || was_searching {
            let loss = if was_searching { "and stopped its search" } else { "which was not saved" };
            let text = format!("Closed {}, {loss}.", tab.name().unwrap_or("a tab"));
            self.shown_mut().notify(Notice::info(text).offering(Offer::Reopen));
        }
        shared.put_away.push(tab.to_stored(false));
        tab.set_history_budget(0);
        self.closed.extend(Some(tab).filter(|tab| !tab.is_blank()));
        self.closed.drain(..self.closed.len().saturating_sub(MOST_CLOSED));
        self.share_memory();
    }

    /// Gives each open tab an equal share of the memory for timelines and undo.
    fn share_memory(&mut self) {
        let share = tab::history_budget(self.settings) / self.open.len();
        self.open.iter_mut().for_each(|tab| tab.set_history_budget(share));
    }
}
