//! A handout: several generations side by side, each with a caption.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::layout::Layout;
use super::output::{Picture, PictureError};
use super::sheet::{Label, Sheet};
use super::style::{Kind, Style};
use super::theme::{Color, blend};
use crate::engine::{Limits, Simulation};
use crate::model::pattern::Pattern;
use crate::model::rule::Parity;
use crate::model::world::World;

/// The most generations on a handout.
const MOST_PANELS: u32 = 100;
/// The most pixels in a handout.
const MOST_PIXELS: usize = 100_000_000;
/// The smallest cell size that has room for a count, or a pupil's pencil.
const SMALLEST_WITH_TEXT: u32 = 24;
/// The space around and between the panels, in pixels.
const GAP: usize = 24;
/// The room for one line of text.
const LINE: usize = 26;
/// The room for one character.
const CHARACTER: usize = 10;

/// What a handout shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Handout {
    /// How many generations it shows, from the world's own on.
    pub panels: u32,
    /// How many are in a row; by default up to five.
    pub columns: Option<u32>,
    /// Whether rows and columns are numbered, from 0: at the board's edge, or where there is none,
    /// at the picture's.
    pub numbers: bool,
    /// Whether each cell shows how many live neighbours it has.
    pub counts: bool,
    /// Whether the generations after the first are left blank, for a pupil to fill in.
    pub is_worksheet: bool,
}

impl Handout {
    /// Makes one with some generations and only their captions.
    pub fn new(panels: u32) -> Self {
        Self { panels, columns: None, numbers: false, counts: false, is_worksheet: false }
    }

    /// Draws it as a PNG or an SVG. `style.step` is the generations from one panel to the next, and
    /// `style.size` is the longest side of one.
    pub fn draw(
        &self,
        world: &World,
        kind: Kind,
        style: &Style,
        limits: &Limits,
    ) -> Result<Picture, PictureError> {
        if !(1..=MOST_PANELS).contains(&self.panels) {
            return Err(PictureError::TooLarge {
                limit: "100 generations, or none",
                remedy: "ask for 1 to 100",
            });
        }
        let mut simulation = Simulation::new(world.clone(), limits.settings);
        let mut worlds = vec![world.clone()];
        for _ in 1..self.panels {
            simulation.advance_within(&style.step.into(), limits)?;
            worlds.push(simulation.world());
        }
        let layout = self.layout(&worlds, style)?;
        for later in worlds.iter_mut().skip(1).filter(|_| self.is_worksheet) {
            later.pattern = Pattern::new();
        }
        let sheet = self.arrange(&worlds, &layout, style);
        let [width, height] = sheet.size;
        if width * height > MOST_PIXELS {
            return Err(PictureError::TooLarge {
                limit: "100,000,000 pixels",
                remedy: "choose fewer generations, or a smaller size or region",
            });
        }
        let bytes = match kind {
            Kind::Png => sheet.png(&layout)?,
            Kind::Svg => sheet.svg(&layout)?.into_bytes(),
            Kind::Gif => return Err(PictureError::Encoding("a handout is a PNG or an SVG".into())),
        };
        Ok(Picture { bytes, width, height, frames: 1, loops: false })
    }

    /// Chooses the one area and scale that all the panels have.
    fn layout(&self, worlds: &[World], style: &Style) -> Result<Layout, PictureError> {
        let bounds =
            worlds.iter().filter_map(|world| world.pattern().bounds()).reduce(|a, b| a.union(&b));
        let mut layout = Layout::new(&worlds[0], bounds.clone(), style)?;
        if (self.counts || self.is_worksheet) && layout.cell_size < SMALLEST_WITH_TEXT as usize {
            layout = Layout::new(
                &worlds[0],
                bounds,
                &Style { cell_size: Some(SMALLEST_WITH_TEXT), ..style.clone() },
            )?;
        }
        if (self.counts || self.numbers) && layout.outlines.is_some() {
            return Err(PictureError::NotSquares);
        }
        Ok(layout)
    }

