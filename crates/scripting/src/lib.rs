//! Runs Golly's scripts, in Lua and in Python 3.
//!
//! A script works on a copy of what the workbench's tabs hold, and [`run`] returns that copy as the
//! script left it. The script reaches its user through a [`Host`], which is the terminal or, by way
//! of [`BackgroundRun`], the window.
//!
//! Imports run one way: `lua` and `python` use `functions`, which has each of Golly's functions
//! once, and that uses `state`.

mod archive;
mod background;
mod ending;
mod folders;
mod functions;
mod host;
mod lua;
mod preferences;
mod python;
mod run;
mod state;
mod stop;
mod value;

pub use archive::{is_script, scripts_in};
pub use background::{BackgroundRun, Request};
pub use ending::{Ending, ScriptError};
pub use folders::golly_folder;
pub use functions::view_action;
pub use host::{FileKind, Frame, Host, Question};
pub use preferences::Preferences;
pub use run::run;
pub use state::Setup;
pub use stop::Stop;
