//! Searches whose answers are published, or can be found by trying every pattern.

use std::collections::BTreeSet;

use std::cell::Cell;

use lifescope_core::{Board, Limits, Pattern, Progress, Rule, Settings, World, library};
use lifescope_find::{Answer, Goal, Query, Verdict};

/// Makes a search on some threads, after changing its options.
fn find(goal: Goal, threads: usize, change: impl FnOnce(&mut Query)) -> Answer {
    let mut query = Query::new(goal);
    let mut settings = Settings::default();
    change(&mut query);
    settings.threads = Some(threads);
    query.find(&Limits::new(settings)).expect("a good query")
}

/// Lists the names of what was found, or else the populations.
fn names(answer: &Answer) -> Vec<String> {
    answer
        .patterns
        .iter()
        .map(|it| it.notes().name.clone().unwrap_or(it.pattern().population().to_string()))
        .collect()
}

/// Ships are found in every direction, move as asked, and stay in their box.
#[test]
fn spaceships_move_as_asked() {
    for (period, (dx, dy), size, expected) in [
        (4, (1, 1), (4, 4), "glider"),
        (4, (1, -1), (4, 4), "glider"),
        (4, (0, 2), (6, 6), "lightweight spaceship"),
        (4, (-2, 0), (6, 6), "lightweight spaceship"),
        (3, (0, 1), (16, 5), "25"),
    ] {
        let answer = find(Goal::spaceship(period, (dx, dy), size), 1, |_| {});
        let ship = &answer.patterns[0];
        assert!(names(&answer)[0].contains(expected), "{:?}", names(&answer));
        assert_eq!(
            *ship.advance(period.into()).unwrap().pattern(),
            ship.pattern().translated(dx, dy)
        );
        let area = lifescope_core::Rect::new(0, 0, size.0, size.1);
        assert!((0..period).all(|count| {
            area.contains(&ship.advance(count.into()).unwrap().pattern().bounds().unwrap())
        }));
    }
}

/// What cannot exist is ruled out, and the sentence says what was ruled out.
#[test]
fn none_is_proved_and_worded() {
    let small = find(Goal::spaceship(3, (0, 1), (16, 5)), 1, |query| query.max_cells = Some(24));
    assert_eq!(
        (small.verdict, &*small.sentence),
        (Verdict::None, "No such ship fits in 16×5 with at most 24 cells.")
    );
    assert_eq!(find(Goal::oscillator(3, (5, 5)), 3, |_| {}).verdict, Verdict::None);
    assert_eq!(find(Goal::spaceship(3, (1, 1), (50, 50)), 1, |_| {}).verdict, Verdict::None);
}

/// Strict still lifes are counted as in the OEIS's A019473, on one thread or several.
#[test]
fn still_lifes_are_counted() {
    for (cells, expected) in (3..).zip([0, 2, 1, 5, 4, 9, 10, 25, 46]) {
        let answer =
            find(Goal::StillLife(cells), 1 + cells as usize % 2 * 2, |query| query.all = true);
        assert_eq!(answer.patterns.len(), expected, "{cells} cells");
    }
}

/// Every oscillator in a small box is listed once, as trying all of its patterns shows.
#[test]
fn all_oscillators_agree_with_trying_everything() {
    for rule in ["B3/S23", "B2c3-q/S23"].map(|name| name.parse::<Rule>().unwrap()) {
        let step = |cells: u32| {
            let at = |x: i32, y: i32| {
                u8::from(
                    (0..4).contains(&x) && (0..3).contains(&y) && cells >> (4 * y + x) & 1 == 1,
                )
            };
            let alive = (0..30)
                .map(|n| (n % 6 - 1, n / 6 - 1))
                .filter(|&(x, y)| rule.next_state(false, |dx, dy| at(x + dx, y + dy)) == 1);
            alive
                .map(|(x, y)| {
                    ((0..4).contains(&x) && (0..3).contains(&y)).then(|| 1 << (4 * y + x))
                })
                .sum::<Option<u32>>()
        };
        let mut expected = BTreeSet::new();
        for cells in (1..1 << 12)
            .filter(|&it| step(it).filter(|&next| next != it).and_then(step) == Some(it))
        {
            let cells: Pattern =
                (0..12).filter(|n| cells >> n & 1 == 1).map(|n| (n % 4, n / 4)).collect();
            let census = World::new(cells, rule.clone(), Board::INFINITE)
                .unwrap()
                .identify()
                .unwrap()
                .census
                .unwrap();
            expected.extend(
                census
                    .tallies()
                    .iter()
                    .map(|it| it.apgcode.to_owned())
                    .filter(|it| it.starts_with("xp2")),
            );
        }
        let answer = find(Goal::oscillator(2, (4, 3)), 2, |query| {
            (query.all, query.rule) = (true, rule.clone())
        });
        let codes: Vec<String> =
            answer.patterns.iter().map(|it| it.identify().unwrap().apgcode.unwrap()).collect();
        assert!(!expected.is_empty() && codes.len() == expected.len(), "{codes:?} {expected:?}");
        assert_eq!(codes.into_iter().collect::<BTreeSet<_>>(), expected);
    }
}

