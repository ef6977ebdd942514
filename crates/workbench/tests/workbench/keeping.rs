//! Autosave and preferences.

use std::fs;
use std::path::Path;

use lifescope_core::picture::Theme;
use lifescope_core::{BigInt, Board, Pattern, Rule, Settings, World};
use lifescope_workbench::{Action, Look, Runner, Workbench};

use crate::{BLINKER, GLIDER, Session, moved};

/// Starts a session that keeps its files in a folder, and draws some cells.
fn start(folder: &Path, cells: &[crate::At]) -> Session {
    let mut session = Session::drawing(&[]);
    session.keep_in(folder);
    session.settle();
    cells.iter().for_each(|&cell| session.drag(cell, cell));
    session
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
            first.close()
        } else {
            first.wait(4.0)
        }
        drop(first);
        let mut second = start(folder.path(), &[]);
        assert_eq!((second.cells(), second.notice().unwrap().offer()), (vec![], Some("Restore")));
        second.perform(Action::Accept);
        assert_eq!((second.cells(), second.generation()), (moved(&GLIDER, 2, 2), 8));
        second.perform(Action::Rewind);
        assert_eq!(second.cells(), GLIDER);
    }
}

/// Any world comes back whole: one under a rule from a file, with many states, or far from home.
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
            Session::with(Workbench::with_world(world, Settings::default(), Runner::Inline));
        first.keep_in(folder.path());
        first.act(Action::Turn(lifescope_core::Transform::FlipY));
        first.close();
        let expected = first.world().clone();
        drop(first);
        let mut second = start(folder.path(), &[]);
        second.perform(Action::Accept);
        assert_eq!(*second.world(), expected);
    }
}

/// Work that was saved or cleared is not offered, and an offer that was dismissed stays listed.
#[test]
fn offers_only_what_is_wanted() {
    let folder = tempfile::tempdir().unwrap();
    for action in [Action::Reset, Action::Save(folder.path().join("mine.rle"))] {
        let mut session = start(folder.path(), &GLIDER);
        session.wait(4.0);
        session.act(action);
        session.close();
    }
    assert!(start(folder.path(), &[]).unsaved_work().is_empty());
    start(folder.path(), &GLIDER).close();
    start(folder.path(), &[]).act(Action::Dismiss);
    let mut later = start(folder.path(), &[]);
    assert!(later.notice().is_none());
    later.perform(Action::Restore(later.unsaved_work()[0].clone()));
    assert_eq!(later.cells(), GLIDER);
}

/// Two windows keep their work apart, and neither is offered the other's while that one is open.
#[test]
fn two_windows_keep_their_own_work() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = start(folder.path(), &GLIDER);
    first.wait(4.0);
    let mut second = start(folder.path(), &BLINKER);
    second.wait(4.0);
    assert!(first.unsaved_work().is_empty() && second.unsaved_work().is_empty());
    drop((first, second));
    let mut third = start(folder.path(), &[]);
    let restored = third.unsaved_work().into_iter().map(|work| {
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

/// The look and the recent files come back in the next session.
#[test]
fn preferences_persist() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = start(folder.path(), &GLIDER);
    let look = Look { theme: Theme::ColorBlind, trails: true, ..first.look() };
    first.act(Action::SetLook(look));
    first.perform(Action::Save(folder.path().join("mine.rle")));
    let second = start(folder.path(), &[]);
    assert_eq!(
        (second.look(), second.recent_files()),
        (look, &[folder.path().join("mine.rle")][..])
    );
}

/// The stored samples of version 1 still open.
#[test]
fn opens_the_stored_samples() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("preferences.json"),
        include_str!("../samples/preferences-1.json"),
    )
    .unwrap();
    fs::write(folder.path().join("work-1.json"), include_str!("../samples/work-1.json")).unwrap();
    let mut session = start(folder.path(), &[]);
    assert_eq!(
        session.look(),
        Look { theme: Theme::Light, grid: false, ages: true, ..Look::default() }
    );
    assert_eq!(session.recent_files(), [Path::new("/home/someone/glider.rle")]);
    assert_eq!(session.pattern_folder(), Some(Path::new("/home/someone/patterns")));
    session.perform(Action::Accept);
    assert_eq!((session.cells(), session.generation()), (moved(&GLIDER, 5, 6), 8));
    let world = session.world();
    assert_eq!(format!("{} {}", world.rule(), world.board()), "B36/S23 torus:30x20");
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
        let mut session = start(folder.path(), &GLIDER);
        session.act(Action::SetLook(Look { grid: false, ..Look::default() }));
        session.close();
        assert_eq!(fs::read_to_string(&path).unwrap(), "{\"version\": 99}");
    }
}
