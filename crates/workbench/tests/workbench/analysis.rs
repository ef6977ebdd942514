//! Identifying, settling and naming. The figures are LifeWiki's.

use lifescope_core::Board;
use lifescope_core::analysis::{Identity, Kind};
use lifescope_workbench::{Action, Source, Tool};

use crate::{BLINKER, GLIDER, PENTOMINO, User, cells_of, moved};

/// Returns what Identify has found.
fn identity(user: &User) -> Option<&Identity> {
    Some(&user.analysis().identification()?.identity)
}

/// Identify takes the selection if there is one, and an edit or Cancel forgets its answer.
#[test]
fn identifies_the_selection_or_everything() {
    let mut user = User::on(Board::INFINITE, &[moved(&GLIDER, 9, 9), BLINKER.to_vec()].concat());
    user.perform(Action::Identify);
    let census = identity(&user).unwrap().census.as_ref().unwrap();
    assert_eq!(census.to_string(), "1 blinker, 1 glider");
    user.act(Action::SetTool(Tool::Pick));
    user.drag((10, 9), (10, 9));
    user.perform(Action::Identify);
    assert_eq!(identity(&user).unwrap().kind, Kind::Spaceship);
    for interruption in [Action::Cancel, Action::Delete] {
        user.act(Action::Identify);
        user.perform(interruption);
        assert!(identity(&user).is_none());
    }
}

/// On the grid a glider is first said to be a spaceship, and then what the edge makes of it.
#[test]
fn a_spaceship_on_the_grid_is_a_spaceship() {
    let mut user = User::drawing(&GLIDER);
    user.perform(Action::Identify);
    let text = user.analysis().identification().unwrap().to_string();
    assert!(text.starts_with("Glider is a spaceship with period 4"), "{text}");
    assert!(text.lines().last().unwrap().starts_with("On this board it hits the edge"), "{text}");
    assert!(text.ends_with("4 cells: 1 block."), "{text}");

    let mut user = User::drawing(&PENTOMINO);
    user.perform(Action::Identify);
    assert_eq!(user.analysis().identification().unwrap().at_edge, None);
}

/// The answer follows the selection from one object to the next, and goes with the selection.
#[test]
fn identify_follows_the_selection() {
    let mut user = User::drawing(&[GLIDER.to_vec(), moved(&BLINKER, 8, 9)].concat());
    user.act(Action::SetTool(Tool::Pick));
    user.drag((1, 2), (1, 2));
    user.perform(Action::Identify);
    for (cell, name) in [((8, 9), Some("blinker")), ((1, 2), Some("glider")), ((30, 0), None)] {
        user.drag(cell, cell);
        assert_eq!(identity(&user).and_then(|identity| identity.name), name);
    }
}

/// Under LifeHistory, pointing, picking and identifying see a glider, and leave its trail alone.
#[test]
fn a_history_trail_is_not_part_of_an_object() {
    let mut user = User::drawing(&[]);
    let text = "x = 5, y = 5, rule = LifeHistory\n3B$3B$3BA$2.2BA$2.ACA!".into();
    user.perform(Action::Open(Source::Text(text)));
    user.act(Action::Point(Some(crate::square((3, 4)))));
    user.wait(0.05);
    assert_eq!(user.pointed_name(), Some("glider"));
    user.act(Action::SetTool(Tool::Pick));
    user.drag((3, 4), (13, 4));
    assert_eq!(cells_of(&user.editor().selected_cells()), moved(&GLIDER, 12, 2));
    let states = [(13, 4), (3, 4), (0, 0)].map(|(x, y)| user.world().pattern().get(x, y));
    assert_eq!(states, [3, 0, 2]);
    user.perform(Action::Identify);
    assert_eq!(identity(&user).unwrap().kind, Kind::Spaceship);
}

/// An object of a census opens under the rule that it was found in.
#[test]
fn opens_an_object_of_a_census() {
    let mut user = User::drawing(&[]);
    let rule = "HighLife".parse().unwrap();
    user.perform(Action::Open(Source::Object("xs4_33".into(), rule)));
    assert_eq!((user.cells().len(), user.world().rule().to_string()), (4, "B36/S23".into()));
}

/// The hint says that a run has settled from that generation on, until an edit.
#[test]
fn says_when_a_run_settles() {
    let mut user = User::on(Board::INFINITE, &PENTOMINO);
    for (generation, has_settled) in [(1102, false), (1103, true), (9000, true), (5, false)] {
        user.go_to(generation);
        user.wait(1.0);
        let says = "Settled at generation 1,103: 8 blocks, 6 gliders, 4 beehives";
        assert_eq!(user.hint().0.starts_with(says), has_settled, "{}", user.hint().0);
    }
    user.go_to(2000);
    user.drag((20, 20), (20, 20));
    user.wait(1.0);
    assert_eq!(user.outcome(), None);
}

/// Pointing at an object names it, and pointing away does not.
#[test]
fn names_what_is_pointed_at() {
    let mut user = User::drawing(&[GLIDER.to_vec(), moved(&BLINKER, 8, 9)].concat());
    for (cell, name) in [((1, 1), Some("glider")), ((8, 9), Some("blinker")), ((20, 20), None)] {
        user.act(Action::Point(Some(crate::square(cell))));
        user.wait(0.05);
        assert_eq!(user.pointed_name(), name);
    }
}

/// A paste can be identified before it is placed, and the answer goes when the paste is dropped.
#[test]
fn identifies_a_paste() {
    let mut user = User::drawing(&BLINKER);
    user.paste("xq4_6frc");
    user.perform(Action::Identify);
    assert_eq!(identity(&user).unwrap().name, Some("lightweight spaceship"));
    user.act(Action::Cancel);
    assert!(identity(&user).is_none());
}

/// Identify follows a paste as it is turned, and has no answer once the paste is dropped.
#[test]
fn identify_follows_the_paste() {
    let mut user = User::drawing(&[]);
    let shift = |user: &User| user.analysis().identification().map(|it| it.identity.displacement);
    user.paste("bo$2bo$3o!");
    user.perform(Action::Identify);
    assert_eq!(shift(&user), Some(Some((1, 1))));
    user.perform(Action::Turn(lifescope_core::Transform::FlipX));
    assert_eq!(shift(&user), Some(Some((-1, 1))));
    user.perform(Action::SetTool(lifescope_workbench::Tool::Draw));
    assert_eq!(shift(&user), None);
}
