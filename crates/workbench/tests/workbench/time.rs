//! The timeline, and stepping off the drawing thread.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use lifescope_core::{Board, EngineChoice, Settings};
use lifescope_workbench::{Action, Runner, Speed, Workbench};

use crate::{GLIDER, PENTOMINO, Session, moved, world_of};

/// Steps, big steps, steps back and rewinding reach the cells that the engine gives.
#[test]
fn steps_forward_and_back() {
    let mut session = Session::drawing(&PENTOMINO);
    let start = session.world().clone();
    let actions = [Action::Step, Action::BigStep, Action::StepBack, Action::GoTo(40_u8.into())];
    let back = [Action::GoTo(17_u8.into()), Action::Rewind, Action::StepBack];
    for (action, generation) in actions.into_iter().chain(back).zip([1, 11, 10, 40, 17, 0, 0]) {
        session.perform(action);
        assert_eq!(*session.world(), start.advance(generation).unwrap());
    }
    assert_eq!(*session.timeline().last(), 40_u8.into());
}

/// Steps asked for while a journey is under way count from where it is going.
#[test]
fn quick_steps_add_up() {
    let mut session = Session::drawing(&GLIDER);
    (0..11).for_each(|_| session.act(Action::Step));
    session.settle();
    assert_eq!(session.generation(), 11);
    session.act(Action::Rewind);
    session.perform(Action::Step);
    assert_eq!(session.generation(), 1);
}

/// An edit stays at its generation as time is crossed, until a run from before it replaces it.
#[test]
fn edits_are_part_of_the_timeline() {
    let mut session = Session::drawing(&GLIDER);
    session.go_to(8);
    session.drag((-20, 0), (-18, 0));
    session.go_to(12);
    let edited = session.cells();
    assert_eq!(edited.len(), 8);
    session.go_to(4);
    assert_eq!(session.cells(), moved(&GLIDER, 1, 1));
    session.go_to(12);
    assert_eq!(session.cells(), edited);
    session.go_to(7);
    session.perform(Action::Step);
    session.go_to(12);
    assert_eq!(session.cells(), moved(&GLIDER, 3, 3));
}

/// A whole drag along the timeline is one step of undo.
#[test]
fn a_drag_through_time_is_undone_as_one() {
    let mut session = Session::on(Board::INFINITE, &GLIDER);
    session.go_to(100);
    for share in [0.9, 0.5, 0.2] {
        session.perform(Action::Scrub(session.timeline().generation_at(share)));
    }
    assert_eq!(session.cells(), moved(&GLIDER, 5, 5));
    session.act(Action::Undo);
    assert_eq!(session.generation(), 100);
}

/// An hour at the usual speed keeps to the budget, and any generation can still be reached.
#[test]
fn a_long_run_keeps_to_its_memory() {
    let mut settings = Settings::default();
    settings.memory = Some(64 << 20);
    let world = world_of(&GLIDER, Board::INFINITE);
    let mut session = Session::with(Workbench::with_world(world, settings, Runner::Inline));
    session.act(Action::Go);
    for frame in 0..=36_000 {
        session.bench.tick(Duration::from_millis(frame * 100));
        session.bench.tick(Duration::from_millis(frame * 100 + 1));
    }
    assert!(session.generation() >= 36_000);
    let bytes = session.timeline().memory();
    // It keeps 200 snapshots, and a glider lies in at most four tiles of about a kilobyte each.
    assert!((1..200 * 4096).contains(&bytes), "{bytes}");
    assert!(session.timeline().populations().len() <= 4000);
    session.go_to(1236);
    assert_eq!(session.cells(), moved(&GLIDER, 309, 309));
}

/// The populations are those of the R-pentomino's first generations.
#[test]
fn populations_are_recorded() {
    let mut session = Session::drawing(&PENTOMINO);
    (0..4).for_each(|_| session.perform(Action::Step));
    assert_eq!(session.timeline().csv(), "generation,population\n0,5\n1,6\n2,7\n3,9\n4,8\n");
}

/// An endless journey leaves the caller free, reports its progress, and can be cancelled.
#[test]
fn a_long_journey_can_be_cancelled() {
    let (sender, woken) = mpsc::channel();
    let mut settings = Settings::default();
    settings.engine = EngineChoice::Reference;
    for runner in [Runner::Inline, Runner::Threads(Arc::new(move || _ = sender.send(())))] {
        let world = world_of(&GLIDER, Board::INFINITE);
        let mut session = Session::with(Workbench::with_world(world, settings, runner));
        session.act(Action::GoTo(u64::MAX.into()));
        session.wait(0.3);
        assert!(session.progress().unwrap().starts_with("Going to generation 1.844e19"));
        session.act(Action::Cancel);
        assert_eq!((session.progress(), session.cells()), (None, GLIDER.into()));
    }
    woken.recv_timeout(Duration::from_secs(60)).expect("the thread stops");
}

/// On a thread, a frame that comes after a reset does not bring the cells back.
#[test]
fn a_late_frame_is_dropped() {
    let (sender, woken) = mpsc::channel();
    let runner = Runner::Threads(Arc::new(move || _ = sender.send(())));
    let world = world_of(&GLIDER, Board::GRID);
    let mut session = Session::with(Workbench::with_world(world, Settings::default(), runner));
    session.act(Action::SetSpeed(Speed::FASTEST));
    session.act(Action::Go);
    for _ in 0..2 {
        session.wait(0.01);
        woken.recv().unwrap();
    }
    assert_eq!(session.generation(), 1);
    session.act(Action::Reset);
    session.wait(1.0);
    assert_eq!((session.cells(), session.generation()), (vec![], 0));
}
