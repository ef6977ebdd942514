//! Autosave and preferences.

use std::fs;
use std::path::Path;

use lifescope_core::picture::Theme;
use lifescope_core::{BigInt, Board, Pattern, Rule, Settings, World};
use lifescope_workbench::{Action, Appearance, Runner, Speed, TabAction, Workbench};

use crate::stores::Store;
use crate::{BLINKER, GLIDER, Position, User, moved};

/// Opens a window that keeps its files in a folder, and draws some cells.
fn start(folder: &Path, cells: &[Position]) -> User {
    let mut user = User::drawing(&[]);
    user.workbench.use_folder(folder);
    user.wait(0.05);
    cells.iter().for_each(|&cell| user.drag(cell, cell));
    user
}

/// After a crash or a quit it starts empty, and offers the work: where it had run to, and its
/// start.
#[test]
fn offers_to_restore_unsaved_work() {
    for is_quit in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let mut first = start(folder.path(), &GLIDER);
        first.go_to(8);
        if is_quit {
            first.workbench.close()
        } else {
            first.wait(4.0)
        }
        drop(first);
        let mut second = start(folder.path(), &[]);
        assert_eq!(second.cells(), []);
        second.accept("Restore");
        assert_eq!((second.cells(), second.generation()), (moved(&GLIDER, 2, 2), 8));
        second.perform(Action::Rewind);
        assert_eq!(second.cells(), GLIDER);
    }
}

/// Follow and the speed come back with the work.
#[test]
fn restores_follow_and_the_speed() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = start(folder.path(), &GLIDER);
    first.act(Action::Follow);
    first.act(Action::SetSpeed(Speed::FASTEST));
    first.workbench.close();
    drop(first);
    let mut second = start(folder.path(), &[]);
    second.accept("Restore");
    assert!(second.is_following() && second.playback().speed() == Speed::FASTEST);
}

/// Any world comes back whole: under a rule file, with many states, or far from the origin.
#[test]
fn restores_any_world() {
    let table =
        "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    let states = Pattern::new().with_cell(-12, -12, 2).with_cell(3, 4, 1);
    let far = Pattern::new().with_cell(BigInt::from(1) << 100, 7, 1).with_cell(-5, 0, 1);
    for world in [
        World::new(states, Rule::from_rule_file(table).unwrap(), Board::CLASSIC).unwrap(),
        World::default().with_pattern(far).unwrap().with_generation(99_u8),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut first =
            User::with(Workbench::with_world(world, None, Settings::default(), Runner::Inline));
        first.workbench.use_folder(folder.path());
        first.act(Action::Turn(lifescope_core::Transform::FlipY));
        first.workbench.close();
        let expected = first.world().clone();
        drop(first);
        let mut second = start(folder.path(), &[]);
        second.perform(Action::Accept(0));
        assert_eq!(*second.world(), expected);
    }
}

/// Work that was saved is forgotten. Work that was cleared, or whose offer was dismissed, is listed
/// and not offered.
#[test]
fn offers_only_what_is_wanted() {
    let folder = tempfile::tempdir().unwrap();
    for action in [Action::Reset, Action::Save(folder.path().join("mine.rle"))] {
        let mut user = start(folder.path(), &GLIDER);
        user.wait(4.0);
        user.act(action);
        user.workbench.close();
    }
    let next = start(folder.path(), &[]);
    assert!(next.notice().is_none());
    assert_eq!(next.workbench.unsaved_work().unwrap().len(), 1);
    start(folder.path(), &BLINKER).workbench.close();
    start(folder.path(), &[]).act(Action::Dismiss);
    let mut later = start(folder.path(), &[]);
    assert!(later.notice().is_none());
    later.perform(Action::Restore(later.workbench.unsaved_work().unwrap().remove(0)));
    assert_eq!(later.cells(), BLINKER);
}

/// Two windows keep their work apart, and neither is offered the other's while that one is open.
#[test]
fn two_windows_keep_their_own_work() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = start(folder.path(), &GLIDER);
    first.wait(4.0);
    let mut second = start(folder.path(), &BLINKER);
    second.wait(4.0);
    for user in [&mut first, &mut second] {
        user.act(Action::ListUnsavedWork);
        user.wait(0.05);
        assert_eq!(user.workbench.unsaved_work(), Some(Vec::new()));
    }
    drop((first, second));
    let mut third = start(folder.path(), &[]);
    let restored = third.workbench.unsaved_work().unwrap().into_iter().map(|work| {
        third.perform(Action::Restore(work));
        third.cells()
    });
    let restored: Vec<_> = restored.collect();
    assert!(
        restored.len() == 2
            && restored.contains(&GLIDER.into())
            && restored.contains(&BLINKER.into())
    );
}

