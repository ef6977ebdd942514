//! What is known about the cells: the answer of Identify, how the run will end, and the name of
//! the object under the pointer. All three are worked out in the background.

use std::time::Duration;

use lifescope_core::analysis::{Census, DEFAULT_MAX_GENERATIONS, Identity, Kind};
use lifescope_core::{BigUint, Board, Rect, Settings, World};

use super::editor::Editor;
use super::pointer::Pointer;
use crate::area::Square;
use crate::background::{Identification, JobKind, TabQueue, jobs};
use crate::names::format_count;
use crate::view::camera::Camera;

/// The most bytes in a pattern whose fate is predicted.
const LARGEST_PREDICTED: usize = 256 << 10;
/// How long after a run starts its fate is first predicted.
const PREDICTION_DELAY: Duration = Duration::from_millis(500);
/// A prediction covers this many times the generations that have been run.
const LOOKAHEAD: u64 = 8;
/// The fewest generations that a prediction covers.
const SHORTEST_PREDICTION: u64 = 256;
/// The most kinds of object that the sentence on a settled run names.
const MOST_NAMED: usize = 7;

/// What is known about the cells. An edit clears all of it.
pub struct Analysis {
    settings: Settings,
    identification: Option<Identification>,
    /// What Identify was last asked about, while its answer is wanted.
    subject: Option<Subject>,
    /// The cells that it was asked about, if those are only the selection or the paste.
    part: Option<World>,
    prediction: Option<Prediction>,
    pointed: Option<PointedObject>,
    /// The apgcode that was last searched for, and how many such objects to pass over next time.
    searched: (String, usize),
}

/// Tells apart the things that Identify can be asked about between two edits.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Subject {
    selection_count: u64,
    paste_version: Option<u64>,
}

impl Subject {
    /// Returns what Identify would look at now.
    fn present(pointer: &Pointer, editor: &Editor) -> Self {
        Self { selection_count: editor.selection_count(), paste_version: pointer.paste_version() }
    }
}

/// The search for how a run ends.
struct Prediction {
    /// The generation of the edit that the run starts from.
    from: BigUint,
    /// How many generations past that have been searched, or `None` if the search is over.
    searched: Option<u64>,
    /// When the first search is due.
    due: Duration,
    fate: Option<Identity>,
}

/// The object at a square in some generation, and what it is once that is known.
struct PointedObject {
    square: Square,
    generation: BigUint,
    found: jobs::Pointed,
}

impl Analysis {
    /// Starts with nothing known. Analyses get these settings.
    pub(super) fn new(settings: Settings) -> Self {
        Self {
            settings,
            identification: None,
            subject: None,
            part: None,
            prediction: None,
            pointed: None,
            searched: Default::default(),
        }
    }

    /// Returns the answer of Identify, until the cells are edited or something else is selected.
    pub fn identification(&self) -> Option<&Identification> {
        self.identification.as_ref()
    }

    /// Says whether Identify has been asked, so that it answers again for each new selection.
    pub fn is_identifying(&self) -> bool {
        self.subject.is_some()
    }

    /// Forgets everything, after an edit.
    pub(super) fn clear(&mut self) {
        *self = Self::new(self.settings);
    }

    /// Starts identifying the paste if there is one, or else the selection, or else everything.
    pub(super) fn identify(
        &mut self,
        pointer: &Pointer,
        camera: &Camera,
        editor: &Editor,
        queue: &mut TabQueue<'_>,
    ) {
        let world = world_to_identify(pointer, camera, editor);
        self.part = (pointer.has_paste() || editor.selection().is_some()).then(|| world.clone());
        self.searched = Default::default();
        self.identification = None;
        self.subject = Some(Subject::present(pointer, editor));
        queue.send_with(jobs::Identify(world), self.settings);
    }

    /// Starts finding the period of the selection, or else of everything.
    pub(super) fn find_period(&self, editor: &Editor, queue: &mut TabQueue<'_>) {
        queue.send_with(jobs::FindPeriod(editor.selected_world()), self.settings);
    }

