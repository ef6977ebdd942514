//! Labels, which are kept in a pattern's comments in LifeViewer's form.

use std::fs;

use lifescope_core::Board;
use lifescope_workbench::{Action, Label, Source};

use crate::{GLIDER, User, moved};

/// Opens some text.
fn open(text: &str) -> User {
    let mut user = User::drawing(&[]);
    user.perform(Action::Open(Source::Text(text.into())));
    user
}

/// Lists each label's words and place.
fn labels(user: &User) -> Vec<(String, [f64; 2])> {
    Label::all_in(user.world()).into_iter().map(|label| (label.text, label.at)).collect()
}

/// A label counts from the top-left of the header's box, wherever that is put. On a bounded board
/// that gives it no position, a label counts from the middle, as in LifeViewer.
#[test]
fn a_label_is_read_onto_its_cell() {
    for (start, at) in [
        ("x = 4, y = 2", [3.0, 1.0]),
        ("#CXRLE Pos=-10,20\nx = 4, y = 2", [-7.0, 21.0]),
        ("#CXRLE Pos=-2,-1\nx = 4, y = 2, rule = B3/S23:T20,20", [1.0, 0.0]),
    ] {
        let user = open(&format!("{start}\n$3bo!\n#C [[ LABEL 3 1 8 \"One\\ncell\" ]]"));
        assert_eq!(labels(&user), [("One\ncell".into(), at)]);
        assert_eq!(user.cells(), [(at[0] as i64, at[1] as i64)]);
    }
    let user = open("x = 4, y = 2, rule = B3/S23:T20,20\n$3bo!\n#C [[ LABEL 1 0 8 \"a\" ]]");
    assert_eq!((labels(&user)[0].1, user.cells()[0]), ([1.0, 0.0], (1, 0)));
}

/// Each label has the colour, size, angle and times that were set before it, and may hold brackets
/// and quotes. One that is added afterwards shows at once, upright.
#[test]
fn a_label_has_its_own_style() {
    let mut user = open(concat!(
        "x = 2, y = 2\n2o$2o!\n#C [[ COLOR LABEL Orange LABEL 0 0 8 \"see [[Block]]\"\n",
        "#C COLOR LABEL #010203 LABELSIZE 36 LABELANGLE 90 LABELT 3 5 0 LABEL 0 0 8 \"a \"b\", c\" ]]"
    ));
    user.act(Action::AddLabel("new".into()));
    let all = Label::all_in(user.world());
    let looks: Vec<_> = all.iter().map(|it| (&*it.text, it.style.color, it.style.angle)).collect();
    assert_eq!(
        looks[..2],
        [("see [[Block]]", Some([255, 165, 0]), 0.0), ("a \"b\", c", Some([1, 2, 3]), 90.0)]
    );
    assert_eq!((all[1].style.size, all[2].style.angle), (36.0, 0.0));
    for (generation, shows) in [(2, false), (3, true), (5, true), (6, false)] {
        user.go_to(generation);
        assert_eq!(user.pixel_of_label(&all[1]).is_some(), shows, "{generation}");
        assert!(user.pixel_of_label(&all[2]).is_some());
    }
}

/// A label that is added is saved in LifeViewer's form, and stays with its cells although the
/// pattern's box has grown.
#[test]
fn a_label_is_added_saved_and_opened() {
    let folder = tempfile::tempdir().unwrap();
    for (board, name) in [(Board::INFINITE, "a.rle"), (Board::GRID, "b.rle"), (Board::GRID, "c.mc")]
    {
        let mut user = User::on(board, &moved(&GLIDER, 10, 10));
        user.act(Action::SelectAll);
        user.act(Action::AddLabel("A \"ship\" ]]".into()));
        user.act(Action::SetCells(user.world().pattern().with_cell(-5, 3, 1)));
        user.perform(Action::Save(folder.path().join(name)));
        user.perform(Action::Open(Source::File(folder.path().join(name))));
        assert_eq!(labels(&user), [("A 'ship' ] ]".into(), [11.0, 14.0])], "{name}");
        assert!(user.workbench.copy().unwrap().contains("#C [[ LABEL 16 11 "));
    }
    let text = fs::read_to_string(folder.path().join("b.rle")).unwrap();
    assert!(text.contains("#C [[ LABEL 16 11 7 \"A 'ship' ] ]\" ]]"), "{text}");
}

/// Only a label's own position changes in a file, and then only if the box has.
#[test]
fn the_rest_of_a_script_is_left_alone() {
    let comments = "#C LABEL 1 2 is no script.\n#C [[ COLOR LABEL 1 2 3  \"LABEL 1 2\" LABEL 0.5\n\
                    #C -1.25 4 \"a\" ]]\n";
    let mut user = open(&format!("#CXRLE Pos=-1,7\n{comments}x = 1, y = 1\no!"));
    assert_eq!(labels(&user), [("a".into(), [-0.5, 5.75])]);
    assert!(user.workbench.copy().unwrap().starts_with(comments));
}

/// A label follows its track, one that is added stays still, and each is undone by itself.
#[test]
fn labels_move_only_with_a_track() {
    let mut user = open("#C [[ LABELTRACK 1/4 1/4 LABEL 1 1 8 \"a\" ]]\nx = 3, y = 3\nbo$2bo$3o!");
    user.act(Action::Point(Some(crate::square((-4, 0)))));
    user.act(Action::AddLabel("b".into()));
    user.act(Action::AddLabel("c".into()));
    user.act(Action::Undo);
    user.go_to(8);
    let all = Label::all_in(user.world());
    let squares = all.iter().map(|it| user.camera().square_at(user.pixel_of_label(it).unwrap()));
    assert_eq!(squares.collect::<Vec<_>>(), [(3, 3), (-4, 0)].map(crate::square));
    user.act(Action::Zoom(-9));
    assert_eq!(user.pixel_of_label(&all[0]), None);
}

/// The selection and the labels go with cells that are moved to the middle of a new board.
#[test]
fn a_new_board_moves_the_selection_and_the_labels() {
    let mut user = User::on(Board::INFINITE, &moved(&GLIDER, 500, 500));
    user.act(Action::SelectAll);
    user.act(Action::AddLabel("a".into()));
    user.act(Action::SetBoard(Board::GRID));
    assert_eq!(user.cells(), moved(&GLIDER, -1, -1));
    assert_eq!(user.selection(), user.world().pattern().bounds().as_ref());
    assert_eq!(labels(&user), [("a".into(), [0.0, 3.0])]);
}
