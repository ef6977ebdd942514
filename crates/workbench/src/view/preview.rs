//! A small picture of a pattern, for a list of patterns.

use std::path::PathBuf;

use lifescope_core::analysis::{self, Kind};
use lifescope_core::picture::{Color, Theme};
use lifescope_core::{Limits, World};

use super::appearance::Appearance;
use super::camera::Camera;
use super::scene::{EarlierFrames, Scene};
use crate::names::{format_count, rule_name};
use crate::storage::source::Source;

/// The largest file, in bytes, that is read just for a preview.
const LARGEST_FILE: u64 = 2 << 20;
/// The smallest cell size at which a preview has gaps between its cells.
const SMALLEST_WITH_GAPS: i32 = 5;

/// The longest period that is looked for in an object of a census.
const LONGEST_PERIOD: u64 = 1024;

/// A small picture of a pattern, and a line about it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Preview {
    /// A square of pixels, row by row. It is empty if the pattern was not read.
    pub colors: Vec<Color>,
    /// The pattern's size and rule, an object's period and speed, or why it was not read.
    pub caption: String,
}

impl Preview {
    /// Reads a pattern, and draws it `side` pixels square.
    pub(crate) fn new(source: &Source, rule_folders: &[PathBuf], side: u16, theme: Theme) -> Self {
        let without_picture = |caption: String| Self { colors: Vec::new(), caption };
        if let Source::File(path) = source
            && let Some(file) = path.metadata().ok().filter(|file| file.len() > LARGEST_FILE)
        {
            return without_picture(format!("A file of {} MB", file.len() >> 20));
        }
        match source.load(rule_folders) {
            Ok(loaded) => {
                let preview = Self::of_world(&loaded.world, side.into(), theme);
                let motion = matches!(source, Source::Object(..)).then(|| motion_of(&loaded.world));
                Self { caption: motion.flatten().unwrap_or(preview.caption), ..preview }
            }
            Err(_) => without_picture("Not readable; open it to see why".into()),
        }
    }

    /// Draws a world `side` pixels square.
    fn of_world(world: &World, side: i32, theme: Theme) -> Self {
        let bounds = world.pattern().bounds().unwrap_or_default();
        let [columns, rows] =
            [&bounds.width, &bounds.height].map(|side| format_count(side.magnitude()));
        let caption = format!("{columns} × {rows}, {}", rule_name(world.rule()));
        let mut camera = Camera::showing(world);
        camera.resize([side; 2]);
        camera.fit(bounds.expanded(1));
        let appearance = Appearance { theme, ..Appearance::default() };
        let scene =
            Scene::new(world, &camera, appearance, &EarlierFrames::default(), None, |color| color);
        let cell = camera.cell_size() as i32;
        let corner = scene.rows.first().copied().unwrap_or_default();
        let pixel = |index| {
            let at = [index % side, index / side];
            let is_gap = cell >= SMALLEST_WITH_GAPS
                && !camera.shows_triangles()
                && (0..2).any(|axis| (at[axis] - corner[axis]) % cell == 0);
            scene.color_at(at).filter(|_| !is_gap).unwrap_or(theme.palette().dead)
        };
        Self { colors: (0..side * side).map(pixel).collect(), caption }
    }
}

/// Gives the period and the speed of an object, if they are quick to find.
fn motion_of(object: &World) -> Option<String> {
    let identity = analysis::identify_briefly(object, LONGEST_PERIOD, &Limits::default()).ok()?;
    Some(match (identity.kind, identity.period?) {
        (Kind::StillLife, _) => format!("still life, {} cells", object.pattern().population()),
        (Kind::Spaceship, period) => format!("period {period}, {}", identity.speed()?),
        (_, period) => format!("oscillator, period {period}"),
    })
}
