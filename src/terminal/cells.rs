//! Draws the cells with half blocks or braille.

use lifescope_core::picture::{Color as Rgb, blend};
use lifescope_core::{Lattice, Rect};
use lifescope_workbench::{Pixel, Scene};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Modifier, Style};

use super::app::App;
use super::colors::Colors;
use super::viewport::Dots;

/// The bit of each dot of a braille character, row by row.
const BRAILLE_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// One pixel's colour, and whether it is a live cell or the like, as opposed to background.
#[derive(Clone, Copy)]
struct Dot {
    color: Rgb,
    is_lit: bool,
}

/// Draws the cells, the selection, any lanes, the cursor and any neighbour counts.
pub(super) fn draw(app: &App, buffer: &mut Buffer) {
    let workbench = &app.workbench;
    let tab = app.workbench.tab();
    let viewport = &app.viewport;
    let [across, down] = viewport.dots.size();
    let has_color = app.colors != Colors::Off;
    let palette = workbench.appearance().theme.palette();
    let backgrounds = [palette.dead, palette.outside, palette.border];
    let scene: Scene<Dot> =
        workbench.scene(|color| Dot { color, is_lit: !backgrounds.contains(&color) });
    let camera = tab.camera();
    let selection = tab.selection().and_then(|area| camera.outline_of(area));
    let cursor = tab.pointed_square().filter(|_| !tab.is_running()).map(|at| camera.pixel_of(&at));
    let [side, height] = camera.pitch();
    let is_cursor = |[x, y]: Pixel| {
        cursor.is_some_and(|at| {
            (0..side).contains(&(x - at[0])) && (0..height).contains(&(y - at[1]))
        })
    };
    let is_selected = |[x, y]: Pixel| {
        // On hexagons a selection is slanted, so each square is looked up.
        if let (Some(area), Lattice::Hexagonal) = (tab.selection(), camera.tiling().lattice) {
            let [x, y] = camera.square_at([x, y]);
            return area.contains(&Rect::new(x, y, 1, 1));
        }
        selection.is_some_and(|[near, _, far, _]| {
            (near[0]..far[0]).contains(&x) && (near[1]..far[1]).contains(&y)
        })
    };
    let lanes = tab.lanes();
    let dot = |pixel: Pixel| {
        let mut dot =
            scene.color_at(pixel).unwrap_or(Dot { color: palette.outside, is_lit: false });
        let tint = if is_cursor(pixel) {
            0.6
        } else if is_selected(pixel) {
            0.3
        } else if !dot.is_lit && lanes.iter().any(|lane| lane.is_ahead(pixel)) {
            0.2
        } else {
            0.0
        };
        dot.color = if tint > 0.0 { blend(dot.color, palette.accent, tint) } else { dot.color };
        dot
    };
    let mut dots = Vec::new();
    for position in viewport.area.positions() {
        let [x, y] = viewport.pixel_at(position);
        let pixels = (0..across * down).map(|index| [x + index % across, y + index / across]);
        dots.clear();
        dots.extend(pixels.clone().map(dot));
        let (symbol, foreground, background) = character(&dots, has_color);
        let cell = buffer[position]
            .set_char(symbol)
            .set_fg(app.colors.nearest(foreground))
            .set_bg(app.colors.nearest(background));
        if !has_color && pixels.clone().any(|pixel| is_cursor(pixel) || is_selected(pixel)) {
            cell.modifier = Modifier::REVERSED;
        }
    }
    if workbench.appearance().why && viewport.dots == Dots::HalfBlocks && side >= 2 {
        write_counts(app, buffer);
    }
}

/// Returns the character for two or eight dots, with its foreground and background.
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
            let foreground = color(true).unwrap_or_default();
            (symbol, foreground, color(false).unwrap_or(blend(foreground, [128; 3], 0.7)))
        }
    }
}

/// Writes each cell's neighbour count in it, in a colour that shows what it will do next.
fn write_counts(app: &App, buffer: &mut Buffer) {
    let area = app.viewport.area;
    let [side, height] = app.workbench.tab().camera().pitch();
    for count in app.workbench.tab().counts(app.workbench.appearance().theme) {
        let [x, y] = count.corner;
        let place = u16::try_from(x + side / 2).ok().zip(u16::try_from((y + height / 2) / 2).ok());
        let place = place.map(|(x, y)| Position::new(x + area.x, y + area.y));
        let Some(at) = place.filter(|at| area.contains(*at)) else { continue };
        let foreground = app.colors.nearest(count.ring.unwrap_or(count.color));
        let background = app.colors.nearest(count.disc.unwrap_or(count.behind));
        let style = Style::new().fg(foreground).bg(background);
        buffer.set_stringn(at.x, at.y, count.neighbours.to_string(), side as usize / 2, style);
    }
}
