//! What pressing, dragging and releasing do with each tool, and the paste that follows the pointer.

mod drawing;
mod paste;
pub(super) mod prepare;

use lifescope_core::analysis::whole_object_at;
use lifescope_core::{Board, Pattern, Rect, Tiling, Transform, World};

use super::document::selection::{self, Selection};
use super::editor::Editor;
use crate::action::{PasteMode, Tool};
use crate::area::{
    Cutout, Square, centred, distance_between, is_on_board, overlap, shifted, spanning,
};
use crate::notice::Notice;
use crate::view::camera::Camera;
use paste::Paste;

/// The longest side of an object that one click picks. A longer one may be only part of an object.
const LONGEST_OBJECT: u32 = 250;

/// A drag under way.
enum Drag {
    /// Setting cells to `state`.
    Stroke { state: u8, last: Square },
    /// Stretching a line, which sets its cells to `state` when it is let go.
    Line { state: u8, from: Square, to: Square },
    /// Stretching the selection from a corner.
    Select { anchor: Square },
    /// Moving the selected cells, which were grabbed at `from`.
    Move { from: Square, to: Square, cells: Pattern },
    /// Moving the view, which follows the mouse and not the square.
    Pan,
}

/// The pointer's tool and position, and what it is carrying.
#[derive(Default)]
pub struct Pointer {
    tool: Tool,
    /// The state that the user last chose to draw in, or 0 if none.
    chosen_state: u8,
    position: Option<Square>,
    drag: Option<Drag>,
    /// The cells that the next press places.
    paste: Option<Paste>,
    paste_mode: PasteMode,
    /// How many times a paste has been started, turned or stepped.
    paste_count: u64,
}

impl Pointer {
    /// Returns the tool.
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// Returns the square that it is on, if it is on one.
    pub fn position(&self) -> Option<&Square> {
        self.position.as_ref()
    }

    /// Says whether it is dragging the view.
    pub(crate) fn is_panning(&self) -> bool {
        matches!(self.drag, Some(Drag::Pan))
    }

    /// Puts it on a square that the view has moved under the mouse. No drag goes there.
    pub(super) fn set_position(&mut self, square: Square) {
        self.position = Some(square);
    }

    /// Says whether a drag is under way.
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Says whether the next press places a paste.
    pub fn has_paste(&self) -> bool {
        self.paste.is_some()
    }

    /// Says whether it is dragging or has a paste, so that moving it changes what is shown.
    pub(crate) fn is_busy(&self) -> bool {
        self.is_dragging() || self.has_paste()
    }

    /// Returns the state that is drawn: the one chosen, or the nearest that the world's rule has.
    pub fn drawn_state(&self, world: &World) -> u8 {
        u16::from(self.chosen_state).min(world.rule().states() - 1).max(1) as u8
    }

    /// Returns how a paste is placed.
    pub fn paste_mode(&self) -> PasteMode {
        self.paste_mode
    }

    /// Says whether there is a paste that has been nudged, and so no longer follows the pointer.
    pub fn is_paste_pinned(&self) -> bool {
        self.paste.as_ref().is_some_and(|paste| paste.pinned_at.is_some())
    }

    /// Returns a number that changes with the paste's cells, if there is a paste.
    pub(super) fn paste_version(&self) -> Option<u64> {
        self.has_paste().then_some(self.paste_count)
    }

    /// Returns the paste in one piece, where it is held.
    pub(super) fn paste(&self, camera: &Camera) -> Option<Cutout> {
        self.paste_at(self.square(camera), camera)
    }

    /// Does the same as if the pointer were at a square.
    pub(super) fn paste_at(&self, square: Square, camera: &Camera) -> Option<Cutout> {
        let paste = self.paste.as_ref()?;
        Some(paste.cutout.translated(&paste.offset(square, camera)))
    }

    /// Lists the pieces of the paste, where they would land on a board.
    pub(super) fn paste_pieces(&self, camera: &Camera, board: Board) -> Vec<Cutout> {
        self.paste(camera).map(|whole| paste::pieces(whole, board)).unwrap_or_default()
    }

