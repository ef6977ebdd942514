//! Identifying, settling and naming. The figures are LifeWiki's.

use lifescope_core::Board;
use lifescope_core::analysis::Kind;
use lifescope_workbench::{Action, Source, Tool};

use crate::{BLINKER, GLIDER, PENTOMINO, Session, moved};

/// Identify takes the selection if there is one, and an edit or Cancel forgets its answer.
#[test]
fn identifies_the_selection_or_everything() {
    let mut session =
        Session::on(Board::INFINITE, &[moved(&GLIDER, 9, 9), BLINKER.to_vec()].concat());
    session.perform(Action::Identify);
    let census = session.identity().unwrap().census.as_ref().unwrap();
    assert_eq!(census.to_string(), "1 blinker, 1 glider");
    session.act(Action::SetTool(Tool::Pick));
    session.drag((10, 9), (10, 9));
    session.perform(Action::Identify);
    assert_eq!(session.identity().unwrap().kind, Kind::Spaceship);
    for interruption in [Action::Cancel, Action::Delete] {
        session.act(Action::Identify);
        session.perform(interruption);
        assert!(session.identity().is_none());
    }
}

/// On the grid a glider ends at an edge, but selected it is a spaceship.
#[test]
fn a_selection_is_free_of_the_grid() {
    let mut session = Session::drawing(&GLIDER);
    for (action, kind) in [(Action::Pause, Kind::Settles), (Action::SelectAll, Kind::Spaceship)] {
        session.act(action);
        session.perform(Action::Identify);
        assert_eq!(session.identity().unwrap().kind, kind);
    }
}

/// An object of a census opens under the rule that it was found in.
#[test]
fn opens_an_object_of_a_census() {
    let mut session = Session::drawing(&[]);
    let rule = "HighLife".parse().unwrap();
    session.perform(Action::Open(Source::Object("xs4_33".into(), rule)));
    assert_eq!((session.cells().len(), session.world().rule().to_string()), (4, "B36/S23".into()));
}

/// The hint says that a run has settled from that generation on, until an edit.
#[test]
fn says_when_a_run_settles() {
    let mut session = Session::on(Board::INFINITE, &PENTOMINO);
    for (generation, has_settled) in [(1102, false), (1103, true), (9000, true), (5, false)] {
        session.go_to(generation);
        session.wait(1.0);
        let says = "Settled at generation 1,103: 8 blocks, 6 gliders, 4 beehives";
        assert_eq!(session.hint().0.starts_with(says), has_settled, "{}", session.hint().0);
    }
    session.go_to(2000);
    session.drag((20, 20), (20, 20));
    session.wait(1.0);
    assert_eq!(session.outcome(), None);
}

/// Pointing at an object names it, and pointing away does not.
#[test]
fn names_what_is_pointed_at() {
    let mut session = Session::drawing(&[GLIDER.to_vec(), moved(&BLINKER, 8, 9)].concat());
    for (cell, name) in [((1, 1), Some("glider")), ((8, 9), Some("blinker")), ((20, 20), None)] {
        session.act(Action::Point(Some(session.pixel(cell))));
        session.wait(0.05);
        assert_eq!(session.pointed_name(), name);
    }
}