/// Splitting a search among threads loses nothing.
#[test]
fn threads_find_the_same() {
    let [one, many] = [1, 5].map(|threads| {
        let answer = find(Goal::oscillator(2, (6, 5)), threads, |query| query.all = true);
        answer.patterns.iter().map(|it| it.identify().unwrap().apgcode).collect::<Vec<_>>()
    });
    assert!(one.len() > 3);
    assert_eq!(one, many);
}

/// Fixed cells and a mirror line are kept.
#[test]
fn conditions_are_kept() {
    let fixed = vec![((0, 0), true), ((1, 1), false), ((3, 3), true)];
    let answer = find(Goal::oscillator(2, (4, 4)), 1, |query| query.fixed.clone_from(&fixed));
    assert!(fixed.iter().all(|&((x, y), is_alive)| answer.patterns[0].pattern().get(x, y) == u8::from(is_alive)));
    assert_eq!(
        names(&find(Goal::spaceship(3, (0, 1), (12, 13)), 1, |query| query.is_mirrored = true)),
        ["turtle"]
    );
}

/// A parent becomes its child in place, on any board. One that needs more room is not a Garden of
/// Eden.
#[test]
fn parents_become_their_children() {
    let child = library::find("r-pentomino").unwrap().world();
    for board in ["infinite", "classic", "5x5", "torus:5x6", "klein:6x6"] {
        let cells = child.pattern().translated(-2, -2);
        let child = World::new(cells, Rule::life(), board.parse().unwrap()).unwrap();
        let answer = find(Goal::parent(&child, 2), 1, |query| query.max_cells = Some(5));
        assert!(answer.patterns[0].pattern().population() <= 5_u8.into());
        assert_eq!(answer.patterns[0].advance(1).unwrap().pattern(), child.pattern(), "{board}");
    }
    let dot = World::default().with_pattern(Pattern::from_iter([(0, 0)])).unwrap();
    assert_eq!(find(Goal::parent(&dot, 0), 1, |_| {}).garden_of_eden, Some(false));
    let full = World::new(
        (0..36).map(|n| (n % 6, n / 6)).collect(),
        "B8/S".parse().unwrap(),
        Board::INFINITE,
    );
    assert_eq!(find(Goal::parent(&full.unwrap(), 2), 1, |_| {}).garden_of_eden, Some(true));
}

/// The solver knows nothing of walls, and leaves an infertile border empty. It says so.
#[test]
fn a_parent_search_names_what_it_leaves_out() {
    let cells = Pattern::from_iter([(0, 0)]);
    let walled =
        World::new(cells.with_cell(2, 0, 6), "LifeHistory".parse().unwrap(), Board::INFINITE);
    let refused = Query::new(Goal::parent(&walled.unwrap(), 2)).find(&Limits::default());
    assert!(refused.unwrap_err().to_string().contains("walls"));
    let bordered = World::new(cells, Rule::life(), "bordered:3x3".parse().unwrap()).unwrap();
    assert!(find(Goal::parent(&bordered, 2), 1, |_| {}).sentence.contains("inside the border"));
}

/// A stopped search says so and keeps its best partial result, and what is impossible is refused.
#[test]
fn searches_are_stopped_or_refused() {
    let run = |query: Query| {
        let guesses = Cell::new(0);
        let limits = Limits::default().stop_when(|| guesses.get() > 300_000);
        query.find(&limits.on_progress(|progress| {
            if let Progress::Finding(progress) = progress {
                guesses.set(progress.guesses);
            }
        }))
    };
    let stopped = run(Query::new(Goal::spaceship(7, (0, 3), (30, 30)))).unwrap();
    assert!(stopped.verdict == Verdict::Stopped && stopped.partial.is_some());
    assert!(
        run(Query::new(Goal::spaceship(2, (3, 0), (9, 9))))
            .unwrap_err()
            .to_string()
            .contains("faster than light")
    );
    for name in ["345/2/4", "B2/S34H", "B013/S2", "R2,C2,S6-9,B7-8"] {
        let mut query = Query::new(Goal::StillLife(4));
        query.rule = name.parse().unwrap();
        assert!(run(query.clone()).unwrap_err().to_string().contains(&query.rule.to_string()));
    }
}
