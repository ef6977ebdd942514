//! One row of the command table: a command's id, label, keys, effect, and when it is enabled.

use std::fmt;

use crate::action::Action;
use crate::question::Question;
use crate::workbench::Workbench;

/// A program that shows the workbench.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrontEnd {
    /// The window, as an installed program.
    Desktop,
    /// The window, in a web page.
    Browser,
    /// The terminal view.
    Terminal,
    /// The viewer that other pages embed.
    Viewer,
}

/// What is pressed to give a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A character. A letter is written in lower case, and works in either case.
    Char(char),
    /// A letter with Ctrl, or with Cmd on macOS.
    Ctrl(char),
    /// A letter with Shift and Ctrl.
    ShiftCtrl(char),
    /// Any of the digits 1 to 9.
    Digit,
    /// A function key.
    F(u8),
    /// A key that types nothing, by its name: `Enter`, `Space`, `Tab`, `Backspace`, `Delete`,
    /// `Escape`, `Left`, `Right`, `Up`, `Down`, `PageUp` or `PageDown`.
    Named(&'static str),
    /// An arrow key, by the same name, with Shift.
    Shift(&'static str),
}

impl fmt::Display for Key {
    /// Writes the key as a help screen shows it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(character) => write!(f, "{}", character.to_ascii_uppercase()),
            Self::Ctrl(letter) => write!(f, "Ctrl+{}", Self::Char(*letter)),
            Self::ShiftCtrl(letter) => write!(f, "Shift+{}", Self::Ctrl(*letter)),
            Self::Digit => f.write_str("1-9"),
            Self::F(number) => write!(f, "F{number}"),
            Self::Named(name) => f.write_str(name),
            Self::Shift(name) => write!(f, "Shift+{name}"),
        }
    }
}

/// Names a command. The table gives each one its label.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum CommandId {
    Open, SearchLibrary, OpenRecent, RestoreUnsaved, Save, SaveAs,
    Export, ExportPng, ExportSvg, ExportGif, ExportCsv, CopyLink, Quit,
    NewTab, CloseTab, ReopenTab, NextTab, PreviousTab,
    Undo, Redo, Cut, Copy, Paste, Clear, Fill, SelectAll, Cancel,
    RotateLeft, RotateRight, FlipX, FlipY, DrawTool, PickTool, SelectTool, PanTool, LineTool, FloodTool,
    MoveBy, AdvanceSelection, DelaySelection, AdvanceOutside, ClearOutside, Invert, Shrink, Mark, ClearTrail, AddLabel,
    FitPart, Place, PasteOr, PasteCopy, PasteXor, PasteAnd, SetName, SetAuthor, AddComment,
    Go, Pause, GoOrPause, Reset, Step, BigStep, StepBack, Rewind, GoTo, Faster, Slower, Identify,
    MakeGenerationZero, DoubleStep, HalveStep, SetStepSize, StepByPeriod, ShowSquare, SetOrigin,
    ZoomIn, ZoomOut, Fit, Follow, PanLeft, PanRight, PanUp, PanDown,
    FarLeft, FarRight, FarUp, FarDown,
    Why, GridLines, Icons, AgeColours, Trails, DarkTheme, LightTheme, ColourBlindTheme, NextTheme,
    PatternsPanel, FillPanel, RulesPanel, NotesPanel, SearchPanel, FindPanel, GraphPanel,
    FindParent, FindSynthesis, Learn, HowToPlay, AllKeys, AllCommands,
    SetRule, SetBoard, SetDrawnState, AcceptOffer, AcceptSecondOffer,
    CursorLeft, CursorDown, CursorUp, CursorRight, ClickAtCursor, DragAtCursor,
}

/// One thing that a menu, a button or a key can ask for.
pub struct Command {
    /// Its id.
    pub id: CommandId,
    /// Its name in menus and help screens.
    pub label: &'static str,
    /// What it asks the user to type, if anything.
    pub question: Option<Question>,
    front_ends: &'static [FrontEnd],
    desktop_keys: &'static [Key],
    browser_keys: &'static [Key],
    terminal_keys: &'static [Key],
    viewer_keys: &'static [Key],
    action: Option<fn(&Workbench) -> Action>,
    is_enabled: fn(&Workbench) -> bool,
    is_on: Option<fn(&Workbench) -> bool>,
}

impl Command {
    /// Describes a command that every front end but the viewer has, with the same keys.
    pub(super) const fn new(id: CommandId, label: &'static str, keys: &'static [Key]) -> Self {
        Self {
            id,
            label,
            question: None,
            front_ends: &[FrontEnd::Desktop, FrontEnd::Browser, FrontEnd::Terminal],
            desktop_keys: keys,
            browser_keys: keys,
            terminal_keys: keys,
            viewer_keys: &[],
            action: None,
            is_enabled: |_| true,
            is_on: None,
        }
    }

    /// Limits the command to some front ends.
    pub(super) const fn only_in(self, front_ends: &'static [FrontEnd]) -> Self {
        Self { front_ends, ..self }
    }

    /// Gives the command other keys in the terminal view.
    pub(super) const fn in_terminal(self, terminal_keys: &'static [Key]) -> Self {
        Self { terminal_keys, ..self }
    }

    /// Gives the command other keys in a browser, which keeps some for itself.
    pub(super) const fn in_browser(self, browser_keys: &'static [Key]) -> Self {
        Self { browser_keys, ..self }
    }

    /// Gives the viewer the command too, with these keys.
    pub(super) const fn in_viewer(self, viewer_keys: &'static [Key]) -> Self {
        Self { viewer_keys, ..self }
    }

    /// Makes the command ask a question, whose answer gives its action.
    pub(super) const fn asks(self, question: Question) -> Self {
        Self { question: Some(question), ..self }
    }

    /// Gives the command the action that it stands for.
    pub(super) const fn does(self, action: fn(&Workbench) -> Action) -> Self {
        Self { action: Some(action), ..self }
    }

    /// Greys the command out unless a condition holds.
    pub(super) const fn when(self, is_enabled: fn(&Workbench) -> bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// Makes the command a switch, which has a tick while a condition holds.
    pub(super) const fn on_if(self, is_on: fn(&Workbench) -> bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    /// Says whether a front end lists the command.
    pub fn is_in(&self, front_end: FrontEnd) -> bool {
        match front_end {
            FrontEnd::Viewer => !self.viewer_keys.is_empty(),
            _ => self.front_ends.contains(&front_end),
        }
    }

    /// Returns its keys in a front end, the main one first.
    pub fn keys(&self, front_end: FrontEnd) -> &'static [Key] {
        match front_end {
            _ if !self.is_in(front_end) => &[],
            FrontEnd::Terminal => self.terminal_keys,
            FrontEnd::Desktop => self.desktop_keys,
            FrontEnd::Browser => self.browser_keys,
            FrontEnd::Viewer => self.viewer_keys,
        }
    }

    /// Returns the action that it stands for, or `None` if each front end does it in its own way.
    pub fn action(&self, workbench: &Workbench) -> Option<Action> {
        self.action.map(|action| action(workbench))
    }

    /// Says whether it can do anything now.
    pub fn is_enabled(&self, workbench: &Workbench) -> bool {
        (self.is_enabled)(workbench)
    }

    /// Says whether it is on, if it is a switch whose state the workbench holds.
    pub fn is_on(&self, workbench: &Workbench) -> Option<bool> {
        self.is_on.map(|is_on| is_on(workbench))
    }
}
