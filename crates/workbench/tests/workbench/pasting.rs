//! Pasting, and placing a pattern from the library.

use lifescope_core::{Board, Rule, Transform, library};
use lifescope_workbench::{Action, Severity, Source};

use crate::{GLIDER, User, cells_of, moved};

/// Pasted text follows the pointer, can be turned, and lands with a click.
#[test]
fn a_paste_follows_the_pointer() {
    let mut user = User::drawing(&[(-9, -9)]);
    user.paste("x = 3, y = 1\n3o!");
    user.act(Action::Point(Some(user.pixel((5, 5)))));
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
