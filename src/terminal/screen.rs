//! Lays out the terminal: any tabs, the cells, a line of counters, a line of hint, and any overlay.

use lifescope_core::BigUint;
use lifescope_core::printable;
use lifescope_workbench::{
    Command, CommandId, FrontEnd, Severity, Tab, Tool, board_name, format_count, rule_name,
};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{
    Block, BorderType, Clear, List, ListState, Padding, Paragraph, Sparkline, Tabs, Wrap,
};

use super::app::App;
use super::choices::Choices;
use super::overlay::Overlay;
use super::{cells, help};

/// Draws everything.
pub(super) fn draw(app: &mut App, frame: &mut Frame<'_>) {
    let tab_lines = u16::from(app.workbench.tabs().len() > 1);
    let rows = [
        Constraint::Length(tab_lines),
        Constraint::Fill(1),
        Constraint::Length(1),
        Constraint::Length(1),
    ];
    let [tabs_row, area, counters_row, hint_row] = Layout::vertical(rows).areas(frame.area());
    tabs(app, frame, tabs_row);
    app.viewport.lay_out(area, &mut app.workbench);
    cells::draw(app, frame.buffer_mut());
    counters(app, frame, counters_row);
    forecast(app, frame);
    notice(app, frame);
    if !matches!(app.overlay, Some(Overlay::Prompt(..))) {
        hint(app, frame, hint_row);
    }
    match &app.overlay {
        Some(Overlay::Prompt(question, text)) => {
            text_field(frame, hint_row, &question.text(), text)
        }
        Some(Overlay::List { choices, words, chosen }) => {
            list(app, frame, *choices, (words, *chosen))
        }
        Some(Overlay::Help) => key_list(frame),
        None => {}
    }
}

/// Shows the tabs' titles. It leaves out the first few, if the tab shown would not fit after them.
fn tabs(app: &App, frame: &mut Frame<'_>, row: Rect) {
    let mut titles: Vec<String> = app.workbench.tabs().iter().map(Tab::title).collect();
    let mut shown = app.workbench.tab_index();
    let width = |title: &String| Line::from(&**title).width() + 3;
    while shown > 1 && titles[..=shown].iter().map(width).sum::<usize>() > row.width.into() {
        titles.splice(..2, ["…".into()]);
        shown -= 1;
    }
    frame.render_widget(Tabs::new(titles).select(shown), row);
}

/// Shows the generation, the population and its sparkline, and as room allows the place of the
/// selection or the cursor, or else the rule and board.
fn counters(app: &App, frame: &mut Frame<'_>, row: Rect) {
    let tab = app.workbench.tab();
    let world = app.workbench.tab().world();
    let state = if tab.is_running() {
        format!(" Running {} ", tab.playback().speed())
    } else {
        " Paused ".into()
    };
    let warning = app.workbench.autosave_failure().map_or("", |_| "  Not autosaved");
    let counts = Line::from(vec![
        state.reversed(),
        Span::styled(warning, message_style(app, Severity::Error)),
        "  Generation ".into(),
        format_count(world.generation()).bold(),
        "  Population ".into(),
        format_count(&world.pattern().population()).bold(),
    ]);
    let setting = format!("{} · {}", rule_name(world.rule()), board_name(world.board()));
    let pointed = tab.pointed_square().and_then(|square| tab.name_of(&square));
    let setting =
        tab.placement().or(pointed.filter(|_| !tab.is_running())).unwrap_or(setting) + " ";
    let left = (counts.width() as u16 + 2).next_multiple_of(4);
    let right = Some(setting.chars().count() as u16 + 1)
        .filter(|right| row.width.saturating_sub(left) >= right + 8);
    let columns =
        [Constraint::Length(left), Constraint::Fill(1), Constraint::Length(right.unwrap_or(0))];
    let [first, middle, last] = Layout::horizontal(columns).areas(row);
    frame.render_widget(counts, first);
    frame.render_widget(Line::from(setting).dim().right_aligned(), last);

    let points = tab.timeline().populations();
    let past = &points[..points.partition_point(|[at, _]| at <= world.generation())];
    let shown = &past[past.len().saturating_sub(middle.width.into())..];
    let populations = || shown.iter().map(|[_, population]| population);
    if let (Some(least), Some(most), true) =
        (populations().min(), populations().max(), shown.len() > 1)
    {
        let span = (most - least).max(BigUint::from(1_u8));
        let bars = populations()
            .map(|count| 1 + u64::try_from((count - least) * 7_u8 / &span).unwrap_or(0));
        let style =
            Style::new().fg(app.colors.nearest(app.workbench.appearance().theme.palette().accent));
        frame.render_widget(Sparkline::default().data(bars).max(8).style(style), middle);
    }
}

/// Shows what is being waited for, or else the hint.
fn hint(app: &App, frame: &mut Frame<'_>, row: Rect) {
    let workbench = &app.workbench;
    let tab = app.workbench.tab();
    let is_plain = !tab.is_running()
        && tab.pointer().tool() == Tool::Draw
        && !tab.pointer().has_paste()
        && !workbench.appearance().why
        && tab.camera().shrink() == 0;
    let (text, severity) = match workbench.progress() {
        Some(progress) => (format!("{progress}  Esc stops it."), Severity::Info),
        None if let Some(aside) = lifescope_workbench::aside(workbench) => {
            (format!("{} {}", aside.text, offer_keys(aside.offer_labels()).trim()), Severity::Info)
        }
        None if tab.can_move() => {
            let place = if tab.pointer().has_paste() { "D places it. " } else { "" };
            (
                format!("{place}Arrows nudge, < > turn, X Y flip, {{ }} step, & fits."),
                Severity::Info,
            )
        }
        None if let Some(name) = tab.pointed_name().filter(|_| is_plain) => {
            (format!("Pointing at: {name}"), Severity::Info)
        }
        None if is_plain && tab.outcome().is_none() => {
            ("Click, or HJKL and D, to draw. G goes, R resets, / finds.".into(), Severity::Info)
        }
        None => lifescope_workbench::hint(workbench),
    };
    let [left, right] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(17)]).areas(row);
    let line = Line::styled(format!(" {text}"), message_style(app, severity));
    let is_short = text.len() < left.width.into();
    frame.render_widget(line, if is_short { left } else { row });
    if is_short {
        frame.render_widget(Line::from("? keys  Q leaves").dim(), right);
    }
}

