//! Tests the engines against the reference engine, published results and their own limits.

mod agreement;
mod known_results;
mod resources;
mod soups;
mod streams;
mod support;
