//! Writes the generation that is shown as a pattern file, to copy or to open in the full page.

use lifescope_core::format::{self, Format, ReadOptions};
use lifescope_core::{BigInt, World};
use lifescope_workbench::Problem;
use lifescope_workbench::script::{
    Origins, with_camera_moved, with_labels_from_box, with_labels_moved, without_pastes,
};

use crate::player::Player;

/// The most cells that are written as RLE. A larger pattern is written as Macrocell.
const MOST_IN_RLE: u32 = 1_000_000;
/// The most memory in a pattern that is written at all.
const LARGEST_WRITTEN: usize = 16 << 20;

impl Player {
    /// Says whether the text that it was opened from is still the pattern that is shown.
    pub fn is_as_opened(&self) -> bool {
        self.age() == 0 && !self.differs_from_source
    }

    /// Returns the cells shown as a file, with their generation and their script. The pastes that
    /// have been made are among the cells, and only those still to come are in the script.
    pub fn text(&self) -> Result<String, Problem> {
        if self.world().pattern().memory() > LARGEST_WRITTEN {
            return Err(Problem::new("This generation is too large to take out of the viewer."));
        }
        let world = with_labels_moved(without_pastes(self.world().clone()), &self.origins.labels);
        if world.pattern().population() > MOST_IN_RLE.into() {
            return self
                .with_script_placed(world, |it| Ok(format::to_text(it, Format::Macrocell)?));
        }
        self.with_script_placed(with_labels_from_box(world), |it| {
            Ok(format::to_text(it, Format::Rle)?)
        })
    }

    /// Writes a world, with its camera and the pastes to come counted as a reader of it will.
    fn with_script_placed(
        &self,
        world: World,
        write: fn(&World) -> Result<String, Problem>,
    ) -> Result<String, Problem> {
        let text = write(&world)?;
        let loaded = format::read(text.as_bytes(), &ReadOptions::default())?;
        let origins = Origins::new(&loaded, [0; 2]);
        let shift = |axis: usize| (self.origins.camera[axis] - origins.camera[axis]).round() as i64;
        let world = with_camera_moved(world, &[0, 1].map(|axis| BigInt::from(shift(axis))));
        let pastes =
            self.run.pastes.iter().filter_map(|it| it.commands_after(self.age(), origins.pastes));
        let mut notes = world.notes().clone();
        notes.comments.extend(pastes.map(|commands| format!("[[ {commands} ]]")));
        write(&world.with_notes(notes))
    }
}
