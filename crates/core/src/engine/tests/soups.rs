//! Compares the soup engine with the others, on every instruction set.

use num_bigint::BigUint;
use proptest::prelude::*;

use super::support::{config, drawn, only, run, simulate, soup};
use crate::engine::counters::Event;
use crate::engine::simd::InstructionSet;
use crate::engine::{EngineChoice, Settings, Simulation};
use crate::{Board, Pattern, Rule, Transform, World, format};

/// A soup that outgrows the soup engine is reported, and can still be read.
#[test]
fn the_soup_engine_says_when_it_is_outgrown() {
    let world = soup(&"B2/S".parse().expect("a rule"), Board::INFINITE, [0, 0, 9, 9], 2);
    let mut simulation = Simulation::new(world.clone(), Settings::default());
    assert!(simulation.use_soup_engine() && simulation.advance(2000).is_err());
    let reached = u64::try_from(simulation.generation()).expect("a small number");
    assert!(reached > 0);
    assert_eq!(simulation.pattern(), run(&world, EngineChoice::Dense, reached));
}

/// A small pattern that stays chaotic goes to and fro between HashLife and the soup engine. This is
/// Andrew Trevorrow's white whale, whose period is over 160 million.
#[test]
fn the_soup_engine_runs_between_trials() {
    let whale = "x = 19, y = 29, rule = B345/S5
        8b2o2$6b6o2$4b7ob2o2$2b14o$2o15bo$2bo7b5obo$2o15b2o$2b2o3b5o2b3o$2o15b2o$2bob7o3b3o$2o15b2o$
        2b13obo$2o15b2o$2b4o2b3ob5o$2o15b2o$2b5ob4o4bo$2o15b2o$2b6o2b2o3b2o$2o15bo$2bo2b4o2b5o$2o$
        2b2ob5o2b2o2$4b2ob5o2$6b4o!";
    let world = format::read(whale.as_bytes(), &Default::default()).expect("a pattern").world;
    let simulation = simulate(&world, Settings::default(), InstructionSet::best(), &[30_001]);
    assert!(simulation.counters().count(Event::SoupStep) > 0);
    assert!(simulation.counters().count(Event::HashLifeChosen) > 1);
    assert_eq!(simulation.pattern(), run(&world, EngineChoice::Dense, 30_001));
}

/// Two gliders that fly close together are tracked as one ship, far past the bitmap's edge.
#[test]
fn close_ships_leave_the_bitmap() {
    let glider = drawn(".X./..X/XXX", Board::INFINITE);
    for [x, y] in [[6, 0], [-9, 9], [3, 10]] {
        let pair = glider.pattern.overlaid(&glider.pattern.translated(x, y));
        let world = glider.with_pattern(pair.clone()).expect("a world");
        let mut simulation = Simulation::new(world, Settings::default());
        assert!(simulation.use_soup_engine() && simulation.advance(8000).is_ok(), "{x}, {y}");
        assert_eq!(simulation.pattern(), pair.translated(2000, 2000));
    }
}

proptest! {
    #![proptest_config(config(40))]

    /// The soup engine agrees with HashLife, as gliders leave, pass things and collide.
    #[test]
    fn the_soup_engine_agrees_on_scattered_soups(
        rule in prop::sample::select(&["B3/S23", "B3/S23", "B36/S23", "B368/S245"][..]),
        corners in prop::collection::vec([-130..130_i64, -130..130], 1..6),
        counts in [8..1500_u64, 0..20],
        seed: u64,
    ) {
        let rule = rule.parse::<Rule>()?;
        let mut cells = Pattern::new();
        for ([x, y], salt) in corners.into_iter().zip(0..) {
            let glider = drawn(".X./..X/XXX", Board::INFINITE).pattern.translated(-x.abs(), -y.abs());
            let aimed = glider.transformed(Transform::ALL[salt as usize]);
            let soup = soup(&rule, Board::INFINITE, [x, y, 9, 9], seed ^ salt);
            cells = cells.overlaid(&soup.pattern).overlaid(&aimed);
        }
        let world = World::new(cells, rule, Board::INFINITE)?;
        let hashlife = only(EngineChoice::HashLife);
        let expected = simulate(&world, hashlife, InstructionSet::best(), &counts).pattern();
        for instructions in InstructionSet::available() {
            let simulation = Simulation::new(world.clone(), Settings::default());
            let mut simulation = simulation.with_instructions(instructions);
            simulation.restart(world.pattern.clone());
            counts.iter().try_for_each(|&count| simulation.advance(count))?;
            prop_assert!(simulation.counters().count(Event::SoupStep) > 0);
            prop_assert_eq!(simulation.pattern(), expected.clone());
            prop_assert_eq!(BigUint::from(simulation.population()), expected.population());
        }
    }
}

proptest! {
    #![proptest_config(config(24))]

    /// A long run of a small pattern starts on the soup engine. It goes on from there whether the
    /// pattern settles or explodes, and whatever counts come next.
    #[test]
    fn a_small_pattern_starts_on_the_soup_engine(
        rule in prop::sample::select(&["B3/S23", "B3/S23", "B36/S23", "B368/S245", "B3/S12", "B3678/S34678", "B34/S456"][..]),
        [x, y] in [-400..400_i64, -400..400],
        counts in [1024..1400_u64, 0..7, 0..200],
        seed: u64,
    ) {
        let world = soup(&rule.parse()?, Board::INFINITE, [x, y, 10, 10], seed);
        let expected = run(&world, EngineChoice::Dense, counts.iter().sum());
        for instructions in InstructionSet::available() {
            let simulation = simulate(&world, Settings::default(), instructions, &counts);
            prop_assert!(simulation.counters().count(Event::SoupStep) > 0);
            prop_assert_eq!(simulation.pattern(), expected.clone());
        }
    }
}
