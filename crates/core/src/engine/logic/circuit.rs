//! Any rule of nearest neighbours, as a binary decision diagram over bit planes.
//!
//! Each gate selects between two earlier values by one bit of one cell of the block. The gates are
//! interpreted, each on a batch of eight lines (4,096 cells), so that decoding costs little. The
//! middle cell is decided last, which lets the output planes share their tests of the neighbours.
//!
//! All values live in one scratch array of lines: two constants, then the inputs, then the gates'
//! slots. An input is a column of ten lines, of which each of three rows of the block reads eight.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use crate::engine::kernel::{Line, Vector};
use crate::pattern::tile;
use crate::rule::tree::DecisionTree;

/// The number of lines that a gate works on at once.
pub(crate) const BATCH: usize = 8;
/// The number of lines in an input column: a batch, and one more at each end.
pub(crate) const COLUMN: usize = BATCH + 2;
/// Past this many gates, looking up each cell in the tree is faster.
const MOST_GATES: usize = 400;

/// A rule, compiled.
pub(crate) struct Circuit {
    layers: Vec<Layer>,
    /// Where each plane of the next state ends up.
    outputs: Vec<usize>,
    /// A bit for each input column that is read.
    columns_read: u32,
    /// The number of lines of scratch.
    size: usize,
}

/// The gates that test one bit.
struct Layer {
    test: usize,
    /// Where each gate finds its values for a set and a clear bit, and where it puts the result.
    gates: Vec<[u16; 3]>,
}

impl Circuit {
    /// Compiles a tree, unless it needs too many gates.
    pub(crate) fn new(tree: &DecisionTree) -> Option<Self> {
        let planes = tile::planes_for((tree.states - 1) as u8);
        let mut diagram = Diagram::new(tree, planes);
        let outputs = (0..planes).map(|plane| diagram.output(plane)).collect::<Option<Vec<_>>>()?;
        Some(diagram.schedule(&outputs))
    }

    /// Returns the number of gates.
    pub(crate) fn gate_count(&self) -> usize {
        self.layers.iter().map(|layer| layer.gates.len()).sum()
    }

    /// Makes `scratch` ready for this circuit.
    pub(crate) fn prepare(&self, scratch: &mut Vec<Line>) {
        if scratch.len() < self.size {
            scratch.resize(self.size, Line::default());
            scratch[BATCH..2 * BATCH].fill(Line([u64::MAX; _]));
        }
    }

    /// Returns where the input column starts for one plane, to the west (0), middle or east (2).
    #[inline(always)]
    pub(crate) fn input(plane: usize, side: usize) -> usize {
        2 * BATCH + (3 * plane + side) * COLUMN
    }

    /// Says whether the gates look at one of the input columns.
    #[inline(always)]
    pub(crate) fn reads(&self, plane: usize, side: usize) -> bool {
        self.columns_read >> (3 * plane + side) & 1 == 1
    }

    /// Returns where one plane of the next state starts, after `evaluate`.
    #[inline(always)]
    pub(crate) fn output(&self, plane: usize) -> usize {
        self.outputs[plane]
    }

    /// Runs the gates on the inputs in `scratch`.
    #[inline(always)]
    pub(crate) fn evaluate<V: Vector>(&self, scratch: &mut [Line]) {
        let values: &mut [V] = bytemuck::must_cast_slice_mut(scratch);
        let values = Cell::from_mut(values).as_slice_of_cells();
        for layer in &self.layers {
            // The tested bits stay in registers, so wide batches go a part at a time.
            for part in 0..V::PARTS {
                let tests = batch(values, layer.test, part);
                let tests: [V; BATCH] = std::array::from_fn(|index| tests[index].get());
                for &[set, clear, result] in &layer.gates {
                    let set = batch(values, set.into(), part);
                    let clear = batch(values, clear.into(), part);
                    let result = batch(values, result.into(), part);
                    for index in 0..BATCH {
                        result[index]
                            .set(tests[index].select(set[index].get(), clear[index].get()));
                    }
                }
            }
        }
    }
}

/// Returns one part of the batch that starts at a line.
#[inline(always)]
fn batch<V: Vector>(values: &[Cell<V>], line: usize, part: usize) -> &[Cell<V>] {
    &values[line * V::PARTS + part * BATCH..][..BATCH]
}

/// A function of the block's bits: 0 and 1 are the constants, and the rest are gates.
type Function = usize;

/// A gate. Its `depth` orders the bits tested, with the middle cell's first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Gate {
    depth: usize,
    set: Function,
    clear: Function,
}

/// A decision diagram under construction, in which equal gates are shared.
struct Diagram<'a> {
    tree: &'a DecisionTree,
    planes: usize,
    /// The tree's nodes that look at the middle cell.
    last_nodes: Vec<u32>,
    gates: Vec<Gate>,
    by_gate: FxHashMap<Gate, Function>,
    by_answers: FxHashMap<Vec<bool>, Function>,
}

