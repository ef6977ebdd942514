//! Works out the cells that a script pastes, and combines them with a board's as LifeViewer does.

use std::fmt::Write;

use lifescope_core::format::{self, ReadOptions};
use lifescope_core::random::{self, Symmetry};
use lifescope_core::{
    BigInt, Board, Cell, Lattice, Limits, Marks, Pattern, Rect, Rule, Simulation, World,
};
use lifescope_workbench::script::{self, Schedule, Script, Snippet, SnippetCells};

use crate::soup::Generator;

/// A rule under which data may have any state.
const EVERY_STATE: &str = "/2/256";
/// The most squares in a paste whose mode fills empty ones.
const MOST_FILLED: i64 = 1 << 26;
/// The mode that gives every square state 1.
const ONE: u8 = 0b1111;

/// Some cells and their rectangle, which may have a dead margin.
#[derive(Clone)]
struct Piece {
    cells: Pattern,
    area: Rect,
}

/// A paste whose cells are ready, and in their place on the board.
pub(crate) struct Paste {
    pub(crate) schedule: Schedule,
    piece: Piece,
    mode: u8,
    /// Each state that the paste has, with the squares that have it. Where the mode fills empty
    /// squares, that includes state 0.
    layers: Vec<(u8, Pattern)>,
}

/// Works out a script's pastes.
pub(crate) struct PasteMaker<'a> {
    pub(crate) script: &'a Script,
    pub(crate) world: &'a World,
    /// The square that they count from.
    pub(crate) origin: [i64; 2],
    pub(crate) generator: Generator,
    pub(crate) limits: &'a Limits<'a>,
}

impl PasteMaker<'_> {
    /// Lists the pastes, with `None` for each that is malformed or beyond the limits.
    pub(crate) fn make_all(mut self) -> Vec<Option<Paste>> {
        let mut named = Vec::new();
        for snippet in &self.script.snippets {
            named.push(self.piece(snippet, &named));
        }
        self.script.pastes.iter().map(|paste| self.paste(paste, &named)).collect()
    }

    /// Works out one paste.
    fn paste(&mut self, paste: &script::Paste, named: &[Option<Piece>]) -> Option<Paste> {
        let piece = self.piece(&paste.snippet, named)?.translated(self.origin.map(BigInt::from));
        let layer = |state| (state, piece.cells.map_states(|it| u8::from(it == state)));
        let mut layers: Vec<_> = (1..=piece.cells.highest_state()).map(layer).collect();
        layers.retain(|(_, squares)| !squares.is_empty());
        if combined(self.world.rule(), paste.mode, 0, 0) != 0 {
            layers.push((0, filled(&piece.area)?.without(&piece.cells)));
        }
        Some(Paste { schedule: paste.schedule.clone(), piece, mode: paste.mode, layers })
    }

    /// Works out a snippet's cells, given those of the named ones before it.
    fn piece(&mut self, snippet: &Snippet, named: &[Option<Piece>]) -> Option<Piece> {
        if self.limits.should_stop() {
            return None;
        }
        let rule = self.world.rule();
        let Piece { cells, area } = match &snippet.cells {
            SnippetCells::Data(data) => read_data(data, rule)?,
            SnippetCells::Named(index) => named[*index].clone()?,
            SnippetCells::Random(size) => {
                let density = self.script.soup.density;
                Piece::around(self.generator.fill(*size, density, highest_state(rule)))
            }
        };
        let corners = Pattern::new().with_cell(area.x.clone(), area.y.clone(), 1);
        let corners = corners.with_cell(area.right() - 1, area.bottom() - 1, 1);
        let area = corners.transformed(snippet.turn).bounds()?;
        let turned = Piece { cells: cells.transformed(snippet.turn), area };
        let piece = turned.translated(snippet.at.map(BigInt::from));
        if snippet.generations == 0 {
            Some(piece)
        } else {
            self.evolved(piece, snippet.generations)
        }
    }

    /// Runs some cells in the middle of an empty board, and moves what they become back again.
    fn evolved(&self, piece: Piece, generations: u64) -> Option<Piece> {
        let rule = self.world.rule();
        let Rect { x, y, width, height } = &piece.area;
        let centre = i64::from(rule.lattice() == Lattice::Blocks);
        let shift = [centre - x - width / 2, centre - y - height / 2];
        let cells = piece.clone().translated(shift.clone()).cells;
        let on = |board| World::new(cells.clone(), rule.clone(), board).ok();
        let world = on(self.world.board()).or_else(|| on(Board::INFINITE))?;
        let mut simulation = Simulation::new(world, self.limits.settings);
        simulation.advance_within(&generations.into(), self.limits).ok()?;
        let cells = simulation.world().pattern().map_states(|state| reversed(rule, state));
        Some(Piece::around(cells).translated(shift.map(|by| -by)))
    }
}

