//! Reads the commands that name cells and paste them, at the start or later.

use std::collections::HashMap;
use std::sync::Arc;

use lifescope_core::Transform;

use super::words::{Words, number};

/// LifeViewer's names for the ways to turn a pattern.
pub(super) const TURNS: [(&str, Transform); 8] = [
    ("IDENTITY", Transform::Identity),
    ("FLIP", Transform::RotateHalf),
    ("FLIPX", Transform::FlipX),
    ("FLIPY", Transform::FlipY),
    ("SWAPXY", Transform::Transpose),
    ("SWAPXYFLIP", Transform::AntiTranspose),
    ("RCW", Transform::RotateRight),
    ("RCCW", Transform::RotateLeft),
];
/// The names of the modes, in the order of their numbers.
#[rustfmt::skip]
const MODES: [&str; 16] = [
    "ZERO", "AND", "0010", "X", "DIFF", "Y", "XOR", "OR",
    "NOR", "XNOR", "NOTY", "1011", "NOTX", "1101", "NAND", "ONE",
];
/// The most cells on a side of some random cells.
pub(super) const LONGEST_RANDOM_SIDE: u64 = 4096;
/// The most waits between pastes that a script may have, with its recipes written out.
const MOST_WAITS: usize = 1_000_000;

/// Some cells, turned about (0, 0) and then moved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Snippet {
    /// The cells.
    pub cells: SnippetCells,
    /// How they are turned.
    pub turn: Transform,
    /// How far they are moved.
    pub at: [i64; 2],
    /// The generations that they are then run for.
    pub generations: u64,
}

/// Where a snippet's cells come from.
#[derive(Clone, Debug)]
pub enum SnippetCells {
    /// Run-length data, with no `!`.
    Data(Arc<str>),
    /// Random cells of a width and a height.
    Random([u32; 2]),
    /// The script's snippet with this index.
    Named(usize),
}

/// Some cells to add, and how and when.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Paste {
    /// The cells.
    pub snippet: Snippet,
    /// When they are added.
    pub schedule: Schedule,
    /// A truth table. From the highest of its four bits, it says whether a square has a cell
    /// afterwards if: neither the paste nor the board has one there, only the board, only the
    /// paste, or both.
    pub mode: u8,
}

impl Paste {
    /// The mode that replaces what is on the board.
    pub const COPY: u8 = 0b0011;
    /// The mode that adds to it.
    pub const OR: u8 = 0b0111;
}

/// When cells are added.
#[derive(Clone, Debug)]
pub enum Schedule {
    /// At some generations, in order.
    At(Arc<[u64]>),
    /// Again and again.
    Every {
        /// The generations from one time to the next.
        interval: u64,
        /// The first generation.
        first: u64,
        /// The last generation that it may be.
        last: u64,
        /// How far each time's cells are from those of the time before.
        delta: [i64; 2],
    },
}

impl Schedule {
    /// Returns its first generation from `generation` on.
    pub fn next_time(&self, generation: u64) -> Option<u64> {
        match *self {
            Self::At(ref times) => times.get(times.partition_point(|&it| it < generation)).copied(),
            Self::Every { interval, first, last, .. } => {
                let since = generation.saturating_sub(first).checked_next_multiple_of(interval)?;
                first.checked_add(since).filter(|&time| time <= last)
            }
        }
    }

    /// Returns how far the cells have moved by one of its generations.
    pub fn distance_at(&self, generation: u64) -> [i128; 2] {
        let Self::Every { interval, first, delta, .. } = *self else { return [0; 2] };
        delta.map(|by| i128::from(by) * i128::from((generation - first) / interval))
    }
}

/// Reads the commands that name and paste cells.
pub(super) struct PasteReader<'a> {
    pub(super) snippets: Vec<Snippet>,
    pub(super) pastes: Vec<Paste>,
    /// Whether a paste repeats after a list of waits. LifeViewer then makes it after those too.
    pub(super) has_stale_waits: bool,
    /// The index of the snippet with each name.
    names: HashMap<&'a str, usize>,
    /// The waits of the recipe with each name.
    recipes: HashMap<&'a str, Vec<u64>>,
    /// How many more waits may be read.
    waits_left: usize,
    /// The first generation of the pastes that follow.
    first: u64,
    /// Their later generations, each counted from the one before.
    waits: Vec<u64>,
    /// Their interval and last generation, if they repeat.
    repeat: Option<[u64; 2]>,
    delta: [i64; 2],
    mode: u8,
}