impl<'a> Diagram<'a> {
    /// Starts with no gates.
    fn new(tree: &'a DecisionTree, planes: usize) -> Self {
        let mut last_nodes = vec![tree.root];
        for _ in 1..tree.inputs.len() {
            let entries =
                last_nodes.iter().map(|&node| &tree.entries[node as usize..][..tree.states]);
            last_nodes = entries.flatten().copied().collect();
            last_nodes.sort_unstable();
            last_nodes.dedup();
        }
        let (gates, by_gate, by_answers) = Default::default();
        Self { tree, planes, last_nodes, gates, by_gate, by_answers }
    }

    /// Returns the function for one plane of the next state.
    fn output(&mut self, plane: usize) -> Option<Function> {
        let by_own = (0..self.tree.states).map(|own| {
            let answer = |&node: &u32| self.tree.child(node, own as u8) >> plane & 1 == 1;
            let answers: Vec<bool> = self.last_nodes.iter().map(answer).collect();
            if let Some(&known) = self.by_answers.get(&answers) {
                return Some(known);
            }
            let constants = answers.iter().map(|&answer| Function::from(answer));
            let mut known = self.last_nodes.iter().copied().zip(constants).collect();
            let function = self.of_node(self.tree.root, 1, &mut known)?;
            self.by_answers.insert(answers, function);
            Some(function)
        });
        let by_own = by_own.collect::<Option<Vec<_>>>()?;
        self.by_state(&by_own, 0, self.planes)
    }

    /// Returns the function of the tree's node that reads the `cell`th neighbour, counted from 1.
    fn of_node(
        &mut self,
        node: u32,
        cell: usize,
        known: &mut FxHashMap<u32, Function>,
    ) -> Option<Function> {
        if let Some(&function) = known.get(&node) {
            return Some(function);
        }
        let children = (0..self.tree.states)
            .map(|state| self.of_node(self.tree.child(node, state as u8), cell + 1, known));
        let children = children.collect::<Option<Vec<_>>>()?;
        let function = self.by_state(&children, cell, self.planes)?;
        known.insert(node, function);
        Some(function)
    }

    /// Selects among `choices` by the low `bits` of a cell's state. Missing states cannot occur.
    fn by_state(&mut self, choices: &[Function], cell: usize, bits: usize) -> Option<Function> {
        let Some(bit) = bits.checked_sub(1) else { return Some(choices[0]) };
        let (clear, set) = choices.split_at(choices.len().min(1 << bit));
        if clear.starts_with(set) {
            return self.by_state(clear, cell, bit);
        }
        let (set, clear) = (self.by_state(set, cell, bit)?, self.by_state(clear, cell, bit)?);
        let gate = Gate { depth: (cell + 1) * self.planes - bits, set, clear };
        let function = *self.by_gate.entry(gate).or_insert_with(|| {
            self.gates.push(gate);
            self.gates.len() + 1
        });
        (self.gates.len() <= MOST_GATES).then_some(function)
    }

    /// Returns where in the scratch the bit tested at `depth` starts.
    fn tested(&self, depth: usize) -> usize {
        let (cell, plane) = (depth / self.planes, self.planes - 1 - depth % self.planes);
        let (dx, dy) = cell.checked_sub(1).map_or((0, 0), |index| self.tree.inputs[index]);
        Circuit::input(plane, (dx + 1) as usize) + (dy + 1) as usize
    }

    /// Orders the gates in layers from the deepest, and gives each a slot that is free by then.
    fn schedule(&self, outputs: &[Function]) -> Circuit {
        let mut uses = vec![0; self.gates.len() + 2];
        let operands = self.gates.iter().flat_map(|gate| [gate.set, gate.clear]);
        operands.chain(outputs.iter().copied()).for_each(|function| uses[function] += 1);
        let first_slot = Circuit::input(self.planes, 0);
        let mut places = vec![0; uses.len()];
        places[1] = BATCH;
        let (mut size, mut free, mut layers) = (first_slot, Vec::new(), Vec::new());
        for depth in (0..self.tree.inputs.len() * self.planes).rev() {
            let mut layer = Layer { test: self.tested(depth), gates: Vec::new() };
            for (gate, function) in self.gates.iter().zip(2..).filter(|it| it.0.depth == depth) {
                if (gate.set, gate.clear) == (1, 0) {
                    places[function] = layer.test;
                    continue;
                }
                for operand in [gate.set, gate.clear] {
                    uses[operand] -= 1;
                    if uses[operand] == 0 && places[operand] >= first_slot {
                        free.push(places[operand]);
                    }
                }
                places[function] = free.pop().unwrap_or(size);
                size = size.max(places[function] + BATCH);
                layer.gates.push([gate.set, gate.clear, function].map(|at| places[at] as u16));
            }
            layers.extend((!layer.gates.is_empty()).then_some(layer));
        }
        let column = |gate: &Gate| (self.tested(gate.depth) - Circuit::input(0, 0)) / COLUMN;
        let columns_read = self.gates.iter().fold(0, |read, gate| read | 1 << column(gate));
        let outputs = outputs.iter().map(|&output| places[output]).collect();
        Circuit { layers, outputs, columns_read, size }
    }
}
