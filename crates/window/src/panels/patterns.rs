//! The library, and a folder of the user's: searchable, with thumbnails.

use std::collections::HashMap;
use std::path::PathBuf;

use eframe::egui::{
    Align, Button, Color32, ColorImage, Key, Label, Layout, Rect, RichText, ScrollArea, Sense,
    TextEdit, TextureHandle, TextureOptions, Ui, pos2, vec2,
};
use lifescope_core::library::Entry;
use lifescope_core::picture::Theme;
use lifescope_workbench::{
    Action, Listed, Source, Workbench, file_name, find_patterns, list_folder,
};

use crate::App;
use crate::purpose::Purpose;
use crate::style::color;

/// A thumbnail's side, which is also a row's height.
const SIDE: f32 = 68.0;
/// The most thumbnails kept.
const MOST_THUMBNAILS: usize = 600;

/// A folder, and the words searched for in it.
type Query = (PathBuf, String);

/// What the panel is showing.
#[derive(Default)]
pub(crate) struct Shelf {
    /// Whether it shows the user's folder, or else the built-in patterns.
    pub(crate) is_folder: bool,
    pub(crate) wants_focus: bool,
    words: String,
    /// The last search, and what was found.
    listing: Option<(Query, std::io::Result<Vec<Listed>>)>,
    /// Each pattern's picture and caption, by its name or path.
    thumbnails: HashMap<PathBuf, (Option<TextureHandle>, String)>,
    /// The theme and the side in pixels that they were drawn for.
    drawn_for: (Theme, u16),
    /// Whether a file's thumbnail has been asked for in this frame and has not come.
    is_waiting: bool,
}

impl Shelf {
    /// Starts a frame, forgetting the thumbnails if they are out of date or too many.
    pub(super) fn prepare(&mut self, bench: &Workbench, ui: &Ui) {
        let wanted = (bench.look().theme, (SIDE * ui.pixels_per_point()).round() as u16);
        if std::mem::replace(&mut self.drawn_for, wanted) != wanted
            || self.thumbnails.len() > MOST_THUMBNAILS
        {
            self.thumbnails.clear();
        }
        self.is_waiting = false;
    }
}

/// Shows the panel.
pub(super) fn show(app: &mut App, ui: &mut Ui) {
    let shelf = &mut app.panels.shelf;
    shelf.prepare(&app.bench, ui);
    if cfg!(not(target_arch = "wasm32")) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut shelf.is_folder, false, "Built in");
            ui.selectable_value(&mut shelf.is_folder, true, "Your folder");
        });
    }
    let hint =
        if shelf.is_folder { "Search here and below" } else { "Search: gun, spaceship, Gosper…" };
    let field = TextEdit::singleline(&mut shelf.words).hint_text(hint).desired_width(f32::INFINITY);
    let field = ui.add(field.margin(5)).accessible_name("Search");
    if std::mem::take(&mut shelf.wants_focus) {
        field.request_focus();
    }
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if shelf.is_folder { folder(app, ui) } else { built_in(app, ui, is_entered) }
}

/// Lists the built-in patterns that match, and takes the first if the search `is_entered`.
fn built_in(app: &mut App, ui: &mut Ui, is_entered: bool) {
    let words = app.panels.shelf.words.clone();
    let found = find_patterns(&words);
    if let Some(first) = found.first().filter(|_| is_entered) {
        take(app, Source::Entry(first));
    }
    rows(ui, &words, &found, |ui, &entry| {
        let about = format!("{}\n{}", entry.description, credit(entry));
        pattern(app, ui, &Source::Entry(entry), [entry.name, entry.category, about.trim()]);
    });
}

/// Opens a pattern if the board is empty, and otherwise takes it up to be placed.
fn take(app: &mut App, source: Source) {
    let is_empty = app.bench.world().pattern().is_empty();
    app.act(if is_empty { Action::Open(source) } else { Action::Place(source) });
}

/// Says who found a pattern and when, as far as that is known.
fn credit(entry: &Entry) -> String {
    let parts = entry
        .discoverer
        .map(String::from)
        .into_iter()
        .chain(entry.year.map(|year| year.to_string()));
    parts.collect::<Vec<_>>().join(", ")
}

