//! What the window and the terminal view start with.

use std::path::{Path, PathBuf};

use lifescope_core::{Board, Settings, World, source};
use lifescope_text::options::{EngineOptions, PatternOptions};
use lifescope_workbench::{Runner, Workbench, user_data_folder};

/// The pattern and the options that the command line gives to the window or the terminal view.
pub struct Session {
    world: World,
    /// The file that the world came from, if it came from one.
    file: Option<PathBuf>,
    /// Whether the reader had anything to say, as when it left part of the file out.
    has_remarks: bool,
    /// The words of its LifeViewer script.
    script: Vec<String>,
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
        let (world, script, has_remarks) = match pattern {
            Some(pattern) => {
                let loaded = reading.open(pattern, Board::INFINITE)?;
                let has_remarks = !loaded.messages.is_empty();
                (loaded.on_classic_board.unwrap_or(loaded.world), loaded.script, has_remarks)
            }
            None => (source::empty(&reading.read_options(Board::GRID)?)?, Vec::new(), false),
        };
        let file = pattern.filter(|path| path.is_file()).map(PathBuf::from);
        Ok(Self {
            world,
            file,
            has_remarks,
            script,
            settings: engine.settings(),
            rule_folders: reading.rules.clone(),
        })
    }

    /// Makes the workbench, with the user's preferences and autosave.
    pub fn start(&self, runner: Runner) -> Workbench {
        let mut workbench =
            Workbench::with_world(self.world.clone(), self.file.as_deref(), self.settings, runner);
        workbench.set_rule_folders(self.rule_folders.clone());
        if let Some(file) = self.file.as_deref().filter(|_| !self.has_remarks) {
            workbench.allow_saving_to(file);
        }
        workbench.obey_script(&self.script);
        if let Some(folder) = user_data_folder() {
            workbench.use_folder(&folder);
        }
        workbench
    }
}
