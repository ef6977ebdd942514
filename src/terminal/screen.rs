//! Lays out the terminal: the cells, a line of figures, a line of hint, and any overlay.

use lifescope_core::BigUint;
use lifescope_core::printable;
use lifescope_workbench::{Tone, Tool, board_name, find_patterns, readable, rule_name};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{
    Block, BorderType, Clear, List, ListState, Padding, Paragraph, Sparkline, Wrap,
};

use super::input::KEYS;
use super::overlay::Overlay;
use super::{View, cells};

/// Draws everything.
pub(super) fn draw(view: &mut View, frame: &mut Frame<'_>) {
    let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
    let [area, figures_row, hint_row] = Layout::vertical(rows).areas(frame.area());
    view.area = area;
    view.choose_dots();
    cells::draw(view, frame.buffer_mut());
    figures(view, frame, figures_row);
    notice(view, frame);
    match &view.overlay {
        Some(Overlay::Prompt(question, text)) => {
            return typing(frame, hint_row, question.text(), text);
        }
        Some(Overlay::Library { words, chosen }) => library(frame, area, words, *chosen),
        Some(Overlay::Help) => help(frame, area),
        None => {}
    }
    hint(view, frame, hint_row);
}

/// Shows the generation, the population and its sparkline, and as room allows the rule and board.
fn figures(view: &View, frame: &mut Frame<'_>, row: Rect) {
    let (bench, world) = (&view.bench, view.bench.world());
    let state =
        if bench.is_running() { format!(" Running {} ", bench.speed()) } else { " Paused ".into() };
    let counts = Line::from(vec![
        state.reversed(),
        "  Generation ".into(),
        readable(world.generation()).bold(),
        "  Population ".into(),
        readable(&world.pattern().population()).bold(),
    ]);
    let setting = format!("{} · {} ", rule_name(world.rule()), board_name(world.board()));
    let left = (counts.width() as u16 + 2).next_multiple_of(4);
    let right = Some(setting.chars().count() as u16 + 1)
        .filter(|right| row.width.saturating_sub(left) >= right + 8);
    let columns =
        [Constraint::Length(left), Constraint::Fill(1), Constraint::Length(right.unwrap_or(0))];
    let [first, middle, last] = Layout::horizontal(columns).areas(row);
    frame.render_widget(counts, first);
    frame.render_widget(Line::from(setting).dim().right_aligned(), last);

    let points = bench.timeline().populations();
    let past = &points[..points.partition_point(|[at, _]| at <= world.generation())];
    let shown = &past[past.len().saturating_sub(middle.width.into())..];
    let populations = || shown.iter().map(|[_, population]| population);
    if let (Some(least), Some(most), true) =
        (populations().min(), populations().max(), shown.len() > 1)
    {
        let span = (most - least).max(BigUint::from(1_u8));
        let bars = populations()
            .map(|count| 1 + u64::try_from((count - least) * 7_u8 / &span).unwrap_or(0));
        let style = Style::new().fg(view.color(bench.look().theme.palette().accent));
        frame.render_widget(Sparkline::default().data(bars).max(8).style(style), middle);
    }
}

/// Shows what is being waited for, or else the hint.
fn hint(view: &View, frame: &mut Frame<'_>, row: Rect) {
    let bench = &view.bench;
    let is_plain = !bench.is_running()
        && bench.tool() == Tool::Draw
        && bench.ghost().is_none()
        && !bench.look().why
        && bench.camera().shrink() == 0;
    let (text, tone) = match bench.progress() {
        Some(progress) => (format!("{progress}  Esc stops it."), Tone::Plain),
        None if let Some(name) = bench.pointed_name().filter(|_| is_plain) => {
            (format!("Pointing at: {name}"), Tone::Plain)
        }
        None if is_plain && bench.outcome().is_none() => {
            ("Click, or HJKL and D, to draw. G goes, R resets, / finds.".into(), Tone::Plain)
        }
        None => bench.hint(),
    };
    let [left, right] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(17)]).areas(row);
    let (line, is_short) =
        (Line::styled(format!(" {text}"), toned(view, tone)), text.len() < left.width.into());
    frame.render_widget(line, if is_short { left } else { row });
    if is_short {
        frame.render_widget(Line::from("? keys  Q leaves").dim(), right);
    }
}

/// Returns the style of a tone.
fn toned(view: &View, tone: Tone) -> Style {
    let alarm = view.color(view.bench.look().theme.palette().death);
    if tone == Tone::Problem { Style::new().fg(alarm).bold() } else { Style::new() }
}

