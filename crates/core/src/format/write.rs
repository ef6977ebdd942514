//! Hands a world to the writer of the format that was asked for.

use std::io::Write;

use super::apgcode::canonical;
use super::error::WriteError;
use super::kind::{Format, fullest};
use super::{life, macrocell, plaintext, rle, rows};
use crate::model::limits::{APGCODE_PERIOD, APGCODE_SIZE};
use crate::model::world::World;

/// Writes a world. If the format would lose cells or states, nothing is written.
pub fn write(world: &World, format: Format, mut out: impl Write) -> Result<(), WriteError> {
    check_states(world, format, world.pattern().highest_state())?;
    match format {
        Format::Rle => rle::write::write(world, &mut out),
        Format::Cells => plaintext::write(world, &mut out),
        Format::Life106 => life::write(world, &mut out),
        Format::Macrocell => macrocell::write::write(world, &mut out),
        Format::Grid => rows::write_grid(world, &mut out),
        Format::Apgcode => {
            let cause = format!(
                "only a still life, an oscillator or a spaceship has an apgcode, and this pattern \
                 is not one of up to {APGCODE_SIZE} cells and period {APGCODE_PERIOD}"
            );
            let refusal = || WriteError::unsuitable(cause, fullest(world));
            Ok(writeln!(out, "{}", canonical::of_world(world).ok_or_else(refusal)?)?)
        }
    }
}

/// Returns a world as the text of a file.
pub fn to_text(world: &World, format: Format) -> Result<String, WriteError> {
    let mut bytes = Vec::new();
    write(world, format, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Refuses a format that cannot hold a world whose highest state is `highest`.
pub(crate) fn check_states(world: &World, format: Format, highest: u8) -> Result<(), WriteError> {
    if highest > 1 && !format.keeps_everything() && format != Format::Apgcode {
        let user = match world.pattern().highest_state() {
            2.. => "this pattern".into(),
            _ => world.rule().to_string(),
        };
        let cause = format!("{format} has only two states, and {user} uses more");
        return Err(WriteError::unsuitable(cause, fullest(world)));
    }
    Ok(())
}
