//! Speed, zoom, colours and the "Why?" view.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use lifescope_core::picture::{Color, Theme};
use lifescope_core::{BigInt, Board, EngineChoice, Pattern, Rect, Settings, World};
use lifescope_workbench::{Action, Appearance, Pixel, Runner, Speed, Workbench};

use crate::{BLINKER, GLIDER, Position, User, world_of};

/// Returns the colour drawn in the middle of a cell.
fn color(user: &User, cell: Position) -> Color {
    user.workbench.scene(|color| color).color_at(user.pixel(cell)).unwrap()
}

/// Each speed runs at its rate.
#[test]
fn runs_at_the_speed_set() {
    for (level, rate) in [(0, 1.0), (3, 10.0), (6, 200.0)] {
        let mut user = User::on(Board::INFINITE, &BLINKER);
        user.act(Action::SetSpeed(Speed::from_level(level)));
        user.act(Action::Go);
        user.wait(10.0);
        let share = user.generation() as f64 / (rate * 10.0);
        assert!((0.95..=1.05).contains(&share), "{rate}: {share}");
    }
}

/// Flat out, the steps keep growing sixteenfold while they take no time.
#[test]
fn flat_out_grows_exponentially() {
    let mut user = User::on(Board::INFINITE, &BLINKER);
    user.act(Action::SetSpeed(Speed::FASTEST));
    user.act(Action::Go);
    user.wait(0.06);
    assert_eq!(user.generation(), 1 + 16 + 256 + 4096 + 65_536);
}

/// Flat out, most of the time goes on stepping and frames keep coming, whatever a frame costs.
#[test]
fn most_of_the_time_goes_on_stepping() {
    // The clock moves on whenever it is read, which the reference engine causes in each generation.
    static MILLISECONDS: AtomicU64 = AtomicU64::new(0);
    let clock = || Duration::from_millis(MILLISECONDS.fetch_add(1, Relaxed));
    let mut settings = Settings::default();
    settings.engine = EngineChoice::Reference;
    let mut rates = Vec::new();
    for frame_times in [[0, 0, 0], [16, 16, 16], [300, 300, 300], [20, 700, 400]] {
        let world = world_of(&BLINKER, Board::INFINITE);
        let mut user =
            User::with(Workbench::with_world(world, None, settings, Runner::Timed(clock)));
        user.act(Action::SetSpeed(Speed::FASTEST));
        user.act(Action::Go);
        let mut shown = Vec::new();
        for frame in 0..60 {
            MILLISECONDS.fetch_add(frame_times[frame % 3], Relaxed);
            user.workbench.tick(clock());
            shown.push((clock(), user.generation()));
        }
        let (first, last) = (shown[30], shown[59]);
        rates.push((last.1 - first.1) as f64 / (last.0 - first.0).as_secs_f64());
        assert!(shown[30..].windows(20).all(|frames| frames[0].1 < frames[19].1), "{shown:?}");
    }
    assert!(rates.iter().all(|&rate| rate > 0.5 * rates[0]), "{rates:?}");
}

/// Zooming keeps the cell under the pointer there, and panning moves the cells with it.
#[test]
fn zooms_at_the_pointer_and_pans() {
    let mut user = User::drawing(&[]);
    let pointer = user.pixel((31, -17));
    let square = [31.into(), (-17).into()];
    user.workbench.point_at(Some(pointer));
    for steps in [1, 3, -2, 5] {
        user.act(Action::Zoom(steps));
        assert_eq!(user.camera().square_at(pointer), square);
    }
    user.act(Action::Pan([200, -90]));
    assert_eq!(user.camera().square_at([pointer[0] + 200, pointer[1] - 90]), square);
}

