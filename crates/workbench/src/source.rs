//! Where a pattern can come from, and a small picture of it.

use std::path::PathBuf;
use std::sync::Arc;

use lifescope_core::format::{self, Loaded, ReadOptions};
use lifescope_core::library::{self, Entry};
use lifescope_core::picture::{Color, Theme};
use lifescope_core::{Board, Rule, Settings, source};

use crate::task::Task;
use crate::{Action, Runner, Workbench, readable, rule_name};

/// The largest file that is read just for a preview.
const LARGEST_PREVIEWED: u64 = 2 << 20;
/// The smallest cell size at which a preview has gaps between its cells.
const SMALLEST_GAPPED: i32 = 5;

/// Where a pattern comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// A file in any format.
    File(PathBuf),
    /// A built-in pattern.
    Entry(&'static Entry),
    /// The name and the bytes of a file that has no path, as a browser gives them.
    Upload(String, Arc<[u8]>),
    /// Pasted text in any format.
    Text(String),
    /// The apgcode of an object in a census, and the rule that it was found in.
    Object(String, Rule),
}

/// A small picture of a pattern, and a line about it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Preview {
    /// A square of pixels, row by row, or none if the pattern was not read.
    pub colors: Vec<Color>,
    /// Its size and rule, or why it was not read.
    pub caption: String,
}

/// Lists the built-in patterns that match some words, those named by them first, or else those
/// whose names are close.
pub fn find_patterns(words: &str) -> Vec<&'static Entry> {
    let (mut found, named) = (library::search(words), library::find(words));
    let words = words.trim().to_lowercase();
    found.sort_by_key(|&entry| (Some(entry) != named, !entry.name.to_lowercase().contains(&words)));
    if found.is_empty() { library::suggestions(&words) } else { found }
}

impl Source {
    /// Reads the pattern, onto `default_board` unless it names its own.
    pub(crate) fn load(
        &self,
        rule_folders: &[PathBuf],
        default_board: Board,
    ) -> Result<Loaded, String> {
        let mut options = ReadOptions::default();
        (options.rule_folders, options.default_board) = (rule_folders.into(), default_board);
        let loaded = match self {
            Self::File(path) => source::load_file(path, &options),
            Self::Entry(entry) => entry.load(&options),
            Self::Upload(name, bytes) => {
                format::read(bytes, &options).map_err(|error| error.within(name))
            }
            Self::Text(text) => format::read(text.as_bytes(), &options)
                .map_err(|error| error.within("the pasted text")),
            Self::Object(apgcode, rule) => {
                let mut loaded = Self::Text(apgcode.clone()).load(rule_folders, default_board)?;
                loaded.world =
                    loaded.world.with_rule(rule.clone()).map_err(|error| error.to_string())?;
                Ok(loaded)
            }
        };
        loaded.map_err(|error| error.to_string())
    }

    /// Reads the pattern, and draws it `side` pixels square.
    fn preview(&self, rule_folders: &[PathBuf], side: i32, theme: Theme) -> Preview {
        let without_picture =
            |caption: &str| Preview { colors: Vec::new(), caption: caption.into() };
        if let Self::File(path) = self
            && let Some(file) = path.metadata().ok().filter(|file| file.len() > LARGEST_PREVIEWED)
        {
            return without_picture(&format!("A file of {} MB", file.len() >> 20));
        }
        let Ok(Loaded { world, .. }) = self.load(rule_folders, Board::INFINITE) else {
            return without_picture("Not readable; open it to see why");
        };
        let bounds = world.pattern().bounds().unwrap_or_default();
        let [width, height] =
            [&bounds.width, &bounds.height].map(|side| readable(side.magnitude()));
        let caption = format!("{width} × {height}, {}", rule_name(world.rule()));
        let mut bench = Workbench::with_world(world, Settings::default(), Runner::Inline);
        bench.look.theme = theme;
        bench.act(Action::Resize([side; 2]));
        bench.camera.fit(lifescope_core::Rect::new(
            bounds.x - 1,
            bounds.y - 1,
            bounds.width + 2,
            bounds.height + 2,
        ));
        let scene = bench.scene(|color| color);
        let (cell, corner) =
            (bench.camera.cell_size() as i32, scene.rows.first().copied().unwrap_or_default());
        let pixel = |index| {
            let at = [index % side, index / side];
            let is_gap =
                cell >= SMALLEST_GAPPED && (0..2).any(|axis| (at[axis] - corner[axis]) % cell == 0);
            scene.color_at(at).filter(|_| !is_gap).unwrap_or(theme.palette().dead)
        };
        Preview { colors: (0..side * side).map(pixel).collect(), caption }
    }
}

/// The one file being read for a preview.
pub(crate) type Previewing = Option<(Source, Task<Preview>)>;

impl Workbench {
    /// Returns a picture of a pattern, `side` pixels square, or `None` until its file has been
    /// read.
    ///
    /// Files are read one at a time, so ask for one until it comes before asking for the next.
    pub fn preview(&mut self, source: &Source, side: u16) -> Option<Preview> {
        let (folders, theme) = (self.rule_folders.clone(), self.look.theme);
        if !matches!(source, Source::File(_)) {
            return Some(source.preview(&folders, side.into(), theme));
        }
        self.previewing.take_if(|(other, task)| other != source && task.poll().is_some());
        let (asked, task) = self.previewing.get_or_insert_with(|| {
            let wanted = source.clone();
            (
                source.clone(),
                self.runner.start(move |_| wanted.preview(&folders, side.into(), theme)),
            )
        });
        let preview = (asked == source).then(|| task.poll())??;
        self.previewing = None;
        Some(preview.unwrap_or_default())
    }
}
