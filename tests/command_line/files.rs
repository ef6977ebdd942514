//! A failed save keeps the old file, users' text is never run as markup, and a rule's name finds
//! nothing outside its folders.

use std::fs;

use super::Desk;

/// A rule in which every live cell moves one square south.
const FALLING: &str = "@RULE Falling\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n\
                       var a={0,1}\nvar b={a}\nvar c={a}\nvar d={a}\nvar e={a}\na,b,c,d,e,b\n";

/// A kill in the middle of a save, and a disk that fills, leave the old file whole.
#[cfg(unix)]
#[test]
fn a_broken_save_keeps_the_old_file() {
    for (command, name) in [
        ("run random:500x500 -o", "old.rle"),
        ("run random:500x500 -o", "old.mc.gz"),
        ("run glider -g 5000 --series", "old.csv"),
        ("render random:500x500 -o", "old.png"),
    ] {
        let desk = Desk::with(&[(name, "old")]);
        let arguments = format!("{command} {name}");
        // Writing past the cap fails if its signal is ignored, and is fatal if it is not.
        let full = desk.capped("trap '' XFSZ; ulimit -f 4", &arguments);
        assert!(full.code == Some(1) && full.err.contains("cannot write"), "{}", full.err);
        assert_eq!(desk.names(), [name]);
        assert_eq!(desk.capped("ulimit -f 4", &arguments).code, None);
        assert_eq!(desk.read(name), "old");
    }
}

/// A name or a comment puts no markup, escape sequence or line of data into anything written.
#[test]
fn text_stays_text() {
    let words = "=1+1 </title><script>\u{1b}[2J\u{9b}\u{85}3o$3o!\u{2028}x = 1, y = 1";
    let desk = Desk::with(&[
        ("odd.rle", &format!("#N {words}\n#O {words}\n#C {words}\nx = 5, y = 1\n5o!")),
        ("rule.rle", "x = 1, y = 1, rule = \u{1b}[2J\no!"),
    ]);
    let mut texts = vec![desk.run("identify odd.rle"), desk.refuse("run rule.rle")];
    texts.push(desk.refuse("run \u{1b}[2J.rle"));
    for format in ["rle", "cells", "life106", "mc", "grid"] {
        let text = desk.run(&format!("run odd.rle --to {format}"));
        assert!(desk.feed("run - --json", &text).out.contains("\"population\":5,"), "{text}");
        texts.push(text);
    }
    assert!(!texts.concat().contains(['\u{1b}', '\u{9b}', '\u{85}', '\u{2028}']));
    desk.run("render odd.rle -o odd.svg");
    desk.run("run odd.rle -g 1 --series odd.csv");
    assert!(!desk.read("odd.svg").contains("<script") && !desk.read("odd.csv").contains('='));
}

/// A rule's name finds no file outside the folders that are searched.
#[test]
fn rule_names_stay_in_their_folders() {
    let desk = Desk::with(&[("Falling.rule", FALLING)]);
    let folder = desk.0.path();
    fs::create_dir(folder.join("inner")).unwrap();
    for name in [folder.join("Falling").to_str().unwrap(), "../Falling", "..\\Falling", "Falling"] {
        fs::write(folder.join("inner/dot.rle"), format!("x = 1, y = 1, rule = {name}\no!"))
            .unwrap();
        desk.refuse("run inner/dot.rle");
    }
    desk.run("run inner/dot.rle --rule Falling --rules .");
}

/// A pattern under a rule file still runs once it is saved and taken somewhere else.
#[test]
fn a_rule_file_is_saved_with_its_pattern() {
    let rule =
        FALLING.replace("@TABLE", &format!("{}\n@TABLE", "A long description. ".repeat(999)));
    let desk =
        Desk::with(&[("Falling.rule", &rule), ("dot.rle", "x = 1, y = 1, rule = Falling\no!")]);
    let saved = ["rle", "mc"].map(|format| desk.run(&format!("run dot.rle --to {format}")));
    assert!(saved[1].lines().all(|line| line.len() < 9999), "Golly splits longer lines");
    for text in &saved {
        let elsewhere = Desk::with(&[("saved", text)]);
        assert!(elsewhere.run("run saved -g 7 --json").contains(r#"{"x":0,"y":7,"width":1,"#));
        assert_eq!(elsewhere.run("run saved --to mc"), saved[1]);
    }
}

/// The manual page and the completions list each command's options.
#[test]
fn the_manual_and_completions_list_the_options() {
    let desk = Desk::with(&[]);
    for arguments in ["manual", "completions bash", "completions zsh", "completions fish"] {
        let text = desk.run(arguments);
        assert!(
            ["checkpoint", "shard", "fps"].iter().all(|word| text.contains(word)),
            "{arguments}"
        );
    }
}

/// A message gives a path as it is typed, with an accent as a Mac stores it, and Windows' separator.
#[test]
fn a_path_is_quoted_as_typed() {
    let path = format!("e\u{301}le\u{300}ves{}a.rle", std::path::MAIN_SEPARATOR);
    let message = Desk::with(&[]).refuse(&format!("run glider -o {path}"));
    assert!(message.contains(&format!("\"{path}\"")), "{message}");
}

/// A wildcard names files, though no shell of Windows expands it.
#[cfg(windows)]
#[test]
fn wildcards_are_expanded() {
    let desk = Desk::with(&[]);
    for seed in 1..=2 {
        desk.run(&format!("search --soups 3 --seed {seed} --checkpoint {seed}.json"));
    }
    assert_eq!(desk.run("merge *.json"), desk.run("merge 1.json 2.json"));
}
