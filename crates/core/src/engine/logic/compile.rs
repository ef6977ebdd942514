//! Compiles a rule's decision tree to the cheapest circuit that suits it.
//!
//! There are four candidates:
//!
//! - `plain` tests each bit of each neighbour, and suits any rule.
//! - `counted` suits a rule of many states that sees only which neighbours are in state 1. It tests
//!   how many they are, and then only what distinguishes the arrangements with that count.
//! - A two-state rule that is nearly totalistic needs no gates at all: see `exceptions`.
//! - Nor does any other two-state rule, at one cost for them all: see `table`.
//!
//! The cell's own state is always decided last, so that all the planes of the next state share
//! their tests of the neighbours.

use rustc_hash::FxHashMap;

use super::circuit::{Circuit, Gateless, Input};
use super::diagram::{Diagram, Function, Test};
use super::exceptions::TotalisticWithExceptions;
use super::table::BlockTable;
use crate::model::pattern::tile;
use crate::model::rule::families::tree::DecisionTree;

/// The neighbours as bits of an arrangement, from the highest, in a ring.
const RING: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Compiles a tree, unless it needs too many gates.
pub(super) fn compile(tree: &DecisionTree) -> Option<Circuit> {
    let levels = tree.levels();
    let (last, earlier) = levels.split_last()?;
    let sees_only_state_one = earlier.iter().flatten().all(|&node| {
        (2..tree.states).all(|state| tree.child(node, state as u8) == tree.child(node, 0))
    });
    let mut circuits = vec![plain(tree, last)];
    if tree.states == 2 {
        let exceptions = Gateless::Exceptions(TotalisticWithExceptions::new(tree));
        let table = Gateless::Table(BlockTable::new(tree));
        circuits.extend([exceptions, table].map(Circuit::without_gates).map(Some));
    } else if sees_only_state_one {
        circuits.push(counted(tree));
    }
    circuits.into_iter().flatten().min_by(|a, b| a.cost().total_cmp(&b.cost()))
}

/// Lists the tests of each bit of the state of the cell at an offset, highest first.
fn state_tests(tree: &DecisionTree, (dx, dy): (i32, i32)) -> impl Iterator<Item = Test> {
    let planes = tile::planes_for((tree.states - 1) as u8);
    (0..planes)
        .rev()
        .map(move |plane| (Input::Plane { plane, side: (dx + 1) as usize }, (dy + 1) as usize))
}

/// Builds a circuit from `function`, which gives one plane of the next state for one own state.
fn finish(
    tree: &DecisionTree,
    neighbour_tests: impl Iterator<Item = Test>,
    mut function: impl FnMut(&mut Diagram, u8, usize) -> Option<Function>,
) -> Option<Circuit> {
    let planes = state_tests(tree, (0, 0)).count();
    let mut diagram = Diagram::new(state_tests(tree, (0, 0)).chain(neighbour_tests).collect());
    let outputs = (0..planes).map(|plane| {
        let by_own = (0..tree.states).map(|own| function(&mut diagram, own as u8, plane));
        let by_own = by_own.collect::<Option<Vec<_>>>()?;
        diagram.select(&by_own, 0, planes)
    });
    let outputs = outputs.collect::<Option<Vec<_>>>()?;
    Some(diagram.schedule(&outputs))
}

/// Builds the circuit that follows the tree. `last` has the nodes that look at the cell itself.
fn plain(tree: &DecisionTree, last: &[u32]) -> Option<Circuit> {
    let neighbours = &tree.inputs[..tree.inputs.len() - 1];
    let planes = state_tests(tree, (0, 0)).count();
    let mut by_answers: FxHashMap<Vec<Function>, Function> = FxHashMap::default();
    finish(tree, neighbours.iter().flat_map(|&at| state_tests(tree, at)), |diagram, own, plane| {
        let answers: Vec<Function> =
            last.iter().map(|&node| tree.child(node, own) as usize >> plane & 1).collect();
        if let Some(&known) = by_answers.get(&answers) {
            return Some(known);
        }
        let mut known = last.iter().copied().zip(answers.iter().copied()).collect();
        let function = of_node(tree, diagram, tree.root, [planes, planes], &mut known)?;
        by_answers.insert(answers, function);
        Some(function)
    })
}

/// Returns the function of a node of the tree, whose cell has `planes` tests from `depth`.
fn of_node(
    tree: &DecisionTree,
    diagram: &mut Diagram,
    node: u32,
    [depth, planes]: [usize; 2],
    known: &mut FxHashMap<u32, Function>,
) -> Option<Function> {
    if let Some(&function) = known.get(&node) {
        return Some(function);
    }
    let children = (0..tree.states).map(|state| {
        of_node(tree, diagram, tree.child(node, state as u8), [depth + planes, planes], known)
    });
    let children = children.collect::<Option<Vec<_>>>()?;
    let function = diagram.select(&children, depth, planes)?;
    known.insert(node, function);
    Some(function)
}

/// Builds the circuit that counts first.
fn counted(tree: &DecisionTree) -> Option<Circuit> {
    let planes = state_tests(tree, (0, 0)).count();
    let last_node = |arrangement: usize| {
        let state = |at| {
            RING.iter()
                .position(|near| near == at)
                .map_or(0, |bit| (arrangement << bit >> 7 & 1) as u8)
        };
        tree.inputs[..tree.inputs.len() - 1]
            .iter()
            .fold(tree.root, |node, at| tree.child(node, state(at)))
    };
    let last: [u32; 256] = std::array::from_fn(last_node);
    let alive =
        |(dx, dy): (i32, i32)| (Input::Alive { side: (dx + 1) as usize }, (dy + 1) as usize);
    let tests = (0..3).rev().map(|bit| (Input::Count { bit }, 1)).chain(RING.map(alive));
    finish(tree, tests, |diagram, own, plane| {
        let answers = last.map(|node| tree.child(node, own) >> plane & 1 == 1);
        if !answers.contains(&!answers[0]) {
            return Some(answers[0].into());
        }
        // The block's count includes the cell itself, and wraps at 8.
        let by_total = (0..8).map(|total| {
            let count = (total + 8 - u32::from(own == 1)) % 8;
            diagram.select(&generalised(&answers, count), planes + 3, RING.len())
        });
        let by_total = by_total.collect::<Option<Vec<_>>>()?;
        diagram.select(&by_total, planes, 3)
    })
}

/// Returns a function of all 256 arrangements that needs few gates, and gives the right answers for
/// those with `count` live cells, modulo 8. Once the count is known, an arrangement is identified
/// by its live cells alone, or by its dead cells alone.
fn generalised(answers: &[bool; 256], count: u32) -> [Function; 256] {
    if count == 0 {
        return std::array::from_fn(|any| answers[any % 2 * 255].into());
    }
    let own = (0..256_usize).filter(|arrangement| arrangement.count_ones() == count);
    let (yes, no): (Vec<usize>, Vec<usize>) = own.partition(|&arrangement| answers[arrangement]);
    let (rare, answer) = if yes.len() < no.len() { (yes, true) } else { (no, false) };
    std::array::from_fn(|any| {
        let is_rare = rare.iter().any(|&one| one & any == if count <= 4 { one } else { any });
        (is_rare == answer).into()
    })
}
