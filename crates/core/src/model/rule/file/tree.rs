//! Reads the `@TREE` section of a rule file.

use crate::model::rule::error::Fault;
use crate::model::rule::families::tree::{DecisionTree, ORDER};

/// Reads a `@TREE` section, a line at a time.
#[derive(Default)]
pub(super) struct TreeReader {
    states: usize,
    neighbours: usize,
    nodes: usize,
    depths: Vec<u32>,
    entries: Vec<u32>,
}

impl TreeReader {
    /// What to do about any fault in a tree.
    const REMEDY: &str = "give num_states, num_neighbors (4 or 8) and num_nodes, then for each \
                          node its depth and one entry for each state";

    /// Reads one line, which is not blank and has no comment.
    pub(super) fn read(&mut self, line: &str) -> Result<(), Fault> {
        let number = |word: &str| {
            word.trim().parse::<u32>().map_err(|_| Self::fault(format!("{word:?} is not a number")))
        };
        if let Some((key, value)) = line.split_once('=') {
            match (key.trim().to_lowercase().as_str(), number(value)? as usize) {
                ("num_states", states @ 2..=256) if self.depths.is_empty() => self.states = states,
                ("num_neighbors", neighbours @ (4 | 8)) => self.neighbours = neighbours,
                ("num_nodes", nodes) => self.nodes = nodes,
                _ => return Err(Self::fault(format!("unexpected setting {line:?}"))),
            }
            return Ok(());
        }
        let numbers = line.split_whitespace().map(number).collect::<Result<Vec<_>, _>>()?;
        let Some((&depth, entries)) =
            numbers.split_first().filter(|node| node.1.len() == self.states)
        else {
            return Err(Self::fault(format!("this node does not have {} entries", self.states)));
        };
        for &entry in entries {
            let child_depth = self.depths.get(entry as usize);
            self.entries.push(match depth {
                1 if (entry as usize) < self.states => entry,
                2..=9 if child_depth == Some(&(depth - 1)) => entry * self.states as u32,
                _ => {
                    return Err(Self::fault(format!(
                        "{entry} cannot be an entry at depth {depth}"
                    )));
                }
            });
        }
        self.depths.push(depth);
        Ok(())
    }

    /// Returns the tree, once all its lines are read.
    pub(super) fn finish(self) -> Result<DecisionTree, Fault> {
        if self.depths.len() != self.nodes {
            return Err(Self::fault(format!(
                "the tree has {} nodes, not {}",
                self.depths.len(),
                self.nodes
            )));
        }
        if self.states == 0
            || self.neighbours == 0
            || self.depths.last() != Some(&(self.neighbours as u32 + 1))
        {
            return Err(Self::fault("the last node is not the root of a whole tree".into()));
        }
        let root = (self.entries.len() - self.states) as u32;
        let inputs = ORDER[8 - self.neighbours..].into();
        Ok(DecisionTree { inputs, states: self.states, entries: self.entries, root })
    }

    /// Describes a fault in the tree.
    fn fault(cause: String) -> Fault {
        Fault::new(cause, Self::REMEDY)
    }
}
