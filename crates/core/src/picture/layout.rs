//! Where a picture's cells go, and which colour each pixel is.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use super::outlines::{self, Outlines};
use super::output::PictureError;
use super::style::Style;
use super::theme::{Color, blend};
use super::view::View;
use crate::model::board::Board;
use crate::model::pattern::{Pattern, Rect};
use crate::model::rule::{Lattice, Parity};
use crate::model::world::World;

/// The most pixels along a side.
const LONGEST_SIDE: usize = 16_384;
/// The largest cell size that is chosen automatically.
const LARGEST_CELL: u32 = 32;
/// The smallest cell size that has grid lines.
const SMALLEST_WITH_GRID: usize = 5;

/// The colour number of the infertile border. A GIF has only 256 colours, so samples of 253 or
/// more are drawn in the colour of 252.
const BORDER: u8 = 253;
/// The colour number of what is off the board.
pub(super) const OUTSIDE: u8 = 254;
/// The colour number of grid lines.
pub(super) const GRID: u8 = 255;

/// The area, scale and colours of a picture.
pub(super) struct Layout {
    pub(super) view: View,
    /// A sample's side in pixels.
    pub(super) cell_size: usize,
    pub(super) has_grid: bool,
    /// The colour that each number stands for.
    pub(super) colors: [Color; 256],
    /// The shapes of the cells, unless they are squares.
    pub(super) outlines: Option<Outlines>,
    /// Whether it shows a given area. Hexagons and triangles beyond that are then left out.
    pub(super) is_fixed: bool,
    board: Board,
}

impl Layout {
    /// Lays out a picture of a world whose cells stay within `bounds`.
    pub(super) fn new(
        world: &World,
        bounds: Option<Rect>,
        style: &Style,
    ) -> Result<Self, PictureError> {
        let area = style.fixed_area(world.board());
        let is_fixed = area.is_some();
        let tiling = world.rule().tiling();
        let area = area.unwrap_or_else(|| with_margin(bounds.unwrap_or(Rect::new(-3, -3, 6, 6))));
        let has_squares = matches!(tiling.lattice, Lattice::Square | Lattice::Blocks);
        let sides = [&area.width, &area.height].map(|side| side.to_f64().unwrap_or(f64::MAX));
        let [across, down] = outlines::extent(tiling.lattice, sides);
        let drawn = BigInt::from_f64(across.max(down).ceil()).filter(|_| !has_squares);
        let longest =
            drawn.unwrap_or_else(|| (&area.width).max(&area.height).clone()).max(1.into());
        let available = BigInt::from(style.size.max(2) - 1);
        let fitted = u32::try_from(&available / &longest).unwrap_or(1).clamp(1, LARGEST_CELL);
        let cell_size = style.cell_size.unwrap_or(fitted).max(1) as usize;
        let halvings = ((longest - 1_u8) / available).bits() as u32;
        let shrink = if style.cell_size.is_some() { 0 } else { halvings };
        let samples = |first: &BigInt, end: BigInt| {
            let count = ((end - 1_u8) >> shrink) - (first >> shrink) + 1_u8;
            usize::try_from(count.max(1.into())).ok().filter(|&n| n <= LONGEST_SIDE / cell_size)
        };
        let sides = samples(&area.x, area.right()).zip(samples(&area.y, area.bottom()));
        let fits = |&(width, height): &(usize, usize)| {
            let extent = outlines::extent(tiling.lattice, [width as f64, height as f64]);
            extent.iter().all(|&side| side * cell_size as f64 <= LONGEST_SIDE as f64)
        };
        let (width, height) = sides.filter(fits).ok_or(PictureError::TooLarge {
            limit: "16,384 pixels a side",
            remedy: "choose a smaller size, cell size or region",
        })?;
        let view = View { left: area.x >> shrink, top: area.y >> shrink, width, height, shrink };

        let mut colors = style.theme.colors(world.rule(), shrink);
        let palette = style.theme.palette();
        colors[usize::from(BORDER)] = palette.border;
        colors[usize::from(OUTSIDE)] = palette.outside;
        colors[usize::from(GRID)] = blend(palette.grid, palette.major_grid, 0.3);
        let has_grid = style.grid && cell_size >= SMALLEST_WITH_GRID;
        let corner = Parity { generation: false, column: view.left.bit(0), row: view.top.bit(0) };
        let outlines = (!has_squares).then_some(Outlines {
            tiling,
            corner,
            rows: height,
            width: cell_size as f64,
        });
        Ok(Self { view, cell_size, has_grid, colors, outlines, is_fixed, board: world.board() })
    }

