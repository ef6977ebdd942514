//! Where a picture's cells go, and which colour each pixel is.

use num_bigint::BigInt;

use super::output::PictureError;
use super::style::Style;
use super::theme::{Color, blend};
use super::view::View;
use crate::model::board::Board;
use crate::model::pattern::{Pattern, Rect};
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
const OUTSIDE: u8 = 254;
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
        let area = area.unwrap_or_else(|| with_margin(bounds.unwrap_or(Rect::new(-3, -3, 6, 6))));
        let longest = (&area.width).max(&area.height).clone().max(1.into());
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
        let (width, height) = sides.ok_or(PictureError::TooLarge {
            limit: "16,384 pixels a side",
            remedy: "choose a smaller size, cell size or region",
        })?;
        let view = View { left: area.x >> shrink, top: area.y >> shrink, width, height, shrink };

        let (mut colors, palette) =
            (style.theme.colors(world.rule(), shrink), style.theme.palette());
        colors[usize::from(BORDER)] = palette.border;
        colors[usize::from(OUTSIDE)] = palette.outside;
        colors[usize::from(GRID)] = blend(palette.grid, palette.major_grid, 0.3);
        let has_grid = style.grid && cell_size >= SMALLEST_WITH_GRID;
        Ok(Self { view, cell_size, has_grid, colors, board: world.board() })
    }

    /// Returns the width and height in pixels, including the last grid line.
    pub(super) fn size(&self) -> [usize; 2] {
        [self.view.width, self.view.height].map(|n| n * self.cell_size + usize::from(self.has_grid))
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

    /// Returns each pixel's colour number, with the view moved right and down by `offset` pixels,
    /// which is less than a cell.
    pub(super) fn pixels(&self, pattern: &Pattern, offset: [usize; 2]) -> Vec<u8> {
        let ([width, height], cell) = (self.size(), self.cell_size);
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
    let both = &margin * 2_u8;
    Rect::new(area.x - &margin, area.y - &margin, area.width + &both, area.height + &both)
}
