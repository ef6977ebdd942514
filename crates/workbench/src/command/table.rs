//! The table of commands, in the order of the window's menus.

use lifescope_core::Transform;
use lifescope_core::picture::Theme;

use super::helpers::{
    arrow, can_move, far_arrow, has_past, has_paste, has_selection, has_tabs, mode, next_theme,
    restyle, step_of_power, tab_after, tool,
};
use super::row::FrontEnd::{Browser, Desktop, Terminal};
use super::row::Key::{Char, Ctrl, Digit, F, Named, Shift, ShiftCtrl};
use super::row::{Command, CommandId as Id, FrontEnd, Key};
use crate::action::{Action, Change, PasteMode, TabAction, Tool};
use crate::question::Question;
use crate::workbench::Workbench;

/// A menu of the window. The terminal view's help lists its commands in the same order.
pub struct Menu {
    /// Its title.
    pub title: &'static str,
    /// Its groups of commands.
    pub sections: &'static [Section],
}

/// A group of commands in a menu.
pub struct Section {
    /// Where the window lists them.
    pub place: Place,
    /// The commands.
    pub commands: &'static [Command],
    is_shown: fn(&Workbench) -> bool,
}

/// Where the window lists a group of commands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// In the menu itself.
    Menu,
    /// In a submenu with this title.
    Submenu(&'static str),
    /// In no menu, since buttons on the screen do the same.
    Elsewhere,
}

/// The front ends that have menus and panels.
const WINDOW: &[FrontEnd] = &[Desktop, Browser];

