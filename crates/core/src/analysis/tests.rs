//! Compares `identify` with published figures, and with what the engines do.

use super::*;
use crate::engine::Limits;
use crate::format::{self, Format, ReadOptions};
use crate::random::{self, Symmetry};
use crate::{Board, Pattern, Rect, Rule, Transform, World, library};

/// Reads RLE, or any other pattern text.
fn read(text: &str) -> World {
    format::read(text.as_bytes(), &ReadOptions::default()).expect("a pattern").world
}

/// Returns a built-in pattern.
fn named(name: &str) -> World {
    library::find(name).expect("a built-in").world()
}

/// Identifies a world with the defaults.
fn identified(world: &World) -> Identity {
    world.identify().expect("enough memory")
}

/// Returns one built-in with another beside it.
fn beside(first: &str, second: &str, x: i64, y: i64) -> World {
    let world = named(first);
    world
        .with_pattern(world.pattern().overlaid(&named(second).pattern().placed_at(x, y)))
        .expect("a world")
}

/// Every built-in pattern does what its entry says.
#[test]
fn the_library_is_what_it_claims() {
    for entry in library::entries().iter().filter(|entry| entry.claim.kind != "unknown") {
        let claim = &entry.claim;
        let world = entry.world();
        let found = identify_briefly(&world, DEFAULT_MAX_GENERATIONS, &Limits::default()).unwrap();
        let agrees = claim.kind == found.kind.name()
            && claim.period.is_none_or(|period| found.period == Some(period))
            && claim.displacement.is_none_or(|by| found.displacement == Some(by))
            && claim.lifespan.is_none_or(|age| found.lifespan == Some(age.into()))
            && claim
                .final_population
                .is_none_or(|count| found.final_population == Some(count.into()))
            && claim.apgcode.is_none_or(|code| found.apgcode.as_deref() == Some(code))
            && found.name == Some(entry.name);
        assert!(agrees, "{} claims {claim:?}, but: {found}", entry.name);
    }
}

/// The best-known fates read as they are published.
#[test]
fn fates_are_as_published() {
    assert_eq!(
        identified(&read("b2o$2o$bo!")).to_string(),
        "R-pentomino settles at generation 1103 with 116 cells:\n\
         8 blocks, 6 gliders, 4 beehives, 4 blinkers, 1 boat, 1 loaf, 1 ship"
    );
    let acorn = identified(&named("acorn"));
    assert_eq!(
        (acorn.lifespan, acorn.final_population),
        (Some(5206_u16.into()), Some(633_u16.into()))
    );
    assert_eq!(acorn.census.expect("a census").count("xq4_153"), 13);
    let gun = identified(&named("gosper-glider-gun"));
    assert_eq!((gun.kind, gun.period), (Kind::Grows, Some(30)));
    assert_eq!(gun.emits.expect("an output").to_string(), "1 glider");
}

/// Heat, volatility, symmetry and speed are as published.
#[test]
fn figures_are_as_published() {
    let pulsar = identified(&named("pulsar")).to_string();
    assert!(
        pulsar.contains("48 to 72 cells, symmetry D8_1, heat 42.7, volatility 0.73"),
        "{pulsar}"
    );
    let glider = identified(&read("bo$2bo$3o!"));
    assert_eq!(glider.summary(), "is a spaceship with period 4, moving south-east at c/4 diagonal");
    assert_eq!(glider.heat, Some(4.0));
    let speed = |by, period| {
        Identity { displacement: Some(by), period: Some(period), ..Identity::default() }.speed()
    };
    assert_eq!(speed((-1, 2), 6).as_deref(), Some("(2,1)c/6"));
    assert_eq!(speed((0, -4), 10).as_deref(), Some("2c/5 orthogonal"));
}

