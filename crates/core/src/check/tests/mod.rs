//! Checks the output of a pupil's program, written here with plain arrays, with and without each
//! common mistake.

mod assignment;
mod layouts;
mod printer;
mod styles;
mod unfinished;

use super::*;
use crate::format::{ReadError, ReadOptions, read};
use crate::{Board, Explain, Pattern, Remedy, Rule, World};

type Grid = [[bool; 25]; 25];

/// Returns an R-pentomino near the top edge and a glider that heads for the bottom one.
fn start_grid() -> Grid {
    let mut grid = Grid::default();
    let cells =
        [(2, 6), (2, 7), (3, 5), (3, 6), (4, 6), (19, 15), (20, 16), (21, 14), (21, 15), (21, 16)];
    cells.into_iter().for_each(|(row, column)| grid[row][column] = true);
    grid
}

/// Steps as a pupil would, making these mistakes. The wrong rule is birth on 2.
fn step(old: &Grid, mistakes: &[Mistake]) -> Grid {
    use Mistake::*;
    let makes = |mistake| mistakes.contains(&mistake);
    let has_no_border = makes(FertileBorder) || makes(Wrapping) || makes(WrappingAtTwoEdges);
    let (first, end) = if has_no_border { (0, 25) } else { (1, 24) };
    let squares = first..end - usize::from(makes(ShortLoop));
    let mut new = if makes(InPlace) { *old } else { Grid::default() };
    for row in squares.clone() {
        for column in squares.clone() {
            let source = if makes(InPlace) { &new } else { old };
            // The indices are one too high here, so that 0 stands for -1.
            let is_live = |r: usize, c: usize| {
                let lowest = usize::from(!makes(Wrapping) && !makes(WrappingAtTwoEdges));
                let seen = lowest..=25 + usize::from(makes(Wrapping));
                seen.contains(&r) && seen.contains(&c) && source[(r + 24) % 25][(c + 24) % 25]
            };
            let block = (0..9).filter(|&index| index != 4 || makes(CountsItself));
            let block = block.filter(|&index| index != 2 || !makes(NeighbourMissed));
            let block =
                block.map(|it| if it == 8 && makes(NeighbourCountedTwice) { 6 } else { it });
            let count = block.filter(|index| is_live(row + index / 3, column + index % 3)).count();
            let was_alive = source[row][column];
            let lives = count == 3 || count == 2 && (was_alive || makes(WrongRule));
            new[row][column] = lives && !(was_alive && makes(SurvivorsNotCopied));
        }
    }
    if makes(NeverChanging) { *old } else { new }
}

/// Returns generations 0 to `last`, as a program with these mistakes computes them.
fn generations(mistakes: &[Mistake], last: usize) -> Vec<Grid> {
    let grids = std::iter::successors(Some(start_grid()), |grid| Some(step(grid, mistakes)));
    grids.take(last + 1).collect()
}

/// Prints a grid with these marks for a dead and a live cell, and no spaces at the ends of rows.
fn show(grid: &Grid, marks: [&str; 2]) -> String {
    let line =
        |row: &[bool; 25]| row.map(|cell| marks[usize::from(cell)]).concat().trim_end().to_string();
    grid.iter().map(|row| line(row) + "\n").collect()
}

/// Prints generations 0 to 20, each between `heading` and `footer`, where `{}` is its number.
fn answer(mistakes: &[Mistake], heading: &str, marks: [&str; 2], footer: &str) -> String {
    let board = |(number, mut grid): (usize, Grid)| {
        if mistakes.contains(&Mistake::Swapped) {
            grid = std::array::from_fn(|row| std::array::from_fn(|column| grid[column][row]));
        }
        format!("{heading}{}{footer}", show(&grid, marks)).replace("{}", &number.to_string())
    };
    let first = usize::from(mistakes.contains(&Mistake::OffByOne));
    (first..).zip(generations(mistakes, 20)).map(board).collect()
}

/// Returns the starting grid on the classic board.
fn start() -> World {
    let options = ReadOptions { default_board: Board::CLASSIC, ..Default::default() };
    read(show(&start_grid(), [".", "X"]).as_bytes(), &options).unwrap().world
}

/// Checks an answer with the default options.
fn verdict(answer: &str) -> Result<Verdict, ReadError> {
    check(&start(), answer.as_bytes(), Default::default())
}

