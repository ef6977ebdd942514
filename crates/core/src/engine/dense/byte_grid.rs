//! A region stored as one byte for each cell. It runs rules with too many cases to compile to
//! logic, and the range rules that cannot use `patches`.
//!
//! The array has a margin as wide as the rule's range, filled in before each generation.

use super::grid::{Estimate, Grid, STEP_COST, Summary};
use super::region::Region;
use crate::engine::allocation;
use crate::engine::costs;
use crate::engine::counters::Event;
use crate::engine::interface::StepError;
use crate::engine::limits::Limits;
use crate::engine::logic::lookup::Lookup;
use crate::engine::logic::range::{RangeLogic, Workspace};
use crate::engine::setup::Setup;
use crate::model::pattern::tile::TILE_SIDE;
use crate::model::pattern::{Builder, Pattern};
use crate::model::rule::Parity;

/// The least cost of a generation, in CPU cycles, for each thread that shares it.
const THREAD_COST: f64 = 2e5;

/// The cells of a region.
pub(super) struct ByteGrid {
    setup: Setup,
    width: usize,
    height: usize,
    /// The width of the margin.
    range: usize,
    /// The parity of the top-left cell.
    corner: Parity,
    /// One for each thread.
    lookups: Vec<Lookup>,
    /// The rows that are stepped between calls of the progress callback.
    rows_per_check: usize,
    cells: Vec<u8>,
    next: Vec<u8>,
    /// For each place in the margin that lies across a joined edge, its index and that of the cell
    /// that it shows.
    joins: Vec<(usize, usize)>,
}

/// Estimates the cost and memory for a region.
pub(super) fn estimate(setup: &Setup, region: &Region) -> Estimate {
    let rule = &setup.rule;
    let margins = f64::from(2 * rule.range());
    let (width, height) = (region.width as f64 + margins, region.height as f64 + margins);
    let cost = setup.range_logic.as_ref().map_or(costs::TREE_LOOKUP, |logic| logic.cost());
    let margin = if region.has_joins() { margins * (width + height) } else { 0.0 };
    let most = ((cost * width * height / THREAD_COST).min(height / (2.0 * margins))) as usize;
    let threads = if most < 2 { 1 } else { most.min(setup.threads.count()) };
    Estimate {
        generation: cost * width * height / threads as f64,
        threads,
        loading: costs::LOAD_BYTE * width * height,
        bytes: 3.0 * width * height
            + 32.0 * margin
            + 12.0
                * threads as f64
                * (rows_at_once(rule.range() as usize) as f64 + margins).min(height)
                * width,
    }
}

impl ByteGrid {
    /// Loads `pattern`, whose tree starts at the region's top-left.
    pub(super) fn new(setup: &Setup, region: &Region, pattern: &Pattern) -> Option<Self> {
        let width = region.width;
        let height = region.height;
        let range = setup.rule.range() as usize;
        let size = (width + 2 * range).checked_mul(height + 2 * range)?;
        let Estimate { threads, generation, .. } = estimate(setup, region);
        let rows_per_check = (4.0 * STEP_COST / generation * height as f64) as usize;
        let cells = allocation::zeroed(size)?;
        let next = allocation::zeroed(size)?;
        let mut grid = Self {
            setup: setup.clone(),
            width,
            height,
            range,
            corner: region.corner(),
            lookups: (0..threads).map(|_| Lookup::new(&setup.rule)).collect(),
            rows_per_check: rows_per_check.max(threads),
            cells,
            next,
            joins: vec![],
        };
        for band in pattern.bands() {
            for cell in (0..TILE_SIDE).flat_map(|row| band.row(row)) {
                let place = grid.place(cell.x as usize, cell.y as usize);
                grid.cells[place] = cell.state;
            }
        }
        if region.has_joins() {
            grid.list_joins(region);
        }
        Some(grid)
    }

