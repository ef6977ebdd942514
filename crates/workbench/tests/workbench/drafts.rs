//! The autosaves of what a running script has done so far.

use lifescope_core::{Board, World};
use lifescope_workbench::{Action, TabContents};

use crate::stores::Store;
use crate::{BLINKER, GLIDER, Position, User, cells_of, world_of};

/// Opens a window, and draws one cell. Returns it with what its tabs then hold.
fn start(store: &mut Store) -> (User, Vec<TabContents>) {
    let mut user = store.open();
    user.drag((9, 9), (9, 9));
    store.wait(&mut user, 8);
    let before = user.workbench.contents();
    (user, before)
}

/// Returns the contents of a tab with other cells.
fn edited(tab: &TabContents, cells: &[Position]) -> TabContents {
    let world: World = world_of(cells, Board::GRID);
    TabContents { start: world.clone(), last_edit: world.clone(), world, ..tab.clone() }
}

/// Ends a window without a word, and restores its tabs. Returns the cells of each, the index of the
/// one shown, and how much other work is listed.
fn after_crash(store: &mut Store, user: User) -> (Vec<Vec<Position>>, usize, usize) {
    drop(user);
    let mut user = store.open();
    store.perform(&mut user, Action::Accept(0));
    let tabs = user.workbench.tabs().iter().map(|tab| cells_of(tab.world().pattern())).collect();
    (tabs, user.workbench.tab_index(), store.list(&mut user).len())
}

/// A crash leaves the tabs as they were, and beside them the layers that the script last had.
#[test]
fn the_latest_drafts_outlast_a_crash() {
    for mut store in Store::both() {
        let (mut user, before) = start(&mut store);
        let added = TabContents::new(world_of(&[(1, 1)], Board::INFINITE));
        user.workbench.autosave_drafts(&before, &[edited(&before[0], &BLINKER), added], 1);
        store.wait(&mut user, 0);
        user.workbench.autosave_drafts(&before, &[edited(&before[0], &GLIDER)], 0);
        store.wait(&mut user, 8);
        assert_eq!(after_crash(&mut store, user), (vec![vec![(9, 9)], GLIDER.into()], 1, 0));
    }
}

/// When the script ends, its drafts go, and one Undo takes back all that it did.
#[test]
fn drafts_give_way_to_the_tabs() {
    for mut store in Store::both() {
        let (mut user, before) = start(&mut store);
        user.workbench.autosave_drafts(&before, &[edited(&before[0], &BLINKER)], 0);
        store.wait(&mut user, 0);
        user.workbench.set_contents(&before, &[edited(&before[0], &GLIDER)], 0);
        store.wait(&mut user, 0);
        user.act(Action::Undo);
        assert_eq!(user.cells(), [(9, 9)]);
        assert_eq!(after_crash(&mut store, user), (vec![GLIDER.into()], 0, 0));
    }
}

/// A draft stays while the tab that replaces it cannot be stored.
#[test]
fn a_draft_stays_until_its_tab_is_stored() {
    let [_, mut store] = Store::both();
    let (mut user, before) = start(&mut store);
    user.workbench.autosave_drafts(&before, &[edited(&before[0], &BLINKER)], 0);
    store.wait(&mut user, 0);
    store.fail_from(Some(0));
    user.workbench.set_contents(&before, &[edited(&before[0], &GLIDER)], 0);
    store.wait(&mut user, 8);
    store.fail_from(None);
    assert_eq!(after_crash(&mut store, user), (vec![vec![(9, 9)], BLINKER.into()], 1, 0));
}
