//! Checks that the built-in patterns are named, in other phases and orientations too.

use lifescope_core::analysis::{pattern_at, whole_object_at};
use lifescope_core::library::{self, Entry};
use lifescope_core::{Transform, World};

/// Returns a built-in pattern.
fn named(name: &str) -> World {
    library::find(name).unwrap().world()
}

/// Returns one built-in with another beside it.
fn beside(first: &str, second: &str, x: i64, y: i64) -> World {
    let world = named(first);
    world.with_pattern(world.pattern().overlaid(&named(second).pattern().placed_at(x, y))).unwrap()
}

/// Lists a sample of the built-in patterns of Life that have a period, each turned and advanced.
fn sample_in_other_phases() -> impl Iterator<Item = (&'static Entry, World)> {
    let periodic =
        library::entries().iter().filter(|it| it.rule.is_none() && it.claim.period.is_some());
    periodic.zip(0..).step_by(23).map(|(entry, index)| {
        let later = entry.world().advance(index % entry.claim.period.unwrap() + 1).unwrap();
        let turned = later.pattern().transformed(Transform::ALL[index as usize % 8]);
        (entry, later.with_pattern(turned).unwrap().with_notes(Default::default()))
    })
}

/// A built-in pattern is named in any phase and orientation, and has the population that it claims.
#[test]
fn identify_names_any_phase() {
    let is_wrong = |(entry, world): &(&Entry, World)| {
        let found = world.identify().unwrap();
        let fewest = found.population_range.map(|range| range.0);
        found.name != Some(entry.name)
            || (entry.category != "puffer" && fewest != Some(entry.population()))
    };
    let wrong: Vec<_> = sample_in_other_phases().filter(is_wrong).map(|it| it.0.name).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
    let puffer = named("space rake").advance(33).unwrap();
    assert_eq!(puffer.identify().unwrap().name, Some("space rake"));
    let name = |world: World| world.identify().unwrap().name;
    assert_eq!(name(named("gosper-glider-gun").advance(1007).unwrap()), Some("Gosper glider gun"));
    assert_eq!(name(beside("gosper-glider-gun", "block", -90, 0)), None);
}

/// The search for the pattern under the pointer ends soon after the cells around have settled.
#[test]
fn pointing_stops_when_cells_settle() {
    let world = beside("block", "t-tetromino", 20, 0);
    let looks = std::cell::Cell::new(0);
    let limits =
        lifescope_core::Limits::default().stop_when(|| looks.replace(looks.get() + 1) > 500);
    assert_eq!(pattern_at(&world, 0, 0, &limits).map(|entry| entry.name), Some("block"));
}

/// Pointing names a built-in pattern in any phase and orientation, and among other things.
#[test]
fn pointing_names_the_whole_pattern() {
    let name_at =
        |world: &World, x, y| pattern_at(world, x, y, &Default::default()).map(|entry| entry.name);
    let is_wrong = |(entry, world): &(&Entry, World)| {
        let cells: Vec<_> = world.pattern().cells().unwrap().collect();
        // Some of a gun's cells are gliders that have left it.
        let mut tried = [1, 2, 3].map(|quarter| cells[cells.len() * quarter / 4]).into_iter();
        entry.category != "puffer"
            && !tried.any(|cell| name_at(world, cell.x, cell.y) == Some(entry.name))
    };
    let wrong: Vec<_> = sample_in_other_phases()
        .filter(is_wrong)
        .map(|it| (it.0.name, it.0.claim.period.unwrap()))
        .collect();
    assert!(wrong.is_empty(), "{wrong:?}");
    let both = beside("gosper-glider-gun", "snark", 0, 30).advance(17).unwrap();
    assert_eq!(name_at(&both, 0, 4), Some("Gosper glider gun"));
    assert_eq!(name_at(&both, 0, 39), Some("Snark"));
    assert_eq!(
        whole_object_at(&both, 0, 39).unwrap().cells,
        named("snark").pattern().translated(0, 30)
    );
    assert_eq!(name_at(&beside("block", "acorn", 20, 0), 21, 0), Some("acorn"));
}
