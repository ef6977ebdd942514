//! Follows which document a tab holds, so that each keeps its own files and its own autosave.

use std::collections::BTreeMap;
use std::path::Path;

use super::document::Document;
use super::editor::Editor;
use super::saved::SavedWorlds;
use crate::background::jobs::Saved;
use crate::storage::autosave::record::TabWork;
use crate::storage::autosave::work::Work;

/// The most replaced patterns whose files are remembered.
const MOST_REPLACED: usize = 16;

/// What a tab remembers of the documents that it has held.
pub(super) struct Documents {
    /// What the present one has in files.
    pub(super) saved: SavedWorlds,
    /// The same for those that Undo or Redo could bring back, by their numbers.
    saved_of_others: BTreeMap<u64, SavedWorlds>,
    /// The number of the document, as it was after the last change.
    last_number: u64,
    /// Its work then.
    last_work: Work,
    /// The editor's revision then.
    last_revision: u64,
}

impl Documents {
    /// Starts with the one that an editor has.
    pub(super) fn new(editor: &Editor, saved: SavedWorlds) -> Self {
        Self {
            saved,
            saved_of_others: BTreeMap::new(),
            last_number: editor.document_number(),
            last_work: editor.to_work(),
            last_revision: editor.revision(),
        }
    }

    /// Gives the editor another pattern, which has some files.
    pub(super) fn load(&mut self, editor: &mut Editor, document: Document, saved: SavedWorlds) {
        let before = std::mem::replace(&mut self.saved, saved);
        self.saved_of_others.insert(editor.document_number(), before);
        editor.load(document);
    }

    /// Makes the editor's pattern another document, which has some files.
    pub(super) fn renew(&mut self, editor: &mut Editor, saved: SavedWorlds) {
        let before = std::mem::replace(&mut self.saved, saved);
        self.saved_of_others.insert(editor.document_number(), before);
        editor.renumber();
    }

    /// After an undo or a redo from the document numbered `before`, takes up the name and the files
    /// of the one now shown.
    pub(super) fn follow(&mut self, editor: &Editor, before: u64) {
        let number = editor.document_number();
        if number != before {
            let saved =
                self.saved_of_others.remove(&number).unwrap_or_else(|| self.saved.cleared());
            self.saved_of_others.insert(before, std::mem::replace(&mut self.saved, saved));
        }
    }

    /// Records that a file holds a world of one of the documents, as it was at a revision.
    pub(super) fn record_save(&mut self, saved: Saved, revision: u64) {
        if saved.document == self.last_number {
            self.saved.record_save(saved, revision);
        } else if let Some(other) = self.saved_of_others.get_mut(&saved.document) {
            other.record_save(saved, revision);
        }
    }

    /// Forgets what a file held for any of the documents, now that it has been replaced.
    pub(super) fn forget_file(&mut self, path: &Path) {
        let Ok(path) = std::path::absolute(path) else { return };
        self.saved.forget_file(&path);
        self.saved_of_others.values_mut().for_each(|saved| saved.forget_file(&path));
    }

    /// Compares the editor's work with what it was at the last call. If it is another document now,
    /// or has lost an edit, this returns the earlier one's number, and its work unless files hold that.
    pub(super) fn take_replaced(&mut self, editor: &mut Editor) -> Option<(u64, Option<TabWork>)> {
        let revision = std::mem::replace(&mut self.last_revision, editor.revision());
        let generation = self.last_work.shown.generation();
        if revision == editor.revision() && generation == editor.world().generation() {
            return None;
        }
        let work = std::mem::replace(&mut self.last_work, editor.to_work());
        if self.last_number == editor.document_number()
            && work.has_edit_missing_from(&self.last_work)
        {
            editor.renumber();
        }
        let number = std::mem::replace(&mut self.last_number, editor.document_number());
        if number == self.last_number {
            return None;
        }
        let saved = self.saved_of_others.entry(number).or_insert_with(|| self.saved.clone());
        let details = saved.details(&work);
        let unsaved = saved.lacks(&work).then_some(TabWork { work, details });
        if self.saved_of_others.len() > MOST_REPLACED {
            self.saved_of_others.pop_first();
        }
        Some((number, unsaved))
    }
}
