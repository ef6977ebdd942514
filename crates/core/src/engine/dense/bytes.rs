//! A window with one byte for each cell, for rules that look far or have too many cases for logic.
//!
//! The array has a margin as wide as the rule's range, filled in before each generation.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::range::CountRows;
use super::window::Window;
use super::{Estimate, Grid, STEP_COST, Survey};
use crate::engine::logic::lookup::Lookup;
use crate::engine::{Halt, Setup, Watch, allocation};
use crate::model::pattern::tile::{self, TILE_SIDE};
use crate::model::pattern::{Builder, Pattern};
use crate::model::rule::families::Family;

/// The least work in a generation, in processor cycles, that a thread is started for.
const THREAD_COST: f64 = 2e5;

/// The cells of a window.
pub(super) struct Bytes {
    setup: Setup,
    width: usize,
    height: usize,
    /// The width of the margin.
    range: usize,
    threads: usize,
    /// The rows that are stepped between chances to stop.
    stretch: usize,
    cells: Vec<u8>,
    next: Vec<u8>,
    /// The places in the margin that are joined to a cell, each with that cell's place.
    joins: Vec<(usize, usize)>,
}

/// Estimates the work and memory for a window.
pub(super) fn estimate(setup: &Setup, window: &Window) -> Estimate {
    let rule = &setup.rule;
    let margins = f64::from(2 * rule.range());
    let (width, height) = (window.width as f64 + margins, window.height as f64 + margins);
    let cost = match rule.family() {
        Family::Range(rule) if rule.is_square() => 1.0,
        Family::Range(_) => 2.0 + 0.3 * margins,
        _ => Lookup::COST,
    };
    let margin = if window.has_joins() { margins * (width + height) } else { 0.0 };
    let most = ((cost * width * height / THREAD_COST).min(height / (2.0 * margins))) as usize;
    let threads = if most < 2 { 1 } else { most.min(setup.threads.count()) };
    Estimate {
        generation: cost * width * height / threads as f64,
        threads,
        loading: 8.0 * width * height,
        bytes: 3.0 * width * height + 32.0 * margin + 4.0 * (margins + 2.0) * width,
    }
}

impl Bytes {
    /// Lays out `pattern`, whose tree starts at the window's top-left.
    pub(super) fn new(setup: &Setup, window: &Window, pattern: &Pattern) -> Option<Self> {
        let (width, height, range) = (window.width, window.height, setup.rule.range() as usize);
        let size = (width + 2 * range).checked_mul(height + 2 * range)?;
        let Estimate { threads, generation, .. } = estimate(setup, window);
        let stretch = (4.0 * STEP_COST / generation * height as f64) as usize;
        let (cells, next) = (allocation::zeroed(size)?, allocation::zeroed(size)?);
        let mut grid = Self {
            setup: setup.clone(),
            width,
            height,
            range,
            threads,
            stretch: stretch.max(threads),
            cells,
            next,
            joins: vec![],
        };
        for strip in pattern.bands() {
            for ((left, planes), row) in
                strip.tiles().flat_map(|tile| (0..TILE_SIDE).map(move |row| (tile, row)))
            {
                for x in tile::set_bits(tile::occupied(planes, row)) {
                    let place = grid.place(left as usize + x, strip.y as usize + row);
                    grid.cells[place] = tile::state_at(planes, x, row);
                }
            }
        }
        if window.has_joins() {
            grid.list_joins(window);
        }
        Some(grid)
    }

    /// Finds the cell that each place in the margin stands for.
    fn list_joins(&mut self, window: &Window) {
        let (range, stride) = (self.range, self.stride());
        for y in 0..self.height + 2 * range {
            let inside = if (range..range + self.height).contains(&y) { self.width } else { 0 };
            for x in (0..range).chain(range + inside..stride) {
                let source = window.source(x as i64 - range as i64, y as i64 - range as i64);
                let source = source.map(|(x, y)| self.place(x, y));
                self.joins.extend(source.map(|source| (y * stride + x, source)));
            }
        }
    }

    /// Returns the distance from one row to the next.
    fn stride(&self) -> usize {
        self.width + 2 * self.range
    }

    /// Returns where a cell is in the array.
    fn place(&self, x: usize, y: usize) -> usize {
        (y + self.range) * self.stride() + x + self.range
    }

