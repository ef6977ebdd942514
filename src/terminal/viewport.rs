//! Lays the workbench's pixels over the terminal's characters.
//!
//! A character holds two pixels as half blocks, or 2×4 as braille. Braille is used only when half
//! blocks are too coarse to show every cell.

use lifescope_workbench::{Action, Pixel, Workbench};
use ratatui::layout::{Position, Rect};

/// How a character is divided into pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Dots {
    #[default]
    HalfBlocks,
    Braille,
}

impl Dots {
    /// Returns the pixels across and down a character.
    pub(super) fn size(self) -> Pixel {
        if self == Self::Braille { [2, 4] } else { [1, 2] }
    }
}

/// The characters that show the cells, and how they are divided.
#[derive(Default)]
pub(super) struct Viewport {
    pub(super) area: Rect,
    pub(super) dots: Dots,
}

impl Viewport {
    /// Returns the top-left pixel of the character at a position, which may be outside the area.
    pub(super) fn pixel_at(&self, Position { x, y }: Position) -> Pixel {
        let [across, down] = self.dots.size();
        [
            (i32::from(x) - i32::from(self.area.x)) * across,
            (i32::from(y) - i32::from(self.area.y)) * down,
        ]
    }

    /// Zooms a step in or out. At one pixel to a cell, the step is a change of dots.
    pub(super) fn zoom(&mut self, is_in: bool, workbench: &mut Workbench) {
        let dots = if is_in { Dots::HalfBlocks } else { Dots::Braille };
        if scale(workbench) == (1, 0) && dots != self.dots {
            // A zoom of no steps stops the camera from fitting the pattern to the new size.
            workbench.act_or_notify(Action::Zoom(0));
            self.set_dots(dots, workbench);
        } else {
            workbench.act_or_notify(Action::Zoom(if is_in { 1 } else { -1 }));
        }
    }

    /// Takes a new area, and changes the dots if the others suit the camera's scale better.
    pub(super) fn lay_out(&mut self, area: Rect, workbench: &mut Workbench) {
        self.area = area;
        self.set_dots(self.dots, workbench);
        let before @ (cell_size, shrink) = scale(workbench);
        let (dots, steps) = match self.dots {
            Dots::HalfBlocks if shrink > 0 => (Dots::Braille, 1),
            Dots::Braille if cell_size > 1 => (Dots::HalfBlocks, -1),
            _ => return,
        };
        self.set_dots(dots, workbench);
        if scale(workbench) == before {
            workbench.act_or_notify(Action::Zoom(steps));
        }
    }

    /// Divides the characters into these dots, and tells the workbench the size that results.
    fn set_dots(&mut self, dots: Dots, workbench: &mut Workbench) {
        self.dots = dots;
        let [across, down] = dots.size();
        let size = [i32::from(self.area.width) * across, i32::from(self.area.height) * down];
        if size != workbench.tab().camera().size() {
            workbench.point_at(None);
            workbench.act_or_notify(Action::Resize(size));
        }
    }
}

/// Returns the camera's cell size and shrink.
fn scale(workbench: &Workbench) -> (u32, u32) {
    let camera = workbench.tab().camera();
    (camera.cell_size(), camera.shrink())
}
