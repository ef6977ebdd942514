//! Which cells are in view, and how large.
//!
//! A cell is a whole number of pixels wide, or a pixel a power of two of cells, so that every edge
//! is sharp. The position has no limit. For a hexagonal rule each row is half a cell to the left of
//! the one above, which puts a cell's six neighbours evenly around it. For a triangular rule the
//! rows are taller, and each triangle reaches halfway into the columns beside it.

use lifescope_core::picture::{CellShape, View};
use lifescope_core::{BigInt, Lattice, Parity, Pattern, Rect, Tiling, World};
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive};

use crate::area::{Pixel, Square, overlap, spanning, whole_area, with_margin};
use crate::script::Viewpoint;

/// The centre is a fixed-point number of cells, with this many bits after the point.
const FRACTION: u32 = 12;
/// The cell sizes that zooming steps through.
const SIZES: [u32; 14] = [1, 2, 3, 4, 6, 8, 11, 16, 22, 32, 44, 64, 90, 128];
/// The largest cell size that fitting chooses.
const LARGEST_FIT: u32 = 128;
/// The smallest cell size at which a triangle is drawn as one, and not as a rectangle.
const SMALLEST_TRIANGLE: u32 = 3;
/// The same for a hexagon.
const SMALLEST_HEXAGON: u32 = 5;
/// How far short of a whole step a script's zoom may be, and still be taken as that step.
const ZOOM_ALLOWANCE: f64 = 0.25;

/// Positions further than this many pixels from the view are clamped.
const FAR: i32 = 1 << 20;

/// The part of the plane in view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Camera {
    size: Pixel,
    centre: [BigInt; 2],
    /// A cell's side in pixels, which is 1 if `shrink` is above 0.
    cell_size: u32,
    /// A pixel's side is 2 to this power in cells.
    shrink: u32,
    tiling: Tiling,
    /// The area to keep fitted as the view is resized, until the user moves it.
    fitted: Option<Rect>,
    /// A smaller area to fit instead, if fitting `fitted` makes cells smaller than pixels.
    fallback: Option<Rect>,
}

impl Camera {
    /// Makes a camera that shows a world.
    pub fn showing(world: &World) -> Self {
        let mut camera = Self {
            size: [800, 800],
            centre: Default::default(),
            cell_size: 1,
            shrink: 0,
            tiling: Tiling::default(),
            fitted: None,
            fallback: None,
        };
        camera.show(world);
        camera
    }

    /// Returns the view's width and height.
    pub fn size(&self) -> Pixel {
        self.size
    }

    /// Returns the pixel in the middle of the view.
    pub fn middle(&self) -> Pixel {
        self.size.map(|side| side / 2)
    }

    /// Returns a cell's side in pixels, and 1 when cells are smaller than that.
    pub fn cell_size(&self) -> u32 {
        self.cell_size
    }

    /// Returns `n` such that a pixel is 2^`n` cells wide. It is 0 when a cell is a pixel or more.
    pub fn shrink(&self) -> u32 {
        self.shrink
    }

    /// Returns the shape of the cells.
    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// Returns the pixels from one column to the next, and from one row to the next.
    pub fn pitch(&self) -> Pixel {
        let side = self.cell_size as i32;
        [side, if self.tiling.lattice == Lattice::Triangular { (7 * side + 2) / 4 } else { side }]
    }

    /// Says whether a cell is a triangle that points up.
    pub fn points_up(&self, [x, y]: &Square) -> bool {
        self.tiling.points_up(Parity { generation: false, column: x.bit(0), row: y.bit(0) })
    }

    /// Says whether cells are triangles, and large enough to be drawn as such.
    pub fn shows_triangles(&self) -> bool {
        self.tiling.lattice == Lattice::Triangular && self.cell_size >= SMALLEST_TRIANGLE
    }

    /// Returns the shape that a cell is drawn in, which is a square if it is very small.
    pub fn shape(&self, points_up: bool) -> CellShape {
        let is_hexagonal = self.tiling.lattice == Lattice::Hexagonal;
        match self.shows_triangles() || (is_hexagonal && self.cell_size >= SMALLEST_HEXAGON) {
            true => CellShape::new(self.tiling.lattice, points_up),
            false => CellShape::Square,
        }
    }

    /// Returns the point, in pixels, that is some columns and rows from a cell's top-left pixel.
    pub(super) fn point_in(&self, corner: Pixel, offset: [f64; 2]) -> [f64; 2] {
        let pitch = self.pitch();
        [0, 1].map(|axis| f64::from(corner[axis]) + offset[axis] * f64::from(pitch[axis]))
    }

