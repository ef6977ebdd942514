//! Changes to the selection, and the stamp.

use lifescope_core::{BigInt, Pattern, Rect, Transform, World, WorldError, random};

use crate::areas::centred;
use crate::history::Selection;
use crate::notice::Offer;
use crate::pointer::Gesture;
use crate::{Fill, Tool, Workbench, rule_name};

/// The longest side of an area filled at random.
const LONGEST_FILL: u32 = 8192;

impl Workbench {
    /// Returns the area selected.
    pub fn selection(&self) -> Option<&Rect> {
        self.document.selection.as_ref().map(|selection| &selection.area)
    }

    /// Returns the selected cells, or all of them if there is no selection.
    pub fn selected_cells(&self) -> Pattern {
        match &self.document.selection {
            Some(Selection { object: Some(object), .. }) => object.clone(),
            Some(Selection { area, .. }) => self.world().pattern().cropped(area),
            None => self.world().pattern().clone(),
        }
    }

    /// Returns the cells being carried or about to be placed, where they would land.
    pub fn ghost(&self) -> Option<Pattern> {
        if let Some(Gesture::Move { from, to, cells }) = &self.gesture {
            return Some(cells.translated(&to[0] - &from[0], &to[1] - &from[1]));
        }
        let middle = self.camera.size().map(|side| side / 2);
        let [x, y] = self.camera.square_at(self.pointer.unwrap_or(middle));
        Some(self.stamp.as_ref()?.translated(x, y))
    }

    /// Says whether cells may be changed now, which they may not during a run.
    pub(crate) fn may_edit(&mut self) -> bool {
        self.was_refused = self.is_running();
        if !self.is_running() {
            self.pause();
        }
        !self.is_running()
    }

    /// Selects every cell.
    pub(crate) fn select_all(&mut self) {
        let bounds = self.world().pattern().bounds();
        self.document.selection = bounds.map(|area| Selection { area, object: None });
        self.gesture = None;
        if self.document.selection.is_some() {
            self.tool = Tool::Select;
        }
    }

    /// Clears the selected cells.
    pub(crate) fn delete(&mut self) {
        if let Some(area) = self.selection().cloned().filter(|_| self.may_edit()) {
            self.replace_selection(Pattern::new(), area);
        }
    }

    /// Moves the selection.
    pub(crate) fn move_selection(&mut self, dx: BigInt, dy: BigInt) {
        if let Some(Rect { x, y, width, height }) = self.selection().cloned() {
            let area = Rect::new(x + &dx, y + &dy, width, height);
            self.replace_selection(self.selected_cells().translated(dx, dy), area);
        }
    }

    /// Turns the stamp, or else the selection or the whole pattern about its middle.
    pub(crate) fn turn(&mut self, transform: Transform) {
        if let Some(stamp) = &mut self.stamp {
            *stamp = centred(&stamp.transformed(transform));
            return;
        }
        let area = self.selection().cloned().or_else(|| self.world().pattern().bounds());
        let Some(Rect { x, y, width, height }) = area.filter(|_| self.may_edit()) else { return };
        let ((xx, xy), (yx, yy)) = (transform.apply(1, 0), transform.apply(0, 1));
        let (wide, tall) = if xx == 0 { (&height, &width) } else { (&width, &height) };
        // Rounding towards zero lets four quarter turns end where they began.
        let (left, top) = (&x + (&width - wide) / 2_u8, &y + (&height - tall) / 2_u8);
        let area = Rect::new(left, top, wide.clone(), tall.clone());
        let dx = if xx + yx < 0 { area.right() - 1_u8 } else { area.x.clone() };
        let dy = if xy + yy < 0 { area.bottom() - 1_u8 } else { area.y.clone() };
        let turned = self.selected_cells().translated(-x, -y).transformed(transform);
        self.replace_selection(turned.translated(dx, dy), area);
    }

    /// Puts `cells` in place of the selected ones, and moves any selection to `area`.
    pub(crate) fn replace_selection(&mut self, cells: Pattern, area: Rect) {
        self.gesture = None;
        let rest = self.world().pattern().without(&self.selected_cells());
        if self.edit_cells(rest.overlaid(&cells))
            && let Some(selection) = &mut self.document.selection
        {
            selection.area = area;
            selection.object = selection.object.take().and(Some(cells));
        }
    }

    /// Fills the selection at random, or else the board, or else a square in the middle of the
    /// view.
    pub(crate) fn fill(&mut self, Fill { density, symmetry, seed }: Fill) {
        let [x, y] = self.camera.square_at(self.camera.size().map(|side| side / 2));
        let board = self.world().board();
        let area = self.selection().cloned().or_else(|| board.area());
        let area = area.unwrap_or_else(|| Rect::new(x - 32, y - 32, 64, 64));
        let side = |cells: &BigInt| u32::try_from(cells).ok().filter(|&side| side <= LONGEST_FILL);
        let Some((width, height)) = side(&area.width).zip(side(&area.height)) else {
            return self.complain("Select at most 8,192 cells each way to fill at random.");
        };
        if self.may_edit() {
            let work = move |_: &dyn Fn() -> bool| {
                Ok(random::fill(width, height, density, symmetry, seed))
            };
            self.start_job("Filling", work, move |bench, cells: Pattern| {
                let cells =
                    bench.world().board().clip(&cells.translated(area.x.clone(), area.y.clone()));
                if bench.may_edit()
                    && bench.edit_cells(bench.world().pattern().erased(&area).overlaid(&cells))
                {
                    bench
                        .document
                        .selection
                        .iter_mut()
                        .for_each(|selection| selection.object = None);
                }
            });
        }
    }

    /// Pauses and takes up a pattern to place. An empty board takes on the pattern's rule.
    pub(crate) fn take_up(&mut self, source: &World) {
        self.pause();
        (self.gesture, self.notice, self.document.selection) = (None, None, None);
        if source.pattern().is_empty() {
            return self.complain("That pattern has no cells.");
        }
        if source.rule() != self.world().rule() {
            let name = rule_name(source.rule());
            if self.world().pattern().is_empty() {
                self.commit(self.world().with_rule(source.rule().clone()));
            } else if *source.rule() != Default::default() {
                self.tell(format!("That pattern was made for another rule, {name}."), None);
            }
        }
        let stamp = centred(source.pattern());
        if !self.world().board().holds(&stamp) {
            self.tell("That pattern is larger than this board.", Some(Offer::Plane));
        }
        self.stamp = Some(stamp);
    }

    /// Lays the stamp on the cells under it.
    pub(crate) fn place_stamp(&mut self) {
        let Some(ghost) = self.ghost() else { return };
        if self.edit_cells(self.world().pattern().overlaid(&ghost)) {
            (self.stamp, self.document.selection) = (None, None);
        }
    }

    /// Changes the cells as one step of undo, and says whether it could.
    fn edit_cells(&mut self, cells: Pattern) -> bool {
        let edited = self.world().with_pattern(cells);
        let is_done = edited.is_ok();
        match edited {
            Err(WorldError::DoesNotFit { .. }) => {
                self.tell("Some of those cells would be off the board.", Some(Offer::Plane));
            }
            edited => self.commit(edited),
        }
        is_done
    }
}
