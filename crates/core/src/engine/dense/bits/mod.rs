//! The dense engine's fastest storage: bit planes, stepped by the rule's compiled logic.

pub(super) mod bands;
mod bit_grid;
mod halo;
mod sweep;
mod transpose;
