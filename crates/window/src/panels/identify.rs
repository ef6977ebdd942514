//! The Identify panel: the answer, a table of figures, and a census with thumbnails.

use eframe::egui::{Button, CollapsingHeader, Grid, Label, RichText, Ui};
use lifescope_core::analysis::{Identity, Kind};
use lifescope_core::{Board, Rule};
use lifescope_workbench::{Action, CommandId, Identification, Report, Source};

use super::pattern_list::{self, Row};
use super::period_map;
use super::thumbnails::Thumbnails;
use crate::controls::Controls;
use crate::style::section_title;

/// The most characters of a code that are shown before it is unfolded.
const LONGEST_CODE: usize = 22;
/// The width of the column of names in a table, in points.
const NAME_WIDTH: f32 = 104.0;

/// Shows the panel.
pub(super) fn show(controls: &mut Controls<'_>, thumbnails: &mut Thumbnails, ui: &mut Ui) {
    let found = controls.tab().analysis().identification();
    show_buttons(controls, ui, found);
    let Some(found) = found else {
        let idle = "Find out what the cells are, or what will become of them.";
        ui.weak(controls.workbench.progress().unwrap_or(idle.into()));
        return;
    };
    let identity = &found.identity;
    let report = Report::of(identity);
    ui.add_space(4.0);
    ui.label(RichText::new(&report.answer).size(17.0).strong());
    if let Some(sentence) = found.edge_sentence() {
        ui.label(sentence);
    }
    offer_infinite_plane(controls, ui, identity.kind);
    offer_synthesis(controls, ui, identity.kind);
    ui.add_space(4.0);
    show_table(ui, "figures", &report.figures);
    if !report.further_figures.is_empty() {
        let further = CollapsingHeader::new("More figures");
        further.show_unindented(ui, |ui| show_table(ui, "further", &report.further_figures));
    }
    if !identity.cell_periods.is_empty() && identity.kind != Kind::StillLife {
        let period = identity.period.unwrap_or(0);
        period_map::show(ui, &identity.cell_periods, period, controls.palette());
    }
    show_census(controls, thumbnails, ui, identity, &report);
}

/// Shows the buttons that identify again, and copy the answer.
fn show_buttons(controls: &mut Controls<'_>, ui: &mut Ui, found: Option<&Identification>) {
    let subject = match (controls.tab().pointer().has_paste(), controls.tab().selection()) {
        (true, _) => "the paste",
        (false, Some(_)) => "the selection",
        (false, None) => "everything",
    };
    ui.horizontal(|ui| {
        if ui.button(format!("Identify {subject}")).clicked() {
            controls.act(Action::Identify);
        }
        if let Some(found) = found
            && ui.button("Copy as text").clicked()
        {
            ui.ctx().copy_text(found.to_string());
        }
    });
}

/// Offers to identify again with no edges, if the first grid's edges may have decided the fate.
fn offer_infinite_plane(controls: &mut Controls<'_>, ui: &mut Ui, kind: Kind) {
    let tab = controls.tab();
    let is_fate = matches!(kind, Kind::Settles | Kind::Dies | Kind::Unknown);
    let is_everything = tab.selection().is_none() && !tab.pointer().has_paste();
    if is_fate && is_everything && tab.world().board() == Board::GRID {
        ui.weak("That is on the 100×100 grid, whose edges can change the outcome.");
        if ui.button("Identify on the infinite plane").clicked() {
            controls.act(Action::UseInfinitePlane);
            controls.act(Action::Identify);
        }
    }
}

/// Offers to find gliders that make the cells, under Conway's rule.
fn offer_synthesis(controls: &mut Controls<'_>, ui: &mut Ui, kind: Kind) {
    let rule = controls.tab().world().rule();
    if *rule.without_marks().unwrap_or(rule) == Rule::life() && kind != Kind::Empty {
        controls.button(ui, CommandId::FindSynthesis, Button::new);
    }
}

/// Shows some figures, each beside its name.
fn show_table(ui: &mut Ui, id: &str, figures: &[(&str, String)]) {
    let value_width = ui.available_width() - NAME_WIDTH - 12.0;
    let table = Grid::new(id).num_columns(2).striped(true).min_row_height(20.0).spacing([8.0, 2.0]);
    table.min_col_width(NAME_WIDTH).show(ui, |ui| {
        for (name, value) in figures {
            ui.weak(*name);
            ui.vertical(|ui| {
                ui.set_width(value_width);
                ui.add_space(1.5);
                show_value(ui, value);
            });
            ui.end_row();
        }
    });
}

/// Shows a value that can be selected. A long code is folded, until it is clicked.
fn show_value(ui: &mut Ui, value: &str) {
    let whole = |ui: &mut Ui| ui.add(Label::new(value).selectable(true).wrap());
    ui.spacing_mut().interact_size.y = 18.0;
    if value.contains(' ') || value.chars().count() <= LONGEST_CODE {
        whole(ui);
    } else {
        let start: String = value.chars().take(LONGEST_CODE - 6).collect();
        CollapsingHeader::new(start + "…").id_salt(value).show_unindented(ui, whole);
    }
}

/// Shows the objects that the pattern is made of, leaves or sends out, if the report has them.
fn show_census(
    controls: &mut Controls<'_>,
    thumbnails: &mut Thumbnails,
    ui: &mut Ui,
    identity: &Identity,
    report: &Report<'_>,
) {
    let Some((title, census)) = report.census else { return };
    section_title(ui, title);
    if let Some(heading) = identity.heading() {
        ui.weak(format!("Spaceships {heading}"));
    }
    let rule = controls.tab().world().rule();
    let tallies = census.tallies();
    pattern_list::with_room(ui, tallies.len(), |ui| {
        pattern_list::show(controls, thumbnails, ui, "census", &tallies, |tally| Row {
            source: Source::Object(tally.apgcode.into(), rule.clone()),
            soup: None,
            name: tally.to_string(),
            category: "",
            tooltip: tally.apgcode.into(),
        });
    });
}
