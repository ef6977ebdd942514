//! What a web page uses in place of threads and files.

use lifescope_core::Board;
use lifescope_core::picture::Theme;
use lifescope_workbench::{Action, Appearance, Source};

use crate::stores::Store;
use crate::{GLIDER, User, moved};

/// Starts on an empty grid in a browser, which has stored these preferences.
fn visit(preferences: &str) -> User {
    let mut user = User::drawing(&[]);
    user.workbench.use_browser(preferences, "page".into());
    user
}

/// A download and a link each bring back the same world, on either board.
#[test]
fn carries_a_world_without_files() {
    for board in [Board::GRID, Board::INFINITE] {
        let mut user = User::on(board, &moved(&GLIDER, 20, -30));
        user.workbench.use_browser("", "page".into());
        user.go_to(7);
        user.perform(Action::Save("no-folder/mine.rle".into()));
        let download = user.workbench.browser_storage().unwrap().downloads.remove(0);
        assert_eq!((download.name.as_str(), user.workbench.recent_files().len()), ("mine.rle", 0));
        for action in [
            Action::Open(Source::Link(user.workbench.link_text().unwrap())),
            Action::Open(Source::Upload(download.name, download.bytes.into())),
        ] {
            let mut other = visit("");
            other.perform(action);
            assert_eq!(other.world(), user.world());
        }
    }
}

/// The last visit's work is offered over a link too, and until the offer is answered.
#[test]
fn offers_the_work_of_an_earlier_visit() {
    for (answer, is_offered_again) in [(Action::Dismiss, false), (Action::Fit, true)] {
        let [_, mut store] = Store::both();
        store.add("1-2.json", include_str!("../samples/work-1.json"));
        let mut user = visit("");
        user.act(Action::Open(Source::Link("block".into())));
        store.wait(&mut user, 0);
        assert_eq!(user.cells().len(), 4);
        user.says("There is unsaved work");
        store.perform(&mut user, answer);
        let mut user = store.reopen(user);
        assert_eq!((user.notice().is_some(), store.list(&mut user).len()), (is_offered_again, 1));
    }
}

/// Each of two pages stores only the preferences that were changed in it.
#[test]
fn two_pages_keep_each_others_preferences() {
    let [mut first, mut second] = [(); 2].map(|()| visit(""));
    let plain = Appearance::default();
    first.act(Action::SetAppearance(Appearance { theme: Theme::Light, ..plain }));
    let stored = first.workbench.updated_preferences_text("").unwrap();
    assert_eq!(second.workbench.updated_preferences_text(&stored), None);
    second.act(Action::SetAppearance(Appearance { grid: false, ..plain }));
    let stored = second.workbench.updated_preferences_text(&stored).unwrap();
    let expected = Appearance { theme: Theme::Light, grid: false, ..plain };
    assert_eq!(visit(&stored).workbench.appearance(), expected);
}

/// A pattern and its rule file open together, or one after the other in either order.
#[test]
fn opens_a_pattern_with_its_rule_file() {
    let table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    let upload = |name: &str, text: &str| Source::Upload(name.into(), text.as_bytes().into());
    let pattern = upload("dot.rle", "x = 1, y = 1, rule = Mine\nA!");
    for rule in
        [upload("Mine.rule", &format!("@RULE Mine\n@TABLE\n{table}")), upload("Mine.table", table)]
    {
        let orders = [[pattern.clone(), rule.clone()], [rule, pattern.clone()]];
        let apart = orders.clone().map(|files| files.map(Action::Open).to_vec());
        let together = orders.map(|files| vec![Action::OpenAll(files.into())]);
        for actions in apart.into_iter().chain(together) {
            let mut user = visit("");
            actions.into_iter().for_each(|action| user.perform(action));
            user.perform(Action::Step);
            assert_eq!(
                (user.title(), user.world().pattern().highest_state()),
                ("dot.rle".into(), 2)
            );
        }
    }
}