    /// Returns the cells that are being dragged, drawn as a line or pasted, where they would land.
    pub(super) fn floating_cells(&self, camera: &Camera, board: Board) -> Option<Pattern> {
        match (&self.drag, self.dragged_by(camera.tiling())) {
            (Some(Drag::Move { cells, .. }), Some([dx, dy])) => Some(cells.translated(dx, dy)),
            (Some(Drag::Line { from, to, .. }), _) => Some(drawing::line(from, to, 1)),
            _ => {
                let pieces = self.paste_pieces(camera, board).into_iter();
                pieces.map(|piece| piece.cells).reduce(|all, cells| all.overlaid(&cells))
            }
        }
    }

    /// Returns the whole pattern as it would be if the paste or the selection stayed where it is.
    /// Returns `None` if neither is being moved.
    pub(super) fn arranged(&self, camera: &Camera, editor: &Editor) -> Option<Pattern> {
        let world = editor.world();
        let dragged_by = self.dragged_by(camera.tiling()).filter(|by| *by != Square::default());
        match (&self.paste, dragged_by) {
            (Some(paste), _) => {
                Some(paste.placed(self.square(camera), camera, self.paste_mode, world))
            }
            (_, Some(_)) => Some(PasteMode::Or.combine(
                &editor.other_cells(),
                &self.floating_cells(camera, world.board())?,
                world.rule(),
            )),
            _ => editor.distance_moved().map(|_| world.pattern().clone()),
        }
    }

    /// Returns the rectangle of the paste or the selection as it is now, and how far it has been
    /// moved.
    pub(super) fn placement(&self, camera: &Camera, editor: &Editor) -> Option<(Rect, Square)> {
        if let Some(paste) = &self.paste {
            return Some((
                self.paste(camera)?.cells.bounds()?,
                paste.moved.clone().unwrap_or_default(),
            ));
        }
        let [dx, dy] = self.dragged_by(camera.tiling()).unwrap_or_default();
        let area = editor.selection()?;
        let [x, y] = editor.distance_moved().cloned().unwrap_or_default();
        Some((shifted(area, &[dx.clone(), dy.clone()]), [x + dx, y + dy]))
    }

    /// Returns the square under the pointer, or else in the middle of the view.
    pub(super) fn square(&self, camera: &Camera) -> Square {
        self.position.clone().unwrap_or_else(|| camera.square_at(camera.middle()))
    }

    /// Returns how far the selection is being dragged, if it is.
    fn dragged_by(&self, tiling: Tiling) -> Option<Square> {
        let Some(Drag::Move { from, to, .. }) = &self.drag else { return None };
        Some(tiling.snapped([&to[0] - &from[0], &to[1] - &from[1]]))
    }

    /// Chooses how a paste is placed.
    pub(super) fn set_paste_mode(&mut self, mode: PasteMode) {
        self.paste_mode = mode;
    }

