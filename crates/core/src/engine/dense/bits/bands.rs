//! A region stored as bit planes, and cut into horizontal bands that each fit in a core's cache.
//!
//! Each band also holds a copy of the nearest `OVERLAP` rows of the bands above and below. When it
//! is stepped alone, its outermost row goes wrong in each generation. So it can run `OVERLAP`
//! generations, on any thread, before its own rows would be affected. Then the copies are
//! refreshed.

use std::ops::Range;
use std::sync::Arc;

use super::bit_grid::{BitGrid, Shape, SummariseRows};
use super::halo::Halo;
use super::sweep::{self, Sweep};
use super::transpose::Transpose;
use crate::engine::costs;
use crate::engine::counters::Event;
use crate::engine::dense::grid::{Estimate, Grid, Summary};
use crate::engine::dense::region::{Joins, Region};
use crate::engine::interface::StepError;
use crate::engine::limits::Limits;
use crate::engine::logic::CompiledRule;
use crate::engine::setup::Setup;
use crate::model::pattern::tile::{self, EMPTY_PLANE, Plane, TILE_SIDE};
use crate::model::pattern::{Builder, Pattern};

/// The rows that a band shares with each neighbour.
const OVERLAP: usize = 16;
/// The cells, counting each plane, that a band should hold at most.
const CACHED_CELLS: usize = 1 << 22;
/// The fewest rows in a band.
const LEAST_BAND: usize = 128;
/// The least cost of a generation, in CPU cycles, for each thread that shares it.
const THREAD_COST: f64 = 8e3;

/// The bands of a region.
pub(in crate::engine::dense) struct Bands {
    setup: Setup,
    compiled: Arc<CompiledRule>,
    halo: Halo,
    bands: Vec<Band>,
    /// The rows of the region that each band owns; the last may own fewer.
    band_height: usize,
    is_threaded: bool,
}

/// One band.
struct Band {
    grid: BitGrid,
    /// The rows of the grid that it owns; the rest are overlap.
    own: Range<usize>,
}

/// A band's first and last `OVERLAP` rows of its own, for each plane of each column.
type EdgeRows = Vec<[[u64; OVERLAP]; 2]>;

/// Estimates the cost and memory for a region.
pub(in crate::engine::dense) fn estimate(
    setup: &Setup,
    compiled: &CompiledRule,
    region: &Region,
) -> Estimate {
    let shape = Shape::new(region.width, region.height, compiled.planes, sweep::batch(compiled));
    let lines = (shape.columns as f64 + 1.0) * shape.depth() as f64;
    let edges = match region.joins {
        Joins::Twisted(_) => costs::TWISTED_EDGE_CELL * (region.width + region.height) as f64,
        Joins::Straight { .. } => 0.0,
    };
    let planes = compiled.planes as f64;
    let stepping = lines * compiled.cost() * costs::slowdown(setup.instructions);
    let threads = useful_threads(setup, region, stepping) as f64;
    Estimate {
        generation: stepping / threads + edges * planes + costs::GENERATION_OVERHEAD,
        threads: threads as usize,
        loading: costs::LOAD_BITS * lines * planes + costs::LOAD_OVERHEAD,
        // This allows for the overlaps, and for the pattern that the cells are loaded from.
        bytes: 2.5 * 64.0 * lines * planes + 5.0 * edges,
    }
}

/// Returns how many threads can share a region whose generation takes one of them `cost` cycles.
fn useful_threads(setup: &Setup, region: &Region, cost: f64) -> usize {
    let most = ((cost / THREAD_COST) as usize).min(region.height / LEAST_BAND);
    if most < 2 || matches!(region.joins, Joins::Twisted(_)) {
        1
    } else {
        most.min(setup.threads.count())
    }
}

impl Bands {
    /// Loads `cells`, whose tree starts at the region's top-left.
    pub(in crate::engine::dense) fn new(
        setup: &Setup,
        compiled: &Arc<CompiledRule>,
        region: &Region,
        cells: &Pattern,
    ) -> Option<Self> {
        let Region { width, height, .. } = *region;
        let threads = estimate(setup, compiled, region).threads;
        let shape = |height| Shape::new(width, height, compiled.planes, sweep::batch(compiled));
        let (band_height, halo, wraps_y) = match region.joins {
            Joins::Straight { wraps_x, wraps_y } => {
                match band_height(region, compiled.planes, threads) {
                    rows if rows < height => (rows, Halo::of_band(wraps_x), wraps_y),
                    _ => (height, Halo::of_region(region, &shape(height)), false),
                }
            }
            Joins::Twisted(_) => (height, Halo::of_region(region, &shape(height)), false),
        };
        let count = height.saturating_sub(OVERLAP) / band_height + 1;
        let band = |index: usize| {
            let is_last = index + 1 == count;
            let rows = if is_last { height - index * band_height } else { band_height };
            let above = if index > 0 || wraps_y { OVERLAP } else { 0 };
            let below = if !is_last || wraps_y { OVERLAP } else { 0 };
            Some(Band {
                grid: BitGrid::new(shape(above + rows + below))?,
                own: above..above + rows,
            })
        };
        let bands = (0..count).map(band).collect::<Option<_>>()?;
        let setup = setup.clone();
        let compiled = compiled.clone();
        let is_threaded = threads > 1 && count > 1;
        let mut loaded = Self { setup, compiled, halo, bands, band_height, is_threaded };
        loaded.load(cells);
        Some(loaded)
    }