    /// Places the panels and their text.
    fn arrange<'a>(&self, worlds: &'a [World], layout: &Layout, style: &Style) -> Sheet<'a> {
        let palette = style.theme.palette();
        let ink =
            blend(palette.dead, palette.dead.map(|level| if level > 127 { 0 } else { 255 }), 0.85);
        let caption = |(index, world): (usize, &World)| {
            let population = match self.is_worksheet && index > 0 {
                true => "___".into(),
                false => world.pattern().population().to_string(),
            };
            format!("Generation {}, population {population}", world.generation())
        };
        let captions: Vec<String> = worlds.iter().enumerate().map(caption).collect();
        let [column_numbers, row_numbers] = [0, 1]
            .map(|axis| if self.numbers { numbers(&worlds[0], layout, axis) } else { Vec::new() });
        let left =
            row_numbers.iter().map(|(_, text)| text.len() * CHARACTER + 6).max().unwrap_or(0);
        let top = LINE + if self.numbers { LINE - 6 } else { 4 };
        let [width, height] = layout.size();
        let longest = captions.iter().map(String::len).max().unwrap_or(0);
        let slot = [left + width.max(longest * CHARACTER) + GAP, top + height + GAP];
        let rows = self.panels.div_ceil(self.columns.unwrap_or(5).max(1));
        let columns =
            self.columns.unwrap_or(self.panels.div_ceil(rows)).clamp(1, self.panels) as usize;
        let size = [GAP + columns * slot[0], GAP + rows as usize * slot[1]];
        let mut sheet =
            Sheet { size, background: palette.dead, panels: Vec::new(), labels: Vec::new() };
        for (index, (world, caption)) in worlds.iter().zip(captions).enumerate() {
            let x = GAP + index % columns * slot[0] + left + (slot[0] - GAP - left - width) / 2;
            let y = GAP + index / columns * slot[1] + top;
            sheet.panels.push(([x, y], world));
            sheet.labels.push(Label {
                text: caption,
                middle: [x + width / 2, y - top + LINE / 2],
                color: ink,
                is_small: false,
            });
            let small = |text: &String, middle| Label {
                text: text.clone(),
                middle,
                color: blend(ink, palette.dead, 0.3),
                is_small: true,
            };
            sheet
                .labels
                .extend(column_numbers.iter().map(|(at, text)| small(text, [x + at, y - 10])));
            sheet.labels.extend(
                row_numbers.iter().map(|(at, text)| small(text, [x - 4 - text.len() * 4, y + at])),
            );
            if self.counts && !(self.is_worksheet && index > 0) {
                sheet.labels.extend(counts(world, layout, [x, y], [ink, palette.dead]));
            }
        }
        sheet
    }
}

/// Lists the numbers of the columns (axis 0) or the rows, each with the pixel of its middle. If
/// they would crowd each other, only round ones are listed.
fn numbers(world: &World, layout: &Layout, axis: usize) -> Vec<(usize, String)> {
    let view = &layout.view;
    let board = world.board();
    let (first, count) = [(&view.left, view.width), (&view.top, view.height)][axis];
    let (edge, side) = [(board.left(), board.width()), (board.top(), board.height())][axis];
    let origin = side.map_or(first << view.shrink, |_| edge.into());
    let all: Vec<BigInt> =
        (0..count).map(|index| ((first + index) << view.shrink) - &origin).collect();
    let widest = all.iter().map(|number| number.to_string().len()).max().unwrap_or(0);
    let room = if axis == 0 { widest * 7 + 3 } else { 14 };
    let steps = (0..).flat_map(|power| [1, 5].map(|digit| digit * 10_usize.pow(power)));
    let step = steps.into_iter().find(|step| step * layout.cell_size >= room).unwrap_or(1);
    let is_on_board =
        |number: &BigInt| *number >= BigInt::ZERO && side.is_none_or(|side| *number < side.into());
    let shown = all.iter().enumerate().filter(|(_, number)| {
        is_on_board(number) && (*number >> view.shrink) % step == BigInt::ZERO
    });
    shown
        .map(|(index, number)| {
            (index * layout.cell_size + layout.cell_size / 2, number.to_string())
        })
        .collect()
}

/// Labels each cell that is alive or has a live neighbour with its count. The panel starts at
/// `corner`, and `inks` are for dead cells and for the rest.
fn counts(world: &World, layout: &Layout, corner: [usize; 2], inks: [Color; 2]) -> Vec<Label> {
    let view = &layout.view;
    let board = world.board();
    let pattern = world.pattern();
    let squares = (0..view.height).flat_map(|row| (0..view.width).map(move |column| [column, row]));
    let label = |[column, row]: [usize; 2]| {
        let (x, y) = ((&view.left + column).to_i64()?, (&view.top + row).to_i64()?);
        let state = |dx: i32, dy: i32| {
            let source = board.source(x.saturating_add(dx.into()), y.saturating_add(dy.into()));
            source.map_or(0, |(x, y)| pattern.get(x, y))
        };
        let count = world.rule().count(Parity::new(world.generation().bit(0), x, y), state);
        let is_occupied = state(0, 0) != 0;
        let middle = [0, 1].map(|axis| {
            corner[axis] + [column, row][axis] * layout.cell_size + layout.cell_size / 2 + 1
        });
        let is_shown = board.is_fertile(x, y) && (count != 0 || is_occupied);
        is_shown.then(|| Label {
            text: count.to_string(),
            middle,
            color: inks[usize::from(is_occupied)],
            is_small: count.abs() > 99,
        })
    };
    squares.filter_map(label).collect()
}
