//! Which file Save writes to without asking, and that nothing is lost when it does.

use std::fs;
use std::path::{Path, PathBuf};

use lifescope_core::format::Format;
use lifescope_core::{Board, library, save};
use lifescope_workbench::{Action, Source, TabAction};

use crate::{GLIDER, User, world_of};

/// A glider, as RLE.
const GLIDER_RLE: &str = "#N Mine\nx = 3, y = 3\nbo$2bo$3o!\n";

/// Writes a file in a folder, and opens it.
fn open(folder: &Path, name: &str, text: &str) -> (User, PathBuf) {
    let path = folder.join(name);
    fs::write(&path, text).unwrap();
    let mut user = User::drawing(&[]);
    user.perform(Action::Open(Source::File(path.clone())));
    assert!(!user.cells().is_empty(), "{name}");
    (user, path)
}

/// Save goes to the RLE or Macrocell file that was opened, packed or not, time after time.
#[test]
fn saves_to_the_file_that_was_opened() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.rle", "a.mc", "a.rle.gz", "a.mc.gz"] {
        let path = folder.path().join(name);
        let format = Format::from_path(&path).unwrap();
        save::save(&world_of(&GLIDER, Board::INFINITE), &path, format).unwrap();
        let mut user = User::drawing(&[]);
        user.perform(Action::Open(Source::File(path.clone())));
        for x in [9, 11] {
            user.drag((x, 9), (x, 9));
            assert_eq!(user.workbench.file_to_save().as_ref(), Some(&path));
            user.perform(Action::Save(path.clone()));
            assert_eq!(user.title(), name);
        }
    }
}

/// A file that has more in it than Save would write, or is in another format, is not replaced.
#[test]
fn asks_if_the_file_would_lose_something() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("grid.txt", "My homework\n.X.\n..X\nXXX\n"),
        ("grid.rle", "My homework\n.X.\n..X\nXXX\n"),
        ("post.rle", "Look at this one:\nx = 3, y = 1\n3o!"),
        ("two.rle", "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!"),
        ("inner.rle", "x = 3, y = 2\n3o$\n#C The second row\n3o!"),
        ("other.mc", GLIDER_RLE),
        ("plain.cells", "!Name: Row\nOOO\n"),
    ] {
        assert_eq!(open(folder.path(), name, text).0.workbench.file_to_save(), None, "{name}");
    }
}

/// Save asks once the tab holds another pattern, until Undo brings the file's own back.
#[test]
fn asks_after_a_reset_or_a_built_in_pattern() {
    let folder = tempfile::tempdir().unwrap();
    let (mut user, path) = open(folder.path(), "a.rle", GLIDER_RLE);
    for action in [Action::Reset, Action::Open(Source::Entry(library::find("block").unwrap()))] {
        user.perform(action);
        assert_eq!(user.workbench.file_to_save(), None);
        user.perform(Action::Undo);
        assert_eq!(user.workbench.file_to_save().as_ref(), Some(&path));
    }
    user.act(Action::Save(path));
    user.perform(Action::Reset);
    user.wait(0.05);
    assert_eq!(user.workbench.file_to_save(), None);
}

/// Save asks if another program or another tab has written to the file.
#[test]
fn asks_if_the_file_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    let (mut user, path) = open(folder.path(), "a.rle", GLIDER_RLE);
    user.act(Action::Tabs(TabAction::New));
    user.drag((0, 0), (0, 0));
    user.perform(Action::Save(path.clone()));
    assert_eq!(user.workbench.file_to_save().as_ref(), Some(&path));
    fs::write(&path, "3o!").unwrap();
    assert_eq!(user.workbench.file_to_save(), None);
    user.act(Action::Tabs(TabAction::Show(0)));
    assert_eq!((user.workbench.file_to_save(), user.title()), (None, "a.rle *".into()));
}

/// If a later generation is saved over the file, its start is kept as unsaved work.
#[test]
fn a_start_that_was_saved_over_is_kept() {
    let [folder, data] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (mut user, path) = open(folder.path(), "a.rle", GLIDER_RLE);
    user.workbench.use_folder(data.path());
    user.go_to(8);
    user.perform(Action::Save(path));
    user.workbench.close();
    drop(user);
    let mut next = User::drawing(&[]);
    next.workbench.use_folder(data.path());
    next.wait(0.05);
    next.accept("Restore");
    next.perform(Action::Rewind);
    assert_eq!(next.cells(), GLIDER);
}
