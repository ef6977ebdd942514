//! Loads a soup, runs it round by round, and reads it back.

use std::hash::BuildHasher;

use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::area::Area;
use super::bitmap::{Bitmap, INSIDE, SIDE};
use super::islands::{Island, SmallIslands};
use super::round::{self, PADDING, ROUND};
use super::ships::Ships;
use crate::engine::costs;
use crate::engine::counters::Event;
use crate::engine::dense::Dense;
use crate::engine::interface::{Engine, Step, StepError};
use crate::engine::limits::Limits;
use crate::engine::logic::Logic;
use crate::engine::logic::counting::{CountRule, Counts, Life};
use crate::engine::setup::Setup;
use crate::engine::simd::{Bits512, Kernel, Vector};
use crate::model::board::Board;
use crate::model::pattern::{Builder, Pattern};

/// The most areas, and the most ships. Each is compared with all the others, so a pattern with more
/// is better run by another engine.
const MOST_PARTS: usize = 200;
/// The most rounds in one step.
const MOST_ROUNDS: u64 = 64;
/// The most rounds in a run, which keeps the ships' positions within 32 bits.
const LONGEST_RUN: u64 = 1 << 26;
/// The memory that the engine takes.
const BYTES: f64 = 6e5;
/// The bitmap's column and row for the cell (0, 0).
const ORIGIN: i32 = SIDE / 2;

/// The soup engine.
pub(in crate::engine) struct SoupEngine {
    setup: Setup,
    /// The rule, unless it is Conway's.
    counts: Option<Counts>,
    bitmap: Bitmap,
    ships: Ships,
    /// The areas that changed in the last round.
    changes: Vec<Area>,
    /// Whether the pattern has outgrown the engine. It can still be read.
    is_outgrown: bool,
    rounds_run: u64,
    /// The rows that the present step has run for a round.
    rows_run: usize,
    /// Room for the rows of all the areas, and for the areas that they change.
    column: Vec<Bits512>,
    found: Vec<Area>,
}

impl SoupEngine {
    /// Loads a pattern, if it is small and on the plane, and its rule is totalistic and does not
    /// alternate.
    pub(in crate::engine) fn new(setup: &Setup, pattern: &Pattern) -> Option<Self> {
        let counts = match setup.compiled.as_ref()?.at(false) {
            Logic::Life => None,
            Logic::Counts(counts) => Some(*counts),
            Logic::Circuit(_) => return None,
        };
        (!setup.rule.alternates() && setup.board == Board::INFINITE).then_some(())?;
        setup.settings.allows(BYTES).then_some(())?;
        let mut engine = Self {
            setup: setup.clone(),
            counts,
            bitmap: Bitmap::new(),
            ships: Default::default(),
            changes: Vec::new(),
            is_outgrown: false,
            rounds_run: 0,
            rows_run: 0,
            column: Vec::new(),
            found: Default::default(),
        };
        engine.reload(pattern).map(|()| engine)
    }

    /// Hashes the areas that changed in the last round, in any order.
    pub(in crate::engine) fn hash_of_changes(&self) -> u64 {
        self.changes.iter().map(|area| FxBuildHasher.hash_one(area)).fold(0, u64::wrapping_add)
    }

    /// Runs one round. Returns `None` if the engine cannot run the next.
    #[inline(always)]
    fn run_round<V: Vector>(&mut self, rule: impl CountRule) -> Option<()> {
        let Self { bitmap, ships, changes, column, found, .. } = self;
        // An area takes at most 72 rows.
        column.resize(column.len().max(9 * changes.len() + PADDING), Bits512::default());
        let column: &mut [V] = bytemuck::must_cast_slice_mut(column);
        let mut start = 0;
        round::step(rule, bitmap, changes, column);
        for area in changes.drain(..) {
            round::store(bitmap, area, &mut column[start..], found);
            start += round::vectors_for::<V>(area);
        }
        self.rows_run += start * V::LANES;
        self.rounds_run += 1;
        ships.advance();
        for area in found.drain(..) {
            if ships.take::<V>(rule, bitmap, area, self.rounds_run).is_none() {
                round::add_area(changes, area);
            }
        }
        ships.put_back::<V>(bitmap, changes)?;
        let has_few_parts = changes.len().max(ships.list.len()) <= MOST_PARTS;
        (has_few_parts && INSIDE.contains(bitmap.used)).then_some(())
    }
}

/// A kernel that runs up to so many rounds, and returns how many it ran.
struct Rounds<'a, R>(&'a mut SoupEngine, R, u64);

impl<R: CountRule> Kernel for Rounds<'_, R> {
    type Output = u64;

    /// Runs the rounds, and stops early if the pattern outgrows the engine.
    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        let Self(engine, rule, most) = self;
        let mut done = 0;
        while done < most && !engine.is_outgrown {
            engine.is_outgrown = engine.run_round::<V>(rule).is_none();
            done += 1;
        }
        done
    }
}

/// A kernel that counts the cells on a bitmap.
struct Count<'a>(&'a Bitmap);

impl Kernel for Count<'_> {
    type Output = u64;

    /// Counts, in a loop that the compiler vectorises.
    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        let mut count = 0;
        for strip in self.0.used_strips() {
            for word in self.0.used_rows(strip) {
                count += u64::from(word.count_ones());
            }
        }
        count
    }
}