impl Piece {
    /// Takes some cells with no margin.
    fn around(cells: Pattern) -> Self {
        Self { area: cells.bounds().unwrap_or_default(), cells }
    }

    /// Returns it moved by some columns and rows.
    fn translated(self, [dx, dy]: [BigInt; 2]) -> Self {
        let area = Rect { x: self.area.x + &dx, y: self.area.y + &dy, ..self.area };
        Self { cells: self.cells.translated(dx, dy), area }
    }
}

impl Paste {
    /// Returns some cells with it made on them, at one of its generations.
    pub(crate) fn applied(&self, onto: &Pattern, rule: &Rule, generation: u64) -> Pattern {
        let [dx, dy] = self.schedule.distance_at(generation);
        let Piece { cells, area } = self.piece.clone().translated([dx.into(), dy.into()]);
        let beneath = onto.cropped(&area);
        let outcome = |pasted, found| combined(rule, self.mode, pasted, found);
        let mut inside = beneath.without(&cells).map_states(|found| outcome(0, found));
        for (state, squares) in &self.layers {
            let squares = squares.translated(dx, dy);
            let occupied = beneath.without(&beneath.without(&squares));
            inside = inside.overlaid(&occupied.map_states(|found| outcome(*state, found)));
            inside = inside.overlaid(&squares.without(&beneath).map_states(|_| outcome(*state, 0)));
        }
        onto.erased(&area).overlaid(&inside)
    }

    /// Writes the commands that make it after `age`, in a script that starts at that generation and
    /// counts from `origin`. It returns `None` if it is over by then.
    pub(crate) fn commands_after(&self, age: u64, origin: [i64; 2]) -> Option<String> {
        let next = self.schedule.next_time(age.checked_add(1)?)?;
        let mut text = format!("PASTEMODE {:04b} PASTET", self.mode);
        match &self.schedule {
            Schedule::At(times) => {
                let mut previous = age;
                for &time in times.iter().filter(|&&time| time > age) {
                    write!(text, " {}", time - previous).ok()?;
                    previous = time;
                }
            }
            Schedule::Every { interval, last, .. } if last - next < *interval => {
                write!(text, " {}", next - age).ok()?
            }
            Schedule::Every { interval, last, delta: [dx, dy], .. } => {
                let end =
                    if *last == u64::MAX { String::new() } else { format!(" {}", last - age) };
                write!(text, " EVERY {interval} {}{end} PASTEDELTA {dx} {dy}", next - age).ok()?
            }
        }
        let [dx, dy] = self.schedule.distance_at(next);
        let Rect { x, y, .. } = &self.piece.area;
        let data = write_data(&self.piece)?;
        Some(format!("{text} PASTE {data} {} {}", x + dx - origin[0], y + dy - origin[1]))
    }
}

/// Returns the highest state that a rule has.
pub(crate) fn highest_state(rule: &Rule) -> u8 {
    (rule.states() - 1) as u8
}

/// Converts between a state and its place in LifeViewer's memory, which has a Generations rule's
/// states in reverse order.
fn reversed(rule: &Rule, state: u8) -> u8 {
    if rule.has_dying_states() && state > 0 { highest_state(rule) - state + 1 } else { state }
}

