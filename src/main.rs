//! The `lifescope` program.

/// Runs the program.
fn main() {}
