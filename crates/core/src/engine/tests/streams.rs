//! StreamLife against the reference engine, and both it and HashLife on many threads.

use std::cell::Cell;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::support::{drawn, only, run, simulate, soup};
use crate::engine::counters::{Counters, Event};
use crate::engine::simd::InstructionSet;
use crate::engine::{EngineChoice, EngineError, Settings, Simulation};
use crate::engine::{Limits, Progress};
use crate::{Board, Pattern, Rule, Transform, World};

/// A glider that flies south-east, and a lightweight spaceship that flies east, each with its move.
const SHIPS: [(&str, [i64; 2]); 2] = [(".X./..X/XXX", [1, 1]), ("X..X./....X/X...X/.XXXX", [2, 0])];

/// Makes two streams of one ship that fly towards each other, the second `apart` rows lower. `gaps`
/// are the generations between one ship and the next.
fn streams(ship: usize, gaps: &[u16], apart: i64, turn: Transform) -> World {
    let world = drawn(SHIPS[ship].0, Board::INFINITE);
    let [dx, dy] = SHIPS[ship].1;
    let phases: Vec<Pattern> =
        (0..4).map(|count| run(&world, EngineChoice::Reference, count)).collect();
    let stream = |gaps: &mut dyn Iterator<Item = &u16>| {
        let times =
            gaps.scan(-60, |time, &gap| Some(std::mem::replace(time, *time - i64::from(gap))));
        let ships = times.map(|time| {
            phases[time.rem_euclid(4) as usize]
                .translated(dx * time.div_euclid(4), dy * time.div_euclid(4))
        });
        ships.flat_map(|ship| ship.cells().expect("a few cells")).collect::<Pattern>()
    };
    let other =
        stream(&mut gaps.iter().rev()).transformed(Transform::RotateHalf).translated(0, apart);
    world
        .with_pattern(stream(&mut gaps.iter()).overlaid(&other).transformed(turn))
        .expect("a world")
}

/// Returns gaps that never repeat.
fn uneven_gaps(count: u32) -> Vec<u16> {
    (0..count)
        .map(|index| 40 + (index.wrapping_mul(index).wrapping_mul(2_654_435_761) >> 26) as u16)
        .collect()
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Streams that collide, graze or pass, in every direction, give the reference engine's cells.
    /// Those with room between them are advanced apart.
    #[test]
    fn streams_agree_with_the_reference(
        ship in 0..2_usize,
        gaps in prop::collection::vec(36..120_u16, 3..7),
        apart in prop_oneof![-8..8_i64, 5..30_i64, -30..-5_i64, 30..60_i64],
        turn in prop::sample::select(Transform::ALL.to_vec()),
        counts in (0..40_u64, 0..20_u64),
    ) {
        let world = streams(ship, &gaps, apart, turn);
        let counts = [64, counts.0, 256, counts.1];
        let simulation = simulate(&world, only(EngineChoice::StreamLife), InstructionSet::best(), &counts);
        prop_assert_eq!(simulation.pattern(), run(&world, EngineChoice::Reference, counts.iter().sum()));
        prop_assert!(apart < 30 || simulation.counters().count(Event::HalvesAdvancedApart) > 0);
    }
}

/// StreamLife agrees with the dense engine on soups, under other rules, on a torus and in little
/// memory.
#[test]
fn streamlife_runs_whatever_it_is_given() {
    for (seed, (rule, board)) in (0..).zip([
        ("B3/S23", "infinite"),
        ("B36/S23", "infinite"),
        ("B3/S2-i34q", "infinite"),
        ("B3/S23", "torus:300x200"),
    ]) {
        let world = soup(
            &rule.parse().expect("a rule"),
            board.parse().expect("a board"),
            [-40, -40, 80, 80],
            seed,
        );
        let settings = Settings { memory: Some(400 << 10), ..only(EngineChoice::StreamLife) };
        let simulation = simulate(&world, settings, InstructionSet::best(), &[2049, 30]);
        assert_eq!(
            simulation.pattern(),
            run(&world, EngineChoice::Dense, 2079),
            "{rule} on {board}"
        );
        assert!(seed > 0 || simulation.counters().count(Event::Collection) > 0);
    }
}

/// A rule that StreamLife cannot run is refused by name.
#[test]
fn streamlife_refuses_other_rules() {
    for name in ["345/2/4", "B0124/S0123", "R2,C2,S6-9,B7-8"] {
        let world = soup(&name.parse().expect("a rule"), Board::INFINITE, [0, 0, 9, 9], 0);
        let refusal = Simulation::new(world.clone(), only(EngineChoice::StreamLife)).advance(1);
        assert_eq!(refusal, Err(EngineError::UnsuitableRule { rule: world.rule.to_string() }));
    }
}

