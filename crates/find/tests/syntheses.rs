//! Compares glider syntheses with published facts, and runs them with the reference engine.

use std::time::Duration;

use lifescope_core::{EngineChoice, Limits, Settings, Simulation, Transform, World, library};
use lifescope_find::{Answer, Goal, Query, Verdict};

/// Returns a built-in pattern.
fn named(name: &str) -> World {
    library::find(name).unwrap().world()
}

/// Looks for a synthesis.
fn synthesis(target: &World, gliders: u32) -> Answer {
    Query::new(Goal::synthesis(target, gliders)).find(&Limits::default()).unwrap()
}

/// Each object takes the published number of gliders, which make it in place at the generation given.
#[test]
fn objects_cost_what_is_published() {
    let costs: [(u8, &[&str]); 4] = [
        (1, &["glider"]),
        (
            2,
            &[
                "block",
                "boat",
                "beehive",
                "loaf",
                "eater 1",
                "pond",
                "traffic light",
                "b-heptomino",
            ],
        ),
        (3, &["tub", "paperclip", "pentadecathlon", "pulsar", "lwss", "mwss", "hwss", "toad"]),
        (4, &["snake", "aircraft carrier", "shillelagh", "clock"]),
    ];
    for (cost, name) in
        costs.into_iter().flat_map(|(cost, names)| names.iter().map(move |it| (cost, it)))
    {
        let cells = named(name).pattern().transformed(Transform::RotateLeft).translated(300, -7);
        let target = named(name).with_pattern(cells).unwrap();
        let answer = synthesis(&target, 4);
        assert_eq!(answer.patterns[0].pattern().population(), (5 * cost).into(), "{name}");
        let generation = answer.sentence.trim_end_matches('.').rsplit(' ').next().unwrap();
        let mut settings = Settings::default();
        settings.engine = EngineChoice::Reference;
        let mut run = Simulation::new(answer.patterns[0].clone(), settings);
        run.advance(generation.parse().unwrap_or(0)).unwrap();
        assert_eq!(run.world().pattern(), target.pattern(), "{name}");
    }
}

/// Of the collisions of two gliders, the published 28 leave nothing.
#[test]
fn collisions_that_leave_nothing_are_listed() {
    let mut query = Query::new(Goal::synthesis(&World::default(), 2));
    query.all = true;
    assert_eq!(query.find(&Limits::default()).unwrap().patterns.len(), 28);
}

/// There is said to be none only if that is proved, and otherwise the answer says what was tried.
#[test]
fn only_two_gliders_are_ruled_out() {
    assert_eq!(synthesis(&named("tub"), 2).verdict, Verdict::None);
    let is_past_two = std::cell::Cell::new(false);
    let limits =
        Limits::default().with_time_limit(Duration::from_secs(60)).stop_when(|| is_past_two.get());
    let limits = limits
        .on_progress(|it| is_past_two.set(matches!(it, lifescope_core::Progress::ThreeGliders(_))));
    let answer = Query::new(Goal::synthesis(&named("new gun"), 4)).find(&limits).unwrap();
    assert_eq!(answer.verdict, Verdict::Stopped);
    assert!(
        answer
            .sentence
            .ends_with("all 71 collisions of two gliders; only some collisions of three.")
    );
    for (target, gliders) in [(named("highlife replicator"), 4), (named("block"), 5)] {
        assert!(Query::new(Goal::synthesis(&target, gliders)).find(&Limits::default()).is_err());
    }
}
