//! Keeps rlifesrc's search for still lifes to single objects of one size.
//!
//! The first live cell in reading order is fixed, and the squares are guessed in rings around it.
//! After each guess the cells are looked at, and the guess is taken back if they can no longer
//! become one object. Cells are of one *cluster* if they are within two squares of each other,
//! directly or not.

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
    /// For each 3×3 block, the fewest cells that must be added to it for its middle not to change.
    lacks: [u8; 512],
    /// The squares in the order of guessing, each with the last place in that order of any square
    /// within two of it.
    squares: Vec<([i32; 2], usize)>,
}

/// The state of a search when it was last looked at.
#[derive(Default)]
struct Seen {
    /// The live cells in the order of guessing, each with its place in that order.
    alive: Vec<([i32; 2], usize)>,
    /// How many squares at the start of that order are known.
    known: usize,
}

impl Region {
    /// Lays out the squares.
    pub(super) fn new(cells: u32, rule: &Rule) -> Self {
        // If a cell needs two neighbours, an island of k cells and the gap after it cover at most k
        // squares.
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
            lacks: lacks(rule),
            reach,
            stretch,
            squares: order.iter().map(|&square| (square, last_near(square))).collect(),
        }
    }

    /// Returns rlifesrc's settings. It guesses that a cell is alive before it guesses that it is
    /// dead.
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

    /// Makes some guesses, offers the still lifes that it comes to, and says whether the search is
    /// finished.
    pub(super) fn search(&self, world: &mut PolyWorld, guesses: u64, results: &Results) -> bool {
        let mut seen = Seen::default();
        let mut blocks = vec![0; ((2 * self.reach + 3) * (self.reach + 3)) as usize];
        for _ in 0..guesses {
            if world.search(Some(0)) == Status::None {
                return true;
            }
            self.look(world, &mut seen);
            let is_viable =
                self.can_be_joined(&seen) && self.can_be_stabilised(&seen.alive, &mut blocks);
            if is_viable && seen.alive.len() < self.cells as usize {
                continue;
            }
            if is_viable {
                results.offer(
                    seen.alive.iter().map(|&([x, y], _)| (i64::from(x), i64::from(y))).collect(),
                );
            }
            // Every guess that stands is a live cell, so to allow one cell fewer takes back just
            // the last.
            world.set_max_cell_count(Some(world.cell_count() - 1));
            world.set_max_cell_count(Some(self.cells));
        }
        false
    }

    /// Brings what was seen up to date. Backtracking kills a live cell, and changes no square
    /// before that one.
    fn look(&self, world: &PolyWorld, seen: &mut Seen) {
        let state = |[x, y]: [i32; 2]| world.get_cell_state((x, y, 0));
        let killed = seen
            .alive
            .iter()
            .find(|&&(square, place)| place < seen.known && state(square) != Some(ALIVE));
        let start = killed.map_or(seen.known, |cell| cell.1);
        seen.alive.retain(|cell| cell.1 < start);
        let count = world.cell_count() as usize;
        let mut first_unknown = None;
        for (place, &(square, _)) in self.squares.iter().enumerate().skip(start) {
            match state(square) {
                Some(ALIVE) => seen.alive.push((square, place)),
                Some(_) => {}
                None => first_unknown = first_unknown.or(Some(place)),
            }
            if seen.alive.len() == count && first_unknown.is_some() {
                break;
            }
        }
        seen.known = first_unknown.unwrap_or(self.squares.len());
    }

    /// Says whether the cells still to come are enough to keep these from changing. Squares three
    /// or more apart share no neighbour, so what they lack adds up. `blocks` is scratch space, and
    /// is left as zeros.
    fn can_be_stabilised(&self, alive: &[([i32; 2], usize)], blocks: &mut [u16]) -> bool {
        let place = |[x, y]: [i32; 2]| ((y + 1) * (2 * self.reach + 3) + x + 1) as usize;
        let around = |[x, y]: [i32; 2]| {
            (0..9).map(move |bit| ([x + 1 - bit % 3, y + 1 - bit / 3], 1 << bit))
        };
        for &(cell, _) in alive {
            around(cell).for_each(|(square, bit)| blocks[place(square)] |= bit);
        }
        let mut counted = [[0; 2]; 64];
        let mut count = 0;
        let mut needed = alive.len();
        // The outermost cells come first, as they lack the most.
        for &(cell, _) in alive.iter().rev() {
            for (square @ [x, y], _) in around(cell) {
                let lack = self.lacks[usize::from(std::mem::take(&mut blocks[place(square)]))];
                let is_apart =
                    |other: &[i32; 2]| (other[0] - x).abs().max((other[1] - y).abs()) >= 3;
                if lack > 0 && count < counted.len() && counted[..count].iter().all(is_apart) {
                    counted[count] = square;
                    count += 1;
                    needed += usize::from(lack);
                }
            }
        }
        needed <= self.cells as usize
    }

    /// Says whether the cells still to come can join these into one cluster. It goes from each
    /// cluster to the nearest one left, and each must have an unknown square within two of it.
    fn can_be_joined(&self, Seen { alive, known }: &Seen) -> bool {
        let spare = self.cells as i32 - alive.len() as i32;
        let mut distances = [i32::MAX; 64];
        let mut joined = 0_u64;
        let mut next = 0;
        let mut is_cluster_open = false;
        loop {
            let ([x, y], place) = alive[next];
            let is_open = self.squares[place].1 >= *known;
            joined |= 1 << next;
            is_cluster_open = is_cluster_open || is_open;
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
                i32::MAX => return is_cluster_open || spare == 0,
                gap if is_cluster_open && gap - 2 <= self.stretch * spare => {
                    is_cluster_open = false
                }
                _ => return false,
            }
            next = nearest.1;
        }
    }
}

/// Works out `Region::lacks`. Bit `4 + dx + 3 * dy` of a block is the cell at (`dx`, `dy`).
fn lacks(rule: &Rule) -> [u8; 512] {
    let mut lacks = [0_u8; 512];
    for block in (0..512_usize).rev() {
        let state = |dx: i32, dy: i32| (block >> (4 + dx + 3 * dy) & 1) as u8;
        if rule.next_state(false, state) != state(0, 0) {
            let fuller = (0..9).map(|bit| block | 1 << bit).filter(|&fuller| fuller != block);
            lacks[block] =
                fuller.map(|fuller| lacks[fuller].saturating_add(1)).min().unwrap_or(u8::MAX);
        }
    }
    lacks
}
