//! Chooses starting boards that between them expose every mistake that a check can name.

use super::checker::refuse_more_states;
use super::mistakes::suspect::{Predictions, Suspect};
use crate::engine::Settings;
use crate::format::ReadError;
use crate::model::pattern::{Pattern, Rect};
use crate::model::world::World;
use crate::random::{self, Symmetry};

/// The side of the starting patterns, along an axis on which the board has no edges.
const OPEN_SIDE: u32 = 16;
/// The most squares on the board.
const MOST_SQUARES: u64 = 250_000;
/// How many squares deep the cells along the edges lie.
const EDGE_DEPTH: i64 = 2;
/// How many more soups are tried, for mistakes that the usual boards miss.
const MOST_TRIES: u64 = 60;
/// The shares of live cells in those soups, in turn.
const DENSITIES: [f64; 5] = [0.3, 0.5, 0.7, 0.85, 0.15];

/// Returns a few named starting boards, under the rule and on the board of `setting`.
///
/// Each mistaken program that a check knows prints a wrong board from one of them within
/// `generations` steps, unless sixty more soups fail to show it too. No board has a cell in an
/// infertile border, since right programs may differ over those. `seed` picks the random cells.
pub fn starting_boards(
    setting: &World,
    generations: u64,
    seed: u64,
) -> Result<Vec<(String, World)>, ReadError> {
    refuse_more_states(setting)?;
    let fertile = setting.board().fertile_part();
    let [width, height] = [fertile.width(), fertile.height()].map(|side| side.unwrap_or(OPEN_SIDE));
    if u64::from(width) * u64::from(height) > MOST_SQUARES {
        let cause =
            format!("the board is past the limit of {MOST_SQUARES} squares for an assignment");
        return Err(ReadError::new(cause, "use a smaller board, such as 25x25"));
    }
    let soup = |density, index: u64| {
        let seed = seed.wrapping_mul(MOST_TRIES + 3).wrapping_add(index);
        random::fill(width, height, density, Symmetry::C1, seed)
    };
    let [columns, rows] = [width, height].map(i64::from);
    let glider = Pattern::from_iter([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    let inner = [columns, rows].map(|side| (side - 2 * EDGE_DEPTH).max(0));
    let inside = Rect::new(EDGE_DEPTH, EDGE_DEPTH, inner[0], inner[1]);
    let edges = soup(0.55, 0);
    let usual = [
        ("glider", glider.translated(columns / 3, rows / 4)),
        ("edges", edges.without(&edges.cropped(&inside))),
        ("soup", soup(0.35, 1)),
        ("crowd", soup(0.7, 2)),
    ];
    let place = |cells: &Pattern| {
        let cells = fertile.clip(&cells.translated(fertile.left(), fertile.top()));
        setting.with_pattern(cells).map_err(ReadError::caused_by)
    };

    let mut hidden = Suspect::singles(setting);
    let mut boards: Vec<(String, World)> = Vec::new();
    for (name, cells) in usual {
        let start = place(&cells)?;
        if !start.pattern().is_empty() && boards.iter().all(|board| board.1 != start) {
            hidden = not_exposed(&hidden, &start, generations);
            boards.push((name.into(), start));
        }
    }
    let usual_count = boards.len();
    for (index, density) in (3..3 + MOST_TRIES).zip(DENSITIES.into_iter().cycle()) {
        let start = place(&soup(density, index))?;
        let left = not_exposed(&hidden, &start, generations);
        if left.len() < hidden.len() {
            hidden = left;
            boards.push((format!("extra-{}", boards.len() - usual_count + 1), start));
        }
    }
    Ok(boards)
}

/// Lists the programs that print the right boards from `start`, up to a generation.
fn not_exposed(suspects: &[Suspect], start: &World, generations: u64) -> Vec<Suspect> {
    let mut predictions = Predictions::new(start, Settings::default());
    let mut is_right = |suspect, generation| {
        let printed = predictions.board(suspect, generation, generation == 0);
        printed.is_none() || printed == predictions.right.cells(generation).ok()
    };
    let is_hidden = |&suspect: &Suspect| (0..=generations).all(|it| is_right(suspect, it));
    suspects.iter().copied().filter(is_hidden).collect()
}
