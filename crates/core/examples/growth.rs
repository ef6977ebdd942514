//! Prints a gun's population at ever later generations, within a limit on memory.

use lifescope_core::Limits;
use lifescope_core::{BigUint, Settings, Simulation, source};

/// Advances one simulation to each power of a million in turn.
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut settings = Settings::default();
    settings.memory = Some(64 << 20);
    let gun = source::load("gosper-glider-gun", &Default::default())?.world;
    let mut simulation = Simulation::new(gun, settings);
    for exponent in (6..=60).step_by(6) {
        let count = BigUint::from(10_u8).pow(exponent) - simulation.generation();
        simulation.advance_within(&count, &Limits::default())?;
        println!("10^{exponent}: {} cells", simulation.world().pattern().population());
    }
    Ok(())
}
