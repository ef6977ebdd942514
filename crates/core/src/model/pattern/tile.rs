//! Squares of 64×64 cells, packed as bit planes.
//!
//! Bit `x` of word `y` in plane `p` is bit `p` of the state of the cell (x, y). A two-state tile
//! has one plane.

/// A tile's side is 2 to this power.
pub(crate) const TILE_LEVEL: u32 = 6;
/// A tile's side, in cells.
pub(crate) const TILE_SIDE: usize = 1 << TILE_LEVEL;

/// One bit of the state of each cell of a tile.
pub(crate) type Plane = [u64; TILE_SIDE];

/// A plane with no bit set.
pub(crate) const EMPTY_PLANE: Plane = [0; TILE_SIDE];

/// Returns the state of one cell.
pub(crate) fn state_at(planes: &[Plane], x: usize, y: usize) -> u8 {
    let bits = planes.iter().rev().map(|plane| (plane[y] >> x & 1) as u8);
    bits.fold(0, |state, bit| state << 1 | bit)
}

/// Sets the state of one cell, adding planes where it needs them.
pub(crate) fn set_state(planes: &mut Vec<Plane>, x: usize, y: usize, state: u8) {
    let needed = planes_for(state);
    if planes.len() < needed {
        planes.resize(needed, EMPTY_PLANE);
    }
    for (index, plane) in planes.iter_mut().enumerate() {
        plane[y] = plane[y] & !(1 << x) | u64::from(state >> index & 1) << x;
    }
}

/// Returns how many planes it takes to hold `state`.
pub(crate) fn planes_for(state: u8) -> usize {
    (u8::BITS - state.leading_zeros()) as usize
}

/// Returns row `y` with a bit set for each cell that is not in state 0.
pub(crate) fn occupied(planes: &[Plane], y: usize) -> u64 {
    planes.iter().fold(0, |bits, plane| bits | plane[y])
}

/// Returns a plane with a bit set for each cell that is not in state 0.
pub(crate) fn occupied_rows(planes: &[Plane]) -> Plane {
    let mut rows = EMPTY_PLANE;
    for plane in planes {
        rows.iter_mut().zip(plane).for_each(|(row, word)| *row |= word);
    }
    rows
}

/// Says whether a plane has no bit set.
#[inline(always)]
pub(crate) fn is_empty(plane: &Plane) -> bool {
    plane.iter().fold(0, |any, word| any | word) == 0
}

/// Returns one word of a plane, which is 0 if the tile lacks that plane.
pub(crate) fn word(planes: &[Plane], plane: usize, y: usize) -> u64 {
    planes.get(plane).map_or(0, |rows| rows[y])
}

/// Returns the highest state of any cell.
pub(crate) fn highest_state(planes: &[Plane]) -> u8 {
    let mut candidates = [u64::MAX; TILE_SIDE];
    planes.iter().rev().fold(0, |state, plane| {
        let narrowed: Plane = std::array::from_fn(|y| candidates[y] & plane[y]);
        let found = narrowed != EMPTY_PLANE;
        if found {
            candidates = narrowed;
        }
        state << 1 | u8::from(found)
    })
}

/// Swaps the rows and columns of a plane, by exchanging ever smaller off-diagonal blocks.
#[inline(always)]
pub(crate) fn transpose(plane: &mut Plane) {
    exchange::<32>(plane, 0x0000_0000_ffff_ffff);
    exchange::<16>(plane, 0x0000_ffff_0000_ffff);
    exchange::<8>(plane, 0x00ff_00ff_00ff_00ff);
    exchange::<4>(plane, 0x0f0f_0f0f_0f0f_0f0f);
    exchange::<2>(plane, 0x3333_3333_3333_3333);
    exchange::<1>(plane, 0x5555_5555_5555_5555);
}

/// Exchanges the off-diagonal blocks of side `SIDE`; `mask` marks the left block of each pair.
#[inline(always)]
fn exchange<const SIDE: usize>(plane: &mut Plane, mask: u64) {
    for rows in plane.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = rows.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let difference = (*upper >> SIDE ^ *lower) & mask;
            *upper ^= difference << SIDE;
            *lower ^= difference;
        }
    }
}

/// Lists the positions of a word's set bits, lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}
