//! How the window offers, starts and ends a script, and takes back what one did.

use std::path::{Path, PathBuf};
use std::time::Duration;

use eframe::egui::{Context, Ui};
use lifescope_core::{Board, World, printable, quoted_path};
use lifescope_scripting::{
    Ending, Frame, Preferences, ScriptError, Setup, golly_folder, is_script, scripts_in,
};
use lifescope_workbench::{Action, Notice, Source, TabContents, TabsChange};

use super::App;
use crate::dialogs::Dialog;
use crate::message::ScriptFile;
use crate::script::ScriptView;

/// The most runs whose changes to several tabs can be undone together.
const MOST_CHANGES: usize = 20;
/// How often a running script is looked at, even if it has no news.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// What the window knows of scripts.
#[derive(Default)]
pub(super) struct Scripts {
    pub(super) running: Option<ScriptView>,
    preferences: Preferences,
    /// The folder that those are stored in, if they are.
    folder: Option<PathBuf>,
    /// The changes that scripts have made to several tabs at once, the latest last.
    changes: Vec<TabsChange>,
}

impl Scripts {
    /// Lists the scripts last run, the latest first.
    pub(super) fn recent(&self) -> &[PathBuf] {
        &self.preferences.recent
    }

    /// Returns the title that a running script has given the window.
    pub(super) fn title(&self) -> Option<String> {
        Some(printable(&self.running.as_ref()?.run.title()?))
    }
}

impl App {
    /// Keeps the recent scripts, and what scripts store, in a folder.
    pub(crate) fn use_script_folder(&mut self, folder: PathBuf) {
        self.scripts.preferences = Preferences::read(&folder);
        self.scripts.folder = Some(folder);
    }

    /// Says whether a script is running.
    pub fn is_running_script(&self) -> bool {
        self.scripts.running.is_some()
    }

    /// Offers the scripts in the files that the window has started with.
    pub(crate) fn offer_opened_scripts(&mut self) {
        let files = self.workbench.tabs().iter().filter_map(|tab| tab.file().map(PathBuf::from));
        self.offer_scripts(files.collect());
    }

    /// Does the part of an action that concerns scripts, and returns what is left of it.
    pub(super) fn act_on_scripts(&mut self, action: Action) -> Option<Action> {
        let sources = match &action {
            Action::Open(source) => std::slice::from_ref(source),
            Action::OpenAll(sources) => sources,
            _ => &[],
        };
        let files = sources.iter().filter_map(path_of).map(PathBuf::from);
        if let Some(view) = &self.scripts.running {
            files.for_each(|path| view.run.send_event(format!("file {}", path.display())));
            return None;
        }
        self.offer_scripts(files.collect());
        let is_pattern = |source: &Source| !path_of(source).is_some_and(is_script);
        let mut changes = self.scripts.changes.iter_mut().rev();
        match action {
            Action::Open(source) => is_pattern(&source).then_some(Action::Open(source)),
            Action::OpenAll(all) => {
                Some(Action::OpenAll(all.into_iter().filter(is_pattern).collect()))
            }
            Action::Undo | Action::Redo
                if changes.any(|it| self.workbench.reverse(it, &action)) =>
            {
                None
            }
            other => Some(other),
        }
    }

    /// Does with a file or a folder what it was chosen for.
    pub(super) fn use_script_file(&mut self, purpose: ScriptFile, path: &Path) {
        match (purpose, &mut self.scripts.running) {
            (ScriptFile::Asked(_), Some(view)) => view.answer_file(Some(path)),
            (ScriptFile::Asked(_), None) => {}
            (ScriptFile::ToRun, _) if scripts_in(path).is_empty() => self.start_script(path),
            (ScriptFile::ToRun, _) => self.offer_scripts(vec![path.into()]),
            (ScriptFile::Golly, _) => self.use_golly(path),
        }
    }

    /// Pauses the open work, and starts a script on a copy of it.
    pub(super) fn start_script(&mut self, script: &Path) {
        if self.is_running_script() {
            return;
        }
        self.workbench.act_or_notify(Action::Pause);
        self.workbench.act_or_notify(Action::Dismiss);
        self.workbench.autosave_now();
        if is_script(script) {
            self.change_preferences(|it| it.add_recent(script));
        }
        let setup = Setup {
            settings: self.workbench.settings(),
            rule_folders: self.workbench.rule_folders().into(),
            data_folder: self.scripts.folder.clone(),
            golly: self.scripts.preferences.golly.clone(),
            default_board: Some(Board::GRID),
            ..Setup::default()
        };
        let frame = Frame {
            tabs: self.workbench.contents().into_iter().map(off_empty_grid).collect(),
            shown: self.workbench.tab_index(),
            appearance: self.workbench.appearance(),
            colors: None,
        };
        match ScriptView::start(script, frame, setup, &self.context) {
            Ok(view) => self.scripts.running = Some(view),
            Err(error) => {
                self.show_script_error(format!("It could not be started: {error}"), false)
            }
        }
    }