    /// Changes the tool, and drops any paste.
    pub(super) fn set_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.paste = None;
    }

    /// Chooses the state that is drawn.
    pub(super) fn set_drawn_state(&mut self, state: u8) {
        self.chosen_state = state;
    }

    /// Starts carrying cells, for the next press to place.
    pub(super) fn start_paste(&mut self, cutout: &Cutout, tiling: Tiling) {
        let cells = &cutout.cells;
        let cutout = cutout.translated(&distance_between(cells, &centred(cells, tiling)));
        self.drag = None;
        self.paste = Some(Paste::new(cutout)).filter(|_| !cells.is_empty());
        self.paste_count += 1;
    }

    /// Makes the paste some cells that stay where they are, and that clear others when they are placed.
    pub(super) fn fix_paste(&mut self, cells: Pattern, cleared: Pattern) {
        let cutout = Cutout { area: cells.bounds().unwrap_or_default(), cells };
        self.paste =
            Some(Paste { pinned_at: Some(Square::default()), cleared, ..Paste::new(cutout) });
        self.paste_count += 1;
    }

    /// Returns the paste's cells where they are now, to be stepped.
    pub(super) fn paste_to_step(&mut self, camera: &Camera) -> Option<Pattern> {
        let pointed = self.square(camera);
        let paste = self.paste.as_mut()?;
        paste.cleared = Pattern::new();
        paste.stepped_at = paste.offset(pointed, camera);
        Some(paste.cutout.translated(&paste.stepped_at).cells)
    }

    /// Takes what those cells have become. The pointer may have moved meanwhile.
    pub(super) fn receive_stepped_paste(&mut self, cells: &Pattern) {
        let Some(Paste { cutout, stepped_at: [x, y], .. }) = &mut self.paste else { return };
        let cells = cells.translated(-&*x, -&*y);
        let Some(bounds) = cells.bounds() else { return self.cancel() };
        let has_margin = cutout.cells.bounds().as_ref() != Some(&cutout.area);
        let area = if has_margin { cutout.area.union(&bounds) } else { bounds };
        *cutout = Cutout { cells, area };
        self.paste_count += 1;
    }

    /// Rotates or flips the paste.
    pub(super) fn turn_paste(
        &mut self,
        transform: Transform,
        camera: &Camera,
    ) -> Result<(), Notice> {
        let pointed = self.square(camera);
        let Some(paste) = &mut self.paste else { return Ok(()) };
        let offset = paste.offset(pointed, camera);
        let Cutout { cells, area } = paste.cutout.translated(&offset);
        let pivot = selection::pivot_of(&cells, camera.tiling());
        let (cells, area) = selection::turned(&cells, &area, &pivot, transform, camera.tiling())?;
        paste.cleared = Pattern::new();
        paste.cutout = Cutout { cells, area }.translated(&offset.map(|at| -at));
        self.paste_count += 1;
        Ok(())
    }

    /// Keeps the paste where it is, whatever the pointer does.
    pub(super) fn pin_paste(&mut self, camera: &Camera) {
        let pointed = self.square(camera);
        self.paste.iter_mut().for_each(|paste| _ = paste.pinned_at.get_or_insert(pointed.clone()));
    }

    /// Moves the paste, as far as keeps its parity, and keeps it there.
    pub(super) fn move_paste(&mut self, by: Square, camera: &Camera) {
        self.pin_paste(camera);
        if let Some(paste) = &mut self.paste {
            let [dx, dy] = camera.tiling().snapped(by);
            let [x, y] = paste.moved.take().unwrap_or_default();
            paste.cleared = Pattern::new();
            paste.moved = Some([x + &dx, y + &dy]);
            paste.cutout = paste.cutout.translated(&[dx, dy]);
        }
    }

    /// Places the paste where it is, if there is one.
    pub(super) fn place(&mut self, camera: &Camera, editor: &mut Editor) -> Result<(), Notice> {
        if let Some(paste) = &self.paste {
            editor.set_cells(paste.placed(
                self.square(camera),
                camera,
                self.paste_mode,
                editor.world(),
            ))?;
            editor.select(None);
            self.paste = None;
        }
        Ok(())
    }

    /// Ends any drag where it is, and drops any paste.
    pub(super) fn cancel(&mut self) {
        self.drag = None;
        self.paste = None;
    }

    /// Ends a drag over cells that have since changed or moved. A drag of the view goes on.
    pub(super) fn interrupt_drag(&mut self) {
        self.drag.take_if(|drag| !matches!(drag, Drag::Pan));
    }

    /// Ends a drag, and takes back what it has drawn.
    pub(super) fn abort_drag(&mut self, editor: &mut Editor) {
        if let Some(Drag::Stroke { .. }) = self.drag.take() {
            editor.abort_undo_step();
        }
    }

    /// Places the paste, or starts a drag with the tool.
    pub(super) fn press(
        &mut self,
        square: Square,
        camera: &Camera,
        editor: &mut Editor,
    ) -> Result<(), Notice> {
        self.position = Some(square.clone());
        self.drag = None;
        if self.has_paste() {
            return self.place(camera, editor);
        }
        let is_in_selection =
            editor.selection().is_some_and(|area| area.contains(&spanning(&square, &square)));
        let state = toggled(self.drawn_state(editor.world()), &square, editor.world());
        self.drag = match self.tool {
            Tool::Pan => Some(Drag::Pan),
            Tool::Draw => start_stroke(square, state, editor)?,
            Tool::Line => Some(Drag::Line {
                state: self.drawn_state(editor.world()),
                from: square.clone(),
                to: square,
            }),
            Tool::Flood => {
                let region = drawing::flood(editor.world(), camera, &square, state.max(1));
                editor.set_cells(drawing::painted(editor.world(), &region, state == 0))?;
                None
            }
            Tool::Select | Tool::Pick if is_in_selection => Some(grab(square, editor)),
            Tool::Select => {
                editor.select(None);
                Some(Drag::Select { anchor: square })
            }
            Tool::Pick => pick(square, editor)?,
        };
        Ok(())
    }

    /// Moves the pointer, and with it any drag.
    pub(super) fn move_to(
        &mut self,
        square: Option<Square>,
        editor: &mut Editor,
    ) -> Result<(), Notice> {
        self.position = square.clone();
        let Some(square) = square else { return Ok(()) };
        match &mut self.drag {
            Some(Drag::Stroke { state, last }) if *last != square => {
                draw_line(&std::mem::replace(last, square.clone()), &square, *state, editor)?;
            }
            Some(Drag::Select { anchor }) if *anchor != square => {
                let area = spanning(anchor, &square);
                let board = editor.world().board().area().unwrap_or_else(|| area.clone());
                editor.select(overlap(&area, &board).map(Selection::rectangle));
            }
            Some(Drag::Move { to, .. } | Drag::Line { to, .. }) => *to = square,
            _ => {}
        }
        Ok(())
    }

    /// Ends a drag. If it was moving the selection or stretching a line, the cells land.
    pub(super) fn release(&mut self, editor: &mut Editor) -> Result<(), Notice> {
        let dragged_by = self.dragged_by(editor.world().tiling());
        match self.drag.take() {
            _ if let Some(by) = dragged_by.filter(|by| *by != Square::default()) => {
                editor.move_selection(by)
            }
            Some(Drag::Line { state, from, to }) => editor.set_cells(drawing::painted(
                editor.world(),
                &drawing::line(&from, &to, state),
                false,
            )),
            _ => Ok(()),
        }
    }
}

