//! Building a construction: place, nudge, read the forecast, run, rewind and adjust.

use lifescope_core::{Board, EngineChoice, Settings, Simulation, Transform, World, library};
use lifescope_workbench::{Action, Change, PasteMode, Question, Source, Tool};

use crate::{BLINKER, GLIDER, PENTOMINO, Position, User, cells_of, moved};

/// Returns a world some generations on, by the reference engine.
pub(crate) fn later(world: &World, generations: u64) -> World {
    let mut settings = Settings::default();
    settings.engine = EngineChoice::Reference;
    let mut simulation = Simulation::new(world.clone(), settings);
    simulation.advance(generations).unwrap();
    simulation.world()
}

/// Returns the action that moves the paste or the selection.
fn by(dx: i64, dy: i64) -> Action {
    Action::Move([dx.into(), dy.into()])
}

impl User {
    /// Does an action, and returns the forecast that follows.
    pub(crate) fn forecast_after(&mut self, action: Action) -> String {
        self.perform(action);
        self.wait(0.02);
        self.forecast().expect("a forecast").into()
    }

    /// Selects a rectangle.
    fn select(&mut self, from: Position, to: Position) {
        self.act(Action::SetTool(Tool::Select));
        self.drag(from, to);
    }

    /// Starts to paste a built-in pattern, at a square.
    pub(crate) fn hold(&mut self, name: &str, at: Position) {
        self.perform(Action::Paste(Source::Entry(library::find(name).unwrap())));
        self.act(Action::Point(Some(crate::square(at))));
    }
}

/// One of two gliders is nudged and delayed until the forecast says that they make a pond, and they
/// do.
#[test]
fn two_gliders_are_made_into_a_pond() {
    let mut user = User::on(Board::INFINITE, &GLIDER);
    user.hold("glider", (12, -4));
    user.act(Action::Turn(Transform::FlipX));
    user.act(Action::Place);
    user.act(Action::SetTool(Tool::Pick));
    let other = user.cells()[0];
    user.drag(other, other);
    let mut moves =
        (0..60).map(|turn| if turn % 5 == 4 { by(-1, 2) } else { Action::AdvanceSelection(-1) });
    assert!(
        moves
            .any(|action| user.forecast_after(action).starts_with("Becomes a pond, at generation"))
    );
    let end = later(user.world(), 200).pattern().clone();
    let (x, y) = cells_of(&end)[0];
    assert_eq!(
        cells_of(&end),
        moved(&[(0, 0), (1, 0), (-1, 1), (2, 1), (-1, 2), (2, 2), (0, 3), (1, 3)], x, y)
    );
}

/// An eater is nudged across the gun's stream until the forecast says that all of it is periodic.
#[test]
fn an_eater_is_lined_up_by_the_forecast_alone() {
    let mut user = User::drawing(&[]);
    user.perform(Action::Open(Source::Entry(library::find("gosper-glider-gun").unwrap())));
    user.hold("eater 1", (-4, 20));
    user.act(Action::Turn(Transform::RotateHalf));
    assert_eq!(
        user.forecast_after(by(0, 0)),
        "Nothing touches eater 1. A glider leaves south-east every 30 generations."
    );
    assert!(
        (0..40).any(|_| user.forecast_after(by(1, 0)) == "Eater 1 survives. Nothing comes out.")
    );
    assert!(user.placement().unwrap().starts_with("4 × 4 at "));
    user.act(Action::Place);
    let settled = later(user.world(), 300);
    assert_eq!(later(&settled, 30).pattern(), settled.pattern());
    assert!(settled.pattern().population() > 42_u8.into());
}

/// On a phone a glider is drawn with taps and run, and in "Why?" a tap explains a birth.
#[test]
fn a_finger_draws_runs_and_asks_why() {
    let mut user = User::drawing(&[]);
    user.workbench.use_touch(30);
    user.act(Action::Resize([390, 520]));
    assert_eq!(user.camera().cell_size(), 30);
    assert!(user.hint().0.starts_with("Tap cells"));
    let tap = |user: &mut User, cell| {
        user.workbench.touch_at(user.pixel(cell));
        user.act(Action::Release);
    };
    GLIDER.into_iter().for_each(|cell| tap(&mut user, cell));
    user.act(Action::Go);
    while user.generation() < 4 {
        user.wait(0.01);
    }
    user.act(Action::Pause);
    let mut appearance = user.workbench.appearance();
    appearance.why = true;
    user.act(Action::SetAppearance(appearance));
    tap(&mut user, (1, 2));
    assert!(user.hint().0.starts_with("This dead cell has 3 live neighbours, so it comes to life"));
    assert_eq!(user.cells(), moved(&GLIDER, 1, 1));
}

