//! Decision trees: a rule as one look-up for each cell of the neighbourhood.
//!
//! This is the `@TREE` section of a rule file, and the form in which the fast engines take any rule
//! of nearest neighbours.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::table::Table;

/// The order in which a tree looks at cells. One with four neighbours skips the first four.
pub(crate) const ORDER: [(i32, i32); 9] =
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

    /// Lists the nodes that look at each input.
    pub(crate) fn levels(&self) -> Vec<Vec<u32>> {
        let children = |nodes: &Vec<u32>| {
            let entries = nodes.iter().map(|&node| &self.entries[node as usize..][..self.states]);
            let mut is_listed = vec![false; self.entries.len()];
            let is_new = |&child: &u32| !std::mem::replace(&mut is_listed[child as usize], true);
            entries.flatten().copied().filter(is_new).collect()
        };
        let mut levels = vec![vec![self.root]];
        while levels.len() < self.inputs.len() {
            levels.push(children(&levels[levels.len() - 1]));
        }
        levels
    }

    /// Says whether a cell in state 0 can ever leave it.
    pub(crate) fn has_births(&self) -> bool {
        self.levels().last().into_iter().flatten().any(|&node| self.child(node, 0) != 0)
    }

    /// Returns, for each input and state, the lowest state that has the same effect there.
    pub(crate) fn classes(&self) -> Vec<Vec<u8>> {
        let of_level = |nodes: Vec<u32>| {
            let same = |a, b| nodes.iter().all(|&node| self.child(node, a) == self.child(node, b));
            let class = |state| (0..state).find(|&lower| same(lower, state)).unwrap_or(state);
            (0..self.states).map(|state| class(state as u8)).collect()
        };
        self.levels().into_iter().map(of_level).collect()
    }

    /// Builds the tree of a rule in which two neighbours with the same `class` have the same
    /// effect.
    pub(crate) fn from_fn(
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
        TreeBuilder::new(&inputs, states, 1, narrow, decide).finish(&[0; 9])
    }

    /// Builds the tree of a table, unless that takes too long.
    pub(crate) fn from_table(table: &Table) -> Option<Self> {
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
        TreeBuilder::new(&inputs, table.states.into(), 4 + all.len() / 4, narrow, decide)
            .finish(&all)
    }

    /// Returns the tree in its one smallest form, so that equal rules have equal trees.
    pub(crate) fn reduced(&self) -> Option<Self> {
        let narrow = |&node: &u32, _, state| self.child(node, state);
        let decide = |&node: &u32, own| self.child(node, own) as u8;
        TreeBuilder::new(&self.inputs, self.states, 1, narrow, decide).finish(&self.root)
    }
}

/// Builds a tree from the root down. `Known` is what matters about the inputs read so far, `Narrow`
/// updates it with one more input, and `Decide` gives the next state from it and the cell's own
/// state.
struct TreeBuilder<Known, Narrow, Decide> {
    tree: DecisionTree,
    narrow: Narrow,
    decide: Decide,
    by_known: Vec<FxHashMap<Known, u32>>,
    by_entries: FxHashMap<(usize, Vec<u32>), u32>,
    nodes_left: usize,
}

impl<Known, Narrow, Decide> TreeBuilder<Known, Narrow, Decide>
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
            by_known: inputs.iter().map(|_| FxHashMap::default()).collect(),
            by_entries: FxHashMap::default(),
            nodes_left: MOST_WORK / (states * cost),
        }
    }

    /// Builds the whole tree.
    fn finish(mut self, nothing_known: &Known) -> Option<DecisionTree> {
        self.tree.root = self.build(nothing_known, 0)?;
        Some(self.tree)
    }

    /// Returns the node that reads input number `depth`, given what is known.
    fn build(&mut self, known: &Known, depth: usize) -> Option<u32> {
        if let Some(&node) = self.by_known[depth].get(known) {
            return Some(node);
        }
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let is_last = depth + 1 == self.tree.inputs.len();
        let entries = (0..self.tree.states).map(|state| match state as u8 {
            state if is_last => Some((self.decide)(known, state).into()),
            state => self.build(&(self.narrow)(known, depth, state), depth + 1),
        });
        let entries: Vec<u32> = entries.collect::<Option<_>>()?;
        let node = *self.by_entries.entry((depth, entries)).or_insert_with_key(|(_, entries)| {
            self.tree.entries.extend(entries);
            (self.tree.entries.len() - entries.len()) as u32
        });
        self.by_known[depth].insert(known.clone(), node);
        Some(node)
    }
}
