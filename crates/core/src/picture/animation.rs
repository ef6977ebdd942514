//! Animated GIF. A periodic pattern, a gun or a puffer is drawn for one period, so that it loops
//! seamlessly.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Signed;

use super::encode;
use super::layout::Layout;
use super::output::{Picture, PictureError};
use super::style::Style;
use crate::analysis::{self, Kind};
use crate::engine::{EngineError, Limits, Simulation};
use crate::model::board::Board;
use crate::model::pattern::{Pattern, Rect};
use crate::model::rule::Lattice;
use crate::model::world::World;

/// The number of frames for a pattern that is not periodic.
const DEFAULT_FRAMES: u32 = 100;
/// The most frames that can be asked for.
const MOST_FRAMES: u32 = 10_000;
/// The most pixels in all the frames together.
const MOST_PIXELS: u64 = 4_000_000_000;
/// Limits the search for a period: the population times the generations may not exceed this.
const MOST_CELLS: u64 = 200_000_000;

/// The most generations that a pattern on the plane is followed for. Proving that a puffer grows
/// can take many of its periods.
const MOST_GENERATIONS_ON_PLANE: u64 = 1 << 15;
/// The most periods that an oscillator's trail and labels may take to stop changing.
const MOST_PERIODS_OF_TRAIL: u32 = 8;
/// The most periods that a gun or a puffer is run for, to fill the view with its output.
const MOST_PERIODS_TO_STEADY: u32 = 1000;

/// How a periodic pattern repeats: after `period` generations, moved by `shift`.
struct Motion {
    period: u64,
    shift: [BigInt; 2],
    /// A later world from which the picture repeats, if it does not at once. For a gun or a puffer,
    /// there is also the area that it shows.
    steady: Option<(World, Option<Rect>)>,
}

/// One frame. If the view follows a spaceship, the pattern is moved back by the whole number of
/// cells that the view has travelled.
struct Frame {
    pattern: Pattern,
    /// The fraction of a cell that the view has travelled beyond that, in x and y.
    fraction: [f64; 2],
}

