//! Lists the rows that may come next by choosing one cell at a time, which suits any width.
//!
//! It looks two rows ahead. Three unknown rows must exist: the *next* row of the parent's phase,
//! and the *earlier next* and the *earlier second* row of the phase before that. As the new row's
//! cells are chosen, it keeps the set of values that those three can have in the last two columns.

use super::definition::Successors;
use crate::rows::sequence::{Sequence, back};
use crate::rows::strip::{Edge, Row, RowRule};

/// A set of values of the three unknown rows in two columns. Bit 8·b + a stands for the value a in
/// the first column and b in the second.
type Pairs = u64;
/// A set of values of the three unknown rows in three columns: the pairs for each third value.
type Triples = [Pairs; 8];

/// The number of columns of the widest row, with those beside it.
const MOST_COLUMNS: usize = 32;
/// Choosing so many cells counts as one step.
const CELLS_IN_STEP: u64 = 8;

/// One thread's way to list rows.
#[derive(Clone)]
pub(super) struct Columns {
    rule: RowRule,
    sequence: Sequence,
    /// For two triples and a result, the third triples that fit, as bits.
    thirds: [[[u8; 2]; 8]; 8],
    /// For two triples and a result, the values whose next row fits below them.
    next_fits: Box<[[[Triples; 2]; 8]; 8]>,
    /// For a set of triples, the values whose earlier next row is one of them.
    earlier_next_in: Vec<Triples>,
    /// For the triple above the two earlier rows, the values in which they make the next row.
    makes_next: [Triples; 8],
    /// The values that the first column and those beside it can have.
    at_edge: Triples,
    /// What the known rows demand of each column, for the row that is being listed.
    demands: [Demand; MOST_COLUMNS],
    /// Whether the new row is itself the earlier next row, as at half the speed of light.
    is_earlier_next: bool,
}

/// What the known rows demand of one column.
#[derive(Clone, Copy, Default)]
struct Demand {
    /// The triples of the new row that solve its equation, here and in every later column.
    triples: u8,
    /// The values of the unknown rows that fit, if the new row's cell is dead and if it is alive.
    unknowns: [Triples; 2],
}

/// Returns the values for which a test holds. It gets the triples of the three unknown rows.
fn triples_where(test: impl Fn([usize; 3]) -> bool) -> Triples {
    std::array::from_fn(|third| {
        let triple = |pair: usize, row: usize| {
            (pair >> row & 1) | (pair >> 3 >> row & 1) << 1 | (third >> row & 1) << 2
        };
        let holds = |&pair: &usize| test([0, 1, 2].map(|row| triple(pair, row)));
        (0..64).filter(holds).map(|pair| 1 << pair).sum()
    })
}

/// Returns the values that are in both sets.
fn both(first: &Triples, second: &Triples) -> Triples {
    std::array::from_fn(|third| first[third] & second[third])
}

/// Moves on one column: returns the last two columns of the values that start with one of `pairs`.
fn advanced(pairs: Pairs, allowed: &Triples) -> Pairs {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    /// Multiplying by this gathers the top bit of each byte in the highest byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    Pairs::from_le_bytes(allowed.map(|allowed| {
        let fitting = pairs & allowed;
        let occupied = (((fitting & LOW_BITS) + LOW_BITS) | fitting) & !LOW_BITS;
        (occupied.wrapping_mul(GATHER) >> 56) as u8
    }))
}

/// Says whether a triple can be that of the first column.
fn fits_edge(edge: Edge, triple: usize) -> bool {
    match edge {
        Edge::Dead => triple & 3 == 0,
        Edge::Odd => triple & 1 == triple >> 2,
        Edge::Even => triple & 1 == triple >> 1 & 1,
    }
}

impl Columns {
    /// Makes the small tables.
    pub(super) fn new(rule: &RowRule, sequence: &Sequence) -> Self {
        use std::array::from_fn;
        let thirds_of = |top, middle, result| {
            let fits = |&bottom: &usize| rule.next_cell(top, middle, bottom) == result;
            (0..8).filter(fits).map(|bottom| 1_u8 << bottom).sum()
        };
        let thirds: [[[u8; 2]; 8]; 8] =
            from_fn(|top| from_fn(|middle| from_fn(|result| thirds_of(top, middle, result))));
        let with_row_in = |row: usize| {
            let singles: [Triples; 8] = from_fn(|triple| triples_where(|it| it[row] == triple));
            move |set: u8| -> Triples {
                let members = (0..8).filter(|triple| set >> triple & 1 == 1);
                from_fn(|third| members.clone().map(|triple| singles[triple][third]).sum())
            }
        };
        let next_in = with_row_in(0);
        let makes_next = |top| {
            triples_where(|[next, middle, bottom]| {
                rule.next_cell(top, middle, bottom) == next >> 1 & 1
            })
        };
        Self {
            rule: rule.clone(),
            sequence: sequence.clone(),
            thirds,
            next_fits: Box::new(thirds.map(|sets| sets.map(|sets| sets.map(&next_in)))),
            earlier_next_in: (0..=u8::MAX).map(with_row_in(1)).collect(),
            makes_next: from_fn(makes_next),
            at_edge: triples_where(|all| all.iter().all(|&it| fits_edge(rule.strip.edge(), it))),
            demands: Default::default(),
            is_earlier_next: false,
        }
    }

