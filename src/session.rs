//! What the window and the terminal view start with.

use std::path::{Path, PathBuf};

use lifescope_core::format::Loaded;
use lifescope_core::{Board, Settings, World, quoted_path, source};
use lifescope_text::options::{EngineOptions, PatternOptions};
use lifescope_text::process::messages;
use lifescope_workbench::{Runner, Workbench, user_data_folder};

/// The cells that a session starts on.
enum Start {
    /// An empty board.
    Empty(World),
    /// A pattern that was read, with its file if it came from one.
    Read(Box<Loaded>, Option<PathBuf>),
}

/// The pattern and the options that the command line gives to the window or the terminal view.
pub struct Session {
    start: Start,
    settings: Settings,
    rule_folders: Vec<PathBuf>,
}

impl Session {
    /// Reads the pattern, or with none makes an empty board: 100×100, unless the options say.
    pub fn new(
        pattern: Option<&Path>,
        reading: &PatternOptions,
        engine: &EngineOptions,
    ) -> anyhow::Result<Self> {
        let start = match pattern {
            Some(script) if lifescope_scripting::is_script(script) => anyhow::bail!(
                "{0} is a script, and opening one never runs it\n\
                 help: use File > Run script, or: lifescope script {0}",
                quoted_path(script)
            ),
            Some(pattern) => {
                for script in lifescope_scripting::scripts_in(pattern) {
                    let script = quoted_path(script);
                    messages::note(format!(
                        "it holds a script; run it with: lifescope script {script}"
                    ));
                }
                let mut loaded = reading.open(pattern, Board::INFINITE)?;
                loaded.world = loaded.on_classic_board.take().unwrap_or(loaded.world);
                Start::Read(Box::new(loaded), pattern.is_file().then(|| pattern.into()))
            }
            None => Start::Empty(source::empty(&reading.read_options(Board::GRID)?)?),
        };
        Ok(Self { start, settings: engine.settings(), rule_folders: reading.rules.clone() })
    }

    /// Makes the workbench, with the user's preferences and autosave.
    pub fn start(&self, runner: Runner) -> Workbench {
        let mut workbench = match &self.start {
            Start::Empty(world) => {
                Workbench::with_world(world.clone(), None, self.settings, runner)
            }
            Start::Read(loaded, file) => {
                Workbench::with_loaded(loaded, file.as_deref(), self.settings, runner)
            }
        };
        workbench.set_rule_folders(self.rule_folders.clone());
        if let Some(folder) = user_data_folder() {
            workbench.use_folder(&folder);
        }
        workbench
    }
}
