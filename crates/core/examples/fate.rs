//! Says what a pattern becomes: `cargo run -p lifescope-core --example fate -- acorn`.

use lifescope_core::source;

/// Loads the pattern named by the first argument, and identifies it.
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let name = std::env::args().nth(1).unwrap_or("r-pentomino".into());
    let world = source::load(name, &Default::default())?.world;
    println!("{}", world.identify()?);
    Ok(())
}
