//! The cells that a script adds, at the start or later.

use std::collections::HashMap;

use lifescope_core::format::{self, ReadOptions};
use lifescope_core::{Pattern, Rect, Rule, Transform, World};

use super::words::Words;

/// The most generations that a pasted pattern may be run for first.
const LONGEST_RUN: u64 = 10_000;
/// LifeViewer's names for the ways to turn a pattern.
const TURNS: [(&str, Transform); 8] = [
    ("IDENTITY", Transform::Identity),
    ("FLIP", Transform::RotateHalf),
    ("FLIPX", Transform::FlipX),
    ("FLIPY", Transform::FlipY),
    ("SWAPXY", Transform::Transpose),
    ("SWAPXYFLIP", Transform::AntiTranspose),
    ("RCW", Transform::RotateRight),
    ("RCCW", Transform::RotateLeft),
];

/// How a paste combines with the cells in its rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PasteMode {
    /// Its live cells are added.
    #[default]
    Or,
    /// It replaces all of them.
    Copy,
    /// Its live cells are added, except that they cancel those that they land on.
    Xor,
    /// Only those that its live cells land on stay.
    And,
}

impl PasteMode {
    /// Returns a pattern with some cells placed on it. Under a rule with marks, only live cells and
    /// fixtures count: trails and labels go beneath them, and a marked square stays marked.
    pub(crate) fn combine(self, onto: &Pattern, cells: &Pattern, rule: &Rule) -> Pattern {
        self.combine_within(&cells.bounds().unwrap_or_default(), onto, cells, rule)
    }

    /// Does the same, where the cells' rectangle is `area` and may have a dead margin.
    pub(crate) fn combine_within(
        self,
        area: &Rect,
        onto: &Pattern,
        cells: &Pattern,
        rule: &Rule,
    ) -> Pattern {
        let [(old, old_trail), (new, new_trail)] =
            [onto, cells].map(|it| split_off_trail(it, rule));
        let trail = || old_trail.overlaid(&new_trail);
        let marked = |combined| with_marks_of([onto, cells], combined, rule);
        match self {
            Self::Or => marked(trail().overlaid(&old.overlaid(&new))),
            Self::Copy => onto.erased(area).overlaid(cells),
            Self::Xor => marked(trail().overlaid(&old.without(&new).overlaid(&new.without(&old)))),
            Self::And => onto.without(&old.cropped(area).without(&new)),
        }
    }
}

/// Returns the combination of two layers, with each plain live cell marked if either has a mark on
/// its square.
fn with_marks_of(layers: [&Pattern; 2], combined: Pattern, rule: &Rule) -> Pattern {
    let Some((marks, marked)) = rule.marks().and_then(|it| Some((it, it.marked_state()?))) else {
        return combined;
    };
    let [lower, upper] = layers.map(|it| it.map_states(|state| marks.is_marked(state).into()));
    let plain = combined.map_states(|state| if state == 1 { marked } else { 0 });
    combined.overlaid(&plain.without(&plain.without(&lower).without(&upper)))
}

/// Splits a pattern into the cells that affect its future, and those that are only a trail, a dead
/// mark or a label.
fn split_off_trail(pattern: &Pattern, rule: &Rule) -> (Pattern, Pattern) {
    let Some(marks) = rule.marks() else { return (pattern.clone(), Pattern::new()) };
    let counts = |state| marks.is_alive(state) || marks.is_fixture(state);
    let live = pattern.map_states(|state| if counts(state) { state } else { 0 });
    let trail = pattern.without(&live);
    (live, trail)
}

/// Some cells to add, and when.
#[derive(Clone, Debug)]
pub struct Paste {
    cells: Pattern,
    schedule: Schedule,
}

/// When and how cells are added.
#[derive(Clone, Debug, Default)]
struct Schedule {
    /// The generations, in order. With `repeat` there is one, which is the first.
    times: Vec<u64>,
    /// The generations from one time to the next, and the last generation.
    repeat: Option<(u64, u64)>,
    /// How far each repetition is from the one before.
    delta: [i64; 2],
    mode: PasteMode,
}

impl Paste {
    /// Returns the first generation, from `generation` on, at which it is made.
    pub fn next_time(&self, generation: u64) -> Option<u64> {
        let Schedule { times, repeat, .. } = &self.schedule;
        let Some((interval, last)) = *repeat else {
            return times.iter().copied().find(|&time| time >= generation);
        };
        let since = generation.saturating_sub(times[0]).checked_next_multiple_of(interval)?;
        times[0].checked_add(since).filter(|&time| time <= last)
    }

