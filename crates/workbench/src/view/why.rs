//! The "Why?" view: what each cell will do in the next generation, and the reason.

use lifescope_core::picture::View;
use lifescope_core::{Lattice, Parity, World};
use num_traits::ToPrimitive;

use super::camera::Camera;
use crate::area::{Pixel, Square, is_on_board};

/// The most cell look-ups that explaining a whole view may take.
const MOST_LOOKUPS: usize = 2_000_000;

/// What is about to happen to one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transition {
    /// Its state.
    pub now: u8,
    /// Its state in the next generation.
    pub next: u8,
    /// The number of its live neighbours, or under a weighted rule the sum of their weights.
    pub neighbours: i32,
    /// Whether anything can live there.
    pub is_fertile: bool,
    /// Whether it is a triangle that points up.
    pub points_up: bool,
    /// Whether it comes to life, which is shown by a ring.
    pub is_born: bool,
    /// Whether it dies or decays, which is shown by a disc. A trail or a mark does not count.
    pub dies: bool,
}

/// Lists the transitions of the cells in view that are alive or have a live neighbour, each with
/// the cell's top-left pixel. Returns `None` if too many cells are in view.
pub(crate) fn transitions(world: &World, camera: &Camera) -> Option<Vec<(Pixel, Transition)>> {
    let view = camera.view();
    let rule = world.rule();
    let offsets = rule.neighbours();
    let range = rule.range() as usize;
    if view.shrink > 0 || view.width * view.height * offsets.len() > MOST_LOOKUPS {
        return None;
    }
    let (width, height) = (view.width + 2 * range, view.height + 2 * range);
    let (left, top) = (&view.left - range, &view.top - range);
    let around = View { left, top, width, height, shrink: 0 };
    let mut states = around.sample(world.pattern());
    let square = |index: usize| [&around.left + index % width, &around.top + index / width];
    if world.board().wraps() {
        for (index, state) in states.iter_mut().enumerate() {
            *state = state_seen_at(world, square(index));
        }
    }
    let rows = (range..height - range).map(|row| row * width);
    let indices = rows.flat_map(|start| start + range..start + width - range);
    let transitions = indices.filter_map(|index| {
        let at = |dx: i32, dy: i32| states[(index as i32 + dy * width as i32 + dx) as usize];
        let is_near_life = at(0, 0) != 0 || offsets.iter().any(|&(dx, dy)| at(dx, dy) != 0);
        let square =
            is_near_life.then(|| square(index)).filter(|at| is_on_board(world.board(), at))?;
        Some((camera.pixel_of(&square), transition(world, &square, at)))
    });
    Some(transitions.collect())
}

/// Says in a sentence what a cell will do, and why.
pub fn explain(world: &World, square: &Square) -> String {
    let rule = world.rule();
    let at = |dx: i32, dy: i32| state_seen_at(world, [&square[0] + dx, &square[1] + dy]);
    let Transition { now, next, neighbours, is_fertile, .. } = transition(world, square, at);
    let count = match neighbours {
        _ if rule.is_weighted() => format!("a weighted count of {neighbours}"),
        0 => "no live neighbours".into(),
        1 => "1 live neighbour".into(),
        _ => format!("{neighbours} live neighbours"),
    };
    let count =
        count + if rule.tiling().lattice == Lattice::Blocks { " in its 2×2 block" } else { "" };
    let state = |state: u8| match rule.look().name(state) {
        Some(name) => format!("state {state} ({name})"),
        None => format!("state {state}"),
    };
    let is_life = *rule == Default::default();
    let outcome = match (now, next) {
        _ if !is_fertile => return "Nothing can live on in the border.".into(),
        _ if rule.states() > 2 => {
            return format!("This cell in {}, with {count}, goes to {}.", state(now), state(next));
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
    format!("This {kind} cell has {count}, so it {outcome}.")
}

/// Works out a square's transition. `at` gives the state at each offset from the square.
fn transition(world: &World, square: &Square, at: impl Fn(i32, i32) -> u8) -> Transition {
    let [x, y] = square.each_ref().map(|at| at.to_i64().unwrap_or(0));
    let is_fertile = world.board().is_fertile(x, y);
    let parity = Parity {
        generation: world.generation().bit(0),
        column: square[0].bit(0),
        row: square[1].bit(0),
    };
    let neighbours = world.rule().count(parity, &at);
    let next = world.rule().next_state(parity, &at);
    let points_up = world.tiling().points_up(parity);
    let now = at(0, 0);
    let next = if is_fertile { next } else { 0 };
    let (is_born, dies) = match world.rule().marks().map(|it| [now, next].map(|at| it.is_alive(at)))
    {
        Some([is_alive, will_live]) => (!is_alive && will_live, is_alive && !will_live),
        None => (now == 0 && next != 0, now != 0 && next != now),
    };
    Transition { now, next, neighbours, is_fertile, points_up, is_born, dies }
}

/// Returns the state that a neighbour sees at a square, which may be across an edge.
fn state_seen_at(world: &World, [x, y]: Square) -> u8 {
    let pattern = world.pattern();
    let board = world.board();
    match (x.to_i64(), y.to_i64()) {
        (Some(x), Some(y)) => board.source(x, y).map_or(0, |(x, y)| pattern.get(x, y)),
        _ => pattern.get(x, y),
    }
}
