//! A window on bit planes, cut into bands of rows that each fit in a core's cache.
//!
//! A band also holds `OVERLAP` rows of each neighbour. Errors creep in from its top and bottom by
//! one row a generation, so it can run that many generations alone, on any thread, before the
//! overlaps are copied afresh.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::columns::Regroup;
use super::halo::Halo;
use super::sheet::{Shape, Sheet, SurveySheet};
use super::sweep::{self, Sweep};
use super::window::{Joins, Window};
use super::{Estimate, Grid, Survey};
use crate::engine::logic::Phases;
use crate::engine::{Halt, Setup, Watch};
use crate::model::pattern::tile::{self, EMPTY_PLANE, Plane, TILE_SIDE};
use crate::model::pattern::{Builder, Pattern};

/// The rows that a band shares with each neighbour.
const OVERLAP: usize = 16;
/// The cells, counting each plane, that a band should hold at most.
const CACHED_CELLS: usize = 1 << 22;
/// The fewest rows in a band.
const LEAST_BAND: usize = 128;
/// The least work in a generation, in processor cycles, that a thread is started for.
const THREAD_COST: f64 = 8e3;

/// The bands of a window.
pub(super) struct Bands {
    setup: Setup,
    phases: Arc<Phases>,
    halo: Halo,
    bands: Vec<Band>,
    /// The rows of the window that each band owns; the last may own fewer.
    band_height: usize,
    is_threaded: bool,
}

/// One band.
struct Band {
    sheet: Sheet,
    /// The rows of the sheet that it owns; the rest are overlap.
    own: Range<usize>,
}

/// A band's first and last `OVERLAP` rows of its own, for each plane of each column.
type Seams = Vec<[[u64; OVERLAP]; 2]>;

/// Estimates the work and memory for a window.
pub(super) fn estimate(setup: &Setup, phases: &Phases, window: &Window) -> Estimate {
    let shape = Shape::new(window.width, window.height, phases.planes, sweep::batch(phases));
    let lines = (shape.columns as f64 + 1.0) * shape.depth() as f64;
    let edges = match window.joins {
        Joins::Twisted(_) => 8.0 * (window.width + window.height) as f64,
        Joins::Straight { .. } => 0.0,
    };
    let planes = phases.planes as f64;
    let stepping = lines * phases.cost() * setup.instructions.slowness();
    let threads = useful_threads(setup, window, stepping) as f64;
    Estimate {
        generation: stepping / (0.1 + 0.9 * threads) + edges * planes + 60.0,
        threads: threads as usize,
        loading: 250.0 * lines * planes + 10_000.0,
        // The overlaps, and the pattern that the cells come from or go to.
        bytes: 2.5 * 64.0 * lines * planes + 5.0 * edges,
    }
}

/// Returns how many threads can share a window whose generation takes one of them `cost` cycles.
fn useful_threads(setup: &Setup, window: &Window, cost: f64) -> usize {
    let most = ((cost / THREAD_COST) as usize).min(window.height / LEAST_BAND);
    if most < 2 || matches!(window.joins, Joins::Twisted(_)) {
        1
    } else {
        most.min(setup.threads.count())
    }
}

impl Bands {
    /// Lays out `cells`, whose tree starts at the window's top-left.
    pub(super) fn new(
        setup: &Setup,
        phases: &Arc<Phases>,
        window: &Window,
        cells: &Pattern,
    ) -> Option<Self> {
        let Window { width, height, .. } = *window;
        let threads = estimate(setup, phases, window).threads;
        let shape = |height| Shape::new(width, height, phases.planes, sweep::batch(phases));
        let (band_height, halo, wraps_y) = match window.joins {
            Joins::Straight { wraps_x, wraps_y } => {
                match band_height(window, phases.planes, threads) {
                    rows if rows < height => (rows, Halo::of_band(wraps_x), wraps_y),
                    _ => (height, Halo::of_window(window, &shape(height)), false),
                }
            }
            Joins::Twisted(_) => (height, Halo::of_window(window, &shape(height)), false),
        };
        let count = height.saturating_sub(OVERLAP) / band_height + 1;
        let band = |index: usize| {
            let is_last = index + 1 == count;
            let rows = if is_last { height - index * band_height } else { band_height };
            let above = if index > 0 || wraps_y { OVERLAP } else { 0 };
            let below = if !is_last || wraps_y { OVERLAP } else { 0 };
            Some(Band { sheet: Sheet::new(shape(above + rows + below))?, own: above..above + rows })
        };
        let bands = (0..count).map(band).collect::<Option<_>>()?;
        let (setup, phases, is_threaded) =
            (setup.clone(), phases.clone(), threads > 1 && count > 1);
        let mut laid = Self { setup, phases, halo, bands, band_height, is_threaded };
        laid.load(cells);
        Some(laid)
    }

    /// Copies in the cells of a pattern.
    fn load(&mut self, cells: &Pattern) {
        let Shape { columns, planes, .. } = self.bands[0].sheet.shape;
        for strip in cells.bands() {
            for plane in 0..planes {
                let mut blocks = vec![EMPTY_PLANE; columns];
                for (x, tile) in strip.tiles() {
                    blocks[x as usize / TILE_SIDE] = *tile.get(plane).unwrap_or(&EMPTY_PLANE);
                }
                self.setup.instructions.run(Regroup { blocks: &mut blocks, to_columns: true });
                let (index, y, rows) = self.locate(strip.y as usize);
                for (column, block) in (1..).zip(&blocks) {
                    self.bands[index].sheet.write(column, plane, y, &block[..rows]);
                }
            }
        }
    }