/// Every command. One with no `does` or `asks` needs a dialog, the clipboard or the like, so each
/// front end does it in its own way.
#[rustfmt::skip]
pub static MENUS: &[Menu] = &[
    Menu { title: "File", sections: &[
        section(&[
            Command::new(Id::Open, "Open…", &[Ctrl('o')]).in_terminal(&[Char('o'), Ctrl('o')]),
            Command::new(Id::OpenRecent, "Open recent", &[]).only_in(&[Desktop]),
            Command::new(Id::PatternsPanel, "Patterns", &[]).only_in(WINDOW),
            Command::new(Id::RestoreUnsaved, "Restore unsaved work…", &[])
                .does(|_| Action::ListUnsavedWork),
        ]),
        section(&[
            Command::new(Id::Save, "Save", &[Ctrl('s')]).in_terminal(&[Char('s'), Ctrl('s')]),
            Command::new(Id::SaveAs, "Save as…", &[ShiftCtrl('s')]).only_in(&[Desktop, Terminal]).in_terminal(&[]),
        ]),
        submenu("Export", &[
            Command::new(Id::Export, "Export…", &[Char('e')]).only_in(&[Terminal]),
            Command::new(Id::ExportPng, "PNG picture…", &[]).only_in(WINDOW),
            Command::new(Id::ExportSvg, "SVG picture…", &[]).only_in(WINDOW),
            Command::new(Id::ExportGif, "Animated GIF…", &[]).only_in(WINDOW),
            Command::new(Id::ExportCsv, "Populations as CSV…", &[]).only_in(WINDOW),
        ]),
        submenu("Tabs", &[
            Command::new(Id::NewTab, "New tab", &[Ctrl('t')]).in_browser(&[])
                .does(|_| Action::Tabs(TabAction::New)),
            Command::new(Id::CloseTab, "Close tab", &[Ctrl('w')]).in_browser(&[])
                .does(|w| Action::Tabs(TabAction::Close(w.tab_index()))).when(has_tabs),
            Command::new(Id::ReopenTab, "Reopen closed tab", &[])
                .does(|_| Action::Tabs(TabAction::Reopen)).when(Workbench::can_reopen),
            Command::new(Id::NextTab, "Next tab", &[Named("PageDown")]).does(|w| tab_after(w, 1)).when(has_tabs),
            Command::new(Id::PreviousTab, "Previous tab", &[Named("PageUp")]).in_terminal(&[])
                .does(|w| tab_after(w, w.tabs().len() - 1)).when(has_tabs),
        ]),
        section(&[
            Command::new(Id::CopyLink, "Copy a link to this pattern", &[Ctrl('k')]).only_in(&[Browser]),
            Command::new(Id::Quit, "Quit", &[Ctrl('q')]).only_in(&[Desktop, Terminal])
                .in_terminal(&[Char('q'), Ctrl('q'), Ctrl('c')]),
        ]),
        elsewhere(&[
            Command::new(Id::SearchLibrary, "Search the library", &[Char('/')]),
        ]),
    ] },
    Menu { title: "Edit", sections: &[
        section(&[
            Command::new(Id::Undo, "Undo", &[Ctrl('z')]).in_terminal(&[Char('z'), Ctrl('z')])
                .does(|_| Action::Undo).when(|w| w.tab().editor().can_undo() || has_paste(w)),
            Command::new(Id::Redo, "Redo", &[ShiftCtrl('z'), Ctrl('y')])
                .in_terminal(&[Char('u'), Ctrl('y')])
                .does(|_| Action::Redo).when(|w| w.tab().editor().can_redo()),
        ]),
        section(&[
            Command::new(Id::Cut, "Cut", &[Ctrl('x')]).only_in(WINDOW).when(has_selection),
            Command::new(Id::Copy, "Copy", &[Ctrl('c')]).in_terminal(&[Char('c')]),
            Command::new(Id::Paste, "Paste", &[Ctrl('v')]).in_terminal(&[Char('v'), Ctrl('v')]),
            Command::new(Id::SelectAll, "Select all", &[Ctrl('a')])
                .in_terminal(&[Char('a'), Ctrl('a')]).does(|_| Action::SelectAll),
        ]),
        submenu("Pasting", &[
            Command::new(Id::PasteOr, "Paste as or", &[])
                .does(|_| Action::SetPasteMode(PasteMode::Or)).on_if(|w| mode(w) == PasteMode::Or),
            Command::new(Id::PasteCopy, "Paste as copy", &[])
                .does(|_| Action::SetPasteMode(PasteMode::Copy)).on_if(|w| mode(w) == PasteMode::Copy),
            Command::new(Id::PasteXor, "Paste as xor", &[])
                .does(|_| Action::SetPasteMode(PasteMode::Xor)).on_if(|w| mode(w) == PasteMode::Xor),
            Command::new(Id::PasteAnd, "Paste as and", &[])
                .does(|_| Action::SetPasteMode(PasteMode::And)).on_if(|w| mode(w) == PasteMode::And),
        ]).when(has_paste),
        submenu("Selection", &[
            Command::new(Id::MoveBy, "Move by…", &[]).asks(Question::Distance).when(can_move),
            Command::new(Id::AdvanceOutside, "Advance the rest", &[Char(';')]).in_terminal(&[])
                .does(|_| Action::AdvanceOutside).when(has_selection),
            Command::new(Id::ClearOutside, "Clear outside", &[])
                .does(|_| Action::Change(Change::ClearOutside)).when(has_selection),
            Command::new(Id::Invert, "Invert", &[]).does(|_| Action::Change(Change::Invert)).when(has_selection),
            Command::new(Id::Shrink, "Shrink to fit", &[])
                .does(|_| Action::Change(Change::Shrink)).when(has_selection),
        ]).when(has_selection),
        submenu("Turn", &[
            Command::new(Id::RotateLeft, "Rotate left", &[Char('<')])
                .does(|_| Action::Turn(Transform::RotateLeft)),
            Command::new(Id::RotateRight, "Rotate right", &[Char('>')])
                .does(|_| Action::Turn(Transform::RotateRight)),
            Command::new(Id::FlipX, "Flip left-right", &[Char('x')])
                .does(|_| Action::Turn(Transform::FlipX)),
            Command::new(Id::FlipY, "Flip top-bottom", &[Char('y')])
                .does(|_| Action::Turn(Transform::FlipY)),
        ]),
        submenu("Random cells", &[
            Command::new(Id::Fill, "Fill at random", &[Ctrl('d')]).in_terminal(&[Char('*')]),
            Command::new(Id::FillPanel, "Density and symmetry", &[]).only_in(WINDOW),
        ]),
        submenu("Marks and labels", &[
            Command::new(Id::Mark, "Mark live cells", &[]).does(|_| Action::Change(Change::Mark)),
            Command::new(Id::ClearTrail, "Clear the history", &[]).does(|_| Action::Change(Change::ClearTrail))
                .when(|w| w.tab().world().rule().marks().is_some_and(|marks| marks.is_trail(2))),
            Command::new(Id::AddLabel, "Add a label…", &[]).only_in(WINDOW).asks(Question::Label),
        ]),
        section(&[
            Command::new(Id::NotesPanel, "Name & comments", &[]).only_in(WINDOW),
        ]),
        elsewhere(&[
            Command::new(Id::FitPart, "Fit to a signal", &[Char('s')]).in_terminal(&[Char('&')])
                .does(|_| Action::FitPart).when(can_move),
            Command::new(Id::Place, "Place", &[]).does(|_| Action::Place).when(has_paste),
            Command::new(Id::Clear, "Clear", &[Named("Delete")])
                .does(|_| Action::Delete).when(has_selection),
            Command::new(Id::AdvanceSelection, "Advance it alone", &[Char('.')]).in_terminal(&[Char('}')])
                .does(|_| Action::AdvanceSelection(1)).when(can_move),
            Command::new(Id::DelaySelection, "Step it back", &[Char(',')]).in_terminal(&[Char('{')])
                .does(|_| Action::AdvanceSelection(-1)).when(can_move),
            Command::new(Id::Cancel, "Cancel or deselect", &[Named("Escape")]).does(|_| Action::Cancel),
            Command::new(Id::DrawTool, "Draw", &[F(2)])
                .does(|_| Action::SetTool(Tool::Draw)).on_if(|w| tool(w) == Tool::Draw),
            Command::new(Id::PickTool, "Pick object", &[F(3)])
                .does(|_| Action::SetTool(Tool::Pick)).on_if(|w| tool(w) == Tool::Pick),
            Command::new(Id::SelectTool, "Select", &[F(4)])
                .does(|_| Action::SetTool(Tool::Select)).on_if(|w| tool(w) == Tool::Select),
            Command::new(Id::PanTool, "Pan", &[F(5)]).in_browser(&[])
                .does(|_| Action::SetTool(Tool::Pan)).on_if(|w| tool(w) == Tool::Pan),
            Command::new(Id::LineTool, "Line", &[])
                .does(|_| Action::SetTool(Tool::Line)).on_if(|w| tool(w) == Tool::Line),
            Command::new(Id::FloodTool, "Flood fill", &[])
                .does(|_| Action::SetTool(Tool::Flood)).on_if(|w| tool(w) == Tool::Flood),
        ]),
    ] },
    Menu { title: "Run", sections: &[
        elsewhere(&[
            Command::new(Id::Go, "Go", &[Char('g')]).does(|_| Action::Go).when(|w| !w.tab().is_running()),
            Command::new(Id::Pause, "Pause", &[]).only_in(WINDOW).does(|_| Action::Pause)
                .when(|w| w.tab().is_running() || w.tab().playback().destination().is_some()),
            Command::new(Id::GoOrPause, "Run or pause", &[Named("Enter")]).in_viewer(&[Named("Enter")])
                .does(|w| if w.tab().pointer().has_paste() { Action::Place } else { Action::GoOrPause }),
            Command::new(Id::Reset, "Reset", &[Char('r')]).does(|_| Action::Reset),
            Command::new(Id::Step, "Step", &[Named("Space")]).in_viewer(&[Named("Space")])
                .does(|_| Action::Step),
            Command::new(Id::StepBack, "Step back", &[Char('b'), Named("Backspace")]).in_viewer(&[Char('b')])
                .does(|_| Action::StepBack),
            Command::new(Id::Rewind, "Rewind", &[Ctrl('r')]).in_terminal(&[Char('0'), Ctrl('r')])
                .does(|_| Action::Rewind).when(has_past),
        ]),
        section(&[
            Command::new(Id::BigStep, "Big step", &[Named("Tab")]).does(|_| Action::BigStep),
            Command::new(Id::GoTo, "Go to generation…", &[Ctrl('g')]).in_terminal(&[Char('n'), Ctrl('g')])
                .asks(Question::Generation),
            Command::new(Id::MakeGenerationZero, "Make this generation 0", &[]).does(|_| Action::MakeGenerationZero)
                .when(|w| w.tab().world().generation().bits() > 0),
        ]),
        submenu("Step size", &[
            Command::new(Id::DoubleStep, "Next power of two", &[Char(')')]).in_terminal(&[])
                .does(|w| step_of_power(w.tab().playback().step_size().bits())),
            Command::new(Id::HalveStep, "Previous power of two", &[Char('(')]).in_terminal(&[])
                .does(|w| step_of_power((w.tab().playback().step_size() - 1_u8).bits().saturating_sub(1))),
            Command::new(Id::StepByPeriod, "One period", &[]).does(|_| Action::StepByPeriod),
            Command::new(Id::SetStepSize, "Type a step size…", &[]).asks(Question::StepSize),
        ]),
        section(&[
            Command::new(Id::Faster, "Faster", &[Char('+'), Char('=')]).does(|_| Action::Faster),
            Command::new(Id::Slower, "Slower", &[Char('-')]).does(|_| Action::Slower),
        ]),
        section(&[
            Command::new(Id::RulesPanel, "Rule & board", &[]).only_in(WINDOW),
            Command::new(Id::Identify, "Identify", &[F(6)]).in_terminal(&[Char('.'), F(6)])
                .does(|_| Action::Identify),
        ]),
        submenu("Search", &[
            Command::new(Id::SearchPanel, "Search soups", &[]).only_in(WINDOW),
            Command::new(Id::FindPanel, "Find a pattern", &[]).only_in(WINDOW),
            Command::new(Id::FindParent, "Find what came before", &[]).does(|_| Action::FindParent),
            Command::new(Id::FindSynthesis, "How do I make this?", &[]).does(|_| Action::FindSynthesis),
        ]),
    ] },
    Menu { title: "View", sections: &[
        section(&[
            Command::new(Id::ZoomIn, "Zoom in", &[Char(']')]).in_viewer(&[Char('+'), Char('=')])
                .does(|_| Action::Zoom(1)),
            Command::new(Id::ZoomOut, "Zoom out", &[Char('[')]).in_viewer(&[Char('-')])
                .does(|_| Action::Zoom(-1)),
            Command::new(Id::Fit, "Fit", &[Char('f')]).in_viewer(&[Char('f')])
                .does(|_| Action::Fit),
            Command::new(Id::Follow, "Follow", &[Char('t')])
                .does(|_| Action::Follow).on_if(|w| w.tab().is_following()),
        ]),
        submenu("Move", &[
            Command::new(Id::ShowSquare, "Go to coordinates…", &[]).asks(Question::Coordinates),
            Command::new(Id::SetOrigin, "Set the origin", &[Char('o')]).in_terminal(&[]).does(|_| Action::SetOrigin),
        ]),
        section(&[
            Command::new(Id::GridLines, "Grid lines", &[]).only_in(WINDOW)
                .does(|w| restyle(w, |a| a.grid ^= true)).on_if(|w| w.appearance().grid),
            Command::new(Id::AgeColours, "Age colours", &[]).only_in(WINDOW)
                .does(|w| restyle(w, |a| a.ages ^= true)).on_if(|w| w.appearance().ages),
            Command::new(Id::Trails, "Trails", &[]).only_in(WINDOW)
                .does(|w| restyle(w, |a| a.trails ^= true)).on_if(|w| w.appearance().trails),
            Command::new(Id::GraphPanel, "Graph", &[]).only_in(WINDOW),
        ]),
        submenu("Theme", &[
            Command::new(Id::DarkTheme, "Dark", &[]).only_in(WINDOW)
                .does(|w| restyle(w, |a| a.theme = Theme::Dark))
                .on_if(|w| w.appearance().theme == Theme::Dark),
            Command::new(Id::LightTheme, "Light", &[]).only_in(WINDOW)
                .does(|w| restyle(w, |a| a.theme = Theme::Light))
                .on_if(|w| w.appearance().theme == Theme::Light),
            Command::new(Id::ColourBlindTheme, "Colour-blind safe", &[]).only_in(WINDOW)
                .does(|w| restyle(w, |a| a.theme = Theme::ColorBlind))
                .on_if(|w| w.appearance().theme == Theme::ColorBlind),
            Command::new(Id::NextTheme, "Next theme", &[Char('m')]).only_in(&[Terminal])
                .does(|w| restyle(w, |a| a.theme = next_theme(a.theme))),
        ]),
        section(&[
            Command::new(Id::Icons, "The rule's icons", &[]).only_in(WINDOW)
                .does(|w| restyle(w, |a| a.icons ^= true)).on_if(|w| w.appearance().icons),
        ]).when(|w| w.tab().world().rule().look().icon(1).is_some()),
        elsewhere(&[
            Command::new(Id::Why, "Why?", &[Char('w')]).in_viewer(&[Char('w')])
                .does(|w| restyle(w, |a| a.why ^= true)).on_if(|w| w.appearance().why),
            Command::new(Id::PanLeft, "Move left", &[Named("Left")]).in_viewer(&[Named("Left")])
                .does(|w| arrow(w, [-1, 0])),
            Command::new(Id::PanRight, "Move right", &[Named("Right")]).in_viewer(&[Named("Right")])
                .does(|w| arrow(w, [1, 0])),
            Command::new(Id::PanUp, "Move up", &[Named("Up")]).in_viewer(&[Named("Up")])
                .does(|w| arrow(w, [0, -1])),
            Command::new(Id::PanDown, "Move down", &[Named("Down")]).in_viewer(&[Named("Down")])
                .does(|w| arrow(w, [0, 1])),
            Command::new(Id::FarLeft, "Nudge left by 8", &[Shift("Left")]).does(|w| far_arrow(w, [-1, 0])),
            Command::new(Id::FarRight, "Nudge right by 8", &[Shift("Right")]).does(|w| far_arrow(w, [1, 0])),
            Command::new(Id::FarUp, "Nudge up by 8", &[Shift("Up")]).does(|w| far_arrow(w, [0, -1])),
            Command::new(Id::FarDown, "Nudge down by 8", &[Shift("Down")]).does(|w| far_arrow(w, [0, 1])),
        ]),
    ] },
    Menu { title: "Help", sections: &[
        section(&[
            Command::new(Id::Learn, "Learn", &[]).only_in(WINDOW),
            Command::new(Id::HowToPlay, "How to play", &[]).only_in(WINDOW),
            Command::new(Id::AllKeys, "All keys", &[Char('?'), F(1)]),
        ]),
    ] },
    // Keys for what the window does with its panels, its buttons and the mouse.
    Menu { title: "Terminal", sections: &[
        section(&[
            Command::new(Id::AllCommands, "All commands…", &[Char(':')]).only_in(&[Terminal]),
            Command::new(Id::SetName, "Set the name…", &[]).only_in(&[Terminal]).asks(Question::Name),
            Command::new(Id::SetAuthor, "Set the author…", &[]).only_in(&[Terminal]).asks(Question::Author),
            Command::new(Id::AddComment, "Add a comment…", &[]).only_in(&[Terminal]).asks(Question::Comment),
            Command::new(Id::SetRule, "Set the rule…", &[Char('i')]).only_in(&[Terminal]),
            Command::new(Id::SetBoard, "Set the board…", &[Char('p')]).only_in(&[Terminal]),
            Command::new(Id::SetDrawnState, "State to draw", &[Digit]).only_in(&[Terminal]),
            Command::new(Id::AcceptOffer, "Accept an offer", &[Char('!')]).only_in(&[Terminal])
                .does(|_| Action::Accept(0)),
            Command::new(Id::AcceptSecondOffer, "Accept the second", &[Char('@')]).only_in(&[Terminal])
                .does(|_| Action::Accept(1)),
        ]),
        section(&[
            Command::new(Id::CursorLeft, "Cursor left", &[Char('h')]).only_in(&[Terminal]),
            Command::new(Id::CursorDown, "Cursor down", &[Char('j')]).only_in(&[Terminal]),
            Command::new(Id::CursorUp, "Cursor up", &[Char('k')]).only_in(&[Terminal]),
            Command::new(Id::CursorRight, "Cursor right", &[Char('l')]).only_in(&[Terminal]),
            Command::new(Id::ClickAtCursor, "Toggle or place", &[Char('d')]).only_in(&[Terminal]),
            Command::new(Id::DragAtCursor, "Start or end drag", &[Char(',')]).only_in(&[Terminal]),
        ]),
    ] },
];

