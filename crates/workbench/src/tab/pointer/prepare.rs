//! Fits a pasted pattern to the tab's rule. A paste never changes the rule or the board unasked.

use lifescope_core::{Board, Rect, World, WorldError};

use crate::area::{Cutout, centred, distance_between, from_origin, shifted};
use crate::names::{board_name, rule_name};
use crate::notice::{Notice, Offer};

/// Returns the cells with which to paste `source` into `target`, and a notice if the pattern was
/// made for another rule or board, or does not fit. `area` is its rectangle, and `notices` are
/// those of its reader.
pub(in crate::tab) fn prepare(
    source: &World,
    area: &Rect,
    target: &World,
    mut notices: Vec<String>,
) -> Result<(Cutout, Option<Notice>), Notice> {
    let use_its_rule = || Offer::PasteWithRule(cutout_of(source, area), source.rule().clone());
    let its_rule = rule_name(source.rule());
    let live = source.live_cells();
    let mut offers = Vec::new();
    let movable = moved_to(target.board(), source);
    let moved_area = shifted(area, &distance_between(source.pattern(), movable.pattern()));
    let cut_out = |world: &World| Cutout {
        cells: from_origin(world.pattern(), movable.tiling()),
        ..cutout_of(&movable, &moved_area)
    };
    let rule = target.rule().clone();
    let (converted, conversion) = match movable.converted_to(rule.clone()) {
        Err(WorldError::UnknownState { .. }) => {
            let name = rule_name(&rule);
            let text = format!("That pattern is for {its_rule}, and has states that {name} lacks.");
            let kept = cut_out(&movable.without_extra_states(rule)?);
            let offer = Offer::PasteWithoutExtraStates(kept);
            return Err(Notice::error(text).offering(offer).offering(use_its_rule()));
        }
        other => other?,
    };
    let cutout = cut_out(&converted);
    if cutout.cells.is_empty() {
        return Err(Notice::error("That pattern has no cells."));
    }
    if !target.board().holds(&centred(&cutout.cells, target.tiling())) {
        notices.push("That pattern is larger than this board.".into());
        offers.push(Offer::InfinitePlane(None));
    } else if ![Board::INFINITE, target.board()].contains(&source.board()) {
        let its_board = board_name(source.board());
        notices.push(format!("That pattern was made for another board, {its_board}."));
    }
    let is_other_rule = live.rule() != target.live_cells().rule();
    if is_other_rule {
        notices.push(format!("That pattern was made for another rule, {its_rule}."));
    }
    if is_other_rule || conversion.is_some() {
        offers.push(use_its_rule());
    }
    notices.extend(conversion);
    let notice =
        Notice::of_lines(&notices).map(|notice| offers.into_iter().fold(notice, Notice::offering));
    Ok((cutout, notice))
}

/// Returns a world's cells and their rectangle, as they would lie if its tiling started at (0, 0).
fn cutout_of(world: &World, area: &Rect) -> Cutout {
    let cutout = Cutout { cells: world.pattern().clone(), area: area.clone() };
    cutout.translated(&world.tiling().origin.map(|at| (-at).into()))
}

/// Returns a world moved to the middle of a board, or as it is if it does not fit there. A rule
/// that needs a bounded board can then be given to it.
fn moved_to(board: Board, world: &World) -> World {
    let moved = world
        .with_pattern(centred(world.pattern(), world.tiling()))
        .and_then(|it| it.with_board(board));
    moved.unwrap_or_else(|_| world.clone())
}
