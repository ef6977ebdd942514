//! Draws the cells with characters. A character is two dots tall as half blocks, or 2×4 in braille.

use lifescope_core::picture::{Color as Rgb, blend};
use lifescope_workbench::{Action, Pixel, Scene};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier, Style};

use super::View;

/// The bit of each dot of a braille character, row by row.
const BRAILLE_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// How a character is divided into the workbench's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dots {
    HalfBlocks,
    Braille,
}

impl Dots {
    /// Returns the pixels across and down a character.
    pub(super) fn size(self) -> Pixel {
        if self == Self::Braille { [2, 4] } else { [1, 2] }
    }
}

impl View {
    /// Divides the characters into these dots, and tells the workbench the size that results.
    pub(super) fn set_dots(&mut self, dots: Dots) {
        self.dots = dots;
        let ([across, down], area) = (dots.size(), self.area);
        let size = [i32::from(area.width) * across, i32::from(area.height) * down];
        if size != self.bench.camera().size() {
            self.bench.act(Action::Point(None));
            self.bench.act(Action::Resize(size));
        }
    }

    /// Zooms a step in or out. Braille takes over where half blocks could not show every cell.
    pub(super) fn zoom(&mut self, is_in: bool) {
        let camera = self.bench.camera();
        let is_dot_each = camera.cell_size() == 1 && camera.shrink() == 0;
        let dots = if is_in { Dots::HalfBlocks } else { Dots::Braille };
        if is_dot_each && dots != self.dots {
            // Leaving the size fitted would only refit it.
            self.bench.act(Action::Zoom(0));
            self.set_dots(dots);
        } else {
            self.bench.act(Action::Zoom(if is_in { 1 } else { -1 }));
        }
    }

    /// Goes over to the other dots if the workbench has chosen a scale that they show better.
    pub(super) fn choose_dots(&mut self) {
        self.set_dots(self.dots);
        let camera = self.bench.camera();
        let (dots, steps) = match self.dots {
            Dots::HalfBlocks if camera.shrink() > 0 => (Dots::Braille, 1),
            Dots::Braille if camera.cell_size() > 1 => (Dots::HalfBlocks, -1),
            _ => return,
        };
        let scale = |view: &Self| (view.bench.camera().cell_size(), view.bench.camera().shrink());
        let before = scale(self);
        self.set_dots(dots);
        if scale(self) == before {
            self.bench.act(Action::Zoom(steps));
        }
    }

    /// Returns the top-left pixel of the character at a position, which may be outside the area.
    pub(super) fn pixel_at(&self, Position { x, y }: Position) -> Pixel {
        let [across, down] = self.dots.size();
        [
            (i32::from(x) - i32::from(self.area.x)) * across,
            (i32::from(y) - i32::from(self.area.y)) * down,
        ]
    }

    /// Returns a colour as the terminal takes it: one of its 256, or none if colour is off.
    pub(super) fn color(&self, [red, green, blue]: Rgb) -> Color {
        let level = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
        let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
        match most - least {
            _ if !self.has_color => Color::Reset,
            ..30 if most > 246 => Color::Indexed(231),
            ..30 => Color::Indexed(232 + (green.saturating_sub(3) / 10).min(23)),
            _ => Color::Indexed(16 + 36 * level(red) + 6 * level(green) + level(blue)),
        }
    }
}

/// One dot's colours.
#[derive(Clone, Copy)]
struct Dot {
    color: Rgb,
    is_lit: bool,
}