/// Returns an animation of a world.
pub(super) fn gif(world: &World, style: &Style, limits: &Limits) -> Result<Picture, PictureError> {
    check_frames(style.frames.unwrap_or(1), [1, 1])?;
    let is_fixed = style.fixed_area(world.board()).is_some();
    let cycle = find_motion(world, !is_fixed && !world.board().wraps(), style, limits)?;
    let steady = cycle.as_ref().and_then(|cycle| cycle.steady.clone());
    let world = steady.as_ref().map_or(world, |steady| &steady.0);
    let loop_length =
        cycle.as_ref().map(|cycle| (cycle.period / cycle.period.gcd(&style.step)) as u32);
    let frames = style.frames.or(loop_length).unwrap_or(DEFAULT_FRAMES).max(1);
    let view_motion = cycle.filter(|cycle| cycle.shift != [BigInt::ZERO; 2]);
    // When the view follows a spaceship, it runs on the infinite plane.
    let unbounded = view_motion.as_ref().and_then(|_| world.with_board(Board::INFINITE).ok());
    let animation =
        Animation { world: unbounded.as_ref().unwrap_or(world), style, frames, view_motion };

    let region = steady.as_ref().and_then(|steady| steady.1.clone());
    let bounds = if is_fixed || region.is_some() { None } else { animation.bounds(limits)? };
    let layout = Layout::new(
        animation.world,
        bounds,
        &Style { region: region.or(style.region.clone()), ..style.clone() },
    )?;
    let [width, height] = layout.size();
    check_frames(frames, [width, height])?;
    let bytes = animation.encode(&layout, limits)?;
    let loops = loop_length.is_some_and(|length| frames.is_multiple_of(length));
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

/// Finds the pattern's period and displacement. A spaceship counts only if the view `may_move`.
fn find_motion(
    world: &World,
    may_move: bool,
    style: &Style,
    limits: &Limits,
) -> Result<Option<Motion>, EngineError> {
    let generations = BigUint::from(MOST_CELLS) / (world.pattern().population() + 1_u8);
    let is_plane = world.board() == Board::INFINITE;
    let most = if is_plane { MOST_GENERATIONS_ON_PLANE } else { MOST_FRAMES.into() };
    let limit = u64::try_from(generations).unwrap_or(0).min(most);
    if limit == 0 {
        return Ok(None);
    }
    let identify = |world: &World| analysis::identify_all_states(world, limit, limits);
    // A trail changes no live cell, unlike a wall, so the period is that of the live cells.
    let has_trail = world.rule().marks().is_some() && world.fixtures().is_empty();
    let subject = if has_trail { &world.live_cells() } else { world };
    // A spaceship would crash into an edge, so it is identified on the infinite plane.
    let on_plane = subject.with_board(Board::INFINITE).ok().filter(|_| may_move && !is_plane);
    let ship = on_plane.map(|world| identify(&world)).transpose()?;
    let identity =
        ship.filter(|ship| ship.kind == Kind::Spaceship).map_or_else(|| identify(subject), Ok)?;
    let period = match identity.kind {
        Kind::Empty => Some(1),
        Kind::StillLife | Kind::Oscillator => identity.period,
        Kind::Spaceship if may_move && !has_trail => identity.period,
        Kind::Grows if style.frames.is_none() && (may_move || identity.direction().is_none()) => {
            identity.period
        }
        _ => None,
    };
    let (dx, dy) = identity.displacement.unwrap_or_default();
    let Some(period) = period.filter(|&period| period <= MOST_FRAMES.into()) else {
        return Ok(None);
    };
    let motion = Motion { period, shift: [dx.into(), dy.into()], steady: None };
    let steady = match identity.engine_place {
        Some(engine_place) => run_until_steady(world, &motion, engine_place, style, limits)?
            .map(|(world, view)| (world, Some(view))),
        None if has_trail => complete_trail(world, period, style, limits)?.map(|it| (it, None)),
        None => return Ok(Some(motion)),
    };
    Ok(steady.map(|steady| Motion { steady: Some(steady), ..motion }))
}

/// Runs an oscillator until its trail repeats too. If the frames were chosen, it must do so at once.
fn complete_trail(
    world: &World,
    period: u64,
    style: &Style,
    limits: &Limits,
) -> Result<Option<World>, EngineError> {
    let mut simulation = Simulation::new(world.clone(), limits.settings);
    for _ in 0..if style.frames.is_some() { 1 } else { MOST_PERIODS_OF_TRAIL } {
        let before = simulation.world();
        if advanced(&mut simulation, period, limits)? == *before.pattern() {
            return Ok(Some(before));
        }
    }
    Ok(None)
}

/// Runs a gun or a puffer, a period at a time, until its output fills a view that moves with its
/// engine. The engine is in `area` after `age` generations, counted from its live cells' corner.
fn run_until_steady(
    world: &World,
    Motion { period, shift: [dx, dy], .. }: &Motion,
    (age, area): (u64, Rect),
    style: &Style,
    limits: &Limits,
) -> Result<Option<(World, Rect)>, EngineError> {
    let live = if world.fixtures().is_empty() { &world.live_cells() } else { world };
    let corner = live.pattern().bounds().unwrap_or_default();
    let margin = (&area.width).max(&area.height) / 8_u8 + 4_u8;
    let first = age.div_ceil(*period);
    let mut simulation = Simulation::new(world.clone(), limits.settings);
    advanced(&mut simulation, first * period, limits)?;
    // The view has a margin all round, and more room on the sides where the output goes.
    let made = simulation.world().pattern().clone();
    let mut view = Rect::new(corner.x + area.x, corner.y + area.y, area.width, area.height);
    let reach = (&view.width).max(&view.height) / 2_u8 + 12_u8;
    let nearby = made.cropped(&grown(&view, &(reach + dx.abs().max(dy.abs())))).bounds();
    view = style
        .region
        .clone()
        .unwrap_or_else(|| grown(&view, &margin).union(&nearby.unwrap_or(view)));
    for _ in 0..MOST_PERIODS_TO_STEADY {
        let before = simulation.world();
        let seen = grown(&view, &2.into());
        let after = advanced(&mut simulation, *period, limits)?.translated(-dx, -dy);
        if before.pattern().cropped(&seen) == after.cropped(&seen) {
            return Ok(Some((before, view)));
        }
        (view.x, view.y) = (view.x + dx, view.y + dy);
    }
    Ok(None)
}

/// Returns a rectangle with a margin added on each side.
fn grown(area: &Rect, margin: &BigInt) -> Rect {
    Rect::new(
        &area.x - margin,
        &area.y - margin,
        &area.width + 2 * margin,
        &area.height + 2 * margin,
    )
}

/// Advances a simulation, and returns its cells.
fn advanced(
    simulation: &mut Simulation,
    count: u64,
    limits: &Limits,
) -> Result<Pattern, EngineError> {
    if limits.should_stop() {
        return Err(EngineError::Stopped { generation: simulation.generation().clone() });
    }
    simulation.advance_within(&count.into(), limits)?;
    Ok(simulation.world().pattern().clone())
}

/// The frames of an animation. To save memory, they are computed again each time they are needed.
struct Animation<'a> {
    world: &'a World,
    style: &'a Style,
    frames: u32,
    /// How the view moves, if it does.
    view_motion: Option<Motion>,
}

