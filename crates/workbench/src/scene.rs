//! The cells in view, in colour.

use lifescope_core::picture::{Color, Theme, View, blend};

use crate::{Pixel, Workbench};

/// How many earlier frames ages and trails look back over.
pub(crate) const REMEMBERED_FRAMES: usize = 12;

/// The colours and overlays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// The colours.
    pub theme: Theme,
    /// Whether there are lines between cells that are large enough.
    pub grid: bool,
    /// Whether live cells change colour as they age.
    pub ages: bool,
    /// Whether dead cells fade slowly.
    pub trails: bool,
    /// Whether cells show their neighbour counts and fates.
    pub why: bool,
}

impl Default for Look {
    /// Returns the dark theme with grid lines.
    fn default() -> Self {
        Self { theme: Theme::default(), grid: true, ages: false, trails: false, why: false }
    }
}

/// A picture that covers the view once each of its colours is drawn as a square of the cell size.
#[non_exhaustive]
pub struct Scene<C> {
    /// The top-left pixel of each row, which is at or before the view's left edge.
    pub rows: Vec<Pixel>,
    /// The number of colours in a row.
    pub width: usize,
    /// The colours, row by row.
    pub colors: Vec<C>,
    cell_size: i32,
}

impl<C: Copy> Scene<C> {
    /// Returns the colour at a pixel, if the scene covers it.
    pub fn color_at(&self, [x, y]: Pixel) -> Option<C> {
        let index = |pixels: i32| usize::try_from(pixels.div_euclid(self.cell_size)).ok();
        let row = index(y - self.rows.first()?[1])?;
        let column = index(x - self.rows.get(row)?[0]).filter(|&column| column < self.width)?;
        Some(self.colors[row * self.width + column])
    }
}

impl Workbench {
    /// Returns the colours and overlays.
    pub fn look(&self) -> Look {
        self.look
    }

    /// Sets the cell size, up to 128, that the "Why?" view zooms in to. It starts as 16.
    pub fn set_numbered_size(&mut self, pixels: u32) {
        self.numbered_size = pixels.min(128);
    }

    /// Sets the colours and overlays, zooming in if neighbour counts would be too small to read.
    pub(crate) fn set_look(&mut self, look: Look) {
        if look.why && !self.look.why && self.camera.cell_size() < self.numbered_size {
            self.fit_pattern();
            while self.camera.cell_size() < self.numbered_size {
                self.camera.zoom(1, None);
            }
        }
        self.look = look;
    }

    /// Colours the cells in view, in a time set by the size of the view.
    ///
    /// `paint` turns a colour into the front end's own type. It is called once for each colour.
    pub fn scene<C: Copy>(&self, paint: impl Fn(Color) -> C) -> Scene<C> {
        let (view, palette) = (self.camera.view(), self.look.theme.palette());
        let table = self.look.theme.colors(self.world().rule(), view.shrink);
        let painted = table.map(&paint);
        let samples = view.sample(self.world().pattern());
        let mut colors: Vec<C> = samples.iter().map(|&at| painted[usize::from(at)]).collect();
        if view.shrink == 0 && (self.look.ages || self.look.trails) {
            let shares = (0..=REMEMBERED_FRAMES).map(|age| age as f32 / REMEMBERED_FRAMES as f32);
            let tints = shares.map(|share| {
                [
                    blend(table[0], palette.old, 0.45 * (1.0 - share)),
                    blend(table[1], palette.old, share),
                ]
            });
            let tints: Vec<[C; 2]> = tints.map(|pair| pair.map(&paint)).collect();
            self.tint_by_past(&view, &samples, &tints, &mut colors);
        }
        let board = self.world().board();
        if board.is_bordered() {
            let border = paint(palette.border);
            for span in view.outside(board, 1) {
                let cells = colors[span.clone()].iter_mut().zip(&samples[span]);
                cells.filter(|(_, at)| **at == 0).for_each(|(color, _)| *color = border);
            }
        }
        let outside = paint(palette.outside);
        view.outside(board, 0).for_each(|span| colors[span].fill(outside));
        if let Some(ghost) = self.ghost() {
            let accent = paint(palette.accent);
            let covered = colors.iter_mut().zip(view.sample(&ghost)).filter(|(_, at)| *at != 0);
            covered.for_each(|(color, _)| *color = accent);
        }
        let start = |row| [&view.left << view.shrink, (&view.top + row) << view.shrink];
        let rows = (0..view.height).map(|row| self.camera.pixel_of(&start(row))).collect();
        Scene { rows, width: view.width, colors, cell_size: self.camera.cell_size() as i32 }
    }

    /// Tints each cell by how many frames it has been as it is now: `tints[frames][state]`.
    fn tint_by_past<C: Copy>(
        &self,
        view: &View,
        samples: &[u8],
        tints: &[[C; 2]],
        colors: &mut [C],
    ) {
        let mut unchanged = vec![0_u8; samples.len()];
        for (frame, pattern) in (0..).zip(&self.recent) {
            for ((count, now), then) in unchanged.iter_mut().zip(samples).zip(view.sample(pattern))
            {
                *count += u8::from(*count == frame && *now == then);
            }
        }
        for ((color, state), count) in colors.iter_mut().zip(samples).zip(unchanged) {
            let count = usize::from(count);
            match state {
                0 if self.look.trails && count < self.recent.len() => *color = tints[count][0],
                1 if self.look.ages => *color = tints[count][1],
                _ => {}
            }
        }
    }
}