/// Starts a very long run on one thread, and stops it at the first stride that ends at or after
/// generation `least` with `event` counted. The cells there must be those that HashLife gives.
fn run_until(
    world: &World,
    instructions: InstructionSet,
    event: Event,
    least: u32,
) -> Arc<Counters> {
    let settings = Settings { threads: Some(1), ..Settings::default() };
    let mut simulation = Simulation::new(world.clone(), settings).with_instructions(instructions);
    let counters = simulation.counters();
    let is_late_enough = Cell::new(false);
    let limits = Limits::default()
        .on_progress(|it| {
            is_late_enough.set(matches!(it, Progress::Generation(at) if *at >= least.into()))
        })
        .stop_when(|| is_late_enough.get() && counters.count(event) > 0);
    let outcome = simulation.advance_within(&(1_u32 << 18).into(), &limits);
    drop(limits);
    assert!(matches!(outcome, Err(EngineError::Stopped { .. })), "no event on {instructions:?}");
    let reached = simulation.generation().try_into().expect("a small number");
    assert_eq!(simulation.pattern(), run(world, EngineChoice::HashLife, reached));
    counters
}

/// The automatic choice takes StreamLife for long streams that pass, and keeps it, with every
/// instruction set's costs.
#[test]
fn streamlife_is_chosen_by_trial() {
    let passing = streams(0, &uneven_gaps(300), 50, Transform::Identity);
    for instructions in InstructionSet::with_every_cost() {
        let counters = run_until(&passing, instructions, Event::StreamLifeChosen, 1 << 15);
        assert!(counters.count(Event::HalvesAdvancedApart) > 0, "{instructions:?}");
        assert_eq!(counters.count(Event::StreamLifeGivenUp), 0, "{instructions:?}");
    }
}

/// It gives StreamLife up when the streams crash: in DryLife, a field of blocks in the way of one
/// explodes.
#[test]
fn streamlife_is_given_up_after_a_crash() {
    let passing = streams(0, &uneven_gaps(300), 50, Transform::Identity);
    let side = (4000..4200).filter(|at| at % 5 < 2);
    let blocks: Pattern = side.clone().flat_map(|x| side.clone().map(move |y| (x, y))).collect();
    let dry_life: Rule = "B37/S23".parse().expect("a rule");
    let blocked =
        World::new(passing.pattern.overlaid(&blocks), dry_life, Board::INFINITE).expect("a world");
    run_until(&blocked, InstructionSet::best(), Event::StreamLifeGivenUp, 0);
}

/// More threads than cores change no cell, on each kind of leaf, while garbage is collected in
/// mid-step and the run is stopped again and again.
#[test]
fn threads_share_hashlife() {
    for (rule, side, count, megabytes) in
        [("B3/S23", 700, 2048, 6), ("B2-ak3ain4/S1e23-q4", 400, 256, 6), ("345/2/4", 600, 512, 6)]
    {
        let world = soup(&rule.parse().expect("a rule"), Board::INFINITE, [0, 0, side, side], 2);
        let settings = Settings {
            threads: Some(7),
            memory: Some(megabytes << 20),
            ..only(EngineChoice::HashLife)
        };
        let mut simulation = Simulation::new(world.clone(), settings);
        let limits = || Limits::default().with_most_checks(399);
        while let Err(error) =
            simulation.advance_within(&(count - simulation.generation()), &limits())
        {
            assert!(matches!(error, EngineError::Stopped { .. }), "{rule}: {error}");
        }
        assert_eq!(simulation.pattern(), run(&world, EngineChoice::Dense, count), "{rule}");
        for event in [Event::ThreadedStep, Event::Collection] {
            assert!(simulation.counters().count(event) > 0, "{rule}");
        }
    }
}

/// Nor do they change a cell of StreamLife's, while garbage is collected.
#[test]
fn threads_share_streamlife() {
    let passing = streams(0, &uneven_gaps(200), 50, Transform::Identity);
    let chaos = soup(&Rule::life(), Board::INFINITE, [2000, -2000, 400, 400], 2).pattern;
    let world = passing.with_pattern(passing.pattern.overlaid(&chaos)).expect("a world");
    let settings =
        Settings { threads: Some(5), memory: Some(6 << 20), ..only(EngineChoice::StreamLife) };
    let simulation = simulate(&world, settings, InstructionSet::best(), &[4096]);
    assert_eq!(simulation.pattern(), run(&world, EngineChoice::Dense, 4096));
    for event in [Event::ThreadedStep, Event::Collection, Event::HalvesAdvancedApart] {
        assert!(simulation.counters().count(event) > 0);
    }
}
