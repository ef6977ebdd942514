//! Compares every fast engine with the reference engine, on every instruction set.

use proptest::prelude::*;

use super::support::{FAST, config, drawn, only, run, simulate, soup};
use crate::engine::counters::Event;
use crate::engine::simd::InstructionSet;
use crate::engine::{EngineChoice, Settings, Simulation};
use crate::{Board, Pattern, Rule, World};

/// An isotropic rule that is far from any totalistic one.
const COSTLY: &str = "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8";

/// Rules of every family, and for every kind of logic.
const RULES: [&str; 58] = [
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
    "B2/S34HHistory",
    "MAPFhYWFg",
    COSTLY,
    "B02ein3cijn4cnrwy/S1c2-ai3acny4anqy5c",
    "/2/3",
    "345/2/4",
    "23/34/200",
    "LifeHistory",
    "WireWorld",
    "R3,C0,M1,S14..25,B14..19,NM",
    "R2,C0,M0,S3..6,B4..5,NN",
    "2-a3/2ek4w/3",
    "R2,C4,S2-4,7,B3-5,NC",
    "LifeSuper",
    "B36/S23Investigator",
    "B013/S0145History",
    "B3/S23|B36/S125Super",
    "JvN29",
    "Nobili32",
    "Hutton32",
    "B2o/S2m34H",
    "B1/S12HT",
    "W45",
    "B3/S23|B2-a/S12",
    "345/2/4|23/3/4",
    "B45/S34567L",
    "B0456/S34L",
    "B2/S12LE",
    "12/2/4LE",
    "BBM",
    "Critters",
    "R2,C2,S3-5,B3-4,NB",
    "R2,C2,S9-14,B10-12,NL",
    "R2,C2,S2-3,B2,N3",
    "R3,C2,M0,S60..130,B70..110,NG",
    "R2,C3,S2-3,B3,N@891891L",
    "R1,C3,S3-6,B4-6,NW1234a1323,012",
    "R1,C5,S3-9,B4-9,NW123401323,01230",
    "R2,C2,S6-9,B0,7-8,N#",
    "R2,C2,S6-9,B7-8|R2,C2,S5-9,B6-8",
];

/// A rule table with too many cases to compile to logic, and a rule tree.
fn rule_files() -> [Rule; 2] {
    let line = |n: u32| {
        let states = [n % 40, n * 7 % 3, n * 5 % 41 % 3, n / 3 % 2, n / 7 % 2, 1 + n * 11 % 39];
        let [own, rest @ ..] = states.map(|state| state.to_string());
        format!(
            "{own},{}\n",
            if n.is_multiple_of(40) { "1,a,0,0,1".into() } else { rest.join(",") }
        )
    };
    let settings = "n_states:40\nneighborhood:vonNeumann\nsymmetries:rotate4\nvar a={0,1,2}";
    let table =
        format!("@RULE Many\n@TABLE\n{settings}\n{}", (0..400).map(line).collect::<String>());
    let parity = "1 0 1\n1 1 0\n2 0 1\n2 1 0\n3 2 3\n3 3 2\n4 4 5\n4 5 4\n5 6 7";
    let tree = format!("@RULE Parity\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n{parity}");
    [table, tree].map(|text| Rule::from_rule_file(&text).expect("a rule file"))
}

/// Checks some engines, on every instruction set, against the reference.
fn check(world: &World, engines: &[EngineChoice], counts: &[u64]) {
    let expected =
        simulate(world, only(EngineChoice::Reference), InstructionSet::best(), counts).pattern();
    for (instructions, &engine) in
        InstructionSet::available().flat_map(|set| engines.iter().map(move |engine| (set, engine)))
    {
        let cells = simulate(world, only(engine), instructions, counts).pattern();
        assert_eq!(
            cells, expected,
            "{engine:?}, {instructions:?}, {}, {}",
            world.rule, world.board
        );
    }
}

/// Makes one of the 12 kinds of bounded board. The last two allow no range over 1.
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

