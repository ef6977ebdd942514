//! What the rows of the command table ask of the workbench, and the actions that they work out.

use lifescope_core::picture::Theme;
use lifescope_core::{BigInt, BigUint};

use crate::action::{Action, PasteMode, TabAction, Tool};
use crate::view::appearance::Appearance;
use crate::workbench::Workbench;

/// How many pixels an arrow key moves the view by.
const PAN_PIXELS: i32 = 64;

/// How many cells an arrow key with Shift moves a paste or a selection by.
const FAR_CELLS: i32 = 8;

/// The largest step that doubling reaches is 2 to this power.
const LARGEST_POWER: u64 = 1000;

/// Returns the pointer's tool.
pub(super) fn tool(workbench: &Workbench) -> Tool {
    workbench.tab().pointer().tool()
}

/// Says whether something is selected.
pub(super) fn has_selection(workbench: &Workbench) -> bool {
    workbench.tab().selection().is_some()
}

/// Says whether there is a paste that has yet to be placed.
pub(super) fn has_paste(workbench: &Workbench) -> bool {
    workbench.tab().pointer().has_paste()
}

/// Says whether there is an earlier generation to go back to.
pub(super) fn has_past(workbench: &Workbench) -> bool {
    workbench.tab().world().generation() > workbench.tab().timeline().first()
}

/// Returns the action that makes a change to the present appearance.
pub(super) fn restyle(workbench: &Workbench, change: fn(&mut Appearance)) -> Action {
    let mut appearance = workbench.appearance();
    change(&mut appearance);
    Action::SetAppearance(appearance)
}

/// Returns the theme after another, and the first after the last.
pub(super) fn next_theme(theme: Theme) -> Theme {
    let mut from_this = Theme::ALL.iter().cycle().skip_while(|&&other| other != theme);
    from_this.nth(1).copied().unwrap_or_default()
}

/// Returns how a paste is placed.
pub(super) fn mode(workbench: &Workbench) -> PasteMode {
    workbench.tab().pointer().paste_mode()
}

/// Says whether there is more than one tab.
pub(super) fn has_tabs(workbench: &Workbench) -> bool {
    workbench.tabs().len() > 1
}

/// Returns the action that shows the tab so many places on, going round from the last to the first.
pub(super) fn tab_after(workbench: &Workbench, places: usize) -> Action {
    Action::Tabs(TabAction::Show((workbench.tab_index() + places) % workbench.tabs().len()))
}

/// Says whether there is a paste or a selection that can be moved now.
pub(super) fn can_move(workbench: &Workbench) -> bool {
    workbench.tab().can_move()
}

/// Returns what an arrow key does: it nudges the paste or the selection, or else moves the view.
pub(super) fn arrow(workbench: &Workbench, direction: [i32; 2]) -> Action {
    match can_move(workbench) {
        true => Action::Move(
            workbench.tab().world().tiling().nudge(direction.map(i64::from)).map(BigInt::from),
        ),
        false => Action::Pan(direction.map(|sign| -sign * PAN_PIXELS)),
    }
}

/// Returns what an arrow key does with Shift, which moves a paste or a selection further.
pub(super) fn far_arrow(workbench: &Workbench, direction: [i32; 2]) -> Action {
    match can_move(workbench) {
        true => Action::Move(direction.map(|sign| (sign * FAR_CELLS).into())),
        false => arrow(workbench, direction),
    }
}

/// Returns the action that sets the step size to 2 to a power.
pub(super) fn step_of_power(power: u64) -> Action {
    Action::SetStepSize(BigUint::from(1_u8) << power.min(LARGEST_POWER))
}
