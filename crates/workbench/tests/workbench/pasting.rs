//! Pasting, and placing a pattern from the library.

use lifescope_core::{Board, Rule, Transform, library};
use lifescope_workbench::{
    Action, Command, FrontEnd, Key, PasteMode, Severity, Source, Tool, Transition,
};

use crate::{GLIDER, User, cells_of, moved};

/// Pasted text follows the pointer, can be turned, and lands with a click.
#[test]
fn a_paste_follows_the_pointer() {
    let mut user = User::drawing(&[(-9, -9)]);
    user.paste("x = 3, y = 1\n3o!");
    user.act(Action::Point(Some(crate::square((5, 5)))));
    user.act(Action::Turn(Transform::RotateLeft));
    assert_eq!(cells_of(&user.floating_cells().unwrap()), [(5, 4), (5, 5), (5, 6)]);
    assert_eq!(user.cells(), [(-9, -9)]);
    user.drag((7, 7), (7, 7));
    assert_eq!(user.cells(), [(-9, -9), (7, 6), (7, 7), (7, 8)]);
    assert!(user.floating_cells().is_none());
}

/// A bad paste, and one that hangs off the board, change nothing and say why.
#[test]
fn a_bad_paste_changes_nothing() {
    let mut user = User::drawing(&GLIDER);
    user.paste("Has anyone seen this one before?");
    assert_eq!(user.notice().unwrap().severity, Severity::Error);
    user.paste("xq4_6frc");
    user.drag((49, 0), (49, 0));
    user.says("off the board");
    assert_eq!(user.cells(), GLIDER);
    user.act(Action::Accept(0));
    user.drag((49, 0), (49, 0));
    assert_eq!(user.world().board(), Board::INFINITE);
    assert!(user.cells().len() > 5);
}

/// Placing keeps the rule and the board, even an empty one, and says what the pattern was made for.
#[test]
fn placing_keeps_the_rule_and_the_board() {
    let high_life: Rule = "HighLife".parse().unwrap();
    let glider = Source::Entry(library::find("glider").unwrap());
    let text = |rule: &str| Source::Text(format!("x = 3, y = 3, rule = {rule}\nbo$2bo$3o!"));
    for (rule, source, words) in [
        (Rule::life(), text("B36/S23"), "another rule, HighLife"),
        (high_life, glider, "another rule, Life"),
        (Rule::life(), text("B3/S23:T20,20"), "another board, torus 20×20"),
    ] {
        let mut user = User::drawing(&[]);
        user.act(Action::SetRule(rule.clone()));
        user.perform(Action::Paste(source));
        user.says(words);
        user.drag((1, 1), (1, 1));
        assert_eq!((user.world().rule(), user.world().board()), (&rule, Board::GRID));
        assert_eq!(user.cells().len(), 5);
    }
}

/// Opens a row of LifeHistory, which starts at (0, 0).
fn history_row(cells: &str) -> User {
    let mut user = User::drawing(&[]);
    user.perform(Action::Open(Source::Text(format!("x = 0, y = 0, rule = LifeHistory\n{cells}!"))));
    user
}

/// A trail is not alive: pasted or moved over a live cell, it neither replaces nor cancels it.
#[test]
fn a_trail_harms_no_live_cell() {
    let row = |user: &User| [0, 1, 2].map(|x| user.world().pattern().get(x, 0));
    for (mode, expected) in [
        (PasteMode::Or, [1, 1, 1]),
        (PasteMode::Xor, [1, 0, 1]),
        (PasteMode::And, [0, 1, 2]),
        (PasteMode::Copy, [2, 1, 1]),
    ] {
        let mut user = history_row("2AB");
        user.paste("x = 3, y = 1, rule = LifeHistory\nB2A!");
        user.act(Action::SetPasteMode(mode));
        user.drag((1, 0), (1, 0));
        assert_eq!(row(&user), expected, "{mode:?}");
    }
    let mut user = history_row("2A2.2BA");
    user.act(Action::SetTool(Tool::Select));
    user.drag((4, 0), (6, 0));
    user.act(Action::Move([(-4).into(), 0.into()]));
    assert_eq!(row(&user), [1, 1, 1]);
}

/// Why? shows births and deaths among a trail, which is itself neither.
#[test]
fn why_sees_through_a_trail() {
    let user = history_row(".B$3A$.B");
    let transitions = user.transitions().unwrap();
    let changing = |wanted: fn(&Transition) -> bool| {
        transitions
            .iter()
            .filter(|it| wanted(&it.1))
            .map(|it| (it.1.now, it.1.neighbours))
            .collect::<Vec<_>>()
    };
    assert_eq!(changing(|it| it.is_born), [(2, 3); 2]);
    assert_eq!(changing(|it| it.dies), [(1, 1); 2]);
}