impl Menu {
    /// Lists its commands, for every front end.
    pub fn commands(&self) -> impl Iterator<Item = &'static Command> + use<> {
        self.sections.iter().flat_map(|section| section.commands)
    }
}

impl Section {
    /// Says whether its menu shows it now.
    pub fn is_shown(&self, workbench: &Workbench) -> bool {
        (self.is_shown)(workbench)
    }

    /// Hides it unless a condition holds.
    const fn when(self, is_shown: fn(&Workbench) -> bool) -> Self {
        Self { is_shown, ..self }
    }
}

impl Command {
    /// Lists every command in the table.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        MENUS.iter().flat_map(Menu::commands)
    }

    /// Returns the command with an id.
    pub fn with_id(id: Id) -> &'static Self {
        Self::all().find(|command| command.id == id).expect("the table has a row for each id")
    }

    /// Returns the group of commands that it is in.
    pub fn section(&self) -> &'static Section {
        let mut sections = MENUS.iter().flat_map(|menu| menu.sections);
        let has_it = |section: &&Section| section.commands.iter().any(|it| it.id == self.id);
        sections.find(has_it).expect("every command is in the table")
    }

    /// Returns the command that a key gives in a front end.
    pub fn for_key(key: Key, front_end: FrontEnd) -> Option<&'static Self> {
        Self::all().find(|command| command.keys(front_end).contains(&key))
    }
}

/// Returns a group of commands that stand in the menu itself.
const fn section(commands: &'static [Command]) -> Section {
    Section { place: Place::Menu, commands, is_shown: |_| true }
}

/// Returns a group of commands in a submenu.
const fn submenu(title: &'static str, commands: &'static [Command]) -> Section {
    Section { place: Place::Submenu(title), ..section(commands) }
}

/// Returns a group of commands that no menu lists.
const fn elsewhere(commands: &'static [Command]) -> Section {
    Section { place: Place::Elsewhere, ..section(commands) }
}