/// Range rules agree for every shape and size of count, where objects lie across the sectors of
/// patches and meet across a torus's edges.
#[test]
fn patches_agree_across_sectors_and_edges() {
    for (text, seed) in [
        "Bosco",
        "R8,C0,M1,S70..130,B70..100,NM",
        "R4,C3,S8-16,B9-13,NN",
        "R9,C2,S60-120,B70-95,NC",
        "R4,C2,S20-50,B25-40,NL",
        "R6,C2,S18-40,B20-30,ND",
        "R4,C2,S150-330,B170-260,NG",
        "R5,C2,S20-45,B25-38,NH",
    ]
    .into_iter()
    .zip(0..)
    {
        let rule: Rule = text.parse().expect("a rule");
        let board = board(1 - seed as usize % 2, 200, 30);
        let [first, second] = [-100, 75].map(|x| soup(&rule, board, [x, -15, 25, 22], seed));
        let world = first.with_pattern(first.pattern.overlaid(&second.pattern)).expect("a world");
        let dense = simulate(&world, only(EngineChoice::Dense), InstructionSet::best(), &[2]);
        assert!(
            dense.counters().count(Event::PatchesChosen) > 0 && !dense.pattern().is_empty(),
            "{text}"
        );
        check(&world, &[EngineChoice::Dense], &[2, 1]);
    }
    // Its totals need 32 bits. Each square within range of the block's four cells is born.
    let block = drawn("XX/XX", Board::INFINITE).with_rule("R130,C2,S3,B4".parse().expect("a rule"));
    let next = block.expect("a world").advance(1).expect("enough memory").pattern;
    assert_eq!(next.population(), (260_u32 * 260).into());
}

/// Under a square neighbourhood, a cell's count is the area that its square shares with some solid
/// blocks. So births are known at any range: beside one block, and between two that are each too
/// far away to cause them alone.
#[test]
fn births_around_solid_blocks_follow_from_their_areas() {
    for range in [5_i64, 40, 64, 130] {
        let side = 3 * range;
        let fewest = (2 * range + 1) * (range - 1);
        let lefts = [0, side + range + 1];
        let shared = |at: i64, first: i64| {
            ((at + range + 1).min(first + side) - (at - range).max(first)).max(0)
        };
        let count = |x, y| lefts.iter().map(|&left| shared(x, left) * shared(y, 0)).sum::<i64>();
        let is_solid = |x, y| {
            (0..side).contains(&y) && lefts.iter().any(|&left| (left..left + side).contains(&x))
        };
        let squares = || (-range..4 * range).flat_map(|y| (-range..9 * range).map(move |x| (x, y)));
        let rule = format!("R{range},C2,S,B{fewest}-{}", 2 * fewest).parse().expect("a rule");
        let blocks = squares().filter(|&(x, y)| is_solid(x, y)).collect();
        let world = World::new(blocks, rule, Board::INFINITE).expect("a world");
        let is_born = |&(x, y): &_| !is_solid(x, y) && (fewest..=2 * fewest).contains(&count(x, y));
        assert!(is_born(&(side + range / 2, side / 2)) && is_born(&(-2, side / 2)));
        let born: Pattern = squares().filter(is_born).collect();
        assert_eq!(run(&world, EngineChoice::Dense, 1), born, "range {range}");
    }
}

/// Two objects of a range rule that are a million cells apart run as each does alone, in little
/// memory.
#[test]
fn distant_objects_take_little_memory() {
    let world = soup(
        &"R3,C0,M1,S14..25,B14..19,NM".parse().expect("a rule"),
        Board::INFINITE,
        [0, 0, 30, 30],
        4,
    );
    let twice = |cells: &Pattern| cells.overlaid(&cells.translated(1_000_000, -1_000_000));
    let alone =
        simulate(&world, only(EngineChoice::Reference), InstructionSet::best(), &[9]).pattern();
    let settings = Settings { memory: Some(1 << 20), ..Settings::default() };
    let both = world.with_pattern(twice(&world.pattern)).expect("a world");
    assert!(!alone.is_empty());
    assert_eq!(simulate(&both, settings, InstructionSet::best(), &[9]).pattern(), twice(&alone));
}

