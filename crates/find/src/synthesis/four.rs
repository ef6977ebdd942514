//! Collisions of four gliders: two pairs side by side, and one more glider on a collision of three.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use lifescope_core::{Cell, EngineError, Limits, Progress, Transform};
use rustc_hash::FxHashSet;

use super::collisions::{LONGEST_DELAY, Triple, pairs};
use super::glider::Glider;
use super::grid::{Grid, Key, Passing, Patience, key_of};
use super::index::for_each_collision;
use super::sharing::share;
use super::target::{Recipe, Target, in_life, pattern_at};
use crate::cells::{self, Bounds};
use crate::lock::locked;

/// The longest delay of the third glider in each stage of the search.
const STAGES: [i32; 4] = [2, 12, 48, LONGEST_DELAY];
/// The most generations after the third at which the fourth arrives.
const LONGEST_WAIT: i32 = 60;
/// The most cells that the reaction of three may then span.
const WIDEST_REACTION: u32 = 24;
/// The most generations of those reactions that are remembered, so as not to try them again.
const MOST_REMEMBERED: usize = 1 << 22;
/// The most objects in a constellation that is shared out between two pairs.
const MOST_OBJECTS: usize = 14;
/// An even time by which every pair that leaves a constellation has settled.
const SETTLED: i32 = 256;
/// The generations by which one pair is tried later or earlier than the other.
const DELAYS: [i32; 9] = [0, 24, -24, 64, -64, 160, -160, 400, -400];

/// Adds a fourth glider to collisions of three, the soonest first, until `visit` returns false or
/// `limits` stop it. That is given each result that repeats or is the `passing` one, and the
/// collision. Returns how many were run.
pub(super) fn for_each_result(
    passing: Option<Passing>,
    limits: &Limits,
    visit: impl Sync + Fn(&Grid, &Triple, Glider) -> bool,
) -> u64 {
    let count = AtomicU64::new(0);
    let seen = Mutex::new(FxHashSet::<Key>::default());
    let mut done_delay = -1;
    for delay in STAGES {
        let triples = Mutex::new(Vec::new());
        let is_listed = for_each_collision(delay, limits, |triple, _| {
            locked(&triples).extend(Some(triple).filter(|it| it.delay > done_delay));
            true
        });
        let mut triples = std::mem::take(&mut *locked(&triples));
        triples.sort_by_key(|it| (it.delay, it.gliders.map(Glider::to_number)));
        let progress = |_| Progress::FourGliders(count.load(Relaxed));
        let goes_on = is_listed
            && share(triples.len(), limits, progress, |index, _| {
                let triple = &triples[index];
                let is_wanted = |time, reaction: &Grid| {
                    time <= triple.delay + LONGEST_WAIT
                        && reaction.span() <= WIDEST_REACTION
                        && is_new(&seen, reaction.key())
                };
                let mut goes_on = true;
                let mut run = 0;
                triple.for_each_fourth(is_wanted, |fourth, grid| {
                    run += 1;
                    let result = grid.outcome(Patience::BRIEF, passing);
                    goes_on = goes_on && result.is_none_or(|result| visit(&result, triple, fourth));
                });
                count.fetch_add(run, Relaxed);
                goes_on
            });
        if !goes_on {
            break;
        }
        done_delay = delay;
    }
    count.into_inner()
}

/// Adds a key to those that are remembered, and says whether it was not among them.
fn is_new(seen: &Mutex<FxHashSet<Key>>, key: Key) -> bool {
    let mut seen = locked(seen);
    if seen.len() < MOST_REMEMBERED { seen.insert(key) } else { !seen.contains(&key) }
}

/// Splits a constellation in two in every way, and returns the first recipe in which one pair of
/// gliders makes each half.
pub(super) fn side_by_side(
    target: &Target,
    limits: &Limits,
) -> Result<Option<Recipe>, EngineError> {
    let mut squares = cells::sorted(target.phases.concat());
    squares.dedup();
    let objects = cells::clusters(&squares, 1);
    if target.passing.is_some()
        || target.phases.len() > 2
        || !(2..=MOST_OBJECTS).contains(&objects.len())
    {
        return Ok(None);
    }
    let results = settled_pairs()?;
    for chosen in 1..1_usize << (objects.len() - 1) {
        let is_chosen = |cell: &Cell| {
            (0..objects.len()).any(|it| chosen >> it & 1 == 1 && objects[it].contains(cell))
        };
        let (half, other_half): (Vec<Cell>, Vec<Cell>) =
            target.phases[0].iter().partition(|cell| is_chosen(cell));
        let firsts = pairs_that_make(&half, &results);
        let seconds =
            if firsts.is_empty() { Vec::new() } else { pairs_that_make(&other_half, &results) };
        for delay in DELAYS {
            for (&[a, b], &[c, d]) in
                firsts.iter().flat_map(|it| seconds.iter().map(move |other| (it, other)))
            {
                if let Some(recipe) =
                    target.recipe(&[a, b, c.delayed(delay), d.delayed(delay)], limits)?
                {
                    return Ok(Some(recipe));
                }
            }
        }
    }
    Ok(None)
}

/// A pair of gliders, and what it has made by the time [`SETTLED`].
struct Settled {
    pair: [Glider; 2],
    cells: Vec<Cell>,
    key: Key,
}

/// Runs each pair until it has settled, and again one generation later.
fn settled_pairs() -> Result<Vec<Settled>, EngineError> {
    let pairs = pairs().into_iter().flat_map(|pair| [pair, pair.map(|glider| glider.delayed(1))]);
    let settle = |pair: [Glider; 2]| {
        let later = in_life(pattern_at(&pair, 0)).advance(SETTLED.unsigned_abs().into())?;
        let cells = cells::listed(later.pattern()).unwrap_or_default();
        Ok(Settled { pair, key: key_of(&cells), cells })
    };
    pairs.map(settle).collect()
}

/// Lists the pairs that make some cells, each turned and moved so that it makes them in place.
fn pairs_that_make(wanted: &[Cell], results: &[Settled]) -> Vec<[Glider; 2]> {
    let key = key_of(wanted);
    let mut pairs = Vec::new();
    for result in results.iter().filter(|result| result.key == key) {
        for turn in Transform::ALL {
            let turned = cells::turned(&result.cells, turn);
            if cells::shape(&turned) == cells::shape(wanted) {
                let [from, to] = [&turned[..], wanted].map(|it| Bounds::of(it).low);
                let [dx, dy] = [0, 1].map(|axis| (to[axis] - from[axis]) as i32);
                pairs.push(result.pair.map(|glider| glider.turned(turn).moved(dx, dy)));
            }
        }
    }
    pairs
}
