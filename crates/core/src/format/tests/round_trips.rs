//! What each writer writes is read back as it was.

use proptest::prelude::*;

use super::*;
use crate::format::{Format, WriteError, apgcode, to_text};
use crate::model::pattern::Cell;
use crate::model::world::Notes;

/// Makes patterns of scattered runs in the states below `states`, within `reach` of the origin.
fn patterns(states: u16, reach: i64) -> impl Strategy<Value = Pattern> {
    let run = (-reach..=reach, -reach..=reach, prop_oneof![1..4_i64, 1..150_i64], 1..states);
    let cells = move |(x, y, length, state): (i64, i64, i64, u16)| {
        (x..(x + length).min(reach + 1)).map(move |x| Cell { x, y, state: state as u8 })
    };
    prop::collection::vec(run, 0..40)
        .prop_map(move |runs| runs.into_iter().flat_map(cells).collect())
}

/// Makes notes, of which some look like data or like our own comments.
fn notes() -> impl Strategy<Value = Notes> {
    let comment = prop_oneof!["( ?[!-~é]){0,12}", Just("x = 1, y = 1".into()), Just("3o!".into())];
    let name = || prop::option::of("[!-~]{1,9}");
    (name(), name(), prop::collection::vec(comment, 0..3))
        .prop_map(|(name, author, comments)| Notes { name, author, comments })
}

/// Writes a world and reads it back.
fn again(start: &World, format: Format) -> World {
    world(&to_text(start, format).unwrap())
}

proptest! {
    #![proptest_config(seeded(100))]

    /// RLE and Macrocell keep everything, however far out the cells are.
    #[test]
    fn full_formats_keep_everything(
        (rule, pattern) in prop_oneof![(Just("B36/S23"), patterns(2, 200)), (Just("/2/256"), patterns(256, 70))],
        notes in notes(), (x, y, generation) in any::<(i128, i8, u128)>(),
    ) {
        let start = World::new(pattern.translated(x, y), rule.parse()?, Board::INFINITE)?;
        let start = start.with_generation(generation).with_notes(notes);
        prop_assert_eq!(&again(&start, Format::Rle), &start);
        prop_assert_eq!(&again(&start, Format::Macrocell), &start);
        let text = to_text(&start, Format::Rle)?;
        prop_assert!(text.lines().skip_while(|line| !line.starts_with('x')).skip(1).all(|line| line.len() <= 70));
    }

    /// Every board survives, and so do the cells in an infertile ring.
    #[test]
    fn boards_survive(
        pattern in patterns(2, 12),
        board in prop::sample::select(&["classic", "bordered:26x27", "25x25", "T30+5,26", "K26*,25", "sphere:25", "T0,25"]),
    ) {
        let start = World::new(pattern, "Life".parse()?, board.parse()?)?;
        prop_assert_eq!(&again(&start, Format::Rle), &start);
        prop_assert_eq!(&again(&start, Format::Macrocell), &start);
        if start.board().area().is_some() {
            let grid = open_on(&to_text(&start, Format::Grid)?, start.board())?.world;
            prop_assert_eq!(grid, start);
        }
    }

    /// The simple formats keep the shape, and the notes if they have a place for them.
    #[test]
    fn simple_formats_keep_the_shape(pattern in prop_oneof![patterns(2, 1), patterns(2, 60)], notes in notes()) {
        let start = World::default().with_pattern(pattern.clone())?.with_notes(notes);
        let shape = start.with_pattern(pattern.placed_at(0, 0))?;
        prop_assert_eq!(&again(&start, Format::Life106), &start);
        prop_assert_eq!(&again(&start, Format::Cells), &shape);
        prop_assert_eq!(again(&start, Format::Grid).pattern().clone(), shape.pattern().clone());
        let body = apgcode::encode_cells(&pattern.cells().unwrap().collect::<Vec<_>>(), shape.rule());
        prop_assert_eq!(&apgcode::decode(&format!("xp2_{body}"), shape.rule())?, shape.pattern());
    }

    /// The word-at-a-time reader agrees with a plain reading, wherever the lines break.
    #[test]
    fn runs_are_read_exactly(
        items in prop::collection::vec((prop_oneof![30 => 1..10_i64, 1 => 10..200_i64], 0..400_u32), 0..3000),
        line_length in 1..90_usize, ending in "\n|\r\n",
    ) {
        let mut data = String::new();
        let mut cells = Vec::new();
        let mut x = 0;
        let mut y = 0;
        for (count, choice) in items {
            let symbol = if choice == 0 { '$' } else { ['b', 'o'][choice as usize % 2] };
            data += &if count == 1 && choice > 9 { symbol.into() } else { format!("{count}{symbol}") };
            cells.extend((x..x + count).filter(|_| symbol == 'o').map(|x| (x, y)));
            (x, y) = if symbol == '$' { (0, y + count) } else { (x + count, y) };
        }
        let lines: Vec<_> = data.as_bytes().chunks(line_length).map(String::from_utf8_lossy).collect();
        let text = format!("x = 0, y = 0\n{}!", lines.join(&ending));
        prop_assert_eq!(world(&text).pattern().clone(), Pattern::from_iter(cells));
    }
}

/// A format that would lose states writes nothing, and names one that would not.
#[test]
fn states_are_never_lost() {
    let start = world("x = 2, y = 1, rule = /2/3\nAB!");
    for format in [Format::Cells, Format::Life106, Format::Grid, Format::Apgcode] {
        let mut out = Vec::new();
        let error = crate::format::write(&start, format, &mut out).unwrap_err();
        assert!(
            matches!(error, WriteError::Unsuitable { instead: Format::Rle, .. }) && out.is_empty()
        );
    }
}

/// A note can't start a line of data, send an escape sequence, or pass for a border's comment.
#[test]
fn notes_stay_text() {
    let comments = vec!["one\n5 5\rOOO".into(), "lifescope/1 ring 0 -12,-12,1".into()];
    let notes = Notes {
        name: Some("a\nx = 9, y = 9\n9o!".into()),
        author: Some("\x1b[2J".into()),
        comments,
    };
    let start =
        World::new(glider(0, 0), Default::default(), Board::CLASSIC).unwrap().with_notes(notes);
    for format in [Format::Rle, Format::Macrocell, Format::Cells, Format::Life106] {
        assert!(!to_text(&start, format).unwrap().contains('\x1b'));
        assert_eq!(*again(&start, format).pattern(), glider(0, 0), "{format}");
    }
}
