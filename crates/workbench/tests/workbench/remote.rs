//! Jobs that are sent to another worker as messages, and LifeViewer scripts.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use std::time::Duration;

use lifescope_core::{Limits, Settings, analysis, library};
use lifescope_find::{Goal, Query};
use lifescope_workbench::{Action, Fill, RemoteWorker, Runner, Source, Wanted, Workbench};

use crate::User;

/// Stepping, Identify, finding and autosaving give through messages what they give directly.
#[test]
fn messages_change_no_result() {
    static SENT: AtomicUsize = AtomicUsize::new(0);
    let worker = RemoteWorker::default();
    let remote = Runner::Spawned(Arc::new(move |task| match task.to_message() {
        Some(message) => {
            SENT.fetch_add(1, Ordering::Relaxed);
            worker.serve(&message, Default::default, &|reply| _ = task.deliver(reply));
        }
        None => task.run(),
    }));
    let file = b"#N Brain\nx = 3, y = 2, rule = /2/3:T90,70\n2A$2BA!";
    let sources = [
        Source::Upload("brain.rle".into(), file[..].into()),
        Source::Entry(library::find("gosper-glider-gun").unwrap()),
    ];
    let [direct, sent] = [Runner::Inline, remote].map(|runner| {
        let mut user = User::with(Workbench::new(Settings::default(), runner));
        let results = sources.clone().map(|source| {
            user.perform(Action::Open(source));
            user.go_to(130);
            user.perform(Action::Identify);
            let found = user.analysis().identification().unwrap();
            let seen = (user.world().clone(), found.to_string(), found.identity.to_json());
            user.perform(Action::FindParent);
            (seen, user.notice().unwrap().text.clone())
        });
        user.workbench.use_browser("", "page".into());
        user.perform(Action::Open(Source::Text("x = 0, y = 0, rule = B3/S23:T300,300\n!".into())));
        user.perform(Action::Fill(Fill { seed: 1, ..Fill::default() }));
        user.wait(4.0);
        (results, format!("{:?}", user.workbench.browser_storage().unwrap().requests))
    });
    assert!(SENT.load(Ordering::Relaxed) >= 7);
    assert!(direct.1.len() > 40_000);
    assert_eq!(direct, sent);
}

/// Every field of a query and of an identity survives a message.
#[test]
fn a_message_loses_nothing() {
    let mut query = Query::new(Goal::StillLife(9));
    query.all = true;
    query.max_cells = Some(12);
    let [glider, gun] = ["glider", "gosper-glider-gun"].map(|name| {
        let world = library::find(name).unwrap().world();
        analysis::identify(&world, 100_000, &Limits::default()).unwrap()
    });
    assert!(glider.name.is_some());
    assert!(!gun.output_directions.is_empty());
    let sent = (query, glider, gun);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&sent).unwrap()), Ok(sent));
}

/// Opening a file takes the speed and the camera from its script, but not from a wiki's link.
#[test]
fn a_script_sets_the_speed_and_the_camera() {
    let mut user = User::drawing(&[]);
    let text =
        "#C [[ZOOM 3]]\nx = 3, y = 3\nbo$2bo$3o!\n#C [[ GPS 50 STEP 1\n#C ZOOM 12 X 20 Y -7 ]]";
    user.perform(Action::Open(Source::Text(text.into())));
    assert_eq!((user.playback().speed().rate(), user.camera().cell_size()), (Some(50), 12));
    assert_eq!(user.camera().square_at(user.camera().middle()), [21.into(), (-6).into()]);
}

/// Identify says how far it has come.
#[test]
fn identify_reports_its_progress() {
    static READINGS: AtomicU32 = AtomicU32::new(0);
    let clock = || Duration::from_secs(1) * READINGS.fetch_add(1, Ordering::Relaxed);
    let (sender, tasks) = std::sync::mpsc::channel();
    let runner = Runner::Spawned(Arc::new(move |task| sender.send(task).unwrap()));
    let world = crate::world_of(&crate::PENTOMINO, Default::default());
    let user =
        RefCell::new(User::with(Workbench::with_world(world, None, Settings::default(), runner)));
    user.borrow_mut().act(Action::Identify);
    let task = tasks.recv().unwrap();
    let shown = RefCell::new(Vec::new());
    RemoteWorker::default().serve(&task.to_message().unwrap(), clock, &|message| {
        task.deliver(message);
        user.borrow_mut().wait(0.01);
        shown.borrow_mut().extend(user.borrow().workbench.progress());
    });
    let counts = shown.take().into_iter().filter_map(|line| {
        line.strip_prefix("Identifying: ")?
            .strip_suffix(" generations…")?
            .replace(',', "")
            .parse()
            .ok()
    });
    assert!(counts.max().is_some_and(|count: u64| count > 500));
}

/// A soup search, a search in a box and an exported picture come back through messages too.
#[test]
fn searches_and_pictures_are_sent() {
    static NOW: AtomicU32 = AtomicU32::new(0);
    let clock = || Duration::from_millis(100) * NOW.fetch_add(1, Ordering::Relaxed);
    let runner = Runner::Spawned(Arc::new(move |task| {
        // A quick job, such as finding a selection's lanes, is not sent away. Here it is not done.
        let Some(message) = task.to_message() else { return };
        RemoteWorker::default().serve(&message, clock, &|reply| _ = task.deliver(reply));
    }));
    let world = crate::world_of(&[(0, 0), (2, 2)], Default::default());
    let mut user = User::with(Workbench::with_world(world, None, Settings::default(), runner));
    user.act(Action::SearchSoups(1));
    user.wait(0.02);
    user.act(Action::PauseSoups);
    assert!(user.workbench.soup_search().unwrap().findings().soups() > 0);

    let wanted = Wanted { period: 2, shift: (0, 0), is_mirrored: false, keeps_live_cells: false };
    user.act(Action::SelectAll);
    user.perform(Action::Find(wanted));
    assert_eq!(user.cells().len(), 3);

    user.workbench.use_browser("", "page".into());
    user.perform(Action::Export("blinker.svg".into()));
    assert!(user.workbench.browser_storage().unwrap().downloads[0].bytes.starts_with(b"<svg"));
}
