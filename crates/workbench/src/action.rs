//! What a user can ask for.

use std::path::PathBuf;

use lifescope_core::{BigUint, Board, Notes, Pattern, Rect, Rule, Transform};

use crate::area::{Pixel, Square};
use crate::fill::Fill;
use crate::speed::Speed;
use crate::storage::autosave::listing::UnsavedWork;
use crate::storage::source::Source;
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
    /// A drag of the mouse moves the view.
    Pan,
    /// A drag draws a straight line.
    Line,
    /// A click sets all the cells that are joined to one and are in its state.
    Flood,
}

/// A change to the selected cells. Where nothing is selected, some apply to the whole pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Clears all the other cells.
    ClearOutside,
    /// Swaps live cells and dead ones.
    Invert,
    /// Makes the selection the smallest rectangle that holds its cells.
    Shrink,
    /// Clears the trail that a History or Super rule has left.
    ClearTrail,
    /// Marks the live cells, and changes to the History rule if there are no marks yet.
    Mark,
}

/// A change to the list of tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TabAction {
    /// Shows a new, empty one, with the present rule and board.
    New,
    /// Shows the one with an index.
    Show(usize),
    /// Closes the one with an index, unless it is the only one.
    Close(usize),
    /// Brings back the one that was last closed.
    Reopen,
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
    /// Advances by the step size.
    Step,
    /// Advances a second's worth of generations, and at least ten.
    BigStep,
    /// Goes back by the step size.
    StepBack,
    /// Goes back to the last edit before the generation shown.
    Rewind,
    /// Starts the timeline afresh from the cells shown, as generation 0.
    MakeGenerationZero,
    /// Sets the generations in a step.
    SetStepSize(BigUint),
    /// Sets the step size to the period of the selection, or else of the whole pattern.
    StepByPeriod,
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
    /// Shows a rectangle, as large as it will go, until the user moves the view.
    Show(Rect),
    /// Starts or stops keeping the pattern in view.
    Follow,
    /// Puts a square in the middle of the view. It counts from the origin that the user has set.
    ShowSquare(Square),
    /// Counts coordinates from the selection's corner, or else from the square pointed at. If the
    /// origin is there already, they count from (0, 0) again.
    SetOrigin,
    /// Shows the next object with an apgcode, among the cells that were identified. If those are
    /// the whole pattern, it goes on to where that has settled.
    FindObject(String),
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
    /// Moves the pointer to a square, or with `None` takes it away.
    Point(Option<Square>),
    /// Presses the pointer's button on a square.
    Press(Square),
    /// Releases the pointer's button.
    Release,
    /// Ends a drag as if it had never begun, as when a second finger turns it into a pinch.
    AbortDrag,

    /// Replaces all the cells of the generation shown.
    SetCells(Pattern),
    /// Selects every cell.
    SelectAll,
    /// Clears the selected cells.
    Delete,
    /// Changes the selected cells.
    Change(Change),
    /// Moves the paste, or else the selection, by some columns and rows.
    Move(Square),
    /// Advances the paste, or else the selection, by itself. A negative count steps a periodic one
    /// back.
    AdvanceSelection(i64),
    /// Advances everything but the selection by one generation.
    AdvanceOutside,
    /// Rotates or flips the paste, or else the selection, or else the whole pattern.
    Turn(Transform),
    /// Fills the selection at random, or else the board, or else a square in the middle of the
    /// view.
    Fill(Fill),
    /// Reads a pattern, which follows the pointer until the next press places it.
    Paste(Source),
    /// Turns, moves and times the paste, or else the selection, to the nearest place where it survives
    /// and acts on a signal. If it has just been put in one, it goes to the next.
    FitPart,
    /// Places the paste where it is.
    Place,
    /// Chooses how a paste is placed.
    SetPasteMode(PasteMode),
    /// Changes the name, the author and the comments, in every generation.
    SetNotes(Notes),
    /// Writes a label under the selection, or else on the square pointed at, or else in the middle
    /// of the view.
    AddLabel(String),
    /// Looks for a parent of the cells, and puts it in their place.
    FindParent,
    /// Looks for the fewest gliders that make the paste, or else the selection, or else the whole
    /// pattern, and offers them.
    FindSynthesis,
    /// Looks for a pattern that fits the selection's box, and puts it there.
    Find(Wanted),
    /// Looks for an orthogonal spaceship of any length, at most this wide or else ever wider. It
    /// goes in a new tab, unless this one is an empty plane.
    FindShip(Wanted, Option<u32>),
    /// Runs soups in the present rule. It goes on with the last search if that was of the same
    /// rule, and otherwise starts one with this seed.
    SearchSoups(u64),
    /// Pauses that search.
    PauseSoups,
    /// Opens, shows or closes a tab.
    Tabs(TabAction),
    /// Drops the paste, or else takes back the last change.
    Undo,
    /// Repeats the change that was last taken back.
    Redo,

    /// Replaces the cells, the rule and the board. A rule file changes just the rule, unless a
    /// pattern has been refused for lack of it.
    Open(Source),
    /// Opens some files that came together: patterns, in a tab each, and their rule files.
    OpenAll(Vec<Source>),
    /// Searches a folder and those below it, for some words and facts.
    SearchFolder(PathBuf, String),
    /// Brings the list of unsaved work up to date.
    ListUnsavedWork,
    /// Brings back unsaved work, in a new tab unless the one shown is empty.
    Restore(UnsavedWork),
    /// Deletes unsaved work for good.
    DeleteUnsavedWork(UnsavedWork),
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
    /// Stops the job that the tab is waiting for.
    Stop,
    /// Cancels the first of these that exists: a long job, a paste or drag, the notice, a search,
    /// the answer of Identify, the selection.
    Cancel,
}

