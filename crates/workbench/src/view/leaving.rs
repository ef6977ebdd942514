//! Notices when a pattern is about to leave the view, so that a small screen can follow it.

use std::time::Duration;

use lifescope_core::World;

use super::camera::Camera;
use crate::area::spanning;

/// How long the view stays where the user has moved it.
const STAY: Duration = Duration::from_secs(2);

/// Remembers whether the user wants the view to stay where it is.
#[derive(Default)]
pub(crate) struct LeavingWatch {
    /// Whether the user has moved the view since the last frame of a run.
    pub(crate) is_view_moved: bool,
    /// Whether the user has turned Follow off.
    pub(crate) is_declined: bool,
    /// The time until which the view stays.
    stays_until: Duration,
}

impl LeavingWatch {
    /// Says whether to start following, now that a run has gone from `before` to `shown`.
    pub(crate) fn should_follow(
        &mut self,
        [before, shown]: [&World; 2],
        camera: &Camera,
        now: Duration,
    ) -> bool {
        if std::mem::take(&mut self.is_view_moved) {
            self.stays_until = now + STAY;
        }
        !self.is_declined && now >= self.stays_until && is_leaving(before, shown, camera)
    }
}

/// Says whether cells that were in view have moved to its edge or past it, and have left none in
/// its middle.
fn is_leaving(before: &World, shown: &World, camera: &Camera) -> bool {
    let Some((from, to)) = before.pattern().bounds().zip(shown.pattern().bounds()) else {
        return false;
    };
    let corner = |quarters: i32| camera.square_at(camera.size().map(|side| side * quarters / 4));
    let middle = spanning(&corner(1), &corner(3));
    from != to
        && camera.outline_of(&from).is_some()
        && !camera.shows(&to.expanded(1))
        && shown.board().area().is_none_or(|board| !camera.shows(&board))
        && shown.pattern().cropped(&middle).is_empty()
}