impl Animation<'_> {
    /// Computes the frames one by one.
    fn frames(&self, limits: &Limits) -> impl Iterator<Item = Result<Frame, EngineError>> {
        let mut simulation = Simulation::new(self.world.clone(), limits.settings);
        (0..self.frames).map(move |index| {
            let count = if index == 0 { 0 } else { self.style.step };
            let pattern = advanced(&mut simulation, count, limits)?;
            let Some(Motion { period, shift, .. }) = &self.view_motion else {
                return Ok(Frame { pattern, fraction: [0.0; 2] });
            };
            let [(dx, remainder_x), (dy, remainder_y)] = shift
                .each_ref()
                .map(|cells| (cells * index * self.style.step).div_mod_floor(&(*period).into()));
            let as_fraction =
                |remainder| u64::try_from(remainder).unwrap_or(0) as f64 / *period as f64;
            let mut fraction = [remainder_x, remainder_y].map(as_fraction);
            // Triangles move only as far as keeps them the same way up.
            let is_flipped =
                self.world.tiling().lattice == Lattice::Triangular && dx.is_odd() != dy.is_odd();
            fraction[0] += f64::from(u8::from(is_flipped));
            Ok(Frame { pattern: pattern.translated(u8::from(is_flipped) - dx, -dy), fraction })
        })
    }

    /// Returns the rectangle that holds every frame's cells.
    fn bounds(&self, limits: &Limits) -> Result<Option<Rect>, EngineError> {
        self.frames(limits).try_fold(None, |all: Option<Rect>, frame| {
            Ok(all.into_iter().chain(frame?.pattern.bounds()).reduce(|a, b| a.union(&b)))
        })
    }

    /// Encodes the frames as a GIF file that repeats forever.
    fn encode(&self, layout: &Layout, limits: &Limits) -> Result<Vec<u8>, PictureError> {
        let frames = self.frames(limits).map(|frame| {
            let Frame { pattern, fraction } = frame?;
            Ok(layout.pixels(&pattern, fraction))
        });
        encode::gif(
            layout,
            frames,
            (100.0 / f64::from(self.style.rate.clamp(1, 50))).round() as u16,
        )
    }
}
