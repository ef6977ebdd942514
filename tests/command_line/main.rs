//! Runs the real program, as a user or a script would.

mod analysis;
mod check;
mod checkpoints;
mod files;
mod json;
#[cfg(target_os = "linux")]
mod limits;
mod print;
mod processes;
mod run;
mod script;
#[cfg(unix)]
mod signals;
mod stopping;
mod surveys;

use std::fs;
use std::process::Output;

use tempfile::TempDir;

/// An empty folder in which the program is run.
struct Desk(TempDir);

/// How a run of the program ended.
struct Ending {
    code: Option<i32>,
    out: String,
    err: String,
}

impl From<Output> for Ending {
    /// Reads the output as text.
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), out, err }
    }
}

impl Desk {
    /// Makes a folder that holds these files.
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    /// Prepares to run the program with arguments that are separated by spaces.
    fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_lifescope"));
        command.current_dir(self.0.path()).args(arguments.split(' '));
        command
    }

    /// Runs the program with `input` on its standard input.
    fn feed(&self, arguments: &str, input: &str) -> Ending {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        command.write_stdin(input).output().unwrap().into()
    }

    /// Runs the program under caps that a shell sets, such as `ulimit -f 4`.
    #[cfg(unix)]
    fn capped(&self, caps: &str, arguments: &str) -> Ending {
        let mut command = std::process::Command::new("sh");
        let script = format!("ulimit -c 0; {caps}; exec \"$0\" {arguments}");
        command.current_dir(self.0.path()).args(["-c", &script, env!("CARGO_BIN_EXE_lifescope")]);
        // Each thread reserves address space, so the caps would otherwise depend on the cores.
        command.env("MALLOC_ARENA_MAX", "1").env("RAYON_NUM_THREADS", "2").output().unwrap().into()
    }

    /// Runs the program, which must succeed, and returns its standard output.
    fn run(&self, arguments: &str) -> String {
        let ending = self.feed(arguments, "");
        assert_eq!(ending.code, Some(0), "{arguments}: {}", ending.err);
        ending.out
    }

    /// Runs the program, which must refuse with one message and a remedy, and returns that message.
    fn refuse(&self, arguments: &str) -> String {
        let Ending { code, out, err } = self.feed(arguments, "");
        assert_eq!((code, out.as_str()), (Some(1), ""), "{arguments}: {err}");
        assert!(err.matches("error: ").count() == 1 && err.contains("\nhelp: "), "{err}");
        err
    }

    /// Returns the text of a file.
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Lists the files, in order.
    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// Bad input exits 1 with its place and cause, and wrong usage exits 2.
#[test]
fn failures_have_their_exit_codes() {
    let desk =
        Desk::with(&[("slip.txt", "...\n.?X\n..."), ("rule.rle", "x = 1, y = 1, rule = B9/S\no!")]);
    assert!(desk.refuse("print slip.txt").contains("slip.txt:2: '?'"));
    assert!(desk.refuse("run rule.rle").contains("rule.rle:1: "));
    assert!(desk.refuse("run missing.rle").contains("no such file"));
    assert!(desk.refuse("run glidr").contains("did you mean glider"));
    assert!(desk.refuse("run glider --rule Nonesuch").contains("unknown rule"));
    assert!(desk.refuse("print gosper-glider-gun").contains("36x9"));
    assert!(desk.refuse("run random:99999999x99999999").contains("limit"));
    assert!(desk.refuse("run glider -o glider.docx").contains("--to"));
    assert!(desk.refuse("run glider -o nowhere/glider.rle").contains("no folder"));
    for usage in [
        "run",
        "run glider -g -1",
        "run glider -g 1e501",
        "run glider --to png",
        "run glider --memory lots",
        "--rule highlife run glider",
        "acorn run glider",
    ] {
        assert_eq!(desk.feed(usage, "").code, Some(2), "{usage}");
    }
    assert_eq!(desk.run("-v run glider"), desk.run("run glider"));
}

/// The library can be listed and searched.
#[test]
fn patterns_are_listed() {
    let desk = Desk::with(&[]);
    assert!(desk.run("patterns").lines().filter(|line| line.starts_with("  ")).count() >= 1500);
    let found = desk.run("patterns Gosper");
    assert!(
        found.contains("gosper-glider-gun") && found.contains("1970") && !found.contains("loafer")
    );
    assert!(desk.refuse("patterns pulsr").contains("did you mean pulsar"));
    assert!(desk.run("patterns oscillator period:7 cells<29").starts_with("  burloaferimeter "));
    assert!(desk.refuse("patterns perod:7").contains("the facts are period"));
    desk.run("run toad -o toad.rle");
    desk.run("run glider -o glider.rle");
    let found = desk.run("patterns --folder . period:2");
    assert!(found.ends_with("toad.rle  It is an oscillator with period 2.\n"), "{found}");
    assert_eq!(found.lines().count(), 1);
}

/// A synthesis is printed ready to run, and too few gliders are ruled out.
#[test]
fn a_synthesis_is_ready_to_run() {
    let desk = Desk::with(&[]);
    let later = desk.feed("run - -g 300", &desk.run("find synthesis pentadecathlon")).out;
    assert!(desk.feed("identify - --json", &later).out.contains("\"xp15_4r4z4r4\""));
    assert!(desk.run("find synthesis tub --gliders 2 --json").contains("\"none\""));
    assert!(desk.refuse("find synthesis tub --gliders 9").contains("1 to 4 gliders"));
}
