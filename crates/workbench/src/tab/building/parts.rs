//! Advances the paste, the selection or everything else, while the rest of the pattern waits.

use lifescope_core::{Board, Pattern, Settings};

use crate::background::{JobKind, TabQueue, jobs};
use crate::notice::Notice;
use crate::tab::editor::Editor;
use crate::tab::pointer::Pointer;

/// The cells that are advanced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tab) enum Part {
    Paste,
    Selection,
    Outside,
}

/// The steps that have been asked for, and are not yet shown.
pub(in crate::tab) struct PartStepper {
    settings: Settings,
    /// The part and its generations, which add up if a key is pressed again before they are
    /// computed.
    asked: (Part, i64),
}

impl PartStepper {
    /// Starts with none. Simulations get these settings.
    pub(in crate::tab) fn new(settings: Settings) -> Self {
        Self { settings, asked: (Part::Selection, 0) }
    }

    /// Starts to advance a part by some steps. Under a rule that alternates, a step is two
    /// generations, so that the part stays in step with the rest.
    pub(in crate::tab) fn ask(
        &mut self,
        part: Part,
        steps: i64,
        editor: &Editor,
        paste: Option<Pattern>,
        queue: &mut TabQueue<'_>,
    ) -> Result<(), Notice> {
        let world = editor.world();
        let world = match (part, paste) {
            (Part::Paste, Some(cells)) => {
                // A paste may yet go anywhere, so the edges that it is near must not change it.
                let is_off_board = !world.board().holds(&cells);
                let plane = world.with_board(Board::INFINITE).ok();
                let plane = plane.filter(|it| is_off_board || it.tiling() == world.tiling());
                plane.as_ref().unwrap_or(world).with_pattern(cells)?
            }
            _ if editor.selection().is_none() => {
                return Err(Notice::error("Select or paste some cells first."));
            }
            (Part::Outside, _) => world.with_pattern(editor.other_cells())?,
            _ => editor.selected_world(),
        };
        let is_repeat = self.asked.0 == part && queue.is_pending(JobKind::AdvancePart);
        let count = steps * if world.rule().alternates() { 2 } else { 1 };
        self.asked = (part, count + if is_repeat { self.asked.1 } else { 0 });
        queue.send_with(jobs::AdvancePart { world, count: self.asked.1 }, self.settings);
        Ok(())
    }

    /// Puts the cells that were computed in place of the part.
    pub(in crate::tab) fn receive(
        &self,
        cells: Pattern,
        editor: &mut Editor,
        pointer: &mut Pointer,
    ) -> Result<(), Notice> {
        match self.asked.0 {
            Part::Paste => {
                pointer.receive_stepped_paste(&cells);
                Ok(())
            }
            _ if editor.selection().is_none() => Ok(()),
            Part::Selection => editor.step_selected_cells(cells),
            Part::Outside => editor.set_other_cells(cells),
        }
    }
}
