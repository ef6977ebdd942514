//! Choosing a file: with the system's dialog, or with our own where the system has none.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Button, Label, RichText, ScrollArea, TextEdit, Ui, ViewportCommand, vec2};
use lifescope_workbench::{Action, Listed, Source, file_name, list_folder, typed_path};

use crate::App;
use crate::dialogs::{Dialog, focus_if_free, is_confirmed};
use crate::panels::Side;
use crate::purpose::Purpose;

/// A system dialog that is missing looks cancelled, but sooner than a person could cancel it.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

impl Purpose {
    /// Returns the dialog's title.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a pattern",
            Self::Save => "Save the pattern",
            Self::Export(_) => "Export to a file",
            Self::Browse => "Choose a folder of patterns",
        }
    }
}

/// What a file dialog starts with.
#[derive(Clone)]
pub(crate) struct Request {
    pub(crate) purpose: Purpose,
    pub(crate) folder: PathBuf,
    pub(crate) name: String,
}

/// What the system's dialog gave, and the time that it took.
type Answer = (Option<PathBuf>, Duration);

/// The system's file dialog, which runs on a thread so that the window goes on.
pub(crate) struct SystemDialog {
    ask: fn(Request) -> Option<PathBuf>,
    /// The request being answered.
    pending: Option<(Request, Receiver<Answer>)>,
}

impl SystemDialog {
    /// Wraps a function that shows the dialog and waits.
    pub(crate) fn new(ask: fn(Request) -> Option<PathBuf>) -> Self {
        Self { ask, pending: None }
    }
}

impl App {
    /// Asks the user for a file.
    pub(crate) fn choose(&mut self, purpose: Purpose) {
        let recent = self.bench.recent_files().first().and_then(|path| path.parent());
        let folder = recent.filter(|folder| folder.is_dir()).map(PathBuf::from);
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let request = Request { purpose, folder, name: purpose.file_name(&self.bench) };
        match &mut self.system_dialog {
            None => self.dialog = Some(Dialog::Choose(Chooser::new(request))),
            Some(SystemDialog { pending: Some(_), .. }) => {}
            Some(SystemDialog { ask, pending }) => {
                let (ask, context, (sender, answer)) =
                    (*ask, self.context.clone(), mpsc::channel());
                *pending = Some((request.clone(), answer));
                std::thread::spawn(move || {
                    let started = Instant::now();
                    let _ = sender.send((ask(request), started.elapsed()));
                    context.request_repaint();
                });
            }
        }
    }

    /// Takes in the file that has been chosen or dropped, if one has.
    pub(crate) fn tend_files(&mut self) {
        self.collect_choice();
        let dropped =
            self.context.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        match dropped {
            Some(path) if path.is_dir() => self.chosen(Purpose::Browse, path),
            Some(path) => self.chosen(Purpose::Open, path),
            None => {}
        }
    }

    /// Asks for the clipboard's text, which comes as an event.
    pub(crate) fn request_paste(&mut self) {
        self.context.send_viewport_cmd(ViewportCommand::RequestPaste);
    }

    /// Acts on the system dialog's answer, if it has given one.
    fn collect_choice(&mut self) {
        let Some(SystemDialog { pending, .. }) = &mut self.system_dialog else { return };
        let Some((path, taken)) = pending.as_ref().and_then(|asked| asked.1.try_recv().ok()) else {
            return;
        };
        let Some((request, _)) = pending.take() else { return };
        match path {
            Some(path) => self.chosen(request.purpose, path),
            None if taken < QUICKEST_CANCEL => {
                self.dialog = Some(Dialog::Choose(Chooser::new(request)))
            }
            None => {}
        }
    }

    /// Does with a file what it was chosen for.
    pub(crate) fn chosen(&mut self, purpose: Purpose, path: PathBuf) {
        match purpose {
            Purpose::Open => self.act(Action::Open(Source::File(path))),
            Purpose::Save => self.act(Action::Save(path)),
            Purpose::Export(_) => self.act(Action::Export(path)),
            Purpose::Browse => {
                self.bench.set_pattern_folder(path);
                (self.panels.side, self.panels.shelf.is_folder) = (Some(Side::Patterns), true);
            }
        }
    }
}

