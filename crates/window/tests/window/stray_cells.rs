//! Input that must not draw a cell, or only the one that was meant.

use eframe::egui::{
    Event, Key, Modifiers, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase,
};
use egui_kittest::kittest::Queryable;

use crate::{FRAME_RATE, Window, button, cells, click, open};

/// Adds to the next frame what a browser sends when a finger touches, moves or lifts: an event
/// for the mouse, at the first finger's position, and then one for the finger itself.
fn finger(window: &mut Window, id: u64, phase: TouchPhase, [first, pos]: [Pos2; 2]) {
    let button = PointerButton::Primary;
    let modifiers = Modifiers::NONE;
    let pressed = phase == TouchPhase::Start;
    window.input_mut().events.extend([
        match phase {
            TouchPhase::Move => Event::PointerMoved(first),
            _ => Event::PointerButton { pos: first, button, pressed, modifiers },
        },
        Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None },
    ]);
}

/// A double click places a paste and does nothing more. A later click there draws.
#[test]
fn a_double_click_only_places_a_paste() {
    let mut window = open();
    window.event(Event::Paste("bo$2bo$3o!".into()));
    window.run();
    click(&mut window, &[(1, 1), (1, 1)]);
    assert_eq!(cells(&window).len(), 5);
    click(&mut window, &[(1, 1)]);
    assert_eq!(cells(&window).len(), 6);
}

/// The second click of a double click on a notice's button does not reach the cell beneath.
#[test]
fn a_double_click_on_a_notice_draws_nothing() {
    let mut window = open();
    window.event(Event::Copy);
    window.run();
    let dismiss = window.get_by_label("Dismiss").rect().center();
    for (frames, population) in [(2, 0), (FRAME_RATE, 0), (2, 1)] {
        [true, false].into_iter().for_each(|pressed| button(&window, dismiss, pressed));
        window.run_steps(frames);
        assert_eq!(cells(&window).len(), population);
    }
}

/// A pinch zooms and draws nothing, whether its fingers land together, one after the other, or
/// after the first has begun a stroke.
#[test]
fn a_pinch_draws_nothing() {
    for (frames_between, first_moves_to) in [(0, -5), (3, -5), (3, -8)] {
        let mut window = open();
        let [start, left, right, far_right] =
            [-5, first_moves_to, 5, 30].map(|x| window.state().position_of(x, 0));
        finger(&mut window, 0, TouchPhase::Start, [start; 2]);
        finger(&mut window, 0, TouchPhase::Move, [left; 2]);
        window.run_steps(frames_between);
        finger(&mut window, 1, TouchPhase::Start, [left, right]);
        window.run_steps(3);
        finger(&mut window, 1, TouchPhase::Move, [left, far_right]);
        window.run_steps(3);
        for (id, position) in [(1, far_right), (0, left)] {
            finger(&mut window, id, TouchPhase::End, [left, position]);
            window.run_steps(3);
        }
        let tab = window.state().workbench().tab();
        assert!(tab.camera().cell_size() > 8);
        assert_eq!((cells(&window), tab.editor().can_redo()), (vec![], false));
    }
}

/// One finger toggles the cell that it taps, and draws a line when it moves.
#[test]
fn one_finger_draws() {
    let mut window = open();
    for (from, to) in [((0, 0), (0, 0)), ((0, 5), (3, 5))] {
        let [from, to] = [from, to].map(|(x, y)| window.state().position_of(x, y));
        for (phase, at) in
            [(TouchPhase::Start, from), (TouchPhase::Move, to), (TouchPhase::End, to)]
        {
            finger(&mut window, 0, phase, [at; 2]);
            window.run_steps(2);
        }
    }
    assert_eq!(cells(&window), [(0, 0), (0, 5), (1, 5), (2, 5), (3, 5)]);
}

/// In a narrow window the cells stay where they are when a click at generation 0 cuts the timeline.
#[test]
fn a_click_after_a_rewind_does_not_move_the_grid() {
    let mut window = open();
    window.set_size([900.0, 720.0].into());
    window.key_press(Key::Space);
    window.run();
    window.key_press_modifiers(Modifiers::COMMAND, Key::R);
    window.run();
    let position = window.state().position_of(30, 40);
    for pressed in [true, false] {
        button(&window, position, pressed);
        window.run_steps(5);
    }
    assert_eq!((cells(&window), window.state().position_of(30, 40)), (vec![(30, 40)], position));
}
