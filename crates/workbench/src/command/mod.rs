//! The commands, as data. The window's menus and keys, the terminal view's keys and both help
//! screens are made from the one table in `table.rs`.

mod helpers;
mod row;
mod table;

pub use row::{Command, CommandId, FrontEnd, Key};
pub use table::{MENUS, Menu, Section};
