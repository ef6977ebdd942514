//! What a search for a ship wants, and the strips in which it looks.

use lifescope_core::{Pattern, Transform};

use super::sequence::Sequence;
use super::strip::{Edge, Row, Strip};
use crate::answer::RuledOut;
use crate::query::{Goal, Query};

/// The most free cells in a row.
const MOST_BITS: u32 = 20;
/// The most for which a box is searched by rows.
const MOST_BITS_IN_BOX: u32 = 12;

/// A query, as the search needs it. The ship is always searched for as moving up.
#[derive(Clone)]
pub(super) struct Plan {
    pub(super) sequence: Sequence,
    /// The strip whose end proves that there is no ship, unless the search widens without end.
    pub(super) widest: Option<Strip>,
    is_mirrored: bool,
    /// The place from which every row is empty.
    pub(super) most_places: usize,
    pub(super) max_cells: Option<u32>,
    /// Whether two sequences that reach one state must both be searched on.
    pub(super) needs_every_path: bool,
    /// Whether every ship is wanted.
    all: bool,
    /// Turns a ship that moves up so that it moves as asked.
    turn: Transform,
}

impl Plan {
    /// Plans a query that has been checked, if it is for an orthogonal ship with no fixed cells.
    pub(super) fn new(query: &Query) -> Option<Self> {
        let (period, (dx, dy), width, length) = match query.goal {
            Goal::LongSpaceship { period, shift, width } => (period, shift, width, None),
            Goal::Periodic { period, shift, size: (width, height) } => match shift {
                (0, _) => (period, shift, Some(width), Some(height)),
                _ => (period, shift, Some(height), Some(width)),
            },
            _ => return None,
        };
        let turn = match (dx, dy) {
            _ if !query.fixed.is_empty() => return None,
            (0, ..=-1) => Transform::Identity,
            (0, 1..) => Transform::FlipY,
            (..=-1, 0) => Transform::Transpose,
            (1.., 0) => Transform::RotateRight,
            _ => return None,
        };
        let sequence = Sequence::new(period as usize, (dx + dy).unsigned_abs() as usize);
        Some(Self {
            widest: width.map(|width| Strip { width, is_mirrored: query.is_mirrored }),
            is_mirrored: query.is_mirrored,
            most_places: length.map_or(usize::MAX, |rows| sequence.places_in(rows as usize)),
            max_cells: query.max_cells,
            needs_every_path: query.all || length.is_some(),
            all: query.all,
            turn,
            sequence,
        })
    }

    /// Lists the strips to search, the quickest first. Narrower and symmetric ones come before the
    /// widest, as they take little of its time and often have a ship.
    pub(super) fn strips(&self) -> impl Iterator<Item = Strip> {
        let with_bits = |bits: u32| {
            let kinds = [(bits, false), (2 * bits - 1, true), (2 * bits, true)];
            kinds.map(|(width, is_mirrored)| Strip { width, is_mirrored })
        };
        let is_useful = move |strip: &Strip| match self.widest {
            None => strip.is_mirrored || !self.is_mirrored,
            Some(widest) if widest == *strip => true,
            Some(widest) => {
                let is_much_quicker =
                    strip.bits() + 2 <= widest.bits() || widest.bits() > MOST_BITS;
                widest.includes(*strip) && is_much_quicker && !self.all
            }
        };
        (1..=MOST_BITS).flat_map(with_bits).filter(is_useful)
    }

    /// Returns the first phase of a sequence, turned to move as asked.
    pub(super) fn cells(&self, strip: Strip, rows: &[Row]) -> Pattern {
        let cells = strip.cells(rows.iter().step_by(self.sequence.period));
        cells.transformed(self.turn).placed_at(0, 0)
    }
}

/// Returns the widest of each kind among some strips that have been searched to the end.
pub(super) fn ruled_out(strips: &[Strip]) -> RuledOut {
    let widest = |edge: Edge| {
        let of_kind = strips.iter().filter(|strip| strip.edge() == edge);
        of_kind.map(|strip| strip.width).max().unwrap_or(0)
    };
    RuledOut {
        any: widest(Edge::Dead),
        odd_symmetric: widest(Edge::Odd),
        even_symmetric: widest(Edge::Even),
    }
}

/// Says whether a query is for a ship in a box that is searched faster by rows than by
/// backtracking. By measurement, that takes narrow rows, and a box at least three quarters as long
/// as a row has free cells.
pub(crate) fn suits_box(query: &Query) -> bool {
    Plan::new(query).is_some_and(|plan| {
        let bits = plan.widest.map_or(u32::MAX, Strip::bits);
        let shortest = (3 * bits as usize).div_ceil(4);
        bits <= MOST_BITS_IN_BOX && plan.most_places >= plan.sequence.places_in(shortest)
    })
}
