//! All that an interactive session of Life does, with no screen.
//!
//! A front end turns input into [`Action`]s, calls [`Workbench::tick`] with the time, and draws
//! what the workbench then holds. Positions are whole pixels from the top-left of its view.

mod action;
mod areas;
mod bench;
mod camera;
mod changes;
mod editing;
mod files;
mod folder;
mod history;
mod insight;
mod jobs;
mod journey;
mod keep;
mod link;
mod notice;
mod outlet;
mod playback;
mod pointer;
mod scene;
mod source;
mod speed;
mod task;
mod timeline;
mod viewing;
mod why;
mod words;

pub use action::{Action, Fill, Tool};
pub use bench::Workbench;
pub use camera::{Camera, Pixel, Square};
pub use folder::{Listed, file_name, list_folder, typed_path};
pub use keep::{Unsaved, usual_folder};
pub use notice::{Notice, Tone};
pub use scene::{Look, Scene};
pub use source::{Preview, Source, find_patterns};
pub use speed::Speed;
pub use task::Runner;
pub use timeline::Timeline;
pub use why::Fate;
pub use words::{board_name, readable, rule_name};
