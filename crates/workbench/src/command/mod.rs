//! The commands, as data. The window's menus and keys, the terminal view's keys and both help
//! screens are made from the one table in `table.rs`.

mod double_click;
mod helpers;
mod row;
mod table;

pub use double_click::DoubleClickFilter;
pub use row::{Command, CommandId, FrontEnd, Key};
pub use table::{MENUS, Menu, Place, Section};
