//! The window's state, the order in which a frame is drawn, and the code that runs each command.

mod lessons;
#[cfg(not(target_arch = "wasm32"))]
mod scripts;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use eframe::egui::{self, CentralPanel, Context, Pos2, Ui, ViewportCommand};
use lifescope_core::World;
use lifescope_core::picture::Theme;
use lifescope_workbench::{Action, Command, CommandId, Notice, Source, Workbench};

use crate::canvas::Canvas;
use crate::controls::{Controls, SidePanel};
use crate::dialogs::Dialog;
use crate::lesson::LessonView;
use crate::message::{FileDialogMode, Message};
use crate::panels::Panels;
use crate::platform::Platform;
use crate::widgets::selection_bar::SelectionBar;
use crate::widgets::{forecast, menu_bar, notice, playback_bar, status_bar, tab_bar};
use crate::{icon, keys, style};

/// The least side of a cell, in points, that the "Why?" view opens with.
const LEGIBLE_CELL: f32 = 44.0;

/// The window's contents.
pub struct App {
    workbench: Workbench,
    platform: Platform,
    context: Context,
    panels: Panels,
    dialog: Option<Dialog>,
    canvas: Canvas,
    selection_bar: SelectionBar,
    /// The lesson that is shown in place of everything else.
    lesson: Option<LessonView>,
    #[cfg(not(target_arch = "wasm32"))]
    scripts: scripts::Scripts,
    /// The shared exercise that was last started because it was opened.
    opened_exercise: Option<World>,
    /// The theme that the widgets were last styled for, and whether that was for fingers.
    styled_for: Option<(Theme, bool)>,
    /// The title that the window was last given.
    title: String,
    /// Whether the window is to close without asking, as after a signal.
    pub(crate) must_close: Arc<AtomicBool>,
}

