//! Puts a world under another rule, on another board, or both.

use lifescope_core::{Board, Rule, World, WorldError};

use crate::area::{Square, centred, distance_between};
use crate::names::rule_name;
use crate::notice::{Notice, Offer};
use crate::script::labels::with_labels_moved;

/// A change of rule, of board, or of both.
#[derive(Default)]
pub(super) struct Setup {
    pub(super) rule: Option<Rule>,
    pub(super) board: Option<Board>,
    /// Whether the user has agreed to drop the cells whose states the rule lacks.
    pub(super) drops_extra_states: bool,
}

/// A world after a change of rule or board.
pub(super) struct Changed {
    pub(super) world: World,
    /// How far its cells had to move to be on the board.
    pub(super) shift: Square,
    /// What to say if its marks had to be converted.
    pub(super) note: Option<String>,
}

impl Setup {
    /// Returns a world after the change.
    pub(super) fn applied_to(&self, world: &World) -> Result<Changed, Notice> {
        // The new rule may need the new board, or the old rule may be refused by it.
        let board_first = self.on_board(world).and_then(|moved| {
            let (world, note) = self.under_rule(&moved.world)?;
            Ok(Changed { world, note, ..moved })
        });
        let either_order = board_first.or_else(|error| match self.under_rule(world) {
            Ok((converted, note)) => Ok(Changed { note, ..self.on_board(&converted)? }),
            Err(_) => Err(error),
        });
        either_order.map_err(|error| match error {
            WorldError::UnknownState { state, rule, .. } => {
                let name = rule_name(&rule);
                let text = format!("Some cells are in state {state}, which {name} does not have.");
                Notice::error(text).offering(Offer::RuleWithoutExtraStates(rule, self.board))
            }
            other => other.into(),
        })
    }

    /// Returns a world under the rule, and a note if its marks had to be converted.
    fn under_rule(&self, world: &World) -> Result<(World, Option<String>), WorldError> {
        match self.rule.clone() {
            None => Ok((world.clone(), None)),
            Some(rule) if self.drops_extra_states => Ok((world.without_extra_states(rule)?, None)),
            Some(rule) => world.converted_to(rule),
        }
    }

    /// Returns a world on the board. A pattern that is off it is moved to its middle, if it then
    /// fits, and its labels move with it.
    fn on_board(&self, world: &World) -> Result<Changed, WorldError> {
        let Some(board) = self.board else {
            return Ok(Changed { world: world.clone(), shift: Square::default(), note: None });
        };
        let moved = || {
            let on_plane = world.with_board(Board::INFINITE)?;
            on_plane.with_pattern(centred(on_plane.pattern(), on_plane.tiling()))?.with_board(board)
        };
        let placed = world.with_board(board).or_else(|error| moved().map_err(|_| error))?;
        let shift = distance_between(world.pattern(), placed.pattern());
        Ok(Changed { world: with_labels_moved(placed, &shift), shift, note: None })
    }
}
