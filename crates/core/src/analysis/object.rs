//! Picks out the object at one place of a world.

use std::ops::ControlFlow;

use num_bigint::BigInt;

use super::lab::{Lab, Outcome};
use super::{cells, code, pieces};
use crate::engine::Settings;
use crate::library;
use crate::model::pattern::{Cell, Pattern, Rect};
use crate::model::world::World;

/// How far from the place an object may reach.
const RADIUS: i64 = 256;
/// The longest period that is looked for.
const LONGEST_PERIOD: u64 = 64;
/// The most cells of an object that is named.
const LARGEST: usize = 400;

/// Some cells that belong together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// The cells, where they are in the world.
    pub cells: Pattern,
    /// Its canonical apgcode, if it repeats when left alone.
    pub apgcode: Option<String>,
    /// Its common name, if the library has one.
    pub name: Option<&'static str>,
}

/// Returns the object that has a cell at (x, y), or next to it. It is quick enough to call as a
/// pointer moves: cells that do not soon repeat alone are given as a cluster with no name.
pub fn object_at(world: &World, x: impl Into<BigInt>, y: impl Into<BigInt>) -> Option<Object> {
    let (x, y) = (x.into(), y.into());
    let area = Rect::new(&x - RADIUS, &y - RADIUS, 2 * RADIUS + 1, 2 * RADIUS + 1);
    let all_states = World { pattern: world.pattern.cropped(&area), ..world.clone() };
    let world = &all_states.live_cells();
    let near = cells::list(&world.pattern.translated(-&x, -&y))?;
    let distance = |cell: &&Cell| cell.x * cell.x + cell.y * cell.y;
    let chosen = *near.iter().filter(|cell| distance(cell) <= 2).min_by_key(distance)?;
    let watch = &mut |_| ControlFlow::Continue(());
    let mut lab = Lab::new(world, Settings { threads: Some(1), ..Settings::default() }, watch);
    let odd = world.rule.alternates() && world.generation.bit(0);
    let (cells, apgcode) = lab.pick(&near, chosen, odd).ok()?;
    let name = apgcode.as_deref().and_then(library::by_apgcode).map(|entry| entry.name);
    let others = all_states.pattern.without(&Pattern::from_iter(cells).translated(x, y));
    Some(Object { cells: all_states.pattern.without(&others), apgcode, name })
}

impl Lab<'_> {
    /// Returns the smallest part of `all` around `chosen` that repeats alone, with its code, or
    /// else the cluster that `chosen` is in.
    fn pick(
        &mut self,
        all: &[Cell],
        chosen: Cell,
        odd: bool,
    ) -> Outcome<(Vec<Cell>, Option<String>)> {
        let own =
            |parts: Vec<Vec<Cell>>, cell: Cell| parts.into_iter().find(|part| part.contains(&cell));
        let reach = self.reach();
        let cluster = |scale| own(cells::clusters(all, scale, reach), chosen).unwrap_or_default();
        for cells in [1, 4, 8].into_iter().map(cluster).take_while(|cells| cells.len() <= LARGEST) {
            let Some(whole) = self.body(cells.clone(), odd, LONGEST_PERIOD)? else { continue };
            if self.rule.states() > 2 {
                return Ok((cells, None));
            }
            let inner = cells::moved(chosen, whole.at.map(|at| -at));
            let piece = own(pieces::split(&whole.orbit, &self.rule), inner).unwrap_or_default();
            let piece: Vec<Cell> =
                piece.into_iter().map(|cell| cells::moved(cell, whole.at)).collect();
            let body = self.body(piece.clone(), odd, LONGEST_PERIOD)?;
            return Ok((piece, body.and_then(|body| code::canonical(&body.orbit, &self.rule))));
        }
        Ok((cluster(1), None))
    }
}
