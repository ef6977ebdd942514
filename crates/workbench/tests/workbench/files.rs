//! Opening, saving, exporting and browsing.

use std::fs;

use lifescope_core::picture::Theme;
use lifescope_core::{Board, library};
use lifescope_workbench::{Action, FolderEntry, Severity, Source, Tool, list_folder};

use crate::{GLIDER, User, moved};

/// What is saved opens again as it was, and comes first in the recent files.
#[test]
fn saves_and_opens() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::drawing(&moved(&GLIDER, 20, -30));
    user.act(Action::SetRule("HighLife".parse().unwrap()));
    user.go_to(7);
    user.perform(Action::Save(folder.path().join("mine")));
    user.says("Saved mine.rle");
    let mut other = User::drawing(&[]);
    other.perform(Action::Open(Source::File(user.workbench.recent_files()[0].clone())));
    assert_eq!(other.world(), user.world());
}

/// Opening over unsaved work says how to get it back. Opening over anything else says nothing.
#[test]
fn opening_over_unsaved_work_says_so() {
    let block = || Action::Open(Source::Entry(library::find("block").unwrap()));
    let mut user = User::drawing(&GLIDER);
    user.perform(block());
    user.says("replaced your unsaved work");
    user.accept("Undo");
    assert_eq!(user.cells(), GLIDER);
    user.perform(block());
    user.perform(Action::Open(Source::Entry(library::find("beehive").unwrap())));
    assert!(user.notice().is_none());
}

/// A tab's name is that of the pattern shown, through Open, Reset, Undo and Redo.
#[test]
fn the_name_follows_the_pattern() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::drawing(&[]);
    for (name, cells) in [("a.rle", "3o!"), ("b.rle", "2o$2o!")] {
        fs::write(folder.path().join(name), cells).unwrap();
        user.perform(Action::Open(Source::File(folder.path().join(name))));
    }
    user.perform(Action::Reset);
    user.drag((0, 0), (0, 0));
    assert_eq!(user.title(), "Untitled *");
    for (action, title) in [
        (Action::Undo, "Untitled"),
        (Action::Undo, "b.rle"),
        (Action::Undo, "a.rle"),
        (Action::Redo, "b.rle"),
    ] {
        user.perform(action);
        assert_eq!(user.title(), title);
    }
}

/// A bad or missing file, and a place that cannot be written, show a message and change nothing.
#[test]
fn failures_leave_the_work_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("bad.rle"), "x = 3, y = 3\nbo$2b?$3o!").unwrap();
    let mut user = User::drawing(&GLIDER);
    for (action, words) in [
        (Action::Open(Source::File(path("bad.rle"))), "bad.rle:2"),
        (Action::Open(Source::File(path("absent.rle"))), "cannot read"),
        (Action::Save(path("absent/mine.rle")), "Could not write mine.rle"),
        (Action::Save(path("mine.doc")), ".rle"),
        (Action::Export(path("mine.jpg")), ".png"),
    ] {
        user.perform(action);
        user.says(words);
        assert_eq!(
            (user.notice().unwrap().severity, user.cells()),
            (Severity::Error, GLIDER.into())
        );
    }
    assert!(user.workbench.recent_files().is_empty());
}

/// A pattern that names no board opens on the infinite plane, whatever the board was.
#[test]
fn opens_on_the_infinite_plane() {
    let gun = Source::Entry(library::find("gosper glider gun").unwrap());
    for (source, population) in [(gun, 36), (Source::Text("x = 150, y = 1\n150o!".into()), 150)] {
        let mut user = User::drawing(&[]);
        user.perform(Action::Open(source));
        assert_eq!((user.world().board(), user.cells().len()), (Board::INFINITE, population));
    }
}

/// On every kind of board, what is saved opens on that board again, from any other.
#[test]
fn every_board_survives_saving_and_opening() {
    let folder = tempfile::tempdir().unwrap();
    let boards = "infinite 100x100 31x20 classic bordered:12x30 torus:20x31 T30+5,20 T0,20 \
                  klein:20x30 K30*+1,20 cross:20x21 sphere:20";
    for board in boards.split_whitespace() {
        for (name, other_board) in [("a.rle", Board::GRID), ("a.mc", Board::CLASSIC)] {
            let mut user = User::on(board.parse().unwrap(), &moved(&GLIDER, -5, 2));
            user.go_to(3);
            user.perform(Action::Save(folder.path().join(name)));
            let mut other = User::on(other_board, &[]);
            other.perform(Action::Open(Source::File(folder.path().join(name))));
            assert_eq!(other.world(), user.world(), "{board} as {name}");
        }
    }
}

/// A typed 25×25 grid opens on the classic board, where squares are named by row and column.
#[test]
fn a_typed_grid_opens_on_the_classic_board() {
    let mut rows = vec![".".repeat(25); 25];
    rows[3].replace_range(7..8, "X");
    let mut user = User::drawing(&[]);
    user.perform(Action::Open(Source::Text(rows.join("\n"))));
    assert_eq!(user.world().board(), Board::CLASSIC);
    user.act(Action::Point(Some(crate::square(user.cells()[0]))));
    let name = user.name_of(&user.pointed_square().unwrap());
    assert_eq!(name.as_deref(), Some("row 3, column 7"));
}

