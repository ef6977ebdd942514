//! Checks unusual ways of printing. In each, a right answer passes and a mistake is still named.

use super::*;

/// The usual marks for a dead and a live cell.
const PLAIN: [&str; 2] = [".", "X"];

/// Checks that `print`, given generations 0 to 20, makes a right answer of the right ones and a
/// wrong answer of those with a mistake. Returns the generations that the right answer shows.
fn assert_judged(print: impl Fn(&[Grid]) -> String) -> Vec<u64> {
    use Mistake::*;
    let text = print(&generations(&[], 20));
    let opening: String = text.chars().take(200).collect();
    let right = verdict(&text).unwrap_or_else(|error| panic!("{error}\n{opening}"));
    assert_eq!(right.grade(), Grade::Right, "{right:?}\n{opening}");
    assert_eq!(verdict_up_to(20, &text).grade(), Grade::Right, "{opening}");
    for mistake in [NeverChanging, FertileBorder, WrongRule, InPlace] {
        let wrong = verdict(&print(&generations(&[mistake], 20))).unwrap();
        assert_eq!((wrong.grade(), wrong.mistake), (Grade::Wrong, Some(mistake)), "{opening}");
    }
    right.generations
}

/// Prints each grid between `heading` and `footer`, where `{}` is its number.
fn each(grids: &[Grid], heading: &str, marks: [&str; 2], footer: &str) -> String {
    let board = |(number, grid): (usize, &Grid)| {
        format!("{heading}{}{footer}", show(grid, marks)).replace("{}", &number.to_string())
    };
    grids.iter().enumerate().map(board).collect()
}

/// The start may be echoed, and the last board printed again as the final one.
#[test]
fn the_first_and_last_boards_may_be_repeated() {
    let echo = |grids: &[Grid]| show(&grids[0], PLAIN) + "\n";
    let last = |grids: &[Grid]| format!("Final board:\n{}", show(&grids[20], PLAIN));
    for heading in ["Generation {}\n", ""] {
        let all = |grids: &[Grid]| each(grids, heading, PLAIN, "\n");
        assert_eq!(assert_judged(|it| all(it) + &last(it))[19..], [19, 20, 20]);
        assert_eq!(assert_judged(|it| echo(it) + &all(it))[..3], [0, 0, 1]);
        assert_judged(|it| echo(it) + &all(it) + &last(it));
    }
}

/// Each step may be printed as a pair, one under the other or side by side.
#[test]
fn boards_may_come_in_pairs() {
    for form in [
        "Generation {}\nBefore:\n<old>After:\n<new>",
        "Before:\n<old>After step {}:\n<new>",
        "Old board\n<old>New board\n<new>",
        "Before                       After\n<both>\n",
    ] {
        let pair = |(number, grids): (u64, &[Grid])| {
            let [old, new] = [0, 1].map(|index| show(&grids[index], PLAIN));
            let both: String =
                old.lines().zip(new.lines()).map(|(a, b)| format!("{a}    {b}\n")).collect();
            let text = form.replace("{}", &number.to_string()).replace("<both>", &both);
            text.replace("<old>", &old).replace("<new>", &new)
        };
        let shown = assert_judged(|grids| (1..).zip(grids.windows(2)).map(pair).collect());
        assert_eq!(shown[..4], [0, 1, 1, 2]);
    }
}

/// A board that is repeated because the program failed to step it is wrong.
#[test]
fn other_repeats_are_wrong() {
    let grids = generations(&[], 3);
    let boards = |numbers: &[usize], heading| {
        each(&Vec::from_iter(numbers.iter().map(|&it| grids[it])), heading, PLAIN, "\n")
    };
    for text in [
        boards(&[0, 0], ""),
        boards(&[0, 1, 2, 2], ""),
        boards(&[0, 1, 1, 2, 2, 3], ""),
        boards(&[0, 0, 1, 2], "Generation {}\n"),
        boards(&[0], "Start\n") + &boards(&[0], "Final board\n"),
        boards(&[0], "Before\n") + &boards(&[0], "After\n"),
    ] {
        assert_eq!(verdict(&text).unwrap().grade(), Grade::Wrong, "{text}");
    }
    let early = boards(&[0, 1, 2], "") + &boards(&[2], "Final board\n");
    assert_eq!(verdict_up_to(3, &early).grade(), Grade::Wrong);
    let echoed = boards(&[0, 0, 1, 2], "");
    assert_eq!(verdict_up_to(3, &echoed).mistake, Some(Mistake::IdleFirstStep));
    assert_eq!(verdict_up_to(2, &echoed).grade(), Grade::Right);
    assert_eq!(verdict(&echoed).unwrap().grade(), Grade::Right);
}

