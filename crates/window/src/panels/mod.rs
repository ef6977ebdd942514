//! The panels beside and under the cells. All start closed.

mod graph;
mod identify;
mod pattern_list;
mod patterns;
mod rules;
mod thumbnails;
mod tools;

use eframe::egui::{Panel, ScrollArea, Ui};

use self::patterns::PatternsPanel;
use self::rules::RulesPanel;
use self::thumbnails::Thumbnails;
use self::tools::ToolsPanel;
use crate::controls::{Controls, OpenPanels, SidePanel};
use crate::style::bar_frame;

/// Which panels are open, and what has been typed into them.
#[derive(Default)]
pub(crate) struct Panels {
    pub(crate) open: OpenPanels,
    pub(crate) tools: ToolsPanel,
    pub(crate) thumbnails: Thumbnails,
    patterns: PatternsPanel,
    rules: RulesPanel,
}

impl Panels {
    /// Opens a side panel in place of any other. The Patterns panel's search field gets the focus.
    pub(crate) fn open_side(&mut self, side: SidePanel) {
        self.open.side = Some(side);
        self.patterns.wants_focus = side == SidePanel::Patterns;
    }

    /// Opens a side panel, or closes it if it is open.
    pub(crate) fn toggle_side(&mut self, side: SidePanel) {
        if self.open.side.take() != Some(side) {
            self.open_side(side);
        }
    }

    /// Opens the Patterns panel on the user's folder.
    pub(crate) fn open_folder(&mut self) {
        (self.open.side, self.patterns.shows_folder) = (Some(SidePanel::Patterns), true);
    }

    /// Shows the panels that are open.
    pub(crate) fn show(&mut self, controls: &mut Controls<'_>, ui: &mut Ui) {
        if let Some(side) = self.open.side {
            let panel = Panel::right("side").resizable(false).exact_size(320.0);
            let scrolled = ScrollArea::vertical();
            panel.frame(bar_frame(ui, 8)).show(ui, |ui| match side {
                SidePanel::Patterns => self.patterns.show(controls, &mut self.thumbnails, ui),
                SidePanel::Identify => identify::show(controls, &mut self.thumbnails, ui),
                SidePanel::Tools => scrolled.show(ui, |ui| self.tools.show(controls, ui)).inner,
                SidePanel::Rules => scrolled.show(ui, |ui| self.rules.show(controls, ui)).inner,
            });
        }
        if self.open.has_graph {
            let panel = Panel::bottom("graph").resizable(false).exact_size(180.0);
            panel.frame(bar_frame(ui, 6)).show(ui, |ui| graph::show(controls, ui));
        }
    }
}