    /// Returns the width and height in pixels, including the last grid line.
    pub(super) fn size(&self) -> [usize; 2] {
        let lattice = self.outlines.map_or(Lattice::Square, |outlines| outlines.tiling.lattice);
        let extent = outlines::extent(lattice, [self.view.width as f64, self.view.height as f64]);
        extent
            .map(|side| (side * self.cell_size as f64).ceil() as usize + usize::from(self.has_grid))
    }

    /// Returns the colour number of each sample of a view.
    pub(super) fn samples(&self, view: &View, pattern: &Pattern) -> Vec<u8> {
        let mut samples = view.sample(pattern);
        samples.iter_mut().for_each(|sample| *sample = (*sample).min(BORDER - 1));
        if self.board.is_bordered() {
            for index in view.outside(self.board, 1).flatten() {
                samples[index] = if samples[index] == 0 { BORDER } else { samples[index] };
            }
        }
        view.outside(self.board, 0).for_each(|span| samples[span].fill(OUTSIDE));
        samples
    }

    /// Returns each pixel's colour number, with the view moved right and down by some cells: less
    /// than one, or on triangles less than two.
    pub(super) fn pixels(&self, pattern: &Pattern, moved: [f64; 2]) -> Vec<u8> {
        match &self.outlines {
            Some(outlines) => self.outlined_pixels(pattern, outlines, outlines.offset(moved)),
            None => self
                .square_pixels(pattern, moved.map(|part| (part * self.cell_size as f64) as usize)),
        }
    }

    /// Returns the pixels of hexagons or triangles, with the view moved by `offset` pixels.
    fn outlined_pixels(&self, pattern: &Pattern, outlines: &Outlines, offset: [f64; 2]) -> Vec<u8> {
        let [width, height] = self.size();
        let samples = self.samples(&self.view, pattern);
        let shown = |(column, row): (i64, i64)| {
            let index = |at: i64, count: usize| usize::try_from(at).ok().filter(|&at| at < count);
            let place = index(column, self.view.width).zip(index(row, self.view.height));
            place.map(|(x, y)| samples[y * self.view.width + x]).or((!self.is_fixed).then_some(0))
        };
        let cells_in_line = |y: f64| -> Vec<(i64, i64)> {
            (0..=width)
                .map(|x| outlines.cell_at([x as f64 - 0.5 + offset[0], y + offset[1]]))
                .collect()
        };
        let mut pixels = Vec::with_capacity(width * height);
        let mut above = cells_in_line(-0.5);
        for y in 0..height {
            let line = cells_in_line(y as f64 + 0.5);
            pixels.extend(line.windows(2).zip(&above[1..]).map(|(pair, &up)| {
                let left = pair[0];
                let cell = pair[1];
                let is_edge = |other| other != cell && shown(other).or(shown(cell)).is_some();
                if self.has_grid && (is_edge(left) || is_edge(up)) {
                    GRID
                } else {
                    shown(cell).unwrap_or(OUTSIDE)
                }
            }));
            above = line;
        }
        pixels
    }

    /// Returns the pixels of squares, with the view moved by `offset` pixels.
    fn square_pixels(&self, pattern: &Pattern, offset: [usize; 2]) -> Vec<u8> {
        let [width, height] = self.size();
        let cell = self.cell_size;
        let View { width: columns, height: rows, .. } = self.view;
        let view = View { width: columns + 1, height: rows + 1, ..self.view.clone() };
        let mut pixels = Vec::with_capacity((height + 2 * cell) * width);
        let mut line = vec![GRID; view.width * cell];
        let line_width = usize::from(self.has_grid);
        for row in self.samples(&view, pattern).chunks(view.width) {
            for (square, &sample) in line.chunks_mut(cell).zip(row) {
                square[line_width..].fill(sample);
            }
            pixels.resize(pixels.len() + line_width * width, GRID);
            (line_width..cell).for_each(|_| pixels.extend(&line[offset[0]..][..width]));
        }
        pixels.drain(..offset[1] * width);
        pixels.truncate(height * width);
        pixels
    }
}

/// Returns an area with a little room on each side.
fn with_margin(area: Rect) -> Rect {
    let margin = (&area.width).max(&area.height) / 50_u8 + 2_u8;
    area.expanded(margin)
}
