//! Pasting, and placing a pattern from the library.

use lifescope_core::{Board, Rule, Transform, library};
use lifescope_workbench::{Action, PasteMode, Severity, Source, Tool, Transition};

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
