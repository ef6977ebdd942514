//! Says whether a sample of squares holds streams of spaceships that pass each other.

use super::motion;
use crate::engine::hashlife::leaves::Leaves;
use crate::engine::hashlife::store::{Id, Store};

/// The most squares of four leaves that are looked at in one sample.
const MOST_SQUARES: usize = 256;
/// The share of the samples that must hold opposing streams.
const OPPOSED_SHARE: f64 = 0.2;

/// Says whether many of some squares, given by id and level, hold only ships that fly both ways.
pub(crate) fn are_opposing_streams(
    samples: &[(Id, u32)],
    store: &Store,
    leaves: &mut Leaves,
) -> bool {
    let count = samples
        .iter()
        .filter(|&&sample| kinds_of_ships(sample, store, leaves) == Some([true; 2]))
        .count();
    count as f64 > OPPOSED_SHARE * samples.len() as f64
}

/// Says whether a square has forward ships and whether it has backward ones, if it holds only
/// ships.
fn kinds_of_ships(sample: (Id, u32), store: &Store, leaves: &mut Leaves) -> Option<[bool; 2]> {
    let mut pending = vec![sample];
    let mut kinds = [false; 2];
    let mut count = 0;
    while let Some((id, level)) = pending.pop().filter(|_| count < MOST_SQUARES) {
        let quarters = store.quarters(id);
        if level > leaves.level + 1 {
            pending.extend(quarters.into_iter().filter(|&id| id != 0).map(|id| (id, level - 1)));
        } else {
            let own = motion::kinds_of_ships(&motion::joined(store.four_leaves(quarters)), leaves)?;
            kinds = [kinds[0] || own[0], kinds[1] || own[1]];
            count += 1;
        }
    }
    Some(kinds)
}
