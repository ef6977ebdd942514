//! The cells of a range rule, stored and stepped only where there are any.
//!
//! The region is divided into square sectors. The cells of each sector that has any are a *patch*:
//! an array of bytes that covers just their bounding box. A generation computes only the part of
//! each sector that is within range of some patch. So the cost follows the objects, and not the
//! space between them.

use std::ops::Range;
use std::sync::Arc;

use super::grid::{Grid, STEP_COST, Summary};
use super::region::{Extent, Joins, Region};
use crate::engine::counters::Event;
use crate::engine::interface::StepError;
use crate::engine::limits::Limits;
use crate::engine::logic::range::{CHUNK, RangeLogic, Workspace};
use crate::engine::setup::Setup;
use crate::model::pattern::tile::{self, TILE_SIDE};
use crate::model::pattern::{Builder, Pattern};
use crate::model::rule::Parity;

/// The least side of a sector. A larger one wastes less on its margin, and more on empty space.
const LEAST_SECTOR: i64 = 192;
/// The least cells to step, margins included, for each thread that shares a generation.
const CELLS_PER_THREAD: usize = 200_000;

/// A range along each axis.
type Area = [Range<i64>; 2];

/// The cells in a rectangle, row by row.
struct Patch {
    area: Area,
    cells: Vec<u8>,
}

/// A patch that affects a sector. Across a joined edge, it appears moved by an offset.
struct Influence {
    /// The sector's row and column.
    sector: [i64; 2],
    patch: usize,
    offset: [i64; 2],
    /// The part of the sector that it affects.
    area: Area,
}

/// One axis of the region.
struct Axis {
    side: i64,
    wraps: bool,
    sector_side: i64,
}

impl Axis {
    /// Wraps or clips a span to the region, and cuts it where sectors meet. Returns each piece's
    /// sector, how far wrapping moved it, and its span.
    fn pieces(&self, span: Range<i64>) -> impl Iterator<Item = (i64, i64, Range<i64>)> {
        let Range { mut start, end } =
            if self.wraps { span } else { span.start.max(0)..span.end.min(self.side) };
        std::iter::from_fn(move || {
            let first = (start < end).then(|| start.rem_euclid(self.side))?;
            let sector = first / self.sector_side;
            let offset = first - start;
            let last = ((sector + 1) * self.sector_side).min(self.side).min(end + offset);
            start = last - offset;
            Some((sector, offset, first..last))
        })
    }
}

/// The patches of a region whose edges are not twisted, under a rule that leaves empty space empty.
pub(super) struct Patches {
    setup: Setup,
    logic: Arc<RangeLogic>,
    /// The parity of the region's top-left cell.
    corner: Parity,
    axes: [Axis; 2],
    patches: Vec<Patch>,
    influences: Vec<Influence>,
    workspace: Workspace,
}

impl Patches {
    /// Loads `pattern`, whose tree starts at the region's top-left, unless there is too little
    /// memory.
    pub(super) fn new(
        setup: &Setup,
        logic: Arc<RangeLogic>,
        region: &Region,
        pattern: &Pattern,
    ) -> Option<Self> {
        let Joins::Straight { wraps_x, wraps_y } = region.joins else { return None };
        let sector_side = LEAST_SECTOR.max(4 * logic.range as i64);
        let axes = [(region.width, wraps_x), (region.height, wraps_y)].map(|(side, wraps)| Axis {
            side: side as i64,
            wraps,
            sector_side,
        });
        let mut patches = Vec::new();
        let mut bytes = 0.0;
        setup.settings.allows(pattern.count() as f64).then_some(())?;
        for band in pattern.bands() {
            for (left, planes) in band.tiles() {
                let mut cells = [0; TILE_SIDE * TILE_SIDE];
                for y in 0..TILE_SIDE {
                    for x in tile::set_bits(tile::occupied(planes, y)) {
                        cells[y * TILE_SIDE + x] = tile::state_at(planes, x, y);
                    }
                }
                let area = [left, band.y].map(|first| first..first + TILE_SIDE as i64);
                let patch = Patch::cropped(&cells, TILE_SIDE, &area)?;
                bytes += (size_of::<Patch>() + patch.cells.len()) as f64;
                patches.push(setup.settings.allows(bytes).then_some(patch)?);
            }
        }
        Some(Self {
            setup: setup.clone(),
            logic,
            corner: region.corner(),
            axes,
            patches,
            influences: Vec::new(),
            workspace: Workspace::default(),
        })
    }

