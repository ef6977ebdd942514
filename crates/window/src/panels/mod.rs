//! The panels beside and under the cells. All start closed.

mod fill;
mod find;
mod graph;
mod identify;
mod notes;
mod pattern_list;
mod patterns;
mod period_map;
mod rules;
mod search;
mod thumbnails;

use eframe::egui::{Align, Layout, Panel, ScrollArea, Ui};

use self::fill::FillPanel;
use self::find::FindPanel;
use self::notes::NotesPanel;
use self::patterns::PatternsPanel;
use self::rules::RulesPanel;
use self::thumbnails::Thumbnails;
use crate::controls::{Controls, OpenPanels, SidePanel};
use crate::message::Message;
use crate::screen::Screen;
use crate::style::bar_frame;

/// Which panels are open, and what has been typed into them.
#[derive(Default)]
pub(crate) struct Panels {
    pub(crate) open: OpenPanels,
    pub(crate) fill: FillPanel,
    pub(crate) thumbnails: Thumbnails,
    patterns: PatternsPanel,
    rules: RulesPanel,
    notes: NotesPanel,
    find: FindPanel,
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
        self.open.side = Some(SidePanel::Patterns);
        self.patterns.shows_folder = true;
    }

    /// Shows the panels that are open.
    pub(crate) fn show(&mut self, controls: &mut Controls<'_>, ui: &mut Ui) {
        if let Some(side) = self.open.side {
            let screen = Screen::of(ui.ctx());
            let panel = match screen.is_narrow() {
                true => Panel::bottom("under").exact_size(ui.available_height() * 0.55),
                false => Panel::right("side").exact_size(320.0),
            };
            panel.resizable(false).frame(bar_frame(ui, 8)).show(ui, |ui| {
                if !screen.has_switches()
                    || matches!(
                        side,
                        SidePanel::Fill | SidePanel::Notes | SidePanel::Search | SidePanel::Find
                    )
                {
                    show_heading(controls, ui, side);
                }
                // The list of patterns scrolls by itself, under its search field.
                if side == SidePanel::Patterns {
                    self.show_side(controls, ui, side);
                } else {
                    let scrolled = ScrollArea::vertical().auto_shrink(false);
                    scrolled.show(ui, |ui| self.show_side(controls, ui, side));
                }
            });
        }
        if self.open.has_graph {
            let panel = Panel::bottom("graph")
                .resizable(false)
                .exact_size(180_f32.min(ui.available_height() / 2.0));
            panel.frame(bar_frame(ui, 6)).show(ui, |ui| graph::show(controls, ui));
        }
    }

    /// Shows what a side panel holds under its heading.
    fn show_side(&mut self, controls: &mut Controls<'_>, ui: &mut Ui, side: SidePanel) {
        match side {
            SidePanel::Notes => self.notes.show(controls, ui),
            SidePanel::Patterns => self.patterns.show(controls, &mut self.thumbnails, ui),
            SidePanel::Identify => identify::show(controls, &mut self.thumbnails, ui),
            SidePanel::Search => search::show(controls, &mut self.thumbnails, ui),
            SidePanel::Find => self.find.show(controls, ui),
            SidePanel::Fill => self.fill.show(controls, ui),
            SidePanel::Rules => self.rules.show(controls, ui),
        }
    }
}

/// Shows a panel's title and a Close button, for where it has no switch in the menu bar.
fn show_heading(controls: &mut Controls<'_>, ui: &mut Ui, side: SidePanel) {
    ui.horizontal(|ui| {
        ui.strong(side.title());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Close").clicked() {
                controls.send(Message::CloseSidePanel);
            }
        });
    });
}
