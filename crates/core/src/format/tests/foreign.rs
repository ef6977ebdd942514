//! Files that other programs write: images, spreadsheets, older rule files and Golly's timelines.

use super::files::zip;
use super::*;
use crate::format::{Format, to_text};
use crate::{Explain, Remedy};

/// A table in which state 1 spreads to the four sides, and then fades through state 2.
const TABLE: &str = "n_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\nvar a={0,1,2}\n\
                     var b={a}\nvar c={a}\nvar d={a}\n0,1,0,0,0,1\n1,a,b,c,d,2\n2,a,b,c,d,0\n";
/// A tree in which each cell takes the state of its northern neighbour.
const TREE: &str = "num_states=2\nnum_neighbors=4\nnum_nodes=9\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n\
                    3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n";
/// A glider with a dead margin, as the rows of an image.
const PIXELS: [&str; 5] = ["000000", "001000", "000100", "011100", "000000"];

/// Returns a PNG of [`PIXELS`] with each cell `scale` pixels wide. `colour` gives the red, green,
/// blue and opacity of a cell from whether it is alive, and from its column.
fn png(scale: usize, colour: impl Fn(bool, usize) -> [u8; 4]) -> Vec<u8> {
    let is_alive = |x: usize, y: usize| PIXELS[y / scale].as_bytes()[x / scale] == b'1';
    let squares = (0..5 * scale).flat_map(|y| (0..6 * scale).map(move |x| (x, y)));
    let pixels: Vec<u8> = squares.flat_map(|(x, y)| colour(is_alive(x, y), x)).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 6 * scale as u32, 5 * scale as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

/// The rarer colour is alive, whichever it is and however the image is stored.
#[test]
fn an_image_has_a_pixel_for_each_cell() {
    let digits = PIXELS.join("\n");
    let grey = PIXELS.concat().bytes().map(|digit| digit - b'0').collect::<Vec<_>>();
    for bytes in [
        format!("P1\n# a glider\n6 5\n{digits}\n").into_bytes(),
        format!("\u{feff}P1 6 5\r\n{digits}").into_bytes(),
        [b"P4\n6 5\n", &[0, 0x20, 0x10, 0x70, 0][..]].concat(),
        [b"P5\n6 5\n255\n", &grey[..]].concat(),
        png(1, |is_alive, _| if is_alive { [255; 4] } else { [0, 0, 90, 255] }),
        png(1, |is_alive, x| if is_alive { [0, 0, 0, 255] } else { [x as u8, 0, 0, 0] }),
    ] {
        assert_eq!(*open(bytes).unwrap().world.pattern(), glider(1, 1));
    }
    assert_eq!(world("P1\n2 1\n0 1\n").pattern().get(1, 0), 1, "black wins a tie");
    assert_eq!(*world("P2\n3 3\n.X.\n..X\nXXX").pattern(), glider(0, 0), "P2 is a title here");
}

/// An image that is not one pixel for each cell is noted or refused.
#[test]
fn other_images_are_explained() {
    let enlarged = open(png(4, |is_alive, _| [is_alive.into(), 0, 0, 255])).unwrap();
    assert!(enlarged.notices()[0].contains("squares of 4x4"), "{:?}", enlarged.notices());
    assert!(refusal(png(1, |_, x| [x as u8, 0, 0, 255])).contains("2,0 has a third colour"));
    assert!(refusal("P1\n3 3\n0 1 0\n").contains("cannot be read"));
    assert!(refusal("P4\n99999 99999\n").contains("100000000 pixels"));
}

/// RLE is found in a sentence or a database's line, with the rule that stands beside it.
#[test]
fn rle_is_found_in_a_line_of_text() {
    for (text, rule) in [
        ("Wow! The one I mean is bo$2bo$3o! and it is easy to make.", "B3/S23"),
        ("It is `bo$2bo$3o!`.", "B3/S23"),
        ("It starts bo$2b\no$3o! and flies.", "B3/S23"),
        ("In B36/S23, (bo$2bo$3o!) flies too.", "B36/S23"),
        ("Try x = 3, y = 3, rule = B38/S23 bo$2bo$3o! now", "B38/S23"),
        ("Try this: x = 3, y = 3, rule = B38/S23\nbo$2bo$3o!", "B38/S23"),
        ("With rule = LifeHistory it is .A$2.A$3A!", "LifeHistory"),
        ("# ships\n5, B36/S23, 1, 1, 4, bo$2bo$3o!\n4, B2/S, 1, 0, 1, b2o$o2bo!\n", "B36/S23"),
        ("5, R2,C2,S6-9,B7-8, 1, 1, 4, bo$2bo$3o!", "R2,C2,S6-9,B7-8"),
    ] {
        let world = world(text);
        assert_eq!((world.pattern(), &*world.rule().to_string()), (&glider(0, 0), rule), "{text}");
    }
    assert!(refusal("It costs US$5! Or 5$! Boo! boo!").contains("not a pattern"));
    assert!(refusal("5, Nonsense, 1, 1, 4, bo$2bo$3o!").contains("unknown rule"));
    assert_eq!(*world("Not 3o! but\n.X.\n..X\nXXX").pattern(), glider(0, 0));
}

/// A spreadsheet's x and y are found among its other columns.
#[test]
fn a_spreadsheet_may_have_other_columns() {
    let cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    for (heading, row, last) in [
        ("id,x,y", "7,X,Y", ""),
        (",x,y", "7,X.0,Ye+00", ",,"),
        ("My cells;;\nY;Note;X", "Y;\"a; b\";X", ""),
        ("x,y,alive,age", "X,Y,TRUE,3", "9,9,FALSE,0"),
        ("# row col dead", "Y X 0", "9 9 1"),
        ("generation\tx\ty", "4\tX\tY", ""),
    ] {
        let row = |(x, y): (u8, u8)| row.replace('X', &x.to_string()).replace('Y', &y.to_string());
        let text = format!("{heading}\n{}\n{last}", cells.map(row).join("\n"));
        assert_eq!(*world(&text).pattern(), glider(0, 0), "{text}");
    }
    assert!(refusal("id,x,y\n1,2,3\n2,two,3").starts_with("line 3: \"two\" in the column x"));
    assert!(refusal("gen,x,y\n0,2,3\n1,2,3").contains("starts another board"));
    assert!(refusal("x,y,state\n2,3,7").contains("neither alive nor dead"));
}

/// A whole board in one row is refused, but a grid may have numbered columns.
#[test]
fn a_flattened_board_is_refused() {
    let names = |count| (0..count).map(|it| format!("cell_{it}")).collect::<Vec<_>>().join(",");
    let row = |count| vec!["1"; count].join(",") + "\n";
    assert!(refusal(format!("{}\n{}", names(25), row(25))).contains("5 lines of 5 cells"));
    let several = format!("id,{}\n{}", names(400), row(401).repeat(3));
    assert!(refusal(several).contains("flattened into 400 columns"));
    let grid = world(&format!("{}\n{}", names(25), row(25).repeat(25)));
    assert_eq!(grid.pattern().population(), 625_u16.into());
}

/// Two columns of 0 and 1 are a grid if they fill the board, or their live mark is named.
#[test]
fn two_columns_may_be_a_grid() {
    let population = |options: ReadOptions| {
        read(b"[[1,1],[1,0]]", &options).unwrap().world.pattern().population().to_string()
    };
    assert_eq!(population(ReadOptions::default()), "2");
    assert_eq!(population(ReadOptions { board: "2x2".parse().ok(), ..Default::default() }), "3");
    assert_eq!(population(ReadOptions { alive: Some("1".into()), ..Default::default() }), "3");
}

/// Life 1.05 may have `@` for a live cell, and a rule may end in CAViewer's neighbourhood.
#[test]
fn other_programs_spellings_are_read() {
    assert_eq!(*world("#P 1 2\n.@\n..*\n@@@").pattern(), glider(1, 2));
    for (spelling, rule) in
        [("B2o/S2m34/NH", "B2o/S2m34H"), ("B2/S34/G3/NH", "34/2/3H"), ("B3/S23/NM", "B3/S23")]
    {
        assert_eq!(world(&format!("x=1,y=1,rule={spelling}\no!")).rule().to_string(), rule);
    }
    assert!(refusal("x=1,y=1,rule=B3/S23/NK\no!").contains("does not run"));
}

/// A `.table` or a `.tree` gives a rule, which is saved with the pattern like any other.
#[test]
fn older_rule_files_are_found() {
    let pattern = ("one.rle", "x = 1, y = 1, rule = Old-1\nA!");
    let colors = ("Old.colors", "# colours\ncolor = 2 9 8 7 grey");
    let spreading = open(zip(&[pattern, ("rules/old-1.table", TABLE), colors])).unwrap().world;
    let saved = world(&to_text(&spreading, Format::Rle).unwrap());
    assert_eq!(saved.advance(1).unwrap().pattern().population(), 5_u8.into());
    let macrocell = to_text(&spreading, Format::Macrocell).unwrap();
    let cut = open(&macrocell[..macrocell.rfind("#C").unwrap()]).unwrap();
    assert!(cut.notices()[0].contains("cut short"));
    assert_eq!(saved.rule().color(2), Some([9, 8, 7]));

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Old-1.tree"), TREE).unwrap();
    let options = ReadOptions { rule_folders: vec![folder.path().into()], ..Default::default() };
    let falling = read(pattern.1.as_bytes(), &options).unwrap().world.advance(3).unwrap();
    assert_eq!(*falling.pattern(), Pattern::from_iter([(0, 3)]));

    let faulty = TABLE.replace("0,1,0,0,0,1", "0,1");
    assert!(refusal(zip(&[pattern, ("Old-1.table", &faulty)])).contains("Old-1.table:8: "));
    assert!(refusal(TABLE).contains("this is a rule file"));
}

/// A table with a slip that Golly lets pass runs as the clean one does.
#[test]
fn slips_in_a_table_change_nothing() {
    let run = |table: &str| {
        let text = format!("x = 3, y = 1, rule = Mine\nABA!\n@RULE Mine\n@TABLE\n{table}");
        world(&text).advance(3).unwrap().pattern().clone()
    };
    for (clean, slip) in [
        ("var a={0,1,2}", "var a={0,1,2]"),
        ("n_states:3", "n_states:2\nn_states:3 states"),
        ("0,1,0,0,0,1", "0,1,0,0,0,1,2"),
        ("0,1,0,0,0,1", "0,1.,0,0,0,1;"),
        ("0,1,0,0,0,1", "090002\n0100012 note: grows"),
    ] {
        assert_eq!(run(&TABLE.replace(clean, slip)), run(TABLE), "{slip}");
    }
}

/// A timeline opens at the generation that it was saved at, with that generation's cells.
#[test]
fn a_timeline_opens_at_its_own_generation() {
    let frames = "#FRAMES 3 1,000 2^1\n*$\n4 1 0 0 0\n#FRAME 0 2\n**$\n4 3 0 0 0\n#FRAME 1 4\n\
                  #FRAME 2 2\n";
    for (saved_at, present, generation, population) in [
        (1000, "", 1000_u16, 1_u8),
        (1002, "", 1002, 2),
        (1004, "", 1004, 1),
        (1005, "***$\n4 5 0 0 0\n", 1005, 3),
        (1005, "", 1004, 1),
    ] {
        let world = world(&format!("[M2]\n#G {saved_at}\n{frames}{present}"));
        assert_eq!(*world.generation(), generation.into());
        assert_eq!(world.pattern().population(), population.into());
    }
}

/// The equal tiles of a long, thin pattern are stored once.
#[test]
fn equal_tiles_are_shared() {
    let dots = world(&format!("x = 1, y = 1\n{}2o!", "o64$".repeat(300_000)));
    assert_eq!(dots.pattern().population(), 300_002_u32.into());
    assert_eq!([0, 64 * 131_072, 64 * 300_000].map(|y| dots.pattern().get(0, y)), [1; 3]);
    assert!(dots.pattern().memory() < 100_000, "{}", dots.pattern().memory());
}

/// One board of several is picked by its number, and the error without one says how many there are.
#[test]
fn a_board_is_picked_from_several() {
    let pick = |text: &str, entry: &str| {
        read(text.as_bytes(), &ReadOptions { entry: Some(entry.into()), ..Default::default() })
    };
    for text in [
        "2\n4\n****\n....\n\n3\n3\n.*.\n..*\n***\n\n1\n2\n**\n",
        "Gen 0\nXX\nGen 1\n.X.\n..X\nXXX\nGen 2\nX",
    ] {
        assert_eq!(*pick(text, "2").unwrap().world.pattern(), glider(0, 0));
        assert!(pick(text, "4").unwrap_err().cause.contains("no board \"4\""));
        assert_eq!(open(text).unwrap_err().explain().remedy, Some(Remedy::ChooseBoard(3)));
    }
    let untitled = "...\nXXX\n...\n\n.X.\n..X\nXXX\n";
    assert_eq!(*pick(untitled, "2").unwrap().world.pattern(), glider(0, 0));
    assert!(open_on(untitled, "3x3".parse().unwrap()).unwrap_err().cause.contains("2 boards"));
}
