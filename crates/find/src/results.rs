//! Checks what a solver returns with the reference engine, and keeps each object once.

use std::collections::{BTreeMap, HashSet};
use std::sync::Mutex;

use lifescope_core::analysis::{self, Identity};
use lifescope_core::format::{self, ReadOptions};
use lifescope_core::library;
use lifescope_core::{
    Board, EngineChoice, Limits, Notes, Pattern, Rect, Settings, Simulation, Transform, World,
};

use crate::lock::locked;
use crate::query::{Goal, Query};

/// The most patterns that are listed. A search that finds this many stops.
pub(crate) const MOST_LISTED: usize = 100_000;

/// Cells in reading order, in the orientation whose list comes first.
type Shape = Vec<(i64, i64)>;

/// The patterns found so far, which threads share.
pub(crate) struct Results {
    query: Query,
    /// The shapes that have been offered.
    seen: Mutex<HashSet<Shape>>,
    /// Each object by the size and the shape of its smallest phase.
    found: Mutex<BTreeMap<(usize, Shape), World>>,
}

impl Results {
    /// Starts with none.
    pub(crate) fn new(query: &Query) -> Self {
        Self { query: query.clone(), seen: Mutex::default(), found: Mutex::default() }
    }

    /// Returns how many there are.
    pub(crate) fn count(&self) -> usize {
        locked(&self.found).len()
    }

    /// Says whether no more are wanted.
    pub(crate) fn are_enough(&self) -> bool {
        self.count() >= if self.query.all { MOST_LISTED } else { 1 }
    }

    /// Returns those that are wanted, the smallest first.
    pub(crate) fn patterns(&self) -> Vec<World> {
        let most = if self.query.all { MOST_LISTED } else { 1 };
        locked(&self.found).values().take(most).cloned().collect()
    }

    /// Keeps some cells, or the objects among them, if they are what the query asks for.
    pub(crate) fn offer(&self, cells: Pattern) {
        let is_free_to_turn =
            self.query.fixed.is_empty() && !matches!(self.query.goal, Goal::Parent { .. });
        if is_free_to_turn && !locked(&self.seen).insert(shape(&cells)) {
            return;
        }
        match self.query.goal {
            Goal::Parent { ref child, .. } => self.offer_parent(cells, child),
            Goal::StillLife(count) => self.offer_still_life(cells, count),
            Goal::Periodic { .. } | Goal::LongSpaceship { .. } => self.offer_periodic(cells),
            // No solver looks for one.
            Goal::Synthesis { .. } => {}
        }
    }

    /// Keeps a parent, if one step makes it the child.
    fn offer_parent(&self, cells: Pattern, child: &World) {
        let Ok(parent) = child.with_pattern(cells) else { return };
        if generations(&parent, 1)[1] == *child.pattern()
            && self.is_small_enough(&[parent.pattern().clone()])
        {
            let mut notes = Notes::default();
            notes.name = library::name_of(&parent).map(String::from);
            notes.comments.push(format!(
                "A parent of {}.",
                child.notes().name.as_deref().unwrap_or("the pattern")
            ));
            let earlier = child.generation().max(&1_u8.into()) - 1_u8;
            self.keep(
                &[parent.pattern().clone()],
                parent.with_generation(earlier).with_notes(notes),
            );
        }
    }

    /// Keeps a still life of `count` cells, if it is one object.
    fn offer_still_life(&self, cells: Pattern, count: u32) {
        let mirrored =
            Transform::ALL.into_iter().map(|turn| cells.transformed(turn)).find(is_mirrored);
        let Some(cells) = (if self.query.is_mirrored { mirrored } else { Some(cells) }) else {
            return;
        };
        let world = self.world(cells.placed_at(0, 0));
        let phases = generations(&world, 1);
        if phases[0] == phases[1]
            && cells.population() == count.into()
            && self.is_small_enough(&phases)
        {
            let identity = identify(&world, 1);
            if identity.census.as_ref().is_some_and(|census| census.total() == 1) {
                self.keep(&phases[..1], described(world, &identity));
            }
        }
    }

    /// Keeps those objects in an oscillator or a spaceship that are answers by themselves. If none
    /// is, it keeps the whole.
    fn offer_periodic(&self, cells: Pattern) {
        let Some((whole, phases)) = self.fitted(cells) else { return };
        let identity = identify(&whole, phases.len() as u64);
        let census = identity
            .census
            .as_ref()
            .filter(|census| census.total() > 1 && self.query.fixed.is_empty());
        let mut is_split = false;
        for tally in census.map(|census| census.tallies()).unwrap_or_default() {
            let Ok(part) = format::read(tally.apgcode.as_bytes(), &ReadOptions::default()) else {
                continue;
            };
            let mut turned =
                Transform::ALL.into_iter().map(|turn| part.world.pattern().transformed(turn));
            if let Some((part, phases)) = turned.find_map(|cells| self.fitted(cells)) {
                let identity = identify(&part, phases.len() as u64);
                self.keep(&phases, described(part, &identity));
                is_split = true;
            }
        }
        if !is_split {
            self.keep(&phases, described(whole, &identity));
        }
    }