    /// Lists where each patch can affect the next generation, in order of sector.
    fn list_influences(&mut self) {
        let range = self.logic.range as i64;
        self.influences.clear();
        for (patch, Patch { area: [xs, ys], .. }) in self.patches.iter().enumerate() {
            for (row, dy, ys) in self.axes[1].pieces(ys.start - range..ys.end + range) {
                for (column, dx, xs) in self.axes[0].pieces(xs.start - range..xs.end + range) {
                    let sector = [row, column];
                    let offset = [dx, dy];
                    let area = [xs, ys.clone()];
                    self.influences.push(Influence { sector, patch, offset, area });
                }
            }
        }
        self.influences.sort_unstable_by_key(|influence| influence.sector);
    }

    /// Runs one generation, and returns how many cells it computed. After an error nothing has
    /// changed.
    fn step(&mut self, odd: bool, limits: &Limits) -> Result<usize, StepError> {
        self.list_influences();
        let corner = Parity { generation: odd, ..self.corner };
        let Self { setup, logic, patches, influences, workspace, .. } = self;
        let sectors = || influences.chunk_by(|a, b| a.sector == b.sector);
        let sizes = || sectors().map(|sector| size(&affected_area(sector, patches, logic)));
        let cells: usize = sizes().map(|[width, height]| width * height).sum();
        let largest = sizes().map(|[width, height]| logic.bytes(width, height)).max().unwrap_or(0);
        let most_threads = (cells / CELLS_PER_THREAD).min(sectors().count());
        let threads = if most_threads < 2 { 1 } else { most_threads.min(setup.threads.count()) };
        // The old patches lie within the cells to be computed, so they take no more than the new
        // ones.
        if !setup
            .settings
            .allows((2 * cells + threads * largest + size_of_val(&influences[..])) as f64)
        {
            return Err(StepError::OutOfMemory);
        }
        let step_sector = |workspace: &mut Workspace, sector: &[Influence]| {
            step_sector(logic, patches, sector, workspace, corner)
        };
        let mut next = Vec::with_capacity(patches.len());
        let per_check = (STEP_COST as usize / largest.max(1)).max(1) * threads;
        let mut remaining = sectors().peekable();
        loop {
            let batch = remaining.by_ref().take(per_check);
            if threads > 1 {
                let batch: Vec<_> = batch.collect();
                let parts = setup.threads.run(true, |workers| {
                    setup.counters.record_if(workers.are_several, Event::ThreadedStep);
                    workers.map(batch.chunks(batch.len().div_ceil(threads)), |part| {
                        let workspace = &mut Workspace::default();
                        part.iter().filter_map(|it| step_sector(workspace, it)).collect::<Vec<_>>()
                    })
                });
                next.extend(parts.into_iter().flatten());
            } else {
                next.extend(batch.filter_map(|sector| step_sector(workspace, sector)));
            }
            if remaining.peek().is_none() {
                *patches = next;
                return Ok(cells);
            }
            if limits.should_stop() {
                return Err(StepError::Cancelled);
            }
        }
    }
}

/// Returns the width and height of an area.
fn size(area: &Area) -> [usize; 2] {
    area.each_ref().map(|span| (span.end - span.start) as usize)
}

/// Returns the box around the affected parts of one sector, less what is too far from all its
/// patches to be born. It may be empty.
fn affected_area(sector: &[Influence], patches: &[Patch], logic: &RangeLogic) -> Area {
    let birth_range = logic.birth_range as i64;
    [0, 1].map(|axis| {
        let (mut start, mut end) = (i64::MAX, i64::MIN);
        let mut cells_start = i64::MAX;
        let mut cells_end = i64::MIN;
        for Influence { patch, offset, area, .. } in sector {
            let cells = &patches[*patch].area[axis];
            (start, end) = (start.min(area[axis].start), end.max(area[axis].end));
            cells_start = cells_start.min(cells.start + offset[axis]);
            cells_end = cells_end.max(cells.end + offset[axis]);
        }
        let start = start.max(cells_start - birth_range);
        start..end.min(cells_end + birth_range).max(start)
    })
}

