//! Any sequence of actions can be undone, and then made again.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use lifescope_core::{Settings, Transform, World};
use lifescope_workbench::{Action, Appearance, Fill, Runner, Source, Tool, Workbench};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::{GLIDER, User};

/// The width and height of the view.
const SIDE: i32 = 120;

/// Draws any action that needs no file, short of those that take long.
fn any_action() -> impl Strategy<Value = Action> {
    use Action::*;
    use proptest::sample::select;
    let pixel = || [-9..SIDE + 9, -9..SIDE + 9];
    let square = || (-12..12_i64, -12..12_i64).prop_map(crate::square);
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
        AbortDrag,
        UseInfinitePlane,
        SelectAll,
        Delete,
        Undo,
        Undo,
        Redo,
        Accept(0),
        Accept(1),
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
    let looks = any::<[bool; 3]>().prop_map(|[ages, trails, why]| Appearance {
        ages,
        trails,
        why,
        ..Appearance::default()
    });
    prop_oneof![
        20 => select(plain),
        6 => square().prop_map(Press),
        6 => square().prop_map(|square| Point(Some(square))),
        1 => pixel().prop_map(|[x, y]| Pan([x - SIDE / 2, y - SIDE / 2])),
        1 => (-1..=2).prop_map(Zoom),
        1 => (0..30_u8).prop_map(|generation| GoTo(generation.into())),
        1 => (0..30_u8).prop_map(|generation| Scrub(generation.into())),
        2 => select(vec![Tool::Draw, Tool::Draw, Tool::Pick, Tool::Select, Tool::Pan]).prop_map(SetTool),
        1 => (0..5_u8).prop_map(SetDrawnState),
        2 => select(Transform::ALL.to_vec()).prop_map(Turn),
        1 => (0..9_u64).prop_map(|seed| Action::Fill(self::Fill { density: 0.1, seed, ..Default::default() })),
        1 => source.clone().prop_map(Paste),
        1 => source.prop_map(Open),
        1 => select(rules).prop_map(|rule| SetRule(rule.parse().unwrap())),
        1 => select(boards).prop_map(|board| SetBoard(board.parse().unwrap())),
        1 => looks.prop_map(SetAppearance),
    ]
}

/// Starts on a small board, with nothing to undo.
fn start() -> User {
    let mut user = User::on("20x20".parse().unwrap(), &GLIDER);
    user.act(Action::Resize([SIDE; 2]));
    user
}

/// Undoes everything and makes it all again, checking that the same worlds are passed both ways.
fn check_history(user: &mut User, first: &World) {
    user.act(Action::Pause);
    user.settle();
    if user.pointer().has_paste() {
        user.act(Action::Undo);
    }
    let mut passed = Vec::new();
    while user.editor().can_undo() {
        passed.push(user.world().clone());
        user.act(Action::Undo);
    }
    assert_eq!(user.world(), first);
    for world in passed.iter().rev() {
        user.act(Action::Redo);
        assert_eq!(user.world(), world);
    }
}

/// Returns the settings for a seeded run.
pub fn seeded(cases: u32) -> ProptestConfig {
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
        let mut user = start();
        let first = user.world().clone();
        for (action, ticks) in steps {
            user.act(action);
            user.wait(f64::from(ticks) * 0.06);
        }
        check_history(&mut user, &first);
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
        let mut user = start();
        user.go_to(4);
        let before = user.world().clone();
        user.act(change);
        user.wait(1.0);
        assert_ne!(*user.world(), before);
        user.act(Action::Undo);
        assert_eq!((user.world(), user.is_running()), (&before, false));
        user.perform(Action::Rewind);
        assert_eq!(user.cells(), GLIDER);
    }
}

/// A walk of 100,000 actions ends with no panic, and with undo intact.
#[test]
fn a_long_random_walk_keeps_undo_intact() {
    let mut runner = TestRunner::new(seeded(1));
    let actions = any_action();
    let mut user = start();
    // Forecasts would take most of the time. By this clock each one is soon late, as in a browser.
    static READINGS: AtomicU32 = AtomicU32::new(0);
    let clock = || Duration::from_millis(20) * READINGS.fetch_add(1, Ordering::Relaxed);
    user.workbench = Workbench::with_world(
        user.world().clone(),
        None,
        Settings::default(),
        Runner::Timed(clock),
    );
    user.act(Action::Resize([SIDE; 2]));
    let first = user.world().clone();
    for step in 0..100_000 {
        user.act(actions.new_tree(&mut runner).unwrap().current());
        user.wait(0.01);
        // Cells far apart would only make the walk slow.
        if user
            .world()
            .pattern()
            .bounds()
            .is_some_and(|area| area.width.max(area.height) > 150.into())
        {
            user.act(Action::Reset);
        }
        if step % 50 == 0 {
            assert!(user.workbench.scene(|color| color).color_at([SIDE - 1; 2]).is_some());
            let _ = (user.hint(), user.transitions(), user.workbench.copy());
        }
    }
    check_history(&mut user, &first);
}

/// Each refill of a large board counts against the budget, though the pattern gets no larger.
/// Single cells drawn on it cost little.
#[test]
fn undo_keeps_to_its_budget() {
    let mut settings = Settings::default();
    // Undo gets an eighth of this, 1 MiB. A fill takes a bit for each square, 128 KiB.
    settings.memory = Some(8 << 20);
    let world = World::default().with_board("1024x1024".parse().unwrap()).unwrap();
    let mut user = User::with(Workbench::with_world(world, None, settings, Runner::Inline));
    let count_steps = |user: &mut User| {
        let undo = || user.editor().can_undo().then(|| user.act(Action::Undo));
        std::iter::from_fn(undo).count()
    };
    (0..30).for_each(|seed| user.perform(Action::Fill(Fill { seed, ..Fill::default() })));
    assert!((4..=8).contains(&count_steps(&mut user)));
    user.act(Action::Zoom(4));
    (0..30).for_each(|x| user.drag((x, 0), (x, 0)));
    assert_eq!(count_steps(&mut user), 30);
}

/// A rule that is typed with a board is one step, and if either is refused nothing changes.
#[test]
fn a_rule_and_its_board_change_together() {
    let mut user = User::drawing(&[]);
    user.perform(Action::Open(Source::Text("x = 2, y = 1, rule = /2/3\nAB!".into())));
    let before = user.world().clone();
    let setting = |user: &User| format!("{} {}", user.world().rule(), user.world().board());
    user.act(Action::SetTypedRule("B3/S23:T20,20".into()));
    assert_eq!(*user.world(), before);
    user.accept("Drop those cells");
    assert_eq!((setting(&user), user.cells().len()), ("B3/S23 torus:20x20".into(), 1));
    let on_torus = user.world().clone();
    user.act(Action::SetTypedRule("B36/S23:T30,30".into()));
    assert_eq!(setting(&user), "B36/S23 torus:30x30");
    for earlier in [on_torus, before] {
        user.act(Action::Undo);
        assert_eq!(*user.world(), earlier);
    }
}