    /// Shows the script that is running, and says whether there is one. If it has just ended, its
    /// changes are made to the tabs.
    pub(super) fn show_script(&mut self, ui: &mut Ui) -> bool {
        self.take_script_work();
        let Some(view) = &mut self.scripts.running else { return false };
        let is_choosing_file = self.dialog.is_some() || self.platform.is_asking();
        if !is_choosing_file {
            view.answer_file(None);
        }
        let mut messages = Vec::new();
        let request = view.poll(&self.context);
        messages.extend(request.and_then(|it| self.platform.ask(it, &self.context)));
        messages.extend(view.show(ui, &mut self.panels, self.dialog.is_some()));
        self.workbench.tick(Duration::from_secs_f64(ui.input(|input| input.time)));
        messages.extend(self.platform.poll(&self.context, &mut self.workbench));
        self.show_widgets(|controls, _, dialog| {
            dialog.take_if(|dialog| dialog.show(controls, ui.ctx()).should_close());
        });
        self.handle(messages);
        self.context.request_repaint_after(POLL_INTERVAL);
        true
    }

    /// Autosaves a script's work while the window is minimised or covered, and so gets no frames.
    pub(super) fn autosave_hidden_script(&mut self, context: &Context) {
        let is_hidden = context.input(|input| input.viewport().visible() == Some(false));
        if is_hidden && self.is_running_script() {
            if self.take_script_work() {
                self.workbench.autosave_now();
            }
            context.request_repaint_after(POLL_INTERVAL);
        }
    }

    /// Takes the work of a script that has ended, or a draft of it that is due to be autosaved. Says
    /// whether there was either.
    fn take_script_work(&mut self) -> bool {
        let Some(view) = &mut self.scripts.running else { return false };
        if let Some(ending) = view.run.take_ending() {
            self.end_script(ending);
            return true;
        }
        let Some(draft) = view.run.take_draft() else { return false };
        self.workbench.autosave_drafts(&view.before, &draft.tabs, draft.shown);
        true
    }

    /// Stops any script, waits for it, and keeps what it has done.
    pub(super) fn end_script_now(&mut self) {
        while let Some(view) = &mut self.scripts.running {
            view.run.stop();
            match view.run.take_ending() {
                Some(ending) => self.end_script(ending),
                None => std::thread::sleep(Duration::from_millis(5)),
            }
        }
    }

    /// Makes a script's changes to the tabs, and says how it ended.
    fn end_script(&mut self, ending: Ending) {
        let Some(view) = self.scripts.running.take() else { return };
        let frame = view.run.frame();
        let changes = &mut self.scripts.changes;
        changes.extend(self.workbench.set_contents(&view.before, &frame.tabs, frame.shown));
        changes.drain(..changes.len().saturating_sub(MOST_CHANGES));
        view.run.take_copied().into_iter().for_each(|text| self.context.copy_text(text));
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::File(_)));
        let status = view.run.status();
        match ending {
            Ending::Finished if status.trim().is_empty() => {}
            Ending::Finished => self.workbench.notify(Notice::info(status.trim())),
            Ending::Stopped => self.workbench.notify(Notice::info("The script was stopped.")),
            Ending::Failed(error) => self.dialog = Some(Dialog::ScriptError(error)),
        }
    }

    /// Lists those of some files that are scripts, and the scripts in those that are zips, for the
    /// user to choose from.
    fn offer_scripts(&mut self, files: Vec<PathBuf>) {
        let scripts_of =
            |file: PathBuf| if is_script(&file) { vec![file] } else { scripts_in(&file) };
        let scripts: Vec<PathBuf> = files.into_iter().flat_map(scripts_of).collect();
        if !scripts.is_empty() {
            self.dialog = Some(Dialog::Scripts(scripts));
        }
    }

    /// Remembers the copy of Golly that a folder is in, and offers the script that needed it.
    fn use_golly(&mut self, folder: &Path) {
        let Some(golly) = golly_folder(folder) else {
            let cause = "is not a copy of Golly, which has the folders Scripts and Patterns.";
            return self.show_script_error(format!("{} {cause}", quoted_path(folder)), true);
        };
        self.change_preferences(|it| it.golly = Some(golly.clone()));
        self.offer_scripts(self.scripts.recent().iter().take(1).cloned().collect());
    }

    /// Opens the dialog that says why a script cannot run.
    fn show_script_error(&mut self, message: String, needs_golly: bool) {
        self.dialog = Some(Dialog::ScriptError(ScriptError { message, needs_golly }));
    }

    /// Makes a change to what is remembered about scripts, here and in the folder.
    fn change_preferences(&mut self, change: impl Fn(&mut Preferences)) {
        change(&mut self.scripts.preferences);
        if let Some(Err(error)) =
            self.scripts.folder.as_ref().map(|it| Preferences::update(it, change))
        {
            self.workbench.notify(Notice::info(format!("That could not be remembered: {error}.")));
        }
    }
}

/// Returns the path of a source that is a file.
fn path_of(source: &Source) -> Option<&Path> {
    if let Source::File(path) = source { Some(path) } else { None }
}

/// Moves a tab to the infinite plane, which scripts expect, if it is still the empty grid that the
/// window starts with.
fn off_empty_grid(mut tab: TabContents) -> TabContents {
    let worlds = [&mut tab.start, &mut tab.last_edit, &mut tab.world];
    let is_empty_grid = |it: &World| it.board() == Board::GRID && it.pattern().is_empty();
    if worlds.iter().all(|world| is_empty_grid(world)) {
        for world in worlds {
            *world = world.with_board(Board::INFINITE).unwrap_or_else(|_| world.clone());
        }
    }
    tab
}
