//! Each file format, as programs and people write it.

use std::io::{Cursor, Write};

use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;

use super::*;
use crate::format::{Format, apgcode, to_text};
use crate::model::pattern::Cell;

/// A glider at (0, 0) in every format, with the oddities of real files.
pub(super) const GLIDERS: &[&str] = &[
    "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "#N Glider\n#C Look! A $ sign.\nx=3,y=3,rule=23/3,\nbob$2bo$3o",
    "  #C indented\n  X = 1, Y = 1, RULE = life\n  b o $ 2b\n  o $ 3\n  o ! 3o$3o!",
    "#P 5 5\n#r 23/3\nx = 3, y = 3\n.A$2.A$3A!",
    "x = 3, y = 3\nbx$2by$\nxyx!",
    "X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!",
    "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
    "Is this new?\n[code]x = 3, y = 3, rule = Conway's Life\nbo$2bo$3o![/code]\nThanks!",
    "> x = 3, y = 3\n> bo$2bo$\n> 3o!\n\nYes.",
    "bo$2bo$3o!",
    "My glider\n\n#C no header\nbo$2b\no$3o",
    "!Name: Glider\n!\n.O\n..O\nOOO\n",
    "!\n.*.\n..*  \n***\n\n",
    "#Life 1.05\n#D A glider\n#N\n#P 1 0\n*\n\n.*\n#P 0 2\n***\n",
    "#P 0 0\n.*\n..*\n***\n",
    "#Life 1.06\n2 2\n1 0\n2\t1\n0 2\n1 2\n",
    "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "[M2]\n$$$.....*$......*$....***$\n",
    "[M2]\n1 0 0 0 1\n1 0 0 1 1\n1 1 0 1 0\n2 0 0 1 0\n2 0 0 0 0\n2 2 3 0 0\n3 0 4 0 6\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#SPEED 20\n#D A glider\n#L .A$..\n#L A$3A\n",
    "xq4_456",
    "The glider\nxq4_456\n",
];

/// Compresses with gzip.
pub(super) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

/// Makes a zip of named texts.
pub(super) fn zip(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Every format gives the same cells, whatever its line ends, encoding or compression.
#[test]
fn every_format_gives_the_glider() {
    for text in GLIDERS {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            text.to_string(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}\n{text}"),
        ];
        let packed =
            [utf16, gzip(text.as_bytes()), zip(&[("a/glider.rle", text), ("notes.txt", "Hi")])];
        for bytes in texts.map(String::into_bytes).into_iter().chain(packed) {
            let world = open(bytes).unwrap_or_else(|error| panic!("{error}\nin {text:?}")).world;
            assert_eq!(*world.pattern(), glider(0, 0), "{text:?}");
            assert_eq!(world.rule().to_string(), "B3/S23");
        }
    }
}

/// A position and a generation may be past 64 bits, and stray bytes in comments do no harm.
#[test]
fn rle_keeps_its_position_generation_and_notes() {
    let text = b"#CXRLE Pos=-100000000000000000000,7 Gen=200000000000000000000\n#N G\n#O Guy\n#C caf\xe9\nx = 3, y = 3\nbo$2bo$3o!\nAfter.";
    let world = open(text).unwrap().world;
    assert_eq!(*world.pattern(), glider(0, 7).translated(-(10_i128.pow(20)), 0));
    assert_eq!(world.generation().to_string(), "200000000000000000000");
    assert_eq!(
        (world.notes().name.as_deref(), world.notes().author.as_deref()),
        (Some("G"), Some("Guy"))
    );
    assert_eq!(world.notes().comments, ["caf\u{fffd}", "After."]);
}

/// Prefixes reach state 255 in both dialects.
#[test]
fn high_states_are_read() {
    let expected: Pattern =
        (0..).zip([1, 24, 25, 49, 49, 255]).map(|(x, state)| Cell { x, y: 0, state }).collect();
    assert_eq!(*world("x = 6, y = 1, rule = /2/256\nAXpA2qAyO!").pattern(), expected);
    assert_eq!(*world("#MCell\n#GAME Generations\n#RULE /2/256\n#L AXaA2bAjO").pattern(), expected);
}

/// Cells are placed on a bounded board as Golly places them.
#[test]
fn placement_follows_golly() {
    for (text, x, y) in [
        ("x = 3, y = 3, rule = B3/S23:T10,8\nbo$2bo$3o!", -1, -1),
        ("x = 6, y = 5, rule = B3/S23:T10,8\nbo$2bo$3o!", -3, -2),
        ("x = 0, y = 0, rule = B3/S23:T10,8\nbo$2bo$3o!", -5, -4),
        ("x = 11, y = 3, rule = B3/S23:T10,8\nbo$2bo$3o!", -5, -4),
        ("#CXRLE Pos=1,-4\nx = 3, y = 3, rule = B3/S23:T10,8\nbo$2bo$3o!", 1, -4),
        ("#MCell\n#BOARD 10x9\n#WRAP 1\n#L .A$..A$3A", -1, -1),
    ] {
        assert_eq!(*world(text).pattern(), glider(x, y), "{text}");
    }
    assert_eq!(*open_on("bo$2bo$3o!", Board::CLASSIC).unwrap().world.pattern(), glider(-1, -1));
    let options =
        ReadOptions { board: Some(Board::CLASSIC), at: Some((2, 3)), ..Default::default() };
    assert_eq!(*read(GLIDERS[0].as_bytes(), &options).unwrap().world.pattern(), glider(-10, -9));
}