/// Draws the cells, the selection, the cursor and any neighbour counts.
pub(super) fn draw(view: &View, buffer: &mut Buffer) {
    let (bench, [across, down]) = (&view.bench, view.dots.size());
    let palette = bench.look().theme.palette();
    let grounds = [palette.dead, palette.outside, palette.border];
    let scene: Scene<Dot> = bench.scene(|color| Dot { color, is_lit: !grounds.contains(&color) });
    let camera = bench.camera();
    let selection = bench.selection().and_then(|area| camera.outline_of(area));
    let cursor =
        bench.pointed_square().filter(|_| !bench.is_running()).map(|at| camera.pixel_of(&at));
    let side = camera.cell_size() as i32;
    let is_cursor = |[x, y]: Pixel| {
        cursor
            .is_some_and(|at| (0..side).contains(&(x - at[0])) && (0..side).contains(&(y - at[1])))
    };
    let is_selected = |[x, y]: Pixel| {
        selection.is_some_and(|[near, _, far, _]| {
            (near[0]..far[0]).contains(&x) && (near[1]..far[1]).contains(&y)
        })
    };
    let dot = |pixel: Pixel| {
        let mut dot =
            scene.color_at(pixel).unwrap_or(Dot { color: palette.outside, is_lit: false });
        let tint = if is_cursor(pixel) {
            0.6
        } else if is_selected(pixel) {
            0.3
        } else {
            0.0
        };
        dot.color = if tint > 0.0 { blend(dot.color, palette.accent, tint) } else { dot.color };
        dot
    };
    let mut dots = Vec::new();
    for position in view.area.positions() {
        let [x, y] = view.pixel_at(position);
        let pixels = (0..across * down).map(|index| [x + index % across, y + index / across]);
        dots.clear();
        dots.extend(pixels.clone().map(dot));
        let (symbol, ink, ground) = character(&dots, view.has_color);
        let cell =
            buffer[position].set_char(symbol).set_fg(view.color(ink)).set_bg(view.color(ground));
        if !view.has_color && pixels.clone().any(|pixel| is_cursor(pixel) || is_selected(pixel)) {
            cell.modifier = Modifier::REVERSED;
        }
    }
    if bench.look().why && view.dots == Dots::HalfBlocks && side >= 2 {
        write_counts(view, buffer);
    }
}

/// Returns the character for two or eight dots, with its ink and its ground.
fn character(dots: &[Dot], has_color: bool) -> (char, Rgb, Rgb) {
    match *dots {
        [top, bottom] if top.color == bottom.color || !has_color => {
            let index = usize::from(top.is_lit) + 2 * usize::from(bottom.is_lit);
            ([' ', '▀', '▄', '█'][index], top.color, bottom.color)
        }
        [top, bottom] if bottom.is_lit && !top.is_lit => ('▄', bottom.color, top.color),
        [top, bottom] => ('▀', top.color, bottom.color),
        _ => {
            let lit = dots.iter().zip(BRAILLE_BITS.as_flattened()).filter(|(dot, _)| dot.is_lit);
            let bits: u32 = lit.map(|(_, bit)| bit).sum();
            let color = |is_lit| dots.iter().find(|dot| dot.is_lit == is_lit).map(|dot| dot.color);
            let symbol = char::from_u32(0x2800 + bits).filter(|_| bits != 0).unwrap_or(' ');
            let ink = color(true).unwrap_or_default();
            (symbol, ink, color(false).unwrap_or(blend(ink, [128; 3], 0.7)))
        }
    }
}

/// Writes each cell's neighbour count in it, in the colour of its fate.
fn write_counts(view: &View, buffer: &mut Buffer) {
    let (palette, side) =
        (view.bench.look().theme.palette(), view.bench.camera().cell_size() as i32);
    for ([x, y], fate) in view.bench.fates().unwrap_or_default() {
        let (ink, ground) = match (fate.now, fate.next) {
            (0, 0) => (palette.major_grid, palette.dead),
            (0, _) => (palette.birth, palette.dead),
            (now, next) => (palette.dead, if now == next { palette.alive } else { palette.death }),
        };
        let place = u16::try_from(x + side / 2).ok().zip(u16::try_from((y + side / 2) / 2).ok());
        if let Some(at) = place
            .map(|(x, y)| Position::new(x + view.area.x, y + view.area.y))
            .filter(|at| view.area.contains(*at))
        {
            let style = Style::new().fg(view.color(ink)).bg(view.color(ground));
            buffer.set_stringn(at.x, at.y, fate.neighbours.to_string(), side as usize / 2, style);
        }
    }
}