/// The selection, the rest and a paste each advance alone, and only what is periodic steps back.
#[test]
fn parts_advance_alone() {
    let mut user = User::on(Board::INFINITE, &[&moved(&BLINKER, -9, -9)[..], &GLIDER].concat());
    user.select((-2, -2), (4, 4));
    (0..8).for_each(|_| user.act(Action::AdvanceSelection(-1)));
    user.settle();
    assert_eq!(user.cells(), [moved(&BLINKER, -9, -9), moved(&GLIDER, -2, -2)].concat());
    user.perform(Action::AdvanceOutside);
    assert_eq!(user.cells()[..3], [(-9, -10), (-9, -9), (-9, -8)]);
    user.hold("glider", (11, 11));
    user.perform(Action::AdvanceSelection(4));
    assert_eq!(
        (cells_of(&user.floating_cells().unwrap()), user.generation()),
        (moved(&GLIDER, 11, 11), 0)
    );

    let mut user = User::on(Board::INFINITE, &PENTOMINO);
    user.act(Action::SelectAll);
    user.perform(Action::AdvanceSelection(-1));
    user.says("can be stepped back");
    assert_eq!(user.cells(), PENTOMINO);
}

/// Typed distances and coordinates count from the origin that the user sets.
#[test]
fn moves_by_typed_amounts() {
    let mut user = User::on(Board::INFINITE, &GLIDER);
    let answer = |question: Question, text| question.action(text, &Default::default());
    user.act(Action::SelectAll);
    user.act(answer(Question::Distance, "(12, -3)").unwrap());
    assert_eq!(user.placement().unwrap(), "3 × 3 at 12, -3, moved 12, -3");
    user.act(Action::SetOrigin);
    assert_eq!(user.placement().unwrap(), "3 × 3 at 0, 0, moved 12, -3");
    user.act(answer(Question::Coordinates, "1e3 -2^4").unwrap());
    assert_eq!(user.camera().square_at(user.camera().middle()), [1012.into(), (-19).into()]);
    assert!(answer(Question::Distance, "12").is_err());
}

/// Rewind stops at an edit. Running over one says so and offers it back, and it can become the
/// start.
#[test]
fn an_edit_is_never_dropped_in_silence() {
    let mut user = User::drawing(&GLIDER);
    user.perform(Action::Step);
    user.drag((-20, 0), (-18, 0));
    let edited = user.cells();
    user.go_to(9);
    user.perform(Action::Rewind);
    assert_eq!((user.generation(), &user.cells()), (1, &edited));
    user.perform(Action::Rewind);
    user.perform(Action::Step);
    user.says("dropped your edit at generation 1");
    user.accept("Go back to that edit");
    user.act(Action::MakeGenerationZero);
    assert_eq!((user.generation(), user.cells()), (0, edited));
}

/// Editing an earlier generation says which later edits go, and offers them back.
#[test]
fn an_earlier_edit_says_what_it_drops() {
    let mut user = User::drawing(&GLIDER);
    user.go_to(5);
    user.drag((-20, 0), (-18, 0));
    let edited = user.cells();
    assert!(user.notice().is_none());
    user.perform(Action::Rewind);
    user.drag((10, 10), (14, 10));
    user.says("Editing generation 0 dropped your edit at generation 5");
    user.accept("Go back to that edit");
    assert_eq!((user.generation(), user.cells()), (5, edited));
}

/// On every grid, a selection that is turned all the way round, or flipped twice, is back in place.
#[test]
fn a_whole_turn_ends_where_it_began() {
    use lifescope_core::Transform::{FlipX, FlipY, RotateRight};
    let margolus = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";
    for (rule, turns) in [("B3/S23", 4), ("B2/S34H", 6), ("B45/S34L", 6), (margolus, 4)] {
        let mut user = User::drawing(&[]);
        let text = format!("#CXRLE Pos=31,-8\nx = 5, y = 3, rule = {rule}\n2o$obo$b4o!");
        user.perform(Action::Open(lifescope_workbench::Source::Text(text)));
        let start = user.cells();
        user.act(Action::SelectAll);
        for all in [vec![RotateRight; turns], vec![FlipX; 2], vec![FlipY; 2]] {
            for (count, &transform) in (1..).zip(&all) {
                user.act(Action::Turn(transform));
                assert_eq!(user.cells() == start, count == all.len(), "{rule} {transform:?}");
            }
        }
    }
}

/// Each way of pasting combines two rows as its name says.
#[test]
fn pastes_in_four_ways() {
    for (mode, columns) in [
        (PasteMode::Or, &[-1, 0, 1, 5][..]),
        (PasteMode::Copy, &[-1, 1, 5]),
        (PasteMode::Xor, &[0, 1, 5]),
        (PasteMode::And, &[-1, 5]),
    ] {
        let mut user = User::drawing(&[(-1, 0), (0, 0), (5, 0)]);
        user.act(Action::SetPasteMode(mode));
        user.paste("x = 3, y = 1\nobo!");
        user.drag((0, 0), (0, 0));
        assert_eq!(user.cells().iter().map(|cell| cell.0).collect::<Vec<_>>(), columns, "{mode:?}");
    }
}

