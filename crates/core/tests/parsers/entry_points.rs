//! The checks that each parser must pass, whatever its input. The fuzz targets and the seeded tests
//! both call these functions, which panic if a check fails, and say whether the input was accepted.

use lifescope_core::checkpoint::Checkpoint;
use lifescope_core::format::{self, Coordinates, Format, ReadOptions};
use lifescope_core::random::SoupName;
use lifescope_core::search::Findings;
use lifescope_core::{Board, Rule, Settings, World, check, library, parse_count};

/// Any pattern file is read or refused, and what is read survives being saved.
pub fn pattern_file(bytes: &[u8]) -> bool {
    read_and_save(bytes, &ReadOptions::default())
}

/// The same holds on a bounded board, where typed grids and pairs are placed differently.
pub fn typed_grid(bytes: &[u8]) -> bool {
    let mut options = ReadOptions::default();
    options.default_board = Board::CLASSIC;
    let mut is_read = read_and_save(bytes, &options);
    options.default_board = Board::INFINITE;
    options.coordinates = Some(Coordinates::XyFromOne);
    read_and_save(bytes, &options);
    for mark in ["0", "[]", "alive"] {
        options.alive = Some(mark.into());
        is_read |= read_and_save(bytes, &options);
    }
    is_read
}

/// A rule, a board, a count or a soup's name that parses is the same after it is written and parsed
/// again.
pub fn option_value(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let rule = text.parse::<Rule>().inspect(|rule| {
        assert_eq!(rule.to_string().parse::<Rule>().as_ref(), Ok(rule));
        assert_stays_in_its_states(rule);
    });
    let board =
        text.parse::<Board>().inspect(|board| assert_eq!(board.to_string().parse(), Ok(*board)));
    let count = parse_count(&text)
        .inspect(|count| assert_eq!(parse_count(&count.to_string()).as_ref(), Ok(count)));
    let soup = text.parse::<SoupName>().inspect(|soup| {
        assert_eq!(soup.to_string().parse().map(SoupName::pattern), Ok(soup.pattern()));
    });
    rule.is_ok() || board.is_ok() || count.is_ok() || soup.is_ok()
}

/// A rule file that is accepted can be used, and is kept in a saved pattern.
pub fn rule_file(bytes: &[u8]) -> bool {
    is_accepted(Rule::from_rule_file(&format::decode(bytes)), |rule| {
        assert_stays_in_its_states(&rule);
        let world = World::new(Default::default(), rule, Board::GRID).unwrap();
        assert_survives(&world, Format::Rle);
        assert_survives(&world, Format::Macrocell);
    })
}

/// Any answer to `check` gets a verdict or a refusal.
pub fn answer(bytes: &[u8]) -> bool {
    let mut options = ReadOptions::default();
    options.board = "5x5".parse().ok();
    options.at = Some((1, 2));
    let start = library::find("blinker").unwrap().load(&options).unwrap().world;
    let mut settings = Settings::default();
    settings.threads = Some(1);
    is_accepted(check::check(&start, bytes, settings), |verdict| {
        assert!(!verdict.generations.is_empty())
    })
}

/// A search's result that is accepted can be shown, stored again and added to. A checkpoint
/// that is accepted can be stored again.
pub fn stored(bytes: &[u8]) -> bool {
    let mut series = Vec::new();
    let is_checkpoint = is_accepted(Checkpoint::read(bytes, &mut series).unwrap(), |checkpoint| {
        checkpoint.write(&series[..], std::io::sink()).unwrap()
    });
    let is_search = is_accepted(Findings::from_json(bytes), |findings| {
        assert_printable(&findings.to_string());
        assert_eq!(Findings::from_json(findings.to_json().as_bytes()).as_ref(), Ok(&findings));
        assert!(findings.clone().merge(findings.clone()).is_err() || findings.soups() == 0);
    });
    is_checkpoint || is_search
}

/// Reads a pattern, checks what is said about it and that it can be saved, and says whether it was
/// accepted.
fn read_and_save(bytes: &[u8], options: &ReadOptions) -> bool {
    is_accepted(format::read(bytes, options), |loaded| {
        for message in &loaded.messages {
            assert_printable(&message.as_line(ToString::to_string));
        }
        if loaded.world.pattern().population() < 10_000_u32.into() {
            assert_survives(&loaded.world, Format::Rle);
            assert_survives(&loaded.world, Format::Macrocell);
        }
    })
}

/// Checks what a parser accepted, or else that its refusal can be printed, and says which it was.
fn is_accepted<T>(outcome: Result<T, impl ToString>, check: impl FnOnce(T)) -> bool {
    outcome.map(check).map_err(|error| assert_printable(&error.to_string())).is_ok()
}

/// Checks that a world is the same after it is saved and opened, if the format takes it.
fn assert_survives(world: &World, format: Format) {
    let Ok(text) = format::to_text(world, format) else { return };
    assert_printable(&text);
    let again = format::read(text.as_bytes(), &ReadOptions::default());
    let again = again.unwrap_or_else(|error| panic!("{error}\nin\n{text}")).world;
    assert!(again.with_notes(world.notes().clone()) == *world, "changed by\n{text}");
}

/// Checks that a rule gives only states that it has.
fn assert_stays_in_its_states(rule: &Rule) {
    for stride in 0..if rule.range() > 5 { 1 } else { 8 } {
        let cell_at = |x: i32, y: i32| ((x + 3 * y + 5) * stride).rem_euclid(rule.states().into());
        let next = rule.next_state(stride % 2 == 1, |x, y| cell_at(x, y) as u8);
        assert!(u16::from(next) < rule.states());
    }
}

/// Checks that a text holds no control characters that a terminal would act on.
fn assert_printable(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')), "{text:?}");
}