    /// Lists the corners of the cell with a top-left pixel, leaving `gap` pixels between cells.
    pub fn corners(
        &self,
        corner: Pixel,
        points_up: bool,
        gap: f64,
    ) -> impl Iterator<Item = [f64; 2]> {
        let shape = self.shape(points_up);
        let middle = shape.middle();
        let share = gap / f64::from(self.cell_size);
        shape.corners().map(move |at| {
            self.point_in(corner, [0, 1].map(|axis| at[axis] + (middle[axis] - at[axis]) * share))
        })
    }

    /// Returns the cell at a pixel.
    pub fn square_at(&self, [x, y]: Pixel) -> Square {
        let cell_size = BigInt::from(self.cell_size);
        let (row, down) = (self.origin(1) + y).div_mod_floor(&self.pitch()[1].into());
        let (column, across) = (self.origin(0) + x + self.stagger(&row)).div_mod_floor(&cell_size);
        let mut square = [column << self.shrink, row << self.shrink];
        if self.shows_triangles() {
            let within = [across, down].map(|at| at.to_i32().unwrap_or(0));
            square[0] += triangle_beside(within, self.pitch(), self.points_up(&square));
        }
        square
    }

    /// Returns the point, in pixels, that a script means by a column and a row. Whole numbers are
    /// the middle of a cell.
    pub fn point_of(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let stagger = if self.tiling.lattice == Lattice::Hexagonal { y / 2.0 } else { 0.0 };
        let at = [x - stagger + 0.5, y + 0.5];
        let Viewpoint { middle, .. } = self.viewpoint();
        [0, 1].map(|axis| {
            let pitch = f64::from(self.pitch()[axis]) / f64::from(self.shrink).exp2();
            f64::from(self.size[axis] / 2) + (at[axis] - middle[axis]) * pitch
        })
    }

    /// Returns a cell's top-left pixel, clamped if the cell is very far out of view.
    pub fn pixel_of(&self, square: &Square) -> Pixel {
        let [column, row] = square.each_ref().map(|at| at >> self.shrink);
        let x = column * self.cell_size - self.stagger(&row) - self.origin(0);
        [x, row * self.pitch()[1] - self.origin(1)].map(|at| {
            at.to_i32().unwrap_or(if at.is_negative() { -FAR } else { FAR }).clamp(-FAR, FAR)
        })
    }

    /// Returns the corners, clockwise from the top-left, of the part of an area in or near view.
    pub fn outline_of(&self, area: &Rect) -> Option<[Pixel; 4]> {
        let View { left, top, width, height, shrink } = self.view();
        let [x, y, width, height] =
            [left - 2, top - 2, (width + 4).into(), (height + 4).into()].map(|at| at << shrink);
        let part = overlap(area, &Rect { x, y, width, height })?;
        let (right, bottom) = (part.right(), part.bottom());
        let corners =
            [(&part.x, &part.y), (&right, &part.y), (&right, &bottom), (&part.x, &bottom)];
        Some(corners.map(|(x, y)| self.pixel_of(&[x.clone(), y.clone()])))
    }

    /// Says whether all of an area is in view.
    pub fn shows(&self, area: &Rect) -> bool {
        let (right, bottom) = (area.right(), area.bottom());
        let corners =
            [(&area.x, &area.y), (&right, &area.y), (&right, &bottom), (&area.x, &bottom)];
        corners.into_iter().all(|(x, y)| {
            let pixel = self.pixel_of(&[x.clone(), y.clone()]);
            (0..2).all(|axis| (0..=self.size[axis]).contains(&pixel[axis]))
        })
    }

    /// Returns the grid of sample points that covers the view.
    pub fn view(&self) -> View {
        let [left, top] = self.square_at([0, 0]).map(|at| at >> self.shrink);
        let [width, height] =
            [0, 1].map(|axis| (self.size[axis] / self.pitch()[axis]) as usize + 2);
        let (left, width) = match self.tiling.lattice {
            Lattice::Hexagonal => (left, width + height / 2 + 1),
            Lattice::Triangular => (left - 2, width + 4),
            Lattice::Square | Lattice::Blocks => (left, width),
        };
        View { left, top, width, height, shrink: self.shrink }
    }

    /// Returns how many pixels to the left a row of samples is moved.
    fn stagger(&self, row: &BigInt) -> BigInt {
        if self.tiling.lattice == Lattice::Hexagonal {
            (row * self.cell_size) >> 1
        } else {
            BigInt::ZERO
        }
    }

    /// Returns the upright rectangle that an area takes up once its rows are staggered.
    fn staggered(&self, area: &Rect) -> Rect {
        let mut upright = area.clone();
        if self.tiling.lattice == Lattice::Hexagonal {
            upright.x -= area.bottom() >> 1;
            upright.width += (&area.height >> 1) + 1;
        }
        upright
    }

