//! Undo and redo, as whole states: they share their cells, so each costs little.

use std::collections::VecDeque;

use lifescope_core::{Pattern, Rect, World};

use crate::Timeline;

/// The most changes that can be undone.
const MOST_STEPS: usize = 100_000;

/// The cells that edits apply to.
#[derive(Clone)]
pub(crate) struct Selection {
    pub(crate) area: Rect,
    /// One object's cells, if not all in the area are meant.
    pub(crate) object: Option<Pattern>,
}

/// All that undo brings back.
#[derive(Clone)]
pub(crate) struct Document {
    pub(crate) world: World,
    pub(crate) timeline: Timeline,
    pub(crate) selection: Option<Selection>,
}

impl Document {
    /// Starts a document at a world.
    pub(crate) fn new(world: World) -> Self {
        Self { timeline: Timeline::new(&world), world, selection: None }
    }

    /// Returns the document without the snapshots that can be recomputed.
    fn essentials(&self) -> Self {
        let Self { world, timeline, selection } = self;
        Self { world: world.clone(), timeline: timeline.essentials(), selection: selection.clone() }
    }
}

/// The states before and after the present one.
#[derive(Default)]
pub(crate) struct History {
    /// Oldest first, each with the bytes that it does not share with the one before.
    past: VecDeque<(Document, usize)>,
    bytes: usize,
    future: Vec<Document>,
}

impl History {
    /// Keeps a state that is about to change, forgetting the oldest once over `budget`.
    pub(crate) fn remember(&mut self, document: &Document, budget: usize) {
        self.future.clear();
        self.push(document);
        while self.past.len() > MOST_STEPS || (self.bytes > budget && self.past.len() > 1) {
            self.bytes -= self.past.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }

    /// Returns the state before `present`, if there is one.
    pub(crate) fn undo(&mut self, present: &Document) -> Option<Document> {
        let (earlier, bytes) = self.past.pop_back()?;
        self.bytes -= bytes;
        self.future.push(present.essentials());
        Some(earlier)
    }

    /// Returns the state after `present`, if there is one.
    pub(crate) fn redo(&mut self, present: &Document) -> Option<Document> {
        let later = self.future.pop()?;
        self.push(present);
        Some(later)
    }

    /// Says whether there is an earlier state.
    pub(crate) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Says whether there is a later state.
    pub(crate) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Adds a state to the past. Within one generation, states are taken to share their cells.
    fn push(&mut self, document: &Document) {
        let world = &document.world;
        let before = self.past.back().map(|(before, _)| &before.world);
        let whole = world.pattern().memory();
        let bytes = match before.filter(|before| before.generation() == world.generation()) {
            Some(before) => whole.saturating_sub(before.pattern().memory()),
            None => whole + size_of_val(document.timeline.populations()),
        };
        self.bytes += bytes;
        self.past.push_back((document.essentials(), bytes));
    }
}
