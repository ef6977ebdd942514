//! Keeps rlifesrc's search for still lifes to single objects of one size.
//!
//! The first live cell in reading order is fixed, and the squares are guessed in rings around it. After
//! each guess the cells are looked at, and the guess is taken back if they can no longer become one
//! object. Cells are of one *cluster* if they are within two squares of each other, directly or not.

use lifescope_core::Rule;
use rlifesrc_lib::{ALIVE, Config, DEAD, KnownCell, PolyWorld, SearchOrder, Status};

use crate::results::Results;

/// The squares that a still life of some size can reach.
pub(super) struct Region {
    cells: u32,
    /// How far the object can extend from its first cell, which is at (`reach`, 0).
    reach: i32,
    /// The most squares that each further cell can extend a cluster by.
    stretch: i32,
    /// The squares in the order of guessing, each with the last place in that order of any square within
    /// two of it.
    squares: Vec<([i32; 2], usize)>,
}

/// What the cells so far can become.
enum Prospect {
    Open,
    /// One cluster of the right size that nothing more can join.
    Whole,
    Hopeless,
}

impl Region {
    /// Lays out the squares.
    pub(super) fn new(cells: u32, rule: &Rule) -> Self {
        // If a cell needs two neighbours, an island of k cells and the gap after it cover at most k squares.
        let survives_with = |neighbour| {
            rule.next_state(false, |dx, dy| ((dx, dy) == (0, 0) || (dx, dy) == neighbour).into())
                == 1
        };
        let stretch = if [(0, 0), (0, 1), (1, 1)].into_iter().any(survives_with) { 2 } else { 1 };
        let reach = stretch * cells as i32;
        let mut order: Vec<[i32; 2]> = (0..=reach)
            .flat_map(|y| (if y == 0 { reach } else { 0 }..=2 * reach).map(move |x| [x, y]))
            .collect();
        order.sort_by_key(|&[x, y]| (x - reach).pow(2) + y.pow(2));
        let last_near = |[x, y]: [i32; 2]| {
            order
                .iter()
                .rposition(|near| (near[0] - x).abs().max((near[1] - y).abs()) <= 2)
                .unwrap_or(0)
        };
        Self {
            cells,
            reach,
            stretch,
            squares: order.iter().map(|&square| (square, last_near(square))).collect(),
        }
    }

    /// Returns rlifesrc's settings. It guesses that a cell is alive before it guesses that it is dead.
    pub(super) fn config(&self) -> Config {
        let first_row = (0..=self.reach).map(|x| KnownCell {
            coord: (x, 0, 0),
            state: if x == self.reach { ALIVE } else { DEAD },
        });
        let order =
            SearchOrder::FromVec(self.squares.iter().map(|&([x, y], _)| (x, y, 0)).collect());
        Config::new(2 * self.reach + 1, self.reach + 1, 1)
            .set_search_order(order)
            .set_known_cells(first_row.collect::<Vec<_>>())
            .set_max_cell_count(self.cells)
    }

    /// Makes some guesses, offers the still lifes that it comes to, and says whether the search is finished.
    pub(super) fn search(&self, world: &mut PolyWorld, guesses: u64, results: &Results) -> bool {
        let mut alive = Vec::new();
        for _ in 0..guesses {
            if world.search(Some(0)) == Status::None {
                return true;
            }
            match self.prospect(world, &mut alive) {
                Prospect::Open => continue,
                Prospect::Whole => results
                    .offer(alive.iter().map(|&([x, y], _)| (i64::from(x), i64::from(y))).collect()),
                Prospect::Hopeless => {}
            }
            // Every guess that stands is a live cell, so to allow one cell fewer takes back just the last.
            world.set_max_cell_count(Some(world.cell_count() - 1));
            world.set_max_cell_count(Some(self.cells));
        }
        false
    }

    /// Judges the cells so far, and lists the live ones in `alive`, each with whether it has an unknown
    /// square within two of it.
    fn prospect(&self, world: &PolyWorld, alive: &mut Vec<([i32; 2], bool)>) -> Prospect {
        let (count, mut first_unknown) = (world.cell_count() as usize, usize::MAX);
        let mut places = [0; 64];
        alive.clear();
        for (index, &([x, y], last_near)) in self.squares.iter().enumerate() {
            match world.get_cell_state((x, y, 0)) {
                Some(ALIVE) => {
                    places[alive.len()] = last_near;
                    alive.push(([x, y], false));
                }
                Some(_) => {}
                None => first_unknown = first_unknown.min(index),
            }
            if alive.len() == count
                && (first_unknown <= index || places[..count].iter().all(|&last| last <= index))
            {
                break;
            }
        }
        alive
            .iter_mut()
            .zip(places)
            .for_each(|(cell, last_near)| cell.1 = last_near >= first_unknown);
        self.judge(alive)
    }

    /// Judges some live cells, by joining them into a tree of the shortest links.
    fn judge(&self, alive: &[([i32; 2], bool)]) -> Prospect {
        let spare = self.cells as i32 - alive.len() as i32;
        let (mut distances, mut joined) = ([i32::MAX; 64], 0_u64);
        let (mut next, mut is_cluster_open, mut clusters) = (0, false, 1);
        loop {
            let ([x, y], is_open) = alive[next];
            (joined, is_cluster_open) = (joined | 1 << next, is_cluster_open || is_open);
            let mut nearest = (i32::MAX, 0);
            for (index, ([other_x, other_y], _)) in
                alive.iter().enumerate().filter(|(index, _)| joined >> index & 1 == 0)
            {
                distances[index] =
                    distances[index].min((other_x - x).abs().max((other_y - y).abs()));
                nearest = nearest.min((distances[index], index));
            }
            match nearest.0 {
                ..=2 => {}
                i32::MAX if is_cluster_open => return Prospect::Open,
                i32::MAX if clusters == 1 && spare == 0 => return Prospect::Whole,
                gap if is_cluster_open && gap - 2 <= self.stretch * spare => {
                    (is_cluster_open, clusters) = (false, clusters + 1)
                }
                _ => return Prospect::Hopeless,
            }
            next = nearest.1;
        }
    }
}
