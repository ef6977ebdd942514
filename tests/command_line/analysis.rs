//! `identify`, `search` and `merge`.

use serde_json::{Value, json};

use super::Desk;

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
    let (desk, job) = (Desk::with(&[]), "search --soups 20 --seed 7");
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
    assert_eq!(desk.run("merge old.json --json"), fresh);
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
