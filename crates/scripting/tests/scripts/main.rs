//! Scripts, run with a user whose answers are fixed.

mod python;
mod rules;

use std::io::Write;
use std::path::Path;

use lifescope_core::World;
use lifescope_scripting::{Ending, Frame, Host, Preferences, Question, Setup, run, scripts_in};
use lifescope_workbench::{Square, TabContents};

/// A user who gives some answers and then cancels, and who stops a script that shows "stop me".
#[derive(Default)]
struct User {
    answers: Vec<&'static str>,
    shown: Vec<String>,
    clipboard: String,
    setup: Setup,
    /// If there is one, the user has a window, and stops the script at a draft with this population.
    awaited_draft: Option<u8>,
}

impl Host for User {
    /// Notes the message.
    fn show(&mut self, message: &str) {
        self.shown.push(message.into());
        if message == "stop me" {
            self.setup.stop.request();
        }
    }

    /// Gives the next answer.
    fn ask(&mut self, _: Question) -> Result<Option<String>, String> {
        Ok((!self.answers.is_empty()).then(|| self.answers.remove(0).into()))
    }

    /// Presses nothing.
    fn next_event(&mut self) -> Option<String> {
        None
    }

    /// Points at nothing.
    fn pointed_square(&mut self) -> Option<Square> {
        None
    }

    /// Returns what was copied.
    fn clipboard(&mut self) -> String {
        self.clipboard.clone()
    }

    /// Keeps what is copied.
    fn set_clipboard(&mut self, text: String) {
        self.clipboard = text;
    }

    /// Has one only to wait for a draft.
    fn has_window(&self) -> bool {
        self.awaited_draft.is_some()
    }

    /// Stops the script if this is the draft that is awaited.
    fn keep_draft(&mut self, frame: Frame) {
        if Some(frame.tabs[0].world.pattern().population()) == self.awaited_draft.map(Into::into) {
            self.setup.stop.request();
        }
    }
}

impl User {
    /// Runs a script on an empty plane, and returns its current layer and how it ended.
    fn run(&mut self, script: impl AsRef<Path>) -> (World, Ending) {
        let tabs = vec![TabContents::new(World::default())];
        let start = Frame { tabs, shown: 0, appearance: Default::default(), colors: None };
        let (frame, ending) = run(script.as_ref(), start, &self.setup.clone(), self);
        (frame.tabs[frame.shown].world.clone(), ending)
    }

    /// Puts some files in a folder, and runs the first.
    fn run_files(&mut self, files: &[(&str, &str)]) -> (World, Ending) {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|it| std::fs::write(folder.path().join(it.0), it.1).unwrap());
        self.run(folder.path().join(files[0].0))
    }
}

/// Returns the message that the first of some files fails with.
fn error_of(files: &[(&str, &str)]) -> String {
    match User::default().run_files(files).1 {
        Ending::Failed(error) => error.message,
        other => panic!("{other:?}"),
    }
}

/// Checks that each of some scripts leaves a draft with two cells, long before it would end.
fn assert_drafted(name: &str, scripts: &[String]) {
    std::thread::scope(|scope| {
        for script in scripts {
            scope.spawn(move || {
                let mut user = User { awaited_draft: Some(2), ..User::default() };
                assert_eq!(user.run_files(&[(name, script)]).1, Ending::Stopped, "{script}");
            });
        }
    });
}

/// Cells that were never shown are left for the autosave, whatever the script goes on to do.
#[test]
fn lua_leaves_drafts() {
    let endings = [
        "while os.clock() < 20 do end",
        "for _ = 1, 2000 do g.sleep(10) end",
        "g.sleep(20000)",
        "g.run(1)",
        "g.addlayer() g.setcell(0, 0, 1) g.run(1)",
        "os.execute('exit')",
    ];
    let start = "local g = golly() g.setcell(0, 0, 1) g.setcell(5, 5, 1)";
    assert_drafted("a.lua", &endings.map(|it| format!("{start} {it}")));
}

/// The functions give Golly's own results.
#[test]
fn functions_agree_with_golly() {
    assert_eq!(User::default().run("tests/scripts/functions.lua").1, Ending::Finished);
}

/// Debian's Golly has `gplus`, and scripts whose patterns have these populations in Golly.
#[test]
fn installed_scripts_build_their_patterns() {
    let folder = Path::new("/usr/share/golly/Scripts/Lua");
    if !folder.is_dir() {
        return eprintln!("skipped, as Debian's Golly is not installed");
    }
    for (name, population) in [("bricklayer.lua", 968_u16), ("gun-demo.lua", 2418)] {
        let (world, ending) = User::default().run(folder.join(name));
        assert_eq!((world.pattern().population(), ending), (population.into(), Ending::Finished));
    }
}

