//! Gliders in free flight, whose cells at any time follow from a formula.

use lifescope_core::Transform;

use super::grid::Grid;

/// The cells of a glider that flies south-east, in each of its four generations.
pub(super) const PHASES: [[(i32, i32); 5]; 4] = [
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
    [(0, 1), (2, 1), (1, 2), (2, 2), (1, 3)],
    [(2, 1), (0, 2), (2, 2), (1, 3), (2, 3)],
    [(1, 1), (2, 2), (3, 2), (1, 3), (2, 3)],
];
/// The four ways to fly, as the signs of the moves to the right and down.
pub(super) const HEADINGS: [(i32, i32); 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
/// Gliders whose first cells are further apart than this cannot affect each other.
const REACH: i32 = 7;

/// A glider: one that flies south-east, mirrored in the axes to give its heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Glider {
    /// An index into [`HEADINGS`].
    pub(super) heading: u8,
    /// How many cells to the right of the main diagonal it flies, before it is mirrored.
    pub(super) lane: i16,
    /// How many generations past the x axis it is at time 0.
    pub(super) timing: i16,
}

impl Glider {
    /// Returns its cells at a time.
    pub(super) fn cells(self, time: i32) -> [(i32, i32); 5] {
        let age = time + i32::from(self.timing);
        let (right, down) = HEADINGS[usize::from(self.heading)];
        let top = age.div_euclid(4);
        let left = top + i32::from(self.lane);
        PHASES[age.rem_euclid(4) as usize].map(|(x, y)| (right * (left + x), down * (top + y)))
    }

    /// Packs it into a number.
    pub(super) fn to_number(self) -> u64 {
        u64::from(self.heading) << 32
            | u64::from(self.lane as u16) << 16
            | u64::from(self.timing as u16)
    }

    /// Unpacks such a number.
    pub(super) fn from_number(number: u64) -> Self {
        Self {
            heading: (number >> 32) as u8 % 4,
            lane: (number >> 16) as i16,
            timing: number as i16,
        }
    }

    /// Returns it moved to the right and down.
    pub(super) fn moved(self, dx: i32, dy: i32) -> Self {
        let (right, down) = HEADINGS[usize::from(self.heading)];
        let lane = self.lane + (right * dx - down * dy) as i16;
        Self { lane, timing: self.timing + (4 * down * dy) as i16, ..self }
    }

    /// Returns it so many generations later in arriving.
    pub(super) fn delayed(self, generations: i32) -> Self {
        Self { timing: self.timing - generations as i16, ..self }
    }

    /// Returns it rotated or reflected about (0, 0).
    pub(super) fn turned(self, turn: Transform) -> Self {
        let mut wanted = self.cells(0).map(|(x, y)| {
            let (x, y) = turn.apply(x.into(), y.into());
            (x as i32, y as i32)
        });
        wanted.sort_unstable();
        let with_those_cells = |glider: Self| {
            let mut cells = glider.cells(0);
            cells.sort_unstable();
            let (dx, dy) = (wanted[0].0 - cells[0].0, wanted[0].1 - cells[0].1);
            (cells.map(|(x, y)| (x + dx, y + dy)) == wanted).then(|| glider.moved(dx, dy))
        };
        (0..16)
            .map(|index| Self { heading: index / 4, lane: 0, timing: (index % 4).into() })
            .find_map(with_those_cells)
            .expect("a turned glider is a glider")
    }

    /// Returns how far it is from another at a time, along the axis on which they are further apart.
    fn distance(self, other: Self, time: i32) -> i32 {
        let ((x, y), (other_x, other_y)) = (self.cells(time)[0], other.cells(time)[0]);
        (x - other_x).abs().max((y - other_y).abs())
    }
}

/// Returns the last time at which some gliders that came from far away are all still whole, if they
/// meet before the time `until`.
pub(super) fn first_meeting(gliders: &[Glider], until: i32) -> Option<i32> {
    let farthest =
        |glider: &Glider| i32::from(glider.timing.abs()) + 4 * i32::from(glider.lane.abs());
    // Before this, gliders with different headings are only ever further apart.
    let mut time = -gliders.iter().map(farthest).max()? - 8 * REACH;
    while time < until {
        let mut least = i32::MAX;
        for (index, &glider) in gliders.iter().enumerate() {
            for &other in &gliders[..index] {
                let distance = glider.distance(other, time);
                if distance <= REACH && are_disturbed(gliders, glider, time) {
                    return Some(time);
                }
                least = least.min(distance);
            }
        }
        // Two gliders close by one cell in two generations, and each wobbles by two cells.
        time += 2 * (least - REACH - 4).clamp(0, 1000) + 1;
    }
    None
}

/// Says whether the gliders around one of them are changed by each other in the step from a time.
fn are_disturbed(gliders: &[Glider], middle: Glider, time: i32) -> bool {
    let (x, y) = middle.cells(time)[0];
    let near = gliders.iter().filter(|it| middle.distance(**it, time) <= 3 * REACH);
    let grid_at = |time| Grid::of(near.clone().map(|glider| glider.moved(-x, -y)), time);
    let now = grid_at(time);
    now.population() as usize != 5 * near.clone().count() || now.next() != grid_at(time + 1)
}

impl Grid {
    /// Draws those of some gliders that are on the grid at a time.
    pub(super) fn of(gliders: impl IntoIterator<Item = Glider>, time: i32) -> Self {
        let mut grid = Self::EMPTY;
        gliders.into_iter().for_each(|glider| _ = grid.add(glider.cells(time)));
        grid
    }
}
