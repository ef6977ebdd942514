//! The first wrong square of a board, and the rule that decides it.

use super::cells::Square;
use crate::model::rule::Parity;
use crate::model::world::World;

/// Where an answer first goes wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The generation, counted from the starting board.
    pub generation: u64,
    /// The line of the answer on which that board starts.
    pub line: usize,
    /// How many of its squares are wrong.
    pub wrong_squares: u64,
    /// The first wrong square's row, counted from 0 at the top of the board.
    pub row: i64,
    /// Its column, counted from 0 at the left of the board.
    pub column: i64,
    /// Whether it should be alive.
    pub should_live: bool,
    /// The 3×3 squares around it a generation earlier, as rows of `X` and `.`; none for the start.
    pub neighbourhood: Vec<String>,
    /// A sentence that gives the rule which decides the square.
    pub reason: String,
}

impl Difference {
    /// Describes the first of the `wrong` squares of a board, if there is one. `before` is the
    /// generation before the `right` one, unless that is the start.
    pub(super) fn new(
        wrong: &[Square],
        right: &World,
        before: Option<&World>,
        generation: u64,
        line: usize,
    ) -> Option<Self> {
        let board = right.board();
        let [row, column] = *wrong.first()?;
        let corner = board.span(&right.pattern().bounds().unwrap_or_default());
        let x = i64::try_from(corner.x).unwrap_or(0).saturating_add(column);
        let y = i64::try_from(corner.y).unwrap_or(0).saturating_add(row);
        let should_live = right.pattern().get(x, y) != 0;
        let mark = |world: &World, dx, dy| if is_alive(world, x + dx, y + dy) { 'X' } else { '.' };
        let rows = |world| (-1..=1).map(move |dy| (-1..=1).map(|dx| mark(world, dx, dy)).collect());
        Some(Self {
            generation,
            line,
            wrong_squares: wrong.len() as u64,
            row: y - board.top(),
            column: x - board.left(),
            should_live,
            neighbourhood: before.into_iter().flat_map(rows).collect(),
            reason: before.map_or("That is how the starting board has it.".into(), |before| {
                reason(before, x, y, should_live)
            }),
        })
    }
}

/// Says whether the square at (x, y) is alive, looking across any joined edge.
fn is_alive(world: &World, x: i64, y: i64) -> bool {
    world.board().source(x, y).is_some_and(|(x, y)| world.pattern().get(x, y) != 0)
}

/// Gives the rule that decides the square (x, y) of `before`.
fn reason(before: &World, x: i64, y: i64, should_live: bool) -> String {
    if !before.board().is_fertile(x, y) {
        let place = if before.board().source(x, y).is_some() {
            "in the infertile border"
        } else {
            "off the board"
        };
        return format!("It is {place}, where nothing lives.");
    }
    let state_at = |dx: i32, dy: i32| is_alive(before, x + i64::from(dx), y + i64::from(dy)).into();
    let count = before.rule().count(Parity::new(before.generation().bit(0), x, y), state_at);
    let is_life = *before.rule() == Default::default();
    let (state, outcome) = match (is_alive(before, x, y), should_live) {
        (false, true) => ("dead", "comes alive"),
        (false, false) if is_life => ("dead", "stays dead: a birth needs exactly 3"),
        (false, false) => ("dead", "stays dead"),
        (true, true) => ("live", "survives"),
        (true, false) if is_life && count < 2 => ("live", "dies of loneliness: it needs 2 or 3"),
        (true, false) if is_life => ("live", "dies of overcrowding: it needs 2 or 3"),
        (true, false) => ("live", "dies"),
    };
    let under = if is_life { String::new() } else { format!(" under {}", before.rule()) };
    format!(
        "A {state} cell with {count} live neighbour{} {outcome}{under}.",
        if count == 1 { "" } else { "s" }
    )
}
