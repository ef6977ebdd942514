//! Lifescope's own file dialog, for systems that have none.

use std::path::PathBuf;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Button, Label, RichText, ScrollArea, Ui, vec2};
use lifescope_workbench::{FolderEntry, file_name, list_folder_with, typed_path};

use super::form::{focus_if_free, is_confirmed};
use crate::controls::Controls;
use crate::message::{FileRequest, Message};
use crate::screen::Screen;
use crate::style::text_field;

/// The folder shown, and the name typed.
pub(crate) struct FileDialog {
    request: FileRequest,
    listing: std::io::Result<Vec<FolderEntry>>,
    /// The file that the user has been asked about replacing.
    to_replace: Option<PathBuf>,
    /// Whether it has yet to be shown in this folder.
    is_new: bool,
}

impl FileDialog {
    /// Starts in the request's folder.
    pub(super) fn new(request: FileRequest) -> Self {
        Self {
            listing: list_folder_with(&request.folder, request.mode.filter()),
            request,
            to_replace: None,
            is_new: true,
        }
    }

    /// Moves to another folder.
    fn enter(&mut self, folder: PathBuf) {
        *self = Self::new(FileRequest {
            folder: folder.canonicalize().unwrap_or(folder),
            ..self.request.clone()
        });
    }

    /// Returns the path typed, which may start from the folder shown, the root or `~`.
    fn typed(&self) -> PathBuf {
        self.request.folder.join(typed_path(self.request.name.trim()))
    }

    /// Shows the dialog.
    pub(super) fn show(&mut self, controls: &mut Controls<'_>, ui: &mut Ui) {
        let mode = self.request.mode;
        ui.set_width(Screen::of(ui.ctx()).dialog_width(500.0));
        ui.heading(&self.request.title);
        ui.horizontal(|ui| {
            let parent = self.request.folder.parent().map(PathBuf::from);
            if ui.add_enabled(parent.is_some(), Button::new("Up")).clicked() {
                self.enter(parent.unwrap_or_default());
            }
            ui.add(
                Label::new(RichText::new(self.request.folder.to_string_lossy()).weak()).truncate(),
            );
        });
        let is_double_clicked = ui.group(|ui| self.list(ui)).inner;
        let field = text_field(&mut self.request.name).hint_text("A name, or a whole path");
        let mut field = field.desired_width(f32::INFINITY).margin(4).show(ui);
        focus_if_free(&field.response.response.clone().accessible_name("File name"));
        if std::mem::take(&mut self.is_new) {
            // Typing then replaces the suggested name, and keeps its extension.
            let stem = self.request.name.chars().take_while(|&c| c != '.').count();
            field
                .state
                .cursor
                .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(stem))));
            field.state.store(ui.ctx(), field.response.id);
        }
        let path = self.typed();
        let is_replacing = self.to_replace.as_ref() == Some(&path);
        if is_replacing {
            ui.colored_label(
                ui.visuals().error_fg_color,
                format!("{} is already there.", file_name(&path)),
            );
        }
        let verb = if is_replacing { "Replace" } else { mode.verb() };
        let is_ready = mode.is_for_folder() || !self.request.name.trim().is_empty();
        if !(is_confirmed(ui, verb, is_ready) || is_double_clicked) {
            return;
        }
        if path.is_dir() && !mode.is_for_folder() {
            self.request.name.clear();
            self.enter(path);
        } else if mode.is_for_writing() && path.exists() && !is_replacing {
            self.to_replace = Some(path);
        } else {
            controls.send(Message::FileChosen(mode, path));
            ui.close();
        }
    }

    /// Shows the folder's contents, and says whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let height = (ui.ctx().content_rect().height() - 260.0).clamp(60.0, 320.0);
        ui.set_height(height);
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        let Ok(listing) = &self.listing else {
            ui.weak("This folder cannot be read.");
            return false;
        };
        let mut clicked = None;
        ScrollArea::vertical().id_salt(&self.request.folder).auto_shrink(false).show_rows(
            ui,
            26.0,
            listing.len(),
            |ui, rows| {
                for entry in &listing[rows] {
                    let label = format!("{}{}", entry.name, if entry.is_folder { "/" } else { "" });
                    let row = Button::selectable(entry.name == self.request.name, label)
                        .right_text("")
                        .truncate();
                    let row = ui.add(row.min_size(vec2(ui.available_width(), 26.0)));
                    if row.clicked() {
                        clicked = Some((entry.clone(), row.double_clicked()));
                    }
                }
            },
        );
        match clicked {
            Some((entry, _)) if entry.is_folder => self.enter(entry.path),
            Some((entry, is_double)) if !self.request.mode.is_for_folder() => {
                return std::mem::replace(&mut self.request.name, entry.name.clone()) == entry.name
                    && is_double;
            }
            _ => {}
        }
        false
    }
}
