//! Times searches with known answers, beside rlifesrc with its own defaults. Each line is a label,
//! our times and rlifesrc's, with tabs between them.

use std::time::{Duration, Instant};

use lifescope_core::Limits;
use lifescope_core::Settings;
use lifescope_find::{Goal, Query, Verdict};
use rlifesrc_lib::{Config, Status, Symmetry};

/// The time after which rlifesrc is given up.
const PATIENCE: Duration = Duration::from_secs(20);

/// A period, a shift, a box, whether it is mirrored, and the most cells.
type Problem = (u32, (i32, i32), (u32, u32), bool, Option<u32>);

/// The problems.
const PROBLEMS: [Problem; 11] = [
    (4, (1, 1), (4, 4), false, None),
    (4, (0, 2), (6, 6), false, None),
    (4, (0, -2), (7, 9), false, None),
    (3, (0, 1), (16, 5), false, None),
    (3, (0, 1), (16, 5), false, Some(24)),
    (3, (0, 1), (12, 13), true, None),
    (2, (0, 1), (31, 9), true, None),
    (5, (0, 2), (15, 13), true, None),
    (3, (0, 0), (5, 5), false, None),
    (3, (0, 0), (9, 6), false, Some(12)),
    (4, (0, 0), (6, 6), false, None),
];

/// Returns the seconds that a query takes on some threads, and its verdict and number of patterns.
fn ours(query: &Query, threads: usize) -> (f64, Verdict, usize) {
    let mut settings = Settings::default();
    let start = Instant::now();
    settings.threads = Some(threads);
    let answer = query.find(&Limits::new(settings)).expect("a good query");
    (start.elapsed().as_secs_f64(), answer.verdict, answer.patterns.len())
}

/// Returns the seconds that rlifesrc takes and whether it finds a pattern, unless it takes too
/// long.
fn theirs((period, (dx, dy), (width, height), is_mirrored, most): Problem) -> Option<(f64, bool)> {
    let start = Instant::now();
    let symmetry = if is_mirrored { Symmetry::D2Col } else { Symmetry::C1 };
    let config = Config::new(width as i32, height as i32, period as i32).set_translate(dx, dy);
    let mut world =
        config.set_symmetry(symmetry).set_max_cell_count(most).world().expect("a good problem");
    let mut statuses = std::iter::repeat_with(|| world.search(Some(100_000)))
        .take_while(|_| start.elapsed() < PATIENCE);
    let status = statuses.find(|&status| status != Status::Searching)?;
    Some((start.elapsed().as_secs_f64(), status == Status::Found))
}

/// Prints a line for each problem, and one for counting still lifes.
fn main() {
    for problem @ (period, (dx, dy), (width, height), is_mirrored, most) in PROBLEMS {
        let mut query = Query::new(Goal::spaceship(period, (dx, dy), (width, height)));
        query.is_mirrored = is_mirrored;
        query.max_cells = most;
        let [(one, verdict, _), (two, ..)] = [1, 2].map(|threads| ours(&query, threads));
        let peer = theirs(problem);
        assert!(peer.is_none_or(|(_, is_found)| is_found == (verdict == Verdict::Found)));
        let peer = peer
            .map_or(format!("over {}", PATIENCE.as_secs()), |(seconds, _)| format!("{seconds:.3}"));
        let mirror = if is_mirrored { ", left-right" } else { "" };
        let most = most.map(|most| format!(", at most {most} cells")).unwrap_or_default();
        let label = format!("Period {period}, shift {dx},{dy}, in {width}×{height}{mirror}{most}");
        println!(
            "{label}\t{} in {one:.3} s, or {two:.3} s on two threads;\trlifesrc {peer} s",
            verdict.name()
        );
    }
    let mut query = Query::new(Goal::StillLife(14));
    query.all = true;
    let [(one, _, count), (two, ..)] = [1, 2].map(|threads| ours(&query, threads));
    println!("All still lifes of 14 cells\t{count} in {one:.1} s, or {two:.1} s\ton two threads");
}
