//! Passes each reply from the background to the part of a tab that asked for it.

use std::time::Duration;

use lifescope_core::{Progress, World};

use super::document::Document;
use super::pointer::prepare::prepare;
use super::run::playback::Frame;
use super::saved::SavedWorlds;
use super::state::{Shared, Tab};
use crate::area::middle_of;
use crate::background::jobs::{Advanced, Found, Opened};
use crate::background::{JobKind, Output, Reply, TabQueue};
use crate::names::format_count;
use crate::notice::{Notice, Offer};
use crate::view::appearance::Appearance;

impl Tab {
    /// Takes the reply to one of a tab's requests.
    pub(crate) fn receive(
        &mut self,
        reply: Reply,
        appearance: Appearance,
        now: Duration,
        shared: &mut Shared,
    ) {
        let result = self.try_reply(reply, appearance, now, shared);
        self.finish_reply(result, shared);
    }

    /// Takes a reply, or returns the notice that says what went wrong.
    fn try_reply(
        &mut self,
        Reply { header, result }: Reply,
        appearance: Appearance,
        now: Duration,
        shared: &mut Shared,
    ) -> Result<(), Notice> {
        let is_touch = shared.finger_size.is_some();
        let queue = &mut self.queue(shared);
        match result {
            Ok(Output::Progress(Progress::Generation(generation)))
                if header.kind == JobKind::Advance =>
            {
                self.playback.note_progress(generation)
            }
            Ok(Output::Advance(advanced)) => {
                if let Some(frame) = self.playback.receive(advanced, now, queue) {
                    let before = is_touch.then(|| self.world().clone());
                    self.show_frame(frame, appearance, queue)?;
                    if let Some(before) = before {
                        self.framing.follow_if_leaving(&before, self.editor.world(), now);
                    }
                }
            }
            Ok(Output::Identify(found)) => self.analysis.receive_identification(found),
            Ok(Output::PredictFate(fate)) => self.analysis.receive_fate(Some(fate)),
            Ok(Output::Forecast(sentence)) => self.forecast.receive(Some(sentence)),
            Ok(Output::FindLanes(lanes)) => self.lanes.found = lanes,
            Ok(Output::FitPart(place)) => self.move_part(|tab| {
                tab.notice = None;
                let remark = tab.fitter.receive(place, &mut tab.pointer, &mut tab.editor)?;
                remark.into_iter().for_each(|notice| tab.notify(notice));
                Ok(())
            })?,
            Ok(Output::FindPeriod(period)) => self.playback.set_step_size(period.into()),
            Ok(Output::FindObject(found)) => self.show_found(found, appearance, queue)?,
            Ok(Output::AdvancePart(cells)) => {
                self.move_part(|tab| tab.parts.receive(cells, &mut tab.editor, &mut tab.pointer))?
            }
            Ok(Output::Progress(Progress::Finding(progress))) => self.finder.progress = progress,
            Ok(Output::Progress(Progress::FindingShip(progress, widths))) => {
                (self.finder.progress, self.finder.widths) = (progress, widths)
            }
            Ok(Output::NameObject(name)) => self.analysis.receive_name(name),
            Ok(Output::FillArea((area, cells))) if self.playback.permit_edit(queue) => {
                self.editor.fill(&area, &cells)?;
            }
            Ok(Output::Open(opened)) => self.show_opened(opened),
            Ok(Output::Paste(Opened { world, area, notices, .. })) => {
                let (cutout, notice) = prepare(&world, &area, self.world(), notices)?;
                self.notice = notice.map(|notice| (notice, self.editor.revision()));
                self.start_paste(&cutout, shared);
            }
            Ok(_) => {}
            // The user did not ask for these, and so is not told that they failed.
            Err(_) if header.kind == JobKind::PredictFate => self.analysis.receive_fate(None),
            Err(_) if header.kind == JobKind::Forecast => self.forecast.receive(None),
            Err(_) if header.kind == JobKind::FindLanes => {}
            Err(_) if header.kind == JobKind::NameObject => {
                self.analysis.receive_name(Default::default())
            }
            Err(problem) => {
                if header.kind == JobKind::Advance {
                    self.playback.pause(queue);
                }
                if let (JobKind::Open, Some((_, why))) = (header.kind, &mut self.unopened) {
                    *why = problem.to_string();
                }
                return Err(problem.into());
            }
        }
        Ok(())
    }

