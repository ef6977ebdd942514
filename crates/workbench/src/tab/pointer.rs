//! What pressing, dragging and releasing do with each tool, and the paste that follows the pointer.

use lifescope_core::analysis::object_at;
use lifescope_core::{Cell, Pattern, Tiling, Transform, World};
use num_traits::ToPrimitive;

use super::editor::Editor;
use super::selection::{self, Selection};
use crate::action::Tool;
use crate::area::{Pixel, Square, centred, is_on_board, overlap, spanning};
use crate::notice::Notice;
use crate::view::camera::Camera;
use crate::view::framing::Framing;

/// The longest side of an object that one click picks. A longer one may be only part of an object.
const LONGEST_OBJECT: u32 = 250;
/// The longest jump of the pointer, in cells, that a stroke fills in.
const LONGEST_JUMP: i64 = 1 << 16;

/// A drag under way.
enum Drag {
    /// Setting cells to `state`.
    Stroke { state: u8, last: Square },
    /// Stretching the selection from a corner.
    Select { anchor: Square },
    /// Moving the selected cells, which were grabbed at `from`.
    Move { from: Square, to: Square, cells: Pattern },
    /// Moving the view.
    Pan { last: Pixel },
}

/// The pointer's tool and position, and what it is carrying.
#[derive(Default)]
pub struct Pointer {
    tool: Tool,
    /// The state that the user last chose to draw in, or 0 if none.
    chosen_state: u8,
    position: Option<Pixel>,
    drag: Option<Drag>,
    /// The cells that the next press places, centred on (0, 0).
    paste: Option<Pattern>,
}