/// A glider heading for a block has not settled, however far it has to go, and one that misses has.
#[test]
fn a_coming_collision_is_not_settled() {
    let world = |x, y| {
        let glider = read("bo$2bo$3o!");
        glider
            .with_pattern(glider.pattern().overlaid(&named("block").pattern().placed_at(x, y)))
            .expect("a world")
    };
    assert_eq!(identified(&world(50_000, 50_000)).kind, Kind::Unknown);
    assert!(identified(&world(500, 500)).lifespan > Some(1980_u16.into()));
    let missed = identified(&world(50_000, 50_020));
    assert_eq!((missed.kind, missed.lifespan), (Kind::Settles, Some(0_u8.into())));
}

/// A gun whose stream will hit something far away is not yet known to grow.
#[test]
fn a_stream_with_something_ahead_is_not_known_to_grow() {
    let stream = named("gosper-glider-gun")
        .advance(4000)
        .expect("enough memory")
        .pattern()
        .bounds()
        .expect("cells");
    let [x, y] =
        [stream.right(), stream.bottom()].map(|end| i64::try_from(end).expect("near") + 60_000);
    assert_eq!(
        identified(&beside("gosper-glider-gun", "pulsar", x - 6, y - 6)).kind,
        Kind::Unknown
    );
    assert_eq!(identified(&beside("gosper-glider-gun", "pulsar", x, y + 100)).kind, Kind::Grows);
}

/// Objects that touch are counted apart, unless one needs the other.
#[test]
fn only_objects_that_interact_are_counted_together() {
    let census = |text| identified(&read(text)).census.expect("a census");
    assert_eq!(census("2ob2o$2ob2o!").count("xs4_33"), 2);
    assert_eq!(census("3o$bo!").count("xp2_7"), 4);
    assert_eq!(census("2o$o2bo$2b2o!").count("xs6_39c"), 1);
    assert_eq!(census("2o$2o2$4o$o2bo!").total(), 1);
}

/// A small pattern's period is found as soon as it has been through it. A glider on a torus is back
/// after four times the least common multiple of the sides.
#[test]
fn a_return_to_the_start_is_noticed_at_once() {
    for (sides, period) in [("9,9", 36), ("16,16", 64), ("17,17", 68), ("21,31", 2604)] {
        let glider = read(&format!("x = 3, y = 3, rule = B3/S23:T{sides}\nbo$2bo$3o!"));
        let furthest = std::cell::Cell::new(0);
        let limits = Limits::default().on_progress(|progress| {
            if let crate::Progress::Followed(age) = progress {
                furthest.set(furthest.get().max(*age));
            }
        });
        let identity = identify(&glider, DEFAULT_MAX_GENERATIONS, &limits).expect("enough memory");
        assert_eq!(identity.period, Some(period));
        assert_eq!(furthest.get(), period.next_multiple_of(32));
    }
}

/// Periods are found on bounded boards, under many states and where the background flashes.
#[test]
fn other_boards_and_rules_have_periods() {
    let on_torus = identified(&read("x = 3, y = 3, rule = B3/S23:T20,30\nbo$2bo$3o!"));
    assert_eq!((on_torus.kind, on_torus.period), (Kind::Oscillator, Some(240)));
    let walled = identified(&read("x = 3, y = 3, rule = B3/S23:P20,20\nbo$2bo$3o!"));
    assert_eq!(walled.census.expect("a census").to_string(), "1 block");
    let brain = identified(&read("x = 2, y = 2, rule = /2/3\n2A$2B!"));
    assert_eq!(
        (brain.period, brain.displacement, brain.apgcode),
        (Some(1), Some((0, -1)), Some("xq1_03_3".into()))
    );
}

