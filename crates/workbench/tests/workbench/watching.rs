//! Speed, zoom, colours and the "Why?" view.

use lifescope_core::picture::{Color, Theme};
use lifescope_core::{BigInt, Board, Pattern, Rect, Settings, World};
use lifescope_workbench::{Action, Look, Pixel, Runner, Speed, Workbench};

use crate::{At, BLINKER, GLIDER, Session};

/// Returns the colour drawn in the middle of a cell.
fn color(session: &Session, cell: At) -> Color {
    session.scene(|color| color).color_at(session.pixel(cell)).unwrap()
}

/// Each speed runs at its rate.
#[test]
fn runs_at_the_speed_set() {
    for (level, rate) in [(0, 1.0), (3, 10.0), (6, 200.0)] {
        let mut session = Session::on(Board::INFINITE, &BLINKER);
        session.act(Action::SetSpeed(Speed::from_level(level)));
        session.act(Action::Go);
        session.wait(10.0);
        let share = session.generation() as f64 / (rate * 10.0);
        assert!((0.95..=1.05).contains(&share), "{rate}: {share}");
    }
}

/// Flat out, the steps keep doubling while they come quickly.
#[test]
fn flat_out_grows_exponentially() {
    let mut session = Session::on(Board::INFINITE, &BLINKER);
    session.act(Action::SetSpeed(Speed::FASTEST));
    session.act(Action::Go);
    session.wait(0.06);
    assert_eq!(session.generation(), 1 + 2 + 4 + 8 + 16);
}

/// Frames that are slow whatever the stride, as on a slow display, do not hold the stride back.
#[test]
fn slow_frames_do_not_hold_it_back() {
    let mut session = Session::on(Board::INFINITE, &[]);
    session.act(Action::SetSpeed(Speed::FASTEST));
    session.act(Action::Go);
    (0..4).for_each(|second| _ = session.tick(std::time::Duration::from_secs(second)));
    assert_eq!(session.generation(), 1 + 2 + 4);
}

/// Zooming keeps the cell under the pointer there, and panning moves the cells with it.
#[test]
fn zooms_at_the_pointer_and_pans() {
    let mut session = Session::drawing(&[]);
    let (pointer, square) = (session.pixel((31, -17)), [31.into(), (-17).into()]);
    session.act(Action::Point(Some(pointer)));
    for steps in [1, 3, -2, 5] {
        session.act(Action::Zoom(steps));
        assert_eq!(session.camera().square_at(pointer), square);
    }
    session.act(Action::Pan([200, -90]));
    assert_eq!(session.camera().square_at([pointer[0] + 200, pointer[1] - 90]), square);
}

/// A pattern a billion cells wide fits, with denser parts brighter, and zooms back to single cells.
#[test]
fn shows_a_huge_pattern_whole() {
    let far = BigInt::from(1_000_000_000);
    let block: Pattern = (0..4096).map(|index| (index % 64, index / 64)).collect();
    let world = World::default().with_pattern(block.with_cell(far.clone(), 0, 1)).unwrap();
    let mut session =
        Session::with(Workbench::with_world(world, Settings::default(), Runner::Inline));
    assert!(session.camera().shows(&Rect::new(0, 0, far, 64)));
    let dead = Theme::Dark.palette().dead;
    assert_eq!(session.scene(|color| color != dead).colors.iter().filter(|&&lit| lit).count(), 2);

    let mut session_near = Session::on(Board::INFINITE, &[(0, 0), (1, 0), (0, 1), (1, 1), (20, 0)]);
    while session_near.camera().shrink() == 0 {
        session_near.act(Action::Zoom(-1));
    }
    assert!(color(&session_near, (0, 0))[1] > color(&session_near, (20, 0))[1]);
    session.act(Action::Zoom(40));
    assert_eq!((session.camera().shrink(), session.camera().cell_size()), (0, 128));
}

/// A glider that is followed stays in view, and fitting finds one that was not.
#[test]
fn follows_and_fits() {
    let mut session = Session::on(Board::INFINITE, &GLIDER);
    let is_shown =
        |session: &Session| session.camera().shows(&session.world().pattern().bounds().unwrap());
    session.go_to(400);
    assert!(!is_shown(&session));
    session.act(Action::Fit);
    assert!(is_shown(&session));
    session.act(Action::Follow);
    session.go_to(800);
    assert!(is_shown(&session));
}