/// A list of changes agrees as cells cross its chunks, and after it is given up for being too busy.
#[test]
fn a_list_of_changes_agrees() {
    let [table, _] = rule_files();
    let rules =
        ["LifeHistory", "B2/S34HHistory", "345/2/4", "/2/3"].map(|it| it.parse().expect("a rule"));
    for (rule, seed) in rules.into_iter().chain([table]).zip(0..) {
        let world = soup(&rule, Board::INFINITE, [0, 0, 7, 7], seed);
        let world = world.with_pattern(world.pattern.with_cell(100, -60, 2)).expect("a world");
        let dense = simulate(&world, only(EngineChoice::Dense), InstructionSet::best(), &[1]);
        assert!(dense.counters().count(Event::ChangeListChosen) > 0, "{rule}");
        check(&world, &FAST, &[125, 3]);
    }
}

/// A list of changes agrees where most changes matter to only one neighbour, as with Langton's ant.
/// The automatic choice does too, through its trials of HashLife.
#[test]
fn an_ant_agrees() {
    // States 0 and 1 are the colours. An ant that faces `way` on a colour is `2 + 4 * colour + way`.
    let ant = |colour: usize, way: usize| 2 + 4 * colour + way;
    let mut table =
        String::from("@RULE Ant\n@TABLE\nn_states:10\nneighborhood:vonNeumann\nsymmetries:none\n");
    table.extend("abcd".chars().map(|name| format!("var {name}={{0,1,2,3,4,5,6,7,8,9}}\n")));
    for (colour, way) in (0..2).flat_map(|colour| (0..4).map(move |way| (colour, way))) {
        let turned = (way + 1 + 2 * colour) % 4;
        let mut around = ["a", "b", "c", "d"].map(String::from);
        table += &format!("{},{},{}\n", ant(colour, way), around.join(","), 1 - colour);
        around[(turned + 2) % 4] = ant(colour, way).to_string();
        table
            .extend((0..2).map(|own| format!("{own},{},{}\n", around.join(","), ant(own, turned))));
    }
    let rule = Rule::from_rule_file(&table).expect("a rule file");
    let world =
        World::new(Pattern::new().with_cell(0, 0, 2), rule, Board::INFINITE).expect("a world");
    // After 9,977 steps the ant builds a road, which gains 12 cells every 104.
    let [earlier, later] = [20_000, 20_104].map(|count| run(&world, EngineChoice::HashLife, count));
    assert_eq!(later.count(), earlier.count() + 12);
    for (engine, event) in [
        (EngineChoice::Dense, Event::ChangeListChosen),
        (EngineChoice::Auto, Event::HashLifeChosen),
    ] {
        let simulation = simulate(&world, only(engine), InstructionSet::best(), &[20_000]);
        assert!(simulation.counters().count(event) > 0);
        assert_eq!(simulation.pattern(), earlier);
    }
}

/// The figures of tiles stay right while gliders leave empty tiles behind, and those are dropped.
#[test]
fn tiles_keep_their_figures_over_a_long_run() {
    let world = soup(&Rule::life(), Board::INFINITE, [0, 0, 80, 80], 2);
    let [mut tiles, mut hashlife] = [EngineChoice::Dense, EngineChoice::HashLife]
        .map(|it| Simulation::new(world.clone(), only(it)));
    for count in [1, 2, 301].repeat(40) {
        [&mut tiles, &mut hashlife]
            .into_iter()
            .for_each(|run| run.advance(count).expect("enough memory"));
        assert_eq!(tiles.figures(), hashlife.figures());
    }
    assert!(tiles.counters().count(Event::TilesChosen) > 0);
    assert!(tiles.figures().1.is_some_and(|bounds| bounds.width > 2000.into()));
}

