//! Ctrl-C, a lack of memory, a closed pipe and a full disk.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use super::{Desk, Ending};

/// Sends a signal to a running program.
pub fn send(signal: &str, child: &Child) {
    let script = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

/// Ctrl-C saves the generation reached under another name, from which the run can go on.
#[test]
fn ctrl_c_keeps_the_work() {
    let desk = Desk::with(&[("out.rle", "old")]);
    let start = "run random:64x64 --seed 1 --board torus:64x64 --rule B2/S";
    let mut command = desk.command(&format!("{start} --engine reference -g 1e15 -o out.rle -v"));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap());
    log.by_ref()
        .lines()
        .find(|line| line.as_ref().unwrap().contains("advancing"))
        .unwrap()
        .unwrap();
    send("INT", &child);
    let message = std::io::read_to_string(log).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(desk.read("out.rle"), "old");
    let kept = &desk.names()[1];
    let reached =
        kept.strip_prefix("out.unfinished-").and_then(|rest| rest.strip_suffix(".rle")).unwrap();
    let left = 10_u64.pow(15) - reached.parse::<u64>().unwrap();
    assert!(
        message.contains(&format!("lifescope run \"{kept}\" -g {left} -o \"out.rle\"")),
        "{message}"
    );
    assert_eq!(desk.read(kept), desk.run(&format!("{start} -g {reached}")));
}

/// Running out of memory is a failure that keeps the generation reached.
#[test]
fn a_lack_of_memory_keeps_the_work() {
    let desk = Desk::with(&[]);
    let message =
        desk.refuse("run seeds-explosion -g 1e6 --memory 64K --engine reference -o out.rle");
    assert!(message.contains("out of memory at generation"), "{message}");
    assert!(matches!(&desk.names()[..], [kept] if kept.starts_with("out.unfinished-")));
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
