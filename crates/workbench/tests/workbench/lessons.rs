//! The lessons, taken as a pupil takes them, and a teacher's own exercises.

use std::time::Duration;

use lifescope_core::{Board, Pattern, Rule, World, library};
use lifescope_workbench::{
    Action, Appearance, Attempt, Lesson, Mark, Runner, Source, Square, Stage, Workbench, link_to,
};

/// Starts the lesson with an id.
fn start(id: &str) -> Attempt {
    let lesson = Lesson::all().iter().find(|lesson| lesson.id.as_deref() == Some(id)).unwrap();
    Attempt::new(lesson.clone(), Appearance::default())
}

/// Returns the square in a column and a row.
fn square((x, y): (i64, i64)) -> Square {
    [x.into(), y.into()]
}

/// Clicks some squares, and presses the main button.
fn answer(attempt: &mut Attempt, squares: &[(i64, i64)]) -> Stage {
    squares.iter().for_each(|&it| attempt.click(square(it)));
    attempt.press_button();
    attempt.stage()
}

/// Passes the present exercise: by watching, or with the answer that the lesson shows.
fn solve(attempt: &mut Attempt) {
    attempt.show_answer();
    attempt.press_button();
    for frame in 0..2000 {
        attempt.tick(Duration::from_millis(20 * frame));
        if attempt.stage() != Stage::Working {
            break;
        }
    }
    assert_eq!(attempt.stage(), Stage::Passed, "{}: {}", attempt.task(), attempt.feedback());
}

/// Starts a lesson, and goes on to one of its exercises.
fn reach(id: &str, index: usize) -> Attempt {
    let mut attempt = start(id);
    for _ in 0..index {
        solve(&mut attempt);
        attempt.press_button();
    }
    attempt
}

/// Every exercise can be passed, and none by only pressing its button.
#[test]
fn every_lesson_can_be_finished() {
    assert_eq!(Lesson::all().len(), 8);
    for lesson in Lesson::all() {
        let mut attempt = Attempt::new(lesson.clone(), Appearance::default());
        for _ in 0..attempt.position().1 {
            assert_ne!(answer(&mut attempt, &[]), Stage::Passed, "{}", attempt.task());
            solve(&mut attempt);
            assert!(!attempt.feedback().is_empty());
            attempt.press_button();
        }
        assert_eq!(attempt.stage(), Stage::Finished);
    }
}

/// A checked prediction shows what was right, and gives the rule for each miss in turn.
#[test]
fn a_prediction_explains_each_miss() {
    let mut attempt = start("oscillators");
    assert!(!attempt.can_show_answer());
    assert_eq!(answer(&mut attempt, &[(1, 0), (0, 1), (1, 1)]), Stage::Missed);
    let marks = [
        ((1, 0), Mark::Right),
        ((0, 1), Mark::Wrong),
        ((1, 1), Mark::Right),
        ((1, 2), Mark::Missed),
    ];
    assert_eq!(attempt.marks(), marks.map(|(at, mark)| (square(at), mark)));
    assert!(attempt.feedback().contains("1 live neighbour, so it dies of loneliness"));
    attempt.press_button();
    assert!(attempt.feedback().contains("3 live neighbours, so it comes to life"));
    assert_eq!(answer(&mut attempt, &[]), Stage::Working);
    assert_eq!(answer(&mut attempt, &[(0, 1), (1, 2)]), Stage::Passed);
    attempt.tick(Duration::ZERO);
    let column = Pattern::from_iter([(1, 0), (1, 1), (1, 2)]);
    assert_eq!(*attempt.workbench().tab().world().pattern(), column);
}

/// Checking a prediction does not move the view, even where the cells touch the board's edge.
#[test]
fn checking_keeps_the_view() {
    let mut attempt = start("edges");
    attempt.workbench_mut().act_or_notify(Action::Resize([1000, 450]));
    let before = attempt.workbench().tab().camera().clone();
    assert_eq!(answer(&mut attempt, &[]), Stage::Missed);
    assert_eq!(*attempt.workbench().tab().camera(), before);
}

