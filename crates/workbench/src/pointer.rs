//! What pressing, dragging and releasing do with each tool.

use lifescope_core::analysis::object_at;
use lifescope_core::{Cell, Pattern};
use num_traits::ToPrimitive;

use crate::areas::{overlap, spanning};
use crate::history::Selection;
use crate::{Pixel, Square, Tool, Workbench};

/// The longest side of an object that one click picks. A longer one may have been cut short.
const LONGEST_OBJECT: u32 = 250;
/// The longest jump, in cells, that a stroke fills in.
const LONGEST_JUMP: i64 = 1 << 16;

/// A drag under way.
pub(crate) enum Gesture {
    /// Setting cells to `state`.
    Stroke { state: u8, last: Square },
    /// Stretching the selection from a corner.
    Select { anchor: Square },
    /// Carrying the selection, which was grabbed at `from`.
    Move { from: Square, to: Square, cells: Pattern },
    /// Moving the view.
    Pan { last: Pixel },
}

impl Workbench {
    /// Returns where the pointer is, if it is over the view.
    pub fn pointer(&self) -> Option<Pixel> {
        self.pointer
    }

    /// Returns the cell under the pointer, if that is on the board.
    pub fn pointed_square(&self) -> Option<Square> {
        Some(self.camera.square_at(self.pointer?)).filter(|square| self.is_on_board(square))
    }

    /// Says whether the pointer is being dragged.
    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    /// Says whether a square is part of the board.
    pub(crate) fn is_on_board(&self, [x, y]: &Square) -> bool {
        self.world().board().holds(&Pattern::new().with_cell(x.clone(), y.clone(), 1))
    }

    /// Starts a drag with the tool, or places the stamp.
    pub(crate) fn press(&mut self, pixel: Pixel) {
        (self.pointer, self.gesture) = (Some(pixel), None);
        let square = self.camera.square_at(pixel);
        let is_in_selection =
            self.selection().is_some_and(|area| area.contains(&spanning(&square, &square)));
        let tool = self.tool;
        match tool {
            _ if self.stamp.is_some() => self.place_stamp(),
            Tool::Pan => self.gesture = Some(Gesture::Pan { last: pixel }),
            _ if !self.may_edit() => {}
            Tool::Draw => self.start_stroke(square),
            Tool::Select | Tool::Pick if is_in_selection => self.grab(square),
            Tool::Select => {
                self.document.selection = None;
                self.gesture = Some(Gesture::Select { anchor: square });
            }
            Tool::Pick => self.pick(square),
        }
    }

    /// Follows the pointer, carrying on any drag.
    pub(crate) fn point(&mut self, pixel: Option<Pixel>) {
        self.pointer = pixel;
        let Some(pixel) = pixel else { return };
        let square = self.camera.square_at(pixel);
        match &mut self.gesture {
            Some(Gesture::Stroke { state, last }) if *last != square => {
                let (state, from) = (*state, std::mem::replace(last, square.clone()));
                self.draw_line(&from, &square, state);
            }
            Some(Gesture::Select { anchor }) if *anchor != square => {
                let area = spanning(anchor, &square);
                let board = self.world().board().area().unwrap_or_else(|| area.clone());
                let area = overlap(&area, &board);
                self.document.selection = area.map(|area| Selection { area, object: None });
            }
            Some(Gesture::Move { to, .. }) => *to = square,
            Some(Gesture::Pan { last }) => {
                let from = std::mem::replace(last, pixel);
                self.pan([pixel[0] - from[0], pixel[1] - from[1]]);
            }
            _ => {}
        }
    }

    /// Ends a drag, putting down what it carried.
    pub(crate) fn release(&mut self) {
        if let Some(Gesture::Move { from, to, .. }) = self.gesture.take() {
            self.move_selection(&to[0] - &from[0], &to[1] - &from[1]);
        }
    }

    /// Toggles a cell, and starts a stroke that does the same to others.
    fn start_stroke(&mut self, square: Square) {
        if self.camera.shrink() > 0 {
            self.complain("The cells are too small to draw on. Zoom in first.");
        } else if self.is_on_board(&square) {
            let present = self.world().pattern().get(square[0].clone(), square[1].clone());
            let state = if present == self.pen() { 0 } else { self.pen() };
            self.remember();
            self.document.selection = None;
            self.draw_line(&square, &square, state);
            self.gesture = Some(Gesture::Stroke { state, last: square });
        }
    }

    /// Sets every cell on the line between two, as far as it is on the board.
    fn draw_line(&mut self, from: &Square, to: &Square, state: u8) {
        let jump = |axis: usize| {
            (&to[axis] - &from[axis]).to_i64().filter(|cells| cells.abs() <= LONGEST_JUMP)
        };
        let (Some(dx), Some(dy)) = (jump(0), jump(1)) else { return };
        let steps = dx.abs().max(dy.abs()).max(1);
        let along = |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
        let cell = |step| Cell { x: along(dx, step), y: along(dy, step), state: state.max(1) };
        let line: Pattern = (0..=steps).map(cell).collect();
        let world = self.world();
        let line = world.board().clip(&line.translated(from[0].clone(), from[1].clone()));
        let cells = world.pattern();
        match world.with_pattern(if state == 0 {
            cells.without(&line)
        } else {
            cells.overlaid(&line)
        }) {
            Ok(world) => self.amend(world),
            Err(problem) => self.complain(problem),
        }
    }

    /// Starts carrying the selection.
    fn grab(&mut self, square: Square) {
        let cells = self.selected_cells();
        self.gesture = Some(Gesture::Move { from: square.clone(), to: square, cells });
    }

    /// Selects the object at a square, ready to be dragged.
    fn pick(&mut self, square: Square) {
        self.document.selection = None;
        let found = object_at(self.world(), square[0].clone(), square[1].clone());
        let Some(object) = found.map(|found| found.cells) else { return };
        let area = object.bounds().unwrap_or_default();
        if *(&area.width).max(&area.height) > LONGEST_OBJECT.into() {
            return self.complain("That is too large to pick. Select a rectangle instead.");
        }
        self.document.selection = Some(Selection { area, object: Some(object) });
        self.grab(square);
    }
}
