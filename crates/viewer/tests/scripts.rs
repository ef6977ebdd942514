//! Plays patterns as their LifeViewer scripts say.

use std::cell::Cell;
use std::time::Duration;

use lifescope_core::{Pattern, library};
use lifescope_viewer::{Painter, Player};
use lifescope_workbench::Source;

thread_local!(static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) });

/// Opens some cells with a script, in a view of 200×100.
fn open(cells: &str, script: &str) -> Player {
    let text = format!("x = 0, y = 0\n{cells}\n#C [[ {script} ]]");
    let mut player = Player::open(&Source::Text(text), "", || NOW.get()).unwrap();
    player.resize([200, 100], 1.0);
    player
}

/// Plays for some frames of a hundredth of a second, and lists the generations shown.
fn play(player: &mut Player, frames: u32) -> Vec<u32> {
    player.set_playing(true);
    let frame = |_| {
        player.tick();
        NOW.set(NOW.get() + Duration::from_millis(10));
        u32::try_from(player.world().generation()).unwrap()
    };
    let mut shown: Vec<u32> = (0..frames).map(frame).collect();
    shown.dedup();
    shown
}

/// A text that may be cut short gets its notice. A script's pastes get none, as they are made.
#[test]
fn the_readers_notices_are_kept() {
    let cut = Player::open(&Source::Text("x = 3, y = 3\nbo$2bo".into()), "", || NOW.get()).unwrap();
    assert!(cut.notices()[0].contains("cut short"));
    assert_eq!(open("3o!", "PASTE 2o$2o! 6 6").notices(), [""; 0]);
}

/// The speed, a stop, a loop and a pause are obeyed.
#[test]
fn it_plays_as_told() {
    assert_eq!(play(&mut open("3o!", "GPS 10 STEP 3"), 35), [3, 6, 9, 12]);
    assert_eq!(play(&mut open("3o!", "GPS 50 STEP 4 STOP 10"), 100), [4, 8, 10]);
    assert_eq!(play(&mut open("3o!", "GPS 50 LOOP 3"), 10), [1, 2, 0, 1, 2]);
    assert_eq!(play(&mut open("3o!", "GPS 50 T 2 PAUSE 5"), 100), [1, 2]);
}

/// Pastes are made at their generations, once, and stepping back takes them away.
#[test]
fn pastes_are_made_in_time() {
    let mut player = open(
        "2o$2o!",
        "RLE b 2o$2o! PASTE b 10 0 PASTEMODE XOR PASTET EVERY 5 3 8 PASTEDELTA 0 10 PASTE b 20 0 FLIPX",
    );
    let blocks = |corners: &[(i64, i64)]| -> Pattern {
        corners
            .iter()
            .flat_map(|&(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)])
            .collect()
    };
    let all = [(0, 0), (10, 0), (19, 0), (19, 10)];
    for (count, expected) in [(0, 2), (100, 4), (-95, 3), (-3, 2), (50, 4)] {
        player.step(count, Duration::from_secs(1));
        assert_eq!(*player.world().pattern(), blocks(&all[..expected]), "{count}");
    }
}

/// A camera that tracks a glider sees the same picture after each period, in the script's colour.
#[test]
fn the_camera_tracks() {
    let mut player = open("bo$2bo$3o!", "ZOOM 8 TRACK 1/4 1/4 GRID OFF COLOR ALIVE 255 0 0");
    let painter = Painter::new(&mut player, true, [Some([255, 0, 0])]);
    assert_eq!(player.script().colors, [("ALIVE".into(), "rgb(255, 0, 0)".into())]);
    let first = painter.pixels(&player);
    assert_eq!(first.chunks(4).filter(|pixel| *pixel == [255, 0, 0, 255]).count(), 5 * 8 * 8);
    player.step(400, Duration::from_secs(1));
    assert!(painter.pixels(&player) == first);
}

/// What is not obeyed is named, labels stay text, and a pattern is described.
#[test]
fn it_says_what_it_ignores_and_shows() {
    let mut player =
        open("3o!", r#"ZOOM 8 STARS ANGLE 45 RANDOMIZE LABEL 0 0 8 "<b>STOP 1</b>" ZOOM x"#);
    assert_eq!(player.script().ignored, ["STARS", "ANGLE", "RANDOMIZE", "ZOOM", "X"]);
    assert!(
        player.script().stop.is_none()
            && Painter::default().overlay(&player).contains("<b>STOP 1</b>")
    );
    assert_eq!(
        player.describe(Duration::from_secs(1)).unwrap(),
        "Blinker is an oscillator with period 2."
    );
    let acorn = Source::Entry(library::find("acorn").unwrap());
    assert_eq!(
        Player::open(&acorn, "", || NOW.get()).unwrap().describe(Duration::from_secs(1)).unwrap(),
        "Acorn settles at generation 5206 with 633 cells."
    );
}

/// A second player goes on from the first one's generation, with its pastes made.
#[test]
fn another_player_resumes() {
    let [mut first, mut second] = [(); 2].map(|()| open("bo$2bo$3o!", "PASTET 9 PASTE 3o! -9 0"));
    first.step(40, Duration::from_secs(1));
    second.resume(first.position());
    second.tick();
    assert_eq!(second.world(), first.world());
    assert_eq!(second.world().pattern().population(), 8_u8.into());
}
