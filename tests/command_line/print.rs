//! `lifescope print`.

use super::Desk;

/// Returns one generation of the classic board, with live cells at these rows and columns.
fn board(generation: u32, cells: &[(usize, usize)]) -> String {
    let mark = |row, column| if cells.contains(&(row, column)) { 'X' } else { '.' };
    let row = |row| (0..25).map(|column| mark(row, column)).collect::<String>() + "\n";
    let rows: String = (0..25).map(row).collect();
    format!("Generation {generation}, population {}\n{rows}\n", cells.len())
}

/// The starting board comes first, and then every generation.
#[test]
fn prints_the_classic_board() {
    let desk = Desk::with(&[]);
    let ending = desk.feed("print - -g 1", "1 3\n1 4\n1 5\n");
    assert_eq!(ending.out, board(0, &[(1, 3), (1, 4), (1, 5)]) + &board(1, &[(1, 4), (2, 4)]));
    assert!(ending.err.contains("row then column"));
    assert_eq!(desk.run("print glider").matches("Generation").count(), 11);
}

/// A cell in the ring is shown once, counts as a neighbour once, and survives being saved.
#[test]
fn the_ring_is_infertile() {
    let desk = Desk::with(&[("ring.txt", "0 3\n0 4\n0 5\n")]);
    let expected = board(0, &[(0, 3), (0, 4), (0, 5)]) + &board(1, &[(1, 4)]);
    assert_eq!(desk.run("print ring.txt -g 1"), expected);
    desk.run("run ring.txt --board classic -o ring.rle");
    assert!(desk.read("ring.rle").contains(":P23,23"));
    assert_eq!(desk.run("print ring.rle -g 1"), expected);
}

/// With no edges, the bounding box is printed with its position.
#[test]
fn prints_the_plane_by_its_bounds() {
    let text = Desk::with(&[]).run("print blinker --board infinite -g 1");
    assert!(
        text.ends_with("Generation 1, population 3, top-left corner at x = 1, y = -1\nX\nX\nX\n\n")
    );
}

/// Each Enter gives one more generation, past the usual ten, until `q` or the end of input.
#[test]
fn step_waits_for_enter() {
    let desk = Desk::with(&[]);
    let count =
        |arguments, input: &str| desk.feed(arguments, input).out.matches("Generation").count();
    assert_eq!(count("print glider --step", &"\n".repeat(14)), 15);
    assert_eq!(count("print glider --step", "\nq\n\n"), 2);
    assert_eq!(count("print glider --step -g 2", "\n\n\n\n"), 3);
}

/// The sample boards do what their titles say.
#[test]
fn sample_boards_behave() {
    let desk = Desk::with(&[]);
    let after = |text: &str, count: u32| {
        desk.feed(&format!("run - --board classic --to grid -g {count}"), text).out
    };
    let rows = |text: &str| text.lines().skip(1).flat_map(|row| [row, "\n"]).collect::<String>();
    let [still, oscillators] = [
        include_str!("../../boards/still-lifes.txt"),
        include_str!("../../boards/oscillators.txt"),
    ];
    assert_eq!(after(still, 1), rows(still));
    assert_eq!(after(oscillators, 30), rows(oscillators));
    assert_eq!(after(include_str!("../../boards/glider.txt"), 100).matches('X').count(), 4);
    assert_eq!(after(include_str!("../../boards/r-pentomino.txt"), 1).matches('X').count(), 6);
    let row = include_str!("../../boards/row-of-ten.txt");
    assert!(after(row, 2).contains('X') && after(row, 2) == after(row, 17));
}

/// A typed 25×25 grid is on the plane for `run`, with a note that names the classic board.
#[test]
fn a_classic_grid_gets_a_note_on_the_plane() {
    let desk = Desk::with(&[("grid.txt", include_str!("../../boards/glider.txt"))]);
    for command in ["run grid.txt", "identify grid.txt", "render grid.txt -o grid.svg"] {
        assert!(desk.feed(command, "").err.contains("--board classic"), "{command}");
    }
    for command in ["print grid.txt", "run grid.txt --board infinite"] {
        assert_eq!(desk.feed(command, "").err, "", "{command}");
    }
}

/// A grid of unusual marks is refused with the flag that reads it.
#[test]
fn an_unusual_live_mark_needs_a_flag() {
    let desk = Desk::with(&[("zeros.txt", "---\n000\n---\n")]);
    assert!(desk.refuse("print zeros.txt").contains("--alive '0'"));
    assert!(desk.run("print zeros.txt --alive 0 --board 3x3").contains("\n...\nXXX\n...\n"));
}
