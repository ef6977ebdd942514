//! The part of a tab that undo brings back.

use lifescope_core::World;

use super::selection::Selection;
use super::timeline::Timeline;
use crate::storage::work::Work;

/// The world shown, its timeline and the selection. Copies share their cells, so they are cheap.
#[derive(Clone)]
pub(super) struct Document {
    pub(super) world: World,
    pub(super) timeline: Timeline,
    pub(super) selection: Option<Selection>,
}

impl Document {
    /// Starts a document at a world.
    pub(super) fn new(world: World) -> Self {
        Self { timeline: Timeline::new(&world), world, selection: None }
    }

    /// Rebuilds the document that some work was stored from.
    pub(super) fn of_work(work: Work) -> Self {
        Self { timeline: Timeline::of_work(&work), world: work.shown, selection: None }
    }

    /// Returns what an autosave stores of it.
    pub(super) fn to_work(&self) -> Work {
        let edits = self.timeline.edits().cloned().collect();
        Work { edits, shown: self.world.clone(), last: self.timeline.last().clone() }
    }

    /// Returns a copy without the timeline's computed snapshots.
    pub(super) fn without_computed(&self) -> Self {
        let timeline = self.timeline.without_computed();
        Self { world: self.world.clone(), timeline, selection: self.selection.clone() }
    }
}
