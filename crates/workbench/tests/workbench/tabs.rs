//! Several patterns at once.

use lifescope_core::{Board, Notes, Rule};
use lifescope_workbench::{Action, Change, Question, Runner, Source, TabAction, Tool, Workbench};

use crate::{BLINKER, GLIDER, User, moved};

/// An object goes from one tab to another, is marked and given a comment, and is copied for a
/// forum.
#[test]
fn an_object_is_copied_marked_and_posted() {
    let mut user = User::drawing(&[&GLIDER[..], &moved(&BLINKER, 20, 20)].concat());
    user.act(Action::SetTool(Tool::Pick));
    user.drag((1, 0), (1, 0));
    let copied = user.workbench.copy().unwrap();
    user.act(Action::Tabs(TabAction::New));
    user.paste(&copied);
    user.drag((-30, 7), (-30, 7));
    user.act(Action::Change(Change::Mark));
    user.act(Question::Comment.action("Heads south-east.", user.world().notes()).unwrap());
    let post = "#C Heads south-east.\nx = 3, y = 3, rule = LifeHistory\n.C$2.C$3C!\n";
    assert_eq!(user.workbench.copy().unwrap(), post);
    user.act(Action::Tabs(TabAction::Show(0)));
    assert_eq!((user.cells().len(), user.world().rule()), (8, &Rule::life()));
}

/// Each tab has its own undo and timeline, and one that was closed with unsaved work can be
/// reopened.
#[test]
fn tabs_are_separate_and_closing_loses_nothing() {
    let mut user = User::drawing(&GLIDER);
    user.go_to(4);
    user.act(Action::Tabs(TabAction::New));
    assert!(!user.editor().can_undo() && user.generation() == 0);
    user.act(Action::Tabs(TabAction::Close(0)));
    assert_eq!(user.workbench.tabs().len(), 1);
    user.accept("Reopen");
    assert_eq!(user.cells(), moved(&GLIDER, 1, 1));
    user.act(Action::Undo);
    assert_eq!(user.cells(), GLIDER);
}

/// The title names the file, and marks edits until they are saved. Typing a name is one undo step.
#[test]
fn the_title_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::drawing(&[]);
    assert_eq!(user.workbench.title(), "Lifescope");
    user.drag((0, 0), (2, 0));
    for name in ["R", "Ro", "Row"] {
        user.act(Question::Name.action(name, &Notes::default()).unwrap());
    }
    assert_eq!(user.workbench.title(), "Row * – Lifescope");
    user.act(Action::Undo);
    assert_eq!(user.workbench.title(), "Untitled * – Lifescope");
    user.perform(Action::Save(folder.path().join("row.rle")));
    user.perform(Action::Step);
    assert_eq!(user.workbench.title(), "row.rle – Lifescope");
    user.drag((9, 9), (9, 9));
    assert_eq!(user.workbench.title(), "row.rle * – Lifescope");
}

/// Every tab comes back with its rule, its generation and its view, but not over a pattern that was
/// named.
#[test]
fn all_tabs_are_restored() {
    let folder = tempfile::tempdir().unwrap();
    let start = |mut user: User| {
        user.workbench.use_folder(folder.path());
        user.wait(0.05);
        user
    };
    let mut user = start(User::drawing(&GLIDER));
    user.go_to(8);
    user.act(Action::Tabs(TabAction::New));
    user.perform(Action::Open(Source::Text("x = 3, y = 1, rule = B36/S23\n3o!".into())));
    [Action::Zoom(2), Action::Pan([300, 0]), Action::Tabs(TabAction::Show(0))]
        .into_iter()
        .for_each(|it| user.act(it));
    let describe = |user: &User| -> Vec<_> {
        let view = |camera: &lifescope_workbench::Camera| {
            (camera.square_at(camera.middle()), camera.cell_size())
        };
        user.workbench.tabs().iter().map(|tab| (tab.world().clone(), view(tab.camera()))).collect()
    };
    let before = describe(&user);
    user.workbench.close();
    drop(user);
    assert!(start(User::on(Board::INFINITE, &BLINKER)).notice().is_none());
    let mut user = start(User::with(Workbench::new(Default::default(), Runner::Inline)));
    assert!(user.notice().unwrap().is_aside());
    user.accept("Restore");
    assert_eq!((describe(&user), user.workbench.tab_index()), (before, 0));
}
