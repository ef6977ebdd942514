//! `lifescope script`.

use super::{Desk, Ending};

/// The script gets its pattern, selection, answers, events and clipboard, and only the result goes
/// to standard output.
#[test]
fn a_script_gets_what_the_options_give() {
    let script = "local g = golly()
        g.clear(1)
        g.run(g.getstring('First?', '0') + g.getstring('Second?', '3'))
        repeat until g.getevent() == 'click 7 -2 left none'
        print('printed')
        g.setclipstr(g.getclipstr() .. g.getxy())
        g.exit('at ' .. g.getgen())";
    let desk = Desk::with(&[("a.lua", script), ("in.txt", "mouse ")]);
    let mut command = desk.command(
        "script a.lua 3o2$9o! --select -1,0,9,1 --answer 2 --clipboard in.txt \
         --save-clipboard out.txt --json",
    );
    let Ending { code, out, err } =
        command.args(["--event", "click 7 -2 left none"]).output().unwrap().into();
    assert_eq!(code, Some(0), "{err}");
    assert_eq!(out, desk.run("run 3o! -g 5 --json"));
    assert!(err.contains("Second?\n") && err.ends_with("printed\nat 5\n"), "{err}");
    assert_eq!(desk.read("out.txt"), "mouse 7 -2");
}

/// A script that fails leaves the output as it was, and its cells beside it.
#[test]
fn a_failure_loses_nothing() {
    let desk = Desk::with(&[("a.lua", "golly().run(4)\ngolly().nothing()"), ("out.rle", "old")]);
    let Ending { code, err, .. } = desk.feed("script a.lua glider -o out.rle", "");
    assert!(
        code == Some(1) && err.contains("error: a.lua:2: ") && err.contains("nothing"),
        "{err}"
    );
    assert_eq!(desk.read("out.rle"), "old");
    assert_eq!(desk.read("out.unfinished.rle"), desk.run("run glider -g 4"));
    assert!(desk.refuse("a.lua").contains("never runs it"));
}

/// A copy of Golly need be named only once.
#[cfg(unix)]
#[test]
fn a_copy_of_golly_is_remembered() {
    let desk = Desk::with(&[("a.lua", "require 'gplus.own'")]);
    let library = desk.0.path().join("copy/Scripts/Lua/gplus");
    std::fs::create_dir_all(&library).unwrap();
    std::fs::write(library.join("own.lua"), "print('found')").unwrap();
    let errors = |arguments| {
        let mut command = desk.command(arguments);
        command.env("HOME", desk.0.path()).env_remove("XDG_DATA_HOME");
        Ending::from(command.output().unwrap()).err
    };
    assert!(errors("script a.lua").contains("a.lua:1: gplus.own was not found. It comes with"));
    assert_eq!(errors("script a.lua --golly copy/Scripts"), "found\n");
    assert_eq!(errors("script a.lua"), "found\n");
}

/// With no Python, the message says so.
#[cfg(unix)]
#[test]
fn a_lack_of_python_is_named() {
    let desk = Desk::with(&[("a.py", "")]);
    let mut command = desk.command("script a.py");
    let output = command.env("PATH", desk.0.path()).env_remove("LIFESCOPE_PYTHON").output();
    assert!(Ending::from(output.unwrap()).err.contains("needs Python 3"));
}
