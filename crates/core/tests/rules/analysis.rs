//! Tests Identify, apgcodes and pictures under rules with marks, and on other lattices than
//! squares.

use lifescope_core::analysis::Kind;
use lifescope_core::picture::{self, Style};
use lifescope_core::search::{self, Plan};
use lifescope_core::{Board, Settings, Transform, World, format, random};

use super::{cells, world};

/// Only live cells are described, unless a fixture changes what they do.
#[test]
fn marks_are_left_out_of_identify() {
    let name = |rule, data| cells(rule, data).identify().unwrap().name;
    assert_eq!(name("LifeSuper", ".I5.R$2.M$3A!"), Some("glider"));
    assert_eq!(name("LifeInvestigator", "J3.A$5.A$3.3A!"), Some("glider"));
    // Two live cells die alone, but make a block with two that are always alive.
    assert_eq!(cells("LifeInvestigator", "2A$2D!").identify().unwrap().kind, Kind::StillLife);
}

/// A billiard ball moves a whole block in two generations. On triangles, the neighbours of a cell
/// are never taken for that cell moved.
#[test]
fn periods_keep_parity() {
    let ball = cells("BBM", "o!").identify().unwrap();
    assert_eq!((ball.period, ball.displacement), (Some(2), Some((2, 2))));
    // Each cell gives birth to the one to its right, so it is the other way up in the next
    // generation.
    let hopping = cells("R1,C2,S,B1,N@10L", "o!").identify().unwrap();
    assert_eq!((hopping.period, hopping.displacement), (Some(2), Some((2, 0))));
}

/// The objects of a search keep their code through any true symmetry and any generation, and each
/// code opens as an object with that code.
#[test]
fn apgcodes_are_canonical_on_every_lattice() {
    for (rule, density) in
        [("B46/S34L", 0.3), ("MargSingRot", 0.05), ("B2o/S2m34H", 0.3), ("B3/S23|B36/S125", 0.3)]
    {
        let mut plan = Plan::new(12, 1);
        plan.rule = rule.parse().unwrap();
        plan.density = density;
        plan.max_generations = 600;
        let findings = search::search(&plan, Settings::default()).unwrap();
        let codes: Vec<_> =
            findings.census().tallies().iter().map(|it| it.apgcode.to_string()).collect();
        assert!(codes.len() > 1, "{rule}: {codes:?}");
        for code in codes.iter().filter(|code| code.starts_with('x')).take(6) {
            let object = world(code).with_rule(plan.rule.clone()).unwrap();
            let turned = object.tiling().turned(object.pattern(), Transform::RotateRight).unwrap();
            let later = object.with_pattern(turned).unwrap().advance(1).unwrap();
            assert_eq!(
                format::to_text(&later, format::Format::Apgcode).unwrap().trim(),
                code,
                "{rule}"
            );
        }
    }
}

/// A pattern is the same pattern after a change of board, although its lattice starts elsewhere
/// there.
#[test]
fn a_change_of_board_keeps_parity() {
    for rule in ["Critters", "R2,C2,S9-14,B10-12,NL"] {
        let soup = random::fill(10, 10, 0.4, random::Symmetry::C1, 3);
        let on_plane = World::new(soup, rule.parse().unwrap(), Board::INFINITE).unwrap();
        let on_torus = on_plane.with_board("T62,60".parse().unwrap()).unwrap();
        assert_ne!(on_torus.pattern(), on_plane.pattern());
        assert_eq!(
            on_torus.advance(3).unwrap().with_board(Board::INFINITE).unwrap(),
            on_plane.advance(3).unwrap()
        );
    }
}

/// A picture draws a hexagon with six corners, and a triangle with three that point the right way.
#[test]
fn pictures_have_the_lattices_shapes() {
    let corners = |rule, data| {
        let mut style = Style::default();
        style.grid = false;
        let svg =
            picture::draw(&cells(rule, data), picture::Kind::Svg, &style, &Default::default())
                .unwrap();
        let text = String::from_utf8(svg.bytes).unwrap();
        let path = text.split(" d=\"M").nth(1).unwrap().split('z').next().unwrap().to_string();
        path.split(' ').skip(1).step_by(2).map(|y| y.parse().unwrap()).collect::<Vec<f64>>()
    };
    assert_eq!(corners("B2/S34H", "o!").len(), 6);
    assert!(matches!(corners("B45/S34567L", "o!")[..], [a, b, c] if a == b && b < c));
    assert!(matches!(corners("B45/S34567L", "bo!")[..], [a, b, c] if a < b && b == c));
}
