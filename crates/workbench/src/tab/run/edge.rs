//! Offers the infinite plane when a run reaches the edge of the 100×100 grid.

use lifescope_core::{BigUint, Board, Rect, World};

use crate::notice::{Notice, Offer};

/// Remembers where the offer was made, so that it is made once each time the run gets there.
#[derive(Default)]
pub(in crate::tab) struct EdgeWatch {
    /// The generation at which cells were seen on the edge.
    reached_at: Option<BigUint>,
}

impl EdgeWatch {
    /// Returns the offer, if a step from `before` to `shown` is the first to reach the edge.
    /// Accepting it goes back to `before`, which the edge has not yet changed.
    pub(in crate::tab) fn offer(&mut self, before: &World, shown: &World) -> Option<Notice> {
        let is_at_edge =
            self.reached_at.is_none() && shown.board() == Board::GRID && is_at_grid_edge(shown);
        is_at_edge.then(|| {
            self.reached_at = Some(shown.generation().clone());
            Notice::info("Cells reached the edge of the grid, where nothing can live outside.")
                .offering(Offer::InfinitePlane(Some(before.clone().into())))
        })
    }

    /// Says whether the edges of a world's board may have made it differ from the same run on the
    /// infinite plane.
    pub(in crate::tab) fn may_have_shaped(&self, world: &World) -> bool {
        let was_reached = self.reached_at.as_ref().is_some_and(|at| at <= world.generation());
        match world.board() {
            Board::INFINITE => false,
            Board::GRID => was_reached || is_at_grid_edge(world),
            _ => true,
        }
    }

    /// Withdraws the offer if `shown` is from before the edge was reached, and says whether it did.
    pub(in crate::tab) fn withdraw_before(&mut self, shown: &World) -> bool {
        self.reached_at.take_if(|reached_at| shown.generation() < reached_at).is_some()
    }
}

/// Says whether a world has cells on the outermost squares of the 100×100 grid.
fn is_at_grid_edge(world: &World) -> bool {
    let inside = Rect::new(-49, -49, 98, 98);
    world.pattern().bounds().is_some_and(|bounds| !inside.contains(&bounds))
}