/// A soup's lifespan is the first generation from which it needs no time to settle, and its census
/// does not depend on the phase.
#[test]
fn soups_settle_when_they_are_said_to() {
    let mut settled = std::collections::BTreeMap::new();
    for (rule, index) in
        ["B3/S23", "B36/S125", "B3/S2-i34q", "B0124/S0123"].into_iter().cycle().zip(0..24)
    {
        let soup = random::soup(Symmetry::C1, 5, index, 0.5);
        let world = World::new(soup, rule.parse::<Rule>().expect("a rule"), Board::INFINITE)
            .expect("a world");
        let limited =
            |world: &World| identify(world, 3000, &Limits::default()).expect("enough memory");
        let found = limited(&world);
        let Some(age) = found.lifespan.and_then(|age| u64::try_from(age).ok()) else { continue };
        *settled.entry(rule).or_insert(0) += 1;
        let [before, at] =
            [age - 1, age].map(|age| limited(&world.advance(age).expect("enough memory")));
        assert_eq!(before.lifespan, Some(age.into()), "{rule} {index}");
        assert!(at.lifespan.is_none_or(|lifespan| lifespan == age.into()), "{rule} {index}");
        assert_eq!(
            at.census.unwrap_or_default(),
            found.census.expect("a census"),
            "{rule} {index}"
        );
    }
    assert!(settled.len() == 4 && settled.values().all(|&count| count >= 5), "{settled:?}");
}

/// The object under a place is picked out from its neighbours, and named.
#[test]
fn an_object_is_picked_by_one_of_its_cells() {
    let world = beside("block", "block", 3, 0);
    let object = object_at(&world, 1, 1).expect("an object");
    assert_eq!((object.name, object.cells), (Some("block"), named("block").pattern().clone()));
    assert_eq!(object_at(&world, 30, 30), None);
    assert_eq!(object_at(&named("acorn"), 0, 2).expect("a cluster").apgcode, None);
}

/// Any cell of an oscillator gives the whole of it, and not a neighbour. A gun's eater stays apart.
#[test]
fn an_oscillator_is_picked_whole() {
    for name in ["queen-bee-shuttle", "twin-bees-shuttle", "pentadecathlon"] {
        let oscillator = named(name).advance(7).expect("enough memory").pattern;
        let top = i64::try_from(oscillator.bounds().expect("cells").y).expect("a small number");
        let both = oscillator.overlaid(&named("blinker").pattern().placed_at(0, top - 14));
        let world = World::default().with_pattern(both).expect("a world");
        for cell in oscillator.cells().expect("a few cells").step_by(3) {
            let picked = whole_object_at(&world, cell.x, cell.y).expect("an object");
            assert_eq!(picked.cells, oscillator, "{name} at {cell:?}");
        }
    }
    let gun = named("gosper-glider-gun");
    let eater = read("2o$obo$2bo$2b2o!").pattern;
    let after = |eater: &Pattern, count| {
        let both = gun.with_pattern(gun.pattern().overlaid(eater)).expect("a world");
        both.advance(count).expect("enough memory")
    };
    let eats = |eater: &Pattern| {
        let [early, late] = [300, 330].map(|count| after(eater, count).pattern);
        early == late && gun.pattern().overlaid(eater).without(&late).is_empty()
    };
    let places = (28..40).flat_map(|x| (20..24).map(move |y| (x, y)));
    let eater = places.map(|(x, y)| eater.placed_at(x, y)).find(eats).expect("a place to eat");
    let tail = eater.cells().expect("seven cells").last().expect("a cell");
    let picked = whole_object_at(&after(&eater, 310), tail.x, tail.y).expect("an object");
    assert!(picked.cells.population() < 15_u8.into());
}

/// A gun that leaves a still life in one period and removes it in the next has twice that period.
#[test]
fn a_gun_that_stays_put_adds_no_still_life() {
    // Each glider of one stream makes a boat beside a snake, or removes it. The other stream
    // escapes.
    let gun = named("gosper-glider-gun");
    let far_gun = gun.pattern().translated(0, 30).transformed(Transform::FlipX);
    let with_snake = |(x, y, turn): (i64, i64, Transform)| {
        let snake = read("2obo$ob2o!").pattern().transformed(turn).placed_at(x, y);
        gun.with_pattern(gun.pattern().overlaid(&snake)).expect("a world")
    };
    let has_period_60 = |world: &World| {
        let [a, b, c] =
            [300, 330, 360].map(|count| world.advance(count).expect("enough memory").pattern);
        a == c && a != b && a.cropped(&Rect::new(0, 0, 36, 9)).population() == 36_u8.into()
    };
    let places = (28..40).flat_map(|x| Transform::ALL.map(|turn| (x, 20, turn)));
    let boat_bit =
        places.map(with_snake).find(has_period_60).expect("a snake that catches the gliders");
    let both = boat_bit.with_pattern(boat_bit.pattern().overlaid(&far_gun)).expect("a world");
    for start in [0, 30] {
        let found = identified(&both.advance(start).expect("enough memory"));
        assert_eq!((found.kind, found.period), (Kind::Grows, Some(60)));
        assert_eq!(found.emits.expect("an output").to_string(), "2 gliders");
    }
}

