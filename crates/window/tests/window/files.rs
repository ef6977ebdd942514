//! The library, the clipboard, and files where the system has no dialog for them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{
    DroppedFile, Event, Key, Modifiers, OutputCommand, ViewportCommand, ViewportEvent, ViewportId,
};
use egui_kittest::kittest::Queryable;
use lifescope_workbench::{Runner, Workbench};

use crate::{Window, cells, choose, click, fill_in, open, open_with};

/// A file dragged onto the window.
#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    /// Returns where it is.
    fn path(&self) -> &Path {
        &self.0
    }

    /// Reads it.
    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

/// Drops a file or a folder on the window.
fn drop_on(window: &mut Window, path: &Path) {
    window.input_mut().dropped_files.push(Arc::new(Dropped(path.into())));
    window.run_steps(10);
}

/// Gives a key with Ctrl, types a path into the dialog that opens, and presses Enter.
fn choose_file(window: &mut Window, key: Key, path: &Path) {
    window.key_press_modifiers(Modifiers::COMMAND, key);
    window.run_steps(5);
    fill_in(window, "File name", path.to_str().unwrap());
    window.key_press(Key::Enter);
    window.run_steps(5);
}

/// The library is searched, one pattern is opened, and another is placed beside it.
#[test]
fn opens_and_places_from_the_library() {
    let mut window = open();
    window.event(Event::Text("/".into()));
    window.run_steps(5);
    window.event(Event::Text("gosper glider gun".into()));
    window.run_steps(5);
    window.key_press(Key::Enter);
    window.run_steps(5);
    window.get_by_label("Population 36");
    fill_in(&mut window, "Search", "pentadecathlon");
    choose(&mut window, "Place pentadecathlon");
    click(&mut window, &[(0, 30)]);
    window.get_by_label("Population 48");
}

/// Pasted text lands with a click, and cutting gives it back as RLE.
#[test]
fn pastes_and_cuts() {
    let mut window = open();
    window.event(Event::Paste("Try this one:\n\nx = 3, y = 3\nbo$2bo$3o!".into()));
    window.run();
    click(&mut window, &[(1, 1)]);
    assert_eq!(cells(&window), [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.event(Event::Cut);
    window.step();
    let commands = &window.output().platform_output.commands;
    assert!(
        matches!(&commands[..], [OutputCommand::CopyText(text)] if text.ends_with("bo$2bo$3o!\n"))
    );
    assert_eq!(cells(&window), []);
}

/// A pattern is saved and opened again, and a file is replaced only after asking.
#[test]
fn saves_and_opens_with_its_own_dialog() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open();
    let path = folder.path().join("mine.rle");
    std::fs::write(&path, "old").unwrap();
    click(&mut window, &[(3, 4), (-20, 9)]);
    choose_file(&mut window, Key::S, &path);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    choose(&mut window, "Replace");
    window.get_by_label("Saved mine.rle.");
    window.key_press(Key::R);
    choose_file(&mut window, Key::O, &path);
    assert_eq!(cells(&window), [(3, 4), (-20, 9)]);
}

/// Save writes to the tab's file, even while a comment is being typed, and Save as asks.
#[test]
fn saves_while_a_comment_is_typed() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open();
    let path = folder.path().join("row.rle");
    std::fs::write(&path, "x = 4, y = 1\n4o!").unwrap();
    drop_on(&mut window, &path);
    choose(&mut window, "Edit");
    choose(&mut window, "Name & comments");
    fill_in(&mut window, "Comments", "Four cells");
    window.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.run_steps(5);
    assert!(std::fs::read_to_string(&path).unwrap().contains("#C Four cells\n"));
    window.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    window.run_steps(5);
    assert!(window.get_by_label("File name").is_focused());
}

