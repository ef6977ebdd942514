//! The population graph.

use eframe::egui::{Align, Button, Layout, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot, Points, VLine};
use lifescope_core::BigUint;
use lifescope_workbench::{Action, CommandId, format_count};
use num_traits::{FromPrimitive, ToPrimitive};

use crate::controls::Controls;
use crate::style::color;

/// Half of the width of a digit in a label, in points.
const HALF_DIGIT: f64 = 4.5;

/// Shows the population of each generation seen: a line joins consecutive ones, and any other is a
/// dot. A click goes to the generation under it.
pub(super) fn show(controls: &mut Controls<'_>, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.weak("Population by generation");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            controls.button(ui, CommandId::ExportCsv, |_| Button::new("Export CSV…"));
        });
    });
    let float = |number: &BigUint| number.to_f64().unwrap_or(f64::MAX).min(1e300);
    let whole = |number: f64| BigUint::from_f64(number.round());
    let label = move |mark: f64| match whole(mark).filter(|_| mark.fract() == 0.0)? {
        _ if mark >= 1e9 => Some(format!("{:e}", format!("{mark:.3e}").parse::<f64>().ok()?)),
        number => Some(format_count(&number)),
    };
    let palette = controls.palette();
    let timeline = controls.tab().timeline();
    let points = |run: &[[BigUint; 2]]| run.iter().map(|pair| pair.each_ref().map(float)).collect();
    let runs = timeline.measured_runs().map(points);
    let (lines, dots): (Vec<Vec<[f64; 2]>>, _) = runs.partition(|run: &Vec<_>| run.len() > 1);
    let present = float(controls.tab().world().generation());
    let width = f64::from(ui.available_width()) - 60.0;
    let plot = Plot::new("population")
        .include_y(0.0)
        .include_y(5.0)
        .include_x(float(timeline.first()) + 10.0)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .y_grid_spacer(round_marks)
        .grid_color(color(palette.major_grid))
        .set_margin_fraction([0.01, 0.08].into())
        .x_axis_formatter(move |mark, range| {
            // A label is centred on its mark, so one near the end would be cut off.
            let room = (range.end() - mark.value) / (range.end() - range.start()) * width;
            label(mark.value).filter(|it| room > it.len() as f64 * HALF_DIGIT).unwrap_or_default()
        })
        .custom_y_axes(vec![
            AxisHints::new_y()
                .min_thickness(40.0)
                .label_spacing(8.0..=12.0)
                .formatter(move |mark, _| label(mark.value).unwrap_or_default()),
        ]);
    let clicked = plot.show(ui, |plot| {
        for line in lines {
            plot.line(Line::new("Population", line).color(color(palette.alive)).width(1.5));
        }
        plot.points(
            Points::new("Population", dots.concat()).color(color(palette.alive)).radius(1.8),
        );
        plot.vline(VLine::new("Now", present).color(color(palette.accent)));
        plot.pointer_coordinate().filter(|_| plot.response().clicked())
    });
    if let Some(generation) = clicked.inner.and_then(|point| whole(point.x.max(0.0))) {
        controls
            .act(Action::GoTo(generation.clamp(timeline.first().clone(), timeline.last().clone())));
    }
}

/// Returns up to five round numbers to mark on the population's axis, which is too short for more.
fn round_marks(axis: GridInput) -> Vec<GridMark> {
    let top = axis.bounds.1.max(1.0);
    let power = 10_f64.powf((top / 5.0).log10().floor().max(0.0));
    let mut steps = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter();
    let step_size = steps.find(|step| step * 5.0 > top).unwrap_or(power * 10.0);
    let marks = (0..5).map(|index| GridMark { value: f64::from(index) * step_size, step_size });
    marks.filter(|mark| mark.value <= top).collect()
}
