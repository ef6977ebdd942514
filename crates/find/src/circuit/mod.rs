//! Says what a part of a circuit does where it is, and finds the places where it works.
//!
//! A *part* is something that stays put and repeats, such as an eater or a reflector. A *signal* is
//! what it acts on: a spaceship, or a small *active* object such as a Herschel.
//!
//! [`fit`] runs the world to see which signals pass nearby (`sightings`). It then runs the part
//! against each signal alone, in every way that they can meet (`trial`, `reactions`). Each reaction
//! that the part survives gives some places, and the nearest are checked in the whole world (`check`).

mod check;
mod effect;
mod fit;
mod lanes;
mod part;
mod reactions;
mod shapes;
mod sightings;
mod trial;

pub use effect::{Effect, Survival, effect};
pub use fit::{Place, fit};
pub use lanes::{Lane, lanes};
