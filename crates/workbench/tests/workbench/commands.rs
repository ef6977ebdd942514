//! The command table.

use lifescope_workbench::{Command, FrontEnd};

/// No command has two rows, and in each front end a key gives the command that lists it.
#[test]
fn each_id_and_each_key_has_one_command() {
    for command in Command::all() {
        assert!(std::ptr::eq(Command::with_id(command.id), command), "{:?}", command.id);
        for front_end in
            [FrontEnd::Desktop, FrontEnd::Browser, FrontEnd::Terminal, FrontEnd::Viewer]
        {
            for &key in command.keys(front_end) {
                assert_eq!(Command::for_key(key, front_end).unwrap().id, command.id, "{key}");
            }
        }
    }
}
