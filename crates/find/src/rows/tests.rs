//! Compares the search by rows with the backtracking search, which shares no code with it.

use std::collections::BTreeSet;

use lifescope_core::Limits;

use super::ShipSearch;
use crate::answer::Answer;
use crate::query::{Goal, Query};

/// Lists the apgcodes of the answers that are single objects.
fn codes(answer: &Answer) -> BTreeSet<String> {
    let identities = answer.patterns.iter().map(|ship| ship.identify().unwrap());
    let singles = identities.filter(|it| it.census.as_ref().unwrap().total() == 1);
    singles.filter_map(|identity| identity.apgcode).collect()
}

/// Both list the same ships in a box, at any speed up to that of light.
#[test]
fn a_box_holds_the_same_ships_as_backtracking_finds() {
    let mut total = 0;
    for (rule, period, shift, size, is_mirrored) in [
        ("B3/S23", 4, (0, 2), (6, 7), false),
        ("B2/S", 1, (1, 0), (5, 6), false),
        ("B2/S", 2, (0, 2), (8, 6), true),
        ("B2/S0", 3, (0, 2), (7, 7), true),
        ("B2ae/S1e", 2, (0, -2), (5, 5), false),
        ("B2-a/S12", 5, (0, 1), (4, 5), false),
        ("B34/S34", 3, (0, 1), (6, 11), true),
        ("B2ce3ai/S23", 2, (-1, 0), (6, 6), false),
    ] {
        let mut query = Query::new(Goal::spaceship(period, shift, size));
        query.rule = rule.parse().unwrap();
        query.is_mirrored = is_mirrored;
        query.all = true;
        let by_rows = codes(&ShipSearch::new(&query).unwrap().run(&Limits::default(), |_| {}));
        let by_cells = codes(&crate::backtrack::find(&query, &Limits::default()).unwrap());
        assert_eq!(by_rows, by_cells, "{rule}, period {period}");
        total += by_rows.len();
    }
    assert!(total > 5, "{total}");
}
