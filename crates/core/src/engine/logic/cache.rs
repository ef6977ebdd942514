//! Remembers the next state that a rule gives for each neighbourhood that has been seen.
//!
//! A rule table can have billions of possible neighbourhoods, but a pattern meets only a few
//! thousand. So the rule is evaluated only for those, the first time that each is seen.

use crate::model::rule::Rule;

/// The cache has 2 to this power entries.
const CACHE_BITS: u32 = 14;

/// The rows of a 3×3 block, each with its leftmost cell in the lowest byte. The top byte is
/// ignored.
pub(crate) type Block = [u32; 3];

/// A block, and the next state of its middle cell. The block is its top and bottom rows in one
/// word, and its middle row in the low bytes of another, whose top byte is the next state.
type Entry = (u64, u32);

/// A rule of nearest neighbours on a uniform lattice, and a cache of its results.
pub(crate) struct RuleCache {
    rule: Rule,
    /// Whether it steps from odd generations.
    odd: bool,
    /// The bytes of each row that the rule looks at.
    masks: Block,
    /// Each block belongs in one pair of places, where it replaces the one that was used less lately.
    cache: Box<[Entry; 1 << CACHE_BITS]>,
}

impl RuleCache {
    /// Starts a cache that holds only the empty block.
    pub(crate) fn new(rule: &Rule, odd: bool) -> Self {
        let mut masks = [0; 3];
        for (dx, dy) in rule.neighbours().into_iter().chain([(0, 0)]) {
            masks[(dy + 1) as usize] |= 0xff << (8 * (dx + 1));
        }
        let empty = (0, u32::from(rule.next_state(odd, |_, _| 0)) << 24);
        let cache = vec![empty; 1 << CACHE_BITS].try_into().expect("the right length");
        Self { rule: rule.clone(), odd, masks, cache }
    }

    /// Returns the next state of a block's middle cell.
    #[inline(always)]
    pub(crate) fn next_state(&mut self, block: Block) -> u8 {
        let top = block[0] & self.masks[0];
        let middle = block[1] & self.masks[1];
        let bottom = block[2] & self.masks[2];
        let outer = u64::from(top) | u64::from(bottom) << 32;
        let hash = outer
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .wrapping_add(u64::from(middle).wrapping_mul(0xd1b5_4a32_d192_ed03));
        let place = (hash >> (64 - CACHE_BITS)) as usize;
        if !holds(self.cache[place], outer, middle) {
            self.bring_in(place, outer, middle);
        }
        (self.cache[place].1 >> 24) as u8
    }

    /// Puts a block in its place, and moves what was there to the other place of the pair. The rule is
    /// evaluated unless that place had the block.
    #[cold]
    #[inline(never)]
    fn bring_in(&mut self, place: usize, outer: u64, middle: u32) {
        self.cache.swap(place, place ^ 1);
        if !holds(self.cache[place], outer, middle) {
            let block = [outer as u32, middle, (outer >> 32) as u32];
            let cell_at = |dx: i32, dy: i32| (block[(dy + 1) as usize] >> (8 * (dx + 1))) as u8;
            let next = self.rule.next_state(self.odd, cell_at);
            self.cache[place] = (outer, middle | u32::from(next) << 24);
        }
    }
}

/// Says whether an entry is for the block with these rows.
#[inline(always)]
fn holds(entry: Entry, outer: u64, middle: u32) -> bool {
    entry.0 == outer && entry.1 & 0xff_ffff == middle
}
