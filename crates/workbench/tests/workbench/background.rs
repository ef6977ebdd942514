//! Background jobs that finish in another order than they were asked for.

use std::fs;
use std::sync::{Arc, Mutex};

use lifescope_core::{Board, Settings};
use lifescope_workbench::{Action, Fill, Runner, Source, TabAction, Task, Workbench};

use crate::{BLINKER, GLIDER, User, world_of};

/// A user whose jobs run only when the test lets them.
struct HeldJobs {
    user: User,
    tasks: Arc<Mutex<Vec<Task>>>,
}

impl HeldJobs {
    /// Starts on the grid, with a blinker.
    fn new() -> Self {
        let tasks = Arc::new(Mutex::new(Vec::new()));
        let held = Arc::clone(&tasks);
        let runner = Runner::Spawned(Arc::new(move |task| held.lock().unwrap().push(task)));
        let world = world_of(&BLINKER, Board::GRID);
        let user = User::with(Workbench::with_world(world, None, Settings::default(), runner));
        Self { user, tasks }
    }

    /// Does some actions, and then runs every job that has started, the latest first.
    fn finish_backwards(&mut self, actions: impl IntoIterator<Item = Action>) {
        actions.into_iter().for_each(|action| self.user.act(action));
        let take_latest = || self.tasks.lock().unwrap().pop();
        for task in std::iter::from_fn(take_latest) {
            task.run();
            self.user.wait(0.01);
        }
        assert_eq!(self.user.workbench.progress(), None);
    }
}

/// Returns the action that opens some RLE.
fn open(text: &str) -> Action {
    Action::Open(Source::Text(text.into()))
}

/// A slow Open does not replace a later Open, or a Reset.
#[test]
fn the_latest_open_wins() {
    for (later, cells) in [(open("bo$2bo$3o!"), &GLIDER[..]), (Action::Reset, &[])] {
        let mut held = HeldJobs::new();
        held.finish_backwards([open("9o!"), later]);
        assert_eq!(held.user.cells(), cells);
    }
}

/// A slow fill does not land on a pattern that was opened, cleared or stepped to since.
#[test]
fn a_fill_lands_only_on_its_own_pattern() {
    let fill = || Action::Fill(Fill { density: 1.0, ..Fill::default() });
    for (later, population) in
        [(Action::Fit, 10_000), (open("bo$2bo$3o!"), 5), (Action::Reset, 0), (Action::Step, 3)]
    {
        let mut held = HeldJobs::new();
        held.finish_backwards([fill(), later]);
        assert_eq!(held.user.cells().len(), population);
    }
}

/// Of two saves to one file the later one stays, and an Open that follows them reads it.
#[test]
fn saves_land_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rle");
    let save = || Action::Save(path.clone());
    let turn = Action::Turn(lifescope_core::Transform::RotateLeft);
    let mut held = HeldJobs::new();
    let reopen = Action::Open(Source::File(path.clone()));
    held.finish_backwards([save(), turn, save(), Action::Reset, reopen]);
    assert!(fs::read_to_string(&path).unwrap().ends_with("o$o$o!\n"));
    assert_eq!(held.user.cells(), [(0, -1), (0, 0), (0, 1)]);
}

/// A paste that follows a slow Open is kept for the pattern that opens.
#[test]
fn a_paste_waits_for_an_open() {
    let mut held = HeldJobs::new();
    held.finish_backwards([open("9o!"), Action::Paste(Source::Text("2o$2o!".into()))]);
    assert_eq!((held.user.cells().len(), held.user.pointer().has_paste()), (9, true));
}

/// Cancel drops the reply of any job that the user is waiting for, and a cancelled save writes
/// nothing.
#[test]
fn cancel_stops_any_job() {
    let folder = tempfile::tempdir().unwrap();
    let save = Action::Save(folder.path().join("mine.rle"));
    for action in [open("9o!"), Action::Fill(Fill::default()), Action::Identify, Action::Step, save]
    {
        let mut held = HeldJobs::new();
        held.finish_backwards([action, Action::Cancel]);
        assert_eq!(held.user.cells(), BLINKER);
        assert!(held.user.analysis().identification().is_none() && held.user.notice().is_none());
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

/// A job that ends without a reply, as after a panic, is reported and changes nothing.
#[test]
fn a_job_that_dies_is_reported() {
    let mut held = HeldJobs::new();
    held.user.act(Action::Step);
    held.tasks.lock().unwrap().clear();
    held.user.settle();
    held.user.says("A fault in Lifescope");
    assert_eq!(held.user.cells(), BLINKER);
}

/// A search outlasts whatever else the user does. If the cells have changed, it answers in a new
/// tab.
#[test]
fn a_search_is_not_ended_in_silence() {
    let new = Action::Tabs(TabAction::New);
    let back = Action::Tabs(TabAction::Show(0));
    for (later, tab) in [
        (vec![Action::Fit], 0),
        (vec![Action::Step], 1),
        (vec![Action::Turn(lifescope_core::Transform::RotateLeft)], 1),
        (vec![Action::Reset], 1),
        (vec![new, Action::Cancel, back], 0),
    ] {
        let mut held = HeldJobs::new();
        held.finish_backwards([Action::FindParent].into_iter().chain(later));
        held.user.says("Found a parent");
        let parent = held.user.workbench.tabs()[tab].world();
        assert_eq!(crate::cells_of(parent.advance(1).unwrap().pattern()), BLINKER);
    }
    let close = [Action::Tabs(TabAction::New), Action::Tabs(TabAction::Close(0))];
    for (later, words) in [(&[Action::Cancel][..], "Stopped the search"), (&close, "its search")] {
        let mut held = HeldJobs::new();
        held.finish_backwards([&[Action::FindParent], later].concat());
        held.user.says(words);
    }
}
