//! Python scripts. These tests are skipped where there is no Python.

use lifescope_scripting::Ending;

use super::{User, assert_drafted, error_of};

/// Says whether there is no Python to run scripts in.
fn lacks_python() -> bool {
    let ending = User::default().run_files(&[("a.py", "")]).1;
    let is_lacking = matches!(ending, Ending::Failed(it) if it.message.contains("none was found"));
    let has_program = std::process::Command::new("python3").arg("-V").output();
    is_lacking && !has_program.is_ok_and(|it| it.status.success())
}

/// Values, cells and standard streams cross between the processes.
#[test]
fn values_cross_the_bridge() {
    if lacks_python() {
        return;
    }
    let mut user = User { answers: vec!["Ada", "more"], ..User::default() };
    let (world, ending) = user.run("tests/scripts/checks.py");
    assert_eq!((ending, user.shown), (Ending::Finished, vec!["done".into()]));
    assert_eq!(world.pattern().get(0, 0), 3);
}

/// An error starts with the script's own file and line, and Python 2 is named.
#[test]
fn python_errors_give_the_file_and_the_line() {
    if lacks_python() {
        return;
    }
    let script = "\u{feff}import golly\r\n\r\nimport part\r\n";
    let message = error_of(&[("a.py", script), ("part.py", "import golly\ngolly.sound()")]);
    assert!(message.starts_with("a.py:3: part.py:2: RuntimeError: sound: "), "{message}");
    assert!(!message.contains("Python 2"));
    for old in ["print 'x'", "xrange(3)", "try: pass\nexcept Exception, error: pass"] {
        assert!(error_of(&[("a.py", old)]).contains("Python 2"), "{old}");
    }
    assert!(error_of(&[("a.py", "import os\nos._exit(3)")]).contains("Python ended"));
}

/// A script that is stopped may tidy up, and cannot go on for ever by catching the stop.
#[test]
fn python_is_stopped_in_an_endless_loop() {
    if lacks_python() {
        return;
    }
    let script = "import golly as g, time
try:
    g.show('stop me')
    while True: time.sleep(0)
except KeyboardInterrupt:
    g.putcells([0, 0])
while True: pass";
    let (world, ending) = User::default().run_files(&[("a.py", script)]);
    assert_eq!((world.pattern().get(0, 0), ending), (1, Ending::Stopped));
}

/// Cells that Python still holds are left for the autosave, though the script makes no more calls.
#[test]
fn python_leaves_drafts() {
    if lacks_python() {
        return;
    }
    let script = "import golly as g, time\ng.setcell(0, 0, 1)\ng.setcell(5, 5, 1)\ntime.sleep(20)";
    assert_drafted("a.py", &[script.into()]);
}
