//! The textbook method: each generation is computed, cell by cell, into a new array.
//!
//! It runs every rule on every board, and shares no stepping code with the fast engines, which are
//! tested against it.

use num_bigint::BigUint;

use super::interface::{Engine, Step, StepError};
use super::limits::Limits;
use super::setup::Setup;
use crate::model::board::Board;
use crate::model::pattern::{Cell, Pattern};
use crate::model::rule::{Parity, Rule};

/// The reference engine.
pub(super) struct Reference {
    pub(super) setup: Setup,
    pub(super) pattern: Pattern,
}

impl Engine for Reference {
    /// Runs one generation.
    fn step(&mut self, _: &BigUint, odd: bool, limits: &Limits) -> Result<Step, StepError> {
        let Setup { rule, board, settings, .. } = &self.setup;
        let memory = settings.memory_budget();
        self.pattern = next_generation(&self.pattern, rule, *board, odd, memory, limits)?;
        Ok(Step { generations: 1_u8.into(), cost: 0.0 })
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        self.pattern.clone()
    }
}

/// Returns the generation after `pattern`, in arrays of at most `memory` bytes.
fn next_generation(
    pattern: &Pattern,
    rule: &Rule,
    board: Board,
    odd: bool,
    memory: usize,
    limits: &Limits,
) -> Result<Pattern, StepError> {
    // The array covers the board and, where that has no edge, all that the cells can reach.
    let reach = pattern.bounds().unwrap_or_default().expanded(rule.range());
    let area = board.span(&reach);
    let size = usize::try_from(&area.width * &area.height).ok().filter(|&size| size <= memory / 2);
    let (Some(size), Ok(width), Ok(height)) =
        (size, i64::try_from(&area.width), i64::try_from(&area.height))
    else {
        return Err(StepError::OutOfMemory);
    };

    let mut current = vec![0; size];
    for cell in pattern.translated(-&area.x, -&area.y).cells().into_iter().flatten() {
        current[(cell.y * width + cell.x) as usize] = cell.state;
    }
    let (left, top) = (board.left(), board.top());
    let state_at = |x: i64, y: i64| match board.source(left + x, top + y) {
        Some((x, y)) if (0..width).contains(&(x - left)) && (0..height).contains(&(y - top)) => {
            current[((y - top) * width + x - left) as usize]
        }
        _ => 0,
    };

    let squares = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let corner = Parity { generation: odd, column: area.x.bit(0), row: area.y.bit(0) };
    let mut next = vec![0; size];
    for ((x, y), state) in squares().zip(&mut next) {
        if x == 0 && y % 64 == 63 && limits.should_stop() {
            return Err(StepError::Cancelled);
        }
        if board.is_fertile(left + x, top + y) {
            *state = rule.next_state(corner.moved(x, y), |dx, dy| {
                state_at(x + i64::from(dx), y + i64::from(dy))
            });
        }
    }
    let cells = squares().zip(next).map(|((x, y), state)| Cell { x, y, state });
    Ok(cells.filter(|cell| cell.state != 0).collect::<Pattern>().translated(area.x, area.y))
}
