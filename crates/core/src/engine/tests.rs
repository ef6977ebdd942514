//! Holds every fast path to the reference engine.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::model::pattern::{Cell, Rect};
use crate::model::rule::Rule;

/// Rules of every family, and for every kind of logic.
const RULES: [&str; 27] = [
    "R2,C2,S6-9,B0-8",
    "R2,C2,S6-24,B0-8",
    "R1,C2,S2,B0-1,3,NN",
    "B3/S23",
    "B36/S23",
    "B3678/S34678",
    "B1/S012345678",
    "B2/S",
    "B013/S0145",
    "B0123478/S34678",
    "B2/S34H",
    "B013/S2V",
    "B3/S2-i34q",
    "B34z5y6i/S235e7c",
    "B2-a/S1c26-n",
    "B02-i3/S23-a",
    "B02ik3/S1e23-a",
    "W110",
    "/2/3",
    "345/2/4",
    "23/34/200",
    "LifeHistory",
    "WireWorld",
    "R3,C0,M1,S14..25,B14..19,NM",
    "R2,C0,M0,S3..6,B4..5,NN",
    "2-a3/2ek4w/3",
    "R2,C4,S2-4,7,B3-5,NC",
];

/// Returns a seeded configuration.
fn config(cases: u32) -> ProptestConfig {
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
fn soup(rule: &Rule, board: Board, [x, y, width, height]: [i64; 4], seed: u64) -> World {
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

/// Runs a world through some counts of generations in turn, and returns its cells.
fn run(world: &World, settings: Settings, instructions: InstructionSet, counts: &[u64]) -> Pattern {
    let mut simulation = Simulation { instructions, ..Simulation::new(world.clone(), settings) };
    counts.iter().for_each(|&count| simulation.advance(count).expect("enough memory"));
    assert_eq!(*simulation.generation(), world.generation() + counts.iter().sum::<u64>());
    simulation.world().pattern
}

/// Returns the default settings with one engine.
fn only(engine: EngineChoice) -> Settings {
    Settings { engine, ..Settings::default() }
}

/// Checks some engines, on every instruction set, against the reference.
fn check(world: &World, engines: &[EngineChoice], counts: &[u64]) {
    let expected = run(world, only(EngineChoice::Reference), InstructionSet::best(), counts);
    for (instructions, &engine) in
        InstructionSet::available().flat_map(|set| engines.iter().map(move |engine| (set, engine)))
    {
        let cells = run(world, only(engine), instructions, counts);
        assert_eq!(
            cells, expected,
            "{engine:?}, {instructions:?}, {}, {}",
            world.rule, world.board
        );
    }
}

/// Spells a board of one of the topologies.
fn board(kind: usize, width: u32, height: u32) -> Board {
    let boards = [
        format!("P{width},{height}"),
        format!("T{width},{height}"),
        format!("T{width},0"),
        format!("T0,{height}"),
        format!("P0,{height}"),
        format!("bordered:{}x{}", width + 2, height + 2),
        format!("T{width}+3,{height}"),
        format!("T{width},{height}-2"),
        format!("K{width}*,{height}"),
        format!("K{width},{height}*+1"),
        format!("C{width},{height}"),
        format!("S{width}"),
    ];
    boards[kind].parse().expect("a board")
}

/// Picks a rule.
fn any_rule() -> impl Strategy<Value = Rule> {
    let named = prop::sample::select(&RULES[..]).prop_map(String::from);
    let digits =
        |set: u16| (0..9).filter(|n| set >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
    let counted =
        any::<[u16; 2]>().prop_map(move |[b, s]| format!("B{}/S{}", digits(b), digits(s)));
    let mapped = "[A-Za-z0-9]{85}A".prop_map(|table| format!("MAP{table}"));
    prop_oneof![10 => named, 2 => counted, 1 => mapped]
        .prop_map(|text| text.parse().expect("a rule"))
}

/// All the fast engines.
const FAST: [EngineChoice; 3] = [EngineChoice::Dense, EngineChoice::HashLife, EngineChoice::Auto];

proptest! {
    #![proptest_config(config(100))]

    /// On the plane, for any rule and any counts.
    #[test]
    fn engines_agree_on_the_plane(
        rule in any_rule(),
        area in [-70..70_i64, -70..70, 1..40, 1..40],
        counts in [0..40_u64, 0..20],
        seed: u64,
    ) {
        check(&soup(&rule, Board::INFINITE, area, seed), &FAST, &counts);
    }

    /// On every topology, at sizes on both sides of a word and a line.
    #[test]
    fn engines_agree_on_full_boards(
        rule in any_rule(),
        kind in 0..12_usize,
        width in prop_oneof![1..140_u32, 62..67_u32, Just(128), 1..5_u32],
        height in prop_oneof![1..70_u32, Just(16), Just(64), 1..5_u32],
        counts in [0..8_u64, 0..4],
        seed: u64,
    ) {
        let kind = if rule.range() > 1 { kind % 10 } else { kind };
        let (across, down) = (i64::from(width) + 2, i64::from(height) + 2);
        let area = [-across / 2, -down / 2, across, if kind == 11 { across } else { down }];
        check(&soup(&rule, board(kind, width, height), area, seed), &FAST, &counts);
    }

    /// A small pattern reaches the edges of a board in mid-run.
    #[test]
    fn engines_agree_as_cells_reach_an_edge(
        rule in prop::sample::select(&["B2/S", "B1/S1", "/2/3"][..]),
        kind in 0..12_usize,
        (width, height) in (40..75_u32, 40..75_u32),
        area in [-12..8_i64, -12..8, 3..6, 3..6],
        seed: u64,
    ) {
        let world = soup(&rule.parse()?, board(kind, width, height), area, seed);
        check(&world, &[FAST[seed as usize % 3]], &[32]);
    }
}

proptest! {
    #![proptest_config(config(12))]

    /// Bands give the same cells on any number of threads, across several rounds.
    #[test]
    fn bands_agree_on_tall_boards(
        rule in prop::sample::select(&["B3/S23", "B013/S0145", "345/2/4"][..]),
        kind in 0..2_usize,
        (width, height) in (1..8_u32, prop_oneof![1537..1700_u32, 3060..3100_u32]),
        seed: u64,
    ) {
        let world = soup(&rule.parse()?, board(kind, width, height), [-4, -1600, 8, 3200], seed);
        check(&world, &[EngineChoice::Dense], &[35, 2]);
    }

    /// Threads change nothing, on bit planes or on bytes.
    #[test]
    fn threads_change_no_cell(rule in any_rule(), kind in 0..2_usize, side in 700..900_u32, threads in 2..7_usize, seed: u64) {
        let world = soup(&rule, board(kind, 2000, side), [-500, -450, 70, 900], seed);
        let [one, many] = [1, threads].map(|threads| {
            let settings = Settings { threads: Some(threads), ..only(EngineChoice::Dense) };
            run(&world, settings, InstructionSet::best(), &[if rule.states() > 2 || rule.range() > 1 { 3 } else { 37 }])
        });
        prop_assert_eq!(one, many);
    }

    /// A budget that forces many collections in mid-step changes nothing, nor does a switch of
    /// engine.
    #[test]
    fn long_runs_agree_in_little_memory(count in 2000..6000_u64, seed: u64) {
        let world = soup(&Rule::life(), Board::INFINITE, [0, 0, 90, 90], seed);
        let expected = run(&world, only(EngineChoice::Dense), InstructionSet::best(), &[count]);
        for engine in [EngineChoice::HashLife, EngineChoice::Auto] {
            for memory in [Some(300 << 10), None] {
                let settings = Settings { memory, ..only(engine) };
                prop_assert_eq!(&run(&world, settings, InstructionSet::best(), &[count]), &expected);
            }
        }
    }
}

proptest! {
    #![proptest_config(config(40))]

    /// The engine for soups agrees with HashLife, as gliders leave, pass things and collide.
    #[test]
    fn tiles_agree_on_scattered_soups(
        rule in prop::sample::select(&["B3/S23", "B3/S23", "B36/S23", "B368/S245"][..]),
        corners in prop::collection::vec([-130..130_i64, -130..130], 1..6),
        counts in [0..1500_u64, 0..20],
        seed: u64,
    ) {
        let (rule, mut cells) = (rule.parse::<Rule>()?, Pattern::new());
        for ([x, y], salt) in corners.into_iter().zip(0..) {
            let glider = drawn(".X./..X/XXX", Board::INFINITE).pattern.translated(-x.abs(), -y.abs());
            let aimed = glider.transformed(crate::Transform::ALL[salt as usize]);
            cells = cells.overlaid(&soup(&rule, Board::INFINITE, [x, y, 9, 9], seed ^ salt).pattern).overlaid(&aimed);
        }
        let world = World::new(cells, rule, Board::INFINITE)?;
        let expected = run(&world, only(EngineChoice::HashLife), InstructionSet::best(), &counts);
        for instructions in InstructionSet::available() {
            let mut soups = Simulation { instructions, ..Simulation::new(world.clone(), Settings::default()) };
            soups.restart(world.pattern.clone());
            counts.iter().try_for_each(|&count| soups.advance(count))?;
            prop_assert_eq!(soups.pattern(), expected.clone());
            prop_assert_eq!(BigUint::from(soups.population()), expected.population());
        }
    }
}

/// Makes a world of Conway's rule from a picture, with `/` between its rows.
fn drawn(picture: &str, board: Board) -> World {
    let rows = (0..).zip(picture.split('/'));
    let cells = rows.flat_map(|(y, row)| {
        (0..).zip(row.chars()).filter(|cell| cell.1 == 'X').map(move |(x, _)| (x, y))
    });
    World::new(cells.collect(), Rule::life(), board).expect("a pattern that fits")
}

/// The R-pentomino and the acorn end as published.
#[test]
fn methuselahs_end_as_published() {
    for engine in FAST {
        let end = |picture, count| {
            run(&drawn(picture, Board::INFINITE), only(engine), InstructionSet::best(), &[count])
        };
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
        let (world, count) =
            (drawn(".X./..X/XXX", Board::INFINITE), BigUint::from(10_u8).pow(exponent));
        let mut simulation = Simulation::new(world.clone(), Settings::default());
        simulation.advance_watched(&count, &mut |_| ControlFlow::Continue(())).expect("no halt");
        assert_eq!(
            simulation.world().pattern,
            world.pattern.translated(&count / 4_u8, &count / 4_u8)
        );
    }
}

/// A glider's laps of a torus are skipped, and it ends where arithmetic says.
#[test]
fn cycles_on_a_torus_are_skipped() {
    let world = drawn(".X./..X/XXX", "torus:37x50".parse().expect("a board"));
    let end = world.advance(4 * 37 * 50 * 1_000_000_007 + 20).expect("no halt");
    assert_eq!(end.pattern, world.pattern.translated(5, 5));
}

/// Sparse boards that are too large to lay out, or have no end, get to any generation too.
#[test]
fn laps_of_vast_boards_are_skipped() {
    let count = 4 * 20 * 1_000_003 * 999_999_937 + 8;
    let glider = |board: &str| drawn(".X./..X/XXX", board.parse().expect("a board"));
    for (board, dx) in [("T1000003,1000003", 2), ("T0,20", count / 4)] {
        let end = glider(board).advance(count).expect("no halt");
        assert_eq!(end.pattern, glider(board).pattern.translated(dx, 2), "{board}");
    }
    let [near, far] = ["P40,40", "P1000000,1000000"].map(glider);
    let block = run(&near, only(EngineChoice::Reference), InstructionSet::best(), &[100]);
    assert_eq!(far.advance(count).expect("no halt").pattern, block.translated(499_980, 499_980));
}

/// A gun adds five cells every 30 generations, for any count.
#[test]
fn a_gun_fires_for_any_count() {
    let gun = crate::library::find("gosper-glider-gun").expect("a built-in").world();
    let periods = BigUint::from(7_u8).pow(300);
    let mut simulation = Simulation::new(gun, Settings::default());
    simulation
        .advance_watched(&(&periods * 30_u8), &mut |_| ControlFlow::Continue(()))
        .expect("no halt");
    assert_eq!(simulation.world().pattern.population(), periods * 5_u8 + 36_u8);
}

/// A run that is stopped at any point holds a whole generation, and goes on to the same end.
#[test]
fn a_stopped_run_goes_on() {
    let world = soup(&Rule::life(), Board::INFINITE, [0, 0, 200, 200], 8);
    let expected = run(&world, only(EngineChoice::Dense), InstructionSet::best(), &[3000]);
    for engine in FAST {
        let (mut simulation, mut calls, mut stops) =
            (Simulation::new(world.clone(), only(engine)), 0, 0);
        let mut watch = |_: &BigUint| {
            calls += 1;
            if calls % 5 == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        while simulation.advance_watched(&(3000_u16 - simulation.generation()), &mut watch).is_err()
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
