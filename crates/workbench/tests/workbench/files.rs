//! Opening, saving, exporting and browsing.

use std::fs;

use lifescope_core::picture::Theme;
use lifescope_core::{Board, library};
use lifescope_workbench::{Action, Source, Tone, Tool, list_folder};

use crate::{GLIDER, Session, moved};

/// What is saved opens again as it was, and heads the recent files.
#[test]
fn saves_and_opens() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::drawing(&moved(&GLIDER, 20, -30));
    session.act(Action::SetRule("HighLife".parse().unwrap()));
    session.go_to(7);
    session.perform(Action::Save(folder.path().join("mine")));
    session.says("Saved mine.rle");
    let mut other = Session::drawing(&[]);
    other.perform(Action::Open(Source::File(session.recent_files()[0].clone())));
    assert_eq!(other.world(), session.world());
}

/// A bad or missing file, and a place that cannot be written, show a message and change nothing.
#[test]
fn failures_leave_the_work_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("bad.rle"), "x = 3, y = 3\nbo$2b?$3o!").unwrap();
    let mut session = Session::drawing(&GLIDER);
    for (action, words) in [
        (Action::Open(Source::File(path("bad.rle"))), "bad.rle:2"),
        (Action::Open(Source::File(path("absent.rle"))), "cannot read"),
        (Action::Save(path("absent/mine.rle")), "Could not write mine.rle"),
        (Action::Save(path("mine.doc")), ".rle"),
        (Action::Export(path("mine.jpg")), ".png"),
    ] {
        session.perform(action);
        session.says(words);
        assert_eq!(
            (session.notice().unwrap().tone, session.cells()),
            (Tone::Problem, GLIDER.into())
        );
    }
    assert!(session.recent_files().is_empty());
}

/// A pattern that fits is opened in the middle of the grid; for one that doesn't, the plane is
/// offered.
#[test]
fn offers_the_plane_for_a_large_pattern() {
    let mut session = Session::drawing(&[]);
    session.perform(Action::Open(Source::Entry(library::find("gosper glider gun").unwrap())));
    assert_eq!(session.world().board(), Board::GRID);
    assert_eq!(session.world().pattern().bounds().unwrap().x, (-18).into());
    session.perform(Action::Open(Source::Text("x = 150, y = 1\n150o!".into())));
    session.says("150 × 1");
    assert_eq!(session.cells().len(), 36);
    session.act(Action::Accept);
    assert_eq!((session.world().board(), session.cells().len()), (Board::INFINITE, 150));
}

/// Each kind of export is written, and a selected spaceship makes a loop.
#[test]
fn exports_pictures_and_populations() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::drawing(&[&GLIDER[..], &[(30, 30)]].concat());
    session.act(Action::SetTool(Tool::Pick));
    session.drag((1, 2), (1, 2));
    for (name, start) in [
        ("a.png", &b"\x89PNG"[..]),
        ("a.SVG", b"<svg"),
        ("a.csv", b"generation,"),
        ("a.gif", b"GIF89a"),
    ] {
        session.perform(Action::Export(folder.path().join(name)));
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(start));
    }
    session.says("a seamless loop of 4 frames");
}

/// A search of the library puts the pattern of that name first, and forgives a slip.
#[test]
fn searches_the_library() {
    let first = |words| lifescope_workbench::find_patterns(words)[0].name;
    assert_eq!(
        [first("Glider"), first("gosper"), first("pulsra")],
        ["glider", "Gosper glider gun", "pulsar"]
    );
}

/// A folder lists its folders and patterns, a search looks below it, and files have thumbnails.
#[test]
fn browses_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("ships")).unwrap();
    for name in ["Big_Gun.RLE", "ships/small-gun.mc.gz", "a.cells", "notes.pdf", ".hidden.rle"] {
        fs::write(folder.path().join(name), "x = 3, y = 3\nbo$2bo$3o!").unwrap();
    }
    let names = |words| {
        list_folder(folder.path(), words)
            .unwrap()
            .into_iter()
            .map(|found| found.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(names(""), ["ships", "a.cells", "Big_Gun.RLE"]);
    assert_eq!(names("GUN"), ["Big_Gun.RLE", "small-gun.mc.gz"]);

    let source = Source::File(folder.path().join("Big_Gun.RLE"));
    let preview = Session::drawing(&[]).preview(&source, 51).unwrap();
    let lit = preview.colors.iter().filter(|&&color| color == Theme::Dark.palette().alive);
    assert_eq!((lit.count(), preview.caption.as_str()), (5 * 9 * 9, "3 × 3, Life"));
}
