//! A world as an immutable Python object. Integers of any size cross as decimal text.

use std::path::PathBuf;
use std::time::Duration;

use lifescope_core::format::{self, Format, ReadOptions, WriteError};
use lifescope_core::listing::{self, Listed};
use lifescope_core::picture::{self, Kind, Style};
use lifescope_core::{self as core, BigInt, Cell, Pattern, Rect, Simulation, Transform};
use lifescope_core::{Explain, analysis, limits, parse_count, quoted_path, save, source};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::calls::{self, invalid, out_of_memory, refused};
use crate::remedies::wording;

/// Cells with their rule, board and generation.
#[pyclass(frozen, module = "lifescope._native")]
pub(crate) struct World(pub(crate) core::World);

/// What to open.
#[derive(FromPyObject)]
pub(crate) enum Source<'py> {
    /// A file's contents.
    Bytes(Bound<'py, PyBytes>),
    /// Whatever the command line takes as a pattern.
    Name(PathBuf),
}

/// A rule, a board, and folders to look in for a rule file.
type Setting = (Option<String>, Option<String>, Vec<PathBuf>);

/// Makes the options for reading from a setting; a seed and a density; and an entry, an order of
/// coordinates and a live mark.
fn read_options(
    world: Setting,
    chance: (Option<u64>, Option<f64>),
    reading: (Option<String>, Option<String>, Option<String>),
) -> PyResult<ReadOptions> {
    let (rule, board, rules) = world;
    let (entry, coordinates, alive) = reading;
    let mut options = ReadOptions::default();
    options.rule = rule;
    options.rule_folders = rules;
    options.entry = entry;
    (options.seed, options.density) = chance;
    options.alive = alive;
    options.board = board.map(|board| board.parse()).transpose().map_err(invalid)?;
    if let Some(name) = coordinates {
        let order = format::Coordinates::ALL.into_iter().find(|order| order.name() == name);
        options.coordinates =
            Some(order.ok_or_else(|| invalid(format!("{name:?} is not an order of coordinates")))?);
    }
    Ok(options)
}

/// Opens a pattern, and returns it with the notices about how it was read.
#[pyfunction]
pub(crate) fn load(
    py: Python<'_>,
    source: Source<'_>,
    world: Setting,
    chance: (Option<u64>, Option<f64>),
    reading: (Option<String>, Option<String>, Option<String>),
) -> PyResult<(World, Vec<String>)> {
    let options = read_options(world, chance, reading)?;
    let loaded = match source {
        Source::Bytes(bytes) => {
            let bytes = bytes.as_bytes();
            py.detach(|| format::read(bytes, &options))
        }
        Source::Name(name) => py.detach(|| source::load(name, &options)),
    };
    let loaded = loaded.map_err(refused)?;
    let notices = loaded.messages.iter().map(|notice| notice.as_line(wording)).collect();
    Ok((World(loaded.world), notices))
}

/// A pattern's label, the pattern unless it cannot be read, and the notices or the error.
type Labelled = (String, Option<World>, Vec<String>);

/// Opens every pattern in a folder, a zip or a file.
#[pyfunction]
pub(crate) fn load_all(
    py: Python<'_>,
    source: Source<'_>,
    world: Setting,
) -> PyResult<Vec<Labelled>> {
    let options = read_options(world, Default::default(), Default::default())?;
    let mut all = Vec::new();
    let mut add = |listed: Vec<Listed>| {
        for one in listed {
            let (world, notices) = match py.detach(|| one.load(&options)) {
                Ok(loaded) => (Some(World(loaded.world)), loaded.messages),
                Err(error) => (None, vec![error.explain()]),
            };
            all.push((one.label(), world, notices.iter().map(|it| it.as_line(wording)).collect()));
            py.check_signals()?;
        }
        PyResult::Ok(())
    };
    match source {
        Source::Bytes(bytes) => add(listing::in_bytes("text", bytes.as_bytes().into(), &options))?,
        Source::Name(name) => {
            let paths = if name.is_dir() { listing::in_folder(&name).patterns } else { vec![name] };
            paths.iter().try_for_each(|path| add(listing::in_argument(path, &options)))?
        }
    }
    Ok(all)
}

/// Makes a pattern with no cells.
#[pyfunction]
pub(crate) fn empty(world: Setting) -> PyResult<World> {
    let options = read_options(world, Default::default(), Default::default())?;
    source::empty(&options).map(World).map_err(refused)
}