/// Checks an answer that must reach generation `goal`.
fn verdict_up_to(goal: u64, answer: &str) -> Verdict {
    let options = Options { generations: Some(goal), ..Options::default() };
    check_with(&start(), answer.as_bytes(), &options).unwrap()
}

/// Checks that an answer is right, and shows generations 0 to 20.
fn assert_right(answer: &str) {
    let opening: String = answer.chars().take(700).collect();
    let verdict = verdict(answer).unwrap_or_else(|error| panic!("{error}\n{opening}"));
    assert_eq!(verdict.grade(), Grade::Right, "{:?}\n{opening}", verdict.difference);
    assert_eq!(verdict.generations, Vec::from_iter(0..=20), "{opening}");
}

/// A right answer passes in any style, with or without headings and blank lines.
#[test]
fn right_answers_pass() {
    let usual = [[".", "X"], ["0 ", "1 "], [" ", "*"], ["  ", "# "], ["-,", "o,"]];
    for marks in usual.into_iter().chain([["O", "X"], ["-", "+"], ["..", "[]"], ["  ", "██"]]) {
        for heading in [
            "Generation {}\n",
            "=== gen #{} ===\n",
            "After {} steps:\n",
            "{}\n",
            "Next board\n",
            "",
        ] {
            for footer in ["", "\n"] {
                assert_right(&answer(&[], heading, marks, footer));
            }
        }
    }
}

/// Colours, clearing the screen, prompts, dividers and numbers under the boards change nothing.
#[test]
fn terminal_output_passes() {
    let plain = [".", "X"];
    for (heading, marks, footer) in [
        ("\x1b[2J\x1b[H", plain, ""),
        ("\x1bc\x1b[1mGeneration {}\x1b[0m\n", [".", "\x1b[1;32mX\x1b[0m"], ""),
        ("Generation {}\n", ["\x1b[90m■\x1b[0m ", "\x1b[32m■\x1b[0m "], "\n"),
        ("\x0c", ["\x1b[40m  \x1b[0m", "\x1b[47m  \x1b[0m"], "\n"),
        ("", plain, "Press Enter to go on..."),
        ("", plain, "Generation {}, so far\n"),
        ("", [".", "*"], "****************************************\n"),
        ("", ["-", "X"], "------------------------------\n"),
    ] {
        assert_right(&answer(&[], heading, marks, footer));
    }
    assert_right(&format!("Running 20 generations:\n{}", answer(&[], "", plain, "\n")));
}

/// Boards may stand side by side, in bands of which the last is shorter.
#[test]
fn boards_side_by_side_pass() {
    let boards: Vec<String> = generations(&[], 20).iter().map(|it| show(it, [".", "X"])).collect();
    for (gutter, has_headings) in [(" ", false), ("   ", true), (" | ", true), ("\t", false)] {
        let mut text = String::new();
        for (first, band) in (0..).step_by(4).zip(boards.chunks(4)) {
            let headings =
                (first..first + band.len()).map(|number| format!("Generation {number:<17}"));
            text.extend(headings.filter(|_| has_headings).chain(["\n".into()]));
            for row in 0..25 {
                let parts: Vec<&str> = band.iter().map(|it| it.lines().nth(row).unwrap()).collect();
                text += &(parts.join(gutter) + "\n");
            }
        }
        assert_right(&text);
    }
}

/// An answer may leave out the start, skip generations, or show only the one that was asked for.
#[test]
fn partial_answers_are_numbered() {
    let grids = generations(&[], 10);
    let board = |number: usize| show(&grids[number], [".", "X"]);
    for (answer, generations, grade) in [
        (board(1) + &board(2), vec![1, 2], Grade::Incomplete),
        (board(0), vec![0], Grade::Incomplete),
        (format!("Step 5\n{}Step 10\n{}", board(5), board(10)), vec![5, 10], Grade::Right),
        (board(10), vec![10], Grade::Right),
        (format!("Before\n{}After\n{}", board(0), board(10)), vec![0, 10], Grade::Right),
        (board(9), vec![10], Grade::Wrong),
    ] {
        let verdict = verdict_up_to(10, &answer);
        assert_eq!((verdict.grade(), verdict.generations), (grade, generations));
    }
    let refusal = verdict(&board(10)).unwrap_err().explain();
    assert_eq!(refusal.remedy, Some(Remedy::SetGenerations(10)));
}

