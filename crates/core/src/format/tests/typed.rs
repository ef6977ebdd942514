//! Grids and pairs as people type them.

use super::*;
use crate::format::Coordinates;

/// A glider at (0, 0), in styles that a program or a person might choose.
pub(super) const STYLES: &[&str] = &[
    "[[0,1,0],[0,0,1],[1,1,1]]",
    "grid = [\n    [0, 1, 0],\n    [0, 0, 1],\n    [1, 1, 1],\n]\n",
    "int board[3][3] = {{0,1,0},\n  {0,0,1},\n  {1,1,1}};",
    "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
    "array([[0, 1,\n        0],\n       [0, 0,\n        1],\n       [1, 1,\n        1]], dtype=int8)",
    "[\n [\n  false,\n  true,\n  false\n ],\n [\n  false,\n  false,\n  true\n ],\n [true, true, true]\n]",
    "[' ', 'X', ' ']\n[' ', ' ', 'X']\n['X', 'X', 'X']",
    "[[' ' '*' ' ']\n [' ' ' ' '*']\n ['*' '*' '*']]",
    "[\".X.\", \"..X\", \"XXX\"]",
    "rows = [\n  '010',\n  '001',\n  '111',\n]",
    "\"\",\"X\",\"\"\n\"\",\"\",\"X\"\n\"X\",\"X\",\"X\"",
    "[ ][X][ ]\n[ ][ ][X]\n[X][X][X]",
    "+---+\n| X |\n|  X|\n|XXX|\n+---+",
    "| . | X | . |\n|---|---|---|\n| . | . | X |\n| X | X | X |",
    "Glider (small)\n------\n.X\n..X\nXXX",
    "# My glider\n#\n# by me\n.o.\n..o\nooo",
    "Box\n.#.\n..#\n###\n",
    "  0 1 2\n0 . X .\n1 . . X\n2 X X X",
    ",A,B,C\n1,,1,\n2,,,1\n3,1,1,1",
    "3\n3\n010\n001\n111",
    "3x3\n.X.\n..X\nXXX\n\nPopulation: 5",
    "10 10\n0100000000\n0010000000\n1110000000",
    ".X.\n\n..X\n\nXXX\n",
    "```\n0,1,0\n,,\n0,0,1\n1,1,1\n```",
    "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00",
    "! comment\n. O .\n. . O\nO O O",
    "0 1\n1 2\n2 0\n2 1\n2 2\n-1 -1\n",
    "Live cells\n5\n0,1\n1,2\n\n2,0\n2,1\n2,2",
    "x,y\n5\n1,0\n2,1\n0,2\n1,2\n2,2\n-1,-1",
    "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
    "\"row\";\"col\"\n\"0\";\"1\"\n\"1\";\"2\"\n2;0\n2.0;1.0\n2;2",
    "cells = [(0, 1), (1, 2), (2, 0),\n         (2, 1), (2, 2)]",
    "[[0,1],[1,2],[2,0],[2,1],[2,2]]",
    "0,1 1,2 2,0 2,1 2,2",
    "0 1 # the nose\n1 2\n2 0; 2 1; 2 2",
];

/// Each style gives the glider.
#[test]
fn every_style_gives_the_glider() {
    for text in STYLES {
        assert_eq!(*world(text).pattern(), glider(0, 0), "{text}");
    }
}

/// A whole board keeps its place with any marks, separator, indent and title.
#[test]
fn every_combination_of_marks_keeps_its_place() {
    let expected = glider(-12, -10).overlaid(&glider(10, 3));
    let titles = ["", "My colony\n", "25 25\n", "Board 1:\n25\n"];
    for (live, dead) in
        "XxOo*#1".chars().flat_map(|live| [".", "-", "_", "0", " ", ""].map(|dead| (live, dead)))
    {
        for (separator, title) in ["", " ", "\t", ",", ", ", ";"]
            .into_iter()
            .flat_map(|gap| titles.map(|title| (gap, title)))
        {
            let has_marks = !dead.trim().is_empty();
            if dead.is_empty() && separator.trim_matches(' ').is_empty() {
                continue;
            }
            let indent = if has_marks && !title.is_empty() { "  \t" } else { "" };
            let mark = |x, y| if expected.get(x, y) == 1 { live.to_string() } else { dead.into() };
            let row = |y| {
                format!(
                    "{indent}{}\n",
                    (-12..13).map(|x| mark(x, y)).collect::<Vec<_>>().join(separator)
                )
            };
            let text = title.to_string() + &(-12..13).map(row).collect::<String>();
            let loaded =
                open_on(&text, Board::CLASSIC).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(*loaded.world.pattern(), expected, "\n{text}");
        }
    }
}

