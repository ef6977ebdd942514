//! Files that could be misread without a word: each is read rightly, noted, or refused.

use super::*;
use crate::format::{Coordinates, Format, to_text};
use crate::{Explain, Remedy};

/// Reads a typed grid whose live cells are `alive`.
fn open_with_mark(text: &str, alive: &str) -> Result<Loaded, ReadError> {
    read(text.as_bytes(), &ReadOptions { alive: Some(alive.into()), ..ReadOptions::default() })
}

/// Checks that a text is read with a notice that has these words.
fn assert_noted(text: &str, words: &str) {
    let notices = open(text).unwrap_or_else(|error| panic!("{error}\nin {text:?}")).notices();
    assert!(notices.iter().any(|notice| notice.contains(words)), "{notices:?} for {text:?}");
}

/// A size or a count above number pairs is not a cell, and does not choose the board.
#[test]
fn a_size_above_pairs_is_not_a_cell() {
    let pairs = "0 1\n1 2\n2 0\n2 1\n2 2\n";
    for top in [
        "12 15\n",
        "12,15\n5\n",
        "5\n12 15\n",
        "12 15 5\n",
        "12 15 99\n",
        "rows cols\n12 15\n",
        "3 3\n5\n",
        "12 15\n99\n",
        "12 15\nrow col\n",
    ] {
        let world = world(&format!("{top}{pairs}"));
        assert_eq!((world.pattern(), world.board()), (&glider(0, 0), Board::INFINITE), "{top}");
    }
    assert_noted(&format!("12 15\n{pairs}"), "12 15 on line 1, was read as a size");
    let options = ReadOptions { coordinates: Some(Coordinates::XyFromOne), ..Default::default() };
    assert_eq!(read(b"9 9\n9 1\n1 1", &options).unwrap().world.pattern().population(), 2_u8.into());
    let too_large = open_on("30 40\n3 31\n3 32", Board::CLASSIC).unwrap_err();
    assert_eq!(too_large.explain().remedy, Some(Remedy::CheckCoordinates("40x30".into())));
}

