//! Plays patterns as their LifeViewer scripts say. The expected cells, stops and messages are those
//! of LifeViewer itself.

use std::time::Duration;

use lifescope_core::Pattern;
use lifescope_viewer::{Options, Player};
use lifescope_workbench::Source;

/// Something that a reader does.
type Change = fn(&mut Player);

const BLOCK: &str = "x = 2, y = 2\n2o$2o!";
const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";
const PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!";
const PATIENCE: Duration = Duration::from_secs(1);

/// Opens a pattern with a script as in LifeViewer's markup, in a view of 200×100.
fn open(pattern: &str, script: &str) -> Player {
    let clock = || Duration::ZERO;
    let options =
        Options { commands: "", has_lifeviewer_defaults: true, seed: 1, patience: PATIENCE, clock };
    let text = format!("{pattern}\n#C [[ {script} ]]");
    let mut player = Player::open(&Source::Text(text), options).unwrap();
    player.resize([200, 100], 1.0);
    player
}

/// Goes to a generation, and returns the population there.
fn go_to(player: &mut Player, age: u64) -> u32 {
    player.step(age as i64 - player.age() as i64);
    player.work(PATIENCE);
    player.population().try_into().unwrap()
}

/// Plays for some frames of a sixtieth of a second, and lists each new thing that `look` sees.
fn watch<T: PartialEq>(player: &mut Player, frames: u32, look: impl Fn(&Player) -> T) -> Vec<T> {
    player.set_playing(true);
    let frame = |index| {
        player.tick(f64::from(index) / 59.99, PATIENCE);
        look(player)
    };
    let mut seen: Vec<T> = (0..=frames).map(frame).collect();
    seen.dedup();
    seen
}

/// Counts the pixels of a colour.
fn count_pixels(player: &Player, color: [u8; 3]) -> usize {
    player.pixels().chunks(4).filter(|pixel| pixel[..3] == color).count()
}

/// A text that may be cut short gets its notice. A script's pastes get none, as they are made.
#[test]
fn the_readers_notices_are_kept() {
    assert!(open("x = 3, y = 3\nbo$2bo", "").notices()[0].contains("cut short"));
    assert_eq!(open(BLOCK, "PASTE 2o$2o! 6 6").notices(), [""; 0]);
}

/// The speed, stops, loops and pauses are obeyed, and playing ends with the last cell.
#[test]
fn it_plays_as_told() {
    for (script, frames, expected) in [
        ("", 3, &[0, 1, 2, 3][..]),
        ("GPS 10", 20, &[0, 1, 2, 3]),
        ("GPS 10 STEP 3", 3, &[0, 3, 6, 9]),
        ("GPS 120", 2, &[0, 2, 4]),
        ("STEP 4 STOP 10", 100, &[0, 4, 8, 10]),
        ("LOOP 3", 5, &[0, 1, 2, 0, 1, 2]),
        ("T 2 PAUSE 5", 100, &[0, 1, 2]),
        ("STOP 2 SUPPRESS STOP OFF", 3, &[0, 1, 2, 3]),
        ("LOOP 2 LOOP OFF", 3, &[0, 1, 2, 3]),
        ("POI X 100 ZOOM 2 STOP 1", 3, &[0, 1, 2, 3]),
        ("PASTET 2 PASTEMODE ZERO PASTE 9o$9o$9o$9o$9o -3 0", 9, &[0, 1, 2]),
        ("STARTFROM 7", 1, &[7, 8]),
        ("VIEWONLY", 3, &[0]),
    ] {
        assert_eq!(watch(&mut open(GLIDER, script), frames, Player::age), expected, "{script}");
    }
}

/// The speed is the same on a screen with 30, 60 or 144 frames a second.
#[test]
fn the_speed_does_not_depend_on_the_screen() {
    for rate in [30, 60, 144] {
        let mut player = open(GLIDER, "");
        player.set_playing(true);
        (0..=rate).for_each(|frame| player.tick(f64::from(frame) / f64::from(rate), PATIENCE));
        assert!((59..=60).contains(&player.age()), "{rate}: {}", player.age());
    }
}

