//! The terminal view's list of keys, which is made from the command table.

use lifescope_workbench::{Command, CommandId as Id, FrontEnd};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

/// The columns in the list. Three fit in a terminal of 80×24.
const COLUMNS: usize = 3;

/// Says whether the help, with its frame, fits over the cells' area and the lines around that.
pub(super) fn fits(cells: Rect) -> bool {
    let lines = lines();
    lines.len() <= usize::from(cells.height) + 1
        && lines.iter().all(|line| line.width() + 4 <= cells.width.into())
}

/// Returns the lines of the help: each command's main key and its label, in columns.
pub(super) fn lines() -> Vec<Line<'static>> {
    let entries: Vec<(String, &str)> = Command::all()
        .filter_map(|command| {
            let key = command.keys(FrontEnd::Terminal).first()?;
            match command.id {
                Id::PanLeft => Some(("←↑↓→".into(), "Move (Shift: 8)")),
                Id::CursorLeft => Some(("HJKL".into(), "Move the cursor")),
                Id::PanRight
                | Id::PanUp
                | Id::PanDown
                | Id::FarLeft
                | Id::FarRight
                | Id::FarUp
                | Id::FarDown
                | Id::CursorRight
                | Id::CursorUp
                | Id::CursorDown => None,
                _ => Some((key.to_string(), command.label.trim_end_matches('…'))),
            }
        })
        .collect();
    let height = entries.len().div_ceil(COLUMNS);
    let mut lines = vec![Line::default(); height];
    for (index, column) in entries.chunks(height).enumerate() {
        let key_width = column.iter().map(|(key, _)| key.chars().count()).max().unwrap_or(0);
        let label_width = column.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
        let gap = if index == 0 { "" } else { " " };
        for (line, (key, label)) in lines.iter_mut().zip(column) {
            line.push_span(format!("{gap}{key:>key_width$} ").bold());
            line.push_span(format!("{label:<label_width$}"));
        }
    }
    lines
}