impl<'a> PasteReader<'a> {
    /// The commands that it reads.
    pub(super) const COMMANDS: [&'static str; 6] =
        ["RLE", "RECIPE", "PASTE", "PASTET", "PASTEDELTA", "PASTEMODE"];

    /// Starts with none, and with pastes made at generation 0.
    pub(super) fn new() -> Self {
        Self {
            snippets: Vec::new(),
            pastes: Vec::new(),
            has_stale_waits: false,
            names: HashMap::new(),
            recipes: HashMap::new(),
            waits_left: MOST_WAITS,
            first: 0,
            waits: Vec::new(),
            repeat: None,
            delta: [0; 2],
            mode: Paste::OR,
        }
    }

    /// Takes a command's arguments and obeys it, or returns `None` if it cannot.
    pub(super) fn obey(&mut self, command: &str, words: &mut Words<'a>) -> Option<()> {
        match command {
            "RLE" => {
                let name = words.any()?;
                let snippet =
                    self.take_snippet(words).filter(|_| !self.names.contains_key(name))?;
                self.names.insert(name, self.snippets.len());
                self.snippets.push(snippet);
            }
            "RECIPE" => {
                let name = words.any()?;
                let waits = std::iter::from_fn(|| words.count()).collect();
                self.recipes.entry(name).or_insert(waits);
            }
            "PASTE" => self.take_paste(words)?,
            "PASTET" if words.keyword("EVERY") => {
                let interval = words.count().filter(|&interval| interval > 0)?;
                self.first = words.count().unwrap_or(0);
                let last =
                    words.count().filter(|&last| last >= self.first.saturating_add(interval));
                self.repeat = Some([interval, last.unwrap_or(u64::MAX)]);
            }
            "PASTET" => {
                self.first = words.count()?;
                self.repeat = None;
                self.take_waits(words)?;
            }
            "PASTEDELTA" => self.delta = words.pair()?.map(|by| by as i64),
            _ => self.mode = take_mode(words)?,
        }
        Some(())
    }

    /// Takes the waits between pastes, each a number or the name of a recipe.
    fn take_waits(&mut self, words: &mut Words<'a>) -> Option<()> {
        self.waits.clear();
        while self.waits.len() <= self.waits_left {
            match words.count() {
                Some(wait) => self.waits.push(wait),
                None => match words.take(|name| self.recipes.get(name)) {
                    Some(recipe) => self.waits.extend(recipe),
                    None => return Some(()),
                },
            }
        }
        None
    }

    /// Takes a paste, and any repeats of it, each of which is further along x or y and later.
    fn take_paste(&mut self, words: &mut Words<'a>) -> Option<()> {
        let mut snippet = self.take_snippet(words)?;
        let schedule = self.schedule()?;
        self.has_stale_waits |= self.repeat.is_some() && !self.waits.is_empty();
        self.pastes.push(Paste { snippet: snippet.clone(), schedule, mode: self.mode });
        let Some(axis) = words.choice(&["XT", "YT"]) else { return Some(()) };
        while let Some([distance, wait]) = words.pair() {
            snippet.at[axis] = snippet.at[axis].checked_add(distance as i64)?;
            self.first = self.first.checked_add_signed(wait as i64)?;
            let schedule = Schedule::At([self.first].into());
            self.pastes.push(Paste { snippet: snippet.clone(), schedule, mode: self.mode });
        }
        Some(())
    }

    /// Returns the schedule of the next paste, unless the script has had too many waits.
    fn schedule(&mut self) -> Option<Schedule> {
        if let Some([interval, last]) = self.repeat {
            return Some(Schedule::Every { interval, first: self.first, last, delta: self.delta });
        }
        self.waits_left = self.waits_left.checked_sub(self.waits.len())?;
        let mut waits = self.waits.iter();
        let times =
            std::iter::successors(Some(self.first), |time| time.checked_add(*waits.next()?));
        Some(Schedule::At(times.collect()))
    }

    /// Takes some cells, and any place and turn that follow them.
    fn take_snippet(&self, words: &mut Words<'a>) -> Option<Snippet> {
        let (cells, generations) = self.take_cells(words)?;
        let place = [(); 2].map(|()| words.number());
        let at = place.map(|at| at.unwrap_or(0.0).floor() as i64);
        let turn = words.take(|word| {
            let (name, turn) = TURNS.into_iter().find(|it| it.0.eq_ignore_ascii_case(word))?;
            // With no place before it, LifeViewer takes a turn with a short name for more data.
            (place[0].is_some() || name.len() > "SWAPXY".len()).then_some(turn)
        });
        Some(Snippet { cells, turn: turn.unwrap_or(Transform::Identity), at, generations })
    }

    /// Takes random cells, a name, or data that may go on over several words. It also returns any
    /// generations that follow in square brackets.
    fn take_cells(&self, words: &mut Words<'a>) -> Option<(SnippetCells, u64)> {
        if words.keyword("RANDCELLS") {
            let mut side = || words.count().filter(|it| (1..=LONGEST_RANDOM_SIDE).contains(it));
            return Some((SnippetCells::Random([side()? as u32, side()? as u32]), 0));
        }
        let mut text = words.any()?.to_owned();
        while let Some(more) = words.take(|word| continues_data(word).then_some(word)) {
            text += more;
        }
        let bracketed = text.strip_suffix(']').and_then(|it| it.split_once('['));
        let (name, generations) = bracketed.unwrap_or((&text, "0"));
        let data = name.split('!').next().filter(|data| data.bytes().all(is_data_symbol));
        let cells = match self.names.get(name) {
            Some(&index) => SnippetCells::Named(index),
            None => SnippetCells::Data(data?.into()),
        };
        Some((cells, generations.parse().ok()?))
    }
}

/// Takes a mode, as a name, four bits or a number.
fn take_mode(words: &mut Words) -> Option<u8> {
    if words.keyword("COPY") {
        return Some(Paste::COPY);
    }
    let read = |word: &str| u8::from_str_radix(word, if word.len() == 4 { 2 } else { 10 }).ok();
    let named = words.choice(&MODES).map(|index| index as u8);
    named.or_else(|| words.take(read)).filter(|&mode| mode < 16)
}

/// Says whether a word is more run-length data, and not a number or a command.
fn continues_data(word: &str) -> bool {
    let is_command = word.bytes().all(|it| it.is_ascii_uppercase()) || word == "STATE1FIT";
    let data = word.split('!').next().unwrap_or(word);
    // A prefix such as `p` is data only before a state's letter.
    let is_prose =
        data.bytes().all(|it| it.is_ascii_lowercase()) && !data.trim_matches(['b', 'o']).is_empty();
    data.bytes().all(is_data_symbol) && !is_command && !is_prose && number(word).is_none()
}

/// Says whether a byte can be in run-length data.
fn is_data_symbol(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'b' | b'o'..=b'y' | b'.' | b'$')
}
