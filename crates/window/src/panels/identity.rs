//! What Identify found: a sentence, and a census of thumbnails.

use eframe::egui::{RichText, Ui};
use lifescope_core::Board;
use lifescope_core::analysis::Kind;
use lifescope_workbench::{Action, Source};

use super::{patterns, section};
use crate::App;

/// Shows the panel.
pub(super) fn show(app: &mut App, ui: &mut Ui) {
    let subject = if app.bench.selection().is_some() { "the selection" } else { "everything" };
    ui.horizontal(|ui| {
        if ui.button(format!("Identify {subject}")).clicked() {
            app.act(Action::Identify);
        }
        if let Some(identity) = app.bench.identity()
            && ui.button("Copy as text").clicked()
        {
            ui.ctx().copy_text(identity.to_string());
        }
    });
    let Some(identity) = app.bench.identity().cloned() else {
        let idle = "Find out what the cells are, or what will become of them.";
        ui.weak(app.bench.progress().unwrap_or(idle.into()));
        return;
    };
    let text = identity.to_string();
    let mut lines = text.lines();
    ui.add_space(4.0);
    ui.label(
        RichText::new(lines.next().unwrap_or_default().replace("cells:", "cells."))
            .size(16.0)
            .strong(),
    );
    if identity.kind != Kind::Settles && identity.emits.is_none() {
        lines.for_each(|line| drop(ui.weak(line)));
    }
    let is_fate = matches!(identity.kind, Kind::Settles | Kind::Dies | Kind::Unknown);
    if is_fate && app.bench.world().board() == Board::GRID && app.bench.selection().is_none() {
        ui.weak("That is on the 100×100 grid, whose edges can change the outcome.");
        if ui.button("Identify on the infinite plane").clicked() {
            app.act(Action::SetBoard(Board::INFINITE));
            app.act(Action::Identify);
        }
    }
    let census = identity.emits.as_ref().or(identity.census.as_ref());
    let Some(census) = census.filter(|census| census.total() > 0) else { return };
    section(ui, if identity.emits.is_some() { "Each period adds" } else { "Census" });
    let rule = app.bench.world().rule().clone();
    app.panels.shelf.prepare(&app.bench, ui);
    patterns::rows(ui, "census", &census.tallies(), |ui, tally| {
        let source = Source::Object(tally.apgcode.into(), rule.clone());
        patterns::pattern(app, ui, &source, [&tally.to_string(), "", tally.apgcode]);
    });
}
