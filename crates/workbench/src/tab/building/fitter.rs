//! Fit: moves the paste or the selection to the nearest place where it works, and then to the next.

use std::time::Duration;

use lifescope_core::{Pattern, Settings};
use lifescope_find::circuit::Place;

use crate::area::Square;
use crate::background::{TabQueue, jobs};
use crate::notice::Notice;
use crate::tab::editor::Editor;
use crate::tab::pointer::Pointer;
use crate::view::camera::Camera;

/// How long the pointer must stay on a square, for that to be taken as its aim.
const REST: Duration = Duration::from_millis(300);

/// The latest search for a place.
pub(in crate::tab) struct Fitter {
    settings: Settings,
    /// The search, and the version of the paste that it is for, if it is for one.
    asked: Option<(jobs::FitPart, Option<u64>)>,
    /// The cells where it put them, and the revision that it left.
    result: Option<(Pattern, u64)>,
    /// The square that the pointer is on, and since when.
    pointed: (Option<Square>, Duration),
    /// The last square on which the pointer rested with a paste, before it went to a button.
    aim: Option<Square>,
}

impl Fitter {
    /// Starts with no search. Searches get these settings, but only one thread.
    pub(in crate::tab) fn new(mut settings: Settings) -> Self {
        settings.threads = Some(1);
        Self { settings, asked: None, result: None, pointed: Default::default(), aim: None }
    }

    /// Notes where the pointer is at a time.
    pub(in crate::tab) fn watch(&mut self, pointer: &Pointer, now: Duration) {
        if pointer.position() != self.pointed.0.as_ref() {
            let (square, since) =
                std::mem::replace(&mut self.pointed, (pointer.position().cloned(), now));
            self.aim = square.filter(|_| now >= since + REST).or(self.aim.take());
        }
        self.aim.take_if(|_| !pointer.has_paste());
    }

    /// Starts to look for a place. If the cells are still where the last search put them, it looks
    /// for the next.
    pub(in crate::tab) fn ask(
        &mut self,
        pointer: &Pointer,
        camera: &Camera,
        editor: &Editor,
        queue: &mut TabQueue<'_>,
    ) -> Result<(), Notice> {
        let aim = pointer.position().or(self.aim.as_ref()).cloned();
        let (cells, world) = match pointer
            .paste_at(aim.unwrap_or_else(|| pointer.square(camera)), camera)
        {
            Some(paste) => (paste.cells, editor.world().clone()),
            None if editor.selection().is_none() => {
                return Err(Notice::error("Select or paste a part first."));
            }
            None => (editor.selected_cells(), editor.world().with_pattern(editor.other_cells())?),
        };
        let is_again =
            self.result.take().is_some_and(|it| it.0 == cells && it.1 == editor.revision());
        let job = match self.asked.take().filter(|_| is_again) {
            Some((last, _)) => jobs::FitPart { skipped: last.skipped + 1, ..last },
            None => jobs::FitPart { world, cells, skipped: 0 },
        };
        queue.send_with(job.clone(), self.settings);
        self.asked = Some((job, pointer.paste_version()));
        Ok(())
    }

    /// Puts the cells in the place that was found. Returns what else the user should know.
    pub(in crate::tab) fn receive(
        &mut self,
        place: Place,
        pointer: &mut Pointer,
        editor: &mut Editor,
    ) -> Result<Option<Notice>, Notice> {
        let Some((job, _)) = self.asked.as_mut().filter(|it| it.1 == pointer.paste_version())
        else {
            return Ok(None);
        };
        if pointer.has_paste() {
            pointer.fix_paste(place.cells.clone(), place.cleared);
        } else {
            editor.set_layers(job.world.pattern().without(&place.cleared), place.cells.clone())?;
        }
        self.result = Some((place.cells, editor.revision()));
        let is_last = std::mem::replace(&mut job.skipped, place.index) > place.index;
        let remarks = [
            (is_last, "There is no further place."),
            (place.has_left_out_cells, "Its own signal has been left out."),
            (place.ships_cleared == 1, "It takes the place of a spaceship that is in its way."),
            (place.ships_cleared > 1, "It takes the place of the spaceships that are in its way."),
        ];
        let said: Vec<&str> = remarks.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        Ok((!said.is_empty()).then(|| Notice::aside(said.join(" "))))
    }
}