    /// Lists the rows of cells, without their margins.
    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.height).map(|y| &self.cells[self.place(0, y)..][..self.width])
    }

    /// Runs one generation, unless `watch` stops it part of the way down.
    fn step(&mut self, odd: bool, watch: Watch) -> Result<(), Halt> {
        for &(place, source) in &self.joins {
            self.cells[place] = self.cells[source];
        }
        for top in (0..self.height).step_by(self.stretch) {
            if top > 0 && watch(0.0).is_break() {
                return Err(Halt::Interrupted);
            }
            self.step_stretch(top, self.stretch.min(self.height - top), odd);
        }
        std::mem::swap(&mut self.cells, &mut self.next);
        Ok(())
    }

    /// Works out the next state of `height` rows from `top`, on all its threads.
    fn step_stretch(&mut self, top: usize, height: usize, odd: bool) {
        let (stride, setup) = (self.stride(), &self.setup);
        let next = &mut self.next[(self.range + top) * stride..][..height * stride];
        let step_rows = |first: usize, next: &mut [u8]| {
            let cells = &self.cells[(top + first) * stride..];
            match setup.rule.family() {
                Family::Range(rule) => {
                    let last_state = (setup.rule.states() - 1) as u8;
                    setup.instructions.run(CountRows {
                        rule,
                        odd,
                        last_state,
                        cells,
                        stride,
                        next,
                    });
                }
                _ => {
                    let lookup = Lookup::new(&setup.rule, odd, stride);
                    for (y, row) in next.chunks_exact_mut(stride).enumerate() {
                        lookup.step_row(&cells[y * stride..], &mut row[1..stride - 1]);
                    }
                }
            }
        };
        let rows = height.div_ceil(self.threads);
        match (rows < height).then(|| setup.threads.pool()).flatten() {
            Some(pool) => pool.install(|| {
                let parts = next.par_chunks_mut(rows * stride).enumerate();
                parts.for_each(|(index, part)| step_rows(index * rows, part));
            }),
            None => step_rows(0, next),
        }
    }
}

impl Grid for Bytes {
    /// Runs the generations one by one. Only the first can be stopped, as slow ones come singly.
    fn advance(&mut self, generations: u64, odd: bool, watch: Watch) -> Result<(), Halt> {
        self.step(odd, watch)?;
        let go_on = &mut |_| ControlFlow::Continue(());
        (1..generations).try_for_each(|done| self.step(odd ^ (done % 2 == 1), go_on))
    }

    /// Looks over each row.
    fn survey(&self) -> Survey {
        let mut survey = Survey::EMPTY;
        for (y, row) in self.rows().enumerate() {
            survey.mix(row);
            let is_occupied = |&state: &u8| state != 0;
            for x in [row.iter().position(is_occupied), row.iter().rposition(is_occupied)] {
                let Some(x) = x else { break };
                survey.occupied.add_column(x);
                survey.occupied.add_row(y);
            }
        }
        survey
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        let mut builder = Builder::default();
        for (y, row) in self.rows().enumerate() {
            for (column, cells) in (0..).zip(row.chunks(TILE_SIDE)) {
                for plane in 0..tile::planes_for(cells.iter().fold(0, |any, state| any | state)) {
                    let bits = cells.iter().rev().map(|state| u64::from(state >> plane & 1));
                    builder.plane(column, (y / TILE_SIDE) as i64, plane)[y % TILE_SIDE] =
                        bits.fold(0, |word, bit| word << 1 | bit);
                }
            }
        }
        builder.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::kernel::InstructionSet;
    use crate::engine::{EngineChoice, Settings, Simulation};
    use crate::model::world::World;
    use crate::random::{self, Symmetry};

    /// A generation in stretches is right, and stopping it half way changes no cell.
    #[test]
    fn a_slow_generation_can_be_stopped() {
        let cells = random::fill(40, 40, 0.4, Symmetry::C1, 1).translated(-20, -20);
        let (rule, board) = ("R2,C0,M0,S3..6,B4..5,NN".parse().unwrap(), "T40".parse().unwrap());
        let world = World::new(cells, rule, board).unwrap();
        let settings = Settings { engine: EngineChoice::Reference, ..Settings::default() };
        let setup = Setup::new(&world.rule, board, settings, InstructionSet::best());
        let window = Window::around(&world.pattern.bounds().unwrap(), &world.rule, board).unwrap();
        let laid = Bytes::new(&setup, &window, &world.pattern.regridded(&window.area)).unwrap();
        let mut grid = Bytes { stretch: 7, ..laid };

        assert!(grid.advance(1, false, &mut |_| ControlFlow::Break(())).is_err());
        assert_eq!(grid.pattern().translated(-20, -20), world.pattern);
        grid.advance(3, false, &mut |_| ControlFlow::Continue(())).unwrap();
        let mut reference = Simulation::new(world, settings);
        reference.advance(3).unwrap();
        assert_eq!(grid.pattern().translated(-20, -20), reference.pattern());
    }
}
