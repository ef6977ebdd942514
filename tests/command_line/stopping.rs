//! Signals, a lack of memory, a closed pipe and a full disk.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::{Desk, Ending};

/// Sends a signal to a running program.
pub fn send(signal: &str, child: &Child) {
    let script = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

/// Kills a program that is still running long after it should have ended, so that its test fails
/// and does not wait for ever. Dropping it calls that off.
pub struct Deadline {
    _is_wanted: mpsc::Sender<()>,
}

impl Deadline {
    /// Starts the clock for a program.
    pub fn for_child(child: &Child) -> Self {
        let (sender, receiver) = mpsc::channel();
        let script = format!("kill -KILL {}", child.id());
        thread::spawn(move || {
            if receiver.recv_timeout(Duration::from_secs(300)) == Err(RecvTimeoutError::Timeout) {
                Command::new("sh").args(["-c", &script]).status().unwrap();
            }
        });
        Self { _is_wanted: sender }
    }
}

/// A soup that never settles, on a board so small that each generation is quick.
const CHAOS: &str = "random:64x64 --seed 1 --board torus:64x64 --rule B2/S";

/// Starts a command, and sends it signals once its `-v` log has a line with `sign`. Returns its
/// exit code and the rest of the log.
fn stop_at(mut command: Command, sign: &str, signals: &[&str]) -> (Option<i32>, String) {
    let mut child = command.arg("-v").stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let _deadline = Deadline::for_child(&child);
    let mut log = BufReader::new(child.stderr.take().unwrap());
    log.by_ref().lines().find(|line| line.as_ref().unwrap().contains(sign)).unwrap().unwrap();
    signals.iter().for_each(|signal| send(signal, &child));
    let rest = std::io::read_to_string(log).unwrap();
    (child.wait().unwrap().code(), rest)
}

/// Each signal saves the generation reached under another name, from which the run can go on.
#[test]
fn a_signal_keeps_the_work() {
    // If the tests run under `nohup`, the program would ignore SIGHUP too. A handler here ends
    // that, as it is not inherited.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Default::default()).unwrap();
    let hang_up = cfg!(target_os = "linux").then_some((&["HUP"][..], 129));
    for (signals, code) in
        [(&["INT"][..], 130), (&["TERM", "TERM"], 143)].into_iter().chain(hang_up)
    {
        let desk = Desk::with(&[("d0.3.rle", "old")]);
        let command = desk.command(&format!("run {CHAOS} --engine reference -g 1e15 -o d0.3.rle"));
        let (found, message) = stop_at(command, "advancing", signals);
        assert_eq!((found, desk.read("d0.3.rle").as_str()), (Some(code), "old"));
        let kept = &desk.names()[1];
        let reached =
            kept.strip_prefix("d0.3.unfinished-").and_then(|it| it.strip_suffix(".rle")).unwrap();
        let left = 10_u64.pow(15) - reached.parse::<u64>().unwrap();
        let next = format!("lifescope run \"{kept}\" -g {left} -o \"d0.3.rle\"");
        assert!(message.contains(&next), "{message}");
        assert_eq!(desk.read(kept), desk.run(&format!("run {CHAOS} -g {reached}")));
    }
}

/// A run under `nohup` outlives its terminal, so it is the next signal that stops it.
#[test]
fn nohup_is_respected() {
    let mut command = Command::new("nohup");
    command.arg(env!("CARGO_BIN_EXE_lifescope")).args(format!("run {CHAOS} -g 1e15").split(' '));
    assert_eq!(stop_at(command, "advancing", &["HUP", "TERM"]).0, Some(143));
}

/// A command with no file to save still says how far it came.
#[test]
fn a_stopped_command_says_how_far_it_came() {
    let desk = Desk::with(&[]);
    for command in ["run -g 1e15", "identify --max-generations 1e9", "render -g 1e15 -o a.png"] {
        let (code, message) =
            stop_at(desk.command(&format!("{command} {CHAOS}")), "engine::", &["TERM"]);
        assert!(code == Some(143) && message.contains("stopped at generation "), "{message}");
    }
}

/// A run that keeps collecting garbage says that more memory would help.
#[test]
fn a_run_that_is_short_of_memory_says_so() {
    let desk = Desk::with(&[]);
    let run = "run random:2000x2000 --seed 1 -g 1e15 --engine hashlife --memory 3M";
    assert_eq!(stop_at(desk.command(run), "more memory would help", &["INT"]).0, Some(130));
}

/// What is sure to fail is refused before a run that would never end.
#[test]
fn a_certain_failure_is_refused_before_the_work() {
    let desk = Desk::with(&[("locked.rle", "old")]);
    let path = desk.0.path().join("locked.rle");
    std::fs::set_permissions(path, PermissionsExt::from_mode(0o444)).unwrap();
    let long_name = format!("run -o {}.rle", "a".repeat(300));
    for (command, expected) in [
        ("run -o locked.rle", "read-only"),
        ("run --checkpoint locked.rle", "read-only"),
        ("run -o /proc/new.rle", "cannot write"),
        ("run -o new/ --to rle", "folder"),
        (&long_name, "cannot write"),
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

/// A search that is stopped leaves a finished haul as it was, and writes its own beside it.
#[test]
fn a_stopped_search_keeps_a_finished_haul() {
    let desk = Desk::with(&[("haul.txt", "old")]);
    desk.run("search --root k --soups 5 --checkpoint s.json");
    let search = desk.command("search --root k --soups 1e12 --checkpoint s.json --haul haul.txt");
    assert_eq!(stop_at(search, "engine::", &["TERM"]).0, Some(143));
    assert_eq!(desk.read("haul.txt"), "old");
    let kept = desk.names().into_iter().find(|name| name.starts_with("haul.unfinished-"));
    assert!(desk.read(&kept.expect("a haul")).contains("@ROOT k\n"));
}
