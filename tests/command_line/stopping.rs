//! A lack of memory, a closed pipe, a full disk, and outputs that cannot be written.

use std::io::Read;
use std::process::Stdio;

use super::{Desk, Ending};

/// A soup that never settles, on a board so small that each generation is quick.
pub const CHAOS: &str = "random:64x64 --seed 1 --board torus:64x64 --rule B2/S";

/// What is sure to fail is refused before a run that would never end.
#[test]
fn a_certain_failure_is_refused_before_the_work() {
    let desk = Desk::with(&[("locked.rle", "old")]);
    let path = desk.0.path().join("locked.rle");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    for (command, expected) in [
        ("run -o locked.rle", "read-only"),
        ("run --checkpoint locked.rle", "read-only"),
        ("run -o /proc/new.rle", "cannot write"),
        ("run -o new/ --to rle", "folder"),
        // Wine does not say that a name is too long until the file is made.
        #[cfg(unix)]
        (&format!("run -o {}.rle", "a".repeat(300)), "cannot write"),
        ("render -o a.png --cell-size 300", "16,384 pixels"),
        ("render -o a.gif --frames 10001", "10,000 frames"),
        ("render -o a.gif --frames 9000", "pixels in all"),
    ] {
        let message = desk.refuse(&format!("{command} {CHAOS} -g 1e15"));
        assert!(message.contains(expected), "{command}: {message}");
    }
    let endless = "run random:64x64 --seed 1 -g 1e15 --engine reference";
    assert!(desk.refuse(&format!("{endless} --rule /2/3 -o a.cells")).contains("only two states"));
    assert!(desk.refuse(&format!("{endless} --board 20000x20000 --to grid")).contains("squares"));
    assert_eq!(desk.names(), ["locked.rle"]);
}

/// Running out of memory keeps the generation reached, in a file that replaces no other.
#[test]
fn a_lack_of_memory_keeps_the_work() {
    let desk = Desk::with(&[]);
    for output in ["d0.3.rle", "d0.5.rle.gz", "d0.3.mc", "d0.7 --to rle"] {
        let run = format!("run seeds-explosion -g 1e6 --memory 64K --engine reference -o {output}");
        assert!(desk.refuse(&run).contains("out of memory at generation"));
    }
    let reached = desk.names()[0].split(['-', '.']).nth(3).unwrap().to_owned();
    let expected = ["d0.3.@.2.rle", "d0.3.@.rle", "d0.5.@.rle", "d0.7.@.rle"];
    assert_eq!(desk.names(), expected.map(|it| it.replace('@', &format!("unfinished-{reached}"))));
}

/// If nobody reads the series any more, the run still finishes and writes its file.
#[cfg(target_os = "linux")]
#[test]
fn a_closed_series_does_not_lose_the_file() {
    for checkpoint in ["", " --checkpoint kept"] {
        let desk = Desk::with(&[]);
        let run = format!("run blinker -g 20001 --series /dev/stdout -o a.rle{checkpoint}");
        let mut child = desk.command(&run).stdout(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(0));
        assert_eq!(desk.read("a.rle"), desk.run("run blinker -g 20001"));
    }
}

/// Output that cannot be written does not make the file, which was written, be saved again.
#[cfg(target_os = "linux")]
#[test]
fn lost_json_makes_no_rescue_file() {
    let desk = Desk::with(&[]);
    let full = std::fs::File::create("/dev/full").unwrap();
    let ending = desk.command("run acorn -g 50 --json -o a.rle").stdout(full).output().unwrap();
    assert_eq!((ending.status.code(), desk.names()), (Some(1), vec!["a.rle".into()]));
}

/// A series never replaces the pattern that it is of.
#[test]
fn a_series_does_not_replace_its_pattern() {
    let desk = Desk::with(&[("row.txt", "XXX")]);
    assert!(desk.refuse("run row.txt -g 3 --series ./row.txt").contains("would replace"));
    assert_eq!(desk.read("row.txt"), "XXX");
}

/// A haul never replaces a checkpoint, or a result that is being merged.
#[test]
fn a_haul_does_not_replace_a_result() {
    let desk = Desk::with(&[]);
    let search = "search --root k_test --soups 2 --checkpoint s.json";
    desk.run(search);
    let result = desk.read("s.json");
    desk.refuse(&format!("{search} --haul s.json"));
    desk.refuse("merge s.json --haul ./s.json");
    assert_eq!(desk.read("s.json"), result);
}

/// A reader that goes away ends the program quietly.
#[test]
fn a_closed_pipe_is_no_failure() {
    let desk = Desk::with(&[]);
    for arguments in ["print blinker -g 1e9", "run random:2000x2000 --seed 1"] {
        let mut command = desk.command(arguments);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let ending = Ending::from(child.wait_with_output().unwrap());
        assert_eq!((ending.code, ending.err.as_str()), (Some(0), ""));
    }
}

/// A device is written to directly, and a full one is a failure.
#[cfg(target_os = "linux")]
#[test]
fn devices_are_not_replaced() {
    let desk = Desk::with(&[]);
    assert_eq!(desk.run("run glider -o /dev/stdout"), desk.run("run glider"));
    assert_eq!(desk.feed("run glider -o /dev/full", "").code, Some(1));
    let full = std::fs::File::create("/dev/full").unwrap();
    assert_eq!(desk.command("print glider").stdout(full).output().unwrap().status.code(), Some(1));
}

/// Windows' device that discards is written to directly.
#[cfg(windows)]
#[test]
fn output_can_be_discarded() {
    let desk = Desk::with(&[]);
    desk.run("run glider -g 4 -o NUL --to rle");
    assert!(desk.names().is_empty());
}

/// A series that stops short replaces no file, and the command to go on makes it whole.
#[test]
fn a_stopped_series_is_finished_by_the_next_command() {
    let desk = Desk::with(&[("counts.csv", "old")]);
    let run = "run seeds-explosion -g 400 --every 7";
    let stopped = desk
        .refuse(&format!("{run} --series counts.csv -o end.rle --memory 64K --engine reference"));
    assert_eq!(desk.read("counts.csv"), "old");
    let next = stopped.lines().find_map(|line| line.strip_prefix("help: go on with: lifescope "));
    desk.run(&next.expect("a command").replace('"', ""));
    assert_eq!(desk.read("end.rle"), desk.run(&format!("{run} --series whole.csv")));
    assert_eq!(desk.read("counts.csv"), desk.read("whole.csv"));
    let unrelated = "run glider -g 9 --series a.csv --every 7 --earlier-rows whole.csv";
    assert!(desk.refuse(unrelated).contains("ends at generation 400"));
}
