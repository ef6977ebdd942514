//! Building circuits with no arrow key: Fit, what the forecast says of a part, and lanes.

use lifescope_core::{Board, Pattern, World, library};
use lifescope_workbench::{Action, Source, Tool};

use crate::building::later;
use crate::{GLIDER, Position, User, cells_of, square};

impl User {
    /// Starts on a built-in pattern.
    pub(crate) fn with_built_in(name: &str) -> Self {
        let mut user = User::drawing(&[]);
        user.perform(Action::Open(Source::Entry(library::find(name).unwrap())));
        user
    }

    /// Holds a part near a square, and fits it until the forecast says something. Returns its cells.
    #[track_caller]
    fn fit_until(&mut self, name: &str, near: Position, wanted: &str) -> Pattern {
        self.hold(name, near);
        let mut said = Vec::new();
        while said.last().is_none_or(|last| last != wanted) {
            assert!(said.len() < 2, "{said:?} {:?}", self.notice());
            said.push(self.forecast_after(Action::FitPart));
        }
        let cells = self.floating_cells().unwrap();
        self.perform(Action::Place);
        cells
    }
}

/// Says whether a world has all of some cells.
fn has(world: &World, cells: &Pattern) -> bool {
    cells.without(world.pattern()).is_empty()
}

/// A stream of period 46 is sent through two Snarks into an eater.
#[test]
fn a_stream_goes_through_two_snarks_into_an_eater() {
    let mut user = User::with_built_in("new gun");
    let leaves = |way| format!("The Snark survives. A glider leaves {way} every 46 generations.");
    user.hold("snark", (100, 0));
    assert!(
        user.forecast_after(Action::Release).starts_with("Nothing touches the Snark. A glider")
    );
    let first = user.fit_until("snark", (70, 65), &leaves("north-east"));
    let second = user.fit_until("snark", (115, 20), &leaves("south-east"));
    let eater = user.fit_until("eater 1", (150, 55), "Eater 1 survives. Nothing comes out.");
    let running = user.world().advance(920).unwrap();
    assert_eq!(later(&running, 46).pattern(), running.pattern());
    let phases: Vec<World> = (0..46).map(|time| running.advance(time).unwrap()).collect();
    for part in [first, second, eater] {
        assert!(phases.iter().any(|it| has(it, &part)) && !phases.iter().all(|it| has(it, &part)));
    }
}

/// A Herschel is passed through two conduits, in the published 117 and 112 generations.
#[test]
fn a_herschel_goes_through_two_conduits() {
    let mut user = User::with_built_in("herschel");
    let comes_out = |name, at| {
        format!("{name} survives, if its output is taken. A Herschel comes out at generation {at}.")
    };
    let first = user.fit_until("f117", (8, 0), &comes_out("F117", 117));
    let second = user.fit_until("l112", (8, 0), &comes_out("L112", 229));
    let end = later(user.world(), 229);
    assert!(has(&end, &first));
    let named = |cell: &Position| {
        lifescope_core::analysis::pattern_at(&end, cell.0, cell.1, &Default::default())
    };
    let new = cells_of(&end.pattern().without(&first).without(&second));
    assert_eq!(new.iter().filter_map(named).filter(|it| it.name == "Herschel").count(), 7);
}

/// A selection is fitted as a paste is, here into a stream that is already running, and Undo takes
/// that back.
#[test]
fn a_part_fits_into_a_running_stream() {
    let mut user = User::with_built_in("new gun");
    user.go_to(1000);
    let before = user.world().clone();
    user.hold("snark", (100, 40));
    user.act(Action::Place);
    user.act(Action::SetTool(Tool::Select));
    user.drag((85, 25), (115, 55));
    assert!(user.forecast_after(Action::FitPart).starts_with("The Snark survives."));
    let snark = user.editor().selected_cells();
    let running = user.world().advance(2000).unwrap();
    assert!((0..46).any(|time| has(&running.advance(time).unwrap(), &snark)));
    user.perform(Action::Undo);
    assert!(has(user.world(), before.pattern()));
}

