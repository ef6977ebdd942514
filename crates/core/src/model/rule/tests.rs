//! Tests the traits that each family states, and rules with B0.

use super::Rule;
use super::traits::Lattice::{Hexagonal, Square};

/// Reads a rule string.
fn rule(text: &str) -> Rule {
    text.parse().expect("a rule")
}

/// Each family gives its lattice, its number of symmetries, its range and its period in time.
#[test]
fn rules_state_their_traits() {
    let table = |neighbourhood: &str, symmetries: &str, transition: &str| {
        let settings = format!("n_states:2\nneighborhood:{neighbourhood}\nsymmetries:{symmetries}");
        Rule::from_rule_file(&format!("@RULE Mine\n@TABLE\n{settings}\n{transition}")).unwrap()
    };
    for (rule, expected) in [
        (rule("B3/S23"), (Square, 8, 1, 1)),
        (rule("B3/S2-i34q"), (Square, 8, 1, 1)),
        (rule("B13/S012V"), (Square, 8, 1, 1)),
        (rule("B2/S34H"), (Hexagonal, 12, 1, 1)),
        (rule("B2/S34HHistory"), (Hexagonal, 12, 1, 1)),
        (rule("B012/S01236"), (Square, 8, 1, 2)),
        (rule("AntiLife"), (Square, 8, 1, 1)),
        (rule("W110"), (Square, 1, 1, 1)),
        (rule("W90"), (Square, 2, 1, 1)),
        (rule("Bosco"), (Square, 8, 5, 1)),
        (rule("R2,C2,S6-9,B0-8"), (Square, 8, 2, 2)),
        (rule("R2,C2,S6-24,B0-8"), (Square, 8, 2, 1)),
        (rule("Wireworld"), (Square, 1, 1, 1)),
        (table("hexagonal", "rotate6", "0,1,1,0,1,0,0,1"), (Hexagonal, 6, 1, 1)),
        (table("vonNeumann", "rotate4", "0,1,0,0,0,1"), (Square, 8, 1, 1)),
    ] {
        let it = rule.traits();
        assert_eq!((it.lattice, it.symmetries.len(), it.range, it.time_period), expected, "{rule}");
    }
}

/// At range 1, a range rule with B0 stores the same cells as the Life-like rule that it spells.
#[test]
fn range_rules_with_b0_agree_with_life_like_ones() {
    for (range, life_like) in [
        ("R1,C2,S0-3,6,B0-2", "B012/S01236"),
        ("R1,C2,S3-4,6-8,B0-4,7-8", "B0123478/S34678"),
        ("R1,C0,M1,S2..9,B0..3,NM", "B0123/S12345678"),
        ("R1,C2,S2,B0-1,3,NN", "B013/S2V"),
    ] {
        let rules = [rule(range), rule(life_like)];
        for (block, odd) in (0..512).flat_map(|block| [(block, false), (block, true)]) {
            let cells = super::families::block::cells(block);
            let [first, second] = rules.each_ref().map(|rule| rule.next_state(odd, &cells));
            assert_eq!(first, second, "{range}, block {block}, odd: {odd}");
        }
    }
}