/// Returns the style of a message.
fn message_style(app: &App, severity: Severity) -> Style {
    let error_color = app.colors.nearest(app.workbench.appearance().theme.palette().death);
    if severity == Severity::Error { Style::new().fg(error_color).bold() } else { Style::new() }
}

/// Shows what the pattern will become at the bottom of the cells, while something is being moved.
fn forecast(app: &App, frame: &mut Frame<'_>) {
    let Some(sentence) = app.workbench.tab().forecast() else { return };
    let line = Line::from(format!(" {sentence} ")).reversed();
    let lines = line.width().div_ceil(app.viewport.area.width.max(1).into()) as u16;
    let [_, rows] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(lines)]).areas(app.viewport.area);
    frame.render_widget(Clear, rows);
    frame.render_widget(Paragraph::new(line).centered().wrap(Wrap { trim: false }), rows);
}

/// Says which key accepts each of a notice's offers, and which dismisses it.
fn offer_keys(offers: Vec<String>) -> String {
    let keys = [CommandId::AcceptOffer, CommandId::AcceptSecondOffer]
        .map(|id| Command::with_id(id).keys(FrontEnd::Terminal)[0]);
    let offers: String =
        keys.iter().zip(offers).map(|(key, offer)| format!(" {key}: {offer} ·")).collect();
    offers + " Esc: dismiss "
}

/// Shows the notice, or else what was identified, at the top of the cells.
fn notice(app: &App, frame: &mut Frame<'_>) {
    let tab = app.workbench.tab();
    let (text, severity, offers) =
        match (tab.notice().filter(|it| !it.is_aside()), tab.analysis().identification()) {
            (Some(notice), _) => (notice.text.clone(), notice.severity, notice.offer_labels()),
            (None, Some(found)) => (found.to_string(), Severity::Info, Vec::new()),
            (None, None) => return,
        };
    let lines: Vec<Line<'_>> = text.lines().map(|line| printable(line).into()).collect();
    let keys = Line::from(offer_keys(offers)).right_aligned();
    let longest = lines.iter().chain([&keys]).map(Line::width).max().unwrap_or(0);
    let width = longest.min(app.viewport.area.width.saturating_sub(6).into()).max(1);
    let rows = |line: &Line<'_>| if line.width() <= width { 1 } else { line.width() / width + 2 };
    let height = lines.iter().map(rows).sum::<usize>().min(20) as u16 + 2;
    let area = app.viewport.area.centered_horizontally(Constraint::Length(width as u16 + 4));
    let area = Rect { height: height.min(area.height), ..area };
    let inside = boxed(
        frame,
        area,
        Block::new().title_bottom(keys).border_style(message_style(app, severity)),
    );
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
fn text_field(frame: &mut Frame<'_>, row: Rect, question: &str, text: &str) {
    let line = Line::from(vec![Span::from(format!(" {question}: ")).bold(), text.into()]);
    let width = u16::try_from(line.width()).unwrap_or(u16::MAX);
    let hidden = width.saturating_sub(row.width.saturating_sub(1));
    frame.render_widget(Paragraph::new(line).scroll((0, hidden)), row);
    frame.set_cursor_position((row.x + width - hidden, row.y));
}

/// Shows the choices that match some words, and a line about the one chosen.
fn list(app: &App, frame: &mut Frame<'_>, choices: Choices, (words, chosen): (&str, usize)) {
    let area = app.viewport.area.centered(Constraint::Max(70), Constraint::Max(22));
    let [title, keys] = choices.captions();
    let inside = boxed(
        frame,
        area,
        Block::new().title(title).title_bottom(Line::from(keys).right_aligned()),
    );
    let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(2)];
    let [search, list, about] = Layout::vertical(rows).spacing(1).areas(inside);
    text_field(frame, search, "Search", words);
    let found = choices.matching(words, &app.workbench);
    let width = choices.name_width();
    let lines = found.iter().map(|[name, beside, _]| {
        Line::from(vec![format!(" {name:<width$.width$} ").into(), beside.as_str().dim()])
    });
    let lines = List::new(lines).highlight_style(Style::new().reversed());
    frame.render_stateful_widget(
        lines,
        list,
        &mut ListState::default().with_selected(Some(chosen)),
    );
    let remark = choices.remark(words);
    let description = found.get(chosen).map_or("Nothing matches.", |[.., description]| description);
    let description = remark.as_deref().unwrap_or(description);
    frame.render_widget(Paragraph::new(description).wrap(Wrap { trim: true }), about);
}

/// Shows the list of keys, over everything.
fn key_list(frame: &mut Frame<'_>) {
    let lines = help::lines();
    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 4;
    let area =
        frame.area().centered(Constraint::Max(width), Constraint::Max(lines.len() as u16 + 2));
    // A little above the middle, it leaves the counters in sight.
    let area = Rect { y: area.y.saturating_sub(1), ..area };
    let mouse = " The wheel zooms. Alt+click reaches the lower half of a character. ";
    let inside = boxed(frame, area, Block::new().title(" Keys ").title_bottom(mouse));
    frame.render_widget(Paragraph::new(lines), inside);
}
