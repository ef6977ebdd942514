//! The Patterns panel: it searches the built-in patterns, or a folder of the user's.

use std::io;
use std::path::{Path, PathBuf};

use eframe::egui::{Button, Key, Label, RichText, ScrollArea, Ui, vec2};
use lifescope_core::library::Entry;
use lifescope_workbench::{
    Action, FolderEntry, FrontEnd, PatternSearch, Source, file_name, find_patterns, list_folder,
};

use super::pattern_list::{self, Row};
use super::thumbnails::Thumbnails;
use crate::controls::Controls;
use crate::message::{FileDialogMode, Message};
use crate::platform::FRONT_END;
use crate::style::text_field;

/// The most subfolders that are listed.
const MOST_FOLDERS: usize = 500;

/// What can be typed besides words.
const FACTS: &str = "Add facts to the words: period:7, cells<40, speed:c/4, year:1970..1972, lifespan>5000 or by:Gosper";

/// A folder, and the words searched for in it.
type Query = (PathBuf, String);

/// What the panel is showing.
#[derive(Default)]
pub(super) struct PatternsPanel {
    /// Whether it shows the user's folder, and not the built-in patterns.
    pub(super) shows_folder: bool,
    /// Whether the search field should be emptied and take the focus.
    pub(super) wants_focus: bool,
    words: String,
    /// The last search of the built-in patterns, and what was found.
    built_in: Option<(String, PatternSearch)>,
    /// The last search of a folder.
    searched: Query,
    /// The folder that was last listed, and what is in it.
    listing: Option<(PathBuf, io::Result<Vec<FolderEntry>>)>,
}

impl PatternsPanel {
    /// Shows the panel.
    pub(super) fn show(
        &mut self,
        controls: &mut Controls<'_>,
        thumbnails: &mut Thumbnails,
        ui: &mut Ui,
    ) {
        if FRONT_END == FrontEnd::Desktop {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.shows_folder, false, "Built in");
                ui.selectable_value(&mut self.shows_folder, true, "Your folder");
            });
        }
        let hint = match self.shows_folder {
            true => "Search here and below",
            false => "Search: gun, Snark, period:7…",
        };
        if self.wants_focus {
            self.words.clear();
        }
        let field = text_field(&mut self.words).hint_text(hint).margin(5);
        let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Search");
        let field = field.on_hover_text(FACTS);
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if self.shows_folder {
            return self.show_folder(controls, thumbnails, ui);
        }
        self.built_in.take_if(|(words, _)| *words != self.words);
        let search = || (self.words.clone(), find_patterns(&self.words));
        let PatternSearch { entries: found, remark, .. } =
            &self.built_in.get_or_insert_with(search).1;
        if let Some(remark) = remark {
            ui.weak(remark);
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if let Some(first) = found.first().filter(|_| is_entered) {
            pattern_list::open_or_paste(controls, Source::Entry(first));
        }
        if remark.is_none() || !found.is_empty() {
            pattern_list::show(controls, thumbnails, ui, &self.words, found, |it| built_in_row(it));
        }
    }

    /// Lists the subfolders and the patterns that match in the user's folder.
    fn show_folder(
        &mut self,
        controls: &mut Controls<'_>,
        thumbnails: &mut Thumbnails,
        ui: &mut Ui,
    ) {
        let folder = controls.workbench.pattern_folder();
        ui.horizontal(|ui| folder_buttons(controls, ui, folder));
        let Some(folder) = folder else {
            ui.weak("Choose a folder of pattern files, such as Golly's collection, or drop one on the window.");
            return;
        };
        let query = (folder.to_path_buf(), self.words.clone());
        let search = controls.workbench.folder_search();
        let is_search = !self.words.trim().is_empty();
        if std::mem::replace(&mut self.searched, query.clone()) != query && is_search {
            controls.act(Action::SearchFolder(query.0.clone(), query.1.clone()));
        }
        self.listing.take_if(|(listed, _)| listed != folder || is_search);
        let list = || (folder.to_path_buf(), list_folder(folder));
        let found = if is_search {
            let remark = if search.subject == query {
                search.remark.as_deref()
            } else {
                Some("Searching…")
            };
            if let Some(remark) = remark {
                ui.weak(remark);
                if search.files.is_empty() {
                    return;
                }
            }
            &search.files
        } else {
            match &self.listing.get_or_insert_with(list).1 {
                Ok(found) => found,
                Err(error) => return drop(ui.weak(format!("This folder cannot be read: {error}"))),
            }
        };
        let (folders, files) = found.split_at(found.partition_point(|entry| entry.is_folder));
        let height = if files.is_empty() { f32::INFINITY } else { 170.0 };
        ScrollArea::vertical().id_salt(&query).max_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for entry in folders.iter().take(MOST_FOLDERS) {
                let row = Button::selectable(false, format!("{}/", entry.name)).right_text("");
                if ui.add(row.truncate().min_size(vec2(ui.available_width(), 0.0))).clicked() {
                    controls.send(Message::FileChosen(FileDialogMode::Browse, entry.path.clone()));
                    self.words.clear();
                }
            }
        });
        if folders.is_empty() || !files.is_empty() {
            pattern_list::show(controls, thumbnails, ui, &format!("{query:?}"), files, |file| {
                Row {
                    soup: None,
                    source: Source::File(file.path.clone()),
                    name: file.name.clone(),
                    category: "",
                    tooltip: file.path.to_string_lossy().into(),
                }
            });
        }
    }
}

/// Shows the buttons that change the folder, and its name.
fn folder_buttons(controls: &mut Controls<'_>, ui: &mut Ui, folder: Option<&Path>) {
    if ui.button("Choose…").clicked() {
        controls.send(Message::ChooseFile(FileDialogMode::Browse));
    }
    if let Some(parent) = folder.and_then(Path::parent)
        && ui.button("Up").clicked()
    {
        controls.send(Message::FileChosen(FileDialogMode::Browse, parent.into()));
    }
    ui.add(Label::new(RichText::new(folder.map(file_name).unwrap_or_default()).weak()).truncate());
}

/// Returns the row of a built-in pattern. Its tooltip says who found it and when, if that is known.
fn built_in_row(entry: &'static Entry) -> Row {
    let year = entry.year.map(|year| year.to_string());
    let credit: Vec<String> = entry.discoverer.map(String::from).into_iter().chain(year).collect();
    let tooltip = format!("{}\n{}", entry.description, credit.join(", ")).trim().into();
    Row {
        source: Source::Entry(entry),
        soup: None,
        name: entry.name.into(),
        category: entry.category,
        tooltip,
    }
}
