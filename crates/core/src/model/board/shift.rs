//! Tells whether two patterns on a board are the same but for their place.

use num_bigint::BigInt;

use super::Board;
use crate::model::pattern::Pattern;

impl Board {
    /// Returns how far `first` must move to be `second`, moving only where the board has no limit.
    pub(crate) fn shift(&self, first: &Pattern, second: &Pattern) -> Option<[i64; 2]> {
        let count = |pattern: &Pattern| pattern.root.as_ref().map(|root| root.population);
        if count(first) != count(second) {
            return None;
        }
        let [from, to] = [first, second].map(|it| self.span(&it.bounds().unwrap_or_default()));
        let [dx, dy] = [to.x - from.x, to.y - from.y].map(|by: BigInt| i64::try_from(by).ok());
        let is_same_size = (from.width, from.height) == (to.width, to.height);
        (is_same_size && first.translated(dx?, dy?) == *second).then_some([dx?, dy?])
    }
}