/// A still life, an oscillator or a spaceship to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanted {
    /// Its exact period.
    pub period: u32,
    /// How far it moves to the right and down in that time.
    pub shift: (i32, i32),
    /// Whether it has a mirror line down the middle of the box.
    pub is_mirrored: bool,
    /// Whether every cell that is now alive in the box is kept, and not just the marked ones.
    pub keeps_live_cells: bool,
}

/// How a paste combines with the cells in its rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PasteMode {
    /// Its live cells are added.
    #[default]
    Or,
    /// It replaces all of them.
    Copy,
    /// Its live cells are added, except that they cancel those that they land on.
    Xor,
    /// Only those that its live cells land on stay.
    And,
}

impl PasteMode {
    /// Returns a pattern with some cells placed on it. Under a rule with marks, only live cells and
    /// fixtures count: trails and labels go beneath them, and a marked square stays marked.
    pub(crate) fn combine(self, onto: &Pattern, cells: &Pattern, rule: &Rule) -> Pattern {
        self.combine_within(&cells.bounds().unwrap_or_default(), onto, cells, rule)
    }

    /// Does the same, where the cells' rectangle is `area` and may have a dead margin.
    pub(crate) fn combine_within(
        self,
        area: &Rect,
        onto: &Pattern,
        cells: &Pattern,
        rule: &Rule,
    ) -> Pattern {
        let [(old, old_trail), (new, new_trail)] =
            [onto, cells].map(|it| split_off_trail(it, rule));
        let trail = || old_trail.overlaid(&new_trail);
        let marked = |combined| with_marks_of([onto, cells], combined, rule);
        match self {
            Self::Or => marked(trail().overlaid(&old.overlaid(&new))),
            Self::Copy => onto.erased(area).overlaid(cells),
            Self::Xor => marked(trail().overlaid(&old.without(&new).overlaid(&new.without(&old)))),
            Self::And => onto.without(&old.cropped(area).without(&new)),
        }
    }
}

/// Returns the combination of two layers, with each plain live cell marked if either has a mark on
/// its square.
fn with_marks_of(layers: [&Pattern; 2], combined: Pattern, rule: &Rule) -> Pattern {
    let Some((marks, marked)) = rule.marks().and_then(|it| Some((it, it.marked_state()?))) else {
        return combined;
    };
    let [lower, upper] = layers.map(|it| it.map_states(|state| marks.is_marked(state).into()));
    let plain = combined.map_states(|state| if state == 1 { marked } else { 0 });
    combined.overlaid(&plain.without(&plain.without(&lower).without(&upper)))
}

/// Splits a pattern into the cells that affect its future, and those that are only a trail, a dead
/// mark or a label.
fn split_off_trail(pattern: &Pattern, rule: &Rule) -> (Pattern, Pattern) {
    let Some(marks) = rule.marks() else { return (pattern.clone(), Pattern::new()) };
    let counts = |state| marks.is_alive(state) || marks.is_fixture(state);
    let live = pattern.map_states(|state| if counts(state) { state } else { 0 });
    let trail = pattern.without(&live);
    (live, trail)
}
