//! The quadtree under a pattern.
//!
//! # Invariants
//! - A node of level k is a square of side 2^k. Tiles are at `TILE_LEVEL`, branches above it.
//! - An empty square is `None`, so every node holds a cell, and a tile's last plane is not empty.
//! - Nodes are shared, so a walk over a whole tree must remember the nodes that it has seen. See
//!   `memo`.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::tile::{self, Plane};

/// A square of cells, `None` if they are all in state 0.
pub(crate) type Tree = Option<Arc<Node>>;

/// A square that holds at least one cell.
pub(crate) struct Node {
    /// The number of cells not in state 0, or `u64::MAX` if it is at least that.
    pub(crate) population: u64,
    /// The cells themselves.
    pub(crate) content: Content,
}

/// What a node is made of.
pub(crate) enum Content {
    /// Bit planes.
    Tile(Box<[Plane]>),
    /// The north-west, north-east, south-west and south-east quarters.
    Branch([Tree; 4]),
}

/// Makes a tile from its planes.
pub(crate) fn tile(mut planes: Vec<Plane>) -> Tree {
    while tile::is_empty(planes.last()?) {
        planes.pop();
    }
    let population =
        tile::occupied_rows(&planes).iter().map(|row| u64::from(row.count_ones())).sum();
    Some(Arc::new(Node { population, content: Content::Tile(planes.into()) }))
}

/// Makes a square from its quarters.
pub(crate) fn branch(quarters: [Tree; 4]) -> Tree {
    let counts = quarters.iter().flatten().map(|node| node.population);
    let population = counts.reduce(u64::saturating_add)?;
    Some(Arc::new(Node { population, content: Content::Branch(quarters) }))
}

/// Returns the quarters of a square above the tile level.
pub(crate) fn quarters(tree: &Tree) -> &[Tree; 4] {
    static EMPTY: [Tree; 4] = [const { None }; 4];
    match tree.as_deref() {
        Some(Node { content: Content::Branch(quarters), .. }) => quarters,
        _ => &EMPTY,
    }
}

/// Returns the planes of a square at the tile level.
pub(crate) fn planes(tree: &Tree) -> &[Plane] {
    match tree.as_deref() {
        Some(Node { content: Content::Tile(planes), .. }) => planes,
        _ => &[],
    }
}

/// Returns a number that identifies a node for as long as it lives, and 0 for an empty square.
pub(crate) fn address(tree: &Tree) -> usize {
    tree.as_ref().map_or(0, |node| Arc::as_ptr(node).addr())
}

/// Lists each distinct node of a tree once.
pub(crate) fn distinct(tree: &Tree) -> impl Iterator<Item = &Tree> {
    let mut seen = FxHashSet::default();
    let mut pending: Vec<&Tree> = tree.is_some().then_some(tree).into_iter().collect();
    std::iter::from_fn(move || {
        let next = pending.pop()?;
        let unseen = |quarter: &&Tree| quarter.is_some() && seen.insert(address(quarter));
        pending.extend(quarters(next).iter().filter(unseen));
        Some(next)
    })
}
