//! Prints generations in a layout that is drawn at random, from the ways that programs print them.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A board, as rows of cells.
pub(super) type Squares = Vec<Vec<bool>>;

/// What stands for a live cell and for a dead one.
const MARKS: [[&str; 2]; 34] = [
    ["X", "."],
    ["X", " "],
    ["X", " "],
    ["X", "-"],
    ["X", "_"],
    ["X", "O"],
    ["X", "0"],
    ["*", " "],
    ["*", "."],
    ["*", "-"],
    ["#", " "],
    ["#", "."],
    ["O", "."],
    ["o", " "],
    ["1", "0"],
    ["1", " "],
    ["0", "-"],
    ["@", "~"],
    ["+", "-"],
    ["A", "D"],
    ["■", "□"],
    ["█", " "],
    ["●", "·"],
    ["⬜", "⬛"],
    ["██", "  "],
    ["[]", "  "],
    ["[]", ". "],
    ["[X]", "[ ]"],
    ["(O)", " . "],
    ["True", "False"],
    ["alive", "dead"],
    ["1.0", "0.0"],
    ["\x1b[1;32mX\x1b[0m", "."],
    ["\x1b[47m  \x1b[0m", "\x1b[40m  \x1b[0m"],
];
/// Headings, in which `{n}` is the board's number, `{p}` its population and `{m}` the live mark.
const HEADINGS: [&str; 24] = [
    "",
    "",
    "Generation {n}\n",
    "Generation {n}:\n",
    "\nGeneration {n}\n\n",
    "Gen #{n}  Alive: {p}\n",
    "=== Step {n} ===\n",
    "{m}{m}{m} GEN {n} {m}{m}{m}\n",
    "{m} {m} {m} Round {n} {m} {m} {m}\n",
    "----- {n} -----\n",
    "{n}\n",
    "t={n}\n",
    "Population {p} in generation {n} of 10\n",
    "Epoch {n}\n",
    "Generación {n}\n",
    "Next board:\n",
    "Day {n} (0.00{p} s)\n",
    "\x1b[2J\x1b[HIteration {n}\n",
    "{m}{m}{m}{m}{m}{m}{m}{m}{m}{m}{m}{m}{m}{m}{m}\nGeneration {n}\n{m}{m}{m}{m}{m}{m}{m}{m}{m}{m}{m}{m}{m}{m}{m}\n",
    "Generation = {n}, Population = {p}.\n",
    "Tick {n}\n------\n",
    "[{n}]\n",
    "Life, {p} cells\nTurn {n}/10\n",
    "{clear}Generation {n}\n",
];
/// What comes under each board.
const FOOTERS: [&str; 12] = [
    "",
    "",
    "\n",
    "\n",
    "\n\n",
    "Organisms alive: {p}\n\n",
    "{p}\n",
    "Press Enter to go on...\n",
    "Press Enter to continue: ",
    "========================================\n",
    "\nContinue (y/n)? y\n",
    "~ ~ ~ ~ ~ ~ ~ ~\n\n",
];
/// What comes before the first board.
const BANNERS: [&str; 8] = [
    "",
    "",
    "",
    "Welcome to my Game of Life! The board is 25 x 25\n",
    "{m}{m}{m} LIFE {m}{m}{m}\n\n",
    "File name: board1.txt\nHow many generations? 10\n",
    " {m}\n  {m}\n{m}{m}{m}\nConway's Life, 1970\n",
    "Key: {m} is alive\nRunning 10 generations:\n",
];
/// What comes after the last board.
const ENDINGS: [&str; 5] =
    ["", "", "Done.\n", "\nFinished in 12 ms\n", "{m}{m}{m} THE END {m}{m}{m}\n"];

/// A seeded source of choices.
pub(super) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Starts from a seed.
    pub(super) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Returns a number below `end`.
    pub(super) fn below(&mut self, end: usize) -> usize {
        (self.0.next_u64() % end as u64) as usize
    }

    /// Returns true once in so many times.
    pub(super) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// Picks one of some things.
    pub(super) fn pick<T: Copy>(&mut self, things: &[T]) -> T {
        things[self.below(things.len())]
    }
}

