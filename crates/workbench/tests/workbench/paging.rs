//! What a web page uses in place of threads and files.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use lifescope_core::{Board, Settings};
use lifescope_workbench::{Action, Look, Runner, Source, Workbench};

use crate::{GLIDER, PENTOMINO, Session, moved, world_of};

/// A download, a link and unsaved work each bring back the same world, on either board.
#[test]
fn carries_a_world_without_files() {
    for board in [Board::GRID, Board::INFINITE] {
        let mut session = Session::on(board, &moved(&GLIDER, 20, -30));
        session.go_to(7);
        let mut others = [(); 2].map(|()| Session::drawing(&[]));
        others[0].open_link(&session.link_text().unwrap());
        others[0].settle();
        others[1].offer_unsaved_text(&session.unsaved_text().unwrap().unwrap());
        others[1].act(Action::Accept);
        others.iter().for_each(|other| assert_eq!(other.world(), session.world()));

        let downloads = session.divert_files();
        session.perform(Action::Save("no-folder/mine.rle".into()));
        let (name, bytes) = downloads.try_recv().unwrap();
        assert_eq!((name.as_str(), session.recent_files().len()), ("mine.rle", 0));
        let mut other = Session::on(Board::INFINITE, &[]);
        other.perform(Action::Open(Source::Upload(name, bytes.into())));
        assert_eq!(other.world(), session.world());
    }
}

/// Preferences come back from their text.
#[test]
fn carries_preferences_as_text() {
    let [mut first, mut second] = [(); 2].map(|()| Session::drawing(&[]));
    first.act(Action::SetLook(Look { trails: true, grid: false, ..Look::default() }));
    second.set_preferences_text(&first.preferences_text());
    assert_eq!(second.look(), first.look());
}

/// With no threads, a job that takes too long is given up with a message.
#[test]
fn cuts_a_long_job_short() {
    static SECONDS: AtomicU64 = AtomicU64::new(0);
    let runner = Runner::Timed(|| Duration::from_secs(SECONDS.fetch_add(4, Ordering::Relaxed)));
    let world = world_of(&PENTOMINO, Board::INFINITE);
    let mut session = Session::with(Workbench::with_world(world, Settings::default(), runner));
    session.perform(Action::Export("never.gif".into()));
    session.says("takes too long");
}

/// A link that was cut short opens with the notice that the same text gets as a file.
#[test]
fn a_link_that_is_cut_short_says_so() {
    let mut session = Session::drawing(&[]);
    session.open_link("x = 3, y = 3\nbo$2bo");
    session.settle();
    assert!(session.notice().unwrap().text.contains("cut short"));
}