/// A small grid is centred, unless its dead cells are spaces; pairs count from the corner.
#[test]
fn small_grids_are_placed_by_their_style() {
    for (text, x, y) in [
        (".X.\n..X\nXXX", -1, -1),
        (",X,\n,,X\nX,X,X", -1, -1),
        ("\n\n    X\n     X\n   XXX", -9, -10),
        ("\n    X\n      X\n  X X X", -11, -11),
        (".X.......................\n..X\nXXX", -12, -12),
        ("25 25\n3 5\n4 6\n5 4\n5 5\n5 6", -8, -9),
    ] {
        assert_eq!(*open_on(text, Board::CLASSIC).unwrap().world.pattern(), glider(x, y), "{text}");
    }
}

/// The user is told how pairs were read, and can choose.
#[test]
fn pairs_follow_the_convention() {
    assert!(open("3 4").unwrap().notices()[0].contains("row then column, counted from 0"));
    for (coordinates, cell) in Coordinates::ALL.into_iter().zip([(4, 3), (3, 2), (3, 4), (2, 3)]) {
        let options = ReadOptions { coordinates: Some(coordinates), ..Default::default() };
        assert_eq!(*read(b"3 4", &options).unwrap().world.pattern(), Pattern::from_iter([cell]));
    }
    assert_eq!(*world("1 1\n1 1").pattern(), *world("2o$2o!").pattern());
    assert_eq!(*world("0 0\n0 1\n1 0\n1 1").pattern(), *world("2o$2o!").pattern());
}

/// A mistyped row is never taken for a title, and prose is never taken for cells.
#[test]
fn typos_and_prose_are_refused() {
    for (text, expected) in [
        (".?.\n..X\nXXX", "line 1: '?' in column 2"),
        (".X.\n..X\nXZX", "line 3: 'Z' in column 2"),
        ("010\n002\n111", "line 2: '2'"),
        (".X. <- here\n..X\nXXX", "line 1"),
        ("OXO\nOOX\nXXX", "could each be the live cells"),
        (".X.\n. X.\nXXXX", "line 2: this row has spaces"),
        ("Before\n.X.\n.X.\nAfter\n...\nXXX", "line 4: \"After\" stands between"),
        ("3 4\n3 5\n3 6 7\n", "line 3"),
        ("3 4 5\n3 5\n3 6\n", "line 1"),
        ("3 4\n3 five\n3 6\n", "line 2"),
        ("row,col\nNaN,1\n3,5\n3,6\n", "line 2"),
        ("row,col\n,1\n3,5\n3,6\n", "line 2"),
        ("row\n0\n1\n2\n", "line 4"),
        ("NaN,1,0\n0,0,1\n1,1,1", "line 1"),
        ("n/a,1,0\n0,0,1\n1,1,1", "line 1"),
        ("Dear all,\n...\nThanks", "not a pattern"),
        ("Chapter one\n***\nIt was a dark night.", "not a pattern"),
        ("Look out!", "not a pattern"),
        ("Boxes cost 10 or 20.\nXXX\nSam", "not a pattern"),
        ("It costs $5, or $10!", "not a pattern"),
    ] {
        let message = refusal(text);
        assert!(message.contains(expected), "{message}\nfor {text}");
    }
    let message = open_on("3 4\n3 31", Board::CLASSIC).unwrap_err().to_string();
    assert!(message.starts_with("line 2") && message.contains("a 33x25 board"), "{message}");
}
