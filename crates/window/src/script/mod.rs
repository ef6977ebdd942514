//! A running script, shown in place of the open work until it ends.
//!
//! The script's layers are drawn from a workbench of their own, so the user's tabs stay as they
//! were until the script's changes are made to them all at once.

mod events;
mod question;

use std::path::Path;

use eframe::egui::{
    Align, Button, Context, CursorIcon, Event, Key, Layout, RichText, Sense, Ui, UiBuilder,
    ViewportCommand,
};
use lifescope_core::printable;
use lifescope_scripting::{BackgroundRun, Frame, Question, Request, Setup, view_action};
use lifescope_workbench::{CommandId, TabContents, Workbench, file_name};

use self::events::Mouse;
use self::question::QuestionDialog;
use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::keys;
use crate::message::{FileDialogMode, FileRequest, Message, ScriptFile};
use crate::panels::Panels;
use crate::screen::Screen;
use crate::widgets::{menu_bar, playback_bar, status_bar, tab_bar};

/// How many frames the clipboard's text may take to come. None comes if it is empty.
const CLIPBOARD_FRAMES: u8 = 3;

/// What the script is waiting for.
enum Awaited {
    Answer(QuestionDialog),
    /// A path, from a file dialog.
    File,
    /// The clipboard's text, for so many more frames.
    Clipboard(u8),
}

/// A running script, and what it has drawn.
pub(crate) struct ScriptView {
    pub(crate) run: BackgroundRun,
    /// What the tabs held when it started.
    pub(crate) before: Vec<TabContents>,
    name: String,
    /// Holds the frame that it last drew.
    pub(crate) workbench: Workbench,
    pub(crate) canvas: Canvas,
    awaited: Option<Awaited>,
    mouse: Mouse,
}

impl ScriptView {
    /// Starts a script on the layers of a frame.
    pub(crate) fn start(
        script: &Path,
        frame: Frame,
        setup: Setup,
        context: &Context,
    ) -> std::io::Result<Self> {
        let context = context.clone();
        Ok(Self {
            before: frame.tabs.clone(),
            name: printable(&file_name(script)),
            workbench: Workbench::showing(&frame.tabs, frame.shown, frame.appearance),
            run: BackgroundRun::start(script, frame, setup, move || context.request_repaint())?,
            canvas: Canvas::default(),
            awaited: None,
            mouse: Mouse::default(),
        })
    }

    /// Gives the script the path that it asked for, or with `None` tells it that there is none.
    pub(crate) fn answer_file(&mut self, path: Option<&Path>) {
        if self.awaited.take_if(|it| matches!(it, Awaited::File)).is_some() {
            self.run.answer(path.map(|it| it.to_string_lossy().into()));
        }
    }

    /// Takes the script's news. If it now wants a path, this returns what to ask the user.
    pub(crate) fn poll(&mut self, context: &Context) -> Option<FileRequest> {
        if self.run.take_frame() {
            let frame = self.run.frame();
            self.workbench = Workbench::showing(&frame.tabs, frame.shown, frame.appearance);
            self.canvas.repaint_in(frame.colors.clone());
        }
        if let Some(text) = self.run.take_copied() {
            context.copy_text(text);
        }
        self.await_clipboard(context);
        match self.run.take_request()? {
            Request::Ask(Question::File { kind, title, folder, name }) => {
                self.awaited = Some(Awaited::File);
                let mode = FileDialogMode::Script(ScriptFile::Asked(kind));
                return Some(FileRequest { mode, title, folder, name });
            }
            Request::Ask(question) => {
                self.awaited = Some(Awaited::Answer(QuestionDialog::new(question, &self.name)));
            }
            Request::Clipboard => {
                self.awaited = Some(Awaited::Clipboard(CLIPBOARD_FRAMES));
                context.send_viewport_cmd(ViewportCommand::RequestPaste);
                context.request_repaint();
            }
        }
        None
    }

