//! The panels beside and under the cells. All start closed.

mod graph;
mod identity;
mod patterns;
mod rules;
mod tools;

use eframe::egui::{Panel, RichText, ScrollArea, Ui};

use crate::App;
use crate::bars::bar_frame;

/// A panel that goes beside the cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Patterns,
    Tools,
    Rules,
    Identity,
}

/// Which panels are open, and what has been typed into them.
#[derive(Default)]
pub(crate) struct Panels {
    pub(crate) side: Option<Side>,
    pub(crate) has_graph: bool,
    pub(crate) fill: tools::Filling,
    pub(crate) shelf: patterns::Shelf,
    rules: rules::Fields,
}

impl Panels {
    /// Opens a side panel in place of any other, or closes it if it is open.
    pub(crate) fn toggle(&mut self, side: Side) {
        self.side = Some(side).filter(|_| self.side != Some(side));
        self.shelf.wants_focus = side == Side::Patterns;
    }
}

/// Shows the panels that are open.
pub(crate) fn show(app: &mut App, ui: &mut Ui) {
    if let Some(side) = app.panels.side {
        let panel = Panel::right("side").resizable(false).exact_size(320.0);
        panel.frame(bar_frame(ui, 8)).show(ui, |ui| match side {
            Side::Patterns => patterns::show(app, ui),
            Side::Identity => identity::show(app, ui),
            Side::Tools => drop(ScrollArea::vertical().show(ui, |ui| tools::show(app, ui))),
            Side::Rules => drop(ScrollArea::vertical().show(ui, |ui| rules::show(app, ui))),
        });
    }
    if app.panels.has_graph {
        let panel = Panel::bottom("graph").resizable(false).exact_size(180.0);
        panel.frame(bar_frame(ui, 6)).show(ui, |ui| graph::show(app, ui));
    }
}

/// Starts a section of a panel.
fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(0.8));
}
