//! Says what the whole pattern will become, while a paste or a selection is being moved.

use lifescope_core::analysis::{Census, Identity, Kind, Tally};
use lifescope_core::{Settings, World};

use crate::background::{JobKind, TabQueue, jobs};
use crate::names::format_count;

/// How many generations ahead it looks.
const GENERATIONS: u64 = 20_000;

/// The most bytes in a pattern that gets a forecast.
const LARGEST: usize = 256 << 10;

/// The most kinds of object that are named.
const MOST_KINDS: usize = 5;

/// The forecast for the cells as they are now arranged.
pub(super) struct Forecast {
    settings: Settings,
    /// The cells, and the sentence about them.
    subject: Option<(World, String)>,
}

impl Forecast {
    /// Starts with none. Analyses get these settings, but only one thread.
    pub(super) fn new(mut settings: Settings) -> Self {
        settings.threads = Some(1);
        Self { settings, subject: None }
    }

    /// Returns the sentence, if something is being moved.
    pub(super) fn sentence(&self) -> Option<&str> {
        Some(&self.subject.as_ref()?.1)
    }

    /// Starts on a new arrangement, or with `None` stops. The last one's sentence is dropped at
    /// once, so that it is never taken for this one's.
    pub(super) fn follow(&mut self, world: Option<World>, queue: &mut TabQueue<'_>) {
        if world.as_ref() == self.subject.as_ref().map(|subject| &subject.0) {
            return;
        }
        queue.cancel(JobKind::Forecast);
        self.subject = world
            .filter(|it| it.pattern().memory() <= LARGEST && !it.pattern().is_empty())
            .map(|world| {
                let job = jobs::Forecast(jobs::PredictFate(world.clone(), GENERATIONS));
                queue.send_with(job, self.settings);
                (world, "Working out what will happen…".into())
            });
    }

    /// Takes the answer, or the news that there is none.
    pub(super) fn receive(&mut self, fate: Option<&Identity>) {
        if let Some((world, sentence)) = &mut self.subject {
            *sentence = fate.map_or("It takes too long to tell what will happen.".into(), |it| {
                worded(it, world)
            });
        }
    }
}

/// Says what a world becomes.
fn worded(fate: &Identity, world: &World) -> String {
    let period = fate.period.unwrap_or(0);
    let objects = fate.census.as_ref().filter(|census| census.total() > 0).map(listed);
    let change = fate.lifespan.as_ref().filter(|&at| at > world.generation()).map(format_count);
    match (fate.kind, objects, change) {
        (Kind::Dies, _, Some(at)) => format!("Nothing is left, at generation {at}."),
        (Kind::Grows, ..) => {
            let output = fate.emits.as_ref().map_or("cells".into(), listed);
            format!("Grows without end, by {output} every {period} generations.")
        }
        (Kind::Unknown, ..) => {
            let (reached, _) = fate.last_seen.clone().unwrap_or_default();
            format!("Still changing at generation {}.", format_count(&reached))
        }
        (_, Some(objects), Some(at)) => format!("Becomes {objects}, at generation {at}."),
        (_, Some(objects), None) => format!("Stays {objects}."),
        _ => format!("It {}.", fate.summary()),
    }
}

/// Lists the objects of a census, as in `2 blocks and a glider`.
fn listed(census: &Census) -> String {
    let tallies = census.tallies();
    let mut parts: Vec<String> = tallies.iter().take(MOST_KINDS).map(counted).collect();
    if tallies.len() > MOST_KINDS {
        let others: u64 = tallies[MOST_KINDS..].iter().map(|tally| tally.count).sum();
        parts.push(format!("{others} more"));
    }
    match parts.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => parts.concat(),
    }
}

/// Words one kind of object with its count. One that has no name is described.
fn counted(tally: &Tally) -> String {
    let prefix = tally.apgcode.trim_start_matches("ov_").trim_start_matches('x');
    let (kind, number) =
        prefix.split('_').next().and_then(|it| it.split_at_checked(1)).unwrap_or_default();
    let noun = match (tally.name, kind) {
        (Some(_), _) if tally.count > 1 => return tally.to_string(),
        (Some(name), _) => name.into(),
        (None, "s") => format!("still life with {number} cells"),
        (None, "p") => format!("oscillator with period {number}"),
        (None, _) => format!("spaceship with period {number}"),
    };
    match tally.count {
        1 if noun.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {noun}"),
        1 => format!("a {noun}"),
        count => format!("{count} {}", noun.replacen(" with", "s with", 1)),
    }
}
