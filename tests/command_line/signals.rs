//! Signals stop a command, and keep its work.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use super::Desk;
use super::processes::{Deadline, send};
use super::stopping::CHAOS;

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
    for (signals, code) in [(&["INT"][..], 130), (&["TERM", "TERM"], 143), (&["HUP"], 129)] {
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

/// A signal stops a script in an endless loop, and what it drew is kept under another name.
#[test]
fn a_signal_stops_a_script() {
    let script = "local g = golly() g.setcell(3, 4, 1) g.show('looping') while true do end";
    let desk = Desk::with(&[("loop.lua", script), ("out.rle", "old")]);
    let (code, _) = stop_at(desk.command("script loop.lua -o out.rle"), "looping", &["INT"]);
    assert_eq!((code, desk.read("out.rle").as_str()), (Some(130), "old"));
    assert!(desk.read("out.unfinished.rle").starts_with("#CXRLE Pos=3,4\n"));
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