impl Pointer {
    /// Returns the tool.
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// Returns where the pointer is, if it is over the view.
    pub fn position(&self) -> Option<Pixel> {
        self.position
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

    /// Returns the paste, centred on (0, 0).
    pub(super) fn paste(&self) -> Option<&Pattern> {
        self.paste.as_ref()
    }

    /// Returns the cells that are being dragged or pasted, where they would land.
    pub(super) fn floating_cells(&self, camera: &Camera) -> Option<Pattern> {
        if let Some(Drag::Move { from, to, cells }) = &self.drag {
            let [dx, dy] = camera.tiling().snapped([&to[0] - &from[0], &to[1] - &from[1]]);
            return Some(cells.translated(dx, dy));
        }
        let paste = self.paste.as_ref()?;
        let [x, y] = camera.square_at(self.position.unwrap_or(camera.middle()));
        let [left, top] = camera.tiling().origin;
        let [dx, dy] = camera.tiling().snapped([x - left, y - top]);
        Some(paste.translated(dx + left, dy + top))
    }

    /// Changes the tool, and drops any paste.
    pub(super) fn set_tool(&mut self, tool: Tool) {
        (self.tool, self.paste) = (tool, None);
    }

    /// Chooses the state that is drawn.
    pub(super) fn set_drawn_state(&mut self, state: u8) {
        self.chosen_state = state;
    }

    /// Starts carrying cells, for the next press to place.
    pub(super) fn start_paste(&mut self, cells: &Pattern, tiling: Tiling) {
        (self.drag, self.paste) =
            (None, Some(centred(cells, tiling)).filter(|cells| !cells.is_empty()));
    }

    /// Rotates or flips the paste.
    pub(super) fn turn_paste(
        &mut self,
        transform: Transform,
        tiling: Tiling,
    ) -> Result<(), Notice> {
        if let Some(paste) = &mut self.paste {
            let tiling = Tiling { origin: [0, 0], ..tiling };
            *paste = centred(
                &tiling.turned(paste, transform).ok_or_else(selection::too_many_to_turn)?,
                tiling,
            );
        }
        Ok(())
    }

    /// Ends any drag where it is, and drops any paste.
    pub(super) fn cancel(&mut self) {
        (self.drag, self.paste) = (None, None);
    }

    /// Ends a drag over cells that have since changed or moved. A drag of the view goes on.
    pub(super) fn interrupt_drag(&mut self) {
        self.drag.take_if(|drag| !matches!(drag, Drag::Pan { .. }));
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
        pixel: Pixel,
        camera: &Camera,
        editor: &mut Editor,
    ) -> Result<(), Notice> {
        (self.position, self.drag) = (Some(pixel), None);
        if let Some(cells) = self.floating_cells(camera) {
            editor.set_cells(editor.world().pattern().overlaid(&cells))?;
            editor.select(None);
            self.paste = None;
            return Ok(());
        }
        let square = camera.square_at(pixel);
        let is_in_selection =
            editor.selection().is_some_and(|area| area.contains(&spanning(&square, &square)));
        self.drag = match self.tool {
            Tool::Pan => Some(Drag::Pan { last: pixel }),
            Tool::Draw if camera.shrink() > 0 => {
                return Err(Notice::error("The cells are too small to draw on. Zoom in first."));
            }
            Tool::Draw => start_stroke(square, self.drawn_state(editor.world()), editor)?,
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
        pixel: Option<Pixel>,
        framing: &mut Framing,
        editor: &mut Editor,
    ) -> Result<(), Notice> {
        self.position = pixel;
        let Some(pixel) = pixel else { return Ok(()) };
        let square = framing.camera.square_at(pixel);
        match &mut self.drag {
            Some(Drag::Stroke { state, last }) if *last != square => {
                draw_line(&std::mem::replace(last, square.clone()), &square, *state, editor)?;
            }
            Some(Drag::Select { anchor }) if *anchor != square => {
                let area = spanning(anchor, &square);
                let board = editor.world().board().area().unwrap_or_else(|| area.clone());
                editor.select(overlap(&area, &board).map(Selection::rectangle));
            }
            Some(Drag::Move { to, .. }) => *to = square,
            Some(Drag::Pan { last }) => {
                let from = std::mem::replace(last, pixel);
                framing.pan([pixel[0] - from[0], pixel[1] - from[1]]);
            }
            _ => {}
        }
        Ok(())
    }

    /// Ends a drag. If it was moving the selection, the cells land.
    pub(super) fn release(&mut self, editor: &mut Editor) -> Result<(), Notice> {
        match self.drag.take() {
            Some(Drag::Move { from, to, .. }) => {
                editor.move_selection([&to[0] - &from[0], &to[1] - &from[1]])
            }
            _ => Ok(()),
        }
    }
}

/// Toggles a cell between `state` and dead, and returns the stroke that does the same to others.
fn start_stroke(square: Square, state: u8, editor: &mut Editor) -> Result<Option<Drag>, Notice> {
    if !is_on_board(editor.world().board(), &square) {
        return Ok(None);
    }
    let present = editor.world().pattern().get(square[0].clone(), square[1].clone());
    let state = if present == state { 0 } else { state };
    editor.begin_undo_step();
    editor.select(None);
    draw_line(&square, &square, state, editor)?;
    Ok(Some(Drag::Stroke { state, last: square }))
}

/// Sets the cells on the line between two squares, as far as it is on the board.
fn draw_line(from: &Square, to: &Square, state: u8, editor: &mut Editor) -> Result<(), Notice> {
    let jump = |axis: usize| {
        (&to[axis] - &from[axis]).to_i64().filter(|cells| cells.abs() <= LONGEST_JUMP)
    };
    let (Some(dx), Some(dy)) = (jump(0), jump(1)) else { return Ok(()) };
    let steps = dx.abs().max(dy.abs()).max(1);
    let along = |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
    let cell = |step| Cell { x: along(dx, step), y: along(dy, step), state: state.max(1) };
    let line: Pattern = (0..=steps).map(cell).collect();
    let world = editor.world();
    let line = world.board().clip(&line.translated(from[0].clone(), from[1].clone()));
    let cells =
        if state == 0 { world.pattern().without(&line) } else { world.pattern().overlaid(&line) };
    editor.amend(world.with_pattern(cells)?);
    Ok(())
}

/// Returns a drag that moves the selection from a square.
fn grab(square: Square, editor: &Editor) -> Drag {
    Drag::Move { from: square.clone(), to: square, cells: editor.selected_cells() }
}

/// Selects the object at a square, and returns the drag that moves it.
fn pick(square: Square, editor: &mut Editor) -> Result<Option<Drag>, Notice> {
    editor.select(None);
    let world = editor.world();
    let Some(object) = object_at(world, square[0].clone(), square[1].clone()) else {
        return Ok(None);
    };
    let selection = Selection::object(&object.cells, world.pattern());
    if *(&selection.area.width).max(&selection.area.height) > LONGEST_OBJECT.into() {
        return Err(Notice::error("That is too large to pick. Select a rectangle instead."));
    }
    editor.select(Some(selection));
    Ok(Some(grab(square, editor)))
}