/// Every family of rules agrees on every kind of board, with cells at all its edges.
#[test]
fn every_family_agrees_on_every_board() {
    let rules = RULES.map(|text| text.parse::<Rule>().expect("a rule"));
    for (rule, seed) in rules.into_iter().chain(rule_files()).zip(0..) {
        let mut has_changed = false;
        let kinds = if rule.range() > 1 { 10 } else { 12 };
        let boards = (0..kinds).map(|kind| board(kind, 21, 13)).chain([Board::INFINITE]);
        for (board, salt) in boards.zip(0..) {
            // Triangles and blocks need an even torus, and cannot run on a twisted or shifted one.
            let even = || Some(self::board(1, 22, 14)).filter(|_| salt == 1);
            let Some(board) = rule.on_board(board).map(|_| board).or_else(even) else { continue };
            let world = soup(&rule, board, [-12, -12, 24, 24], 31 * seed + salt);
            has_changed |= world.advance(2).expect("enough memory").pattern != world.pattern;
            check(&world, &FAST, &[3, 2]);
        }
        assert!(has_changed, "{rule} left every soup as it was");
    }
}

proptest! {
    #![proptest_config(config(60))]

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
        let board = Some(board(kind, width, height)).filter(|&it| rule.on_board(it).is_some());
        let board = board.unwrap_or_else(|| self::board(1, width + width % 2, height + height % 2));
        check(&soup(&rule, board, area, seed), &FAST, &counts);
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

    /// Tiles give the cells, the population and the bounding box of every generation.
    #[test]
    fn tiles_agree_in_every_generation(
        rule in prop::sample::select(&["B3/S23", "B36/S23", "B013/S0145", "B3/S2-i34q", "B2/S34H", COSTLY][..]),
        corners in [[-60..60_i64, -60..60], [-60..60_i64, -60..60], [5000..5060_i64, -3060..-3000]],
        seed: u64,
    ) {
        let rule: Rule = rule.parse()?;
        let soups = corners.map(|[x, y]| soup(&rule, Board::INFINITE, [x, y, 14, 14], seed ^ x as u64));
        let cells = soups.iter().fold(Pattern::new(), |all, soup| all.overlaid(&soup.pattern));
        let world = soups[0].with_pattern(cells)?;
        // The reference steps a whole rectangle, so it runs the distant soup apart.
        let near = world.with_pattern(soups[0].pattern.overlaid(&soups[1].pattern))?;
        let mut references = [near, world.with_pattern(soups[2].pattern.clone())?]
            .map(|part| Simulation::new(part, only(EngineChoice::Reference)));
        let dense = |set| Simulation::new(world.clone(), only(EngineChoice::Dense)).with_instructions(set);
        let mut runs: Vec<Simulation> = InstructionSet::available().map(dense).collect();
        for count in [1; 20].into_iter().chain([37, 1]) {
            references.iter_mut().try_for_each(|reference| reference.advance(count))?;
            let expected = references[0].pattern().overlaid(&references[1].pattern());
            for run in &mut runs {
                run.advance(count)?;
                prop_assert_eq!(run.figures(), (expected.population(), expected.bounds()));
                prop_assert_eq!(&run.pattern(), &expected);
            }
        }
        prop_assert!(runs.iter().all(|run| run.counters().count(Event::TilesChosen) > 0));
    }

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
}

/// HashLife agrees where it steps whole groups of leaves side by side, under each kind of logic, in
/// short and full strides.
#[test]
fn groups_of_leaves_agree() {
    for (text, seed) in ["B3/S23", "B013/S0145", "B3/S2-i34q", "/2/3"].into_iter().zip(0..) {
        let world = soup(&text.parse().expect("a rule"), Board::INFINITE, [0, 0, 100, 70], seed);
        check(&world, &[EngineChoice::HashLife], &[5, 32]);
    }
}

/// HashLife keeps each cell's parity over long strides, wherever the pattern starts.
#[test]
fn hashlife_keeps_parity() {
    for (text, seed) in ["BBM", "Critters", "MargSingRot", "B2/S12LE"].into_iter().zip(0..) {
        let rule: Rule = text.parse().expect("a rule");
        for (board, [x, y]) in [(Board::INFINITE, [3, 0]), (board(1, 40, 30), [-9, -7])] {
            let world = soup(&rule, board, [0, 0, 9, 9], seed);
            check(
                &world.with_pattern(world.pattern.translated(x, y)).expect("a world"),
                &FAST,
                &[67],
            );
        }
    }
}
