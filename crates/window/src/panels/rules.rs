//! The rule picker and the board picker.

use eframe::egui::{Button, ComboBox, DragValue, Key, RichText, Ui};
use lifescope_core::{Board, Rule};
use lifescope_workbench::{Action, Problem, Workbench, board_name, rule_name};

use crate::controls::Controls;
use crate::style::{section_title, text_field};

/// Each topology's name, the prefix that it gives a board's spelling, and what it does.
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
pub(super) struct RulesPanel {
    /// The rule and board that the fields were filled from.
    shown: Option<(Rule, Board)>,
    rule: String,
    /// Why the text typed is not a rule.
    rule_problem: Option<Problem>,
    board: String,
    topology: usize,
    size: [u32; 2],
}

impl RulesPanel {
    /// Fills the fields in, if the rule or the board has changed since they were.
    fn fill_in(&mut self, rule: &Rule, board: Board) {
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

    /// Shows both pickers.
    pub(super) fn show(&mut self, controls: &mut Controls<'_>, ui: &mut Ui) {
        let world = controls.tab().world();
        self.fill_in(world.rule(), world.board());
        section_title(ui, "Rule");
        let rule_change = pick_rule(ui, self, controls.workbench);
        ui.add_space(8.0);
        section_title(ui, "Board");
        let board_change = pick_board(ui, self, world.board()).map(Action::SetBoard);
        rule_change.into_iter().chain(board_change).for_each(|action| controls.act(action));
    }
}

/// Shows the presets and a field that is checked as it is typed. Returns the change asked for.
fn pick_rule(ui: &mut Ui, panel: &mut RulesPanel, workbench: &Workbench) -> Option<Action> {
    let name = rule_name(workbench.tab().world().rule());
    let mut chosen = None;
    let presets =
        ComboBox::from_id_salt("presets").width(ui.available_width()).height(420.0).truncate();
    let list = presets.selected_text(&name).show_ui(ui, |ui| {
        for preset in Rule::presets() {
            if ui.selectable_label(name == preset, preset).clicked() {
                chosen = preset.parse().ok().map(Action::SetRule);
            }
        }
    });
    list.response.accessible_name("Presets");
    let before = panel.rule.clone();
    if is_applied(ui, &mut panel.rule, "Rule string", "Use rule", panel.rule_problem.is_none()) {
        chosen = Some(Action::SetTypedRule(panel.rule.clone()));
    }
    if panel.rule != before {
        panel.rule_problem = workbench.find_rule(&panel.rule).err();
    }
    show_help(
        ui,
        panel.rule_problem.clone(),
        "B3/S23 means born with 3 neighbours, and survives with 2 or 3.",
    );
    chosen
}

/// Shows the usual boards and the fields for any other, and returns the board chosen.
fn pick_board(ui: &mut Ui, panel: &mut RulesPanel, present: Board) -> Option<Board> {
    let mut chosen = None;
    for board in [Board::CLASSIC, Board::GRID, Board::INFINITE] {
        if ui.radio(present == board, board_name(board)).clicked() {
            chosen = Some(board);
        }
    }
    section_title(ui, "Another board");
    let before = (panel.topology, panel.size);
    ui.horizontal(|ui| {
        let list = ComboBox::from_id_salt("topology").width(140.0);
        list.show_index(ui, &mut panel.topology, TOPOLOGIES.len(), |index| TOPOLOGIES[index].0)
            .accessible_name("Topology");
        let is_square = TOPOLOGIES[panel.topology].0 == "Sphere";
        let [width, height] = &mut panel.size;
        ui.add(DragValue::new(width).range(1..=2_000_000_000)).accessible_name("Width");
        ui.label("×");
        *height = if is_square { *width } else { *height };
        ui.add_enabled(!is_square, DragValue::new(height).range(1..=2_000_000_000))
            .accessible_name("Height");
    });
    let (_, prefix, meaning) = TOPOLOGIES[panel.topology];
    let [width, height] = panel.size;
    if (panel.topology, panel.size) != before {
        panel.board = format!("{prefix}{width}x{height}");
    }
    let is_valid = panel.board.parse::<Board>().is_ok();
    if is_applied(ui, &mut panel.board, "Board spelling", "Use board", is_valid) {
        chosen = panel.board.parse().ok();
    }
    let help = format!("{meaning} For a shifted join, type Golly's spelling, such as T30+5,20.");
    show_help(ui, panel.board.parse::<Board>().err().map(Problem::from), &help);
    chosen
}

/// Shows a text field and its button, and says whether a valid text was applied.
fn is_applied(ui: &mut Ui, text: &mut String, name: &str, button: &str, is_valid: bool) -> bool {
    let row = ui.horizontal(|ui| {
        let field = text_field(text).desired_width(ui.available_width() - 100.0).margin(4);
        let field = ui.add(field).accessible_name(name);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let button = Button::new(button).min_size([ui.available_width(), 0.0].into());
        ui.add_enabled(is_valid, button).clicked() || is_entered
    });
    row.inner && is_valid
}

/// Shows what is wrong with a field, or else a line of help.
fn show_help(ui: &mut Ui, problem: Option<Problem>, help: &str) {
    ui.label(match problem {
        Some(problem) => {
            RichText::new(problem.to_string()).small().color(ui.visuals().error_fg_color)
        }
        None => RichText::new(help).small().weak(),
    });
}
