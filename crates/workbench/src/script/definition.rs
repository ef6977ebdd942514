//! What a script asks for. `origins` says where its positions count from.

use lifescope_core::picture::Color;

use super::annotations::{Figure, Label};
use super::colors::Part;
use super::pastes::{Paste, Snippet};
use super::waypoints::{PointOfInterest, Waypoint};
use super::words::Role;

/// The cells from one major grid line to the next, unless a script says otherwise.
pub const MAJOR_GRID_SPACING: u32 = 10;

/// A script. Its generations count from the one that the pattern is opened at.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Script {
    /// Whether it plays at once.
    pub autostart: bool,
    /// The generation that is shown first.
    pub start_from: u64,
    /// Whether it is only looked at, and never played.
    pub is_view_only: bool,
    /// The settings at the start, and then those of each stage in order. There is at least one.
    pub waypoints: Vec<Waypoint>,
    /// The places that the reader can go to.
    pub points: Vec<PointOfInterest>,
    /// The one of those that it starts at.
    pub first_point: Option<usize>,
    /// The cells that the camera moves in a generation.
    pub track: Option<[f64; 2]>,
    /// The cells by which the tracked area's width and height grow in a generation.
    pub track_growth: [f64; 2],
    /// Whether keeping the pattern in view also keeps where it has been.
    pub fits_history: bool,
    /// The text on the cells.
    pub labels: Vec<Label>,
    /// The arrows and polygons on the cells.
    pub figures: Vec<Figure>,
    /// The cells that it gives names to, in order.
    pub snippets: Vec<Snippet>,
    /// The cells that it adds.
    pub pastes: Vec<Paste>,
    /// Its settings for random cells.
    pub soup: Soup,
    /// How far the pattern is moved from everything else that the script places.
    pub offset: [i64; 2],
    /// The power of two that is the side of LifeViewer's board, beyond which it removes cells.
    pub grid_power: Option<u64>,
    /// The cells from one stronger grid line to the next, or 0 for none.
    pub major_grid: Option<u32>,
    /// The colours of parts of the board.
    pub colors: Vec<(Part, Color)>,
    /// Whether it gives a colour to anything.
    pub has_colors: bool,
    /// The width and the height in pixels.
    pub size: [Option<u32>; 2],
    /// The same in a window over the page.
    pub popup_size: [Option<u32>; 2],
    /// The title of that window.
    pub title: Option<String>,
    /// How many times smaller it starts.
    pub thumbnail: Option<u32>,
    /// Whether the page should hide the pattern's text.
    pub hides_source: bool,
    /// The commands that are not obeyed and only concern the look, each once.
    pub ignored: Vec<String>,
    /// The same for commands that would change the cells.
    pub ignored_changes: Vec<String>,
    /// The role of each of its words.
    pub(super) roles: Vec<Role>,
}

/// A script's settings for random cells.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Soup {
    /// Whether they take the place of the pattern.
    pub replaces_pattern: bool,
    /// Whether they are only in state 1, whatever states the rule has.
    pub has_two_states: bool,
    /// Their width and height.
    pub size: [u32; 2],
    /// The share of squares that have a cell.
    pub density: f64,
    /// The word that decides them, if they are always the same.
    pub seed: Option<String>,
}

impl Default for Soup {
    /// Returns LifeViewer's settings.
    fn default() -> Self {
        Self {
            replaces_pattern: false,
            has_two_states: false,
            size: [64; 2],
            density: 0.5,
            seed: None,
        }
    }
}