    /// Works out what the known rows demand of each column, from the last. Returns false if the new
    /// row's equation has no solution.
    fn prepare(&mut self, rows: &[Row]) -> bool {
        let period = self.sequence.period;
        let links = self.sequence.links(rows.len() - self.sequence.margin());
        let [parent, grandparent, ..] = links.parents;
        let row = |places: usize| self.rule.padded(back(rows, places));
        let [top, middle, result] = [2 * period, period, links.result].map(row);
        let [above_parent, parent_row] = [parent + period, parent].map(row);
        let [above_grandparent, grandparent_row] =
            [grandparent.min(period) + period, grandparent].map(row);
        let known_next = (grandparent > period).then(|| row(grandparent - period));
        self.is_earlier_next = grandparent == period;
        // The last column's triple has two cells past it, which are dead.
        let mut later_triples: u8 = 1;
        for x in self.rule.columns().rev() {
            let triple = |row: usize| row >> x & 7;
            let cell = |row: usize| row >> x >> 1 & 1;
            let leads_on = |triple: &u8| later_triples >> (triple >> 1) & 0b1_0001 != 0;
            let leading_on: u8 = (0..8).filter(leads_on).map(|triple| 1 << triple).sum();
            let is_inside = x < self.rule.strip.bits();
            let solving = self.thirds[triple(top)][triple(middle)][cell(result)];
            later_triples = solving & leading_on & if is_inside { 0xff } else { 0x0f };
            if later_triples == 0 {
                return false;
            }
            let earlier_nexts = match known_next {
                Some(next) => 1 << triple(next),
                None => {
                    self.thirds[triple(above_grandparent)][triple(grandparent_row)]
                        [cell(parent_row)]
                }
            };
            let makes_next = &self.makes_next[triple(grandparent_row)];
            let mut earlier = both(&self.earlier_next_in[usize::from(earlier_nexts)], makes_next);
            if !is_inside {
                earlier[1..].fill(0);
            }
            let next_fits = &self.next_fits[triple(above_parent)][triple(parent_row)];
            let unknowns = [both(&next_fits[0], &earlier), both(&next_fits[1], &earlier)];
            self.demands[x as usize] = Demand { triples: later_triples, unknowns };
        }
        true
    }

    /// Checks column `x` of a padded row, and goes on to choose its later cells in every way.
    /// `pairs` is what the unknown rows can be so far. Returns how many cells it tried.
    fn extend(&self, x: u32, padded: usize, pairs: Pairs, found: &mut Vec<Row>) -> u64 {
        let triple = padded >> x & 7;
        let demand = &self.demands[x as usize];
        if demand.triples >> triple & 1 == 0 {
            return 0;
        }
        let mut allowed = demand.unknowns[triple >> 1 & 1];
        if self.is_earlier_next {
            allowed = both(&allowed, &self.earlier_next_in[1 << triple]);
        }
        if x == *self.rule.columns().start() {
            allowed = both(&allowed, &self.at_edge);
        }
        let pairs = advanced(pairs, &allowed);
        if pairs == 0 {
            return 1;
        }
        if x == *self.rule.columns().end() {
            found.push((padded >> 2) as Row);
            return 1;
        }
        let dead = self.extend(x + 1, padded, pairs, found);
        1 + dead + self.extend(x + 1, padded | 8 << x, pairs, found)
    }
}

impl Successors for Columns {
    /// Adds the rows that solve their equation, and pass the lookahead.
    fn list(&mut self, rows: &[Row], found: &mut Vec<Row>) -> u64 {
        if !self.prepare(rows) {
            return 1;
        }
        let first = *self.rule.columns().start();
        let starts = (0..8).filter(|&triple| fits_edge(self.rule.strip.edge(), triple));
        let cells = starts.map(|triple| self.extend(first, triple << first, Pairs::MAX, found));
        1 + cells.sum::<u64>() / CELLS_IN_STEP
    }

    /// Returns another.
    fn duplicate(&self) -> Box<dyn Successors> {
        Box::new(self.clone())
    }
}
