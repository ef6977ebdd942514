//! Help > Learn, and a teacher's exercise.

use eframe::egui::Key;
use egui_kittest::kittest::Queryable;
use lifescope_core::{Pattern, World};
use lifescope_workbench::{Action, Lesson, Runner, Source, Workbench};

use crate::{cells, choose, click, open, open_with};

/// A lesson is taken by clicks, is remembered as finished, and leaves the open work as it was.
#[test]
fn a_lesson_leaves_the_work_alone() {
    let mut window = open();
    click(&mut window, &[(1, 1), (9, 9)]);
    for label in ["Help", "Learn", "Edges"] {
        choose(&mut window, label);
    }
    let button = window.get_by_label("Check").rect();
    window.key_press(Key::R);
    click(&mut window, &[(0, -2), (0, -1)]);
    choose(&mut window, "Check");
    assert_eq!(window.get_by_label("Next").rect(), button);
    choose(&mut window, "Next");
    for label in ["Check", "Show me", "Check", "Next", "Go"] {
        choose(&mut window, label);
    }
    window.run_steps(9 * crate::FRAME_RATE);
    choose(&mut window, "Finish");
    window.get_by_label("Edges, finished");
    window.get_by_label("The gun");
    choose(&mut window, "Close");
    assert_eq!(cells(&window), [(1, 1), (9, 9)]);
}

/// A shared exercise starts when it is opened, and does not start again once it has been left.
#[test]
fn a_shared_exercise_starts_by_itself() {
    let world =
        World::default().with_pattern(Pattern::from_iter([(0, 0), (1, 0), (2, 0)])).unwrap();
    let mut workbench = Workbench::new(Default::default(), Runner::Inline);
    workbench.act_or_notify(Action::Open(Source::Text(Lesson::shared_text(&world).unwrap())));
    let mut window = open_with(workbench, [390.0, 844.0], 3.0);
    window.run_steps(5);
    click(&mut window, &[(1, -1), (1, 0), (1, 1)]);
    choose(&mut window, "Check");
    window.get_by_label("Every square is right.");
    choose(&mut window, "Finish");
    window.get_by_label("Reset");
    assert!(window.query_by_label("Leave").is_none());
}
