//! The least and the greatest rules that agree with a given one on some 3×3 blocks.

use super::birth_survival;
use super::hensel::Arrangements;
use crate::model::rule::definition::Rule;
use crate::model::rule::families::Family;
use crate::model::rule::families::block::{CENTRE, turned};

impl Rule {
    /// Names the rules with the fewest and the most transitions that treat the blocks in `seen` as
    /// this one does: among isotropic rules, or if `by_count` among totalistic ones. Returns `None`
    /// if this rule is not isotropic, or if no such rule exists.
    pub(crate) fn span(&self, seen: &[bool; 512], by_count: bool) -> Option<[String; 2]> {
        let (Family::Blocks([table, _]), neighbourhood) = (self.family(), self.neighbourhood())
        else {
            return None;
        };
        let symmetries = neighbourhood.lattice().symmetries();
        let mask = neighbourhood.mask();
        if self.traits().symmetries.len() < symmetries.len() || self.alternates() || self.has_b0() {
            return None;
        }
        let is_counted = by_count || mask.count_ones() < 6;
        // For a dead and a live outcome, the blocks that are like one which was seen to have it.
        let mut alike = [[false; 512]; 2];
        // Empty space is always there, and stays empty.
        for block in (0..512).filter(|&block| seen[block] || block == 0) {
            let marks = &mut alike[usize::from(table.lives(block))];
            let centre = block & CENTRE;
            let around = block & mask;
            if marks[centre | around] {
                continue;
            }
            if is_counted {
                let others = (0..512_usize).filter(|other| {
                    other & !mask == 0 && other.count_ones() == around.count_ones()
                });
                others.for_each(|other| marks[centre | other] = true);
            } else {
                symmetries
                    .iter()
                    .for_each(|&symmetry| marks[centre | turned(around, symmetry)] = true);
            }
        }
        let [dies, lives] = alike;
        if (0..512).any(|block| dies[block] && lives[block]) {
            return None;
        }
        let name = |lives: &dyn Fn(usize) -> bool| {
            let list = |centre| {
                Arrangements::from_fn(neighbourhood, |around| lives(around | centre)).to_text()
            };
            birth_survival::name([0, CENTRE].map(list), self.states(), neighbourhood.suffix())
        };
        Some([name(&|block| lives[block]), name(&|block| !dies[block])])
    }
}