    /// Finds the cell that each place in the margin stands for.
    fn list_joins(&mut self, region: &Region) {
        let range = self.range;
        let stride = self.stride();
        for y in 0..self.height + 2 * range {
            let inside = if (range..range + self.height).contains(&y) { self.width } else { 0 };
            for x in (0..range).chain(range + inside..stride) {
                let source = region.source(x as i64 - range as i64, y as i64 - range as i64);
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

    /// Runs one generation, unless `limits` stop it part of the way down.
    fn step(&mut self, odd: bool, limits: &Limits) -> Result<(), StepError> {
        for &(place, source) in &self.joins {
            self.cells[place] = self.cells[source];
        }
        for top in (0..self.height).step_by(self.rows_per_check) {
            if top > 0 && limits.should_stop() {
                return Err(StepError::Cancelled);
            }
            self.step_rows(top, self.rows_per_check.min(self.height - top), odd);
        }
        std::mem::swap(&mut self.cells, &mut self.next);
        Ok(())
    }

    /// Works out the next state of `height` rows from `top`, on all its threads.
    fn step_rows(&mut self, top: usize, height: usize, odd: bool) {
        let stride = self.stride();
        let setup = &self.setup;
        let next = &mut self.next[(self.range + top) * stride..][..height * stride];
        let step_part = |first: usize, next: &mut [u8], lookup: &mut Lookup| {
            let corner = Parity { generation: odd, ..self.corner }.moved(0, (top + first) as i64);
            let cells = &self.cells[(top + first) * stride..];
            match &setup.range_logic {
                Some(logic) => step_range_rule(logic, cells, stride, corner, next),
                None => {
                    for (y, row) in next.chunks_exact_mut(stride).enumerate() {
                        let rows = [y, y + 1, y + 2].map(|y| &cells[y * stride..][..stride]);
                        lookup.step_row(rows, corner.moved(0, y as i64), &mut row[1..stride - 1]);
                    }
                }
            }
        };
        let rows = height.div_ceil(self.lookups.len());
        setup.threads.run(rows < height, |workers| {
            setup.counters.record_if(workers.are_several, Event::ThreadedStep);
            let parts = next.chunks_mut(rows * stride).zip(&mut self.lookups).enumerate();
            workers.map(parts, |(index, (part, lookup))| step_part(index * rows, part, lookup));
        });
    }
}

/// Fills in whole rows of `next` under a range rule. `cells` starts as far above as the rule looks.
fn step_range_rule(
    logic: &RangeLogic,
    cells: &[u8],
    stride: usize,
    corner: Parity,
    next: &mut [u8],
) {
    let range = logic.range;
    let mut workspace = Workspace::default();
    let width = stride - 2 * range;
    let rows = rows_at_once(range);
    for (top, next) in (0..).step_by(rows).zip(next.chunks_mut(rows * stride)) {
        let height = next.len() / stride;
        logic.prepare(&mut workspace, width, height);
        let rows = cells[top * stride..].chunks(stride).take(height + 2 * range);
        for (input, row) in workspace.input.chunks_mut(workspace.stride).zip(rows) {
            input[..stride].copy_from_slice(row);
        }
        logic.step(&mut workspace, corner.moved(0, top as i64));
        for (row, output) in next.chunks_mut(stride).zip(workspace.output.chunks(workspace.stride))
        {
            row[range..][..width].copy_from_slice(&output[..width]);
        }
    }
}

/// Returns how many rows of a range rule are stepped at once, which makes their margins a small
/// cost.
fn rows_at_once(range: usize) -> usize {
    64.max(4 * range)
}

impl Grid for ByteGrid {
    /// Runs the generations one by one. Only the first can be cancelled: if a generation is slow,
    /// the engine asks for only one.
    fn advance(&mut self, generations: u64, odd: bool, limits: &Limits) -> Result<u64, StepError> {
        self.step(odd, limits)?;
        let never_cancel = &Limits::default();
        (1..generations).try_for_each(|done| self.step(odd ^ (done % 2 == 1), never_cancel))?;
        Ok(generations)
    }

    /// Summarises each row.
    fn summary(&self) -> Summary {
        let mut summary = Summary::EMPTY;
        for (y, row) in self.rows().enumerate() {
            summary.mix(row);
            let is_occupied = |&state: &u8| state != 0;
            for x in [row.iter().position(is_occupied), row.iter().rposition(is_occupied)] {
                let Some(x) = x else { break };
                summary.occupied.add_column(x);
                summary.occupied.add_row(y);
            }
        }
        summary
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        let mut builder = Builder::default();
        for (y, row) in self.rows().enumerate() {
            builder.set_row(0, y as i64, row);
        }
        builder.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::simd::InstructionSet;
    use crate::engine::{EngineChoice, Settings, Simulation};
    use crate::model::world::World;
    use crate::random::{self, Symmetry};

    /// A generation that is stepped a few rows at a time is right, and cancelling it changes no
    /// cell.
    #[test]
    fn a_slow_generation_can_be_stopped() {
        let cells = random::fill(40, 40, 0.4, Symmetry::C1, 1).translated(-20, -20);
        let rule = "R2,C0,M0,S3..6,B4..5,NN".parse().unwrap();
        let board = "T40".parse().unwrap();
        let world = World::new(cells, rule, board).unwrap();
        let settings = Settings { engine: EngineChoice::Reference, ..Settings::default() };
        let setup = Setup::new(&world.rule, board, settings, InstructionSet::best());
        let region = Region::around(&world.pattern.bounds().unwrap(), &world.rule, board).unwrap();
        let loaded =
            ByteGrid::new(&setup, &region, &world.pattern.regridded(&region.area)).unwrap();
        let mut grid = ByteGrid { rows_per_check: 7, ..loaded };

        assert!(grid.advance(1, false, &Limits::default().stop_when(|| true)).is_err());
        assert_eq!(grid.pattern().translated(-20, -20), world.pattern);
        grid.advance(3, false, &Limits::default()).unwrap();
        let mut reference = Simulation::new(world, settings);
        reference.advance(3).unwrap();
        assert_eq!(grid.pattern().translated(-20, -20), reference.pattern());
    }
}