/// A first pair stays a cell if it touches another, is not beyond them all, or is counted as one.
#[test]
fn a_first_pair_may_be_a_cell() {
    for top in ["3 3\n", "12 1\n", "row,col\n12 15\n", "6\n12 15\n", "20x20\n12 15\n"] {
        let text = format!("{top}0 1\n1 2\n2 0\n2 1\n2 2\n");
        assert_eq!(world(&text).pattern().population(), 6_u8.into(), "{top}");
    }
    assert_noted("40 10\n3 30\n3 31\n", "40 10 on line 1, was read as a cell");
    assert_noted("12 12\n0 1\n11 11\n", "12 12 on line 1, was read as a cell");
    let named = world(r#"{"width": 10, "cells": [[9,9],[1,2],[2,2],[3,2]]}"#);
    assert_eq!(named.pattern().population(), 4_u8.into());
}

/// JSON with named fields gives its live cells and its rule.
#[test]
fn json_objects_are_read() {
    let cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let list = |cell: fn(i64, i64) -> String, between| cells.map(|(x, y)| cell(x, y)).join(between);
    let plain = list(|x, y| format!(r#"{{"x":{x},"y":{y}}}"#), ",");
    for text in [
        format!("[{plain}]"),
        format!(r#"{{"width": 9, "origin": {{"x": 7, "y": 7}}, "cells": [{plain}]}}"#),
        format!(r#"{{"game": {{"points": [{plain}, {{"x": 5, "y": 5, "alive": false}}]}}}}"#),
        list(|x, y| format!(r#"{{"row": {y}, "col": {x}}}"#), "\n"),
        format!("[{}]", list(|x, y| format!("{{'y': {y}, 'x': {x}, 'alive': True}}"), ", ")),
        format!("const cells = [\n{},\n];", list(|x, y| format!("{{x: {x}, y: {y}}}"), ",\n")),
        r#"{"size": [3, 3], "grid": [[0,1,0],[0,0,1],[1,1,1]]}"#.into(),
        r#"{"rows": [".X.", "..X", "XXX"]}"#.into(),
    ] {
        assert_eq!(*world(&text).pattern(), glider(0, 0), "{text}");
    }
    let seeds = world(&format!(r#"{{"rule": "B2/S", "cells": [{plain}]}}"#));
    assert_eq!(seeds.rule().to_string(), "B2/S");
    assert!(refusal(r#"[{"x": 1, "y": 0}, {"x": 2}]"#).contains("is not a cell"));
    assert!(refusal(r#"{"width": 2, "cells": [0, 1, 1, 0]}"#).contains("no single list"));
}

/// A ring of `#` around other marks is a frame. Around its own mark it is cells, with a notice.
#[test]
fn a_ring_of_hashes_is_a_frame() {
    for text in [
        "#####\n# X #\n#  X#\n#XXX#\n#####",
        "* * * * *\n* . O . *\n* . . O *\n* O O O *\n* * * * *",
    ] {
        assert_eq!(*world(text).pattern(), glider(0, 0), "{text}");
        assert_noted(text, "read as a frame");
    }
    let ring = "#####\n#.#.#\n#####";
    assert_eq!(world(ring).pattern().population(), 13_u8.into());
    assert_noted(ring, "read as live cells");
    assert_noted("#######\n# ### #\n#######", "read as live cells");
}

/// A grid of unusual marks is refused with the likelier one, and is read once that is named.
#[test]
fn an_unusual_live_mark_must_be_named() {
    let styles =
        [("0", "-"), ("0", "."), ("0", " "), ("+", "."), ("+", "-"), ("+", " "), ("[]", "  ")];
    let more =
        [("[]", ". "), ("[]", "."), ("()", ".."), ("A", "."), ("X", "O"), ("▓", "░"), ("2", "0")];
    for (alive, dead) in styles.into_iter().chain(more) {
        for (title, bar) in [("", ""), ("My glider\n10 10\n", ""), ("", "|")] {
            let mark = |x, y| if glider(1, 1).get(x, y) == 1 { alive } else { dead };
            let row = |y| format!("{bar}{}{bar}\n", (0..6).map(|x| mark(x, y)).collect::<String>());
            let text = format!("{title}{}", (0..5).map(row).collect::<String>());
            let remedy = open(&text).expect_err(&text).explain().remedy;
            assert_eq!(remedy, Some(Remedy::NameLiveMark(alive.into())), "{text}");
            let loaded = open_with_mark(&text, alive).unwrap_or_else(|it| panic!("{it}\n{text}"));
            assert_eq!(*loaded.world.pattern(), glider(1, 1), "{text}");
        }
    }
}

/// With a named mark, every other square is dead, whatever surrounds the rows.
#[test]
fn every_other_square_is_dead() {
    for (text, alive) in [
        ("1 0 1\n1 1 0\n0 0 0", "0"),
        ("X+?\n.o+\n+++", "+"),
        ("dead,alive,dead\ndead,dead,alive\nalive,alive,alive", "alive"),
        ("[False, True, False]\n[False, False, True]\n[True, True, True]", "True"),
        ("[\"FTF\", \"FFT\", \"TTT\"]", "T"),
        ("  0 1 2\n0 - 0 -\n1 - - 0\n2 0 0 0", "0"),
        ("+---+\n|-+-|\n|--+|\n|+++|\n+---+", "+"),
        ("   [X]\n      [X]\n[X][X][X]", "[X]"),
        ("..██..\n....██\n██████", "██"),
        ("0 255 0\n0 0 255\n255 255 255", "255"),
    ] {
        let loaded = open_with_mark(text, alive).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(*loaded.world.pattern(), glider(0, 0), "{text}");
    }
    for (text, mark) in
        [("  00\n  00", "0"), ("#####\n#-0-#\n#-0-#\n#####", "0"), (".$.\n.$.", "$")]
    {
        let remedy = open(text).expect_err(text).explain().remedy;
        assert_eq!(remedy, Some(Remedy::NameLiveMark(mark.into())), "{text}");
    }
    assert!(open_with_mark(".X.\n.X.", "+").unwrap().notices()[0].contains("every cell is dead"));
    for empty in ["...\n...\n", "Empty\n-----\n...\n...\n", "0,0,0\n0,0,0\n", "+---+\n|   |\n+---+"]
    {
        assert!(world(empty).pattern().is_empty());
    }
}

/// Rows beyond the height above a grid are read, with a notice.
#[test]
fn rows_beyond_a_declared_height_are_noted() {
    for size in ["2\n4\n", "2 4\n", "4x2\n", "rows: 2, columns: 4\n", "Size: 4 x 2\n"] {
        assert_noted(&format!("{size}.X..\n..X.\nXXX.\n"), "gives 2 rows, but all 3");
    }
    assert!(open("3 4\n.X..\n..X.\nXXX.\n").unwrap().notices().is_empty());
}

/// A rule is found wherever it is written.
#[test]
fn a_rule_is_never_dropped() {
    for text in [
        "x = 3, y = 3, rule B36/S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule: HighLife\nbo$2bo$3o!",
        "x = 3, y = 3, B36/S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B36 / S23, fps = 10\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B36/S23 (HighLife) # mine\nbo$2bo$3o!",
        "x = 3, y = 3, rule = High Life bo$ 2bo$3o!",
        "rule = B36/S23, x = 3, y = 3\nbo$2bo$3o!",
        "x = 3, y = 3\nrule = B36/S23\nbo$2bo$3o!",
        "x = 3, y = 3\n#r 23/36\nbo$2bo$3o!",
        "x = 3, y = 3\nbo$\n#r 23/36\n2bo$3o!",
        "x = 3, y = 3\nbo$2bo$3o!\n#r 23/36",
        "#R B36/S23\nbo$2bo$3o!",
        "#R 23/36\nx = 3, y = 3\nbo$2bo$3o!",
        "B36/S23\nbo$2bo$3o!",
        "Rule: B36/S23\nxq4_456",
        "#CXRLE Pos=0,0 Rule=B36/S23\nx = 3, y = 3\nbo$2bo$3o!",
        "x = 3, y = 3, rule = \"B36/S23\"\nbo$2bo$3o!",
        "Rule: B36/S23\nbo$2bo$3o!",
        "!Name: Glider\n!Rule: B36/S23\n.O\n..O\nOOO",
        "rule = HighLife\n.X.\n..X\nXXX",
        "#R 23/36\n0 1\n1 2\n2 0\n2 1\n2 2",
        "Rule: B36/S23 (HighLife)\n.X.\n..X\nXXX",
        "B36/S23 (HighLife)\n0 1\n1 2\n2 0\n2 1\n2 2",
        "S23/B36\n.X.\n..X\nXXX",
        "b36s23\nx = 3, y = 3\nbo$2bo$3o!",
        "Rule: B36/S23\n{\"grid\": [[0,1,0],[0,0,1],[1,1,1]]}",
        r#"{"config": {"rule": "B36/S23"}, "grid": [[0,1,0],[0,0,1],[1,1,1]]}"#,
        r#"{"birth": [3,6], "survive": [2,3], "grid": [[0,1,0],[0,0,1],[1,1,1]]}"#,
        r#"{"rules": {"born": [3,6], "survival": [2,3]}, "grid": [[0,1,0],[0,0,1],[1,1,1]]}"#,
    ] {
        let world = world(text);
        assert_eq!(
            (world.rule().to_string(), world.pattern()),
            ("B36/S23".into(), &glider(0, 0)),
            "{text}"
        );
    }
    assert_noted("#C It runs in B36/S23.\nbo$2bo$3o!", "mentions B36/S23");
    assert_noted("#r 23/36\nx = 3, y = 3, rule = B2/S\nbo$2bo$3o!", "line 1 gives the rule 23/36");
    assert_eq!(world("#R -1 -1\nx = 3, y = 3\nbo$2bo$3o!").rule().to_string(), "B3/S23");
}

/// A line that may be a rule, or may be a date or a title, gets a notice.
#[test]
fn a_possible_rule_is_noted() {
    for line in ["23/36", "345/2/4", "W110", "Rule B39/S23", "# Rule: Hihglife", "rule Mine"] {
        for cells in [".X.\n..X\nXXX", "x = 3, y = 3\nbo$2bo$3o!"] {
            assert_noted(&format!("{line}\n{cells}"), "runs as Life");
        }
    }
    for line in ["23/3", "Rules of the game", "Week 3", "3x3", "Seeds"] {
        assert_eq!(open(format!("{line}\n.X.\n..X\nXXX")).unwrap().notices(), [""; 0], "{line}");
    }
}

/// A line of `#` in a comment is not a row, even where `#` is a live cell. A short row still is.
#[test]
fn hashes_in_a_comment_are_not_cells() {
    for top in ["# Glider\n#\n# From a book\n", "#########\n# Glider\n#########\n", "# Glider\n#\n"]
    {
        assert_eq!(*world(&format!("{top}.#..\n..#.\n###.\n")).pattern(), glider(0, 0), "{top}");
    }
    for text in ["# Glider\n###\n#\n.#\n", "# Glider\n###\n#..\n.#.\n"] {
        assert_eq!(world(text).pattern().population(), 5_u8.into(), "{text}");
    }
}

/// A JSON cell's state is read under any usual name, and a field that may be one gets a notice.
#[test]
fn dead_json_cells_are_left_out() {
    let with = |field: &str| format!(r#"[{{"x": 1, "y": 2, {field}}}, {{"x": 2, "y": 2}}]"#);
    for field in [r#""active": false"#, r#""on": 0"#, r#""dead": true"#] {
        assert_eq!(world(&with(field)).pattern().population(), 1_u8.into(), "{field}");
    }
    assert_noted(&with(r#""lit": false"#), "was ignored");
}

/// Rows of text keep the parity of triangles and blocks. An odd generation is lost, with a notice.
#[test]
fn rows_of_text_keep_parity() {
    for rule in ["B4/S345L", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"] {
        for (corner, format) in
            ["1,0", "0,1", "-1,-1"].into_iter().zip([Format::Cells, Format::Grid, Format::Cells])
        {
            let start =
                world(&format!("#CXRLE Pos={corner}\nx = 3, y = 3, rule = {rule}\nbo$2bo$3o!"));
            let options = ReadOptions { rule: Some(rule.into()), ..ReadOptions::default() };
            let again = read(to_text(&start, format).unwrap().as_bytes(), &options).unwrap().world;
            let later = |world: &World| world.advance(2).unwrap().pattern().placed_at(0, 0);
            assert_eq!(later(&again), later(&start), "{rule} {corner}");
        }
    }
    let odd = world("x = 3, y = 1, rule = B012/S01236\n3o!").advance(1).unwrap();
    assert!(Format::Life106.omission(&odd).unwrap().text.contains("no generation"));
}

/// A rule's name is never cut down to one that is known.
#[test]
fn a_rule_is_understood_whole_or_refused() {
    for rule in
        ["Maze with Moles", "Life on the edge", "Conway+++", "Conway---", "Life+", "B3/S23 but odd"]
    {
        let message = refusal(format!("x = 3, y = 3, rule = {rule}\nbo$2bo$3o!"));
        assert!(message.contains(rule), "{message}");
    }
    for text in ["!Rule: Maze with Moles\nOOO", "#rule Mine\n3o!", "Rule: Mine\nXXX"] {
        assert!(refusal(text).contains("unknown rule"), "{text}");
    }
    assert_eq!(world("x = 1, y = 1, rule = Day & Night\no!").rule().to_string(), "B3678/S34678");
}

/// A script that adds cells gets a notice, and any other does not.
#[test]
fn scripts_that_add_cells_are_noted() {
    let glider = "x = 3, y = 3\nbo$2bo$3o!\n";
    assert_noted(&format!("#C [[ PASTET 4 PASTE 2o$2o! 20 20 ]]\n{glider}"), "not all of");
    assert_noted(&format!("{glider}#C [[ ZOOM 4\n#C RANDOMIZE ]]"), "RANDOMIZE");
    let harmless = format!("#C PASTE it [[ LABEL 0 0 4 \"PASTE me\" ]] [[PASTE]]\n{glider}");
    assert!(open(harmless).unwrap().notices().is_empty());
}

/// RLE that is cut anywhere after its header is refused or noted, even inside its rule table.
#[test]
fn rle_that_is_cut_short_is_never_silent() {
    let table = "@RULE Seeds\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n\
                 1,0,0,0,0,2\n2,0,0,0,0,1\n";
    let start = world(&format!("x = 3, y = 3, rule = Seeds\n.A$2.A$3A!\n{table}"));
    let text = to_text(&start, Format::Rle).unwrap();
    assert_eq!(open(&text).unwrap().notices(), [""; 0]);
    assert_eq!(world(&text).rule().rule_file(), Some(table));
    for length in text.find("x =").unwrap()..text.trim_end().len() {
        let cut = &text[..length];
        assert!(open(cut).map_or(true, |loaded| !loaded.notices().is_empty()), "{cut}");
    }
}

/// A grid that is too large for the board is offered a board of its own size.
#[test]
fn a_large_grid_is_offered_its_own_size() {
    let dead_rows = format!("{}\n", ".".repeat(40)).repeat(29);
    let error = open_on(&format!("{:.<40}\n{dead_rows}", ".XXX"), Board::CLASSIC).unwrap_err();
    assert_eq!(error.explain().remedy, Some(Remedy::UseLargerBoard(Some("40x30".into()))));
}
