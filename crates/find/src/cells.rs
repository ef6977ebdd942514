//! Small patterns as lists of cells in reading order.

use lifescope_core::{Cell, Marks, Pattern, Rect, Rule, Transform};

/// A distance to the right and down.
pub(crate) type Offset = [i64; 2];

/// The most cells that are listed.
const MOST_LISTED: u32 = 20_000;
/// The furthest from (0, 0) that a listed cell may be.
const FURTHEST: i64 = 1 << 40;

/// Lists a pattern's cells, unless they are too many or too far out.
pub(crate) fn listed(pattern: &Pattern) -> Option<Vec<Cell>> {
    let cells = (pattern.population() <= MOST_LISTED.into()).then(|| pattern.cells())??;
    Some(cells.collect::<Vec<_>>())
        .filter(|all| all.iter().all(|it| it.x.abs().max(it.y.abs()) < FURTHEST))
}

/// Makes a pattern of some cells.
pub(crate) fn pattern_of(cells: &[Cell]) -> Pattern {
    cells.iter().copied().collect()
}

/// Puts cells in reading order.
pub(crate) fn sorted(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.into_iter().collect();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}

/// Returns some cells moved.
pub(crate) fn moved(cells: &[Cell], [dx, dy]: Offset) -> Vec<Cell> {
    cells.iter().map(|&cell| Cell { x: cell.x + dx, y: cell.y + dy, ..cell }).collect()
}

/// Returns some cells turned about (0, 0).
pub(crate) fn turned(cells: &[Cell], turn: Transform) -> Vec<Cell> {
    sorted(cells.iter().map(|&cell| {
        let (x, y) = turn.apply(cell.x, cell.y);
        Cell { x, y, ..cell }
    }))
}

/// Returns where the first of some cells is.
pub(crate) fn position(cells: &[Cell]) -> Offset {
    cells.first().map_or([0, 0], |cell| [cell.x, cell.y])
}

/// Returns some cells moved so that the first is at (0, 0).
pub(crate) fn shape(cells: &[Cell]) -> Vec<Cell> {
    moved(cells, position(cells).map(|at| -at))
}

/// Says whether a list in reading order has all of some cells.
pub(crate) fn contains(all: &[Cell], some: &[Cell]) -> bool {
    let find = |cell: &Cell| all.binary_search_by_key(&(cell.y, cell.x), |it| (it.y, it.x));
    some.iter().all(|cell| find(cell).is_ok_and(|index| all[index] == *cell))
}

/// Lists the squares within a distance of a cell.
pub(crate) fn squares_around(cell: Cell, distance: i64) -> impl Iterator<Item = Offset> {
    let row = move |y| (cell.x - distance..=cell.x + distance).map(move |x| [x, y]);
    (cell.y - distance..=cell.y + distance).flat_map(row)
}

/// Splits cells into groups that are joined by steps of at most a distance.
pub(crate) fn clusters(cells: &[Cell], distance: i64) -> Vec<Vec<Cell>> {
    /// Returns the first cell of a cell's group.
    fn root(parents: &mut [usize], mut index: usize) -> usize {
        while parents[index] != index {
            parents[index] = parents[parents[index]];
            index = parents[index];
        }
        index
    }
    let mut parents: Vec<usize> = (0..cells.len()).collect();
    for (index, cell) in cells.iter().enumerate() {
        let earlier = (0..index).rev().take_while(|&other| cell.y - cells[other].y <= distance);
        for other in earlier.filter(|&other| (cell.x - cells[other].x).abs() <= distance) {
            let (a, b) = (root(&mut parents, index), root(&mut parents, other));
            parents[a.max(b)] = a.min(b);
        }
    }
    let mut groups = vec![Vec::new(); cells.len()];
    for (index, &cell) in cells.iter().enumerate() {
        groups[root(&mut parents, index)].push(cell);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

/// The smallest box around some cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    /// Its top-left square.
    pub(crate) low: Offset,
    /// Its bottom-right square.
    pub(crate) high: Offset,
}

impl Bounds {
    /// Measures some cells.
    pub(crate) fn of(cells: &[Cell]) -> Self {
        let (mut low, mut high) = (position(cells), position(cells));
        for cell in cells {
            low = [low[0].min(cell.x), low[1].min(cell.y)];
            high = [high[0].max(cell.x), high[1].max(cell.y)];
        }
        Self { low, high }
    }

    /// Returns it with a margin all round.
    pub(crate) fn expanded(self, margin: i64) -> Self {
        Self { low: self.low.map(|at| at - margin), high: self.high.map(|at| at + margin) }
    }

    /// Says whether another lies within it.
    pub(crate) fn contains(self, other: Self) -> bool {
        (0..2).all(|axis| self.low[axis] <= other.low[axis] && other.high[axis] <= self.high[axis])
    }

    /// Returns its width and its height.
    pub(crate) fn size(self) -> Offset {
        [0, 1].map(|axis| self.high[axis] - self.low[axis] + 1)
    }

    /// Returns its longer side.
    pub(crate) fn span(self) -> i64 {
        self.size()[0].max(self.size()[1])
    }

    /// Returns the square in its middle.
    pub(crate) fn middle(self) -> Offset {
        [0, 1].map(|axis| (self.low[axis] + self.high[axis]).div_euclid(2))
    }

    /// Lists the cells of a pattern that are in it, or none if they are too many.
    pub(crate) fn cells_of(self, pattern: &Pattern) -> Vec<Cell> {
        let [width, height] = self.size();
        listed(&pattern.cropped(&Rect::new(self.low[0], self.low[1], width, height)))
            .unwrap_or_default()
    }
}

/// Returns the live cells of a pattern that is in a rule's states, without any marks or trails.
pub(crate) fn alive(pattern: &Pattern, rule: &Rule) -> Pattern {
    let without_marks = |marks: Marks| pattern.map_states(|state| marks.is_alive(state).into());
    rule.marks().map_or_else(|| pattern.clone(), without_marks)
}
