//! `render`, and what the window and `play` do with no screen, through the real program.

use std::path::Path;
use std::process::Output;

use assert_cmd::Command;

/// Runs the program in a folder, with no display and no terminal.
fn lifescope(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifescope"));
    for display in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(display);
    }
    command.current_dir(folder).args(arguments.split_whitespace()).output().unwrap()
}

/// Draws a picture into the file that the arguments end with, and returns its bytes.
fn render(arguments: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let output = lifescope(folder.path(), &format!("render {arguments}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    std::fs::read(folder.path().join(arguments.rsplit(' ').next().unwrap())).unwrap()
}

/// Checks that a command fails with exit code 1 and some words, and writes no file.
fn is_refused(arguments: &str, words: &str) {
    let folder = tempfile::tempdir().unwrap();
    let output = lifescope(folder.path(), arguments);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains(words), "{message}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

/// Each kind of picture is written, at a readable size unless another is asked for.
#[test]
fn draws_each_kind_of_picture() {
    let size =
        |png: Vec<u8>| [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()));
    assert_eq!(size(render("glider -o a.png")), [225, 225]);
    assert_eq!(
        size(render("glider --region -5,-5,30,20 --cell-size 6 --no-grid -o a.PNG")),
        [180, 120]
    );
    assert!(render("glider -o a.gif").starts_with(b"GIF89a"));
    let svg = String::from_utf8(render("blinker -g 1 --theme dark -o a.svg")).unwrap();
    assert!(
        svg.contains("#6ee7b7") && svg.contains("M2 2h1v1h-1zM2 3h1v1h-1zM2 4h1v1h-1z"),
        "{svg}"
    );
}

/// A picture that cannot be drawn is refused, with the way forward.
#[test]
fn refuses_what_it_cannot_draw() {
    is_refused("render glider -o a.jpg", ".png, .svg or .gif");
    is_refused("render glider --cell-size 9999 -o a.png", "16,384 pixels");
    is_refused("render glider --frames 4000000000 -o a.gif", "10,000 frames");
    is_refused("render glider --frames 4 -o a.png", "for an animation");
    is_refused("render glider -o absent/a.png", "no folder");
}

/// With no terminal and no display, it points to `print`.
#[test]
fn points_to_print_with_no_screen() {
    is_refused("play glider", "lifescope print");
    if cfg!(target_os = "linux") {
        is_refused("", "lifescope print");
        is_refused("glider --rule HighLife", "no terminal either");
    }
}
