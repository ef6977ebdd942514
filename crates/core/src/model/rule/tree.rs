//! Decision trees: a rule as one look-up for each cell of the neighbourhood.
//!
//! This is the `@TREE` section of a rule file, and the form in which the fast engines take any rule
//! of nearest neighbours.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::error::Fault;
use super::table::Table;

/// The order in which a tree looks at cells. One with four neighbours skips the first four.
pub(super) const ORDER: [(i32, i32); 9] =
    [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];

/// How many words building one tree may handle before it is given up.
const MOST_WORK: usize = 1 << 23;

/// A rule as a tree whose equal branches are shared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DecisionTree {
    /// The cells looked at, in order. The last is the cell itself.
    pub(crate) inputs: Vec<(i32, i32)>,
    /// How many entries each node has.
    pub(crate) states: usize,
    /// The nodes. An entry is where a child starts or, at the last input, the new state.
    pub(crate) entries: Vec<u32>,
    /// Where the root starts.
    pub(crate) root: u32,
}

impl DecisionTree {
    /// Returns a cell's next state.
    #[inline]
    pub(crate) fn next_state(&self, cell_at: impl Fn(i32, i32) -> u8) -> u8 {
        let descend = |node: u32, &(dx, dy): &(i32, i32)| self.child(node, cell_at(dx, dy));
        self.inputs.iter().fold(self.root, descend) as u8
    }

    /// Returns one entry of a node.
    #[inline]
    pub(crate) fn child(&self, node: u32, state: u8) -> u32 {
        self.entries[node as usize + usize::from(state)]
    }

    /// Builds the tree of a rule that tells its neighbours apart only by `class`.
    pub(super) fn from_fn(
        inputs: Vec<(i32, i32)>,
        states: usize,
        class: impl Fn(u8) -> u8,
        next_state: impl Fn(&dyn Fn(i32, i32) -> u8) -> u8,
    ) -> Option<Self> {
        let place = |dx: i32, dy: i32| (4 + dx + 3 * dy) as usize;
        let narrow = |cells: &[u8; 9], depth: usize, state: u8| {
            let mut cells = *cells;
            cells[place(inputs[depth].0, inputs[depth].1)] = class(state);
            cells
        };
        let decide = |cells: &[u8; 9], own: u8| {
            next_state(&|dx, dy| if (dx, dy) == (0, 0) { own } else { cells[place(dx, dy)] })
        };
        Grower::new(&inputs, states, 1, narrow, decide).finish(&[0; 9])
    }

    /// Builds the tree of a table, unless that takes too long.
    pub(super) fn from_table(table: &Table) -> Option<Self> {
        let inputs: Vec<_> = ORDER.into_iter().filter(|at| table.inputs.contains(at)).collect();
        let place = |at: &(i32, i32)| table.inputs.iter().position(|input| input == at);
        let places: Vec<usize> = inputs.iter().filter_map(place).collect();
        let narrow = |open: &Vec<u64>, depth: usize, state: u8| -> Vec<u64> {
            open.iter().zip(table.allowing(places[depth], state)).map(|(a, b)| a & b).collect()
        };
        let decide = |open: &Vec<u64>, own: u8| {
            let matches = open.iter().zip(table.allowing(0, own)).map(|(a, b)| a & b);
            let first = matches.enumerate().find(|&(_, bits)| bits != 0);
            first.map_or(own, |(word, bits)| {
                table.outputs[word * 64 + bits.trailing_zeros() as usize]
            })
        };
        let all = vec![u64::MAX; table.outputs.len().div_ceil(64)];
        Grower::new(&inputs, table.states.into(), 4 + all.len() / 4, narrow, decide).finish(&all)
    }

    /// Returns the tree in its one smallest form, so that equal rules have equal trees.
    pub(super) fn reduced(&self) -> Option<Self> {
        let narrow = |&node: &u32, _, state| self.child(node, state);
        let decide = |&node: &u32, own| self.child(node, own) as u8;
        Grower::new(&self.inputs, self.states, 1, narrow, decide).finish(&self.root)
    }
}

/// Builds a tree from the top. `Known` is what the inputs read so far have settled.
struct Grower<Known, Narrow, Decide> {
    tree: DecisionTree,
    narrow: Narrow,
    decide: Decide,
    by_knowledge: Vec<FxHashMap<Known, u32>>,
    by_entries: FxHashMap<(usize, Vec<u32>), u32>,
    nodes_left: usize,
}

impl<Known, Narrow, Decide> Grower<Known, Narrow, Decide>
where
    Known: Clone + Eq + Hash,
    Narrow: Fn(&Known, usize, u8) -> Known,
    Decide: Fn(&Known, u8) -> u8,
{
    /// Starts a tree in which working out one entry takes `cost` units of work.
    fn new(
        inputs: &[(i32, i32)],
        states: usize,
        cost: usize,
        narrow: Narrow,
        decide: Decide,
    ) -> Self {
        Self {
            tree: DecisionTree { inputs: inputs.into(), states, entries: Vec::new(), root: 0 },
            narrow,
            decide,
            by_knowledge: inputs.iter().map(|_| FxHashMap::default()).collect(),
            by_entries: FxHashMap::default(),
            nodes_left: MOST_WORK / (states * cost),
        }
    }

    /// Grows the whole tree.
    fn finish(mut self, nothing_known: &Known) -> Option<DecisionTree> {
        self.tree.root = self.grow(nothing_known, 0)?;
        Some(self.tree)
    }

    /// Returns the node that reads input number `depth`, given what is known.
    fn grow(&mut self, known: &Known, depth: usize) -> Option<u32> {
        if let Some(&node) = self.by_knowledge[depth].get(known) {
            return Some(node);
        }
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let is_last = depth + 1 == self.tree.inputs.len();
        let entries = (0..self.tree.states).map(|state| match state as u8 {
            state if is_last => Some((self.decide)(known, state).into()),
            state => self.grow(&(self.narrow)(known, depth, state), depth + 1),
        });
        let entries: Vec<u32> = entries.collect::<Option<_>>()?;
        let node = *self.by_entries.entry((depth, entries)).or_insert_with_key(|(_, entries)| {
            self.tree.entries.extend(entries);
            (self.tree.entries.len() - entries.len()) as u32
        });
        self.by_knowledge[depth].insert(known.clone(), node);
        Some(node)
    }
}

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