/// An answer may call the start generation 1, with a note, unless the user insists on another
/// number.
#[test]
fn the_first_generation_can_be_one() {
    let insisting = |first: u64, answer: &str| {
        let options =
            Options { first_generation: Some(first), generations: Some(20), ..Options::default() };
        check_with(&start(), answer.as_bytes(), &options).unwrap()
    };
    let numbered = |mistakes: &[Mistake]| answer(mistakes, "Generation {}\n", [".", "X"], "\n");
    let (from_zero, from_one) = (numbered(&[]), numbered(&[Mistake::OffByOne]));
    assert_right(&from_one);
    assert!(
        verdict(&from_one).unwrap().hint.unwrap().text.ends_with("starting board generation 1")
    );
    for (answer, own, other) in [(&from_zero, 0, 1), (&from_one, 1, 0)] {
        assert_eq!(insisting(own, answer).grade(), Grade::Right);
        let refused = insisting(other, answer);
        assert_eq!(refused.mistake, Some(Mistake::OffByOne));
        assert_eq!(refused.hint.unwrap().remedy, Some(Remedy::SetFirstGeneration(own)));
    }
    let wrong = verdict(&numbered(&[Mistake::OffByOne, Mistake::InPlace])).unwrap();
    assert_eq!((wrong.mistake, wrong.difference.unwrap().generation), (Some(Mistake::InPlace), 1));
    assert_eq!(verdict_up_to(21, &from_one).grade(), Grade::Incomplete);
}

/// A mistake is named even if no board is right, since the start was not printed.
#[test]
fn a_mistake_shows_the_layout() {
    for mistake in [Mistake::InPlace, Mistake::WrongRule, Mistake::NeighbourCountedTwice] {
        for marks in [[".", "X"], ["   ", " * "]] {
            let boards = generations(&[mistake], 5).into_iter().skip(1);
            let text: String = boards.map(|grid| show(&grid, marks) + "Next\n").collect();
            assert_eq!(verdict(&text).unwrap().mistake, Some(mistake));
        }
    }
}

/// Of several runs in one answer, the first that has the starting board counts.
#[test]
fn other_runs_are_left_out() {
    let other = "Generation 0\n...\nXXX\n...\nGeneration 1\n.X.\n.X.\n.X.\n";
    let [right, wrong] =
        [&[][..], &[Mistake::InPlace]].map(|it| answer(it, "Generation {}\n", [".", "X"], "\n"));
    assert_right(&format!("{other}{right}{other}"));
    let found = verdict(&format!("{other}{wrong}{right}")).unwrap();
    assert_eq!(
        (found.mistake, found.difference.unwrap().line),
        (Some(Mistake::InPlace), 8 + 27 + 2)
    );
}

/// A tiny board is not found among the cells or the headings of another run.
#[test]
fn a_tiny_board_is_found_in_its_own_run() {
    let large = answer(&[], "Generation {}\n", [".", "X"], "\n");
    let own = "Generation 0\nXXX\nXXX\nXXX\nGeneration 1\nX.X\n...\nX.X\n";
    for (side, own) in [(3, own), (1, "Generation = 0\n*\n\nGeneration = 1\n.\n")] {
        let board: Board = format!("{side}x{side}").parse().unwrap();
        let cells = Pattern::from_iter((0..side * side).map(|it| (it % side, it / side)));
        let start = World::new(cells.translated(board.left(), board.top()), Rule::life(), board);
        let text = format!("{large}{own}");
        let found = check_with(&start.unwrap(), text.as_bytes(), &Options::default()).unwrap();
        assert_eq!((found.grade(), found.generations), (Grade::Right, vec![0, 1]));
    }
}

/// A program that crashed, or whose output stops in the middle of a board, is incomplete.
#[test]
fn a_crash_is_incomplete() {
    let boards: String = generations(&[], 2).iter().map(|it| show(it, [".", "X"]) + "\n").collect();
    let python = "Traceback (most recent call last):\n  File \"life.py\", line 9, in <module>\n    \
                  if grid[r + 1][c]:\n       ~~~~^^^^^^^\nIndexError: list index out of range\n";
    let java = "Exception in thread \"main\" java.lang.NullPointerException\n\tat Life.main(Life.java:9)\n";
    for (answer, words) in [
        (format!("{boards}{python}"), "IndexError"),
        (format!("{python}{boards}"), "IndexError"),
        (format!("{boards}{}{java}", &boards[..60]), "NullPointer"),
        (format!("{boards}Segmentation fault (core dumped)\n"), "Segmentation"),
        (format!("{boards}{}", &boards[..200]), "line 79 is cut off"),
    ] {
        let verdict = verdict(&answer).unwrap();
        assert_eq!(
            (verdict.grade(), &verdict.generations[..]),
            (Grade::Incomplete, &[0, 1, 2][..])
        );
        assert!(verdict.unfinished.as_ref().unwrap().contains(words), "{:?}", verdict.unfinished);
    }
}

