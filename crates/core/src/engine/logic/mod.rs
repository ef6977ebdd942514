//! Compiles a rule to logic on bit planes, so that one instruction steps a whole vector of cells.
//!
//! A *bit plane* holds one bit of the state of every cell. A two-state rule has one plane, and a
//! rule with 256 states has eight. A *block* is a cell with its eight neighbours.
//!
//! Rules that do not compile are stepped as bytes: by `range`, or else by `lookup` and its `cache`.

pub(crate) mod activity;
pub(crate) mod cache;
pub(crate) mod circuit;
mod compile;
mod compiled;
pub(crate) mod counting;
mod diagram;
mod exceptions;
pub(crate) mod lookup;
pub(crate) mod range;
pub(crate) mod side_by_side;
mod source;
pub(crate) mod square;
mod table;

pub(crate) use compiled::{CompiledRule, Logic};
pub(crate) use source::{BATCH, COLUMN, Source};
