//! Checks any number of answers against one starting board.

use super::answer::views;
use super::judge::Judge;
use super::mistakes::diagnose;
use super::mistakes::suspect::Predictions;
use super::verdict::{Options, Verdict};
use crate::engine::Settings;
use crate::format::ReadError;
use crate::format::read::memory;
use crate::format::read::unpack::{decode, gunzipped};
use crate::model::limits::ANSWER_BYTES;
use crate::model::world::World;

/// The most bytes that reading takes for each byte of an answer.
const BYTES_PER_BYTE: usize = 48;
/// The most bytes that reading takes for each line of an answer.
const BYTES_PER_LINE: usize = 512;
/// An answer that starts counting again more often than this is read as one run.
const MOST_PARTS: usize = 500;

/// Checks the text of an answer, in any layout, against the generations that follow `start`.
pub fn check(start: &World, answer: &[u8], settings: Settings) -> Result<Verdict, ReadError> {
    check_with(start, answer, &Options { settings, ..Options::default() })
}

/// As [`check`], with options for how the answer is read and how far it must go.
pub fn check_with(start: &World, answer: &[u8], options: &Options) -> Result<Verdict, ReadError> {
    Checker::new(start, options)?.check(answer)
}

/// Checks answers to one starting board. It remembers what right and mistaken programs print, so a
/// class takes little longer than one pupil.
pub struct Checker {
    predictions: Predictions,
    options: Options,
}

impl Checker {
    /// Prepares to check answers, unless the rule has more than two states.
    pub fn new(start: &World, options: &Options) -> Result<Self, ReadError> {
        refuse_more_states(start)?;
        Ok(Self {
            predictions: Predictions::new(start, options.settings),
            options: options.clone(),
        })
    }

    /// Returns the verdict on an answer, or why it cannot be read. If its program ran several
    /// starting boards one after another, the first run of this one counts.
    pub fn check(&mut self, answer: &[u8]) -> Result<Verdict, ReadError> {
        let bytes = gunzipped(answer)?;
        if bytes.len() as u64 > ANSWER_BYTES {
            let cause = format!("it is past the limit of {} MiB for an answer", ANSWER_BYTES >> 20);
            return Err(ReadError::new(cause, "make the program stop after the last generation"));
        }
        memory::require(bytes.len(), BYTES_PER_BYTE)?;
        let text = decode(&bytes);
        memory::require_for_lines(&text, BYTES_PER_LINE)?;
        let parts = views::parts(&text);
        let own_run = |&(part, above): &(&str, usize)| {
            let verdict = Judge::new(part, above, &mut self.predictions, &self.options)
                .verdict(false)
                .ok()?;
            let starts_right =
                verdict.difference.as_ref().is_none_or(|it| it.generation > verdict.generations[0]);
            starts_right.then_some((verdict, above + 1))
        };
        let has_runs = (2..=MOST_PARTS).contains(&parts.len());
        let Some((mut verdict, line)) = parts.iter().filter(|_| has_runs).find_map(own_run) else {
            return Judge::new(&text, 0, &mut self.predictions, &self.options).verdict(true);
        };
        let note =
            format!("the answer has {} runs, and this is the one from line {line}", parts.len());
        verdict.hint.get_or_insert(note.into());
        Ok(verdict)
    }
}

/// Names the mistake again in the verdicts on one program, each with the checker that gave it.
///
/// A mistake is named only if it explains all of them, the right ones too. That tells apart
/// mistakes that look alike from one starting board.
pub fn diagnose_together(answers: &mut [(&mut Checker, &mut Verdict)]) {
    if answers.iter().all(|answer| answer.1.difference.is_none()) {
        return;
    }
    let evidence =
        answers.iter_mut().map(|(checker, verdict)| (&mut checker.predictions, &verdict.evidence));
    let suspect = diagnose::explain(&mut evidence.collect::<Vec<_>>());
    for (checker, verdict) in answers.iter_mut().filter(|answer| answer.1.difference.is_some()) {
        verdict.blame(suspect, checker.predictions.right.start.board());
    }
}

/// Refuses a world whose cells a grid of two marks cannot show.
pub(super) fn refuse_more_states(start: &World) -> Result<(), ReadError> {
    if start.rule().states() > 2 {
        let cause = format!("a grid shows two states, and {} has more", start.rule());
        return Err(ReadError::new(cause, "use a rule with two states"));
    }
    Ok(())
}