/// A label is added from the Edit menu, after Shift with an arrow has moved the selection.
#[test]
fn adds_a_label() {
    let mut window = open();
    click(&mut window, &[(0, 0)]);
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.run_steps(2);
    window.key_press_modifiers(Modifiers::SHIFT, Key::ArrowRight);
    choose(&mut window, "Edit");
    window.get_by_label_contains("Marks and labels").click();
    window.run_steps(10);
    choose(&mut window, "Add a label…");
    fill_in(&mut window, "Answer", "Alone");
    choose(&mut window, "Add");
    let comments = &window.state().workbench().tab().world().notes().comments;
    assert!(comments[0].starts_with("[[ LABEL 8 2 ") && comments[0].ends_with("\"Alone\" ]]"));
}

/// A dropped file opens, a bad one leaves the work alone, and a dropped folder is browsed.
#[test]
fn takes_dropped_files_and_folders() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open();
    for (name, text) in [("row.rle", "x = 4, y = 1\n4o!"), ("bad.rle", "x = 4, y = 1\n4?!")] {
        std::fs::write(folder.path().join(name), text).unwrap();
        drop_on(&mut window, &folder.path().join(name));
        window.get_by_label("Population 4");
    }
    window.get_by_label_contains("bad.rle:2");
    window.key_press(Key::R);
    drop_on(&mut window, folder.path());
    window.get_by_label("4 × 1, Life");
    choose(&mut window, "Open row.rle");
    window.get_by_label("Population 4");
}

/// A file that is dropped while the caret is in Comments keeps its own notes.
#[test]
fn a_dropped_file_keeps_its_notes() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open();
    let path = folder.path().join("row.rle");
    std::fs::write(&path, "#N Row\n#O Someone\n#C Its own.\nx = 4, y = 1\n4o!").unwrap();
    choose(&mut window, "Edit");
    choose(&mut window, "Name & comments");
    fill_in(&mut window, "Comments", "The old one ");
    window.event(Event::Text("again".into()));
    window.run_steps(2);
    let notes = |window: &Window| window.state().workbench().tab().world().notes().clone();
    assert_eq!(notes(&window).comments, ["The old one again"]);
    drop_on(&mut window, &path);
    window.event(Event::Text("1".into()));
    window.run_steps(2);
    assert_eq!(notes(&window).comments, ["Its own."]);
    fill_in(&mut window, "Author", "Another");
    assert_eq!(notes(&window).name.as_deref(), Some("Row"));
    assert_eq!(notes(&window).comments, ["Its own."]);
}

/// Opens the window with a folder for its autosaves, and draws a row of three cells.
fn draw_with_autosave(folder: &Path) -> Window {
    let mut workbench = Workbench::new(Default::default(), Runner::Inline);
    workbench.use_folder(folder);
    let mut window = open_with(workbench, [1140.0, 930.0], 1.0);
    click(&mut window, &[(0, 0), (1, 0), (2, 0)]);
    window
}

/// What R has cleared is listed with its size and age. It can be restored, or deleted after a
/// question.
#[test]
fn lists_what_was_cleared() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = draw_with_autosave(folder.path());
    let clear_and_list = |window: &mut Window| {
        window.key_press(Key::R);
        window.run_steps(5);
        window.get_by_label("Undo");
        choose(window, "File");
        window.get_by_label_contains("Restore unsaved work…").click();
        window.run_steps(10);
        window.get_by_label("3 cells in 3 × 1 · a moment ago");
    };
    clear_and_list(&mut window);
    choose(&mut window, "Restore Untitled");
    assert_eq!(cells(&window), [(0, 0), (1, 0), (2, 0)]);
    clear_and_list(&mut window);
    choose(&mut window, "Delete Untitled");
    choose(&mut window, "Delete");
    window.get_by_label_contains("There is none.");
}

/// If work cannot be autosaved, the window says so, and asks before it closes.
#[test]
fn asks_before_losing_work() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let mut window = draw_with_autosave(not_a_folder.path());
    let viewport = window.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    viewport.events.push(ViewportEvent::Close);
    window.step();
    let commands = &window.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::CancelClose));
    window.run_steps(5);
    window.get_by_label("Quit anyway");
    window.get_by_label("Not autosaved");
}
