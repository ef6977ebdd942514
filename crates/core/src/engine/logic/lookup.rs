//! Steps rows of bytes under any rule of nearest neighbours, one cell at a time.

use crate::model::rule::Rule;
use crate::model::rule::families::tree::DecisionTree;

/// A rule, ready for rows that lie a fixed distance apart.
pub(crate) struct Lookup<'a> {
    rule: &'a Rule,
    odd: bool,
    stride: usize,
    /// The rule as a tree, unless that would be too large.
    tree: Option<&'a DecisionTree>,
}

impl<'a> Lookup<'a> {
    /// Prepares a rule for stepping from an odd or an even generation.
    pub(crate) fn new(rule: &'a Rule, odd: bool, stride: usize) -> Self {
        Self { rule, odd, stride, tree: rule.decision_tree(odd) }
    }

    /// Fills in a row. `cells` starts with the north-west neighbour of the row's first cell.
    pub(crate) fn step_row(&self, cells: &[u8], next: &mut [u8]) {
        let offset = |dx: i32, dy: i32| (dy + 1) as usize * self.stride + (dx + 1) as usize;
        let Some(tree) = self.tree else {
            for (x, next) in next.iter_mut().enumerate() {
                *next = self.rule.next_state(self.odd, |dx, dy| cells[x + offset(dx, dy)]);
            }
            return;
        };
        // A few cells descend the tree together, so that their look-ups overlap.
        for (first, next) in (0..).step_by(32).zip(next.chunks_mut(32)) {
            let nodes = &mut [tree.root; 32][..next.len()];
            for &(dx, dy) in &tree.inputs {
                for (node, &state) in nodes.iter_mut().zip(&cells[first + offset(dx, dy)..]) {
                    *node = tree.child(*node, state);
                }
            }
            next.iter_mut().zip(nodes).for_each(|(next, node)| *next = *node as u8);
        }
    }
}
