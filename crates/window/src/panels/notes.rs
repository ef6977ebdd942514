//! The panel that shows and edits the pattern's name, author and comments.

use eframe::egui::{TextEdit, Ui};
use lifescope_workbench::Action;

use crate::controls::Controls;
use crate::style::section_title;

/// The title of each field.
const TITLES: [&str; 3] = ["Name", "Author", "Comments"];

/// The text of the fields. While the user types, it may have spaces that the pattern's notes leave
/// out.
#[derive(Default)]
pub(super) struct NotesPanel {
    texts: [String; 3],
    has_focus: bool,
}

impl NotesPanel {
    /// Shows the fields. What is typed goes into the pattern at once.
    pub(super) fn show(&mut self, controls: &mut Controls<'_>, ui: &mut Ui) {
        let mut notes = controls.tab().world().notes().clone();
        if !std::mem::take(&mut self.has_focus) {
            let [name, author] =
                [&notes.name, &notes.author].map(|it| it.clone().unwrap_or_default());
            self.texts = [name, author, notes.comments.join("\n")];
        }
        let mut has_changed = false;
        for (title, text) in TITLES.into_iter().zip(&mut self.texts) {
            section_title(ui, title);
            let field = match title == "Comments" {
                true => TextEdit::multiline(text).desired_rows(10),
                false => TextEdit::singleline(text),
            };
            let field = ui.add(field.desired_width(f32::INFINITY).margin(5)).accessible_name(title);
            has_changed |= field.changed();
            self.has_focus |= field.has_focus();
        }
        ui.weak("These go with the whole pattern when you save or copy it.");
        if has_changed {
            let [name, author, comments] = self.texts.clone();
            (notes.name, notes.author) = (Some(name), Some(author));
            notes.comments = comments.trim_end().lines().map(String::from).collect();
            controls.act(Action::SetNotes(notes));
        }
    }
}
