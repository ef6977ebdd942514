//! The single objects that three or four gliders are known to make, and the survey that found them.
//!
//! `recipes.txt` is what `cargo run --release --example recipes -- SECONDS` printed. A line has an
//! apgcode, and then the heading, the lane and the timing of each glider.

use std::collections::BTreeMap;
use std::sync::Mutex;

use lifescope_core::{Limits, analysis};
use rustc_hash::FxHashSet;

use super::collisions::{LONGEST_DELAY, pairs};
use super::four;
use super::glider::Glider;
use super::grid::{Grid, LONGEST_PERIOD, Patience};
use super::index::for_each_collision;
use super::target::in_life;
use crate::cells;
use crate::lock::locked;

/// Lists the apgcode and the gliders of each recipe.
pub(super) fn recipes() -> impl Iterator<Item = (&'static str, Vec<Glider>)> {
    let glider = |text: &str| {
        let numbers: Vec<i16> = text.split(',').flat_map(str::parse).collect();
        Glider { heading: numbers[0] as u8, lane: numbers[1], timing: numbers[2] }
    };
    let lines = include_str!("recipes.txt").lines().filter_map(|line| line.split_once(' '));
    lines.map(move |(code, gliders)| (code, gliders.split_whitespace().map(glider).collect()))
}

/// Runs collisions of three gliders, and then of four until `limits` stop it. Returns the text of a
/// table with each single object that two gliders do not make.
pub fn survey(limits: &Limits) -> String {
    let seen = Mutex::new(FxHashSet::default());
    let found = Mutex::new(BTreeMap::<String, Vec<Glider>>::new());
    let note = |result: &Grid, gliders: &dyn Fn() -> Option<Vec<Glider>>| {
        if !locked(&seen).contains(&result.shape())
            && may_be_single(result)
            && let Some(gliders) = gliders()
        {
            locked(&seen).insert(result.shape());
            if let Some(code) = code_if_single(result) {
                locked(&found).entry(code).or_insert(gliders);
            }
        }
        true
    };
    let note_outcome = |grid: Grid, gliders: &[Glider]| {
        grid.outcome(Patience::FULL, None)
            .is_none_or(|result| note(&result, &|| Some(gliders.into())))
    };
    pairs().into_iter().for_each(|pair| _ = note_outcome(Grid::of(pair, 0), &pair));
    for_each_collision(LONGEST_DELAY, limits, |triple, grid| note_outcome(grid, &triple.gliders));
    four::for_each_result(None, limits, |result, triple, fourth| {
        note(result, &|| triple.with_fourth(fourth).map(Vec::from))
    });
    let glider = |it: &Glider| format!(" {},{},{}", it.heading, it.lane, it.timing);
    let line = |(code, gliders): (&String, &Vec<Glider>)| {
        format!("{code}{}\n", String::from_iter(gliders.iter().map(glider)))
    };
    locked(&found).iter().filter(|(_, gliders)| gliders.len() > 2).map(line).collect()
}

/// Says whether a result is all in one piece, or has a period at which its pieces may be one object.
fn may_be_single(result: &Grid) -> bool {
    let next = result.next();
    let both = cells::sorted(result.cells().into_iter().chain(next.cells()));
    result.is_at_edge() || next.next() != *result || cells::clusters(&both, 2).len() == 1
}

/// Returns the apgcode of a result that is one object.
fn code_if_single(result: &Grid) -> Option<String> {
    let world = in_life(cells::pattern_of(&result.cells()));
    let identity =
        analysis::identify_briefly(&world, 4 * u64::from(LONGEST_PERIOD), &Limits::default())
            .ok()?;
    identity.apgcode.filter(|_| identity.census.is_some_and(|census| census.total() == 1))
}
