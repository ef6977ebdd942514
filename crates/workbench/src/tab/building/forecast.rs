//! Says what the whole pattern will become, while a paste or a selection is being moved.

use lifescope_core::{Pattern, Settings, World};

use crate::background::{JobKind, TabQueue, jobs};

/// The most bytes in a pattern that gets a forecast.
const LARGEST: usize = 256 << 10;

/// The forecast for the cells as they are now arranged.
pub(in crate::tab) struct Forecast {
    settings: Settings,
    /// The cells, and the sentence about them.
    subject: Option<(World, String)>,
}

impl Forecast {
    /// Starts with none. Analyses get these settings, but only one thread.
    pub(in crate::tab) fn new(mut settings: Settings) -> Self {
        settings.threads = Some(1);
        Self { settings, subject: None }
    }

    /// Returns the sentence, if something is being moved.
    pub(in crate::tab) fn sentence(&self) -> Option<&str> {
        Some(&self.subject.as_ref()?.1)
    }

    /// Starts on a new arrangement and the cells that are being moved in it, or with `None` stops. The
    /// last one's sentence is dropped at once, so that it is never taken for this one's.
    pub(in crate::tab) fn follow(
        &mut self,
        arranged: Option<(World, Pattern)>,
        queue: &mut TabQueue<'_>,
    ) {
        if arranged.as_ref().map(|it| &it.0) == self.subject.as_ref().map(|subject| &subject.0) {
            return;
        }
        queue.cancel(JobKind::Forecast);
        self.subject = arranged
            .filter(|(it, _)| it.pattern().memory() <= LARGEST && !it.pattern().is_empty())
            .map(|(world, moved)| {
                queue.send_with(jobs::Forecast { world: world.clone(), moved }, self.settings);
                (world, "Working out what will happen…".into())
            });
    }

    /// Takes the answer, or the news that there is none.
    pub(in crate::tab) fn receive(&mut self, answer: Option<String>) {
        if let Some((_, sentence)) = &mut self.subject {
            *sentence = answer.unwrap_or("It takes too long to tell what will happen.".into());
        }
    }
}
