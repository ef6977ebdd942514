//! What a user can ask for.

use std::path::PathBuf;

use lifescope_core::{BigUint, Board, Rule, Transform};

use crate::area::Pixel;
use crate::fill::Fill;
use crate::speed::Speed;
use crate::storage::source::Source;
use crate::storage::unsaved::UnsavedWork;
use crate::view::appearance::Appearance;

/// What the pointer does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// A click toggles a cell, and a drag sets the cells that it crosses to the same state.
    #[default]
    Draw,
    /// A click selects an object, and a drag moves it.
    Pick,
    /// A drag selects a rectangle, or moves the one that is selected.
    Select,
    /// A drag moves the view.
    Pan,
}

/// One thing that a user asks for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Runs until paused.
    Go,
    /// Stops running, or stops going to a generation.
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
    /// Goes to a generation during a drag along the timeline. The whole drag is one undo step.
    Scrub(BigUint),
    /// Sets the speed.
    SetSpeed(Speed),
    /// Goes one speed up.
    Faster,
    /// Goes one speed down.
    Slower,

    /// Sets the view's width and height in pixels.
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
    SetAppearance(Appearance),
    /// Finds out what the paste, or else the selection, or else the whole pattern, is or becomes.
    Identify,
    /// Drops the answer of Identify, which otherwise follows the selection as that changes.
    StopIdentifying,

    /// Chooses what the pointer does.
    SetTool(Tool),
    /// Chooses the state that is drawn.
    SetDrawnState(u8),
    /// Moves the pointer, or with `None` takes it out of the view.
    Point(Option<Pixel>),
    /// Presses the pointer's button.
    Press(Pixel),
    /// Releases the pointer's button.
    Release,
    /// Ends a drag as if it had never begun, as when a second finger turns it into a pinch.
    AbortDrag,

    /// Selects every cell.
    SelectAll,
    /// Clears the selected cells.
    Delete,
    /// Rotates or flips the paste, or else the selection, or else the whole pattern.
    Turn(Transform),
    /// Fills the selection at random, or else the board, or else a square in the middle of the
    /// view.
    Fill(Fill),
    /// Reads a pattern, which follows the pointer until the next press places it.
    Paste(Source),
    /// Takes back the last change.
    Undo,
    /// Repeats the change that was last taken back.
    Redo,

    /// Replaces the cells, the rule and the board.
    Open(Source),
    /// Brings back work that was left unsaved.
    Restore(UnsavedWork),
    /// Saves the world, in the format that the file's extension names.
    Save(PathBuf),
    /// Writes a PNG, SVG or GIF of the selection or of everything, or the populations as CSV.
    Export(PathBuf),
    /// Changes the rule, from the generation shown on.
    SetRule(Rule),
    /// Changes the rule to one that was typed, which may name a `.rule` file and a board.
    SetTypedRule(String),
    /// Changes the board, from the generation shown on.
    SetBoard(Board),
    /// Moves the whole timeline to the infinite plane.
    UseInfinitePlane,

    /// Accepts one of the notice's offers, counted from 0.
    Accept(usize),
    /// Closes the notice.
    Dismiss,
    /// Cancels the first of these that exists: a long job, a paste or drag, the notice, the
    /// answer of Identify, the selection.
    Cancel,
}
