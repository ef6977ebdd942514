//! Holds `identify` to published figures, and to what the engines do.

use super::*;
use crate::format::{self, ReadOptions};
use crate::random::{self, Symmetry};
use crate::{Board, Rule, World, library};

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
    world.identify().expect("no halt")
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
        let (claim, found) = (&entry.claim, identified(&entry.world()));
        let agrees = claim.kind == found.kind.name()
            && claim.period.is_none_or(|period| found.period == Some(period))
            && claim.displacement.is_none_or(|by| found.displacement == Some(by))
            && claim.lifespan.is_none_or(|age| found.lifespan == Some(age.into()))
            && claim
                .final_population
                .is_none_or(|count| found.final_population == Some(count.into()))
            && claim.apgcode.is_none_or(|code| found.apgcode.as_deref() == Some(code));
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
        .expect("no halt")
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

/// Periods are found on bounded boards, under many states and where the background flashes.
#[test]
fn other_boards_and_rules_have_periods() {
    let on_torus = identified(&read("x = 3, y = 3, rule = B3/S23:T20,30\nbo$2bo$3o!"));
    assert_eq!((on_torus.kind, on_torus.period), (Kind::Oscillator, Some(240)));
    let walled = identified(&read("x = 3, y = 3, rule = B3/S23:P20,20\nbo$2bo$3o!"));
    assert_eq!(walled.census.expect("a census").to_string(), "1 block");
    let brain = identified(&read("x = 2, y = 2, rule = /2/3\n2A$2B!"));
    assert_eq!((brain.period, brain.displacement, brain.apgcode), (Some(1), Some((0, -1)), None));
}

/// A soup's lifespan is the first generation from which it needs no time to settle, and its census
/// does not depend on the phase.
#[test]
fn soups_settle_when_they_are_said_to() {
    for (rule, index) in
        ["B3/S23", "B36/S125", "B3/S2-i34q", "B0124/S0123"].into_iter().cycle().zip(0..24)
    {
        let soup = random::soup(Symmetry::C1, 5, index, 0.5);
        let world = World::new(soup, rule.parse::<Rule>().expect("a rule"), Board::INFINITE)
            .expect("a world");
        let limited = |world: &World| {
            identify(world, 3000, Default::default(), &mut |_| std::ops::ControlFlow::Continue(()))
                .expect("no halt")
        };
        let found = limited(&world);
        let Some(age) = found.lifespan.and_then(|age| u64::try_from(age).ok()) else { continue };
        let [before, at] = [age - 1, age].map(|age| limited(&world.advance(age).expect("no halt")));
        assert_eq!(before.lifespan, Some(age.into()), "{rule} {index}");
        assert!(at.lifespan.is_none_or(|lifespan| lifespan == age.into()), "{rule} {index}");
        assert_eq!(
            at.census.unwrap_or_default(),
            found.census.expect("a census"),
            "{rule} {index}"
        );
    }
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
