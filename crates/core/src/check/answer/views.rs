//! The ways to see an answer as lines in which the cells stand in evenly spaced columns.
//!
//! Most answers are like that as they are. Others are once their tabs, words, lists, colours or
//! rulings have been dealt with.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::headings::{self, Number};
use super::{crash, labels, terminal};
use crate::format::typed::segments;
use crate::model::board::Board;
use crate::text::{Line, lines};

/// The first of the characters that stand for words. Unicode leaves these to each program.
const FIRST_WORD: u32 = 0xf_0000;
/// Words for a live cell and for a dead one, in turn.
const WORDS: [&str; 8] = ["true", "false", "alive", "dead", "live", "empty", "on", "off"];
/// So many numbers in order at the start of lines are surely labels.
const SURE_LABELS: usize = 5;
/// The columns from one tab stop to the next.
const TAB_STOP: usize = 8;
/// Follows an emoji to ask for colour, and takes no room of its own.
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// The characters of each line, one for each column.
type Marks = Vec<Vec<char>>;

/// One way to see an answer.
pub(in crate::check) struct View {
    /// The number of each line in the file, and its text, in which headings are read.
    pub(super) texts: Rc<[(usize, String)]>,
    /// What is in each line's columns, in which cells are read.
    pub(super) marks: Marks,
}

/// An answer, and those of its views that have been made so far.
pub(in crate::check) struct Views {
    /// The lines without terminal codes or a crash report, each with its number.
    pub(in crate::check) plain: Rc<[(usize, String)]>,
    /// A description of the crash, if there was one.
    pub(in crate::check) crash: Option<String>,
    /// Whether it has terminal codes, so that a space may be a coloured cell.
    pub(in crate::check) has_codes: bool,
    made: Vec<Rc<View>>,
    unmade: Box<dyn Iterator<Item = View>>,
}

impl Views {
    /// Prepares to view a text that is meant for `board`, and has `above` lines of its file above
    /// it.
    pub(in crate::check) fn new(text: &str, above: usize, board: Board) -> Self {
        let coloured = terminal::colours_as_marks(text);
        let has_codes = coloured.is_some();
        let (text, crash) = crash::remove(&terminal::without_codes(text), above);
        let plain: Rc<[_]> = lines(&text).map(|it| (it.number + above, it.text.into())).collect();
        let texts = plain.clone();
        let coloured =
            coloured.map(|it| View { texts, marks: lines(&it).map(|it| marks(it.text)).collect() });
        let others = [lists, half_blocks].into_iter().filter_map(move |view| view(&text, above));
        let wholes = [View::of(plain.clone())].into_iter().chain(coloured).chain(others);
        let least = board.height().map_or(3, |height| (height as usize).clamp(3, SURE_LABELS));
        let unmade =
            wholes.flat_map(move |view| view.without_labels(least)).flat_map(View::spacings);
        Self { plain, crash, has_codes, made: Vec::new(), unmade: Box::new(unmade) }
    }

    /// Returns a view, if there are so many. The likeliest come first.
    pub(in crate::check) fn get(&mut self, index: usize) -> Option<Rc<View>> {
        while self.made.len() <= index {
            let view = self.unmade.next()?;
            if !self.made.iter().any(|made| made.marks == view.marks) {
                self.made.push(Rc::new(view));
            }
        }
        Some(self.made[index].clone())
    }
}

impl View {
    /// Views lines as they are.
    fn of(texts: Rc<[(usize, String)]>) -> Self {
        Self { marks: texts.iter().map(|line| marks(&line.1)).collect(), texts }
    }

    /// Returns the same lines with other marks.
    fn with(&self, marks: Marks) -> Self {
        Self { texts: self.texts.clone(), marks }
    }

    /// Lists this view without its row labels, if `least` rows have them. A few numbers may be in
    /// order by chance, so on a small board it is then listed as it is too.
    fn without_labels(self, least: usize) -> Vec<Self> {
        let unlabelled = labels::without_labels(&self.marks, least).into_iter();
        let mut views: Vec<Self> = unlabelled.map(|marks| self.with(marks)).collect();
        if views.is_empty() || least < SURE_LABELS {
            views.push(self);
        }
        views
    }

    /// Lists this view with each way of spacing its columns evenly.
    fn spacings(self) -> impl Iterator<Item = Self> {
        let spacings: [fn(&Marks) -> Marks; 8] = [
            |lines| each_line(lines, with_tabs_expanded),
            |lines| each_line(lines, with_words_as_marks),
            with_fields_as_marks,
            |lines| each_line(lines, with_emoji_doubled),
            // These remove rulings that come only after every few cells.
            |lines| {
                each_line(lines, |line| {
                    let boxes = String::from_iter(line).replace("[ ]", "[.]");
                    boxes.chars().filter(|c| !matches!(c, '|' | ' ')).collect()
                })
            },
            |lines| each_line(lines, |line| without(line, "|")),
            |lines| each_line(lines, |line| without(line, "| ")),
            |lines| each_line(lines, |line| without(line, " | ")),
        ];
        spacings.into_iter().map(move |spacing| self.with(spacing(&self.marks)))
    }
}

/// Lists the characters of a line that take room, with any upright ruling as `|`.
fn marks(text: &str) -> Vec<char> {
    let plain = |c| match c {
        '│' | '┃' | '║' => '|',
        '\u{a0}' => ' ',
        _ => c,
    };
    text.chars().filter(|&c| c != EMOJI_SELECTOR).map(plain).collect()
}