/// A History pattern pasted into Life leaves its trail behind, with a note.
#[test]
fn a_history_pattern_is_pasted_as_its_live_cells() {
    let mut user = User::drawing(&[]);
    user.paste("x = 5, y = 5, rule = LifeHistory\n3B$3B$3BA$2.2BA$2.3A!");
    user.says("live cells");
    user.drag((11, 11), (11, 11));
    assert_eq!((user.cells(), user.world().rule()), (moved(&GLIDER, 10, 10), &Rule::life()));
}

/// A pattern with states that the rule lacks is pasted without them, or under its own rule.
#[test]
fn extra_states_are_dropped_only_when_asked() {
    for (offer, states) in [("Drop those cells", [0, 1, 0]), ("Use Wireworld", [3, 1, 2])] {
        let mut user = User::drawing(&[]);
        user.paste("x = 3, y = 1, rule = WireWorld\nCAB!");
        assert!(user.floating_cells().is_none());
        user.accept(offer);
        user.drag((0, 0), (0, 0));
        assert_eq!([-1, 0, 1].map(|x| user.world().pattern().get(x, 0)), states);
    }
}

/// Undo drops a paste that is still floating, and only then takes back an edit.
#[test]
fn undo_first_drops_the_paste() {
    let mut user = User::drawing(&[(0, 0)]);
    user.paste("3o!");
    user.act(Action::Undo);
    assert_eq!((user.floating_cells(), user.cells()), (None, vec![(0, 0)]));
    user.act(Action::Undo);
    assert_eq!(user.cells(), []);
}

/// A paste as copy clears the whole rectangle of its header, which turns with it.
#[test]
fn a_copy_replaces_its_dead_margin() {
    let column: Vec<_> = (-4..=4).map(|y| (0, y)).collect();
    for text in ["x = 5, y = 1\n2bo!", "#CXRLE Pos=70,-9\nx = 5, y = 1\n2bo!"] {
        let mut user = User::drawing(&column);
        user.paste(text);
        user.act(Action::SetPasteMode(PasteMode::Copy));
        user.act(Action::Turn(Transform::RotateLeft));
        user.drag((0, 0), (0, 0));
        assert_eq!(user.cells(), [-4, -3, 0, 3, 4].map(|y| (0, y)));
    }
}

/// A paste over the corner of a torus comes back at the other edges, and so does its margin.
#[test]
fn a_paste_wraps_on_a_torus() {
    let mut user = User::on("torus:10x10".parse().unwrap(), &[(-4, -4), (0, 0)]);
    user.paste("x = 3, y = 3\n2o$2o!");
    user.act(Action::SetPasteMode(PasteMode::Copy));
    user.act(Action::Point(Some(crate::square((4, 4)))));
    user.act(Action::Move(crate::square((1, 1))));
    let corners = [(-5, -5), (4, -5), (-5, 4), (4, 4)];
    assert_eq!(cells_of(&user.floating_cells().unwrap()), corners);
    user.act(Action::Place);
    assert_eq!(user.cells(), [(-5, -5), (4, -5), (0, 0), (-5, 4), (4, 4)]);

    let mut user = User::on("T10+3,10".parse().unwrap(), &[]);
    user.paste("x = 3, y = 3\n$$3o!");
    user.act(Action::Point(Some(crate::square((1, 5)))));
    user.act(Action::Place);
    assert_eq!(user.cells(), [(-5, -5), (3, -5), (4, -5)]);
}

/// A paste that is stepped stays with the pointer, even if that moves before the step has ended.
#[test]
fn a_stepped_paste_follows_the_pointer() {
    let mut user = User::drawing(&[]);
    user.paste("3o!");
    user.act(Action::Point(Some(crate::square((49, 0)))));
    user.act(Action::AdvanceSelection(1));
    user.perform(Action::Point(Some(crate::square((5, 5)))));
    user.drag((9, 9), (9, 9));
    assert_eq!(user.cells(), [(9, 8), (9, 9), (9, 10)]);
}

/// Shift with an arrow moves a paste or a selection by 8, and the view keeps up with it.
#[test]
fn the_view_follows_a_part_that_is_nudged_far() {
    let far_right = Command::for_key(Key::Shift("Right"), FrontEnd::Desktop).unwrap();
    for is_paste in [false, true] {
        let mut user = User::on(Board::INFINITE, &GLIDER);
        user.act(Action::SelectAll);
        if is_paste {
            user.paste("bo$2bo$3o!");
            user.act(Action::Point(Some(crate::square((1, 1)))));
        }
        for count in 1..=20 {
            user.act(far_right.action(&user.workbench).unwrap());
            let cells = user.floating_cells().unwrap_or(user.world().pattern().clone());
            assert_eq!(cells_of(&cells), moved(&GLIDER, 8 * count, 0));
            assert!(user.camera().shows(&cells.bounds().unwrap()));
        }
    }
}
