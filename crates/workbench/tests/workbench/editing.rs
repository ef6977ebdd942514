//! Drawing, selecting, and changing the rule and the board.

use lifescope_core::{Board, Rect, Rule, Transform};
use lifescope_workbench::{Action, Fill, Severity, Source, Tool};

use crate::{BLINKER, GLIDER, User, moved};

/// Four cells that never change, five rows below the origin.
const BLOCK: [crate::Position; 4] = [(0, 5), (1, 5), (0, 6), (1, 6)];

/// A stroke in one jump has no gaps, erases if it starts on a live cell, and is one step of undo.
#[test]
fn strokes_draw_and_erase() {
    let mut user = User::drawing(&[]);
    user.drag((-40, -10), (40, 17));
    let line = user.cells();
    assert_eq!(line.len(), 81);
    assert!(line.windows(2).all(|pair| pair[1].0 - pair[0].0 == 1 && pair[1].1 - pair[0].1 <= 1));
    user.drag((-40, -10), (40, 17));
    assert_eq!(user.cells(), []);
    user.act(Action::Undo);
    assert_eq!(user.cells(), line);
    user.drag((45, 40), (70, 40));
    assert_eq!(user.cells().len(), 86, "a stroke stops at the edge");
}

/// Any state that the rule has can be drawn.
#[test]
fn draws_in_any_state() {
    let mut user = User::drawing(&[]);
    user.act(Action::SetRule("Wireworld".parse().unwrap()));
    user.act(Action::SetDrawnState(3));
    user.drag((0, 0), (2, 0));
    user.act(Action::SetDrawnState(1));
    user.drag((0, 0), (0, 0));
    assert_eq!([0, 1, 2].map(|x| user.world().pattern().get(x, 0)), [1, 3, 3]);
}

/// No edit is made during a run.
#[test]
fn nothing_is_edited_while_running() {
    let mut user = User::drawing(&GLIDER);
    user.act(Action::SelectAll);
    user.act(Action::Go);
    let edits = [Action::Delete, Action::Turn(Transform::FlipX), Action::Fill(Fill::default())];
    for edit in edits.into_iter().chain([Action::Press(crate::square((1, 1)))]) {
        user.act(edit);
        assert_eq!((user.cells(), user.workbench.progress()), (GLIDER.into(), None));
        assert_eq!(user.hint().1, Severity::Error);
    }
}

/// A rectangle is selected, moved, flipped and cleared, and the rest is left alone.
#[test]
fn edits_a_selection() {
    let mut user = User::drawing(&[&GLIDER[..], &[(30, 30)]].concat());
    user.act(Action::SetTool(Tool::Select));
    user.drag((2, 2), (0, 0));
    user.drag((1, 1), (11, 1));
    assert_eq!(user.selection(), Some(&Rect::new(10, 0, 3, 3)));
    user.act(Action::Turn(Transform::FlipX));
    assert_eq!(user.cells(), [(11, 0), (10, 1), (10, 2), (11, 2), (12, 2), (30, 30)]);
    user.act(Action::Delete);
    assert_eq!(user.cells(), [(30, 30)]);
}

/// A quarter turn goes clockwise, and four leave any rectangle where it was.
#[test]
fn four_turns_change_nothing() {
    let hook = [(0, 0), (1, 0), (2, 0), (3, 0), (3, 2)];
    let mut user = User::drawing(&hook);
    user.act(Action::SelectAll);
    user.act(Action::Turn(Transform::RotateRight));
    assert_eq!(user.cells(), [(2, 0), (2, 1), (2, 2), (0, 3), (2, 3)]);
    (0..3).for_each(|_| user.act(Action::Turn(Transform::RotateRight)));
    assert_eq!(user.cells(), hook);
}

/// One click picks a whole object, and not its neighbour.
#[test]
fn picks_an_object() {
    let mut user = User::drawing(&[GLIDER.to_vec(), moved(&BLINKER, 8, 9)].concat());
    user.act(Action::SetTool(Tool::Pick));
    user.drag((2, 2), (2, -8));
    assert_eq!(user.cells(), [moved(&GLIDER, 0, -10), moved(&BLINKER, 8, 9)].concat());
    assert!(user.workbench.copy().unwrap().ends_with("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"));
}

