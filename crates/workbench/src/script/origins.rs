//! Where a script's positions count from.
//!
//! LifeViewer has a centre, which is that of a bounded board, and otherwise the middle of the
//! pattern's data as it would lie with no `#CXRLE` position. The camera counts from there. Pastes
//! count from half the data's size before it.

use lifescope_core::format::Loaded;
use lifescope_core::{BigInt, Board, Lattice};
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::waypoints::Viewpoint;
use crate::area::Square;

/// The places on a world's board that are (0, 0) to its script.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Origins {
    /// LifeViewer's centre.
    pub centre: [i64; 2],
    /// For pastes.
    pub pastes: [i64; 2],
    /// For labels and figures.
    pub labels: Square,
    /// For the camera, counted as a viewpoint is.
    pub camera: [f64; 2],
}

impl Origins {
    /// Finds those of a pattern that has been read, and that its script moves by `offset`.
    pub fn new(loaded: &Loaded, offset: [i64; 2]) -> Self {
        let lattice = loaded.world.tiling().lattice;
        let is_bounded = loaded.world.board() != Board::INFINITE;
        let ([left, top], size) = data_box(loaded);
        let half = size.map(|side| side / 2);
        let centre = [0, 1].map(|axis| {
            if is_bounded {
                return i64::from(lattice == Lattice::Blocks);
            }
            let corner = [left, top][axis];
            let position = if loaded.has_position { corner } else { 0 };
            let from_centre = position.saturating_add(offset[axis] - half[axis]);
            corner.saturating_sub(with_parity_kept(from_centre, lattice))
        });
        let pastes = [0, 1].map(|axis| centre[axis] - half[axis]);
        // Lifescope gives a position to every file that it saves, and counts labels from there.
        let labels = match (loaded.has_position, is_bounded) {
            (true, _) => [&loaded.frame.x - offset[0], &loaded.frame.y - offset[1]],
            (false, true) => centre.map(BigInt::from),
            (false, false) if loaded.data_size.is_none() => {
                [-offset[0], -offset[1]].map(BigInt::from)
            }
            (false, false) => pastes.map(BigInt::from),
        };
        let [x, y] = centre.map(|at| at as f64);
        let stagger = if lattice == Lattice::Hexagonal { y / 2.0 } else { 0.0 };
        Self { centre, pastes, labels, camera: [x - stagger, y] }
    }

    /// Returns the viewpoint with a script's x, y and zoom. Any that it lacks are as in `usual`.
    pub fn viewpoint(&self, [x, y, zoom]: [Option<f64>; 3], usual: Viewpoint) -> Viewpoint {
        let place =
            |axis: usize| [x, y][axis].map_or(usual.middle[axis], |at| self.camera[axis] + at);
        Viewpoint { middle: [0, 1].map(place), zoom: zoom.unwrap_or(usual.zoom) }
    }
}

/// Returns the top-left square and the size of a pattern's data, with any dead cells in it.
fn data_box(loaded: &Loaded) -> ([i64; 2], [i64; 2]) {
    let small = |at: &BigInt| at.to_i64().filter(|it| it.unsigned_abs() < 1 << 60).unwrap_or(0);
    if let Some(size) = loaded.data_size {
        return ([&loaded.frame.x, &loaded.frame.y].map(small), size);
    }
    let bounds = loaded.world.pattern().bounds().unwrap_or_default();
    let [left, top] = [&bounds.x, &bounds.y].map(|at| small(at).min(0));
    ([left, top], [small(&bounds.right()) - left, small(&bounds.bottom()) - top])
}

/// Returns where LifeViewer puts a pattern's corner, so that its triangles or blocks line up.
fn with_parity_kept(at: i64, lattice: Lattice) -> i64 {
    match lattice {
        Lattice::Triangular => at + (at & 1),
        Lattice::Blocks => at - 1 + (at & 1),
        Lattice::Square | Lattice::Hexagonal => at,
    }
}
