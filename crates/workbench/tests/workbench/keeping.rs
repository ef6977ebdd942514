//! Nothing that the user has made is deleted by default.

use lifescope_core::library;
use lifescope_workbench::{Action, Fill, Question, Source, TabAction, Tool};
use proptest::prelude::*;
use proptest::sample::select;

use crate::stores::Store;
use crate::undo::seeded;
use crate::{BLINKER, GLIDER, Position, User};

/// A rule under which no cell changes, on a small board.
const STILL: &str = "B/S012345678:P12,12";

/// Something that happens to a user.
#[derive(Clone, Debug)]
enum Event {
    /// A cell is brought to life, or the board is filled at random.
    Make(Option<Position>),
    /// Some commands are given, and perhaps taken back at once.
    Commands(Vec<Action>, bool),
    /// A line of the list is restored.
    Restore(usize),
    /// Writes of at least some length start to fail, or none do.
    FailFrom(Option<usize>),
    Wait(u64),
    /// The user leaves, or else the program crashes, and the next offer gets an answer or none.
    Leave {
        is_crash: bool,
        answer: Action,
    },
}

/// Draws an event.
fn any_event() -> impl Strategy<Value = Event> {
    use Action::*;
    let other = Open(Source::Text(format!("x = 1, y = 1, rule = {STILL}\no!")));
    let takes_away = vec![vec![Reset], vec![other], vec![SelectAll, Delete]];
    let moves = [Step, Step, Rewind, MakeGenerationZero, Accept(0)];
    let tabs = (0..3_usize).prop_flat_map(|index| {
        select(vec![
            TabAction::New,
            TabAction::Show(index),
            TabAction::Close(index),
            TabAction::Reopen,
        ])
    });
    let answers = select(vec![Accept(0), Accept(0), Dismiss, Fit]);
    prop_oneof![
        8 => (-6..6_i64, -6..6_i64).prop_map(|cell| Event::Make(Some(cell))),
        1 => Just(Event::Make(None)),
        3 => (select(takes_away), any::<bool>()).prop_map(|(it, undoes)| Event::Commands(it, undoes)),
        5 => select(moves.to_vec()).prop_map(|action| Event::Commands(vec![action], false)),
        4 => tabs.prop_map(|action| Event::Commands(vec![Tabs(action)], false)),
        2 => (0..3_usize).prop_map(Event::Restore),
        3 => select(vec![None, None, Some(0), Some(200), Some(480)]).prop_map(Event::FailFrom),
        3 => (0..5_u64).prop_map(Event::Wait),
        2 => (any::<bool>(), answers).prop_map(|(is_crash, answer)| Event::Leave { is_crash, answer }),
    ]
}

