//! What a web page uses in place of threads and files.

use std::time::Duration;

use lifescope_core::Board;
use lifescope_core::picture::Theme;
use lifescope_workbench::{Action, Appearance, Source, UnsavedWork};

use crate::{GLIDER, User, moved};

/// Starts on an empty grid in a browser, which has stored these preferences.
fn visit(preferences: &str) -> User {
    let mut user = User::drawing(&[]);
    user.workbench.use_browser(preferences);
    user
}

/// A download, a link and an autosave each bring back the same world, on either board.
#[test]
fn carries_a_world_without_files() {
    for board in [Board::GRID, Board::INFINITE] {
        let mut user = User::on(board, &moved(&GLIDER, 20, -30));
        user.workbench.use_browser("");
        user.go_to(7);
        let autosave = user.workbench.autosave_text().unwrap().unwrap();
        user.perform(Action::Save("no-folder/mine.rle".into()));
        let download = user.workbench.browser_storage().unwrap().downloads.remove(0);
        assert_eq!((download.name.as_str(), user.workbench.recent_files().len()), ("mine.rle", 0));
        for action in [
            Action::Open(Source::Link(user.workbench.link_text().unwrap())),
            Action::Open(Source::Upload(download.name, download.bytes.into())),
            Action::Restore(UnsavedWork::in_browser(
                "key".into(),
                &autosave,
                Duration::ZERO,
                false,
            )),
        ] {
            let mut other = visit("");
            other.perform(action);
            assert_eq!(other.world(), user.world());
        }
    }
}

/// Work that a page stored as version 1 is offered, and counts as seen only once it is answered.
#[test]
fn offers_the_work_of_an_earlier_visit() {
    let text = include_str!("../samples/work-1.json");
    let work = UnsavedWork::in_browser("key".into(), text, Duration::from_secs(7200), false);
    for (answer, seen, population) in [
        (Action::Accept(0), &["key"][..], 5),
        (Action::Dismiss, &["key"], 0),
        (Action::Press([400, 400]), &[], 1),
    ] {
        let mut user = visit("");
        user.workbench.browser_storage().unwrap().earlier_work.push(work.clone());
        user.workbench.offer_unsaved_work();
        user.settle();
        user.says("from 2 hours ago");
        user.perform(answer);
        assert_eq!(user.workbench.browser_storage().unwrap().seen_keys, seen);
        assert_eq!((user.cells().len(), user.workbench.earlier_work().len()), (population, 1));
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
