//! A phone, upright and on its side, and a narrow window on a desktop.

use eframe::egui::{Key, Rect};
use egui_kittest::kittest::Queryable;
use lifescope_workbench::{Runner, Workbench};

use crate::{choose, click, open_with};

/// The buttons of the first screen, and those that come with the first step.
const BUTTONS: [&str; 13] = [
    "File",
    "Edit",
    "Run",
    "View",
    "Help",
    "Why?",
    "Go",
    "Draw",
    "Pan",
    "Step",
    "Reset",
    "Rewind",
    "Step back",
];

/// Every control is on the screen and clear of the others, and on a phone it is the size of a
/// finger. The first step moves neither the buttons nor the cells.
#[test]
fn nothing_overlaps_or_is_cut_off() {
    for (size, is_touch) in [
        ([390.0, 844.0], true),
        ([844.0, 390.0], true),
        ([720.0, 390.0], true),
        ([500.0, 600.0], false),
    ] {
        let mut workbench = Workbench::new(Default::default(), Runner::Inline);
        if is_touch {
            workbench.use_touch(90);
        }
        let mut window = open_with(workbench, size, 3.0);
        click(&mut window, &[(0, 0), (1, 0), (0, 1)]);
        let before = (window.get_by_label("Step").rect(), window.state().position_of(0, 0));
        choose(&mut window, "Step");
        assert_eq!((window.get_by_label("Step").rect(), window.state().position_of(0, 0)), before);
        let mut places: Vec<Rect> = BUTTONS.map(|label| window.get_by_label(label).rect()).into();
        assert!(
            !is_touch || places.iter().all(|place| place.size().min_elem() >= 43.5),
            "{places:?}"
        );
        places.extend(
            ["Generation 1", "Paused", "Timeline"]
                .map(|text| window.get_by_label_contains(text).rect()),
        );
        for (index, place) in places.iter().enumerate() {
            assert!(window.ctx.content_rect().contains_rect(*place), "{size:?} {place}");
            assert!(
                !places[..index].iter().any(|other| other.intersects(place.shrink(0.5))),
                "{size:?} {place}"
            );
        }
        choose(&mut window, "Step");
        window.get_by_label_contains("Generation 2");
    }
}

/// Identify's sentence and its Close button stay on a small screen, however much else it has to say.
#[test]
fn the_identify_panel_fits() {
    for size in [[390.0, 720.0], [720.0, 390.0], [500.0, 700.0]] {
        let pulsar = lifescope_core::library::find("pulsar").unwrap().world();
        let workbench = Workbench::with_world(pulsar, None, Default::default(), Runner::Inline);
        let mut window = open_with(workbench, size, 1.0);
        window.key_press(Key::F6);
        window.run_steps(20);
        let [close, sentence, go] = [
            window.get_by_label("Close"),
            window.get_by_label_contains("is an oscillator"),
            window.get_by_label("Go"),
        ]
        .map(|widget| widget.rect());
        assert!(close.top() > 0.0 && sentence.bottom() < go.top(), "{size:?} {close} {sentence}");
    }
}
