//! Recognises the second click of a double click, so that it draws no cell.

use std::time::Duration;

use crate::area::Pixel;

/// The longest time between the two presses of a double click.
const LONGEST_GAP: Duration = Duration::from_millis(500);

/// Remembers a press that did something other than draw, such as placing a paste or closing a
/// notice. If the user double-clicked, the second press would otherwise toggle the cell beneath.
#[derive(Default)]
pub struct DoubleClickFilter {
    first_press: Option<(Pixel, Duration)>,
}

impl DoubleClickFilter {
    /// Remembers a press whose repeat should be ignored.
    pub fn ignore_repeat_of(&mut self, position: Pixel, now: Duration) {
        self.first_press = Some((position, now));
    }

    /// Says whether a press comes soon after the remembered one, and within `tolerance` of it.
    pub fn is_repeat(&mut self, position: Pixel, tolerance: i32, now: Duration) -> bool {
        self.first_press.take().is_some_and(|(first, then)| {
            let is_near = (0..2).all(|axis| (position[axis] - first[axis]).abs() <= tolerance);
            is_near && now.saturating_sub(then) <= LONGEST_GAP
        })
    }
}
