//! Finding patterns, and searching soups.

use lifescope_core::Board;
use lifescope_workbench::{Action, Change, Tool, Wanted};

use crate::{BLINKER, GLIDER, User};

/// Stepping back from the start offers a parent, which becomes the pattern and can be undone.
#[test]
fn step_back_offers_a_parent() {
    let mut user = User::drawing(&GLIDER);
    user.perform(Action::StepBack);
    user.accept("Find what came before");
    user.says("Found a parent");
    assert_ne!(user.cells(), GLIDER);
    user.perform(Action::Step);
    assert_eq!(user.cells(), GLIDER);
}

/// A search of the selection keeps the marked cells, and says so if nothing fits.
#[test]
fn the_selection_is_searched_around_marked_cells() {
    let mut user = User::on(Board::INFINITE, &BLINKER);
    user.act(Action::SelectAll);
    user.act(Action::Change(Change::Mark));
    user.act(Action::Cancel);
    user.act(Action::SetTool(Tool::Select));
    user.drag((-3, -3), (3, 3));
    let wanted = Wanted { period: 1, shift: (0, 0), is_mirrored: false, keeps_live_cells: false };
    user.perform(Action::Find(Wanted { period: 3, shift: (0, 1), ..wanted }));
    user.says("No such ship fits in 7×7 with those cells fixed.");
    user.perform(Action::Find(wanted));
    let found = user.world().live_cells();
    assert!(BLINKER.iter().all(|&(x, y)| user.world().pattern().get(x, y) == 3));
    assert_eq!(found.advance(1).unwrap().pattern(), found.pattern());
}

/// A soup search lists its finds rarest first, and each one's soup makes it.
#[test]
fn soups_are_searched_and_opened() {
    let mut user = User::drawing(&[]);
    user.act(Action::SearchSoups(1));
    while user.workbench.soup_search().unwrap().findings().soups() < 5 {
        user.workbench.tick(Default::default());
    }
    user.perform(Action::PauseSoups);
    let finds = user.workbench.soup_search().unwrap().finds();
    assert!(finds.is_sorted_by_key(|find| find.tally.count));
    let (code, soup) = (finds[0].tally.apgcode.to_owned(), finds[0].soup.clone());
    user.perform(Action::Open(soup));
    assert!(user.world().identify().unwrap().census.unwrap().count(&code) > 0);
}
