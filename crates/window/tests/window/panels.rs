//! The menus, panels and dialogs.

use eframe::egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use lifescope_core::Board;

use crate::{Window, button, cells, choose, click, drag, fill_in, generation, open};

/// A glider that flies down and to the right.
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// Tab takes a big step without moving the focus, and the timeline goes back to the start.
#[test]
fn steps_and_drags_through_time() {
    let mut window = open();
    click(&mut window, &GLIDER);
    for key in [Key::Tab, Key::Tab, Key::Space, Key::Space, Key::B] {
        window.key_press(key);
        window.run();
    }
    assert_eq!(generation(&window), 21);
    let slider = window.get_by_label("Timeline").rect();
    button(&window, slider.center(), true);
    window.run_steps(5);
    assert_eq!(generation(&window), 11);
    window.hover_at(slider.left_center());
    button(&window, slider.left_center(), false);
    window.run();
    assert_eq!(cells(&window), GLIDER);
    window.key_press(Key::Space);
    window.run();
    assert_eq!(generation(&window), 1);
}

/// In the smallest window the timeline and the speed have a row of their own.
#[test]
fn a_small_window_keeps_its_controls() {
    let mut window = open();
    window.set_size([560.0, 400.0].into());
    window.key_press(Key::Space);
    window.run();
    for label in ["Go", "Timeline", "Speed control", "Population 0"] {
        assert!(
            window.ctx.content_rect().contains_rect(window.get_by_label(label).rect()),
            "{label}"
        );
    }
}

/// The dialog goes to a generation that is typed.
#[test]
fn goes_to_a_typed_generation() {
    let mut window = open();
    click(&mut window, &GLIDER);
    window.key_press_modifiers(Modifiers::COMMAND, Key::G);
    window.run_steps(5);
    fill_in(&mut window, "Answer", "40");
    window.key_press(Key::Enter);
    window.run();
    assert_eq!(cells(&window), GLIDER.map(|(x, y)| (x + 10, y + 10)));
    assert!(!window.state().workbench().tab().is_running());
}

/// A fast stroke has no gaps; a selection is turned and moved; and undo takes each back.
#[test]
fn draws_selects_turns_and_undoes() {
    let mut window = open();
    drag(&mut window, (0, 0), (4, 0));
    window.key_press(Key::F4);
    drag(&mut window, (0, -2), (4, 2));
    window.event(Event::Text(">".into()));
    drag(&mut window, (2, 0), (12, 0));
    assert_eq!(cells(&window), [-2, -1, 0, 1, 2].map(|y| (12, y)));
    for _ in 0..2 {
        window.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    }
    window.run();
    assert_eq!(cells(&window), [0, 1, 2, 3, 4].map(|x| (x, 0)));
}

/// A rule is checked as it is typed, and letters typed into the field are not commands.
#[test]
fn picks_a_rule_and_a_board() {
    let mut window = open();
    click(&mut window, &GLIDER);
    choose(&mut window, "Rule & board");
    fill_in(&mut window, "Rule string", "B9/S23");
    window.get_by_label_contains("B9");
    window.key_press(Key::R);
    fill_in(&mut window, "Rule string", "b36/s23");
    choose(&mut window, "Use rule");
    choose(&mut window, "Classic 25×25");
    let world = window.state().workbench().tab().world();
    assert_eq!((world.rule().to_string(), world.board()), ("B36/S23".into(), Board::CLASSIC));
    fill_in(&mut window, "Board spelling", "T30+5,20");
    choose(&mut window, "Use board");
    assert_eq!(window.state().workbench().tab().world().board().to_string(), "T30+5,20");
    assert_eq!(cells(&window), GLIDER);
}

/// A glider that reaches the edge is offered the infinite plane, and flies on there whole.
#[test]
fn offers_the_plane_at_the_edge() {
    let mut window = open();
    click(&mut window, &GLIDER.map(|(x, y)| (x + 45, y + 45)));
    window.key_press(Key::G);
    window.run_steps(200);
    choose(&mut window, "Use the infinite plane");
    window.run_steps(200);
    assert_eq!(cells(&window).len(), 5);
    assert!(cells(&window).iter().all(|&(x, _)| x > 50));
}

/// The "Why?" view gives the rule for the cell pointed at.
#[test]
fn says_why() {
    let mut window = open();
    click(&mut window, &GLIDER);
    choose(&mut window, "Why?");
    window.hover_at(window.state().position_of(0, 1));
    window.run();
    window.get_by_label_contains("This dead cell has 3 live neighbours, so it comes to life");
}

/// The click that closes a menu draws nothing, and every menu, panel and page can be shown.
#[test]
fn opens_everything_without_drawing() {
    let mut window = open();
    for menu in ["File", "Edit", "Run", "View", "Help"] {
        choose(&mut window, menu);
        click(&mut window, &[(40, 40)]);
    }
    for panel in ["Patterns", "Graph"] {
        choose(&mut window, panel);
    }
    window.event(Event::Text("?".into()));
    window.run_steps(5);
    window.get_by_label("All keys");
    click(&mut window, &[(-50, -50)]);
    assert_eq!(cells(&window), []);
    assert!(window.query_by_label("All keys").is_none());
}