    /// Copies in the cells of a pattern.
    fn load(&mut self, cells: &Pattern) {
        let Shape { columns, planes, .. } = self.bands[0].grid.shape;
        for strip in cells.bands() {
            for plane in 0..planes {
                let mut blocks = vec![EMPTY_PLANE; columns];
                for (x, tile) in strip.tiles() {
                    blocks[x as usize / TILE_SIDE] = *tile.get(plane).unwrap_or(&EMPTY_PLANE);
                }
                self.setup.instructions.run(Transpose { blocks: &mut blocks, to_columns: true });
                let (index, y, rows) = self.locate(strip.y as usize);
                for (column, block) in (1..).zip(&blocks) {
                    self.bands[index].grid.write(column, plane, y, &block[..rows]);
                }
            }
        }
    }

    /// Finds the row of tiles that starts at `y`. Returns its band, its first row in that band, and
    /// how many of its rows lie in the region.
    fn locate(&self, y: usize) -> (usize, usize, usize) {
        let index = (y / self.band_height).min(self.bands.len() - 1);
        let own = &self.bands[index].own;
        let row = own.start + y - index * self.band_height;
        (index, row, TILE_SIDE.min(own.end - row))
    }

    /// Returns one plane of the row of tiles that starts at `y`.
    fn tiles(&self, y: usize, plane: usize) -> Vec<Plane> {
        let (index, y, rows) = self.locate(y);
        let grid = &self.bands[index].grid;
        let mut blocks = vec![EMPTY_PLANE; grid.shape.columns];
        for (column, block) in (1..).zip(&mut blocks) {
            grid.read(column, plane, y, &mut block[..rows]);
            let mask = grid.shape.mask(column);
            block.iter_mut().for_each(|word| *word &= mask);
        }
        self.setup.instructions.run(Transpose { blocks: &mut blocks, to_columns: false });
        blocks
    }
}

/// Returns the height of bands that suit the cache and the threads, in whole tiles.
fn band_height(region: &Region, planes: usize, threads: usize) -> usize {
    let cached = (CACHED_CELLS / planes / region.width).clamp(LEAST_BAND, 1536);
    let count = region.height.div_ceil(cached).next_multiple_of(threads);
    region.height.div_ceil(count).next_multiple_of(TILE_SIDE).max(LEAST_BAND)
}

impl Band {
    /// Lists each plane of each column of cells.
    fn columns(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let Shape { columns, planes, .. } = self.grid.shape;
        (1..=columns).flat_map(move |column| (0..planes).map(move |plane| (column, plane)))
    }

    /// Copies out the rows that its neighbours overlap.
    fn edge_rows(&self) -> EdgeRows {
        let read = |(column, plane), y| {
            let mut words = [0; OVERLAP];
            self.grid.read(column, plane, y, &mut words);
            words
        };
        self.columns()
            .map(|at| [self.own.start, self.own.end - OVERLAP].map(|y| read(at, y)))
            .collect()
    }

    /// Fills its overlaps from the edge rows of the bands above and below.
    fn fill_overlaps(&mut self, above: &EdgeRows, below: &EdgeRows) {
        for (index, (column, plane)) in self.columns().enumerate() {
            if self.own.start > 0 {
                self.grid.write(column, plane, 0, &above[index][1]);
            }
            if self.own.end < self.grid.shape.height {
                self.grid.write(column, plane, self.own.end, &below[index][0]);
            }
        }
    }
}

impl Grid for Bands {
    /// Runs every band for up to `OVERLAP` generations, refreshes the overlaps, and repeats.
    fn advance(&mut self, generations: u64, odd: bool, _: &Limits) -> Result<u64, StepError> {
        let Self { setup, compiled, halo, bands, .. } = self;
        let sweep = |band: &mut Band, generations| {
            setup.instructions.run(Sweep {
                grid: &mut band.grid,
                halo,
                compiled,
                generations,
                odd,
            });
        };
        if let [only] = &mut bands[..]
            && only.own.len() == only.grid.shape.height
        {
            sweep(only, generations);
            return Ok(generations);
        }
        let count = bands.len();
        setup.threads.run(self.is_threaded, |workers| {
            setup.counters.record_if(workers.are_several, Event::ThreadedStep);
            let mut edge_rows: Vec<EdgeRows> = bands.iter().map(Band::edge_rows).collect();
            for done in (0..generations).step_by(OVERLAP) {
                edge_rows = workers.map(bands.iter_mut().enumerate(), |(index, band)| {
                    let [above, below] = [count - 1, 1].map(|by| &edge_rows[(index + by) % count]);
                    band.fill_overlaps(above, below);
                    sweep(band, (generations - done).min(OVERLAP as u64));
                    band.edge_rows()
                });
            }
        });
        Ok(generations)
    }

    /// Summarises the rows that each band owns.
    fn summary(&self) -> Summary {
        let mut summary = Summary::EMPTY;
        for (index, Band { grid, own }) in self.bands.iter().enumerate() {
            let rows = own.clone();
            let top = index * self.band_height;
            self.setup.instructions.run(SummariseRows { grid, rows, top, summary: &mut summary });
        }
        summary
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        let mut builder = Builder::default();
        let height = self.bands.iter().map(|band| band.own.len()).sum();
        for (row, y) in (0..).zip((0..height).step_by(TILE_SIDE)) {
            for plane in 0..self.compiled.planes {
                let tiles = (0..).zip(self.tiles(y, plane));
                for (column, tile) in tiles.filter(|(_, tile)| !tile::is_empty(tile)) {
                    *builder.plane(column, row, plane) = tile;
                }
            }
        }
        builder.finish()
    }
}