    /// Changes the shape of the cells, keeping the same cells in the middle.
    pub fn set_tiling(&mut self, tiling: Tiling) {
        let before = std::mem::replace(&mut self.tiling, tiling).lattice;
        if before != tiling.lattice {
            let is_staggered = |lattice| i8::from(lattice == Lattice::Hexagonal);
            let shift =
                (&self.centre[1] >> 1_u8) * (is_staggered(before) - is_staggered(tiling.lattice));
            self.centre[0] += shift;
            self.resize(self.size);
        }
    }

    /// Returns the pixels from the plane's origin to the view's top-left, along one axis.
    fn origin(&self, axis: usize) -> BigInt {
        ((&self.centre[axis] * self.pitch()[axis]) >> (FRACTION + self.shrink))
            - self.size[axis] / 2
    }

    /// Sets the view's size.
    pub fn resize(&mut self, size: Pixel) {
        self.size = size.map(|side| side.clamp(1, 1 << 14));
        if let Some(area) = self.fitted.take() {
            let fallback = self.fallback.take();
            self.fit(area.clone());
            if let Some(fallback) = fallback.clone().filter(|_| self.shrink > 0) {
                self.fit(fallback);
            }
            self.fitted = Some(area);
            self.fallback = fallback;
        }
    }

    /// Shows a world's whole board. If that makes cells smaller than pixels, it shows the pattern.
    pub(crate) fn show(&mut self, world: &World) {
        let fallback = world.pattern().bounds().map_or(Rect::new(-10, -10, 20, 20), with_margin);
        self.fitted = Some(whole_area(world));
        self.fallback = Some(fallback);
        self.tiling = world.tiling();
        self.resize(self.size);
    }

    /// Moves the cells across the view.
    pub fn pan(&mut self, by: Pixel) {
        self.fitted = None;
        for (axis, pitch) in self.pitch().into_iter().enumerate() {
            self.centre[axis] -= (BigInt::from(by[axis]) << (FRACTION + self.shrink)) / pitch;
        }
    }

    /// Zooms in by `steps`, or out if negative, keeping in place what is at a pixel.
    pub fn zoom(&mut self, steps: i32, at: Option<Pixel>) {
        let offset = at.map_or([0, 0], |at| [0, 1].map(|axis| at[axis] - self.size[axis] / 2));
        self.pan(offset.map(|pixels| -pixels));
        for _ in 0..steps.unsigned_abs().min(64) {
            let larger = SIZES.into_iter().find(|&size| size > self.cell_size);
            let smaller = SIZES.into_iter().rfind(|&size| size < self.cell_size);
            match (steps > 0, smaller) {
                (true, _) if self.shrink > 0 => self.shrink -= 1,
                (true, _) => self.cell_size = larger.unwrap_or(self.cell_size),
                (false, Some(size)) => self.cell_size = size,
                (false, None) => self.shrink += 1,
            }
        }
        self.pan(offset);
    }

    /// Says whether it still shows what it was fitted to, as the user has not moved it since.
    pub fn is_fitted(&self) -> bool {
        self.fitted.is_some()
    }

    /// Puts a square in the middle of the view, at a cell size or, if that is 1, a shrink.
    pub fn look_at(&mut self, square: &Square, cell_size: u32, shrink: u32) {
        self.cell_size = cell_size.clamp(1, LARGEST_FIT);
        self.shrink = if self.cell_size == 1 { shrink.min(1 << 12) } else { 0 };
        self.fitted = None;
        self.centre_on(&spanning(square, square));
    }

    /// Returns the pixels for each cell.
    pub fn zoom_level(&self) -> f64 {
        f64::from(self.cell_size) / f64::from(self.shrink).exp2()
    }

    /// Returns where it looks.
    pub fn viewpoint(&self) -> Viewpoint {
        let in_cells = |at: &BigInt| at.to_f64().unwrap_or(0.0) / f64::from(1 << FRACTION);
        Viewpoint { middle: self.centre.each_ref().map(in_cells), zoom: self.zoom_level() }
    }

    /// Takes a viewpoint.
    pub fn look(&mut self, Viewpoint { middle, zoom }: Viewpoint) {
        self.centre = middle.map(fixed_point);
        self.set_zoom(zoom);
    }

    /// Takes a zoom as nearly as whole pixels allow. It rather shows more cells than fewer.
    pub fn set_zoom(&mut self, zoom: f64) {
        self.cell_size = ((zoom + ZOOM_ALLOWANCE) as u32).clamp(1, LARGEST_FIT);
        self.shrink = ((-zoom.log2() - ZOOM_ALLOWANCE).ceil() as u32).min(1 << 12);
        self.fitted = None;
    }

    /// Moves as far as it is from one viewpoint's middle to another's.
    pub fn move_between(&mut self, from: [f64; 2], to: [f64; 2]) {
        for axis in 0..2 {
            self.centre[axis] += fixed_point(to[axis]) - fixed_point(from[axis]);
        }
        self.fitted = None;
    }

