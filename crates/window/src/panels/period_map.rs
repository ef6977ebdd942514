//! A map of an oscillator, with each cell in the colour of its own period.

use std::collections::BTreeSet;

use eframe::egui::{Color32, Rect, Sense, Ui, Vec2, vec2};
use lifescope_core::picture::Palette;

use crate::style::color;

/// The greatest height of the map, in points.
const TALLEST: f32 = 150.0;
/// The colours of the periods between 1 and the full one. They stay apart for colour-blind eyes.
const SUBPERIODS: [[u8; 3]; 6] =
    [[230, 159, 0], [86, 180, 233], [204, 121, 167], [240, 228, 66], [213, 94, 0], [0, 114, 178]];

/// Shows the map of some squares and their periods, and its key.
pub(super) fn show(ui: &mut Ui, cells: &[([i64; 2], u64)], full_period: u64, palette: Palette) {
    let periods: BTreeSet<u64> = cells.iter().map(|cell| cell.1).collect();
    let color_of = |period: u64| -> Color32 {
        color(match period {
            1 => [128; 3],
            _ if period == full_period => palette.alive,
            _ => SUBPERIODS[periods.range(2..period).count() % SUBPERIODS.len()],
        })
    };
    let along = |axis: usize| cells.iter().map(move |cell| cell.0[axis]);
    let [left, top] = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
    let place = |[x, y]: [i64; 2]| vec2((x - left) as f32, (y - top) as f32);
    let squares = place([0, 1].map(|axis| along(axis).max().unwrap_or(0) + 1));
    let fitted = (ui.available_width() / squares.x).min(TALLEST / squares.y).min(16.0);
    let side = if fitted >= 2.0 { fitted.floor() } else { fitted };
    let (area, map) = ui.allocate_exact_size(squares * side, Sense::hover());
    map.accessible_name("Map of each cell's period");
    let size = Vec2::splat(if side >= 4.0 { side - 1.0 } else { side.max(1.0) });
    for &(square, period) in cells {
        ui.painter().rect_filled(
            Rect::from_min_size(area.min + place(square) * side, size),
            0,
            color_of(period),
        );
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.weak("Period of each cell:");
        for &period in &periods {
            let (swatch, _) = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover());
            ui.painter().rect_filled(swatch, 0, color_of(period));
            ui.weak(format!("{period} "));
        }
    });
}
