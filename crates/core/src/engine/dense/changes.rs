//! The cells of a rule with many states, of which only those beside a change are stepped.
//!
//! A cell can change only if it or a neighbour changed in the generation before. So where few cells
//! change, as with an ant on a large trail, a list of them is far cheaper than stepping the area.
//!
//! The cells are bytes, in square chunks that are made as they are needed. Each chunk is stored
//! with a copy of the ring of cells around it, so that a cell's neighbours are always at the same
//! offsets.

use rustc_hash::FxHashMap;

use super::grid::{Estimate, Grid, STEP_COST, Summary};
use super::region::Extent;
use crate::engine::costs;
use crate::engine::interface::StepError;
use crate::engine::limits::Limits;
use crate::engine::logic::activity::{changing_share, tiles_of};
use crate::engine::logic::cache::RuleCache;
use crate::engine::settings::Settings;
use crate::engine::setup::Setup;
use crate::model::board::Board;
use crate::model::pattern::tile::{self, TILE_SIDE};
use crate::model::pattern::{Builder, Pattern};

/// The side of a chunk with its ring.
const STRIDE: usize = 64;
/// The side of a chunk's own cells.
const SIDE: usize = STRIDE - 2;
/// The bytes of a chunk.
const CHUNK: usize = STRIDE * STRIDE;

/// The cells of a region of the infinite plane.
pub(super) struct ChangeList {
    settings: Settings,
    rule: RuleCache,
    /// The offsets of the cells that a change affects, the cell itself included.
    affected: Vec<(isize, isize)>,
    chunks: Chunks,
    candidates: Candidates,
    /// The index and the next state of each cell that changes in this generation.
    changes: Vec<(usize, u8)>,
    /// The sum of a hash of each cell.
    fingerprint: u64,
    /// The mean number of candidates in each generation of the last step.
    activity: f64,
}

/// The chunks, one after another in an array.
struct Chunks {
    /// The cells, and a spare byte at the end, so that four can be read from any index.
    cells: Vec<u8>,
    /// Each chunk's column and row.
    places: Vec<[usize; 2]>,
    by_place: FxHashMap<[usize; 2], usize>,
    /// The box around all the chunks.
    extent: Extent,
}

impl Chunks {
    /// Returns the index of the cell (x, y) in the chunk at `place`, and makes that chunk if need
    /// be. The cell may be in the chunk's ring.
    fn index_in(&mut self, place: [usize; 2], [x, y]: [usize; 2]) -> usize {
        let [left, top] = place.map(|at| at * SIDE);
        let chunk = *self.by_place.entry(place).or_insert(self.places.len());
        if chunk == self.places.len() {
            self.places.push(place);
            self.cells.resize(self.cells.len() + CHUNK, 0);
            for offset in [0, SIDE - 1] {
                self.extent.add_column(left + offset);
                self.extent.add_row(top + offset);
            }
        }
        chunk * CHUNK + (y + 1 - top) * STRIDE + (x + 1 - left)
    }

    /// Returns the index of a cell in its own chunk.
    fn index_of(&mut self, cell: [usize; 2]) -> usize {
        self.index_in(cell.map(|at| at / SIDE), cell)
    }

    /// Returns the x and y of the cell at an index.
    fn cell_at(&self, index: usize) -> [usize; 2] {
        let [column, row] = self.places[index / CHUNK];
        [column * SIDE + index % STRIDE - 1, row * SIDE + index % CHUNK / STRIDE - 1]
    }
}