/// Each mistake is named, whether or not the boards are numbered, and from the last board alone.
#[test]
fn common_mistakes_are_named() {
    use Mistake::*;
    let in_stepping =
        [InPlace, CountsItself, WrongRule, ShortLoop, SurvivorsNotCopied, NeighbourCountedTwice];
    let at_edges = [Wrapping, WrappingAtTwoEdges, FertileBorder];
    for mistake in in_stepping.into_iter().chain(at_edges).chain([Swapped, NeverChanging]) {
        for heading in ["Generation {}\n", ""] {
            let verdict = verdict(&answer(&[mistake], heading, [".", "X"], "\n")).unwrap();
            assert_eq!(
                (verdict.grade(), verdict.mistake, verdict.edge_mistake),
                (Grade::Wrong, Some(mistake), None)
            );
        }
    }
    let last = verdict_up_to(20, &show(&generations(&[WrongRule], 20)[20], [".", "X"]));
    assert_eq!(last.mistake_detail.as_deref(), Some("birth on 2 (B23/S23)"));
    let both = verdict(&answer(&[WrongRule, Wrapping], "", [".", "X"], "\n")).unwrap();
    assert_eq!((both.mistake, both.edge_mistake), (Some(WrongRule), Some(Wrapping)));
}

/// A right answer says whether it would have been the same with a fertile border.
#[test]
fn an_untested_border_is_reported() {
    for last in [1, 20] {
        let grids = generations(&[], last);
        let is_same = grids == generations(&[Mistake::FertileBorder], last);
        let answer: String = grids.iter().map(|grid| show(grid, [".", "X"])).collect();
        assert_eq!((verdict(&answer).unwrap().border_is_untested, is_same), (last == 1, last == 1));
    }
}

/// One wrong square is placed and explained, and blamed on no common mistake.
#[test]
fn one_wrong_square_is_explained() {
    let mut grids = generations(&[], 1);
    grids[1][3][6] = true;
    let verdict =
        verdict(&(show(&grids[0], [".", "X"]) + "\n" + &show(&grids[1], [".", "X"]))).unwrap();
    let wrong = verdict.difference.unwrap();
    assert_eq!(
        (wrong.generation, wrong.line, wrong.row, wrong.column, wrong.wrong_squares),
        (1, 27, 3, 6, 1)
    );
    assert_eq!(wrong.neighbourhood, [".XX", "XX.", ".X."]);
    assert!(wrong.reason.contains("4 live neighbours dies of overcrowding"));
    assert_eq!(verdict.mistake, None);
}

/// A small board is not found in the dots of a larger one.
#[test]
fn part_of_a_larger_board_is_not_read() {
    let options = ReadOptions { board: "3x3".parse().ok(), ..Default::default() };
    let full = read(b"XXX\nXXX\nXXX", &options).unwrap().world;
    let larger = answer(&[], "Generation {}\n", [".", "X"], "\n");
    assert!(check(&full, larger.as_bytes(), Default::default()).is_err());
}

/// What is not a board of the right size is refused, and never marked right.
#[test]
fn other_texts_are_refused() {
    assert!(verdict("").is_err() && verdict("Sorry, it crashed.\n").is_err());
    let message = verdict("...\nXXX\n...\n").unwrap_err().to_string();
    assert!(message.contains("3x3, but the board is bordered:25x25"));
    let refusal = |change: fn(&mut Grid)| {
        let mut grid = start_grid();
        change(&mut grid);
        let grids = std::iter::successors(Some(grid), |grid| Some(step(grid, &[])));
        let text: String = grids.take(4).map(|grid| show(&grid, [".", "X"]) + "\n").collect();
        verdict(&text).unwrap_err().cause
    };
    assert!(refusal(|grid| grid.rotate_right(1)).contains("same shape, but at row 3, column 6"));
    assert!(refusal(|grid| grid[3][7] = true).contains("differs at row 3, column 7"));
    assert!(refusal(|grid| *grid = Grid::default()).contains("no live cells"));
}
