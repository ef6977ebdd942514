//! Damaged and enormous input gets an answer or a refusal, and never a panic.

use proptest::prelude::*;
use proptest::sample::Index;

use super::files::{GLIDERS, gzip, zip};
use super::typed::STYLES;
use super::*;
use crate::format::{Format, WriteError, to_text};
use crate::model::limits::MACROCELL_DEPTH;

/// Fragments of text that mean something to one reader or another.
const FRAGMENTS: &[&str] = &[
    "",
    "\n",
    "\r",
    " ",
    "\t",
    "$",
    "!",
    "#",
    "-",
    "0",
    "1",
    "9",
    "y",
    "z",
    "é",
    "█",
    "[",
    "]",
    "(",
    "\"",
    "|",
    ",",
    ":",
    "=",
    "[[",
    "#P ",
    "#R ",
    "#G ",
    "#BOARD 0x",
    "#CXRLE Pos=",
    "#C lifescope/1 ring ",
    ":T",
    "@RULE ",
    "9223372036854775807",
    "-9223372036854775808",
    "1152921504606846976",
    "99999999999999999999",
];

/// Returns a Macrocell file in which every square of a level is the same, and full.
fn full_macrocell(depth: u32) -> String {
    let branches = (4..=depth).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n{}\n{}", "********$".repeat(8), branches.collect::<String>())
}

proptest! {
    #![proptest_config(seeded(6000))]

    /// A sample with fragments spliced in is read or refused, and what is read can be saved again.
    #[test]
    fn spliced_text_never_panics(
        sample in prop::sample::select([GLIDERS, STYLES].concat()),
        splices in prop::collection::vec((any::<Index>(), 0..3_usize, prop::sample::select(FRAGMENTS)), 1..4),
        board in prop::sample::select(&[Board::INFINITE, Board::CLASSIC]),
    ) {
        let mut text = sample.to_string();
        for (place, length, fragment) in splices {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), fragment);
        }
        match open_on(&text, board) {
            Ok(loaded) => prop_assert_eq!(world(&to_text(&loaded.world, Format::Macrocell)?).pattern().clone(), loaded.world.pattern().clone()),
            Err(error) => prop_assert!(!error.cause.is_empty() && !error.to_string().ends_with("help: "), "{error}"),
        }
    }
}

/// An archive with any one byte changed, or cut short anywhere, is refused or gives the same cells.
#[test]
fn damaged_archives_are_never_misread() {
    for packed in [gzip(GLIDERS[0].as_bytes()), zip(&[("glider.rle", GLIDERS[0])])] {
        for at in 0..packed.len() {
            let mut changed = packed.clone();
            changed[at] ^= 0x55;
            for loaded in [open(&changed), open(&packed[..at])].into_iter().flatten() {
                assert_eq!(*loaded.world.pattern(), glider(0, 0));
            }
        }
    }
}

/// A small file can't ask for a huge allocation.
#[test]
fn limits_on_input_are_named() {
    let bomb = gzip(&[b' '; 1 << 20]).repeat(257);
    for (bytes, expected) in [
        (b"x = 1, y = 1\n999999999999o!".to_vec(), "limit"),
        (b"x = 1, y = 1\n99999999999999999999999$o!".to_vec(), "limit of 2^60"),
        (b"x = 1, y = 1, rule = /2/256\n8000000yO!".to_vec(), "limit"),
        (b"#Life 1.06\n0 9223372036854775807".to_vec(), "limit of 2^60"),
        (
            format!("#CXRLE Gen={}\nx = 1, y = 1\no!", "9".repeat(9999)).into(),
            "limit of 610 digits",
        ),
        (full_macrocell(MACROCELL_DEPTH + 1).into(), "limit of 2000"),
    ] {
        assert!(refusal(bytes).contains(expected), "{expected}");
    }
    assert!(refusal(&bomb).contains("the limit for its size"));
    assert_eq!(
        world("x = 99999999999, y = 9999999999\no999999999999bo!").pattern().population(),
        2_u8.into()
    );
}

/// The deepest Macrocell is read, counted, written and dropped, and no other format tries to hold
/// it.
#[test]
fn the_deepest_macrocell_is_never_expanded() {
    let deep = world(&full_macrocell(MACROCELL_DEPTH));
    assert_eq!(deep.pattern().population(), crate::BigUint::from(4_u8).pow(MACROCELL_DEPTH));
    let text = to_text(&deep, Format::Macrocell).unwrap();
    assert!(text.ends_with(&full_macrocell(MACROCELL_DEPTH)["[M2]".len()..]));
    for format in Format::ALL.into_iter().filter(|&format| format != Format::Macrocell) {
        let error = to_text(&deep, format).unwrap_err();
        assert!(
            matches!(error, WriteError::Unsuitable { instead: Format::Macrocell, .. }),
            "{format}"
        );
    }
}

/// A Macrocell file that has lost its last lines is not taken for a smaller pattern.
#[test]
fn a_macrocell_that_is_cut_short_is_refused() {
    let parts = "[M2]\n**$**$\n***$\n4 1 0 0 0\n4 0 2 0 0\n";
    assert!(refusal(parts).contains("cut short"));
    assert_eq!(world(&format!("{parts}5 3 0 0 4\n")).pattern().population(), 7_u8.into());
}

/// A zip's entries are read where they are, whatever paths their names spell.
#[test]
fn zip_entries_are_never_paths() {
    let folder = tempfile::tempdir().unwrap();
    let outside = folder.path().join("outside.rle");
    std::fs::write(&outside, "3o!").unwrap();
    for name in ["../outside.rle", outside.to_str().unwrap()] {
        assert_eq!(*open(zip(&[(name, GLIDERS[0])])).unwrap().world.pattern(), glider(0, 0));
    }
    assert_eq!(std::fs::read(&outside).unwrap(), b"3o!");
}