/// Estimates what a pattern would cost as a list of changes, unless that cannot hold it.
pub(super) fn estimate(setup: &Setup, pattern: &Pattern, odd: bool) -> Option<Estimate> {
    let Setup { rule, board, .. } = setup;
    (rule.range() == 1 && rule.is_same_everywhere() && *board == Board::INFINITE).then_some(())?;
    let population = pattern.count() as f64;
    (pattern.level < 30).then_some(())?;
    let (tiles, distinct) = tiles_of(pattern);
    let candidates =
        costs::CANDIDATES_PER_CHANGE * population * changing_share(&distinct, rule, odd);
    Some(Estimate {
        generation: costs::CHANGE_LIST_OVERHEAD + costs::CANDIDATE * candidates,
        loading: costs::LOAD_OVERHEAD
            + costs::LOAD_CHANGE_LIST * population
            + costs::LOAD_CHUNKS * tiles,
        bytes: 0.0,
        threads: 1,
    })
}

impl ChangeList {
    /// Loads `pattern`, whose cells are well inside the region and are counted from its top-left.
    /// Returns `None` if there is too little memory.
    pub(super) fn new(setup: &Setup, pattern: &Pattern) -> Option<Self> {
        let neighbours = setup.rule.neighbours().into_iter().chain([(0, 0)]);
        let mut list = Self {
            settings: setup.settings,
            rule: RuleCache::new(&setup.rule, false),
            affected: neighbours.map(|(dx, dy)| (-dx as isize, -dy as isize)).collect(),
            chunks: Chunks {
                cells: vec![0],
                places: Vec::new(),
                by_place: FxHashMap::default(),
                extent: Extent::EMPTY,
            },
            candidates: Candidates::default(),
            changes: Vec::new(),
            fingerprint: 0,
            activity: 0.0,
        };
        let corner = [i64::try_from(&pattern.left).ok()?, i64::try_from(&pattern.top).ok()?];
        for band in pattern.bands() {
            for ((left, planes), y) in
                band.tiles().flat_map(|tile| (0..TILE_SIDE).map(move |y| (tile, y)))
            {
                for x in tile::set_bits(tile::occupied(planes, y)) {
                    let index = list.chunks.index_of([
                        (corner[0] + left) as usize + x,
                        (corner[1] + band.y) as usize + y,
                    ]);
                    list.set(index, tile::state_at(planes, x, y));
                }
                list.fits_in_memory().then_some(())?;
            }
        }
        // The first generation looks at every cell, which says nothing about the later ones.
        list.find_changes();
        for (index, _) in std::mem::take(&mut list.changes) {
            list.candidates.add(std::iter::once(index), list.chunks.cells.len());
        }
        Some(list)
    }

    /// Says whether there is memory for its arrays to double.
    fn fits_in_memory(&self) -> bool {
        self.settings.allows((4 * self.chunks.cells.len() + 48 * self.candidates.count) as f64)
    }

    /// Lists the candidates that do change, and leaves no candidates.
    fn find_changes(&mut self) {
        let Self { chunks: Chunks { cells, .. }, candidates, rule, changes, .. } = self;
        changes.resize(candidates.count, (0, 0));
        let mut count = 0;
        for &index in &candidates.indices[..candidates.count] {
            candidates.has[index] = false;
            let around = &cells[index - STRIDE - 1..][..2 * STRIDE + 4];
            let row = |y: usize| bytemuck::pod_read_unaligned::<u32>(&around[y * STRIDE..][..4]);
            let next = rule.next_state([row(0).to_le(), row(1).to_le(), row(2).to_le()]);
            // Whether a cell changes is hard to predict, so there is no branch on it.
            changes[count] = (index, next);
            count += usize::from(next != around[STRIDE + 1]);
        }
        changes.truncate(count);
        candidates.count = 0;
    }

    /// Sets a cell and its copies, and makes candidates of the cells that it affects.
    #[inline(always)]
    fn set(&mut self, index: usize, state: u8) {
        let old = std::mem::replace(&mut self.chunks.cells[index], state);
        let mixed = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let change = (mixed ^ mixed >> 29).wrapping_mul(u64::from(state).wrapping_sub(old.into()));
        self.fingerprint = self.fingerprint.wrapping_add(change);
        let is_inner = |at: usize| (2..SIDE).contains(&at);
        if is_inner(index % STRIDE) && is_inner(index % CHUNK / STRIDE) {
            let neighbours = self.affected.iter().map(|&by| index.wrapping_add_signed(offset(by)));
            self.candidates.add(neighbours, self.chunks.cells.len());
        } else {
            self.set_copies(index, state);
        }
    }