    /// Starts finding the next object with an apgcode among the cells that were identified, from
    /// the generation at which they settle.
    pub(super) fn find_object(
        &mut self,
        apgcode: String,
        pointer: &Pointer,
        camera: &Camera,
        editor: &Editor,
        queue: &mut TabQueue<'_>,
    ) {
        if self.searched.0 != apgcode {
            self.searched = (apgcode.clone(), 0);
        }
        let from = self
            .identification
            .as_ref()
            .and_then(|it| it.identity.lifespan.clone())
            .unwrap_or_default();
        // A paste may have moved since it was identified.
        let paste = pointer.has_paste().then(|| world_to_identify(pointer, camera, editor));
        let part = paste.or_else(|| self.part.clone());
        let is_part = part.is_some();
        let world = part.unwrap_or_else(|| editor.world().clone());
        let job = jobs::FindObject { world, is_part, from, apgcode, skipped: self.searched.1 };
        queue.send_with(job, self.settings);
    }

    /// Records that the object with an index was found, so that the next search finds the one after
    /// it.
    pub(super) fn note_found(&mut self, index: usize) {
        self.searched.1 = index + 1;
    }

    /// Takes the answer of Identify.
    pub(super) fn receive_identification(&mut self, identification: Identification) {
        self.identification = Some(identification);
    }

    /// Drops the answer of Identify, or stops working it out.
    pub(super) fn stop_identifying(&mut self, queue: &mut TabQueue<'_>) {
        queue.cancel(JobKind::Identify);
        self.identification = None;
        self.subject = None;
        self.part = None;
    }

    /// If the selection or the paste has changed since Identify was asked, drops the old answer,
    /// and identifies the new one once any drag that makes it has ended.
    pub(super) fn follow_subject(
        &mut self,
        pointer: &Pointer,
        camera: &Camera,
        editor: &Editor,
        queue: &mut TabQueue<'_>,
    ) {
        let Some(subject) = self.subject else { return };
        if subject != Subject::present(pointer, editor) {
            self.stop_identifying(queue);
            if pointer.is_dragging() {
                self.subject = Some(subject);
            } else if editor.selection().is_some() || pointer.has_paste() {
                self.identify(pointer, camera, editor, queue);
            }
        }
    }

    /// Says what the run has settled into, if it has settled by generation `shown`.
    pub(super) fn outcome(&self, shown: &BigUint) -> Option<String> {
        let Prediction { from, fate, .. } = self.prediction.as_ref()?;
        let fate = fate.as_ref()?;
        let at = fate.lifespan.as_ref().unwrap_or(from);
        if shown < at || shown <= from {
            return None;
        }
        // If no object has a name, the period is more use than a list of apgcodes.
        let has_names = |all: &&Census| all.tallies().iter().any(|tally| tally.name.is_some());
        let at = format_count(at);
        let census = fate.census.as_ref().filter(has_names);
        Some(match (fate.kind, census, fate.period) {
            (Kind::Dies, ..) => format!("Died out at generation {at}."),
            (Kind::Settles, Some(census), _) => {
                format!("Settled at generation {at}: {}.", commonest(census))
            }
            (Kind::Settles, None, Some(period @ 2..)) => {
                format!("Settled at generation {at}, with period {period}.")
            }
            (Kind::Settles, ..) => format!("Settled at generation {at}."),
            (Kind::StillLife | Kind::Oscillator | Kind::Spaceship, ..) => {
                fate.to_string().lines().next()?.into()
            }
            _ => return None,
        })
    }