/// Lives through some events, heeding every warning, and checks that each pattern that was made is
/// then part of one that can be restored.
fn check_nothing_is_lost(store: &mut Store, events: Vec<Event>) {
    let mut user = store.open();
    let mut made = Vec::new();
    for event in events {
        match event {
            Event::Make(cell) => {
                user.act(Action::SetTypedRule(STILL.into()));
                user.act(Action::SetTool(Tool::Draw));
                match cell {
                    Some(cell) if user.cells().contains(&cell) => continue,
                    Some(cell) => user.drag(cell, cell),
                    None => user
                        .perform(Action::Fill(Fill { seed: made.len() as u64, ..Fill::default() })),
                }
                made.push(user.world().pattern().clone());
            }
            Event::Commands(actions, undoes) => {
                let before = user.world().clone();
                actions.into_iter().for_each(|action| user.perform(action));
                if undoes && *user.world() != before {
                    user.act(Action::Undo);
                }
            }
            Event::Restore(index) => {
                if let Some(work) = store.list(&mut user).into_iter().nth(index) {
                    store.perform(&mut user, Action::Restore(work));
                }
            }
            Event::FailFrom(length) => store.fail_from(length),
            Event::Wait(seconds) => store.wait(&mut user, seconds),
            Event::Leave { is_crash, answer } => {
                if is_crash {
                    store.wait(&mut user, 12);
                } else {
                    store.prepare_to_leave(&mut user);
                }
                if user.workbench.autosave_failure().is_none() {
                    drop(user);
                    user = store.open();
                    store.perform(&mut user, answer);
                }
            }
        }
    }
    store.fail_from(None);
    let mut user = store.reopen(user);
    let mut found = Vec::new();
    for work in store.list(&mut user) {
        store.perform(&mut user, Action::Restore(work));
        user.perform(Action::GoTo(user.timeline().last().clone()));
        found.push(user.world().pattern().clone());
        while user.world().generation() > user.timeline().first() {
            user.perform(Action::Rewind);
            found.push(user.world().pattern().clone());
        }
    }
    for cells in made {
        assert!(found.iter().any(|it| cells.without(it).is_empty()), "{cells:?} is lost");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// Random actions over several tabs lose nothing, although writes fail and the user leaves and
    /// restores at random points.
    #[test]
    fn nothing_is_lost(events in prop::collection::vec(any_event(), 1..60), kind in 0..5) {
        let [mut folder, mut page] = Store::both();
        check_nothing_is_lost(if kind == 0 { &mut folder } else { &mut page }, events);
    }
}

/// Opens a window on a store, and draws a glider.
fn draw_glider(store: &mut Store) -> User {
    let mut user = store.open();
    GLIDER.iter().for_each(|&cell| user.drag(cell, cell));
    user
}

/// Returns the action that opens a built-in pattern.
fn open(name: &str) -> Action {
    Action::Open(Source::Entry(library::find(name).unwrap()))
}

/// What Reset, Open or closing a tab takes away is listed, at once and in the next window, until it
/// is restored. Restoring it makes no second copy.
#[test]
fn what_is_taken_away_is_listed() {
    let close = vec![Action::Tabs(TabAction::New), Action::Tabs(TabAction::Close(0))];
    for actions in [vec![Action::Reset], vec![open("block")], close] {
        for mut store in Store::both() {
            let mut user = draw_glider(&mut store);
            user.act(Question::Name.action("Mine", user.world().notes()).unwrap());
            actions.iter().for_each(|action| user.perform(action.clone()));
            let listed = store.list(&mut user);
            let lines: Vec<_> = listed.iter().map(|it| (&*it.name, it.about())).collect();
            assert_eq!(lines, [("Mine", "5 cells in 3 × 3 · a moment ago".into())]);
            let mut user = store.reopen(user);
            assert_eq!(store.list(&mut user), listed);
            store.perform(&mut user, Action::Restore(listed[0].clone()));
            assert_eq!((user.cells(), store.list(&mut user)), (GLIDER.into(), vec![]));
            let mut user = store.reopen(user);
            let listed = store.list(&mut user);
            assert_eq!(listed.len(), 1);
            store.perform(&mut user, Action::DeleteUnsavedWork(listed[0].clone()));
            assert_eq!(store.list(&mut user), []);
        }
    }
}

/// Reset offers Undo on the bottom line, for as long as Undo would take the reset back.
#[test]
fn reset_offers_undo() {
    for mut store in Store::both() {
        let mut user = draw_glider(&mut store);
        user.act(Action::Go);
        user.act(Action::Reset);
        assert!(user.cells().is_empty() && !user.is_running() && user.notice().unwrap().is_aside());
        user.accept("Undo");
        assert_eq!((user.cells(), store.list(&mut user)), (GLIDER.into(), vec![]));
        user.act(Action::Reset);
        user.perform(Action::Step);
        assert!(user.notice().is_none());
    }
}

/// A tab that cannot be stored says so until it is, and holds up no other.
#[test]
fn a_failure_is_shown_until_it_ends() {
    for mut store in Store::both() {
        let mut user = draw_glider(&mut store);
        store.fail_from(Some(0));
        store.wait(&mut user, 8);
        user.says("could not be autosaved");
        user.drag((9, 9), (9, 9));
        assert!(store.prepare_to_leave(&mut user));
        assert_eq!(user.title(), "Untitled * (not autosaved)");
        store.fail_from(None);
        store.wait(&mut user, 8);
        assert_eq!((user.title(), user.workbench.autosave_failure()), ("Untitled *".into(), None));
    }
}

/// If one tab is too large to store, the others still are, and Restore says that its copy is old.
#[test]
fn an_old_copy_says_that_it_is_old() {
    let [_, mut store] = Store::both();
    store.fail_from(Some(1000));
    let mut user = draw_glider(&mut store);
    store.wait(&mut user, 8);
    user.act(Action::Tabs(TabAction::New));
    user.drag(BLINKER[0], BLINKER[2]);
    user.act(Action::Tabs(TabAction::Show(0)));
    user.act(Question::Comment.action(&"long ".repeat(200), user.world().notes()).unwrap());
    assert!(store.prepare_to_leave(&mut user));
    let titles: Vec<_> = user.workbench.tabs().iter().map(|tab| tab.title()).collect();
    assert_eq!(titles, ["Untitled * (not autosaved)", "Untitled *"]);
    let mut user = store.reopen(user);
    let warnings = store.list(&mut user).into_iter().filter_map(|work| work.warning);
    assert_eq!(warnings.collect::<Vec<_>>(), ["lacks its last changes"]);
    store.perform(&mut user, Action::Accept(0));
    user.says("could not be stored");
    assert_eq!(user.cells(), GLIDER);
    assert_eq!(crate::cells_of(user.workbench.tabs()[1].world().pattern()), BLINKER);
}

/// Only patterns that were never edited are ever dropped from the list.
#[test]
fn old_runs_make_way_but_drawings_do_not() {
    let [_, mut store] = Store::both();
    let mut user = store.open();
    for _ in 0..25 {
        user.drag((0, 0), (0, 0));
        store.perform(&mut user, open("glider"));
        user.perform(Action::Step);
        store.perform(&mut user, Action::Reset);
    }
    let listed = store.list(&mut user);
    let count = |name| listed.iter().filter(|work| work.name == name).count();
    assert_eq!((count("Untitled"), count("glider")), (25, 20));
}

/// Going back to a dropped edit keeps the edit that had dropped it.
#[test]
fn both_branches_of_a_timeline_are_kept() {
    let draw = |x| Event::Make(Some((x, 0)));
    let command = |it| Event::Commands(vec![it], false);
    let [step, rewind, go_back] = [Action::Step, Action::Rewind, Action::Accept(0)].map(command);
    let [_, mut page] = Store::both();
    check_nothing_is_lost(&mut page, vec![draw(0), step, draw(1), rewind, draw(2), go_back]);
}
