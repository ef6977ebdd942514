//! Cuts ash into islands: the groups of squares that touch, and are alive in one of two generations.
//!
//! Each is found in a square of 16×16 cells around its first cell. Such a square is four words, of
//! four rows each.

use super::area::Area;
use super::bitmap::{Bitmap, Window};
use super::ships::Ship;
use crate::engine::logic::counting::CountRule;
use crate::engine::simd::{Kernel, Vector};
use crate::model::pattern::Cell;
use crate::model::pattern::tile::set_bits;

/// A square's side.
const SIDE: usize = 16;
/// The column and the row of an island's first cell in its square.
const FIRST_CELL: [i32; 2] = [8, 4];
/// All but the three outer rings of a square. Two generations make two rings wrong, and the third
/// shows that an island ends.
const INNER: Square = Square([0x1ff8 << 48, 0x1ff8_1ff8_1ff8_1ff8, 0x1ff8_1ff8_1ff8_1ff8, 0x1ff8]);

/// A square of 16×16 cells.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Square([u64; 4]);

/// Some cells of ash, which are probably one object.
pub(crate) struct Island {
    /// The first column and row of its squares.
    pub(crate) corner: [i64; 2],
    /// Its cells.
    pub(crate) now: Square,
    /// Its cells in the next generation, after which they come back. A spaceship has none.
    pub(crate) next: Option<Square>,
}

impl Square {
    /// Packs 16 rows, of which only the first 16 columns count.
    #[inline]
    fn of_rows(row: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; 4];
        for y in 0..SIDE {
            words[y / 4] |= (row(y) & 0xffff) << (y % 4 * SIDE);
        }
        Self(words)
    }

    /// Lists its cells in reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        let bits =
            (0..4).flat_map(move |word| set_bits(self.0[word]).map(move |bit| 64 * word + bit));
        bits.map(|bit| Cell { x: (bit % SIDE) as i64, y: (bit / SIDE) as i64, state: 1 })
    }

    /// Counts its cells.
    #[inline]
    pub(super) fn count(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Makes each word from its rows, the rows above them and those below.
    #[inline]
    fn by_rows(self, make: impl Fn(u64, u64, u64) -> u64) -> Self {
        let [a, b, c, d] = self.0;
        let word = |before: u64, own: u64, after: u64| {
            make(own << SIDE | before >> (64 - SIDE), own, own >> SIDE | after << (64 - SIDE))
        };
        Self([word(0, a, b), word(a, b, c), word(b, c, d), word(c, d, 0)])
    }

    /// Adds the squares beside its cells.
    #[inline]
    fn grown(self) -> Self {
        self.by_rows(|above, own, below| {
            let column = above | own | below;
            column << 1 | column | column >> 1
        })
    }

    /// Combines each of its words with that of another.
    #[inline]
    fn with(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
    }

    /// Keeps the cells that are in both.
    #[inline]
    fn and(self, other: Self) -> Self {
        self.with(other, |a, b| a & b)
    }
}

impl Island {
    /// Takes a spaceship that is off the bitmap.
    pub(super) fn of_ship(ship: &Ship) -> Self {
        let now = Square::of_rows(|y| ship.shape.get(y).map_or(0, |&row| row.into()));
        Self { corner: [ship.area.left.into(), ship.area.top.into()], now, next: None }
    }

    /// Returns the island whose first cell is at (`x`, `y`), if there is one that is small, and if it
    /// and the squares beside it are the same again in two generations.
    #[inline(always)]
    fn starting_at(rule: impl CountRule, bitmap: &Bitmap, [x, y]: [i32; 2]) -> Option<Self> {
        let [left, top] = [x - FIRST_CELL[0], y - FIRST_CELL[1]];
        let window = Window::at(Area { left, top, right: x, bottom: y });
        let now = Square::of_rows(|y| bitmap.read::<u64>(window, y) >> (left - window.corner[0]));
        let next = now.by_rows(|above, own, below| rule.next_rows(above, own, below));
        let after = next.by_rows(|above, own, below| rule.next_rows(above, own, below));
        let occupied = now.with(next, |a, b| a | b);
        let mut island = Square([0, 1 << FIRST_CELL[0], 0, 0]);
        loop {
            let larger = island.grown().and(occupied);
            if std::mem::replace(&mut island, larger) == larger {
                break;
            }
        }
        let [first, second, ..] = now.and(island).0;
        let is_first = first == 0 && second.trailing_zeros() == FIRST_CELL[0] as u32;
        let repeats = after.and(island.grown()) == now.and(island);
        (is_first && repeats && island.and(INNER) == island).then(|| Self {
            corner: [left.into(), top.into()],
            now: now.and(island),
            next: Some(next.and(island)),
        })
    }
}

/// A kernel that lists a bitmap's islands under a rule, apart from any that are large or do not
/// repeat in two generations.
pub(super) struct SmallIslands<'a, R>(pub(super) R, pub(super) &'a Bitmap);

impl<R: CountRule> Kernel for SmallIslands<'_, R> {
    type Output = Vec<Island>;

    /// Tries each cell that could be an island's first.
    #[inline(always)]
    fn run<V: Vector>(self) -> Vec<Island> {
        let Self(rule, bitmap) = self;
        let mut islands = Vec::with_capacity(64);
        for strip in bitmap.used_strips() {
            let mut above = 0;
            for (y, &row) in (bitmap.used.top..).zip(bitmap.used_rows(strip)) {
                // An island's first cell has no neighbour before it in reading order.
                for x in set_bits(row & !(row << 1 | above << 1 | above | above >> 1)) {
                    islands.extend(Island::starting_at(rule, bitmap, [(64 * strip + x) as i32, y]));
                }
                above = row;
            }
        }
        islands
    }
}