/// Lines enclose a square that is flooded; and a selection is inverted, shrunk and left alone on
/// the board.
#[test]
fn draws_floods_inverts_and_clears() {
    let mut user = User::drawing(&[(20, 20)]);
    user.act(Action::SetTool(Tool::Line));
    [(0, 0), (4, 0), (4, 4), (0, 4), (0, 0)]
        .windows(2)
        .for_each(|ends| user.drag(ends[0], ends[1]));
    assert_eq!(user.cells().len(), 17);
    user.act(Action::SetTool(Tool::Flood));
    user.drag((2, 2), (2, 2));
    assert_eq!(user.cells().len(), 26);
    user.select((0, 0), (5, 4));
    [Change::Invert, Change::Shrink, Change::ClearOutside]
        .into_iter()
        .for_each(|it| user.act(Action::Change(it)));
    assert_eq!(user.cells(), [0, 1, 2, 3, 4].map(|y| (5, y)));
    assert_eq!(user.placement().unwrap(), "1 × 5 at 5, 0");
}

/// A step can be one period, and the trail that it leaves under LifeHistory can be cleared.
#[test]
fn steps_by_a_period_and_clears_the_history() {
    let mut user = User::on(Board::INFINITE, &GLIDER);
    user.act(Action::SetTypedRule("LifeHistory".into()));
    [Action::StepByPeriod, Action::Step, Action::Step].into_iter().for_each(|it| user.perform(it));
    assert!(user.generation() == 8 && user.cells().len() > 5);
    user.act(Action::Change(Change::ClearTrail));
    assert_eq!(user.cells(), moved(&GLIDER, 2, 2));
}

/// An object of the census is found where the pattern has settled, and then the next of its kind.
#[test]
fn finds_the_objects_of_a_census() {
    let mut user = User::on(Board::INFINITE, &PENTOMINO);
    user.perform(Action::Identify);
    let mut found = Vec::new();
    for _ in 0..2 {
        user.perform(Action::FindObject("xs4_33".into()));
        let area = user.highlight().expect("an object").clone();
        assert!(user.camera().shows(&area) && area.width == 2.into());
        assert_eq!(user.world().pattern().cropped(&area).population(), 4_u8.into());
        found.push(area);
    }
    assert!(user.generation() == 1103 && found[0] != found[1]);
}

/// A delay leaves marks on their squares, as a step does, and so a step undoes it.
#[test]
fn a_delay_keeps_the_marks() {
    let mut user = User::drawing(&[]);
    user.perform(Action::Open(Source::Text("x = 3, y = 3, rule = LifeHistory\n.C$2.C$3C!".into())));
    let marks = |user: &User| user.world().pattern().map_states(|it| if it > 2 { it } else { 0 });
    let before = marks(&user);
    user.act(Action::SelectAll);
    for _ in 0..3 {
        user.perform(Action::AdvanceSelection(-1));
        assert_eq!(cells_of(&marks(&user)), cells_of(&before));
    }
    user.perform(Action::AdvanceSelection(3));
    assert_eq!(marks(&user), before);

    // A picked glider leaves the dead marks behind, and here it is stepped back onto them.
    user.act(Action::Cancel);
    user.go_to(8);
    user.act(Action::SetTool(Tool::Pick));
    let cell = cells_of(user.world().live_cells().pattern())[0];
    user.drag(cell, cell);
    user.perform(Action::AdvanceSelection(-8));
    assert_eq!(marks(&user), before);
}

/// A click on an object or in a selection shows no forecast, and a move does.
#[test]
fn a_mere_click_shows_no_forecast() {
    let mut user = User::drawing(&GLIDER);
    user.select((-1, -1), (3, 3));
    for tool in [Tool::Select, Tool::Pick] {
        user.act(Action::SetTool(tool));
        for action in [Action::Press(crate::square((1, 2))), Action::Release] {
            user.act(action);
            user.wait(0.02);
            assert_eq!(user.forecast(), None);
        }
        if tool == Tool::Select {
            user.act(Action::Cancel);
        }
    }
    assert!(!user.forecast_after(by(1, 0)).is_empty());
}

/// An object in the census of a selection is looked for there, and the board does not run.
#[test]
fn finds_an_object_within_the_selection() {
    let block = [(0, 0), (1, 0), (0, 1), (1, 1)];
    for (cells, is_there_now) in [(&block[..], true), (&block[..3], false)] {
        let all = [moved(&block, -20, -20), moved(cells, 10, 10), moved(&BLINKER, 20, 10)];
        let mut user = User::drawing(&all.concat());
        let before = user.world().clone();
        user.select((5, 5), (25, 15));
        user.perform(Action::Identify);
        user.perform(Action::FindObject("xs4_33".into()));
        assert_eq!(user.highlight().unwrap().to_i64(), Some([10, 10, 2, 2]));
        assert_eq!((user.world(), user.notice().is_none()), (&before, is_there_now));
    }
}