    /// Fits a world's pattern in the view, with a little room around it.
    pub fn fit_pattern(&mut self, world: &World) {
        self.fit(world.pattern().bounds().map_or_else(|| whole_area(world), with_margin));
    }

    /// Shows live cells that are at least `size` pixels wide: the whole pattern if that fits, and
    /// otherwise those nearest to the middle of the view. An empty board is only zoomed.
    pub fn enlarge_cells_to(&mut self, size: u32, world: &World) {
        let middle = self.square_at(self.middle());
        let live = world.live_cells();
        let nearest = nearest_cell(live.pattern(), &middle);
        let is_in_view = |[x, y]: &Square| self.shows(&Rect::new(x - 1, y - 1, 3, 3));
        if self.cell_size() >= size && nearest.as_ref().is_none_or(is_in_view) {
            return;
        }
        self.fit_pattern(&live);
        if self.cell_size() < size {
            self.look_at(&nearest.unwrap_or(middle), size, 0);
        }
    }

    /// Shows all of `area`, as large as it will go.
    pub fn fit(&mut self, area: Rect) {
        let mut upright = self.staggered(&area);
        if self.tiling.lattice == Lattice::Triangular {
            (upright.width, upright.height) = (upright.width + 1, upright.height * 2);
        }
        let sides = [&upright.width, &upright.height].map(|side| side.clone().max(1.into()));
        // One pixel is left for the line that closes the grid.
        let room = self.size.map(|side| BigInt::from((side - 1).max(1)));
        let largest = (&room[0] / &sides[0]).min(&room[1] / &sides[1]);
        self.cell_size = largest.to_u32().unwrap_or(1).clamp(1, LARGEST_FIT);
        let halvings = |axis: usize| ((&sides[axis] - 1_u8) / &room[axis]).bits() as u32;
        self.shrink = halvings(0).max(halvings(1));
        self.centre_on(&area);
        self.fitted = Some(area);
        self.fallback = None;
    }

    /// Centres on `area`, zooming out if it would not all show.
    pub(crate) fn follow(&mut self, area: Rect) {
        let mut fitted = self.clone();
        fitted.fit(area.clone());
        if fitted.cell_size < self.cell_size || fitted.shrink > self.shrink {
            *self = fitted;
        }
        self.centre_on(&area);
        self.fitted = None;
    }

    /// Puts the middle of `area` in the middle of the view.
    fn centre_on(&mut self, area: &Rect) {
        let area = self.staggered(area);
        let doubled = [&area.x + area.right(), &area.y + area.bottom()];
        self.centre = doubled.map(|sum| sum << (FRACTION - 1));
    }
}

/// Returns how many columns to the right the triangle at a pixel is: -1, 0 or 1. The pixel is given
/// `within` the rectangle of one column and one row, whose own triangle leaves out two corners.
pub(super) fn triangle_beside([x, y]: Pixel, [width, height]: Pixel, points_up: bool) -> i32 {
    let from_tip = if points_up { 2 * y + 1 } else { 2 * (height - y) - 1 };
    let from_middle = 2 * x + 1 - width;
    if from_middle.abs() * height > from_tip * width { from_middle.signum() } else { 0 }
}

/// Converts a number of cells to the form that a camera's centre has.
fn fixed_point(cells: f64) -> BigInt {
    BigInt::from_f64((cells * f64::from(1 << FRACTION)).round()).unwrap_or_default()
}

/// Returns how many rows down the hexagon at a pixel is: -1, 0 or 1. The pixel is given `within`
/// the square of one column and one row, whose own hexagon leaves out the four corners.
pub(super) fn hexagon_beside([x, y]: Pixel, side: i32) -> i32 {
    // In twelfths of a pixel, how far the slanted edges are inside the square at this column.
    let depth = 4 * (2 * x + 1 - side).abs() - 2 * side;
    i32::from(12 * (side - y) - 6 < depth) - i32::from(12 * y + 6 < depth)
}

/// Returns one of a pattern's cells that is nearest to a square, or nearly so.
fn nearest_cell(pattern: &Pattern, [x, y]: &Square) -> Option<Square> {
    let around = |power: u32| {
        let reach = BigInt::from(1) << power;
        pattern.cropped(&Rect::new(x - &reach, y - &reach, &reach * 2, &reach * 2))
    };
    pattern.bounds()?;
    let near = (0..).map(around).find(|cells| !cells.is_empty())?;
    // The leftmost of the top row can be found however far apart the cells are.
    let Rect { x, y, width, .. } = near.bounds()?;
    let top_row = near.cropped(&Rect::new(x, y, width, 1)).bounds()?;
    Some([top_row.x, top_row.y])
}