    /// Copies a cell at its chunk's edge to the chunks beside it, and makes candidates of the cells
    /// that it affects.
    #[inline(never)]
    fn set_copies(&mut self, index: usize, state: u8) {
        let [x, y] = self.chunks.cell_at(index);
        let is_own = |at: usize| (1..=SIDE).contains(&at);
        for &(dx, dy) in &self.affected {
            let mut neighbour = index.wrapping_add_signed(offset((dx, dy)));
            if !(is_own(neighbour % STRIDE) && is_own(neighbour % CHUNK / STRIDE)) {
                neighbour =
                    self.chunks.index_of([x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)]);
                self.chunks.cells[neighbour.wrapping_add_signed(-offset((dx, dy)))] = state;
            }
            self.candidates.add(std::iter::once(neighbour), self.chunks.cells.len());
        }
    }
}

/// Returns how far apart the indices are of two cells of one chunk.
#[inline(always)]
fn offset((dx, dy): (isize, isize)) -> isize {
    dy * STRIDE as isize + dx
}

/// The indices of the cells that may change in the next generation.
#[derive(Default)]
struct Candidates {
    /// The indices, and then room for more.
    indices: Vec<usize>,
    count: usize,
    /// For each index, whether it is one of them.
    has: Vec<bool>,
}

impl Candidates {
    /// Adds up to nine indices, each less than `limit`, unless they are there already.
    #[inline(always)]
    fn add(&mut self, new: impl Iterator<Item = usize>, limit: usize) {
        if self.has.len() < limit || self.indices.len() < self.count + 9 {
            self.has.resize(self.has.len().max(limit), false);
            self.indices.resize(self.indices.len().max(2 * self.count + 9), 0);
        }
        let indices = &mut self.indices[..];
        let has = &mut self.has[..];
        let mut count = self.count;
        for index in new {
            indices[count] = index;
            count += usize::from(!std::mem::replace(&mut has[index], true));
        }
        self.count = count;
    }
}

impl Grid for ChangeList {
    /// Runs generations until they have taken a few milliseconds.
    fn advance(&mut self, most: u64, _: bool, _: &Limits) -> Result<u64, StepError> {
        let mut done = 0;
        let mut candidates = 0;
        while done < most
            && (candidates as f64) < STEP_COST / costs::CANDIDATE
            && self.fits_in_memory()
        {
            done += 1;
            candidates += self.candidates.count;
            self.find_changes();
            while let Some((index, state)) = self.changes.pop() {
                self.set(index, state);
            }
        }
        self.activity = candidates as f64 / done.max(1) as f64;
        if done == 0 { Err(StepError::OutOfMemory) } else { Ok(done) }
    }

    /// Returns what the last step's generations cost.
    fn measured_cost(&self) -> Option<f64> {
        Some(costs::CHANGE_LIST_OVERHEAD + costs::CANDIDATE * self.activity)
    }

    /// Returns the box around its chunks, and the hash that it keeps up to date.
    fn summary(&self) -> Summary {
        Summary { occupied: self.chunks.extent, fingerprint: self.fingerprint }
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        let mut builder = Builder::default();
        for (&[column, row], chunk) in
            self.chunks.places.iter().zip(self.chunks.cells.chunks(CHUNK))
        {
            for (y, states) in (row * SIDE..).zip(chunk.chunks(STRIDE).skip(1).take(SIDE)) {
                builder.set_row((column * SIDE) as i64, y as i64, &states[1..=SIDE]);
            }
        }
        builder.finish()
    }
}
