//! Opens the window on a desktop.

use std::sync::atomic::Ordering;

use eframe::egui::{IconData, ViewportBuilder, ViewportCommand};
use lifescope_core::picture::Theme;
use lifescope_workbench::{Runner, Workbench, user_data_folder};

use crate::app::App;
use crate::platform::Platform;

/// The size of the window's contents at the start, in points.
const SIZE: [f32; 2] = [1140.0, 930.0];
/// The height that a title bar and a task bar take together, in points.
const BARS_HEIGHT: f32 = 80.0;

/// Opens the window on the workbench that `make` returns, and returns when it is closed.
///
/// Any `wait_for_stop` runs on a thread of its own. If it returns, the window autosaves and closes.
pub fn open(
    make: impl FnOnce(Runner) -> Workbench,
    wait_for_stop: Option<fn()>,
) -> Result<(), eframe::Error> {
    let viewport = ViewportBuilder::default()
        .with_title("Lifescope")
        .with_app_id("lifescope")
        .with_icon(icon())
        .with_inner_size(SIZE)
        .with_min_inner_size([360.0, 360.0]);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let create = move |creation: &eframe::CreationContext<'_>| {
        let context = creation.egui_ctx.clone();
        let workbench = make(Runner::threads(move || context.request_repaint()));
        let platform = Platform::with_system_dialog();
        let context = creation.egui_ctx.clone();
        let mut app = App::on_platform(workbench, platform, context);
        user_data_folder().into_iter().for_each(|folder| app.use_script_folder(folder));
        app.offer_opened_scripts();
        maximise_on_small_screen(creation);
        if let Some(wait_for_stop) = wait_for_stop {
            let must_close = app.must_close.clone();
            let context = creation.egui_ctx.clone();
            std::thread::spawn(move || {
                wait_for_stop();
                must_close.store(true, Ordering::Relaxed);
                context.send_viewport_cmd(ViewportCommand::Close);
            });
        }
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native("Lifescope", options, Box::new(create))
}

/// Fills the screen if it is too low for the window, whose buttons would be behind the task bar.
fn maximise_on_small_screen(creation: &eframe::CreationContext<'_>) {
    let Some(screen) = creation.winit_window().and_then(|it| it.current_monitor()) else { return };
    let height = screen.size().to_logical::<f32>(screen.scale_factor()).height;
    if height < SIZE[1] + BARS_HEIGHT {
        creation.egui_ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
    }
}

/// Draws the window's icon, a glider.
fn icon() -> IconData {
    let palette = Theme::Dark.palette();
    let pixel = |index: u32| {
        let (x, y) = (index % 64 + 14, index / 64 + 14);
        let is_in_cell = [(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)].contains(&(x / 18, y / 18));
        let is_alive = is_in_cell && x % 18 >= 2 && y % 18 >= 2;
        let [red, green, blue] = if is_alive { palette.alive } else { palette.dead };
        [red, green, blue, 255]
    };
    IconData { rgba: (0..64 * 64).flat_map(pixel).collect(), width: 64, height: 64 }
}
