//! Makes and runs the worlds that the engine tests use.

use proptest::test_runner::{Config as ProptestConfig, RngSeed};

use crate::engine::simd::InstructionSet;
use crate::engine::{EngineChoice, Settings, Simulation};
use crate::{Board, Cell, Pattern, Rule, World};

/// All the fast engines that a user can ask for.
pub const FAST: [EngineChoice; 3] =
    [EngineChoice::Dense, EngineChoice::HashLife, EngineChoice::Auto];

/// Returns a seeded configuration.
pub fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1970);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Default::default()
    }
}

/// Returns a sequence of well-mixed numbers.
fn noise(seed: u64) -> impl FnMut() -> u64 {
    let mut state = seed;
    move || {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        state >> 33
    }
}

/// Fills the part of `area` that is on the board with random cells of the rule's states.
pub fn soup(rule: &Rule, board: Board, [x, y, width, height]: [i64; 4], seed: u64) -> World {
    let mut noise = noise(seed);
    let mut state = || match noise() % 8 {
        0..3 => 1,
        3 => (noise() % u64::from(rule.states())) as u8,
        _ => 0,
    };
    let places = (0..width * height).map(|n| (x + n % width, y + n / width));
    let pattern: Pattern = places.map(|(x, y)| Cell { x, y, state: state() }).collect();
    let world = World::new(board.clip(&pattern), rule.clone(), board);
    world.expect("a rule that suits the board").with_generation(seed % 2)
}

/// Runs a world through some counts of generations in turn, and returns the simulation.
pub fn simulate(
    world: &World,
    settings: Settings,
    instructions: InstructionSet,
    counts: &[u64],
) -> Simulation {
    let mut simulation = Simulation::new(world.clone(), settings).with_instructions(instructions);
    counts.iter().for_each(|&count| simulation.advance(count).expect("enough memory"));
    assert_eq!(*simulation.generation(), world.generation() + counts.iter().sum::<u64>());
    simulation
}

/// Returns a world's cells after `count` generations on one engine.
pub fn run(world: &World, engine: EngineChoice, count: u64) -> Pattern {
    simulate(world, only(engine), InstructionSet::best(), &[count]).pattern()
}

/// Returns the default settings with one engine.
pub fn only(engine: EngineChoice) -> Settings {
    Settings { engine, ..Settings::default() }
}

/// Makes a world of Conway's rule from a picture, with `/` between its rows.
pub fn drawn(picture: &str, board: Board) -> World {
    let rows = (0..).zip(picture.split('/'));
    let cells = rows.flat_map(|(y, row)| {
        (0..).zip(row.chars()).filter(|cell| cell.1 == 'X').map(move |(x, _)| (x, y))
    });
    World::new(cells.collect(), Rule::life(), board).expect("a pattern that fits")
}