/// Reads an integer.
fn integer(text: &str) -> PyResult<BigInt> {
    Some(text)
        .filter(|text| text.len() <= limits::DIGITS)
        .ok_or_else(|| invalid("that number is too large"))?
        .parse()
        .map_err(invalid)
}

/// Finds a format by its name.
fn format_named(name: &str) -> PyResult<Format> {
    let names = Format::ALL.map(Format::name).join(", ");
    let found = Format::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| invalid(format!("{name:?} is not a format; use one of {names}")))
}

/// Makes the exception for a failed write.
fn unwritten(error: WriteError) -> PyErr {
    match error {
        WriteError::Io(error) => error.into(),
        other => refused(other),
    }
}

impl World {
    /// Returns this world with other cells.
    fn with(&self, pattern: Pattern) -> PyResult<Self> {
        self.0.with_pattern(pattern).map(Self).map_err(refused)
    }

    /// Returns it with cells added or taken away. Its name, author and comments no longer apply then.
    pub(crate) fn edited(&self, pattern: Pattern) -> PyResult<Self> {
        let is_changed = pattern != *self.0.pattern();
        let world = self.with(pattern)?.0;
        Ok(Self(if is_changed { world.with_notes(Default::default()) } else { world }))
    }
}

#[pymethods]
impl World {
    /// Returns the population and the generation.
    fn counts(&self) -> [String; 2] {
        [self.0.pattern().population().to_string(), self.0.generation().to_string()]
    }

    /// Returns the rule, the board and the name.
    fn labels(&self) -> (String, String, Option<String>) {
        (self.0.rule().to_string(), self.0.board().to_string(), self.0.notes().name.clone())
    }

    /// Returns the bounding box as x, y, width and height.
    fn bounds(&self) -> Option<[String; 4]> {
        let Rect { x, y, width, height } = self.0.pattern().bounds()?;
        Some([x, y, width, height].map(|number| number.to_string()))
    }

    /// Returns one cell's state.
    fn get(&self, x: &str, y: &str) -> PyResult<u8> {
        Ok(self.0.pattern().get(integer(x)?, integer(y)?))
    }

    /// Says whether both have the same cells in the same place, rule and board.
    fn equals(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        a.board() == b.board() && a.rule() == b.rule() && a.pattern() == b.pattern()
    }

    /// Returns it some generations later.
    fn advance(
        &self,
        py: Python<'_>,
        count: &str,
        memory: Option<usize>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let count = parse_count(count).map_err(invalid)?;
        calls::interruptibly(py, calls::settings(memory, threads), |limits| {
            let mut run = Simulation::new(self.0.clone(), limits.settings);
            run.advance_within(&count, &limits).map_err(out_of_memory)?;
            Ok(Self(run.world()))
        })
    }

    /// Returns its identity as JSON, and in words.
    fn identify(
        &self,
        py: Python<'_>,
        limit: u64,
        memory: Option<usize>,
        seconds: Option<f64>,
    ) -> PyResult<(String, String, String)> {
        let time_limit = seconds.map_or(Duration::MAX, calls::duration);
        calls::interruptibly(py, calls::settings(memory, None), |limits| {
            analysis::identify_in_time(&self.0, limit, time_limit, &limits)
                .map(|identity| {
                    (identity.to_json(), identity.to_string(), identity.infobox(&self.0))
                })
                .map_err(out_of_memory)
        })
    }

    /// Returns it under another rule, and on the board that the rule's suffix names, if any. Also
    /// returns a notice if marks were dropped.
    fn with_rule(&self, rule: &str, folders: Vec<PathBuf>) -> PyResult<(Self, Option<String>)> {
        let (rule, board) = source::find_rule(rule, &folders).map_err(refused)?;
        let moved = board.map(|board| self.0.with_board(board)).transpose().map_err(refused)?;
        let (world, notice) =
            moved.as_ref().unwrap_or(&self.0).converted_to(rule).map_err(refused)?;
        Ok((Self(world), notice))
    }

    /// Returns it on another board.
    fn with_board(&self, board: &str) -> PyResult<Self> {
        self.0.with_board(board.parse().map_err(invalid)?).map(Self).map_err(refused)
    }

    /// Returns it moved.
    fn translated(&self, dx: &str, dy: &str) -> PyResult<Self> {
        self.with(self.0.pattern().translated(integer(dx)?, integer(dy)?))
    }