/// One way of printing.
#[derive(Debug)]
pub(super) struct Printer {
    marks: [&'static str; 2],
    /// The spaces before each mark.
    padding: usize,
    separator: &'static str,
    /// Whether the last cell has a separator too.
    ends_with_separator: bool,
    /// What comes after every fifth cell, besides the separator.
    group_ruling: &'static str,
    /// The left and right of each row, and the character above and below the board.
    frame: [&'static str; 3],
    /// What comes between two rows: nothing, a blank line, a ruling, or a copy of the row.
    between_rows: usize,
    row_labels: usize,
    column_labels: usize,
    /// The number of the first row and column.
    first_label: usize,
    indent: usize,
    is_trimmed: bool,
    line_end: &'static str,
    /// How many boards stand side by side.
    across: usize,
    heading: &'static str,
    footer: &'static str,
    banner: &'static str,
    ending: &'static str,
    /// The number that the starting board is given.
    first_number: usize,
}

impl Printer {
    /// Draws a layout.
    pub(super) fn new(dice: &mut Dice) -> Self {
        let marks = dice.pick(&MARKS);
        let is_word = marks[0].len() > 2 && marks[0].starts_with(char::is_alphanumeric);
        let separators = ["", "", "", "", " ", " ", " ", "  ", ",", ", ", ";", "\t", "|", " | "];
        let separator = dice.pick(&separators[if is_word { 4 } else { 0 }..]);
        let frames = [
            ["|", "|", "-"],
            ["| ", " |", "-"],
            ["#", "#", "#"],
            ["*", "*", "*"],
            ["║", "║", "═"],
            ["[", "]", ""],
        ];
        let has_digits = marks.concat().contains(['0', '1']);
        let is_regular = !is_word && separator != "\t" && !marks[0].starts_with('\x1b');
        let across = if is_regular && dice.one_in(20) { 2 + dice.below(2) } else { 1 };
        let is_plain = across > 1 || dice.one_in(3);
        let group_rulings = if marks[1].trim().is_empty() { &["|"][..] } else { &["|", " ", "| "] };
        Self {
            marks,
            padding: dice.pick(&[0, 0, 0, 0, 1, 2, 3]),
            separator,
            ends_with_separator: dice.one_in(2),
            group_ruling: if is_regular && !is_plain && dice.one_in(20) {
                dice.pick(group_rulings)
            } else {
                ""
            },
            frame: if dice.one_in(2) { ["", "", ""] } else { dice.pick(&frames) },
            between_rows: dice.pick(&[0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 2, 3]),
            row_labels: if is_plain || has_digits && separator.is_empty() {
                0
            } else {
                dice.below(9)
            },
            column_labels: if is_plain { 0 } else { dice.below(5) },
            first_label: dice.below(2),
            indent: dice.pick(&[0, 0, 0, 1, 2, 4, 8]),
            is_trimmed: dice.one_in(2),
            line_end: dice.pick(&["\n", "\n", "\n", "\r\n"]),
            across,
            heading: dice.pick(if across > 1 { &["", "Generation {n}\n"] } else { &HEADINGS }),
            footer: if across > 1 { "\n" } else { dice.pick(&FOOTERS) },
            banner: dice.pick(&BANNERS),
            ending: dice.pick(&ENDINGS),
            first_number: dice.below(2),
        }
    }

    /// Prints some boards, each of which comes with its generation.
    pub(super) fn print(&self, boards: &[(usize, Squares)]) -> String {
        let first_number = if boards[0].0 == 0 { self.first_number } else { 0 };
        let mut text = self.banner.to_string();
        for band in boards.chunks(self.across) {
            let fill = |form: &str, (generation, squares): &(usize, Squares)| {
                let population = squares.iter().flatten().filter(|&&cell| cell).count();
                let text = form.replace("{n}", &(generation + first_number).to_string());
                text.replace("{p}", &population.to_string()).replace("{clear}", &"\n".repeat(50))
            };
            let headings: Vec<String> =
                band.iter().map(|board| fill(self.heading, board)).collect();
            text += &headings.join("").replacen('\n', "     ", band.len() - 1);
            let drawn: Vec<Vec<String>> = band.iter().map(|board| self.lines(&board.1)).collect();
            let width = drawn[0].iter().map(|line| line.chars().count()).max().unwrap();
            for index in 0..drawn[0].len() {
                let pad = if self.across > 1 { width } else { 0 };
                let parts: Vec<String> =
                    drawn.iter().map(|lines| format!("{:pad$}", lines[index])).collect();
                let line = parts.join("   ");
                text += if self.is_trimmed { line.trim_end() } else { &line };
                text.push('\n');
            }
            text += &fill(self.footer, &band[0]);
        }
        (text + self.ending).replace("{m}", self.marks[0]).replace('\n', self.line_end)
    }

    /// Draws one board, with its frame and its labels.
    fn lines(&self, squares: &Squares) -> Vec<String> {
        let [left, right, edge] = self.frame;
        let margin = " ".repeat(self.indent + self.label(squares.len() - 1).chars().count());
        let inside = visible_length(&self.cells(&vec![false; squares[0].len()]));
        let ruler = |mark: &str| {
            margin.clone() + &mark.repeat(inside + left.chars().count() + right.chars().count())
        };
        let mut lines = self.column_numbers(squares[0].len(), &margin);
        lines.extend((!edge.is_empty()).then(|| ruler(edge)));
        for (index, row) in squares.iter().enumerate() {
            let label = self.label(index);
            let after = if self.row_labels == 8 {
                format!(" {}", index + self.first_label)
            } else {
                String::new()
            };
            let row = format!("{left}{}{right}", self.cells(row));
            lines.push(format!("{}{label}{row}{after}", " ".repeat(self.indent)));
            match self.between_rows {
                3 => lines.push(format!("{}{row}", " ".repeat(self.indent + label.len()))),
                _ if index + 1 == squares.len() => {}
                1 => lines.push(String::new()),
                2 => lines.push(ruler(if self.marks[1] == "-" { "=" } else { "-" })),
                _ => {}
            }
        }
        lines.extend((!edge.is_empty()).then(|| ruler(edge)));
        if self.column_labels == 4 {
            lines.extend(self.column_numbers(squares[0].len(), &margin));
        }
        lines
    }

    /// Draws the cells of a row.
    fn cells(&self, row: &[bool]) -> String {
        let mut text = String::new();
        for (index, &is_alive) in row.iter().enumerate() {
            let is_last = index + 1 == row.len();
            text += &" ".repeat(self.padding);
            text += self.marks[usize::from(!is_alive)];
            text += if is_last && !self.ends_with_separator { "" } else { self.separator };
            text += if index % 5 == 4 && !is_last { self.group_ruling } else { "" };
        }
        text
    }

    /// Returns what stands before a row.
    fn label(&self, index: usize) -> String {
        let number = index + self.first_label;
        match self.row_labels {
            0 | 1 => String::new(),
            2 | 8 => format!("{number:2} "),
            3 => format!("{number:<3}"),
            4 if self.between_rows != 3 => format!("{number} "),
            4 | 5 => format!("{number:02}: "),
            6 => format!("{} ", char::from(b'A' + index as u8)),
            _ => format!("Row {number:2}: "),
        }
    }

    /// Returns the lines that number the columns.
    fn column_numbers(&self, count: usize, margin: &str) -> Vec<String> {
        let step = visible_length(self.marks[1]) + self.padding + self.separator.len();
        let line = |digits: fn(usize) -> usize| {
            let numbers = (0..count).map(|it| format!("{:step$}", digits(it + self.first_label)));
            margin.to_string() + &numbers.collect::<String>()
        };
        match self.column_labels {
            0 => Vec::new(),
            1 => vec![line(|number| number)],
            2 => vec![line(|number| number / 10), line(|number| number % 10)],
            _ => vec![line(|number| number % 10)],
        }
    }
}

/// Counts the columns that a text takes, leaving out its colours.
fn visible_length(text: &str) -> usize {
    let mut parts = text.split('\x1b');
    let first = parts.next().unwrap().chars().count();
    first + parts.map(|part| part.split_once('m').unwrap().1.chars().count()).sum::<usize>()
}
