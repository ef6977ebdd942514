//! Checks that an assignment's boards expose mistakes, and that those are told apart.

use super::super::mistakes::suspect::{Predictions, Suspect};
use super::*;

/// Returns the starting boards of an assignment of ten generations.
fn starts(board: &str, rule: &str, seed: u64) -> Vec<World> {
    let setting =
        World::new(Pattern::new(), rule.parse().unwrap(), board.parse().unwrap()).unwrap();
    starting_boards(&setting, 10, seed).unwrap().into_iter().map(|board| board.1).collect()
}

/// Every mistaken program goes wrong on some board, but for the one that cannot: it never counts
/// the last row and column, which an infertile border keeps dead anyway.
#[test]
fn every_known_mistake_is_exposed() {
    for (board, rule, seed) in [
        ("classic", "Life", 1),
        ("classic", "HighLife", 2),
        ("12x9", "Life", 3),
        ("torus:16x16", "Life", 4),
    ] {
        let starts = starts(board, rule, seed);
        let mut hidden = Suspect::singles(&starts[0]);
        assert!(starts.len() <= 6 && hidden.len() > 200, "{board}: {} boards", starts.len());
        for start in &starts {
            let mut predictions = Predictions::new(start, Default::default());
            hidden.retain(|&suspect| {
                (0..=10).all(|it| {
                    predictions.board(suspect, it, it == 0) == predictions.right.cells(it).ok()
                })
            });
        }
        let hidden: Vec<_> = hidden.iter().map(|suspect| suspect.detail().unwrap()).collect();
        let unseen = (board == "classic")
            .then_some("the last row and column are never counted as neighbours");
        assert_eq!(hidden, Vec::from_iter(unseen), "{board} under {rule}");
    }
}

/// A pupil's program with each mistake, written here with plain arrays, fails the assignment. Its
/// mistake is named from all of its answers together.
#[test]
fn each_mistake_is_named_over_all_boards() {
    use Mistake::*;
    let starts = starts("classic", "Life", 1);
    let options = Options { generations: Some(10), ..Options::default() };
    let mut checkers: Vec<_> =
        starts.iter().map(|it| Checker::new(it, &options).unwrap()).collect();
    for mistake in [
        InPlace,
        CountsItself,
        WrongRule,
        ShortLoop,
        Wrapping,
        WrappingAtTwoEdges,
        FertileBorder,
        NeverChanging,
        SurvivorsNotCopied,
        NeighbourCountedTwice,
        NeighbourMissed,
    ] {
        let check = |(start, checker): (&World, &mut Checker)| {
            let is_alive =
                |row, column| start.pattern().get(column as i64 - 12, row as i64 - 12) == 1;
            let first: Grid =
                std::array::from_fn(|row| std::array::from_fn(|it| is_alive(row, it)));
            let grids = std::iter::successors(Some(first), |grid| Some(step(grid, &[mistake])));
            let text: String = grids.take(11).map(|grid| show(&grid, [".", "X"]) + "\n").collect();
            checker.check(text.as_bytes()).unwrap()
        };
        let mut verdicts: Vec<Verdict> = starts.iter().zip(&mut checkers).map(check).collect();
        diagnose_together(&mut checkers.iter_mut().zip(&mut verdicts).collect::<Vec<_>>());
        verdicts.retain(|verdict| verdict.grade() == Grade::Wrong);
        assert!(!verdicts.is_empty(), "{mistake}");
        assert!(
            verdicts.iter().all(|it| (it.mistake, it.edge_mistake) == (Some(mistake), None)),
            "{mistake}"
        );
    }
}

/// A mistake that explains one answer is not named if another answer shows that it was not made.
#[test]
fn a_right_answer_rules_out_a_mistake() {
    let mut checkers = [0, 1].map(|_| Checker::new(&start(), &Options::default()).unwrap());
    let answers = [&[Mistake::InPlace][..], &[]].map(|it| answer(it, "", [".", "X"], "\n"));
    let mut verdicts = answers.map(|text| checkers[0].check(text.as_bytes()).unwrap());
    assert_eq!(verdicts[0].mistake, Some(Mistake::InPlace));
    diagnose_together(&mut checkers.iter_mut().zip(&mut verdicts).collect::<Vec<_>>());
    assert_eq!((verdicts[0].grade(), verdicts[0].mistake), (Grade::Wrong, None));
}
