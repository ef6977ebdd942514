//! `--checkpoint`, with processes that are really killed.
//!
//! Each job that is killed could not have finished first, so nothing here depends on timing.

use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use super::Desk;
use super::processes::{Deadline, SIGNALS, send};

/// A run that the reference engine would take years over, and the others a moment.
const ENDLESS: &str = "run gosper-glider-gun -g 1e15 -o out.mc --json";

impl Desk {
    /// Runs the program until the `field` of the JSON that `probe` prints is above 0, and checks
    /// that a second copy is refused. Then it sends a signal, and returns the exit code and
    /// standard output.
    fn stop(
        &self,
        arguments: &str,
        signal: &str,
        probe: &str,
        field: &str,
    ) -> (Option<i32>, String) {
        let mut command = self.command(arguments);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let reached =
            || serde_json::from_str::<Value>(&self.feed(probe, "").out).ok()?[field].as_u64();
        let deadline = Deadline::for_child(&child);
        while reached().unwrap_or(0) == 0 {
            assert_eq!(child.try_wait().unwrap(), None, "{arguments} ended by itself");
            sleep(Duration::from_millis(100));
        }
        let second = self.refuse(arguments);
        assert!(second.contains("still running"), "{second}");
        send(signal, &child);
        let output = child.wait_with_output().unwrap();
        drop(deadline);
        // A killed program has no code of its own, though Windows and Wine each give it one.
        let code = output.status.code().filter(|_| signal != "KILL");
        (code, String::from_utf8(output.stdout).unwrap())
    }
}

/// A run that is killed, or interrupted, goes on and ends as an unbroken one does.
#[test]
fn a_killed_run_goes_on() {
    let whole = Desk::with(&[]);
    let expected = whole.run(ENDLESS);
    for &(signal, code) in SIGNALS {
        let desk = Desk::with(&[]);
        let job = format!("{ENDLESS} --checkpoint kept");
        let slow = format!("{job} --engine reference");
        assert_eq!(desk.stop(&slow, signal, "run kept --json", "generation").0, code);
        assert!(!desk.names().contains(&"out.mc".into()));
        for note in ["going on from generation", "already holds the result"] {
            let ending = desk.feed(&job, "");
            assert!(
                ending.err.contains(note) && !ending.err.contains("generation 0"),
                "{}",
                ending.err
            );
            assert_eq!((&ending.out, desk.read("out.mc")), (&expected, whole.read("out.mc")));
        }
    }
}

/// A run that stops between two rows keeps its fresh seed, and its series has each row once.
#[test]
fn the_seed_and_the_series_are_resumed() {
    let desk = Desk::with(&[("kept", "")]);
    let job = "run random:16x16 --rule B2/S -g 150 --every 7";
    let resumable = format!("{job} --series resumed.csv --checkpoint kept");
    let message = desk.refuse(&format!("{resumable} --engine reference --memory 64K"));
    let seed = message.split([' ', ';']).skip_while(|&word| word != "--seed").nth(1).unwrap();
    assert_eq!(desk.names(), ["kept"]);
    assert_eq!(desk.run(&resumable), desk.run(&format!("{job} --series whole.csv --seed {seed}")));
    assert_eq!(desk.read("resumed.csv"), desk.read("whole.csv"));
}

/// A kill in the middle of writing a checkpoint leaves the one before, which is taken up.
#[cfg(unix)]
#[test]
fn a_kill_during_a_checkpoint_loses_nothing() {
    let desk = Desk::with(&[]);
    let job = "run seeds-explosion -g 300";
    let resumable = format!("{job} --checkpoint kept");
    // The first checkpoint is under the cap on a file's size, and the last is far over it.
    assert_eq!(desk.capped("ulimit -f 4", &resumable).code, None);
    let ending = desk.feed(&resumable, "");
    assert!(ending.err.contains("going on from"), "{}", ending.err);
    assert_eq!(ending.out, desk.run(job));
}

/// Another job's checkpoint, a damaged one and any other file are refused, and left as they are.
#[test]
fn only_its_own_checkpoint_is_taken() {
    let desk = Desk::with(&[("notes", "Mine.")]);
    let first = desk.feed("run - -g 8 --checkpoint kept", "bo$2bo$3o!").out;
    assert_eq!(desk.feed("run - -g 8 --checkpoint kept", "bo$2bo$3o!").out, first);
    let kept = desk.read("kept");
    assert!(desk.feed("run - -g 8 --checkpoint kept", "3o!").err.contains("another pattern"));
    for (other, expected) in [
        ("-g 9", "another count"),
        ("-g 8 --rule HighLife", "another pattern, rule or board"),
        ("-g 8 --board 50x50", "another pattern, rule or board"),
        ("-g 8 --series s.csv", "another series"),
        ("-g 8 -o ./kept", "two different things"),
    ] {
        let ending = desk.feed(&format!("run - {other} --checkpoint kept"), "bo$2bo$3o!");
        assert!(ending.code == Some(1) && ending.err.contains(expected), "{}", ending.err);
    }
    assert!(desk.refuse("run glider --checkpoint notes").contains("not a run's checkpoint"));
    assert!(desk.refuse("search --soups 1 --checkpoint notes").contains("not a search's result"));
    assert_eq!([desk.read("kept"), desk.read("notes")], [kept.as_str(), "Mine."]);
    let later = kept.replace("checkpoint\":3", "checkpoint\":4");
    let desk = Desk::with(&[("cut", &kept[..kept.len() - 40]), ("later", &later)]);
    assert!(desk.refuse("run glider --checkpoint cut").contains("damaged"));
    assert!(desk.refuse("run glider --checkpoint later").contains("version 4"));
}

