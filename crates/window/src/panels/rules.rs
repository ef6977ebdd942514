//! The rule picker and the board picker.

use std::fmt::Display;

use eframe::egui::{Button, ComboBox, DragValue, Key, RichText, TextEdit, Ui};
use lifescope_core::{Board, Rule};
use lifescope_workbench::{Action, board_name, rule_name};

use super::section;
use crate::App;

/// Each topology's name, how a board's spelling starts with it, and what it does.
const TOPOLOGIES: [(&str, &str, &str); 6] = [
    ("Plane", "", "Nothing lives outside."),
    ("Bordered", "bordered:", "Nothing lives on in the outermost ring."),
    ("Torus", "torus:", "Each edge is joined to the opposite one."),
    ("Klein bottle", "klein:", "A torus with a twist in one join."),
    ("Cross-surface", "cross:", "A torus with a twist in both joins."),
    ("Sphere", "sphere:", "The top is joined to the left, and the bottom to the right."),
];

/// What has been typed and chosen, and not yet applied.
#[derive(Default)]
pub(super) struct Fields {
    /// The rule and board that the fields were filled from.
    shown: Option<(Rule, Board)>,
    rule: String,
    /// Why the rule typed is not one.
    rule_problem: Option<String>,
    board: String,
    topology: usize,
    size: [u32; 2],
}

impl Fields {
    /// Fills the fields in, if the rule or the board has changed since they were.
    fn follow(&mut self, rule: &Rule, board: Board) {
        if self.shown.as_ref().is_none_or(|shown| shown.0 != *rule || shown.1 != board) {
            let spelling = board.to_string();
            *self = Self {
                shown: Some((rule.clone(), board)),
                rule: rule.to_string(),
                rule_problem: None,
                topology: TOPOLOGIES
                    .iter()
                    .rposition(|kind| spelling.starts_with(kind.1))
                    .unwrap_or(0),
                size: [board.width(), board.height()].map(|side| side.unwrap_or(100)),
                board: spelling,
            };
        }
    }
}

/// Shows both pickers.
pub(super) fn show(app: &mut App, ui: &mut Ui) {
    let world = app.bench.world().clone();
    let fields = &mut app.panels.rules;
    fields.follow(world.rule(), world.board());
    section(ui, "Rule");
    let rule = pick_rule(ui, fields, world.rule());
    ui.add_space(8.0);
    section(ui, "Board");
    let board = pick_board(ui, fields, world.board());
    for action in rule.map(Action::SetRule).into_iter().chain(board.map(Action::SetBoard)) {
        app.act(action);
    }
}

/// Shows the presets and a checked field, and returns the rule chosen.
fn pick_rule(ui: &mut Ui, fields: &mut Fields, present: &Rule) -> Option<Rule> {
    let (name, mut chosen) = (rule_name(present), None);
    let presets =
        ComboBox::from_id_salt("presets").width(ui.available_width()).height(420.0).truncate();
    let list = presets.selected_text(&name).show_ui(ui, |ui| {
        for preset in Rule::presets() {
            if ui.selectable_label(name == preset, preset).clicked() {
                chosen = preset.parse().ok();
            }
        }
    });
    list.response.accessible_name("Presets");
    let before = fields.rule.clone();
    if is_applied(ui, &mut fields.rule, "Rule string", "Use rule", fields.rule_problem.is_none()) {
        chosen = fields.rule.parse().ok();
    }
    if fields.rule != before {
        fields.rule_problem = fields.rule.parse::<Rule>().err().map(|problem| problem.to_string());
    }
    remark(
        ui,
        fields.rule_problem.as_ref(),
        "B3/S23 means born with 3 neighbours, and survives with 2 or 3.",
    );
    chosen
}

/// Shows the usual boards and the fields for any other, and returns the board chosen.
fn pick_board(ui: &mut Ui, fields: &mut Fields, present: Board) -> Option<Board> {
    let mut chosen = None;
    for board in [Board::CLASSIC, Board::GRID, Board::INFINITE] {
        if ui.radio(present == board, board_name(board)).clicked() {
            chosen = Some(board);
        }
    }
    section(ui, "Another board");
    let before = (fields.topology, fields.size);
    ui.horizontal(|ui| {
        let list = ComboBox::from_id_salt("topology").width(140.0);
        list.show_index(ui, &mut fields.topology, TOPOLOGIES.len(), |index| TOPOLOGIES[index].0)
            .accessible_name("Topology");
        let is_square = TOPOLOGIES[fields.topology].0 == "Sphere";
        let [width, height] = &mut fields.size;
        ui.add(DragValue::new(width).range(1..=2_000_000_000)).accessible_name("Width");
        ui.label("×");
        *height = if is_square { *width } else { *height };
        ui.add_enabled(!is_square, DragValue::new(height).range(1..=2_000_000_000))
            .accessible_name("Height");
    });
    let ((_, prefix, meaning), [width, height]) = (TOPOLOGIES[fields.topology], fields.size);
    if (fields.topology, fields.size) != before {
        fields.board = format!("{prefix}{width}x{height}");
    }
    let is_valid = fields.board.parse::<Board>().is_ok();
    if is_applied(ui, &mut fields.board, "Board spelling", "Use board", is_valid) {
        chosen = fields.board.parse().ok();
    }
    let help = format!("{meaning} For a shifted join, type Golly's spelling, such as T30+5,20.");
    remark(ui, fields.board.parse::<Board>().err(), &help);
    chosen
}

/// Shows a text field and its button, and says whether a valid text was applied.
fn is_applied(ui: &mut Ui, text: &mut String, name: &str, button: &str, is_valid: bool) -> bool {
    let row = ui.horizontal(|ui| {
        let field =
            TextEdit::singleline(text).desired_width(ui.available_width() - 100.0).margin(4);
        let field = ui.add(field).accessible_name(name);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let button = Button::new(button).min_size([ui.available_width(), 0.0].into());
        ui.add_enabled(is_valid, button).clicked() || is_entered
    });
    row.inner && is_valid
}

/// Shows what is wrong with a field, or else a line of help.
fn remark(ui: &mut Ui, problem: Option<impl Display>, help: &str) {
    ui.label(match problem {
        Some(problem) => {
            RichText::new(problem.to_string()).small().color(ui.visuals().error_fg_color)
        }
        None => RichText::new(help).small().weak(),
    });
}