/// Lists what matches in the user's folder.
fn folder(app: &mut App, ui: &mut Ui) {
    let folder = app.bench.pattern_folder().map(PathBuf::from);
    ui.horizontal(|ui| {
        if ui.button("Choose…").clicked() {
            app.choose(Purpose::Browse);
        }
        if let Some(parent) = folder.as_ref().and_then(|folder| folder.parent())
            && ui.button("Up").clicked()
        {
            app.bench.set_pattern_folder(parent.into());
        }
        ui.add(
            Label::new(RichText::new(folder.as_deref().map(file_name).unwrap_or_default()).weak())
                .truncate(),
        );
    });
    let Some(folder) = folder else {
        ui.weak("Choose a folder of pattern files, such as Golly's collection, or drop one on the window.");
        return;
    };
    let query = (folder, app.panels.shelf.words.clone());
    let kept = app.panels.shelf.listing.take().filter(|listing| listing.0 == query);
    let found = kept.map_or_else(|| list_folder(&query.0, &query.1), |listing| listing.1);
    match &found {
        Ok(found) => {
            let (folders, files) = found.split_at(found.partition_point(|listed| listed.is_folder));
            ScrollArea::vertical()
                .id_salt(&query)
                .max_height(if files.is_empty() { f32::INFINITY } else { 170.0 })
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    for listed in folders.iter().take(500) {
                        let row = Button::selectable(false, format!("{}/", listed.name))
                            .right_text("")
                            .truncate();
                        if ui.add(row.min_size(vec2(ui.available_width(), 0.0))).clicked() {
                            app.bench.set_pattern_folder(listed.path.clone());
                            app.panels.shelf.words.clear();
                        }
                    }
                });
            if folders.is_empty() || !files.is_empty() {
                rows(ui, &format!("{query:?}"), files, |ui, file| {
                    pattern(
                        app,
                        ui,
                        &Source::File(file.path.clone()),
                        [&file.name, "", &file.path.to_string_lossy()],
                    );
                });
            }
        }
        Err(error) => drop(ui.weak(format!("This folder cannot be read: {error}"))),
    }
    app.panels.shelf.listing = Some((query, found));
}

/// Shows those of a list's rows that are in view. Each `name` has its own scroll position.
pub(super) fn rows<T>(ui: &mut Ui, name: &str, items: &[T], mut row: impl FnMut(&mut Ui, &T)) {
    if items.is_empty() {
        ui.weak("No patterns found.");
    }
    ui.spacing_mut().item_spacing.y = 8.0;
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show_rows(
        ui,
        SIDE,
        items.len(),
        |ui, shown| {
            for index in shown {
                ui.push_id(index, |ui| ui.horizontal(|ui| row(ui, &items[index])));
            }
        },
    );
}

/// Shows one pattern: its thumbnail, its name and kind, and buttons to open it or to place it.
pub(super) fn pattern(app: &mut App, ui: &mut Ui, source: &Source, [name, kind, about]: [&str; 3]) {
    let (texture, caption) = thumbnail(app, ui, source, name).unwrap_or_default();
    let (square, picture) = ui.allocate_exact_size(vec2(SIDE, SIDE), Sense::CLICK);
    ui.painter().rect_filled(square, 0, color(app.bench.look().theme.palette().dead));
    if let Some(texture) = texture {
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(texture.id(), square, whole, Color32::WHITE);
    }
    ui.painter().rect_stroke(
        square,
        0,
        ui.visuals().window_stroke,
        eframe::egui::StrokeKind::Inside,
    );
    if picture.accessible_name(format!("Picture of {name}")).on_hover_text(about).clicked() {
        take(app, source.clone());
    }
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), SIDE),
        Layout::top_down(Align::Min),
        |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.add(Label::new(RichText::new(name).strong()).truncate()).on_hover_text(about);
            let line = [kind, &caption].join(", ");
            ui.add(
                Label::new(RichText::new(line.trim_matches([',', ' '])).small().weak()).truncate(),
            );
            ui.horizontal(|ui| {
                let verbs = [
                    ("Open", "in place of what is there", Action::Open as fn(_) -> _),
                    ("Place", "among what is there", Action::Place),
                ];
                for (verb, meaning, action) in verbs {
                    let button = ui.button(verb).accessible_name(format!("{verb} {name}"));
                    if button.on_hover_text(format!("{verb} it {meaning}")).clicked() {
                        app.act(action(source.clone()));
                    }
                }
            });
        },
    );
}

/// Returns a pattern's picture and caption, once they have been made.
fn thumbnail(
    app: &mut App,
    ui: &Ui,
    source: &Source,
    name: &str,
) -> Option<(Option<TextureHandle>, String)> {
    let shelf = &mut app.panels.shelf;
    let key = match source {
        Source::File(path) => path.clone(),
        Source::Object(apgcode, rule) => format!("{apgcode} {rule}").into(),
        _ => name.into(),
    };
    if !shelf.thumbnails.contains_key(&key) && !shelf.is_waiting {
        let side = shelf.drawn_for.1;
        let preview = app.bench.preview(source, side);
        shelf.is_waiting = preview.is_none();
        let preview = preview?;
        let texture = (preview.colors.len() == usize::from(side).pow(2)).then(|| {
            let image = ColorImage::from_rgb([side.into(); 2], preview.colors.as_flattened());
            ui.ctx().load_texture(name, image, TextureOptions::NEAREST)
        });
        shelf.thumbnails.insert(key.clone(), (texture, preview.caption));
    }
    shelf.thumbnails.get(&key).cloned()
}
