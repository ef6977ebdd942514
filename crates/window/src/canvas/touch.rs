//! Counts the fingers on a touch screen, to tell a pinch from a tap.
//!
//! egui reports a pinch only from the frame after it begins, by when the first finger has already
//! arrived as a press of the mouse button.

use std::collections::BTreeSet;

use eframe::egui::{Event, TouchId, TouchPhase};

/// What the fingers are doing in one frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Touch {
    /// No finger is down, so any press comes from a mouse.
    None,
    /// One finger is down, or was during the frame.
    OneFinger,
    /// Two have been down together, and not all have been lifted since. A touch that the system
    /// cancels counts as this too, as it must draw nothing either.
    Pinch,
}

/// The fingers that are down.
#[derive(Default)]
pub(super) struct Fingers {
    down: BTreeSet<TouchId>,
    is_pinching: bool,
}

impl Fingers {
    /// Follows a frame's events, and says what the fingers did in it.
    pub(super) fn update(&mut self, events: &[Event]) -> Touch {
        self.is_pinching &= !self.down.is_empty();
        let mut has_finger = !self.down.is_empty();
        for event in events {
            let Event::Touch { id, phase, .. } = *event else { continue };
            match phase {
                TouchPhase::Start | TouchPhase::Move => self.down.insert(id),
                TouchPhase::End | TouchPhase::Cancel => self.down.remove(&id),
            };
            self.is_pinching |= self.down.len() > 1 || phase == TouchPhase::Cancel;
            has_finger = true;
        }
        match (self.is_pinching, has_finger) {
            (true, _) => Touch::Pinch,
            (false, true) => Touch::OneFinger,
            (false, false) => Touch::None,
        }
    }
}
