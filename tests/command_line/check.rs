//! `lifescope check` and `lifescope assignment`.

use std::fs;

use serde_json::Value;

use super::Desk;

/// Makes a class's answers for a glider: one right, one on a torus, one short and one of prose.
fn class() -> Desk {
    let blank = Desk::with(&[]);
    Desk::with(&[
        ("right.txt", &blank.run("print glider -g 60")),
        ("torus.txt", &blank.run("print glider -g 60 --board torus:25x25")),
        ("short.txt", &blank.run("print glider -g 3")),
        ("prose.txt", "It would not compile."),
    ])
}

/// One answer gets a full explanation.
#[test]
fn explains_one_answer() {
    let desk = class();
    assert!(desk.run("check glider right.txt").contains("all 61 boards agree"));
    let ending = desk.feed("check glider torus.txt", "");
    assert_eq!(ending.code, Some(1));
    assert!(
        ending.out.contains("infertile border") && ending.out.contains("wrapping at the edges")
    );
    assert!(desk.refuse("check glider prose.txt").contains("prose.txt"));
}

/// Each answer gets a verdict, whatever is wrong with the others.
#[test]
fn checks_several_answers() {
    let desk = class();
    let command = "check glider right.txt torus.txt short.txt prose.txt absent.txt -g 60";
    assert!(desk.feed(command, "").out.ends_with("\n1 of 5 right\n"));
    let ending = desk.feed(&format!("{command} --json"), "");
    let report: Value = serde_json::from_str(&ending.out).unwrap();
    let verdicts: Vec<&Value> =
        report["answers"].as_array().unwrap().iter().map(|answer| &answer["verdict"]).collect();
    assert_eq!(verdicts, ["right", "wrong", "incomplete", "unreadable", "unreadable"]);
    assert_eq!(report["answers"][1]["mistake"], "wrapping-at-the-edges");
    assert_eq!(ending.code, Some(1));
}

/// On the plane, shapes are compared, down to generations with no cells.
#[test]
fn checks_on_the_plane() {
    let desk = Desk::with(&[]);
    let answer = desk.run("print diehard -g 132 --board infinite");
    let ending = desk.feed("check diehard - --board infinite", &answer);
    assert!(ending.out.contains("all 133 boards agree"), "{}{}", ending.out, ending.err);
}

/// An answer may count from 1, unless `--first-generation` insists on 0.
#[test]
fn the_first_generation_can_be_named() {
    let answer = "1st generation:\n...\nXXX\n...\n2nd generation:\n.X.\n.X.\n.X.\n";
    let desk = Desk::with(&[("answer.txt", answer)]);
    assert!(
        desk.run("check blinker answer.txt --board 3x3").contains("starting board generation 1")
    );
    desk.run("check blinker answer.txt --board 3x3 --first-generation 1");
    let ending = desk.feed("check blinker answer.txt --board 3x3 --first-generation 0", "");
    assert!(
        ending.code == Some(1) && ending.out.contains("--first-generation 1"),
        "{}",
        ending.out
    );
}

/// `--alive` may be meant for the answers, while the starting board has the usual marks.
#[test]
fn answers_may_have_their_own_live_mark() {
    let desk = Desk::with(&[("start.txt", "...\nXXX\n..."), ("answer.txt", "101\n101\n101")]);
    assert_eq!(desk.feed("check start.txt answer.txt --board 3x3", "").code, Some(1));
    desk.run("check start.txt answer.txt --board 3x3 --alive 0");
}

/// A note says when the pattern stayed too far from the border to test it.
#[test]
fn warns_of_an_untested_border() {
    let desk = class();
    assert!(desk.feed("check glider short.txt", "").err.contains("fertile border"));
    assert_eq!(desk.feed("check glider right.txt", "").err, "");
}