/// Each theme colours live, dead and outside cells, and a rule's own colours win.
#[test]
fn themes_and_rules_give_colours() {
    let mut session = Session::drawing(&[(0, 0)]);
    for &theme in Theme::ALL {
        session.act(Action::SetLook(Look { theme, ..session.look() }));
        let (palette, drawn) =
            (theme.palette(), [(0, 0), (49, 0), (50, 0)].map(|at| color(&session, at)));
        assert_eq!(drawn, [palette.alive, palette.dead, palette.outside]);
    }
    session.act(Action::SetRule("Wireworld".parse().unwrap()));
    assert_eq!(Some(color(&session, (0, 0))), session.world().rule().color(1));
}

/// With ages a blinker's middle differs from its tips, and with trails its last tips still show.
#[test]
fn ages_and_trails_tint_cells() {
    let palette = Theme::Dark.palette();
    for is_on in [false, true] {
        let mut session = Session::drawing(&BLINKER);
        session.act(Action::SetLook(Look { ages: is_on, trails: is_on, ..session.look() }));
        (0..5).for_each(|_| session.perform(Action::Step));
        assert_eq!(
            (color(&session, (0, 1)), color(&session, (9, 9))),
            (palette.alive, palette.dead)
        );
        assert_eq!(color(&session, (0, 0)) != palette.alive, is_on);
        assert_eq!(color(&session, (1, 0)) != palette.dead, is_on);
    }
}

/// Under a hexagonal rule the six neighbours are drawn around a cell, and clicks find them.
#[test]
fn hexagonal_rules_stagger_the_rows() {
    let mut session = Session::drawing(&[]);
    session.act(Action::SetRule("B2/S34H".parse().unwrap()));
    assert!(session.camera().shows(&Board::GRID.area().unwrap()));
    session.act(Action::Zoom(4));
    let (middle, side) = (session.pixel((0, 0)), session.camera().cell_size() as f32);
    let distance =
        |at: Pixel| ((at[0] - middle[0]) as f32).hypot((at[1] - middle[1]) as f32) / side;
    for (dx, dy) in session.world().rule().neighbours() {
        assert!(distance(session.pixel((dx.into(), dy.into()))) < 1.15);
    }
    assert!(distance(session.pixel((1, -1))) > 1.7);
    session.drag((-3, 7), (-3, 7));
    assert_eq!(
        (session.cells(), color(&session, (-3, 7))),
        (vec![(-3, 7)], Theme::Dark.palette().alive)
    );
}

/// The fates foretold are the next generation, on boards that wrap and that have a border too.
#[test]
fn fates_foretell_the_next_generation() {
    for board in ["infinite", "torus:5x5", "klein:6x5", "bordered:5x5"] {
        let mut session = Session::on(board.parse().unwrap(), &GLIDER);
        session.act(Action::SetLook(Look { why: true, ..session.look() }));
        let living = session.fates().unwrap().into_iter().filter(|(_, fate)| fate.next == 1);
        let foretold: Vec<Pixel> = living.map(|(pixel, _)| pixel).collect();
        session.perform(Action::Step);
        let corner = |(x, y): At| session.camera().pixel_of(&[x.into(), y.into()]);
        assert_eq!(
            foretold,
            session.cells().into_iter().map(corner).collect::<Vec<_>>(),
            "{board}"
        );
    }
}

/// Each of the four rules is put into a sentence.
#[test]
fn explains_the_cell_pointed_at() {
    let mut session = Session::drawing(&[(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1), (9, 9)]);
    session.act(Action::SetLook(Look { why: true, ..session.look() }));
    for (cell, words) in [
        ((9, 9), "no live neighbours, so it dies of loneliness"),
        ((1, 0), "3 live neighbours, so it survives"),
        ((0, 0), "4 live neighbours, so it dies of overcrowding"),
        ((1, 1), "3 live neighbours, so it comes to life"),
    ] {
        session.act(Action::Point(Some(session.pixel(cell))));
        assert!(session.hint().0.contains(words), "{}", session.hint().0);
    }
}
