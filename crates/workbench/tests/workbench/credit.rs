//! A name and an author go only with the cells that earned them.

use lifescope_core::{Notes, Transform, library};
use lifescope_workbench::{Action, Change, Fill, Question, Source};

use crate::User;

/// Opens a built-in pattern that has a name and an author.
fn open_glider() -> User {
    let mut user = User::drawing(&[]);
    user.perform(Action::Open(Source::Entry(library::find("glider").unwrap())));
    user
}

/// Returns the notes of the generation shown.
fn notes(user: &User) -> Notes {
    user.world().notes().clone()
}

/// Whatever makes another pattern of it turns the credit into a comment, until that is undone.
#[test]
fn another_pattern_has_no_credit() {
    let block = Action::Paste(Source::Entry(library::find("block").unwrap()));
    let click = Action::Press(crate::square((4, 4)));
    for actions in [
        &[block, Action::Move([9.into(), 0.into()]), Action::Place][..],
        &[click],
        &[Action::Fill(Fill::default())],
        &[Action::FindParent],
        &[Action::SelectAll, Action::Change(Change::Invert)],
    ] {
        let mut user = open_glider();
        let original = notes(&user);
        actions.iter().for_each(|action| user.perform(action.clone()));
        let Notes { name, author, comments, .. } = notes(&user);
        let comment = format!("Edited from glider ({}).", original.author.clone().unwrap());
        assert_eq!((name, author, comments), (None, None, vec![comment]), "{actions:?}");
        user.act(Action::Undo);
        assert_eq!(notes(&user), original);
    }
}

/// The whole pattern keeps its credit however it is moved, run or marked.
#[test]
fn the_same_pattern_keeps_its_credit() {
    let mut user = open_glider();
    let original = notes(&user);
    for action in [
        Action::Turn(Transform::RotateLeft),
        Action::Step,
        Action::SelectAll,
        Action::Move([90.into(), 0.into()]),
        Action::AdvanceSelection(-1),
        Action::SetBoard("torus:20x20".parse().unwrap()),
        Action::Cancel,
        Action::Change(Change::Mark),
    ] {
        user.perform(action.clone());
        assert_eq!(notes(&user), original, "{action:?}");
    }
}

/// A name that the user has typed, or has chosen to keep, outlasts edits.
#[test]
fn the_users_own_name_stays() {
    let mut user = open_glider();
    let original = notes(&user);
    user.drag((4, 4), (4, 4));
    user.accept("Keep them");
    user.drag((3, 4), (3, 4));
    assert_eq!(notes(&user), original);

    let mut user = open_glider();
    user.act(Question::Name.action("Mine", &original).unwrap());
    user.drag((4, 4), (4, 4));
    assert_eq!((notes(&user).name.as_deref(), notes(&user).author), (Some("Mine"), None));
}

/// A name that the user has typed and saved is still theirs when a later window opens the file.
#[test]
fn a_saved_name_of_the_users_own_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rle");
    let mut first = open_glider();
    first.workbench.use_folder(folder.path());
    first.act(Question::Name.action("Mine", &notes(&first)).unwrap());
    first.perform(Action::Step);
    first.act(Action::MakeGenerationZero);
    first.perform(Action::Save(path.clone()));
    let mut second = User::drawing(&[]);
    second.workbench.use_folder(folder.path());
    second.perform(Action::Open(Source::File(path)));
    second.drag((4, 4), (4, 4));
    assert_eq!((notes(&second).name.as_deref(), notes(&second).author), (Some("Mine"), None));
}
