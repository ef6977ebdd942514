//! Finds the built-in pattern that a cell is a part of, among whatever else is there.
//!
//! The library has one phase of each pattern. So the cells around are run, and each generation is
//! searched for that phase. A pattern is looked up by its largest cluster, its *anchor*.

use std::sync::LazyLock;

use num_bigint::BigInt;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::clusters::clusters;
use crate::engine::Limits;
use crate::library::{self, Entry};
use crate::model::board::Board;
use crate::model::pattern::{Cell, Pattern, Rect, Transform};
use crate::model::rule::Rule;
use crate::model::world::World;
use crate::repetition::cells;
use crate::repetition::simulator::{RunResult, Simulator, Snapshot};

/// How far from the given cell a pattern may extend.
const RADIUS: i64 = 128;
/// The most cells that are looked through, in all generations together.
const MOST_CELLS: usize = 400_000;
/// The population past which the cells are more than one oscillator, and the most then looked through.
const CROWDED: (u64, usize) = (600, 80_000);
/// For how many generations cells are run if they spread, as a gun's do.
const GENERATIONS_IF_SPREADING: u64 = 256;
/// How far cells may reach outside their first box, without being taken to spread.
const MARGIN: i64 = 24;
/// The generations that a stable part of a circuit may take to be whole again.
const RECOVERY: u64 = 48;

/// An anchor's number of cells, and the shorter and the longer side of its box.
type Measures = (usize, i64, i64);

/// The cells of a built-in pattern.
struct Template {
    entry: &'static Entry,
    anchor: Vec<Cell>,
    others: Vec<Cell>,
    /// The longer side of its box.
    span: i64,
}

/// Returns the largest built-in pattern that has the cell at (x, y), or a cell next to that. It
/// knows the patterns of Conway's Life, in any phase and orientation.
///
/// Where [`object_at`](crate::analysis::object_at) gives a block, this gives the gun or the
/// reflector that the block belongs to. It gives nothing if `limits` stop it.
pub fn pattern_at(
    world: &World,
    x: impl Into<BigInt>,
    y: impl Into<BigInt>,
    limits: &Limits,
) -> Option<&'static Entry> {
    Some(occurrence_at(world, [x.into(), y.into()], u64::MAX, limits)?.0)
}

/// Does the same up to a period, and also returns the cells that the pattern has now, if nothing
/// disturbs it.
pub(in crate::analysis) fn occurrence_at(
    world: &World,
    [x, y]: [BigInt; 2],
    longest_period: u64,
    limits: &Limits,
) -> Option<(&'static Entry, Pattern)> {
    let area = Rect::new(x.clone(), y.clone(), 1, 1).expanded(RADIUS);
    let near = World { pattern: world.pattern.cropped(&area), ..world.clone() }.live_cells();
    let start = Some(near.pattern.translated(-&x, -&y)).filter(|_| near.rule == Rule::life())?;
    let distance = |cell: &Cell| cell.x.pow(2) + cell.y.pow(2);
    let touching = cells::list(&start.cropped(&Rect::new(-1, -1, 3, 3)))?;
    let chosen = touching.into_iter().min_by_key(distance)?;
    let mut limits = limits.part();
    limits.settings.threads = Some(1);
    let (entry, cells) =
        largest_with(&mut Simulator::new(&near, &limits), &start, chosen, longest_period)
            .ok()??;
    Some((entry, cells.translated(x, y)))
}

/// Runs some cells, and returns the largest built-in pattern among them that has a chosen cell.
fn largest_with(
    simulator: &mut Simulator,
    start: &Pattern,
    chosen: Cell,
    longest_period: u64,
) -> RunResult<Option<(&'static Entry, Pattern)>> {
    static TEMPLATES: LazyLock<FxHashMap<Measures, Vec<Template>>> = LazyLock::new(templates);
    let room = start.bounds().unwrap_or_default().expanded(MARGIN);
    let mut run =
        simulator.start(Board::INFINITE, &Snapshot { pattern: start.clone(), odd: false });
    let mut best: Option<(&Entry, Pattern)> = None;
    let most = if start.count() > CROWDED.0 { CROWDED.1 } else { MOST_CELLS };
    let mut looked_through = 0;
    // Cells that have settled show nothing new, so each generation is compared with an earlier one.
    let mut earlier = start.clone();
    for time in 0..longest_period {
        let pattern = run.pattern();
        let Some(bounds) = pattern.bounds() else { break };
        let is_spreading = time >= GENERATIONS_IF_SPREADING && !room.contains(&bounds);
        let has_repeated = time > 0 && (pattern == *start || pattern == earlier);
        if has_repeated || is_spreading || looked_through > most {
            break;
        }
        if time.is_power_of_two() {
            earlier = pattern.clone();
        }
        let all = cells::list(&pattern).unwrap_or_default();
        looked_through += all.len() + 20;
        let present: FxHashSet<Cell> = all.iter().copied().collect();
        for cluster in clusters(&all, 1, simulator)? {
            for template in TEMPLATES.get(&measures(&cluster)).into_iter().flatten() {
                let entry = template.entry;
                let is_larger =
                    best.as_ref().is_none_or(|best| best.0.population() < entry.population());
                if time >= template.generations() || !is_larger {
                    continue;
                }
                for found in template.occurrences(&cluster, &present, chosen, time) {
                    let at_start = template.at_start(simulator, (found, time), start, chosen)?;
                    best = at_start.map(|cells| (entry, cells)).or(best);
                }
            }
        }
        simulator.advance(&mut run, 1)?;
    }
    Ok(best)
}