/// Sets a cell to `state`, and returns the stroke that does the same to others.
fn start_stroke(square: Square, state: u8, editor: &mut Editor) -> Result<Option<Drag>, Notice> {
    if !is_on_board(editor.world().board(), &square) {
        return Ok(None);
    }
    editor.begin_undo_step();
    editor.select(None);
    draw_line(&square, &square, state, editor)?;
    Ok(Some(Drag::Stroke { state, last: square }))
}

/// Sets the cells on the line between two squares, as part of the current undo step.
fn draw_line(from: &Square, to: &Square, state: u8, editor: &mut Editor) -> Result<(), Notice> {
    let cells =
        drawing::painted(editor.world(), &drawing::line(from, to, state.max(1)), state == 0);
    editor.amend(editor.world().with_pattern(cells)?);
    Ok(())
}

/// Returns the state that a press at a square draws: `state`, or 0 if the square is in that
/// already.
fn toggled(state: u8, [x, y]: &Square, world: &World) -> u8 {
    if world.pattern().get(x.clone(), y.clone()) == state { 0 } else { state }
}

/// Returns a drag that moves the selection from a square.
fn grab(square: Square, editor: &Editor) -> Drag {
    Drag::Move { from: square.clone(), to: square, cells: editor.selected_cells() }
}

/// Selects the object at a square, and returns the drag that moves it.
fn pick(square: Square, editor: &mut Editor) -> Result<Option<Drag>, Notice> {
    editor.select(None);
    let world = editor.world();
    let Some(object) = whole_object_at(world, square[0].clone(), square[1].clone()) else {
        return Ok(None);
    };
    let selection = Selection::object(&object.cells, world.pattern());
    if *(&selection.area.width).max(&selection.area.height) > LONGEST_OBJECT.into() {
        return Err(Notice::error("That is too large to pick. Select a rectangle instead."));
    }
    editor.select(Some(selection));
    Ok(Some(grab(square, editor)))
}
