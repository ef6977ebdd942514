//! The first screen: click, G and R, and the buttons and counters beside them.

use eframe::egui::{Key, Modifiers, Shape};
use egui_kittest::kittest::Queryable;
use lifescope_core::{Board, Rect};
use lifescope_workbench::{Runner, Workbench};

use crate::{FRAME_RATE, cells, choose, click, generation, open, open_with};

/// Three cells in a row.
const BLINKER: [(i64, i64); 3] = [(-1, 0), (0, 0), (1, 0)];
/// Four cells that never change.
const BLOCK: [(i64, i64); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

/// It starts paused on an empty 100×100 grid, all of it large and in view, with little else.
#[test]
fn starts_on_the_whole_empty_grid() {
    let window = open();
    let tab = window.state().workbench().tab();
    assert_eq!((tab.world().board(), tab.is_running()), (Board::GRID, false));
    assert!(tab.camera().shows(&Rect::new(-50, -50, 100, 100)));
    assert_eq!((tab.camera().cell_size(), cells(&window)), (8, vec![]));
    window.get_by_label_contains("press G to go");
    for hidden in ["Timeline", "Rule string", "Rotate left"] {
        assert!(window.query_by_label(hidden).is_none());
    }
}

/// Nothing is born outside the grid, and nothing can be drawn there.
#[test]
fn cells_outside_are_dead() {
    let mut window = open();
    click(&mut window, &[(-50, 0), (-50, 1), (-50, 2), (-51, 1), (52, 1)]);
    assert_eq!(cells(&window).len(), 3);
    window.key_press(Key::Space);
    window.run();
    assert_eq!(cells(&window), [(-50, 1), (-49, 1)]);
}

/// A click makes a dead cell alive, and a live one dead.
#[test]
fn a_click_toggles_a_cell() {
    let mut window = open();
    click(&mut window, &[(3, 4), (7, 7)]);
    assert_eq!(cells(&window), [(3, 4), (7, 7)]);
    window.get_by_label("Population 2");
    click(&mut window, &[(3, 4)]);
    assert_eq!(cells(&window), [(7, 7)]);
}

/// G, in either case, runs at ten generations a second, even if nothing moves or lives.
#[test]
fn g_runs_until_told_otherwise() {
    for (start, modifiers) in [(&BLOCK[..], Modifiers::NONE), (&[], Modifiers::SHIFT)] {
        let mut window = open();
        click(&mut window, start);
        window.key_press_modifiers(modifiers, Key::G);
        window.run_steps(3 * FRAME_RATE);
        assert!((29..=32).contains(&generation(&window)), "{}", generation(&window));
        window.get_by_label(&format!("Generation {}", generation(&window)));
        window.key_press(Key::G);
        window.run_steps(2);
        assert!(window.state().workbench().tab().is_running());
    }
}

/// While it runs a click changes nothing, and a hint says why.
#[test]
fn clicks_change_nothing_while_it_runs() {
    let mut window = open();
    click(&mut window, &BLOCK);
    window.key_press(Key::G);
    window.run_steps(5);
    assert!(window.query_by_label_contains("can't be changed").is_none());
    for cell in [(0, 0), (20, 20)] {
        click(&mut window, &[cell]);
        assert_eq!(cells(&window), BLOCK);
    }
    assert!(window.state().workbench().tab().is_running());
    window.get_by_label_contains("Cells can't be changed while it runs");
}

/// R stops it and clears the grid, ready to seed again.
#[test]
fn r_stops_and_clears() {
    let mut window = open();
    click(&mut window, &BLINKER);
    window.key_press(Key::G);
    window.run_steps(FRAME_RATE);
    window.key_press(Key::R);
    window.run();
    assert_eq!((cells(&window), generation(&window)), (vec![], 0));
    click(&mut window, &[(5, 5)]);
    window.run_steps(FRAME_RATE);
    assert_eq!(cells(&window), [(5, 5)]);
}

/// The Go, Pause and Reset buttons do what they say, and the keys still work after them.
#[test]
fn the_buttons_go_pause_and_reset() {
    let mut window = open();
    click(&mut window, &BLINKER);
    choose(&mut window, "Go");
    choose(&mut window, "Pause");
    let paused_at = generation(&window);
    window.run_steps(FRAME_RATE);
    assert!(paused_at > 0 && generation(&window) == paused_at);
    window.key_press(Key::Space);
    window.run();
    assert_eq!(generation(&window), paused_at + 1);
    window.get_by_label("Population 3");
    choose(&mut window, "Reset");
    window.get_by_label("Generation 0");
    window.get_by_label("Population 0");
}

/// At any size and density the grid is whole, its edges fall on pixels, and its corners are hit.
#[test]
fn is_crisp_at_any_size_and_density() {
    for (size, density) in [([601.0, 603.0], 1.0), ([1000.3, 777.7], 1.25), ([903.0, 1201.0], 1.75)]
    {
        let mut window =
            open_with(Workbench::new(Default::default(), Runner::Inline), size, density);
        assert!(window.state().workbench().tab().camera().shows(&Rect::new(-50, -50, 100, 100)));
        click(&mut window, &[(-50, -50), (49, 49)]);
        assert_eq!(cells(&window), [(-50, -50), (49, 49)]);
        let meshes = window.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Mesh(mesh) => Some(&mesh.vertices),
            _ => None,
        });
        let edges: Vec<f32> = meshes.flatten().flat_map(|at| [at.pos.x, at.pos.y]).collect();
        assert!(edges.len() > 1600, "202 lines and the cells");
        assert!(edges.iter().all(|edge| (edge * density - (edge * density).round()).abs() < 0.01));
    }
}

/// When paused and left alone it asks for no more frames, and so uses no processor time.
#[test]
fn asks_for_no_frames_when_idle() {
    let mut window = open();
    click(&mut window, &BLINKER);
    let delay = |window: &crate::Window| {
        window.output().viewport_output.values().map(|viewport| viewport.repaint_delay).min()
    };
    window.key_press(Key::G);
    window.run_steps(FRAME_RATE);
    assert!(delay(&window).unwrap().as_millis() < 200);
    window.key_press(Key::Enter);
    window.run_steps(FRAME_RATE);
    assert_eq!(delay(&window), Some(std::time::Duration::MAX));
}
