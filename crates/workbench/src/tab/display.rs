//! What front ends draw and write for a tab: its cells, what lies over them, and its names.

use lifescope_core::picture::{Color, Theme};
use lifescope_core::{Board, Pattern, Rect, printable};

use super::state::Tab;
use crate::action::PasteMode;
use crate::area::{Pixel, Square, is_on_board};
use crate::background::jobs::Pointed;
use crate::names::{placement_name, square_name};
use crate::script::Label;
use crate::view::appearance::Appearance;
use crate::view::lane::LaneOutline;
use crate::view::overlays::{self, Count, Line};
use crate::view::scene::Scene;
use crate::view::why::{self, Transition};

/// The most characters of a name that a title shows.
const LONGEST_TITLE: usize = 40;

impl Tab {
    /// Returns the cells that are being dragged or pasted, where they would land.
    pub fn floating_cells(&self) -> Option<Pattern> {
        self.pointer.floating_cells(self.camera(), self.world().board())
    }

    /// Lists the rectangles in which the paste would clear cells, if its mode does that.
    pub fn cleared_areas(&self) -> Vec<Rect> {
        match self.pointer.paste_mode() {
            PasteMode::Copy | PasteMode::And => self.paste_areas(),
            PasteMode::Or | PasteMode::Xor => Vec::new(),
        }
    }

    /// Lists the rectangles that the paste would land in. Only on a torus are there several.
    pub(super) fn paste_areas(&self) -> Vec<Rect> {
        let pieces = self.pointer.paste_pieces(self.camera(), self.world().board());
        pieces.into_iter().map(|piece| piece.area).collect()
    }

    /// Returns the pixel in the middle of a label, unless it does not show now.
    pub fn pixel_of_label(&self, label: &Label) -> Option<Pixel> {
        overlays::pixel_of_label(label, self.world(), self.camera())
    }

    /// Returns the square under the pointer, if that is on the board.
    pub fn pointed_square(&self) -> Option<Square> {
        self.pointer.position().filter(|square| is_on_board(self.world().board(), square)).cloned()
    }

    /// Returns where the mouse is, if it is over the view.
    pub fn mouse(&self) -> Option<Pixel> {
        self.framing.mouse
    }

    /// Records where the mouse is, and returns the square there.
    pub(crate) fn place_mouse(&mut self, pixel: Option<Pixel>) -> Option<Square> {
        self.framing.mouse = pixel;
        self.framing.square_under_mouse()
    }

    /// Returns the name of the object under the pointer, or else its apgcode.
    pub fn pointed_name(&self) -> Option<&str> {
        self.pointed_object()?.name.as_deref()
    }

    /// Returns what is known of the object under the pointer, unless the pointer is carrying something.
    fn pointed_object(&self) -> Option<&Pointed> {
        self.analysis.object_at(&self.pointed_square()?).filter(|_| !self.pointer.is_busy())
    }

    /// Returns the cells that are being dragged or pasted, or else are selected, if they can be moved.
    pub(super) fn movable_cells(&self) -> Option<Pattern> {
        self.can_move()
            .then(|| self.floating_cells().unwrap_or_else(|| self.editor.selected_cells()))
    }

    /// Lists the lanes of the spaceships that are pointed at, selected or being pasted.
    pub fn lanes(&self) -> Vec<LaneOutline> {
        let has_lanes = !self.lanes.found.is_empty();
        let movable = has_lanes.then(|| self.movable_cells()?.bounds()).flatten();
        let (corner, lanes) = match (movable, self.pointed_object()) {
            (Some(area), _) => ([area.x, area.y], &self.lanes.found),
            (None, Some(Pointed { lanes: (corner, lanes), .. })) => (corner.clone(), lanes),
            (None, None) => return Vec::new(),
        };
        lanes.iter().map(|lane| LaneOutline::of(lane, &corner, self.camera())).collect()
    }

    /// Says in a sentence what the cell under the pointer will do, and why.
    pub fn explain_pointed_cell(&self) -> Option<String> {
        Some(why::explain(self.world(), &self.pointed_square()?))
    }

    /// Lists what each cell near life will do, with its top-left pixel, unless too many are in
    /// view.
    pub fn transitions(&self) -> Option<Vec<(Pixel, Transition)>> {
        why::transitions(self.world(), self.camera())
    }

    /// Lists the neighbour counts to draw in a theme, or none if too many cells are in view.
    pub fn counts(&self, theme: Theme) -> Vec<Count> {
        overlays::counts(self.world(), self.camera(), theme)
    }

    /// Lists the grid lines in the order to draw them. One in `major_every` is major, or none if
    /// that is 0.
    pub fn grid_lines(&self, major_every: u32) -> Vec<Line> {
        overlays::grid_lines(self.world(), self.camera(), major_every)
    }

    /// Says what the run has settled into, once it has got that far.
    pub fn outcome(&self) -> Option<String> {
        self.analysis.outcome(self.world().generation())
    }

    /// Says what the whole pattern will become, while a paste or the selection is being moved.
    pub fn forecast(&self) -> Option<&str> {
        self.forecast.sentence()
    }

    /// Gives the corner and the size of the paste or the selection, and how far it has been moved.
    pub fn placement(&self) -> Option<String> {
        let (area, moved) = self.pointer.placement(self.camera(), &self.editor)?;
        placement_name(&area, &self.name_of(&[area.x.clone(), area.y.clone()])?, &moved).into()
    }

    /// Returns how far its latest search for a pattern has come.
    pub fn find_progress(&self) -> &lifescope_core::FindProgress {
        &self.finder.progress
    }

    /// Says which widths its latest search for a ship of any length has reached, if any.
    pub fn widths_searched(&self) -> &str {
        &self.finder.widths
    }

    /// Returns a square's coordinates, counted from the user's origin, unless they are too long to
    /// show.
    pub fn name_of(&self, [x, y]: &Square) -> Option<String> {
        let [left, top] = &self.framing.origin;
        let is_moved = self.framing.origin != Square::default();
        square_name(
            &[x - left, y - top],
            if is_moved { Board::INFINITE } else { self.world().board() },
        )
    }

    /// Returns the rectangle of an object that was searched for.
    pub fn highlight(&self) -> Option<&Rect> {
        self.framing.highlight.as_ref()
    }

    /// Returns the name of its file, or else of its pattern, if it has cells and either.
    pub fn name(&self) -> Option<&str> {
        let name = self.documents.saved.name.as_deref().or(self.world().notes().name.as_deref());
        name.filter(|_| !self.is_blank())
    }

    /// Returns its name, or "Untitled", with a mark if it has been edited and not saved, and a
    /// warning if it could not be autosaved.
    pub fn title(&self) -> String {
        let mut name = printable(self.name().unwrap_or("Untitled"));
        if let Some((end, _)) = name.char_indices().nth(LONGEST_TITLE) {
            name.replace_range(end.., "…");
        }
        let mark = if self.is_edited() { " *" } else { "" };
        name + mark + if self.is_unstored { " (not autosaved)" } else { "" }
    }

    /// Colours the cells in view.
    pub(crate) fn scene<C: Copy>(
        &self,
        appearance: Appearance,
        convert: impl Fn(Color) -> C,
    ) -> Scene<C> {
        let earlier = &self.earlier_frames;
        let floating = self.floating_cells();
        Scene::new(self.world(), self.camera(), appearance, earlier, floating.as_ref(), convert)
    }
}
