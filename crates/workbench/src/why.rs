//! Why each cell will do what it does next.

use lifescope_core::picture::View;
use num_traits::ToPrimitive;

use crate::{Pixel, Square, Workbench};

/// The most cell look-ups that explaining a whole view may take.
const MOST_LOOKUPS: usize = 2_000_000;

/// What is about to happen to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fate {
    /// Its state.
    pub now: u8,
    /// Its state in the next generation.
    pub next: u8,
    /// The number of its neighbours in state 1.
    pub neighbours: usize,
    /// Whether anything can live there.
    pub is_fertile: bool,
}

impl Workbench {
    /// Lists the cells in view that are alive or next to life, each by its top-left pixel.
    ///
    /// Returns `None` if there are too many cells in view to explain.
    pub fn fates(&self) -> Option<Vec<(Pixel, Fate)>> {
        let (view, rule) = (self.camera.view(), self.world().rule());
        let (offsets, range) = (rule.neighbours(), rule.range() as usize);
        if view.shrink > 0 || view.width * view.height * offsets.len() > MOST_LOOKUPS {
            return None;
        }
        let (width, height) = (view.width + 2 * range, view.height + 2 * range);
        let (left, top) = (&view.left - range, &view.top - range);
        let around = View { left, top, width, height, shrink: 0 };
        let mut states = around.sample(self.world().pattern());
        let square = |index: usize| [&around.left + index % width, &around.top + index / width];
        if self.world().board().wraps() {
            for (index, state) in states.iter_mut().enumerate() {
                *state = self.state_seen_at(square(index));
            }
        }
        let rows = (range..height - range).map(|row| row * width);
        let indices = rows.flat_map(|start| start + range..start + width - range);
        let fates = indices.filter_map(|index| {
            let at = |dx: i32, dy: i32| states[(index as i32 + dy * width as i32 + dx) as usize];
            let is_near_life = at(0, 0) != 0 || offsets.iter().any(|&(dx, dy)| at(dx, dy) != 0);
            let square = is_near_life.then(|| square(index)).filter(|at| self.is_on_board(at))?;
            Some((self.camera.pixel_of(&square), self.fate(&square, &offsets, at)))
        });
        Some(fates.collect())
    }

    /// Gives the rule for the cell under the pointer, in a sentence.
    pub fn explanation(&self) -> Option<String> {
        let square = self.pointed_square()?;
        let rule = self.world().rule();
        let at = |dx: i32, dy: i32| self.state_seen_at([&square[0] + dx, &square[1] + dy]);
        let Fate { now, next, neighbours, is_fertile } = self.fate(&square, &rule.neighbours(), at);
        let count = match neighbours {
            0 => "no live neighbours".into(),
            1 => "1 live neighbour".into(),
            _ => format!("{neighbours} live neighbours"),
        };
        let is_life = *rule == Default::default();
        let outcome = match (now, next) {
            _ if !is_fertile => return Some("Nothing can live on in the border.".into()),
            _ if rule.states() > 2 => {
                return Some(format!(
                    "This cell in state {now}, with {count}, goes to state {next}."
                ));
            }
            (0, 0) if is_life => "stays dead: a birth takes exactly 3",
            (0, _) if is_life => "comes to life: a birth takes exactly 3",
            (_, 0) if is_life && neighbours < 2 => "dies of loneliness: it needs 2 or 3",
            (_, 0) if is_life => "dies of overcrowding: it needs 2 or 3",
            _ if is_life => "survives: it needs 2 or 3",
            (0, 0) => "stays dead",
            (0, _) => "comes to life",
            (_, 0) => "dies",
            _ => "survives",
        };
        let kind = if now == 0 { "dead" } else { "live" };
        Some(format!("This {kind} cell has {count}, so it {outcome}."))
    }

    /// Works out the fate of a square, given the state at each offset from it.
    fn fate(&self, square: &Square, offsets: &[(i32, i32)], at: impl Fn(i32, i32) -> u8) -> Fate {
        let world = self.world();
        let [x, y] = square.each_ref().map(|at| at.to_i64().unwrap_or(0));
        let is_fertile = world.board().is_fertile(x, y);
        let neighbours = offsets.iter().filter(|&&(dx, dy)| at(dx, dy) == 1).count();
        let next = world.rule().next_state(world.generation().bit(0), &at);
        Fate { now: at(0, 0), next: if is_fertile { next } else { 0 }, neighbours, is_fertile }
    }

    /// Returns the state that a neighbour sees at a square, which may be across an edge.
    fn state_seen_at(&self, [x, y]: Square) -> u8 {
        let (pattern, board) = (self.world().pattern(), self.world().board());
        match (x.to_i64(), y.to_i64()) {
            (Some(x), Some(y)) => board.source(x, y).map_or(0, |(x, y)| pattern.get(x, y)),
            _ => pattern.get(x, y),
        }
    }
}
