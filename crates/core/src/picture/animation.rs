//! Animated GIF. A pattern that recurs is drawn for one period, so that the loop has no seam.

use std::ops::ControlFlow;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::layout::Layout;
use super::{Picture, PictureError, Style};
use crate::analysis::{self, Kind};
use crate::engine::{EngineError, Simulation};
use crate::model::board::Board;
use crate::model::pattern::{Pattern, Rect};
use crate::model::world::World;

/// The frames drawn of a pattern that does not recur.
const USUAL_FRAMES: u32 = 100;
/// The most frames that can be asked for.
const MOST_FRAMES: u32 = 10_000;
/// The most pixels in all the frames together.
const MOST_PIXELS: u64 = 4_000_000_000;
/// The most live cells, times the generations, followed in looking for a period.
const MOST_CELLS: u64 = 200_000_000;

/// How a pattern comes back: after `period` generations, moved by `shift`.
struct Recurrence {
    period: u64,
    shift: [BigInt; 2],
}

/// One frame's cells, moved back by the whole cells that the view has followed them.
struct Frame {
    pattern: Pattern,
    /// The rest of the way that the view has moved, as shares of a cell.
    rest: [f64; 2],
}

/// Returns an animation of a world.
pub(super) fn gif(
    world: &World,
    style: &Style,
    should_stop: &mut dyn FnMut() -> bool,
) -> Result<Picture, PictureError> {
    check_frames(style.frames.unwrap_or(1), [1, 1])?;
    let is_fixed = style.fixed_area(world.board()).is_some();
    let cycle = recurrence(world, !is_fixed && !world.board().wraps(), style, should_stop)?;
    let in_loop = cycle.as_ref().map(|cycle| (cycle.period / cycle.period.gcd(&style.step)) as u32);
    let frames = style.frames.or(in_loop).unwrap_or(USUAL_FRAMES).max(1);
    let flight = cycle.filter(|cycle| cycle.shift != [BigInt::ZERO; 2]);
    // A ship that is followed never reaches an edge.
    let unbounded = flight.as_ref().and_then(|_| world.with_board(Board::INFINITE).ok());
    let film = Film { world: unbounded.as_ref().unwrap_or(world), style, frames, flight };

    let bounds = if is_fixed { None } else { film.bounds(should_stop)? };
    let layout = Layout::new(film.world, bounds, style)?;
    let [width, height] = layout.size();
    check_frames(frames, [width, height])?;
    let bytes = film.encode(&layout, should_stop)?;
    let loops = in_loop.is_some_and(|length| frames.is_multiple_of(length));
    Ok(Picture { bytes, width, height, frames, loops })
}

/// Refuses an animation with too many frames, or too many pixels in all of them.
pub(super) fn check_frames(frames: u32, [width, height]: [usize; 2]) -> Result<(), PictureError> {
    if frames > MOST_FRAMES {
        let remedy = "draw fewer frames, with more generations to each";
        return Err(PictureError::TooLarge { limit: "10,000 frames", remedy });
    }
    if (width * height) as u64 * u64::from(frames) > MOST_PIXELS {
        let remedy = "choose fewer frames or a smaller size";
        return Err(PictureError::TooLarge { limit: "4,000,000,000 pixels in all", remedy });
    }
    Ok(())
}