/// A History pattern is described by its live cells, whatever its trail and its marks.
#[test]
fn a_history_trail_is_not_alive() {
    let glider = read("x = 6, y = 3, rule = LifeHistory\nBA4B$2BC2BD$A2E3B!");
    let found = identified(&glider);
    assert_eq!((found.name, found.population_range), (Some("glider"), Some((5, 5))));
    assert_eq!(format::to_text(&glider, Format::Apgcode).expect("a code"), "xq4_153\n");
    let picked = object_at(&glider, 2, 1).expect("an object");
    assert_eq!((picked.name, picked.cells.population()), (Some("glider"), 5_u8.into()));
    assert_eq!(picked.cells.get(2, 1), 3);
    let r_pentomino = identified(&read("x = 3, y = 3, rule = LifeHistory\n.2A$2A$.A!"));
    assert_eq!(r_pentomino, identified(&named("r-pentomino").with_notes(Default::default())));
}

/// A History wall changes the answer only where it changes what happens.
#[test]
fn history_walls_count_where_they_kill() {
    let glider_and =
        |wall: &str| read(&format!("x = 0, y = 0, rule = LifeHistory\n.A$2.A$3A{wall}!"));
    assert_eq!(identified(&glider_and("20$F")).name, Some("glider"));
    let walled = glider_and("20$60F");
    let is_dead =
        |count| walled.advance(count).expect("enough memory").live_cells().pattern.is_empty();
    let found = identified(&walled);
    assert_eq!(
        (found.kind, found.lifespan),
        (Kind::Dies, (0..200).find(|&it| is_dead(it)).map(Into::into))
    );
}

/// A wall counts even if the pattern ends as it would have without it.
#[test]
fn walls_count_when_the_runs_meet_again() {
    let diehard = read("x = 9, y = 3, rule = LifeHistory\n6.A$2AF$.A3.3AF!");
    let is_dead =
        |count| diehard.advance(count).expect("enough memory").live_cells().pattern.is_empty();
    assert!(!is_dead(5) && is_dead(6));
    assert_eq!(identified(&diehard).lifespan, Some(6_u8.into()));
    let beacon = read("x = 4, y = 4, rule = LifeInvestigator\n2A$A.C$3.A$2.2A!");
    assert_eq!(identified(&beacon).apgcode, None);
    assert!(format::to_text(&beacon, Format::Apgcode).is_err());
}

/// What a wickstretcher adds in one period is not an object of its own.
#[test]
fn a_wickstretcher_emits_nothing() {
    // State 1 moves east, and leaves a line of state 2.
    let heading = "@RULE Wick\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none";
    let transitions = "0,0,0,0,1,1\n1,0,0,0,0,2\n1,0,0,0,2,2";
    let rule = Rule::from_rule_file(&format!("{heading}\n{transitions}\n")).expect("a rule");
    let found = identified(&read("o!").with_rule(rule).expect("a world"));
    assert_eq!(
        (found.kind, found.engine(), found.emits),
        (Kind::Grows, Some("wickstretcher"), None)
    );
    assert_eq!(identified(&named("puffer-train")).engine(), Some("puffer"));
}

