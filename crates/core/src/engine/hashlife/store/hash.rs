//! Hashes and compares the contents of squares.

use super::node::Id;
use crate::engine::simd::LINE_WORDS;

/// Mixes two words, by folding their product.
#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
    (product >> 64) as u64 ^ product as u64
}

/// Hashes a node's quarters.
#[inline(always)]
pub(crate) fn hash_node(quarters: [Id; 4]) -> u32 {
    let [north, south]: [u64; 2] = bytemuck::must_cast(quarters);
    (fold(north, south).wrapping_mul(0xaef1_7502_108e_f2d9) >> 32) as u32
}

/// Hashes a leaf's cells.
#[inline(always)]
pub(crate) fn hash_leaf(cells: &[u64]) -> u32 {
    let mix = |hash, &[a, b, c, d, e, f, g, h]: &[u64; LINE_WORDS]| {
        fold(fold(fold(a, b), fold(c, d)) ^ hash, fold(fold(e, f), fold(g, h)))
    };
    let hash = match *cells {
        [a] => fold(fold(a, 0), 0),
        [a, b] => fold(fold(a, b), 0),
        _ => cells.as_chunks().0.iter().fold(0, mix),
    };
    (hash >> 32) as u32
}

/// Compares two leaves' cells without branching on each word.
#[inline(always)]
pub(super) fn are_equal(a: &[u64], b: &[u64]) -> bool {
    let differences = |(a, b): (&[u64; LINE_WORDS], &[u64; LINE_WORDS])| {
        (0..LINE_WORDS).fold(0, |any, n| any | a[n] ^ b[n])
    };
    match (a, b) {
        ([a], [b]) => a == b,
        ([a, c], [b, d]) => (a == b) & (c == d),
        _ => {
            a.as_chunks()
                .0
                .iter()
                .zip(b.as_chunks().0)
                .map(differences)
                .fold(0, |any, word| any | word)
                == 0
        }
    }
}
