//! SVG: one path for each colour, with a rectangle for each run of squares, or a polygon for each
//! other cell.

use std::collections::BTreeMap;

use super::geometry::GridLine;
use super::layout::{GRID, Layout, OUTSIDE};
use super::outlines::Outlines;
use super::output::PictureError;
use super::theme::Color;
use crate::model::board::Board;
use crate::model::world::World;

/// The most shapes in a file.
const MOST_SHAPES: usize = 2_000_000;

/// Returns the text of an SVG file.
pub(super) fn svg(world: &World, layout: &Layout) -> Result<String, PictureError> {
    let [width, height] = layout.size();
    let view = &layout.view;
    let cell = layout.cell_size;
    let color = |number: u8| hex(layout.colors[usize::from(number)]);
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" shape-rendering=\"{}\">\n",
        if layout.outlines.is_some() { "geometricPrecision" } else { "crispEdges" },
    );
    if let Some(name) = &world.notes().name {
        text += &format!("<title>{}</title>\n", escaped(name));
    }
    let background = color(if layout.outlines.is_some() && layout.is_fixed { OUTSIDE } else { 0 });
    text += &format!("<rect width=\"{width}\" height=\"{height}\" fill=\"{background}\"/>\n");
    if let Some(outlines) = &layout.outlines {
        for (number, path) in polygons(layout, outlines, &layout.samples(view, world.pattern()))? {
            let fill = color(number);
            let stroke = color(if layout.has_grid { GRID } else { number });
            text += &format!(
                "<path fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"0.7\" d=\"{path}\"/>\n"
            );
        }
        return Ok(text + "</svg>\n");
    }
    for (number, path) in paths(&layout.samples(view, world.pattern()), view.width)? {
        let fill = color(number);
        text += &format!("<path fill=\"{fill}\" transform=\"scale({cell})\" d=\"{path}\"/>\n");
    }
    if layout.has_grid {
        // A picture's lines are all alike, and go on past the board.
        let lines = view.grid_lines(Board::INFINITE, world.tiling(), 0);
        let outline = |line: GridLine| match line.axis {
            0 => format!("M{} 0h1v{height}h-1z", line.index * cell),
            _ => format!("M0 {}h{width}v1H0z", line.index * cell),
        };
        let path: String = lines.into_iter().map(outline).collect();
        text += &format!("<path fill=\"{}\" d=\"{path}\"/>\n", color(GRID));
    }
    Ok(text + "</svg>\n")
}

/// Writes a colour as SVG does.
pub(super) fn hex([red, green, blue]: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Returns an SVG path for each colour number, other than the background's.
fn paths(samples: &[u8], width: usize) -> Result<BTreeMap<u8, String>, PictureError> {
    let mut paths = BTreeMap::<u8, String>::new();
    let mut runs = 0;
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
        check_count(runs)?;
    }
    Ok(paths)
}

/// Returns an SVG path for each colour number of hexagons or triangles.
fn polygons(
    layout: &Layout,
    outlines: &Outlines,
    samples: &[u8],
) -> Result<BTreeMap<u8, String>, PictureError> {
    let mut paths = BTreeMap::<u8, String>::new();
    let mut count = 0;
    let columns = layout.view.width as i64;
    let [width, _] = layout.size();
    for (row, samples) in (0..).zip(samples.chunks(layout.view.width)) {
        // Around a pattern on the plane, empty cells fill each row from one side to the other.
        let middle = outlines.offset([0.0, row as f64 + 0.5])[1];
        let [first, last] = [0.0, width as f64].map(|x| outlines.cell_at([x, middle]).0);
        for column in if layout.is_fixed { 0..columns } else { first - 1..last + 2 } {
            let number =
                usize::try_from(column).ok().and_then(|at| samples.get(at)).copied().unwrap_or(0);
            if number != 0 || layout.has_grid || layout.is_fixed {
                let corners: Vec<String> =
                    outlines.corners(column, row).map(|[x, y]| format!("{x:.1} {y:.1}")).collect();
                *paths.entry(number).or_default() += &format!("M{}z", corners.join(" "));
                count += 1;
            }
        }
        check_count(count)?;
    }
    Ok(paths)
}

/// Refuses a file with too many shapes.
fn check_count(shapes: usize) -> Result<(), PictureError> {
    let remedy = "draw a PNG, or choose a smaller size or region";
    if shapes > MOST_SHAPES {
        Err(PictureError::TooLarge { limit: "2,000,000 shapes", remedy })
    } else {
        Ok(())
    }
}

/// Escapes text for XML, and replaces the characters that XML forbids with spaces.
fn escaped(text: &str) -> String {
    let allowed = text.replace(|c: char| c.is_control() || "\u{fffe}\u{ffff}".contains(c), " ");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
