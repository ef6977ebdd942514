//! The search for ships row by row, against qfind's verdicts.

use std::cell::Cell;

use lifescope_core::{Limits, Settings};
use lifescope_find::{Answer, Goal, Query, ShipSearch, Verdict};

/// Asks for a ship of any length that moves down.
fn query(rule: &str, (period, rows): (u32, i32), width: Option<u32>, is_mirrored: bool) -> Query {
    let mut query = Query::new(Goal::long_spaceship(period, (0, rows), width));
    query.rule = rule.parse().unwrap();
    query.is_mirrored = is_mirrored;
    query
}

/// Returns the limits for some threads and bytes.
fn limits<'a>(threads: usize, memory: Option<usize>) -> Limits<'a> {
    let mut settings = Settings::default();
    (settings.threads, settings.memory) = (Some(threads), memory);
    Limits::new(settings)
}

/// Makes a search on one thread.
fn find(query: &Query) -> Answer {
    query.find(&limits(1, None)).unwrap()
}

/// Each row is the narrowest width of its kind at which qfind 2.4b finds a ship of the full period.
/// There is a ship there, and none in the next narrower.
#[test]
fn the_narrowest_ships_are_those_of_qfind() {
    for (rule, speed, width, is_mirrored) in [
        ("B3/S23", (3, 1), 12, true),
        ("B3/S23", (4, 1), 13, true),
        ("B3/S23", (4, 2), 5, false),
        ("B3/S23", (4, 2), 11, true),
        ("B34/S34", (3, 1), 4, true),
        ("B2-a/S12", (3, 1), 9, true),
    ] {
        let narrower = width - if is_mirrored { 2 } else { 1 };
        let none = find(&query(rule, speed, Some(narrower), is_mirrored));
        assert_eq!(none.verdict, Verdict::None, "{rule} {speed:?} {narrower}");
        let found = find(&query(rule, speed, Some(width), is_mirrored));
        let identity = found.patterns[0].identify().unwrap();
        assert_eq!(identity.period, Some(speed.0.into()), "{rule} {speed:?} {width}");
        assert_eq!(identity.displacement, Some((0, speed.1.into())));
    }
}

/// With too little memory for the tables, rows are listed another way. Threads and that way change
/// no verdict.
#[test]
fn verdicts_do_not_depend_on_the_settings() {
    for (speed, width, verdict) in [((4, 1), 11, Verdict::None), ((3, 1), 14, Verdict::Found)] {
        for (threads, memory) in [(3, None), (1, Some(200_000))] {
            let query = query("B3/S23", speed, Some(width), true);
            assert_eq!(query.find(&limits(threads, memory)).unwrap().verdict, verdict);
        }
    }
    let starved = query("B3/S23", (5, 1), Some(16), true).find(&limits(1, Some(256))).unwrap();
    assert!(starved.verdict == Verdict::Stopped && starved.sentence.contains("more memory"));
}

/// The ship of period 6 here starts as one of period 3 does, and must not be dropped as a repeat of it.
#[test]
fn a_shorter_period_does_not_hide_the_full_one() {
    let answer = find(&query("B34/S34", (6, 2), Some(6), true));
    assert_eq!(answer.patterns[0].identify().unwrap().period, Some(6));
    assert_eq!(find(&query("B34/S34", (6, 2), Some(4), true)).verdict, Verdict::None);
}

/// The manual's example.
#[test]
fn the_copperhead_is_found() {
    let answer = query("B3/S23", (10, 1), Some(10), true).find(&Limits::default()).unwrap();
    assert!(include_str!("../../../docs/surveys.md").contains(&answer.sentence));
    assert_eq!(answer.patterns[0].notes().name.as_deref(), Some("copperhead"));
}