/// A pattern a billion cells wide fits, with denser parts brighter, and zooms back to single cells.
#[test]
fn shows_a_huge_pattern_whole() {
    let far = BigInt::from(1_000_000_000);
    let block: Pattern = (0..4096).map(|index| (index % 64, index / 64)).collect();
    let world = World::default().with_pattern(block.with_cell(far.clone(), 0, 1)).unwrap();
    let mut user =
        User::with(Workbench::with_world(world, None, Settings::default(), Runner::Inline));
    assert!(user.camera().shows(&Rect::new(0, 0, far, 64)));
    let dead = Theme::Dark.palette().dead;
    assert_eq!(
        user.workbench.scene(|color| color != dead).colors.iter().filter(|&&lit| lit).count(),
        2
    );

    let mut user_near = User::on(Board::INFINITE, &[(0, 0), (1, 0), (0, 1), (1, 1), (20, 0)]);
    while user_near.camera().shrink() == 0 {
        user_near.act(Action::Zoom(-1));
    }
    assert!(color(&user_near, (0, 0))[1] > color(&user_near, (20, 0))[1]);
    user.act(Action::Zoom(40));
    assert_eq!((user.camera().shrink(), user.camera().cell_size()), (0, 128));
}

/// A glider that is followed stays in view, and fitting finds one that was not.
#[test]
fn follows_and_fits() {
    let mut user = User::on(Board::INFINITE, &GLIDER);
    let is_shown = |user: &User| user.camera().shows(&user.world().pattern().bounds().unwrap());
    user.go_to(400);
    assert!(!is_shown(&user));
    user.act(Action::Fit);
    assert!(is_shown(&user));
    user.act(Action::Follow);
    user.go_to(800);
    assert!(is_shown(&user));
}

/// Each theme colours live, dead and outside cells, and a rule's own colours win.
#[test]
fn themes_and_rules_give_colours() {
    let mut user = User::drawing(&[(0, 0)]);
    for &theme in Theme::ALL {
        user.act(Action::SetAppearance(Appearance { theme, ..user.workbench.appearance() }));
        let palette = theme.palette();
        let drawn = [(0, 0), (49, 0), (50, 0)].map(|at| color(&user, at));
        assert_eq!(drawn, [palette.alive, palette.dead, palette.outside]);
    }
    user.act(Action::SetRule("Wireworld".parse().unwrap()));
    assert_eq!(Some(color(&user, (0, 0))), user.world().rule().color(1));
}

/// With ages a blinker's middle differs from its tips, and with trails its last tips still show.
#[test]
fn ages_and_trails_tint_cells() {
    let palette = Theme::Dark.palette();
    for is_on in [false, true] {
        let mut user = User::drawing(&BLINKER);
        user.act(Action::SetAppearance(Appearance {
            ages: is_on,
            trails: is_on,
            ..user.workbench.appearance()
        }));
        (0..5).for_each(|_| user.perform(Action::Step));
        assert_eq!((color(&user, (0, 1)), color(&user, (9, 9))), (palette.alive, palette.dead));
        assert_eq!(color(&user, (0, 0)) != palette.alive, is_on);
        assert_eq!(color(&user, (1, 0)) != palette.dead, is_on);
    }
}

/// Under a hexagonal rule the six neighbours are drawn around a cell, and clicks find them.
#[test]
fn hexagonal_rules_stagger_the_rows() {
    let mut user = User::drawing(&[]);
    user.act(Action::SetRule("B2/S34H".parse().unwrap()));
    assert!(user.camera().shows(&Board::GRID.area().unwrap()));
    user.act(Action::Zoom(4));
    let middle = user.pixel((0, 0));
    let side = user.camera().cell_size() as f32;
    let distance =
        |at: Pixel| ((at[0] - middle[0]) as f32).hypot((at[1] - middle[1]) as f32) / side;
    for (dx, dy) in user.world().rule().neighbours() {
        assert!(distance(user.pixel((dx.into(), dy.into()))) < 1.15);
    }
    assert!(distance(user.pixel((1, -1))) > 1.7);
    user.drag((-3, 7), (-3, 7));
    assert_eq!((user.cells(), color(&user, (-3, 7))), (vec![(-3, 7)], Theme::Dark.palette().alive));
}

/// The transitions shown give the next generation, also on boards that wrap or have a border.
#[test]
fn transitions_give_the_next_generation() {
    for board in ["infinite", "torus:5x5", "klein:6x5", "bordered:5x5"] {
        let mut user = User::on(board.parse().unwrap(), &GLIDER);
        user.act(Action::SetAppearance(Appearance { why: true, ..user.workbench.appearance() }));
        let living =
            user.transitions().unwrap().into_iter().filter(|(_, transition)| transition.next == 1);
        let predicted: Vec<Pixel> = living.map(|(pixel, _)| pixel).collect();
        user.perform(Action::Step);
        let corner = |(x, y): Position| user.camera().pixel_of(&[x.into(), y.into()]);
        assert_eq!(predicted, user.cells().into_iter().map(corner).collect::<Vec<_>>(), "{board}");
    }
}