    /// Returns it under the transform with this place in `Transform::ALL`.
    fn transformed(&self, index: usize) -> PyResult<Self> {
        let transform = Transform::ALL[index % Transform::ALL.len()];
        let turned = self.0.tiling().turned(self.0.pattern(), transform);
        self.with(
            turned.ok_or_else(|| invalid("there are too many hexagons or triangles to turn"))?,
        )
    }

    /// Returns it with another's cells on top.
    fn overlaid(&self, other: &Self) -> PyResult<Self> {
        let [own, others] = [self, other].map(|it| it.0.rule());
        if own != others {
            return Err(invalid(format!(
                "cannot join a pattern in {own} to one in {others}\nhelp: give both the same rule, with with_rule()"
            )));
        }
        self.edited(self.0.pattern().overlaid(other.0.pattern()))
    }

    /// Returns it without the cells where another has some.
    fn without(&self, other: &Self) -> PyResult<Self> {
        self.edited(self.0.pattern().without(other.0.pattern()))
    }

    /// Returns the part within a rectangle.
    fn cropped(&self, area: [String; 4]) -> PyResult<Self> {
        let [x, y, width, height] = area.map(|number| integer(&number));
        self.edited(self.0.pattern().cropped(&Rect::new(x?, y?, width?, height?)))
    }

    /// Returns it with the cells of an array in place of its own, from (`x`, `y`).
    fn with_states(
        &self,
        py: Python<'_>,
        states: &[u8],
        width: usize,
        x: &str,
        y: &str,
    ) -> PyResult<Self> {
        let cell = |(index, &state): (usize, &u8)| Cell {
            x: (index % width) as i64,
            y: (index / width) as i64,
            state,
        };
        let pattern: Pattern =
            py.detach(|| states.iter().enumerate().filter(|it| *it.1 != 0).map(cell).collect());
        self.with(pattern.translated(integer(x)?, integer(y)?))
    }

    /// Returns the states in its bounding box, row by row.
    fn states(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let Rect { width, height, .. } = self.0.pattern().bounds().unwrap_or_default();
        let size = u32::try_from(&width * height)
            .ok()
            .filter(|&size| u64::from(size) <= 10 * limits::GRID_SQUARES);
        let (Some(size), Ok(width)) = (size, i64::try_from(width)) else {
            return Err(invalid("the array would have over a billion squares; take a slice first"));
        };
        Ok(py.detach(|| {
            let mut states = vec![0; size as usize];
            for cell in self.0.pattern().placed_at(0, 0).cells().into_iter().flatten() {
                states[(cell.y * width + cell.x) as usize] = cell.state;
            }
            states
        }))
    }

    /// Returns it as the text of a file, by default in a format that keeps everything.
    fn text(&self, py: Python<'_>, format: Option<&str>) -> PyResult<String> {
        let format = format.map_or_else(|| Ok(format::fullest(&self.0)), format_named)?;
        py.detach(|| format::to_text(&self.0, format)).map_err(unwritten)
    }

    /// Saves it as a pattern or a picture, by the format's name or else the path's extension.
    fn save(&self, py: Python<'_>, path: PathBuf, format: Option<&str>) -> PyResult<()> {
        if let (None, Some(kind)) = (format, Kind::of_path(&path)) {
            let bytes = self.draw(py, kind, Style::default())?;
            return Ok(save::replace_file(&path, |file| file.write_all(&bytes))?);
        }
        let unknown = || {
            let path = quoted_path(&path);
            invalid(format!("the extension of {path} names no format; pass format="))
        };
        let format =
            format.map_or_else(|| Format::from_path(&path).ok_or_else(unknown), format_named)?;
        py.detach(|| save::save(&self.0, &path, format)).map_err(unwritten)
    }

    /// Draws it as a PNG of at most `size` pixels.
    fn png(&self, py: Python<'_>, size: u32) -> PyResult<Vec<u8>> {
        let mut style = Style::default();
        style.size = size;
        self.draw(py, Kind::Png, style)
    }
}

impl World {
    /// Draws a picture.
    fn draw(&self, py: Python<'_>, kind: Kind, style: Style) -> PyResult<Vec<u8>> {
        calls::interruptibly(py, Default::default(), |limits| {
            let picture = picture::draw(&self.0, kind, &style, &limits);
            picture.map(|picture| picture.bytes).map_err(refused)
        })
    }
}
