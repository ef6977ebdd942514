//! What a search found, as data, as JSON and in words.

use lifescope_core::World;
use lifescope_core::format::{self, Format};
use serde_json::json;

use crate::query::{Goal, Query};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It found a pattern, or all of them if that was asked.
    Found,
    /// It proved that there is no such pattern.
    None,
    /// It was stopped first.
    Stopped,
}

impl Verdict {
    /// Returns its name in JSON, such as `found`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::None => "none",
            Self::Stopped => "stopped",
        }
    }
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// How it ended.
    pub verdict: Verdict,
    /// What it found, the smallest first. A periodic pattern is placed in a box that starts at (0,
    /// 0).
    pub patterns: Vec<World>,
    /// If there is no parent, whether that holds whatever surrounds the pattern.
    pub garden_of_eden: Option<bool>,
    /// If it was stopped with nothing found, its best partial result.
    pub partial: Option<World>,
    /// All this in words.
    pub sentence: String,
}

impl Answer {
    /// Words what a search found. It `is_complete` unless it was stopped.
    pub(crate) fn new(query: &Query, patterns: Vec<World>, is_complete: bool) -> Self {
        let verdict = match patterns.len() {
            1.. if is_complete || !query.all => Verdict::Found,
            0 if is_complete => Verdict::None,
            _ => Verdict::Stopped,
        };
        let noun = noun(&query.goal);
        let conditions = conditions(query);
        let counted = if patterns.len() == 1 {
            format!("1 {noun}")
        } else {
            format!("{} {noun}s", patterns.len())
        };
        let sentence = match (verdict, &query.goal, &patterns[..]) {
            (Verdict::Stopped, _, []) => {
                format!("Stopped before any {noun} was found, or ruled out.")
            }
            (Verdict::Stopped, ..) => format!("Stopped with {counted} found so far."),
            (Verdict::Found, _, [first]) if !query.all => {
                let name = first
                    .notes()
                    .name
                    .as_ref()
                    .map(|name| format!(" ({name})"))
                    .unwrap_or_default();
                let article = if noun.starts_with('o') { "an" } else { "a" };
                format!("Found {article} {noun} of {} cells{name}.", first.pattern().population())
            }
            (Verdict::Found, ..) => format!("Found {counted}, and there are no others."),
            (_, Goal::Periodic { size: (width, height), .. }, _) => {
                format!("No such {noun} fits in {width}×{height}{conditions}.")
            }
            (_, Goal::StillLife(cells), _) => {
                format!("No strict still life has {cells} cells{conditions}.")
            }
            (_, Goal::Synthesis { .. }, _) => "There is no such synthesis.".into(),
            (_, Goal::Parent { child, margin }, _) => {
                let inside =
                    if child.board().is_bordered() { "inside the border and " } else { "" };
                format!(
                    "No parent lies {inside}within a margin of {margin}{conditions}, but it is not shown to be a Garden of Eden."
                )
            }
        };
        Self { verdict, patterns, garden_of_eden: None, partial: None, sentence }
    }

    /// Returns the object that `find --json` prints.
    pub fn to_json(&self) -> String {
        let rle = |world: &World| format::to_text(world, Format::Rle).unwrap_or_default();
        let patterns: Vec<String> = self.patterns.iter().map(rle).collect();
        let mut fields = json!({ "verdict": self.verdict.name(), "patterns": patterns, "sentence": self.sentence });
        self.garden_of_eden.into_iter().for_each(|it| fields["garden_of_eden"] = it.into());
        self.partial.iter().for_each(|world| fields["partial"] = rle(world).into());
        fields.to_string()
    }
}

/// Returns the word for what is looked for.
fn noun(goal: &Goal) -> &'static str {
    match goal {
        Goal::StillLife(_) | Goal::Periodic { period: 1, shift: (0, 0), .. } => "still life",
        Goal::Periodic { shift: (0, 0), .. } => "oscillator",
        Goal::Periodic { .. } => "ship",
        Goal::Parent { .. } => "parent",
        Goal::Synthesis { .. } => "synthesis",
    }
}

/// Words the limits that a search had besides its goal, as in ` with at most 24 cells`.
fn conditions(query: &Query) -> String {
    let all = [
        query.max_cells.map(|most| format!("at most {most} cells")),
        query.is_mirrored.then(|| "left-right symmetry".into()),
        (!query.fixed.is_empty()).then(|| "those cells fixed".into()),
    ];
    let listed = all.into_iter().flatten().collect::<Vec<String>>().join(" and ");
    if listed.is_empty() { listed } else { format!(" with {listed}") }
}
