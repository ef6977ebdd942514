//! Finding patterns, and searching soups.

use lifescope_core::Board;
use lifescope_workbench::{Action, Change, Source, Tool, Wanted};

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

/// Opens a pattern, and searches its whole box for a still life.
fn find_still_life_in(rle: &str) -> User {
    let mut user = User::drawing(&[]);
    user.perform(Action::Open(Source::Text(rle.into())));
    user.act(Action::SelectAll);
    let wanted = Wanted { period: 1, shift: (0, 0), is_mirrored: false, keeps_live_cells: false };
    user.perform(Action::Find(wanted));
    user
}

/// The solver knows nothing of fixtures, so a box that has one is refused and left as it is.
#[test]
fn a_box_with_fixtures_is_refused() {
    for (rule, fixture) in [("History", 'F'), ("Super", 'F'), ("Investigator", 'E')] {
        let user = find_still_life_in(&format!("x = 4, y = 4, rule = Life{rule}\n{fixture}3$3.A!"));
        user.says("walls or other fixtures");
        assert_eq!(user.cells().len(), 2);
    }
}

/// A box that reaches into the classic board's border is refused, and one just inside is searched.
#[test]
fn a_box_in_the_border_is_refused() {
    let mut user = User::on(Board::CLASSIC, &[]);
    let wanted = Wanted { period: 2, shift: (0, 0), is_mirrored: false, keeps_live_cells: false };
    user.act(Action::SetTool(Tool::Select));
    for (corner, words) in [(-12, "inside the board's border"), (-11, "Found an oscillator")] {
        user.drag((corner, corner), (corner + 3, corner + 3));
        user.perform(Action::Find(wanted));
        user.says(words);
        user.act(Action::Dismiss);
        user.act(Action::Cancel);
    }
}

/// Coloured cells and labels are not marks, so what is found replaces them.
#[test]
fn colours_and_labels_are_replaced_by_what_is_found() {
    let user = find_still_life_in("x = 2, y = 2, rule = LifeSuper\nR$.I!");
    let states = user.world().pattern().cells().unwrap().map(|cell| cell.state);
    assert_eq!(states.collect::<Vec<_>>(), [1; 4], "only the block fits");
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
    let code = finds[0].tally.apgcode.to_owned();
    let soup = finds[0].soup.clone();
    user.perform(Action::Open(soup));
    assert!(user.world().identify().unwrap().census.unwrap().count(&code) > 0);
}

/// Marks and trails stay on their squares when a parent takes the place of the live cells.
#[test]
fn a_parent_keeps_the_marks() {
    let mut user = User::drawing(&[]);
    user.perform(Action::Open(Source::Text(
        "x = 12, y = 3, rule = LifeHistory\n.C8.DB$2.C$3C!".into(),
    )));
    let before = user.world().clone();
    user.perform(Action::FindParent);
    assert_ne!(user.world().live_cells().pattern(), before.live_cells().pattern());
    user.perform(Action::Step);
    assert_eq!(
        &user.world().pattern().without(&user.world().pattern().without(before.pattern())),
        before.pattern()
    );
}

/// A search warns of live cells beside its box, and not of those further off.
#[test]
fn a_search_warns_of_cells_that_touch_its_box() {
    for (x, is_near) in [(4, true), (5, true), (6, false)] {
        let mut user = User::on(Board::INFINITE, &[(x, 0)]);
        user.act(Action::SetTool(Tool::Select));
        user.drag((0, 0), (3, 3));
        let wanted =
            Wanted { period: 1, shift: (0, 0), is_mirrored: false, keeps_live_cells: false };
        let warns = |user: &User| user.notice().is_some_and(|it| it.text.contains("touch the box"));
        user.act(Action::Find(wanted));
        assert_eq!(warns(&user), is_near);
        user.settle();
        assert!(user.cells().len() > 1 && warns(&user) == is_near);
    }
}

/// A ship of any length needs no selection. It goes on an empty plane, and else in a new tab.
#[test]
fn a_ship_is_found_with_no_box() {
    let wanted = Wanted { period: 4, shift: (2, 0), is_mirrored: false, keeps_live_cells: false };
    let mut user = User::on(Board::INFINITE, &[]);
    user.perform(Action::FindShip(wanted, Some(4)));
    user.says("No such ship of any length fits in width 4.");
    user.perform(Action::FindShip(wanted, None));
    let before = user.world().clone();
    assert_eq!(before.identify().unwrap().name, Some("lightweight spaceship"));
    user.perform(Action::FindShip(wanted, None));
    user.says("It is in a new tab.");
    assert_eq!(*user.world(), before);
}
