//! Runs whose results are published, or follow from arithmetic.

use num_bigint::BigUint;

use super::support::{FAST, drawn, run};
use crate::engine::Limits;
use crate::engine::{EngineChoice, EngineError, Settings, Simulation};
use crate::{Board, Rect};

/// The R-pentomino and the acorn end as published.
#[test]
fn methuselahs_end_as_published() {
    for engine in FAST {
        let end = |picture, count| run(&drawn(picture, Board::INFINITE), engine, count);
        let cells = end(".XX/XX./.X.", 1103);
        let Rect { width, height, .. } = cells.bounds().expect("cells");
        assert_eq!((cells.population(), width, height), (116_u8.into(), 501.into(), 525.into()));
        assert_eq!(end(".X/...X/XX..XXX", 5206).population(), 633_u16.into());
    }
}

/// A glider moves a quarter of a cell each generation, for any count.
#[test]
fn a_glider_flies_for_any_count() {
    for exponent in [30, 500] {
        let world = drawn(".X./..X/XXX", Board::INFINITE);
        let count = BigUint::from(10_u8).pow(exponent);
        let mut simulation = Simulation::new(world.clone(), Settings::default());
        simulation.advance_within(&count, &Limits::default()).expect("enough memory");
        assert_eq!(
            simulation.world().pattern,
            world.pattern.translated(&count / 4_u8, &count / 4_u8)
        );
    }
}

/// A glider's trips around a torus are skipped, and it ends where arithmetic says.
#[test]
fn cycles_on_a_torus_are_skipped() {
    let world = drawn(".X./..X/XXX", "torus:37x50".parse().expect("a board"));
    let end = world.advance(4 * 37 * 50 * 1_000_000_007 + 20).expect("enough memory");
    assert_eq!(end.pattern, world.pattern.translated(5, 5));
}

/// Sparse boards that are too large to lay out, or have no end, get to any generation too.
#[test]
fn cycles_on_huge_boards_are_skipped() {
    let count = 4 * 20 * 1_000_003 * 999_999_937 + 8;
    let glider = |board: &str| drawn(".X./..X/XXX", board.parse().expect("a board"));
    for (board, dx) in [("T1000003,1000003", 2), ("T0,20", count / 4)] {
        let end = glider(board).advance(count).expect("enough memory");
        assert_eq!(end.pattern, glider(board).pattern.translated(dx, 2), "{board}");
    }
    let [near, far] = ["P40,40", "P1000000,1000000"].map(glider);
    let block = run(&near, EngineChoice::Reference, 100);
    assert_eq!(
        far.advance(count).expect("enough memory").pattern,
        block.translated(499_980, 499_980)
    );
}

/// A gun adds five cells every 30 generations, for any count.
#[test]
fn a_gun_fires_for_any_count() {
    let gun = crate::library::find("gosper-glider-gun").expect("a built-in").world();
    let periods = BigUint::from(7_u8).pow(300);
    let mut simulation = Simulation::new(gun, Settings::default());
    simulation.advance_within(&(&periods * 30_u8), &Limits::default()).expect("enough memory");
    assert_eq!(simulation.world().pattern.population(), periods * 5_u8 + 36_u8);
}

/// A count that would overflow HashLife's stack is refused, and the simulation can go on.
#[test]
fn a_count_past_the_limit_is_refused() {
    let mut simulation =
        Simulation::new(drawn(".X./..X/XXX", Board::INFINITE), Settings::default());
    for count in [BigUint::from(10_u8).pow(500) + 1_u8, BigUint::from(1_u8) << 1_000_000] {
        let outcome = simulation.advance_within(&count, &Limits::default());
        assert_eq!(outcome, Err(EngineError::TooManyGenerations));
    }
    simulation.advance(4).expect("enough memory");
    assert_eq!(*simulation.generation(), 4_u8.into());
}
