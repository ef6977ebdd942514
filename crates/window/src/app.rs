//! The window's state, and the order in which a frame is put together.

use std::time::Duration;

use eframe::egui::{self, CentralPanel, Context, Pos2, Ui};
use lifescope_core::picture::Theme;
use lifescope_workbench::{Action, Workbench};

use crate::canvas::Canvas;
use crate::dialogs::Dialog;
use crate::panels::Panels;
use crate::{bars, dialogs, keys, menus, panels, style};

/// The window's contents.
pub struct App {
    pub(crate) bench: Workbench,
    pub(crate) context: Context,
    pub(crate) panels: Panels,
    pub(crate) dialog: Option<Dialog>,
    /// The system's file dialog, unless there is none.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) system_dialog: Option<crate::chooser::SystemDialog>,
    /// The web page around the window.
    #[cfg(target_arch = "wasm32")]
    pub(crate) page: Option<crate::web::Surroundings>,
    canvas: Canvas,
    /// The theme that the widgets were last styled for.
    styled: Option<Theme>,
}

impl App {
    /// Makes the window's contents, with every panel closed.
    pub fn new(bench: Workbench) -> Self {
        let (context, panels, canvas) = Default::default();
        Self {
            bench,
            context,
            panels,
            dialog: None,
            #[cfg(not(target_arch = "wasm32"))]
            system_dialog: None,
            #[cfg(target_arch = "wasm32")]
            page: None,
            canvas,
            styled: None,
        }
    }

    /// Returns the workbench shown.
    pub fn bench(&self) -> &Workbench {
        &self.bench
    }

    /// Returns where the middle of a cell is drawn.
    pub fn position_of(&self, x: i64, y: i64) -> Pos2 {
        let camera = self.bench.camera();
        let half = camera.cell_size() as i32 / 2;
        let corner =
            self.canvas.screen.point(camera.pixel_of(&[x.into(), y.into()]).map(|at| at + half));
        corner + egui::Vec2::splat(0.5 / self.canvas.screen.scale)
    }

    /// Answers one frame's input, and draws it.
    pub fn show(&mut self, ui: &mut Ui) {
        self.context = ui.ctx().clone();
        let theme = self.bench.look().theme;
        if self.styled.replace(theme) != Some(theme) {
            style::apply(&self.context, theme);
            ui.set_style(self.context.global_style());
        }
        let is_covered = self.dialog.is_some() || egui::Popup::is_any_open(ui.ctx());
        if !is_covered {
            keys::answer(self);
        }
        self.tend_files();
        let wait = self.bench.tick(Duration::from_secs_f64(ui.input(|input| input.time)));
        let ticked = self.bench.revision();

        menus::bar(self, ui);
        bars::status(self, ui);
        bars::transport(self, ui);
        panels::show(self, ui);
        CentralPanel::no_frame().show(ui, |ui| self.canvas.show(&mut self.bench, ui, is_covered));
        bars::notice(self, self.canvas.screen.area);
        dialogs::show(self);

        if self.bench.revision() != ticked || wait == Some(Duration::ZERO) {
            self.context.request_repaint();
        } else if let Some(wait) = wait {
            // egui wakes one frame early, which would spin until the time is up.
            let early = Duration::from_secs_f32(ui.input(|input| input.predicted_dt));
            self.context.request_repaint_after(wait + early);
        }
    }

    /// Passes an action to the workbench.
    pub(crate) fn act(&mut self, action: Action) {
        self.bench.act(action);
    }
}

impl eframe::App for App {
    /// Shows one frame.
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// Lets the web page's script reach the app.
    #[cfg(target_arch = "wasm32")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    /// Keeps what is unsaved.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.bench.close();
    }
}