/// Shows the notice, or else what was identified, at the top of the cells.
fn notice(view: &View, frame: &mut Frame<'_>) {
    let (text, tone, offer) = match (view.bench.notice(), view.bench.identity()) {
        (Some(notice), _) => (notice.text.clone(), notice.tone, notice.offer()),
        (None, Some(identity)) => (identity.to_string(), Tone::Plain, None),
        (None, None) => return,
    };
    let lines: Vec<Line<'_>> = text.lines().map(|line| printable(line).into()).collect();
    let offer = offer.map(|offer| format!(" !: {offer} ·")).unwrap_or_default();
    let keys = Line::from(format!("{offer} Esc: dismiss ")).right_aligned();
    let longest = lines.iter().chain([&keys]).map(Line::width).max().unwrap_or(0);
    let width = longest.min(view.area.width.saturating_sub(6).into()).max(1);
    let rows = |line: &Line<'_>| if line.width() <= width { 1 } else { line.width() / width + 2 };
    let height = lines.iter().map(rows).sum::<usize>().min(20) as u16 + 2;
    let area = view.area.centered_horizontally(Constraint::Length(width as u16 + 4));
    let area = Rect { height: height.min(area.height), ..area };
    let inside =
        boxed(frame, area, Block::new().title_bottom(keys).border_style(toned(view, tone)));
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }), inside);
}

/// Clears an area and draws a border round it. Returns what is inside.
fn boxed(frame: &mut Frame<'_>, area: Rect, block: Block<'_>) -> Rect {
    let block = block
        .borders(ratatui::widgets::Borders::ALL)
        .border_type(BorderType::Rounded)
        .padding(Padding::horizontal(1));
    let inside = block.inner(area);
    frame.render_widget(Clear, area);
    frame.render_widget(block, area);
    inside
}

/// Shows a question and the end of its answer so far, with the terminal's cursor after it.
fn typing(frame: &mut Frame<'_>, row: Rect, question: &str, text: &str) {
    let line = Line::from(vec![Span::from(format!(" {question}: ")).bold(), text.into()]);
    let width = u16::try_from(line.width()).unwrap_or(u16::MAX);
    let hidden = width.saturating_sub(row.width.saturating_sub(1));
    frame.render_widget(Paragraph::new(line).scroll((0, hidden)), row);
    frame.set_cursor_position((row.x + width - hidden, row.y));
}

/// Shows the built-in patterns that match, and a line about the one chosen.
fn library(frame: &mut Frame<'_>, area: Rect, words: &str, chosen: usize) {
    let area = area.centered(Constraint::Max(70), Constraint::Max(22));
    let keys = Line::from(" Enter: open · Tab: place · Esc: close ").right_aligned();
    let inside = boxed(frame, area, Block::new().title(" Patterns ").title_bottom(keys));
    let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(2)];
    let [search, list, about] = Layout::vertical(rows).spacing(1).areas(inside);
    typing(frame, search, "Search", words);
    let found = find_patterns(words);
    let lines = found
        .iter()
        .map(|entry| Line::from(vec![format!(" {:<40}", entry.name).into(), entry.category.dim()]));
    let lines = List::new(lines).highlight_style(Style::new().reversed());
    frame.render_stateful_widget(
        lines,
        list,
        &mut ListState::default().with_selected(Some(chosen)),
    );
    let description = found.get(chosen).map_or("No patterns found.", |entry| entry.description);
    frame.render_widget(Paragraph::new(description).wrap(Wrap { trim: true }), about);
}

/// Lists the keys, in two columns.
fn help(frame: &mut Frame<'_>, area: Rect) {
    let half = KEYS.len().div_ceil(2);
    let area = area.centered(Constraint::Max(74), Constraint::Max(half as u16 + 4));
    let inside = boxed(frame, area, Block::new().title(" Keys "));
    let pair = |(keys, meaning): &(&str, &str)| {
        [format!("{keys:<10}").bold(), format!("{meaning:<25}").into()]
    };
    let line = |row: usize| KEYS[row..].iter().step_by(half).flat_map(pair).collect::<Line<'_>>();
    let mouse = "The wheel zooms. Alt+click reaches the lower half of a character.";
    let lines: Vec<_> = (0..half).map(line).chain(["".into(), Line::from(mouse).dim()]).collect();
    frame.render_widget(Paragraph::new(lines), inside);
}
