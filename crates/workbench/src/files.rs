//! Opening, pasting, copying, saving and exporting. A failure leaves the work untouched.

use std::io::Write;
use std::path::PathBuf;

use lifescope_core::format::{self, Format, Loaded};
use lifescope_core::picture::{self, Kind, Style};
use lifescope_core::{BigUint, Board, Notes, World, save};

use crate::notice::Offer;
use crate::{Source, Workbench, file_name, readable};

/// The most live cells put on the clipboard.
const MOST_COPIED: u32 = 5_000_000;

impl Workbench {
    /// Sets the folders to look in for rule files, after a pattern's own.
    pub fn set_rule_folders(&mut self, folders: Vec<PathBuf>) {
        self.rule_folders = folders;
    }

    /// Returns the selection, or else everything, as RLE. If it cannot, a notice says why.
    pub fn copy(&mut self) -> Option<String> {
        let cells = self.selected_cells();
        let text = if cells.is_empty() {
            Err("There are no cells to copy.".into())
        } else if cells.population() > BigUint::from(MOST_COPIED) {
            Err("That is more than 5,000,000 cells, too many to copy. Save it instead.".into())
        } else {
            let loose =
                World::new(cells.placed_at(0, 0), self.world().rule().clone(), Board::INFINITE);
            let world = loose
                .or_else(|_| self.world().with_pattern(cells))
                .map_err(|error| error.to_string());
            world.and_then(|world| {
                format::to_text(&world, Format::Rle).map_err(|error| error.to_string())
            })
        };
        text.inspect_err(|problem| self.complain(problem)).ok()
    }

    /// Returns a name to save or export under, without an extension.
    pub fn suggested_name(&self) -> String {
        let name = self.world().notes().name.as_deref().unwrap_or_default().to_lowercase();
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let name = words.take(6).collect::<Vec<_>>().join("-");
        if name.is_empty() { "pattern".into() } else { name }
    }

    /// Opens a pattern. From the 100×100 grid it stays on the grid, unless it names its own board.
    pub(crate) fn open(&mut self, source: Source) {
        let (folders, is_on_grid) =
            (self.rule_folders.clone(), self.world().board() == Board::GRID);
        let read = source.clone();
        let work = move |_: &dyn Fn() -> bool| {
            let loaded = read.load(&folders, Board::INFINITE)?;
            if !is_on_grid || loaded.world.board() != Board::INFINITE {
                return Ok((loaded, true));
            }
            let bounds = loaded.world.pattern().bounds().unwrap_or_default();
            let is_small = bounds.width.max(bounds.height) <= 100.into();
            let on_grid = is_small.then(|| read.load(&folders, Board::GRID).ok()).flatten();
            Ok(on_grid.map_or((loaded, false), |loaded| (loaded, true)))
        };
        self.start_job("Opening", work, move |bench, (Loaded { world, notices, .. }, fits)| {
            if let Source::File(path) = &source {
                bench.note_recent(path);
            }
            if fits {
                bench.load_saved(world);
                return bench.pass_on(notices);
            }
            let bounds = world.pattern().bounds().unwrap_or_default();
            let [width, height] =
                [bounds.width, bounds.height].map(|side| readable(side.magnitude()));
            let text =
                format!("That pattern, {width} × {height}, doesn't fit on the 100×100 grid.");
            bench.tell(text, Some(Offer::Open(world, notices)));
        });
    }

    /// Shows a world that is also somewhere else, and so is not unsaved work.
    pub(crate) fn load_saved(&mut self, world: World) {
        self.saved = world.clone();
        self.load(world);
    }

    /// Shows a reader's or writer's notices, if there are any.
    pub(crate) fn pass_on(&mut self, notices: Vec<String>) {
        if !notices.is_empty() && self.notice.is_none() {
            self.tell(notices.join("\n"), None);
        }
    }

    /// Reads a pattern, and takes it up to be placed.
    pub(crate) fn place(&mut self, source: Source) {
        let folders = self.rule_folders.clone();
        let work = move |_: &dyn Fn() -> bool| source.load(&folders, Board::INFINITE);
        self.start_job("Reading", work, |bench, loaded| {
            bench.take_up(&loaded.world);
            bench.pass_on(loaded.notices);
        });
    }

    /// Saves the world in the format that the file's extension names, or as RLE if it has none.
    pub(crate) fn save(&mut self, mut path: PathBuf) {
        let format = match Format::from_path(&path) {
            Some(format) => format,
            None if path.extension().is_none() && !path.with_extension("rle").exists() => {
                path.set_extension("rle");
                Format::Rle
            }
            None => {
                let endings = Format::ALL.map(Format::extension).join(", .");
                return self.complain(format!("End the file's name in one of .{endings}."));
            }
        };
        let outlet = self.outlet.clone();
        let (world, label) = (self.world().clone(), format!("Saving {}", file_name(&path)));
        let work = move |is_cancelled: &dyn Fn() -> bool| {
            let write = |file: &mut dyn Write| save::write_as(&world, &path, format, file);
            outlet.put(&path, is_cancelled, write)?;
            Ok((world, path))
        };
        self.start_job(label, work, move |bench, (world, path)| {
            bench.note_recent(&path);
            let mut text = format!("Saved {}.", file_name(&path));
            if format.keeps_everything() {
                bench.saved = world;
            } else if format.omission(&world).is_some() {
                text += " That format holds no rule or board, but RLE does.";
            }
            bench.tell(text, None);
        })
        .is_saving = true;
    }

    /// Writes a picture of the selection or of everything, or else the populations as CSV.
    pub(crate) fn export(&mut self, path: PathBuf) {
        let kind = Kind::of_path(&path);
        if kind.is_none()
            && !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv"))
        {
            return self.complain("End the file's name in .png, .svg, .gif or .csv.");
        }
        let (world, style, csv) = (self.subject(), self.style(), self.timeline().csv());
        let (name, outlet) = (file_name(&path), self.outlet.clone());
        let label = format!("Exporting {name}");
        let work = move |is_cancelled: &dyn Fn() -> bool| {
            let drawn =
                kind.map(|kind| picture::draw(&world, kind, &style, &mut || is_cancelled()));
            let picture = drawn.transpose().map_err(|error| error.to_string())?;
            let bytes = picture.as_ref().map_or(csv.as_bytes(), |picture| &picture.bytes);
            outlet.put(&path, is_cancelled, |file| file.write_all(bytes))?;
            Ok(picture.map(|picture| format!(": {picture}")).unwrap_or_default())
        };
        self.start_job(label, work, move |bench, about| {
            bench.tell(format!("Exported {name}{about}."), None)
        });
    }

    /// Returns a picture's style, which follows the look and the speed.
    fn style(&self) -> Style {
        let mut style = Style::default();
        (style.theme, style.grid, style.settings) =
            (self.look.theme, self.look.grid, self.settings);
        style.rate = self.speed.rate().unwrap_or(u32::MAX).min(50);
        style.crop = self.world().board() == Board::GRID || self.selection().is_some();
        style
    }

    /// Returns the selection as a world of its own, or else the whole world.
    pub(crate) fn subject(&self) -> World {
        let selected =
            self.selection().and_then(|_| self.world().with_pattern(self.selected_cells()).ok());
        selected.map_or_else(|| self.world().clone(), |part| part.with_notes(Notes::default()))
    }
}