/// Hands in a pupil's answer to each board of the assignment in `life`, as `print` gives it with
/// some options.
fn hand_in(desk: &Desk, pupil: &str, options: &str) {
    let folder = desk.0.path().join("class").join(pupil);
    fs::create_dir_all(&folder).unwrap();
    for board in ["glider", "edges", "soup", "crowd"] {
        let text = desk.run(&format!("print life/starts/{board}.txt {options}"));
        fs::write(folder.join(format!("{board}.txt")), text).unwrap();
    }
}

/// An assignment is written, and a class is marked on it, with a row and a file for each pupil.
#[test]
fn marks_a_class_on_an_assignment() {
    let desk = Desk::with(&[]);
    let advice = desk.run("assignment life").replace('\\', "/");
    assert!(advice.contains("check life/starts CLASS -g 10"), "{advice}");
    assert!(desk.read("life/assignment.md").contains("survives if 2 or 3"));
    assert_eq!(desk.read("life/expected/soup.txt"), desk.run("print life/starts/soup.txt"));
    hand_in(&desk, "=pupil,01", "-g 10");
    hand_in(&desk, "pupil-02", "--board torus:25x25");
    hand_in(&desk, "pupil-03", "-g 10");
    let third = desk.0.path().join("class/pupil-03");
    fs::remove_file(third.join("crowd.txt")).unwrap();
    fs::write(third.join("edges.txt"), desk.run("print life/starts/edges.txt -g 9")).unwrap();
    fs::rename(third.join("glider.txt"), third.join("Glider.out")).unwrap();
    fs::write(third.join("glider.txt"), desk.read("life/starts/glider.txt")).unwrap();
    fs::write(third.join("soup.txt"), "It would not compile.").unwrap();

    let ending = desk.feed("check life/starts class -g 10 --csv marks.csv --feedback notes", "");
    assert!(ending.out.ends_with("1 of 3 pupils got every board right\n"), "{}", ending.err);
    assert_eq!((ending.code, &*ending.err), (Some(1), ""));
    assert_eq!(
        desk.read("marks.csv"),
        "pupil,right,total,crowd,edges,glider,soup\n\
         \"'=pupil,01\",4,4,right,right,right,right\n\
         pupil-02,1,4,wrong,wrong,right,wrong\n\
         pupil-03,1,4,missing,incomplete,right,unreadable\n"
    );
    let feedback = desk.read("notes/pupil-02.txt");
    for words in ["1 of 4 right", "wrapping at the edges", "with that square in the middle"] {
        assert!(feedback.contains(words), "{feedback}");
    }
    assert!(desk.read("notes/pupil-03.txt").contains("crowd.txt is missing"));
    let report: Value =
        serde_json::from_str(&desk.feed("check life class --json", "").out).unwrap();
    assert_eq!(report["pupils"][1]["mistake"], "wrapping-at-the-edges");
}

/// An assignment follows `--board` and `--rule`, and never replaces a different one.
#[test]
fn an_assignment_has_its_board_and_rule() {
    let desk = Desk::with(&[]);
    let options = "--board torus:12x9 --rule B36/S23";
    assert!(desk.run(&format!("assignment life {options}")).contains(options));
    assert_eq!(
        desk.read("life/starts/soup.txt").lines().map(str::len).collect::<Vec<_>>(),
        [12; 9]
    );
    desk.run(&format!("check life/starts/soup.txt life/expected/soup.txt -g 10 {options}"));
    assert!(desk.read("life/assignment.md").contains("exactly 3 or 6"));
    assert!(desk.refuse("assignment life").contains("is there already"));
    assert!(desk.refuse("check life/starts life/expected").contains("has no pupils"));
    assert!(desk.refuse("check glider life").contains("two folders"));
}

/// The help leaves out the options that a teacher has no use for, but they still work.
#[test]
fn the_help_is_for_teachers() {
    let desk = class();
    assert!(!desk.run("check --help").contains("--engine"));
    desk.run(
        "check glider right.txt --engine reference --memory 1G --threads 1 --at 11,11 --coordinates \
         x-y --rules . --seed 1 --density 0.5",
    );
}
