//! SVG: one path for each colour, with a rectangle for each run of cells.

use std::collections::BTreeMap;

use super::layout::{GRID, Layout};
use super::output::PictureError;
use crate::model::world::World;

/// The most rectangles in a file.
const MOST_RUNS: usize = 2_000_000;

/// Returns the text of an SVG file.
pub(super) fn svg(world: &World, layout: &Layout) -> Result<String, PictureError> {
    let ([width, height], view, cell) = (layout.size(), &layout.view, layout.cell_size);
    let color = |number: u8| {
        let [red, green, blue] = layout.colors[usize::from(number)];
        format!("#{red:02x}{green:02x}{blue:02x}")
    };
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" shape-rendering=\"crispEdges\">\n"
    );
    if let Some(name) = &world.notes().name {
        text += &format!("<title>{}</title>\n", escaped(name));
    }
    text += &format!("<rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n", color(0));
    for (number, path) in paths(&layout.samples(view, world.pattern()), view.width)? {
        let fill = color(number);
        text += &format!("<path fill=\"{fill}\" transform=\"scale({cell})\" d=\"{path}\"/>\n");
    }
    if layout.has_grid {
        let columns = (0..=view.width).map(|x| format!("M{} 0h1v{height}h-1z", x * cell));
        let rows = (0..=view.height).map(|y| format!("M0 {}h{width}v1H0z", y * cell));
        let path: String = columns.chain(rows).collect();
        text += &format!("<path fill=\"{}\" d=\"{path}\"/>\n", color(GRID));
    }
    Ok(text + "</svg>\n")
}

/// Returns an SVG path for each colour number, other than the background's.
fn paths(samples: &[u8], width: usize) -> Result<BTreeMap<u8, String>, PictureError> {
    let (mut paths, mut runs) = (BTreeMap::<u8, String>::new(), 0);
    for (y, row) in samples.chunks(width).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let length = run.len();
            if run[0] != 0 {
                *paths.entry(run[0]).or_default() += &format!("M{x} {y}h{length}v1h-{length}z");
                runs += 1;
            }
            x += length;
        }
        if runs > MOST_RUNS {
            let remedy = "draw a PNG, or choose a smaller size or region";
            return Err(PictureError::TooLarge { limit: "2,000,000 shapes", remedy });
        }
    }
    Ok(paths)
}

/// Escapes text for XML, and replaces the characters that XML forbids with spaces.
fn escaped(text: &str) -> String {
    let allowed = text.replace(|c: char| c.is_control() || "\u{fffe}\u{ffff}".contains(c), " ");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
