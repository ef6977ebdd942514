//! Everything that a menu, a button or a key can ask for, each described once.

use eframe::egui::Key;
use lifescope_core::Transform;
use lifescope_core::picture::Theme;
use lifescope_workbench::{Action, Look, Tool};

use crate::App;
use crate::command::Binding::{Ctrl, Plain, ShiftCtrl, Typed};
use crate::command::{Command, command};
use crate::dialogs::Dialog;
use crate::panels::Side;
use crate::purpose::Purpose;

/// Changes the colours or overlays.
fn restyle(app: &mut App, change: fn(&mut Look)) {
    let mut look = app.bench.look();
    change(&mut look);
    app.act(Action::SetLook(look));
}

/// Puts the selection, or else everything, on the clipboard, and says whether it could.
fn copy(app: &mut App) -> bool {
    app.bench.copy().map(|text| app.context.copy_text(text)).is_some()
}

/// Says whether there is an earlier generation to go back to.
fn has_past(app: &App) -> bool {
    app.bench.world().generation() > app.bench.timeline().first()
}

/// Says whether something is selected.
fn has_selection(app: &App) -> bool {
    app.bench.selection().is_some()
}

pub(crate) const GO: Command =
    command("Go", &[Plain(Key::G)], |app| app.act(Action::Go)).when(|app| !app.bench.is_running());
pub(crate) const PAUSE: Command = command("Pause", &[], |app| app.act(Action::Pause))
    .when(|app| app.bench.is_running() || app.bench.destination().is_some());
pub(crate) const GO_OR_PAUSE: Command =
    command("Run or pause", &[Plain(Key::Enter)], |app| app.act(Action::GoOrPause));
pub(crate) const RESET: Command = command("Reset", &[Plain(Key::R)], |app| app.act(Action::Reset));
pub(crate) const STEP: Command = command("Step", &[Plain(Key::Space)], |app| app.act(Action::Step));
pub(crate) const BIG_STEP: Command =
    command("Big step", &[Plain(Key::Tab)], |app| app.act(Action::BigStep));
pub(crate) const STEP_BACK: Command =
    command("Step back", &[Plain(Key::B), Plain(Key::Backspace)], |app| app.act(Action::StepBack))
        .when(has_past);
pub(crate) const REWIND: Command =
    command("Rewind", &[Ctrl(Key::R)], |app| app.act(Action::Rewind)).when(has_past);
pub(crate) const GO_TO: Command = command("Go to generation…", &[Ctrl(Key::G)], |app| {
    app.dialog = Some(Dialog::GoTo(String::new()));
});
pub(crate) const FASTER: Command =
    command("Faster", &[Typed('+'), Typed('=')], |app| app.act(Action::Faster));
pub(crate) const SLOWER: Command = command("Slower", &[Typed('-')], |app| app.act(Action::Slower));

pub(crate) const UNDO: Command =
    command("Undo", &[Ctrl(Key::Z)], |app| app.act(Action::Undo)).when(|app| app.bench.can_undo());
pub(crate) const REDO: Command =
    command("Redo", &[ShiftCtrl(Key::Z), Ctrl(Key::Y)], |app| app.act(Action::Redo))
        .when(|app| app.bench.can_redo());
pub(crate) const CLIPBOARD: [Command; 3] = [
    command("Cut", &[Ctrl(Key::X)], |app| {
        if copy(app) {
            app.act(Action::Delete);
        }
    })
    .when(has_selection),
    command("Copy", &[Ctrl(Key::C)], |app| _ = copy(app)),
    command("Paste", &[Ctrl(Key::V)], App::request_paste),
];
pub(crate) const FILL: Command = command("Fill at random", &[Ctrl(Key::D)], |app| {
    let fill = app.panels.fill.next();
    app.act(Action::Fill(fill));
});
pub(crate) const SELECT_ALL: Command =
    command("Select all", &[Ctrl(Key::A)], |app| app.act(Action::SelectAll));
pub(crate) const CLEAR: Command =
    command("Clear", &[Plain(Key::Delete)], |app| app.act(Action::Delete)).when(has_selection);
pub(crate) const CANCEL: Command =
    command("Cancel or deselect", &[Plain(Key::Escape)], |app| app.act(Action::Cancel));
pub(crate) const TURNS: [Command; 4] = [
    command("Rotate left", &[Typed('<')], |app| app.act(Action::Turn(Transform::RotateLeft))),
    command("Rotate right", &[Typed('>')], |app| app.act(Action::Turn(Transform::RotateRight))),
    command("Flip left-right", &[Plain(Key::X)], |app| app.act(Action::Turn(Transform::FlipX))),
    command("Flip top-bottom", &[Plain(Key::Y)], |app| app.act(Action::Turn(Transform::FlipY))),
];
pub(crate) const TOOLS: [Command; 4] = [
    command("Draw", &[Plain(Key::F2)], |app| app.act(Action::SetTool(Tool::Draw)))
        .on_if(|app| app.bench.tool() == Tool::Draw),
    command("Pick object", &[Plain(Key::F3)], |app| app.act(Action::SetTool(Tool::Pick)))
        .on_if(|app| app.bench.tool() == Tool::Pick),
    command("Select", &[Plain(Key::F4)], |app| app.act(Action::SetTool(Tool::Select)))
        .on_if(|app| app.bench.tool() == Tool::Select),
    command("Pan", &[Plain(Key::F5)], |app| app.act(Action::SetTool(Tool::Pan)))
        .on_if(|app| app.bench.tool() == Tool::Pan),
];

