//! Threads, memory, cancelling, and the choice of engine. Each test checks the simulation's
//! counters, to prove that what it is about really happened.

use super::support::{FAST, only, run, simulate, soup};
use crate::engine::Limits;
use crate::engine::counters::Event;
use crate::engine::simd::InstructionSet;
use crate::engine::{EngineChoice, EngineError, Settings, Simulation};
use crate::random::{self, Symmetry};
use crate::{Board, Pattern, Rule, World, library};

/// Threads change no cell, on bit planes, in patches or on bytes.
#[test]
fn threads_change_no_cell() {
    for (rule, width, count) in [
        ("B3/S23", 4000, 37),
        ("B013/S0145", 2000, 37),
        ("B3/S2-i34q", 1000, 19),
        ("345/2/4", 1000, 19),
        ("R3,C0,M1,S14..25,B14..19,NM", 1000, 3),
        ("R2,C2,S6-9,B0-8,NC", 600, 3),
        ("R2,C3,S6-9,B0-8,NN", 300, 3),
    ] {
        for (edges, threads) in [("T", 2), ("P", 5)] {
            let board: Board = format!("{edges}{width},830").parse().expect("a board");
            let cells = random::fill(width, 830, 0.4, Symmetry::C1, 1);
            let cells = cells.translated(board.left(), board.top());
            let world = World::new(cells, rule.parse().expect("a rule"), board).expect("a world");
            let [one, many] = [1, threads].map(|threads| {
                let settings = Settings { threads: Some(threads), ..only(EngineChoice::Dense) };
                simulate(&world, settings, InstructionSet::best(), &[count])
            });
            assert_eq!(one.counters().count(Event::ThreadedStep), 0);
            assert!(many.counters().count(Event::ThreadedStep) > 0, "{rule} on {board}");
            assert_eq!(one.pattern(), many.pattern(), "{rule} on {board}");
        }
    }
}

/// Nor do they on tiles, while each thread's cells spread to tiles that are not made yet.
#[test]
fn threads_change_no_cell_of_tiles() {
    let patch = |n: i64| {
        soup(&Rule::life(), Board::INFINITE, [n % 20 * 900, n / 20 * 900, 30, 30], n as u64).pattern
    };
    let cells = (0..400).fold(Pattern::new(), |all, n| all.overlaid(&patch(n)));
    let world = World::new(cells, Rule::life(), Board::INFINITE).expect("a world");
    let expected = run(&world, EngineChoice::HashLife, 131);
    for threads in [2, 5] {
        let settings = Settings { threads: Some(threads), ..only(EngineChoice::Dense) };
        let simulation = simulate(&world, settings, InstructionSet::best(), &[131]);
        let happened = |event| simulation.counters().count(event) > 0;
        assert!(happened(Event::TilesChosen) && happened(Event::ThreadedStep));
        assert_eq!(simulation.pattern(), expected);
    }
}

/// Collecting garbage many times in the middle of a step changes no cell, and nor does a switch of
/// engine.
#[test]
fn long_runs_agree_in_little_memory() {
    for seed in 0..8 {
        let world = soup(&Rule::life(), Board::INFINITE, [0, 0, 90, 90], seed);
        let count = 3001 + 400 * seed;
        let expected = run(&world, EngineChoice::Dense, count);
        for engine in [EngineChoice::HashLife, EngineChoice::Auto] {
            let settings = Settings { memory: Some(150 << 10), ..only(engine) };
            let simulation = simulate(&world, settings, InstructionSet::best(), &[count]);
            let happened = |event| simulation.counters().count(event) > 0;
            let has_switched = happened(Event::DenseChosen) && happened(Event::HashLifeChosen);
            assert!(
                happened(Event::Collection) || engine == EngineChoice::Auto,
                "{engine:?}, seed {seed}"
            );
            assert_eq!(has_switched, engine == EngineChoice::Auto, "{engine:?}, seed {seed}");
            assert_eq!(simulation.pattern(), expected, "{engine:?}, seed {seed}");
        }
    }
}

