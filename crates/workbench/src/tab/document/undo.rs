//! Undo and redo. Each step stores a whole document, which shares unchanged cells with the others.

use std::collections::VecDeque;

use super::definition::Document;
use super::selection::Selection;

/// The most changes that can be undone.
const MOST_STEPS: usize = 100_000;

/// The documents before and after the present one.
pub(in crate::tab) struct UndoHistory {
    /// Oldest first, each with the bytes that it does not share with the one before it.
    past: VecDeque<(Document, usize)>,
    /// The sum of those bytes.
    bytes: usize,
    /// The most bytes to keep. The latest step is kept even if it is larger.
    budget: usize,
    future: Vec<Document>,
}

impl UndoHistory {
    /// Makes an empty history that keeps up to `budget` bytes.
    pub(in crate::tab) fn new(budget: usize) -> Self {
        Self { past: VecDeque::new(), bytes: 0, budget, future: Vec::new() }
    }

    /// Stores a document that is about to change, and drops the oldest ones if over the budget.
    pub(in crate::tab) fn add_step(&mut self, document: &Document) {
        self.future.clear();
        self.push(document);
        self.set_budget(self.budget);
    }

    /// Sets the bytes to keep, and drops the oldest steps until it is within them.
    pub(in crate::tab) fn set_budget(&mut self, budget: usize) {
        self.budget = budget;
        while self.past.len() > MOST_STEPS || (self.bytes > self.budget && self.past.len() > 1) {
            self.bytes -= self.past.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }

    /// Removes the latest step and returns its document, without adding it to the redo list.
    pub(in crate::tab) fn pop(&mut self) -> Option<Document> {
        let (earlier, bytes) = self.past.pop_back()?;
        self.bytes -= bytes;
        Some(earlier)
    }

    /// Returns the document before `present`, if there is one.
    pub(in crate::tab) fn undo(&mut self, present: &Document) -> Option<Document> {
        self.pop().inspect(|_| self.future.push(present.without_computed()))
    }

    /// Returns the document after `present`, if there is one.
    pub(in crate::tab) fn redo(&mut self, present: &Document) -> Option<Document> {
        self.future.pop().inspect(|_| self.push(present))
    }

    /// Says whether there is an earlier document.
    pub(in crate::tab) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Counts the earlier documents.
    pub(in crate::tab) fn depth(&self) -> usize {
        self.past.len()
    }

    /// Returns the document after the present one, if there is one.
    pub(in crate::tab) fn next(&self) -> Option<&Document> {
        self.future.last()
    }

    /// Says whether there is a later document.
    pub(in crate::tab) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Adds a document to the past, and counts the memory not shared with the step before.
    fn push(&mut self, document: &Document) {
        let cells = document.world.pattern();
        let new_cells = match self.past.back() {
            Some((before, _)) => cells.memory_not_shared_with(before.world.pattern()),
            None => cells.memory(),
        };
        let bytes = new_cells
            + size_of_val(document.timeline.populations())
            + document.selection.as_ref().map_or(0, Selection::memory);
        self.bytes += bytes;
        self.past.push_back((document.without_computed(), bytes));
    }
}