/// An object has one apgcode, however it is turned, and that code opens as the same object.
#[test]
fn an_object_has_one_apgcode() {
    let code = |world: &World| {
        let written = format::to_text(world, Format::Apgcode).expect("a code").trim().to_owned();
        assert_eq!(identified(world).apgcode.as_ref(), Some(&written));
        written
    };
    // On hexagons, these two cells are neighbours in each of the three directions.
    for domino in ["2o!", "o$o!", "o$bo!"] {
        assert_eq!(code(&read(&format!("x = 2, y = 2, rule = B2/S34H\n{domino}"))), "xp2_3");
    }
    // The odd generations of this oscillator have a shorter code, but that would be read as even.
    let flashing = read("x = 3, y = 1, rule = B012/S01236\n3o!");
    for count in 0..2 {
        assert_eq!(code(&flashing.advance(count).expect("enough memory")), "xp2_7");
    }
}

/// The figures of an infobox are as published. Golly confirms that the glider needs each birth of
/// its least rule.
#[test]
fn infobox_figures_are_as_published() {
    let glider = identified(&named("glider"));
    assert_eq!(
        (glider.modulus, glider.size, glider.period_symmetry.as_deref()),
        (Some(2), Some((4, 4)), Some("glide"))
    );
    assert_eq!(
        glider.rule_range,
        Some(("B3aijn/S2ae3jnr".into(), "B2ikn34-r5-n678/S0234-k5678".into()))
    );
    let blinker = identified(&named("blinker"));
    assert_eq!(
        (blinker.modulus, blinker.period_symmetry.as_deref(), blinker.temperature),
        (Some(1), Some("D8_1"), Some(0.8))
    );
    // By a naive stepper, 19 cells of the mold are ever alive: 12 change, and 10 have period 4.
    let mold = identified(&named("mold")).infobox(&named("mold"));
    for line in [
        "{{Oscillator\n",
        "|c            = 12\n",
        "|bx           = 6\n",
        "|h            = 7.0\n",
        "|v            = 0.63\n",
        "|sv           = 0.53\n",
    ] {
        assert!(mold.contains(line), "{line} in {mold}");
    }
}

/// Growth has Catagolue's code, and is only apparent where it is not proved.
#[test]
fn growth_is_named_and_coded() {
    let engine = identified(&read("6bo$4bob2o$4bobo$4bo$2bo$obo!"));
    assert_eq!(engine.growth_code.as_deref(), Some("yl144_1_16_afb5f3db909e60548f086e22ee3353ac"));
    assert_eq!((engine.kind, engine.engine()), (Kind::Grows, Some("puffer")));
    let gun = identified(&named("gosper-glider-gun"));
    assert_eq!(
        (gun.population_range.map(|it| it.0), gun.modulus, &gun.output_directions[..]),
        (Some(36), Some(30), &["south-east"][..])
    );
    assert_eq!(identified(&named("space-rake")).engine(), Some("rake"));
    let seeds = identified(&read("x = 3, y = 3, rule = B2/S\nbo$2bo$3o!"));
    assert_eq!(
        (seeds.kind, seeds.growth, seeds.needs_more_generations),
        (Kind::Unknown, Some(GrowthRate::Quadratic), false)
    );
    assert!(seeds.summary().starts_with("apparently grows quadratically"));
}

/// An object's address on Catagolue opens under its rule, with its decaying states.
#[test]
fn an_address_opens_with_its_rule() {
    let ship = read("https://catagolue.hatsya.com/object/xq1_03_3/g3b2s");
    assert_eq!((ship.rule().to_string(), ship.pattern().highest_state()), ("/2/3".into(), 2));
    assert_eq!(identified(&ship).apgcode.as_deref(), Some("xq1_03_3"));
    assert!(format::read(b"xq1_03_3", &ReadOptions::default()).is_err());
    for name in ["b3s23", "g4b2s345", "b2os2m34h", "r5b34t45s34t58", "g3r2b0000c4s0001e2z"] {
        assert_eq!(name.parse::<Rule>().expect("a rule").catagolue_name().as_deref(), Some(name));
    }
}

