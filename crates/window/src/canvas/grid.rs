//! The lines between square cells.

use eframe::egui::{Mesh, Rect, Shape};
use lifescope_core::{BigInt, Lattice, Tiling};
use lifescope_workbench::Workbench;
use num_traits::ToPrimitive;

use super::viewport::Viewport;
use crate::style::color;

/// Returns the lines between the cells of the board, with every tenth one and the edges stronger.
pub(super) fn lines(workbench: &Workbench, viewport: Viewport) -> Shape {
    let (camera, palette, board) = (
        workbench.tab().camera(),
        workbench.appearance().theme.palette(),
        workbench.tab().world().board(),
    );
    let (view, side) = (camera.view(), camera.cell_size() as i32);
    let spans = view.within(board, 0);
    let corner = camera.pixel_of(&[view.left.clone(), view.top.clone()]);
    let pixel = |axis: usize, index: usize| corner[axis] + index as i32 * side;
    // Margolus blocks are marked in place of every tenth line.
    let (firsts, spacing): ([BigInt; 2], i32) = match camera.tiling() {
        Tiling { lattice: Lattice::Blocks, origin: [x, y] } => ([&view.left - x, &view.top - y], 2),
        _ => ([&view.left - board.left(), &view.top - board.top()], 10),
    };
    let mut mesh = Mesh::default();
    for (is_major, axis) in [(false, 0), (false, 1), (true, 0), (true, 1)] {
        let phase = (&firsts[axis] % spacing).to_i32().unwrap_or(0);
        let is_bounded = [board.width(), board.height()][axis].is_some();
        let lines = (spans[axis].start..=spans[axis].end)
            .filter(|_| !spans.iter().any(|span| span.is_empty()));
        for index in lines {
            let is_edge = is_bounded && index == spans[axis].end;
            if is_major == (is_edge || (phase + index as i32) % spacing == 0) {
                let mut from = [0, 1].map(|axis| pixel(axis, spans[axis].start));
                let mut to = [0, 1].map(|axis| pixel(axis, spans[axis].end) + 1);
                (from[axis], to[axis]) = (pixel(axis, index), pixel(axis, index) + 1);
                let line = Rect::from_min_max(viewport.point(from), viewport.point(to));
                mesh.add_colored_rect(
                    line,
                    color(if is_major { palette.major_grid } else { palette.grid }),
                );
            }
        }
    }
    Shape::mesh(mesh)
}