/// With no width it widens, in any of the four directions, and says what it ruled out.
#[test]
fn the_search_widens_until_it_finds_a_ship() {
    for shift in [(0, 2), (0, -2), (2, 0), (-2, 0)] {
        let answer = find(&Query::new(Goal::long_spaceship(4, shift, None)));
        let identity = answer.patterns[0].identify().unwrap();
        assert_eq!(identity.name, Some("lightweight spaceship"));
        assert_eq!(identity.displacement, Some((shift.0.into(), shift.1.into())));
        assert!(answer.sentence.ends_with("widths up to 4, and widths up to 8 with symmetry."));
    }
    let hopeless = find(&query("B4/S", (2, 1), None, true));
    assert_eq!(hopeless.verdict, Verdict::Stopped);
    assert_eq!(hopeless.ruled_out.map(|it| (it.any, it.even_symmetric)), Some((0, 40)));
}

/// A limit on cells makes the ships of one width few enough to list.
#[test]
fn the_three_standard_ships_are_the_smallest() {
    let mut query = query("B3/S23", (4, 2), Some(5), false);
    query.all = true;
    assert!(query.find(&limits(1, None)).is_err());
    query.max_cells = Some(13);
    let populations = |answer: Answer| -> Vec<String> {
        answer.patterns.iter().map(|ship| ship.pattern().population().to_string()).collect()
    };
    assert_eq!(populations(find(&query)), ["9"]);
    query.goal = Goal::long_spaceship(4, (0, 2), Some(7));
    assert_eq!(populations(find(&query)), ["9", "11", "13"]);
    (query.all, query.max_cells) = (false, Some(8));
    assert_eq!(find(&query).verdict, Verdict::None);
}

/// A search that is stored and taken up again, many times, ends as an unbroken one does.
#[test]
fn a_stored_search_goes_on() {
    for (width, verdict) in [(11, Verdict::None), (12, Verdict::Found)] {
        let query = query("B3/S23", (3, 1), Some(width), true);
        let mut stored = ShipSearch::new(&query).unwrap().to_json();
        let mut rounds = 0;
        let answer = loop {
            let mut search = ShipSearch::from_json(&query, &stored).unwrap();
            let pauses = Cell::new(0);
            let limits = limits(1, None).stop_when(|| pauses.get() >= 8);
            let answer = search.run(&limits, |_| pauses.set(pauses.get() + 1));
            stored = search.to_json();
            rounds += 1;
            if answer.verdict != Verdict::Stopped {
                break answer;
            }
        };
        assert!(rounds > 2 && answer.verdict == verdict, "{rounds} rounds: {}", answer.sentence);
        let mut finished = ShipSearch::from_json(&query, &stored).unwrap();
        assert_eq!(finished.run(&limits(1, None), |_| {}), answer);
    }
}

/// A checkpoint of the first version goes on to its answer. It is refused for another search, and
/// no changed digit makes it panic.
#[test]
fn the_first_checkpoint_is_read() {
    let stored = include_str!("samples/ship-search-1.json");
    let wanted = query("B3/S23", (3, 1), Some(14), true);
    let mut search = ShipSearch::from_json(&wanted, stored).unwrap();
    assert_eq!(search.run(&limits(1, None), |_| {}).verdict, Verdict::Found);
    let refusal = |query, text| ShipSearch::from_json(query, text).err().unwrap().to_string();
    let other = query("B3/S23", (3, 1), Some(12), true);
    assert!(refusal(&other, stored).contains("another search"));
    assert!(refusal(&wanted, &stored[..200]).contains("damaged"));
    for (at, _) in stored.match_indices(|c: char| c.is_ascii_digit()).step_by(7).take(100) {
        let changed = format!("{}99{}", &stored[..at], &stored[at + 1..]);
        if let Ok(mut search) = ShipSearch::from_json(&wanted, &changed) {
            let pauses = Cell::new(0);
            let limits = limits(1, None).stop_when(|| pauses.get() >= 8);
            search.run(&limits, |_| pauses.set(pauses.get() + 1));
        }
    }
}
