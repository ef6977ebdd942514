//! Judges which of a part's reactions it is made for.

use crate::circuit::trial::Outcome;

/// How likely a reaction is to be what a part is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Merit {
    /// It uses little of the part, as when one of a reflector's catalysts eats a glider.
    Incidental,
    /// Most of the part turns the signal into an active one.
    GivesActive,
    /// The whole part eats the signal.
    Eats,
    /// Most of the part turns the signal into spaceships.
    GivesShips,
}

/// Judges an outcome of a part that has so many catalysts.
pub(super) fn merit(outcome: &Outcome, catalysts: usize) -> Merit {
    match outcome {
        _ if 2 * outcome.catalysts_used <= catalysts => Merit::Incidental,
        Outcome { is_active: true, .. } => Merit::GivesActive,
        _ if !outcome.ships.is_empty() => Merit::GivesShips,
        _ if outcome.catalysts_used == catalysts => Merit::Eats,
        _ => Merit::Incidental,
    }
}