/// Either of two unusual marks or colours may be alive, but the usual marks may not be swapped.
#[test]
fn either_mark_may_be_alive() {
    for marks in [
        ["⬛", "🟩"],
        ["⬛", "⬜"],
        ["■", "□"],
        ["X", "O"],
        ["\x1b[30m\x1b[1mO\x1b[0m", "\x1b[32m\x1b[1mO\x1b[0m"],
        ["\x1b[38;5;0m\x1b[40mO", "\x1b[38;5;2m\x1b[40mO"],
    ] {
        assert_judged(|grids| each(grids, "Generation {}\n", marks, "\n"));
    }
    for marks in [["X", "."], ["1", "0"]] {
        assert!(
            verdict(&answer(&[], "", marks, "\n")).unwrap_err().cause.contains("changed places")
        );
    }
}

/// A heading may be a number among marks, and its number counts. Rows with a `1` stay rows.
#[test]
fn headings_may_be_decorated_numbers() {
    for heading in ["----- {} -----\n", "*** {} ***\n", "#{}\n", "{}.\n"] {
        assert_judged(|grids| each(grids, heading, [".", "*"], ""));
        let short = verdict(&each(&generations(&[], 1), heading, PLAIN, "")).unwrap();
        assert_eq!((short.grade(), short.generations), (Grade::Right, vec![0, 1]));
        let late = verdict(&answer(&[Mistake::OffByOne], heading, PLAIN, "")).unwrap();
        assert_eq!((late.grade(), late.first_number), (Grade::Right, 1));
    }
    assert_right(&answer(&[], "", ["-", "1"], "\n"));
}

/// A line of dashes as wide as the board may divide boards whose dead cells are dashes. One more
/// row of dots is not a divider.
#[test]
fn a_divider_may_look_like_a_row() {
    let line = "-".repeat(25) + "\n";
    for (heading, footer) in [("", &*line), ("Generation {}\n", &line), (&line, "")] {
        assert_judged(|grids| each(grids, heading, ["-", "*"], footer));
    }
    assert!(verdict(&answer(&[], "Generation {}\n", PLAIN, &line.replace('-', "."))).is_err());
}

/// The number in a file's name is not a generation.
#[test]
fn file_names_are_not_headings() {
    assert_judged(|grids| format!("Enter file name: gen1.txt\n{}", each(grids, "", PLAIN, "\n")));
}

/// A program may move the cursor to each square before it prints it.
#[test]
fn the_cursor_may_move_to_each_square() {
    let squares = |grid: &Grid| -> String {
        let square = |(row, column): (usize, usize)| {
            format!("\x1b[{};{}H{}", row + 1, column + 1, PLAIN[usize::from(grid[row][column])])
        };
        (0..625).map(|index| square((index / 25, index % 25))).collect()
    };
    assert_judged(|grids| grids.iter().map(squares).collect());
}

/// Programs print their arrays in their language's own notation, or as fields that may be empty.
#[test]
fn lists_and_fields_are_read() {
    for (marks, between_cells, between_rows, ends) in [
        (["0", "1"], ", ", "], [", ["[[", "]]\n"]),
        (["false", "true"], ",", "],[", ["[[", "]]\n"]),
        (["' '", "'X'"], ", ", "],\n [", ["[[", "]]\n\n"]),
        ([".", "X"], "", "', '", ["['", "']\n"]),
        (["0.", "1."], " ", "]\n [", ["array([[", "]])\n"]),
        (["", "X"], ",", "\n", ["", "\n\n"]),
        (["", "1"], "\t", "\n", ["Next\n", "\n"]),
        (["  ", "🟩"], "", "\n", ["Next\n", "\n"]),
    ] {
        let row = |row: &[bool; 25]| row.map(|cell| marks[usize::from(cell)]).join(between_cells);
        let board =
            |grid: &Grid| [ends[0], &grid.each_ref().map(row).join(between_rows), ends[1]].concat();
        assert_judged(|grids| grids.iter().map(board).collect());
    }
}

/// A newborn cell may have a mark of its own, and the border may be drawn in place of its squares.
#[test]
fn a_third_mark_may_be_used() {
    for is_border_drawn in [false, true] {
        let board = |before: &Grid, grid: &Grid| -> String {
            let mark = |row: usize, column: usize| match (grid[row][column], before[row][column]) {
                (true, false) if !is_border_drawn => 'o',
                (true, _) => 'X',
                _ if is_border_drawn && [row, column].iter().any(|it| it % 24 == 0) => '#',
                _ => '.',
            };
            (0..25).flat_map(|row| (0..25).map(move |it| mark(row, it)).chain(['\n'])).collect()
        };
        let grids = generations(&[], 20);
        let pairs = [&grids[0]].into_iter().chain(&grids).zip(&grids);
        assert_right(&pairs.map(|(before, grid)| board(before, grid) + "\n").collect::<String>());
    }
}