/// A run reports that it is short of memory only if it is.
#[test]
fn a_shortage_of_memory_is_reported() {
    let world = soup(&Rule::life(), Board::INFINITE, [0, 0, 200, 200], 1);
    for (memory, is_short) in [(Some(140 << 10), true), (None, false)] {
        let settings = Settings { memory, ..only(EngineChoice::HashLife) };
        let simulation = simulate(&world, settings, InstructionSet::best(), &[4096]);
        assert_eq!(simulation.counters().is_short_of_memory(), is_short);
    }
}

/// The automatic choice takes the engine that suits each kind of run, with every instruction set's
/// costs.
#[test]
fn the_choice_suits_the_run() {
    let named = |name| library::find(name).expect("a built-in").world();
    let random = |rule: &str, board: &str| {
        let rule = rule.parse().expect("a rule");
        let board = board.parse().expect("a board");
        soup(&rule, board, [-128, -128, 256, 256], 2)
    };
    let gun = named("gosper-glider-gun");
    let far_apart = gun.pattern.overlaid(&gun.pattern.translated(3000, -3000));
    let far_apart = gun.with_pattern(far_apart).expect("a world");
    for (what, world, count, expected) in [
        ("a short run", named("glider"), 10, "dense"),
        ("two guns far apart", far_apart, 100_000, "HashLife"),
        ("a young soup", random("B3/S23", "infinite"), 500, "dense"),
        ("endless chaos", random("B2/S", "torus:256x256"), 20_000, "dense"),
        ("a soup that burns out", random("B3/S23", "infinite"), 1 << 20, "dense, then HashLife"),
    ] {
        for instructions in InstructionSet::with_every_cost() {
            let settings = Settings { threads: Some(1), ..Settings::default() };
            let counters = simulate(&world, settings, instructions, &[count]).counters();
            let [dense, hashlife] =
                [Event::DenseChosen, Event::HashLifeChosen].map(|it| counters.count(it));
            // The engines take turns, so the counts say which came last.
            let found = match dense {
                0 => "HashLife",
                _ if dense > hashlife => "dense",
                _ => "dense, then HashLife",
            };
            assert_eq!(found, expected, "{what} on {instructions:?}");
        }
    }
}

/// A run that is stopped at any point holds a whole generation, and goes on to the same end.
#[test]
fn a_stopped_run_goes_on() {
    let world = soup(&Rule::life(), Board::INFINITE, [0, 0, 200, 200], 8);
    let expected = run(&world, EngineChoice::Dense, 3000);
    for engine in FAST {
        let mut simulation = Simulation::new(world.clone(), only(engine));
        let mut stops = 0;
        while simulation
            .advance_within(
                &(3000_u16 - simulation.generation()),
                &Limits::default().with_most_checks(4),
            )
            .is_err()
        {
            stops += 1;
        }
        assert!(stops > 0);
        assert_eq!(simulation.world().pattern, expected);
    }
}

/// A pattern that outgrows the memory stops at a whole generation, which is kept.
#[test]
fn running_out_of_memory_keeps_the_generation_reached() {
    let world = soup(&"B2/S".parse().expect("a rule"), Board::INFINITE, [0, 0, 20, 20], 2);
    for engine in FAST {
        let mut simulation =
            Simulation::new(world.clone(), Settings { memory: Some(200 << 10), ..only(engine) });
        let Err(EngineError::OutOfMemory { generation, .. }) = simulation.advance(1_000_000) else {
            panic!("{engine:?} did not run out of memory");
        };
        let reached = u64::try_from(generation).expect("a small number");
        assert!(reached > 50, "{engine:?} stopped at {reached}");
        assert_eq!(simulation.world(), world.advance(reached).expect("enough memory"));
    }
}