/// Views a text with each list or string of a program's own notation on one line, if it has any.
fn lists(text: &str, above: usize) -> Option<View> {
    let rows =
        || segments::split(text, None).into_iter().map(|it| (it.line + above, it.text.into()));
    text.contains(['[', '{', '(']).then(|| View::of(rows().collect()))
}

/// Views a text in which a character shows two rows, as `▀` and `▄` do, if it has any.
fn half_blocks(text: &str, above: usize) -> Option<View> {
    text.contains(['▀', '▄']).then_some(())?;
    let mut texts = Vec::new();
    for line in lines(text) {
        let halves = [('▀', '▄'), ('▄', '▀')];
        let count = if line.text.contains(char::is_alphanumeric) { 1 } else { 2 };
        for (shown, hidden) in halves.into_iter().take(count) {
            texts.push((line.number + above, line.text.replace(shown, "█").replace(hidden, " ")));
        }
    }
    Some(View::of(texts.into()))
}

/// Changes each line.
fn each_line(lines: &Marks, change: fn(&[char]) -> Vec<char>) -> Marks {
    lines.iter().map(|line| change(line)).collect()
}

/// Replaces each tab by spaces, up to the next tab stop.
fn with_tabs_expanded(line: &[char]) -> Vec<char> {
    let mut expanded = Vec::with_capacity(line.len());
    for &mark in line {
        match mark {
            '\t' => expanded.resize((expanded.len() + 1).next_multiple_of(TAB_STOP), ' '),
            _ => expanded.push(mark),
        }
    }
    expanded
}

/// Doubles each character that a terminal draws two columns wide.
fn with_emoji_doubled(line: &[char]) -> Vec<char> {
    let is_wide = |c| matches!(c, '\u{25fd}'..='\u{ffef}' | '\u{1f000}'..='\u{1ffff}');
    line.iter().flat_map(|&c| std::iter::repeat_n(c, 1 + usize::from(is_wide(c)))).collect()
}

/// Removes every occurrence of some characters.
fn without(line: &[char], removed: &str) -> Vec<char> {
    String::from_iter(line).replace(removed, "").chars().collect()
}

/// Replaces the usual words for live and dead cells by marks. The spaces that lined them up go too.
fn with_words_as_marks(line: &[char]) -> Vec<char> {
    let mut marks = Vec::new();
    let mut count = 0;
    for part in line.chunk_by(|a, b| a.is_ascii_alphabetic() && b.is_ascii_alphabetic()) {
        let is_word = |word: &&str| part.iter().map(char::to_ascii_lowercase).eq(word.chars());
        match part.get(1).and_then(|_| WORDS.iter().position(is_word)) {
            Some(index) => {
                marks.push(if index % 2 == 0 { 'X' } else { '.' });
                count += 1;
            }
            None => marks.extend(part.iter().filter(|it| !it.is_whitespace())),
        }
    }
    if count > 1 { marks } else { line.to_vec() }
}

/// Gives each field or word one column, which holds a space if the field is empty.
fn with_fields_as_marks(lines: &Marks) -> Marks {
    let mut codes: FxHashMap<String, char> = FxHashMap::default();
    let mut mark = |field: &str| {
        let field = field.trim_matches(|c: char| c.is_whitespace() || "'\"[](){}".contains(c));
        if field.chars().nth(1).is_none() {
            return field.chars().next().unwrap_or(' ');
        }
        let next = char::from_u32(FIRST_WORD + codes.len() as u32).unwrap_or('?');
        *codes.entry(field.into()).or_insert(next)
    };
    let mut fields = |line: &Vec<char>| {
        let text = String::from_iter(line);
        let count = |separator: &char| text.matches(*separator).count();
        match [',', ';', '\t', '|'].into_iter().max_by_key(count).filter(|it| count(it) > 2) {
            Some(separator) => text.split(separator).map(&mut mark).collect(),
            None => {
                text.split([' ', '\t', '|']).filter(|it| !it.is_empty()).map(&mut mark).collect()
            }
        }
    };
    lines.iter().map(&mut fields).collect()
}

/// Cuts a text wherever its headings start counting again, as they do when a program runs several
/// boards. Returns each part with the number of lines above it.
pub(in crate::check) fn parts(text: &str) -> Vec<(&str, usize)> {
    let mut latest = FxHashMap::default();
    let mut parts = Vec::new();
    let (mut rest, mut above) = (text, 0);
    let has = |line: &Line, test: fn(&u8) -> bool| line.text.as_bytes().iter().any(test);
    for line in
        lines(text).filter(|it| has(it, u8::is_ascii_digit) && has(it, u8::is_ascii_alphabetic))
    {
        let numbers = headings::numbers(&terminal::without_codes(line.text), line.number);
        let is_heading = |it: &Number| it.is_generation && it.wording.is_some();
        let Some(number) = numbers.into_iter().find(is_heading) else { continue };
        let before = latest.insert(number.wording, number.value);
        if number.value <= 1 && before > Some(number.value) {
            parts.push((&rest[..rest.len() - line.onward.len()], above));
            (rest, above) = (line.onward, line.number - 1);
            latest.retain(|_, value| *value == number.value);
        }
    }
    parts.push((rest, above));
    parts
}
