//! Tiles as a grid of the dense engine, and an estimate of what they would cost.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::figures::{MeasureRound, TileFigures};
use super::map::{OWN, ROUND, SIDE, Tile, TileMap, TileRows};
use super::round::{Round, SquareRule, with_border};
use crate::engine::costs;
use crate::engine::dense::grid::{Estimate, Figures, Grid, STEP_COST, Summary};
use crate::engine::dense::region::Region;
use crate::engine::interface::StepError;
use crate::engine::limits::Limits;
use crate::engine::logic::activity::tiles_of;
use crate::engine::logic::square::{Rows, Scratch};
use crate::engine::settings::Settings;
use crate::engine::setup::Setup;
use crate::model::board::Board;
use crate::model::pattern::tile::Plane;
use crate::model::pattern::{Builder, Pattern};

/// The most of a pattern's tiles that an estimate samples.
const SAMPLES: usize = 24;
/// The memory for each tile: it may be in an array that has just doubled, and be stepped.
const TILE_BYTES: f64 = 4.0 * size_of::<Tile>() as f64;

/// The tiles of a region of the infinite plane.
pub(in crate::engine::dense) struct Tiles {
    settings: Settings,
    rule: SquareRule,
    /// The cells at the start of the present round.
    map: TileMap,
    /// How far the present generation is into the round. Its cells are computed only when asked
    /// for.
    into_round: usize,
    /// The number of tiles past which the empty ones are dropped.
    tile_limit: usize,
    /// The mean number of active tiles in the last rounds that were run.
    activity: f64,
    /// The figures of the present round, once they are known, and those of each tile.
    figures: Option<[Figures; ROUND]>,
    tile_figures: Vec<Option<[TileFigures; ROUND]>>,
    stepped: Vec<(u32, TileRows)>,
    scratch: Scratch,
}

/// Returns the rule for tiles, if they can run it on this board.
fn square_rule(setup: &Setup, odd: bool) -> Option<SquareRule> {
    let is_suitable = setup.rule.states() == 2 && setup.board == Board::INFINITE;
    let compiled = setup.compiled.as_ref().filter(|_| is_suitable)?.clone();
    Some(SquareRule { compiled, instructions: setup.instructions, odd })
}

/// Returns the cost of one generation of so many active tiles.
fn cost(rule: &SquareRule, active: f64) -> f64 {
    costs::TILES_OVERHEAD + active * costs::tile(rule.compiled.cost(), rule.instructions)
}

/// Estimates what a pattern would cost as tiles, unless they cannot hold it. It runs a sample of
/// the pattern's own tiles for a round, to see how many of them change.
pub(in crate::engine::dense) fn estimate(
    setup: &Setup,
    pattern: &Pattern,
    odd: bool,
) -> Option<Estimate> {
    let rule = square_rule(setup, odd).filter(|_| pattern.level < 30)?;
    let (count, distinct) = tiles_of(pattern);
    let mut sampled = 0.0;
    let mut changing = 0.0;
    let scratch = &mut Scratch::default();
    for before in distinct.iter().step_by(distinct.len().div_ceil(SAMPLES).max(1)) {
        let mut square: Rows = bytemuck::must_cast(before[0]);
        rule.step(&mut square, [0, ROUND], scratch);
        let after: &Plane = bytemuck::must_cast_ref(&square);
        let has_changed = (0..SIDE).any(|y| (after[y] ^ before[0][y + ROUND]) & OWN != 0);
        sampled += 1.0;
        changing += f64::from(u8::from(has_changed));
    }
    let tiles = costs::TILES_PER_PATTERN_TILE * count;
    let active = tiles * (changing + 0.5) / (sampled + 0.5);
    let bytes = TILE_BYTES * tiles;
    let loading = costs::LOAD_OVERHEAD + costs::LOAD_TILE * tiles;
    let estimate = Estimate { generation: cost(&rule, active), loading, bytes, threads: 1 };
    setup.settings.allows(bytes).then_some(estimate)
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
        Some(Self {
            settings: setup.settings,
            rule: square_rule(setup, odd)?,
            into_round: 0,
            tile_limit: 2 * map.tiles.len() + 64,
            activity: map.active.len() as f64,
            map,
            figures: None,
            tile_figures: Vec::new(),
            stepped: Vec::new(),
            scratch: Scratch::default(),
        })
    }

    /// Runs the stored cells for a round, unless there is too little memory.
    fn run_round(&mut self) -> Option<()> {
        if self.map.tiles.len() > self.tile_limit {
            self.map.drop_empty_tiles();
            self.tile_limit = self.map.tiles.len() * 3 / 2 + 64;
        }
        self.settings.allows(TILE_BYTES * self.map.tiles.len() as f64).then_some(())?;
        let Self { map, rule, stepped, scratch, .. } = self;
        rule.instructions.run(Round { map, rule, stepped, scratch });
        self.figures = None;
        Some(())
    }
}

impl Grid for Tiles {
    /// Runs rounds until they have taken a few milliseconds.
    fn advance(&mut self, most: u64, _: bool, _: &Limits) -> Result<u64, StepError> {
        let mut done = 0;
        let mut rounds = 0.0;
        let mut active = 0.0;
        while done < most && cost(&self.rule, active) * (ROUND as f64) < STEP_COST {
            let count = (most - done).min((ROUND - self.into_round) as u64);
            if self.into_round + count as usize == ROUND {
                if self.run_round().is_none() {
                    break;
                }
                rounds += 1.0;
                active += self.map.active.len() as f64;
                self.activity = active / rounds;
            }
            done += count;
            self.into_round = (self.into_round + count as usize) % ROUND;
        }
        if done == 0 { Err(StepError::OutOfMemory) } else { Ok(done) }
    }

    /// Returns what the last rounds cost for each generation.
    fn measured_cost(&self) -> Option<f64> {
        Some(cost(&self.rule, self.activity))
    }

    /// Returns the box around its tiles, and a hash of the active ones.
    fn summary(&self) -> Summary {
        let active = self.map.active.iter().map(|&index| &self.map.tiles[index as usize]);
        let hash = |tile: &Tile| {
            let words: &[u64] = bytemuck::must_cast_slice(&tile.rows);
            FxBuildHasher.hash_one((tile.corner, words))
        };
        Summary {
            occupied: self.map.extent,
            fingerprint: active.map(hash).fold(0, u64::wrapping_add),
        }
    }

    /// Returns the present generation's figures, measuring its round if that has not been done.
    fn figures(&mut self) -> Option<Figures> {
        let Self { map, rule, figures, tile_figures: by_tile, scratch, .. } = self;
        let measure = || rule.instructions.run(MeasureRound { map, rule, by_tile, scratch });
        Some(figures.get_or_insert_with(measure)[self.into_round])
    }

    /// Returns the cells, by running a copy of each tile as far into the round as it has come.
    fn pattern(&self) -> Pattern {
        let mut builder = Builder::default();
        let scratch = &mut Scratch::default();
        for tile in self.map.tiles.iter().filter(|tile| tile.has_cells || self.into_round > 0) {
            let Some(mut square) = with_border::<u64>(&self.map.tiles, tile) else { continue };
            if self.into_round > 0 {
                self.rule.step(&mut square, [0, self.into_round], scratch);
            }
            let words: &mut [u64] = bytemuck::must_cast_slice_mut(&mut square);
            let rows = &mut words[ROUND - self.into_round..][..SIDE];
            rows.iter_mut().for_each(|row| *row = (*row & OWN) >> ROUND);
            builder.add_rows(tile.corner[0] as i64, tile.corner[1] as i64, rows);
        }
        builder.finish()
    }
}