/// A spaceship is followed until a point of interest is gone to.
#[test]
fn a_ship_is_followed() {
    let mut player = open(GLIDER, "POI X 100");
    player.follow_ship([0.25, 0.25]);
    go_to(&mut player, 40);
    assert_eq!(player.viewpoint().middle, [11.5, 11.5]);
    player.visit_next(true);
    go_to(&mut player, 80);
    assert_eq!(player.viewpoint().middle, [101.0, 11.5]);
}

/// Each pause has its own message, and ends at its own camera.
#[test]
fn pauses_come_in_turn() {
    let script = r#"ZOOM 8 "One" PAUSE 2 X 12 ZOOM 24 "Two" PAUSE 2 X -12 "Three" T 100 "At #G""#;
    let mut player = open(PENTOMINO, script);
    let messages = watch(&mut player, 149, |it| it.message().unwrap());
    assert_eq!((messages, player.age()), (vec!["One".into(), "Two".to_owned()], 0));
    let view = player.viewpoint();
    assert!((view.middle[0] - 13.0).abs() < 0.1 && view.zoom == 24.0, "{view:?}");
    let messages = watch(&mut player, 300, |it| it.message().unwrap());
    assert_eq!(messages[1..3], ["Three", "At 1"]);
    assert_eq!(player.viewpoint().middle[0], -11.0);
}

/// A point of interest changes nothing until it is gone to.
#[test]
fn points_of_interest_are_visited() {
    let script = r#"ZOOM 8 POI X 100 ZOOM 2 STOP 5 POIPLAY "Far" POI X -9 ZOOM INITIAL POIT 40"#;
    let mut player = open(GLIDER, script);
    assert_eq!((player.viewpoint().middle, player.message()), ([1.5, 1.5], None));
    player.visit_next(true);
    assert_eq!((player.viewpoint().middle, player.viewpoint().zoom), ([101.0, 1.5], 2.0));
    assert!(player.is_playing() && player.message().unwrap() == "Far");
    assert_eq!(watch(&mut player, 20, Player::age).last(), Some(&5));
    player.visit_next(true);
    player.work(PATIENCE);
    assert_eq!(
        (player.age(), player.viewpoint().middle[0], player.viewpoint().zoom),
        (40, -8.0, 8.0)
    );
}

