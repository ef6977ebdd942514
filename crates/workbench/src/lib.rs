//! Everything that the window, the terminal view and the web page do, apart from drawing.
//!
//! A program gives [`Action`]s to [`Workbench::act`], which names cells by their coordinates and
//! returns what happened, and it calls [`Workbench::tick`] with the time. A front end also draws
//! what the workbench then holds. Its pixels count from the top-left of its view.
//!
//! Imports run one way: `command` and `lesson` use `workbench`, which uses `tabs` and `tab`,
//! which uses `background`, which uses `view` and `storage`.

mod action;
mod area;
mod background;
mod command;
mod credit;
mod export;
mod fill;
mod hint;
mod lesson;
mod names;
mod notice;
mod problem;
mod question;
pub mod script;
mod soups;
mod speed;
mod storage;
mod tab;
mod tabs;
mod view;
mod workbench;

pub use action::{Action, Change, PasteMode, TabAction, Tool, Wanted};
pub use area::{Pixel, Square, is_on_board, with_margin};
pub use background::{Identification, RemoteWorker, Runner, Task};
pub use command::{
    Command, CommandId, DoubleClickFilter, FrontEnd, Key, MENUS, Menu, Place, Section,
};
pub use fill::Fill;
pub use hint::{aside, hint};
pub use lesson::{Attempt, Lesson, Mark, Stage, link_to};
pub use names::{board_name, file_name, format_count, rule_name, tidied_notes};
pub use notice::{Notice, Severity};
pub use problem::Problem;
pub use question::Question;
pub use script::{Label, MAJOR_GRID_SPACING};
pub use soups::{Find, SoupSearch};
pub use speed::Speed;
pub use storage::autosave::listing::UnsavedWork;
pub use storage::autosave::store::{ListedRecord, StoreReply, StoreRequest};
pub use storage::browser::{BrowserStorage, Download};
pub use storage::folder::{FolderEntry, FolderSearch, list_folder, list_folder_with, typed_path};
pub use storage::source::{PatternSearch, Source, find_patterns};
pub use storage::user_data_folder;
pub use tab::{Analysis, Editor, Playback, Pointer, Tab, TabContents, Timeline};
pub use view::appearance::Appearance;
pub use view::camera::Camera;
pub use view::lane::LaneOutline;
pub use view::overlays::{Count, Line, counts, grid_lines};
pub use view::preview::Preview;
pub use view::report::Report;
pub use view::scene::Scene;
pub use view::why::{Transition, explain};
pub use workbench::{JobHandle, Outcome, TabsChange, Workbench};