/// A random fill keeps to the selection, and has its density, its symmetry and its seed's cells.
#[test]
fn fills_at_random() {
    let mut user = User::drawing(&[]);
    user.act(Action::SetTool(Tool::Select));
    user.drag((-30, -30), (30, 30));
    let fill = Fill { density: 0.25, symmetry: "C2_1".parse().unwrap(), seed: 7 };
    user.perform(Action::Fill(fill));
    let filled = user.world().pattern().clone();
    assert!(Rect::new(-30, -30, 61, 61).contains(&filled.bounds().unwrap()));
    assert!((830..1030).contains(&user.cells().len()));
    assert_eq!(filled, filled.transformed(Transform::RotateHalf));
    for (seed, is_same) in [(8, false), (7, true)] {
        user.perform(Action::Fill(Fill { seed, ..fill }));
        assert_eq!(*user.world().pattern() == filled, is_same);
    }
}

/// A board or rule that would lose cells is refused. A pattern off to one side is moved to fit.
#[test]
fn changes_of_board_and_rule_lose_nothing() {
    let mut user = User::drawing(&moved(&GLIDER, 40, 40));
    user.act(Action::SetBoard(Board::CLASSIC));
    assert_eq!(user.cells(), moved(&GLIDER, -1, -1));
    user.act(Action::SetBoard("2x2".parse().unwrap()));
    user.says("does not fit");
    assert!(!user.notice().unwrap().text.contains("--"));
    user.act(Action::SetRule("/2/3".parse().unwrap()));
    user.perform(Action::Step);
    user.act(Action::SetRule(Default::default()));
    user.says("state 2");
}

/// The plane is offered once at the edge, and from before the edge did any harm, however fast it
/// ran.
#[test]
fn offers_the_plane_at_the_edge() {
    for action in [Action::Step, Action::BigStep] {
        let mut user = User::drawing(&moved(&GLIDER, 44, 44));
        while user.notice().is_none() {
            user.perform(action.clone());
        }
        user.act(Action::Accept(0));
        user.go_to(100);
        assert_eq!(user.cells(), moved(&GLIDER, 69, 69));
        assert!(user.notice().is_none());
    }
}

/// A row of 15 cells, above a block that the row covers when it is upright.
fn row_over_block() -> User {
    let row = (-7..=7).map(|x| (x, 0));
    let mut user = User::drawing(&row.chain(BLOCK).collect::<Vec<_>>());
    user.act(Action::SetTool(Tool::Select));
    user.drag((-7, 0), (7, 0));
    user
}

/// A selection that is turned over other cells neither erases them nor takes them along.
#[test]
fn a_turned_selection_carries_only_its_own_cells() {
    let mut user = row_over_block();
    let start = user.cells();
    for population in [17, 19, 17, 19] {
        user.act(Action::Turn(Transform::RotateRight));
        assert_eq!(user.cells().len(), population);
    }
    assert_eq!(user.cells(), start);
    user.act(Action::Undo);
    user.act(Action::Delete);
    assert_eq!(user.cells(), BLOCK);
}

/// The same holds for a rectangle or a picked object that is dragged twice.
#[test]
fn a_dragged_selection_carries_only_its_own_cells() {
    for tool in [Tool::Select, Tool::Pick] {
        let mut user = User::drawing(&[&BLINKER[..], &BLOCK].concat());
        user.act(Action::SetTool(tool));
        user.drag((-1, 0), if tool == Tool::Select { (1, 0) } else { (-1, 0) });
        user.drag((0, 0), (0, 5));
        user.drag((0, 5), (0, 20));
        assert_eq!(user.cells(), [BLOCK.to_vec(), moved(&BLINKER, 0, 20)].concat());
    }
}

/// Once it has been put down, by a new selection or by a step, its cells are like any others.
#[test]
fn a_selection_that_is_put_down_joins_the_pattern() {
    let mut user = row_over_block();
    user.drag((0, 0), (0, 5));
    user.act(Action::Cancel);
    user.drag((-7, 5), (7, 5));
    user.act(Action::Delete);
    assert_eq!(user.cells(), [(0, 6), (1, 6)]);

    let mut user = row_over_block();
    user.drag((0, 0), (0, -9));
    user.perform(Action::Step);
    user.act(Action::Delete);
    // The row has become three rows of 13, of which the middle one is selected.
    assert_eq!(user.cells().len(), 2 * 13 + 4);
}