/// An error starts with the script's own file and line, however the file was saved.
#[test]
fn lua_errors_give_the_file_and_the_line() {
    let script = "\u{feff}local g = golly()\r\n\r\ng.overlay('create 1 1')\r\n";
    assert!(error_of(&[("a.lua", script)]).starts_with("a.lua:3: overlay: "));
    assert!(error_of(&[("a.lua", "\nx = = 1")]).starts_with("a.lua:2: "));
    let message = error_of(&[("a.lua", "\nrequire 'part'"), ("part.lua", "golly().setmag()")]);
    assert!(
        message.starts_with("a.lua:2: ") && message.contains("part.lua:1: setmag"),
        "{message}"
    );
    let caught = "local g = golly() g.continue(select(2, pcall(g.setrule, '?'))) g.show('on')";
    assert!(error_of(&[("a.lua", caught)]).starts_with("a.lua:1: setrule"));
}

/// Lua's files start from the script's folder, and one that is left open is still written.
#[test]
fn lua_reads_and_writes_beside_the_script() {
    let folder = tempfile::tempdir().unwrap();
    let script = "local file = io.open('log.txt', 'w+') file:write('12 abc') file:seek('set')
        assert(file:read('n') == 12) file:write('!')";
    std::fs::write(folder.path().join("a.lua"), script).unwrap();
    assert_eq!(User::default().run(folder.path().join("a.lua")).1, Ending::Finished);
    assert_eq!(std::fs::read_to_string(folder.path().join("log.txt")).unwrap(), "12!abc");
}

/// A script that is stopped may tidy up, and cannot go on for ever by catching the stop.
#[test]
fn lua_is_stopped_in_an_endless_loop() {
    let script = "local g = golly()
        g.show('stop me')
        g.continue(select(2, pcall(g.run, 1)))
        g.setcell(0, 0, 1)
        coroutine.wrap(function() while true do pcall(function() while true do end end) end end)()";
    let (world, ending) = User::default().run_files(&[("a.lua", script)]);
    assert_eq!((world.pattern().get(0, 0), ending), (1, Ending::Stopped));
}

/// Cancelling ends the script, but `exit` in a script that it has opened ends only that one.
#[test]
fn cancelling_ends_a_script() {
    let script = "local g = golly() g.open('inner.lua') g.getstring('?') g.show('never')";
    let mut user = User::default();
    let ending = user.run_files(&[("a.lua", script), ("inner.lua", "golly().exit('bye')")]).1;
    assert_eq!((ending, user.shown), (Ending::Stopped, vec!["bye".into()]));
}

/// A zip's scripts are listed, and one runs among the zip's other files. Opening it runs none.
#[test]
fn a_script_in_a_zip_runs_only_when_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kit.zip");
    let mut zip = zip::ZipWriter::new(std::fs::File::create(&path).unwrap());
    let script = "local g = golly() g.open('row.rle') g.show('ran')";
    for (name, text) in [("kit/go.lua", script), ("kit/row.rle", "3o!"), ("../out.lua", "")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    assert_eq!(scripts_in(&path), [path.join("kit/go.lua")]);
    std::fs::write(folder.path().join("open.lua"), "golly().open('kit.zip')").unwrap();
    for (script, shown) in [("open.lua", 0), ("kit.zip/kit/go.lua", 1)] {
        let mut user = User::default();
        let (world, _) = user.run(folder.path().join(script));
        assert_eq!((world.pattern().population(), user.shown.len()), (3_u8.into(), shown));
    }
}

/// Version 1 of the preferences opens, and a later release's is left as it is.
#[test]
fn stored_preferences_open() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scripts.json");
    std::fs::write(&file, r#"{"version":1,"recent":["/a.py"],"golly":"/golly"}"#).unwrap();
    let read = Preferences::read(folder.path());
    assert_eq!((read.recent, read.golly), (vec!["/a.py".into()], Some("/golly".into())));
    for later in [r#"{"version":2}"#, r#"{"version":2,"recent":{}}"#] {
        std::fs::write(&file, later).unwrap();
        Preferences::update(folder.path(), |it| it.add_recent("b.lua".as_ref())).unwrap();
        assert_eq!(std::fs::read_to_string(&file).unwrap(), later);
    }
}