/// F6 shows a census, whose objects can be opened.
#[test]
fn identifies_and_opens_an_object() {
    let mut window = open();
    click(&mut window, &[(0, 0), (1, 0), (2, 0), (1, 1)]);
    window.key_press(Key::F6);
    window.run();
    window.get_by_label_contains("settles at generation 9 with 12 cells");
    choose(&mut window, "Open 4 blinkers");
    assert_eq!(cells(&window).len(), 3);
}

/// The panel describes the object that was picked last.
#[test]
fn the_identify_panel_follows_the_pick() {
    let mut window = open();
    click(&mut window, &GLIDER);
    click(&mut window, &[(10, 20), (11, 20), (12, 20)]);
    window.key_press(Key::F3);
    click(&mut window, &[(1, 2)]);
    window.key_press(Key::F6);
    window.run();
    window.get_by_label_contains("Glider is a spaceship");
    click(&mut window, &[(11, 20)]);
    window.run();
    window.get_by_label_contains("Blinker is an oscillator");
    assert!(window.query_by_label_contains("spaceship").is_none());
}

/// On the classic board the bottom line gives the row and the column pointed at.
#[test]
fn names_rows_and_columns_on_the_classic_board() {
    let mut window = open();
    choose(&mut window, "Rule & board");
    choose(&mut window, "Classic 25×25");
    window.hover_at(window.state().position_of(-12, -9));
    window.run();
    window.get_by_label_contains("row 3, column 0");
}

/// A second tab brings the row of tabs, which shows the name that is typed into the notes.
#[test]
fn names_a_pattern_in_a_new_tab() {
    let mut window = open();
    click(&mut window, &GLIDER);
    assert!(window.query_by_label("Untitled *").is_none());
    window.key_press_modifiers(Modifiers::COMMAND, Key::T);
    window.run();
    click(&mut window, &[(5, 5)]);
    choose(&mut window, "Edit");
    choose(&mut window, "Name & comments");
    fill_in(&mut window, "Name", "one ");
    window.get_by_label("Name").type_text("cell");
    window.run_steps(5);
    window.get_by_label("one cell *");
    choose(&mut window, "Untitled *");
    assert_eq!(cells(&window), GLIDER);
    assert_eq!(window.get_by_label("Name").value().as_deref(), Some(""));
}

/// The arrows nudge a paste, the forecast follows it, and Enter places it.
#[test]
fn shows_the_forecast_of_a_paste() {
    let mut window = open();
    window.event(Event::Paste("3o$bo!".into()));
    window.hover_at(window.state().position_of(0, 0));
    window.run();
    window.key_press(Key::ArrowRight);
    window.run();
    window.get_by_label("Becomes 4 blinkers, at generation 9.");
    window.get_by_label_contains("3 × 2 at 0, -1, moved 1, 0");
    window.key_press(Key::Enter);
    window.run();
    assert_eq!(cells(&window), [(0, -1), (1, -1), (2, -1), (1, 0)]);
}

/// No menu has more than twelve rows, even in a narrow window with a selection, and none repeats a
/// button of the top bar.
#[test]
fn menus_are_short() {
    for width in [1140.0, 390.0] {
        let mut window = open();
        window.set_size([width, 900.0].into());
        click(&mut window, &GLIDER);
        window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        window.run();
        let rows = |window: &Window| {
            let roles = [Role::Button, Role::CheckBox];
            roles.map(|role| window.query_all_by_role(role).count()).iter().sum::<usize>()
        };
        let closed = rows(&window);
        for menu in ["File", "Edit", "Run", "View", "Help"] {
            choose(&mut window, menu);
            assert!((3..=12).contains(&(rows(&window) - closed)), "{menu} at {width}");
            for button in ["Why?", "Draw", "Go", "Patterns", "Graph", "Identify", "Rule & board"] {
                assert!(window.query_all_by_label(button).count() <= 1, "{button}");
            }
            choose(&mut window, menu);
        }
    }
}

/// A selection's buttons stand near it, and stay under the pointer while they turn it.
#[test]
fn a_selection_has_buttons_that_stay() {
    let mut window = open();
    drag(&mut window, (0, 0), (20, 0));
    assert!(window.query_by_label("Rotate right").is_none());
    choose(&mut window, "Select");
    drag(&mut window, (0, 0), (20, 0));
    window.run();
    let place = window.get_by_label("Rotate right").rect();
    assert!(place.distance_to_pos(window.state().position_of(0, 0)) < 60.0);
    choose(&mut window, "Rotate right");
    assert!(cells(&window).iter().all(|cell| cell.0 == 10));
    assert_eq!(window.get_by_label("Rotate right").rect(), place);
    choose(&mut window, "Clear");
    assert_eq!(cells(&window), []);
}
