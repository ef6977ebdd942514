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
use crate::engine::simd::{LOW_BITS, Vector};
use crate::model::board::Board;
use crate::model::pattern::tile::{self, Plane, TILE_SIDE};
use crate::model::pattern::{Builder, Pattern};
use crate::model::rule::Rule;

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
    /// How far from a cell's index are those of the other cells that it affects.
    affected: Vec<isize>,
    /// For each state, a byte for each of those cells. A change to a state with the same byte makes no
    /// difference to that cell.
    classes: Box<[u64; 256]>,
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

/// Returns each state's class as each of some neighbours, in a byte for each.
fn classes(rule: &Rule, neighbours: &[(i32, i32)]) -> Box<[u64; 256]> {
    let low_bits = LOW_BITS.unbounded_shr(64 - 8 * neighbours.len() as u32);
    let mut words = Box::new(std::array::from_fn(|state| state as u64 * low_bits));
    let Some(tree) = rule.decision_tree(false) else { return words };
    for (input, classes) in tree.inputs.iter().zip(tree.classes()) {
        let Some(byte) = neighbours.iter().position(|at| at == input) else { continue };
        for (word, class) in words.iter_mut().zip(classes) {
            *word = *word & !(0xff << (8 * byte)) | u64::from(class) << (8 * byte);
        }
    }
    words
}

/// Lists the places of the bytes of a word that are not 0.
#[inline(always)]
fn nonzero_bytes(word: u64) -> impl Iterator<Item = usize> {
    tile::set_bits(LOW_BITS & !word.zero_bytes()).map(|bit| bit / 8)
}

impl ChangeList {
    /// Loads `pattern`, whose cells are well inside the region and are counted from its top-left.
    /// Returns `None` if there is too little memory.
    pub(super) fn new(setup: &Setup, pattern: &Pattern) -> Option<Self> {
        let neighbours = setup.rule.neighbours();
        let mut list = Self {
            settings: setup.settings,
            rule: RuleCache::new(&setup.rule, false),
            classes: classes(&setup.rule, &neighbours),
            affected: neighbours
                .iter()
                .map(|&(dx, dy)| -(dy as isize * STRIDE as isize + dx as isize))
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
                let start = [corner[0] + left, corner[1] + band.y + y as i64].map(|at| at as usize);
                list.add_row(start, planes, y);
                list.fits_in_memory().then_some(())?;
            }
        }
        // The first generation looks at every cell, which says nothing about the later ones.
        let count = list.find_changes();
        for &(index, _) in &list.changes[..count] {
            list.candidates.add(index, [], list.chunks.cells.len());
        }
        Some(list)
    }

    /// Sets the cells of the row `y` of a pattern's tile. That row starts at the square `start`.
    fn add_row(&mut self, start: [usize; 2], planes: &[Plane], y: usize) {
        let mut cells = tile::occupied(planes, y);
        while cells != 0 {
            let first = cells.trailing_zeros() as usize;
            let index = self.chunks.index_of([start[0] + first, start[1]]);
            let in_chunk = cells & ((1 << (SIDE + 1 - index % STRIDE)) - 1) << first;
            for x in tile::set_bits(in_chunk) {
                self.set(index + x - first, tile::state_at(planes, x, y));
            }
            cells ^= in_chunk;
        }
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
            let differences = self.classes[usize::from(old)] ^ self.classes[usize::from(state)];
            let neighbours = nonzero_bytes(differences)
                .map(|byte| index.wrapping_add_signed(self.affected[byte]));
            self.candidates.add(index, neighbours, self.chunks.cells.len());
        } else {
            self.set_copies(index, state);
        }
    }

    /// Copies a cell at its chunk's edge to the chunks beside it, and makes candidates of the cells
    /// that it affects.
    #[inline(never)]
    fn set_copies(&mut self, index: usize, state: u8) {
        let mut affected = [0; 8];
        for (neighbour, &by) in affected.iter_mut().zip(&self.affected) {
            *neighbour = self.chunks.own_index(index.wrapping_add_signed(by));
            self.chunks.cells[neighbour.wrapping_add_signed(-by)] = state;
        }
        let affected = affected.into_iter().take(self.affected.len());
        self.candidates.add(index, affected, self.chunks.cells.len());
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
    /// Adds a cell's index and those of up to eight neighbours, unless they are there already. Each is
    /// less than `limit`.
    #[inline(always)]
    fn add(&mut self, own: usize, neighbours: impl IntoIterator<Item = usize>, limit: usize) {
        if self.has.len() < limit || self.indices.len() < self.count + 9 {
            self.has.resize(self.has.len().max(limit), false);
            self.indices.resize(self.indices.len().max(2 * self.count + 9), 0);
        }
        let indices = &mut self.indices[..];
        let has = &mut self.has[..];
        let mut count = self.count;
        let mut add = |index: usize| {
            indices[count] = index;
            count += usize::from(!std::mem::replace(&mut has[index], true));
        };
        add(own);
        for index in neighbours {
            add(index);
        }
        self.count = count;
    }
}

impl Grid for ChangeList {
    /// Runs generations until they have taken a few milliseconds.
    fn advance(&mut self, most: u64, _: bool, _: &Limits) -> Result<u64, StepError> {
        let mut done = 0;
        let mut candidates = 0;
        let most_candidates = (STEP_COST / costs::CANDIDATE) as usize;
        while done < most && candidates < most_candidates && self.fits_in_memory() {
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
