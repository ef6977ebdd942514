//! A decision diagram under construction, and its layout as a circuit.

use rustc_hash::FxHashMap;

use super::circuit::{Circuit, Input, Layer};
use super::source::BATCH;

/// Past this many gates, looking up each cell in the rule's tree is faster.
const MOST_GATES: usize = 600;

/// A function of the bits tested: 0 and 1 are the constants, and the rest are gates.
pub(super) type Function = usize;

/// A bit that gates can test: an input column, and the row above (0), level or below (2).
pub(super) type Test = (Input, usize);

/// A gate, which makes the test at `depth`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Gate {
    depth: usize,
    set: Function,
    clear: Function,
}

/// Gates, of which equal ones are shared.
pub(super) struct Diagram {
    /// The tests in order. A gate's operands make only deeper tests than its own.
    tests: Vec<Test>,
    gates: Vec<Gate>,
    by_gate: FxHashMap<Gate, Function>,
}

impl Diagram {
    /// Starts with no gates.
    pub(super) fn new(tests: Vec<Test>) -> Self {
        Self { tests, gates: Vec::new(), by_gate: FxHashMap::default() }
    }

    /// Returns the function that picks one of `choices` by a number. The number is given by `bits`
    /// tests, starting at `depth`, highest bit first, and is never past the last choice. Returns
    /// `None` if there are too many gates.
    pub(super) fn select(
        &mut self,
        choices: &[Function],
        depth: usize,
        bits: usize,
    ) -> Option<Function> {
        let Some(bit) = bits.checked_sub(1) else { return Some(choices[0]) };
        let (clear, set) = choices.split_at(choices.len().min(1 << bit));
        if clear.starts_with(set) {
            return self.select(clear, depth + 1, bit);
        }
        let set = self.select(set, depth + 1, bit)?;
        let clear = self.select(clear, depth + 1, bit)?;
        let gate = Gate { depth, set, clear };
        let function = *self.by_gate.entry(gate).or_insert_with(|| {
            self.gates.push(gate);
            self.gates.len() + 1
        });
        (self.gates.len() <= MOST_GATES).then_some(function)
    }

    /// Lists the input columns that the gates read.
    fn inputs(&self) -> Vec<Input> {
        let read = || self.gates.iter().map(|gate| self.tests[gate.depth].0);
        let is_counted = read().any(|input| matches!(input, Input::Count { .. }));
        let mut inputs: Vec<Input> =
            (0..3).filter(|_| is_counted).map(|bit| Input::Count { bit }).collect();
        for input in read() {
            if !inputs.contains(&input) {
                inputs.push(input);
            }
        }
        inputs
    }

    /// Orders the gates in layers from the deepest, and gives each a slot that is free by then.
    pub(super) fn schedule(&self, outputs: &[Function]) -> Circuit {
        let mut uses = vec![0; self.gates.len() + 2];
        let operands = self.gates.iter().flat_map(|gate| [gate.set, gate.clear]);
        operands.chain(outputs.iter().copied()).for_each(|function| uses[function] += 1);
        let inputs = self.inputs();
        let first_slot = Circuit::column(inputs.len());
        let mut places = vec![0; uses.len()];
        places[1] = BATCH;
        let mut size = first_slot;
        let mut free = Vec::new();
        let mut layers = Vec::new();
        for (depth, &(input, row)) in self.tests.iter().enumerate().rev() {
            let Some(index) = inputs.iter().position(|read| *read == input) else { continue };
            let mut layer = Layer { test: Circuit::column(index) + row, gates: Vec::new() };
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
        let outputs: Vec<usize> = outputs.iter().map(|&output| places[output]).collect();
        Circuit { planes: outputs.len(), inputs, layers, outputs, size, gateless: None }
    }
}