/// Some places in a running stream have gliders in the way. Placing the part takes those out whole.
#[test]
fn a_part_takes_the_place_of_gliders_in_its_way() {
    let mut user = User::with_built_in("new gun");
    user.go_to(1000);
    let before = user.world().clone();
    user.hold("snark", (100, 90));
    let clears = (0..16).any(|_| {
        user.perform(Action::FitPart);
        user.notice().is_some_and(|notice| notice.text.contains("takes the place of"))
    });
    assert!(clears);
    let snark = user.floating_cells().unwrap();
    user.perform(Action::Place);
    let taken = cells_of(&before.pattern().without(&user.world().pattern().without(&snark)));
    assert!([5, 10, 15].contains(&taken.len()), "{taken:?}");
    let running = user.world().advance(2000).unwrap();
    assert!((0..46).any(|time| has(&running.advance(time).unwrap(), &snark)));
}

/// Fit says why there is no place, and Esc stops it with the paste still held.
#[test]
fn fit_explains_itself_and_stops() {
    let mut user = User::with_built_in("gosper glider gun");
    user.hold("snark", (50, 40));
    user.perform(Action::FitPart);
    user.says("too close together");
    user.hold("glider", (50, 40));
    user.perform(Action::FitPart);
    user.says("stays put and repeats");
    user.hold("eater 1", (50, 40));
    user.act(Action::FitPart);
    user.perform(Action::Cancel);
    assert!(user.pointer().has_paste() && !user.pointer().is_paste_pinned());
    let mut user = User::with_built_in("block");
    user.hold("eater 1", (20, 20));
    user.perform(Action::FitPart);
    user.says("No glider or other signal");
}

/// The Fit button takes a paste from where the pointer last rested, and not from its way there.
#[test]
fn the_button_fits_where_the_pointer_rested() {
    let mut user = User::on(Board::INFINITE, &GLIDER);
    user.hold("eater 1", (200, 190));
    user.wait(0.5);
    for way in [Some(square((100, 50))), Some(square((20, 0))), None] {
        user.act(Action::Point(way));
        user.wait(0.02);
    }
    user.perform(Action::FitPart);
    let (x, y) = cells_of(&user.floating_cells().unwrap())[0];
    assert!((185..205).contains(&x) && (185..205).contains(&y), "{x} {y}");
}

/// A glider that is pointed at or pasted shows the lane that it will fly along.
#[test]
fn a_glider_shows_its_lane() {
    let mut user = User::on(Board::INFINITE, &GLIDER);
    let is_on_lane =
        |user: &User, cell| user.lanes().iter().any(|it| it.is_ahead(user.pixel(cell)));
    user.act(Action::Point(Some(square((2, 2)))));
    user.wait(0.02);
    let flown = cells_of(later(user.world(), 21).pattern());
    assert!(flown.iter().all(|&cell| is_on_lane(&user, cell)));
    assert!(!is_on_lane(&user, (9, 5)) && !is_on_lane(&user, (-3, -3)));
    user.hold("lwss", (0, 20));
    user.wait(0.02);
    assert!(
        is_on_lane(&user, (9, 20)) != is_on_lane(&user, (-9, 20)) && !is_on_lane(&user, (6, 6))
    );
    user.hold("block", (0, 20));
    user.wait(0.02);
    assert!(user.lanes().is_empty());
}

/// A pentadecathlon is made from three gliders, which can be run in a new tab or placed.
#[test]
fn a_pentadecathlon_is_made_from_gliders() {
    let mut user = User::with_built_in("pentadecathlon");
    let wanted = user.world().pattern().clone();
    user.perform(Action::Identify);
    user.perform(Action::FindSynthesis);
    user.says("3 gliders make the pentadecathlon");
    user.accept("Place them");
    assert_eq!(user.floating_cells().unwrap().population(), 15_u8.into());
    user.act(Action::Cancel);
    user.perform(Action::FindSynthesis);
    user.accept("Open in a new tab");
    assert_eq!((user.workbench.tabs().len(), user.cells().len()), (2, 15));
    user.go_to(300);
    assert!((0..15).any(|time| *later(user.world(), time).pattern() == wanted));
}
