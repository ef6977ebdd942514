//! `identify`, `search` and `merge`.

use serde_json::{Value, json};

use super::Desk;
use super::json::includes;

/// Runs the program, and reads the JSON that it prints.
fn answer(desk: &Desk, arguments: &str) -> Value {
    serde_json::from_str(&desk.run(&format!("{arguments} --json"))).unwrap()
}

/// Each kind of pattern has its published figures in the fields that scripts read.
#[test]
fn identify_gives_the_published_figures() {
    let desk = Desk::with(&[("empty.rle", "x = 0, y = 0\n!"), ("glider.rle", "bo$2bo$3o!")]);
    for (pattern, expected) in [
        ("empty.rle", json!({"kind": "empty"})),
        ("xs4_33", json!({"kind": "still-life", "name": "block"})),
        ("pentadecathlon", json!({"kind": "oscillator", "period": 15, "apgcode": "xp15_4r4z4r4"})),
        ("glider.rle", json!({"kind": "spaceship", "period": 4, "dx": 1, "dy": 1})),
        ("diehard", json!({"kind": "dies", "lifespan": 130})),
        ("r-pentomino", json!({"kind": "settles", "lifespan": 1103, "final_population": 116})),
        ("gosper-glider-gun", json!({"kind": "grows", "period": 30, "emits": {"xq4_153": 1}})),
        ("acorn --max-generations 50", json!({"kind": "unknown", "last_generation": 50})),
    ] {
        let found = answer(&desk, &format!("identify {pattern}"));
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&found[field], value, "{field} of {pattern}");
        }
    }
}

/// Shards, merged in any order, equal the whole, and each sample makes the object that it is for.
#[test]
fn shards_add_up_to_the_whole() {
    let desk = Desk::with(&[]);
    let job = "search --soups 20 --seed 7";
    let [a, b, c] = [1, 2, 3].map(|shard| desk.run(&format!("{job} --shard {shard}/3 --json")));
    let other = desk.run("search --soups 1 --seed 7 --rule HighLife --json");
    let desk = Desk::with(&[("a", &a), ("b", &b), ("c", &c), ("other", &other), ("cut", &a[..99])]);
    let whole = answer(&desk, job);
    assert_eq!((answer(&desk, "merge c a b"), &whole["soups"]), (whole.clone(), &json!(20)));
    assert_eq!(desk.feed("merge a - c", &b).out, desk.run(job));
    for (code, soups) in whole["samples"].as_object().unwrap().iter().take(3) {
        let found = answer(&desk, &format!("identify {}", soups[0].as_str().unwrap()));
        assert!(found["census"][code].as_u64() > Some(0), "{code}");
    }
    assert!(desk.refuse("merge a b a").contains("counted twice"));
    assert!(desk.refuse("merge a other").contains("B36/S23"));
    assert!(desk.refuse("merge a cut").contains("\"cut\""));
    assert!(desk.refuse("search --soups 20 --shard 1/3").contains("--seed"));
}

/// A result that the first release wrote is still read, with a byte-order mark or CRLF too.
#[test]
fn the_stored_result_is_read() {
    let stored = include_str!("samples/search-1.json");
    let desk = Desk::with(&[("plain", stored), ("windows", &format!("\u{feff}{stored}\r\n"))]);
    let found = answer(&desk, "merge plain");
    assert_eq!(found, answer(&desk, "merge windows"));
    assert_eq!(found["census"], answer(&desk, "search --soups 3 --seed 1")["census"]);
}

/// A stored hexagonal search, which counted one object under several codes, reads as a new one
/// does.
#[test]
fn a_stored_hexagonal_search_gets_the_right_codes() {
    let stored = include_str!("samples/search-1-hexagonal.json");
    let desk = Desk::with(&[("old.json", stored)]);
    let fresh = desk.run("search --soups 60 --seed 1 --rule B2/S34H --json");
    assert!(stored.contains("\"xp2_12\"") && !fresh.contains("\"xp2_12\""));
    assert!(includes(&serde_json::from_str(&fresh).unwrap(), &answer(&desk, "merge old.json")));
}

