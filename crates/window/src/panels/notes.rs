//! The panel that shows and edits the pattern's name, author and comments.

use eframe::egui::{TextEdit, Ui};
use lifescope_core::Notes;
use lifescope_workbench::{Action, tidied_notes};

use crate::controls::Controls;
use crate::style::{section_title, text_field};

/// The title of each field.
const TITLES: [&str; 3] = ["Name", "Author", "Comments"];

/// The text of the fields. While the user types, it may have spaces that the pattern's notes leave
/// out.
#[derive(Default)]
pub(super) struct NotesPanel {
    texts: [String; 3],
    has_focus: bool,
    /// The notes that the texts stand for.
    notes: Notes,
    /// How many times something other than typing has changed the notes.
    replacements: u64,
}

impl NotesPanel {
    /// Shows the fields. What is typed goes into the pattern at once.
    pub(super) fn show(&mut self, controls: &mut Controls<'_>, ui: &mut Ui) {
        let notes = controls.tab().world().notes();
        let is_replaced = *notes != self.notes;
        self.replacements += u64::from(is_replaced);
        if !std::mem::take(&mut self.has_focus) || is_replaced {
            let [name, author] =
                [&notes.name, &notes.author].map(|it| it.clone().unwrap_or_default());
            self.texts = [name, author, notes.comments.join("\n")];
            self.notes = notes.clone();
        }
        let mut has_changed = false;
        for (title, text) in TITLES.into_iter().zip(&mut self.texts) {
            section_title(ui, title);
            let field = match title == "Comments" {
                true => TextEdit::multiline(text).desired_rows(10),
                false => text_field(text),
            };
            // Other notes get new fields, so that a field's own undo cannot bring the old text back.
            let field = field.id_salt((title, self.replacements));
            let field = ui.add(field.desired_width(f32::INFINITY).margin(5)).accessible_name(title);
            has_changed |= field.changed();
            self.has_focus |= field.has_focus();
        }
        ui.weak("These go with the whole pattern when you save or copy it.");
        if has_changed {
            let mut typed = Notes::default();
            let [name, author, comments] = self.texts.clone();
            typed.name = Some(name);
            typed.author = Some(author);
            typed.comments = comments.trim_end().lines().map(String::from).collect();
            self.notes = tidied_notes(typed);
            controls.act(Action::SetNotes(self.notes.clone()));
        }
    }
}
