//! The document itself.

use lifescope_core::World;

use super::selection::Selection;
use super::timeline::Timeline;
use crate::credit::Credit;
use crate::storage::autosave::work::Work;

/// All that undo brings back: the world shown, its timeline and the selection.
#[derive(Clone)]
pub(in crate::tab) struct Document {
    pub(in crate::tab) world: World,
    pub(in crate::tab) timeline: Timeline,
    pub(in crate::tab) selection: Option<Selection>,
    pub(in crate::tab) credit: Credit,
    /// Tells it from the other documents of its tab. Each number has an autosave of its own.
    pub(in crate::tab) number: u64,
}

impl Document {
    /// Starts a document at a world.
    pub(in crate::tab) fn new(world: World) -> Self {
        let timeline = Timeline::new(&world);
        let credit = Credit::of(world.notes());
        Self { world, timeline, selection: None, credit, number: 0 }
    }

    /// Rebuilds the document that some work was stored from.
    pub(in crate::tab) fn of_work(work: Work) -> Self {
        Self { timeline: Timeline::of_work(&work), credit: work.credit, ..Self::new(work.shown) }
    }

    /// Returns what an autosave stores of it.
    pub(in crate::tab) fn to_work(&self) -> Work {
        let edits = self.timeline.edits().cloned().collect();
        let shown = self.world.clone();
        let last = self.timeline.last().clone();
        Work { edits, shown, last, credit: self.credit.clone() }
    }

    /// Returns a copy without the timeline's computed snapshots.
    pub(super) fn without_computed(&self) -> Self {
        let timeline = self.timeline.without_computed();
        Self {
            world: self.world.clone(),
            timeline,
            selection: self.selection.clone(),
            credit: self.credit.clone(),
            ..*self
        }
    }
}