/// Pastes give LifeViewer's populations.
#[test]
fn pastes_match_lifeviewer() {
    let on_torus = "x = 6, y = 6, rule = B3/S23:T30,30\n4$4b2o$4b2o!";
    let placed = "#CXRLE Pos=-10,-10\nx = 2, y = 2, rule = B3/S23:T40,40\n2o$2o!";
    for (pattern, script, age, population) in [
        (BLOCK, r#"LABEL 0 0 4 "see [[Block]]" PASTE 2o$2o! 10 0"#, 0, 8),
        (BLOCK, r#"LABEL 0 0 4 "a 5"x5 box" PASTE 2o$2o! 10"#, 0, 8),
        (on_torus, "PASTEMODE XOR PASTE 2o$2o! 4 4", 0, 0),
        (placed, "PASTEMODE XOR PASTE 2o$2o! 0 0", 0, 8),
        ("x = 1, y = 1, rule = LifeHistory\nA!", "PASTE 3A2.3A 10 0", 0, 7),
        ("x = 3, y = 3, rule = History\n.A$2.A$3A!", "", 4, 5),
        (BLOCK, "PASTEMODE ZERO PASTET 2 PASTE 4o$4o$4o$4o! -1 -1", 2, 0),
        (PENTOMINO, "PASTET 30 PASTEMODE COPY PASTE 20b$20b$20b$20b$20b$20b! -10 -3", 100, 51),
        (PENTOMINO, "PASTET 30 PASTEMODE AND PASTE 6b$6b$2b2o2b$2b2o2b$6b$6b! -3 -3", 100, 55),
        (BLOCK, "RECIPE r 2 3 PASTET 1 r PASTEMODE XOR PASTE 2o$ 2o 0 0", 4, 4),
        (BLOCK, "PASTE 2o$2o! 10 0 XT 10 1 10 1", 2, 16),
    ] {
        assert_eq!(go_to(&mut open(pattern, script), age), population, "{script}");
    }
}

/// Each mode is a truth table, except that it leaves a square empty if both are.
#[test]
fn every_mode_is_its_truth_table() {
    let names = "ZERO AND 0010 X DIFF Y XOR OR NOR XNOR NOTY 1011 NOTX 1101 NAND ONE";
    for (number, name) in names.split(' ').enumerate() {
        for mode in [name.into(), number.to_string(), format!("{number:04b}")] {
            let player = open("x = 4, y = 1\nbobo!", &format!("PASTEMODE {mode} PASTE 2b2o!"));
            let cells = (0..4).map(|x| usize::from(player.world().pattern().get(x, 0)));
            assert_eq!(cells.fold(0, |bits, cell| bits << 1 | cell), number & 0b0111, "{mode}");
        }
    }
}

/// Pastes are made at their generations, once, and stepping back takes them away.
#[test]
fn pastes_are_made_in_time() {
    let script = "RLE b 2o$2o! PASTE b 10 0 PASTEMODE XOR PASTET EVERY 5 3 8 PASTEDELTA 0 10 PASTE b 20 0 FLIPX";
    let mut player = open(BLOCK, script);
    let block = |&(x, y): &(i64, i64)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
    let all = [(0, 0), (10, 0), (19, 0), (19, 10)];
    for (age, count) in [(0, 2), (100, 4), (5, 3), (2, 2), (52, 4)] {
        go_to(&mut player, age);
        let expected: Pattern = all[..count].iter().flat_map(block).collect();
        assert_eq!(*player.world().pattern(), expected, "{age}");
    }
}

/// A seed gives LifeViewer's soup.
#[test]
fn a_seed_gives_the_same_soup() {
    let mut player = open(BLOCK, "RANDOMIZE RANDSEED life RANDWIDTH 20 RANDHEIGHT 10 RANDFILL 40");
    assert_eq!([0, 30].map(|age| go_to(&mut player, age)), [93, 26]);
}

/// What is not obeyed is named, and takes nothing else with it.
#[test]
fn it_says_what_it_ignores() {
    let script = r#"STARS OFF ANGLE 45 "Hello" TITLE "No" SHADER X COLOR STARS 1 2 3 LABEL 0 "No"
        KILLGLIDERS PASTE nothing 1 1 LABEL 0 0 8 "<b>STOP 1</b>""#;
    let player = open(BLOCK, script);
    assert_eq!(player.script().ignored, ["STARS", "ANGLE", "SHADER", "COLOR STARS", "LABEL"]);
    assert_eq!(player.script().ignored_changes, ["KILLGLIDERS", "PASTE"]);
    assert_eq!(player.message().unwrap(), "Hello");
    assert_eq!(player.overlay()["labels"][0]["words"], "<b>STOP 1</b>");
    let mut player = open(GLIDER, "MAXGRIDSIZE 9");
    for (age, is_past) in [(900, false), (1100, true)] {
        go_to(&mut player, age);
        assert_eq!(player.overlay()["isPastEdge"], is_past);
    }
}

/// A camera that tracks a glider sees the same picture after each period, whatever the reader does.
#[test]
fn the_camera_tracks() {
    let mut player = open(GLIDER, "ZOOM 8 TRACK 1/4 1/4 GRID OFF COLOR ALIVE 255 0 0");
    player.resize([200, 200], 1.0);
    let changes: [(Change, usize); 5] = [
        (|_| {}, 8),
        (|it| it.set_why(true), 22),
        (|it| it.set_why(false), 8),
        (|it| it.zoom(1), 11),
        (|it| it.pan([7, -3]), 11),
    ];
    for (change, side) in changes {
        change(&mut player);
        assert_eq!(count_pixels(&player, [255, 0, 0]), 5 * side * side);
        let first = player.pixels();
        let later = player.age() + 400;
        go_to(&mut player, later);
        assert!(player.pixels() == first, "{side}");
    }
}

/// A script's colours are on black, and `DEAD` is only where cells have been.
#[test]
fn colors_assume_a_black_board() {
    let mut player =
        open("x = 3, y = 1\n3o!", "ZOOM 10 GRID OFF COLOR ALIVE White COLOR DEAD Blue");
    let counts = |it: &Player| [[255; 3], [0, 0, 255], [0; 3]].map(|color| count_pixels(it, color));
    assert_eq!(counts(&player), [300, 0, 19_700]);
    go_to(&mut player, 3);
    assert_eq!(counts(&player), [300, 200, 19_500]);
}

/// A whole torus shows, and a hexagon is narrower at its tips.
#[test]
fn boards_and_cells_have_their_shapes() {
    assert_eq!(open("x = 1, y = 1, rule = B3/S23:T45,45\no!", "").viewpoint().zoom, 2.0);
    let player = open("x = 1, y = 1, rule = B2/S34H\no!", "ZOOM 24 GRID OFF COLOR ALIVE Red");
    let pixels = player.pixels();
    let widths = pixels.chunks(800).map(|row| row.chunks(4).filter(|it| it[0] == 255).count());
    let widths: Vec<usize> = widths.filter(|&width| width > 0).collect();
    assert_eq!((widths.len(), widths[16]), (32, 24));
    assert!(widths[0] < 6 && widths[31] < 6, "{widths:?}");
}

/// The text of a later generation goes on as the pattern does, with its label and camera in place.
#[test]
fn the_text_carries_everything() {
    let script = r#"X 5 Y 5 ZOOM 4 LABEL 3 4 4 "a" PASTE 3o! -20 0
        PASTEMODE COPY PASTET EVERY 9 PASTEDELTA 2 0 PASTE 5b$b2o$b2o$5b! -9 9"#;
    let mut first = open(PENTOMINO, script);
    go_to(&mut first, 20);
    let mut second = open(&first.text().unwrap(), "");
    assert_eq!(second.world().generation(), first.world().generation());
    assert_eq!(second.overlay()["labels"], first.overlay()["labels"]);
    assert_eq!(second.viewpoint(), first.viewpoint());
    go_to(&mut first, 70);
    go_to(&mut second, 50);
    assert_eq!(second.world().pattern(), first.world().pattern());
    assert!(!open(BLOCK, "PASTE 3o! 9 9").text().unwrap().contains("[["));
}

/// A pattern is described, and a spaceship's speed is found.
#[test]
fn it_describes_the_pattern() {
    let (line, track) = open("x = 3, y = 1\n3o!", "").describe(PATIENCE).unwrap();
    assert_eq!((&*line, track), ("Blinker is an oscillator with period 2.", None));
    assert_eq!(open(GLIDER, "").describe(PATIENCE).unwrap().1, Some([0.25, 0.25]));
}

/// A second player goes on from the first one's generation and view, with its pastes made.
#[test]
fn another_player_resumes() {
    let [mut first, mut second] =
        [(); 2].map(|()| open(GLIDER, "TRACK 1 0 PASTET 9 PASTE 3o! -9 0"));
    assert_eq!(go_to(&mut first, 40), 8);
    first.zoom(-1);
    second.resume(first.position());
    second.work(PATIENCE);
    assert_eq!((second.world(), second.viewpoint()), (first.world(), first.viewpoint()));
}
