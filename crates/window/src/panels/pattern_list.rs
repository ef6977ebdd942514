//! A scrolling list of patterns, each with its thumbnail and buttons to open it or to place it.

use eframe::egui::{
    Align, Color32, Label, Layout, Rect, RichText, ScrollArea, Sense, StrokeKind, Ui, pos2, vec2,
};
use lifescope_workbench::{Action, Source};

use super::thumbnails::{SIDE, Thumbnail, Thumbnails};
use crate::controls::Controls;
use crate::style::color;

/// The space between two rows, in points.
const ROW_GAP: f32 = 8.0;

/// One pattern in a list.
pub(super) struct Row {
    pub(super) source: Source,
    /// The soup that made it, if a search found it.
    pub(super) soup: Option<Source>,
    pub(super) name: String,
    /// Its kind, such as `spaceship`, or nothing.
    pub(super) category: &'static str,
    pub(super) tooltip: String,
}

/// Shows those of `items` that are scrolled into view. Each `id` has its own scroll position.
pub(super) fn show<T>(
    controls: &mut Controls<'_>,
    thumbnails: &mut Thumbnails,
    ui: &mut Ui,
    id: &str,
    items: &[T],
    to_row: impl Fn(&T) -> Row,
) {
    if items.is_empty() {
        ui.weak("No patterns found.");
    }
    ui.spacing_mut().item_spacing.y = ROW_GAP;
    let list = ScrollArea::vertical().id_salt(id).auto_shrink(false);
    list.show_rows(ui, row_height(ui), items.len(), |ui, shown| {
        for index in shown {
            let row = to_row(&items[index]);
            let thumbnail = thumbnails.get(&row.source);
            ui.push_id(index, |ui| ui.horizontal(|ui| show_row(controls, ui, &row, thumbnail)));
        }
    });
}

/// Gives a list of `count` items room for a few rows at the end of a panel that scrolls, even if the
/// text above it has filled the panel.
pub(super) fn with_room(ui: &mut Ui, count: usize, show_list: impl FnOnce(&mut Ui)) {
    let least = count.min(3) as f32 * (row_height(ui) + ROW_GAP);
    ui.allocate_ui(vec2(ui.available_width(), ui.available_height().max(least)), show_list);
}

/// Opens a pattern if the board is empty, and otherwise pastes it.
pub(super) fn open_or_paste(controls: &mut Controls<'_>, source: Source) {
    let is_empty = controls.tab().world().pattern().is_empty();
    controls.act(if is_empty { Action::Open(source) } else { Action::Paste(source) });
}

/// Returns the height of a row: that of its picture, or of its two lines and its buttons.
fn row_height(ui: &Ui) -> f32 {
    SIDE.max(40.0 + ui.spacing().interact_size.y)
}

/// Shows one pattern. A click on an object of a census finds it on the board, or opens its soup.
fn show_row(controls: &mut Controls<'_>, ui: &mut Ui, row: &Row, thumbnail: Thumbnail) {
    let Row { source, soup, name, category, tooltip } = row;
    let (square, picture) = ui.allocate_exact_size(vec2(SIDE, SIDE), Sense::CLICK);
    ui.painter().rect_filled(square, 0, color(controls.palette().dead));
    if let Some(texture) = thumbnail.texture {
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(texture.id(), square, whole, Color32::WHITE);
    }
    ui.painter().rect_stroke(square, 0, ui.visuals().window_stroke, StrokeKind::Inside);
    let find = match (source, soup) {
        (_, Some(soup)) => Some(("Soup", "Open the soup that made it", Action::Open(soup.clone()))),
        (Source::Object(apgcode, _), _) => {
            Some(("Find", "Find it on the board", Action::FindObject(apgcode.clone())))
        }
        _ => None,
    };
    if picture.accessible_name(format!("Picture of {name}")).on_hover_text(tooltip).clicked() {
        match find.clone() {
            Some((.., action)) => controls.act(action),
            None => open_or_paste(controls, source.clone()),
        }
    }
    let size = vec2(ui.available_width(), row_height(ui));
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.add(Label::new(RichText::new(name).strong()).truncate()).on_hover_text(tooltip);
        let line = format!("{category}, {}", thumbnail.caption);
        ui.add(Label::new(RichText::new(line.trim_matches([',', ' '])).small().weak()).truncate());
        ui.horizontal(|ui| {
            let buttons = [
                find,
                Some(("Open", "Open it in place of what is there", Action::Open(source.clone()))),
                Some(("Place", "Place it among what is there", Action::Paste(source.clone()))),
            ];
            for (verb, meaning, action) in buttons.into_iter().flatten() {
                let button = ui.button(verb).accessible_name(format!("{verb} {name}"));
                if button.on_hover_text(meaning).clicked() {
                    controls.act(action);
                }
            }
        });
    });
}
