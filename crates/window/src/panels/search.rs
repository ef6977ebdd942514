//! The Search panel: runs soups in the present rule, and lists what they leave, the rarest first.

use eframe::egui::Ui;
use lifescope_workbench::Action;

use super::pattern_list::{self, Row};
use super::thumbnails::Thumbnails;
use crate::controls::Controls;
use crate::style::section_title;

/// Shows the panel.
pub(super) fn show(controls: &mut Controls<'_>, thumbnails: &mut Thumbnails, ui: &mut Ui) {
    let search = controls.workbench.soup_search();
    let rule = controls.tab().world().rule();
    let is_same_rule = search.is_some_and(|it| it.rule() == rule.without_marks().unwrap_or(rule));
    ui.horizontal(|ui| {
        if search.is_some_and(|search| search.is_running()) {
            if ui.button("Pause the search").clicked() {
                controls.act(Action::PauseSoups);
            }
        } else if ui
            .button(if is_same_rule { "Go on searching" } else { "Search this rule" })
            .clicked()
        {
            // A browser has no other source of chance.
            controls.act(Action::SearchSoups(u64::from(
                (ui.input(|input| input.time) * 1e6) as u64 as u32,
            )));
        }
        if let Some(search) = search
            && ui.button("Copy as text").clicked()
        {
            ui.ctx().copy_text(search.findings().to_string());
        }
    });
    let Some(search) = search else {
        ui.weak("Runs random 16×16 soups to the end, and counts the objects that they leave.");
        return;
    };
    ui.label(search.sentence());
    let finds = search.finds();
    if !finds.is_empty() {
        section_title(ui, "Rarest first");
        pattern_list::with_room(ui, finds.len(), |ui| {
            pattern_list::show(controls, thumbnails, ui, "finds", &finds, |find| Row {
                source: find.object.clone(),
                soup: Some(find.soup.clone()),
                name: find.tally.to_string(),
                category: "",
                tooltip: find.tally.apgcode.into(),
            });
        });
    }
}