/// Our own file dialog.
pub(crate) struct Chooser {
    request: Request,
    listing: std::io::Result<Vec<Listed>>,
    /// The file that the user has been asked about replacing.
    doomed: Option<PathBuf>,
    is_new: bool,
}

impl Chooser {
    /// Starts in the request's folder.
    fn new(request: Request) -> Self {
        Self { listing: list_folder(&request.folder, ""), request, doomed: None, is_new: true }
    }

    /// Moves to another folder.
    fn enter(&mut self, folder: PathBuf) {
        *self = Self::new(Request {
            folder: folder.canonicalize().unwrap_or(folder),
            ..self.request.clone()
        });
    }

    /// Returns the path typed, which may start from the folder shown, the root or `~`.
    fn typed(&self) -> PathBuf {
        self.request.folder.join(typed_path(self.request.name.trim()))
    }

    /// Shows the dialog.
    pub(crate) fn show(&mut self, app: &mut App, ui: &mut Ui) {
        let purpose = self.request.purpose;
        ui.set_width(500.0_f32.min(ui.ctx().content_rect().width() - 60.0));
        ui.heading(purpose.title());
        ui.horizontal(|ui| {
            let parent = self.request.folder.parent().map(PathBuf::from);
            if ui.add_enabled(parent.is_some(), Button::new("Up")).clicked() {
                self.enter(parent.unwrap_or_default());
            }
            ui.add(
                Label::new(RichText::new(self.request.folder.to_string_lossy()).weak()).truncate(),
            );
        });
        let is_picked = ui.group(|ui| self.list(ui)).inner;
        let field =
            TextEdit::singleline(&mut self.request.name).hint_text("A name, or a whole path");
        let mut field = field.desired_width(f32::INFINITY).margin(4).show(ui);
        focus_if_free(&field.response.response.clone().accessible_name("File name"));
        if std::mem::take(&mut self.is_new) {
            // Typing then replaces the suggested name, and keeps its extension.
            let stem = self.request.name.chars().take_while(|&c| c != '.').count();
            field
                .state
                .cursor
                .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(stem))));
            field.state.store(ui.ctx(), field.response.id);
        }
        let path = self.typed();
        let is_doomed = self.doomed.as_ref() == Some(&path);
        if is_doomed {
            ui.colored_label(
                ui.visuals().error_fg_color,
                format!("{} is already there.", file_name(&path)),
            );
        }
        let verb = match purpose {
            _ if is_doomed => "Replace",
            Purpose::Open => "Open",
            Purpose::Save => "Save",
            Purpose::Export(_) => "Export",
            Purpose::Browse => "Choose",
        };
        let is_ready = purpose == Purpose::Browse || !self.request.name.trim().is_empty();
        if !(is_confirmed(ui, verb, is_ready) || is_picked) {
        } else if path.is_dir() && purpose != Purpose::Browse {
            self.request.name.clear();
            self.enter(path);
        } else if matches!(purpose, Purpose::Save | Purpose::Export(_))
            && path.exists()
            && !is_doomed
        {
            self.doomed = Some(path);
        } else {
            app.chosen(purpose, path);
            ui.close();
        }
    }

    /// Shows the folder's contents, and says whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let height = (ui.ctx().content_rect().height() - 260.0).clamp(60.0, 320.0);
        ui.set_height(height);
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        let Ok(listing) = &self.listing else {
            ui.weak("This folder cannot be read.");
            return false;
        };
        let mut clicked = None;
        ScrollArea::vertical().id_salt(&self.request.folder).auto_shrink(false).show_rows(
            ui,
            26.0,
            listing.len(),
            |ui, rows| {
                for listed in &listing[rows] {
                    let label =
                        format!("{}{}", listed.name, if listed.is_folder { "/" } else { "" });
                    let row = Button::selectable(listed.name == self.request.name, label)
                        .right_text("")
                        .truncate();
                    let row = ui.add(row.min_size(vec2(ui.available_width(), 26.0)));
                    if row.clicked() {
                        clicked = Some((listed.clone(), row.double_clicked()));
                    }
                }
            },
        );
        match clicked {
            Some((listed, _)) if listed.is_folder => self.enter(listed.path),
            Some((listed, is_double)) if self.request.purpose != Purpose::Browse => {
                return std::mem::replace(&mut self.request.name, listed.name.clone())
                    == listed.name
                    && is_double;
            }
            _ => {}
        }
        false
    }
}