/// A rule keeps the file's board unless it has its own, and a board overrides both.
#[test]
fn options_override_the_file() {
    let board_with = |rule: &str, board: Option<Board>| {
        let options = ReadOptions { rule: Some(rule.into()), board, ..Default::default() };
        let world = read(b"x = 1, y = 1, rule = Unheard:T9,9\no!", &options).unwrap().world;
        format!("{} {}", world.rule(), world.board())
    };
    assert_eq!(board_with("HighLife", None), "B36/S23 torus:9x9");
    assert_eq!(board_with("B2/S:P5,6", None), "B2/S 5x6");
    assert_eq!(board_with("B2/S:P5,6", Some(Board::INFINITE)), "B2/S infinite");
}

/// Each error gives its line and its cause.
#[test]
fn errors_are_explained() {
    for (text, expected) in [
        ("x = 3, y = 3\r\nbo$\r\n2b?o!", "line 3: unexpected '?'"),
        ("#C\nx = 3, y = 1, rule = B3/S29\n3o!", "line 2: \"B3/S29\" is not a rule"),
        ("x = 1, y = 1, rule = 3D5..7/6\no!", "this is a 3D rule"),
        ("x = 1, y = 1\nAC!", "state 3"),
        ("x = 1, y = 1, rule = /2/256\nyP!", "past 255"),
        ("x = 3, y = 1\nbo12", "stops after a count"),
        ("x = 9, y = 1, rule = B3/S23:P6,6\n9o!", "9x1, does not fit on the board, 6x6"),
        ("#Life 1.06\n1 2\n3\n", "line 3"),
        ("[M2]\n*$\n5 1 0 0 0\n", "line 3: 1 is not an earlier square of level 4"),
        ("[M2]\n........*$\n", "8x8"),
        ("#MCell\n#GAME Vote for Life\n#RULE 46789\n#L A", "line 2: MCell's game"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "holds no cells"),
        ("xs5_33", "has 4 cells"),
        ("@RULE Mine\n@TABLE\n", "a rule file"),
        ("", "no cells"),
    ] {
        let message = refusal(text);
        assert!(message.contains(expected) && message.contains("\nhelp: "), "{message}");
    }
    assert!(open("x = 3, y = 3\nbo$2bo").unwrap().notices()[0].contains("cut short"));
}

/// A zip's rule file is used, and is saved with the pattern. Of several patterns, one must be
/// chosen.
#[test]
fn zips_bring_their_rules() {
    let rule =
        "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n2,0,0,0,0,1\n";
    let pattern = "x = 1, y = 1, rule = Fade\nB!";
    let faded = open(zip(&[("Fade.rule", rule), ("one.rle", pattern), ("__MACOSX/._one.rle", "")]))
        .unwrap()
        .world;
    let again = world(&to_text(&faded, Format::Rle).unwrap());
    assert_eq!(again.advance(1).unwrap().pattern().get(0, 0), 1);
    let several = zip(&[("a/one.rle", "o!"), ("a/two.rle", "2o!")]);
    assert!(refusal(&several).contains("a/one.rle, a/two.rle"));
    let options = ReadOptions { entry: Some("two.rle".into()), ..Default::default() };
    assert_eq!(read(&several, &options).unwrap().world.pattern().population(), 2_u8.into());
}

/// The codes are Catagolue's.
#[test]
fn apgcodes_are_canonical() {
    for (cells, code) in [
        ("2o$2o!", "xs4_33"),
        ("3o!", "xp2_7"),
        ("2bo4bo$2ob4ob2o$2bo4bo!", "xp15_4r4z4r4"),
        ("bo$2bo$3o!", "xq4_153"),
        ("bo2bo$o$o3bo$4o!", "xq4_6frc"),
        ("x = 0, y = 0\n!", "xs0_0"),
    ] {
        assert_eq!(to_text(&world(cells), Format::Apgcode).unwrap().trim(), code);
    }
    let far_apart =
        Pattern::from_iter([(0, 0), (2, 0), (5, 0), (9, 0), (14, 0), (54, 0), (96, 11)]);
    assert_eq!(
        apgcode::encode_cells(&far_apart.cells().unwrap().collect::<Vec<_>>(), &Default::default()),
        "101w1x1y01yz1zzyzyzye2"
    );
    assert!(to_text(&world("bo$2o$b2o!"), Format::Apgcode).is_err());
}

/// Errors and notices carry a typed remedy, and their text names no flag of the command line.
#[test]
fn remedies_are_typed_and_name_no_flag() {
    use crate::{Explain, Remedy};
    for (bytes, remedy) in [
        (b"x = 1, y = 1, rule = Mine\no!".to_vec(), Remedy::SupplyRuleFile("Mine".into())),
        (b"@RULE Mine".to_vec(), Remedy::OpenPatternWithRule),
        (zip(&[("one.rle", "o!"), ("two.rle", "2o!")]), Remedy::ChooseZipEntry),
    ] {
        let error = open(bytes).unwrap_err();
        assert_eq!(error.explain().remedy, Some(remedy));
        assert!(!error.to_string().contains("--"), "{error}");
    }
    let pairs = open("3 4").unwrap();
    assert_eq!(pairs.messages[0].remedy, Some(Remedy::ChooseCoordinates));
    assert!(!pairs.notices()[0].contains("--"));
}