    /// Returns the band that owns the strip of tiles at `y`, the row in it, and how many rows
    /// exist.
    fn locate(&self, y: usize) -> (usize, usize, usize) {
        let index = (y / self.band_height).min(self.bands.len() - 1);
        let own = &self.bands[index].own;
        let row = own.start + y - index * self.band_height;
        (index, row, TILE_SIDE.min(own.end - row))
    }

    /// Returns one plane of the strip of tiles at `y`.
    fn tiles(&self, y: usize, plane: usize) -> Vec<Plane> {
        let (index, y, rows) = self.locate(y);
        let sheet = &self.bands[index].sheet;
        let mut blocks = vec![EMPTY_PLANE; sheet.shape.columns];
        for (column, block) in (1..).zip(&mut blocks) {
            sheet.read(column, plane, y, &mut block[..rows]);
            let mask = sheet.shape.mask(column);
            block.iter_mut().for_each(|word| *word &= mask);
        }
        self.setup.instructions.run(Regroup { blocks: &mut blocks, to_columns: false });
        blocks
    }
}

/// Returns the height of bands that suit the cache and the threads, in whole tiles.
fn band_height(window: &Window, planes: usize, threads: usize) -> usize {
    let cached = (CACHED_CELLS / planes / window.width).clamp(LEAST_BAND, 1536);
    let count = window.height.div_ceil(cached).next_multiple_of(threads);
    window.height.div_ceil(count).next_multiple_of(TILE_SIDE).max(LEAST_BAND)
}

impl Band {
    /// Lists each plane of each column of cells.
    fn columns(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let Shape { columns, planes, .. } = self.sheet.shape;
        (1..=columns).flat_map(move |column| (0..planes).map(move |plane| (column, plane)))
    }

    /// Copies out the rows that its neighbours overlap.
    fn seams(&self) -> Seams {
        let read = |(column, plane), y| {
            let mut words = [0; OVERLAP];
            self.sheet.read(column, plane, y, &mut words);
            words
        };
        self.columns()
            .map(|at| [self.own.start, self.own.end - OVERLAP].map(|y| read(at, y)))
            .collect()
    }

    /// Fills its overlaps from the seams of the bands above and below.
    fn stitch(&mut self, above: &Seams, below: &Seams) {
        for (index, (column, plane)) in self.columns().enumerate() {
            if self.own.start > 0 {
                self.sheet.write(column, plane, 0, &above[index][1]);
            }
            if self.own.end < self.sheet.shape.height {
                self.sheet.write(column, plane, self.own.end, &below[index][0]);
            }
        }
    }
}

impl Grid for Bands {
    /// Runs each band alone for as long as its overlap allows, again and again.
    fn advance(&mut self, generations: u64, odd: bool, _: Watch) -> Result<(), Halt> {
        let Self { setup, phases, halo, bands, .. } = self;
        let sweep = |band: &mut Band, generations| {
            setup.instructions.run(Sweep {
                sheet: &mut band.sheet,
                halo,
                phases,
                generations,
                odd,
            });
        };
        if let [only] = &mut bands[..]
            && only.own.len() == only.sheet.shape.height
        {
            sweep(only, generations);
            return Ok(());
        }
        let count = bands.len();
        let mut rounds = |is_threaded: bool| {
            let mut seams: Vec<Seams> = bands.iter().map(Band::seams).collect();
            for done in (0..generations).step_by(OVERLAP) {
                let round = |(index, band): (usize, &mut Band)| {
                    band.stitch(&seams[(index + count - 1) % count], &seams[(index + 1) % count]);
                    sweep(band, (generations - done).min(OVERLAP as u64));
                    band.seams()
                };
                seams = if is_threaded {
                    bands.par_iter_mut().enumerate().map(round).collect()
                } else {
                    bands.iter_mut().enumerate().map(round).collect()
                };
            }
        };
        match self.is_threaded.then(|| setup.threads.pool()).flatten() {
            Some(pool) => pool.install(|| rounds(true)),
            None => rounds(false),
        }
        Ok(())
    }

    /// Looks over the rows that each band owns.
    fn survey(&self) -> Survey {
        let mut survey = Survey::EMPTY;
        for (index, Band { sheet, own }) in self.bands.iter().enumerate() {
            let (rows, top) = (own.clone(), index * self.band_height);
            self.setup.instructions.run(SurveySheet { sheet, rows, top, survey: &mut survey });
        }
        survey
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        let mut builder = Builder::default();
        let height = self.bands.iter().map(|band| band.own.len()).sum();
        for (row, y) in (0..).zip((0..height).step_by(TILE_SIDE)) {
            for plane in 0..self.phases.planes {
                let tiles = (0..).zip(self.tiles(y, plane));
                for (column, tile) in tiles.filter(|(_, tile)| !tile::is_empty(tile)) {
                    *builder.plane(column, row, plane) = tile;
                }
            }
        }
        builder.finish()
    }
}
