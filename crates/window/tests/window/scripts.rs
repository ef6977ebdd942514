//! Golly's scripts in the window.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use lifescope_workbench::{Runner, Workbench};

use super::{Window, cells, choose, click, fill_in, generation, open, open_with};

/// Lets frames pass until something holds.
fn wait_until(window: &mut Window, holds: impl Fn(&Window) -> bool) {
    let started = Instant::now();
    while !holds(window) {
        assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(2));
        window.step();
    }
    window.run_steps(3);
}

/// Lets frames pass until some words are shown.
fn wait_for(window: &mut Window, words: &str) {
    wait_until(window, |window| window.query_by_label_contains(words).is_some());
}

/// Lets frames pass until no script is running.
fn wait_for_end(window: &mut Window) {
    wait_until(window, |window| !window.state().is_running_script());
}

/// Chooses a file with a line of the File menu.
fn choose_file(window: &mut Window, line: &str, path: &Path) {
    choose(window, "File");
    choose(window, line);
    fill_in(window, "File name", path.to_str().unwrap());
    window.key_press(Key::Enter);
    window.run_steps(3);
}

/// Starts a Lua script in which `g` has Golly's functions. The result holds its file.
fn start(window: &mut Window, script: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.lua");
    std::fs::write(&path, format!("local g = golly() {script}")).unwrap();
    choose_file(window, "Run script…", &path);
    folder
}

/// Presses a letter with Ctrl, or Cmd.
fn press_command(window: &mut Window, key: Key) {
    window.key_press_modifiers(Modifiers::COMMAND, key);
    window.run_steps(3);
}

/// Lists the population of each tab, and gives the index of the one shown.
fn tabs(window: &Window) -> (Vec<u64>, usize) {
    let workbench = window.state().workbench();
    let populations = workbench.tabs().iter().map(|tab| tab.world().pattern().population());
    (populations.map(|it| it.try_into().unwrap()).collect(), workbench.tab_index())
}

/// A script asks, is passed keys and clicks, and is stopped. One Undo takes back all that it did.
#[test]
fn a_script_is_live_until_it_is_stopped() {
    let mut window = open();
    click(&mut window, &[(0, 0), (1, 0), (2, 0)]);
    let _file = start(
        &mut window,
        "g.run(g.getstring('How far?', '2'))
        g.getevent() g.show('Listening')
        while true do
            local event = g.getevent()
            local x, y = event:match('click (%S+) (%S+) left none')
            if x then g.setcell(x, y, 1) g.update() end
            if event == 'key r shift' then g.show('Got the key') end
            g.sleep(1)
        end",
    );
    wait_for(&mut window, "How far?");
    window.get_by_label("Answer").type_text("7");
    window.key_press(Key::Enter);
    wait_for(&mut window, "Listening");
    click(&mut window, &[(20, -9)]);
    wait_for(&mut window, "Population 4");
    window.key_press_modifiers(Modifiers::SHIFT, Key::R);
    wait_for(&mut window, "Got the key");
    window.key_press(Key::Escape);
    wait_for_end(&mut window);
    assert_eq!((cells(&window), generation(&window)), (vec![(20, -9), (1, -1), (1, 0), (1, 1)], 7));
    press_command(&mut window, Key::Z);
    assert_eq!((cells(&window), generation(&window)), (vec![(0, 0), (1, 0), (2, 0)], 0));
}

/// What a script has made, and not even shown, can be restored after a crash while it runs.
#[test]
fn a_running_script_is_autosaved() {
    let folder = tempfile::tempdir().unwrap();
    let open_on_folder = || {
        let mut workbench = Workbench::new(Default::default(), Runner::Inline);
        workbench.use_folder(folder.path());
        open_with(workbench, [1140.0, 930.0], 1.0)
    };
    let mut window = open_on_folder();
    let _file = start(&mut window, "g.putcells({3, 4, 500, 6}) g.sleep(60000)");
    std::thread::sleep(Workbench::AUTOSAVE_INTERVAL);
    window.run_steps(10);
    assert!(window.state().is_running_script());
    drop(window);
    let mut window = open_on_folder();
    choose(&mut window, "Restore");
    assert_eq!(cells(&window), [(3, 4), (500, 6)]);
}

/// An error keeps what the script drew. Undo and Redo cover every tab that it added, changed or
/// removed.
#[test]
fn one_undo_covers_every_tab() {
    let mut window = open();
    click(&mut window, &[(0, 0)]);
    press_command(&mut window, Key::T);
    click(&mut window, &[(0, 0), (5, 5)]);
    let _file = start(
        &mut window,
        "g.dellayer() g.putcells(g.parse('4o!'))
        g.addlayer() g.putcells(g.parse('5o!'), 500, 0) g.duplicate() g.run(1) g.movelayer(2, 0)
        g.setcell(0, 0, 9)",
    );
    wait_for(&mut window, "test.lua:3: setcell");
    choose(&mut window, "Close");
    let after = (vec![9, 4, 5], 0);
    assert_eq!(tabs(&window), after);
    for (key, wanted) in [(Key::Z, (vec![1, 2], 1)), (Key::Y, after.clone())] {
        press_command(&mut window, key);
        assert_eq!(tabs(&window), wanted);
    }
    // A later step is taken back first.
    choose(&mut window, "Step");
    press_command(&mut window, Key::Z);
    assert_eq!(tabs(&window), after);
    press_command(&mut window, Key::Z);
    assert_eq!(tabs(&window), (vec![1, 2], 1));
    choose(&mut window, "File");
    assert!(window.query_by_label_contains("Run recent").is_some());
}

/// Opening a script or a zip only offers to run it, and Enter does not accept.
#[test]
fn opening_runs_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let script = "golly().putcells({9, 9})";
    std::fs::write(folder.path().join("grow.lua"), script).unwrap();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(folder.path().join("a.zip")).unwrap());
    for (name, text) in [("grow.lua", script), ("dot.rle", "o!")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    for (name, mut opened) in [("grow.lua", vec![]), ("a.zip", vec![(0, 0)])] {
        let mut window = open();
        choose_file(&mut window, "Open…", &folder.path().join(name));
        window.key_press(Key::Enter);
        window.run_steps(10);
        assert!(!window.state().is_running_script());
        assert_eq!(cells(&window), opened);
        choose(&mut window, "Run grow.lua");
        wait_for_end(&mut window);
        opened.push((9, 9));
        assert_eq!(cells(&window), opened);
    }
}
