//! The cells that the drawing tools cover: a line, or a region to flood.

use lifescope_core::picture::View;
use lifescope_core::{Cell, Parity, Pattern, Rect, World};
use num_traits::ToPrimitive;

use crate::area::Square;
use crate::view::camera::Camera;

/// The longest line, in cells.
const LONGEST_LINE: i64 = 1 << 16;

/// The most squares of a board that is flooded as a whole.
const LARGEST_FLOOD: u32 = 1 << 22;

/// Returns the cells of the line between two squares, in a state, or none if it is too long.
pub(super) fn line(from: &Square, to: &Square, state: u8) -> Pattern {
    let jump = |axis: usize| {
        (&to[axis] - &from[axis]).to_i64().filter(|cells| cells.abs() <= LONGEST_LINE)
    };
    let (Some(dx), Some(dy)) = (jump(0), jump(1)) else { return Pattern::new() };
    let steps = dx.abs().max(dy.abs()).max(1);
    let along = |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
    let cells = (0..=steps).map(|step| Cell { x: along(dx, step), y: along(dy, step), state });
    cells.collect::<Pattern>().translated(from[0].clone(), from[1].clone())
}

/// Returns, in a state, the squares that are joined by their sides to `start` and are in its state.
/// On a board that is very large or has no end, the flood stops at the edges of the view.
pub(super) fn flood(world: &World, camera: &Camera, start: &Square, state: u8) -> Pattern {
    let view = match world
        .board()
        .area()
        .filter(|area| &area.width * &area.height <= LARGEST_FLOOD.into())
    {
        Some(Rect { x, y, width, height }) => {
            let [width, height] = [width, height].map(|side| side.to_usize().unwrap_or(0));
            View { left: x, top: y, width, height, shrink: 0 }
        }
        None if camera.shrink() == 0 => camera.view(),
        None => {
            let mut closer = camera.clone();
            closer.look_at(start, 1, 0);
            closer.view()
        }
    };
    let [columns, rows] = view.within(world.board(), 0);
    let index = |x: i64, y: i64| {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (columns.contains(&x) && rows.contains(&y)).then(|| y * view.width + x)
    };
    let corner = Parity { generation: false, column: view.left.bit(0), row: view.top.bit(0) };
    let old = world.pattern().get(start[0].clone(), start[1].clone());
    let mut is_open: Vec<bool> =
        view.sample(world.pattern()).into_iter().map(|it| it == old).collect();
    let first = (&start[0] - &view.left).to_i64().zip((&start[1] - &view.top).to_i64());
    let mut pending = Vec::from_iter(first);
    let cells = std::iter::from_fn(|| {
        loop {
            let (x, y) = pending.pop()?;
            if index(x, y).is_some_and(|at| std::mem::take(&mut is_open[at])) {
                pending.extend(
                    world
                        .tiling()
                        .sides(corner.moved(x, y))
                        .iter()
                        .map(|(dx, dy)| (x + dx, y + dy)),
                );
                return Some(Cell { x, y, state });
            }
        }
    });
    cells.collect::<Pattern>().translated(view.left.clone(), view.top.clone())
}

/// Returns a world's cells with those of a `shape` that are on the board added, or else erased.
pub(super) fn painted(world: &World, shape: &Pattern, is_erasing: bool) -> Pattern {
    let shape = world.board().clip(shape);
    if is_erasing { world.pattern().without(&shape) } else { world.pattern().overlaid(&shape) }
}