    /// Returns some cells placed in the box, in their smallest phase that fits, and all their
    /// phases, if they have the period, the shift and all else that the query asks.
    fn fitted(&self, cells: Pattern) -> Option<(World, Vec<Pattern>)> {
        let fixed = &self.query.fixed;
        let (period, (dx, dy), sides) = match self.query.goal {
            Goal::Periodic { period, shift, size } => (period, shift, [size.0, size.1].map(Some)),
            Goal::LongSpaceship { period, shift, width } if shift.0 == 0 => {
                (period, shift, [width, None])
            }
            Goal::LongSpaceship { period, shift, width } => (period, shift, [None, width]),
            _ => return None,
        };
        let all = generations(&self.world(cells), 2 * period);
        let period = period as usize;
        let first = all[0].placed_at(0, 0);
        let phases = all[..period].to_vec();
        let is_right = !first.is_empty()
            && all[period] == all[0].translated(dx, dy)
            && phases[1..].iter().all(|phase| phase.placed_at(0, 0) != first)
            && self.is_small_enough(&phases)
            && fixed.iter().all(|&((x, y), is_alive)| all[0].get(x, y) == u8::from(is_alive))
            && (!self.query.is_mirrored || is_mirrored(&first));
        let place = |start: usize| {
            let area = all[start..start + period]
                .iter()
                .filter_map(Pattern::bounds)
                .reduce(|a, b| a.union(&b))?;
            let width = sides[0].map_or(area.width.clone(), Into::into);
            let height = sides[1].map_or(area.height.clone(), Into::into);
            let spare = &width - &area.width;
            let whole_box = Rect::new(0, 0, width, height);
            if !fixed.is_empty() {
                return (start == 0 && whole_box.contains(&area)).then(|| all[0].clone());
            }
            let fits = whole_box.contains(&Rect::new(0, 0, area.width, area.height))
                && !(self.query.is_mirrored && spare.bit(0));
            fits.then(|| {
                all[start].translated(
                    if self.query.is_mirrored { spare / 2 } else { 0.into() } - area.x,
                    -area.y,
                )
            })
        };
        let placed =
            (0..period).filter(|_| is_right).filter_map(place).min_by_key(Pattern::population)?;
        Some((self.world(placed), phases))
    }

    /// Says whether any of some phases has few enough cells.
    fn is_small_enough(&self, phases: &[Pattern]) -> bool {
        self.query
            .max_cells
            .is_none_or(|most| phases.iter().any(|phase| phase.population() <= most.into()))
    }

    /// Puts cells on the plane, under the query's rule.
    fn world(&self, cells: Pattern) -> World {
        World::new(cells, self.query.rule.clone(), Board::INFINITE)
            .expect("two states fit any rule that was accepted")
    }

    /// Keeps an object, unless it has been found in another phase, place or orientation.
    fn keep(&self, phases: &[Pattern], world: World) {
        let key =
            phases.iter().map(shape).map(|shape| (shape.len(), shape)).min().unwrap_or_default();
        locked(&self.found).entry(key).or_insert(world);
    }
}

/// Returns a world's cells now and in each of the next `count` generations, by the reference
/// engine.
fn generations(world: &World, count: u32) -> Vec<Pattern> {
    let mut settings = Settings::default();
    settings.engine = EngineChoice::Reference;
    let mut simulation = Simulation::new(world.clone(), settings);
    let later = (0..count).map(|_| {
        simulation.advance(1).map(|()| simulation.world().pattern().clone()).unwrap_or_default()
    });
    [world.pattern().clone()].into_iter().chain(later).collect()
}

/// Returns a pattern's shape, whatever its place and orientation.
fn shape(cells: &Pattern) -> Shape {
    let cells: Shape = cells.cells().into_iter().flatten().map(|cell| (cell.x, cell.y)).collect();
    let turned = |turn: Transform| {
        let mut list: Shape = cells.iter().map(|&(x, y)| turn.apply(x, y)).collect();
        list.sort_unstable();
        let (left, top) = list.first().copied().unwrap_or_default();
        list.into_iter().map(|(x, y)| (x - left, y - top)).collect()
    };
    Transform::ALL.into_iter().map(turned).min().unwrap_or_default()
}

/// Says whether a pattern is its own mirror image from left to right.
fn is_mirrored(cells: &Pattern) -> bool {
    cells.transformed(Transform::FlipX).placed_at(0, 0) == cells.placed_at(0, 0)
}

/// Identifies a world whose period is known.
fn identify(world: &World, period: u64) -> Identity {
    let mut settings = Settings::default();
    settings.threads = Some(1);
    analysis::identify_briefly(world, 4 * period + 64, &Limits::new(settings)).unwrap_or_default()
}

/// Gives a world its name, if it has one, and a comment that says what it is.
fn described(world: World, identity: &Identity) -> World {
    let mut notes = Notes::default();
    notes.name = identity.name.map(String::from);
    let code = identity
        .apgcode
        .as_ref()
        .map(|code| format!(" Its apgcode is {code}."))
        .unwrap_or_default();
    notes.comments.push(format!("It {}.{code}", identity.summary()));
    world.with_notes(notes)
}
