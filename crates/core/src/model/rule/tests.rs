//! Tests the traits that each family states, and rules with B0.

use super::Rule;
use super::lattice::Lattice::{Blocks, Hexagonal, Square, Triangular};
use super::names;
use crate::{Board, Cell, Pattern, Transform, World};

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
        (rule("B3/S23|B2-a/S"), (Square, 8, 1, 2)),
        (rule("B2o/S2m34H"), (Hexagonal, 12, 1, 1)),
        (rule("R2,C2,S2-3,B2,N3"), (Hexagonal, 6, 2, 1)),
        (rule("R1,C2,S3-6,B4-6,NW123401323"), (Square, 1, 1, 1)),
        (rule("B45/S34567L"), (Triangular, 12, 2, 1)),
        (rule("BBM"), (Blocks, 8, 1, 2)),
        (rule("MargSingRot"), (Blocks, 4, 1, 2)),
        (rule("Sand"), (Blocks, 2, 1, 2)),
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

/// A pattern that is turned by one of its rule's symmetries evolves as the original does.
#[test]
fn symmetries_are_true_ones() {
    let start: Pattern = (0..90_i64).map(|n| (n * n % 13, n * 7 % 11)).collect();
    for text in
        ["B45/S34567L", "B2/S23LI", "R2,C2,S9-14,B10-12,NL", "B2o/S2m34H", "B1/S12HT", "Critters"]
    {
        let rule = rule(text);
        let later = |cells: &Pattern| {
            World::new(cells.clone(), rule.clone(), Board::INFINITE)
                .unwrap()
                .advance(3)
                .unwrap()
                .pattern
        };
        assert!(rule.traits().symmetries.len() >= 6 && !later(&start).is_empty(), "{text}");
        for symmetry in &rule.traits().symmetries {
            let turn = |Cell { x, y, .. }| symmetry.apply(x, y);
            let turned = |cells: &Pattern| cells.cells().unwrap().map(turn).collect::<Pattern>();
            assert_eq!(later(&turned(&start)), turned(&later(&start)), "{text}, {symmetry:?}");
        }
    }
}

/// Turning right enough times makes a whole turn, and the other transforms undo each other.
#[test]
fn turns_come_full_circle() {
    let start: Pattern = [(0, 0), (1, 0), (3, 1), (2, 4)].into_iter().collect();
    for (text, turns) in [("B45/S34567L", 6), ("B2/S34H", 6), ("BBM", 4)] {
        let tiling = rule(text).tiling();
        let after = |steps: &[Transform]| {
            let turned =
                steps.iter().fold(start.clone(), |it, &step| tiling.turned(&it, step).unwrap());
            tiling.placed(&turned, [0, 0])
        };
        assert_eq!(after(&vec![Transform::RotateRight; turns]), start, "{text}");
        assert_ne!(after(&vec![Transform::RotateRight; turns / 2]), start, "{text}");
        assert_eq!(after(&[Transform::RotateRight, Transform::RotateLeft]), start, "{text}");
        assert_eq!(
            after(&[Transform::FlipX, Transform::FlipY, Transform::RotateHalf]),
            start,
            "{text}"
        );
    }
}

/// Every community name means its own rule, but for the two that presets have and the partitioned
/// ones.
#[test]
fn community_names_are_read() {
    let mut noted = Vec::new();
    let mut read = 0;
    for (name, text) in names::community().filter(|known| !known.1.starts_with("2PCA4")) {
        let named: Rule = name.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
        match named.note_on_name(name) {
            Some(_) => noted.push(name),
            None => assert_eq!(named.family(), rule(text).family(), "{name}"),
        }
        assert_eq!(rule(&named.to_string()), named, "{name}");
        read += 1;
    }
    assert!(read > 600);
    assert_eq!(noted, ["Bugs", "Majority"]);
}