impl App {
    /// Makes the window's contents, with every panel closed. It uses its own file dialog.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn new(workbench: Workbench) -> Self {
        let mut app = Self::on_platform(workbench, Platform::default(), Context::default());
        app.offer_opened_scripts();
        app
    }

    /// Makes the window's contents, with every panel closed.
    pub(crate) fn on_platform(workbench: Workbench, platform: Platform, context: Context) -> Self {
        let (panels, canvas) = Default::default();
        Self {
            workbench,
            platform,
            context,
            panels,
            dialog: None,
            canvas,
            selection_bar: SelectionBar::default(),
            lesson: None,
            #[cfg(not(target_arch = "wasm32"))]
            scripts: Default::default(),
            opened_exercise: None,
            styled_for: None,
            title: String::new(),
            must_close: Arc::default(),
        }
    }

    /// Returns the workbench shown.
    pub fn workbench(&self) -> &Workbench {
        &self.workbench
    }

    /// Lets the web page use the workbench, and draws it again if that changed it.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn with_workbench<T>(&mut self, change: impl FnOnce(&mut Workbench) -> T) -> T {
        let before = self.workbench.change_count();
        let result = change(&mut self.workbench);
        // A hidden page gets no frames, and its store must still get its requests.
        self.platform.poll(&self.context, &mut self.workbench);
        if self.workbench.change_count() != before {
            self.context.request_repaint();
        }
        result
    }

    /// Asks for a frame, in which the workbench takes the replies that have come.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn wake(&self) {
        self.context.request_repaint();
    }

    /// Returns where the middle of a cell is drawn.
    pub fn position_of(&self, x: i64, y: i64) -> Pos2 {
        let (workbench, canvas) = match &self.lesson {
            Some(lesson) => (lesson.attempt.workbench(), &lesson.canvas),
            #[cfg(not(target_arch = "wasm32"))]
            None if let Some(view) = &self.scripts.running => (&view.workbench, &view.canvas),
            None => (&self.workbench, &self.canvas),
        };
        canvas.viewport().middle_of(workbench.tab().camera(), &[x.into(), y.into()])
    }

    /// Handles one frame's input, and draws the frame.
    pub fn show(&mut self, ui: &mut Ui) {
        self.context = ui.ctx().clone();
        self.restyle(ui);
        self.ask_before_closing();
        #[cfg(not(target_arch = "wasm32"))]
        if self.show_script(ui) {
            return;
        }
        let is_covered = self.dialog.is_some() || egui::Popup::is_any_open(ui.ctx());
        if !is_covered && self.lesson.is_none() {
            self.handle(keys::read(&self.context));
        }
        let wait = self.workbench.tick(Duration::from_secs_f64(ui.input(|input| input.time)));
        let ticked = self.workbench.change_count();
        let messages = self.platform.poll(&self.context, &mut self.workbench);
        self.handle(messages);

        self.start_opened_exercise();
        match self.lesson.as_mut().map(|lesson| lesson.show(ui)) {
            None => self.show_work(ui, is_covered),
            Some(true) => self.end_lesson(),
            Some(false) => {}
        }

        if self.workbench.change_count() != ticked || wait == Some(Duration::ZERO) {
            self.context.request_repaint();
        } else if let Some(wait) = wait {
            // egui wakes one frame early, which would spin until the time is up.
            let early = Duration::from_secs_f32(ui.input(|input| input.predicted_dt));
            self.context.request_repaint_after(wait + early);
        }
    }

    /// Shows the tab's cells, and the bars, panels and dialogs that work on them.
    fn show_work(&mut self, ui: &mut Ui, is_covered: bool) {
        self.show_widgets(|controls, panels, _| {
            menu_bar::show(controls, ui);
            tab_bar::show(controls, ui);
            status_bar::show(controls, ui);
            playback_bar::show(controls, ui);
            panels.show(controls, ui);
        });
        self.panels.thumbnails.load(&mut self.workbench, &self.context);
        CentralPanel::no_frame()
            .show(ui, |ui| self.canvas.show(&mut self.workbench, ui, is_covered));
        let area = self.canvas.viewport().area;
        let selection = self.canvas.selection_rect(&self.workbench);
        let mut selection_bar = std::mem::take(&mut self.selection_bar);
        self.show_widgets(|controls, _, dialog| {
            selection_bar.show(controls, ui.ctx(), area, selection);
            forecast::show(controls, ui.ctx(), area);
            notice::show(controls, ui.ctx(), selection_bar.room_left_in(area));
            dialog.take_if(|dialog| dialog.show(controls, ui.ctx()).should_close());
        });
        self.selection_bar = selection_bar;
    }

    /// Brings the widgets' style, the size of the "Why?" view and the title up to date.
    fn restyle(&mut self, ui: &mut Ui) {
        let wanted = (self.workbench.appearance().theme, self.workbench.is_touch());
        if self.styled_for.replace(wanted) != Some(wanted) {
            icon::install(&self.context);
            style::apply(&self.context, wanted.0, wanted.1);
            ui.set_style(self.context.global_style());
        }
        self.workbench.set_legible_cell_size((LEGIBLE_CELL * ui.pixels_per_point()) as u32);
        let title = self.workbench.title();
        #[cfg(not(target_arch = "wasm32"))]
        let title = self.scripts.title().unwrap_or(title);
        if title != self.title {
            self.platform.set_title(&self.context, &title);
            self.title = title;
        }
    }

    /// If the window has been asked to close, autosaves. If that fails, it stays open and asks.
    fn ask_before_closing(&mut self) {
        let is_asked = self.context.input(|input| input.viewport().close_requested());
        if is_asked && !self.must_close.load(Ordering::Relaxed) {
            self.workbench.autosave_now();
            if let Some(failure) = self.workbench.autosave_failure() {
                self.context.send_viewport_cmd(ViewportCommand::CancelClose);
                self.dialog = Some(Dialog::Quit(failure));
                self.lesson = None;
            }
        }
    }

    /// Shows some widgets, and then handles the messages that they sent.
    fn show_widgets(
        &mut self,
        show: impl FnOnce(&mut Controls<'_>, &mut Panels, &mut Option<Dialog>),
    ) {
        let mut controls = Controls::new(&self.workbench, self.panels.open);
        #[cfg(not(target_arch = "wasm32"))]
        {
            controls.recent_scripts = self.scripts.recent();
        }
        show(&mut controls, &mut self.panels, &mut self.dialog);
        self.handle(controls.messages);
    }

    /// Carries out some messages.
    fn handle(&mut self, messages: Vec<Message>) {
        for message in messages {
            self.context.request_repaint();
            match message {
                Message::Run(id) => self.run(id),
                Message::Act(action) => self.act(action),
                #[cfg(not(target_arch = "wasm32"))]
                Message::RunScript(path) => self.start_script(&path),
                Message::ToggleIdentifyPanel
                    if self.panels.open.side == Some(SidePanel::Identify) =>
                {
                    self.panels.open.side = None;
                }
                Message::ToggleIdentifyPanel => self.run(CommandId::Identify),
                Message::CloseSidePanel => self.panels.open.side = None,
                Message::ChooseFile(mode) => self.choose_file(mode),
                Message::ShowFileDialog(request) => self.dialog = Some(Dialog::file(request)),
                Message::FileChosen(mode, path) => self.use_file(mode, path),
                Message::StartLesson(lesson) => self.start_lesson(lesson),
                Message::TryExercise => self.try_exercise(),
                Message::ShareExercise => self.share_exercise(),
                Message::CopyLink(link) => {
                    self.context.copy_text(link);
                    self.workbench.notify(Notice::info("The link is on the clipboard."));
                }
                Message::QuitAnyway => {
                    self.must_close.store(true, Ordering::Relaxed);
                    self.run(CommandId::Quit);
                }
            }
        }
        if self.panels.open.side != Some(SidePanel::Search)
            && self.workbench.soup_search().is_some_and(|it| it.is_running())
        {
            self.workbench.act_or_notify(Action::PauseSoups);
        }
        let is_hidden = self.panels.open.side != Some(SidePanel::Identify);
        if is_hidden && self.workbench.tab().analysis().is_identifying() {
            self.workbench.act_or_notify(Action::StopIdentifying);
        }
    }

    /// Does an action for the user.
    fn act(&mut self, action: Action) {
        #[cfg(not(target_arch = "wasm32"))]
        let Some(action) = self.act_on_scripts(action) else { return };
        self.workbench.act_or_notify(action);
    }

    /// Runs a command: its action if it has one, and any part that only the window can do.
    fn run(&mut self, id: CommandId) {
        let command = Command::with_id(id);
        if let Some(action) = command.action(&self.workbench) {
            self.act(action);
        }
        if let Some(question) = command.question {
            self.dialog = Some(Dialog::Question(question, String::new()));
        }
        match id {
            CommandId::Open => self.choose_file(FileDialogMode::Open),
            CommandId::RestoreUnsaved => self.dialog = Some(Dialog::Restore(Default::default())),
            CommandId::Save if let Some(path) = self.workbench.file_to_save() => {
                self.use_file(FileDialogMode::Save, path)
            }
            CommandId::Save | CommandId::SaveAs => self.choose_file(FileDialogMode::Save),
            CommandId::ExportPng => self.choose_file(FileDialogMode::Export("png")),
            CommandId::ExportSvg => self.choose_file(FileDialogMode::Export("svg")),
            CommandId::ExportGif => self.choose_file(FileDialogMode::Export("gif")),
            CommandId::ExportCsv => self.choose_file(FileDialogMode::Export("csv")),
            #[cfg(target_arch = "wasm32")]
            CommandId::CopyLink => self.platform.share(self.workbench.link_text()),
            CommandId::Quit => self.context.send_viewport_cmd(ViewportCommand::Close),
            CommandId::Cut if self.copy() => self.workbench.act_or_notify(Action::Delete),
            CommandId::Copy => _ = self.copy(),
            CommandId::Paste => self.platform.request_paste(&self.context),
            CommandId::Fill => {
                self.workbench.act_or_notify(Action::Fill(self.panels.fill.next_fill()))
            }
            CommandId::Identify => self.panels.open.side = Some(SidePanel::Identify),
            CommandId::SearchLibrary => self.panels.open_side(SidePanel::Patterns),
            CommandId::PatternsPanel => self.panels.toggle_side(SidePanel::Patterns),
            CommandId::FillPanel => self.panels.open_side(SidePanel::Fill),
            CommandId::RulesPanel => self.panels.toggle_side(SidePanel::Rules),
            CommandId::NotesPanel => self.panels.toggle_side(SidePanel::Notes),
            CommandId::SearchPanel => self.panels.toggle_side(SidePanel::Search),
            CommandId::FindPanel => self.panels.toggle_side(SidePanel::Find),
            CommandId::GraphPanel => self.panels.open.has_graph ^= true,
            CommandId::Learn => self.dialog = Some(Dialog::Learn),
            CommandId::HowToPlay => self.dialog = Some(Dialog::HowToPlay),
            CommandId::AllKeys => self.dialog = Some(Dialog::Keys),
            _ => {}
        }
    }

    /// Puts the selection, or else everything, on the clipboard, and says whether it could.
    fn copy(&mut self) -> bool {
        self.workbench.copy().map(|text| self.context.copy_text(text)).is_some()
    }

    /// Asks the user for a file.
    fn choose_file(&mut self, mode: FileDialogMode) {
        let message = self.platform.choose_file(mode, &self.workbench, &self.context);
        self.handle(message.into_iter().collect());
    }

    /// Does with a file what it was chosen for.
    fn use_file(&mut self, mode: FileDialogMode, path: PathBuf) {
        match mode {
            FileDialogMode::Open => self.act(Action::Open(Source::File(path))),
            FileDialogMode::Save => self.workbench.act_or_notify(Action::Save(path)),
            FileDialogMode::Export(_) => self.workbench.act_or_notify(Action::Export(path)),
            FileDialogMode::Browse => {
                self.workbench.set_pattern_folder(path);
                self.panels.open_folder();
            }
            #[cfg(not(target_arch = "wasm32"))]
            FileDialogMode::Script(purpose) => self.use_script_file(purpose, &path),
        }
    }
}

impl eframe::App for App {
    /// Does what cannot wait for a hidden window to be shown.
    #[cfg(not(target_arch = "wasm32"))]
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.autosave_hidden_script(context);
    }

    /// Shows one frame.
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if ui.ctx().cumulative_pass_nr() == 0 {
            // Otherwise the grid would jump after the first frame, from under an early click.
            ui.ctx().request_discard("the bars do not know their heights yet");
        }
        self.show(ui);
    }

    /// Lets the web page's script reach the app.
    #[cfg(target_arch = "wasm32")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    /// Finishes saving, and autosaves.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        #[cfg(not(target_arch = "wasm32"))]
        self.end_script_now();
        self.workbench.close();
    }
}
