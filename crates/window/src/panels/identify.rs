//! The Identify panel: a sentence, and a census with thumbnails.

use eframe::egui::{RichText, Ui};
use lifescope_core::Board;
use lifescope_core::analysis::Kind;
use lifescope_workbench::{Action, Source};

use super::pattern_list::{self, Row};
use super::period_map;
use super::thumbnails::Thumbnails;
use crate::controls::Controls;
use crate::style::section_title;

/// Shows the panel.
pub(super) fn show(controls: &mut Controls<'_>, thumbnails: &mut Thumbnails, ui: &mut Ui) {
    let tab = controls.tab();
    let found = tab.analysis().identification();
    ui.horizontal(|ui| {
        let subject = match (tab.pointer().has_paste(), tab.selection()) {
            (true, _) => "the paste",
            (false, Some(_)) => "the selection",
            (false, None) => "everything",
        };
        if ui.button(format!("Identify {subject}")).clicked() {
            controls.act(Action::Identify);
        }
        if let Some(found) = found
            && ui.button("Copy as text").clicked()
        {
            ui.ctx().copy_text(found.to_string());
        }
    });
    let Some(found) = found else {
        let idle = "Find out what the cells are, or what will become of them.";
        ui.weak(controls.workbench.progress().unwrap_or(idle.into()));
        return;
    };
    let identity = &found.identity;
    let text = found.identity.to_string();
    ui.add_space(4.0);
    // The census that the colon leads to is shown below, as a list.
    let sentence = text.lines().next().unwrap_or_default().replace("cells:", "cells.");
    ui.label(RichText::new(sentence).size(16.0).strong());
    identity.details().into_iter().for_each(|line| drop(ui.weak(line)));
    if !identity.cell_periods.is_empty() {
        period_map::show(
            ui,
            &identity.cell_periods,
            identity.period.unwrap_or(0),
            controls.palette(),
        );
    }
    if let Some(sentence) = found.edge_sentence() {
        ui.label(sentence);
    }
    let is_fate = matches!(identity.kind, Kind::Settles | Kind::Dies | Kind::Unknown);
    let is_everything = tab.selection().is_none() && !tab.pointer().has_paste();
    if is_fate && is_everything && tab.world().board() == Board::GRID {
        ui.weak("That is on the 100×100 grid, whose edges can change the outcome.");
        if ui.button("Identify on the infinite plane").clicked() {
            controls.act(Action::UseInfinitePlane);
            controls.act(Action::Identify);
        }
    }
    let census = identity.emits.as_ref().or(identity.census.as_ref());
    let Some(census) = census.filter(|census| census.total() > 0) else { return };
    section_title(ui, if identity.emits.is_some() { "Each period adds" } else { "Census" });
    identity
        .heading()
        .into_iter()
        .for_each(|heading| drop(ui.weak(format!("spaceships {heading}"))));
    let tallies = census.tallies();
    pattern_list::with_room(ui, tallies.len(), |ui| {
        pattern_list::show(controls, thumbnails, ui, "census", &tallies, |tally| Row {
            source: Source::Object(tally.apgcode.into(), tab.world().rule().clone()),
            soup: None,
            name: tally.to_string(),
            category: "",
            tooltip: tally.apgcode.into(),
        });
    });
}