/// A rule file is found beside the opened pattern, and failing that in the other folders.
#[test]
fn finds_rule_files() {
    let [own, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for (folder, name, states) in [(&own, "Both", 3), (&other, "Both", 4), (&other, "Far", 5)] {
        let table = "neighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
        let text = format!("@RULE {name}\n@TABLE\nn_states:{states}\n{table}");
        fs::write(folder.path().join(format!("{name}.rule")), text).unwrap();
    }
    fs::write(own.path().join("a.rle"), "x = 1, y = 1\no!").unwrap();
    let mut user = User::drawing(&[]);
    user.workbench.set_rule_folders(vec![other.path().into()]);
    user.perform(Action::Open(Source::File(own.path().join("a.rle"))));
    for (name, states) in [("Far", 5), ("Both", 3)] {
        user.act(Action::SetTypedRule(name.into()));
        assert_eq!(user.world().rule().states(), states);
    }
}

/// Errors and remarks say what to do, without naming an option of the command line.
#[test]
fn remedies_name_no_option() {
    for (text, remedy) in [
        ("x = 1, y = 1, rule = Nowhere\no!", "Nowhere.rule"),
        ("x = 9, y = 1, rule = B3/S23:P3,3\n9o!", "infinite plane"),
        ("3 4\n3 5\n3 6\n", "row"),
    ] {
        let mut user = User::drawing(&[]);
        user.perform(Action::Open(Source::Text(text.into())));
        user.says(remedy);
        assert!(!user.notice().unwrap().text.contains("--"));
    }
}

/// A link gets the same remark as a file with the same text.
#[test]
fn a_link_that_was_cut_short_gets_a_notice() {
    let text = "x = 3, y = 3, rule = B3/S23\nbo$2bo$";
    let notices = [Source::Link(text.into()), Source::Text(text.into())].map(|source| {
        let mut user = User::drawing(&[]);
        user.perform(Action::Open(source));
        user.notice().expect("a notice").text.clone()
    });
    assert_eq!(notices[0], notices[1]);
}

/// Each kind of export is written, and a selected spaceship makes a loop.
#[test]
fn exports_pictures_and_populations() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::drawing(&[&GLIDER[..], &[(30, 30)]].concat());
    user.act(Action::SetTool(Tool::Pick));
    user.drag((1, 2), (1, 2));
    for (name, start) in [
        ("a.png", &b"\x89PNG"[..]),
        ("a.SVG", b"<svg"),
        ("a.csv", b"generation,"),
        ("a.gif", b"GIF89a"),
    ] {
        user.perform(Action::Export(folder.path().join(name)));
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(start));
    }
    user.says("a seamless loop of 4 frames");
}

/// A search of the library puts the pattern of that name first, and allows for a typing error.
#[test]
fn searches_the_library() {
    let first = |words| lifescope_workbench::find_patterns(words).entries[0].name;
    let remark = |words| lifescope_workbench::find_patterns(words).remark.unwrap_or_default();
    assert!(remark("pulsra").contains("guesses at the spelling") && remark("pulsar").is_empty());
    assert!(remark("perod:3").contains("no fact called"));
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
    let blinker = "#N Spinner\r\n#O Ann Other, 1999\r\nx = 3, y = 1\r\n3o!";
    fs::write(folder.path().join("ships/b.rle"), blinker).unwrap();
    let names = |found: &[FolderEntry]| found.iter().map(|it| it.name.clone()).collect::<Vec<_>>();
    assert_eq!(names(&list_folder(folder.path()).unwrap()), ["ships", "a.cells", "Big_Gun.RLE"]);
    let mut user = User::drawing(&[]);
    let mut search = |words: &str| {
        user.act(Action::SearchFolder(folder.path().into(), words.into()));
        user.wait(0.05);
        names(&user.workbench.folder_search().files)
    };
    assert_eq!(search("GUN"), ["Big_Gun.RLE", "small-gun.mc.gz"]);
    assert_eq!(search("spaceship speed:c/4 big"), ["Big_Gun.RLE"]);
    for words in ["oscillator period:2 cells<4", "spinner", "by:other year>1990"] {
        assert_eq!(search(words), ["b.rle"]);
    }

    let source = Source::File(folder.path().join("Big_Gun.RLE"));
    let mut user = User::drawing(&[]);
    assert!(user.workbench.preview(&source, 51).is_none());
    user.wait(0.01);
    let preview = user.workbench.preview(&source, 51).unwrap();
    let lit = preview.colors.iter().filter(|&&color| color == Theme::Dark.palette().alive);
    assert_eq!((lit.count(), preview.caption.as_str()), (5 * 9 * 9, "3 × 3, Life"));
}