/// A stroke does not go on when the view is resized and other cells come under the pointer.
#[test]
fn a_resize_ends_a_stroke() {
    let mut user = User::drawing(&[]);
    let pixel = user.pixel((40, 40));
    user.workbench.press_at(pixel);
    user.act(Action::Resize([800, 1000]));
    user.workbench.point_at(Some(pixel));
    assert_eq!(user.cells(), [(40, 40)]);
}

/// The rule picker converts a History pattern with a note, and offers to drop other extra states.
#[test]
fn a_rule_with_fewer_states_converts_or_offers_to_drop_them() {
    let mut user = User::drawing(&[]);
    user.perform(Action::Open(Source::Text("x = 4, y = 1, rule = LifeHistory\nABCD!".into())));
    user.act(Action::SetRule(Rule::life()));
    user.says("live cells");
    assert_eq!((user.cells(), user.world().rule()), (vec![(0, 0), (2, 0)], &Rule::life()));

    user.perform(Action::Open(Source::Text("x = 3, y = 1, rule = WireWorld\nCAB!".into())));
    user.act(Action::SetRule(Rule::life()));
    assert_eq!(user.cells().len(), 3);
    user.accept("Drop those cells");
    assert_eq!((user.cells(), user.world().rule()), (vec![(1, 0)], &Rule::life()));
}

/// Taking the infinite plane holds for the whole timeline, so the glider flies on after a rewind.
#[test]
fn the_infinite_plane_survives_a_rewind() {
    let mut user = User::drawing(&moved(&GLIDER, 40, 40));
    user.go_to(4);
    user.drag((-1, 0), (1, 0));
    while user.notice().is_none() {
        user.perform(Action::Step);
    }
    user.accept("Use the infinite plane");
    user.go_to(0);
    assert_eq!((user.world().board(), user.cells()), (Board::INFINITE, moved(&GLIDER, 40, 40)));
    user.go_to(100);
    assert_eq!(user.cells(), [BLINKER.to_vec(), moved(&GLIDER, 65, 65)].concat());
    user.go_to(0);
    (0..10).for_each(|_| user.perform(Action::BigStep));
    assert_eq!(user.cells(), moved(&GLIDER, 65, 65));
}

/// Taking the infinite plane is no edit: Rewind passes it, and running again drops nothing.
#[test]
fn the_infinite_plane_is_not_an_edit() {
    let mut user = User::drawing(&moved(&GLIDER, 40, 40));
    while user.notice().is_none() {
        user.perform(Action::Step);
    }
    user.accept("Use the infinite plane");
    user.go_to(60);
    user.perform(Action::Rewind);
    assert_eq!((user.generation(), user.world().board()), (0, Board::INFINITE));
    user.perform(Action::Step);
    assert!(user.notice().is_none());
}

/// Cells that the edge has already changed cannot be recomputed on the plane, and so are kept.
#[test]
fn what_the_edge_has_made_is_kept_on_the_plane() {
    let mut user = User::drawing(&moved(&GLIDER, 40, 40));
    user.go_to(60);
    let block = user.cells();
    user.act(Action::UseInfinitePlane);
    user.go_to(0);
    user.go_to(62);
    assert_eq!((block.len(), user.cells()), (4, block));
}

/// If the offer was dismissed or undone, it is made again when a run next reaches the edge.
#[test]
fn the_infinite_plane_is_offered_to_each_run() {
    let mut user = User::drawing(&moved(&GLIDER, 44, 44));
    let answers = [&[Action::Dismiss][..], &[Action::Accept(0), Action::Undo], &[]];
    for answer in answers {
        user.go_to(20);
        user.says("reached the edge");
        answer.iter().for_each(|action| user.act(action.clone()));
        user.perform(Action::Rewind);
        assert!(user.notice().is_none() && user.world().board() == Board::GRID);
    }
}