/// The appearance and the recent files come back in the next window.
#[test]
fn preferences_persist() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = start(folder.path(), &GLIDER);
    let appearance =
        Appearance { theme: Theme::ColorBlind, trails: true, ..first.workbench.appearance() };
    first.act(Action::SetAppearance(appearance));
    first.perform(Action::Save(folder.path().join("mine.rle")));
    let second = start(folder.path(), &[]);
    assert_eq!(
        (second.workbench.appearance(), second.workbench.recent_files()),
        (appearance, &[folder.path().join("mine.rle")][..])
    );
}

/// The stored sample of preferences still opens.
#[test]
fn opens_the_stored_preferences() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("preferences.json"),
        include_str!("../samples/preferences-1.json"),
    )
    .unwrap();
    let user = start(folder.path(), &[]);
    assert_eq!(
        user.workbench.appearance(),
        Appearance { theme: Theme::Light, grid: false, ages: true, ..Appearance::default() }
    );
    assert_eq!(user.workbench.recent_files(), [Path::new("/home/someone/glider.rle")]);
    assert_eq!(user.workbench.pattern_folder(), Some(Path::new("/home/someone/patterns")));
}

/// A damaged file is set aside with a notice, and one from a later release is left as it is.
#[test]
fn damaged_files_are_set_aside() {
    for name in ["preferences", "work-1"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name).with_extension("json");
        for (number, text) in [(1, "{\"version\": 1, \"gr"), (2, "{\"version\": 1, \"grid\": 7}")] {
            fs::write(&path, text).unwrap();
            start(folder.path(), &[]).says("set aside");
            assert_eq!(
                fs::read_to_string(path.with_extension(format!("damaged-{number}"))).unwrap(),
                text
            );
        }
        fs::write(&path, "{\"version\": 99}").unwrap();
        let mut user = start(folder.path(), &GLIDER);
        user.act(Action::SetAppearance(Appearance { grid: false, ..Appearance::default() }));
        user.workbench.close();
        assert_eq!(fs::read_to_string(&path).unwrap(), "{\"version\": 99}");
    }
}

/// Closes a window, opens the next, and restores the work.
fn leave_and_restore(mut user: User, folder: &Path) -> User {
    user.workbench.close();
    drop(user);
    let mut next = start(folder, &[]);
    next.accept("Restore");
    next
}

/// Every edit comes back with its own rule and board, wherever on the timeline the user left, and
/// however often the work has been restored.
#[test]
fn restores_every_edit_on_the_timeline() {
    for left_at in [0, 9, 10, 13, 30] {
        let folder = tempfile::tempdir().unwrap();
        let mut user = start(folder.path(), &GLIDER);
        user.go_to(10);
        user.drag((-11, 0), (-9, 0));
        user.go_to(20);
        user.act(Action::SetRule("HighLife".parse().unwrap()));
        user.act(Action::SetBoard("torus:60x60".parse().unwrap()));
        user.go_to(30);
        user.go_to(left_at);
        let mut user = leave_and_restore(leave_and_restore(user, folder.path()), folder.path());
        assert_eq!((user.generation(), user.timeline().last()), (left_at, &30_u8.into()));
        let upright = vec![(-10, -1), (-10, 0), (-10, 1)];
        for (generation, blinker, setting) in [
            (0, vec![], "B3/S23 100x100"),
            (8, vec![], "B3/S23 100x100"),
            (12, moved(&BLINKER, -10, 0), "B3/S23 100x100"),
            (24, moved(&BLINKER, -10, 0), "B36/S23 torus:60x60"),
        ] {
            user.go_to(generation);
            let flown = generation as i64 / 4;
            assert_eq!(user.cells(), [blinker, moved(&GLIDER, flown, flown)].concat());
            assert_eq!(format!("{} {}", user.world().rule(), user.world().board()), setting);
        }
        user.go_to(25);
        assert_eq!(user.cells()[..3], upright);
    }
}

