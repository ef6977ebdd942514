//! What the window and the terminal view start with.

use std::path::{Path, PathBuf};

use lifescope_core::{Board, Settings, World};
use lifescope_workbench::{Runner, Workbench, usual_folder};

use crate::options::{EngineOptions, PatternOptions};

/// The start of an interactive session.
pub struct Session {
    world: World,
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
        let world = match pattern {
            Some(pattern) => {
                let loaded = reading.open(pattern, Board::INFINITE)?;
                loaded.on_classic_board.unwrap_or(loaded.world)
            }
            None => {
                lifescope_core::format::read(
                    b"x = 0, y = 0\n!",
                    &reading.read_options(Board::GRID)?,
                )?
                .world
            }
        };
        Ok(Self { world, settings: engine.settings(), rule_folders: reading.rules.clone() })
    }

    /// Makes the workbench, with the user's preferences and autosave.
    pub fn start(&self, runner: Runner) -> Workbench {
        let mut bench = Workbench::with_world(self.world.clone(), self.settings, runner);
        bench.set_rule_folders(self.rule_folders.clone());
        if let Some(folder) = usual_folder() {
            bench.keep_in(&folder);
        }
        bench
    }
}
