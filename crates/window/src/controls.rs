//! What every widget is given: the workbench to read, and a way to send messages to the app.

use eframe::egui::{Atom, AtomExt, Button, Response, Role, Ui, WidgetInfo, vec2};
use lifescope_core::picture::Palette;
use lifescope_workbench::{Action, Command, CommandId, Tab, Workbench};

use crate::message::Message;
use crate::{icon, keys};

/// A panel that goes beside the cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SidePanel {
    Patterns,
    Fill,
    Rules,
    Notes,
    Search,
    Find,
    Identify,
}

impl SidePanel {
    /// Returns its title.
    pub(crate) fn title(self) -> &'static str {
        let id = match self {
            Self::Patterns => CommandId::PatternsPanel,
            Self::Fill => CommandId::FillPanel,
            Self::Rules => CommandId::RulesPanel,
            Self::Notes => CommandId::NotesPanel,
            Self::Search => CommandId::SearchPanel,
            Self::Find => CommandId::FindPanel,
            Self::Identify => CommandId::Identify,
        };
        Command::with_id(id).label
    }
}

/// Which panels are open. At first none is.
#[derive(Clone, Copy, Default)]
pub(crate) struct OpenPanels {
    pub(crate) side: Option<SidePanel>,
    pub(crate) has_graph: bool,
}

/// The state that widgets show in one frame, and the messages that they send.
pub(crate) struct Controls<'a> {
    pub(crate) workbench: &'a Workbench,
    pub(crate) open_panels: OpenPanels,
    /// The scripts last run, the latest first.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) recent_scripts: &'a [std::path::PathBuf],
    pub(crate) messages: Vec<Message>,
}

impl<'a> Controls<'a> {
    /// Starts a frame, with no messages yet.
    pub(crate) fn new(workbench: &'a Workbench, open_panels: OpenPanels) -> Self {
        Self {
            workbench,
            open_panels,
            #[cfg(not(target_arch = "wasm32"))]
            recent_scripts: &[],
            messages: Vec::new(),
        }
    }

    /// Returns the tab shown.
    pub(crate) fn tab(&self) -> &'a Tab {
        self.workbench.tab()
    }

    /// Returns the theme's colours.
    pub(crate) fn palette(&self) -> Palette {
        self.workbench.appearance().theme.palette()
    }

    /// Sends a message to the app.
    pub(crate) fn send(&mut self, message: Message) {
        self.messages.push(message);
    }

    /// Sends an action to the workbench.
    pub(crate) fn act(&mut self, action: Action) {
        self.send(Message::Act(action));
    }

    /// Shows a command as a line of a menu.
    pub(crate) fn menu_item(&mut self, ui: &mut Ui, command: &Command) {
        let key = keys::names(command, ui.ctx()).into_iter().next();
        let key = key.filter(|_| !self.workbench.is_touch()).unwrap_or_default();
        let line = self.add(ui, command, Button::new((indent(), command.label)).shortcut_text(key));
        let line = line.accessible_name(command.label);
        let Some(is_on) = self.is_on(command) else { return };
        line.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_on, command.label));
        if is_on {
            let tick = [(8.0, 0.0), (11.5, 3.5), (18.0, -4.0)]
                .map(|(x, y)| line.rect.left_center() + vec2(x, y));
            ui.painter().line(tick.into(), (1.8, ui.visuals().text_color()));
        }
    }

    /// Shows a command as the button that `make` returns for its label.
    pub(crate) fn button(
        &mut self,
        ui: &mut Ui,
        id: CommandId,
        make: impl FnOnce(&'static str) -> Button<'static>,
    ) -> Response {
        let command = Command::with_id(id);
        let button = match self.is_on(command) {
            Some(is_on) => make(command.label).selected(is_on),
            None => make(command.label),
        };
        with_tooltip(self.add(ui, command, button), command)
    }

    /// Shows a command as a button with an icon.
    pub(crate) fn icon_button(&mut self, ui: &mut Ui, id: CommandId, icon: char) -> Response {
        let button = icon::button(ui, icon);
        self.button(ui, id, |_| button)
    }

    /// Says whether a command is on, if it is a switch.
    fn is_on(&self, command: &Command) -> Option<bool> {
        let OpenPanels { side, has_graph } = self.open_panels;
        match command.id {
            CommandId::PatternsPanel => Some(side == Some(SidePanel::Patterns)),
            CommandId::RulesPanel => Some(side == Some(SidePanel::Rules)),
            CommandId::GraphPanel => Some(has_graph),
            _ => command.is_on(self.workbench),
        }
    }

    /// Adds a button that runs a command.
    fn add(&mut self, ui: &mut Ui, command: &Command, button: Button<'_>) -> Response {
        let response = ui.add_enabled(command.is_enabled(self.workbench), button);
        if response.clicked() {
            self.send(Message::Run(command.id));
        }
        response
    }
}

/// Names a button after a command, and gives it a tooltip with the command's key.
pub(crate) fn with_tooltip(button: Response, command: &Command) -> Response {
    let button = button.accessible_name(command.label);
    match keys::names(command, &button.ctx).first() {
        Some(key) => button.on_hover_text(format!("{} ({key})", command.label)),
        None => button,
    }
}

/// Returns the room for a tick at the start of a menu's line.
pub(crate) fn indent() -> Atom<'static> {
    Atom::default().atom_size(vec2(12.0, 0.0))
}
