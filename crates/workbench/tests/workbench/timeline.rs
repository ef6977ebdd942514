//! The timeline, and stepping off the drawing thread.

use std::sync::mpsc;
use std::time::Duration;

use lifescope_core::{Board, EngineChoice, Settings};
use lifescope_workbench::{Action, Runner, Speed, Workbench};

use crate::{GLIDER, PENTOMINO, User, moved, world_of};

/// Steps, big steps, steps back and rewinding reach the cells that the engine gives.
#[test]
fn steps_forward_and_back() {
    let mut user = User::drawing(&PENTOMINO);
    let start = user.world().clone();
    let actions = [Action::Step, Action::BigStep, Action::StepBack, Action::GoTo(40_u8.into())];
    let back = [Action::GoTo(17_u8.into()), Action::Rewind, Action::StepBack];
    for (action, generation) in actions.into_iter().chain(back).zip([1, 11, 10, 40, 17, 0, 0]) {
        user.perform(action);
        assert_eq!(*user.world(), start.advance(generation).unwrap());
    }
    assert_eq!(*user.timeline().last(), 40_u8.into());
}

/// Steps asked for while an advance is under way count from where it is going.
#[test]
fn quick_steps_add_up() {
    let mut user = User::drawing(&GLIDER);
    (0..11).for_each(|_| user.act(Action::Step));
    user.settle();
    assert_eq!(user.generation(), 11);
    user.act(Action::Rewind);
    user.perform(Action::Step);
    assert_eq!(user.generation(), 1);
}

/// Going past an edit's generation shows the edit. Stepping from before it drops the edit.
#[test]
fn edits_are_part_of_the_timeline() {
    let mut user = User::drawing(&GLIDER);
    user.go_to(8);
    user.drag((-20, 0), (-18, 0));
    user.go_to(12);
    let edited = user.cells();
    assert_eq!(edited.len(), 8);
    user.go_to(4);
    assert_eq!(user.cells(), moved(&GLIDER, 1, 1));
    user.go_to(12);
    assert_eq!(user.cells(), edited);
    user.go_to(7);
    user.perform(Action::Step);
    user.go_to(12);
    assert_eq!(user.cells(), moved(&GLIDER, 3, 3));
}

/// A whole drag along the timeline is one step of undo.
#[test]
fn a_drag_through_time_is_undone_as_one() {
    let mut user = User::on(Board::INFINITE, &GLIDER);
    user.go_to(100);
    for share in [0.9, 0.5, 0.2] {
        user.perform(Action::Scrub(user.timeline().generation_at(share)));
    }
    assert_eq!(user.cells(), moved(&GLIDER, 5, 5));
    user.act(Action::Undo);
    assert_eq!(user.generation(), 100);
}

/// An hour at the usual speed keeps to the budget, and any generation can still be reached.
#[test]
fn a_long_run_keeps_to_its_memory() {
    let mut settings = Settings::default();
    settings.memory = Some(64 << 20);
    let world = world_of(&GLIDER, Board::INFINITE);
    let mut user = User::with(Workbench::with_world(world, None, settings, Runner::Inline));
    user.act(Action::Go);
    for frame in 0..=36_000 {
        user.workbench.tick(Duration::from_millis(frame * 100));
        user.workbench.tick(Duration::from_millis(frame * 100 + 1));
    }
    assert!(user.generation() >= 36_000);
    let bytes = user.timeline().memory();
    // It keeps 200 snapshots, and a glider lies in at most four tiles of about a kilobyte each.
    assert!((1..200 * 4096).contains(&bytes), "{bytes}");
    assert!(user.timeline().populations().len() <= 4000);
    user.go_to(1236);
    assert_eq!(user.cells(), moved(&GLIDER, 309, 309));
}

/// The populations are those of the R-pentomino's first generations.
#[test]
fn populations_are_recorded() {
    let mut user = User::drawing(&PENTOMINO);
    (0..4).for_each(|_| user.perform(Action::Step));
    assert_eq!(user.timeline().csv(), "generation,population\n0,5\n1,6\n2,7\n3,9\n4,8\n");
}

/// An endless step leaves the caller free, reports its progress, and can be cancelled.
#[test]
fn a_long_advance_can_be_cancelled() {
    let (sender, woken) = mpsc::channel();
    let mut settings = Settings::default();
    settings.engine = EngineChoice::Reference;
    for runner in [Runner::Inline, Runner::threads(move || _ = sender.send(()))] {
        let world = world_of(&GLIDER, Board::INFINITE);
        let mut user = User::with(Workbench::with_world(world, None, settings, runner));
        user.act(Action::GoTo(u64::MAX.into()));
        user.wait(0.3);
        assert!(user.workbench.progress().unwrap().starts_with("Going to generation 1.844e19"));
        user.act(Action::Cancel);
        assert_eq!((user.workbench.progress(), user.cells()), (None, GLIDER.into()));
    }
    woken.recv_timeout(Duration::from_secs(60)).expect("the thread stops");
}

/// On a thread, a frame that comes after a reset does not bring the cells back.
#[test]
fn a_late_frame_is_dropped() {
    let (sender, woken) = mpsc::channel();
    let runner = Runner::threads(move || _ = sender.send(()));
    let world = world_of(&GLIDER, Board::GRID);
    let mut user = User::with(Workbench::with_world(world, None, Settings::default(), runner));
    user.act(Action::SetSpeed(Speed::FASTEST));
    user.act(Action::Go);
    for _ in 0..2 {
        user.wait(0.01);
        woken.recv().unwrap();
    }
    assert_eq!(user.generation(), 1);
    user.act(Action::Reset);
    user.wait(1.0);
    assert_eq!((user.cells(), user.generation()), (vec![], 0));
}

/// The graph's runs hold only generations that were measured.
#[test]
fn a_jump_leaves_a_gap_in_the_graph() {
    let mut user = User::drawing(&GLIDER);
    [1, 2, 50, 100, 101].into_iter().for_each(|generation| user.go_to(generation));
    let runs = user.timeline().measured_runs().map(<[_]>::len);
    assert_eq!(runs.collect::<Vec<_>>(), [3, 1, 2]);
}
