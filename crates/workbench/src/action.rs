//! What a user can ask for.

use std::path::PathBuf;

use lifescope_core::random::Symmetry;
use lifescope_core::{BigUint, Board, Rule, Transform};

use crate::{Look, Pixel, Source, Speed, Unsaved};

/// What the pointer does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Toggles a cell, and drags that change over others.
    #[default]
    Draw,
    /// Selects the object clicked, and drags it.
    Pick,
    /// Selects a rectangle, and drags it.
    Select,
    /// Drags the view.
    Pan,
}

/// How to fill an area at random.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fill {
    /// The share of the cells that are alive.
    pub density: f64,
    /// The symmetry, which may leave a row or column at the edge empty.
    pub symmetry: Symmetry,
    /// The same seed gives the same cells.
    pub seed: u64,
}

impl Default for Fill {
    /// Returns half of the cells, with no symmetry and a fresh seed.
    fn default() -> Self {
        Self { density: 0.5, symmetry: Symmetry::C1, seed: lifescope_core::random::fresh_seed() }
    }
}

/// One thing that a user asks for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Runs until told otherwise.
    Go,
    /// Stops running, or travelling to a generation.
    Pause,
    /// Pauses if running, and runs if not.
    GoOrPause,
    /// Stops, and clears the board.
    Reset,
    /// Advances one generation.
    Step,
    /// Advances a second's worth of generations, and at least ten.
    BigStep,
    /// Goes back one generation.
    StepBack,
    /// Goes back to the first generation.
    Rewind,
    /// Goes to a generation, earlier or later.
    GoTo(BigUint),
    /// Goes to a generation as part of a drag along the timeline, which is undone as one.
    Scrub(BigUint),
    /// Sets the speed.
    SetSpeed(Speed),
    /// Goes one speed up.
    Faster,
    /// Goes one speed down.
    Slower,

    /// Tells the view's width and height in pixels.
    Resize(Pixel),
    /// Moves the cells across the view by some pixels.
    Pan(Pixel),
    /// Zooms in by some steps, or out if negative, at the pointer.
    Zoom(i32),
    /// Shows the whole pattern, or the whole board.
    Fit,
    /// Starts or stops keeping the pattern in view.
    Follow,
    /// Sets the colours and overlays.
    SetLook(Look),
    /// Finds out what the selection, or else everything, is or becomes.
    Identify,

    /// Chooses what the pointer does.
    SetTool(Tool),
    /// Chooses the state that is drawn.
    SetPen(u8),
    /// Tells where the pointer is, if it is over the view.
    Point(Option<Pixel>),
    /// Presses the pointer's button.
    Press(Pixel),
    /// Lets go of the pointer's button.
    Release,

    /// Selects every cell.
    SelectAll,
    /// Clears the selected cells.
    Delete,
    /// Turns or mirrors the cells about to be placed, or else the selection, or else everything.
    Turn(Transform),
    /// Fills the selection at random, or else the board, or else a square in the middle of the
    /// view.
    Fill(Fill),
    /// Takes up a pattern, for the next press to place.
    Place(Source),
    /// Takes back the last change.
    Undo,
    /// Makes again the change last taken back.
    Redo,

    /// Replaces the cells, the rule and the board.
    Open(Source),
    /// Brings back what an earlier session left unsaved.
    Restore(Unsaved),
    /// Saves the world, in the format that the file's extension names.
    Save(PathBuf),
    /// Writes a PNG, SVG or GIF of the selection or of everything, or the populations as CSV.
    Export(PathBuf),
    /// Changes the rule.
    SetRule(Rule),
    /// Changes the board.
    SetBoard(Board),

    /// Takes up what the notice offers.
    Accept,
    /// Closes the notice.
    Dismiss,
    /// Backs out of the nearest thing: a long job, a stamp, a notice, an identity or the selection.
    Cancel,
}
