//! Checks right programs, and programs with one wrong square, in layouts that are drawn at random.

use super::printer::{Dice, Printer, Squares};
use super::*;

/// The last generation that is printed.
const LAST: usize = 10;
/// Some starting patterns, as rows and columns: a glider, an R-pentomino, a blinker, a block, a
/// lone cell, and a line of six.
const SHAPES: [&[(usize, usize)]; 6] = [
    &[(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)],
    &[(0, 1), (0, 2), (1, 0), (1, 1), (2, 1)],
    &[(1, 0), (1, 1), (1, 2)],
    &[(0, 0), (0, 1), (1, 0), (1, 1)],
    &[(0, 0)],
    &[(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5)],
];

/// How one answer was judged.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    /// It got its verdict, and its wrong square if it has one.
    Exact,
    /// It was called unreadable or incomplete, or the wrong square was misplaced.
    Missed,
    /// A right answer was called wrong, or a wrong one right.
    Opposite,
}

/// Steps a board cell by cell.
fn next(old: &Squares, board: Board) -> Squares {
    let (height, width) = (old.len() as i64, old[0].len() as i64);
    let at = |row: i64, column: i64| {
        let is_inside = (0..height).contains(&row) && (0..width).contains(&column);
        (is_inside || board.wraps())
            && old[row.rem_euclid(height) as usize][column.rem_euclid(width) as usize]
    };
    let cell = |row: i64, column: i64| {
        let count =
            (0..9).filter(|&it| it != 4 && at(row + it / 3 - 1, column + it % 3 - 1)).count();
        let is_ring = row == 0 || column == 0 || row == height - 1 || column == width - 1;
        (count == 3 || count == 2 && at(row, column)) && !(is_ring && board.is_bordered())
    };
    (0..height).map(|row| (0..width).map(|column| cell(row, column)).collect()).collect()
}

/// Draws a starting board: a soup, or a small pattern anywhere but in the outermost ring.
fn draw_start(dice: &mut Dice, board: Board) -> Squares {
    let [width, height] = [board.width(), board.height()].map(|side| side.unwrap() as usize);
    let mut squares = vec![vec![false; width]; height];
    if dice.one_in(4) {
        for row in &mut squares[1..height - 1] {
            row[1..width - 1].fill_with(|| dice.one_in(3));
        }
    } else {
        let (top, left) = (1 + dice.below(height - 4), 1 + dice.below(width - 7));
        dice.pick(&SHAPES)
            .iter()
            .for_each(|(row, column)| squares[top + row][left + column] = true);
    }
    squares
}

/// Prints and checks the answer of one seed. Odd seeds have one wrong square.
fn try_seed(seed: u64) -> Outcome {
    let dice = &mut Dice::new(seed);
    let boards =
        ["classic", "classic", "classic", "classic", "20x10", "torus:12x16", "bordered:26x18"];
    let board: Board = dice.pick(&boards).parse().unwrap();
    let printer = Printer::new(dice);
    let start = draw_start(dice, board);
    // The start may be left out, unless then there would be no live cell to learn the layout from.
    let first = usize::from(dice.one_in(6) && next(&start, board).concat().contains(&true));
    let margin = usize::from(board.is_bordered() && dice.one_in(10));
    // Without a goal, a still life that leaves out its start could be counted from 0 or from 1.
    let goal = (first == 1 || dice.one_in(2)).then_some(LAST as u64);

    let inner = |length: usize, dice: &mut Dice| margin + dice.below(length - 2 * margin);
    let wrong = (
        first + dice.below(LAST + 1 - first),
        inner(start.len(), dice),
        inner(start[0].len(), dice),
    );
    // A start without its only cell is what a right program prints if it leaves out the start.
    let is_lone = start.concat().iter().filter(|&&cell| cell).count() == 1;
    let empties_start = is_lone && wrong.0 == 0 && start[wrong.1][wrong.2];
    let wrong = if empties_start { (1, wrong.1, wrong.2) } else { wrong };
    let wrong = (seed % 2 == 1).then_some(wrong);
    // A wrong square spreads, unless that would leave no right board to learn the layout from.
    let spreads = dice.one_in(2) && wrong.is_some_and(|wrong| wrong.0 > first);
    let (mut squares, mut printed) = (start.clone(), Vec::new());
    for generation in 0..=LAST {
        let mut shown = squares.clone();
        if let Some((_, row, column)) = wrong.filter(|wrong| wrong.0 == generation) {
            shown[row][column] ^= true;
        }
        squares = next(if spreads { &shown } else { &squares }, board);
        let rows = shown[margin..shown.len() - margin].iter();
        let rows = rows.map(|row| row[margin..row.len() - margin].to_vec());
        printed.extend((generation >= first).then(|| (generation, rows.collect())));
    }

    let text = printer.print(&printed);
    let live = (0..)
        .zip(&start)
        .flat_map(|(y, row)| (0..).zip(row).filter(|it| *it.1).map(move |it| (it.0, y)));
    let cells = Pattern::from_iter(live).translated(board.left(), board.top());
    let world = World::new(cells, Rule::life(), board).unwrap();
    let verdict =
        check_with(&world, text.as_bytes(), &Options { generations: goal, ..Options::default() });
    let found = verdict.as_ref().ok().and_then(|verdict| verdict.difference.as_ref());
    let found = found.map(|it| (it.generation as usize, it.row as usize, it.column as usize));
    let outcome = match (verdict.as_ref().map(Verdict::grade), wrong) {
        (Ok(Grade::Right), None) => Outcome::Exact,
        (Ok(Grade::Wrong), Some(_)) if found == wrong => Outcome::Exact,
        (Ok(Grade::Right), Some(_)) | (Ok(Grade::Wrong), None) => Outcome::Opposite,
        _ => Outcome::Missed,
    };
    if outcome != Outcome::Exact {
        let verdict = verdict.map(|it| (it.grade(), it.generations, it.unfinished, found));
        println!("{outcome:?}: seed {seed} on {board}, {wrong:?}, {verdict:?}\n{printer:?}");
    }
    outcome
}

/// Checks that 99% of so many answers get their verdict and square, and none the opposite verdict.
fn assert_reliable(count: u64) {
    let outcomes: Vec<Outcome> = (0..count).map(try_seed).collect();
    let total = |wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count() as u64;
    println!("{} of {count} exact, {} opposite", total(Outcome::Exact), total(Outcome::Opposite));
    assert_eq!(total(Outcome::Opposite), 0);
    assert!(100 * total(Outcome::Exact) >= 99 * count);
}

/// Answers in random layouts are judged rightly.
#[test]
fn random_layouts_are_learnt() {
    assert_reliable(200);
}

/// In these wrong answers, some layout shows right boards by passing over the wrong square.
#[test]
fn a_right_part_does_not_pass_a_wrong_answer() {
    let early = [5077, 5425, 6911, 8067, 8349, 8527, 8589, 9847];
    let late = [10671, 11207, 15275, 15317, 17197, 22461, 24289, 25927, 29015];
    for seed in early.into_iter().chain(late) {
        assert_ne!(try_seed(seed), Outcome::Opposite);
    }
}

/// In these right answers, some layout takes a heading or blank lines for rows of a board.
#[test]
fn a_misplaced_board_does_not_fail_a_right_answer() {
    for seed in [3930, 6170, 7184, 10080, 14568, 22334] {
        assert_ne!(try_seed(seed), Outcome::Opposite);
    }
}

/// Enough random layouts for the figure in the manual are judged rightly.
#[test]
#[ignore = "takes minutes"]
fn many_random_layouts_are_learnt() {
    assert_reliable(10_000);
}
