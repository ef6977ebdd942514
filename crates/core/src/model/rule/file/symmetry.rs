//! The symmetries that a rule table can declare, acting on a ring of neighbours.

use crate::model::rule::error::Fault;

/// Which rearrangements of its neighbours a transition also stands for.
#[derive(Clone, Copy)]
pub(super) enum TableSymmetry {
    /// So many evenly spaced rotations, each perhaps mirrored too.
    Turns { rotations: usize, mirrored: bool },
    /// Every order.
    Permute,
}

impl TableSymmetry {
    /// Reads a symmetry's name, for a ring of so many `neighbours`.
    pub(super) fn parse(name: &str, neighbours: usize) -> Result<Self, Fault> {
        let (rotations, mirrored) = match (name.to_lowercase().as_str(), neighbours) {
            ("permute", _) => return Ok(Self::Permute),
            ("none", _) => (1, false),
            ("reflect_horizontal", 4 | 8) => (1, true),
            ("reflect", 2) | ("rotate2", 6) => (2, false),
            ("rotate3", 6) => (3, false),
            ("rotate4", 4 | 8) => (4, false),
            ("rotate4reflect", 4 | 8) => (4, true),
            ("rotate6", 6) => (6, false),
            ("rotate6reflect", 6) => (6, true),
            ("rotate8", 8) => (8, false),
            ("rotate8reflect", 8) => (8, true),
            _ => {
                let cause =
                    format!("the symmetry {name:?} does not go with {neighbours} neighbours");
                return Err(Fault::new(cause, "use none, permute, or one such as rotate4reflect"));
            }
        };
        Ok(Self::Turns { rotations, mirrored })
    }

    /// Lists the distinct rearrangements of `ring`.
    pub(super) fn images<T: Copy + Ord>(self, ring: &[T]) -> Vec<Vec<T>> {
        let Self::Turns { rotations, mirrored } = self else { return permutations(ring) };
        let size = ring.len();
        let strides: &[usize] = if mirrored { &[1, size - 1] } else { &[1] };
        let mut images = Vec::new();
        for start in (0..size).step_by(size / rotations) {
            for stride in strides {
                images.push((0..size).map(|index| ring[(start + index * stride) % size]).collect());
            }
        }
        images.sort_unstable();
        images.dedup();
        images
    }
}

/// Lists the distinct orders of `items`.
fn permutations<T: Copy + Ord>(items: &[T]) -> Vec<Vec<T>> {
    if items.is_empty() {
        return vec![Vec::new()];
    }
    let mut orders = Vec::new();
    for last in (0..items.len()).filter(|&at| !items[..at].contains(&items[at])) {
        for mut order in permutations(&[&items[..last], &items[last + 1..]].concat()) {
            order.push(items[last]);
            orders.push(order);
        }
    }
    orders
}
