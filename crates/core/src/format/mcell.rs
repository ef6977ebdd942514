//! MCell: `#KEY value` lines, of which those with the key `L` hold run-length data.

use super::error::ReadError;
use super::read::parsed::ParsedFile;
use super::read::placement::Placement;
use super::read::row_builder::RowBuilder;
use super::read::rule_line;
use super::rle::data::{self, Dialect};
use crate::model::board::Board;
use crate::model::pattern::Pattern;
use crate::text::{line_of, lines, quoted};

/// MCell's rule families whose rule strings Lifescope can parse.
const GAMES: [&str; 4] = ["Life", "Generations", "Larger than Life", "Margolus"];
/// The table of MCell's HistoricalLife, which is LifeHistory.
const HISTORICAL_LIFE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

/// The table of MCell's coloured Life, which is Life with each live cell in any state.
const COLOURED_LIFE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";

/// Reads an MCell file.
pub(super) fn read(text: &str) -> Result<ParsedFile, ReadError> {
    let mut file = ParsedFile::default();
    let [mut game, mut golly, mut size] = [None; 3];
    let mut rule = String::new();
    let mut wraps = false;
    // `runs` gets a line for each line of the file, so that errors have the right line number.
    let mut runs = String::new();
    for line in lines(text) {
        let entry = line.text.trim();
        let (key, value) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
        match key.to_ascii_uppercase().as_str() {
            "#GAME" => game = Some((value.trim(), line.number)),
            "#GOLLY" => golly = Some((value.trim(), line.number)),
            "#BOARD" => size = Some((value.trim(), line.number)),
            "#WRAP" => wraps = value.trim() == "1",
            "#RULE" => {
                rule += value.trim();
                file.rule_line.get_or_insert(line.number);
            }
            "#D" => file.add_comment(value),
            "#L" => runs += value,
            _ => {}
        }
        runs.push('\n');
    }
    let is_known = |game: &str| GAMES.iter().any(|known| known.eq_ignore_ascii_case(game));
    let is_extended = rule.strip_prefix(HISTORICAL_LIFE).is_some_and(|rest| rest.starts_with(','));
    match (golly, game) {
        (Some((name, line)), _) => (rule, file.rule_line) = (name.into(), Some(line)),
        _ if rule == HISTORICAL_LIFE || is_extended => rule = "LifeHistory".into(),
        _ if rule == COLOURED_LIFE => rule = "Life".into(),
        (_, Some((game, line))) if !is_known(game) => {
            let cause = format!("MCell's game {} is not one that Lifescope has", quoted(game));
            let remedy = "add a line such as #GOLLY WireWorld, to name a rule or a rule file";
            return Err(ReadError::new(cause, remedy).on_line(line));
        }
        _ => {}
    }
    let mut builder = RowBuilder::new(text.len());
    data::read(&runs, Dialect::MCell, &mut builder)
        .map_err(|(at, error)| error.on_line(line_of(&runs, &runs[at..])))?;
    let cells = in_states_of(&rule, builder.finish(), is_extended);
    let notes = file.notes;
    let rule_line = file.rule_line;
    let mut file = ParsedFile { notes, rule_line, ..ParsedFile::from_cells("MCell", cells) };
    if let Some((size, line)) = size {
        let board = format!("{}{size}", if wraps { 'T' } else { 'P' }).parse::<Board>();
        let board = board.map_err(|error| ReadError::caused_by(error).on_line(line))?;
        rule += &board.suffix();
        centre(&mut file, board);
    }
    Ok(ParsedFile { rule: Some(rule), ..file })
}

/// Returns cells in the states that a built-in rule has. MCell colours live cells by their age, so
/// a state that the rule lacks is a live cell. The extended HistoricalLife numbers three states
/// otherwise.
fn in_states_of(rule: &str, cells: Pattern, is_extended: bool) -> Pattern {
    let states = rule_line::built_in(rule).map_or(256, |rule| rule.states());
    cells.map_states(|state| match state {
        3 | 5 if is_extended => 8 - state,
        8 if is_extended => 4,
        _ if u16::from(state) < states => state,
        _ => 1,
    })
}

/// Puts the cells in the middle of a board, rounding as Golly does for MCell.
fn centre(file: &mut ParsedFile, board: Board) {
    let bounds = file.pattern.bounds().unwrap_or_default();
    let area = board.span(&bounds);
    let x = area.x + (area.width + 1 - bounds.width) / 2;
    let y = area.y + (area.height + 1 - bounds.height) / 2;
    file.pattern = file.pattern.placed_at(x, y);
    file.placement = Placement::Absolute;
}
