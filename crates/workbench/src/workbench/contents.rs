//! Hands out what the tabs hold, and takes it back changed, as one step that Undo takes back.

use lifescope_core::World;

use super::definition::{AutosaveEvent, Workbench};
use crate::action::Action;
use crate::background::TabId;
use crate::tab::{Tab, TabContents, UndoPosition};

/// A change to several tabs at once, or to which tabs there are. No one tab can undo it.
pub struct TabsChange {
    /// The tabs that were open before it, or after it once it is undone.
    other_order: Vec<TabId>,
    /// The one of those that was shown.
    other_shown: TabId,
    /// Those of them that are not open now.
    spare: Vec<Tab>,
    /// The tabs that are open both before and after it, and have an undo step for it.
    edited: Vec<TabId>,
    /// How it left each open tab. Those that it did not touch have no position.
    left: Vec<(TabId, Option<UndoPosition>)>,
    is_undone: bool,
}

impl Workbench {
    /// Makes a workbench that only shows some contents, of which there is at least one.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn showing(contents: &[TabContents], shown: usize, appearance: crate::Appearance) -> Self {
        let mut workbench =
            Self::for_playing(World::default(), Default::default(), crate::Runner::Inline);
        workbench.user_data.preferences.appearance = appearance;
        let mut tabs = Vec::new();
        for one in contents {
            let mut tab = workbench.tabs.make(one.world.clone());
            tab.take_name_and_selection(one);
            tab.take_controls(one);
            tabs.push(tab);
        }
        let order: Vec<TabId> = tabs.iter().map(Tab::id).collect();
        workbench.tabs.arrange(&order, order[shown], &mut tabs, &mut workbench.shared);
        workbench
    }

    /// Returns what each tab holds.
    pub fn contents(&self) -> Vec<TabContents> {
        self.tabs().iter().map(Tab::contents).collect()
    }

    /// Makes to the tabs the changes that turned their contents from `before` into `after`, and
    /// shows one of those. If the tab shown cannot undo all that, this returns what can.
    pub fn set_contents(
        &mut self,
        before: &[TabContents],
        after: &[TabContents],
        shown: usize,
    ) -> Option<TabsChange> {
        let earlier = |tab: Option<u32>| before.iter().find(|it| it.tab == tab);
        let is_changed = |it: &TabContents| it.is_changed_among(before);
        let is_rearranged = !before.iter().map(|it| it.tab).eq(after.iter().map(|it| it.tab));
        let changes_others =
            after.iter().enumerate().any(|(index, it)| index != shown && is_changed(it));
        let needs_record = is_rearranged || changes_others;
        let mut change = TabsChange {
            other_order: self.tabs().iter().map(Tab::id).collect(),
            other_shown: self.tab().id(),
            spare: Vec::new(),
            edited: Vec::new(),
            left: Vec::new(),
            is_undone: false,
        };
        let mut order = Vec::new();
        for (index, contents) in after.iter().enumerate() {
            let Some(tab) = contents.tab.and_then(|id| self.tabs.with_id(TabId(id))) else {
                let tab = self.make_tab(contents);
                order.push(tab.id());
                change.spare.push(tab);
                continue;
            };
            // Undo and Redo are offered only in a tab that has a step of its own.
            let offers_undo = needs_record && (index == shown || tab.id() == change.other_shown);
            if offers_undo || is_changed(contents) {
                tab.take_document(contents, &mut self.shared);
                change.edited.push(tab.id());
            }
            tab.take_controls(contents);
            order.push(tab.id());
        }
        // A search may have opened a tab in the meantime.
        order.extend(change.other_order.iter().filter(|id| earlier(Some(id.0)).is_none()));
        self.tabs.arrange(&order, order[shown], &mut change.spare, &mut self.shared);
        self.finish_tabs_change(&mut change);
        self.replace_drafts();
        needs_record.then_some(change)
    }

    /// Undoes or redoes a change, as `action` asks, and says whether it did. It does not if the tab
    /// shown has no part in the change, or the tabs are no longer as that left them.
    pub fn reverse(&mut self, change: &mut TabsChange, action: &Action) -> bool {
        let reversal = if change.is_undone { Action::Redo } else { Action::Undo };
        let applies = *action == reversal
            && !self.tab().pointer().has_paste()
            && change.touches(self.tab().id())
            && change.left == self.undo_positions(change);
        if !applies {
            return false;
        }
        for &id in &change.edited {
            if let Some(tab) = self.tabs.with_id(id) {
                // Neither action is ever refused.
                _ = tab.act(reversal.clone(), &mut self.shared);
            }
        }
        let order = self.tabs().iter().map(Tab::id).collect();
        let order = std::mem::replace(&mut change.other_order, order);
        let shown = std::mem::replace(&mut change.other_shown, self.tab().id());
        self.tabs.arrange(&order, shown, &mut change.spare, &mut self.shared);
        change.is_undone = !change.is_undone;
        self.finish_tabs_change(change);
        true
    }

    /// Makes a tab that holds some contents, and is not yet open.
    pub(super) fn make_tab(&mut self, contents: &TabContents) -> Tab {
        let mut tab = self.tabs.make(World::default());
        tab.take_document(contents, &mut self.shared);
        tab.take_controls(contents);
        tab
    }

    /// Notes how a change has left the tabs, and has them autosaved.
    fn finish_tabs_change(&mut self, change: &mut TabsChange) {
        change.left = self.undo_positions(change);
        self.change_count += 1;
        self.autosave(AutosaveEvent::Change);
    }

    /// Lists the open tabs, with the undo position of each that has a part in a change.
    fn undo_positions(&self, change: &TabsChange) -> Vec<(TabId, Option<UndoPosition>)> {
        let position =
            |tab: &Tab| change.touches(tab.id()).then(|| tab.undo_position(change.is_undone));
        self.tabs().iter().map(|tab| (tab.id(), position(tab))).collect()
    }
}

impl TabsChange {
    /// Says whether it has edited or opened a tab that is open.
    fn touches(&self, id: TabId) -> bool {
        self.edited.contains(&id) || !self.other_order.contains(&id)
    }
}
