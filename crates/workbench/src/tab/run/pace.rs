//! Chooses how many generations to compute between frames.
//!
//! Frames should keep coming, so a step is kept short. But most of the time should go on stepping,
//! so where a frame is slow to draw, a step is made several times as long as that.

use std::time::Duration;

/// The step size grows after a step that takes less than this, or than `FRAMES_PER_STEP` frames.
const QUICK_STEP: Duration = Duration::from_millis(60);
/// A step may take this many times what showing its result does, so that showing takes little of a run.
const FRAMES_PER_STEP: u32 = 6;
/// The step size grows by at most 2 to this power at once, as a longer step may cost more for each
/// generation.
const MOST_DOUBLINGS: u32 = 4;
/// The largest step is 2 to this power.
const LARGEST_STEP_EXPONENT: u32 = 100;
/// The least and the most time in a slice.
const SLICE_LIMITS: [Duration; 2] = [Duration::from_millis(10), Duration::from_secs(2)];

/// The step size of a run, and the measurements that it follows.
#[derive(Default)]
pub(super) struct Pace {
    /// The step size is at most 2 to this power.
    step_exponent: u32,
    /// For each of the last few replies, the time that was not spent on stepping.
    overheads: [Duration; 3],
}

impl Pace {
    /// Returns the generations in the next step, when the speed asks for `wanted`.
    pub(super) fn step_size(&self, wanted: u128) -> u128 {
        wanted.min(1 << self.step_exponent)
    }

    /// Returns how long to step before drawing, where both are done on one thread.
    pub(super) fn slice(&self) -> Duration {
        (self.frame_time() * 2).clamp(SLICE_LIMITS[0], SLICE_LIMITS[1])
    }

    /// Records the time that a reply took beyond its stepping: drawing, and reading the cells.
    pub(super) fn note_overhead(&mut self, overhead: Duration) {
        self.overheads.rotate_left(1);
        self.overheads[2] = overhead;
    }

    /// Doubles the step size for as long as the last step would still have been quick, and halves it
    /// after a slow one.
    pub(super) fn note_step(&mut self, stepping: Duration, wanted: u128) {
        let quick = QUICK_STEP.max(self.frame_time() * FRAMES_PER_STEP);
        if stepping > quick * 3 {
            self.step_exponent = self.step_exponent.saturating_sub(1);
        }
        for doubling in 0..MOST_DOUBLINGS {
            if stepping * (1 << doubling) < quick && 1 << self.step_exponent < wanted {
                self.step_exponent = LARGEST_STEP_EXPONENT.min(self.step_exponent + 1);
            }
        }
    }

    /// Returns what a frame costs. It is the median of the last few, so one pause does not count.
    fn frame_time(&self) -> Duration {
        let mut overheads = self.overheads;
        overheads.sort();
        overheads[1]
    }
}