pub(crate) const FRAMING: [Command; 4] = [
    command("Zoom in", &[Typed(']')], |app| app.act(Action::Zoom(1))),
    command("Zoom out", &[Typed('[')], |app| app.act(Action::Zoom(-1))),
    command("Fit", &[Plain(Key::F)], |app| app.act(Action::Fit)),
    command("Follow", &[Plain(Key::T)], |app| app.act(Action::Follow))
        .on_if(|app| app.bench.is_following()),
];
pub(crate) const PANS: [Command; 4] = [
    command("Pan left", &[Plain(Key::ArrowLeft)], |app| app.act(Action::Pan([64, 0]))),
    command("Pan right", &[Plain(Key::ArrowRight)], |app| app.act(Action::Pan([-64, 0]))),
    command("Pan up", &[Plain(Key::ArrowUp)], |app| app.act(Action::Pan([0, 64]))),
    command("Pan down", &[Plain(Key::ArrowDown)], |app| app.act(Action::Pan([0, -64]))),
];
pub(crate) const WHY: Command =
    command("Why?", &[Plain(Key::W)], |app| restyle(app, |look| look.why ^= true))
        .on_if(|app| app.bench.look().why);
pub(crate) const OVERLAYS: [Command; 4] = [
    WHY,
    command("Grid lines", &[], |app| restyle(app, |look| look.grid ^= true))
        .on_if(|app| app.bench.look().grid),
    command("Age colours", &[], |app| restyle(app, |look| look.ages ^= true))
        .on_if(|app| app.bench.look().ages),
    command("Trails", &[], |app| restyle(app, |look| look.trails ^= true))
        .on_if(|app| app.bench.look().trails),
];
pub(crate) const THEMES: [Command; 3] = [
    command("Dark", &[], |app| restyle(app, |look| look.theme = Theme::Dark))
        .on_if(|app| app.bench.look().theme == Theme::Dark),
    command("Light", &[], |app| restyle(app, |look| look.theme = Theme::Light))
        .on_if(|app| app.bench.look().theme == Theme::Light),
    command("Colour-blind safe", &[], |app| restyle(app, |look| look.theme = Theme::ColorBlind))
        .on_if(|app| app.bench.look().theme == Theme::ColorBlind),
];
pub(crate) const IDENTIFY: Command = command("Identify", &[Plain(Key::F6)], |app| {
    app.panels.side = Some(Side::Identity);
    app.act(Action::Identify);
});
pub(crate) const IDENTITY_PANEL: Command = command("Identify", IDENTIFY.keys, |app| {
    app.panels.toggle(Side::Identity);
    if app.panels.side.is_some() {
        app.act(Action::Identify);
    }
})
.on_if(|app| app.panels.side == Some(Side::Identity));
pub(crate) const PANELS: [Command; 4] = [
    command("Patterns", &[], |app| app.panels.toggle(Side::Patterns))
        .on_if(|app| app.panels.side == Some(Side::Patterns)),
    command("Tools", &[], |app| app.panels.toggle(Side::Tools))
        .on_if(|app| app.panels.side == Some(Side::Tools)),
    command("Rule & board", &[], |app| app.panels.toggle(Side::Rules))
        .on_if(|app| app.panels.side == Some(Side::Rules)),
    command("Graph", &[], |app| app.panels.has_graph ^= true).on_if(|app| app.panels.has_graph),
];

pub(crate) const OPEN: Command =
    command("Open…", &[Ctrl(Key::O)], |app| app.choose(Purpose::Open));
pub(crate) const SEARCH: Command = command("Search the library", &[Typed('/')], |app| {
    (app.panels.side, app.panels.shelf.wants_focus) = (Some(Side::Patterns), true);
});
pub(crate) const SAVE: Command =
    command("Save…", &[Ctrl(Key::S)], |app| app.choose(Purpose::Save));
pub(crate) const EXPORT_CSV: Command =
    command("Export populations as CSV…", &[], |app| app.choose(Purpose::Export("csv")));
pub(crate) const EXPORTS: [Command; 4] = [
    command("Export as PNG…", &[], |app| app.choose(Purpose::Export("png"))),
    command("Export as SVG…", &[], |app| app.choose(Purpose::Export("svg"))),
    command("Export as animated GIF…", &[], |app| app.choose(Purpose::Export("gif"))),
    EXPORT_CSV,
];
#[cfg(target_arch = "wasm32")]
pub(crate) const SHARE: Command =
    command("Copy a link to this pattern", &[Ctrl(Key::K)], App::share);
#[cfg(not(target_arch = "wasm32"))]
pub(crate) const QUIT: Command = command("Quit", &[Ctrl(Key::Q)], |app| {
    app.context.send_viewport_cmd(eframe::egui::ViewportCommand::Close)
});
pub(crate) const KEYS: Command =
    command("All keys", &[Typed('?'), Plain(Key::F1)], |app| app.dialog = Some(Dialog::Keys));
pub(crate) const HOW_TO_PLAY: Command =
    command("How to play", &[], |app| app.dialog = Some(Dialog::HowToPlay));