/// Each of the four rules is put into a sentence.
#[test]
fn explains_the_cell_pointed_at() {
    let mut user = User::drawing(&[(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1), (9, 9)]);
    user.act(Action::SetAppearance(Appearance { why: true, ..user.workbench.appearance() }));
    for (cell, words) in [
        ((9, 9), "no live neighbours, so it dies of loneliness"),
        ((1, 0), "3 live neighbours, so it survives"),
        ((0, 0), "4 live neighbours, so it dies of overcrowding"),
        ((1, 1), "3 live neighbours, so it comes to life"),
    ] {
        user.act(Action::Point(Some(crate::square(cell))));
        assert!(user.hint().0.contains(words), "{}", user.hint().0);
    }
}

/// Grid lines go around every cell of a board. Its edges and every tenth line are major, or under a
/// Margolus rule the sides of the blocks.
#[test]
fn grid_lines_follow_the_board() {
    let mut user = User::on("25x25".parse().unwrap(), &[]);
    let major_columns = |user: &User| -> Vec<i32> {
        let lines = user.grid_lines(10);
        let left = lines.iter().map(|line| line.from[0]).min().unwrap();
        let major = lines.iter().filter(|line| line.is_major && line.to[0] == line.from[0] + 1);
        major.map(|line| (line.from[0] - left) / user.camera().cell_size() as i32).collect()
    };
    assert_eq!(user.grid_lines(10).len(), 2 * 26);
    assert_eq!(major_columns(&user), [0, 10, 20, 25]);
    assert!(user.grid_lines(0).iter().all(|line| !line.is_major));
    user.act(Action::SetTypedRule("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15:T6,6".into()));
    assert_eq!(major_columns(&user), [0, 2, 4, 6]);
}

/// Leaving Why? brings back the view. If that was moved meanwhile, only its zoom comes back.
#[test]
fn leaving_why_restores_the_zoom() {
    let mut user = User::drawing(&crate::moved(&GLIDER, 20, 20));
    let set_why = |user: &mut User, why| {
        user.act(Action::SetAppearance(Appearance { why, ..user.workbench.appearance() }))
    };
    let before = user.camera().clone();
    set_why(&mut user, true);
    assert!(user.camera().cell_size() > before.cell_size());
    set_why(&mut user, false);
    assert_eq!(*user.camera(), before);
    set_why(&mut user, true);
    user.act(Action::Pan([900, 0]));
    let middle = user.camera().square_at(user.camera().middle());
    set_why(&mut user, false);
    assert_eq!(user.camera().square_at(user.camera().middle()), middle);
    assert_eq!(user.camera().cell_size(), before.cell_size());
}

/// Starts on a phone's screen, and draws some cells.
fn on_a_phone(cells: &[crate::Position]) -> User {
    let mut user = User::drawing(&[]);
    user.act(Action::Resize([390, 600]));
    user.workbench.use_touch(30);
    cells.iter().for_each(|&cell| user.drag(cell, cell));
    user
}

/// Undo after Reset brings back the view too, even if that did not show every cell.
#[test]
fn undo_after_reset_keeps_the_zoom() {
    let mut user = on_a_phone(&[(0, 0), (30, 30)]);
    user.act(Action::Zoom(2));
    let before = user.camera().clone();
    user.act(Action::Reset);
    user.act(Action::Undo);
    assert_eq!(*user.camera(), before);
}

/// On a touch screen the view follows a glider that is about to leave it, unless the user moves it.
#[test]
fn a_touch_screen_follows_a_pattern_that_is_leaving() {
    let is_in_view = |user: &User| user.camera().shows(&user.world().pattern().bounds().unwrap());
    let mut user = on_a_phone(&GLIDER);
    user.act(Action::Go);
    for _ in 0..80 {
        user.wait(0.1);
        assert!(is_in_view(&user) && user.camera().cell_size() == 30);
    }
    assert!(user.generation() > 60 && user.is_following());
    for _ in 0..8 {
        user.act(Action::Pan([1, 0]));
        user.wait(1.0);
    }
    assert!(!is_in_view(&user) && !user.is_following());
}
