//! Passes each reply from the background to the part of a tab that asked for it.

use std::time::Duration;

use lifescope_core::World;

use super::document::Document;
use super::pointer::prepare::prepare;
use super::run::playback::Frame;
use super::saved::SavedWorlds;
use super::state::{Shared, Tab};
use crate::background::{Advanced, Found, JobKind, Output, Reply, TabQueue};
use crate::notice::{Notice, Offer};
use crate::view::appearance::Appearance;

/// Takes the reply to one of a tab's requests.
pub(crate) fn receive(
    tab: &mut Tab,
    reply: Reply,
    appearance: Appearance,
    now: Duration,
    shared: &mut Shared,
) {
    let outcome = try_reply(tab, reply, appearance, now, shared);
    tab.finish_change(outcome, false, shared);
}

/// Takes a reply, or returns the notice that says what went wrong.
fn try_reply(
    tab: &mut Tab,
    Reply { header, result }: Reply,
    appearance: Appearance,
    now: Duration,
    shared: &mut Shared,
) -> Result<(), Notice> {
    let queue = &mut tab.queue(shared);
    match result {
        Ok(Output::Progress(generation)) => tab.playback.note_progress(generation),
        Ok(Output::Advanced(advanced)) => {
            if let Some(frame) = tab.playback.receive(advanced, now, queue) {
                show_frame(tab, frame, appearance, queue)?;
            }
        }
        Ok(Output::Identified(found)) => tab.analysis.receive_identification(*found),
        Ok(Output::Fate(fate)) => tab.analysis.receive_fate(Some(*fate)),
        Ok(Output::Forecast(fate)) => tab.forecast.receive(Some(&fate)),
        Ok(Output::Period(period)) => tab.playback.set_step_size(period.into()),
        Ok(Output::Found(found)) => show_found(tab, found, appearance, queue)?,
        Ok(Output::Part(cells)) => {
            tab.parts.receive(cells, &mut tab.editor, (&mut tab.pointer, &tab.framing.camera))?
        }
        Ok(Output::FindProgress(progress)) => tab.finder.progress = progress,
        Ok(Output::ObjectName(name)) => tab.analysis.receive_name(name),
        Ok(Output::Filled { area, cells }) if tab.playback.permit_edit(queue) => {
            tab.editor.fill(&area, &cells)?;
        }
        Ok(Output::Opened { world, mut notices, file, name, script }) => {
            tab.unopened = None;
            let was_edited = tab.is_edited();
            if was_edited {
                notices
                    .push("This replaced your unsaved work. Restore unsaved work lists it.".into());
            }
            let saved = SavedWorlds::new(world.clone(), file.as_deref());
            tab.load(Document::new(world), saved);
            (tab.documents.saved.name, tab.framing.origin) = (name, Default::default());
            tab.obey_script(&script);
            if let Some(notice) = Notice::of_lines(&notices) {
                tab.notify(if was_edited { notice.offering(Offer::Undo) } else { notice });
            }
        }
        Ok(Output::Pasted { world, notices }) => {
            let (cells, notice) = prepare(&world, tab.world(), notices)?;
            tab.notice = notice.map(|notice| (notice, tab.editor.revision()));
            tab.start_paste(&cells, shared);
        }
        Ok(_) => {}
        // The user did not ask for these three, and so is not told that they failed.
        Err(_) if header.kind == JobKind::PredictFate => tab.analysis.receive_fate(None),
        Err(_) if header.kind == JobKind::Forecast => tab.forecast.receive(None),
        Err(_) if header.kind == JobKind::NameObject => tab.analysis.receive_name(None),
        Err(problem) => {
            if header.kind == JobKind::Advance {
                tab.playback.pause(queue);
            }
            if let (JobKind::Open, Some((_, why))) = (header.kind, &mut tab.unopened) {
                *why = problem.to_string();
            }
            return Err(problem.into());
        }
    }
    Ok(())
}

/// Shows a computed generation. If the engine stopped early, it pauses and says why.
fn show_frame(
    tab: &mut Tab,
    Frame { advanced, follows_timeline, begins_undo_step }: Frame,
    appearance: Appearance,
    queue: &mut TabQueue<'_>,
) -> Result<(), Notice> {
    if begins_undo_step {
        tab.editor.begin_undo_step();
        // Undo would now take back this run.
        tab.notice.take_if(|(notice, _)| notice.offers_undo());
    }
    let dropped =
        (!follows_timeline).then(|| tab.editor.later_edits_notice("Running from")).flatten();
    let before = tab.editor.show(advanced.world, advanced.bytes, follows_timeline);
    match follows_timeline {
        true => tab.earlier_frames.clear(),
        false => tab.earlier_frames.push(before.pattern(), appearance),
    }
    [JobKind::Fill, JobKind::AdvancePart, JobKind::FindObject]
        .into_iter()
        .for_each(|kind| queue.cancel(kind));
    tab.framing.highlight = None;
    tab.pointer.interrupt_drag();
    tab.framing.camera.set_tiling(tab.editor.world().tiling());
    tab.framing.follow(tab.editor.world());
    watch_edge(tab, &before);
    dropped.into_iter().for_each(|notice| tab.notify(notice));
    let Some(error) = advanced.error else { return Ok(()) };
    tab.playback.pause(queue);
    Err(error.into())
}

/// Goes to the generation in which an object was found, and shows the object.
fn show_found(
    tab: &mut Tab,
    Found { world, area, index }: Found,
    appearance: Appearance,
    queue: &mut TabQueue<'_>,
) -> Result<(), Notice> {
    if world.generation() != tab.world().generation() {
        let advanced = Advanced {
            bytes: world.pattern().memory(),
            world,
            stepping: Duration::ZERO,
            error: None,
            was_stopped: false,
        };
        show_frame(
            tab,
            Frame { advanced, follows_timeline: false, begins_undo_step: true },
            appearance,
            queue,
        )?;
    }
    let size = (tab.camera().size()[1] as u32 / 80).clamp(1, 16);
    tab.framing.show_square(&[&area.x + &area.width / 2, &area.y + &area.height / 2], size);
    tab.framing.highlight = Some(area);
    tab.analysis.note_found(index);
    Ok(())
}

/// Offers the infinite plane if the step from `before` reached the grid's edge, and withdraws
/// the offer if it went back.
fn watch_edge(tab: &mut Tab, before: &World) {
    let shown = tab.editor.world();
    if tab.edge.withdraw_before(shown) {
        tab.notice = None;
    } else if before.generation() < shown.generation() {
        let last_edit = tab.editor.timeline().last_edit(shown.generation());
        let start = if last_edit.generation() > before.generation() { last_edit } else { before };
        tab.edge.offer(start, shown).into_iter().for_each(|notice| tab.notify(notice));
    }
}
