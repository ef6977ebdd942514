//! What a tab holds, as plain data that another thread can work on and hand back.

use std::path::{Path, PathBuf};

use lifescope_core::{BigUint, Rect, World};

use super::document::selection::Selection;
use super::saved::SavedWorlds;
use super::state::{Shared, Tab};
use crate::action::Tool;
use crate::storage::source::Source;
use crate::view::camera::Camera;

/// The cells of a tab, with its name, its selection and its view. Cloning it copies no cells.
#[derive(Clone, Debug)]
pub struct TabContents {
    /// The tab that it was taken from, or `None` if it needs a new one.
    pub tab: Option<u32>,
    /// The tab's name.
    pub name: Option<String>,
    /// The file that its pattern was opened from.
    pub file: Option<PathBuf>,
    /// The pattern that has taken the place of the tab's own, as it was before any edit.
    pub opened: Option<World>,
    /// The first generation of the timeline.
    pub start: World,
    /// The last edit, which `world` has run from.
    pub last_edit: World,
    /// The world shown.
    pub world: World,
    /// The selection's rectangle.
    pub selection: Option<Rect>,
    /// What is in view.
    pub camera: Camera,
    /// Whether the view follows the pattern.
    pub is_following: bool,
    /// The generations in a step.
    pub step_size: BigUint,
    /// What the pointer does.
    pub tool: Tool,
    /// The state that is drawn.
    pub drawn_state: u8,
}

impl TabContents {
    /// Describes a world that has just been opened, and is in no tab.
    pub fn new(world: World) -> Self {
        Self {
            tab: None,
            name: None,
            file: None,
            opened: None,
            start: world.clone(),
            last_edit: world.clone(),
            selection: None,
            camera: Camera::showing(&world),
            world,
            is_following: false,
            step_size: 1_u8.into(),
            tool: Tool::Draw,
            drawn_state: 1,
        }
    }

    /// Says whether it is not among some `earlier` contents, or differs from what it was there in a
    /// way that Undo should take back.
    pub(crate) fn is_changed_among(&self, earlier: &[Self]) -> bool {
        let Some(before) = earlier.iter().find(|it| it.tab == self.tab) else { return true };
        self.opened.is_some()
            || self.name != before.name
            || self.selection != before.selection
            || self.world != before.world
            || self.start != before.start
    }
}

/// Where a tab is in its undo history.
#[derive(PartialEq)]
pub(crate) struct UndoPosition {
    /// How many steps it can undo.
    depth: usize,
    latest_edit: World,
    /// The world that Redo would show, if that matters.
    next: Option<World>,
}

impl Tab {
    /// Returns the file that it is opening, or that its pattern was opened from.
    pub fn file(&self) -> Option<&Path> {
        match &self.unopened {
            Some((Source::File(path), _)) => Some(path),
            _ => self.documents.saved.opened_path.as_deref(),
        }
    }

    /// Returns what it holds.
    pub(crate) fn contents(&self) -> TabContents {
        let world = self.world();
        let saved = &self.documents.saved;
        TabContents {
            tab: Some(self.id().0),
            name: saved.name.clone().or_else(|| world.notes().name.clone()),
            file: saved.opened_path.clone(),
            opened: None,
            start: self.first_edit().clone(),
            last_edit: self.timeline().last_edit(world.generation()).clone(),
            world: world.clone(),
            selection: self.selection().cloned(),
            camera: self.camera().clone(),
            is_following: self.is_following(),
            step_size: self.playback.step_size().clone(),
            tool: self.pointer.tool(),
            drawn_state: self.pointer.drawn_state(world),
        }
    }

    /// Returns where it is in its undo history, with what Redo would show if `is_for_redo`.
    pub(crate) fn undo_position(&self, is_for_redo: bool) -> UndoPosition {
        let history = self.editor.history();
        UndoPosition {
            depth: history.depth(),
            latest_edit: self.timeline().last_edit(self.timeline().last()).clone(),
            next: history.next().filter(|_| is_for_redo).map(|it| it.world.clone()),
        }
    }

    /// Takes the cells, the name and the selection of some contents, as one undo step.
    pub(crate) fn take_document(&mut self, contents: &TabContents, shared: &mut Shared) {
        let is_renamed = contents.name != self.contents().name;
        self.leave(shared);
        self.editor.begin_edit();
        let saved = match &contents.opened {
            Some(opened) => {
                self.framing.note_reset(self.editor.document_number());
                self.editor.restart(opened.clone());
                Some(SavedWorlds::new(opened.clone(), contents.file.as_deref()))
            }
            None => is_renamed.then(|| self.documents.saved.clone()),
        };
        if let Some(mut saved) = saved {
            saved.name.clone_from(&contents.name);
            self.documents.renew(&mut self.editor, saved);
        }
        self.take_timeline(contents);
        self.editor.select(contents.selection.clone().map(Selection::rectangle));
        self.finish_change(false, shared);
    }

    /// Takes the view, the step size and the tool of some contents.
    pub(crate) fn take_controls(&mut self, contents: &TabContents) {
        self.framing.camera.clone_from(&contents.camera);
        self.framing.camera.set_tiling(self.editor.world().tiling());
        self.framing.is_following = contents.is_following;
        self.playback.set_step_size(contents.step_size.clone());
        self.pointer.set_drawn_state(contents.drawn_state);
        if contents.tool != self.pointer.tool() {
            self.pointer.set_tool(contents.tool);
        }
    }

    /// Takes the name and the selection of some contents, only to show them.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn take_name_and_selection(&mut self, contents: &TabContents) {
        self.documents.saved.name.clone_from(&contents.name);
        self.editor.select(contents.selection.clone().map(Selection::rectangle));
    }

    /// Returns the world that its timeline starts with.
    fn first_edit(&self) -> &World {
        self.timeline().last_edit(self.timeline().first())
    }

    /// Edits and runs the document until it has the start, the last edit and the world of some
    /// contents.
    fn take_timeline(&mut self, TabContents { start, last_edit, world, .. }: &TabContents) {
        if start.generation() != self.timeline().first() {
            self.editor.restart(start.clone());
        } else if start != self.first_edit() {
            self.editor.amend(start.clone());
        }
        // An edit may have turned the original's name and author into a comment.
        let credited = |tab: &Self, it: &World| it.clone().with_notes(tab.world().notes().clone());
        let last_edit = credited(self, last_edit);
        if last_edit != *self.timeline().last_edit(world.generation()) {
            self.editor.amend(last_edit);
        }
        if world.generation() != self.world().generation() {
            let goes_back = world.generation() < self.world().generation();
            self.editor.show(credited(self, world), world.pattern().memory(), goes_back);
        }
    }
}
