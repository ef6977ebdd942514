//! Colours the cells that are in view. The time depends on the view's size, not on the population.

use std::collections::VecDeque;

use lifescope_core::picture::{CellShape, Color, Theme, View, blend};
use lifescope_core::{Pattern, World};

use super::appearance::Appearance;
use super::camera::{Camera, hexagon_beside, triangle_beside};
use crate::area::Pixel;

/// How many earlier frames the age colours and trails depend on.
const MOST_FRAMES: usize = 12;

/// The patterns last shown in this run, newest first, for age colours and trails.
#[derive(Default)]
pub(crate) struct EarlierFrames(VecDeque<Pattern>);

impl EarlierFrames {
    /// Adds the pattern that was shown until now, if the appearance needs it.
    pub(crate) fn push(&mut self, pattern: &Pattern, appearance: Appearance) {
        self.0.push_front(pattern.clone());
        self.0.truncate(if appearance.ages || appearance.trails { MOST_FRAMES } else { 0 });
    }

    /// Forgets every frame.
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Counts, for each of the present `samples`, the frames for which it has not changed.
    fn ages(&self, view: &View, samples: &[u8]) -> Vec<u8> {
        let mut ages = vec![0_u8; samples.len()];
        for (frame, pattern) in (0..).zip(&self.0) {
            for ((age, now), then) in ages.iter_mut().zip(samples).zip(view.sample(pattern)) {
                *age += u8::from(*age == frame && *now == then);
            }
        }
        ages
    }
}

/// A grid of colours that covers the view. Each colour is drawn in the shape of one cell.
#[non_exhaustive]
pub struct Scene<C> {
    /// The top-left pixel of each row, which is at or before the view's left edge.
    pub rows: Vec<Pixel>,
    /// The number of colours in a row.
    pub width: usize,
    /// The colours, row by row.
    pub colors: Vec<C>,
    /// The state of the cell that each colour is for, or 0 where the colour shows something else.
    pub states: Vec<u8>,
    /// Whether the first cell points up, if the cells are drawn as triangles.
    pub first_points_up: Option<bool>,
    pitch: Pixel,
    shows_hexagons: bool,
}

impl Scene<Color> {
    /// Colours a world's cells by their states alone.
    pub fn plain(world: &World, camera: &Camera, theme: Theme) -> Self {
        let appearance = Appearance { theme, ..Appearance::default() };
        Self::new(world, camera, appearance, &EarlierFrames::default(), None, |color| color)
    }
}

impl<C: Copy> Scene<C> {
    /// Colours a world's cells, with any `floating` cells over them. `convert` turns a colour
    /// into the front end's own type.
    pub(crate) fn new(
        world: &World,
        camera: &Camera,
        appearance: Appearance,
        earlier: &EarlierFrames,
        floating: Option<&Pattern>,
        convert: impl Fn(Color) -> C,
    ) -> Self {
        let view = camera.view();
        let palette = appearance.theme.palette();
        let state_colors = appearance.theme.colors(world.rule(), view.shrink);
        let converted = state_colors.map(&convert);
        let mut samples = view.sample(world.pattern());
        let mut colors: Vec<C> = samples.iter().map(|&at| converted[usize::from(at)]).collect();
        if view.shrink == 0 && (appearance.ages || appearance.trails) {
            let tints: Vec<[C; 2]> = (0..=MOST_FRAMES)
                .map(|age| age as f32 / MOST_FRAMES as f32)
                .map(|share| {
                    let trail = blend(state_colors[0], palette.old, 0.45 * (1.0 - share));
                    [trail, blend(state_colors[1], palette.old, share)].map(&convert)
                })
                .collect();
            let ages = earlier.ages(&view, &samples).into_iter().map(usize::from);
            for ((color, state), age) in colors.iter_mut().zip(&samples).zip(ages) {
                match state {
                    0 if appearance.trails && age < earlier.0.len() => *color = tints[age][0],
                    1 if appearance.ages => *color = tints[age][1],
                    _ => {}
                }
            }
        }
        let board = world.board();
        if board.is_bordered() {
            let border = convert(palette.border);
            for span in view.outside(board, 1) {
                let cells = colors[span.clone()].iter_mut().zip(&samples[span]);
                cells.filter(|(_, at)| **at == 0).for_each(|(color, _)| *color = border);
            }
        }
        let outside = convert(palette.outside);
        view.outside(board, 0).for_each(|span| colors[span].fill(outside));
        if let Some(floating) = floating {
            let accent = convert(palette.accent);
            let cells = colors.iter_mut().zip(&mut samples).zip(view.sample(floating));
            let marks = world.rule().marks().filter(|_| view.shrink == 0);
            for ((color, state), at) in cells.filter(|(_, at)| *at != 0) {
                if marks.is_none_or(|marks| marks.is_alive(at)) {
                    *color = accent;
                    *state = 0;
                } else if *state == 0 {
                    // A trail keeps its own colour, and hides nothing.
                    *color = converted[usize::from(at)];
                }
            }
        }
        let start = |row| [&view.left << view.shrink, (&view.top + row) << view.shrink];
        let rows = (0..view.height).map(|row| camera.pixel_of(&start(row))).collect();
        let first_points_up = camera.shows_triangles().then(|| camera.points_up(&start(0)));
        Self {
            rows,
            width: view.width,
            colors,
            states: samples,
            first_points_up,
            pitch: camera.pitch(),
            shows_hexagons: camera.shape(false) == CellShape::Hexagon,
        }
    }

    /// Returns the colour at a pixel, if the scene covers it.
    pub fn color_at(&self, pixel: Pixel) -> Option<C> {
        Some(self.colors[self.index_at(pixel)?])
    }

    /// Returns the index of the cell at a pixel, if the scene covers it.
    pub fn index_at(&self, [x, y]: Pixel) -> Option<usize> {
        let [width, height] = self.pitch;
        let across_in = |row: i32| Some(x - self.rows.get(usize::try_from(row).ok()?)?[0]);
        let down = y - self.rows.first()?[1];
        let mut row = down.div_euclid(height);
        let within = [across_in(row)?.rem_euclid(width), down.rem_euclid(height)];
        if self.shows_hexagons {
            let beside = row + hexagon_beside(within, width);
            row = if across_in(beside).is_some_and(|it| it >= 0) { beside } else { row };
        }
        let mut column = across_in(row)?.div_euclid(width);
        if let Some(first) = self.first_points_up {
            column += triangle_beside(within, self.pitch, first == ((column + row) % 2 == 0));
        }
        let column = usize::try_from(column).ok().filter(|&column| column < self.width)?;
        Some(row as usize * self.width + column)
    }
}