    /// Returns some cells with it made on them, if it is due at a generation. `origin` is the
    /// pattern's top-left.
    pub fn applied(
        &self,
        onto: Pattern,
        rule: &Rule,
        generation: u64,
        origin: [i64; 2],
    ) -> Pattern {
        if self.next_time(generation) != Some(generation) {
            return onto;
        }
        let Schedule { times, repeat, delta, mode } = &self.schedule;
        let count = repeat.map_or(0, |(interval, _)| (generation - times[0]) / interval);
        let [dx, dy] = [0, 1]
            .map(|axis| i128::from(origin[axis]) + i128::from(delta[axis]) * i128::from(count));
        mode.combine(&onto, &self.cells.translated(dx, dy), rule)
    }
}

/// Reads the commands that define and paste cells.
pub(super) struct PasteReader<'a> {
    rule: &'a Rule,
    named: HashMap<&'a str, Pattern>,
    /// That of the pastes which follow.
    schedule: Schedule,
    pastes: Vec<Paste>,
}

impl<'a> PasteReader<'a> {
    /// Starts with none, and with pastes made at generation 0.
    pub(super) fn new(rule: &'a Rule) -> Self {
        Self {
            rule,
            named: HashMap::new(),
            schedule: Schedule { times: vec![0], ..Schedule::default() },
            pastes: Vec::new(),
        }
    }

    /// Returns the pastes.
    pub(super) fn finish(self) -> Vec<Paste> {
        self.pastes
    }

    /// Takes a command's arguments and obeys it, or returns `None` if it cannot.
    pub(super) fn obey(&mut self, command: &str, words: &mut Words<'a>) -> Option<()> {
        match command {
            "RLE" => {
                let name = words.any()?;
                let cells = self.placed_cells(words)?;
                self.named.insert(name, cells);
            }
            "PASTE" => self
                .pastes
                .push(Paste { cells: self.placed_cells(words)?, schedule: self.schedule.clone() }),
            "PASTET" if words.keyword("EVERY") => {
                let interval = words.count()?.max(1);
                let first = words.count().unwrap_or(0);
                self.schedule.times = vec![first];
                self.schedule.repeat = Some((interval, words.count().unwrap_or(u64::MAX)));
            }
            "PASTET" => {
                // Each number after the first is a wait.
                let times = std::iter::successors(Some(words.count()?), |time| {
                    time.checked_add(words.count()?)
                });
                self.schedule.times = times.collect();
                self.schedule.repeat = None;
            }
            "PASTEDELTA" => self.schedule.delta = words.pair()?.map(|by| by as i64),
            "PASTEMODE" => {
                self.schedule.mode = match &*words.any()?.to_uppercase() {
                    "OR" | "7" => PasteMode::Or,
                    "COPY" | "X" | "3" => PasteMode::Copy,
                    "XOR" | "6" => PasteMode::Xor,
                    "AND" | "1" => PasteMode::And,
                    _ => return None,
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// Takes some cells, and any place and turn that follow them.
    fn placed_cells(&self, words: &mut Words<'a>) -> Option<Pattern> {
        let first = words.any()?;
        let (name, count) =
            first.strip_suffix(']').and_then(|it| it.split_once('[')).unwrap_or((first, "0"));
        let cells = self.named.get(name).cloned().or_else(|| self.run_length_cells(name, words))?;
        let count = count.parse().ok().filter(|&count| count <= LONGEST_RUN)?;
        let world =
            World::new(cells, self.rule.clone(), Default::default()).ok()?.advance(count).ok()?;
        let [x, y] = words.pair().unwrap_or_default().map(|at| at as i64);
        let turn =
            words.take(|word| TURNS.into_iter().find(|turn| turn.0.eq_ignore_ascii_case(word)));
        Some(
            world
                .pattern()
                .transformed(turn.map_or(Transform::Identity, |turn| turn.1))
                .translated(x, y),
        )
    }

    /// Reads run-length data that starts with `first`, and may go on over further words up to a
    /// `!`.
    fn run_length_cells(&self, first: &str, words: &mut Words<'a>) -> Option<Pattern> {
        let is_data = |word: &str| {
            word.contains(['$', '!'])
                || (word.contains(['o', 'b'])
                    && word.bytes().all(|it| b"ob0123456789".contains(&it)))
        };
        let mut data = Some(first).filter(|first| is_data(first) || first.len() <= 2)?.to_owned();
        while let Some(more) =
            words.take(|word| Some(word).filter(|word| !data.ends_with('!') && is_data(word)))
        {
            data += more;
        }
        let mut options = ReadOptions::default();
        options.known_rule = Some(self.rule.clone());
        let text = format!("x = 0, y = 0\n{}!", data.trim_end_matches('!'));
        Some(format::read(text.as_bytes(), &options).ok()?.world.pattern().clone())
    }
}
