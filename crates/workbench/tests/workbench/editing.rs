//! Drawing, selecting, pasting, and changing the rule and the board.

use lifescope_core::{Board, Rect, Transform};
use lifescope_workbench::{Action, Fill, Tone, Tool};

use crate::{BLINKER, GLIDER, Session, cells_of, moved};

/// A stroke in one jump has no gaps, erases if it starts on a live cell, and is one step of undo.
#[test]
fn strokes_draw_and_erase() {
    let mut session = Session::drawing(&[]);
    session.drag((-40, -10), (40, 17));
    let line = session.cells();
    assert_eq!(line.len(), 81);
    assert!(line.windows(2).all(|pair| pair[1].0 - pair[0].0 == 1 && pair[1].1 - pair[0].1 <= 1));
    session.drag((-40, -10), (40, 17));
    assert_eq!(session.cells(), []);
    session.act(Action::Undo);
    assert_eq!(session.cells(), line);
    session.drag((45, 40), (70, 40));
    assert_eq!(session.cells().len(), 86, "a stroke stops at the edge");
}

/// The pen draws any state that the rule has.
#[test]
fn draws_in_any_state() {
    let mut session = Session::drawing(&[]);
    session.act(Action::SetRule("Wireworld".parse().unwrap()));
    session.act(Action::SetPen(3));
    session.drag((0, 0), (2, 0));
    session.act(Action::SetPen(1));
    session.drag((0, 0), (0, 0));
    assert_eq!([0, 1, 2].map(|x| session.world().pattern().get(x, 0)), [1, 3, 3]);
}

/// No edit is made during a run.
#[test]
fn nothing_is_edited_while_running() {
    let mut session = Session::drawing(&GLIDER);
    session.act(Action::SelectAll);
    session.act(Action::Go);
    let edits = [Action::Delete, Action::Turn(Transform::FlipX), Action::Fill(Fill::default())];
    for edit in edits.into_iter().chain([Action::Press(session.pixel((1, 1)))]) {
        session.act(edit);
        assert_eq!((session.cells(), session.progress()), (GLIDER.into(), None));
        assert_eq!(session.hint().1, Tone::Problem);
    }
}

/// A rectangle is selected, moved, flipped and cleared, and the rest is left alone.
#[test]
fn edits_a_selection() {
    let mut session = Session::drawing(&[&GLIDER[..], &[(30, 30)]].concat());
    session.act(Action::SetTool(Tool::Select));
    session.drag((2, 2), (0, 0));
    session.drag((1, 1), (11, 1));
    assert_eq!(session.selection(), Some(&Rect::new(10, 0, 3, 3)));
    session.act(Action::Turn(Transform::FlipX));
    assert_eq!(session.cells(), [(11, 0), (10, 1), (10, 2), (11, 2), (12, 2), (30, 30)]);
    session.act(Action::Delete);
    assert_eq!(session.cells(), [(30, 30)]);
}

/// A quarter turn goes clockwise, and four leave any rectangle where it was.
#[test]
fn four_turns_change_nothing() {
    let hook = [(0, 0), (1, 0), (2, 0), (3, 0), (3, 2)];
    let mut session = Session::drawing(&hook);
    session.act(Action::SelectAll);
    session.act(Action::Turn(Transform::RotateRight));
    assert_eq!(session.cells(), [(2, 0), (2, 1), (2, 2), (0, 3), (2, 3)]);
    (0..3).for_each(|_| session.act(Action::Turn(Transform::RotateRight)));
    assert_eq!(session.cells(), hook);
}

/// One click picks a whole object, and not its neighbour.
#[test]
fn picks_an_object() {
    let mut session = Session::drawing(&[GLIDER.to_vec(), moved(&BLINKER, 8, 9)].concat());
    session.act(Action::SetTool(Tool::Pick));
    session.drag((2, 2), (2, -8));
    assert_eq!(session.cells(), [moved(&GLIDER, 0, -10), moved(&BLINKER, 8, 9)].concat());
    assert!(session.copy().unwrap().ends_with("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"));
}

/// A random fill keeps to the selection, and has its density, its symmetry and its seed's cells.
#[test]
fn fills_at_random() {
    let mut session = Session::drawing(&[]);
    session.act(Action::SetTool(Tool::Select));
    session.drag((-30, -30), (30, 30));
    let fill = Fill { density: 0.25, symmetry: "C2_1".parse().unwrap(), seed: 7 };
    session.perform(Action::Fill(fill));
    let filled = session.world().pattern().clone();
    assert!(Rect::new(-30, -30, 61, 61).contains(&filled.bounds().unwrap()));
    assert!((830..1030).contains(&session.cells().len()));
    assert_eq!(filled, filled.transformed(Transform::RotateHalf));
    for (seed, is_same) in [(8, false), (7, true)] {
        session.perform(Action::Fill(Fill { seed, ..fill }));
        assert_eq!(*session.world().pattern() == filled, is_same);
    }
}

/// Pasted text is a ghost that follows the pointer, can be turned, and lands with a click.
#[test]
fn pastes_a_ghost() {
    let mut session = Session::drawing(&[(-9, -9)]);
    session.paste("x = 3, y = 1\n3o!");
    session.act(Action::Point(Some(session.pixel((5, 5)))));
    session.act(Action::Turn(Transform::RotateLeft));
    assert_eq!(cells_of(&session.ghost().unwrap()), [(5, 4), (5, 5), (5, 6)]);
    assert_eq!(session.cells(), [(-9, -9)]);
    session.drag((7, 7), (7, 7));
    assert_eq!(session.cells(), [(-9, -9), (7, 6), (7, 7), (7, 8)]);
    assert!(session.ghost().is_none());
}

/// A bad paste, and a ghost that hangs off the board, change nothing and say why.
#[test]
fn a_bad_paste_changes_nothing() {
    let mut session = Session::drawing(&GLIDER);
    session.paste("Has anyone seen this one before?");
    assert_eq!(session.notice().unwrap().tone, Tone::Problem);
    session.paste("xq4_6frc");
    session.drag((49, 0), (49, 0));
    session.says("off the board");
    assert_eq!(session.cells(), GLIDER);
    session.act(Action::Accept);
    session.drag((49, 0), (49, 0));
    assert_eq!(session.world().board(), Board::INFINITE);
    assert!(session.cells().len() > 5);
}

/// A board or rule that would lose cells is refused, and a pattern off to one side is brought on.
#[test]
fn changes_of_board_and_rule_lose_nothing() {
    let mut session = Session::drawing(&moved(&GLIDER, 40, 40));
    session.act(Action::SetBoard(Board::CLASSIC));
    assert_eq!(session.cells(), moved(&GLIDER, -1, -1));
    session.act(Action::SetBoard("2x2".parse().unwrap()));
    session.says("does not fit");
    assert!(!session.notice().unwrap().text.contains("--"));
    session.act(Action::SetRule("/2/3".parse().unwrap()));
    session.perform(Action::Step);
    session.act(Action::SetRule(Default::default()));
    session.says("state 2");
}

/// The plane is offered once at the edge, and from before the edge did any harm, however fast it
/// ran.
#[test]
fn offers_the_plane_at_the_edge() {
    for action in [Action::Step, Action::BigStep] {
        let mut session = Session::drawing(&moved(&GLIDER, 44, 44));
        while session.notice().is_none() {
            session.perform(action.clone());
        }
        session.act(Action::Accept);
        session.go_to(100);
        assert_eq!(session.cells(), moved(&GLIDER, 69, 69));
        assert!(session.notice().is_none());
    }
}
