//! Tiles as a grid of the dense engine.

use std::cell::RefCell;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::estimate::{cost, logic, useful_threads};
use super::figures::{MeasureRound, Measurements};
use super::group::Group;
use super::map::{TILE_BYTES, TileMap};
use super::round::{self, Share};
use super::size::{ROUND, TileRows};
use crate::engine::counters::Event;
use crate::engine::dense::grid::{Figures, Grid, STEP_COST, Summary};
use crate::engine::dense::region::Region;
use crate::engine::interface::StepError;
use crate::engine::limits::Limits;
use crate::engine::setup::Setup;
use crate::engine::simd::{Kernel, Vector};
use crate::engine::threads::Workers;
use crate::model::pattern::{Builder, Pattern};

/// The tiles that a map may gain, besides half as many as it has, before the empty ones are dropped.
const SPARE_TILES: usize = 256;

/// The tiles of a region of the infinite plane.
pub(in crate::engine::dense) struct Tiles {
    setup: Setup,
    /// The cells at the start of the present round.
    map: TileMap,
    /// How far the present generation is into the round. Its cells are computed only when asked
    /// for.
    into_round: usize,
    /// The number of tiles past which the empty ones are dropped.
    tile_limit: usize,
    /// The mean work of the last rounds that were run, as a number of whole tiles.
    activity: f64,
    /// The figures of the present round, once they are known, and those of each tile.
    figures: Option<[Figures; ROUND]>,
    measurements: Measurements,
    /// Room to run tiles into the round, when they are read.
    reader: RefCell<Option<Group>>,
    /// One for each thread that has taken part.
    shares: Vec<Share>,
}

impl Tiles {
    /// Loads `pattern`, whose cells are well inside the region and are counted from its top-left.
    pub(in crate::engine::dense) fn new(
        setup: &Setup,
        region: &Region,
        pattern: &Pattern,
        odd: bool,
    ) -> Option<Self> {
        let mut map = TileMap::new([region.width / 2, region.height / 2]);
        let (left, top) = (i64::try_from(&pattern.left).ok()?, i64::try_from(&pattern.top).ok()?);
        for band in pattern.bands() {
            for (x, planes) in band.tiles() {
                map.add_rows([(left + x) as usize, (top + band.y) as usize], &planes[0]);
            }
        }
        map.list_active();
        let compiled = logic(setup)?;
        let group = Group::new(compiled.clone(), setup.instructions, odd);
        Some(Self {
            setup: setup.clone(),
            into_round: 0,
            tile_limit: map.len() * 3 / 2 + SPARE_TILES,
            activity: map.active.len() as f64,
            map,
            figures: None,
            measurements: Measurements::default(),
            reader: RefCell::default(),
            shares: vec![Share::new(group, !compiled.is_totalistic())],
        })
    }

    /// Runs the stored cells for a round on some threads, unless there is too little memory. Returns
    /// its work, as a number of whole tiles.
    fn run_round(&mut self, threads: usize, workers: Workers) -> Option<f64> {
        if self.map.len() > self.tile_limit {
            self.map.drop_empty_tiles();
            self.measurements = Measurements::default();
            self.tile_limit = self.map.len() * 3 / 2 + SPARE_TILES;
        }
        self.setup.settings.allows(TILE_BYTES * self.map.len() as f64).then_some(())?;
        self.figures = None;
        Some(round::run(
            &mut self.map,
            &mut self.shares[..threads],
            self.setup.instructions,
            workers,
        ))
    }

    /// Runs up to so many rounds, until they have taken a few milliseconds, and returns how many.
    fn run_rounds(&mut self, most: u64) -> u64 {
        let threads = useful_threads(&self.setup, self.map.active.len() as f64);
        while self.shares.len() < threads {
            self.shares.push(self.shares[0].clone());
        }
        let most_tiles =
            STEP_COST / ROUND as f64 * self.activity / cost(&self.setup, self.activity);
        self.setup.threads.clone().run(threads > 1, |workers| {
            self.setup.counters.record_if(workers.are_several, Event::ThreadedStep);
            let mut rounds = 0;
            let mut tiles = 0.0;
            while rounds < most
                && tiles <= most_tiles
                && let Some(work) = self.run_round(threads, workers)
            {
                rounds += 1;
                tiles += work;
                self.activity = tiles / rounds as f64;
            }
            rounds
        })
    }
}

impl Grid for Tiles {
    /// Runs whole rounds, and only counts the generations that are left over.
    fn advance(&mut self, most: u64, _: bool, _: &Limits) -> Result<u64, StepError> {
        let start = self.into_round as u64;
        let end = start.saturating_add(most);
        let wanted = end / ROUND as u64;
        let rounds = if wanted == 0 { 0 } else { self.run_rounds(wanted) };
        let reached = if rounds == wanted { end } else { rounds * ROUND as u64 };
        let done =
            reached.checked_sub(start).filter(|&done| done > 0).ok_or(StepError::OutOfMemory)?;
        self.into_round = (reached % ROUND as u64) as usize;
        Ok(done)
    }

    /// Returns what the last rounds cost for each generation.
    fn measured_cost(&self) -> Option<f64> {
        Some(cost(&self.setup, self.activity))
    }

    /// Returns the box around its tiles, and a hash of the active ones.
    fn summary(&self) -> Summary {
        let TileMap { places, rows, active, extent, .. } = &self.map;
        let hash = |&index: &u32| {
            FxBuildHasher.hash_one((places[index as usize].corner, &rows[index as usize]))
        };
        Summary {
            occupied: *extent,
            fingerprint: active.iter().map(hash).fold(0, u64::wrapping_add),
        }
    }

    /// Returns the present generation's figures, measuring its round if that has not been done.
    fn figures(&mut self) -> Option<Figures> {
        let Self { setup, map, shares, figures, measurements: known, .. } = self;
        let group = &mut shares[0].group;
        let measure = || setup.instructions.run(MeasureRound { map, group, known });
        Some(figures.get_or_insert_with(measure)[self.into_round])
    }

    /// Returns the cells, by running a copy of each tile as far into the round as it has come.
    fn pattern(&self) -> Pattern {
        let mut builder = Builder::default();
        let mut add = |index: u32, rows: &TileRows| {
            let [left, top] = self.map.places[index as usize].corner;
            if *rows != TileRows::default() {
                builder.add_rows(left.into(), top.into(), &rows.map(|row| u64::from(row >> ROUND)));
            }
        };
        if self.into_round == 0 {
            (0..).zip(&self.map.rows).for_each(|(index, rows)| add(index, rows));
        } else {
            self.setup.instructions.run(VisitTiles { tiles: self, visit: &mut add });
        }
        builder.finish()
    }
}

/// A kernel that calls `visit` with the number and the present rows of each tile.
struct VisitTiles<'a> {
    tiles: &'a Tiles,
    visit: &'a mut dyn FnMut(u32, &TileRows),
}

impl Kernel for VisitTiles<'_> {
    type Output = ();

    /// Runs the tiles in groups, as far into the round as they have come.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Tiles { map, shares, into_round, reader, .. } = self.tiles;
        let mut reader = reader.borrow_mut();
        let group = reader.get_or_insert_with(|| shares[0].group.clone());
        let all: Vec<u32> = (1..map.len() as u32).collect();
        for tiles in all.chunks(V::HALVES) {
            group.run_tiles((&map.places, &map.rows), tiles, *into_round);
            for (&index, rows) in tiles.iter().zip(group.strips_at::<V>(*into_round)) {
                (self.visit)(index, rows.first_chunk().expect("a whole tile"));
            }
        }
    }
}