/// A job that has written over its input is not run a second time.
#[test]
fn a_finished_job_in_place_stays_finished() {
    let desk = Desk::with(&[("own.rle", "#N Own\nbo$2bo$3o!")]);
    let expected = desk.run("run own.rle -g 40");
    for _ in 0..2 {
        desk.run("run own.rle -g 40 -o own.rle --checkpoint kept");
        assert_eq!(desk.read("own.rle"), expected);
    }
}

/// A stored checkpoint of each version is resumed, and gives the published result.
#[test]
fn stored_checkpoints_are_resumed() {
    for stored in [
        include_str!("samples/checkpoint-1.mc"),
        include_str!("samples/checkpoint-2.mc"),
        include_str!("samples/checkpoint-3.mc"),
    ] {
        let desk = Desk::with(&[("kept", stored)]);
        let ending =
            desk.feed("run - -g 1103 --series s.csv --every 100 --checkpoint kept", "b2o$2o$bo!");
        assert!(ending.err.contains("going on from generation"), "{}", ending.err);
        assert!(desk.read("s.csv").ends_with("\n1103,116,-240,-258,501,525\n"));
        assert_eq!(desk.read("s.csv").lines().count(), 14);
    }
}

/// Range rules with B0 give Golly 5.1's populations, also from a version 1 checkpoint, which is
/// converted if it can be, and otherwise run again.
#[test]
fn range_rules_with_b0_run_as_in_golly() {
    let desk = Desk::with(&[
        ("flashing.rle", include_str!("samples/range-b0-torus.rle")),
        ("flashing", include_str!("samples/checkpoint-1-flashing.mc")),
        ("lit.rle", include_str!("samples/range-b0.rle")),
        ("lit", include_str!("samples/checkpoint-1-lit.mc")),
    ]);
    assert!(desk.run("run lit.rle -g 13 --json").contains("\"population\":103,"));
    assert!(desk.run("run flashing.rle -g 13 --json").contains("\"population\":532,"));
    for (name, note) in [("flashing", "already holds the result"), ("lit", "starting again")] {
        let run = format!("run {name}.rle -g 13 --board torus:40x40");
        for note in [note, "already holds the result"] {
            let resumed = desk.feed(&format!("{run} --checkpoint {name}"), "");
            assert!(resumed.err.contains(note), "{}", resumed.err);
            assert_eq!(resumed.out, desk.run(&run));
        }
    }
}

/// A search that is killed, or interrupted, goes on with its fresh seed and ends as an unbroken
/// one.
#[test]
fn a_killed_search_goes_on() {
    for &(signal, code) in SIGNALS {
        let desk = Desk::with(&[]);
        let options = "--json --density 0.1 --threads 2";
        let endless = format!("search --soups 1e15 {options} --checkpoint kept");
        let ending = desk.stop(&endless, signal, "merge kept --json", "soups");
        assert_eq!(ending.0, code);
        assert!(signal == "KILL" || ending.1 == desk.read("kept"));
        // The job is cut down to end a little past the last soup that was kept.
        let kept: Value = serde_json::from_str(&desk.read("kept")).unwrap();
        let last = kept["searched"].as_array().unwrap().last().unwrap();
        let name: Vec<&str> = last["first"].as_str().unwrap().split(':').collect();
        let soups = name[3].parse::<u64>().unwrap() + last["count"].as_u64().unwrap() + 20;
        let job = format!("search --soups {soups} {options}");
        let resumed = desk.feed(&format!("{job} --checkpoint kept"), "");
        assert!(resumed.err.contains(&format!("going on after {} of", kept["soups"])));
        assert_eq!(resumed.out, desk.run(&format!("{job} --seed {}", name[2])));
        for other in ["--seed 1", "--rule HighLife", "--symmetry D8_1", "--max-generations 9"] {
            let message = desk.refuse(&format!("{job} {other} --checkpoint kept"));
            assert!(message.contains("another search"), "{message}");
        }
    }
}
