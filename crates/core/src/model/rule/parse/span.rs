//! The least and the greatest rules that agree with a given one on some 3×3 blocks.

use super::birth_survival;
use super::hensel::Arrangements;
use crate::model::rule::definition::Rule;
use crate::model::rule::families::Family;
use crate::model::rule::families::block::{CENTRE, turned};

impl Rule {
    /// Names the rules with the fewest and the most transitions that treat the blocks in `seen` as this
    /// one does: among isotropic rules, or if `by_count` among totalistic ones. Returns `None` if this
    /// rule is not isotropic, or if no such rule exists.
    pub(crate) fn span(&self, seen: &[bool; 512], by_count: bool) -> Option<[String; 2]> {
        let (Family::Blocks([table, _]), neighbourhood) = (self.family(), self.neighbourhood())
        else {
            return None;
        };
        let (symmetries, mask) = (neighbourhood.lattice().symmetries(), neighbourhood.mask());
        if self.traits().symmetries.len() < symmetries.len() || self.alternates() || self.has_b0() {
            return None;
        }
        let class = |block: usize| {
            let (centre, around) = (block & CENTRE, block & mask);
            let least = symmetries.iter().map(|&symmetry| turned(around, symmetry)).min();
            let is_counted = by_count || mask.count_ones() < 6;
            (centre, if is_counted { around.count_ones() as usize } else { least.unwrap_or(0) })
        };
        let classes: Vec<_> = (0..512).map(class).collect();
        // Empty space is always there, and stays empty.
        let seen: Vec<usize> = (0..512).filter(|&block| seen[block] || block == 0).collect();
        let is_seen_to = |lives: bool, block: usize| {
            seen.iter()
                .any(|&other| classes[other] == classes[block] && table.lives(other) == lives)
        };
        if seen.iter().any(|&block| is_seen_to(true, block) && is_seen_to(false, block)) {
            return None;
        }
        let name = |lives: &dyn Fn(usize) -> bool| {
            let list = |centre| {
                Arrangements::from_fn(neighbourhood, |around| lives(around | centre)).to_text()
            };
            birth_survival::name([0, CENTRE].map(list), self.states(), neighbourhood.suffix())
        };
        Some([name(&|block| is_seen_to(true, block)), name(&|block| !is_seen_to(false, block))])
    }
}