/// Returns the state that a mode leaves on a square, from the state that is pasted there and the one
/// that is found.
fn combined(rule: &Rule, mode: u8, pasted: u8, found: u8) -> u8 {
    let truth = mode >> (3 - 2 * (pasted & 1) - (found & 1)) & 1;
    let is_copy = mode == script::Paste::COPY;
    match rule.marks() {
        // Copying never erases here, and a mark stays unless its cell is born or dies.
        Some(Marks::History | Marks::Super) if is_copy && pasted == 0 => found,
        Some(Marks::History | Marks::Super) if is_copy => pasted,
        Some(Marks::History | Marks::Super) if truth == found & 1 => found,
        Some(Marks::History) if truth == 0 => 2,
        Some(Marks::History | Marks::Super) => truth,
        Some(Marks::Investigator) if mode == script::Paste::OR && pasted > 0 => pasted,
        _ if rule.has_dying_states() => match reversed(rule, pasted) {
            stored if stored == found && !is_copy => found,
            stored => reversed(rule, bitwise(mode, stored, found, highest_state(rule))),
        },
        _ if rule.states() > 2 || rule.rule_file().is_some() => {
            bitwise(mode, pasted, found, highest_state(rule))
        }
        _ if pasted == 0 && found == 0 => 0,
        _ => truth,
    }
}

/// Applies a mode to the bits of two states. The opposite of a state is `highest` minus it.
fn bitwise(mode: u8, pasted: u8, found: u8, highest: u8) -> u8 {
    let opposite = |state: u8| highest.saturating_sub(state);
    let state = match mode {
        0b0000 => 0,
        0b0001 => pasted & found,
        0b0010 => pasted & opposite(found),
        0b0011 => pasted,
        0b0100 => opposite(pasted) & found,
        0b0101 => found,
        0b0110 => pasted ^ found,
        0b0111 => pasted | found,
        0b1011 => pasted | opposite(found),
        0b1101 => opposite(pasted) | found,
        ONE => 1,
        _ => opposite(bitwise(ONE - mode, pasted, found, highest)),
    };
    state.min(highest)
}

/// Reads run-length data, whose rectangle has all the dead cells and empty rows that it lists.
fn read_data(data: &str, rule: &Rule) -> Option<Piece> {
    let last_row = if data.is_empty() || data.ends_with('$') { "." } else { "" };
    let text = format!("x = 0, y = 0, rule = {EVERY_STATE}\n{data}{last_row}!");
    let loaded = format::read(text.as_bytes(), &ReadOptions::default()).ok()?;
    let [width, height] = loaded.data_size?;
    let highest = highest_state(rule);
    let cells = loaded.world.pattern();
    let fits = highest == 1 || cells.highest_state() <= highest;
    let area = Rect::new(0, 0, width, height);
    fits.then(|| Piece { cells: cells.map_states(|state| state.min(highest)), area })
}

/// Writes some cells as run-length data that spans their whole rectangle.
fn write_data(Piece { cells, area }: &Piece) -> Option<String> {
    let [left, top, width, height] = area.to_i64()?;
    let run = |count: i64, symbol: char| match count {
        ..=0 => String::new(),
        1 => symbol.into(),
        _ => format!("{count}{symbol}"),
    };
    let mut data = String::new();
    let mut at = [left, top];
    for Cell { x, y, state } in cells.cells()? {
        data += &run(y - at[1], '$');
        data += &run(x - if y == at[1] { at[0] } else { left }, '.');
        data.extend((state > 24).then(|| char::from(b'o' + (state - 1) / 24)));
        data.push(char::from(b'A' + (state - 1) % 24));
        at = [x + 1, y];
    }
    data += &run(left + width - at[0], '.');
    Some(data + &run(top + height - 1 - at[1], '$') + "!")
}

/// Returns a cell on every square of a rectangle, unless it is very large.
fn filled(area: &Rect) -> Option<Pattern> {
    let [x, y, width, height] = area.to_i64()?;
    let fill = || random::fill(width as u32, height as u32, 1.0, Symmetry::C1, 0).placed_at(x, y);
    (width.saturating_mul(height) <= MOST_FILLED).then(fill)
}