/// `--rule` converts a History pattern to its live cells, with a note.
#[test]
fn a_history_pattern_is_converted_for_another_rule() {
    let desk = Desk::with(&[]);
    let marked = "x = 4, y = 3, rule = LifeHistory\nBA2B$2BCD$A2EB!";
    for rule in ["Life", "HighLife", "/2/3"] {
        let converted = desk.feed(&format!("run - --rule {rule} -g 2"), marked);
        assert!(converted.err.contains("converted from LifeHistory"), "{}", converted.err);
        assert_eq!(
            converted.out,
            desk.feed(&format!("run - --rule {rule} -g 2"), "bo$2bo$3o!").out
        );
    }
    assert!(desk.feed("run - --json", marked).out.contains("\"population\":12,"));
}

/// On hexagons, Catagolue's soups lie as lifelib's do. These are its populations at generation 2000.
#[test]
fn hexagonal_soups_are_those_of_catagolue() {
    let desk = Desk::with(&[]);
    for (index, population) in [9, 6, 3, 0, 0, 3].into_iter().enumerate() {
        let end =
            desk.run(&format!("run catagolue:C1:k_test{index} --rule B2o/S2m34H -g 2000 --json"));
        assert!(end.contains(&format!("\"population\":{population},")), "{index}: {end}");
    }
    let search = "search --root k_test --soups 6 --rule B2o/S2m34H";
    desk.run(&format!("{search} --symmetry G1 --haul haul.txt"));
    assert!(desk.read("haul.txt").contains("@SYMMETRY G1\n@NUM_SOUPS 6\n@NUM_OBJECTS 5\n"));
    let stored = serde_json::from_str(include_str!("samples/search-3.json")).unwrap();
    assert!(includes(&answer(&desk, search), &stored));
}

/// A stored search of mirrored soups opens and goes on under their own names, but makes no haul. Under
/// Life the mirror makes no difference, so nothing changes.
#[test]
fn stored_mirrored_soups_do_not_pass_for_catagolues() {
    let hexagonal = include_str!("samples/search-2-hexagonal.json");
    let life = include_str!("samples/search-2.json");
    let latest = include_str!("samples/search-3.json");
    let desk = Desk::with(&[("old.json", hexagonal), ("life.json", life), ("new.json", latest)]);
    let renamed =
        hexagonal.replace("catagolue:", "mirrored:").replace("\"version\":2", "\"version\":3");
    assert_eq!(desk.run("merge old.json --json"), renamed);
    assert_eq!(desk.run("merge new.json --json"), latest);
    assert_eq!(desk.run("merge life.json --json --haul life.txt"), life);
    assert!(desk.run("identify mirrored:C1:k_test3 --rule B2o/S2m34H").contains("generation 100 "));
    assert!(desk.refuse("merge old.json --haul haul.txt").contains("mirror images"));
    assert!(desk.refuse("merge old.json new.json").contains("k_test0"));
    let resume = "search --root k_test --soups 9 --rule B2o/S2m34H --checkpoint old.json --json";
    assert!(desk.feed(&format!("{resume} --haul haul.txt"), "").err.contains("error: these soups"));
    assert!(
        desk.run(resume).contains(r#"{"first":"mirrored:C1:k_test0","root":"k_test","count":9,"#)
    );
}

/// A haul is refused before the search if Catagolue has no such census.
#[test]
fn a_haul_needs_a_census_that_catagolue_has() {
    let desk = Desk::with(&[]);
    for kind in
        ["B13/S012V", "B0123478/S34678", "R6,C2,S20-30,35,B25-30", "B2/S34H --symmetry D8_1"]
    {
        let search = format!("search --root k --soups 1e12 --haul haul.txt --rule {kind}");
        assert!(desk.refuse(&search).contains("Catagolue has no"), "{kind}");
    }
}
