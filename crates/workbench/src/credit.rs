//! Keeps a pattern's name and author from being claimed for cells that they do not describe.

use lifescope_core::{Notes, library};
use serde::{Deserialize, Serialize};

/// The name and the author that a pattern was opened with, unless the user has typed over them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Credit {
    name: Option<String>,
    author: Option<String>,
}

impl Credit {
    /// Takes the credit from the notes of a pattern that is being opened.
    pub(crate) fn of(notes: &Notes) -> Self {
        Self { name: notes.name.clone(), author: notes.author.clone() }
    }

    /// Says what an edited pattern was made from, if that had a name.
    pub(crate) fn origin(&self) -> Option<String> {
        self.name.as_ref().map(|name| format!("Edited from {name}"))
    }

    /// Gives up each part that the user has changed between two versions of the notes.
    pub(crate) fn note_typing(&mut self, before: &Notes, after: &Notes) {
        self.name.take_if(|_| before.name != after.name);
        self.author.take_if(|_| before.author != after.author);
    }

    /// Gives up each part that is among the user's own names.
    pub(crate) fn except(&mut self, own: &[String]) {
        self.name.take_if(|name| own.contains(name));
        self.author.take_if(|author| own.contains(author));
    }

    /// Lists the name and the author in some notes, leaving out any that is part of the credit.
    pub(crate) fn own_names_in(&self, notes: &Notes) -> impl Iterator<Item = String> {
        let parts = [(&notes.name, &self.name), (&notes.author, &self.author)];
        parts.map(|(part, credit)| part.clone().filter(|_| part != credit)).into_iter().flatten()
    }

    /// Returns notes for the cells once they are edited, in which the credit has become a comment.
    /// Returns `None` if the notes do not have the credit.
    pub(crate) fn withdrawn_from(&self, notes: &Notes) -> Option<Notes> {
        let mut edited = notes.clone();
        let name = edited.name.take_if(|name| Some(&*name) == self.name.as_ref());
        let author = edited.author.take_if(|author| Some(&*author) == self.author.as_ref());
        let built_in = name.as_deref().and_then(library::find);
        edited.comments.retain(|line| built_in.is_none_or(|entry| line != entry.description));
        let source = match (name, author) {
            (Some(name), Some(author)) => format!("{name} ({author})"),
            (Some(name), None) => name,
            (None, Some(author)) => format!("a pattern by {author}"),
            (None, None) => return None,
        };
        edited.comments.insert(0, format!("Edited from {source}."));
        Some(edited)
    }
}
