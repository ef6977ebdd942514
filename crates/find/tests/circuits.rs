//! Runs the library's parts, and fits them to their signals.

use lifescope_core::analysis::identify_briefly;
use lifescope_core::library::{self, Entry};
use lifescope_core::{Board, Limits, Pattern, Transform, World, format};
use lifescope_find::circuit::{Effect, Survival, effect, fit};

/// Puts cells on the plane under a rule.
fn world_of(cells: Pattern, rule: &str) -> World {
    World::new(cells, rule.parse().unwrap(), Board::INFINITE).unwrap()
}

/// Reads a pattern's text.
fn read(text: &str) -> World {
    format::read(text.as_bytes(), &Default::default()).unwrap().world
}

/// Returns what a part does in a world that does not have it yet.
fn effect_of(part: &Pattern, world: &World) -> Effect {
    let whole = world.with_pattern(world.pattern().overlaid(part)).unwrap();
    let fate = identify_briefly(&whole, 2000, &Limits::default()).unwrap();
    effect(&whole, part, &fate, &Limits::default()).unwrap().expect("a part")
}

/// Describes what a part does to its input, as the library does.
fn described(effect: &Effect, input: &World) -> String {
    let with_article =
        |name: &str| format!("{} {name}", if name.starts_with('R') { "an" } else { "a" });
    let taken = input.identify().unwrap();
    let count =
        taken.census.as_ref().filter(|_| taken.speed().is_some()).map_or(1, |it| it.total());
    let name = if count > 1 {
        format!("1 glider in {count}")
    } else {
        with_article(taken.name.unwrap_or("signal"))
    };
    match (effect.active_output, effect.ships.as_deref()) {
        (Some((same, delay)), _) if Some(same) == taken.name => {
            format!("Passes on {name} in {delay} generations.")
        }
        (Some((other, _)), _) => format!("Turns {name} into {}.", with_article(other)),
        (_, Some([])) => format!("Eats {name}."),
        (_, Some([ship])) if ship.name == Some("glider") && taken.speed().is_some() => {
            let ((x, y), (dx, dy)) = (taken.displacement.unwrap(), ship.displacement.unwrap());
            match x * dx + y * dy {
                0 => format!("Reflects {name} by 90 degrees."),
                1.. => format!("Shifts {name} to another lane."),
                _ => format!("Reflects {name} by 180 degrees."),
            }
        }
        (_, Some([ship])) => {
            format!("Turns {name} into {}.", with_article(ship.name.unwrap_or("spaceship")))
        }
        (_, Some(ships)) => format!("Turns {name} into {} gliders.", ships.len()),
        _ => format!("{effect:?}"),
    }
}

/// Lists the parts of the library, each with its input.
fn parts() -> impl Iterator<Item = (&'static Entry, World)> {
    library::entries().iter().filter_map(|entry| Some((entry, world_of(entry.input()?, "Life"))))
}

/// Every part survives its input, and does with it what its description says.
#[test]
fn parts_do_what_the_library_says() {
    assert!(parts().count() >= 90);
    let mut wrong = Vec::new();
    for (entry, input) in parts() {
        let effect = effect_of(entry.world().pattern(), &input);
        let found = (effect.name, effect.survival, described(&effect, &input));
        if found != (Some(entry.name), Survival::Survives, entry.description.into()) {
            wrong.push(format!("{}: {} {found:?}", entry.name, entry.description));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// A part that has been turned and moved away is fitted back, and does its work.
#[test]
fn parts_are_fitted_to_their_signals() {
    let mut wrong = Vec::new();
    let names = ["eater 2", "Snark", "Silver's reflector", "p8 bumper", "F117", "syringe"];
    for (index, (entry, input)) in parts().enumerate().filter(|it| names.contains(&it.1.0.name)) {
        let middle = entry.world().pattern().bounds().unwrap();
        let astray = entry
            .world()
            .pattern()
            .transformed(Transform::ALL[index % 8])
            .placed_at(middle.x + 5, middle.y - 4);
        let place = fit(&input, &astray, 0, &Limits::default());
        let found = place.map(|place| described(&effect_of(&place.cells, &input), &input));
        if found.as_deref() != Ok(entry.description) {
            wrong.push(format!("{}: {} {found:?}", entry.name, entry.description));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// A user's part loses the glider that it came with, and is fitted in a rule with marks.
#[test]
fn a_part_that_came_with_its_glider_is_fitted() {
    let snark = library::find("snark").unwrap();
    let shared = snark.world().pattern().overlaid(&snark.input().unwrap());
    let glider = world_of(read("bo$2bo$3o!").pattern().placed_at(-30, -20), "LifeHistory");
    let place = fit(&glider, &shared, 0, &Limits::default()).unwrap();
    assert!(place.has_left_out_cells);
    assert_eq!(effect_of(&place.cells, &glider).ships.unwrap().len(), 1);
}

/// An eater is fitted in other rules, to other spaceships, and with the timing that it needs.
#[test]
fn parts_are_fitted_in_other_rules_and_to_other_ships() {
    let named = |name| library::find(name).unwrap().world().pattern().clone();
    let cases = [
        ("glider", "eater 1", "B36/S23", 0),
        ("glider", "eater 1", "B3/S234c", 0),
        ("lwss", "eater 1", "B3/S23", 0),
        ("glider", "buckaroo", "B3/S23", 1),
    ];
    for (ship, part, rule, ships) in cases {
        let world = world_of(named(ship), rule);
        let (dx, dy) = world.identify().unwrap().displacement.unwrap();
        let place =
            fit(&world, &named(part).translated(30 * dx, 30 * dy + 9), 0, &Limits::default())
                .unwrap();
        let both = world.with_pattern(world.pattern().overlaid(&place.cells)).unwrap();
        let left = both.advance(690).unwrap().pattern().clone();
        assert!(place.cells.without(&left).is_empty(), "{part} in {rule}");
        assert_eq!(
            left.without(&place.cells).population(),
            (5_u8 * ships).into(),
            "{part} in {rule}"
        );
    }
}