/// A glider that has been watched stops while it is still in view, and a gun goes on firing.
#[test]
fn only_what_would_fly_away_is_paused() {
    for (id, goes_on) in [("glider", false), ("gun", true)] {
        let mut attempt = start(id);
        solve(&mut attempt);
        (0..1000).for_each(|frame| _ = attempt.tick(Duration::from_millis(60_000 + 20 * frame)));
        let tab = attempt.workbench().tab();
        assert_eq!(tab.is_running(), goes_on, "{id}");
        assert!(goes_on || tab.camera().shows(&tab.world().pattern().bounds().unwrap()));
    }
}

/// A challenge takes any pattern that meets it, and after a miss the pupil's cells come back.
#[test]
fn challenges_are_judged_by_what_the_cells_do() {
    let mut attempt = reach("still-lifes", 2);
    assert_eq!(answer(&mut attempt, &[(0, 0), (1, 0), (0, 1), (1, 1)]), Stage::Working);
    assert_eq!(attempt.feedback(), "Add 6 cells. You have added 4.");
    assert_eq!(answer(&mut attempt, &[(2, 0), (2, 1)]), Stage::Missed);
    (0..50).for_each(|frame| _ = attempt.tick(Duration::from_millis(20 * frame)));
    attempt.press_button();
    let world = attempt.workbench().tab().world();
    assert_eq!((world.generation().bits(), world.pattern().bounds().unwrap().width), (0, 3.into()));
    assert_eq!(answer(&mut attempt, &[(2, 0), (1, 1), (1, 2), (2, 2)]), Stage::Passed);
    assert!(attempt.feedback().contains("the ship"));

    let mut attempt = reach("collisions", 1);
    assert_eq!(answer(&mut attempt, &[(11, 0)]), Stage::Missed);
    assert!(attempt.feedback().contains("flies away"));
    let mut attempt = start("r-pentomino");
    assert_eq!(answer(&mut attempt, &[(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)]), Stage::Missed);
    assert!(attempt.feedback().contains("6 generations"), "{}", attempt.feedback());
}

/// A teacher's board comes back from its shared text as the same exercise, in any rule and board.
#[test]
fn a_board_is_shared_as_an_exercise() {
    let cells = Pattern::from_iter([(0, 0), (1, 0), (2, 0), (0, 1)]);
    let rule: Rule = "B36/S23".parse().unwrap();
    for board in [Board::CLASSIC, Board::GRID, Board::INFINITE, "torus:6x6".parse().unwrap()] {
        let world = World::new(cells.clone(), rule.clone(), board).unwrap();
        let text = Lesson::shared_text(&world).unwrap();
        let mut workbench = Workbench::new(Default::default(), Runner::Inline);
        workbench.act_or_notify(Action::Open(Source::Text(text)));
        workbench.tick(Duration::ZERO);
        let opened = workbench.tab().world().clone();
        assert!(Lesson::is_asked_for_by(&opened) && !Lesson::is_asked_for_by(&world));
        assert_eq!((opened.pattern(), opened.rule(), opened.board()), (&cells, &rule, board));
        solve(&mut Attempt::new(Lesson::predicting(&opened).unwrap(), Appearance::default()));
    }
    assert_eq!(link_to(" http://a/b#old ", "o!\n"), "http://a/b#pattern=o%21%0A");
}

/// An empty board, a rule with more states and a vast pattern make no exercise.
#[test]
fn some_boards_make_no_exercise() {
    let glider = library::find("glider").unwrap().world();
    let far_apart = glider.with_pattern(Pattern::from_iter([(0, 0), (500, 0)])).unwrap();
    for world in [World::default(), glider.with_rule("/2/3".parse().unwrap()).unwrap(), far_apart] {
        assert!(Lesson::predicting(&world).is_err());
    }
}
