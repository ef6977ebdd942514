//! Counts what the engines do, so that it can be read while they run.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Something that an engine did.
#[derive(Clone, Copy)]
pub(super) enum Event {
    /// The automatic choice started the dense engine.
    DenseChosen,
    /// The automatic choice started HashLife.
    HashLifeChosen,
    /// The dense engine loaded the cells as patches.
    PatchesChosen,
    /// The dense engine loaded the cells as tiles.
    TilesChosen,
    /// The dense engine loaded the cells as a list of changes.
    ChangeListChosen,
    /// The soup engine took a step.
    SoupStep,
    /// An engine shared a step among threads.
    ThreadedStep,
    /// The automatic choice started StreamLife.
    StreamLifeChosen,
    /// The automatic choice went back from StreamLife to HashLife.
    StreamLifeGivenUp,
    /// An attempt of StreamLife advanced the two halves of some square apart.
    HalvesAdvancedApart,
    /// HashLife collected garbage.
    Collection,
    /// HashLife had to collect garbage again and again in one step, or ran out of memory.
    MemoryShortage,
}

/// How often each `Event` has happened in a simulation.
#[derive(Debug, Default)]
pub struct Counters([AtomicU64; Event::MemoryShortage as usize + 1]);

impl Counters {
    /// Says whether a lack of memory has slowed the run down.
    pub fn is_short_of_memory(&self) -> bool {
        self.count(Event::MemoryShortage) > 0
    }

    /// Counts one event.
    pub(super) fn record(&self, event: Event) {
        self.0[event as usize].fetch_add(1, Relaxed);
    }

    /// Counts one event, if it happened.
    pub(super) fn record_if(&self, has_happened: bool, event: Event) {
        if has_happened {
            self.record(event);
        }
    }

    /// Returns how often an event has happened.
    pub(super) fn count(&self, event: Event) -> u64 {
        self.0[event as usize].load(Relaxed)
    }
}