/// Saving a later generation, or clearing one, does not lose the start that was drawn.
#[test]
fn the_drawn_start_is_unsaved_work_too() {
    let folder = tempfile::tempdir().unwrap();
    let save = [Action::Save(folder.path().join("later.rle"))];
    for actions in [&save[..], &[Action::SelectAll, Action::Delete]] {
        let mut user = start(folder.path(), &GLIDER);
        user.go_to(11);
        actions.iter().for_each(|action| user.perform(action.clone()));
        let mut user = leave_and_restore(user, folder.path());
        user.perform(Action::Rewind);
        let user = leave_and_restore(user, folder.path());
        assert_eq!(user.cells(), GLIDER);
    }
}

/// Restores the samples whose names start so, from each kind of store. It checks them as they come
/// back, and again once they have been stored anew.
fn check_samples(prefix: &str, check: fn(&mut User)) {
    for (mut store, is_stored_anew) in
        [false, true].into_iter().flat_map(|anew| Store::both().map(|it| (it, anew)))
    {
        for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples")).unwrap() {
            let path = file.unwrap().path();
            let name = path.file_name().unwrap().to_str().unwrap();
            if name.starts_with(prefix) {
                store.add(name, &fs::read_to_string(&path).unwrap());
            }
        }
        let mut user = store.open();
        store.perform(&mut user, Action::Accept(0));
        if is_stored_anew {
            user = store.reopen(user);
            store.perform(&mut user, Action::Accept(0));
        }
        assert_eq!(store.list(&mut user), []);
        check(&mut user);
    }
}

/// Version 1 has the last edit and the generation shown.
#[test]
fn opens_the_stored_sample_of_version_1() {
    check_samples("work-1", |user| {
        assert_eq!((user.cells(), user.generation()), (moved(&GLIDER, 5, 6), 8));
        let world = user.world();
        assert_eq!(format!("{} {}", world.rule(), world.board()), "B36/S23 torus:30x20");
        user.perform(Action::Rewind);
        assert_eq!(user.cells(), moved(&GLIDER, 3, 4));
    });
}

/// Version 2 has every edit.
#[test]
fn opens_the_stored_sample_of_version_2() {
    check_samples("work-2", |user| {
        assert_eq!((user.cells(), user.generation()), (moved(&GLIDER, 4, 5), 4));
        assert_eq!(*user.timeline().last(), 12_u8.into());
        user.go_to(9);
        let world = user.world();
        assert_eq!(format!("{} {}", world.rule(), world.board()), "Fade bordered:25x25");
        assert_eq!([0, 1, 2].map(|x| world.pattern().get(x, 0)), [2, 0, 2]);
    });
}

/// Checks the two tabs that the samples of versions 3 and 4 have, and shows the first.
fn check_two_tabs(user: &mut User) {
    assert_eq!((user.cells(), user.world().rule().to_string()), (BLINKER.into(), "B36/S23".into()));
    user.act(Action::Tabs(TabAction::Show(0)));
    assert_eq!((user.cells(), user.camera().cell_size()), (moved(&GLIDER, 3, 4), 16));
    assert!(user.title().contains("first.rle"));
    assert_eq!(user.name_of(&[3.into(), 5.into()]).as_deref(), Some("0, 1"));
}

/// Version 3 has every tab, each with its name, view and origin.
#[test]
fn opens_the_stored_sample_of_version_3() {
    check_samples("work-3", check_two_tabs);
}

/// Version 4 has a record for each tab, which also tells a typed name from one that was opened.
#[test]
fn opens_the_stored_sample_of_version_4() {
    check_samples("work-4", |user| {
        check_two_tabs(user);
        user.drag((8, 8), (8, 8));
        let notes = user.world().notes();
        assert_eq!((notes.name.as_deref(), &notes.author), (Some("Mine"), &None));
    });
}

/// A window that stores a preference leaves those that another has changed.
#[test]
fn two_windows_keep_each_others_preferences() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| start(folder.path(), &GLIDER));
    first.act(Action::SetAppearance(Appearance { theme: Theme::Light, ..Appearance::default() }));
    first.wait(0.01);
    second.perform(Action::Save(folder.path().join("mine.rle")));
    let third = start(folder.path(), &[]).workbench;
    assert_eq!((third.appearance().theme, third.recent_files().len()), (Theme::Light, 1));
}