/// A fleet of gliders on a torus is back in place after four times the least common multiple of its
/// sides, which is beyond the default limit.
#[test]
fn a_large_pattern_with_a_very_long_period_is_found() {
    let corners = (0..66 * 33).map(|index| (index % 66 * 5 - 167, index / 66 * 5 - 83));
    let glider = |(x, y): (i64, i64)| {
        [(x + 1, y), (x + 2, y + 1), (x, y + 2), (x + 1, y + 2), (x + 2, y + 2)]
    };
    let board = "torus:334x166".parse().expect("a board");
    let fleet =
        World::new(corners.flat_map(glider).collect(), Rule::life(), board).expect("a world");
    let identity = identify(&fleet, 200_000, &Limits::default()).expect("enough memory");
    assert_eq!((identity.kind, identity.period), (Kind::Oscillator, Some(4 * 2 * 167 * 83)));
}

/// A glider with a wall far ahead dies on it at generation 119,995, so it is no spaceship.
#[test]
fn a_distant_wall_leaves_the_fate_unknown() {
    let doomed = read("x = 0, y = 0, rule = LifeHistory\n.A$2.A$3A29998$30000.F!");
    let limited = identify(&doomed, 2000, &Limits::default()).expect("enough memory");
    assert_eq!(limited.kind, Kind::Unknown);
    let beside_the_path = read("x = 0, y = 0, rule = LifeHistory\n.A$2.A$3A29998$20000.F!");
    assert_eq!(identified(&beside_the_path).kind, Kind::Spaceship);
}

/// Under a flashing background every period is even, even where the stored cells do not change.
#[test]
fn a_flashing_background_makes_periods_even() {
    for rule in ["B01245/S0125", "B01245/S0125History", "R1,C2,S0-2,5,B0-2,4-5"] {
        let block = identified(&read(&format!("x = 2, y = 2, rule = {rule}\n2A$2A!")));
        assert_eq!((block.kind, block.period), (Kind::Oscillator, Some(2)), "{rule}");
    }
}

/// Under a flashing background, apgsearch's growth code is from the even generations alone.
#[test]
fn a_growth_code_skips_flashing_generations() {
    let options = ReadOptions { rule: Some("B013468/S02".into()), ..Default::default() };
    let soup = crate::source::load("catagolue:C1:k_test1", &options).expect("a soup").world;
    for start in [0, 1] {
        let code = identified(&soup.advance(start).expect("enough memory")).growth_code;
        assert!(code.as_ref().is_some_and(|code| code.starts_with("yl32_2_2_")), "{code:?}");
    }
}

/// A ship's infobox has the box of its smallest phase, as LifeWiki's does.
#[test]
fn a_ship_has_the_box_of_its_smallest_phase() {
    for (name, [width, height]) in [("lwss", [5, 4]), ("hwss", [7, 5]), ("glider", [3, 3])] {
        let ship = named(name).advance(1).expect("enough memory");
        let infobox = identified(&ship).infobox(&ship);
        let lines = format!("|bx           = {width}\n|by           = {height}\n");
        assert!(infobox.contains(&lines), "{infobox}");
    }
}

/// Objects are told apart under a long range, and when they stand in a long column.
#[test]
fn many_or_far_reaching_objects_are_counted() {
    let column = (0..3000).flat_map(|n| (0..3).map(move |x| (x, 6 * n)));
    let blinkers = World::default().with_pattern(column.collect()).expect("two states");
    assert_eq!(identified(&blinkers).census.expect("a census").count("xp2_7"), 3000);
    // Under range 5, two blocks 7 apart share neighbours, but give birth neither alone nor together.
    let blocks = read("x = 0, y = 0, rule = R5,C2,S3,B20\n2o7b2o$2o7b2o!");
    assert_eq!(identified(&blocks).census.expect("a census").count("xs4_33"), 2);
}

/// However early it is stopped, it says so, with the generation that it had reached.
#[test]
fn identifying_stops_at_any_check() {
    let gun = named("gosper-glider-gun");
    let mut latest = 0_u8.into();
    for checks in (0..).map(|step| step * step * step) {
        match identify(&gun, 4096, &Limits::default().with_most_checks(checks)) {
            Err(crate::EngineError::Stopped { generation }) => latest = generation,
            outcome => {
                assert_eq!(outcome.map(|it| it.kind), Ok(Kind::Grows));
                break;
            }
        }
    }
    assert!(latest > 0_u8.into());
}
