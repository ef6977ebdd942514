//! `lifescope check`.

use serde_json::Value;

use super::Desk;

/// Makes a class's answers for a glider: one right, one on a torus, one short and one of prose.
fn class() -> Desk {
    let blank = Desk::with(&[]);
    Desk::with(&[
        ("ada.txt", &blank.run("print glider -g 60")),
        ("bo.txt", &blank.run("print glider -g 60 --board torus:25x25")),
        ("cy.txt", &blank.run("print glider -g 3")),
        ("di.txt", "It would not compile."),
    ])
}

/// One answer gets a full explanation.
#[test]
fn explains_one_answer() {
    let desk = class();
    assert!(desk.run("check glider ada.txt").contains("all 61 boards agree"));
    let ending = desk.feed("check glider bo.txt", "");
    assert_eq!(ending.code, Some(1));
    assert!(
        ending.out.contains("infertile border") && ending.out.contains("wrapping at the edges")
    );
    assert!(desk.refuse("check glider di.txt").contains("di.txt"));
}

/// A class gets a verdict for each answer, whatever is wrong with the others.
#[test]
fn marks_a_class() {
    let desk = class();
    let command = "check glider ada.txt bo.txt cy.txt di.txt absent.txt -g 60";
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

/// An answer that counts from 1 is pointed to `--first-generation`, which accepts it.
#[test]
fn the_first_generation_can_be_named() {
    let answer = "1st generation:\n...\nXXX\n...\n2nd generation:\n.X.\n.X.\n.X.\n";
    let desk = Desk::with(&[("answer.txt", answer)]);
    let ending = desk.feed("check blinker answer.txt --board 3x3", "");
    assert!(
        ending.code == Some(1) && ending.out.contains("--first-generation 1"),
        "{}",
        ending.out
    );
    desk.run("check blinker answer.txt --board 3x3 --first-generation 1");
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
    assert!(desk.feed("check glider cy.txt", "").err.contains("fertile border"));
    assert_eq!(desk.feed("check glider ada.txt", "").err, "");
}
