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
    /// How far from a cell's index are those of the cells that it affects, itself included.
    affected: Vec<isize>,
    chunks: Chunks,
    candidates: Candidates,
    /// The index and the next state of each cell that changes in this generation, and then room for more.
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
    /// For each chunk, the 3×3 block of chunks around it, row by row, as far as they are known.
    neighbours: Vec<[Option<u32>; 9]>,
    /// The box around all the chunks.
    extent: Extent,
}

impl Chunks {
    /// Returns the number of the chunk in a column and row, and makes that chunk if need be.
    fn chunk_at(&mut self, place: [usize; 2]) -> usize {
        let chunk = *self.by_place.entry(place).or_insert(self.places.len());
        if chunk == self.places.len() {
            self.places.push(place);
            self.neighbours.push([None; 9]);
            self.cells.resize(self.cells.len() + CHUNK, 0);
            for offset in [0, SIDE - 1] {
                self.extent.add_column(place[0] * SIDE + offset);
                self.extent.add_row(place[1] * SIDE + offset);
            }
        }
        chunk
    }

    /// Returns the index of a cell in its own chunk.
    fn index_of(&mut self, [x, y]: [usize; 2]) -> usize {
        self.chunk_at([x / SIDE, y / SIDE]) * CHUNK + (y % SIDE + 1) * STRIDE + x % SIDE + 1
    }

    /// Returns the index in its own chunk of a cell that may be in another chunk's ring.
    #[inline(always)]
    fn own_index(&mut self, index: usize) -> usize {
        let (chunk, x, y) = (index / CHUNK, index % STRIDE, index % CHUNK / STRIDE);
        let [across, down] = [x, y].map(|at| usize::from(at > 0) + usize::from(at > SIDE));
        let owner = match self.neighbours[chunk][3 * down + across] {
            Some(owner) => owner as usize,
            None => self.link(chunk, [across, down]),
        };
        owner * CHUNK + (y + SIDE - down * SIDE) * STRIDE + x + SIDE - across * SIDE
    }

    /// Finds or makes one of the 3×3 chunks around a chunk, and remembers it.
    #[cold]
    fn link(&mut self, chunk: usize, [across, down]: [usize; 2]) -> usize {
        let [column, row] = self.places[chunk];
        let other = self.chunk_at([column + across - 1, row + down - 1]);
        self.neighbours[chunk][3 * down + across] = Some(other as u32);
        other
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
            affected: neighbours
                .map(|(dx, dy)| -(dy as isize * STRIDE as isize + dx as isize))
                .collect(),
            chunks: Chunks {
                cells: vec![0],
                places: Vec::new(),
                by_place: FxHashMap::default(),
                neighbours: Vec::new(),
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
        let count = list.find_changes();
        for &(index, _) in &list.changes[..count] {
            list.candidates.add(std::iter::once(index), list.chunks.cells.len());
        }
        Some(list)
    }

    /// Says whether there is memory for its arrays to double.
    fn fits_in_memory(&self) -> bool {
        self.settings.allows((4 * self.chunks.cells.len() + 48 * self.candidates.count) as f64)
    }

    /// Lists the candidates that do change, returns how many they are, and leaves no candidates.
    fn find_changes(&mut self) -> usize {
        let Self { chunks: Chunks { cells, .. }, candidates, rule, changes, .. } = self;
        if changes.len() < candidates.count {
            changes.resize(2 * candidates.count, (0, 0));
        }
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
        candidates.count = 0;
        count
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
            let neighbours = self.affected.iter().map(|&by| index.wrapping_add_signed(by));
            self.candidates.add(neighbours, self.chunks.cells.len());
        } else {
            self.set_copies(index, state);
        }
    }

    /// Copies a cell at its chunk's edge to the chunks beside it, and makes candidates of the cells
    /// that it affects.
    #[inline(never)]
    fn set_copies(&mut self, index: usize, state: u8) {
        let mut neighbours = [0; 9];
        for (neighbour, &by) in neighbours.iter_mut().zip(&self.affected) {
            *neighbour = self.chunks.own_index(index.wrapping_add_signed(by));
            self.chunks.cells[neighbour.wrapping_add_signed(-by)] = state;
        }
        let neighbours = neighbours.into_iter().take(self.affected.len());
        self.candidates.add(neighbours, self.chunks.cells.len());
    }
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
            for change in 0..self.find_changes() {
                let (index, state) = self.changes[change];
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
