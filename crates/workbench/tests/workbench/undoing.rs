//! Any sequence of actions can be undone, and then made again.

use lifescope_core::{Transform, World};
use lifescope_workbench::{Action, Fill, Look, Source, Tool};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::{GLIDER, Session};

/// The width and height of the view.
const SIDE: i32 = 120;

/// Draws any action that needs no file, short of those that take long.
fn any_action() -> impl Strategy<Value = Action> {
    use Action::*;
    use proptest::sample::select;
    let pixel = || [-9..SIDE + 9, -9..SIDE + 9];
    let plain = vec![
        Go,
        Pause,
        GoOrPause,
        Reset,
        Step,
        BigStep,
        StepBack,
        Rewind,
        Slower,
        Fit,
        Follow,
        Release,
        SelectAll,
        Delete,
        Undo,
        Undo,
        Redo,
        Accept,
        Dismiss,
        Cancel,
        Point(None),
    ];
    let rules = vec!["Life", "Life", "HighLife", "/2/3", "B2/S34H", "Wireworld", "B013/S2"];
    let boards = vec![
        "infinite",
        "100x100",
        "classic",
        "torus:12x9",
        "klein:8x8",
        "sphere:6",
        "T0,7",
        "1x1",
    ];
    let texts = vec![
        "bo$2bo$3o!",
        "xq4_6frc",
        "x = 2, y = 1, rule = /2/3\nAB!",
        "x = 1, y = 1, rule = B3/S23:T9,9\no!",
        "words",
        "",
    ];
    let source = select(texts).prop_map(|text| Source::Text(text.into()));
    let looks = any::<[bool; 3]>().prop_map(|[ages, trails, why]| Look {
        ages,
        trails,
        why,
        ..Look::default()
    });
    prop_oneof![
        20 => select(plain),
        6 => pixel().prop_map(Press),
        6 => pixel().prop_map(|pixel| Point(Some(pixel))),
        1 => pixel().prop_map(|[x, y]| Pan([x - SIDE / 2, y - SIDE / 2])),
        1 => (-1..=2).prop_map(Zoom),
        1 => (0..30_u8).prop_map(|generation| GoTo(generation.into())),
        1 => (0..30_u8).prop_map(|generation| Scrub(generation.into())),
        2 => select(vec![Tool::Draw, Tool::Draw, Tool::Pick, Tool::Select, Tool::Pan]).prop_map(SetTool),
        1 => (0..5_u8).prop_map(SetPen),
        2 => select(Transform::ALL.to_vec()).prop_map(Turn),
        1 => (0..9_u64).prop_map(|seed| Action::Fill(self::Fill { density: 0.1, seed, ..Default::default() })),
        1 => source.clone().prop_map(Place),
        1 => source.prop_map(Open),
        1 => select(rules).prop_map(|rule| SetRule(rule.parse().unwrap())),
        1 => select(boards).prop_map(|board| SetBoard(board.parse().unwrap())),
        1 => looks.prop_map(SetLook),
    ]
}

/// Starts a session on a small board, with nothing to undo.
fn start() -> Session {
    let mut session = Session::on("20x20".parse().unwrap(), &GLIDER);
    session.act(Action::Resize([SIDE; 2]));
    session
}

/// Undoes everything and makes it all again, checking that the same worlds are passed both ways.
fn check_history(session: &mut Session, first: &World) {
    session.act(Action::Pause);
    session.settle();
    let mut passed = Vec::new();
    while session.can_undo() {
        passed.push(session.world().clone());
        session.act(Action::Undo);
    }
    assert_eq!(session.world(), first);
    for world in passed.iter().rev() {
        session.act(Action::Redo);
        assert_eq!(session.world(), world);
    }
}

/// Returns the settings for a seeded run.
fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Undoing everything gives the first world, whether or not jobs had time to end.
    #[test]
    fn any_sequence_can_be_undone(steps in prop::collection::vec((any_action(), 0..3_u8), 1..40)) {
        let mut session = start();
        let first = session.world().clone();
        for (action, ticks) in steps {
            session.act(action);
            session.wait(f64::from(ticks) * 0.06);
        }
        check_history(&mut session, &first);
    }
}

/// One undo takes back just the last reset, run, change of rule or change of board.
#[test]
fn each_kind_of_change_is_one_step() {
    let changes = [
        Action::Reset,
        Action::Go,
        Action::SetRule("Seeds".parse().unwrap()),
        Action::SetBoard("torus:9x9".parse().unwrap()),
    ];
    for change in changes {
        let mut session = start();
        session.go_to(4);
        let before = session.world().clone();
        session.act(change);
        session.wait(1.0);
        assert_ne!(*session.world(), before);
        session.act(Action::Undo);
        assert_eq!((session.world(), session.is_running()), (&before, false));
        session.perform(Action::Rewind);
        assert_eq!(session.cells(), GLIDER);
    }
}

/// A walk of 100,000 actions in one session ends with no panic, and with undo intact.
#[test]
fn a_long_random_walk_keeps_undo_intact() {
    let (mut runner, actions, mut session) = (TestRunner::new(seeded(1)), any_action(), start());
    let first = session.world().clone();
    for step in 0..100_000 {
        session.act(actions.new_tree(&mut runner).unwrap().current());
        session.wait(0.01);
        // Cells strewn far apart would only make the walk slow.
        if session
            .world()
            .pattern()
            .bounds()
            .is_some_and(|area| area.width.max(area.height) > 150.into())
        {
            session.act(Action::Reset);
        }
        if step % 50 == 0 {
            assert!(session.scene(|color| color).color_at([SIDE - 1; 2]).is_some());
            let _ = (session.hint(), session.fates(), session.copy());
        }
    }
    check_history(&mut session, &first);
}