    /// Replaces the document with a pattern that has been read.
    fn show_opened(&mut self, opened: Opened) {
        let Opened { world, mut notices, file, own_file, name, script, origins, .. } = opened;
        self.unopened = None;
        let was_edited = self.is_edited();
        if was_edited {
            notices.push("This replaced your unsaved work. Restore unsaved work lists it.".into());
        }
        let saved = SavedWorlds::new(world.clone(), file.as_deref());
        self.load(Document::new(world), saved);
        self.documents.saved.name = name;
        self.set_own_file(own_file);
        self.framing.origin = Default::default();
        self.obey_script(&script, &origins);
        if let Some(notice) = Notice::of_lines(&notices) {
            self.notify(if was_edited { notice.offering(Offer::Undo) } else { notice });
        }
    }

    /// Shows a computed generation. If the engine stopped early, it pauses and says why.
    fn show_frame(
        &mut self,
        Frame { advanced, follows_timeline, begins_undo_step }: Frame,
        appearance: Appearance,
        queue: &mut TabQueue<'_>,
    ) -> Result<(), Notice> {
        if begins_undo_step {
            self.editor.begin_undo_step();
            // Undo would now take back this run.
            self.notice.take_if(|(notice, _)| notice.offers_undo());
        }
        let dropped =
            (!follows_timeline).then(|| self.editor.later_edits_notice("Running from")).flatten();
        let before = self.editor.show(advanced.world, advanced.bytes, follows_timeline);
        match follows_timeline {
            true => self.earlier_frames.clear(),
            false => self.earlier_frames.push(before.pattern(), appearance),
        }
        [JobKind::FillArea, JobKind::AdvancePart, JobKind::FitPart, JobKind::FindObject]
            .into_iter()
            .for_each(|kind| queue.cancel(kind));
        self.framing.highlight = None;
        self.pointer.interrupt_drag();
        self.framing.camera.set_tiling(self.editor.world().tiling());
        self.framing.follow(self.editor.world());
        self.watch_edge(&before);
        dropped.into_iter().for_each(|notice| self.notify(notice));
        let Some(error) = advanced.error else { return Ok(()) };
        self.playback.pause(queue);
        Err(error.into())
    }

    /// Shows an object that was found. If all the cells were searched, it goes to the generation in
    /// which the object was found.
    fn show_found(
        &mut self,
        Found { world, is_part, area, index }: Found,
        appearance: Appearance,
        queue: &mut TabQueue<'_>,
    ) -> Result<(), Notice> {
        let is_other_generation = world.generation() != self.world().generation();
        if is_other_generation && is_part {
            let at = format_count(world.generation());
            self.notify(Notice::info(format!(
                "Run by themselves, those cells have it here at generation {at}."
            )));
        } else if is_other_generation {
            let advanced = Advanced {
                bytes: world.pattern().memory(),
                world,
                stepping: Duration::ZERO,
                error: None,
                was_stopped: false,
            };
            self.show_frame(
                Frame { advanced, follows_timeline: false, begins_undo_step: true },
                appearance,
                queue,
            )?;
        }
        let size = (self.camera().size()[1] as u32 / 80).clamp(1, 16);
        self.framing.show_square(&middle_of(&area), size);
        self.framing.highlight = Some(area);
        self.analysis.note_found(index);
        Ok(())
    }

    /// Offers the infinite plane if the step from `before` reached the grid's edge, and withdraws
    /// the offer if it went back.
    fn watch_edge(&mut self, before: &World) {
        let shown = self.editor.world();
        if self.edge.withdraw_before(shown) {
            self.notice = None;
        } else if before.generation() < shown.generation() {
            let last_edit = self.editor.timeline().last_edit(shown.generation());
            let start =
                if last_edit.generation() > before.generation() { last_edit } else { before };
            self.edge.offer(start, shown).into_iter().for_each(|notice| self.notify(notice));
        }
    }
}