    /// Draws the script's frame, with every control but Stop greyed out. While another dialog is
    /// open, `is_covered` is true. Returns any message that the app must still carry out.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        panels: &mut Panels,
        is_covered: bool,
    ) -> Option<Message> {
        let is_covered = is_covered || matches!(self.awaited, Some(Awaited::Answer(_)));
        let message = if is_covered { None } else { self.take_keys(ui.ctx()) };
        self.show_status(ui);
        let bars = ui.scope(|ui| {
            ui.visuals_mut().disabled_alpha = 0.7;
            ui.disable();
            let mut controls = Controls::new(&self.workbench, panels.open);
            menu_bar::show(&mut controls, ui);
            tab_bar::show(&mut controls, ui);
            playback_bar::show(&mut controls, ui);
            panels.show(&mut controls, ui);
            ui.available_rect_before_wrap()
        });
        ui.scope_builder(UiBuilder::new().max_rect(bars.inner), |ui| {
            self.show_cells(ui, is_covered);
        });
        if let Some(Awaited::Answer(dialog)) = &mut self.awaited
            && dialog.show(ui.ctx(), &self.run)
        {
            self.awaited = None;
        }
        message
    }

    /// Passes on the clipboard's text once it has come, or has had time to.
    fn await_clipboard(&mut self, context: &Context) {
        let Some(Awaited::Clipboard(frames_left)) = &mut self.awaited else { return };
        let is_paste = |event: &mut Event| matches!(event, Event::Paste(_));
        let pasted = context.input_mut(|input| input.events.extract_if(.., is_paste).next());
        *frames_left -= 1;
        context.request_repaint();
        if pasted.is_some() || *frames_left == 0 {
            self.run.answer(if let Some(Event::Paste(text)) = pasted { Some(text) } else { None });
            self.awaited = None;
        }
    }

    /// Stops the script on Esc. Other keys go to it if it listens, and otherwise may move the view
    /// or quit.
    fn take_keys(&mut self, context: &Context) -> Option<Message> {
        if context.input(|input| input.key_pressed(Key::Escape)) {
            self.run.stop();
        }
        let is_listening = self.run.is_listening();
        if is_listening {
            let events = context.input(|input| input.events.clone());
            events.iter().filter_map(events::of_key).for_each(|it| self.run.send_event(it));
        }
        for message in keys::read(context) {
            match message {
                Message::Run(CommandId::Quit) => return Some(message),
                Message::Run(id) if !is_listening => {
                    view_action(id).into_iter().for_each(|it| self.workbench.act_or_notify(it));
                }
                _ => {}
            }
        }
        None
    }

    /// Shows the bottom line: the Stop button, the script's status, and the usual details.
    fn show_status(&self, ui: &mut Ui) {
        let status = printable(&self.run.status());
        let text = match status.trim() {
            _ if self.run.is_stopping() => format!("Stopping {}…", self.name),
            "" => format!("Running {}. Esc stops it.", self.name),
            _ => status,
        };
        status_bar::show_bar(ui, |ui| {
            if Screen::of(ui.ctx()).has_details() {
                ui.weak(status_bar::details(self.workbench.tab()));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                // It takes no focus, since Tab and Space may be meant for the script.
                let stop = Button::new("Stop").selected(true).sense(Sense::CLICK);
                if ui.add(stop).on_hover_text("Stop the script (Esc)").clicked() {
                    self.run.stop();
                }
                status_bar::show_fitted(ui, RichText::new(text));
            });
        });
    }

    /// Shows the cells. Clicks and the wheel go to the script if it listens, and never edit.
    fn show_cells(&mut self, ui: &mut Ui, is_covered: bool) {
        let is_listening = self.run.is_listening() && !is_covered;
        let viewport = self.canvas.viewport();
        if is_listening {
            let camera = self.workbench.tab().camera();
            ui.input(|input| {
                let of_mouse =
                    |it| self.mouse.describe(it, input.pointer.latest_pos(), viewport, camera);
                input.events.iter().filter_map(of_mouse).for_each(|it| self.run.send_event(it));
            });
        }
        ui.input_mut(|input| events::keep_for_view(&mut input.events, is_listening));
        let mouse = ui.input(|input| input.pointer.hover_pos());
        let mouse = mouse.filter(|&point| !is_covered && viewport.area.contains(point));
        self.workbench.point_at(mouse.map(|point| viewport.pixel(point)));
        if self.canvas.show(&mut self.workbench, ui, is_covered).contains_pointer() {
            ui.ctx().set_cursor_icon(match is_listening {
                true => CursorIcon::Crosshair,
                false => CursorIcon::Grab,
            });
        }
        self.run.point_at(self.workbench.tab().pointed_square());
        self.run.move_camera(self.workbench.tab().camera());
    }
}