/// Makes the template of every pattern of Conway's Life.
fn templates() -> FxHashMap<Measures, Vec<Template>> {
    let limits = Limits::default();
    let simulator = Simulator::new(&library::entries()[0].world(), &limits);
    let mut table = FxHashMap::<_, Vec<_>>::default();
    for entry in library::entries().iter().filter(|entry| entry.rule.is_none()) {
        let all = cells::list(&entry.world().pattern).unwrap_or_default();
        let mut parts = clusters(&all, 1, &simulator).unwrap_or_default();
        parts.sort_by_cached_key(Vec::len);
        let anchor = parts.pop().unwrap_or_default();
        let template = Template { entry, anchor, others: parts.concat(), span: measures(&all).2 };
        table.entry(measures(&template.anchor)).or_default().push(template);
    }
    table
}

/// Returns the measures of some cells.
fn measures(cells: &[Cell]) -> Measures {
    let side = |at: fn(&Cell) -> i64| {
        cells.iter().map(at).max().unwrap_or(0) - cells.iter().map(at).min().unwrap_or(0)
    };
    let (width, height) = (side(|cell| cell.x), side(|cell| cell.y));
    (cells.len(), width.min(height), width.max(height))
}

impl Template {
    /// Returns within how many generations it comes to this phase, from any other.
    fn generations(&self) -> u64 {
        let is_part = self.entry.is_part();
        self.entry.claim.period.unwrap_or(1).max(if is_part { RECOVERY } else { 1 })
    }

    /// Lists each way in which its cells are `present` with a cluster as their anchor, if that is
    /// near enough to the chosen cell after some time.
    fn occurrences(
        &self,
        cluster: &[Cell],
        present: &FxHashSet<Cell>,
        chosen: Cell,
        time: u64,
    ) -> Vec<(Pattern, Transform)> {
        let first = cluster[0];
        let distance = (first.x - chosen.x).abs().max((first.y - chosen.y).abs());
        if distance > self.span + MARGIN + time as i64 {
            return Vec::new();
        }
        let occurrence = |turn: Transform| {
            let turned = |cell: &Cell| turn.apply(cell.x, cell.y);
            let (x, y) = self.anchor.iter().map(turned).min_by_key(|&(x, y)| (y, x))?;
            let placed = self.anchor.iter().chain(&self.others).map(turned);
            let placed = placed.map(|at| cells::moved(first, [at.0 - x, at.1 - y]));
            placed.clone().all(|cell| present.contains(&cell)).then(|| (placed.collect(), turn))
        };
        Transform::ALL.into_iter().filter_map(occurrence).collect()
    }

    /// Returns the cells at the start of an occurrence that was found after some time, if it was there
    /// then too, with the chosen cell.
    fn at_start(
        &self,
        simulator: &mut Simulator,
        ((found, turn), time): ((Pattern, Transform), u64),
        start: &Pattern,
        chosen: Cell,
    ) -> RunResult<Option<Pattern>> {
        let claim = &self.entry.claim;
        let period = claim.period.unwrap_or(1);
        let mut earlier = found.clone();
        if !time.is_multiple_of(period) {
            let snapshot = Snapshot { pattern: found.clone(), odd: false };
            let later = simulator.later(Board::INFINITE, &snapshot, period - time % period)?;
            let (dx, dy) = claim.displacement.map_or((0, 0), |(dx, dy)| turn.apply(dx, dy));
            earlier = later.pattern.translated(-dx, -dy);
        }
        // A gun may not have fired yet, and a part of a circuit may be at work.
        let may_differ = claim.kind == "grows" || self.entry.is_part();
        let most_missing = if may_differ { earlier.count() / 2 } else { 0 };
        Ok(Some(earlier).filter(|it| {
            it.get(chosen.x, chosen.y) != 0 && it.without(start).count() <= most_missing
        }))
    }
}