    /// Searches further for the run's fate, on one thread, if the run has passed the last search.
    /// Returns the time until the first search is due.
    pub(super) fn predict_fate(
        &mut self,
        now: Duration,
        editor: &Editor,
        queue: &mut TabQueue<'_>,
    ) -> Option<Duration> {
        let shown = editor.world().generation();
        let start = editor.timeline().last_edit(shown);
        let from = start.generation();
        if self.prediction.take_if(|prediction| prediction.from != *from).is_some() {
            queue.cancel(JobKind::PredictFate);
        }
        if shown <= from {
            return None;
        }
        let prediction = self.prediction.get_or_insert_with(|| {
            let searched = (start.pattern().memory() <= LARGEST_PREDICTED).then_some(0);
            Prediction { from: from.clone(), searched, due: now + PREDICTION_DELAY, fate: None }
        });
        if now < prediction.due {
            return Some(prediction.due - now);
        }
        let age = u64::try_from(shown - from).unwrap_or(u64::MAX);
        if prediction.searched? < age && !queue.is_pending(JobKind::PredictFate) {
            let generations =
                age.saturating_mul(LOOKAHEAD).clamp(SHORTEST_PREDICTION, DEFAULT_MAX_GENERATIONS);
            let mut settings = self.settings;
            settings.threads = Some(1);
            prediction.searched = Some(generations);
            queue.send_with(jobs::PredictFate(start.clone(), generations), settings);
        }
        None
    }

    /// Takes the result of a search for the run's fate. Another search follows only if this one
    /// ran out of generations, and more are allowed.
    pub(super) fn receive_fate(&mut self, fate: Option<Identity>) {
        let Some(prediction) = &mut self.prediction else { return };
        let last_seen = fate.as_ref().and_then(|fate| fate.last_seen.as_ref());
        prediction.searched = prediction.searched.filter(|&searched| {
            let ran_out = last_seen.is_some_and(|seen| seen.0 == &prediction.from + searched);
            ran_out && searched < DEFAULT_MAX_GENERATIONS
        });
        prediction.fate = fate;
    }

    /// Returns what has been found about the object at a square.
    pub(super) fn object_at(&self, square: &Square) -> Option<&jobs::Pointed> {
        Some(&self.pointed.as_ref().filter(|pointed| pointed.square == *square)?.found)
    }

    /// Starts finding the name of the object at the square pointed at, unless that is known.
    pub(super) fn name_object(
        &mut self,
        square: Option<Square>,
        world: &World,
        queue: &mut TabQueue<'_>,
    ) {
        if queue.is_pending(JobKind::NameObject) {
            return;
        }
        let has_cells = |[x, y]: &Square| {
            !world.pattern().cropped(&Rect::new(x - 1_u8, y - 1_u8, 3, 3)).is_empty()
        };
        let last = self.pointed.take();
        let Some(square) = square.filter(has_cells) else { return };
        let last = last.filter(|last| last.square == square);
        let generation = world.generation();
        if last.as_ref().is_none_or(|last| last.generation != *generation) {
            queue.send(jobs::NameObject(world.clone(), square.clone()));
        }
        // The last name stays until the next one comes, so that it does not flicker during a run.
        let found = last.map(|last| last.found).unwrap_or_default();
        self.pointed = Some(PointedObject { square, generation: generation.clone(), found });
    }

    /// Takes what the object pointed at is.
    pub(super) fn receive_name(&mut self, found: jobs::Pointed) {
        if let Some(pointed) = &mut self.pointed {
            pointed.found = found;
        }
    }
}

/// Returns the paste if there is one, or else the selection, or else everything. A paste, or a
/// selection on the 100×100 grid, is put on the infinite plane.
pub(super) fn world_to_identify(pointer: &Pointer, camera: &Camera, editor: &Editor) -> World {
    let paste = pointer.paste(camera);
    let mut world = editor.selected_world();
    if paste.is_some() || (editor.selection().is_some() && world.board() == Board::GRID) {
        world = world.with_board(Board::INFINITE).unwrap_or(world);
    }
    paste.and_then(|paste| world.with_pattern(paste.cells).ok()).unwrap_or(world)
}

/// Lists the commonest objects of a census that have names, and counts the others.
fn commonest(census: &Census) -> String {
    let tallies = census.tallies();
    let named: Vec<_> = tallies.iter().filter(|it| it.name.is_some()).take(MOST_NAMED).collect();
    let list = named.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    match census.total() - named.iter().map(|tally| tally.count).sum::<u64>() {
        0 => list,
        1 => format!("{list} and 1 other"),
        others => format!("{list} and {others} others"),
    }
}