impl Engine for SoupEngine {
    /// Runs some rounds, or hands less than a round to the dense engine. It reports a pattern that
    /// has outgrown it as a lack of memory.
    fn step(&mut self, most: &BigUint, odd: bool, limits: &Limits) -> Result<Step, StepError> {
        if self.is_outgrown || self.rounds_run > LONGEST_RUN {
            return Err(StepError::OutOfMemory);
        }
        let rounds = MOST_ROUNDS.min(u64::try_from(most).unwrap_or(u64::MAX) / ROUND as u64);
        if rounds == 0 {
            let mut dense = Dense::new(&self.setup, self.pattern());
            let step = dense.step(most, odd, limits)?;
            return self.reload(&dense.pattern()).map(|()| step).ok_or(StepError::OutOfMemory);
        }
        self.setup.counters.record(Event::SoupStep);
        let instructions = self.setup.instructions;
        let rounds = match self.counts {
            Some(counts) => instructions.run(Rounds(self, counts, rounds)),
            None => instructions.run(Rounds(self, Life, rounds)),
        };
        let rule = if self.counts.is_some() { costs::TOTALISTIC } else { costs::LIFE };
        let cost =
            costs::soup_rounds(rounds, std::mem::take(&mut self.rows_run), rule, instructions);
        Ok(Step { generations: (rounds * ROUND as u64).into(), cost })
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        let mut builder = Builder::default();
        let top = i64::from(self.bitmap.used.top - ORIGIN);
        for strip in self.bitmap.used_strips() {
            builder.add_rows(
                64 * strip as i64 - i64::from(ORIGIN),
                top,
                self.bitmap.used_rows(strip),
            );
        }
        for ship in &self.ships.list {
            let [x, y] = [ship.area.left, ship.area.top].map(|at| i64::from(at - ORIGIN));
            builder.add_rows(x, y, &ship.shape.map(u64::from));
        }
        builder.finish()
    }

    /// Counts the cells of the bitmap and of the ships.
    fn population(&self) -> Option<u64> {
        let ships = self.ships.list.iter().flat_map(|ship| ship.shape).map(u16::count_ones);
        Some(self.setup.instructions.run(Count(&self.bitmap)) + u64::from(ships.sum::<u32>()))
    }

    /// Lists the islands of the bitmap and the ships, once nothing else is changing.
    fn islands(&self) -> Option<Vec<Island>> {
        self.changes.is_empty().then_some(())?;
        let mut islands = match self.counts {
            Some(counts) => self.setup.instructions.run(SmallIslands(counts, &self.bitmap)),
            None => self.setup.instructions.run(SmallIslands(Life, &self.bitmap)),
        };
        islands.extend(self.ships.list.iter().map(Island::of_ship));
        for island in &mut islands {
            island.corner = island.corner.map(|at| at - i64::from(ORIGIN));
        }
        let count = islands.iter().map(|island| island.now.count()).sum();
        (self.population() == Some(count)).then_some(islands)
    }

    /// Replaces the cells, unless they are too far from the origin.
    fn reload(&mut self, pattern: &Pattern) -> Option<()> {
        // A pattern that has died may be a tree that lies anywhere.
        let pattern = if pattern.is_empty() { &Pattern::new() } else { pattern };
        let [left, top] = [&pattern.left, &pattern.top].map(|at| i16::try_from(at).ok());
        let [left, top] = [left?, top?].map(|at| i32::from(at) + ORIGIN);
        (pattern.level <= 12).then_some(())?;
        let mut parts = Vec::new();
        for band in pattern.bands() {
            for (x, planes) in band.tiles() {
                parts.extend(quarters([left + x as i32, top + band.y as i32], &planes[0]));
            }
        }
        (parts.len() <= MOST_PARTS && parts.iter().all(|part| INSIDE.contains(part.0)))
            .then_some(())?;
        self.bitmap.clear();
        self.ships.list.clear();
        self.changes.clear();
        self.is_outgrown = false;
        self.rounds_run = 0;
        for (area, rows) in parts {
            self.bitmap.add(area, rows)?;
            self.changes.push(area);
        }
        Some(())
    }
}

/// Lists the quarters of a tile that have cells: the box around each one's cells, and the rows from
/// that box's top-left. The tile starts at `corner`.
fn quarters(corner: [i32; 2], tile: &[u64; 64]) -> impl Iterator<Item = (Area, [u64; 32])> {
    (0..4).filter_map(move |quarter| {
        let mask = 0xffff_ffff << (quarter % 2 * 32);
        let top = quarter / 2 * 32;
        let (mut columns, mut rows) = (0, 0);
        for (y, word) in tile.iter().enumerate().skip(top).take(32) {
            (columns, rows) = (columns | word & mask, rows | u64::from(word & mask != 0) << y);
        }
        let (x, y) = (Some(columns).filter(|&it| it != 0)?.trailing_zeros(), rows.trailing_zeros());
        let row = |index: usize| tile.get(y as usize + index).map_or(0, |word| (word & mask) >> x);
        Some((Area::around(corner, columns, rows), std::array::from_fn(row)))
    })
}