/// Finds how a world's pattern comes back, which is in its place unless it `may_move`.
fn recurrence(
    world: &World,
    may_move: bool,
    style: &Style,
    should_stop: &mut dyn FnMut() -> bool,
) -> Result<Option<Recurrence>, EngineError> {
    let affordable = BigUint::from(MOST_CELLS) / (world.pattern().population() + 1_u8);
    let limit = u64::try_from(affordable).unwrap_or(0).min(MOST_FRAMES.into());
    if limit == 0 {
        return Ok(None);
    }
    let mut identify = |world: &World| {
        analysis::identify_all_states(world, limit, style.settings, &mut |_| {
            if should_stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    };
    // A ship is known by what it does with no edge in its way.
    let is_hemmed_in = may_move && world.board() != Board::INFINITE;
    let freed = world.with_board(Board::INFINITE).ok().filter(|_| is_hemmed_in);
    let ship = freed.map(|world| identify(&world)).transpose()?;
    let identity =
        ship.filter(|ship| ship.kind == Kind::Spaceship).map_or_else(|| identify(world), Ok)?;
    let period = match identity.kind {
        Kind::Empty => Some(1),
        Kind::StillLife | Kind::Oscillator => identity.period,
        Kind::Spaceship if may_move => identity.period,
        _ => None,
    };
    let (dx, dy) = identity.displacement.unwrap_or_default();
    let period = period.filter(|&period| period <= MOST_FRAMES.into());
    Ok(period.map(|period| Recurrence { period, shift: [dx.into(), dy.into()] }))
}

/// Advances a simulation, and returns its cells.
fn advanced(
    simulation: &mut Simulation,
    count: u64,
    should_stop: &mut dyn FnMut() -> bool,
) -> Result<Pattern, EngineError> {
    if should_stop() {
        return Err(EngineError::Stopped { generation: simulation.generation().clone() });
    }
    simulation.advance_watched(&count.into(), &mut |_| {
        if should_stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(simulation.world().pattern().clone())
}

/// The frames of an animation. They are computed each time they are needed, and never all held.
struct Film<'a> {
    world: &'a World,
    style: &'a Style,
    frames: u32,
    /// How the view moves, if it does.
    flight: Option<Recurrence>,
}

impl Film<'_> {
    /// Computes the frames one by one.
    fn frames(
        &self,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> impl Iterator<Item = Result<Frame, EngineError>> {
        let mut simulation = Simulation::new(self.world.clone(), self.style.settings);
        (0..self.frames).map(move |index| {
            let count = if index == 0 { 0 } else { self.style.step };
            let pattern = advanced(&mut simulation, count, should_stop)?;
            let Some(Recurrence { period, shift }) = &self.flight else {
                return Ok(Frame { pattern, rest: [0.0; 2] });
            };
            let [(dx, rest_x), (dy, rest_y)] = shift
                .each_ref()
                .map(|cells| (cells * index * self.style.step).div_mod_floor(&(*period).into()));
            let share = |rest| u64::try_from(rest).unwrap_or(0) as f64 / *period as f64;
            Ok(Frame { pattern: pattern.translated(-dx, -dy), rest: [rest_x, rest_y].map(share) })
        })
    }

    /// Returns the rectangle that holds every frame's cells.
    fn bounds(&self, should_stop: &mut dyn FnMut() -> bool) -> Result<Option<Rect>, EngineError> {
        self.frames(should_stop).try_fold(None, |all: Option<Rect>, frame| {
            Ok(all.into_iter().chain(frame?.pattern.bounds()).reduce(|a, b| a.union(&b)))
        })
    }

    /// Encodes the frames as a GIF file that repeats without end.
    fn encode(
        &self,
        layout: &Layout,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<u8>, PictureError> {
        let failed = |error: gif::EncodingError| PictureError::Encoding(error.to_string());
        let [width, height] = layout.size().map(|side| side as u16);
        let palette = layout.colors.as_flattened();
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        let hundredths = (100.0 / f64::from(self.style.rate.clamp(1, 50))).round() as u16;
        for frame in self.frames(should_stop) {
            let Frame { pattern, rest } = frame?;
            let offset = rest.map(|share| (share * layout.cell_size as f64) as usize);
            let pixels = layout.pixels(&pattern, offset);
            let mut frame = gif::Frame::from_indexed_pixels(width, height, pixels, None);
            frame.delay = hundredths;
            encoder.write_frame(&frame).map_err(failed)?;
        }
        encoder.into_inner().map_err(failed)
    }
}
