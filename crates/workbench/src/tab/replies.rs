//! Passes each reply from the background to the part of a tab that asked for it.

use std::time::Duration;

use lifescope_core::World;

use super::paste;
use super::playback::Frame;
use super::saved::SavedWorlds;
use super::state::{Shared, Tab};
use super::undo::Document;
use crate::background::{JobKind, Output, Reply, TabQueue};
use crate::notice::Notice;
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
        Ok(Output::ObjectName(name)) => tab.analysis.receive_name(name),
        Ok(Output::Filled { area, cells }) if tab.playback.permit_edit(queue) => {
            tab.editor.fill(&area, &cells)?;
        }
        Ok(Output::Opened { world, notices, file }) => {
            tab.saved = SavedWorlds::new(world.clone(), file.as_deref());
            tab.load(Document::new(world));
            Notice::of_lines(&notices).into_iter().for_each(|notice| tab.notify(notice));
        }
        Ok(Output::Restored(_, work)) => tab.load(Document::of_work(work)),
        Ok(Output::Pasted { world, notices }) => {
            let (cells, notice) = paste::prepare(&world, tab.world(), notices)?;
            tab.notice = notice.map(|notice| (notice, tab.editor.revision()));
            tab.start_paste(&cells, shared);
        }
        Ok(_) => {}
        // The user did not ask for these two, and so is not told that they failed.
        Err(_) if header.kind == JobKind::PredictFate => tab.analysis.receive_fate(None),
        Err(_) if header.kind == JobKind::NameObject => tab.analysis.receive_name(None),
        Err(problem) => {
            if header.kind == JobKind::Advance {
                tab.playback.pause(queue);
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
    }
    let before = tab.editor.show(advanced.world, advanced.bytes, follows_timeline);
    match follows_timeline {
        true => tab.earlier_frames.clear(),
        false => tab.earlier_frames.push(before.pattern(), appearance),
    }
    queue.cancel(JobKind::Fill);
    tab.pointer.interrupt_drag();
    tab.framing.camera.set_tiling(tab.editor.world().tiling());
    tab.framing.follow(tab.editor.world());
    watch_edge(tab, &before);
    let Some(error) = advanced.error else { return Ok(()) };
    tab.playback.pause(queue);
    Err(error.into())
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