/// Computes the next generation of one sector, and returns its patch if it has any cells.
fn step_sector(
    logic: &RangeLogic,
    patches: &[Patch],
    sector: &[Influence],
    workspace: &mut Workspace,
    corner: Parity,
) -> Option<Patch> {
    let area = affected_area(sector, patches, logic);
    let range = logic.range as i64;
    let [width, height] = Some(size(&area)).filter(|size| !size.contains(&0))?;
    logic.prepare(workspace, width, height);
    for Influence { patch, offset, .. } in sector {
        let input = [0, 1].map(|axis| {
            area[axis].start - range - offset[axis]..area[axis].end + range - offset[axis]
        });
        patches[*patch].copy_into(&mut workspace.input, workspace.stride, &input);
    }
    logic.step(workspace, corner.moved(area[0].start, area[1].start));
    Patch::cropped(&workspace.output, workspace.stride, &area)
}

impl Patch {
    /// Makes a patch of the nonzero cells of `area`, whose rows are `stride` apart. The stride is a
    /// multiple of `CHUNK`.
    fn cropped(cells: &[u8], stride: usize, area: &Area) -> Option<Self> {
        let [width, height] = size(area);
        let chunks = cells[..height * stride].as_chunks::<CHUNK>().0;
        let stride_chunks = stride / CHUNK;
        let mut occupied = Extent::EMPTY;
        for (column, left) in (0..width).step_by(CHUNK).enumerate() {
            let mask = u128::MAX >> (8 * (left + CHUNK).saturating_sub(width));
            let row = |y: &usize| u128::from_le_bytes(chunks[y * stride_chunks + column]) & mask;
            let Some(top) = (0..height).find(|y| row(y) != 0) else { continue };
            let bottom = (top..height).rfind(|y| row(y) != 0)? + 1;
            let any = (top..bottom).fold(0, |any, y| any | row(&y));
            occupied.add_column(left + any.trailing_zeros() as usize / 8);
            occupied.add_column(left + any.ilog2() as usize / 8);
            occupied.add_row(top);
            occupied.add_row(bottom - 1);
        }
        let xs = occupied.left..occupied.right;
        let ys = occupied.top..occupied.bottom;
        let mut kept = Vec::with_capacity(Some(xs.len() * ys.len()).filter(|&size| size > 0)?);
        ys.clone().for_each(|y| kept.extend_from_slice(&cells[y * stride..][xs.clone()]));
        let moved = |span: Range<usize>, by: i64| by + span.start as i64..by + span.end as i64;
        Some(Self { area: [moved(xs, area[0].start), moved(ys, area[1].start)], cells: kept })
    }

    /// Copies its cells that lie within `area` into an array for that area, whose rows are `stride`
    /// apart.
    fn copy_into(&self, target: &mut [u8], stride: usize, area: &Area) {
        let shared = |axis: usize| {
            self.area[axis].start.max(area[axis].start)..self.area[axis].end.min(area[axis].end)
        };
        let xs = shared(0);
        let [own_width, _] = size(&self.area);
        let Ok(width @ 1..) = usize::try_from(xs.end - xs.start) else { return };
        for y in shared(1) {
            let index = |area: &Area, stride| {
                (y - area[1].start) as usize * stride + (xs.start - area[0].start) as usize
            };
            target[index(area, stride)..][..width]
                .copy_from_slice(&self.cells[index(&self.area, own_width)..][..width]);
        }
    }
}

impl Grid for Patches {
    /// Runs generations until they have taken a few milliseconds. Only the first can fail.
    fn advance(&mut self, most: u64, odd: bool, limits: &Limits) -> Result<u64, StepError> {
        let mut cells = self.step(odd, limits)?;
        let mut done = 1;
        while done < most && (cells as f64) < STEP_COST / 4.0 {
            let never_cancel = &Limits::default();
            let Ok(more) = self.step(odd ^ (done % 2 == 1), never_cancel) else { break };
            cells += more;
            done += 1;
        }
        Ok(done)
    }

    /// Summarises each patch.
    fn summary(&self) -> Summary {
        let mut summary = Summary::EMPTY;
        for Patch { area: [xs, ys], cells } in &self.patches {
            summary.mix((xs, ys, cells));
            for (x, y) in [(xs.start, ys.start), (xs.end - 1, ys.end - 1)] {
                summary.occupied.add_column(x as usize);
                summary.occupied.add_row(y as usize);
            }
        }
        summary
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        let mut builder = Builder::default();
        for Patch { area, cells } in &self.patches {
            for (y, row) in area[1].clone().zip(cells.chunks(size(area)[0])) {
                builder.set_row(area[0].start, y, row);
            }
        }
        builder.finish()
    }
}
