//! Lists the marks that may stand for an answer's live cells.

use std::collections::BTreeSet;

use crate::format::typed::live_mark::{counted, likeliest};
use crate::format::typed::marks::is_gap;
use crate::format::typed::segments;

/// The marks that are always dead beside a usual live mark. A board that swaps the two is wrong.
const DEAD_MARKS: [char; 5] = ['.', '-', '_', '0', '·'];

/// Lists the marks to try as the live one, the likeliest first. Of two marks such as `■` and `□`,
/// either may be alive.
pub(super) fn candidates(text: &str) -> Vec<String> {
    let pair_in = |row: &str| {
        let marks = || row.chars().filter(|&c| !is_gap(c));
        Some(BTreeSet::from_iter(marks())).filter(|set| set.len() == 2 && marks().count() > 2)
    };
    let pairs = counted(segments::split(text, None).iter().filter_map(|it| pair_in(&it.text)));
    let commonest = pairs.into_iter().max_by_key(|it| it.1).map(|it| it.0);
    let pair = commonest.filter(|pair| !DEAD_MARKS.iter().any(|mark| pair.contains(mark)));
    let likeliest = likeliest(text);
    let others = pair.into_iter().flatten().map(String::from);
    likeliest
        .clone()
        .into_iter()
        .chain(others.filter(|it| Some(it) != likeliest.as_ref()))
        .collect()
}
