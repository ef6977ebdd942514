//! Plants each classic mistake in a student's program, written here with plain arrays.

use super::*;
use crate::format::{ReadOptions, read};

type Grid = [[bool; 25]; 25];

/// Returns an R-pentomino near the top edge and a glider that heads for the bottom one.
fn start_grid() -> Grid {
    let mut grid = Grid::default();
    let cells =
        [(2, 6), (2, 7), (3, 5), (3, 6), (4, 6), (19, 15), (20, 16), (21, 14), (21, 15), (21, 16)];
    cells.into_iter().for_each(|(row, column)| grid[row][column] = true);
    grid
}

/// Steps as a student would, perhaps making a mistake.
fn step(old: &Grid, mistake: Option<Mistake>) -> Grid {
    let makes = |one| mistake == Some(one);
    let squares =
        if makes(Mistake::FertileBorder) || makes(Mistake::Wrapping) { 0..25 } else { 1..24 };
    let mut new = *old;
    for (row, column) in
        squares.clone().flat_map(|row| squares.clone().map(move |column| (row, column)))
    {
        let source = if makes(Mistake::InPlace) { &new } else { old };
        let is_live = |(r, c): (usize, usize)| match makes(Mistake::Wrapping) {
            true => source[(r + 24) % 25][(c + 24) % 25],
            false => (1..=25).contains(&r) && (1..=25).contains(&c) && source[r - 1][c - 1],
        };
        let block = (0..9).filter(|&index| index != 4 || makes(Mistake::CountsItself));
        let count = block.filter(|index| is_live((row + index / 3, column + index % 3))).count();
        new[row][column] = count == 3 || count == 2 && source[row][column];
    }
    new
}

/// Prints a grid with these marks for a dead and a live cell.
fn show(grid: &Grid, marks: [&str; 2], is_swapped: bool) -> String {
    let mark = |row: usize, column: usize| {
        marks[usize::from(if is_swapped { grid[column][row] } else { grid[row][column] })]
    };
    let line = |row| {
        (0..25).map(|column| mark(row, column)).collect::<String>().trim_end().to_string() + "\n"
    };
    (0..25).map(line).collect()
}

/// Prints generations 0 to 20. A heading has `{}` for the number.
fn homework(mistake: Option<Mistake>, heading: &str, marks: [&str; 2], gap: &str) -> String {
    let grids = std::iter::successors(Some(start_grid()), |grid| Some(step(grid, mistake)));
    let first = usize::from(mistake == Some(Mistake::OffByOne));
    let board = |(number, grid): (usize, Grid)| {
        heading.replace("{}", &number.to_string())
            + &show(&grid, marks, mistake == Some(Mistake::Swapped))
            + gap
    };
    (first..).zip(grids.take(21)).map(board).collect()
}

/// Checks an answer against the starting grid on the classic board.
fn verdict(answer: &str) -> Result<Verdict, ReadError> {
    let options = ReadOptions { default_board: Board::CLASSIC, ..Default::default() };
    let start = read(show(&start_grid(), [".", "X"], false).as_bytes(), &options)?.world;
    check(&start, answer.as_bytes(), Settings::default())
}

/// A right answer passes in any style, with or without headings and gaps.
#[test]
fn right_answers_pass() {
    for marks in [[".", "X"], ["0 ", "1 "], [" ", "*"], ["  ", "# "], ["-,", "o,"]] {
        for heading in [
            "Generation {}\n",
            "=== gen #{} ===\n",
            "After {} steps:\n",
            "{}\n",
            "Next board\n",
            "",
        ] {
            for gap in ["", "\n"] {
                let answer = homework(None, heading, marks, gap);
                let verdict = verdict(&answer)
                    .unwrap_or_else(|error| panic!("{error} {marks:?} {heading:?} {gap:?}"));
                assert_eq!(verdict.difference, None, "{marks:?} {heading:?} {gap:?}");
                assert_eq!(
                    verdict.generations,
                    (0..=20).collect::<Vec<_>>(),
                    "{marks:?} {heading:?} {gap:?}"
                );
            }
        }
    }
}

/// An answer may leave out the start, or skip generations.
#[test]
fn partial_answers_are_numbered() {
    let grids: Vec<Grid> =
        std::iter::successors(Some(start_grid()), |grid| Some(step(grid, None))).take(11).collect();
    let board = |number: usize| show(&grids[number], [".", "X"], false);
    for (answer, generations) in [
        (board(1) + &board(2), [1, 2]),
        (format!("Step 5\n{}Step 10\n{}", board(5), board(10)), [5, 10]),
    ] {
        let verdict = verdict(&answer).unwrap();
        assert_eq!((verdict.generations, verdict.difference), (generations.into(), None));
    }
}

/// Each planted mistake is named.
#[test]
fn classic_mistakes_are_named() {
    use Mistake::*;
    for mistake in [InPlace, Wrapping, FertileBorder, CountsItself, Swapped, OffByOne] {
        for heading in
            ["Generation {}\n", ""].into_iter().take(if mistake == OffByOne { 1 } else { 2 })
        {
            let verdict = verdict(&homework(Some(mistake), heading, [".", "X"], "\n")).unwrap();
            assert_eq!(verdict.mistake, Some(mistake));
            assert!(verdict.difference.is_some());
        }
    }
}

/// One wrong square is placed and explained, and blamed on no classic mistake.
#[test]
fn a_slip_is_explained() {
    let mut next = step(&start_grid(), None);
    next[3][6] = true;
    let verdict =
        verdict(&[start_grid(), next].map(|grid| show(&grid, [".", "X"], false)).join("\n"))
            .unwrap();
    let wrong = verdict.difference.unwrap();
    assert_eq!(
        (wrong.generation, wrong.line, wrong.row, wrong.column, wrong.wrong_squares),
        (1, 27, 3, 6, 1)
    );
    assert_eq!(wrong.neighbourhood, [".XX", "XX.", ".X."]);
    assert!(wrong.reason.contains("4 live neighbours dies of overcrowding"));
    assert_eq!(verdict.mistake, None);
}

/// What is not a board of the right size is refused, and never marked right.
#[test]
fn other_texts_are_refused() {
    assert!(verdict("").is_err() && verdict("Sorry, it crashed.\n").is_err());
    assert!(
        verdict("...\nXXX\n...\n")
            .unwrap_err()
            .to_string()
            .contains("3x3, but the board is bordered:25x25")
    );
}
