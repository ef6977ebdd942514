//! Finds the places for a part along streams of spaceships.

use lifescope_core::EngineError;

use super::{COST_OF_REPEATING, Candidate, Search};
use crate::cells::{self, Offset};
use crate::circuit::reactions::{self, Reaction};
use crate::circuit::sightings::Stream;
use crate::circuit::trial::Depth;

/// The most streams that are tried.
const MOST_STREAMS: usize = 8;
/// The most places that may fail their checks, for one reaction and in all.
const MOST_FAILURES: (usize, usize) = (24, 240);
/// What counts against a place that has spaceships in its way, as if it were so many cells further.
const COST_OF_CLEARING: f64 = 6.0;

/// The places for one reaction along one stream.
pub(super) struct Slide<'a> {
    stream: &'a Stream,
    orientation: usize,
    reaction: &'a Reaction,
    /// The cost of each place, the periods past the mark, and whether ships are cleared. The
    /// cheapest is last.
    places: Vec<(f64, i64, bool)>,
    successes: usize,
    failures: usize,
}

impl Search<'_> {
    /// Returns the streams that pass nearest.
    pub(super) fn nearest_streams<'b>(&self, streams: &'b [Stream]) -> Vec<&'b Stream> {
        let distance = |stream: &&Stream| {
            let at =
                |periods: i64| cells::position(&stream.ship.cells(periods * stream.ship.period()));
            let squared =
                |[x, y]: Offset| (x - self.middle[0]).pow(2) + (y - self.middle[1]).pow(2);
            (stream.extent[0]..=stream.extent[1]).map(at).map(squared).min()
        };
        let mut streams: Vec<_> = streams.iter().collect();
        streams.sort_by_cached_key(distance);
        streams.truncate(MOST_STREAMS);
        streams
    }

    /// Lists the reactions of each orientation with each stream.
    pub(super) fn reactions_with<'b>(
        &mut self,
        streams: &[&'b Stream],
        depth: Depth,
    ) -> Vec<(&'b Stream, usize, Reaction)> {
        let mut all: Vec<(&Stream, usize, Reaction)> = Vec::new();
        for (index, &stream) in streams.iter().enumerate() {
            let ship = &stream.ship;
            let is_alike = |other: &&&Stream| {
                other.ship.shift == ship.shift
                    && cells::shape(&other.ship.phases[0]) == cells::shape(&ship.phases[0])
            };
            if let Some(&alike) = streams[..index].iter().find(is_alike) {
                let [from, to] = [&alike.ship, ship].map(|it| cells::position(&it.phases[0]));
                let copies = all.iter().filter(|it| std::ptr::eq(it.0, alike)).map(
                    |(_, orientation, it)| {
                        let offset = [0, 1].map(|axis| it.offset[axis] + from[axis] - to[axis]);
                        (
                            stream,
                            *orientation,
                            Reaction { offset, outcome: it.outcome.clone(), ..*it },
                        )
                    },
                );
                all.extend(copies.collect::<Vec<_>>());
                continue;
            }
            for (orientation, (_, testbed)) in self.testbeds.iter_mut().enumerate() {
                let found = reactions::with_ship(
                    testbed,
                    ship,
                    depth,
                    &mut self.shapes,
                    self.surroundings.limits,
                );
                all.extend(found.into_iter().map(|reaction| (stream, orientation, reaction)));
            }
        }
        all
    }

    /// Lists the places along a stream for a reaction.
    pub(super) fn slide<'b>(
        &self,
        stream: &'b Stream,
        orientation: usize,
        reaction: &'b Reaction,
    ) -> Slide<'b> {
        let mut places = Vec::new();
        for periods in stream.extent[0]..=stream.extent[1] {
            let cost = self.cost(orientation, offset_along(stream, reaction, periods));
            places.extend([(cost, periods, false), (cost + COST_OF_CLEARING, periods, true)]);
        }
        places.sort_by(|a, b| b.0.total_cmp(&a.0));
        Slide { stream, orientation, reaction, places, successes: 0, failures: 0 }
    }

    /// Checks the places along streams, the cheapest first.
    pub(super) fn slide_along(&mut self, mut slides: Vec<Slide>) -> Result<(), EngineError> {
        let cost = |slide: &Slide| {
            let next = slide.places.last().filter(|_| slide.failures < MOST_FAILURES.0);
            next.map(|place| place.0 + COST_OF_REPEATING * slide.successes as f64)
        };
        let mut failures = 0;
        while self.places.len() < self.wanted && failures < MOST_FAILURES.1 {
            let costed = slides.iter_mut().filter_map(|slide| Some((cost(slide)?, slide)));
            let Some((_, slide)) = costed.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            let Some((_, periods, clears)) = slide.places.pop() else { break };
            let Some(candidate) = self.candidate_on(slide, periods, clears) else { continue };
            match self.check(candidate)? {
                Some(true) => {
                    slide.successes += 1;
                    slide.places.retain(|place| place.1 != periods);
                }
                Some(false) => {
                    slide.failures += 1;
                    failures += 1;
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Returns the place that is some periods past a stream's mark, if a ship is still to come there.
    /// If it `clears`, there must be ships in its way now.
    fn candidate_on<'b>(
        &self,
        slide: &Slide<'b>,
        periods: i64,
        clears: bool,
    ) -> Option<Candidate<'b>> {
        let Slide { stream, orientation, reaction, .. } = *slide;
        let flight = periods * stream.ship.period();
        let time =
            stream.arrivals.iter().map(|arrival| arrival + flight).find(|&time| time >= 0)?;
        let in_the_way = stream
            .arrivals
            .iter()
            .filter(|&arrival| clears && (-reaction.crossing..0).contains(&(arrival + flight)));
        let mut cleared: Vec<_> = in_the_way.map(|arrival| stream.ship.cells(-arrival)).collect();
        cleared.retain(|ship| cells::contains(&self.nearby, ship));
        (clears != cleared.is_empty()).then(|| Candidate {
            orientation,
            offset: offset_along(stream, reaction, periods),
            signal: stream.ship.cells(flight),
            time,
            phase: reaction.phase,
            outcome: &reaction.outcome,
            cleared,
        })
    }
}

/// Returns the move of a part that makes a reaction start some periods past a stream's mark.
fn offset_along(stream: &Stream, reaction: &Reaction, periods: i64) -> Offset {
    [0, 1].map(|axis| periods * stream.ship.shift[axis] - reaction.offset[axis])
}
